/* The tables that a replay carries, and how those of another version are translated. */
#include "base/memory.h"
#include "base/text.h"
#include "proto/event_bits.h"
#include "support/arena.h"
#include "support/footage.h"

/* In these tests JSON is written with single quotes. */
static json_t *parse(const char *text)
{
    char quoted[1000];
    TEXT_COPY(quoted, text);
    for (char *quote = quoted; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(quoted, 0, NULL);
    assert_non_null(json);
    return json;
}

/* Frees the description. NULL if it is refused. */
static Dialect *dialect_from(json_t *description)
{
    Dialect *dialect = NEW(Dialect);
    Error error = {0};
    bool is_read = dialect_read(dialect, description, &error);
    json_decref(description);
    if (is_read)
        return dialect;
    assert_contains(error.message, "its table of fields is damaged, or is from a newer version");
    free(dialect);
    return NULL;
}

static bool is_accepted(json_t *description)
{
    Dialect *dialect = dialect_from(description);
    bool is_read = dialect != NULL;
    free(dialect);
    return is_read;
}

static json_t *with_unit_fields(json_t *fields)
{
    return json_pack("{s:[{s:s, s:o}], s:[{s:s}]}", "records", "name", "unit", "fields", fields, "events", "name",
                     "splash");
}

static UnitView translated_unit(const char *fields, StoredValues stored)
{
    Dialect *dialect = dialect_from(with_unit_fields(parse(fields)));
    assert_non_null(dialect);
    UnitView unit = {0};
    grammar_translate(&dialect->records[0], &stored, &unit);
    free(dialect);
    return unit;
}

static void assert_follows(const Grammar *grammar, const Field *own)
{
    const Field *stored = grammar->fields;
    for (; own->name; own++, stored++) {
        assert_ptr_equal(grammar->own[stored - grammar->fields], own);
        assert_true(stored->low == own->low && stored->high == own->high && stored->scale == max_int(own->scale, 1));
        assert_true(stored->is_busy == own->is_busy && stored->change_bits == own->change_bits);
    }
    assert_null(stored->name);
}

TEST(this_versions_description_gives_back_its_own_tables)
{
    Dialect *dialect = dialect_from(dialect_describe());
    assert_non_null(dialect);
    assert_true(dialect->record_count == RECORDED_RUN_COUNT && dialect->event_count == EVENT_KIND_COUNT);
    for (int run = 0; run < RECORDED_RUN_COUNT; run++)
        assert_follows(&dialect->records[run], slot_fields(RECORDED_RUNS[run].first));
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
        assert_follows(&dialect->events[kind], event_fields(kind));
    free(dialect);
}

TEST(a_description_names_each_weapon_but_not_the_values_of_a_flag)
{
    json_t *description = dialect_describe();
    const json_t *unit = entry_named(description, "records", "unit");
    const json_t *names = json_object_get(entry_named(unit, "fields", "weapon"), "names");
    assert_int_equal(json_array_size(names), WEAPON_COUNT);
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
        assert_string_equal(json_string_value(json_array_get(names, (size_t)weapon)), WEAPONS[weapon].key);
    assert_null(json_object_get(entry_named(unit, "fields", "is_poisoned"), "names"));
    json_decref(description);
}

TEST(a_field_is_accepted_up_to_the_edge_of_what_can_be_decoded)
{
    static const struct {
        json_int_t low, high, scale, change_bits;
        bool is_accepted;
    } cases[] = {
        {INT32_MIN, INT32_MAX, INT32_MAX, 24, true}, {7, 7, 1, 0, true},   {INT32_MIN - 1LL, 0, 1, 0, false},
        {0, INT32_MAX + 1LL, 1, 0, false},           {8, 7, 1, 0, false},  {0, 7, 0, 0, false},
        {0, 7, INT32_MAX + 1LL, 0, false},           {0, 7, 1, -1, false}, {0, 7, 1, 25, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_t *fields = json_pack("[{s:s, s:I, s:I, s:I, s:I}]", "name", "x", "low", cases[i].low, "high",
                                   cases[i].high, "scale", cases[i].scale, "change_bits", cases[i].change_bits);
        assert_int_equal(is_accepted(with_unit_fields(fields)), cases[i].is_accepted);
    }
}

static json_t *kinds_named(const char *name, int count)
{
    json_t *kinds = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(kinds, json_pack("{s:s}", "name", name));
    return kinds;
}

TEST(there_must_be_from_1_to_64_kinds_of_record_and_as_many_of_event)
{
    static const struct {
        int records, events;
        bool is_accepted;
    } cases[] = {{1, 1, true}, {64, 64, true}, {0, 1, false}, {1, 0, false}, {65, 1, false}, {1, 65, false}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(is_accepted(json_pack("{s:o, s:o}", "records", kinds_named("unit", cases[i].records), "events",
                                               kinds_named("splash", cases[i].events))),
                         cases[i].is_accepted);
}

TEST(an_unknown_kind_of_event_is_accepted_but_not_one_of_record)
{
    assert_false(is_accepted(parse("{'records':[{'name':'cloud'}], 'events':[{'name':'splash'}]}")));
    Dialect *dialect = dialect_from(parse("{'records':[{'name':'unit'}], 'events':[{'name':'thunder', 'fields':"
                                          "[{'name':'amount', 'high':9, 'scale':1}]}]}"));
    assert_non_null(dialect);
    assert_int_equal(dialect->events[0].kind, NONE);
    assert_null(dialect->events[0].own[0]);
    free(dialect);
}

TEST(a_field_that_this_version_lacks_is_passed_over_and_so_are_names_that_it_has_no_use_for)
{
    UnitView unit = translated_unit("[{'name':'mood', 'high':1, 'scale':1, 'names':['sad', 'glad']},"
                                    " {'high':9, 'scale':1},"
                                    " {'name':'rank', 'high':2, 'scale':1, 'names':['low', 'middle', 'high']}]",
                                    (StoredValues){{1, 9, 2}});
    assert_memory_equal(&unit, &(UnitView){.rank = 2}, sizeof unit);
}

TEST(a_number_is_brought_within_this_versions_range)
{
    const char *fields = "[{'name':'health', 'low':-1000000, 'high':1000000, 'scale':1}]";
    assert_int_equal(translated_unit(fields, (StoredValues){{-1}}).health, 0);
    assert_int_equal(translated_unit(fields, (StoredValues){{1000000}}).health, MAX_HEALTH);
}

TEST(a_choice_that_this_version_cannot_name_becomes_its_first)
{
    const char *fields = "[{'name':'weapon', 'high':9, 'scale':1, 'names':['girder', 'trebuchet']}]";
    assert_int_equal(translated_unit(fields, (StoredValues){{0}}).weapon, weapon_named("girder"));
    assert_int_equal(translated_unit(fields, (StoredValues){{1}}).weapon, 0);
    assert_int_equal(translated_unit(fields, (StoredValues){{2}}).weapon, 0);
}

TEST(a_choice_stored_without_names_goes_by_its_number_within_this_versions_range)
{
    const char *fields = "[{'name':'footing', 'high':1, 'scale':1},"
                         " {'name':'mode', 'low':-999, 'high':999, 'scale':1}]";
    assert_int_equal(translated_unit(fields, (StoredValues){{0, 1}}).mode, 1);
    assert_int_equal(translated_unit(fields, (StoredValues){{0, -1}}).mode, 0);
    assert_int_equal(translated_unit(fields, (StoredValues){{0, MAX_STORED_CHOICES}}).mode, MOVE_MODE_COUNT - 1);
}

RUN_TESTS(CASE(this_versions_description_gives_back_its_own_tables),
          CASE(a_description_names_each_weapon_but_not_the_values_of_a_flag),
          CASE(a_field_is_accepted_up_to_the_edge_of_what_can_be_decoded),
          CASE(there_must_be_from_1_to_64_kinds_of_record_and_as_many_of_event),
          CASE(an_unknown_kind_of_event_is_accepted_but_not_one_of_record),
          CASE(a_field_that_this_version_lacks_is_passed_over_and_so_are_names_that_it_has_no_use_for),
          CASE(a_number_is_brought_within_this_versions_range),
          CASE(a_choice_that_this_version_cannot_name_becomes_its_first),
          CASE(a_choice_stored_without_names_goes_by_its_number_within_this_versions_range))
