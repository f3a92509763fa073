/* Faults of the compiler and its built-in functions, made by rewriting a program's source. */
#include "suite/selftest/injector/injector.h"

#include <ctype.h>

#define PREFIX "faulty_"
#define EDIT_MARK "//= "

static bool target;
static size_t source_length;

void target_program(bool is_target)
{
    target = is_target;
}

bool program_is_target(void)
{
    return target;
}

size_t last_source_length(void)
{
    return source_length;
}

static bool in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* From the line that begins "//: NAME " up to the next such line; empty if there is none. */
static char *read_section(const char *name)
{
    FILE *file = getenv("FAULT_FILE") ? fopen(getenv("FAULT_FILE"), "r") : NULL;
    char *section = NULL, line[512];
    size_t size, length = strlen(name);
    FILE *out = open_memstream(&section, &size);

    for (bool inside = false; file && fgets(line, sizeof line, file);) {
        if (strncmp(line, "//: ", 4) == 0)
            inside = strncmp(line + 4, name, length) == 0 && line[4 + length] == ' ';
        else if (inside)
            fputs(line, out);
    }
    fclose(out);
    if (file)
        fclose(file);
    return section;
}

static bool is_replaced(const char *section, const char *name, size_t length)
{
    for (const char *at = section; (at = strstr(at, PREFIX));) {
        at += strlen(PREFIX);
        if (strncmp(at, name, length) == 0 && !in_name(at[length]))
            return true;
    }
    return false;
}

/* Each name X for which the section has a faulty_X becomes that. A program that has none of them is
 * left as it is, so that a driver's cache still knows it. */
static char *apply_section(const char *source, const char *section)
{
    char *rewritten = NULL;
    size_t size;
    FILE *out = open_memstream(&rewritten, &size);
    bool changed = false;

    fputs(section, out);
    for (const char *at = source; *at;) {
        size_t length = 1;
        while (in_name(*at) && in_name(at[length]))
            length++;
        bool replaced = in_name(*at) && is_replaced(section, at, length);
        fprintf(out, "%s%.*s", replaced ? PREFIX : "", (int)length, at);
        changed |= replaced;
        at += length;
    }
    fclose(out);
    if (changed)
        return rewritten;
    free(rewritten);
    return strdup(source);
}

static char *apply_edit(const char *source, const char *edit)
{
    const char *arrow = strstr(edit, "=>");
    size_t size, length = arrow ? (size_t)(arrow - edit) : 0;
    char *rewritten = NULL;
    FILE *out = open_memstream(&rewritten, &size);

    for (const char *at = source; *at;) {
        bool found = length && strncmp(at, edit, length) == 0;
        if (found)
            fputs(arrow + 2, out);
        else
            fputc(*at, out);
        at += found ? length : 1;
    }
    fclose(out);
    return rewritten;
}

static char *join(cl_uint count, const char **strings, const size_t *lengths)
{
    char *joined = NULL;
    size_t size;
    FILE *out = open_memstream(&joined, &size);

    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), out);
    fclose(out);
    return joined;
}

static void log_source(const char *source)
{
    const char *path = getenv("FAULT_LOG");
    FILE *file = path ? fopen(path, "a") : NULL;

    if (file) {
        fprintf(file, "%s\n", source);
        fclose(file);
    }
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    const char *wanted = getenv("FAULT_SOURCE"), *name = getenv("FAULT"),
               *edit = getenv("FAULT_EDIT");
    char *given = join(count, strings, lengths);

    log_source(given);
    if (fault_is("no-compiler"))
        abort();
    source_length = strlen(given);
    target = wanted ? strstr(given, wanted) != NULL : !strstr(given, "void trivial(");
    char *section = read_section(target && name ? name : "");
    if (strncmp(section, EDIT_MARK, strlen(EDIT_MARK)) == 0) {
        section[strcspn(section, "\n")] = '\0';
        edit = section + strlen(EDIT_MARK);
    }
    if (!strstr(given, "kernel ") && strikes("barriers-of-helpers-dropped"))
        edit = "barrier(=>mem_fence(";
    char *edited = apply_edit(given, target && edit ? edit : "");
    char *source = apply_section(edited, section);
    cl_program program =
        REAL(clCreateProgramWithSource)(context, 1, &(const char *){ source }, NULL, errcode_ret);
    free(source);
    free(edited);
    free(section);
    free(given);
    return program_made(program, FROM_SOURCE);
}
