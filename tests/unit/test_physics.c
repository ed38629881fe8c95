/* What holds for bodies and units over many ticks. */
#include "sim/body.h"
#include "sim/effect.h"
#include "sim/launch.h"
#include "sim/unit.h"
#include "support/arena.h"
#include "terrain/generator.h"
#include "terrain/probe.h"

/* A world with no match round it, and no units. */
static Arena *empty_world(void)
{
    Arena *arena = arena_create(rules_default(), 1);
    arena->match.world.unit_count = 0;
    return arena;
}

static void step(Arena *arena)
{
    Sim sim = arena_sim(arena);
    arena->events.count = 0;
    world_step(&sim);
    assert_nothing_is_buried(sim.world, arena->map.terrain);
}

static void stamp(Arena *arena, Stamp stamp)
{
    Sim sim = arena_sim(arena);
    sim_stamp(&sim, stamp);
}

static Body *add_ball(Arena *arena, Point at, Vec velocity, int radius, Fixed bounce)
{
    Sim sim = arena_sim(arena);
    Body *ball = body_add(&sim, NO_SHELL, NONE, vec_from_point(at), velocity);
    ball->radius = radius;
    ball->bounce = bounce;
    return ball;
}

/* As the height that it could reach. */
static double energy(const Body *ball, double gravity)
{
    double vx = fixed_to_double(ball->velocity.x);
    double vy = fixed_to_double(ball->velocity.y);
    return (vx * vx + vy * vy) / (2 * gravity) + vy / 2 - fixed_to_double(ball->position.y);
}

TEST(a_ball_in_a_corner_a_notch_or_a_shaft_never_gains_energy_and_comes_to_rest)
{
    Random random = {1};
    for (int round = 0; round < 240; round++) {
        Arena *arena = empty_world();
        arena->map.terrain->is_walled = true;
        int radius = random_between(&random, 2, 8);
        int half = random_between(&random, radius + 1, 40);
        if (round % 3 == 0)
            stamp(arena, stamp_erase(shape_rect((Rect){500 - half, ARENA_FLOOR, 2 * half + 1, 200})));
        for (int depth = 0; depth < 200 && round % 3 == 1; depth++)
            stamp(arena, stamp_erase(shape_rect((Rect){500 - half * (200 - depth) / 200, ARENA_FLOOR + depth,
                                                       1 + 2 * (half * (200 - depth) / 200), 1})));
        if (round % 3 == 2)
            stamp(arena, stamp_fill(shape_rect((Rect){500 + half, 0, 50, ARENA_FLOOR}), MATERIAL_LAND));

        Vec velocity = {random_between(&random, 0, FIXED(3)), 0};
        velocity.y = random_between(&random, 0, FIXED(14));
        Body *ball = add_ball(arena, (Point){500, ARENA_FLOOR - radius - 1}, velocity, radius,
                              random_between(&random, 0, FIXED(0.8)));
        double start = energy(ball, 0.2);
        for (int tick = 0; !ball->is_asleep; tick++) {
            step(arena);
            assert_true(ball->is_live);
            assert_between(energy(ball, 0.2), -10000, start + 1.5);
            assert_between(tick, 0, 1000);
        }
        arena_destroy(arena);
    }
}

/* Which side of the line through the wall a point is on. */
static int side_of(Point a, Point b, Point point)
{
    int64_t cross = (int64_t)(b.x - a.x) * (point.y - a.y) - (int64_t)(b.y - a.y) * (point.x - a.x);
    return (cross > 0) - (cross < 0);
}

static Arena *world_with_thin_wall(Point from, Point to)
{
    Arena *arena = empty_world();
    stamp(arena, stamp_erase(shape_rect(terrain_bounds(arena->map.terrain))));
    arena->match.rules.physics.gravity = 0;
    /* One pixel thick, joined only at the corners. */
    int steps = max_int(abs(to.x - from.x), abs(to.y - from.y));
    for (int i = 0; i <= steps; i++)
        terrain_set_bit(arena->map.terrain, PLANE_LAND, from.x + (to.x - from.x) * i / steps,
                        from.y + (to.y - from.y) * i / steps);
    return arena;
}

TEST(nothing_passes_through_a_thin_wall_at_any_angle_or_speed)
{
    Random random = {2};
    Point middle = {1000, 450};
    for (int round = 0; round < 400; round++) {
        Angle along = round < 8 ? round * DEGREES(45) : random_between(&random, 0, ANGLE_TURN);
        Point from = point_along(middle, along, -440);
        Point to = point_along(middle, along, 440);
        Arena *arena = world_with_thin_wall(from, to);
        Sim sim = arena_sim(arena);
        Angle heading = along + ANGLE_QUARTER + random_between(&random, -DEGREES(55), DEGREES(55));
        Point start = point_along(middle, heading, -random_between(&random, 50, 90));
        Vec velocity = speed_limited(vec_from_angle(heading, random_between(&random, FIXED(25), FIXED(90))));

        Body *ball = add_ball(arena, start, velocity, 1 + round % 3, FIXED(0.5));
        Unit *unit = unit_add(&sim, 0, unit_corner_for(start));
        unit_throw(unit, velocity);
        Point end;
        assert_true(probe_line(arena->map.terrain, start, point_along(start, heading, 300), &end));
        for (int tick = 0; tick < 4; tick++) {
            step(arena);
            assert_int_equal(side_of(from, to, body_centre(ball)), side_of(from, to, start));
            assert_int_equal(side_of(from, to, motion_centre(&unit->motion)), side_of(from, to, start));
        }
        arena_destroy(arena);
    }
}

TEST(what_is_thrown_far_outside_comes_back_or_is_removed_and_hurts_nobody)
{
    for (Angle angle = DEGREES(180); angle <= DEGREES(360); angle += DEGREES(15)) {
        Map map = {terrain_create(MAX_TERRAIN_SIDE, 1000), {.water_level = ARENA_WATER}};
        Rules rules = rules_default();
        rules.physics.gravity = FIXED(0.02);
        Arena *arena = arena_on(map, &rules, 1, 1);
        Sim sim = arena_sim(arena);
        Point edge = {angle < DEGREES(270) ? 0 : MAX_TERRAIN_SIDE, 100};
        Unit *thrown = unit_add(&sim, 0, edge);
        unit_throw(thrown, vec_from_angle(angle, FIXED(200)));
        body_add(&sim, weapon_get(weapon_named("rocket"))->shell, NONE, vec_from_point((Point){edge.x, 50}),
                 vec_from_angle(angle, FIXED(200)));
        blast_strike(&sim, &(Blast){100, 100, FIXED(8)}, (Point){-SIDE_MARGIN, -SKY_HEIGHT}, NONE);
        for (int tick = 0; tick < 9000 && (live_bodies(sim.world) || !thrown->is_gone); tick++)
            step(arena);
        assert_true(thrown->is_gone);
        assert_int_equal(live_bodies(sim.world), 0);
        for (int i = 0; i < rules.units; i++)
            assert_int_equal(sim.world->units[i].health, 100);
        arena_destroy(arena);
    }
}

static int damage_of_fall(int height)
{
    Arena *arena = arena_create(rules_default(), 1);
    Unit *unit = &arena->match.world.units[1];
    arena_place(unit, 1000, ARENA_FLOOR - UNIT_HEIGHT - height);
    arena_run(arena, 100);
    int damage = 100 - unit->health;
    arena_destroy(arena);
    return damage;
}

TEST(a_fall_is_harmless_below_160_pixels_and_costs_about_13_at_320)
{
    assert_int_equal(damage_of_fall(159), 0);
    assert_between(damage_of_fall(320), 12, 14);
}

TEST(a_unit_that_mashes_buttons_on_rough_land_never_overlaps_it)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        Rules rules = preset("realtime");
        Arena *arena = arena_on(generator_run(GENERATORS, seed, 1024, 512), &rules, 8, seed);
        Random random = {seed};
        for (int tick = 0; tick < 3000; tick++) {
            for (int team = 0; team < 8; team++)
                if (random_chance(&random, 6))
                    arena->inputs.teams[team].buttons = random_between(&random, 0, BUTTONS_MOVE);
            arena_run(arena, 1);
            assert_nothing_is_buried(&arena->match.world, arena->map.terrain);
        }
        arena_destroy(arena);
    }
}

TEST(walking_left_is_the_mirror_of_walking_right)
{
    Arena *arena = arena_create(rules_default(), 1);
    Unit *unit = arena_unit(arena, 0);
    int start = motion_box(&unit->motion).x;
    arena_press(arena, 0, BUTTON_RIGHT, 37);
    assert_int_equal(motion_box(&unit->motion).x - start, 44);
    arena_press(arena, 0, BUTTON_LEFT, 37);
    assert_int_equal(unit->motion.position.x, fixed_from_int(start));
    arena_destroy(arena);
}

TEST(wind_moves_a_rocket_and_not_a_grenade)
{
    Arena *arena = arena_create(rules_default(), 1);
    Sim sim = arena_sim(arena);
    sim.world->gust = FIXED(0.1);
    for (int i = 0; i < 2; i++)
        launch_shot(&sim, &sim.world->units[i],
                    &(Shot){weapon_named(i ? "grenade" : "rocket"), -ANGLE_QUARTER, FIXED_ONE});
    arena_run(arena, 40);
    assert_between(fixed_to_double(sim.world->bodies[0].velocity.x), 3.9, 4.1);
    assert_int_equal(sim.world->bodies[1].velocity.x, 0);
    arena_destroy(arena);
}

TEST(a_full_pool_refuses_the_shot_and_loses_no_bomblet)
{
    Arena *arena = arena_create(rules_default(), 2);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    int cluster = weapon_named("cluster_bomb");
    int thrown = 0;
    while (!launch_shot(&sim, unit, &(Shot){cluster, DEGREES(290), FIXED(0.6), 1}))
        thrown++;
    assert_int_equal(thrown, MAX_BODIES / 6);

    int ammo = (int)sim.world->teams[0].ammo[cluster];
    arena->inputs.teams[0].weapon = cluster;
    arena_press(arena, 0, BUTTON_FIRE, 5);
    assert_int_equal(arena->counts[EVENT_REFUSED], 1);
    assert_int_equal(sim.world->teams[0].ammo[cluster], ammo);
    assert_int_equal(arena->match.phase, PHASE_PLAY);

    arena_run(arena, 400);
    assert_int_equal(arena->counts[EVENT_EXPLOSION] + arena->counts[EVENT_SPLASH], 6 * thrown);
    assert_int_equal(sim.world->body_claims, 0);
    arena_destroy(arena);
}

TEST(a_girder_aimed_at_land_or_a_body_is_refused_and_costs_nothing)
{
    Arena *arena = arena_create(rules_default(), 2);
    int girder = weapon_named("girder");
    Unit *other = &arena->match.world.units[1];
    Point targets[] = {{250, ARENA_FLOOR + 20}, motion_centre(&other->motion), {900, 500}};
    int64_t land = land_pixels(arena->map.terrain);
    arena->inputs.teams[0].weapon = girder;
    for (int i = 0; i < COUNT_OF(targets); i++) {
        arena->inputs.teams[0].target = targets[i];
        arena_press(arena, 0, BUTTON_FIRE, 2);
        assert_int_equal(arena->counts[EVENT_REFUSED], i + 1);
    }
    assert_int_equal(land_pixels(arena->map.terrain), land);
    assert_int_equal(arena->match.world.teams[0].ammo[girder], WEAPONS[girder].ammo);
    assert_int_equal(arena->match.phase, PHASE_PLAY);

    arena->inputs.teams[0].target = (Point){250, 500};
    arena_press(arena, 0, BUTTON_FIRE, 2);
    assert_true(probe_plane_pixel(arena->map.terrain, MATERIAL_GIRDER, (Point){280, 500}));
    assert_int_equal(arena->match.world.teams[0].ammo[girder], WEAPONS[girder].ammo - 1);
    arena_destroy(arena);
}

TEST(a_jetpack_flies_until_its_fuel_is_gone)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Unit *unit = arena_unit(arena, 0);
    arena->inputs.teams[0].weapon = weapon_named("jetpack");
    arena_press(arena, 0, BUTTON_FIRE, 1);
    int fuel = unit->motion.fuel_ticks;
    arena_run(arena, 50);
    assert_int_equal(unit->motion.fuel_ticks, fuel);
    arena_press(arena, 0, BUTTON_UP, 60);
    assert_int_equal(unit->motion.mode, MOVE_THRUST);
    assert_between(motion_box(&unit->motion).y, 0, ARENA_FLOOR - 120);
    arena_press(arena, 0, BUTTON_UP, fuel - 60);
    assert_int_equal(unit->motion.mode, MOVE_WALK);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_ball_in_a_corner_a_notch_or_a_shaft_never_gains_energy_and_comes_to_rest),
          CASE(nothing_passes_through_a_thin_wall_at_any_angle_or_speed),
          CASE(what_is_thrown_far_outside_comes_back_or_is_removed_and_hurts_nobody),
          CASE(a_fall_is_harmless_below_160_pixels_and_costs_about_13_at_320),
          CASE(a_unit_that_mashes_buttons_on_rough_land_never_overlaps_it),
          CASE(walking_left_is_the_mirror_of_walking_right), CASE(wind_moves_a_rocket_and_not_a_grenade),
          CASE(a_full_pool_refuses_the_shot_and_loses_no_bomblet),
          CASE(a_girder_aimed_at_land_or_a_body_is_refused_and_costs_nothing),
          CASE(a_jetpack_flies_until_its_fuel_is_gone))
