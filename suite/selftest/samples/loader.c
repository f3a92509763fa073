/* Takes in the layer of OPENCL_LAYERS as a loader would, and exits 0 if a call then passes through
 * it. The arguments are the function to start it by, the number of entries that this loader's table
 * has beyond those of the headers, and how many times to take it in. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define ENTRIES (sizeof(cl_icd_dispatch) / sizeof(void *))

/* clInitLayer has no last parameter, and ignores it. */
typedef cl_int init_function(cl_uint count, const void *target, cl_uint *own_count,
                             const cl_icd_dispatch **own, const cl_ulong *properties);
typedef cl_int deinit_function(void);

static struct {
    cl_icd_dispatch known;
    void *newer[8];
} driver;
static long calls;

static cl_event create_user_event(cl_context context, cl_int *status)
{
    (void)context;
    *status = CL_INVALID_CONTEXT;
    calls++;
    return NULL;
}

static void need(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s\n", what);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    const char *path = getenv("OPENCL_LAYERS");

    need(argc == 4 && path, "usage: clcheck capture loader FUNCTION MORE TIMES");
    const cl_uint count = (cl_uint)((long)ENTRIES + strtol(argv[2], NULL, 10));
    driver.known.clCreateUserEvent = create_user_event;
    for (long round = 1; round <= strtol(argv[3], NULL, 10); round++) {
        void *layer = dlopen(path, RTLD_NOW);
        const cl_icd_dispatch *own = NULL;
        cl_uint own_count = 0;
        cl_int status = CL_SUCCESS;

        need(layer != NULL, "the layer does not load");
        init_function *init = __extension__(init_function *) dlsym(layer, argv[1]);
        deinit_function *deinit = __extension__(deinit_function *) dlsym(layer, "clDeinitLayer");
        need(init != NULL, "the layer lacks the function");
        need(init(count, &driver, &own_count, &own, NULL) == CL_SUCCESS, "the layer refuses");
        need(own_count <= count && own_count <= ENTRIES, "the layer claims too many entries");
        own->clCreateUserEvent(NULL, &status);
        need(calls == round && status == CL_INVALID_CONTEXT, "the call does not arrive");
        if (deinit)
            deinit();
        dlclose(layer);
    }
    return EXIT_SUCCESS;
}
