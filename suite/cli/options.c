#include "suite/cli/options.h"

#include "suite/base/files.h"
#include "suite/base/random.h"
#include "suite/base/self.h"
#include "suite/cli/repro.h"
#include "suite/remote/link.h"
#include "suite/tests/catalogue.h"

#include <getopt.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#define MOST_JOBS 256
#define USUAL_MOST_JOBS 16
/* Workers on one GPU build side by side, but start and launch by turns. */
#define USUAL_MOST_GPU_JOBS 12
#define MOST_REPEATS 1000000
#define LONGEST_LABEL 64
/* For the launch of a known hang's witness. */
#define BUILT_IN_HANG_SECONDS 1.0
#define OWN_HANG_SECONDS 10.0

enum value_kind {
    HELP,
    FLAG,
    STRING,
    MAYBE_EMPTY,
    LIST,
    NUMBER,
    SECONDS,
    TOLERANCE,
    OVERRULE,
    LAUNCHES,
    PROFILE,
    FORMAT,
    RULES,
    LABEL,
    LOCAL,
    GLOBAL,
    OFFSET,
    CASES,
    ROUTES,
    CAPABILITIES,
    SHARD
};

/* An option is one row. Its value goes straight into the settings of the layer that reads it. */
struct option_row {
    const char *name, *value, *help;
    enum value_kind kind;
    size_t field; /* in struct options */
    uint64_t low, high;
};

/* NaN unless the whole value is a number from 0 up. */
static double parse_real(const char *value)
{
    char *end;
    const double real = strtod(value, &end);

    return end == value || *end || real < 0 ? (double)NAN : real;
}

/* The field is an enum in the order of the names. */
static bool parse_choice(const char *const *names, size_t count, const char *value, int *field)
{
    return (*field = find_name(names, count, value)) >= 0;
}

/* Such as "1,5-8". */
static const char *parse_launches(const char *value, json_t **ranges)
{
    char *copy AUTO_FREE = copy_string(value), *cursor = copy;
    bool valid = true;

    *ranges = *ranges ? *ranges : json_array();
    for (char *range; valid && (range = next_field(&cursor, ','));) {
        uint64_t first = 0, last = 0;

        valid = parse_u64(trim(next_field(&range, '-')), &first) && first >= 1 &&
                (!range || (parse_u64(trim(range), &last) && last >= first)) &&
                MAX(first, last) <= INT64_MAX;
        json_array_append_new(*ranges, json_pack("{sI sI}", "first", (json_int_t)first, "last",
                                                 (json_int_t)MAX(first, last)));
    }
    return valid ? NULL : "expected numbers from 1 up, such as 3 or 1,5-8";
}

/* It must read back the same from a line of a baseline. */
static const char *parse_label(const char *value, const char **label)
{
    char *clean AUTO_FREE = clean_line(value);
    bool fit = strcmp(trim(clean), value) == 0 && strlen(value) <= LONGEST_LABEL;

    *label = value;
    return fit ? NULL : "expected up to 64 bytes of printable UTF-8, with no blank at either end";
}

static const char *parse_capabilities(const char *value, struct caps *set)
{
    FOR_EACH_FIELD(id, value, ',') {
        const struct capability *named = capability_with_id(id = trim(id));

        if (!named && strcasecmp(id, "all") != 0)
            fatal("--assume '%s': there is no such capability. There are: all, %s", id,
                  capability_ids(all_caps(), ", "));
        *set = caps_or(*set, named ? caps_named(id) : all_caps());
    }
    return NULL;
}

static const char *parse_shard(const char *value, struct plan_options *plan)
{
    char *copy AUTO_FREE = copy_string(value), *rest = copy, *first = next_field(&rest, '/');
    uint64_t shard = 0, count = 0;
    bool valid = rest && parse_u64(first, &shard) && parse_u64(rest, &count) && shard >= 1 &&
                 shard <= count && count <= MOST_SHARDS;

    plan->shard = (size_t)shard;
    plan->shard_count = (size_t)count;
    return valid ? NULL : "expected K/N, with K from 1 to N, and N at most 1000";
}

/* Stores the value in `field`. Returns NULL, or what is wrong. */
static const char *parse_value(const struct option_row *row, const char *value, void *field)
{
    static const char *const formats[] = {
        [FORMAT_TEXT] = "text", [FORMAT_TAP] = "tap", [FORMAT_MARKDOWN] = "markdown"
    };
    static const char *const versions[] = { [RULES_3_0] = "3.0", [RULES_3_1] = "3.1" };
    struct string_list *list = field;
    struct tolerance *tolerance = field;
    uint64_t *number = field;

    switch (row->kind) {
    case HELP:
        break;
    case FLAG:
        *(bool *)field = true;
        break;
    case STRING:
        *(const char **)field = *value ? value : NULL;
        break;
    case MAYBE_EMPTY:
        *(const char **)field = value;
        break;
    case OVERRULE:
        APPEND(list->strings, list->count, value);
        return overrule_problem(value);
    case LIST:
        APPEND(list->strings, list->count, value);
        break;
    case NUMBER:
        if (!parse_u64(value, number) || *number < row->low || *number > row->high)
            fatal("--%s '%s': expected a whole number from %" PRIu64 " to %" PRIu64, row->name,
                  value, row->low, row->high);
        break;
    case SECONDS:
        return (*(double *)field = parse_real(value)) < 1e9 ? NULL : "expected a number of seconds";
    case TOLERANCE:
        *tolerance = (struct tolerance){ true, parse_real(value) };
        return tolerance->share <= 1 ? NULL : "expected a share from 0 to 1, such as 1e-4";
    case PROFILE:
        return parse_choice(profile_names, PROFILE_COUNT, value, field)
                   ? NULL
                   : "expected smoke, quick, default or full";
    case FORMAT:
        return parse_choice(formats, COUNT(formats), value, field)
                   ? NULL
                   : "expected text, tap or markdown";
    case RULES:
        return parse_choice(versions, COUNT(versions), value, field) ? NULL : "expected 3.0 or 3.1";
    case LAUNCHES:
        return parse_launches(value, field);
    case LABEL:
        return parse_label(value, field);
    case LOCAL:
        return size_list_parse(value, field);
    case GLOBAL:
        return global_size_parse(value, field);
    case OFFSET:
        return extent_parse(value, 0, SIZE_MAX, field);
    case CASES:
        return spelled_cases_parse(value, field);
    case ROUTES:
        return routes_parse(value, field);
    case CAPABILITIES:
        return parse_capabilities(value, field);
    case SHARD:
        return parse_shard(value, field);
    }
    return NULL;
}

#define OWN(member) .field = offsetof(struct options, member)
#define SETTING(member) OWN(settings.member)

/* clang-format off */
static const struct option_row table[] = {
    { "device", "SEL", "P:D, cpu, gpu, or part of a name; repeatable (default: all)",
      LIST, SETTING(selectors) },
    { "icd", "FILE", "use only this driver: a library's path or name, or an .icd file; repeatable",
      LIST, SETTING(icds) },
    { "remote", "CMD", "this shell command runs clcheck where the device is: 'ssh board bin/clcheck'",
      STRING, SETTING(remote) },
    { "profile", "P", "how much to test: smoke, quick, default or full", PROFILE, SETTING(plan.shapes.profile) },
    { "seed", "N", "the seed of every random choice (default: a fresh one)",
      NUMBER, SETTING(plan.seed), .high = UINT64_MAX },
    { "local", "L", "local sizes: 7 or 1,7,4x3x2 or 1-64 or max or all or auto",
      LOCAL, SETTING(plan.shapes.local) },
    { "global", "G", "global size, such as 21 or 8x6", GLOBAL, SETTING(plan.shapes.global) },
    { "offset", "O", "global offset", OFFSET, SETTING(plan.shapes.offset) },
    { "after", "CASES", "run each case in a new worker, after these: 'local=3,global=6,seed=1;...'",
      CASES, SETTING(plan.after) },
    { "via", "ROUTE", "source (default), spirv, spirv-opt, binary, link or all; repeatable",
      ROUTES, SETTING(plan.routes) },
    { "compiler", "CMD", "your offline compiler, for --via spirv, spirv-opt or binary",
      STRING, SETTING(cases.compiler) },
    { "assume", "ID", "treat this capability as advertised, or all; repeatable",
      CAPABILITIES, SETTING(cases.assumed) },
    { "against", "SEL", "outputs with no expected values must equal this device's; or oclgrind",
      STRING, SETTING(cases.against) },
    { "against-options", "S", "build options for the other device alone; without --against, it is the same one",
      MAYBE_EMPTY, SETTING(cases.against_options) },
    { "tolerance", "X", "the relative difference allowed from another device's floats (default: measured)",
      TOLERANCE, SETTING(cases.tolerance) },
    { "compare", "A=RULE", "for [KERNEL:]ARGUMENT: float:1e-4, uchar:1, unordered or ignore; repeatable",
      OVERRULE, SETTING(cases.overrules) },
    { "tests", "DIR", "your own kernels, litmus files and captures join the suite; repeatable",
      LIST, SETTING(cases.trees) },
    { "kernel", "GLOB", "record only the kernels with such a name; repeatable", LIST, OWN(kernels) },
    { "launch", "N", "record only these launches of each kernel: 3 or 1,5-8", LAUNCHES, OWN(launches) },
    { "limit", "MIB", "the most that the capture may hold, in MiB (default: 1024)",
      NUMBER, OWN(limit), .low = 1, .high = 1 << 24 },
    { "no-preload", NULL, "preload nothing into the program, and rely on its loader to take a layer", FLAG, OWN(no_preload) },
    { "exclude", "PATTERN", "leave these tests out; repeatable", LIST, SETTING(plan.excluded) },
    { "repeat", "N", "run each case with N seeds",
      NUMBER, SETTING(plan.repeat), .low = 1, .high = MOST_REPEATS },
    { "fail-fast", NULL, "stop at the first unexpected result", FLAG, SETTING(fail_fast) },
    { "build-options", "S", "add to every build, such as -cl-opt-disable",
      STRING, SETTING(cases.build_options) },
    { "text", "FILE", "input for the count and decode families, up to 32 MiB",
      STRING, SETTING(cases.text_file) },
    { "words", "A,B,...", "up to 16 words of up to 16 bytes to count",
      STRING, SETTING(cases.words) },
    { "jobs", "N", "workers (default: one a processor, up to 16, or 12 on a GPU)",
      NUMBER, SETTING(jobs), .low = 1, .high = MOST_JOBS },
    { "timeout", "S", "seconds for one phase of one case; 0: no limit (default: 60)",
      SECONDS, SETTING(timeout) },
    { "build-timeout", "S", "seconds for a build, where that should differ from --timeout",
      SECONDS, SETTING(build_timeout) },
    { "wrapper", "CMD", "start each worker under this shell command", STRING, SETTING(wrapper) },
    { "dry-run", NULL, "print the plan and run nothing", FLAG, OWN(dry_run) },
    { "dump", "DIR", "save each program's source, options, build log and binary there",
      STRING, SETTING(dump_directory) },
    { "shard", "K/N", "run the K-th of N parts of the plan; needs --seed",
      SHARD, SETTING(plan) },
    { "resume", NULL, "go on with the run in --out, if there is one", FLAG, OWN(resume) },
    { "expected", "FILE", "known failures, or none (default: the built-in ones)",
      STRING, SETTING(plan.expected) },
    { "out", "DIR", "write results and reports there", STRING, OWN(out) },
    { "label", "NAME", "name this configuration of the driver in reports and baselines",
      LABEL, SETTING(label) },
    { "format", "F", "print text or tap",
      FORMAT, OWN(console.format) },
    { "quiet", NULL, "print only what is unexpected and a summary, as on a terminal",
      FLAG, OWN(console.quiet) },
    { "verbose", NULL, "print a line for every test, even on a terminal", FLAG, OWN(console.verbose) },
    { "bisect", NULL, "exit 125 in place of 2, for git bisect run", FLAG, OWN(bisect) },
    { "time", "S", "seconds to spend (default: 60)", SECONDS, OWN(time) },
    { "type", "T", "f16, f32 or f64, or a vector such as f32x4; repeatable (default: the three scalars)", LIST, OWN(types) },
    { "count", "N", "kernels and sequences to run on each device",
      NUMBER, OWN(count), .low = 1, .high = INT64_MAX },
    { "with", "SEED", "with --count 1: build this seed's kernel in the same program; repeatable",
      LIST, OWN(companions) },
    { "since", "ICD", "an earlier build of the driver: red only for what that gets right",
      STRING, SETTING(since) },
    { "only", "KIND", "kernels, or sequences of host calls (default: both)", STRING, SETTING(only) },
    { "screen", "SEL", "run a kernel only once it has ended on this CPU device",
      STRING, OWN(screen) },
    { "rules", "V", "use the rules of this version of OpenCL: 3.0 (default) or 3.1", RULES, OWN(rules) },
    { "json", NULL, "print JSON, with more detail", FLAG, OWN(json) },
    { "source", NULL, "with --json, add each test's kernels, their -D options, and whether a wrong value is harmless to its worker",
      FLAG, OWN(source) },
    { "help", NULL, "print this", .kind = HELP },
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
    return row->kind == HELP || has_word(command->options, row->name);
}

static const char *help_of(const struct command *command, const struct option_row *row)
{
    for (const struct option_help *own = command->helps; own && own->name; own++)
        if (strcmp(own->name, row->name) == 0)
            return own->help;
    return row->help;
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
                   row->value ? row->value : "", help_of(command, row));
    fflush(stdout);
    _Exit(EXIT_EXPECTED);
}

static void apply(struct options *o, const struct option_row *row, const char *value)
{
    if (row->value && !*value && row->kind != MAYBE_EMPTY &&
        row->field != offsetof(struct options, settings.cases.build_options))
        fatal("--%s: the value is empty", row->name);
    const char *problem = parse_value(row, value, (char *)o + row->field);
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
    const struct case_options *cases = &o->settings.cases;
    const struct extent *offset = &o->settings.plan.shapes.offset,
                        *global = &o->settings.plan.shapes.global;

    if (extent_items(global) > MAX_ITEMS)
        fatal("--global '%s': the limit is 16777216 items for a built-in test",
              spell_sizes(global->dims, global->at).text);
    for (unsigned d = 0; d < offset->dims; d++)
        if (offset->at[d] > MAX_OFFSET)
            fatal("--offset '%s': the limit is 1073741824 for a built-in test",
                  spell_sizes(offset->dims, offset->at).text);
    if (!cases->trees.count &&
        (has_other_device(cases) || cases->tolerance.given || cases->overrules.count))
        fatal("--against, --compare and --tolerance go with a kernel file or a capture; a built-in "
              "test has "
              "its reference");
}

/* A short limit could take a launch that has been repaired, and is only slow, for the known hang.
 * Built-in entries are of released drivers, which do not change, so they get the shortest. */
static double hang_seconds(const struct options *o)
{
    const struct settings *s = &o->settings;

    if (s->plan.shapes.profile == PROFILE_FULL)
        return 0;
    if (s->plan.expected)
        return option_given(o, "timeout") ? 0 : OWN_HANG_SECONDS;
    return BUILT_IN_HANG_SECONDS * MAX(s->timeout / DEFAULT_TIMEOUT, 1);
}

/* As a replay line does. That has no global size if its case failed before the size was known. */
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
    /* A sweep keeps the host busy as well. */
    if (!option_given(o, "jobs") && command != &accuracy_command)
        s->gpu_jobs = USUAL_MOST_GPU_JOBS;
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
                                 .links = link_pool_open(),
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
        else if (found == 'h' || (row && row->kind == HELP))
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
        options->settings.jobs = MIN(remote_processors(options->settings.links), USUAL_MOST_JOBS);
}

void options_free(struct options *options)
{
    struct settings *s = &options->settings;

    link_pool_close(s->links);
    user_tests_free(&options->user_tests);
    free(s->plan.patterns.strings);
    free(s->plan.excluded.strings);
    free(s->selectors.strings);
    free(s->icds.strings);
    free(s->cases.files.strings);
    free(s->cases.trees.strings);
    free(s->cases.overrules.strings);
    free(options->kernels.strings);
    free(options->types.strings);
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
