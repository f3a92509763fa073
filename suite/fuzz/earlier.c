#include "suite/fuzz/earlier.h"

#include "suite/base/files.h"
#include "suite/exec/survey.h"

#include <errno.h>
#include <sys/stat.h>

/* A device's name can change from one release to the next, and so can its place. */
static const struct device *twin_of(const struct device *d, const struct survey *earlier,
                                    bool is_only)
{
    const struct device *twin = is_only && earlier->count == 1 ? earlier->devices : NULL;
    unsigned best = 0;

    for (const struct device *e = earlier->devices; e < earlier->devices + earlier->count; e++) {
        const unsigned likeness =
            2U * same_string(e->name, d->name) + (e->device_index == d->device_index);

        if (same_string(e->platform, d->platform) && e->cpu == d->cpu && likeness > best) {
            best = likeness;
            twin = e;
        }
    }
    return twin;
}

static struct device common_to(const struct device *d, const struct device *twin)
{
    struct device both = *d;
    struct text formats = { 0 };

    both.has = caps_and(d->has, twin->has);
    both.cpu &= twin->cpu;
    both.max_group_items = MIN(d->max_group_items, twin->max_group_items);
    for (unsigned i = 0; i < 3; i++)
        both.max_sizes[i] = MIN(d->max_sizes[i], twin->max_sizes[i]);
    both.local_memory = MIN(d->local_memory, twin->local_memory);
    both.constant_bytes = MIN(d->constant_bytes, twin->constant_bytes);
    both.constant_arguments = MIN(d->constant_arguments, twin->constant_arguments);
    both.alignment = MAX(d->alignment, twin->alignment);
    FOR_EACH_WORD(format, d->image_formats)
        if (twin->image_formats && has_word(twin->image_formats, format))
            text_printf(&formats, "%s%s", formats.length ? " " : "", format);
    both.image_formats = text_take(&formats);
    return both;
}

/* The file of a remote machine is looked for there, and a bare name by the dynamic linker. */
static void require_driver(const struct settings *settings)
{
    struct stat status;

    if (settings->remote ||
        (!strchr(settings->since, '/') && !has_extension(settings->since, ".icd")))
        return;
    if (stat(settings->since, &status) != 0)
        fatal("--since: cannot read %s: %s", settings->since, strerror(errno));
    if (S_ISDIR(status.st_mode))
        fatal("--since: %s is a directory; name a driver library or an .icd file", settings->since);
}

struct earlier_build earlier_build_open(const struct settings *settings,
                                        const struct survey *tested)
{
    struct earlier_build e = { .settings = *settings };

    if (!settings->since)
        return e;
    require_driver(settings);
    e.settings.icds = (struct string_list){ (const char **)&settings->since, 1 };
    e.settings.selectors.count = 0;
    e.settings.wrapper = e.settings.label = NULL;
    e.survey = survey_quietly(&e.settings);
    if (!e.survey.count)
        fatal("--since: %s", e.survey.problem_count ? *e.survey.problems : "it offers no device");
    for (size_t i = 0; i < e.survey.count; i++)
        device_assume(&e.survey.devices[i], settings->cases.assumed);
    e.twins = allocate(tested->count, sizeof(const struct device *));
    e.common = allocate(tested->count, sizeof *e.common);
    for (const struct device *d = tested->devices; e.count < tested->count; d++, e.count++) {
        e.twins[e.count] = twin_of(d, &e.survey, tested->count == 1);
        if (!e.twins[e.count])
            fatal("--since: %s has no device like %s (%s: %s); choose the devices to hunt on with "
                  "--device or --icd",
                  settings->since, d->id, d->platform, d->name);
        e.common[e.count] = common_to(d, e.twins[e.count]);
    }
    return e;
}

void earlier_build_free(struct earlier_build *e)
{
    while (e->count)
        free(e->common[--e->count].image_formats);
    free(e->common);
    free(e->twins);
    survey_free(&e->survey);
}

bool draws_alike(const struct device *device, const struct device *common)
{
    json_t *own AUTO_DECREF = device_to_json(device), *both AUTO_DECREF = device_to_json(common);

    return json_equal(own, both) &&
           (!device->image_formats || same_string(device->image_formats, common->image_formats));
}
