/* What opening a replay makes of its records, whoever wrote them. */
#include "support/footage.h"
#include "support/scratch.h"

static Buffer with_land(json_t *head)
{
    Buffer bytes = footage_begin(head);
    record_add(&bytes, (FileRecord){REPLAY_LEAP, 10, 10});
    return bytes;
}

static bool is_empty(const Replay *replay)
{
    return !replay->bytes.data && !replay->index.data && !replay->dialect;
}

static void assert_refused(Buffer bytes, const char *reason)
{
    Replay replay;
    Error error = {0};
    assert_fails_with(replay_open(&replay, &bytes, &error), reason);
    assert_null(bytes.data);
    assert_true(is_empty(&replay));
}

TEST(a_replay_whose_head_cannot_be_used_is_refused_with_the_cause)
{
    assert_refused(with_land(json_object()), "its table of fields is damaged");
    json_t *head = footage_head();
    json_object_set_new(head, "map", json_integer(1));
    assert_refused(with_land(head), "map: the value is not text");

    Buffer garbled = {0};
    record_file_begin(&garbled, &REPLAY_FORMAT);
    record_add(&garbled, (FileRecord){REPLAY_HEAD, .count = 2, .body = {(const uint8_t *)"{}", 2}});
    record_add(&garbled, (FileRecord){REPLAY_LEAP});
    assert_refused(garbled, "a part of it is damaged or missing");
}

TEST(a_replay_without_land_says_whether_it_is_damaged_or_cut_short)
{
    Buffer bytes = with_land(footage_head());
    bytes.size--;
    assert_refused(bytes, "cut short before its map");
    bytes = with_land(footage_head());
    bytes.data[bytes.size - 1] ^= 1;
    assert_refused(bytes, "damaged at its very start");
}

TEST(a_file_that_does_not_load_is_named_and_leaves_nothing_to_destroy)
{
    Replay replay;
    Error error;
    memset(&replay, 1, sizeof replay);
    assert_fails_with(replay_load(&replay, scratch_path("gone"), &error), "gone: No such file");
    assert_true(is_empty(&replay));
    assert_fails_with(replay_load(&replay, scratch_write("note", "Dear reader, hello."), &error),
                      "note: this is not a replay");
}

TEST(rules_that_the_head_does_not_give_keep_their_defaults)
{
    Buffer bytes = with_land(footage_head());
    Replay replay = footage_open(&bytes);
    Rules rules = rules_default();
    assert_true(fields_equal(RULES_FIELDS, &replay.head.rules, &rules));
    replay_destroy(&replay);
}

TEST(a_replay_begins_once_it_has_both_land_and_a_whole_view)
{
    static const struct {
        FileRecord after_land;
        int first_tick;
    } cases[] = {{{REPLAY_WHOLE_VIEWS, 8, 20}, 10}, {{REPLAY_WHOLE_VIEWS, 12, 20}, 12}, {{REPLAY_VIEWS, 12, 20}, 10}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer bytes = with_land(footage_head());
        record_add(&bytes, cases[i].after_land);
        Replay replay = footage_open(&bytes);
        assert_int_equal(replay_record_count(&replay), 2);
        assert_int_equal(replay.first_tick, cases[i].first_tick);
        assert_int_equal(replay.last_tick, 20);
        replay_destroy(&replay);
    }
}

TEST(a_search_gives_the_last_record_that_has_begun_by_the_tick_or_else_the_first)
{
    Buffer bytes = with_land(footage_head());
    record_add(&bytes, (FileRecord){REPLAY_HASH, 15, 15});
    record_add(&bytes, (FileRecord){REPLAY_LAND, 20, 20});
    Replay replay = footage_open(&bytes);
    assert_int_equal(replay_find(&replay, REPLAY_LAND, REPLAY_LEAP, 0), 0);
    assert_int_equal(replay_find(&replay, REPLAY_LAND, REPLAY_LEAP, 19), 0);
    assert_int_equal(replay_find(&replay, REPLAY_LAND, REPLAY_LEAP, 20), 2);
    assert_int_equal(replay_find(&replay, REPLAY_CAST, REPLAY_ART, 20), NONE);
    replay_destroy(&replay);
}

static void assert_cast_is(const Replay *replay, int record, const ReplayCast *expected)
{
    ReplayCast cast;
    memset(&cast, 1, sizeof cast);
    replay_read_cast(replay, record, &cast);
    assert_memory_equal(&cast, expected, sizeof cast);
}

TEST(a_cast_is_cleaned_and_one_that_cannot_be_read_is_empty)
{
    Buffer bytes = with_land(footage_head());
    record_add_json(&bytes, REPLAY_CAST, 10, json_pack("{s:[{s:s}]}", "looks", "name", " Ada\n"));
    record_add_json(&bytes, REPLAY_CAST, 10, json_pack("{s:i, s:[{s:i}]}", "teams", 1, "looks", "colour", -1));
    Replay replay = footage_open(&bytes);
    ReplayCast cast;
    memset(&cast, 1, sizeof cast);
    replay_read_cast(&replay, 1, &cast);
    assert_true(fields_equal(REPLAY_CAST_FIELDS, &cast, &(ReplayCast){.count = 1, .looks = {{"Ada"}}}));
    assert_cast_is(&replay, 2, &(ReplayCast){0});
    assert_cast_is(&replay, NONE, &(ReplayCast){0});
    replay_destroy(&replay);
}

RUN_TESTS(CASE(a_replay_whose_head_cannot_be_used_is_refused_with_the_cause),
          CASE(a_replay_without_land_says_whether_it_is_damaged_or_cut_short),
          CASE(a_file_that_does_not_load_is_named_and_leaves_nothing_to_destroy),
          CASE(rules_that_the_head_does_not_give_keep_their_defaults),
          CASE(a_replay_begins_once_it_has_both_land_and_a_whole_view),
          CASE(a_search_gives_the_last_record_that_has_begun_by_the_tick_or_else_the_first),
          CASE(a_cast_is_cleaned_and_one_that_cannot_be_read_is_empty))
