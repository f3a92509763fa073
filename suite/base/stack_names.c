/* Names the frames of stack.h with addr2line and c++filt. Without them, the exported names stay. */
#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/stack.h"

#include <inttypes.h>
#include <sys/stat.h>

#define TOOL_SECONDS 30
#define LONGEST_NAME 120

struct name {
    char *function, *place;
};

/* Under a wrapper, the same path may lead to another file. */
static bool is_at_hand(const struct frame *frame)
{
    struct stat status;

    return strchr(frame->module, '/') && stat(frame->module, &status) == 0 &&
           (!frame->module_bytes || (uint64_t)status.st_size == frame->module_bytes);
}

/* It prints two lines for each frame of the first one's module. In a stripped file addr2line would
 * give the nearest exported name, which is mostly that of another function. */
static char *naming_command(const struct frame *frames, size_t count)
{
    struct text module AUTO(text_free) = { 0 }, offsets AUTO(text_free) = { 0 },
                       symbols AUTO(text_free) = { 0 };

    text_add_shell_word(&module, frames->module);
    for (const struct frame *f = frames; f < frames + count; f++) {
        if (!same_string(f->module, frames->module))
            continue;
        text_printf(&offsets, " %#" PRIx64, f->offset);
        text_add(&symbols, " ");
        text_add_shell_word(&symbols, f->symbol ? f->symbol : "??");
    }
    return format_string(
        "exec 2>/dev/null; if %s && readelf -S -- %s | grep -q symtab; then "
        "DEBUGINFOD_URLS= addr2line -f -e %s%s; else printf '%%s\\n??\\n'%s; fi | c++filt -p",
        is_at_hand(frames) ? "true" : "false", module.data, module.data, offsets.data,
        symbols.data);
}

/* They can fill a screen, and seldom tell two frames apart. */
static char *without_template_arguments(const char *function)
{
    const char *sign = strstr(function, "operator");
    struct text name = { 0 };
    size_t depth = 0;

    for (const char *c = function; *c; c++) {
        bool bracket = depth || !sign || c < sign;

        if (bracket && *c == '<' && depth++ == 0)
            text_add(&name, "<>");
        if (!depth)
            text_add_bytes(&name, c, 1);
        depth -= depth && *c == '>';
    }
    return text_take(&name);
}

static void name_module(const struct frame *frames, size_t count, struct name *names)
{
    char *command AUTO_FREE = naming_command(frames, count), *printed AUTO_FREE = NULL;
    int status = run_command_within(command, TOOL_SECONDS, MEBIBYTE, &printed);
    char *cursor = printed + (status == 0 ? 0 : strlen(printed));

    for (size_t i = 0; i < count; i++) {
        if (!same_string(frames[i].module, frames->module))
            continue;
        const char *function = next_line(&cursor), *place = next_line(&cursor);
        bool placed = place && !strchr(place, '?') && !ends_with(place, ":0");

        if (!function || *function == '?')
            function = frames[i].symbol ? frames[i].symbol : "??";
        names[i].function = without_template_arguments(function);
        if (placed)
            names[i].place =
                format_string(", %.*s", (int)strcspn(base_name(place), " "), base_name(place));
    }
}

char *stack_describe(const struct frame *frames, size_t count)
{
    struct name *names AUTO_FREE = allocate(count, sizeof *names);
    struct text text AUTO(text_free) = { 0 };

    for (size_t i = 0; i < count; i++) {
        if (frames[i].module && !names[i].function)
            name_module(frames + i, count - i, names + i);
        text_printf(&text, "%s#%zu ", i ? "\n" : "", i);
        if (frames[i].module)
            text_printf(&text, "%.*s in %s+%#" PRIx64 "%s", LONGEST_NAME, names[i].function,
                        base_name(frames[i].module), frames[i].offset,
                        names[i].place ? names[i].place : "");
        else
            text_add(&text, "?? in generated code");
        free(names[i].function);
        free(names[i].place);
    }
    return clean_text(text_string(&text), text.length);
}
