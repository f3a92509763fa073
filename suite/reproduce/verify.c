#include "suite/reproduce/verify.h"

#include "suite/base/command.h"
#include "suite/remote/script.h"
#include "suite/worker/process.h"

/* A compiler that is killed leaves its temporary files behind, so they go into the script's
 * directory. */
#define COMPILE "TMPDIR=\"$1\" " C_COMPILER " \"$1/repro.c\" -lOpenCL -o \"$1/repro\""

/* Whether no C program can use OpenCL on the device's machine. If so, `output` says that. */
static bool lacks_tools(const struct device *device, const struct settings *settings, char **output)
{
    static const char least[] = "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/cl_ext.h>\n"
                                "cl_name_version version;\n"
                                "int main(void) { return clGetPlatformIDs(0, 0, 0); }\n";
    char *said AUTO_FREE = NULL;
    const bool lacks =
        run_script(&(struct script){ COMPILE, "repro.c", least }, device, settings, &said) > 0;

    if (lacks) {
        free(*output);
        *output = format_string("%sthat needs a C compiler, the OpenCL headers and libOpenCL:\n%s",
                                device->remote ? "on the machine of --remote, " : "", said);
    }
    return lacks;
}

enum repro_outcome verify_reproducer(const char *text, const struct device *device,
                                     const struct settings *settings, bool in_place, char **output)
{
    const struct driver_environment environment = { device->library, settings->wrapper,
                                                    device->remote ? NULL
                                                                   : settings->cache_directory };
    struct text line AUTO(text_free) = { 0 };

    /* What the compiler prints is shown only if it fails. */
    text_add(&line, "clcheck_log=$(" COMPILE " 2>&1) || { printf %s \"$clcheck_log\"; exit 2; }; ");
    add_driver_prefix(&line, &environment);
    text_printf(&line, "\"$1/repro\" %u:%u %s", device->platform_index, device->device_index,
                in_place && !device->remote ? "." : "\"$1\"");
    const int status =
        run_script(&(struct script){ line.data, "repro.c", text }, device, settings, output);
    if (status == EXIT_USAGE && lacks_tools(device, settings, output))
        return REPRO_UNTRIED;
    return status == EXIT_UNEXPECTED         ? REPRO_SHOWN
           : status == EXIT_EXPECTED         ? REPRO_FAILED
           : status == REPRODUCER_NO_OVERLAP ? REPRO_NO_OVERLAP
                                             : REPRO_BROKEN;
}
