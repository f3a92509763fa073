#include "suite/cli/options.h"

#include "suite/base/random.h"
#include "suite/base/self.h"
#include "suite/base/watch.h"
#include "suite/cli/repro.h"
#include "suite/remote/link.h"
#include "suite/tests/catalogue.h"

#include <getopt.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#define MOST_JOBS 256
#define USUAL_MOST_JOBS 16
#define MOST_REPEATS 1000000
#define LONGEST_LABEL 64
/* For the launch of a known hang's witness. */
#define BUILT_IN_HANG_SECONDS 2.0
#define OWN_HANG_SECONDS 10.0

struct option_row;
/* Stores the value in `field`. Returns NULL, or what is wrong. */
typedef const char *parser(const struct option_row *row, const char *value, void *field);

/* An option is one row. Its value goes straight into the part of the settings that one layer reads.
 */
struct option_row {
    const char *name, *value, *help;
    parser *parse;
    size_t field; /* in struct options */
    uint64_t low, high;
};

static const char *as_flag(const struct option_row *row, const char *value, void *field)
{
    (void)row, (void)value;
    *(bool *)field = true;
    return NULL;
}

static const char *as_string(const struct option_row *row, const char *value, void *field)
{
    (void)row;
    *(const char **)field = *value ? value : NULL;
    return NULL;
}

static const char *as_list(const struct option_row *row, const char *value, void *field)
{
    struct string_list *list = field;

    (void)row;
    APPEND(list->strings, list->count, value);
    return NULL;
}

static const char *as_number(const struct option_row *row, const char *value, void *field)
{
    static char expected[96];
    uint64_t *number = field;

    snprintf(expected, sizeof expected, "expected a whole number from %" PRIu64 " to %" PRIu64,
             row->low, row->high);
    return parse_u64(value, number) && *number >= row->low && *number <= row->high ? NULL
                                                                                   : expected;
}

static const char *as_seconds(const struct option_row *row, const char *value, void *field)
{
    char *end;
    double *seconds = field;

    (void)row;
    *seconds = strtod(value, &end);
    return end == value || *end || !(*seconds >= 0 && *seconds < 1e9)
               ? "expected a number of seconds"
               : NULL;
}

static const char *as_tolerance(const struct option_row *row, const char *value, void *field)
{
    struct tolerance *tolerance = field;
    char *end;

    (void)row;
    *tolerance = (struct tolerance){ true, strtod(value, &end) };
    return end == value || *end || !(tolerance->share >= 0 && tolerance->share <= 1)
               ? "expected a share from 0 to 1, such as 1e-4"
               : NULL;
}

/* Such as "1,5-8". */
static const char *as_launches(const struct option_row *row, const char *value, void *field)
{
    json_t **ranges = field;
    char *copy = copy_string(value), *cursor = copy;
    bool valid = true;

    (void)row;
    *ranges = *ranges ? *ranges : json_array();
    for (char *range; valid && (range = next_field(&cursor, ','));) {
        uint64_t first = 0, last = 0;

        valid = parse_u64(trim(next_field(&range, '-')), &first) && first >= 1 &&
                (!range || (parse_u64(trim(range), &last) && last >= first)) &&
                MAX(first, last) <= INT64_MAX;
        json_array_append_new(*ranges, json_pack("{sI sI}", "first", (json_int_t)first, "last",
                                                 (json_int_t)MAX(first, last)));
    }
    free(copy);
    return valid ? NULL : "expected numbers from 1 up, such as 3 or 1,5-8";
}

static const char *as_profile(const struct option_row *row, const char *value, void *field)
{
    int choice = find_name(profile_names, PROFILE_COUNT, value);

    (void)row;
    *(enum profile *)field = (enum profile)MAX(choice, 0);
    return choice < 0 ? "expected smoke, default or full" : NULL;
}

static const char *as_format(const struct option_row *row, const char *value, void *field)
{
    static const char *const formats[] = {
        [FORMAT_TEXT] = "text", [FORMAT_TAP] = "tap", [FORMAT_MARKDOWN] = "markdown"
    };
    int choice = find_name(formats, COUNT(formats), value);

    (void)row;
    *(enum format *)field = (enum format)MAX(choice, 0);
    return choice < 0 ? "expected text, tap or markdown" : NULL;
}

static const char *as_rules(const struct option_row *row, const char *value, void *field)
{
    static const char *const versions[] = { [RULES_3_0] = "3.0", [RULES_3_1] = "3.1" };
    int choice = find_name(versions, COUNT(versions), value);

    (void)row;
    *(enum model_rules *)field = (enum model_rules)MAX(choice, 0);
    return choice < 0 ? "expected 3.0 or 3.1" : NULL;
}

/* It must read back the same from a line of a baseline. */
static const char *as_label(const struct option_row *row, const char *value, void *field)
{
    char *clean = clean_line(value);
    bool fit = strcmp(trim(clean), value) == 0 && strlen(value) <= LONGEST_LABEL;

    free(clean);
    as_string(row, value, field);
    return fit ? NULL : "expected up to 64 bytes of printable UTF-8, with no blank at either end";
}

static const char *as_local(const struct option_row *row, const char *value, void *field)
{
    (void)row;
    return size_list_parse(value, field);
}

static const char *as_global(const struct option_row *row, const char *value, void *field)
{
    (void)row;
    return global_size_parse(value, field);
}

static const char *as_offset(const struct option_row *row, const char *value, void *field)
{
    (void)row;
    return extent_parse(value, 0, SIZE_MAX, field);
}

static const char *as_cases(const struct option_row *row, const char *value, void *field)
{
    (void)row;
    return spelled_cases_parse(value, field);
}

static const char *as_routes(const struct option_row *row, const char *value, void *field)
{
    (void)row;
    return routes_parse(value, field);
}

static const char *as_capabilities(const struct option_row *row, const char *value, void *field)
{
    char *copy = copy_string(value), *cursor = copy;

    for (char *id; (id = next_field(&cursor, ','));) {
        const struct capability *named = capability_with_id(id = trim(id));
        struct caps *set = field;

        if (!named && strcasecmp(id, "all") != 0)
            fatal("--%s '%s': there is no such capability. There are: all, %s", row->name, id,
                  capability_ids(all_caps(), ", "));
        *set = caps_or(*set, named ? caps_only(named) : all_caps());
    }
    free(copy);
    return NULL;
}

static const char *as_shard(const struct option_row *row, const char *value, void *field)
{
    struct plan_options *plan = field;
    char *copy = copy_string(value), *rest = copy, *first = next_field(&rest, '/');
    uint64_t shard = 0, count = 0;
    bool valid = rest && parse_u64(first, &shard) && parse_u64(rest, &count) && shard >= 1 &&
                 shard <= count && count <= MOST_SHARDS;

    (void)row;
    free(copy);
    plan->shard = (size_t)shard;
    plan->shard_count = (size_t)count;
    return valid ? NULL : "expected K/N, with K from 1 to N, and N at most 1000";
}

#define OWN(member) .field = offsetof(struct options, member)
#define SETTING(member) OWN(settings.member)

/* clang-format off */
static const struct option_row table[] = {
    { "device", "SEL", "P:D, cpu, gpu, or part of a name; repeatable (default: all)",
      as_list, SETTING(selectors) },
    { "icd", "FILE", "use this driver library or .icd file only; repeatable",
      as_list, SETTING(icds) },
    { "remote", "CMD", "this shell command runs clcheck where the device is: 'ssh board bin/clcheck'",
      as_string, SETTING(remote) },
    { "profile", "P", "smoke, default or full", as_profile, SETTING(plan.shapes.profile) },
    { "seed", "N", "of all that is random (default: a fresh one)",
      as_number, SETTING(plan.seed), .high = UINT64_MAX },
    { "local", "L", "local sizes: 7 or 1,7,4x3x2 or 1-64 or max or all or auto",
      as_local, SETTING(plan.shapes.local) },
    { "global", "G", "global size, such as 21 or 8x6", as_global, SETTING(plan.shapes.global) },
    { "offset", "O", "global offset", as_offset, SETTING(plan.shapes.offset) },
    { "after", "CASES", "run each case in a new worker, after these: 'local=3,global=6,seed=1;...'",
      as_cases, SETTING(plan.after) },
    { "via", "ROUTE", "source (default), spirv, spirv-opt, binary, link or all; repeatable",
      as_routes, SETTING(plan.routes) },
    { "compiler", "CMD", "your offline compiler, for --via spirv, spirv-opt or binary",
      as_string, SETTING(cases.compiler) },
    { "assume", "ID", "treat this capability as advertised, or all; repeatable",
      as_capabilities, SETTING(cases.assumed) },
    { "against", "SEL", "outputs with no expected values must equal this device's; or oclgrind",
      as_string, SETTING(cases.against) },
    { "tolerance", "X", "the share by which floats may differ from another device's (default: 1e-5)",
      as_tolerance, SETTING(cases.tolerance) },
    { "kernel", "GLOB", "record only the kernels with such a name; repeatable", as_list, OWN(kernels) },
    { "launch", "N", "record only these launches of each kernel: 3 or 1,5-8", as_launches, OWN(launches) },
    { "limit", "MIB", "the most that the capture may hold, in MiB (default: 1024)",
      as_number, OWN(limit), .low = 1, .high = 1 << 24 },
    { "exclude", "PATTERN", "leave these tests out; repeatable", as_list, SETTING(plan.excluded) },
    { "repeat", "N", "run each case with N seeds",
      as_number, SETTING(plan.repeat), .low = 1, .high = MOST_REPEATS },
    { "fail-fast", NULL, "stop at the first unexpected result", as_flag, SETTING(fail_fast) },
    { "build-options", "S", "add to every build, such as -cl-opt-disable",
      as_string, SETTING(cases.build_options) },
    { "text", "FILE", "input for the count and decode families, up to 32 MiB",
      as_string, SETTING(cases.text_file) },
    { "words", "A,B,...", "up to 16 words of up to 16 bytes to count",
      as_string, SETTING(cases.words) },
    { "jobs", "N", "workers (default: one a processor, up to 16)",
      as_number, SETTING(jobs), .low = 1, .high = MOST_JOBS },
    { "timeout", "S", "seconds for one phase of one case; 0: no limit (default: 60; fuzz: 20)",
      as_seconds, SETTING(timeout) },
    { "build-timeout", "S", "seconds for a build, where that should differ from --timeout",
      as_seconds, SETTING(build_timeout) },
    { "wrapper", "CMD", "start each worker under this shell command", as_string, SETTING(wrapper) },
    { "dry-run", NULL, "print the plan and run nothing", as_flag, OWN(dry_run) },
    { "dump", "DIR", "save each program's source, options, build log and binary",
      as_string, SETTING(dump_directory) },
    { "shard", "K/N", "run the K-th of N parts of the plan; needs --seed",
      as_shard, SETTING(plan) },
    { "resume", NULL, "go on with the run in --out, if there is one", as_flag, OWN(resume) },
    { "expected", "FILE", "known failures, or none (default: the built-in ones)",
      as_string, SETTING(plan.expected) },
    { "out", "DIR", "write results and reports there", as_string, OWN(out) },
    { "label", "NAME", "of this configuration of the driver, for reports and baselines",
      as_label, SETTING(label) },
    { "format", "F", "of standard output: text or tap; for diff, text or markdown",
      as_format, OWN(console.format) },
    { "quiet", NULL, "print only what is unexpected and a summary, as on a terminal",
      as_flag, OWN(console.quiet) },
    { "verbose", NULL, "print a line for every test, as in a pipe; for model, every outcome", as_flag, OWN(console.verbose) },
    { "bisect", NULL, "exit 125 in place of 2, for git bisect run", as_flag, OWN(bisect) },
    { "time", "S", "seconds to spend (default: 60; for repro of a capture or with --against: 600)", as_seconds, OWN(time) },
    { "count", "N", "kernels to run on each device",
      as_number, OWN(count), .low = 1, .high = INT64_MAX },
    { "with", "SEED", "with --count 1: build this seed's kernel in the same program; repeatable",
      as_list, OWN(companions) },
    { "screen", "SEL", "run a kernel only once it has ended on this CPU device",
      as_string, OWN(screen) },
    { "rules", "V", "of this version of OpenCL: 3.0 (default) or 3.1", as_rules, OWN(rules) },
    { "json", NULL, "print JSON, with more detail", as_flag, OWN(json) },
    { "source", NULL, "with --json, add each test's kernels and their -D options",
      as_flag, OWN(source) },
    { "help", NULL, "print this", .parse = NULL },
};
/* clang-format on */

_Static_assert(COUNT(table) <= 64, "`given` has a bit for each option");

bool option_given(const struct options *options, const char *name)
{
    size_t i = 0;

    while (strcmp(table[i].name, name) != 0)
        i++;
    return options->given >> i & 1;
}

static bool takes(const struct command *command, const struct option_row *row)
{
    return !row->parse || has_word(command->options, row->name);
}

static _Noreturn void print_help(const struct command *command)
{
    printf("Usage: clcheck %s %s%s\n%s\n\n", command->name, command->operands,
           strstr(command->operands, "[OPTIONS]") ? ""
           : *command->operands                   ? " [OPTIONS]"
                                                  : "[OPTIONS]",
           command->summary);
    for (const struct option_row *row = table; row < table + COUNT(table); row++)
        if (takes(command, row))
            printf("  --%s %-*s %s\n", row->name, 17 - (int)strlen(row->name),
                   row->value ? row->value : "", row->help);
    fflush(stdout);
    _Exit(EXIT_EXPECTED);
}

static void apply(struct options *o, const struct option_row *row, const char *value)
{
    if (row->value && !*value &&
        row->field != offsetof(struct options, settings.cases.build_options))
        fatal("--%s: the value is empty", row->name);
    const char *problem = row->parse(row, value, (char *)o + row->field);
    if (problem)
        fatal("--%s '%s': %s", row->name, value, problem);
    o->given |= UINT64_C(1) << (row - table);
}

static void check_dimensions(const struct shape_options *shapes)
{
    unsigned pinned = MAX(shapes->global.dims, shapes->offset.dims);

    if (shapes->global.dims && shapes->offset.dims && shapes->global.dims != shapes->offset.dims)
        fatal("--global has %u dimensions, but --offset has %u", shapes->global.dims,
              shapes->offset.dims);
    for (size_t i = 0; pinned && i < shapes->local.count; i++) {
        const struct local_size *size = &shapes->local.ranges[i].size;
        if (MAX(size->exact.dims, 1) != pinned &&
            !(size->kind == LOCAL_AUTO && shapes->global.dims))
            fatal("--local %s and --%s differ in their number of dimensions",
                  spell_local_size(size).text, shapes->global.dims ? "global" : "offset");
    }
}

void check_built_in_options(const struct options *o)
{
    const struct extent *offset = &o->settings.plan.shapes.offset;

    for (unsigned d = 0; d < offset->dims; d++)
        if (offset->at[d] > MAX_OFFSET)
            fatal("--offset '%s': the limit is 1073741824 for a built-in test",
                  spell_sizes(offset->dims, offset->at).text);
    if (o->settings.cases.against || o->settings.cases.tolerance.given)
        fatal("--against and --tolerance go with a kernel file or a capture; a built-in test has "
              "its reference");
}

/* A launch that is cut short may be one that has been repaired and is only slow. A built-in entry
 * is of a released driver, which stays as it is. The user's own is of one that they are working on.
 */
static double hang_seconds(const struct options *o)
{
    const struct settings *s = &o->settings;

    if (s->plan.shapes.profile == PROFILE_FULL)
        return 0;
    if (s->plan.expected)
        return option_given(o, "timeout") ? 0 : OWN_HANG_SECONDS;
    return BUILT_IN_HANG_SECONDS * MAX(s->timeout / DEFAULT_TIMEOUT, 1);
}

/* As a replay line does. It has no global size if its case failed before the local one was known.
 */
static bool pins_one_shape(const struct shape_options *shapes)
{
    return shapes->local.count &&
           (shapes->global.dims ||
            (shapes->local.count == 1 && shapes->local.ranges->size.kind != LOCAL_EXACT));
}

/* What holds between options, for every command that takes them. */
static void reconcile(const struct command *command, struct options *o)
{
    struct settings *s = &o->settings;

    if (o->console.quiet && o->console.verbose)
        fatal("--quiet and --verbose exclude each other");
    if (o->console.format == FORMAT_MARKDOWN && command != &diff_command)
        fatal("--format markdown is for 'diff'; with --out, a run writes summary.md");
    if (!option_given(o, "build-timeout"))
        s->build_timeout = s->timeout;
    /* A bisection passes through releases in which the replayed failure is a known one. */
    if (o->bisect && !s->plan.expected && pins_one_shape(&s->plan.shapes))
        s->plan.expected = "none";
    s->plan.hang_seconds = hang_seconds(o);
    watch_file(s->cases.text_file);
    check_dimensions(&s->plan.shapes);
    if (command != &try_command && command != &repro_command && command != &export_command)
        check_built_in_options(o);
    if (s->plan.shard_count && !option_given(o, "seed"))
        fatal("--shard needs --seed, so that all shards have the same");
    if (s->remote && s->in_process)
        fatal("--remote and CK_FORK=no exclude each other");
    if (o->resume && o->bisect)
        fatal("--bisect and --resume exclude each other: each commit needs a run of its own");
    if (o->resume && !o->out)
        fatal("--resume needs --out, the directory to go on from");
    /* In results, each failure has its own route. */
    if (s->cases.compiler && !(command == &repro_command && names_results(&s->plan.patterns)) &&
        !(s->plan.routes & ~(ROUTE_BIT(ROUTE_SOURCE) | ROUTE_BIT(ROUTE_LINK))))
        fatal("--compiler needs --via spirv, spirv-opt or binary, to say what it makes");
    if (!s->plan.routes)
        s->plan.routes = ROUTE_BIT(ROUTE_SOURCE);
}

static struct options defaults(void)
{
    const char *fork = getenv("CK_FORK");
    uint64_t entropy =
        hash_number(hash_number((uint64_t)time(NULL), (uint64_t)getpid()), (uint64_t)(now() * 1e6));

    return (struct options){ .time = 60,
                             .limit = 1024,
                             .settings = {
                                 .plan = { .catalogue = built_in_catalogue(),
                                           .shapes.profile = PROFILE_DEFAULT,
                                           .seed = entropy % 1000000000,
                                           .repeat = 1 },
                                 .jobs = MIN(usable_processors(), USUAL_MOST_JOBS),
                                 .timeout = DEFAULT_TIMEOUT,
                                 .in_process = fork && strcasecmp(fork, "no") == 0,
                             } };
}

/* getopt takes any unambiguous abbreviation, which a later option could make ambiguous. */
static bool is_spelled_out(const char *word, const struct option_row *row)
{
    return strcspn(word + 2, "=") == strlen(row->name);
}

struct options options_parse(const struct command *command, int argc, char **argv)
{
    enum { FIRST = 256 };
    struct option known[COUNT(table) + 1] = { 0 };
    struct options o = defaults();
    struct string_list *operands = &o.settings.plan.patterns;
    size_t count = 0;

    optind = 0;
    /* Also for a mistake that comes before it. */
    for (int i = 1; i < argc; i++)
        usage_status = strcmp(argv[i], "--bisect") == 0 ? EXIT_BISECT_SKIP : usage_status;
    for (size_t i = 0; i < COUNT(table); i++)
        if (takes(command, &table[i]))
            known[count++] =
                (struct option){ table[i].name, table[i].value ? required_argument : no_argument,
                                 NULL, FIRST + (int)i };
    for (int at = 1, found;
         (found = getopt_long(argc, argv, command == &capture_command ? "+:h" : "-:h", known,
                              NULL)) != -1;
         at = optind) {
        const struct option_row *row = found >= FIRST ? &table[found - FIRST] : NULL;

        if (found == 1)
            APPEND(operands->strings, operands->count, optarg);
        else if (found == ':')
            fatal("%s needs a value", argv[at]);
        else if (found == 'h' || (row && !row->parse))
            print_help(command);
        else if (!row || !is_spelled_out(argv[at], row))
            fatal("unknown option '%s'; see 'clcheck %s --help'", argv[at], command->name);
        else
            apply(&o, row, optarg ? optarg : "");
    }
    for (; optind < argc; optind++)
        APPEND(operands->strings, operands->count, argv[optind]);
    if (operands->count && !*command->operands)
        fatal("'%s' takes no operand, but got '%s'", command->name, operands->strings[0]);
    reconcile(command, &o);
    return o;
}

void fit_jobs_to_remote_machine(struct options *options)
{
    if (options->settings.remote && !option_given(options, "jobs"))
        options->settings.jobs = MIN(remote_processors(), USUAL_MOST_JOBS);
}

void options_free(struct options *options)
{
    struct settings *s = &options->settings;

    free(s->plan.patterns.strings);
    free(s->plan.excluded.strings);
    free(s->selectors.strings);
    free(s->icds.strings);
    free(s->cases.files.strings);
    free(options->kernels.strings);
    free(options->companions.strings);
    json_decref(options->launches);
    free(s->plan.shapes.local.ranges);
    spelled_cases_free(&s->plan.after);
}

void print_json(json_t *value)
{
    json_dumpf(value, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(value);
}
