#include "suite/plan/known.h"

#include "suite/base/files.h"
#include "suite/base/random.h"
#include "suite/case/source.h"
#include "suite/result/likely_cause.h"
#include "suite/user/header.h"

#include <fnmatch.h>
#include <strings.h>

static void known_entry_free(struct known_entry *entry)
{
    free(entry->pattern);
    free(entry->reason);
    free(entry->where);
    free(entry->sizes.ranges);
    free(entry->witness_test);
    spelled_cases_free(&entry->witnesses);
}

/* Each of the parsers returns NULL, or what is wrong. */

static const char *parse_statuses(char *list, struct known_entry *entry)
{
    for (const char *word; (word = next_field(&list, ','));) {
        int status = find_name(status_names, STATUS_COUNT, word);
        if (strcasecmp(word, "flaky") == 0)
            entry->flaky = true;
        else if (strcasecmp(word, "stray") == 0)
            entry->stray = true;
        else if (strcasecmp(word, "per-machine") == 0)
            entry->per_machine = true;
        else if (strcasecmp(word, "any") == 0)
            entry->statuses |= FAILURE_BITS;
        else if (status >= 0 && status_is_failure((enum status)status))
            entry->statuses |= 1U << status;
        else
            return "a status must be fail, error, crash, timeout, any, stray, flaky or per-machine";
        entry->hangs |= status == STATUS_TIMEOUT;
    }
    if (!entry->statuses || entry->stray)
        entry->statuses |= 1U << STATUS_FAIL;
    return NULL;
}

static const char *parse_witnesses(const char *list, struct known_entry *entry)
{
    const char *problem = spelled_cases_parse(list, &entry->witnesses), *test = NULL;

    for (size_t i = 0; !problem && i < entry->witnesses.count; i++) {
        const char *named = entry->witnesses.all[i].test;

        if (named && test && strcmp(named, test) != 0)
            problem = "the witnesses of an entry must be of one test";
        test = named ? named : test;
    }
    entry->witness_test = copy_string(test ? test : entry->pattern);
    if (!problem && !pattern_matches(entry->pattern, entry->witness_test))
        problem = "the witness's test is not one that the entry covers";
    return problem;
}

#define NEEDS "needs="

/* For a finding of `fuzz`, `needs` gets what stands in the place of a witness. */
static const char *parse_entry(char *line, const struct catalogue *catalogue,
                               struct known_entry *entry, const char **needs)
{
    char *routes = next_word(&line), *pattern = next_field(&routes, '@'),
         *statuses = next_word(&line), *sizes = next_word(&line);
    char *witness = next_word(&line);

    if (!witness || !*trim(line))
        return "an entry is: TEST STATUSES SIZES WITNESS REASON";
    entry->pattern = clean_line(pattern);
    entry->reason = clean_line(trim(line));

    entry->routes = routes ? 0 : ROUTE_BIT(ROUTE_SOURCE);

    const char *problem = routes ? routes_parse(routes, &entry->routes) : NULL;
    if (!problem)
        problem = parse_statuses(statuses, entry);
    if (!problem && strcasecmp(sizes, "all") != 0)
        problem = size_list_parse(sizes, &entry->sizes);
    if (!problem && strncasecmp(witness, NEEDS, strlen(NEEDS)) == 0) {
        *needs = witness + strlen(NEEDS);
        return entry->sizes.count ? "a finding of fuzz is for all sizes" : NULL;
    }
    if (!problem)
        problem = parse_witnesses(witness, entry);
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
    if (strcasecmp(key, "findings") == 0) {
        if (!section || strcasecmp(value, "none") != 0)
            return "\"findings:\" comes after \"platform:\", and its only value is none";
        section->of_findings = true;
        return NULL;
    }
    int which = find_name((const char *[]){ "driver", "device", "label" }, 3, key);
    if (which < 0)
        return "the head has the keys format, platform, driver, device, label and findings";
    if (!section || section->count || section->finding_count)
        return "\"driver:\", \"device:\" and \"label:\" must come right after \"platform:\"";
    if (which == 0) {
        APPEND(section->drivers, section->driver_count, clean_line(value));
        return NULL;
    }
    char **field = which == 1 ? &section->device : &section->label;
    free(*field);
    *field = clean_line(value);
    return NULL;
}

static bool is_head(const char *line)
{
    line += strcspn(line, " \t:/@");
    return line[strspn(line, " \t")] == ':';
}

struct reader {
    struct known_failures *known;
    const char *path;
    size_t line;
    struct known_section *section;
    struct finding_entry *finding; /* whose lines these are */
    struct text witness;
};

static const char *read_entry(struct reader *r, char *line)
{
    struct known_section *section = r->section;
    struct known_entry entry = { .version = section->driver_count ? *section->drivers : NULL };
    struct constructs constructs;
    const char *needs = NULL, *problem = parse_entry(line, r->known->catalogue, &entry, &needs);

    entry.where = format_string("%s:%zu", r->path, r->line);
    if (!problem && !needs) {
        APPEND(section->entries, section->count, entry);
        return NULL;
    }
    if (!problem && !constructs_parse(needs, &constructs))
        problem = "needs= names a construct that is not known";
    if (!problem) {
        const struct finding_entry finding = {
            entry.pattern, entry.reason, entry.where, entry.statuses, entry.routes,
            entry.flaky,   entry.hangs,  constructs,  NULL,           NULL
        };
        APPEND(section->findings, section->finding_count, entry_copy(&finding));
        section->of_findings = true;
        r->finding = &section->findings[section->finding_count - 1];
    }
    known_entry_free(&entry);
    return problem;
}

static const char *read_finding_line(struct reader *r, char *line)
{
    if (!r->finding)
        return "\"says:\" and lines that begin with | must follow the entry of a finding of fuzz";
    if (*line == '|') {
        char *clean = clean_text(line, strlen(line));
        text_printf(&r->witness, "%s\n", clean + 1 + (line[1] == ' '));
        free(clean);
        return NULL;
    }
    free(r->finding->says);
    r->finding->says = clean_line(trim(strchr(line, ':') + 1));
    return NULL;
}

/* Returns NULL, or a whole message, to be freed. */
static char *end_finding(struct reader *r)
{
    struct finding_entry *finding = r->finding;
    struct header header;

    if (!finding)
        return NULL;
    r->finding = NULL;
    finding->witness = text_take(&r->witness);
    char *problem = header_parse("its witness", finding->witness, &header),
         *message =
             problem ? format_string("%s: %s", finding->where, problem)
             : header.test_count != 1 || header.open_line
                 ? format_string(
                       "%s: a finding is followed by its witness, a kernel with one test and its "
                       "values, on lines that begin with |",
                       finding->where)
                 : NULL;
    free(problem);
    header_free(&header);
    return message;
}

static const char *read_line(struct reader *r, char *line)
{
    if (!is_head(line))
        return r->section ? read_entry(r, line)
                          : "a line \"platform: NAME\" must come before the first entry";
    const size_t sections = r->known->count;
    char *key = next_field(&line, ':');
    const char *problem = parse_head(trim(key), trim(line), r->section, r->known);

    if (r->known->count > sections)
        r->section = &r->known->sections[sections];
    return problem;
}

char *known_parse(const char *path, const char *text, struct known_failures *known)
{
    char *copy = copy_string(text), *cursor = skip_bom(copy), *line, *message = NULL;
    struct reader r = { .known = known, .path = path };

    while (!message && (line = next_line(&cursor))) {
        const char *problem = NULL;

        r.line++;
        if (*line == '|' ||
            (strncasecmp(line, "says", 4) == 0 && strchr(" \t:", line[4]) && is_head(line)))
            problem = read_finding_line(&r, line);
        else if (*line && *line != '#' && !(message = end_finding(&r)))
            problem = read_line(&r, line);
        if (problem)
            message = format_string("%s:%zu: %s", path, r.line, problem);
    }
    message = message ? message : end_finding(&r);
    text_free(&r.witness);
    free(copy);
    return message;
}

struct known_failures known_load(const char *option, const struct catalogue *catalogue)
{
    struct known_failures known = { .catalogue = catalogue, .built_in = !option };
    char *problem = NULL;

    for (const struct embedded_file *f = embedded_files; !option && !problem && f->path; f++)
        if (starts_with(f->path, "expected/drivers/") || starts_with(f->path, "expected/findings/"))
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
            known_entry_free(&section->entries[i]);
        for (size_t i = 0; i < section->finding_count; i++)
            entry_free(&section->findings[i]);
        free(section->findings);
        free(section->entries);
        free(section->platform);
        while (section->driver_count)
            free(section->drivers[--section->driver_count]);
        free(section->drivers);
        free(section->device);
        free(section->label);
    }
    free(known->sections);
}

static bool glob_matches(const char *glob, const char *string)
{
    return !glob || strcasecmp(glob, string) == 0 || fnmatch(glob, string, FNM_CASEFOLD) == 0;
}

static bool is_for_version(const struct known_section *section, const char *version)
{
    for (size_t i = 0; i < section->driver_count; i++)
        if (glob_matches(section->drivers[i], version))
            return true;
    return !section->driver_count;
}

/* How well a section fits a device. A label counts for more than all else. */
enum { OTHER_PLATFORM = -1, SAME_PLATFORM, SAME_VERSION, SAME_DEVICE, SAME_BOTH, SAME_LABEL };

static int closeness(const struct known_section *section, const struct device *device)
{
    if (strcasecmp(section->platform, device->platform) != 0 ||
        (section->label && (!device->label || strcasecmp(section->label, device->label) != 0)))
        return OTHER_PLATFORM;
    return SAME_LABEL * (section->label != NULL) +
           SAME_DEVICE * glob_matches(section->device, device->name) +
           SAME_VERSION * is_for_version(section, device->driver);
}

/* Only the closest sections apply, and only if they are at least so close. A section without
 * findings has no say about those, nor one of findings alone about tests. */
static int best_closeness(const struct known_failures *known, const struct device *device,
                          bool of_findings, int least)
{
    for (const struct known_section *s = known->sections; s < known->sections + known->count; s++)
        if (of_findings ? s->of_findings : s->count || !s->of_findings)
            least = MAX(least, closeness(s, device));
    return least;
}

/* A built-in section is for what was measured. The user's baseline outlives the version that it was
 * made with. */
static int least_to_apply(const struct known_failures *known)
{
    return known->built_in ? SAME_BOTH : SAME_PLATFORM;
}

static struct finding_list closest_findings(const struct known_failures *known,
                                            const struct device *device, enum route route,
                                            int least)
{
    const int best = best_closeness(known, device, true, least);
    struct finding_list list = { 0 };

    for (const struct known_section *s = known->sections; s < known->sections + known->count; s++)
        for (size_t i = 0; closeness(s, device) == best && i < s->finding_count; i++)
            if (s->findings[i].routes & ROUTE_BIT(route))
                APPEND(list.entries, list.count, &s->findings[i]);
    return list;
}

struct finding_list known_findings(const struct known_failures *known, const struct device *device,
                                   enum route route)
{
    return closest_findings(known, device, route, least_to_apply(known));
}

struct finding_list findings_of_any_version(const struct known_failures *known,
                                            const struct device *device, enum route route)
{
    return closest_findings(known, device, route, SAME_DEVICE);
}

bool known_finding_is_of(const struct known_failures *known, const struct finding_entry *entry,
                         const struct device *device)
{
    for (const struct known_section *s = known->sections; s < known->sections + known->count; s++)
        for (size_t i = 0; i < s->finding_count; i++)
            if (entry == &s->findings[i])
                return glob_matches(s->device, device->name);
    return false;
}

static struct known_list closest_entries(const struct known_failures *known,
                                         const struct device *device, int least)
{
    const int best = best_closeness(known, device, false, least);
    struct known_list list = { 0 };

    for (const struct known_section *s = known->sections; s < known->sections + known->count; s++)
        for (size_t i = 0; closeness(s, device) == best && i < s->count; i++)
            APPEND(list.entries, list.count, &s->entries[i]);
    return list;
}

struct known_list known_for_device(const struct known_failures *known, const struct device *device)
{
    return closest_entries(known, device, least_to_apply(known));
}

struct known_list known_for_any_version(const struct known_failures *known,
                                        const struct device *device)
{
    return closest_entries(known, device, SAME_DEVICE);
}

bool known_applies(const struct known_failures *known, const struct known_entry *entry,
                   const struct device *device)
{
    const struct known_list list = known_for_device(known, device);
    bool applies = false;

    for (size_t i = 0; i < list.count; i++)
        applies |= list.entries[i] == entry;
    free(list.entries);
    return applies;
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

bool known_covers_way(const struct known_entry *entry, const struct result *result)
{
    return (entry->statuses & 1U << result->status) ||
           (entry->stray && result->status == STATUS_CRASH &&
            (died_in_kernel(result) || died_in_allocator(result)));
}

bool known_is_for(const struct known_entry *entry, const char *test, enum route route)
{
    return (entry->routes & ROUTE_BIT(route)) && pattern_matches(entry->pattern, test);
}

bool known_covers(const struct known_entry *entry, const struct result *result)
{
    return known_is_for(entry, result->test, result->route) && covers_size(entry, result) &&
           known_covers_way(entry, result);
}
