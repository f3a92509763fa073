#include "suite/toolchain/syntax.h"

#include "suite/base/command.h"
#include "suite/base/includes.h"
#include "suite/base/output.h"
#include "suite/base/scanner.h"
#include "suite/toolchain/offline.h"

#define COMPILER_SECONDS 60
/* In blocks of 512 bytes: 256 MiB, which is the tree of about a mebibyte of source. */
#define LARGEST_TREE "524288"

static void add_definitions(struct text *line, const char *names)
{
    FOR_EACH_WORD(name, names) {
        text_add(line, " -D");
        text_add_shell_word(line, name);
    }
}

static void add_own_definitions(struct text *line, const char *options)
{
    char *copy AUTO_FREE = copy_string(options), *cursor = copy;

    for (char *option; (option = next_build_option(&cursor));) {
        char *definition AUTO_FREE = option_definition(option);

        text_add(line, definition ? " -D" : "");
        if (definition)
            text_add_shell_word(line, definition);
    }
}

/* Runs the line in a new directory that has the source as in.cl, and returns what it leaves in
 * `out`. `printed` is to be freed. */
static char *output_of(const char *line, const char *source, size_t limit, char **printed)
{
    const char *directory = make_temporary_directory();
    char *output AUTO_FREE = format_string("%s/out", directory);
    struct text whole AUTO(text_free) = { 0 }, text = { 0 };

    write_file(directory, "in.cl", source, strlen(source));
    text_add(&whole, "cd ");
    text_add_shell_word(&whole, directory);
    text_printf(&whole, " && ulimit -f " LARGEST_TREE " && %s in.cl >out", line);
    if (run_command_within(whole.data, COMPILER_SECONDS, OUTPUT_IN_RECORD, printed) == 0)
        free(try_read_file(output, limit, &text));
    remove_temporary_directory(directory);
    return text.data;
}

/* To be freed. */
static char *with_line_starts(const char *source, const char *first, const char *second,
                              const char *instead)
{
    struct text text = { 0 };

    for (const char *line = source, *end; *line; line = end) {
        const char *word = line + strspn(line, " \t");
        const bool has_first = starts_with(word, first);

        end = end_of_line(line);
        word += has_first ? strlen(first) + strspn(word + strlen(first), " \t") : 0;
        if (has_first && starts_with(word, second)) {
            text_add(&text, instead);
            line = word + strlen(second);
        }
        text_add_bytes(&text, line, (size_t)(end - line));
    }
    return text_take(&text);
}

/* OpenCL C's own macros, as a condition may ask for them. Those of floats stand for themselves. */
static void add_standard_macros(struct text *line, const struct device *device)
{
    add_definitions(line, "CHAR_BIT=8 CHAR_MAX=127 UCHAR_MAX=255 SHRT_MAX=32767 USHRT_MAX=65535 "
                          "INT_MAX=2147483647 UINT_MAX=0xffffffff FLT_DIG=6 FLT_MANT_DIG=24 "
                          "FLT_MAX_EXP=128 FLT_RADIX=2");
    FOR_EACH_WORD(name, "FLT_MAX FLT_MIN FLT_EPSILON MAXFLOAT HUGE_VALF INFINITY NAN")
        text_printf(line, " -D%s=%s", name, name);
    FOR_EACH_WORD(name, "E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2") {
        text_printf(line, " -DM_%s_F=M_%s_F", name, name);
        if (device_has(device, NEED(FP64)))
            text_printf(line, " -DM_%s=M_%s", name, name);
    }
    add_definitions(line, device_has(device, NEED(FP64))
                              ? "DBL_DIG=15 DBL_MANT_DIG=53 DBL_MAX=DBL_MAX DBL_MIN=DBL_MIN "
                                "DBL_EPSILON=DBL_EPSILON"
                              : "");
}

/* The preprocessor would leave a macro in `#pragma unroll N`, so it gets that as plain text. */
char *preprocessed(const char *source, const char *options, const struct device *device)
{
    const unsigned language = language_in(options);
    struct text line AUTO(text_free) = { 0 };
    char *printed AUTO_FREE = NULL;

    text_printf(
        &line,
        "%s -x c -E -P -w -undef -nostdinc -D__OPENCL_VERSION__=%u -D__OPENCL_C_VERSION__=%u",
        any_clang() ? any_clang() : C_COMPILER, device->language, language ? language : 120);
    add_definitions(&line,
                    "__ENDIAN_LITTLE__ CL_VERSION_1_0=100 CL_VERSION_1_1=110 CL_VERSION_1_2=120 "
                    "CL_VERSION_2_0=200 CL_VERSION_3_0=300");
    add_definitions(&line, device->images ? "__IMAGE_SUPPORT__" : "");
    add_definitions(&line,
                    has_word(options, "-cl-fast-relaxed-math") ? "__FAST_RELAXED_MATH__" : "");
    add_definitions(&line, device->extensions);
    add_definitions(&line, language >= 300 ? device->features : "");
    add_standard_macros(&line, device);
    add_own_definitions(&line, options);

    char *plain AUTO_FREE = with_line_starts(source, "#pragma", "unroll", "@ unroll"),
                *whole AUTO_FREE = output_of(line.data, plain, 2 * MAX_PROGRAM_BYTES, &printed);
    return whole ? with_line_starts(whole, "@", "unroll", "#pragma unroll") : NULL;
}

/* In clang's header, as_float and the like are macros, within whose arguments a node has no exact
 * place. So those that the source has become functions. */
static char *with_reinterpretations(const char *source, const struct device *device)
{
    static const char *const widths[] = { "", "2", "3", "4", "8", "16" };
    struct text text = { 0 }, seen AUTO(text_free) = { 0 };

    text_add(&text, device_has(device, NEED(FP16))
                        ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                        : "");
    for (const char *at = source; *at; at = end_of_token(at)) {
        char *name AUTO_FREE =
            starts_with(at, "as_") ? format_string("%.*s", (int)name_length(at), at) : NULL;

        if (!name || has_word(text_string(&seen), name))
            continue;
        text_printf(&seen, " %s", name);
        text_printf(&text, "#ifdef %s\n#undef %s\n", name, name);
        for (enum type type = I8; type <= F16; type++)
            for (size_t w = 0; w < COUNT(widths); w++)
                if (type < F64 || device_has(device, type == F64 ? NEED(FP64) : NEED(FP16)))
                    text_printf(&text, "%s __attribute__((overloadable)) %s(%s%s);\n",
                                name + strlen("as_"), name, type_name(type), widths[w]);
        text_add(&text, "#endif\n");
    }
    return text_take(&text);
}

json_t *syntax_tree(const char *source, const char *options, const struct device *device,
                    char **problem)
{
    const unsigned language = MIN(MAX(language_in(options), 120), 300);
    char *printed AUTO_FREE = NULL, *header AUTO_FREE = with_reinterpretations(source, device),
                  *version AUTO_FREE =
                      format_string("-cl-std=CL%u.%u", language / 100, language / 10 % 10);
    struct text line AUTO(text_free) = { 0 };

    if (!any_clang()) {
        *problem = copy_string("that needs clang 14 or later (Debian: clang)");
        return NULL;
    }
    const char *directory = make_temporary_directory();
    char *path AUTO_FREE = absolute_path(directory);
    write_file(directory, "first.h", header, strlen(header));
    text_printf(
        &line,
        "%s -x cl -fsyntax-only -w -fno-crash-diagnostics -fno-caret-diagnostics -Xclang "
        "-ast-dump=json %s%s",
        any_clang(), version,
        has_word(options, "-cl-single-precision-constant") ? " -cl-single-precision-constant" : "");
    add_device_to_clang(&line, device, version);
    text_add(&line, " -include first.h -I ");
    text_add_shell_word(&line, path);

    char *text AUTO_FREE = output_of(line.data, source, 256 * MEBIBYTE, &printed);
    json_t *tree = text ? json_loads(text, 0, NULL) : NULL;
    const char *error = strstr(printed, "error: ");
    remove_temporary_directory(directory);
    *problem =
        tree    ? NULL
        : error ? format_string("clang refuses the source: %.*s", (int)strcspn(error, "\n"), error)
                : copy_string("clang gives no syntax tree of it within 256 MiB and a minute");
    return tree;
}

/* ---- Its nodes ---- */

bool node_is(const json_t *node, const char *kind)
{
    return same_string(json_get_string(node, "kind"), kind);
}

const json_t *node_child(const json_t *node, size_t index)
{
    return json_array_get(json_object_get(node, "inner"), index);
}

const char *node_type(const json_t *node, const char *key)
{
    const json_t *type = json_object_get(node, key);
    const char *plain = json_get_string(type, "desugaredQualType"),
               *own = json_get_string(type, "qualType");

    return plain ? plain : own ? own : "";
}

const json_t *node_callee(const json_t *node)
{
    const json_t *callee = node_is(node, "CallExpr") ? node_child(node, 0) : NULL;

    while (node_is(callee, "ImplicitCastExpr") || node_is(callee, "ParenExpr"))
        callee = node_child(callee, 0);
    callee = json_object_get(callee, "referencedDecl");
    return json_get_string(callee, "name") ? callee : NULL;
}

/* Where a macro of the header stands for it, that is the macro's name. */
static const json_t *place_of(const json_t *node, const char *end)
{
    const json_t *place = json_object_get(json_object_get(node, "range"), end);

    return json_object_get(place, "expansionLoc") ? json_object_get(place, "expansionLoc") : place;
}

/* The range of `(float4)(x)` lacks its last bracket. */
struct span node_span(const json_t *node, const char *source)
{
    const json_t *last = place_of(node, "end");
    const size_t length = strlen(source),
                 end = MIN(json_get_count(last, "offset") + json_get_count(last, "tokLen"), length),
                 begin = MIN(json_get_count(place_of(node, "begin"), "offset"), end);
    const char *at = source + begin;

    for (int depth = 0; *at && (at < source + end || depth > 0); at = end_of_token(at))
        depth += (*at == '(') - (*at == ')');
    return (struct span){ begin, (size_t)(at - source) };
}

struct arithmetic_type arithmetic_type_of(const char *spelling)
{
    static const struct {
        const char *name;
        enum type is_signed, is_unsigned;
    } scalars[] = { { "char", I8, U8 },  { "short", I16, U16 }, { "long", I64, U64 },
                    { "int", I32, U32 }, { "float", F32, F32 }, { "double", F64, F64 },
                    { "half", F16, F16 } };
    const char *vector = strstr(spelling, "ext_vector_type(");
    struct arithmetic_type type = { NO_TYPE,
                                    vector ? strtoul(strchr(vector, '(') + 1, NULL, 10) : 1 };

    for (size_t i = 0; !type.scalar && !strpbrk(spelling, "*[^") && i < COUNT(scalars); i++)
        if (has_word(spelling, scalars[i].name))
            type.scalar =
                has_word(spelling, "unsigned") ? scalars[i].is_unsigned : scalars[i].is_signed;
    return type;
}
