/* The state of reading one .litmus file, as tokens.c, code.c and parse.c share it. */
#ifndef LITMUS_READER_H
#define LITMUS_READER_H

#include "reference/model/program.h"
#include "suite/base/text.h"

#include <setjmp.h>

struct token {
    enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_SIGN } kind;
    const char *start;
    int length;
    unsigned line;
};

struct name {
    char text[LITMUS_NAME];
};

/* A location or an array, as the file names it. */
struct memory_name {
    char name[LITMUS_NAME];
    unsigned first, count;
    unsigned threads; /* a bit for each that has it as a parameter */
};

struct reader {
    const char *path, *at;
    unsigned line, depth;
    struct token token, previous;
    bool in_code; /* where "(*" is mostly no comment */
    jmp_buf refused;
    char *problem;

    struct litmus *p;
    struct memory_name names[LITMUS_LOCATIONS];
    unsigned name_count, events;
    struct litmus_thread *thread;
    unsigned statement, branches; /* the thread's first operation of it; how many are open */
    uint64_t in_scope;            /* a bit for each of its variables */
    struct token labels[LITMUS_THREADS][LITMUS_OPERATIONS]; /* of barriers, by operation */
};

/* tokens.c. Each of these leaves by `refused` on a mistake. */
PRINTF_LIKE(3) _Noreturn void refuse_at(struct reader *r, unsigned line, const char *format, ...);
#define refuse(r, ...) refuse_at(r, (r)->previous.line, __VA_ARGS__)
/* "expected WHAT, but got" the current token. */
_Noreturn void refuse_token(struct reader *r, const char *what);
void advance(struct reader *r);
/* Passes over what is left of the current token's line, up to any comment. */
void skip_line(struct reader *r);
bool token_is(struct token token, const char *text);
bool accept_token(struct reader *r, const char *text);
void expect_token(struct reader *r, const char *text);
/* The index of the current token among the names, in which some may be NULL; or -1. */
int accept_any(struct reader *r, const char *const *names, size_t count);
/* The same, but it refuses any other token. */
unsigned expect_any(struct reader *r, const char *const *names, size_t count, const char *what);
struct name read_name(struct reader *r, const char *what);
/* It may have a minus sign. */
int32_t read_number(struct reader *r);
/* Around all that can be nested. */
void descend(struct reader *r);
void count_events(struct reader *r, unsigned count);

/* code.c */
struct memory_name *find_memory(struct reader *r, const char *name);
/* -1 if the thread has none of that name. */
int find_register(const struct litmus_thread *thread, const char *name);
/* From its opening brace. */
void read_thread_code(struct reader *r);

#endif
