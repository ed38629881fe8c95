/* Shots that arrive at once, and the shields that stop them and shells. */
#include "range.h"
#include "sim/barrier.h"
#include "sim/bullet.h"

TEST(a_bullet_stops_at_the_first_barrel_unless_it_starts_inside_that)
{
    Arena *arena = range_create(2);
    const Body *around_shooter = put_shell(arena, "barrel", 198, ARENA_FLOOR - 9);
    const Body *in_line = put_shell(arena, "barrel", 250, ARENA_FLOOR - 9);
    shoot(arena, 0, "sniper_rifle", 0);
    assert_true(around_shooter->damage == 0 && in_line->damage > 0);
    assert_int_equal(arena_unit(arena, 1)->health, 100);
    arena_destroy(arena);
}

TEST(a_bullet_passes_the_dead_but_hits_an_enemy_who_stands_on_its_muzzle)
{
    Arena *arena = range_create(4);
    Sim sim = arena_sim(arena);
    unit_kill(&sim, arena_unit(arena, 1), CAUSE_WOUNDS);
    shoot(arena, 0, "shotgun", 0);
    assert_int_equal(arena_unit(arena, 2)->health, 75);
    arena_place(arena_unit(arena, 0), 500, STANDING);
    shoot(arena, 3, "shotgun", 270);
    assert_int_equal(arena_unit(arena, 0)->health, 75);
    arena_destroy(arena);
}

TEST(a_turrets_bullet_does_not_pass_through_its_owner)
{
    Arena *arena = range_create(2);
    put_shell(arena, "sentry_turret", 150, CHEST)->owner = 0;
    assert_int_equal(await_event(arena, EVENT_HURT, SECOND).unit, 0);
    arena_destroy(arena);
}

TEST(a_bullet_that_meets_nothing_or_only_the_sea_bed_does_nothing)
{
    Arena *arena = range_create(2);
    erase_rect(arena, (Rect){220, ARENA_FLOOR, 60, 350});
    arena_place(arena_unit(arena, 1), 245, 500);
    shoot(arena, 1, "shotgun", 90);
    shoot(arena, 0, "shotgun", 270);
    assert_true(arena->counts[EVENT_TRACER] == 2 && arena->counts[EVENT_EXPLOSION] == 0);
    arena_destroy(arena);
}

TEST(a_bullet_ends_within_the_margins_of_the_world)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, -1, .weapon = weapon_named("sniper_rifle")};
    assert_between(await_event(arena, EVENT_TRACER, 1).to.x, -SIDE_MARGIN, 0);
    arena_destroy(arena);
}

TEST(a_rail_hurts_the_barrels_and_units_on_its_line_and_no_others)
{
    Arena *arena = range_create(3);
    const Body *behind = put_shell(arena, "barrel", 250, ARENA_FLOOR - 9);
    const Body *ahead = put_shell(arena, "barrel", 700, ARENA_FLOOR - 9);
    arena->inputs.teams[1] = (Input){BUTTON_FIRE, 1, .weapon = weapon_named("rail_gun")};
    assert_int_equal(await_event(arena, EVENT_TRACER, 1).amount, TRACER_BEAM);
    assert_true(behind->damage == 0 && ahead->damage > 0);
    assert_true(arena_unit(arena, 0)->health == 100 && arena_unit(arena, 2)->health == 65);
    arena_destroy(arena);
}

TEST(thin_rock_shelters_a_unit_that_is_pressed_against_it)
{
    Arena *arena = range_create(2);
    fill_rect(arena, (Rect){298, 500, 2, 100}, MATERIAL_ROCK);
    shoot(arena, 0, "rail_gun", 0);
    assert_true(arena->counts[EVENT_TRACER] == 1 && arena_unit(arena, 1)->health == 100);
    arena_destroy(arena);
}

TEST(a_bullet_takes_effect_on_the_waterline_and_not_a_pixel_below)
{
    for (int depth = 0; depth <= 1; depth++) {
        Arena *arena = range_create(1);
        arena->match.world.water_level = ARENA_FLOOR - 1 - depth;
        shoot(arena, 0, "shotgun", 90);
        assert_int_equal(arena->counts[EVENT_EXPLOSION], !depth);
        arena_destroy(arena);
    }
}

TEST(a_bullet_fired_outward_from_the_margin_of_the_world_goes_nowhere)
{
    Arena *arena = range_create(1);
    arena_place(arena_unit(arena, 0), ARENA_WIDTH + SIDE_MARGIN, 100);
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, 1, .weapon = weapon_named("shotgun")};
    Event tracer = await_event(arena, EVENT_TRACER, 1);
    assert_true(point_equals(tracer.at, tracer.to));
    arena_destroy(arena);
}

TEST(a_shield_stops_bullets_from_its_face_out_to_its_tips_and_a_barrel_is_no_shield)
{
    static const struct {
        const char *shell;
        Point from;
        int range;
    } cases[] = {
        {"shield", {950, 300}, 50}, {"shield", {950, 342}, 50},  {"shield", {950, 343}, 100},
        {"shield", {900, 300}, 0},  {"shield", {899, 300}, 100}, {"barrel", {950, 300}, 100},
    };
    Arena *arena = range_create(1);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Body *solid = put_shell(arena, cases[i].shell, 900, 300);
        assert_int_equal(barrier_limit_range(&arena->match.world, cases[i].from, ANGLE_HALF, 100), cases[i].range);
        body_remove(&arena->match.world, solid);
    }
    arena_destroy(arena);
}

TEST(a_shield_turns_back_a_shell_that_has_crossed_it_and_never_draws_one_in)
{
    static const struct {
        int x;
        Fixed speed;
        bool is_turned;
        double speed_after;
    } cases[] = {{900, FIXED(-10), false, -10}, {899, FIXED(-10), true, 6}, {899, FIXED(3), true, 3}};
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    put_shell(arena, "shield", 900, 300);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Body *shell = throw_shell(arena, "grenade", (Point){cases[i].x, 300}, (Vec){cases[i].speed, 0});
        assert_int_equal(barrier_turn_back(&sim, shell, vec_from_point((Point){905, 300})), cases[i].is_turned);
        assert_int_equal(body_centre(shell).x, cases[i].is_turned ? 905 : cases[i].x);
        assert_between(fixed_to_double(shell->velocity.x) - cases[i].speed_after, -0.01, 0.01);
    }
    arena_destroy(arena);
}

TEST(a_fast_rocket_does_not_go_off_on_the_unit_just_behind_a_shield)
{
    Arena *arena = range_create(1);
    put_shell(arena, "shield", 220, CHEST);
    const Body *rocket = throw_shell(arena, "rocket", (Point){230, CHEST}, (Vec){FIXED(-30), 0});
    arena_run(arena, 1);
    assert_true(rocket->is_live && rocket->velocity.x > 0);
    arena_destroy(arena);
}

TEST(a_shield_at_any_tilt_stops_a_slanting_bullet_that_meets_it_between_its_tips)
{
    const Point centre = {900, 300};
    Arena *arena = range_create(1);
    Body *shield = put_shell(arena, "shield", centre.x, centre.y);
    for (int degrees = 0; degrees < 360; degrees += 30) {
        shield->heading = DEGREES(degrees);
        for (int aside = -46; aside <= 46; aside += 23) {
            Point crossing = point_along(centre, shield->heading + ANGLE_QUARTER, aside);
            Angle back = shield->heading + DEGREES(45);
            int range =
                barrier_limit_range(&arena->match.world, point_along(crossing, back, 60), back + ANGLE_HALF, 200);
            assert_between(range - (abs(aside) < 42 ? 60 : 200), -3, 3);
        }
    }
    arena_destroy(arena);
}

/* A bullet of nobody's that pushes what it hits. Returns where its tracer ends. */
static Point fire_from(Arena *arena, Point from, int degrees)
{
    static const Effect push = {.blow = {.damage = 1, .reach = 1, .impulse = FIXED(3)}};
    Sim sim = arena_sim(arena);
    arena->events.count = 0;
    bullet_fire(&sim, &(Bullet){from, DEGREES(degrees), 500, &push, NONE});
    assert_int_equal(arena->events.items[0].kind, EVENT_TRACER);
    return arena->events.items[0].to;
}

TEST(a_steep_shot_from_close_by_hits_a_units_head_and_pushes_it_along_its_line)
{
    Arena *arena = range_create(1);
    const Unit *unit = arena_unit(arena, 0);
    fire_from(arena, (Point){198, CHEST}, 280);
    assert_int_equal(unit->health, 99);
    assert_between(angle_between(DEGREES(280), vec_angle(unit->motion.velocity)), -20, 20);
    arena_destroy(arena);
}

TEST(a_tracer_ends_on_the_barrel_that_it_hits)
{
    Arena *arena = range_create(1);
    const Body *barrel = put_shell(arena, "barrel", 900, 300);
    assert_int_equal(fire_from(arena, (Point){800, 300}, 0).x, body_box(barrel).x);
    arena_destroy(arena);
}

TEST(a_bullet_keeps_its_range_above_the_map_and_below_it)
{
    Arena *arena = range_create(1);
    assert_int_equal(fire_from(arena, (Point){-50, 100}, 270).y, -400);
    assert_int_equal(fire_from(arena, (Point){-50, 900}, 90).y, 1400);
    arena_destroy(arena);
}

TEST(a_turrets_hits_are_to_its_owners_credit)
{
    Arena *arena = range_create(2);
    put_shell(arena, "sentry_turret", 150, CHEST)->owner = 1;
    Event hurt = await_event(arena, EVENT_HURT, SECOND);
    assert_true(hurt.unit == 0 && hurt.team == 1);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_bullet_stops_at_the_first_barrel_unless_it_starts_inside_that),
          CASE(a_bullet_passes_the_dead_but_hits_an_enemy_who_stands_on_its_muzzle),
          CASE(a_turrets_bullet_does_not_pass_through_its_owner),
          CASE(a_bullet_that_meets_nothing_or_only_the_sea_bed_does_nothing),
          CASE(a_bullet_ends_within_the_margins_of_the_world),
          CASE(a_rail_hurts_the_barrels_and_units_on_its_line_and_no_others),
          CASE(thin_rock_shelters_a_unit_that_is_pressed_against_it),
          CASE(a_bullet_takes_effect_on_the_waterline_and_not_a_pixel_below),
          CASE(a_bullet_fired_outward_from_the_margin_of_the_world_goes_nowhere),
          CASE(a_shield_stops_bullets_from_its_face_out_to_its_tips_and_a_barrel_is_no_shield),
          CASE(a_shield_turns_back_a_shell_that_has_crossed_it_and_never_draws_one_in),
          CASE(a_fast_rocket_does_not_go_off_on_the_unit_just_behind_a_shield),
          CASE(a_shield_at_any_tilt_stops_a_slanting_bullet_that_meets_it_between_its_tips),
          CASE(a_steep_shot_from_close_by_hits_a_units_head_and_pushes_it_along_its_line),
          CASE(a_tracer_ends_on_the_barrel_that_it_hits), CASE(a_bullet_keeps_its_range_above_the_map_and_below_it),
          CASE(a_turrets_hits_are_to_its_owners_credit))
