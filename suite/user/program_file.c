/* The user's kernel files. Each function ends the program if a file cannot be read. */
#include "suite/user/user_tests.h"

#include "reference/value.h"
#include "suite/case/source.h"

#include <unistd.h>

#define SPIRV_MAGIC 0x07230203
#define SPIRV_HEAD_BYTES 20

bool is_spirv_file(const char *name)
{
    return has_extension(name, ".spv");
}

static struct included find_for_user(void *options, const char *from, const char *name)
{
    char *beside AUTO_FREE = path_beside(from, name),
                 *built_in AUTO_FREE = format_string("kernels/%s", name);
    const char *own = access(beside, F_OK) == 0 ? NULL : embedded_text(built_in);

    return own ? (struct included){ copy_string(name), copy_string(own) }
               : find_included_file(from, name, options);
}

char *program_file_read(const char *path, const char *options)
{
    struct text module AUTO(text_free) = program_file_module(path);
    char *text AUTO_FREE = module.data ? NULL : read_text_file(path, MAX_PROGRAM_BYTES),
               *problem = NULL;
    char *program =
        text ? inline_includes(path, text, options, find_for_user, (void *)options, &problem)
             : source_for_module("SPIR-V", &module);

    if (problem)
        fatal("%s", problem);
    return program;
}

struct text program_file_module(const char *path)
{
    if (!is_spirv_file(path))
        return (struct text){ 0 };
    struct text module = read_file(path, MAX_PROGRAM_BYTES);
    size_t words = module.length / 4, at = SPIRV_HEAD_BYTES / 4;

    if (module.length < SPIRV_HEAD_BYTES || value_load(U32, module.data, 0) != SPIRV_MAGIC)
        fatal("%s is not a SPIR-V module in this machine's byte order", path);
    while (at < words && value_load(U32, module.data, at) >> 16)
        at += (size_t)(value_load(U32, module.data, at) >> 16);
    if (4 * at != module.length)
        fatal("%s is cut off or damaged: its last instruction is not whole", path);
    return module;
}
