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

int64_t field_load(const Field *field, const void *place)
{
    bool is_signed = field->low < 0;
    if (field->size == sizeof(uint8_t))
        return is_signed ? *(const int8_t *)place : *(const uint8_t *)place;
    if (field->size == sizeof(int16_t))
        return *(const int16_t *)place;
    if (field->high > INT32_MAX)
        return *(const uint32_t *)place;
    return *(const int32_t *)place;
}

void field_store(const Field *field, void *place, int64_t value)
{
    if (field->size == sizeof(uint8_t))
        *(uint8_t *)place = (uint8_t)value;
    else if (field->size == sizeof(int16_t))
        *(int16_t *)place = (int16_t)value;
    else
        *(uint32_t *)place = (uint32_t)value;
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
