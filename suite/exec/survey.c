#include "suite/exec/survey.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/remote/link.h"
#include "suite/worker/protocol.h"

#include <strings.h>

/* A short --timeout is meant for cases, not for loading a driver from a cold disk. */
#define LEAST_LISTING_SECONDS 10

/* Adds the driver's devices, from platform number `first` on, and what went wrong. */
static void add_driver(struct survey *survey, const json_t *driver, unsigned first,
                       const struct settings *settings)
{
    const json_t *devices = json_object_get(driver, "devices");
    const char *problem = json_get_string(driver, "problem"),
               *origin = json_get_string(driver, "origin"),
               *output = json_get_string(driver, "output");
    char *path AUTO_FREE = text_of_json(json_object_get(driver, "path"));

    /* An installed driver for hardware that is not there has none either. */
    if (!problem && settings->icds.count && !json_array_size(devices))
        problem = "it offers no device";
    if (problem) {
        char *text AUTO_FREE =
            format_string("cannot list the driver %s: %s%s%s", origin ? origin : "of the loader",
                          problem, output ? "\n" : "", output ? output : "");
        APPEND(survey->problems, survey->problem_count, clean_text(text, strlen(text)));
    }
    for (size_t i = 0; i < json_array_size(devices); i++) {
        struct device device = device_from_json(json_array_get(devices, i));

        device.library = text_of_json(json_object_get(driver, "library"));
        device.remote = settings->remote;
        device.label = settings->label ? clean_line(settings->label) : NULL;
        snprintf(device.id, sizeof device.id, "%u:%u", first + device.platform_index,
                 device.device_index);
        if (!settings->remote && device_is_selected(&device, &settings->selectors))
            watch_file(path);
        APPEND(survey->devices, survey->count, device);
    }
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
        struct text all AUTO(text_free) = { 0 };
        bool found = false;

        for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++) {
            found |= device_matches(d, selectors->strings[s]);
            text_printf(&all, "\n  %s  %s: %s", d->id, d->platform, d->name);
        }
        if (!found)
            fatal("--device '%s' matches no device. There are:%s", selectors->strings[s],
                  text_string(&all));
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
    json_t *request AUTO_DECREF =
        json_pack("{ss so so sf}", "type", "drivers", "icds", list_to_json(&settings->icds),
                  "wrapper", json_of_text(settings->wrapper), "timeout",
                  limit_of_at_least(settings->timeout, LEAST_LISTING_SECONDS));
    json_t *answer AUTO_DECREF =
        settings->remote ? ask_relay(settings->remote, settings, request) : answer_drivers(request);
    json_t *files AUTO_DECREF = json_object();
    struct survey survey = { 0 };
    size_t platforms = 0;

    interrupt_finish();
    if (!answer)
        fatal("the link of --remote keeps dropping");
    FOR_EACH_ELEMENT(i, driver, json_object_get(answer, "drivers")) {
        /* One driver is often installed under two names. */
        if (json_object_get(files, json_get_string(driver, "file")))
            continue;
        json_object_set_new(files, json_get_string(driver, "file"), json_true());
        add_driver(&survey, driver, (unsigned)platforms, settings);
        /* The numbers of later drivers do not move when one breaks. */
        platforms += (size_t)MAX(json_get_count(driver, "platforms"), 1);
    }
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
