#include "suite/exec/survey.h"

#include "suite/base/interrupt.h"
#include "suite/base/watch.h"
#include "suite/remote/transport.h"
#include "suite/worker/drivers.h"
#include "suite/worker/protocol.h"

#include <strings.h>

/* A short --timeout is meant for cases, not for loading a driver from a cold disk. */
#define LEAST_LISTING_SECONDS 10

static void ask_for_listing(struct transport *transport, const struct driver *driver,
                            const struct settings *settings)
{
    transport_start(transport, settings->remote, driver->library, settings);
    transport_send(transport, list_message(driver->library));
}

/* NULL if none comes, and then `why_not` says what happened. `output` is to be freed. */
static json_t *await_listing(struct transport *transport, const struct driver *driver,
                             const struct settings *settings, struct spelling *why_not,
                             char **output)
{
    for (int askings = 1;; askings++) {
        struct countdown limit =
            countdown_start(limit_of_at_least(settings->timeout, LEAST_LISTING_SECONDS));
        json_t *listing = NULL;
        const enum wait_event event = transport_wait(transport, &limit, &listing);
        const struct ending ending = transport_stop(transport, event == EVENT_ENDED, output);

        *why_not = event == EVENT_ENDED ? spell_ending(ending)
                                        : (struct spelling){ "it did not answer in time" };
        if (listing || ending.how != BY_DROPPED_LINK || askings == MOST_ASKINGS)
            return listing;
        ask_for_listing(transport, driver, settings);
    }
}

/* Adds the driver's devices, and returns how many platform numbers it takes. */
static unsigned collect(struct transport *transport, const struct driver *driver, unsigned first,
                        const struct settings *settings, json_t *files, struct survey *survey)
{
    struct spelling why_not;
    char *output;
    json_t *listing = await_listing(transport, driver, settings, &why_not, &output), *entry;
    unsigned platforms = (unsigned)json_get_count(listing, "platforms");
    size_t i, known_devices = survey->count;

    json_array_foreach(files, i, entry)
        if (json_equal(entry, json_object_get(listing, "file")))
            json_object_clear(listing);
    bool again = listing && !json_object_size(listing);
    const char *problem = listing ? json_get_string(listing, "problem") : why_not.text;
    json_array_append(files, json_object_get(listing, "file"));
    /* An installed driver for hardware that is not there has none either. */
    if (!problem && !again && settings->icds.count &&
        !json_array_size(json_object_get(listing, "devices")))
        problem = "it offers no device";
    if (problem)
        APPEND(survey->problems, survey->problem_count,
               format_string("cannot list the driver %s: %s%s%s",
                             driver->origin ? driver->origin : "of the loader", problem,
                             output ? "\n" : "", output ? trim(output) : ""));
    json_array_foreach(json_object_get(listing, "devices"), i, entry) {
        struct device device = device_from_json(entry);
        device.library = copy_string(driver->library);
        device.remote = settings->remote;
        device.label = settings->label ? clean_line(settings->label) : NULL;
        snprintf(device.id, sizeof device.id, "%u:%u", first + device.platform_index,
                 device.device_index);
        APPEND(survey->devices, survey->count, device);
    }
    char *path = text_of_json(json_object_get(listing, "path"));
    for (i = known_devices; i < survey->count; i++)
        if (!settings->remote && device_is_selected(&survey->devices[i], &settings->selectors))
            watch_file(path);
    free(path);
    json_decref(listing);
    free(output);

    /* The numbers of later drivers do not move when one breaks. */
    return again ? 0 : MAX(platforms, 1);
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

static _Noreturn void no_such_device(const struct survey *survey, const char *selector)
{
    struct text list = { 0 };

    for (size_t i = 0; i < survey->count; i++)
        text_printf(&list, "\n  %s  %s: %s", survey->devices[i].id, survey->devices[i].platform,
                    survey->devices[i].name);
    fatal("--device '%s' matches no device. There are:%s", selector, text_string(&list));
}

void survey_require(const struct survey *survey, const struct string_list *selectors)
{
    for (size_t s = 0; s < selectors->count; s++) {
        bool found = false;
        for (size_t i = 0; i < survey->count; i++)
            found |= device_matches(&survey->devices[i], selectors->strings[s]);
        if (!found)
            no_such_device(survey, selectors->strings[s]);
    }
}

bool device_is_selected(const struct device *device, const struct string_list *selectors)
{
    for (size_t s = 0; s < selectors->count; s++)
        if (device_matches(device, selectors->strings[s]))
            return true;
    return selectors->count == 0;
}

static void select_devices(struct survey *survey, const struct string_list *selectors)
{
    bool only_ids = true;
    size_t kept = 0;

    survey_require(survey, selectors);
    for (size_t s = 0; s < selectors->count; s++)
        only_ids &= is_device_id(selectors->strings[s]);
    for (size_t i = 0; i < survey->count; i++) {
        if (device_is_selected(&survey->devices[i], selectors))
            survey->devices[kept++] = survey->devices[i];
        else
            device_free(&survey->devices[i]);
    }
    survey->count = kept;
    /* A broken driver cannot be hiding a device that was asked for by number and found. */
    while (only_ids && survey->problem_count)
        free(survey->problems[--survey->problem_count]);
}

struct survey survey_quietly(const struct settings *settings)
{
    struct drivers drivers = find_drivers(settings);
    struct transport *transports = allocate(drivers.count, sizeof *transports);
    struct survey survey = { 0 };
    json_t *files = json_array(); /* of the drivers so far */
    unsigned platforms = 0;

    for (size_t i = 0; i < drivers.count; i++)
        ask_for_listing(&transports[i], &drivers.all[i], settings);
    for (size_t i = 0; i < drivers.count; i++)
        platforms += collect(&transports[i], &drivers.all[i], platforms, settings, files, &survey);
    free(transports);
    drivers_free(&drivers);
    json_decref(files);
    interrupt_finish();
    return survey;
}

struct survey survey_devices(const struct settings *settings)
{
    struct survey survey = survey_quietly(settings);

    for (size_t i = 0; i < survey.problem_count; i++)
        complain("%s", survey.problems[i]);
    if (!survey.count && survey.problem_count)
        fatal("no OpenCL device was found, since no driver that has one could be listed");
    if (!survey.count)
        fatal("no OpenCL device was found. Install a driver (on Debian, pocl-opencl-icd), or name "
              "one with --icd");
    for (size_t i = 0; i < survey.count; i++)
        device_assume(&survey.devices[i], settings->cases.assumed);
    if (settings->selectors.count)
        select_devices(&survey, &settings->selectors);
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
