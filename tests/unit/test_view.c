/* What the view tells of a match, and to whom. */
#include "base/memory.h"
#include "proto/view.h"
#include "sim/body.h"
#include "support/arena.h"

static const Point FAR_AWAY = {1800, 100};

static FullView *capture(const Arena *arena)
{
    FullView *full = NEW(FullView);
    view_capture(full, &arena->match);
    return full;
}

static bool has_pilot(const Arena *arena, int team)
{
    FullView *full = capture(arena);
    bool is_there = view_pilot(&full->view, team) != NULL;
    free(full);
    return is_there;
}

TEST(a_team_has_a_pilot_while_its_unit_lives_and_may_move_or_is_about_to)
{
    Arena *arena = arena_create(preset("turns"), 2);
    int active = arena->match.active_team;
    assert_true(has_pilot(arena, active) && !has_pilot(arena, 1 - active));
    arena_unit(arena, active)->health = 0;
    assert_false(has_pilot(arena, active));
    arena->match.phase = PHASE_COUNTDOWN;
    assert_true(has_pilot(arena, 1 - active));
    arena_destroy(arena);
}

TEST(the_lights_come_on_when_the_match_is_over)
{
    Arena *arena = arena_create(preset("night"), 2);
    Event event = {.kind = EVENT_TRACER, .at = FAR_AWAY};
    assert_int_equal(event_seen_by(&arena->match, &event), 0);
    arena->match.phase = PHASE_OVER;
    assert_int_equal(event_seen_by(&arena->match, &event), EVERY_TEAM);
    arena_destroy(arena);
}

TEST(a_record_that_comes_back_as_it_was_counts_as_changed)
{
    Arena *arena = arena_create(preset("turns"), 2);
    FullView *full = capture(arena);
    for (int step = 0; step < 2; step++) {
        arena->match.world.units[0].is_gone = step == 0;
        view_capture(full, &arena->match);
    }
    assert_true(slots_have(&full->changed, SLOT_UNITS));
    free(full);
    arena_destroy(arena);
}

/* Of a body with a second left on its fuse, which points away from the heading 0. */
static BodyView view_of_shell(int shell, int owner)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Sim sim = arena_sim(arena);
    Body *body = body_add(&sim, shell, owner, vec_from_point(FAR_AWAY), (Vec){0});
    body->fuse_ticks = TICKS_PER_SECOND;
    body->heading = HEADING_STEP;
    FullView *full = capture(arena);
    BodyView view = full->view.records[SLOT_BODIES + (body - arena->match.world.bodies)].body;
    free(full);
    arena_destroy(arena);
    return view;
}

TEST(a_body_shows_its_fuse_team_and_heading_only_where_players_need_them)
{
    int seen[3] = {0};
    for (int index = 0; index < SHELL_COUNT; index++) {
        const Shell *shell = shell_get(index);
        BodyView view = view_of_shell(index, 0);
        bool is_bomb = shell->effect.blast.damage > 0 && shell->health == 0;
        bool serves_a_team = (shell->triggers & TRIGGER_REMOTE) || shell->pulse.range || shell->barrier_half;
        assert_int_equal(view.fuse_seconds, is_bomb);
        assert_int_equal(view.team, serves_a_team ? 0 : NONE);
        assert_int_equal(view.heading, shell->look == LOOK_UPRIGHT || shell->barrier_half);
        assert_int_equal(view_of_shell(index, NONE).team, NONE);
        seen[0] += is_bomb;
        seen[1] += serves_a_team;
        seen[2] += view.heading;
    }
    for (int i = 0; i < COUNT_OF(seen); i++)
        assert_between(seen[i], 1, SHELL_COUNT - 1);
}

TEST(a_unit_that_is_on_no_rope_shows_none_and_a_long_fuse_shows_no_number)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Sim sim = arena_sim(arena);
    Body *body = body_add(&sim, weapon_get(weapon_named("grenade"))->shell, 0, vec_from_point(FAR_AWAY), (Vec){0});
    body->fuse_ticks = (MAX_FUSE_SECONDS + 1) * TICKS_PER_SECOND;
    FullView *full = capture(arena);
    assert_null(view_rope(&full->view, 0));
    assert_int_equal(full->view.records[SLOT_BODIES + (body - arena->match.world.bodies)].body.fuse_seconds, 0);
    free(full);
    arena_destroy(arena);
}

TEST(a_teams_figures_are_shown_only_with_the_results)
{
    Arena *arena = arena_create(preset("turns"), 2);
    arena->match.standings[0].kills = 1;
    for (int is_over = 0; is_over <= 1; is_over++) {
        arena->match.phase = is_over ? PHASE_OVER : PHASE_PLAY;
        FullView *full = capture(arena);
        assert_int_equal(view_team(&full->view, 0)->kills, is_over);
        free(full);
    }
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_team_has_a_pilot_while_its_unit_lives_and_may_move_or_is_about_to),
          CASE(the_lights_come_on_when_the_match_is_over), CASE(a_record_that_comes_back_as_it_was_counts_as_changed),
          CASE(a_body_shows_its_fuse_team_and_heading_only_where_players_need_them),
          CASE(a_unit_that_is_on_no_rope_shows_none_and_a_long_fuse_shows_no_number),
          CASE(a_teams_figures_are_shown_only_with_the_results))
