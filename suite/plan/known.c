#include "suite/plan/known.h"

#include "suite/base/files.h"
#include "suite/base/random.h"
#include "suite/case/source.h"
#include "suite/user/witness_file.h"

#include <fnmatch.h>
#include <strings.h>

/* Each of the parsers returns NULL, or what is wrong. */

static const char *parse_statuses(char *list, struct known_entry *entry)
{
    for (const char *word; (word = next_field(&list, ','));) {
        int status = find_name(status_names, STATUS_COUNT, word);
        if (strcasecmp(word, "flaky") == 0)
            entry->flaky = true;
        else if (strcasecmp(word, "stray") == 0)
            entry->stray = true;
        else if (strcasecmp(word, "edges") == 0)
            entry->edges = true;
        else if (strcasecmp(word, "per-machine") == 0)
            entry->per_machine = true;
        else if (*word == '-' && !entry->option)
            entry->option = copy_string(word);
        else if (strcasecmp(word, "any") == 0)
            entry->statuses |= FAILURE_BITS;
        else if (status >= 0 && status_is_failure((enum status)status))
            entry->statuses |= 1U << status;
        else
            return "a status must be fail, error, crash, timeout, any, stray, edges, flaky, one "
                   "build option or "
                   "per-machine";
        entry->hangs |= status == STATUS_TIMEOUT;
    }
    if (!entry->statuses || entry->stray)
        entry->statuses |= 1U << STATUS_FAIL;
    return NULL;
}

static const char *parse_witnesses(const char *list, const struct catalogue *catalogue,
                                   struct known_entry *entry)
{
    const char *problem = spelled_cases_parse(list, &entry->witnesses), *test = NULL;

    if (problem)
        return problem;
    for (size_t i = 0; i < entry->witnesses.count; i++) {
        const char *named = entry->witnesses.all[i].test;

        if (named && test && strcmp(named, test) != 0)
            return "the witnesses of an entry must be of one test";
        test = named ? named : test;
    }
    test = entry->witness_test = copy_string(test ? test : entry->name);
    if (!pattern_matches(entry->name, test))
        return "the witness's test is not one that the entry covers";
    if (!catalogue_find(catalogue, test) && pattern_matches_any(catalogue, test))
        return "an entry for a pattern must name one test in its witness, with test=NAME";
    return NULL;
}

#define NEEDS "needs="

static const char *parse_entry(char *line, const struct catalogue *catalogue,
                               struct known_entry *entry)
{
    char *routes = next_word(&line), *name = next_field(&routes, '@'), *statuses = next_word(&line),
         *sizes = next_word(&line), *witness = next_word(&line);

    if (!witness || !*trim(line))
        return "an entry is: TEST STATUSES SIZES WITNESS REASON";
    entry->name = clean_line(name);
    entry->reason = clean_line(trim(line));
    entry->routes = routes ? 0 : ROUTE_BIT(ROUTE_SOURCE);
    entry->is_finding = strncasecmp(witness, NEEDS, strlen(NEEDS)) == 0;

    const char *problem = routes ? routes_parse(routes, &entry->routes) : NULL;
    if (!problem)
        problem = parse_statuses(statuses, entry);
    if (!problem && strcasecmp(sizes, "all") != 0)
        problem = size_list_parse(sizes, &entry->sizes);
    if (problem)
        return problem;
    if (!entry->is_finding)
        return parse_witnesses(witness, catalogue, entry);
    if (entry->sizes.count)
        return "a finding of fuzz is for all sizes";
    return constructs_parse(witness + strlen(NEEDS), &entry->needs)
               ? NULL
               : "needs= names a construct that is not known";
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
    if (!section || section->count)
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
    struct known_entry *finding; /* whose lines these are */
    struct text witness;
};

static const char *read_entry(struct reader *r, char *line)
{
    struct known_section *section = r->section;
    struct known_entry entry = { .where = format_string("%s:%zu", r->path, r->line),
                                 .version = section->driver_count ? *section->drivers : NULL,
                                 .device = section->device,
                                 .built_in = r->known->built_in };
    const char *problem = parse_entry(line, r->known->catalogue, &entry);

    APPEND(section->entries, section->count, entry);
    *(entry.is_finding ? &section->of_findings : &section->of_tests) = true;
    r->finding = entry.is_finding ? &section->entries[section->count - 1] : NULL;
    return problem;
}

static const char *read_finding_line(struct reader *r, char *line)
{
    if (!r->finding)
        return "\"says:\" and lines that begin with | must follow the entry of a finding of fuzz";
    if (*line == '|') {
        char *clean AUTO_FREE = clean_text(line, strlen(line));
        text_printf(&r->witness, "%s\n", clean + 1 + (line[1] == ' '));
        return NULL;
    }
    free(r->finding->says);
    r->finding->says = clean_line(trim(strchr(line, ':') + 1));
    return NULL;
}

/* Returns NULL, or a whole message, to be freed. */
static char *end_finding(struct reader *r)
{
    struct known_entry *finding = r->finding;
    struct witness_file file AUTO(witness_file_free) = { 0 };

    if (!finding)
        return NULL;
    r->finding = NULL;
    finding->witness = text_take(&r->witness);
    char *problem AUTO_FREE = witness_file_read("its witness", finding->witness, &file);
    return problem ? format_string("%s: %s", finding->where, problem) : NULL;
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
    char *copy AUTO_FREE = copy_string(text), *cursor = skip_bom(copy), *line, *message = NULL;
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
        char *text AUTO_FREE = read_text_file(option, MAX_KNOWN_BYTES);
        problem = known_parse(option, text, &known);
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

/* A section without findings has no say about those, nor one of findings alone about tests. */
static bool has_a_say(const struct known_section *section, bool about_findings)
{
    return about_findings ? section->of_findings : section->of_tests || !section->of_findings;
}

/* Only the closest sections apply. A built-in one is for what was measured, but the user's baseline
 * outlives the version that it was made with. */
struct known_list known_select(const struct known_failures *known, const struct device *device,
                               unsigned choice)
{
    const struct known_section *end = known->sections + known->count;
    const bool findings = choice & OF_FINDINGS;
    int best = choice & OF_ANY_VERSION ? SAME_DEVICE : known->built_in ? SAME_BOTH : SAME_PLATFORM;
    struct known_list list = { 0 };

    for (const struct known_section *s = known->sections; s < end; s++)
        if (has_a_say(s, findings))
            best = MAX(best, closeness(s, device));
    for (const struct known_section *s = known->sections; s < end; s++)
        for (size_t i = 0; closeness(s, device) == best && i < s->count; i++)
            if (s->entries[i].is_finding == findings)
                APPEND(list.entries, list.count, &s->entries[i]);
    return list;
}

void keep_entries_for(struct known_list *list, const char *build_options)
{
    size_t kept = 0;

    FOR_EACH_ENTRY(entry, list)
        if (!entry->option || (build_options && has_word(build_options, entry->option)))
            list->entries[kept++] = entry;
    list->count = kept;
}

bool entry_is_of_device(const struct known_entry *entry, const struct device *device)
{
    return glob_matches(entry->device, device->name);
}

uint64_t known_hash(const struct known_list *list, unsigned routes)
{
    uint64_t hash = 0;

    FOR_EACH_ENTRY(entry, list) {
        unsigned covered = entry->routes & routes;

        if (covered)
            hash = hash_size_list(hash_number(hash_string(hash, entry->name), entry->statuses),
                                  &entry->sizes);
        if (covered && routes != ROUTE_BIT(ROUTE_SOURCE))
            hash = hash_number(hash, covered);
    }
    return hash;
}
