#include "base/field.h"

#include <string.h>

const char *flag_name(int value)
{
    return value ? "on" : "off";
}

int field_find_choice(const Field *field, const char *name)
{
    for (int value = (int)field->low; value <= field->high && *name; value++)
        if (strcmp(field->choice_name(value), name) == 0)
            return value;
    return NONE;
}

int32_t field_count(const Field *field, const void *object)
{
    return field->is_list ? *(const int32_t *)((const uint8_t *)object + field->count_offset)
                          : max_int(field->capacity, 1);
}

static bool values_equal(const Field *field, const char *a, const char *b)
{
    if (field->kind == FIELD_GROUP)
        return fields_equal(field->members, a, b);
    return (field->kind == FIELD_TEXT ? strcmp(a, b) : memcmp(a, b, field->size)) == 0;
}

bool fields_equal(const Field *fields, const void *a, const void *b)
{
    for (const Field *field = fields; field->name; field++) {
        if (field_count(field, a) != field_count(field, b))
            return false;
        for (size_t i = 0, at = field->offset; i < (size_t)field_count(field, a); i++, at += field->size)
            if (!values_equal(field, (const char *)a + at, (const char *)b + at))
                return false;
    }
    return true;
}
