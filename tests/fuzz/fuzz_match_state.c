/* What a saved match may hold, without the cost of its JSON. The input picks a running match and changes values of it,
 * each within its range. If match_check lets that pass, it must be safe to play. */
#include "harness/sample.h"
#include "harness/target.h"
#include "harness/workout.h"
#include "sim/world_fields.h"

enum {
    STARTS = 8,
    WARM_UP_TICKS = 90,
    MOST_PLACES = 1 << 14,
    MOST_EDITS = 24, /* more would seldom pass the check */
};

typedef enum Choice {
    CHOOSE_LOWEST,
    CHOOSE_HIGHEST,
    CHOOSE_NEAR,
    CHOOSE_ANY,
    CHOICE_COUNT,
} Choice;

typedef struct Edit {
    uint16_t place, choice;
    uint32_t number;
} Edit;

/* A value that the file holds, or the length of one of its lists. */
typedef struct Place {
    const Field *field;
    size_t offset;
    bool is_length;
} Place;

typedef struct Start {
    Match match;
    Map map;
    int place_count;
    Place places[MOST_PLACES];
} Start;

/* Of a long array, the first few stand for the rest. A list has one more than is in use, for when it is made longer. */
static void list_places(Start *start, const Field *fields, size_t base)
{
    for (const Field *field = fields; field->name; field++) {
        int count = field_count(field, (const uint8_t *)&start->match + base);
        if (field->is_list)
            start->places[start->place_count++] = (Place){field, base + field->count_offset, true};
        count = field->is_list ? min_int(min_int(count + 1, field->capacity), 10) : min_int(count, 3);
        for (size_t i = 0, at = base + field->offset; i < (size_t)count; i++, at += field->size) {
            assert_true(start->place_count < MOST_PLACES - 1);
            if (field->kind == FIELD_GROUP)
                list_places(start, field->members, at);
            else if (field->kind != FIELD_TEXT)
                start->places[start->place_count++] = (Place){field, at};
        }
    }
}

static const Start *start_of(int index)
{
    static Start starts[STARTS];
    Start *start = &starts[index];
    if (start->map.terrain)
        return start;
    const char *name = NULL;
    sample_preset(index, &name);
    Rules rules = lively_rules(name);
    Lineup lineup = lineup_of_rivals(2);
    Error error;
    start->map = small_map();
    assert_ok(match_start(&start->match, &start->map, &rules, &lineup, (uint64_t)index, &error));
    if (start->match.phase == PHASE_COUNTDOWN)
        start->match.phase_ends_tick = 1;
    work_out(&start->match, &start->map, WARM_UP_TICKS, (uint64_t)index);
    list_places(start, MATCH_FIELDS, 0);
    return start;
}

static int64_t choose(Edit edit, int64_t value, int64_t low, int64_t high)
{
    int64_t choices[CHOICE_COUNT] = {low, high, clamp_int64(value + (int8_t)edit.number, low, high),
                                     low + edit.number % (high - low + 1)};
    return choices[edit.choice % CHOICE_COUNT];
}

/* As the reader leaves those that the file does not fill in: zero, whatever their ranges. */
static void resize_list(const Field *field, uint8_t *length, Edit edit)
{
    int32_t *count = (int32_t *)length;
    int32_t before = *count;
    *count = (int32_t)choose(edit, before, 0, field->capacity);
    uint8_t *items = length - field->count_offset + field->offset;
    memset(items + (size_t)min_int(before, *count) * field->size, 0, (size_t)abs(*count - before) * field->size);
}

static void apply(const Place *place, Match *match, Edit edit)
{
    const Field *field = place->field;
    uint8_t *at = (uint8_t *)match + place->offset;
    if (place->is_length)
        resize_list(field, at, edit);
    else if (field->kind == FIELD_WIDE)
        *(uint64_t *)at ^= UINT64_C(1) << edit.number % 64;
    else
        field_store(field, at, choose(edit, field_load(field, at), field->low, field->high));
}

/* NULL if the result does not pass the check. The first edit is not one: it picks the match, and how it is played. */
static Match *edit_match(Bytes input, Edit *first)
{
    static Match match;
    memcpy(first, input.data, min_size(input.size, sizeof *first));
    const Start *start = start_of(first->place % STARTS);
    match = start->match;
    for (size_t i = 1; i <= MOST_EDITS && i < input.size / sizeof(Edit); i++) {
        Edit edit;
        memcpy(&edit, input.data + i * sizeof edit, sizeof edit);
        apply(&start->places[edit.place % start->place_count], &match, edit);
    }
    world_recount_bodies(&match.world);
    return match_check(&match, start->map.terrain, &(Error){0}) ? &match : NULL;
}

void target_make_seeds(Sow *sow)
{
    Random random = {1};
    for (int seed = 0; seed < 8 * STARTS; seed++) {
        Edit edits[1 + MOST_EDITS] = {{(uint16_t)seed, .number = (uint32_t)seed / STARTS}};
        Bytes input = {(const uint8_t *)edits, sizeof edits};
        do {
            for (int i = 1; i <= MOST_EDITS; i++)
                edits[i] = (Edit){(uint16_t)random_next(&random), (uint16_t)random_next(&random),
                                  (uint32_t)random_next(&random)};
        } while (!edit_match(input, &(Edit){0}));
        sow(input);
    }
}

bool target_take(Bytes input)
{
    Edit first = {0};
    Match *match = edit_match(input, &first);
    if (!match)
        return false;
    Map map = map_copy(&start_of(first.place % STARTS)->map);
    work_out(match, &map, 24, first.number);
    map_destroy(&map);
    return true;
}
