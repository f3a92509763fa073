/* Runs the user's program under the layer. All that is said goes to standard error, after the
 * program has ended, and the exit status is the program's own. */
#include "suite/base/command.h"
#include "suite/base/self.h"
#include "suite/capture/rows.h"
#include "suite/cli/options.h"
#include "suite/user/capture_tests.h"

#include <signal.h>
#include <unistd.h>

#define DEFAULT_OUT "captured"
#define LAYER_FILE "clcheck-layer.so"
#define PRELOAD_FILE "clcheck-preload.so"
#define REMARKS_SHOWN 10
#define CACHES                                                                                     \
    "OPENCV_OPENCL_CACHE_ENABLE=0 does that for OpenCV, PYOPENCL_NO_CACHE=1 for PyOpenCL, "        \
    "SYCL_CACHE_PERSISTENT=0 for DPC++, and an empty directory as XDG_CACHE_HOME for hashcat, "    \
    "darktable and others that keep theirs in ~/.cache"

/* It lies beside a program that is not installed. An installed tree may have been moved. */
static char *find_layer(void)
{
    static const char *const places[] = { LAYER_FILE, "../lib/" PACKAGE "/" LAYER_FILE,
                                          LAYER_DIRECTORY "/" LAYER_FILE };
    char *self AUTO_FREE = self_path(), *layer = NULL;

    for (size_t i = 0; !layer && i < COUNT(places); i++) {
        char *path AUTO_FREE = path_beside(self, places[i]);

        layer = realpath(path, NULL);
    }
    if (!layer)
        fatal("cannot find " LAYER_FILE " beside %s, or in " LAYER_DIRECTORY, self);
    if (strchr(layer, ':'))
        fatal("OPENCL_LAYERS cannot name %s, since its path has a colon", layer);
    return layer;
}

static void append(const char *directory, json_t *line)
{
    const int error = capture_append(directory, line);

    if (error)
        fatal("cannot write %s/" CAPTURE_FILE ": %s", directory, strerror(error));
}

static json_t *texts_to_json(const struct string_list *list)
{
    json_t *texts = json_array();

    for (size_t i = 0; i < list->count; i++) {
        char *clean AUTO_FREE = clean_line(list->strings[i]);

        json_array_append_new(texts, json_string(clean));
    }
    return texts;
}

static void begin(const struct options *options, const char *directory)
{
    static const struct capture_counts zeros;
    char *bytes AUTO_FREE = format_string("%s/" CAPTURE_BYTES, directory);
    json_t *head =
        json_pack("{ss si ss so so}", "type", "capture", "format", CAPTURE_FORMAT, "version",
                  PACKAGE_VERSION, "command", texts_to_json(&options->settings.plan.patterns),
                  "kernels", texts_to_json(&options->kernels));

    refuse_to_overwrite(directory, CAPTURE_FILE);
    refuse_to_overwrite(directory, CAPTURE_BYTES);
    make_directory(bytes);
    if (options->launches)
        json_object_set(head, "launches", options->launches);
    json_set_count(head, "limit", options->limit * MEBIBYTE);
    append(directory, head);
    write_file(directory, CAPTURE_COUNTS, &zeros, sizeof zeros);
}

/* So that the same command can be given again. */
static void remove_empty_capture(const char *directory)
{
    static const char *const names[] = { CAPTURE_COUNTS, CAPTURE_FILE, CAPTURE_BYTES };

    for (size_t i = 0; i < COUNT(names); i++) {
        char *path AUTO_FREE = format_string("%s/%s", directory, names[i]);

        remove(path);
    }
    rmdir(directory);
}

/* To a list with colons between. */
static void add_to_variable(const char *name, const char *value)
{
    const char *earlier = getenv(name);
    char *list AUTO_FREE =
        earlier && *earlier ? format_string("%s:%s", earlier, value) : copy_string(value);

    setenv(name, list, 1);
}

/* The library that is preloaded is built only with the GNU C library, and LD_PRELOAD cannot name a
 * path with a blank. AddressSanitizer would end a program in which it does not come first. */
static void set_variables(const char *directory, const char *layer, bool preloads)
{
    char *whole AUTO_FREE = absolute_path(directory),
                *preload AUTO_FREE = path_beside(layer, PRELOAD_FILE);

    setenv(CAPTURE_VARIABLE, whole, 1);
    add_to_variable("OPENCL_LAYERS", layer);
    if (!preloads || access(preload, R_OK) != 0 || strchr(preload, ' '))
        return;
    setenv(LAYER_VARIABLE, layer, 1);
    add_to_variable("LD_PRELOAD", preload);
    add_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0");
}

static const char *lost_of(const json_t *entry)
{
    return json_get_string(json_object_get(entry, "after"), "lost");
}

/* `obstacle` is that of a launch which is recorded, or NULL. */
static void tell_remark(const json_t *entry, const char *obstacle)
{
    const char *reason = json_get_string(entry, "reason"),
               *message = json_get_string(entry, "message");
    char *kernel AUTO_FREE =
        clean_line(json_get_string(entry, "kernel") ? json_get_string(entry, "kernel") : "");
    const uint64_t number = json_get_count(entry, "number");

    if (message)
        complain("%s", message);
    else if (reason)
        complain("skipped launch %" PRIu64 " of %s, and later ones like it: %s", number, kernel,
                 reason);
    else if (obstacle)
        complain("launch %" PRIu64 " of %s will not replay, nor later ones like it: %s", number,
                 kernel, obstacle);
    else if (lost_of(entry))
        complain("launch %" PRIu64 " of %s has no outputs: %s", number, kernel, lost_of(entry));
    else if (*kernel)
        complain("the program ended within launch %" PRIu64 " of %s, whose inputs are recorded",
                 number, kernel);
    else
        complain("the program ended within a build, whose source is recorded");
}

static bool is_remarkable(const json_t *entry)
{
    const char *type = json_get_string(entry, "type");

    if (same_string(type, "launch"))
        return !json_object_get(entry, "after") || lost_of(entry);
    return !same_string(type, "program") || !json_object_get(entry, "status");
}

/* `told` holds the kernels and reasons so far. */
static bool is_like_an_earlier(const json_t *entry, const char *obstacle, json_t *told)
{
    const char *reason = obstacle ? obstacle : json_get_string(entry, "reason");
    char *kind AUTO_FREE =
        reason ? format_string("%s %s", json_get_string(entry, "kernel"), reason) : NULL;
    const bool is_like = kind && json_object_get(told, kind);

    if (kind)
        json_object_set_new(told, kind, json_true());
    return is_like;
}

static void tell(const char *directory, const struct capture_counts *counts)
{
    struct capture capture AUTO(capture_free) = capture_read(directory);
    size_t launches = 0, binaries = 0, remarks = 0;
    json_t *told AUTO_DECREF = json_object();

    FOR_EACH_ELEMENT(i, entry, capture.entries) {
        const char *program = json_get_string(entry, "program");
        char *obstacle AUTO_FREE =
            program ? captured_obstacle(&(struct captured){ .capture = &capture, .entry = entry })
                    : NULL;

        launches += program != NULL;
        binaries += program &&
                    same_string(json_get_string(json_object_get(capture.programs, program), "form"),
                                "binary");
        if ((obstacle || is_remarkable(entry)) && !is_like_an_earlier(entry, obstacle, told) &&
            remarks++ < REMARKS_SHOWN)
            tell_remark(entry, obstacle);
    }
    if (remarks > REMARKS_SHOWN)
        complain("%s/" CAPTURE_FILE " has %zu more such remarks", directory,
                 remarks - REMARKS_SHOWN);
    if (counts->thinned)
        complain("left out %u repeats of kernels that are in the capture, to keep room for others; "
                 "--launch chooses among them",
                 counts->thinned);
    complain("captured %zu of %u launch%s in %s (%.1f MiB); %u skipped", launches, counts->seen,
             counts->seen == 1 ? "" : "es", directory, (double)counts->bytes / MEBIBYTE,
             counts->skipped);
    if (binaries)
        complain("%zu of them will not replay on another device or driver, since the program gave "
                 "the driver binaries and no source. If it has a cache of compiled kernels, turn "
                 "that off and capture again: " CACHES,
                 binaries);
}

static void conclude(const char *directory, struct program_ending ending)
{
    char *path AUTO_FREE = format_string("%s/" CAPTURE_COUNTS, directory);
    struct capture_counts counts = { 0 };
    struct text stored AUTO(text_free) = read_file(path, MEBIBYTE);

    memcpy(&counts, stored.data, MIN(stored.length, sizeof counts));
    remove(path);
    if (!counts.processes) {
        remove_empty_capture(directory);
        complain("nothing was captured, since the layer was never loaded. Either the program made "
                 "no OpenCL call or found no driver, or it is linked statically, or it clears "
                 "both OPENCL_LAYERS and LD_PRELOAD");
    } else {
        if (counts.write_error)
            complain("the capture ends early: cannot write in %s: %s", directory,
                     strerror(counts.write_error));
        else
            append(directory,
                   json_pack("{ss si si sI}", "type", "end", "status", ending.status, "signal",
                             ending.signal, "launches", (json_int_t)counts.seen));
        tell(directory, &counts);
    }
}

static int capture(struct options *options)
{
    const char *directory = options->out ? options->out : DEFAULT_OUT;
    const struct string_list *command = &options->settings.plan.patterns;

    if (!command->count)
        fatal("'capture' needs the command of a program; see 'clcheck capture --help'");
    char *layer AUTO_FREE = find_layer();
    begin(options, directory);
    set_variables(directory, layer, !options->no_preload);

    const struct program_ending ending = run_users_program(command);
    if (ending.error) {
        remove_empty_capture(directory);
        complain("cannot run %s: %s", command->strings[0], strerror(ending.error));
        return ending.status;
    }
    /* Even if the capture cannot be finished. */
    usage_status = ending.status;
    conclude(directory, ending);
    if (ending.signal == SIGSEGV && !options->no_preload)
        complain("if the program crashes only when it is captured, try --no-preload");
    end_as(ending);
    return ending.status;
}

static const struct option_help helps[] = {
    { "out", "write the capture there (default: captured)" },
    { 0 },
};

const struct command capture_command = {
    .name = "capture",
    .operands = "[OPTIONS] -- COMMAND...",
    .summary = "Record the kernel launches of a program, for 'try' and 'repro'.\n"
               "The program is not changed, and its output and exit status stay as they are. The\n"
               "capture goes into --out (default: captured).",
    .options = "out kernel launch limit no-preload",
    .helps = helps,
    .run = capture,
};
