/* Shapes: their spelling, and the way from a planned shape to a real one. */
#ifndef CASE_SHAPE_H
#define CASE_SHAPE_H

#include "suite/base/json.h"
#include "suite/case/clcheck.h"

#define MAX_EXTENT ((size_t)INT32_MAX)
#define MAX_GROUP_ITEMS ((size_t)1 << 16)
/* Of a built-in test. */
#define MAX_ITEMS ((size_t)1 << 24)
#define MAX_OFFSET ((size_t)1 << 30)

/* One to three numbers, spelled 7 or 4x3x2. `dims` is 0 where none was given. */
struct extent {
    unsigned dims;
    size_t at[3];
};

enum size_kind { LOCAL_EXACT, LOCAL_MAX, LOCAL_MULTIPLE, LOCAL_AUTO };

/* A local size, which may be known only after a build: max-1 is { LOCAL_MAX, .adjust = -1 }. */
struct local_size {
    enum size_kind kind;
    struct extent exact;
    int adjust;
};

/* A shape as it is planned. */
struct shape_request {
    struct local_size local;
    struct extent global; /* if not given, `groups` times the local size */
    struct extent offset;
    size_t groups[3];
    bool non_uniform; /* cut the last group of each dimension short */
};

/* Local sizes as --local spells them. `last` is above 0 for a range that starts at `size`. */
struct size_range {
    struct local_size size;
    size_t last;
};

struct size_list {
    struct size_range *ranges;
    size_t count;
};

struct spelling {
    char text[72];
};

/* The parsers return NULL, or what is wrong. */
const char *extent_parse(const char *string, size_t lowest, size_t highest, struct extent *extent);
const char *global_size_parse(const char *string, struct extent *extent);
const char *local_size_parse(const char *string, struct local_size *size);
/* Adds to `list`. "all" is the range from 1 to MAX_GROUP_ITEMS. */
const char *size_list_parse(const char *string, struct size_list *list);

/* The inputs of every case rest on it, so it must never change. */
uint64_t hash_shape(uint64_t hash, const struct shape *shape);
uint64_t hash_size_list(uint64_t hash, const struct size_list *list);
size_t extent_items(const struct extent *extent);
struct spelling spell_sizes(unsigned dims, const size_t *sizes);
struct spelling spell_local_size(const struct local_size *size);
/* The local size of a real shape: numbers, or "auto". */
struct spelling spell_local(const struct shape *shape);

/* Fills in the unused dimensions and the totals. */
void shape_complete(struct shape *shape);
size_t shape_groups_along(const struct shape *shape, unsigned d);
bool shape_is_uniform(const struct shape *shape);
bool shape_has_offset(const struct shape *shape);
/* The group that holds this slot. */
struct group shape_find_slot(const struct shape *shape, size_t slot);

bool request_is_symbolic(const struct shape_request *request);
/* `items` stands for the local size where that is symbolic. */
struct shape request_resolve(const struct shape_request *request, size_t items);
/* The request that gives exactly this shape. */
struct shape_request request_for(const struct shape *shape);
/* NULL if the test accepts the shape, or else why not. */
const char *shape_refusal(const struct test *test, const struct shape *shape);
/* So many items, or for a test that takes only powers of two, the one below. */
size_t accepted_below(const struct test *test, size_t items);

void shape_to_json(const struct shape *shape, json_t *object);
/* Returns NULL, or what is wrong with the object. */
const char *shape_from_json(const json_t *object, struct shape *shape);

#endif
