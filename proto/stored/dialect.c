#include "stored/dialect.h"

#include "proto/event_bits.h"

#include <string.h>

enum {
    MAX_CHANGE_BITS = 24
};

const SlotRun RECORDED_RUNS[] = {
    {"status", SLOT_STATUS, 1},      {"rope", SLOT_ROPES, MAX_TEAMS},   {"team", SLOT_TEAMS, MAX_TEAMS},
    {"unit", SLOT_UNITS, MAX_UNITS}, {"body", SLOT_BODIES, MAX_BODIES},
};
const int RECORDED_RUN_COUNT = COUNT_OF(RECORDED_RUNS);

static bool has_named_values(const Field *field)
{
    return field->choice_name && field->choice_name != flag_name;
}

static json_t *describe_field(const Field *field)
{
    json_t *json = json_pack("{s:s, s:I, s:I, s:i}", "name", field->name, "low", (json_int_t)field->low, "high",
                             (json_int_t)field->high, "scale", max_int(field->scale, 1));
    if (field->is_busy)
        json_object_set_new(json, "change_bits", json_integer(field->change_bits));
    if (has_named_values(field)) {
        json_t *names = json_array();
        for (int value = 0; value <= field->high && *field->choice_name(value); value++)
            json_array_append_new(names, json_string(field->choice_name(value)));
        json_object_set_new(json, "names", names);
    }
    return json;
}

static json_t *describe_kind(const char *name, const Field *fields)
{
    json_t *list = json_array();
    for (const Field *field = fields; field->name; field++)
        json_array_append_new(list, describe_field(field));
    return json_pack("{s:s, s:o}", "name", name, "fields", list);
}

json_t *dialect_describe(void)
{
    json_t *records = json_array();
    json_t *events = json_array();
    for (int run = 0; run < RECORDED_RUN_COUNT; run++)
        json_array_append_new(records, describe_kind(RECORDED_RUNS[run].name, slot_fields(RECORDED_RUNS[run].first)));
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
        json_array_append_new(events, describe_kind(event_kind_name((int)kind), event_fields(kind)));
    return json_pack("{s:o, s:o}", "records", records, "events", events);
}

static const char *name_of(const json_t *json)
{
    const char *name = json_string_value(json_is_object(json) ? json_object_get(json, "name") : json);
    return name ? name : "";
}

static bool read_field(Grammar *grammar, size_t index, const json_t *json, const Field *own)
{
    json_int_t low = json_integer_value(json_object_get(json, "low"));
    json_int_t high = json_integer_value(json_object_get(json, "high"));
    json_int_t scale = json_integer_value(json_object_get(json, "scale"));
    json_int_t change_bits = json_integer_value(json_object_get(json, "change_bits"));
    if (low < INT32_MIN || low > high || high > INT32_MAX || scale < 1 || scale > INT32_MAX || change_bits < 0 ||
        change_bits > MAX_CHANGE_BITS)
        return false;
    grammar->fields[index] = (Field){"stored",
                                     .offset = (uint32_t)(index * sizeof(int32_t)),
                                     .size = sizeof(int32_t),
                                     RANGE(low, high),
                                     .scale = (int32_t)scale,
                                     .is_busy = json_object_get(json, "change_bits"),
                                     .change_bits = (int32_t)change_bits};

    while (own->name && strcmp(own->name, name_of(json)) != 0)
        own++;
    grammar->own[index] = own->name ? own : NULL;
    const json_t *names = json_object_get(json, "names");
    for (size_t value = 0; value < MAX_STORED_CHOICES && has_named_values(own); value++)
        grammar->choices[index][value] =
            (uint8_t)(names ? max_int(field_find_choice(own, name_of(json_array_get(names, value))), 0) : (int)value);
    return true;
}

static bool read_grammar(Grammar *grammar, const json_t *json, int kind, const Field *own)
{
    const json_t *fields = json_object_get(json, "fields");
    grammar->kind = kind;
    for (size_t i = 0; i < json_array_size(fields); i++)
        if (i == MAX_STORED_FIELDS || !read_field(grammar, i, json_array_get(fields, i), own))
            return false;
    return true;
}

static bool read_record_grammar(Grammar *grammar, const json_t *json)
{
    for (int run = 0; run < RECORDED_RUN_COUNT; run++)
        if (strcmp(RECORDED_RUNS[run].name, name_of(json)) == 0)
            return read_grammar(grammar, json, run, slot_fields(RECORDED_RUNS[run].first));
    return false;
}

static bool read_event_grammar(Grammar *grammar, const json_t *json)
{
    int kind = field_find_choice(&(Field){CHOICE(EVENT_KIND_COUNT, event_kind_name)}, name_of(json));
    return read_grammar(grammar, json, kind, kind == NONE ? EMPTY_TABLE : event_fields((EventKind)kind));
}

bool dialect_read(Dialect *dialect, const json_t *description, Error *error)
{
    const json_t *records = json_object_get(description, "records");
    const json_t *events = json_object_get(description, "events");
    dialect->record_count = (int)min_size(json_array_size(records), MAX_STORED_KINDS + 1);
    dialect->event_count = (int)min_size(json_array_size(events), MAX_STORED_KINDS + 1);
    bool is_usable = min_int(dialect->record_count, dialect->event_count) > 0 &&
                     max_int(dialect->record_count, dialect->event_count) <= MAX_STORED_KINDS;
    for (int i = 0; i < dialect->record_count && is_usable; i++)
        is_usable = read_record_grammar(&dialect->records[i], json_array_get(records, (size_t)i));
    for (int i = 0; i < dialect->event_count && is_usable; i++)
        is_usable = read_event_grammar(&dialect->events[i], json_array_get(events, (size_t)i));
    return is_usable || error_set(error, "its table of fields is damaged, or is from a newer version of Craterfall");
}

void grammar_translate(const Grammar *grammar, const StoredValues *stored, void *object)
{
    for (int i = 0; grammar->fields[i].name; i++) {
        const Field *own = grammar->own[i];
        if (!own)
            continue;
        int64_t value = has_named_values(own)
                            ? grammar->choices[i][clamp_int(stored->values[i], 0, MAX_STORED_CHOICES - 1)]
                            : (int64_t)stored->values[i] * max_int(own->scale, 1) / grammar->fields[i].scale;
        field_set(own, object, clamp_int64(value, own->low, own->high));
    }
}
