/* Reading a saved match that another version wrote, or that someone has altered. */
#include "base/memory.h"
#include "base/text.h"
#include "files/map_file.h"
#include "support/saving.h"

typedef struct Save {
    Arena *arena;
    SavedRoom room;
    Buffer file;
    SavedMatch read;
} Save;

/* Two bots' teams, and nothing written yet. */
static Save *save_create(void)
{
    Save *save = NEW(Save);
    save->arena = arena_create(preset("realtime"), 2);
    save->room.roster = (Roster){{"test", .seat_count = 2}, {save->arena->match.rules}};
    save->room.roster.seats[0].member = save->room.roster.seats[1].member = NONE;
    return save;
}

static void save_destroy(Save *save)
{
    map_destroy(&save->read.map);
    buffer_destroy(&save->file);
    arena_destroy(save->arena);
    free(save);
}

static void write_checkpoint(Save *save)
{
    saved_match_begin(&save->file);
    saved_match_add_room(&save->file, &save->room);
    saved_match_add_checkpoint(&save->file, &save->arena->match, &save->arena->map);
}

/* With `is_misleading`, its digest is that of another build. */
static void write_batch(Save *save, int ticks, bool is_misleading)
{
    Match *match = &save->arena->match;
    InputLog *log = NEW(InputLog);
    for (; ticks > 0; ticks--) {
        arena_run(save->arena, 1);
        input_log_add_tick(log, &save->arena->inputs, match->world.team_count);
    }
    match->world.random.state += is_misleading;
    saved_match_add_inputs(&save->file, log, match);
    match->world.random.state -= is_misleading;
    free(log);
}

/* Takes a key out of the records of that kind, or out of their `group` unless that is NULL. With no key, the records
 * themselves go. */
static void leave_out(Save *save, char kind, const char *group, const char *key)
{
    Buffer altered = {0};
    saved_match_begin(&altered);
    Bytes rest = saved_records(&save->file);
    for (FileRecord record; record_next(&rest, &record) == RECORD_READ;) {
        if (record.kind != kind) {
            record_add(&altered, record);
        } else if (key) {
            json_t *json = record_json(&record, &(Error){0});
            assert_int_equal(json_object_del(group ? json_object_get(json, group) : json, key), 0);
            record_add_json(&altered, kind, record.first_tick, json);
        }
    }
    buffer_destroy(&save->file);
    save->file = altered;
}

static const SavedMatch *read_back(Save *save)
{
    Error error;
    assert_ok(saved_match_read(&save->read, buffer_bytes(&save->file), &error));
    return &save->read;
}

TEST(missing_rules_take_their_defaults_and_a_missing_chart_step_is_a_second)
{
    Save *save = save_create();
    write_checkpoint(save);
    leave_out(save, 'M', "rules", "ammo");
    leave_out(save, 'M', NULL, "chart_ticks");
    leave_out(save, 'R', "roster.setup", "rules");
    const SavedMatch *saved = read_back(save);
    Rules usual = rules_default();
    assert_memory_equal(saved->match.rules.ammo, usual.ammo, sizeof usual.ammo);
    assert_int_equal(saved->match.chart_ticks, TICKS_PER_SECOND);
    assert_int_equal(saved->room.roster.setup.rules.physics.health, usual.physics.health);
    save_destroy(save);
}

TEST(any_other_missing_value_is_zero_even_after_a_batch_has_failed)
{
    Save *save = save_create();
    save->arena->match.world.tick = 0;
    write_checkpoint(save);
    write_batch(save, 10, true);
    leave_out(save, 'M', "world", "tick");
    assert_int_equal(read_back(save)->match.world.tick, 0);
    save_destroy(save);
}

TEST(no_batch_is_followed_after_one_that_failed)
{
    Save *save = save_create();
    write_checkpoint(save);
    write_batch(save, 5, false);
    uint64_t hash = match_hash(&save->arena->match, save->arena->map.terrain);
    write_batch(save, 7, true);
    write_batch(save, 11, false);
    const SavedMatch *saved = read_back(save);
    assert_int_equal(match_hash(&saved->match, saved->map.terrain), hash);
    assert_int_equal(saved->ticks_missed, 7 + 11);
    save_destroy(save);
}

TEST(a_failed_batch_counts_as_one_tick_at_least_and_a_whole_batch_at_most)
{
    static const struct {
        int claimed, missed;
    } cases[] = {{0, 1}, {INT32_MAX, MAX_LOGGED_TICKS}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Save *save = save_create();
        write_checkpoint(save);
        record_add(&save->file, (FileRecord){'I', .count = cases[i].claimed});
        assert_int_equal(read_back(save)->ticks_missed, cases[i].missed);
        save_destroy(save);
    }
}

TEST(land_without_its_layout_is_refused)
{
    Save *save = save_create();
    write_checkpoint(save);
    leave_out(save, 'Y', NULL, NULL);
    Error error;
    assert_fails_with(saved_match_read(&save->read, buffer_bytes(&save->file), &error), "damaged or missing");
    save_destroy(save);
}

TEST(every_name_is_cleaned_as_if_it_had_come_from_the_network)
{
    static const char unclean[] = " a\a  b ";
    Save *save = save_create();
    Roster *roster = &save->room.roster;
    save->room.member_count = 1;
    TEXT_COPY(roster->room.name, unclean);
    TEXT_COPY(roster->setup.map, unclean);
    TEXT_COPY(roster->members[0].name, unclean);
    TEXT_COPY(roster->seats[1].look.name, unclean);
    write_checkpoint(save);
    const Roster *read = &read_back(save)->room.roster;
    assert_string_equal(read->room.name, "a b");
    assert_string_equal(read->setup.map, "a b");
    assert_string_equal(read->members[0].name, "a b");
    assert_string_equal(read->seats[1].look.name, "a b");
    save_destroy(save);
}

TEST(a_seat_cannot_belong_to_one_past_the_end_of_the_members)
{
    Save *save = save_create();
    save->room.member_count = 1;
    save->room.roster.members[0].is_present = true;
    save->room.roster.seats[0].member = 0;
    write_checkpoint(save);
    Bytes rest = saved_records(&save->file);
    FileRecord room;
    Error error;
    assert_int_equal(record_next(&rest, &room), RECORD_READ);

    /* The roster's list still holds the member, but the list of tokens, which is read after it, does not. */
    json_t *json = record_json(&room, &error);
    assert_int_equal(json_array_clear(json_object_get(json, "members")), 0);
    record_add_json(&save->file, room.kind, 0, json);
    assert_fails_with(saved_match_read(&save->read, buffer_bytes(&save->file), &error), "seats do not fit");
    save_destroy(save);
}

TEST(a_saved_map_gives_no_more_art_than_a_map_may_have)
{
    Map map = flat_map();
    uint8_t *art = NEW_ARRAY(uint8_t, MAX_ART_BYTES + 1);
    Buffer file = {0};
    saved_map_write(&file, &map, (Bytes){art, MAX_ART_BYTES + 1});
    free(art);
    map_destroy(&map);
    Error error;
    assert_ok(saved_map_read(&map, buffer_bytes(&file), &error));
    assert_int_equal(map.art.size, MAX_ART_BYTES);
    map_destroy(&map);
    buffer_destroy(&file);
}

RUN_TESTS(CASE(missing_rules_take_their_defaults_and_a_missing_chart_step_is_a_second),
          CASE(any_other_missing_value_is_zero_even_after_a_batch_has_failed),
          CASE(no_batch_is_followed_after_one_that_failed),
          CASE(a_failed_batch_counts_as_one_tick_at_least_and_a_whole_batch_at_most),
          CASE(land_without_its_layout_is_refused), CASE(every_name_is_cleaned_as_if_it_had_come_from_the_network),
          CASE(a_seat_cannot_belong_to_one_past_the_end_of_the_members),
          CASE(a_saved_map_gives_no_more_art_than_a_map_may_have))
