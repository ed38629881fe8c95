#include "screens/cinema.h"

#include "screens/onlooker.h"
#include "screens/transport.h"
#include "ui/results.h"

enum {
    RUN_UP_TICKS = TICKS_PER_SECOND * 6 / 10,
    SHORTEST_SHOT_TICKS = 2 * TICKS_PER_SECOND,
    LONGEST_SHOT_TICKS = 10 * TICKS_PER_SECOND,
    LONGEST_REALTIME_SHOT_TICKS = 4 * TICKS_PER_SECOND,
};

static bool open_replay(Cinema *cinema, Replay *replay, Error *error)
{
    Playback *playback = playback_create(replay, error);
    if (!playback)
        return false;
    cinema_close(cinema);
    *cinema = (Cinema){playback, world_view_create()};
    cinema->view->keeps_camera = true;
    return true;
}

bool cinema_open_file(Cinema *cinema, const char *path, Error *error)
{
    Replay replay;
    return replay_load(&replay, path, error) &&
           (open_replay(cinema, &replay, error) || error_locate(error, "%s", path));
}

bool cinema_open_last_shot(Cinema *cinema, Client *client, const WorldView *live)
{
    int shot_tick = client->mirror.last_shot_tick;
    Buffer bytes = {0};
    Replay replay;
    if (shot_tick)
        tape_copy(&client->mirror.tape, &bytes);
    if (!replay_open(&replay, &bytes, &(Error){0}) || !open_replay(cinema, &replay, &(Error){0}))
        return false;
    Playback *playback = cinema->playback;
    playback_seek(playback, shot_tick - RUN_UP_TICKS);
    cinema->view->camera = live->camera;
    cinema->closing_tick =
        shot_tick + (client->mirror.rules.physics.respawn ? LONGEST_REALTIME_SHOT_TICKS : LONGEST_SHOT_TICKS);
    for (int i = 0; i < playback_landmark_count(playback); i++) {
        const Landmark *mark = playback_landmark(playback, i);
        if (mark->kind == EVENT_TURN && mark->tick > shot_tick)
            cinema->closing_tick =
                min_int(cinema->closing_tick, max_int(mark->tick - 1, shot_tick + SHORTEST_SHOT_TICKS));
    }
    return true;
}

void cinema_close(Cinema *cinema)
{
    playback_destroy(cinema->playback);
    world_view_destroy(cinema->view);
    *cinema = (Cinema){0};
}

static void drag_camera(Cinema *cinema, const Devices *devices)
{
    WorldView *view = cinema->view;
    if (devices->left_button.was_pressed)
        cinema->is_dragging = !hud_holds_pointer(&cinema->hud, devices->pointer);
    cinema->is_dragging &= devices->left_button.is_held;
    if (cinema->is_dragging && !devices->left_button.was_pressed && spot_length(devices->pointer_move) > 0 &&
        camera_is_aimed(&view->camera))
        director_pan(&view->director, &view->camera, spot_scale(devices->pointer_move, -1 / view->camera.scale));
}

/* These three return whether the player is done. */
static bool run_shot_banner(Cinema *cinema, App *app)
{
    Ui *ui = &app->ui;
    const Devices *devices = &app->devices;
    Box bar = {0, 0, ui->width, 44};
    ui_fill(ui, bar, 0, HUD_PANEL);
    ui_text(ui, bar, plain(20, GOLD, ALIGN_CENTRE), "Replay");
    bar.y = ui->height - bar.height;
    ui_fill(ui, bar, 0, HUD_PANEL);
    ui_text(ui, bar, plain(15, WHITE, ALIGN_CENTRE), "Press %s to go back to the game",
            action_label(&app->prefs.bindings, devices, ACTION_REPLAY));
    return devices->nudge || devices->left_button.was_pressed ||
           action_was_pressed(&app->prefs.bindings, devices, ACTION_REPLAY) || playback_is_at_end(cinema->playback) ||
           playback_scene(cinema->playback)->tick >= cinema->closing_tick;
}

static bool run_results(Cinema *cinema, Ui *ui, const Frame *frame)
{
    const ReplayEnd *end = &cinema->playback->replay.end;
    Box buttons = results_draw(ui, frame, end->count ? end->charts : NULL);
    if (ui_button(ui, cut_left(&buttons, 160, 8), "Watch again"))
        playback_seek(cinema->playback, 0);
    /* The results cover the controls, and a pause puts them away. */
    bool is_reaching = ui->devices->left_button.was_pressed &&
                       ui_is_pointer_in(ui, (Box){0, ui->height - TRANSPORT_HEIGHT, ui->width, TRANSPORT_HEIGHT});
    cinema->is_paused = ui_button(ui, cut_left(&buttons, 220, 8), "Back to the timeline") || is_reaching;
    return ui_main_button(ui, cut_right(&buttons, 160, 8), "Leave") || ui_take_back(ui);
}

static bool run_ending(Cinema *cinema, Ui *ui, const Frame *frame)
{
    if (frame_status(frame)->phase == PHASE_OVER)
        return run_results(cinema, ui, frame);
    hud_draw_notice(ui, HUD_PANEL, "The recording ends here, before the match did.");
    return false;
}

void cinema_run(Cinema *cinema, App *app)
{
    Ui *ui = &app->ui;
    Playback *playback = cinema->playback;
    Scene *scene = playback_scene(playback);
    ui_layer(ui, "cinema");
    if (ui_is_on_top(ui)) {
        onlooker_steer(app, cinema->view, FREE_RIGHT_STICK);
        drag_camera(cinema, &app->devices);
    }
    bool is_still = cinema->is_paused || cinema->is_scrubbing || app->is_hidden;
    float elapsed = is_still ? 0 : ldexpf(app->elapsed, cinema->speed);
    playback_advance(playback, (double)elapsed * TICKS_PER_SECOND);
    gallery_dress_replay(&app->gallery, scene, playback->replay.art);
    Viewer viewer = onlooker_viewer(app);
    viewer.teams = playback->teams;
    Frame frame =
        world_view_update(cinema->view, &app->canvas, scene, &playback->roster, &viewer, fminf(elapsed, 0.1F));
    hud_follow(&cinema->hud, cinema->view, &frame);
    if (cinema->speed <= 1)
        audio_follow(app->audio, &frame);
    if (app->is_hidden)
        return;
    world_view_draw(cinema->view, &frame);
    bool is_done;
    if (cinema->closing_tick) {
        is_done = run_shot_banner(cinema, app);
    } else {
        hud_draw(&cinema->hud, ui, cinema->view, &frame, ui->height - TRANSPORT_HEIGHT - HUD_MARGIN);
        is_done =
            transport_run(cinema, app) || (playback_is_at_end(playback) && !is_still && run_ending(cinema, ui, &frame));
    }
    if (is_done) {
        cinema_close(cinema);
        devices_release(&app->devices);
    }
}
