#include "base/field.h"

const char *flag_name(int value)
{
    return value ? "on" : "off";
}

int64_t field_load(const Field *field, const void *place)
{
    bool is_signed = field->low < 0;
    if (field->size == sizeof(uint8_t))
        return is_signed ? *(const int8_t *)place : *(const uint8_t *)place;
    if (field->high > INT32_MAX)
        return *(const uint32_t *)place;
    return *(const int32_t *)place;
}

void field_store(const Field *field, void *place, int64_t value)
{
    if (field->size == sizeof(uint8_t))
        *(uint8_t *)place = (uint8_t)value;
    else
        *(uint32_t *)place = (uint32_t)value;
}
