#include "suite/exec/survey.h"

#include "suite/base/interrupt.h"
#include "suite/base/watch.h"
#include "suite/remote/transport.h"
#include "suite/worker/drivers.h"
#include "suite/worker/protocol.h"

#include <strings.h>

/* A short --timeout is meant for cases, not for loading a driver from a cold disk. */
#define LEAST_LISTING_SECONDS 10

/* One driver, and the worker that lists its devices. */
struct listing {
    char *library;
    const char *origin;
    struct transport transport;
};

static void ask_for_listing(struct listing *l, const struct settings *settings)
{
    const struct driver_environment environment = { l->library, settings->wrapper,
                                                    settings->cache_directory };

    transport_start(&l->transport, settings->remote, &environment, settings);
    transport_send(&l->transport,
                   json_pack("{ss so}", "type", "list", "library", json_of_text(l->library)));
}

/* If the worker gives no answer, this makes one up with the "problem". `output` is to be freed. */
static json_t *await_listing(struct listing *l, const struct settings *settings, char **output)
{
    for (int sendings = 1;; sendings++) {
        struct countdown limit =
            countdown_start(limit_of_at_least(settings->timeout, LEAST_LISTING_SECONDS));
        json_t *answer = NULL;
        const enum wait_event event = transport_wait(&l->transport, &limit, &answer);
        const struct group_ending ending =
            transport_stop(&l->transport, event == EVENT_ENDED, output);

        if (answer)
            return answer;
        if (!l->transport.link_dropped || sendings == MOST_SENDINGS)
            return json_pack("{ss}", "problem",
                             event != EVENT_ENDED        ? "it did not answer in time"
                             : l->transport.link_dropped ? "the link of --remote dropped"
                                                         : spell_ending(ending).text);
        ask_for_listing(l, settings);
    }
}

/* Adds the driver's devices from platform number `first` on. */
static void add_devices(struct survey *survey, const struct listing *l, const json_t *answer,
                        unsigned first, const struct settings *settings)
{
    char *path = text_of_json(json_object_get(answer, "path"));
    const json_t *entry;
    size_t i;

    json_array_foreach(json_object_get(answer, "devices"), i, entry) {
        struct device device = device_from_json(entry);

        device.library = copy_string(l->library);
        device.remote = settings->remote;
        device.label = settings->label ? clean_line(settings->label) : NULL;
        snprintf(device.id, sizeof device.id, "%u:%u", first + device.platform_index,
                 device.device_index);
        if (!settings->remote && device_is_selected(&device, &settings->selectors))
            watch_file(path);
        APPEND(survey->devices, survey->count, device);
    }
    free(path);
}

/* Returns how many platform numbers the driver takes. The keys of `seen` are the files of earlier
 * drivers. */
static unsigned collect(struct survey *survey, struct listing *l, unsigned first,
                        const struct settings *settings, json_t *seen)
{
    char *output;
    json_t *answer = await_listing(l, settings, &output);
    const char *file = json_get_string(answer, "file"),
               *problem = json_get_string(answer, "problem");
    /* The numbers of later drivers do not move when one breaks. */
    const unsigned platforms =
        json_object_get(seen, file) ? 0 : (unsigned)MAX(json_get_count(answer, "platforms"), 1);

    json_object_set_new(seen, file, json_true());
    /* An installed driver for hardware that is not there has none either. */
    if (!problem && settings->icds.count && !json_array_size(json_object_get(answer, "devices")))
        problem = "it offers no device";
    if (platforms && problem)
        APPEND(survey->problems, survey->problem_count,
               format_string("cannot list the driver %s: %s%s%s",
                             l->origin ? l->origin : "of the loader", problem, output ? "\n" : "",
                             output ? trim(output) : ""));
    if (platforms)
        add_devices(survey, l, answer, first, settings);
    json_decref(answer);
    free(output);
    return platforms;
}

/* As find_drivers, on the machine of the devices. */
static json_t *drivers_for(const struct settings *settings)
{
    json_t *icds = list_to_json(&settings->icds);
    json_t *answer = settings->remote
                         ? ask_relay(settings->remote, settings,
                                     json_pack("{ss sO}", "type", "drivers", "icds", icds))
                         : NULL;
    json_t *drivers =
        settings->remote ? json_incref(json_object_get(answer, "all")) : find_drivers(icds);

    interrupt_finish();
    if (!drivers)
        fatal("the link of --remote keeps dropping");
    json_decref(answer);
    json_decref(icds);
    return drivers;
}

bool is_device_id(const char *selector)
{
    size_t platform = strspn(selector, "0123456789");
    uint64_t device;

    return platform && selector[platform] == ':' && parse_u64(selector + platform + 1, &device);
}

static bool device_matches(const struct device *device, const char *selector)
{
    if (is_device_id(selector))
        return strcmp(selector, device->id) == 0;
    if (strcasecmp(selector, "cpu") == 0)
        return device->cpu;
    if (strcasecmp(selector, "gpu") == 0)
        return device->gpu;
    if (strcasecmp(selector, "pocl") == 0 &&
        strstr(device->platform, "Portable Computing Language"))
        return true;
    return strcasestr(device->platform, selector) || strcasestr(device->name, selector);
}

void survey_require(const struct survey *survey, const struct string_list *selectors)
{
    for (size_t s = 0; s < selectors->count; s++) {
        struct text all = { 0 };
        bool found = false;

        for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++) {
            found |= device_matches(d, selectors->strings[s]);
            text_printf(&all, "\n  %s  %s: %s", d->id, d->platform, d->name);
        }
        if (!found)
            fatal("--device '%s' matches no device. There are:%s", selectors->strings[s],
                  text_string(&all));
        text_free(&all);
    }
}

bool device_is_selected(const struct device *device, const struct string_list *selectors)
{
    for (size_t s = 0; s < selectors->count; s++)
        if (device_matches(device, selectors->strings[s]))
            return true;
    return selectors->count == 0;
}

void survey_keep(struct survey *survey,
                 bool (*is_wanted)(const struct device *, const struct settings *),
                 const struct settings *settings)
{
    size_t kept = 0;

    for (size_t i = 0; i < survey->count; i++) {
        if (is_wanted(&survey->devices[i], settings))
            survey->devices[kept++] = survey->devices[i];
        else
            device_free(&survey->devices[i]);
    }
    survey->count = kept;
}

static bool is_selected(const struct device *device, const struct settings *settings)
{
    return device_is_selected(device, &settings->selectors);
}

struct survey survey_quietly(const struct settings *settings)
{
    json_t *drivers = drivers_for(settings), *seen = json_object(), *driver;
    struct listing *listings = allocate(json_array_size(drivers), sizeof *listings);
    struct survey survey = { 0 };
    unsigned platforms = 0;
    size_t i;

    json_array_foreach(drivers, i, driver) {
        listings[i].library = text_of_json(json_object_get(driver, "library"));
        listings[i].origin = json_get_string(driver, "origin");
        ask_for_listing(&listings[i], settings);
    }
    json_array_foreach(drivers, i, driver) {
        platforms += collect(&survey, &listings[i], platforms, settings, seen);
        free(listings[i].library);
    }
    free(listings);
    json_decref(drivers);
    json_decref(seen);
    interrupt_finish();
    return survey;
}

struct survey survey_devices(const struct settings *settings)
{
    struct survey survey = survey_quietly(settings);
    bool only_ids = settings->selectors.count;

    for (size_t i = 0; i < survey.problem_count; i++)
        complain("%s", survey.problems[i]);
    if (!survey.count && survey.problem_count)
        fatal("no OpenCL device was found, since no driver that has one could be listed");
    if (!survey.count)
        fatal("no OpenCL device was found. Install a driver (on Debian, pocl-opencl-icd), or name "
              "one with --icd");
    for (size_t i = 0; i < survey.count; i++)
        device_assume(&survey.devices[i], settings->cases.assumed);
    survey_require(&survey, &settings->selectors);
    survey_keep(&survey, is_selected, settings);
    /* A broken driver cannot be hiding a device that was asked for by number and found. */
    for (size_t i = 0; i < settings->selectors.count; i++)
        only_ids &= is_device_id(settings->selectors.strings[i]);
    while (only_ids && survey.problem_count)
        free(survey.problems[--survey.problem_count]);
    for (const struct device *d = survey.devices; d < survey.devices + survey.count; d++) {
        if (d->unanswered) {
            APPEND(survey.problems, survey.problem_count,
                   format_string(
                       "device %s fails a query, so tests that it can run may be skipped: %s",
                       d->id, d->unanswered));
            complain("%s", survey.problems[survey.problem_count - 1]);
        }
    }
    return survey;
}

void survey_free(struct survey *survey)
{
    for (size_t i = 0; i < survey->count; i++)
        device_free(&survey->devices[i]);
    for (size_t i = 0; i < survey->problem_count; i++)
        free(survey->problems[i]);
    free(survey->devices);
    free(survey->problems);
}
