/* Writes a struct to a JSON object and reads it back, by a table of its fields. */
#ifndef BASE_RECORD_H
#define BASE_RECORD_H

#include "suite/base/json.h"

enum field_kind {
    FIELD_FLAG,   /* a bool */
    FIELD_MARK,   /* a bool that is written only if it is true */
    FIELD_NUMBER, /* an unsigned integer or an enum, of any size */
    /* The rest are strings, which the struct owns. NULL is not written. */
    FIELD_NAME,  /* read as one clean line, which is empty if the key is missing */
    FIELD_LINE,  /* the same, but NULL if it is missing */
    FIELD_TEXT,  /* read as clean text */
    FIELD_BYTES, /* kept exactly, also if it is not UTF-8 */
};

/* A table ends with a zeroed row. */
struct field {
    const char *key;
    enum field_kind kind;
    size_t offset, size;
};

#define KEYED_FIELD(key, type, member, kind)                                                       \
    {                                                                                              \
        key, FIELD_##kind, offsetof(type, member), sizeof(((type *)0)->member)                     \
    }
/* Its key is the member's name. */
#define FIELD(type, member, kind) KEYED_FIELD(#member, type, member, kind)

/* Adds the fields to the object, and returns that. */
json_t *record_write(json_t *object, const struct field *fields, const void *record);
/* A missing or mistyped key gives 0. */
void record_read(const json_t *object, const struct field *fields, void *record);
/* Gives a struct that was copied by assignment strings of its own. */
void record_copy_strings(const struct field *fields, void *record);
void record_free(const struct field *fields, void *record);

#endif
