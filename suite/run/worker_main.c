/* A worker as a process: it takes orders from the supervisor until it is told to stop. */
#include "suite/cl/devices.h"
#include "suite/gen/generated.h"
#include "suite/run/capture.h"
#include "suite/run/process.h"
#include "suite/run/worker.h"
#include "suite/tests/catalogue.h"
#include "suite/user/user_tests.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

json_t *listing_order(const char *library)
{
    return json_pack("{so}", "library", bytes_to_json(library));
}

json_t *opening_order(const struct device *device, const struct settings *settings, unsigned number)
{
    json_t *files = json_array();

    for (size_t i = 0; i < settings->files.count; i++)
        json_array_append_new(files, bytes_to_json(settings->files.strings[i]));
    return json_pack("{sI so so so so so so so}", "number", (json_int_t)number, "files", files,
                     "tests", bytes_to_json(settings->library), "device", device_to_json(device),
                     "build_options", bytes_to_json(settings->build_options), "text",
                     bytes_to_json(settings->text_file), "words", bytes_to_json(settings->words),
                     "dump", bytes_to_json(settings->dump_directory));
}

static json_t *receive(struct channel *channel)
{
    json_t *message;

    while (!(message = channel_take(channel)))
        if (!channel_read(channel))
            return NULL;
    return message;
}

/* A supervisor that is killed outright cannot stop a worker that hangs in its driver. */
static void *end_with_supervisor(void *unused)
{
    struct pollfd polled = { .fd = WORKER_SOCKET };

    while (poll(&polled, 1, -1) <= 0)
        continue;
    kill(0, SIGKILL);
    return unused;
}

static void send_outcome(const struct channel *channel, json_t *message, struct result *result)
{
    fflush(stdout);
    json_set_string(message, "type", "ready");
    json_set_string(message, "problem", result->message);
    channel_send(channel, message);
    result_free(result);
}

/* One driver is often installed under two names, and is rebuilt under the same version. */
static void identify_file(void *handle, json_t *listing)
{
    struct link_map *map;
    struct stat status;
    json_t *device;
    size_t i;

    if (dlinfo(handle, RTLD_DI_LINKMAP, &map) != 0 || stat(map->l_name, &status) != 0)
        return;
    json_object_set_new(listing, "file",
                        json_pack("[II]", (json_int_t)status.st_dev, (json_int_t)status.st_ino));
    char *build =
        format_string("%jd bytes, time %jd", (intmax_t)status.st_size, (intmax_t)status.st_mtime);
    json_array_foreach(json_object_get(listing, "devices"), i, device)
        json_set_string(device, "build", build);
    free(build);
}

static void list(const struct channel *channel, const json_t *order)
{
    char *library = bytes_from_json(json_object_get(order, "library"));
    json_t *listing = json_object();
    struct result result = { 0 };

    /* A loader passes over a library that it cannot use without a word. */
    if (list_devices(listing, &result) && library) {
        void *handle = dlopen(library, RTLD_LAZY);
        if (!handle)
            result_set(&result, STATUS_ERROR, "%s", dlerror());
        else if (!json_get_count(listing, "platforms") &&
                 !dlsym(handle, "clGetExtensionFunctionAddress"))
            result_set(&result, STATUS_ERROR, "it is not an OpenCL driver");
        else
            identify_file(handle, listing);
    }
    send_outcome(channel, listing, &result);
    free(library);
}

static void serve(struct channel *channel, struct worker *w)
{
    for (json_t *order; (order = receive(channel)); json_decref(order)) {
        const char *name = json_get_string(order, "test");
        if (!name) {
            json_decref(order);
            break;
        }
        struct job job = job_from_json(order);
        const char *recipe = json_get_string(order, "recipe");
        const struct shape shape = request_resolve(&job.request, 1);
        struct generated *generated = recipe ? generated_from_recipe(recipe, &shape) : NULL;

        job.test = generated ? &generated->test : catalogue_find(name);
        if (!job.test)
            fatal("the worker has no test called %s", name);
        struct result result = worker_run(w, &job);
        result_free(&result);
        generated_free(generated);
        free(job.forced.draws);
    }
}

static void load_user_tests(const json_t *order)
{
    const json_t *names = json_object_get(order, "files");
    struct string_list files = { allocate(json_array_size(names), sizeof(char *)),
                                 json_array_size(names) };
    char *library = bytes_from_json(json_object_get(order, "tests"));

    for (size_t i = 0; i < files.count; i++)
        files.strings[i] = bytes_from_json(json_array_get(names, i));
    user_tests_load(files, library);
    for (size_t i = 0; i < files.count; i++)
        free((void *)files.strings[i]);
    free(files.strings);
    free(library);
}

static void open_and_serve(struct channel *channel, const json_t *order)
{
    struct device device = device_from_json(json_object_get(order, "device"));
    char *strings[] = { bytes_from_json(json_object_get(order, "build_options")),
                        bytes_from_json(json_object_get(order, "text")),
                        bytes_from_json(json_object_get(order, "words")),
                        bytes_from_json(json_object_get(order, "dump")) };
    const struct settings settings = { .build_options = strings[0],
                                       .text_file = strings[1],
                                       .words = strings[2],
                                       .dump_directory = strings[3],
                                       .worker_number = (unsigned)json_get_count(order, "number") };
    struct result result = { 0 };

    load_user_tests(order);
    struct worker *w = worker_open(&device, &settings, channel, WORKER_CAPTURE, &result);

    send_outcome(channel, json_object(), &result);
    if (w) {
        serve(channel, w);
        worker_close(w);
        channel_send(channel, json_pack("{ss}", "type", "closed"));
    }
    for (size_t i = 0; i < COUNT(strings); i++)
        free(strings[i]);
    device_free(&device);
}

static void report_fatal(const char *message)
{
    const struct channel channel = { .socket = WORKER_SOCKET };
    char *clean = clean_text(message, strlen(message));

    channel_send(&channel, json_pack("{ss ss}", "type", "fatal", "problem", clean));
    free(clean);
}

int worker_main(void)
{
    struct channel channel = { .socket = WORKER_SOCKET };
    struct stat status;
    pthread_t watcher;

    if (fstat(WORKER_SOCKET, &status) != 0 || !S_ISSOCK(status.st_mode))
        fatal("'worker' is for clcheck's own use; a --wrapper must leave descriptors 3 and 4 open");
    fcntl(WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
    fcntl(WORKER_CAPTURE, F_SETFD, FD_CLOEXEC);
    int error_stream = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 10);
    dup2(WORKER_CAPTURE, STDOUT_FILENO);
    dup2(WORKER_CAPTURE, STDERR_FILENO);
    on_fatal(report_fatal);
    if (pthread_create(&watcher, NULL, end_with_supervisor, NULL) == 0)
        pthread_detach(watcher);

    json_t *order = receive(&channel);
    if (json_object_get(order, "device"))
        open_and_serve(&channel, order);
    else if (order)
        list(&channel, order);
    json_decref(order);
    text_free(&channel.unread);
    /* A leak checker reports at exit, and the user must see that. */
    dup2(error_stream, STDERR_FILENO);
    return 0;
}
