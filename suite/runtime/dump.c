/* What --dump keeps of a program. */
#include "suite/runtime/programs.h"

#include "suite/base/files.h"
#include "suite/base/random.h"

void dump_binary(const char *directory, cl_program program)
{
    size_t size = 0;

    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) != CL_SUCCESS)
        return;
    unsigned char *binary AUTO_FREE = allocate(size, 1);
    if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        write_file(directory, "binary", binary, size);
}

static void dump_unit(const char *directory, const struct test_case *tc, const struct unit *u,
                      size_t index)
{
    char *suffix AUTO_FREE = index ? format_string("-%zu", index) : copy_string("");
    char *source AUTO_FREE = format_string("source%s.cl", suffix),
                 *module AUTO_FREE =
                     format_string("module%s.%s", suffix, case_takes_binaries(tc) ? "bin" : "spv");

    if (u->source)
        write_file(directory, source, u->source, strlen(u->source));
    if (u->module)
        write_file(directory, module, u->module, u->module_size);
}

char *dump_input(const struct test_case *tc, const struct program *p, const struct device *device,
                 const char *parent)
{
    const char *file = base_name(p->units[0].file), *name = tc->name;
    enum route route = tc->route;
    uint64_t hash = 0;

    for (size_t u = 0; u < p->unit_count; u++)
        hash = p->units[u].source
                   ? hash_string(hash, p->units[u].source)
                   : hash_number(hash, hash_bytes(p->units[u].module, p->units[u].module_size));
    char *directory = format_string(
        "%s/%s/%.*s-%.*s-%08" PRIx32 "%s%s", parent, device->id, (int)strcspn(name, "/"), name,
        (int)strcspn(file, "."), file, (uint32_t)hash_string(hash, p->options),
        route == ROUTE_SOURCE ? "" : "-", route == ROUTE_SOURCE ? "" : route_names[route]);
    make_directory(directory);
    for (size_t u = 0; u < p->unit_count; u++)
        dump_unit(directory, tc, &p->units[u], u);
    write_file(directory, "options.txt", p->options, strlen(p->options));
    return directory;
}
