/* The real program, judged only by what is on the display. */
#include "base/text.h"
#include "desk/desk.h"

#include <signal.h>

/* The dark wall that shows where land has been dug away: nothing else in the meadow has its colour. */
static int count_crater_pixels(void)
{
    int count = 0;
    for (int y = 150; y < DESK_HEIGHT - 150; y++) {
        for (int x = 300; x < DESK_WIDTH - 300; x++) {
            Colour colour = pixel_colour(desk_pixel(x, y));
            count += colour.r > 55 && colour.r < 105 && colour.g > 35 && colour.g < 72 && colour.b < 55 &&
                     colour.r > colour.g + 15 && colour.g > colour.b + 5;
        }
    }
    return count;
}

static bool shows_grass(void)
{
    for (int y = 0; y < DESK_HEIGHT; y++)
        if (desk_pixel(400, y) == 0x68c436)
            return true;
    return false;
}

TEST(pressing_keys_blows_a_crater_that_appears_on_screen)
{
    desk_prepare();
    char grid[2048] = "";
    for (int row = 0; row < 20; row++)
        TEXT_APPEND(grid, "%s\n",
                    row == 11  ? "....................S..............S...."
                    : row < 12 ? "."
                               : "########################################");
    scratch_write("flat.txt", grid);
    scratch_write("flat.ini", "theme = meadow\n");
    scratch_write("calm.ini", "units = 1\nturn_time = 600\nretreat_time = 30\ngust = 0\ndamage = 0\nknock_back = 0\n");
    Process game;
    Error error;
    assert_ok(process_start(
        &game,
        (const char *[]){GAME, "--play", "--map", scratch_path("flat.txt"), "--rules", scratch_path("calm.ini"), NULL},
        &error));
    desk_focus_game();
    DESK_UNTIL(shows_grass());
    desk_do("sleep 0.5 keydown Left sleep 0.3 keyup Left keydown Down sleep 1 keyup Down");
    int before = count_crater_pixels();
    assert_between(before, 0, 1000);

    desk_do("keydown space sleep 0.4 keyup space");
    DESK_UNTIL(count_crater_pixels() > before + 3000);
    assert_int_equal(process_end(&game, SIGTERM, DESK_PATIENCE_MS), 0);
    process_destroy(&game);
}

TEST(with_no_display_or_a_bad_file_it_says_so_and_fails)
{
    const ShellResult *result =
        shell("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=$PWD craterfall --play");
    assert_true(result->status == 1 &&
                (strstr(result->output, "no display") || strstr(result->output, "cannot open a window")));
    result = shell("craterfall --play --map nowhere.txt");
    assert_true(result->status == 1 && strstr(result->output, "nowhere.txt: No such file"));
    result = shell("craterfall --window 10x10");
    assert_true(result->status == 2 && strstr(result->output, "--window"));
}

RUN_TESTS(CASE(pressing_keys_blows_a_crater_that_appears_on_screen),
          CASE(with_no_display_or_a_bad_file_it_says_so_and_fails))
