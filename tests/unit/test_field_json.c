/* Structs as JSON, and back. */
#include "stored/field_json.h"
#include "support/arena.h"

typedef struct Basket {
    int32_t weight, price;
    bool is_full;
    int32_t favourite;
    char label[8];
    int32_t stock[3];
    int32_t size_count;
    int32_t sizes[3];
} Basket;

static const char *fruit_name(int fruit)
{
    return (const char *[]){"apple", "pear", ""}[fruit];
}

static const Field BASKET_FIELDS[] = {
    {AT(Basket, weight), RANGE(-5, 5)},
    {AT(Basket, price), RANGE(0, 100), .scale = 4},
    {AT(Basket, is_full), FLAG},
    {AT(Basket, favourite), CHOICE(3, fruit_name)},
    {AT(Basket, label), TEXT},
    {ARRAY_AT(Basket, stock), RANGE(0, 9), .index_name = fruit_name},
    {LIST_AT(Basket, sizes, size_count), RANGE(1, 9)},
    {0},
};

static const Basket BASKET = {-2, 10, true, 1, "mine", {3, 4}, 2, {7, 8}};

static void assert_writes(Basket basket, const char *part)
{
    json_t *json = fields_to_json(BASKET_FIELDS, &basket);
    char *text = json_dumps(json, JSON_COMPACT);
    assert_contains(text, part);
    free(text);
    json_decref(json);
}

static bool read_text(Basket *basket, const char *text, Error *error)
{
    json_t *json = json_loads(text, 0, NULL);
    assert_non_null(json);
    bool is_read = fields_from_json(BASKET_FIELDS, basket, json, error);
    json_decref(json);
    return is_read;
}

TEST(flags_choices_and_elements_go_by_name_where_they_have_one)
{
    const char *text = "{\"weight\":-2,\"price\":2.5,\"is_full\":true,\"favourite\":\"pear\",\"label\":\"mine\","
                       "\"stock\":{\"apple\":3,\"pear\":4},\"sizes\":[7,8]}";
    assert_writes(BASKET, text);
    assert_writes((Basket){.favourite = 2}, "\"favourite\":2,");
    Basket basket = {0};
    Error error;
    assert_ok(read_text(&basket, text, &error));
    assert_true(fields_equal(BASKET_FIELDS, &basket, &BASKET));
}

TEST(only_what_can_be_read_back_is_written)
{
    assert_writes((Basket){.weight = -6}, "\"weight\":-5,");
    assert_writes((Basket){.weight = 6}, "\"weight\":5,");
    assert_writes((Basket){.label = "caf\xe9"}, "\"label\":\"\",");
}

TEST(what_the_json_lacks_is_left_and_what_the_table_lacks_is_passed_over)
{
    Basket basket = BASKET;
    Error error;
    assert_ok(read_text(&basket, "{\"handle\":1,\"stock\":{\"plum\":9}}", &error));
    assert_true(fields_equal(BASKET_FIELDS, &basket, &BASKET));
}

TEST(a_value_that_does_not_suit_its_field_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"{\"weight\":-6}", "weight: the value is out of range"},
        {"{\"weight\":6}", "weight: the value is out of range"},
        {"{\"weight\":\"apple\"}", "weight: the value is out of range"},
        {"{\"favourite\":\"plum\"}", "favourite: this version has no such choice"},
        {"{\"label\":1}", "label: the value is not text"},
        {"{\"stock\":{\"pear\":10}}", "stock: the value is out of range"},
        {"{\"sizes\":[1,0,1]}", "sizes: the value is out of range"},
        {"{\"sizes\":[1,1,1,1]}", "sizes: the list is longer than 3"},
    };
    Error error;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_fails_with(read_text(&(Basket){0}, cases[i][0], &error), cases[i][1]);
}

static bool read_rules(const char *text, Rules *rules, Error *error)
{
    json_t *json = json_loads(text, 0, NULL);
    bool is_read = fields_from_json(RULES_FIELDS, rules, json, error);
    json_decref(json);
    return is_read;
}

TEST(stored_values_go_by_name_and_a_wrong_one_is_named)
{
    Rules rules = rules_default();
    Error error;
    assert_ok(read_rules("{\"values\": {\"turn_time\": 2.5, \"new\": 1}, \"ammo\": {\"bat\": 7, \"laser\": 1}}", &rules,
                         &error));
    assert_true(rules.turn_ticks == 125 && rules.ammo[weapon_named("bat")] == 7 &&
                rules.units == rules_default().units);
    assert_fails_with(read_rules("{\"values\": {\"mode\": \"golf\"}}", &rules, &error),
                      "mode: this version has no such");
    assert_fails_with(read_rules("{\"values\": {\"units\": 9}}", &rules, &error), "units: the value is out of range");
    assert_fails_with(read_rules("{\"values\": {\"units\": null}}", &rules, &error),
                      "units: the value is out of range");
    assert_fails_with(read_rules("{\"values\": {\"name\": 5}}", &rules, &error), "name: the value is not text");
    assert_fails_with(read_rules("{\"values\": []}", &rules, &error), "values: a part is missing");
}

RUN_TESTS(CASE(flags_choices_and_elements_go_by_name_where_they_have_one), CASE(only_what_can_be_read_back_is_written),
          CASE(what_the_json_lacks_is_left_and_what_the_table_lacks_is_passed_over),
          CASE(a_value_that_does_not_suit_its_field_is_refused_by_name),
          CASE(stored_values_go_by_name_and_a_wrong_one_is_named))
