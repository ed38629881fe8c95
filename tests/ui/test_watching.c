/* Pictures as maps, replays and Continue, in the real game. */
#include "app/saves.h"
#include "base/text.h"
#include "desk/desk.h"
#include "support/easel.h"

#include <png.h>

static void drop_on_window(const char *path)
{
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
}

static bool shows_speckled_ground(void)
{
    uint32_t pixel = desk_pixel(DESK_WIDTH / 2, DESK_HEIGHT - 190);
    return pixel >> 16 > 150 && (pixel >> 8 & 255) < 60 && (pixel & 255) > 150;
}

static void leave_the_match(void)
{
    desk_do("key Escape");
    DESK_UNTIL(desk_shows("menu"));
    desk_click_widget(-1);
    DESK_UNTIL(desk_shows("title"));
}

TEST(a_dropped_picture_is_played_replayed_continued_and_watched)
{
    desk_prepare();
    Screens *screens = desk_open_game();
    App *app = screens->app;
    DESK_UNTIL(desk_shows("title"));
    assert_false(app->has_saved_match);
    drop_on_window(easel_paint("ground.png", 2000, 700, PNG_FORMAT_RGBA, speckled_ground));
    DESK_UNTIL(desk_is_in_control() && shows_speckled_ground());
    const Client *client = app->visit.client;
    desk_do("keydown space sleep 0.3 keyup space");
    DESK_UNTIL(client->mirror.counts.explosions);

    desk_do("key r");
    DESK_UNTIL(desk_shows("cinema"));
    assert_true(app->visit.is_paused);
    assert_between(playback_scene(screens->play.last_shot.playback)->tick, 0, client_view(client)->tick);
    DESK_UNTIL(desk_shows("play"));
    DESK_UNTIL(client_view(client)->tick > 400);
    int tick = client_view(client)->tick;
    uint64_t match_id = client->mirror.sync.match_id;
    leave_the_match();
    desk_close_game();

    screens = desk_open_game();
    app = screens->app;
    DESK_UNTIL(desk_shows("title"));
    desk_click_widget(1);
    DESK_UNTIL(desk_shows("play") && client_scene(app->visit.client)->picture);
    client = app->visit.client;
    assert_true(client->mirror.sync.match_id == match_id && client->mirror.sync.tick >= tick &&
                client_teams(client) == 1);
    leave_the_match();

    desk_click_widget(-2);
    DESK_UNTIL(desk_shows("replays") && screens->replays.rows[1].may_be_pruned);
    desk_click_widget(3);
    DESK_UNTIL(!screens->replays.rows[1].may_be_pruned);
    assert_true(file_exists(screens->replays.files.entries[1].path));
    desk_click_widget(2);
    DESK_UNTIL(desk_shows("cinema") && shows_speckled_ground());
    Cinema *cinema = &screens->cinema;
    const Scene *scene = playback_scene(cinema->playback);
    desk_do("key space");
    DESK_UNTIL(cinema->is_paused);
    double paused_at = scene->tick;
    desk_do("key Right");
    DESK_UNTIL(scene->tick > paused_at);
    desk_do("mousemove 90 %d click 1", DESK_HEIGHT - 62);
    DESK_UNTIL(scene->tick < 20);
    Spot centre = cinema->view->camera.centre;
    desk_do("mousemove 600 300 mousedown 1 sleep 0.2 mousemove 640 200 sleep 0.2 mouseup 1");
    DESK_UNTIL(cinema->view->director.is_free && spot_length(spot_sub(cinema->view->camera.centre, centre)) > 10);
    desk_do("key --delay 100 Up Up Up Up Up space");
    DESK_UNTIL(cinema->speed == 4 && playback_is_at_end(cinema->playback));
    desk_do("key --delay 100 Down Down Down Down Down Down space");
    DESK_UNTIL(!playback_is_at_end(cinema->playback) && !cinema->is_paused);
    desk_do("key Escape");
    DESK_UNTIL(desk_shows("replays"));
    desk_do("key Escape");
    DESK_UNTIL(desk_shows("title"));
    desk_do("key Return"); /* the title's focus is where it was left */
    DESK_UNTIL(desk_shows("replays"));
    desk_close_game();
}

TEST(the_match_of_a_second_window_can_be_continued_after_both_have_closed)
{
    desk_prepare();
    App *app = desk_open_game()->app;
    Ticket first_window = ticket_take(app->folders.state, "local", "");
    DESK_UNTIL(desk_shows("title"));
    desk_do("key Return");
    DESK_UNTIL(desk_is_in_control());
    assert_int_equal(app->visit.ticket.number, 1);
    assert_false(saves_can_continue(app->folders.state));
    uint64_t match_id = app->visit.client->mirror.sync.match_id;
    desk_close_game();
    ticket_release(&first_window);

    app = desk_open_game()->app;
    assert_true(app->has_saved_match);
    desk_click_widget(1);
    DESK_UNTIL(desk_is_in_control());
    assert_true(app->visit.client->mirror.sync.match_id == match_id);
    desk_close_game();
}

TEST(online_an_instant_replay_gives_way_to_the_players_own_turn)
{
    desk_prepare();
    Screens *screens = desk_open_game();
    App *app = screens->app;
    GamePlan plan;
    Error error;
    assert_ok(game_plan_load(&plan, &(GameWish){"turns", "island", 20}, &error));
    app_play(app, &plan);
    game_plan_destroy(&plan);
    DESK_UNTIL(desk_is_in_control());
    app->visit.kind = VISIT_HOSTED; /* so that it cannot pause */
    desk_do("keydown space sleep 0.2 keyup space");
    const Scene *live = client_scene(app->visit.client);
    DESK_UNTIL(view_status(&live->view)->active_team == 1);
    desk_do("key r");
    DESK_UNTIL(desk_shows("cinema"));
    screens->play.last_shot.is_paused = true; /* so that it cannot end by itself */
    DESK_UNTIL(view_status(&live->view)->active_team == 0);
    desk_run_frames(30);
    assert_true(desk_shows("play"));
    desk_close_game();
}

TEST(from_the_results_of_a_replay_one_can_seek_back)
{
    desk_prepare();
    Cinema *cinema = &desk_open_game()->cinema;
    Error error;
    assert_ok(cinema_open_file(cinema, SOURCES "/tests/fixtures/format-1.cfreplay", &error));
    playback_seek(cinema->playback, INT32_MAX);
    DESK_UNTIL(desk_shows("results"));
    desk_click_widget(1);
    DESK_UNTIL(desk_shows("cinema"));
    desk_do("key Left");
    DESK_UNTIL(!playback_is_at_end(cinema->playback));
    assert_between(cinema->playback->replay.last_tick - playback_scene(cinema->playback)->tick, 1,
                   5 * TICKS_PER_SECOND);
    desk_close_game();
}

TEST(a_file_that_is_no_replay_is_explained_before_any_window_opens)
{
    scratch_write("notes.cfreplay", "These are my notes.");
    const ShellResult *result = shell("craterfall notes.cfreplay");
    assert_int_equal(result->status, 1);
    assert_contains(result->output, "notes.cfreplay: this is not a replay");
}

RUN_TESTS(CASE(a_dropped_picture_is_played_replayed_continued_and_watched),
          CASE(the_match_of_a_second_window_can_be_continued_after_both_have_closed),
          CASE(online_an_instant_replay_gives_way_to_the_players_own_turn),
          CASE(from_the_results_of_a_replay_one_can_seek_back),
          CASE(a_file_that_is_no_replay_is_explained_before_any_window_opens))
