#include "suite/cli/options.h"

#include "suite/core/random.h"

#include <getopt.h>
#include <sched.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#define MOST_JOBS 256
#define MOST_REPEATS 1000000

enum option_id {
    DEVICE,
    ICD,
    PROFILE,
    SEED,
    LOCAL,
    GLOBAL,
    OFFSET,
    EXCLUDE,
    REPEAT,
    FAIL_FAST,
    BUILD_OPTIONS,
    TEXT,
    WORDS,
    JOBS,
    TIMEOUT,
    WRAPPER,
    DRY_RUN,
    DUMP,
    SHARD,
    RESUME,
    EXPECTED,
    OUT,
    FORMAT,
    TIME,
    KERNELS,
    SCREEN,
    JSON,
    SOURCE,
    HELP,
    OPTION_COUNT
};

static const struct {
    const char *name, *value, *help;
} table[OPTION_COUNT] = {
    [DEVICE] = { "device", "SEL", "P:D, cpu, gpu, or part of a name; repeatable (default: all)" },
    [ICD] = { "icd", "FILE", "use this driver library or .icd file only; repeatable" },
    [PROFILE] = { "profile", "P", "smoke, default or full" },
    [SEED] = { "seed", "N", "of all that is random (default: a fresh one)" },
    [LOCAL] = { "local", "L", "local sizes: 7 or 1,7,4x3x2 or 1-64 or max or all or auto" },
    [GLOBAL] = { "global", "G", "global size, such as 21 or 8x6" },
    [OFFSET] = { "offset", "O", "global offset" },
    [EXCLUDE] = { "exclude", "PATTERN", "leave these tests out; repeatable" },
    [REPEAT] = { "repeat", "N", "run each case with N seeds" },
    [FAIL_FAST] = { "fail-fast", NULL, "stop at the first unexpected result" },
    [BUILD_OPTIONS] = { "build-options", "S", "add to every build, such as -cl-opt-disable" },
    [TEXT] = { "text", "FILE", "input for the count and decode families, up to 32 MiB" },
    [WORDS] = { "words", "A,B,...", "up to 16 words of up to 16 bytes to count" },
    [JOBS] = { "jobs", "N", "workers (default: one a processor, up to 16)" },
    [TIMEOUT] = { "timeout", "S",
                  "seconds for one phase of one case; 0: no limit (default: 60; fuzz: 20)" },
    [WRAPPER] = { "wrapper", "CMD", "start each worker under this shell command" },
    [DRY_RUN] = { "dry-run", NULL, "print the plan and run nothing" },
    [DUMP] = { "dump", "DIR", "save each program's source, options, build log and binary" },
    [SHARD] = { "shard", "K/N", "run the K-th of N parts of the plan; needs --seed" },
    [RESUME] = { "resume", NULL, "go on with the run in --out, if there is one" },
    [EXPECTED] = { "expected", "FILE", "known failures, or none (default: the built-in ones)" },
    [OUT] = { "out", "DIR", "write results and reports there" },
    [FORMAT] = { "format", "text|tap", "of standard output" },
    [TIME] = { "time", "S", "seconds to spend (default: 60)" },
    [KERNELS] = { "count", "N", "kernels to run on each device" },
    [SCREEN] = { "screen", "SEL", "run a kernel only once it has ended on this CPU device" },
    [JSON] = { "json", NULL, "print JSON, with more detail" },
    [SOURCE] = { "source", NULL, "with --json, add each test's kernels and their -D options" },
    [HELP] = { "help", NULL, "print this" },
};

static bool takes(const struct command *command, enum option_id id)
{
    char *all = format_string(" %shelp ", command->options),
         *one = format_string(" %s ", table[id].name);
    bool found = strstr(all, one);

    free(all);
    free(one);
    return found;
}

static _Noreturn void print_help(const struct command *command)
{
    printf("Usage: clcheck %s %s%s[OPTIONS]\n%s\n\n", command->name, command->operands,
           *command->operands ? " " : "", command->summary);
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (takes(command, id))
            printf("  --%s %-*s %s\n", table[id].name, 17 - (int)strlen(table[id].name),
                   table[id].value ? table[id].value : "", table[id].help);
    fflush(stdout);
    _Exit(EXIT_EXPECTED);
}

static void refuse_if(const char *problem, enum option_id id, const char *value)
{
    if (problem)
        fatal("--%s '%s': %s", table[id].name, value, problem);
}

static uint64_t number(enum option_id id, const char *value, uint64_t low, uint64_t high)
{
    uint64_t parsed;

    if (!parse_u64(value, &parsed) || parsed < low || parsed > high)
        fatal("--%s '%s': expected a whole number from %" PRIu64 " to %" PRIu64, table[id].name,
              value, low, high);
    return parsed;
}

static double seconds(enum option_id id, const char *value)
{
    char *end;
    double parsed = strtod(value, &end);

    refuse_if(end == value || *end || !(parsed >= 0 && parsed < 1e9)
                  ? "expected a number of seconds"
                  : NULL,
              id, value);
    return parsed;
}

static void parse_shard(const char *value, struct settings *s)
{
    char *copy = copy_string(value), *rest = copy, *first = next_field(&rest, '/');
    uint64_t shard = 0, count = 0;
    bool valid = rest && parse_u64(first, &shard) && parse_u64(rest, &count) && shard >= 1 &&
                 shard <= count && count <= MOST_SHARDS;

    free(copy);
    refuse_if(valid ? NULL : "expected K/N, with K from 1 to N, and N at most 1000", SHARD, value);
    s->shard = (size_t)shard;
    s->shard_count = (size_t)count;
}

static void apply(struct options *o, enum option_id id, const char *value)
{
    static const char *const formats[] = { [FORMAT_TEXT] = "text", [FORMAT_TAP] = "tap" };
    struct settings *s = &o->settings;
    struct string_list *const lists[OPTION_COUNT] = {
        [DEVICE] = &s->selectors, [ICD] = &s->icds, [EXCLUDE] = &s->excluded
    };
    const char **const strings[OPTION_COUNT] = {
        [BUILD_OPTIONS] = &s->build_options,
        [TEXT] = &s->text_file,
        [WORDS] = &s->words,
        [WRAPPER] = &s->wrapper,
        [DUMP] = &s->dump_directory,
        [EXPECTED] = &s->expected,
        [OUT] = &o->out,
        [SCREEN] = &o->screen,
    };
    bool *const flags[OPTION_COUNT] = {
        [FAIL_FAST] = &s->fail_fast, [DRY_RUN] = &o->dry_run,       [RESUME] = &o->resume,
        [JSON] = &o->json,           [SOURCE] = &o->source,         [SEED] = &o->seed_given,
        [TIME] = &o->time_given,     [TIMEOUT] = &o->timeout_given,
    };
    int choice;

    if (table[id].value && !*value && id != BUILD_OPTIONS)
        fatal("--%s: the value is empty", table[id].name);
    if (lists[id])
        APPEND(lists[id]->strings, lists[id]->count, value);
    if (strings[id])
        *strings[id] = *value ? value : NULL;
    if (flags[id])
        *flags[id] = true;
    switch (id) {
    case PROFILE:
        choice = find_name(profile_names, PROFILE_COUNT, value);
        refuse_if(choice < 0 ? "expected smoke, default or full" : NULL, id, value);
        s->shapes.profile = (enum profile)choice;
        break;
    case FORMAT:
        choice = find_name(formats, COUNT(formats), value);
        refuse_if(choice < 0 ? "expected text or tap" : NULL, id, value);
        o->format = (enum format)choice;
        break;
    case LOCAL:
        refuse_if(size_list_parse(value, &s->shapes.local), id, value);
        break;
    case GLOBAL:
        refuse_if(global_size_parse(value, &s->shapes.global), id, value);
        break;
    case OFFSET:
        refuse_if(extent_parse(value, 0, MAX_OFFSET, &s->shapes.offset), id, value);
        break;
    case SEED:
        s->seed = number(id, value, 0, UINT64_MAX);
        break;
    case SHARD:
        parse_shard(value, s);
        break;
    case REPEAT:
        s->repeat = number(id, value, 1, MOST_REPEATS);
        break;
    case JOBS:
        s->jobs = number(id, value, 1, MOST_JOBS);
        break;
    case KERNELS:
        o->count = number(id, value, 1, INT64_MAX);
        break;
    case TIME:
        o->time = seconds(id, value);
        break;
    case TIMEOUT:
        s->timeout = seconds(id, value);
        break;
    default:
        break;
    }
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

static struct options defaults(void)
{
    const char *fork = getenv("CK_FORK");
    uint64_t entropy =
        hash_number(hash_number((uint64_t)time(NULL), (uint64_t)getpid()), (uint64_t)(now() * 1e6));
    cpu_set_t usable;
    int processors = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;

    return (struct options){ .time = 60,
                             .settings = {
                                 .shapes.profile = PROFILE_DEFAULT,
                                 .seed = entropy % 1000000000,
                                 .repeat = 1,
                                 .jobs = (uint64_t)MIN(processors, 16),
                                 .timeout = DEFAULT_TIMEOUT,
                                 .in_process = fork && strcasecmp(fork, "no") == 0,
                             } };
}

/* getopt takes any unambiguous abbreviation, which a later option could make ambiguous. */
static bool is_spelled_out(const char *word, enum option_id id)
{
    return strcspn(word + 2, "=") == strlen(table[id].name);
}

struct options options_parse(const struct command *command, int argc, char **argv)
{
    enum { FIRST = 256 };
    struct option known[OPTION_COUNT + 1] = { 0 };
    struct options o = defaults();
    struct string_list *operands = &o.settings.patterns;
    size_t count = 0;

    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (takes(command, id))
            known[count++] =
                (struct option){ table[id].name, table[id].value ? required_argument : no_argument,
                                 NULL, FIRST + (int)id };
    for (int at = 1, found; (found = getopt_long(argc, argv, "-:h", known, NULL)) != -1;
         at = optind) {
        if (found == 1)
            APPEND(operands->strings, operands->count, optarg);
        else if (found == ':')
            fatal("%s needs a value", argv[at]);
        else if (found == 'h' || found == FIRST + HELP)
            print_help(command);
        else if (found < FIRST || !is_spelled_out(argv[at], (enum option_id)(found - FIRST)))
            fatal("unknown option '%s'; see 'clcheck %s --help'", argv[at], command->name);
        else
            apply(&o, (enum option_id)(found - FIRST), optarg ? optarg : "");
    }
    for (; optind < argc; optind++)
        APPEND(operands->strings, operands->count, argv[optind]);
    if (operands->count && !*command->operands)
        fatal("'%s' takes no operand, but got '%s'", command->name, operands->strings[0]);
    check_dimensions(&o.settings.shapes);
    return o;
}

void options_free(struct options *options)
{
    struct settings *s = &options->settings;

    free(s->patterns.strings);
    free(s->excluded.strings);
    free(s->selectors.strings);
    free(s->icds.strings);
    free(s->files.strings);
    free(s->shapes.local.ranges);
}

void print_json(json_t *value)
{
    json_dumpf(value, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(value);
}
