/* Finds this machine's drivers, and has a worker for each list its devices. */
#include "suite/worker/protocol.h"

#include "suite/base/files.h"
#include "suite/worker/process.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define VENDORS "/etc/OpenCL/vendors"

static void add_library(json_t *drivers, const char *origin, const char *library)
{
    char *clean AUTO_FREE = clean_line(origin);
    json_t *name AUTO_DECREF = json_of_text(library);
    bool is_new = true;

    for (size_t i = 0; i < json_array_size(drivers); i++)
        is_new &= !json_equal(json_object_get(json_array_get(drivers, i), "library"), name);
    if (is_new)
        json_array_append_new(drivers, json_pack("{ss sO}", "origin", clean, "library", name));
}

/* A file that is empty or unreadable is taken for a library, which then fails to load. */
static void add_icd_file(json_t *drivers, const char *path)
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

static void add_directory(json_t *drivers, const char *directory)
{
    struct dirent **entries AUTO_FREE = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);

    for (int i = 0; i < count; i++) {
        char *path AUTO_FREE = format_string("%s/%s", directory, entries[i]->d_name);
        if (ends_with(path, ".icd"))
            add_icd_file(drivers, path);
        free(entries[i]);
    }
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* A name with no slash that is no file here is left to the dynamic linker, as a loader leaves it.
 */
static void add_named(json_t *drivers, const char *name)
{
    struct stat status;
    const bool is_bare = !strchr(name, '/'), is_icd_file = has_extension(name, ".icd");

    if (stat(name, &status) != 0) {
        if (!is_bare || is_icd_file)
            fatal("--icd: cannot read %s: %s", name, strerror(errno));
        add_library(drivers, name, name);
        return;
    }
    if (S_ISDIR(status.st_mode))
        fatal("--icd: %s is a directory; name a driver library or an .icd file", name);
    char *path AUTO_FREE = format_string("%s%s", is_bare ? "./" : "", name);
    if (is_icd_file)
        add_icd_file(drivers, path);
    else
        add_library(drivers, name, path);
}

/* Looks where ocl-icd and the Khronos loader look. */
static void add_installed(json_t *drivers)
{
    const char *vendors = variable("OCL_ICD_VENDORS");
    const char *directory =
        variable("OPENCL_VENDOR_PATH") ? variable("OPENCL_VENDOR_PATH") : VENDORS;
    struct stat status;

    FOR_EACH_FIELD(name, variable("OCL_ICD_FILENAMES"), ':')
        if (*name)
            add_library(drivers, name, name);
    if (!vendors) {
        add_directory(drivers, directory);
    } else if (stat(vendors, &status) == 0 && S_ISDIR(status.st_mode)) {
        add_directory(drivers, vendors);
    } else if (has_extension(vendors, ".icd")) {
        char *inside AUTO_FREE = format_string("%s/%s", directory, vendors);
        add_icd_file(drivers,
                     !strchr(vendors, '/') && access(inside, F_OK) == 0 ? inside : vendors);
    } else {
        add_library(drivers, vendors, vendors);
    }
}

static json_t *find_drivers(const json_t *icds)
{
    json_t *drivers = json_array();

    for (size_t i = 0; i < json_array_size(icds); i++) {
        char *name AUTO_FREE = text_of_json(json_array_get(icds, i));
        add_named(drivers, name);
    }
    if (!json_array_size(icds))
        add_installed(drivers);
    if (!json_array_size(drivers))
        json_array_append_new(drivers, json_object());
    return drivers;
}

static void await_listing(struct process *worker, double seconds, json_t *driver)
{
    struct countdown limit = countdown_start(seconds);
    json_t *listing;
    char *output AUTO_FREE = NULL;
    const bool ended = process_wait(worker, &limit, &listing) == EVENT_ENDED;
    const struct spelling ending = spell_ending(process_stop(worker, ended, &output));

    if (!listing)
        json_set_string(driver, "problem", ended ? ending.text : "it did not answer in time");
    json_object_update(driver, listing);
    json_set_string(driver, "output", output ? trim(output) : NULL);
    json_decref(listing);
}

json_t *answer_drivers(const json_t *request)
{
    json_t *drivers = find_drivers(json_object_get(request, "icds"));
    struct process *workers AUTO_FREE = allocate(json_array_size(drivers), sizeof *workers);
    char *wrapper AUTO_FREE = text_of_json(json_object_get(request, "wrapper"));

    FOR_EACH_ELEMENT(i, driver, drivers) {
        char *library AUTO_FREE = text_of_json(json_object_get(driver, "library"));

        process_start(&workers[i], &(struct driver_environment){ library, wrapper, NULL });
        process_send(&workers[i],
                     json_pack("{ss so}", "type", "list", "library", json_of_text(library)));
    }
    FOR_EACH_ELEMENT(i, driver, drivers)
        await_listing(&workers[i], json_number_value(json_object_get(request, "timeout")), driver);
    return json_pack("{ss so}", "type", "drivers", "drivers", drivers);
}
