/* One tick of a round body's flight, bounce or roll. */
#include "range.h"
#include "sim/rolling.h"

static Contact step(Arena *arena, Body *body, Vec pull, int stops)
{
    Sim sim = arena_sim(arena);
    return rolling_step(&sim, body, pull, stops);
}

/* So near the floor that the least fall meets it. */
static Body *graze_floor(Arena *arena, Vec velocity)
{
    Body *grenade = throw_shell(arena, "grenade", (Point){900, ARENA_FLOOR - 5}, velocity);
    grenade->position.y += FIXED_HALF - 1;
    return grenade;
}

static Arena *range_paved_with(Material material)
{
    Arena *arena = range_create(1);
    erase_rect(arena, (Rect){800, ARENA_FLOOR, 200, 20});
    fill_rect(arena, (Rect){800, ARENA_FLOOR, 200, 20}, material);
    return arena;
}

TEST(speed_is_limited_on_each_axis_both_ways)
{
    for (int side = -1; side <= 1; side += 2) {
        Vec limited = speed_limited((Vec){side * FIXED(100), side * FIXED(65)});
        assert_true(limited.x == side * MAX_SPEED && limited.y == side * MAX_SPEED);
    }
}

TEST(a_shell_hits_what_is_in_its_way_in_a_crowd_of_units_or_crates_near_or_far)
{
    const int crowd_places[] = {900, 1500};
    for (int i = 0; i < 4; i++) {
        Arena *arena = range_create(1);
        Sim sim = arena_sim(arena);
        bool is_crates = i / 2;
        for (int count = 0; count <= 40; count++) {
            Point at = {count < 40 ? crowd_places[i % 2] : 900, 300};
            if (is_crates)
                put_shell(arena, "health_crate", at.x, at.y);
            else
                unit_add(&sim, 0, unit_corner_for(at));
        }
        Body *rocket = throw_shell(arena, "rocket", (Point){870, 300}, (Vec){FIXED(60), 0});
        assert_true(step(arena, rocket, (Vec){0}, STOPS_AT_UNITS).hit_thing);
        assert_int_equal(body_centre(rocket).x, is_crates ? 890 : 893);
        arena_destroy(arena);
    }
}

TEST(a_near_miss_names_no_unit)
{
    Arena *arena = range_create(1);
    Body *rocket = throw_shell(arena, "rocket", (Point){170, CHEST}, (Vec){FIXED(40), FIXED(-40)});
    Contact contact = step(arena, rocket, (Vec){0}, STOPS_AT_UNITS);
    assert_true(!contact.hit_thing && contact.unit == NONE);
    arena_destroy(arena);
}

TEST(a_roll_rides_up_at_most_a_pixel_in_a_tick)
{
    Arena *arena = range_create(1);
    for (int i = 0; i < 10; i++)
        fill_rect(arena, (Rect){910 + 3 * i, ARENA_FLOOR - 1 - i, 50, 1}, MATERIAL_LAND);
    Body *grenade = graze_floor(arena, (Vec){FIXED(30), FIXED(0.5)});
    step(arena, grenade, (Vec){0}, 0);
    assert_int_equal(body_centre(grenade).y, ARENA_FLOOR - 6);
    arena_destroy(arena);
}

TEST(a_spike_turns_a_body_back_even_if_the_land_around_it_faces_sideways)
{
    Arena *arena = range_create(1);
    fill_rect(arena, (Rect){905, 300, 1, 1}, MATERIAL_LAND);
    fill_rect(arena, (Rect){897, 303, 1, 1}, MATERIAL_LAND);
    Body *grenade = throw_shell(arena, "grenade", (Point){900, 300}, (Vec){FIXED(3), 0});
    step(arena, grenade, (Vec){0}, 0);
    assert_true(grenade->velocity.x < 0);
    arena_destroy(arena);
}

TEST(a_bounce_under_strong_gravity_never_sends_a_body_into_the_land)
{
    Arena *arena = range_create(1);
    Body *grenade = graze_floor(arena, (Vec){0, FIXED(-1)});
    assert_true(step(arena, grenade, (Vec){0, FIXED(4)}, 0).hit_land);
    assert_true(grenade->velocity.y < 0);
    arena_destroy(arena);
}

TEST(rubber_takes_nothing_from_a_body_that_is_bouncier)
{
    Arena *arena = range_paved_with(MATERIAL_BOUNCY);
    Body *ball = graze_floor(arena, (Vec){0, FIXED(5)});
    ball->bounce = FIXED_ONE;
    step(arena, ball, (Vec){0}, 0);
    assert_int_equal(ball->velocity.y, FIXED(-5));
    arena_destroy(arena);
}

TEST(a_body_bounces_and_rubber_spares_it_an_impact_only_above_nine_tenths_of_a_pixel_a_tick)
{
    Arena *arena = range_paved_with(MATERIAL_BOUNCY);
    for (int is_faster = 0; is_faster <= 1; is_faster++) {
        Vec velocity = {0, FIXED(0.9) + is_faster};
        assert_int_equal(step(arena, graze_floor(arena, velocity), (Vec){0}, STOPS_AT_LAND).hit_land, !is_faster);
        Body *grenade = graze_floor(arena, velocity);
        step(arena, grenade, (Vec){0}, 0);
        assert_int_equal(grenade->bounces, is_faster);
    }
    arena_destroy(arena);
}

TEST(a_body_slides_on_over_ice_until_it_is_slower_than_a_twentieth_of_a_pixel_a_tick)
{
    Arena *arena = range_paved_with(MATERIAL_ICE);
    for (int is_slower = 0; is_slower <= 1; is_slower++) {
        Body *grenade = graze_floor(arena, (Vec){FIXED(0.05) - is_slower, FIXED(0.2)});
        step(arena, grenade, (Vec){0}, 0);
        assert_int_equal(grenade->is_asleep, is_slower);
    }
    arena_destroy(arena);
}

RUN_TESTS(CASE(speed_is_limited_on_each_axis_both_ways),
          CASE(a_shell_hits_what_is_in_its_way_in_a_crowd_of_units_or_crates_near_or_far),
          CASE(a_near_miss_names_no_unit), CASE(a_roll_rides_up_at_most_a_pixel_in_a_tick),
          CASE(a_spike_turns_a_body_back_even_if_the_land_around_it_faces_sideways),
          CASE(a_bounce_under_strong_gravity_never_sends_a_body_into_the_land),
          CASE(rubber_takes_nothing_from_a_body_that_is_bouncier),
          CASE(a_body_bounces_and_rubber_spares_it_an_impact_only_above_nine_tenths_of_a_pixel_a_tick),
          CASE(a_body_slides_on_over_ice_until_it_is_slower_than_a_twentieth_of_a_pixel_a_tick))
