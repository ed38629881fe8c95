/* Grids, notes on maps and maps' names, as people type them. */
#include "base/text.h"
#include "files/ini_file.h"
#include "files/map_file.h"
#include "files/map_notes.h"
#include "files/rules_file.h"
#include "support/arena.h"
#include "support/scratch.h"
#include "terrain/probe.h"

#include <fcntl.h>
#include <unistd.h>

static const char GRID[] = "######\n#S.>v#\n#C*.G#\n#X!###\n";

static Map load(const char *name, const char *text)
{
    Map map;
    Error error;
    assert_ok(map_load(scratch_write(name, text), 0, &map, &error));
    return map;
}

TEST(a_grid_gives_its_tiles_and_zones)
{
    Map map = load("grid.txt", GRID);
    assert_true(map.terrain->width == 192 && map.terrain->height == 128);
    assert_int_equal(land_pixels(map.terrain), 16 * 32 * 32);
    assert_true(probe_plane_pixel(map.terrain, MATERIAL_ROCK, (Point){32, 96}));
    assert_true(probe_plane_pixel(map.terrain, MATERIAL_DEADLY, (Point){95, 127}));
    assert_true(map.layout.spawn_count == 1 && point_equals(map.layout.spawns[0], (Point){48, 48}));
    static const ZoneKind kinds[] = {ZONE_ONE_WAY, ZONE_ONE_WAY, ZONE_CHECKPOINT, ZONE_SPEED, ZONE_GOAL};
    assert_int_equal(map.layout.zone_count, COUNT_OF(kinds));
    for (int i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(map.layout.zones[i].kind, kinds[i]);
    assert_true(map.layout.zones[0].from == DEGREES(270) && map.layout.zones[1].from == 0 &&
                map.layout.zones[1].arc == ANGLE_HALF);
    map_destroy(&map);
}

TEST(a_grid_as_people_save_it_is_the_same_map)
{
    static const char *const forms[] = {
        "\xef\xbb\xbf######\r\n#S.>v#\r\n#C*.G#\r\n#X!###\r\n",
        "######\n#s >V#\n#c* g#\n#x!###",
        "\n######   \n#S.>v#\t\n#C*.G#\n#X!###\n\n  \n\n",
        "\r\n\r\n######\r\n#S.>v#\r\n#C*.G#\r\n#X!###\r\n\r\n",
        "######\r#S.>v#\r#C*.G#\r#X!###\r",
    };
    Map clean = load("grid.txt", GRID);
    for (int i = 0; i < COUNT_OF(forms); i++) {
        Map map = load("form.txt", forms[i]);
        assert_same_land(map.terrain, clean.terrain);
        assert_memory_equal(&map.layout, &clean.layout, sizeof(Layout));
        map_destroy(&map);
    }
    map_destroy(&clean);

    Map padded = load("padded.txt", "#...\n....\n####\n");
    Map ragged = load("ragged.txt", "#\n\n####\n");
    assert_same_land(padded.terrain, ragged.terrain);
    map_destroy(&padded);
    map_destroy(&ragged);
}

TEST(a_grid_is_as_wide_as_its_widest_row_and_its_land_has_a_wall_behind_it)
{
    Map map = load("wedge.txt", "#..\n#\n");
    assert_int_equal(map.terrain->width, 3 * 32);
    assert_true(probe_plane_pixel(map.terrain, PLANE_BACKING, (Point){31, 63}));
    assert_false(probe_plane_pixel(map.terrain, PLANE_BACKING, (Point){32, 0}));
    map_destroy(&map);
}

TEST(a_bad_grid_is_reported_with_its_line_and_column)
{
    Map map;
    Error error;
    assert_fails_with(map_load(scratch_write("bad.txt", "\n###\n#.q\n"), 0, &map, &error),
                      "bad.txt:3:3: 'q' is not a tile");
    assert_fails_with(map_load(scratch_write("bad.txt", "#\t#\n"), 0, &map, &error), "bad.txt:1:2: a tab");
    assert_fails_with(map_load(scratch_write("bad.txt", "#\u2588"), 0, &map, &error), "bad.txt:1:2: '?' is not a tile");
    assert_fails_with(map_load(scratch_write("bad.txt", " \n\n"), 0, &map, &error), "the grid is empty");
    char wide[1200] = "";
    memset(wide, '#', 1001);
    assert_fails_with(map_load(scratch_write("bad.txt", wide), 0, &map, &error),
                      "bad.txt:1:1001: a grid is at most 1000 tiles");
    char tall[1200] = "#";
    memset(tall + 1, '\n', 1000);
    tall[1001] = '#';
    assert_fails_with(map_load(scratch_write("bad.txt", tall), 0, &map, &error),
                      "bad.txt:1001:1: a grid is at most 1000 tiles");
    assert_fails_with(map_load(scratch_path("absent.txt"), 0, &map, &error), "absent.txt: No such file");
}

TEST(an_ini_file_beside_a_map_adds_to_it)
{
    scratch_write("noted.ini", "[Map]\nspawn = 40, 50\noneway = 64 32 8 64 300 360 ; uphill\nspeed = 100 32 8 64 "
                               "7.5\nwater_level = 100\ntheme = ember\ndarkness = beam\n");
    Map map = load("noted.txt", "######\n#....#\n#....#\n######\n");
    const Layout *layout = &map.layout;
    assert_true(layout->spawn_count == 1 && layout->zone_count == 2 && layout->water_level == 100 &&
                layout->darkness == DARKNESS_BEAM);
    assert_true(point_equals(layout->spawns[0], (Point){40, 50}));
    assert_memory_equal(&layout->zones[0].area, &((Rect){64, 32, 8, 64}), sizeof(Rect));
    assert_between(layout->zones[0].arc, DEGREES(60), DEGREES(60) + 1);
    assert_int_equal(layout->zones[1].min_speed, FIXED(7.5));
    assert_string_equal(layout->theme, "ember");
    map_destroy(&map);

    Error error;
    scratch_write("noted.ini", "[map]\n\ngoal = 900 900 10 10\n");
    assert_fails_with(map_load(scratch_path("noted.txt"), 0, &map, &error),
                      "noted.ini:3: this goal is empty or outside the map");
    scratch_write("noted.ini", "[map]\nspwan = 1 2\n");
    assert_fails_with(map_load(scratch_path("noted.txt"), 0, &map, &error), "did you mean 'spawn'?");
    scratch_write("noted.ini", "[map]\nthem = ember\n");
    assert_fails_with(map_load(scratch_path("noted.txt"), 0, &map, &error), "did you mean 'theme'?");
}

TEST(a_wrong_note_on_a_map_is_refused)
{
    static const char *const cases[][2] = {
        {"spawn = 40", "expected 'spawn = X Y'"},
        {"spawn = 40 40 40", "expected 'spawn = X Y'"},
        {"oneway = 0 0 9 9 0 90 1 2 3 4 5 6 7 8 9 10 11 12", "expected 'oneway = X Y WIDTH HEIGHT FROM TO'"},
        {"goal = 0 0 32001 9", "expected 'goal = X Y WIDTH HEIGHT'"},
        {"speed = 0 0 9 9 -1", "from 0 to 100"},
        {"speed = 0 0 9 9 101", "from 0 to 100"},
        {"[rules]\nspawn = 40 40", "unknown section [rules]"},
    };
    Map map;
    Error error;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("wrong.ini", cases[i][0]);
        assert_fails_with(map_load(scratch_write("wrong.txt", GRID), 0, &map, &error), cases[i][1]);
    }
}

TEST(a_generator_takes_only_sizes_within_its_limits)
{
    static const char *const names[] = {"island:1023x512", "island:1024x511", "island:8193x4096", "island:8192x4097",
                                        "island:2048x1024x2"};
    Error error;
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_fails_with(map_name_is_builtin(names[i], &error), "from 1024x512 to 8192x4096");
}

TEST(an_unknown_map_is_answered_with_each_built_in_name_once)
{
    Error error;
    assert_fails_with(map_load("ilsand", 0, &(Map){0}, &error),
                      "there is no map 'ilsand'; the built-in ones are island,");
    char name[MAX_BUILTIN_NAME];
    for (int i = 0; course_name(i, name); i++)
        assert_int_equal(occurrences(error.message, name), 1);
    assert_contains(error.message, " first_flight,");
    assert_contains(error.message, ", courses");
}

TEST(a_bare_name_that_is_not_built_in_is_a_file_of_the_working_folder)
{
    int before = open(".", O_PATH | O_CLOEXEC);
    scratch_write("duel", "units = 1\n");
    scratch_write("yard", GRID);
    scratch_write("yard.ini", "theme = ember\n");
    assert_int_equal(chdir(scratch_path("")), 0);
    Rules rules;
    Map map;
    Error error;
    assert_ok(rules_load("duel", &rules, &error));
    assert_int_equal(rules.units, 1);
    assert_ok(map_load("yard", 0, &map, &error));
    assert_string_equal(map.layout.theme, "ember");
    map_destroy(&map);
    assert_int_equal(fchdir(before), 0);
    close(before);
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

RUN_TESTS(CASE(a_grid_gives_its_tiles_and_zones), CASE(a_grid_as_people_save_it_is_the_same_map),
          CASE(a_grid_is_as_wide_as_its_widest_row_and_its_land_has_a_wall_behind_it),
          CASE(a_bad_grid_is_reported_with_its_line_and_column), CASE(an_ini_file_beside_a_map_adds_to_it),
          CASE(a_wrong_note_on_a_map_is_refused), CASE(a_generator_takes_only_sizes_within_its_limits),
          CASE(an_unknown_map_is_answered_with_each_built_in_name_once),
          CASE(a_bare_name_that_is_not_built_in_is_a_file_of_the_working_folder),
          CASE(a_wrong_note_beside_a_map_says_what_is_expected))
