/* The calls that a test's kernel makes, and where each has its operands and results. A call and its
 * operands have the same place, each in its own buffer. */
#ifndef MATH_LAYOUT_H
#define MATH_LAYOUT_H

#include "suite/math/recipes.h"

enum path {
    PATH_LOADED,
    PATH_UNIFORM,   /* all items of a group pass the same operands */
    PATH_DIVERGENT, /* only some items make the call */
    PATH_FOLDED,    /* the first item makes several calls, on literals */
};

/* Of a second result, or of the halves that are loaded or stored. */
enum address_space { IN_PRIVATE, IN_GLOBAL, IN_LOCAL, IN_GENERIC };

/* The calls on literals that `default` has of a function. */
#define LITERALS_OF_FUNCTION 8

/* One call in the kernel's text; or on literals, a few. */
struct site {
    struct subject subject;
    size_t subject_number; /* the sites of one subject follow each other */
    unsigned width;
    enum path path;
    enum address_space space;
    /* A function takes its `scalars` as such, and a formula's loop has a constant length. */
    bool is_variant;
    size_t literal_count;
    const bool *left_out;         /* for each call on literals, or NULL */
    size_t start, start_per_item; /* in elements */
};

struct layout {
    struct site *sites;
    size_t count;
    size_t size, size_per_item; /* of each buffer */
};

/* The caller frees `sites`. */
struct layout layout_of(const struct recipe *recipe);
/* After sites were taken out. */
void place_sites(struct layout *layout);

/* Elements from one call to the next: a vector of three takes four. */
unsigned site_stride(const struct site *site);
/* 1 where that is a scalar. */
unsigned argument_width(const struct site *site, unsigned argument);
unsigned output_width(const struct site *site);
/* The type of a buffer's elements. A truth has that of a vector's. */
enum type argument_type(const struct subject *s, unsigned argument);
enum type output_type(const struct subject *s, unsigned output);
bool has_loop(const struct subject *s);
/* NULL if no site goes by that path, or has its pointer in local memory, or has a loop. */
const struct site *site_by_path(const struct layout *layout, enum path path);
const struct site *site_in_local_memory(const struct layout *layout);
const struct site *site_with_loop(const struct layout *layout);
/* Such as "float4, divergent". */
void add_site_name(struct text *text, const struct site *site);

#endif
