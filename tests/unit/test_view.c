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

static int grenade(void)
{
    return weapon_get(weapon_named("grenade"))->shell;
}

static Body *add_body(Arena *arena, int shell, int owner)
{
    Sim sim = arena_sim(arena);
    return body_add(&sim, shell, owner, vec_from_point(FAR_AWAY), (Vec){0});
}

static int slot_of(const Arena *arena, const Body *body)
{
    return SLOT_BODIES + (int)(body - arena->match.world.bodies);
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
    Body *body = add_body(arena, shell, owner);
    body->fuse_ticks = TICKS_PER_SECOND;
    body->heading = HEADING_STEP;
    FullView *full = capture(arena);
    BodyView view = full->view.records[slot_of(arena, body)].body;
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
    Body *body = add_body(arena, grenade(), 0);
    body->fuse_ticks = (MAX_FUSE_SECONDS + 1) * TICKS_PER_SECOND;
    FullView *full = capture(arena);
    assert_null(view_rope(&full->view, 0));
    assert_int_equal(full->view.records[slot_of(arena, body)].body.fuse_seconds, 0);
    body->fuse_ticks = MAX_FUSE_SECONDS * TICKS_PER_SECOND;
    view_capture(full, &arena->match);
    assert_int_equal(full->view.records[slot_of(arena, body)].body.fuse_seconds, MAX_FUSE_SECONDS);
    free(full);
    arena_destroy(arena);
}

TEST(a_teams_figures_are_shown_only_with_the_results)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Standing *standing = &arena->match.standings[0];
    int32_t *figures[] = {&standing->kills,       &standing->damage_dealt, &standing->friendly_damage,
                          &standing->hardest_hit, &standing->attacks,      &standing->hits};
    for (int i = 0; i < COUNT_OF(figures); i++)
        *figures[i] = 1 + i;
    for (int is_over = 0; is_over <= 1; is_over++) {
        arena->match.phase = is_over ? PHASE_OVER : PHASE_PLAY;
        FullView *full = capture(arena);
        const TeamView *team = view_team(&full->view, 0);
        int shown[] = {team->kills,       team->damage_dealt, team->friendly_damage,
                       team->hardest_hit, team->attacks,      team->hits};
        for (int i = 0; i < COUNT_OF(shown); i++)
            assert_int_equal(shown[i], is_over ? 1 + i : 0);
        free(full);
    }
    arena_destroy(arena);
}

TEST(a_pilot_tells_of_an_attack_under_way_and_of_when_it_will_have_reloaded)
{
    Arena *arena = arena_create(preset("turns"), 2);
    arena_run(arena, 10);
    int team = arena->match.active_team;
    FullView *full = capture(arena);
    const PilotView *pilot = view_pilot(&full->view, team);
    Buttons allowed = pilot->allowed_buttons;
    assert_true(allowed & BUTTONS_MOVE && !pilot->is_engaged && pilot->ready_tick == 0);

    Arm *arm = &arena_unit(arena, team)->arm;
    arm->burst_left = 3;
    arm->reload_ticks = 25;
    view_capture(full, &arena->match);
    assert_true(pilot->is_engaged);
    assert_int_equal(pilot->allowed_buttons, allowed & ~BUTTONS_MOVE);
    assert_int_equal(pilot->ready_tick, arena->match.world.tick + 25);
    free(full);
    arena_destroy(arena);
}

TEST(a_body_that_is_gone_leaves_the_view_while_later_ones_stay)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Body *first = add_body(arena, grenade(), 0);
    const Body *second = add_body(arena, grenade(), 0);
    body_remove(&arena->match.world, first);
    FullView *full = capture(arena);
    assert_false(slots_have(&full->view.present, slot_of(arena, first)));
    assert_true(slots_have(&full->view.present, slot_of(arena, second)));
    free(full);
    arena_destroy(arena);
}

TEST(in_the_dark_a_team_sees_the_bodies_that_serve_it_and_no_others_of_its_own)
{
    Arena *arena = arena_create(preset("night"), 2);
    int serving = 0;
    for (int shell = 0; shell < SHELL_COUNT; shell++) {
        if (shell_get(shell)->light_radius)
            continue;
        Body *body = add_body(arena, shell, 0);
        FullView *full = capture(arena);
        int team = full->view.records[slot_of(arena, body)].body.team;
        assert_int_equal(full->seen_by[slot_of(arena, body)], team == NONE ? 0 : team_set(team));
        serving += team != NONE;
        body_remove(&arena->match.world, body);
        free(full);
    }
    assert_true(serving > 0);
    arena_destroy(arena);
}

TEST(a_view_has_no_record_for_nobody_or_for_what_it_does_not_hold)
{
    View *view = NEW(View);
    assert_true(!view_pilot(view, 0) && !view_rope(view, 0) && !view_team(view, 0) && !view_unit(view, 0));
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        slots_add(&view->present, slot);
    assert_true(view_pilot(view, 0) && view_rope(view, 0) && view_team(view, 0) && view_unit(view, 0));
    assert_true(!view_pilot(view, NONE) && !view_rope(view, NONE) && !view_team(view, NONE) && !view_unit(view, NONE));
    free(view);
}

TEST(the_status_tells_the_matchs_times_and_round_and_the_wind_with_its_gust)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Match *match = &arena->match;
    match->phase_ends_tick = 900;
    match->start_tick = 150;
    match->round = 7;
    match->rules.physics.wind = 300;
    match->world.gust = -40;
    FullView *full = capture(arena);
    const StatusView *status = view_status(&full->view);
    assert_int_equal(status->phase_ends_tick, 900);
    assert_int_equal(status->start_tick, 150);
    assert_int_equal(status->round, 7);
    assert_int_equal(status->wind, 260);
    free(full);
    arena_destroy(arena);
}

TEST(a_team_shows_its_alliance_its_unit_and_how_it_stands_during_play)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Standing *standing = &arena->match.standings[1];
    arena->match.world.teams[1].alliance = 3;
    arena_unit(arena, 1)->arm.is_cocked = true;
    standing->score = 5;
    standing->finish_tick = 600;
    standing->deaths = 2;
    FullView *full = capture(arena);
    const TeamView *team = view_team(&full->view, 1);
    assert_int_equal(team->alliance, 3);
    assert_int_equal(team->unit, world_unit_index(&arena->match.world, arena_unit(arena, 1)));
    assert_true(team->is_cocked && !view_team(&full->view, 0)->is_cocked);
    assert_int_equal(team->score, 5);
    assert_int_equal(team->finish_tick, 600);
    assert_int_equal(team->deaths, 2);
    free(full);
    arena_destroy(arena);
}

TEST(a_rope_is_shown_for_its_own_team_with_its_bends_and_no_point_that_it_has_left)
{
    Arena *arena = arena_create(preset("turns"), 2);
    arena_unit(arena, 1)->rope = (Rope){2, 0x2, {{10, 20}, {30, 40}, {50, 60}}};
    const Rope shown = {2, 0x2, {{10, 20}, {30, 40}}};
    FullView *full = capture(arena);
    assert_null(view_rope(&full->view, 0));
    assert_non_null(view_rope(&full->view, 1));
    assert_memory_equal(view_rope(&full->view, 1), &shown, sizeof shown);
    free(full);
    arena_destroy(arena);
}

static UnitView view_of_unit(const Arena *arena, const Unit *unit)
{
    FullView *full = capture(arena);
    UnitView view = full->view.records[SLOT_UNITS + world_unit_index(&arena->match.world, unit)].unit;
    free(full);
    return view;
}

TEST(a_units_centre_and_speed_are_rounded_to_the_nearest_step)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Unit *unit = arena_unit(arena, 0);
    unit->motion.position = (Vec){FIXED(100.4), FIXED(200.1)};
    unit->motion.velocity = (Vec){FIXED(1.2), FIXED(-2.05)};
    Mover mover = view_of_unit(arena, unit).mover;
    assert_int_equal(mover.x, (100 + UNIT_WIDTH / 2) * PLACE_STEPS + 1);
    assert_int_equal(mover.y, (200 + UNIT_HEIGHT / 2) * PLACE_STEPS);
    assert_int_equal(mover.vx, SPEED_STEPS + 1);
    assert_int_equal(mover.vy, -2 * SPEED_STEPS);
    arena_destroy(arena);
}

TEST(a_unit_shows_whose_it_is_how_it_fares_and_what_it_aims)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Unit *unit = arena_unit(arena, 1);
    unit->rank = 2;
    unit->is_poisoned = true;
    unit->motion.footing = FOOTING_AIR;
    unit->motion.is_tumbling = true;
    unit->motion.facing = -1;
    unit->input.elevation = 9 * ELEVATION_STEP;
    unit->arm.weapon = weapon_named("grenade");
    unit->arm.charge_ticks = 12;
    UnitView view = view_of_unit(arena, unit);
    assert_int_equal(view.team, 1);
    assert_int_equal(view.rank, 2);
    assert_true(view.is_poisoned && view.is_tumbling);
    assert_int_equal(view.footing, FOOTING_AIR);
    assert_int_equal(view.facing, -1);
    assert_int_equal(view.elevation, 9);
    assert_int_equal(view.weapon, weapon_named("grenade"));
    assert_int_equal(view.charge_ticks, 12);
    arena_destroy(arena);
}

TEST(a_body_shows_its_shell_and_the_lowest_bits_of_its_bounces)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Body *body = add_body(arena, grenade(), 0);
    body->bounces = 7;
    FullView *full = capture(arena);
    const BodyView *view = &full->view.records[slot_of(arena, body)].body;
    assert_int_equal(view->shell, grenade());
    assert_int_equal(view->bounces, 3);
    free(full);
    arena_destroy(arena);
}

TEST(in_the_dark_what_befalls_a_unit_is_known_to_its_own_side_and_to_those_who_light_the_place)
{
    static const EventKind kinds[] = {EVENT_GIFT, EVENT_HURT, EVENT_DIED};
    Arena *arena = arena_create(preset("night"), 4);
    World *world = &arena->match.world;
    world->teams[1].alliance = world->teams[0].alliance;
    TeamSet own_side = team_set(0) | team_set(1);
    for (int is_watched = 0; is_watched <= 1; is_watched++) {
        if (is_watched)
            arena_place(arena_unit(arena, 2), FAR_AWAY.x, FAR_AWAY.y);
        for (int i = 0; i < COUNT_OF(kinds); i++) {
            Event event = {.kind = kinds[i], .at = FAR_AWAY, .unit = world_unit_index(world, arena_unit(arena, 0))};
            assert_int_equal(event_seen_by(&arena->match, &event), own_side | (is_watched ? team_set(2) : 0));
        }
    }
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_team_has_a_pilot_while_its_unit_lives_and_may_move_or_is_about_to),
          CASE(the_lights_come_on_when_the_match_is_over), CASE(a_record_that_comes_back_as_it_was_counts_as_changed),
          CASE(a_body_shows_its_fuse_team_and_heading_only_where_players_need_them),
          CASE(a_unit_that_is_on_no_rope_shows_none_and_a_long_fuse_shows_no_number),
          CASE(a_teams_figures_are_shown_only_with_the_results),
          CASE(a_pilot_tells_of_an_attack_under_way_and_of_when_it_will_have_reloaded),
          CASE(a_body_that_is_gone_leaves_the_view_while_later_ones_stay),
          CASE(in_the_dark_a_team_sees_the_bodies_that_serve_it_and_no_others_of_its_own),
          CASE(a_view_has_no_record_for_nobody_or_for_what_it_does_not_hold),
          CASE(the_status_tells_the_matchs_times_and_round_and_the_wind_with_its_gust),
          CASE(a_team_shows_its_alliance_its_unit_and_how_it_stands_during_play),
          CASE(a_rope_is_shown_for_its_own_team_with_its_bends_and_no_point_that_it_has_left),
          CASE(a_units_centre_and_speed_are_rounded_to_the_nearest_step),
          CASE(a_unit_shows_whose_it_is_how_it_fares_and_what_it_aims),
          CASE(a_body_shows_its_shell_and_the_lowest_bits_of_its_bounces),
          CASE(in_the_dark_what_befalls_a_unit_is_known_to_its_own_side_and_to_those_who_light_the_place))
