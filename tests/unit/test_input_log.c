/* A batch of logged inputs is followed only where it leads to the match that was played. */
#include "base/memory.h"
#include "stored/input_log.h"
#include "support/arena.h"

/* A match whose inputs are logged, and a twin that stays behind until it follows them. */
typedef struct Twins {
    Arena *played, *behind;
    InputLog log;
    Buffer file;
} Twins;

static Arena *past_the_countdown(void)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    while (arena->match.phase != PHASE_PLAY)
        arena_run(arena, 1);
    return arena;
}

static Twins *twins_create(void)
{
    Twins *twins = NEW(Twins);
    twins->played = past_the_countdown();
    twins->behind = past_the_countdown();
    return twins;
}

static void twins_destroy(Twins *twins)
{
    arena_destroy(twins->played);
    arena_destroy(twins->behind);
    buffer_destroy(&twins->file);
    free(twins);
}

/* Good until the next call. */
static FileRecord play_batch(Twins *twins, int ticks)
{
    Arena *played = twins->played;
    for (; ticks > 0; ticks--) {
        arena_run(played, 1);
        input_log_add_tick(&twins->log, &played->inputs, played->match.world.team_count);
    }
    twins->file.size = 0;
    input_log_close(&twins->log, 'I', &played->match, &twins->file);
    FileRecord batch;
    Bytes rest = buffer_bytes(&twins->file);
    assert_int_equal(record_next(&rest, &batch), RECORD_READ);
    return batch;
}

static bool follow(Twins *twins, FileRecord batch)
{
    return input_log_play(&batch, &twins->behind->match, &twins->behind->map, &twins->behind->events);
}

TEST(a_batch_leads_to_the_same_match_whatever_the_scratch_space_held)
{
    Twins *twins = twins_create();
    for (int batch = 0; batch < 4; batch++) {
        twins->played->inputs.teams[0].buttons = batch % 2 ? 0 : BUTTON_FIRE;
        twins->behind->events.count = MAX_EVENTS;
        assert_true(follow(twins, play_batch(twins, MAX_LOGGED_TICKS)));
    }
    assert_true(twins->played->match.standings[0].attacks > 0);
    assert_int_equal(match_hash(&twins->behind->match, twins->behind->map.terrain),
                     match_hash(&twins->played->match, twins->played->map.terrain));
    twins_destroy(twins);
}

TEST(a_batch_fails_where_a_unit_ends_with_another_health_or_place)
{
    static const struct {
        int health, x, y;
    } differences[] = {{.health = -1}, {.x = 3}, {.y = -40}};
    for (int i = 0; i < COUNT_OF(differences); i++) {
        Twins *twins = twins_create();
        Unit *unit = arena_unit(twins->behind, 1);
        Point corner = vec_round(unit->motion.position);
        unit->health += differences[i].health;
        arena_place(unit, corner.x + differences[i].x, corner.y + differences[i].y);
        assert_false(follow(twins, play_batch(twins, 1)));
        twins_destroy(twins);
    }
}

TEST(a_batch_that_is_out_of_place_too_long_or_without_its_inputs_fails_before_any_step)
{
    static const struct {
        int ticks, shift;
        bool is_emptied;
    } cases[] = {{1, .shift = 1}, {1, .shift = -1}, {MAX_LOGGED_TICKS + 1}, {1, .is_emptied = true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Twins *twins = twins_create();
        int tick = twins->behind->match.world.tick;
        FileRecord batch = play_batch(twins, cases[i].ticks);
        batch.first_tick += cases[i].shift;
        batch.body.size = cases[i].is_emptied ? 0 : batch.body.size;
        assert_false(follow(twins, batch));
        assert_int_equal(twins->behind->match.world.tick, tick);
        twins_destroy(twins);
    }
}

/* A blank match has the digest 0, which is also what a read past the end gives. */
TEST(a_batch_without_its_digest_fails_even_for_a_blank_match)
{
    static const uint8_t digest[4];
    Arena *blank = NEW(Arena);
    for (size_t size = 0; size <= sizeof digest; size++) {
        FileRecord batch = {'I', 1, 1, .body = {digest, size}};
        assert_int_equal(input_log_play(&batch, &blank->match, &blank->map, &blank->events), size == sizeof digest);
    }
    free(blank);
}

TEST(no_more_teams_may_try_to_join_on_one_tick_than_a_match_can_hold)
{
    for (int tries = MAX_TEAMS; tries <= MAX_TEAMS + 1; tries++) {
        Twins *twins = twins_create();
        for (int i = 0; i < tries; i++) {
            input_log_add_team(&twins->log, 1);
            match_add_team(&twins->played->match, &twins->played->map, 1, &twins->played->events);
        }
        assert_int_equal(follow(twins, play_batch(twins, 1)), tries == MAX_TEAMS);
        twins_destroy(twins);
    }
}

TEST(a_batch_fails_where_another_number_of_bodies_has_been_made)
{
    Twins *twins = twins_create();
    twins->behind->match.world.body_claims++;
    assert_false(follow(twins, play_batch(twins, 1)));
    twins_destroy(twins);
}

RUN_TESTS(CASE(a_batch_leads_to_the_same_match_whatever_the_scratch_space_held),
          CASE(a_batch_fails_where_a_unit_ends_with_another_health_or_place),
          CASE(a_batch_that_is_out_of_place_too_long_or_without_its_inputs_fails_before_any_step),
          CASE(a_batch_without_its_digest_fails_even_for_a_blank_match),
          CASE(no_more_teams_may_try_to_join_on_one_tick_than_a_match_can_hold),
          CASE(a_batch_fails_where_another_number_of_bodies_has_been_made))
