#include "suite/worker/drivers.h"

#include "suite/base/interrupt.h"
#include "suite/remote/link.h"
#include "suite/worker/protocol.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define VENDORS "/etc/OpenCL/vendors"

static void add_library(struct drivers *drivers, const char *origin, const char *library)
{
    for (size_t i = 0; i < drivers->count; i++)
        if (strcmp(drivers->all[i].library, library) == 0)
            return;
    APPEND(drivers->all, drivers->count,
           (struct driver){ .origin = clean_line(origin), .library = copy_string(library) });
}

/* One that cannot be read, or is empty, stands for itself: its probe will say that it is no driver.
 */
static void add_icd_file(struct drivers *drivers, const char *path)
{
    char content[4096] = "", *cursor = content, *line;
    FILE *file = fopen(path, "rb");

    if (file) {
        content[fread(content, 1, sizeof content - 1, file)] = '\0';
        fclose(file);
    }
    cursor = skip_bom(cursor);
    while ((line = next_line(&cursor)) && !*line)
        continue;
    add_library(drivers, path, line ? line : path);
}

static bool is_icd_name(const char *name)
{
    size_t length = strlen(name);
    return length > 4 && strcasecmp(name + length - 4, ".icd") == 0;
}

static void add_directory(struct drivers *drivers, const char *directory)
{
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);

    for (int i = 0; i < count; i++) {
        char *path = format_string("%s/%s", directory, entries[i]->d_name);
        if (ends_with(path, ".icd"))
            add_icd_file(drivers, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

static void add_named(struct drivers *drivers, const char *name)
{
    struct stat status;

    if (stat(name, &status) != 0)
        fatal("--icd: cannot read %s: %s", name, strerror(errno));
    if (S_ISDIR(status.st_mode))
        fatal("--icd: %s is a directory; name a driver library or an .icd file", name);
    char *path = format_string("%s%s", strchr(name, '/') ? "" : "./", name);
    if (is_icd_name(name))
        add_icd_file(drivers, path);
    else
        add_library(drivers, name, path);
    free(path);
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Looks where ocl-icd and the Khronos loader look. */
static void add_installed(struct drivers *drivers)
{
    const char *vendors = variable("OCL_ICD_VENDORS");
    const char *directory =
        variable("OPENCL_VENDOR_PATH") ? variable("OPENCL_VENDOR_PATH") : VENDORS;
    char *names = copy_string(variable("OCL_ICD_FILENAMES")), *cursor = names;
    struct stat status;

    for (const char *name; (name = next_field(&cursor, ':'));)
        if (*name)
            add_library(drivers, name, name);
    free(names);
    if (!vendors) {
        add_directory(drivers, directory);
    } else if (stat(vendors, &status) == 0 && S_ISDIR(status.st_mode)) {
        add_directory(drivers, vendors);
    } else if (is_icd_name(vendors)) {
        char *inside = format_string("%s/%s", directory, vendors);
        add_icd_file(drivers,
                     !strchr(vendors, '/') && access(inside, F_OK) == 0 ? inside : vendors);
        free(inside);
    } else {
        add_library(drivers, vendors, vendors);
    }
}

static struct drivers find_here(const json_t *icds)
{
    struct drivers drivers = { 0 };

    for (size_t i = 0; i < json_array_size(icds); i++) {
        char *name = text_of_json(json_array_get(icds, i));
        add_named(&drivers, name);
        free(name);
    }
    if (!json_array_size(icds))
        add_installed(&drivers);
    if (!drivers.count)
        APPEND(drivers.all, drivers.count, (struct driver){ 0 });
    return drivers;
}

json_t *answer_drivers(const json_t *order)
{
    struct drivers drivers = find_here(json_object_get(order, "icds"));
    json_t *all = json_array();

    for (const struct driver *d = drivers.all; d < drivers.all + drivers.count; d++)
        json_array_append_new(all, json_pack("{so so}", "origin", json_of_text(d->origin),
                                             "library", json_of_text(d->library)));
    drivers_free(&drivers);
    return typed(MESSAGE_DRIVERS, json_pack("{so}", "all", all));
}

static struct drivers find_remote(json_t *icds, const struct settings *settings)
{
    json_t *answer = ask_relay(settings->remote, settings,
                               typed(MESSAGE_DRIVERS, json_pack("{sO}", "icds", icds))),
           *entry;
    struct drivers drivers = { 0 };
    size_t i;

    interrupt_finish();
    if (!answer)
        fatal("the link of --remote keeps dropping");
    json_array_foreach(json_object_get(answer, "all"), i, entry)
        APPEND(drivers.all, drivers.count,
               (struct driver){ text_of_json(json_object_get(entry, "origin")),
                                text_of_json(json_object_get(entry, "library")) });
    json_decref(answer);
    return drivers;
}

struct drivers find_drivers(const struct settings *settings)
{
    json_t *icds = json_array();

    for (size_t i = 0; i < settings->icds.count; i++)
        json_array_append_new(icds, json_of_text(settings->icds.strings[i]));
    const struct drivers drivers = settings->remote ? find_remote(icds, settings) : find_here(icds);
    json_decref(icds);
    return drivers;
}

void drivers_free(struct drivers *drivers)
{
    for (size_t i = 0; i < drivers->count; i++) {
        free(drivers->all[i].origin);
        free(drivers->all[i].library);
    }
    free(drivers->all);
}
