#include "stored/field_json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *number_to_json(const Field *field, int64_t value)
{
    value = clamp_int64(value, field->low, field->high);
    if (field->choice_name == flag_name)
        return json_boolean(value);
    if (field->choice_name && *field->choice_name((int)value))
        return json_string(field->choice_name((int)value));
    return field->scale ? json_real((double)value / field->scale) : json_integer(value);
}

static json_t *value_to_json(const Field *field, const char *place)
{
    switch (field->kind) {
    case FIELD_INT:
        return number_to_json(field, field_load(field, place));
    case FIELD_WIDE:
        return json_sprintf("%016" PRIx64, *(const uint64_t *)place);
    case FIELD_TEXT:
        return json_string(text_is_utf8(place) ? place : "");
    default:
        return fields_to_json(field->members, place);
    }
}

static json_t *field_to_json(const Field *field, const char *object)
{
    if (!field->capacity)
        return value_to_json(field, object + field->offset);
    json_t *items = field->index_name ? json_object() : json_array();
    for (int i = 0; i < field_count(field, object); i++) {
        const char *place = object + field->offset + (size_t)i * field->size;
        if (!field->index_name)
            json_array_append_new(items, value_to_json(field, place));
        else if (*field->index_name(i))
            json_object_set_new_nocheck(items, field->index_name(i), value_to_json(field, place));
    }
    return items;
}

json_t *fields_to_json(const Field *fields, const void *object)
{
    json_t *json = json_object();
    for (const Field *field = fields; field->name; field++)
        json_object_set_new_nocheck(json, field->name, field_to_json(field, object));
    return json;
}

static bool number_from_json(const Field *field, char *place, const json_t *json, Error *error)
{
    double value = json_is_boolean(json)  ? json_is_true(json)
                   : json_is_number(json) ? round(json_number_value(json) * max_int(field->scale, 1))
                                          : NAN;
    if (json_is_string(json) && field->choice_name) {
        int choice = field_find_choice(field, json_string_value(json));
        if (choice == NONE)
            return error_set(error, "this version has no such choice");
        value = choice;
    }
    if (!(value >= (double)field->low && value <= (double)field->high))
        return error_set(error, "the value is out of range");
    field_store(field, place, (int64_t)value);
    return true;
}

static bool value_from_json(const Field *field, char *place, const json_t *json, Error *error)
{
    if (!json)
        return true;
    if (field->kind == FIELD_INT)
        return number_from_json(field, place, json, error);
    if (field->kind == FIELD_GROUP)
        return fields_from_json(field->members, place, json, error);
    if (!json_is_string(json))
        return error_set(error, "the value is not text");
    if (field->kind == FIELD_WIDE)
        *(uint64_t *)place = strtoull(json_string_value(json), NULL, 16);
    else
        text_copy(place, field->size, json_string_value(json));
    return true;
}

static bool field_from_json(const Field *field, char *object, const json_t *json, Error *error)
{
    if (!field->capacity)
        return value_from_json(field, object + field->offset, json, error);
    if (json_array_size(json) > (size_t)field->capacity)
        return error_set(error, "the list is longer than %d", field->capacity);
    if (field->is_list)
        *(int32_t *)(object + field->count_offset) = (int32_t)json_array_size(json);
    for (int i = 0; i < field_count(field, object); i++) {
        const json_t *item =
            field->index_name ? json_object_get(json, field->index_name(i)) : json_array_get(json, (size_t)i);
        if (!value_from_json(field, object + field->offset + (size_t)i * field->size, item, error))
            return false;
    }
    return true;
}

bool fields_from_json(const Field *fields, void *object, const json_t *json, Error *error)
{
    if (!json_is_object(json))
        return error_set(error, "a part is missing");
    for (const Field *field = fields; field->name; field++) {
        const json_t *value = json_object_get(json, field->name);
        if (value && !field_from_json(field, object, value, error))
            return error_locate(error, "%s", field->name);
    }
    return true;
}
