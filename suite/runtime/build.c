/* Takes one program to the device, by its case's route. */
#include "suite/runtime/programs.h"

#include "suite/base/files.h"
#include "suite/result/likely_cause.h"

#define HOST_ALIGNMENT 64

struct build {
    const struct caller *c;
    const struct context *context;
    const struct test_case *tc;
    const struct program *program;
    size_t index;
    char *dump; /* the program's own directory, or NULL */
    struct text logs;
};

static char *build_log(const struct build *b, cl_program program)
{
    cl_device_id id = b->context->id.is.pointer;
    size_t size = 0;

    if (!program ||
        clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        size = 0;
    char *log = allocate(size + 1, 1);
    if (size)
        clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

/* After a call that builds, compiles or links. */
static void judge_build(struct build *b, enum function function, const struct variable *program,
                        cl_int code)
{
    if (!b->dump && code == CL_SUCCESS)
        return;
    char *log AUTO_FREE = build_log(b, program->is.pointer);
    text_add(&b->logs, log);
    if (b->dump)
        write_file(b->dump, "build.log", b->logs.data, b->logs.length);
    char *shortened AUTO_FREE = shortened_log(trim(log));
    if (lacks_memory(code, function_name(function)))
        cl_ok(code, function_name(function), b->c->result);
    else if (code != CL_SUCCESS)
        result_set(b->c->result, CAUSE_BUILD_REFUSED, "%s returned %s (%d)%s%s\n%s",
                   function_name(function), cl_error_name(code), code,
                   *b->program->options ? " with options " : "", b->program->options, shortened);
}

static void translate(struct build *b, const struct variable *program, struct call call)
{
    const struct caller *c = b->c;

    if (!has_failed(c))
        judge_build(
            b, call.function, program,
            call_within(c, NULL, list_words(c->listing, "built(%s, ", program->name), ")", call));
}

static void build_whole(struct build *b, const struct variable *program, const char *options)
{
    translate(b, program,
              OF(clBuildProgram, value_of(program), WORD(1), address_of(b->c, &b->context->id),
                 string(b->c, options), NONE, NONE));
}

static void load_binary(const struct build *b, const struct variable *context, struct operand size,
                        const void *const *bytes, const char *name, struct variable *made)
{
    const struct caller *c = b->c;

    CREATE(c, made, clCreateProgramWithBinary, value_of(context), WORD(1),
           address_of(c, &b->context->id), size,
           spelled(c, bytes, "(const unsigned char *[]){ %s }", name), NONE);
}

/* The cuts fall wherever they may, into a name too. A length of 0 means that the string has a NUL.
 */
static void create_from_pieces(const struct caller *c, const struct variable *context,
                               const char *source, const char *name, struct variable *made)
{
    const size_t half = strlen(source) / 2, lengths[] = { half, 1, 0 };
    const char *const pieces[] = { source, source + half, source + half + 1 };

    CREATE(c, made, clCreateProgramWithSource, value_of(context), number(c, COUNT(pieces)),
           spelled(c, pieces, "(const char *[]){ %s, %s + %zu, %s + %zu }", name, name, half, name,
                   half + 1),
           sizes(c, COUNT(lengths), lengths));
}

static void create_unit(const struct build *b, const struct variable *context, size_t index,
                        struct variable *made)
{
    const struct caller *c = b->c;
    const struct unit *u = &b->program->units[index];
    const char *name = unit_name(c->listing, b->tc, b->index, index);

    if (u->how.in_pieces)
        create_from_pieces(c, context, u->source, name, made);
    else if (!u->module)
        CREATE(c, made, clCreateProgramWithSource, value_of(context), WORD(1),
               spelled(c, &u->source, "(const char *[]){ %s }", name), NONE);
    else if (!case_takes_binaries(b->tc))
        CREATE(c, made, clCreateProgramWithIL, value_of(context), spelled(c, u->module, "%s", name),
               number(c, u->module_size));
    else
        load_binary(b, context, sizes(c, 1, &u->module_size), &u->module, name, made);
}

static void specialise(const struct build *b, const struct variable *program,
                       bool after_first_build)
{
    const struct specialisation *all = b->program->constants;

    for (size_t i = 0; i < b->program->constant_count; i++)
        if (all[i].after_first_build == after_first_build)
            CALL(b->c, clSetProgramSpecializationConstant, value_of(program),
                 number(b->c, all[i].id), number(b->c, type_size(all[i].value.type)),
                 values(b->c, &all[i].value));
}

static void save_binary(const struct caller *c, const struct variable *program,
                        struct variable *size, struct variable *binary)
{
    CALL(c, clGetProgramInfo, value_of(program), WORD(CL_PROGRAM_BINARY_SIZES),
         WORD(sizeof(size_t)), into(c, size), NONE);
    list_line(c->listing, "need(%s > 0, \"a driver that gives out binaries\");", size->name);
    if (!c->listing && !has_failed(c) && !size->is.size)
        result_set(c->result, CAUSE_CAPABILITY, "needs a driver that gives out binaries");
    CREATE(c, binary, aligned_alloc, number(c, HOST_ALIGNMENT),
           (struct operand){
               .number = (size->is.size | (HOST_ALIGNMENT - 1)) + 1,
               .text = list_words(c->listing, "(%s | %d) + 1", size->name, HOST_ALIGNMENT - 1) });
    CALL(c, clGetProgramInfo, value_of(program), WORD(CL_PROGRAM_BINARIES), WORD(sizeof(void *)),
         address_of(c, binary), NONE);
}

static void save_and_load_object(const struct build *b, const struct variable *context,
                                 struct variable *object)
{
    const struct caller *c = b->c;
    struct variable size = variable(c, "size_t", "%s_size", object->name),
                    binary = variable(c, "unsigned char *", "%s_binary", object->name),
                    loaded = variable(c, "cl_program", "%s_loaded", object->name);

    save_binary(c, object, &size, &binary);
    release(c, FUNCTION_clReleaseProgram, object);
    load_binary(b, context, address_of(c, &size), &(const void *){ binary.is.pointer }, binary.name,
                &loaded);
    release(c, FUNCTION_free, &binary);
    *object = loaded;
}

/* Some of a program's units, as the runtime has created them. */
struct selection {
    const struct variable **objects;
    void **room;
    size_t count;
};

static struct selection empty_selection(const struct build *b)
{
    size_t most = b->program->unit_count;
    return (struct selection){ allocate(most, sizeof(struct variable *)),
                               allocate(most, sizeof(void *)), 0 };
}

static void selection_free(struct selection *s)
{
    free(s->objects);
    free(s->room);
}

static void compile(struct build *b, const struct unit *unit, const struct variable *object,
                    const struct selection *headers)
{
    const struct caller *c = b->c;
    struct string_list names AUTO_FREE = { 0 };
    const char *text = "";

    for (const struct unit *u = b->program->units; u < b->program->units + b->program->unit_count;
         u++) {
        if (!u->how.header_name)
            continue;
        APPEND(names.strings, names.count, u->how.header_name);
        text = list_words(c->listing, "%s %s,", text, string(c, u->how.header_name).text);
    }
    translate(b, object,
              OF(clCompileProgram, value_of(object), WORD(1), address_of(c, &b->context->id),
                 string(c, unit->how.options), number(c, headers->count),
                 list_of(c, headers->objects, headers->count, headers->room),
                 names.count ? spelled(c, names.strings, "(const char *[]){%s }", text) : NONE,
                 NONE, NONE));
}

static void link_objects(struct build *b, const struct variable *context, struct operand options,
                         const struct selection *inputs, struct variable *made)
{
    const struct caller *c = b->c;

    if (has_failed(c))
        return;
    cl_int code =
        call_within(c, made, "", "",
                    OF(clLinkProgram, value_of(context), WORD(1), address_of(c, &b->context->id),
                       options, number(c, inputs->count),
                       list_of(c, inputs->objects, inputs->count, inputs->room), NONE, NONE));
    list_line(c->listing, "built(%s, code);", made->name);
    judge_build(b, FUNCTION_clLinkProgram, made, code);
}

static void compile_and_link(struct build *b, const struct variable *context, struct variable *made)
{
    const struct caller *c = b->c;
    const struct unit *units = b->program->units;
    size_t count = b->program->unit_count;
    struct variable *objects AUTO_FREE = allocate(count, sizeof *objects),
                             library = variable(c, "cl_program", "%s_library", made->name);
    struct selection headers AUTO(selection_free) = empty_selection(b),
                             members AUTO(selection_free) = empty_selection(b),
                             inputs AUTO(selection_free) = empty_selection(b);

    for (size_t u = 0; u < count; u++) {
        struct selection *its = units[u].how.header_name  ? &headers
                                : units[u].how.in_library ? &members
                                                          : &inputs;

        objects[u] = variable(c, "cl_program", "%s_object%zu", made->name, u);
        create_unit(b, context, u, &objects[u]);
        specialise(b, &objects[u], false);
        its->objects[its->count++] = &objects[u];
    }
    for (size_t u = 0; u < count; u++) {
        if (!units[u].how.header_name)
            compile(b, &units[u], &objects[u], &headers);
        if (units[u].how.saved)
            save_and_load_object(b, context, &objects[u]);
    }
    if (members.count) {
        link_objects(b, context, string(c, "-create-library"), &members, &library);
        inputs.objects[inputs.count++] = &library;
    }
    link_objects(b, context, NONE, &inputs, made);
    release(c, FUNCTION_clReleaseProgram, &library);
    for (size_t u = 0; u < count; u++)
        release(c, FUNCTION_clReleaseProgram, &objects[u]);
}

static void build_in(struct build *b, const struct variable *context, struct variable *made)
{
    const struct program *p = b->program;

    if (b->tc->route == ROUTE_LINK || p->unit_count > 1) {
        compile_and_link(b, context, made);
        return;
    }
    create_unit(b, context, 0, made);
    specialise(b, made, false);
    if (p->first_options) {
        char *first AUTO_FREE = format_string("%s %s", p->units->how.options, p->first_options);
        build_whole(b, made, first);
        specialise(b, made, true);
    }
    build_whole(b, made, p->units->how.options);
}

/* The context that built the program is gone by the time its binary is loaded. */
static void build_save_and_load(struct build *b, struct variable *made)
{
    const struct caller *c = b->c;
    struct variable context = variable(c, "cl_context", "%s_context", made->name),
                    original = variable(c, "cl_program", "%s_original", made->name),
                    size = variable(c, "size_t", "%s_size", made->name),
                    binary = variable(c, "unsigned char *", "%s_binary", made->name);

    create_context(c, b->context, &context);
    build_in(b, &context, &original);
    save_binary(c, &original, &size, &binary);
    release(c, FUNCTION_clReleaseProgram, &original);
    release(c, FUNCTION_clReleaseContext, &context);
    load_binary(b, &b->context->context, address_of(c, &size), &(const void *){ binary.is.pointer },
                binary.name, made);
    build_whole(b, made, b->program->units->how.options);
    release(c, FUNCTION_free, &binary);
}

void build_program(const struct caller *c, const struct context *context,
                   const struct test_case *tc, size_t index, const char *dump_directory,
                   struct variable *made)
{
    struct build b = { c, context, tc, &tc->programs[index], index, NULL, { 0 } };

    b.dump = dump_directory ? dump_input(tc, b.program, context->device, dump_directory) : NULL;
    if (tc->route == ROUTE_BINARY && !tc->offline)
        build_save_and_load(&b, made);
    else
        build_in(&b, &context->context, made);
    if (b.dump && !has_failed(c))
        dump_binary(b.dump, made->is.pointer);
    text_free(&b.logs);
    free(b.dump);
}
