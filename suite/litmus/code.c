/* The body of one thread: a small part of OpenCL C, which becomes operations on registers. */
#include "suite/litmus/reader.h"
#include "suite/litmus/words.h"

struct memory_name *find_memory(struct reader *r, const char *name)
{
    for (unsigned i = 0; i < r->name_count; i++)
        if (strcmp(r->names[i].name, name) == 0)
            return &r->names[i];
    return NULL;
}

int find_register(const struct litmus_thread *thread, const char *name)
{
    for (unsigned i = 0; i < thread->register_count; i++)
        if (strcmp(thread->registers[i], name) == 0)
            return (int)i;
    return -1;
}

/* ---- Operations ---- */

static struct litmus_term constant(int32_t value)
{
    return (struct litmus_term){ false, value };
}

static struct litmus_term in_register(unsigned number)
{
    return (struct litmus_term){ true, (int32_t)number };
}

static void require_room(struct reader *r, unsigned count, const char *what)
{
    if (count == LITMUS_OPERATIONS)
        refuse(r, "a thread is above the limit of %d %s", LITMUS_OPERATIONS, what);
}

static unsigned new_register(struct reader *r, const char *name)
{
    struct litmus_thread *t = r->thread;

    require_room(r, t->register_count, "variables and intermediate values");
    snprintf(t->registers[t->register_count], LITMUS_NAME, "%s", name);
    return t->register_count++;
}

/* An operation whose operands are read next. */
static struct litmus_operation begin(const struct reader *r, enum litmus_kind kind)
{
    return (struct litmus_operation){ .kind = kind,
                                      .statement = r->statement,
                                      .operands = r->thread->operation_count,
                                      .line = r->previous.line };
}

/* Returns its result, where it has one. */
static struct litmus_term emit(struct reader *r, struct litmus_operation op)
{
    struct litmus_thread *t = r->thread;

    require_room(r, t->operation_count, "operations");
    /* Atomic Operations: that is the scope of all that the host does. */
    op.scope = t->on_host && op.order != ORDER_PLAIN ? SCOPE_ALL_DEVICES : op.scope;
    count_events(r, op.kind == LITMUS_BARRIER ? 2 : op.kind <= LITMUS_FENCE);
    if (op.kind == LITMUS_COMPUTE || (litmus_is_access(&op) && op.kind != LITMUS_STORE))
        op.result = new_register(r, "");
    t->operations[t->operation_count++] = op;
    return in_register(op.result);
}

static struct litmus_term compute(struct reader *r, enum litmus_operator combine,
                                  struct litmus_term a, struct litmus_term b)
{
    struct litmus_operation op = begin(r, LITMUS_COMPUTE);

    op.combine = combine;
    op.a = a;
    op.b = b;
    return emit(r, op);
}

/* The operation that has just made the value puts it there itself. */
static void assign(struct reader *r, unsigned number, struct litmus_term value)
{
    struct litmus_thread *t = r->thread;
    const struct litmus_operation *last = &t->operations[MAX(t->operation_count, 1) - 1];
    bool is_fresh = value.is_register && !*t->registers[value.value] &&
                    last->result == (unsigned)value.value && last->result + 1 == t->register_count;

    if (!is_fresh)
        compute(r, LITMUS_SECOND, constant(0), value);
    t->operations[t->operation_count - 1].result = number;
    t->register_count--;
}

/* ---- Addresses and arguments ---- */

static struct litmus_term read_expression(struct reader *r);

static const struct memory_name *parameter_named(struct reader *r, const char *name)
{
    const struct memory_name *memory = find_memory(r, name);

    return memory && memory->threads & 1U << (r->thread - r->p->threads) ? memory : NULL;
}

static void locate(struct reader *r, struct litmus_operation *op, const char *name,
                   struct litmus_term index)
{
    const struct memory_name *memory = parameter_named(r, name);

    if (!memory)
        refuse(r, "'%s' is no parameter of this thread", name);
    if (!index.is_register && (uint32_t)index.value >= memory->count)
        refuse(r, "'%s' has no element %d", name, (int)index.value);
    op->location = memory->first + (index.is_register ? 0 : (unsigned)index.value);
    op->span = index.is_register ? memory->count : 1;
    op->index = index.is_register ? index : constant(0);
}

/* "x[i]". */
static void read_element(struct reader *r, struct litmus_operation *op, const char *what)
{
    const struct name name = read_name(r, what);

    expect_token(r, "[");
    locate(r, op, name.text, read_expression(r));
    expect_token(r, "]");
}

/* "x", or with `may_add` also "x + i" or "&x[i]". */
static void read_pointer(struct reader *r, struct litmus_operation *op, bool may_add)
{
    if (may_add && accept_token(r, "&")) {
        read_element(r, op, "an array");
        return;
    }
    const struct name name = read_name(r, "a parameter");
    locate(r, op, name.text, may_add && accept_token(r, "+") ? read_expression(r) : constant(0));
}

static enum litmus_order read_order(struct reader *r)
{
    expect_token(r, ",");
    return expect_any(r, order_words, ORDER_COUNT, "a memory order");
}

static enum litmus_scope read_scope(struct reader *r)
{
    return accept_token(r, "memory_scope_all_devices")
               ? SCOPE_ALL_DEVICES
               : expect_any(r, scope_words, SCOPE_COUNT, "a memory scope");
}

static unsigned read_flags(struct reader *r)
{
    static const char *const flags[REGION_COUNT] = { "CLK_GLOBAL_MEM_FENCE",
                                                     "CLK_LOCAL_MEM_FENCE" };
    unsigned regions = 0;

    do
        regions |= REGION_BIT(
            expect_any(r, flags, REGION_COUNT, "CLK_GLOBAL_MEM_FENCE or CLK_LOCAL_MEM_FENCE"));
    while (accept_token(r, "|"));
    return regions;
}

/* ---- Calls ---- */

/* Herd's files give a failure an order that releases, and mean the rest of it. */
static void read_orders(struct reader *r, struct litmus_operation *op)
{
    op->order = read_order(r);
    const bool acquires = op->order == ORDER_ACQUIRE || op->order == ORDER_ACQ_REL,
               releases = op->order == ORDER_RELEASE || op->order == ORDER_ACQ_REL;

    if ((op->kind == LITMUS_LOAD && releases) || (op->kind == LITMUS_STORE && acquires))
        refuse(r, "a %s cannot have %s", op->kind == LITMUS_LOAD ? "load" : "store",
               order_words[op->order]);
    if (op->kind == LITMUS_COMPARE) {
        enum litmus_order failure = read_order(r);

        op->failure_order = failure == ORDER_RELEASE   ? ORDER_RELAXED
                            : failure == ORDER_ACQ_REL ? ORDER_ACQUIRE
                                                       : failure;
        if (op->order != ORDER_SEQ_CST &&
            op->failure_order > (acquires ? ORDER_ACQUIRE : ORDER_RELAXED))
            refuse(r, "the order of a failure is stronger than that of success");
    }
    if (accept_token(r, ","))
        op->scope = read_scope(r);
}

static void read_last_arguments(struct reader *r, struct litmus_operation *op)
{
    op->order = op->failure_order = ORDER_SEQ_CST;
    op->scope = SCOPE_DEVICE;
    if (op->kind != LITMUS_LOAD) {
        expect_token(r, ",");
        op->b = read_expression(r);
    }
    if (!op->implicit)
        read_orders(r, op);
    expect_token(r, ")");
}

static unsigned read_register(struct reader *r)
{
    const struct name name = read_name(r, "a variable");

    if (find_register(r->thread, name.text) < 0)
        refuse(r, "'%s' is not declared", name.text);
    return (unsigned)find_register(r->thread, name.text);
}

/* The expected value is a variable or plain memory, and gets the real one on a failure. */
static struct litmus_term finish_comparison(struct reader *r, struct litmus_operation op)
{
    struct litmus_operation expected = begin(r, LITMUS_LOAD), branch = begin(r, LITMUS_IF);

    expect_token(r, ",");
    const bool in_variable = accept_token(r, "&");
    if (!in_variable)
        read_pointer(r, &expected, true);
    op.a = in_variable ? in_register(read_register(r)) : emit(r, expected);
    read_last_arguments(r, &op);
    op.success = new_register(r, "");
    const struct litmus_term real = emit(r, op);

    branch.a = in_register(op.success);
    emit(r, branch);
    emit(r, begin(r, LITMUS_ELSE));
    expected.kind = LITMUS_STORE;
    expected.operands = op.operands;
    expected.b = real;
    if (in_variable)
        assign(r, (unsigned)op.a.value, real);
    else
        emit(r, expected);
    emit(r, begin(r, LITMUS_END));
    return in_register(op.success);
}

/* After the opening bracket. Only a whole statement can be a store. */
static struct litmus_term read_atomic(struct reader *r, struct token function, bool as_statement)
{
    struct litmus_operation op = begin(r, LITMUS_UPDATE);
    char name[2 * LITMUS_NAME];

    snprintf(name, sizeof name, "%.*s", function.length, function.start);
    op.implicit = !ends_with(name, "_explicit");
    name[strlen(name) - (op.implicit ? 0 : strlen("_explicit"))] = '\0';
    while (op.combine < LITMUS_OPERATOR_COUNT && !same_string(update_words[op.combine], name))
        op.combine++;
    op.weak = strcmp(name, "atomic_compare_exchange_weak") == 0;
    if (op.weak || strcmp(name, "atomic_compare_exchange_strong") == 0)
        op.kind = LITMUS_COMPARE;
    else if (strcmp(name, "atomic_load") == 0)
        op.kind = LITMUS_LOAD;
    else if (strcmp(name, "atomic_store") == 0 && as_statement)
        op.kind = LITMUS_STORE;
    else if (op.combine == LITMUS_OPERATOR_COUNT)
        refuse_at(r, function.line, "'%.*s' is no function %s", MIN(function.length, 60),
                  function.start,
                  as_statement ? "that the model knows" : "with a value that the model knows");
    op.combine = op.kind == LITMUS_UPDATE ? op.combine : LITMUS_SECOND;
    read_pointer(r, &op, true);
    if (op.kind == LITMUS_COMPARE)
        return finish_comparison(r, op);
    read_last_arguments(r, &op);
    return emit(r, op);
}

static void read_call(struct reader *r, struct token function, struct token label)
{
    const bool is_fence = token_is(function, "atomic_work_item_fence"),
               has_scope = token_is(function, "work_group_barrier");
    struct litmus_operation op = begin(r, is_fence ? LITMUS_FENCE : LITMUS_BARRIER);

    if (!is_fence && !has_scope && !token_is(function, "barrier")) {
        read_atomic(r, function, true);
        return;
    }
    if (!is_fence && (r->branches || r->thread->on_host))
        refuse_at(r, function.line, "a barrier cannot stand in a branch, or on the host");
    op.regions = read_flags(r);
    op.order = is_fence ? read_order(r) : ORDER_ACQ_REL;
    if (is_fence && !token_is(r->token, ","))
        refuse_token(r, "the fence's scope");
    op.scope = (is_fence || has_scope) && accept_token(r, ",") ? read_scope(r) : SCOPE_GROUP;
    if (!is_fence && op.scope < SCOPE_GROUP)
        refuse_at(r, function.line, "a barrier's scope must hold its work-group");
    expect_token(r, ")");
    emit(r, op);
    r->labels[r->thread - r->p->threads][r->thread->operation_count - 1] = label;
}

/* ---- Expressions ---- */

/* Whether the current token is a name, and this one comes after it. */
static bool is_name_before(struct reader *r, const char *text)
{
    const struct token token = r->token, previous = r->previous;

    if (token.kind != TOKEN_NAME)
        return false;
    advance(r);
    const bool is = token_is(r->token, text);
    r->token = token;
    r->previous = previous;
    r->at = token.start + token.length;
    r->line = token.line;
    return is;
}

/* Takes a name and the token after it. */
static bool accept_name_before(struct reader *r, const char *text, struct token *name)
{
    if (!is_name_before(r, text))
        return false;
    *name = r->token;
    advance(r);
    advance(r);
    return true;
}

/* "*x", "*(x + i)" or "x[i]". */
static bool accept_plain_access(struct reader *r, struct litmus_operation *op)
{
    op->line = r->token.line;
    if (is_name_before(r, "[")) {
        read_element(r, op, "a parameter");
        return true;
    }
    if (!accept_token(r, "*"))
        return false;
    const bool enclosed = accept_token(r, "(");
    read_pointer(r, op, enclosed);
    if (enclosed)
        expect_token(r, ")");
    return true;
}

static struct litmus_term read_operand(struct reader *r)
{
    struct litmus_operation load = begin(r, LITMUS_LOAD);
    struct litmus_term value;
    struct token function;

    descend(r);
    if (r->token.kind == TOKEN_NUMBER ||
        (token_is(r->token, "-") && *r->at >= '0' && *r->at <= '9')) {
        value = constant(read_number(r));
    } else if (accept_token(r, "-")) {
        value = compute(r, LITMUS_SUB, constant(0), read_operand(r));
    } else if (accept_token(r, "!")) {
        value = compute(r, LITMUS_EQUAL, read_operand(r), constant(0));
    } else if (accept_token(r, "(")) {
        value = read_expression(r);
        expect_token(r, ")");
    } else if (accept_plain_access(r, &load)) {
        value = emit(r, load);
    } else if (accept_name_before(r, "(", &function)) {
        value = read_atomic(r, function, false);
    } else {
        value = in_register(read_register(r));
    }
    r->depth--;
    return value;
}

static const struct binary {
    const char *sign;
    unsigned precedence;
    enum litmus_operator combine;
    bool swapped, logical;
} binaries[] = {
    { "||", 1, LITMUS_OR, .logical = true },
    { "&&", 2, LITMUS_AND, .logical = true },
    { "|", 3, .combine = LITMUS_OR },
    { "^", 4, .combine = LITMUS_XOR },
    { "&", 5, .combine = LITMUS_AND },
    { "==", 6, .combine = LITMUS_EQUAL },
    { "!=", 6, .combine = LITMUS_UNEQUAL },
    { "<", 7, .combine = LITMUS_LESS },
    { ">", 7, LITMUS_LESS, .swapped = true },
    { ">=", 7, .combine = LITMUS_NOT_LESS },
    { "<=", 7, LITMUS_NOT_LESS, .swapped = true },
    { "+", 8, .combine = LITMUS_ADD },
    { "-", 8, .combine = LITMUS_SUB },
    { "*", 9, .combine = LITMUS_MUL },
};

static const struct binary *accept_binary(struct reader *r, unsigned above)
{
    for (const struct binary *b = binaries; b < binaries + COUNT(binaries); b++)
        if (b->precedence > above && accept_token(r, b->sign))
            return b;
    return NULL;
}

static struct litmus_term read_above(struct reader *r, unsigned precedence)
{
    struct litmus_term left = read_operand(r);

    for (const struct binary *b; (b = accept_binary(r, precedence));) {
        const unsigned events = r->events;
        struct litmus_term right = read_above(r, b->precedence);

        if (b->logical && r->events != events)
            refuse(r, "memory is accessed after %s; use another 'if'", b->sign);
        if (b->logical) {
            left = compute(r, LITMUS_UNEQUAL, left, constant(0));
            right = compute(r, LITMUS_UNEQUAL, right, constant(0));
        }
        left = compute(r, b->combine, b->swapped ? right : left, b->swapped ? left : right);
    }
    return left;
}

static struct litmus_term read_expression(struct reader *r)
{
    return read_above(r, 0);
}

/* ---- Statements ---- */

static void read_statement(struct reader *r);

/* The question knows a variable only by its name, so those of one name are one. */
static void read_declaration(struct reader *r)
{
    do {
        const struct name name = read_name(r, "a variable's name");

        if (parameter_named(r, name.text))
            refuse(r, "'%s' is a parameter already", name.text);
        int known = find_register(r->thread, name.text);
        unsigned number = known < 0 ? new_register(r, name.text) : (unsigned)known;

        if (r->in_scope >> number & 1)
            refuse(r, "'%s' is declared already", name.text);
        r->in_scope |= UINT64_C(1) << number;
        r->statement = r->thread->operation_count;
        if (accept_token(r, "="))
            assign(r, number, read_expression(r));
    } while (accept_token(r, ","));
}

static void read_branches(struct reader *r)
{
    struct litmus_operation op = begin(r, LITMUS_IF);

    expect_token(r, "(");
    op.a = read_expression(r);
    expect_token(r, ")");
    emit(r, op);
    r->branches++;
    read_statement(r);
    if (accept_token(r, "else")) {
        emit(r, begin(r, LITMUS_ELSE));
        read_statement(r);
    }
    r->branches--;
    emit(r, begin(r, LITMUS_END));
}

static void read_simple_statement(struct reader *r, struct token label)
{
    struct litmus_operation store = begin(r, LITMUS_STORE);
    struct token function;

    if (accept_token(r, "int")) {
        read_declaration(r);
    } else if (accept_name_before(r, "(", &function)) {
        read_call(r, function, label);
    } else if (accept_plain_access(r, &store)) {
        expect_token(r, "=");
        store.b = read_expression(r);
        emit(r, store);
    } else if (is_name_before(r, "=")) {
        unsigned number = read_register(r);

        advance(r);
        assign(r, number, read_expression(r));
    } else if (!token_is(r->token, ";")) {
        refuse_token(r, "'}', or a statement on values of type int");
    }
    expect_token(r, ";");
}

static void read_block(struct reader *r)
{
    const uint64_t outer = r->in_scope;

    while (!accept_token(r, "}"))
        read_statement(r);
    r->in_scope = outer;
}

static void read_statement(struct reader *r)
{
    static const char *const loops[] = { "while", "for", "do", "goto" };
    struct token label = { 0 };

    descend(r);
    r->statement = r->thread->operation_count;
    accept_name_before(r, ":", &label);
    if (accept_any(r, loops, COUNT(loops)) >= 0)
        refuse(r, "the model has no loops; write one turn of it with 'if'");
    if (accept_token(r, "if"))
        read_branches(r);
    else if (accept_token(r, "{"))
        read_block(r);
    else
        read_simple_statement(r, label);
    r->depth--;
}

void read_thread_code(struct reader *r)
{
    r->in_code = true;
    r->in_scope = 0;
    expect_token(r, "{");
    while (!token_is(r->token, "}"))
        read_statement(r);
    r->in_code = false;
    advance(r);
}
