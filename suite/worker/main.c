/* A worker as a process: it serves the supervisor's requests until it is told to stop. */
#include "suite/base/files.h"
#include "suite/base/self.h"
#include "suite/case/case.h"
#include "suite/runtime/api.h"
#include "suite/worker/process.h"
#include "suite/worker/protocol.h"
#include "suite/worker/proxy.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* The function by which a loader finds all others. */
#define DRIVER_ENTRY "clGetExtensionFunctionAddress"

static char *_Atomic scratch_directory;

/* A supervisor that is killed outright cannot stop a worker that hangs in its driver. */
static void *end_with_supervisor(void *unused)
{
    struct pollfd polled = { .fd = WORKER_SOCKET };
    sigset_t all;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    while (poll(&polled, 1, -1) <= 0)
        continue;
    if (scratch_directory)
        rmdir(scratch_directory);
    kill(0, SIGKILL);
    return unused;
}

/* Frees the result. */
static void send_ready(json_t *message, struct result *result)
{
    fflush(stdout);
    json_set_string(message, "problem", result->message);
    send_to_supervisor(message);
    result_free(result);
}

/* The file tells a driver with two names from two drivers, and a rebuilt one from the old. */
static void identify_file(void *handle, json_t *listing)
{
    const char *path = library_path_of(dlsym(handle, DRIVER_ENTRY));
    struct stat status;

    if (!path || stat(path, &status) != 0)
        return;
    json_object_set_new(
        listing, "file",
        json_sprintf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino));
    json_object_set_new(listing, "path", json_of_text(path));
    char *build AUTO_FREE =
        format_string("%jd bytes, time %jd", (intmax_t)status.st_size, (intmax_t)status.st_mtime);
    FOR_EACH_ELEMENT(i, device, json_object_get(listing, "devices"))
        json_set_string(device, "build", build);
}

static void list(const json_t *request)
{
    char *library AUTO_FREE = text_of_json(json_object_get(request, "library"));
    json_t *listing = message_new("ready");
    struct result result = { 0 };

    /* A loader passes over a library that it cannot use without a word. */
    if (list_devices(listing, &result) && library) {
        void *handle = dlopen(library, RTLD_LAZY);
        if (!handle)
            result_set(&result, CAUSE_CALL_FAILED, "%s", dlerror());
        else if (!json_get_count(listing, "platforms") && !dlsym(handle, DRIVER_ENTRY))
            result_set(&result, CAUSE_CALL_FAILED, "it is not an OpenCL driver");
        else
            identify_file(handle, listing);
    }
    send_ready(listing, &result);
}

static void run(struct worker *w, const struct catalogue *catalogue, const json_t *request)
{
    const json_t *written = json_object_get(request, "case");
    struct test named = { .name = json_get_string(request, "test") };
    struct job job AUTO(job_free) = job_from_json(request, catalogue_find(catalogue, named.name));
    json_t *reply = NULL;

    job.reply_to = &reply;
    use_proxy(request, &named, &job);
    job.test = written || job.described_by ? &named : job.test;
    if (!job.test)
        fatal("the worker has no test called %s", named.name);
    struct result result AUTO(result_free) =
        worker_run(w, &job, written ? case_from_json(written) : NULL);
    json_t *answer = result_to_json(&result);
    json_object_set_new(answer, "reply", reply);
    send_to_supervisor(answer);
}

static void serve(const struct worker_setup *setup, const struct catalogue *catalogue)
{
    struct result result = { 0 };
    struct worker *w = worker_open(setup, &result);
    json_t *request;

    send_ready(message_new("ready"), &result);
    if (!w)
        return;
    for (; message_is(request = receive_from_supervisor(), "run"); json_decref(request))
        run(w, catalogue, request);
    json_decref(request);
    worker_close(w);
    /* A driver may write its dumps as the process ends. */
    int scratch = open_directory(setup->scratch);
    enter_directory(scratch);
    close(scratch);
    send_to_supervisor(message_new("closed"));
}

static void open_and_serve(const json_t *message, catalogue_finder *catalogue_for)
{
    struct open_request request;

    open_request_read(message, &request);
    scratch_directory = copy_string(request.setup.scratch);
    serve(&request.setup, catalogue_for(&request.cases));
    open_request_free(&request);
}

static void report_fatal(const char *message)
{
    send_to_supervisor(fatal_report(message));
}

static int error_stream;

/* A child that a driver leaves running would keep the user's pipe open. */
static void close_error_stream(void)
{
    close(error_stream);
}

static bool is_done;

static void report_exit(void)
{
    if (!is_done)
        stack_report_from(__builtin_return_address(0));
}

int worker_main(catalogue_finder *catalogue_for)
{
    struct stat status;
    pthread_t watcher;

    if (fstat(WORKER_SOCKET, &status) != 0 || !S_ISSOCK(status.st_mode))
        fatal("'worker' is for clcheck's own use; a --wrapper must leave descriptors 3 and 4 open");
    fcntl(WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
    fcntl(WORKER_OUTPUT, F_SETFD, FD_CLOEXEC);
    error_stream = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 10);
    pthread_atfork(NULL, NULL, close_error_stream);
    dup2(WORKER_OUTPUT, STDOUT_FILENO);
    dup2(WORKER_OUTPUT, STDERR_FILENO);
    on_fatal(report_fatal);
    if (pthread_create(&watcher, NULL, end_with_supervisor, NULL) == 0)
        pthread_detach(watcher);

    json_t *request AUTO_DECREF = receive_from_supervisor();
    if (message_is(request, "open")) {
        on_out_of_memory(report_no_memory);
        stack_catch(report_frame);
        atexit(report_exit);
        open_and_serve(request, catalogue_for);
    } else if (message_is(request, "list")) {
        list(request);
    }
    is_done = true;
    /* A leak checker reports at exit, and the user must see that. */
    dup2(error_stream, STDERR_FILENO);
    return 0;
}
