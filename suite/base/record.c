#include "suite/base/record.h"

union number {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
};

static uint64_t load_number(const struct field *f, const void *record)
{
    union number n = { 0 };

    memcpy(&n, (const char *)record + f->offset, f->size);
    return f->size == 1 ? n.u8 : f->size == 2 ? n.u16 : f->size == 4 ? n.u32 : n.u64;
}

static void store_number(const struct field *f, void *record, uint64_t value)
{
    const union number n = f->size == 1   ? (union number){ .u8 = (uint8_t)value }
                           : f->size == 2 ? (union number){ .u16 = (uint16_t)value }
                           : f->size == 4 ? (union number){ .u32 = (uint32_t)value }
                                          : (union number){ .u64 = value };

    memcpy((char *)record + f->offset, &n, f->size);
}

static char **string_in(const struct field *f, const void *record)
{
    return (char **)(void *)((char *)record + f->offset);
}

json_t *record_write(json_t *object, const struct field *fields, const void *record)
{
    for (const struct field *f = fields; f->key; f++) {
        if (f->kind == FIELD_BYTES && *string_in(f, record))
            json_object_set_new(object, f->key, json_of_text(*string_in(f, record)));
        else if (f->kind >= FIELD_NAME)
            json_set_string(object, f->key, *string_in(f, record));
        else if (f->kind == FIELD_NUMBER)
            json_set_count(object, f->key, load_number(f, record));
        else if (f->kind == FIELD_FLAG || load_number(f, record))
            json_object_set_new(object, f->key, json_boolean(load_number(f, record)));
    }
    return object;
}

static char *read_string(const json_t *value, enum field_kind kind)
{
    const char *string = json_string_value(value);

    if (kind == FIELD_BYTES)
        return text_of_json(value);
    if (!string)
        return kind == FIELD_NAME ? copy_string("") : NULL;
    return kind == FIELD_TEXT ? clean_text(string, strlen(string)) : clean_line(string);
}

void record_read(const json_t *object, const struct field *fields, void *record)
{
    for (const struct field *f = fields; f->key; f++) {
        if (f->kind >= FIELD_NAME)
            *string_in(f, record) = read_string(json_object_get(object, f->key), f->kind);
        else
            store_number(f, record,
                         f->kind == FIELD_NUMBER ? json_get_count(object, f->key)
                                                 : json_get_flag(object, f->key));
    }
}

void record_copy_strings(const struct field *fields, void *record)
{
    for (const struct field *f = fields; f->key; f++)
        if (f->kind >= FIELD_NAME)
            *string_in(f, record) = copy_string(*string_in(f, record));
}

void record_free(const struct field *fields, void *record)
{
    for (const struct field *f = fields; f->key; f++)
        if (f->kind >= FIELD_NAME)
            free(*string_in(f, record));
}
