#include "base/field_text.h"

#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <string.h>

const Field *fields_find(const Field *fields, const char *name, Error *error)
{
    NearestName nearest = {.typed = name};
    for (const Field *field = fields; field->name; field++) {
        if (text_same_name(field->name, name))
            return field;
        nearest_name_offer(&nearest, field->name);
    }
    error_set(error, "unknown name '%.60s'; did you mean '%s'?", name, nearest.name);
    return NULL;
}

static bool parse_choice(const Field *field, const char *text, int64_t *value)
{
    static const char *const flag_words[] = {"no", "yes", "false", "true", "0", "1"};
    for (*value = field->low; *value <= field->high; ++*value)
        if (text_same_name(text, field->choice_name((int)*value)))
            return true;
    for (int i = 0; field->choice_name == flag_name && i < COUNT_OF(flag_words); i++) {
        *value = i % 2;
        if (text_same_name(text, flag_words[i]))
            return true;
    }
    return false;
}

static bool parse_number(const Field *field, const char *text, int64_t *value)
{
    double number = 0;
    if (!text_to_number(text, &number) || (!field->scale && number != floor(number)))
        return false;
    number = round(number * max_int(field->scale, 1));
    if (number < (double)field->low || number > (double)field->high)
        return false;
    *value = (int64_t)number;
    return true;
}

bool field_parse(const Field *field, void *object, const char *text, Error *error)
{
    if (field->kind == FIELD_TEXT) {
        if (strlen(text) >= field->size)
            return error_set(error, "the text is longer than %u bytes", field->size - 1);
        text_copy((char *)object + field->offset, field->size, text);
        return true;
    }
    int64_t value = 0;
    if (!(field->choice_name ? parse_choice : parse_number)(field, text, &value)) {
        char allowed[320];
        field_describe_values(field, allowed, sizeof allowed);
        return error_set(error, "'%.60s' is not %s", text, allowed);
    }
    field_set(field, object, value);
    return true;
}

bool fields_assign(const Field *fields, void *object, const char *name, const char *text, Error *error)
{
    const Field *field = fields_find(fields, name, error);
    return field && (field_parse(field, object, text, error) || error_locate(error, "%s", field->name));
}

void fields_initialise(const Field *fields, void *object)
{
    Error error;
    for (const Field *field = fields; field->name; field++) {
        bool valid = !field->initial || field_parse(field, object, field->initial, &error);
        assert(valid);
        (void)valid;
    }
}

static void format_number(const Field *field, int64_t value, char *out, size_t size)
{
    if (field->scale)
        text_format(out, size, "%.12g", round((double)value * 1e4 / field->scale) / 1e4);
    else
        text_format(out, size, "%lld", (long long)value);
}

void field_format(const Field *field, const void *object, char *out, size_t size)
{
    if (field->kind == FIELD_TEXT)
        text_copy(out, size, (const char *)object + field->offset);
    else if (field->choice_name)
        text_copy(out, size, field->choice_name((int)field_get(field, object)));
    else
        format_number(field, field_get(field, object), out, size);
}

void field_describe_values(const Field *field, char *out, size_t size)
{
    if (field->kind == FIELD_TEXT) {
        text_format(out, size, "text of up to %u bytes", field->size - 1);
    } else if (field->choice_name) {
        text_copy(out, size, "one of");
        for (int64_t value = field->low; value <= field->high; value++)
            text_append(out, size, "%s %s", value > field->low ? "," : "", field->choice_name((int)value));
    } else {
        char low[32];
        char high[32];
        format_number(field, field->low, low, sizeof low);
        format_number(field, field->high, high, sizeof high);
        text_format(out, size, "a %snumber from %s to %s", field->scale ? "" : "whole ", low, high);
    }
}
