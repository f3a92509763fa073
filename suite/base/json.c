#include "suite/base/json.h"

#include <inttypes.h>

const char *json_get_string(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

uint64_t json_get_count(const json_t *object, const char *key)
{
    json_int_t value = json_integer_value(json_object_get(object, key));
    return value < 0 ? 0 : (uint64_t)value;
}

void json_set_string(json_t *object, const char *key, const char *string)
{
    if (string)
        json_object_set_new(object, key, json_string(string));
}

void json_set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)MIN(count, INT64_MAX)));
}

void json_set_seed(json_t *object, uint64_t seed)
{
    char digits[24];

    snprintf(digits, sizeof digits, "%" PRIu64, seed);
    json_set_string(object, "seed", digits);
}

bool json_get_seed(const json_t *object, uint64_t *seed)
{
    const char *string = json_get_string(object, "seed");
    return string && parse_u64(string, seed);
}

bool json_get_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

json_t *json_of_bytes(const void *bytes, size_t length)
{
    static const char digits[] = "0123456789abcdef";
    const unsigned char *from = bytes;

    if (!bytes)
        return json_null();
    char *hex AUTO_FREE = allocate(length + 1, 2);
    for (size_t i = 0; i < length; i++) {
        hex[2 * i] = digits[from[i] / 16];
        hex[2 * i + 1] = digits[from[i] % 16];
    }
    return json_stringn_nocheck(hex, 2 * length);
}

static unsigned digit_value(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10) % 16;
}

struct text bytes_of_json(const json_t *value)
{
    const char *hex = json_string_value(value);
    size_t length = json_string_length(value) / 2;

    if (!hex)
        return (struct text){ 0 };
    unsigned char *bytes = allocate(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        bytes[i] = (unsigned char)(16 * digit_value(hex[2 * i]) + digit_value(hex[2 * i + 1]));
    return (struct text){ (char *)bytes, length, length + 1 };
}

json_t *json_of_text(const char *string)
{
    if (!string)
        return json_null();
    json_t *value = json_string(string);
    return value ? value : json_pack("{so}", "bytes", json_of_bytes(string, strlen(string)));
}

char *text_of_json(const json_t *value)
{
    if (json_is_object(value))
        return bytes_of_json(json_object_get(value, "bytes")).data;
    return copy_string(json_string_value(value));
}

json_t *json_of_word(const char *string)
{
    json_t *plain = json_string(string);

    return plain ? plain : json_pack("{so}", "bytes", json_of_text(string));
}

char *word_of_json(const json_t *value)
{
    return json_is_string(value) ? copy_string(json_string_value(value))
                                 : text_of_json(json_object_get(value, "bytes"));
}
