/* What other threads of the host do: launches, and opening a gate. A reproducer that needs it holds
 * a copy of this file. */
#ifndef RUNTIME_THREADS_H
#define RUNTIME_THREADS_H

#include <CL/cl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

struct thread_argument {
    size_t size;
    const void *value;
};

struct thread_work {
    cl_program program;
    const char *entry;
    cl_command_queue queue;
    cl_uint dims, argument_count, launches;
    const size_t *offset, *global, *local;
    const struct thread_argument *arguments;
    pthread_t thread;
    pthread_rwlock_t *start;
    cl_int status;
};

static inline void *work_in_thread(void *data)
{
    struct thread_work *w = data;

    pthread_rwlock_rdlock(w->start);
    pthread_rwlock_unlock(w->start);
    cl_kernel kernel = clCreateKernel(w->program, w->entry, &w->status);
    for (cl_uint launch = 0; launch < w->launches && !w->status; launch++) {
        for (cl_uint i = 0; i < w->argument_count && !w->status; i++)
            w->status = clSetKernelArg(kernel, i, w->arguments[i].size, w->arguments[i].value);
        if (!w->status)
            w->status = clEnqueueNDRangeKernel(w->queue, kernel, w->dims, w->offset, w->global,
                                               w->local, 0, NULL, NULL);
    }
    cl_int finished = clFinish(w->queue);
    w->status = w->status ? w->status : finished;
    if (kernel)
        clReleaseKernel(kernel);
    return NULL;
}

/* Returns an error of any of the threads. */
static inline cl_int launch_in_threads(size_t count, struct thread_work *work)
{
    pthread_rwlock_t start = PTHREAD_RWLOCK_INITIALIZER;
    size_t started = 0;

    pthread_rwlock_wrlock(&start);
    for (; started < count; started++) {
        work[started].start = &start;
        if (pthread_create(&work[started].thread, NULL, work_in_thread, &work[started]))
            break;
    }
    pthread_rwlock_unlock(&start);
    cl_int status = started < count ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
    for (size_t i = 0; i < started; i++) {
        pthread_join(work[i].thread, NULL);
        work[i].start = NULL;
        status = status ? status : work[i].status;
    }
    return status;
}

struct opener {
    cl_event gate;
    cl_uint microseconds;
    pthread_t thread;
    cl_int status;
};

static inline void *open_in_thread(void *data)
{
    struct opener *o = data;

    usleep(o->microseconds);
    o->status = clSetUserEventStatus(o->gate, CL_COMPLETE);
    return NULL;
}

static inline struct opener *start_opener(cl_event gate, cl_uint microseconds, cl_int *code)
{
    struct opener *o = malloc(sizeof *o);

    *code = CL_SUCCESS;
    if (o) {
        *o = (struct opener){ .gate = gate, .microseconds = microseconds };
        if (pthread_create(&o->thread, NULL, open_in_thread, o) == 0)
            return o;
    }
    free(o);
    *code = CL_OUT_OF_HOST_MEMORY;
    return NULL;
}

static inline cl_int join_opener(struct opener *o)
{
    pthread_join(o->thread, NULL);
    cl_int status = o->status;
    free(o);
    return status;
}

#endif
