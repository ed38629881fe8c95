/* Rules of the simulation and of files that ordinary play seldom meets. */
#include "base/memory.h"
#include "core/playback.h"
#include "files/map_notes.h"
#include "files/picture_map.h"
#include "proto/keyframe.h"
#include "proto/view.h"
#include "rules/regrowth.h"
#include "rules/spawn.h"
#include "sim/rope.h"
#include "stored/field_json.h"
#include "stored/recorder.h"
#include "support/arena.h"
#include "terrain/probe.h"

#include <png.h>

TEST(past_256_waiting_craters_the_oldest_grows_back_at_once)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    Sim sim = arena_sim(arena);
    for (int i = 0; i <= MAX_CRATERS; i++) {
        assert_int_equal(probe_pixel(arena->map.terrain, (Point){10, 700}), i == 0);
        arena->events.count = 0;
        sim_stamp(&sim, stamp_erase(shape_circle((Point){10 + 7 * i, 700}, 2)));
        regrowth_step(&arena->match, &sim, 0);
    }
    assert_true(probe_pixel(arena->map.terrain, (Point){10, 700}));
    assert_false(probe_pixel(arena->map.terrain, (Point){17, 700}));
    arena_destroy(arena);
}

TEST(nobody_starts_in_a_gate)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    Sim sim = arena_sim(arena);
    Error error;
    assert_ok(layout_add_zone(&arena->map.layout, (Zone){ZONE_SPEED, {500, 0, ARENA_WIDTH - 500, 1000}}, &error));
    for (int i = 0; i < 20; i++) {
        Point corner;
        assert_true(spawn_find(&sim, &corner));
        assert_between(corner.x, 0, 500 - UNIT_WIDTH);
    }
    arena_destroy(arena);
}

TEST(a_unit_that_is_buried_deep_in_rock_dies)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Sim sim = arena_sim(arena);
    const Unit *unit = arena_unit(arena, 0);
    sim_stamp(&sim, stamp_fill(shape_circle(motion_centre(&unit->motion), 70), MATERIAL_ROCK));
    arena_run(arena, 1);
    assert_true(unit->is_gone && arena->counts[EVENT_DIED] == 1);
    arena_destroy(arena);
}

TEST(fire_lets_go_of_the_rope_and_throws_it_again_and_the_view_follows)
{
    Arena *arena = arena_create(preset("ropes"), 2);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    FullView *full = NEW(FullView);
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){0, 100, ARENA_WIDTH, 20}), MATERIAL_ROCK));
    arena_place(unit, 300, 250);
    arena->inputs.teams[0] = (Input){.weapon = weapon_named("rope"), .elevation = DEGREES(80)};
    arena_run(arena, 1);
    for (int press = 0; press < 3; press++) {
        arena_press(arena, 0, BUTTON_FIRE, 1);
        view_capture(full, &arena->match);
        const Rope *seen = view_rope(&full->view, 0);
        assert_int_equal(unit->rope.count, press != 1);
        assert_int_equal(seen && seen->points[0].x == unit->rope.points[0].x, press != 1);
    }
    free(full);
    arena_destroy(arena);
}

TEST(a_wrong_note_beside_a_map_says_what_is_expected)
{
    static const char *const cases[][2] = {
        {"spawn = 5 five", "expected 'spawn = X Y'"},
        {"goal = 1 2 3", "expected 'goal = X Y WIDTH HEIGHT'"},
        {"speed = 1 2 3 4 101", "from 0 to 100"},
        {"[rules]\nspawn = 1 2", "map.ini:2: unknown section [rules]"},
    };
    Map map = flat_map();
    Error error;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_fails_with(ini_read_text("map.ini", cases[i][0], map_note_apply, &map, &error), cases[i][1]);
    map_destroy(&map);
}

TEST(an_upload_with_a_start_outside_its_map_is_refused)
{
    Map map = flat_map();
    Rules rules = rules_default();
    Buffer upload = {0};
    Error error;
    assert_ok(layout_add_spawn(&map.layout, (Point){ARENA_WIDTH, 5}, &error));
    keyframe_pack(&rules, &map, &upload);
    map_destroy(&map);
    assert_fails_with(keyframe_unpack(buffer_bytes(&upload), &rules, &map, &error), "outside its edges");
    buffer_destroy(&upload);
}

static void append_png_bytes(png_struct *png, png_byte *data, size_t size)
{
    buffer_append(png_get_io_ptr(png), data, size);
}

TEST(an_interlaced_picture_gives_the_same_land_as_it_shows)
{
    enum {
        WIDTH = 67,
        HEIGHT = 13
    };
    png_byte pixels[HEIGHT][WIDTH];
    png_byte *rows[HEIGHT];
    Random random = {4};
    for (int y = 0; y < HEIGHT; y++) {
        rows[y] = pixels[y];
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] = random_chance(&random, 50) ? 200 : 0;
    }
    Buffer file = {0};
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_info *info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_png_bytes, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);

    Map map;
    Error error;
    assert_ok(picture_map_parse(&file, &map, &error));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(probe_pixel(map.terrain, (Point){x, y}), pixels[y][x] != 0);
    map_destroy(&map);
}

TEST(a_replay_whose_first_land_cannot_be_read_is_refused_before_any_stamp_is_applied)
{
    Map map = flat_map();
    Rules rules = rules_default();
    Shelf shelf = {0};
    Recorder *recorder = recorder_begin(&shelf, "flat", &rules, &map.layout, true);
    map.terrain->used_planes = 0; /* so it is packed without its land */
    recorder_take_land(recorder, 0, map.terrain);
    recorder_take_event(recorder, 0, &(Event){.kind = EVENT_STAMP});
    recorder_flush(recorder);
    Buffer file = {0};
    buffer_append(&file, recorder_copy(recorder).data, recorder_copy(recorder).size);
    recorder_end(recorder, NULL);
    map_destroy(&map);

    Replay replay;
    Error error;
    assert_ok(replay_open(&replay, &file, &error));
    assert_fails_with(playback_create(&replay, &error), "land is damaged");
}

static bool read_rules(const char *text, Rules *rules, Error *error)
{
    json_t *json = json_loads(text, 0, NULL);
    bool is_read = fields_from_json(RULES_FIELDS, rules, json, error);
    json_decref(json);
    return is_read;
}

TEST(stored_values_go_by_name_and_a_wrong_one_is_named)
{
    Rules rules = rules_default();
    Error error;
    assert_ok(read_rules("{\"values\": {\"turn_time\": 2.5, \"new\": 1}, \"ammo\": {\"bat\": 7, \"laser\": 1}}", &rules,
                         &error));
    assert_true(rules.turn_ticks == 125 && rules.ammo[weapon_named("bat")] == 7 &&
                rules.units == rules_default().units);
    assert_fails_with(read_rules("{\"values\": {\"mode\": \"golf\"}}", &rules, &error),
                      "mode: this version has no such");
    assert_fails_with(read_rules("{\"values\": {\"units\": 9}}", &rules, &error), "units: the value is out of range");
    assert_fails_with(read_rules("{\"values\": {\"units\": null}}", &rules, &error),
                      "units: the value is out of range");
    assert_fails_with(read_rules("{\"values\": {\"name\": 5}}", &rules, &error), "name: the value is not text");
    assert_fails_with(read_rules("{\"values\": []}", &rules, &error), "values: a part is missing");
}

/* It hangs straight out from a post, against a wall, and is moving down at 4 pixels a tick. Returns its speed down
 * after a tick in which it meets land. */
static Fixed speed_after_a_knock(int corner_y, Buttons buttons)
{
    Arena *arena = arena_create(preset("ropes"), 2);
    Sim sim = arena_sim(arena);
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){880, 0, 20, ARENA_FLOOR}), MATERIAL_ROCK));
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){1000, 0, 20, ARENA_FLOOR}), MATERIAL_ROCK));
    Surroundings around = sim_surroundings(&sim);
    Motion motion = {.position = vec_from_point((Point){1000 - UNIT_WIDTH, corner_y}), .velocity = {0, FIXED(4)}};
    Rope rope = {0};
    assert_true(rope_attach(&rope, &motion, ANGLE_HALF, &around));
    assert_true(rope_step(&motion, &rope, &(Input){buttons}, &around).hit_land);
    arena_destroy(arena);
    return motion.velocity.y;
}

TEST(a_swing_slides_along_a_wall_and_bounces_only_off_what_is_in_its_way)
{
    assert_between(speed_after_a_knock(300, BUTTON_DOWN), FIXED(3.9), FIXED(4.5));
    assert_between(speed_after_a_knock(ARENA_FLOOR - UNIT_HEIGHT - 1, 0), FIXED(-3.2), FIXED(-2.7));
}

RUN_TESTS(CASE(past_256_waiting_craters_the_oldest_grows_back_at_once), CASE(nobody_starts_in_a_gate),
          CASE(a_unit_that_is_buried_deep_in_rock_dies),
          CASE(fire_lets_go_of_the_rope_and_throws_it_again_and_the_view_follows),
          CASE(a_wrong_note_beside_a_map_says_what_is_expected),
          CASE(an_upload_with_a_start_outside_its_map_is_refused),
          CASE(an_interlaced_picture_gives_the_same_land_as_it_shows),
          CASE(a_replay_whose_first_land_cannot_be_read_is_refused_before_any_stamp_is_applied),
          CASE(stored_values_go_by_name_and_a_wrong_one_is_named),
          CASE(a_swing_slides_along_a_wall_and_bounces_only_off_what_is_in_its_way))
