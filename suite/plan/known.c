#include "suite/plan/known.h"

#include "suite/base/files.h"
#include "suite/base/random.h"
#include "suite/case/source.h"

#include <fnmatch.h>
#include <strings.h>

static void entry_free(struct known_entry *entry)
{
    free(entry->pattern);
    free(entry->reason);
    free(entry->where);
    free(entry->sizes.ranges);
    free(entry->witness_test);
}

/* Each of the parsers returns NULL, or what is wrong. */

static const char *parse_statuses(char *list, struct known_entry *entry)
{
    for (const char *word; (word = next_field(&list, ','));) {
        int status = find_name(status_names, STATUS_COUNT, word);
        if (strcasecmp(word, "flaky") == 0)
            entry->flaky = true;
        else if (strcasecmp(word, "any") == 0)
            entry->statuses |= FAILURE_BITS;
        else if (status >= 0 && status_is_failure((enum status)status))
            entry->statuses |= 1U << status;
        else
            return "a status must be fail, error, crash, timeout, any or flaky";
        entry->hangs |= status == STATUS_TIMEOUT;
    }
    if (!entry->statuses)
        entry->statuses = 1U << STATUS_FAIL;
    return NULL;
}

static const char *parse_witness_part(const char *key, const char *value, struct known_entry *entry)
{
    if (strcasecmp(key, "local") == 0)
        return local_size_parse(value, &entry->witness.local);
    if (strcasecmp(key, "global") == 0)
        return global_size_parse(value, &entry->witness.global);
    if (strcasecmp(key, "offset") == 0)
        return extent_parse(value, 0, SIZE_MAX, &entry->witness.offset);
    if (strcasecmp(key, "seed") == 0)
        return parse_u64(value, &entry->witness_seed) ? NULL : "the seed must be a whole number";
    if (strcasecmp(key, "test") != 0)
        return "a witness has the keys local, global, offset, seed and test";
    free(entry->witness_test);
    entry->witness_test = clean_line(value);
    return NULL;
}

static const char *parse_witness(char *list, struct known_entry *entry)
{
    const struct shape_request *w = &entry->witness;

    for (char *part; (part = next_field(&list, ','));) {
        const char *key = next_field(&part, '=');
        const char *problem = part ? parse_witness_part(key, part, entry)
                                   : "a witness looks like local=3,global=21,seed=8812";
        if (problem)
            return problem;
    }
    if (w->local.kind == LOCAL_EXACT && !w->local.exact.dims)
        return "the witness has no local size";
    unsigned dims =
        w->local.kind == LOCAL_AUTO ? MAX(w->global.dims, 1) : MAX(w->local.exact.dims, 1);
    if ((w->global.dims && w->global.dims != dims) || (w->offset.dims && w->offset.dims != dims))
        return "the witness's sizes differ in their number of dimensions";
    if (!pattern_matches(entry->pattern, entry->witness_test))
        return "the witness's test is not one that the entry covers";
    return NULL;
}

static const char *parse_entry(char *line, const struct catalogue *catalogue,
                               struct known_entry *entry)
{
    char *routes = next_word(&line), *pattern = next_field(&routes, '@'),
         *statuses = next_word(&line), *sizes = next_word(&line);
    char *witness = next_word(&line);

    if (!witness || !*trim(line))
        return "an entry is: TEST STATUSES SIZES WITNESS REASON";
    entry->pattern = clean_line(pattern);
    entry->witness_test = clean_line(pattern);
    entry->reason = clean_line(trim(line));

    entry->routes = routes ? 0 : ROUTE_BIT(ROUTE_SOURCE);

    const char *problem = routes ? routes_parse(routes, &entry->routes) : NULL;
    if (!problem)
        problem = parse_statuses(statuses, entry);
    if (!problem && strcasecmp(sizes, "all") != 0)
        problem = size_list_parse(sizes, &entry->sizes);
    if (!problem)
        problem = parse_witness(witness, entry);
    if (!problem && !catalogue_find(catalogue, entry->witness_test) &&
        pattern_matches_any(catalogue, entry->witness_test))
        return "an entry for a pattern must name one test in its witness, with test=NAME";
    return problem;
}

static const char *parse_head(const char *key, const char *value, struct known_section *section,
                              struct known_failures *known)
{
    uint64_t format;

    if (!*value)
        return "the value is missing";
    if (strcasecmp(key, "format") == 0)
        return parse_u64(value, &format) && format == KNOWN_FORMAT ? NULL
                                                                   : "this release reads format 1";
    if (strcasecmp(key, "platform") == 0) {
        APPEND(known->sections, known->count,
               (struct known_section){ .platform = clean_line(value) });
        return NULL;
    }
    int which = find_name((const char *[]){ "driver", "device", "label" }, 3, key);
    if (which < 0)
        return "the head has the keys format, platform, driver, device and label";
    if (!section || section->count)
        return "\"driver:\", \"device:\" and \"label:\" must come right after \"platform:\"";
    char **field = which == 0 ? &section->driver : which == 1 ? &section->device : &section->label;
    free(*field);
    *field = clean_line(value);
    return NULL;
}

static bool is_head(const char *line)
{
    line += strcspn(line, " \t:/@");
    return line[strspn(line, " \t")] == ':';
}

char *known_parse(const char *path, const char *text, struct known_failures *known)
{
    char *copy = copy_string(text), *cursor = skip_bom(copy), *line, *message = NULL;
    size_t earlier = known->count;

    for (size_t number = 1; !message && (line = next_line(&cursor)); number++) {
        struct known_section *section =
            known->count > earlier ? &known->sections[known->count - 1] : NULL;
        struct known_entry entry = { 0 };
        const char *problem;

        if (!*line || *line == '#')
            continue;
        if (is_head(line)) {
            char *key = next_field(&line, ':');
            problem = parse_head(trim(key), trim(line), section, known);
        } else if (!section) {
            problem = "a line \"platform: NAME\" must come before the first entry";
        } else if ((problem = parse_entry(line, known->catalogue, &entry))) {
            entry_free(&entry);
        } else {
            entry.where = format_string("%s:%zu", path, number);
            APPEND(section->entries, section->count, entry);
        }
        if (problem)
            message = format_string("%s:%zu: %s", path, number, problem);
    }
    free(copy);
    return message;
}

struct known_failures known_load(const char *option, const struct catalogue *catalogue)
{
    struct known_failures known = { .catalogue = catalogue, .built_in = !option };
    char *problem = NULL;

    for (const struct embedded_file *f = embedded_files; !option && !problem && f->path; f++)
        if (starts_with(f->path, "expected/drivers/"))
            problem = known_parse(f->path, (const char *)f->text, &known);
    if (option && strcmp(option, "none") != 0) {
        char *text = read_text_file(option, MAX_KNOWN_BYTES);
        problem = known_parse(option, text, &known);
        free(text);
    }
    if (problem)
        fatal("%s", problem);
    return known;
}

void known_free(struct known_failures *known)
{
    for (size_t s = 0; s < known->count; s++) {
        struct known_section *section = &known->sections[s];
        for (size_t i = 0; i < section->count; i++)
            entry_free(&section->entries[i]);
        free(section->entries);
        free(section->platform);
        free(section->driver);
        free(section->device);
        free(section->label);
    }
    free(known->sections);
}

static bool glob_matches(const char *glob, const char *string)
{
    return !glob || strcasecmp(glob, string) == 0 || fnmatch(glob, string, FNM_CASEFOLD) == 0;
}

/* -1 for another platform or label; 3 if the driver and the device match too; 4 more for the label.
 */
static int closeness(const struct known_section *section, const struct device *device)
{
    if (strcasecmp(section->platform, device->platform) != 0 ||
        (section->label && (!device->label || strcasecmp(section->label, device->label) != 0)))
        return -1;
    return 4 * (section->label != NULL) + 2 * glob_matches(section->device, device->name) +
           glob_matches(section->driver, device->driver);
}

/* A built-in section must match in full. Of the user's sections for the platform, the closest ones
 * apply, so that a baseline outlives the driver version that it was made with. */
struct known_list known_for_device(const struct known_failures *known, const struct device *device)
{
    struct known_list list = { 0 };
    int best = known->built_in ? 3 : 0;

    for (size_t s = 0; s < known->count; s++)
        best = MAX(best, closeness(&known->sections[s], device));
    for (size_t s = 0; s < known->count; s++)
        for (size_t i = 0;
             closeness(&known->sections[s], device) == best && i < known->sections[s].count; i++)
            APPEND(list.entries, list.count, &known->sections[s].entries[i]);
    return list;
}

uint64_t known_hash(const struct known_list *list, unsigned routes)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < list->count; i++) {
        const struct known_entry *entry = list->entries[i];
        unsigned covered = entry->routes & routes;

        if (covered)
            hash = hash_size_list(hash_number(hash_string(hash, entry->pattern), entry->statuses),
                                  &entry->sizes);
        if (covered && routes != ROUTE_BIT(ROUTE_SOURCE))
            hash = hash_number(hash, covered);
    }
    return hash;
}

static bool covers_size(const struct known_entry *entry, const struct result *result)
{
    const struct shape *shape = &result->shape;

    for (size_t i = 0; i < entry->sizes.count; i++) {
        const struct size_range *range = &entry->sizes.ranges[i];
        struct spelling spelled = spell_local_size(&range->size);

        if (range->last
                ? shape->dims == 1 && !shape->automatic &&
                      shape->local[0] >= range->size.exact.at[0] && shape->local[0] <= range->last
                : strcmp(spelled.text, result->size) == 0 ||
                      strcmp(spelled.text, result_local(result).text) == 0)
            return true;
    }
    return entry->sizes.count == 0;
}

bool known_covers_job(const struct known_entry *entry, const struct job *job)
{
    struct result result = job_result(job);
    bool covered = covers_size(entry, &result);

    result_free(&result);
    return covered;
}

const struct known_entry *known_find(const struct known_list *list, const struct result *result)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct known_entry *entry = list->entries[i];
        if ((entry->statuses & 1U << result->status) &&
            (entry->routes & ROUTE_BIT(result->route)) &&
            pattern_matches(entry->pattern, result->test) && covers_size(entry, result))
            return entry;
    }
    return NULL;
}

void known_apply(const struct known_list *list, struct result *result)
{
    const struct known_entry *entry = known_find(list, result);

    result->known = entry ? copy_string(entry->reason) : NULL;
    result->expected = entry || !status_is_failure(result->status);
    if (entry && entry->flaky)
        result->may_also = (entry->statuses | 1U << STATUS_PASS) & ~(1U << result->status);
}

const struct known_entry *known_for_test(const struct known_list *list, const char *test,
                                         enum route route)
{
    for (size_t i = 0; i < list->count; i++)
        if ((list->entries[i]->routes & ROUTE_BIT(route)) &&
            pattern_matches(list->entries[i]->pattern, test))
            return list->entries[i];
    return NULL;
}
