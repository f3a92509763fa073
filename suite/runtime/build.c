#include "suite/runtime/build.h"

#include "suite/base/files.h"
#include "suite/base/random.h"

#define LOG_IN_MESSAGE 3000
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

/* ---- For a person ---- */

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

static void dump_binary(const char *directory, cl_program program)
{
    size_t size = 0;

    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) != CL_SUCCESS)
        return;
    unsigned char *binary = allocate(size, 1);
    if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        write_file(directory, "binary", binary, size);
    free(binary);
}

static void dump_unit(const char *directory, const struct unit *u, size_t index, bool spirv)
{
    char *suffix = index ? format_string("-%zu", index) : copy_string("");
    char *source = format_string("source%s.cl", suffix),
         *module = format_string("module%s.%s", suffix, spirv ? "spv" : "bin");

    write_file(directory, source, u->source, strlen(u->source));
    if (u->module)
        write_file(directory, module, u->module, u->module_size);
    free(module);
    free(source);
    free(suffix);
}

/* Before the build, so that a crash of the compiler leaves its input behind. */
static char *dump_input(const struct build *b, const char *parent)
{
    const struct program *p = b->program;
    const char *file = base_name(p->units[0].file), *name = b->tc->name;
    enum route route = b->tc->route;
    uint64_t hash = 0;

    for (size_t u = 0; u < p->unit_count; u++)
        hash = hash_string(hash, p->units[u].source);
    char *directory =
        format_string("%s/%s/%.*s-%.*s-%08" PRIx32 "%s%s", parent, b->context->device->id,
                      (int)strcspn(name, "/"), name, (int)strcspn(file, "."), file,
                      (uint32_t)hash_string(hash, p->options), route == ROUTE_SOURCE ? "" : "-",
                      route == ROUTE_SOURCE ? "" : route_names[route]);
    make_directory(directory);
    for (size_t u = 0; u < p->unit_count; u++)
        dump_unit(directory, &p->units[u], u, route_is_spirv(route));
    write_file(directory, "options.txt", p->options, strlen(p->options));
    return directory;
}

/* ---- The calls ---- */

/* After a call that builds, compiles or links. */
static void judge_build(struct build *b, enum function function, const struct variable *program,
                        cl_int code)
{
    if (!b->dump && code == CL_SUCCESS)
        return;
    char *log = build_log(b, program->is.pointer);
    text_add(&b->logs, log);
    if (b->dump)
        write_file(b->dump, "build.log", b->logs.data, b->logs.length);
    if (code != CL_SUCCESS)
        result_set(b->c->result, CAUSE_BUILD_REFUSED, "%s returned %s (%d) with options %s\n%.*s",
                   function_name(function), cl_error_name(code), code, b->program->options,
                   LOG_IN_MESSAGE, trim(log));
    free(log);
}

static void translate(struct build *b, const struct variable *program, struct call call)
{
    const struct caller *c = b->c;

    if (!has_failed(c))
        judge_build(
            b, call.function, program,
            call_within(c, NULL, list_words(c->listing, "built(%s, ", program->name), ")", call));
}

static void build_whole(struct build *b, const struct variable *program)
{
    translate(b, program,
              OF(clBuildProgram, value_of(program), WORD(1), address_of(b->c, &b->context->id),
                 string(b->c, b->program->options), NONE, NONE));
}

static void load_binary(const struct build *b, struct operand size, const void *const *bytes,
                        const char *name, struct variable *made)
{
    const struct caller *c = b->c;

    CREATE(c, made, clCreateProgramWithBinary, value_of(&b->context->context), WORD(1),
           address_of(c, &b->context->id), size,
           spelled(c, bytes, "(const unsigned char *[]){ %s }", name), NONE);
}

static void create_unit(const struct build *b, const struct variable *context, size_t index,
                        struct variable *made)
{
    const struct caller *c = b->c;
    const struct unit *u = &b->program->units[index];
    const char *name = unit_name(c->listing, b->tc, b->index, index);

    if (!b->tc->offline)
        CREATE(c, made, clCreateProgramWithSource, value_of(context), WORD(1),
               spelled(c, &u->source, "(const char *[]){ %s }", name), NONE);
    else if (route_is_spirv(b->tc->route))
        CREATE(c, made, clCreateProgramWithIL, value_of(context), spelled(c, u->module, "%s", name),
               number(c, u->module_size));
    else
        load_binary(b, sizes(c, 1, &u->module_size), &u->module, name, made);
}

static void compile_and_link(struct build *b, const struct variable *context, struct variable *made)
{
    const struct caller *c = b->c;
    size_t count = b->program->unit_count;
    struct variable *objects = allocate(count, sizeof *objects);
    const struct variable **inputs = allocate(count, sizeof *inputs);
    void **room = allocate(count, sizeof *room);
    struct operand device = address_of(c, &b->context->id);

    for (size_t u = 0; u < count; u++) {
        objects[u] = variable(c, "cl_program", "%s_object%zu", made->name, u);
        inputs[u] = &objects[u];
        create_unit(b, context, u, &objects[u]);
        translate(b, &objects[u],
                  OF(clCompileProgram, value_of(&objects[u]), WORD(1), device,
                     string(c, b->program->options), WORD(0), NONE, NONE, NONE, NONE));
    }
    if (!has_failed(c)) {
        cl_int code =
            call_within(c, made, "", "",
                        OF(clLinkProgram, value_of(context), WORD(1), device, NONE,
                           number(c, count), list_of(c, inputs, count, room), NONE, NONE));
        list_line(c->listing, "built(%s, code);", made->name);
        judge_build(b, FUNCTION_clLinkProgram, made, code);
    }
    for (size_t u = 0; u < count; u++)
        release(c, FUNCTION_clReleaseProgram, &objects[u]);
    free(room);
    free(inputs);
    free(objects);
}

static void build_in(struct build *b, const struct variable *context, struct variable *made)
{
    if (b->tc->route == ROUTE_LINK || b->program->unit_count > 1) {
        compile_and_link(b, context, made);
    } else {
        create_unit(b, context, 0, made);
        build_whole(b, made);
    }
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
    load_binary(b, address_of(c, &size), &(const void *){ binary.is.pointer }, binary.name, made);
    build_whole(b, made);
    release(c, FUNCTION_free, &binary);
}

void build_program(const struct caller *c, const struct context *context,
                   const struct test_case *tc, size_t index, const char *dump_directory,
                   struct variable *made)
{
    struct build b = { c, context, tc, &tc->programs[index], index, NULL, { 0 } };

    b.dump = dump_directory ? dump_input(&b, dump_directory) : NULL;
    if (tc->route == ROUTE_BINARY && !tc->offline)
        build_save_and_load(&b, made);
    else
        build_in(&b, &context->context, made);
    if (b.dump && !has_failed(c))
        dump_binary(b.dump, made->is.pointer);
    text_free(&b.logs);
    free(b.dump);
}
