/* A table of fields leaves out nothing of its struct. A member with no row is neither sent nor saved, and fields_equal
 * and fields_hash are blind to it too, so these tests look at the bytes. */
#include "base/memory.h"
#include "proto/view.h"
#include "stored/field_json.h"
#include "stored/replay_format.h"
#include "stored/saved_match.h"
#include "support/arena.h"

static size_t alignment_of(const Field *field)
{
    if (field->kind != FIELD_GROUP)
        return field->kind == FIELD_TEXT ? 1 : field->size;
    size_t most = 1;
    for (const Field *member = field->members; member->name; member++)
        if (alignment_of(member) > most)
            most = alignment_of(member);
    return most;
}

static void assert_only_padding_is_left_out(const Field *group);

/* Gives each byte the alignment of the member that the table has there. A group as large as the struct is only some
 * more of its rows. */
static void mark_members(const Field *group, uint8_t *marks)
{
    for (const Field *field = group->members; field->name; field++) {
        if (field->kind == FIELD_GROUP && field->size == group->size) {
            mark_members(field, marks);
            continue;
        }
        memset(marks + field->offset, (int)alignment_of(field), field->size * (size_t)max_int(field->capacity, 1));
        if (field->is_list)
            memset(marks + field->count_offset, sizeof(int32_t), sizeof(int32_t));
        if (field->kind == FIELD_GROUP)
            assert_only_padding_is_left_out(field);
    }
}

/* Padding is shorter than the alignment of what follows it. A flag can hide in so little. */
static void assert_only_padding_is_left_out(const Field *group)
{
    uint8_t *marks = calloc(group->size + 1, 1);
    assert_non_null(marks);
    mark_members(group, marks);
    marks[group->size] = (uint8_t)alignment_of(group);
    for (size_t at = 0, gap = 0; at <= group->size; at++) {
        if (marks[at] && gap >= marks[at])
            fail_msg("%s has no row for the %zu bytes at %zu", group->name, gap, at - gap);
        gap = marks[at] ? 0 : gap + 1;
    }
    free(marks);
}

#define WHOLE(Type, table) .name = #Type, .size = sizeof(Type), GROUP(table)

TEST(every_member_that_is_too_large_to_be_padding_has_a_row)
{
    const Field structs[] = {
        {WHOLE(Match, MATCH_FIELDS)},
        {WHOLE(Layout, LAYOUT_FIELDS)},
        {WHOLE(Setup, SETUP_FIELDS)},
        {WHOLE(RoomInfo, ROOM_FIELDS)},
        {WHOLE(MemberInfo, MEMBER_FIELDS)},
        {WHOLE(SeatInfo, SEAT_FIELDS)},
        {WHOLE(ReplayHead, REPLAY_HEAD_FIELDS)},
        {WHOLE(ReplayCast, REPLAY_CAST_FIELDS)},
        {WHOLE(ReplayEnd, REPLAY_END_FIELDS)},
        {WHOLE(StatusView, slot_fields(SLOT_STATUS))},
        {WHOLE(PilotView, slot_fields(SLOT_PILOTS))},
        {WHOLE(Rope, slot_fields(SLOT_ROPES))},
        {WHOLE(TeamView, slot_fields(SLOT_TEAMS))},
        {WHOLE(UnitView, slot_fields(SLOT_UNITS))},
        {WHOLE(BodyView, slot_fields(SLOT_BODIES))},
    };
    for (int i = 0; i < COUNT_OF(structs); i++)
        assert_only_padding_is_left_out(&structs[i]);
}

/* `object` must be static, so that its padding is zero. */
static void assert_comes_back(const Field *fields, const void *object, size_t size)
{
    Error error;
    void *copy = calloc(1, size);
    json_t *json = fields_to_json(fields, object);
    assert_ok(fields_from_json(fields, copy, json, &error));
    assert_memory_equal(copy, object, size);
    json_decref(json);
    free(copy);
}

TEST(a_room_and_a_member_come_back_with_every_flag)
{
    static const RoomInfo room = {"den", ROOM_PLAYING, 3, true, true, 2, {VOTE_MAP, 1, 2, "island", 3, 4, 5}};
    static const MemberInfo member = {true, true, true, "A"};
    assert_comes_back(ROOM_FIELDS, &room, sizeof room);
    assert_comes_back(MEMBER_FIELDS, &member, sizeof member);
}

TEST(a_pilot_comes_back_with_all_of_its_motion)
{
    static const PilotView pilot = {
        {{FIXED(1), FIXED(2)}, {3, 4}, 5, MOVE_ROPE, FOOTING_AIR, true, -1, BUTTON_LEFT, 6}, BUTTON_FIRE, 7, true, 8};
    assert_comes_back(slot_fields(SLOT_PILOTS), &pilot, sizeof pilot);
}

TEST(a_saved_room_comes_back_with_its_match_id_and_with_who_wants_to_play)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    SavedRoom room = {.match_id = 0xfedcba9876543210,
                      .roster = {{"test", .seat_count = 2}, {arena->match.rules}},
                      .member_count = 2,
                      .members = {{.wants_to_play = true}, {.wants_to_play = false}}};
    room.roster.members[0] = (MemberInfo){.is_present = true, .name = "A"};
    room.roster.members[1] = (MemberInfo){.is_present = true, .name = "B"};
    Buffer file = {0};
    saved_match_begin(&file);
    saved_match_add_room(&file, &room);
    saved_match_add_checkpoint(&file, &arena->match, &arena->map);

    Error error;
    SavedMatch *saved = NEW(SavedMatch);
    assert_ok(saved_match_read(saved, buffer_bytes(&file), &error));
    assert_int_equal(saved->room.match_id, room.match_id);
    assert_true(saved->room.members[0].wants_to_play);
    assert_false(saved->room.members[1].wants_to_play);
    map_destroy(&saved->map);
    free(saved);
    buffer_destroy(&file);
    arena_destroy(arena);
}

RUN_TESTS(CASE(every_member_that_is_too_large_to_be_padding_has_a_row),
          CASE(a_room_and_a_member_come_back_with_every_flag), CASE(a_pilot_comes_back_with_all_of_its_motion),
          CASE(a_saved_room_comes_back_with_its_match_id_and_with_who_wants_to_play))
