/* How a bot carries out one move. */
#include "bot/move.h"
#include "support/arena.h"

enum {
    SECOND = TICKS_PER_SECOND
};

static Motion flyer_at(Point centre, Vec velocity)
{
    Motion motion = {.position = vec_from_point(unit_corner_for(centre)), .velocity = velocity, .facing = 1};
    motion_set_mode(&motion, MOVE_THRUST, 5 * SECOND);
    return motion;
}

static Buttons flight_buttons(Motion motion, Point via)
{
    Buttons buttons = 0;
    assert_true(move_buttons(&(Move){MOVE_FLIGHT, .via = via}, 1, &motion, &buttons));
    return buttons;
}

TEST(a_flyer_holds_its_speed_down_however_far_it_has_to_go)
{
    const Point at = {15000, 15000};
    const struct {
        Point way;
        Buttons faster, slower;
    } cases[] = {
        {{1, 0}, BUTTON_RIGHT, BUTTON_LEFT},
        {{-1, 0}, BUTTON_LEFT, BUTTON_RIGHT},
        {{1, 1}, BUTTON_RIGHT | BUTTON_DOWN, BUTTON_LEFT | BUTTON_UP},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Vec way = vec_from_point(cases[i].way);
        Point via = {at.x + 15000 * cases[i].way.x, at.y + 15000 * cases[i].way.y};
        assert_int_equal(flight_buttons(flyer_at(at, vec_scale(way, FIXED(2))), via), cases[i].faster);
        assert_int_equal(flight_buttons(flyer_at(at, vec_scale(way, FIXED(8))), via), cases[i].slower);
    }
    const Point overhead = {at.x + 100, 0};
    assert_int_equal(flight_buttons(flyer_at(at, (Vec){0, -FIXED(2)}), overhead), BUTTON_UP);
    assert_int_equal(flight_buttons(flyer_at(at, (Vec){0, -FIXED(8)}), overhead), BUTTON_DOWN);
}

TEST(a_flyer_puts_its_gear_away_on_the_ground_but_not_against_a_ceiling)
{
    Motion stopped = flyer_at((Point){500, 500}, (Vec){0});
    stopped.held = BUTTON_DOWN;
    assert_int_equal(flight_buttons(stopped, (Point){500, 400}), BUTTON_JUMP);
    stopped.held = BUTTON_UP;
    assert_int_equal(flight_buttons(stopped, (Point){500, 400}), BUTTON_DOWN);
}

TEST(to_stay_is_to_take_off_any_gear_and_drop_even_if_jump_was_held)
{
    Arena *arena = arena_create(rules_default(), 2);
    Surroundings around = world_surroundings(&arena->match.world, arena->map.terrain, &arena->match.rules.physics);
    Motion motion = flyer_at((Point){500, ARENA_FLOOR - 100}, (Vec){0});
    motion.held = BUTTON_JUMP;
    Input input = {0};
    for (int tick = 0; move_buttons(&(Move){MOVE_STAY}, tick, &motion, &input.buttons); tick++) {
        assert_int_equal(input.buttons & BUTTONS_STEER, 0);
        motion_step(&motion, &(Rope){0}, &input, &around);
    }
    assert_int_equal(motion.mode, MOVE_WALK);
    assert_int_equal(motion.footing, FOOTING_IDLE);
    assert_true(point_equals(motion_centre(&motion), (Point){500, ARENA_FLOOR - UNIT_HEIGHT / 2}));
    arena_destroy(arena);
}

TEST(a_move_that_never_comes_to_rest_is_given_up)
{
    const Motion falling = {.footing = FOOTING_AIR};
    Buttons buttons = 0;
    for (MoveKind kind = MOVE_STAY; kind <= MOVE_FLIGHT; kind++) {
        assert_true(move_buttons(&(Move){kind, 1}, 5 * SECOND, &falling, &buttons));
        assert_false(move_buttons(&(Move){kind, 1}, 15 * SECOND, &falling, &buttons));
    }
}

RUN_TESTS(CASE(a_flyer_holds_its_speed_down_however_far_it_has_to_go),
          CASE(a_flyer_puts_its_gear_away_on_the_ground_but_not_against_a_ceiling),
          CASE(to_stay_is_to_take_off_any_gear_and_drop_even_if_jump_was_held),
          CASE(a_move_that_never_comes_to_rest_is_given_up))
