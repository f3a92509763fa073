/* Enough of the preprocessor to find the file that `#include NAME` means. Conditions are not
 * evaluated, so a name may have several definitions, and an operand several readings. */
#ifndef BASE_MACROS_H
#define BASE_MACROS_H

#include "suite/base/text.h"

/* A zeroed one is empty. */
struct macros {
    struct macro *definitions;
    size_t count;
};

/* `text` is what follows "#define", up to the end of its line. Returns a number that stands for
 * this definition. It is 0 for a build option, which holds until the source has another. */
unsigned macros_define(struct macros *macros, const char *text, bool is_option);
void macros_free(struct macros *macros);

/* One of a name's several definitions. The name lasts as long as the macros. */
struct macro_choice {
    const char *name;
    unsigned definition;
    size_t index, count; /* among the definitions of that name */
};

/* A zeroed one is before the first reading. */
struct reading {
    struct text expanded;
    struct macro_choice *choices;
    size_t choice_count, number;
};

/* Expands the text under the next choice of definitions. Returns false, and frees the reading,
 * after the last. */
bool next_reading(struct macros *macros, const char *text, struct reading *reading);

#endif
