/* Short ways to read and write JSON objects. A getter takes a missing or mistyped key for an empty
 * value. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "suite/base/text.h"

#include <jansson.h>

#define AUTO_DECREF AUTO(json_decrefp)
/* As Jansson's own loops, but these declare their variables. */
#define FOR_EACH_ELEMENT(i, value, array)                                                          \
    for (size_t i = 0, once_##i = 1; once_##i; once_##i = 0)                                       \
        for (json_t * value; ((value) = json_array_get(array, i)); (i)++)
#define FOR_EACH_MEMBER(key, value, object)                                                        \
    for (const char *key, *once_##key = ""; once_##key; once_##key = NULL)                         \
        for (json_t * value, *of_##key = (json_t *)(object); of_##key; of_##key = NULL)            \
            json_object_foreach(of_##key, key, value)

const char *json_get_string(const json_t *object, const char *key);
/* 0 for a negative number too. */
uint64_t json_get_count(const json_t *object, const char *key);
bool json_get_flag(const json_t *object, const char *key);
/* Does nothing if `string` is NULL. */
void json_set_string(json_t *object, const char *key, const char *string);
void json_set_count(json_t *object, const char *key, uint64_t count);
/* As a string, since JSON's readers lose the low bits of large numbers. */
void json_set_seed(json_t *object, uint64_t seed);
bool json_get_seed(const json_t *object, uint64_t *seed);

/* Any bytes, in hexadecimal; null for NULL. */
json_t *json_of_bytes(const void *bytes, size_t length);
/* Its `data` is NULL unless the value is a string. To be freed. */
struct text bytes_of_json(const json_t *value);
/* A string that need not be UTF-8; null for NULL. */
json_t *json_of_text(const char *string);
/* To be freed. */
char *text_of_json(const json_t *value);
/* A string where that is UTF-8, or else an object with its "bytes". */
json_t *json_of_word(const char *string);
/* NULL for any other value. To be freed. */
char *word_of_json(const json_t *value);

#endif
