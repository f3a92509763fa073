/* --compare [KERNEL:]ARGUMENT=RULE, by which the user says how one output is compared. */
#include "suite/case/device.h"
#include "suite/case/options.h"

#include <fnmatch.h>
#include <strings.h>

#define LARGEST_RECORD 4096

static const char *parse_rule(char *text, struct overrule *rule)
{
    const char *word = trim(next_field(&text, ':'));
    char *end = NULL;
    const double number = text ? strtod(text, &end) : 0;
    const bool is_number = !text || (end != text && !*trim(end) && number >= 0 && isfinite(number));

    *rule = (struct overrule){ .is_ignored = strcasecmp(word, "ignore") == 0 };
    if (rule->is_ignored)
        return text ? "ignore takes no number" : NULL;
    if (strcasecmp(word, "unordered") == 0) {
        rule->record_bytes = !text                                   ? sizeof(uint32_t)
                             : is_number && number <= LARGEST_RECORD ? (size_t)number
                                                                     : 0;
        return rule->record_bytes && number == floor(number)
                   ? NULL
                   : "expected the bytes of a record after unordered, from 1 to 4096";
    }
    for (enum type type = I8; type <= F16; type++)
        rule->type = strcasecmp(word, type_name(type)) == 0 ? type : rule->type;
    rule->tolerance = (struct tolerance){ text, number };
    if (rule->type == NO_TYPE)
        return "expected a scalar type such as float or uchar, or unordered, or ignore";
    return is_number && (number <= 1 || !type_is_float(rule->type))
               ? NULL
               : "expected a share from 0 to 1 after a floating type, and a number of steps after "
                 "an integer";
}

const char *overrule_problem(const char *text)
{
    const char *equals = strchr(text, '=');
    char *rule AUTO_FREE = equals ? copy_string(equals + 1) : NULL;

    if (!equals || equals == text || equals[-1] == ':')
        return "expected [KERNEL:]ARGUMENT=RULE, such as dst=float:1e-4";
    return parse_rule(rule, &(struct overrule){ 0 });
}

bool overrule_names(const char *text, const char *kernel, const char *argument, size_t index)
{
    char *place AUTO_FREE = format_string("%.*s", (int)strcspn(text, "="), text), *name = place,
                *number AUTO_FREE = format_string("%zu", index);
    const char *kernels = strchr(place, ':') ? trim(next_field(&name, ':')) : "*";

    name = trim(name);
    return fnmatch(kernels, kernel, FNM_CASEFOLD) == 0 &&
           (fnmatch(name, argument, 0) == 0 || strcmp(name, number) == 0);
}

bool find_overrule(const struct case_options *options, const char *kernel, const char *argument,
                   size_t index, struct overrule *rule)
{
    for (size_t i = options->overrules.count; i-- > 0;) {
        const char *text = options->overrules.strings[i];
        char *own AUTO_FREE = copy_string(strchr(text, '=') + 1);

        if (overrule_names(text, kernel, argument, index))
            return !parse_rule(own, rule);
    }
    return false;
}
