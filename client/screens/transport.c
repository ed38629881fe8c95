#include "screens/transport.h"

#include "base/text.h"

enum {
    SLOWEST = -2,
    FASTEST = 4,
    SKIP_TICKS = 5 * TICKS_PER_SECOND,
    DEATH_RUN_UP_TICKS = 3 * TICKS_PER_SECOND,
};

static const float GROUP_GAP = 18;

static int now_of(Cinema *cinema)
{
    return (int)playback_scene(cinema->playback)->tick;
}

/* To the next landmark, or to the one before that which has just been passed. */
static void skip_to_landmark(Cinema *cinema, int direction)
{
    Playback *playback = cinema->playback;
    int now = now_of(cinema);
    int goal = direction > 0 ? playback->replay.last_tick : 0;
    for (int i = 0; i < playback_landmark_count(playback); i++) {
        const Landmark *mark = playback_landmark(playback, i);
        int tick = mark->tick - (mark->kind == EVENT_DIED ? DEATH_RUN_UP_TICKS : 0);
        if (direction > 0 && tick > now)
            goal = min_int(goal, tick);
        if (direction < 0 && tick < now - TICKS_PER_SECOND)
            goal = max_int(goal, tick);
    }
    playback_seek(playback, goal);
}

static float place_of(const Replay *replay, Box track, int tick)
{
    float share = (float)(tick - replay->first_tick) / (float)max_int(replay->last_tick - replay->first_tick, 1);
    return track.x + track.width * clamp_float(share, 0, 1);
}

/* Turns are strokes across the track, and deaths are dots above it. */
static void draw_landmarks(const Playback *playback, Ui *ui, Box track)
{
    float last_x[2] = {0};
    for (int i = 0; i < playback_landmark_count(playback); i++) {
        const Landmark *mark = playback_landmark(playback, i);
        bool is_death = mark->kind == EVENT_DIED;
        float x = place_of(&playback->replay, track, mark->tick);
        if (x - last_x[is_death] < 4)
            continue;
        last_x[is_death] = x;
        Colour colour = mark->team == NONE ? WHITE : team_colour(ui->canvas, &playback->roster, mark->team);
        if (is_death)
            ui_fill(ui, box_around((Spot){x, track.y - 8}, 7, 7), 3.5F, colour);
        else
            ui_fill(ui, (Box){x - 1, track.y - 2, 2, track.height + 4}, 0, colour);
    }
}

static void run_timeline(Cinema *cinema, Ui *ui, Box row)
{
    Playback *playback = cinema->playback;
    const Replay *replay = &playback->replay;
    char now[16];
    char length[16];
    format_ticks(now, sizeof now, now_of(cinema), false);
    format_ticks(length, sizeof length, replay->last_tick, false);
    ui_text(ui, cut_left(&row, 52, 10), plain(14, WHITE, ALIGN_RIGHT), "%s", now);
    ui_text(ui, cut_right(&row, 52, 10), plain(14, MUTED, ALIGN_LEFT), "%s", length);
    Box track = {row.x, row.y + row.height / 2 - 4, row.width, 8};
    bool is_grabbed = hud_click(&cinema->hud, ui, box_grown(row, 6));
    cinema->is_scrubbing = is_grabbed || (cinema->is_scrubbing && ui->devices->left_button.is_held);
    if (is_grabbed || (cinema->is_scrubbing && ui->devices->pointer_move.x != 0)) {
        float share = clamp_float((ui->devices->pointer.x / ui->scale - track.x) / track.width, 0, 1);
        playback_seek(playback, replay->first_tick + (int)(share * (float)(replay->last_tick - replay->first_tick)));
    }
    float x = place_of(replay, track, now_of(cinema));
    ui_fill(ui, track, 4, PANEL_LIGHT);
    ui_fill(ui, (Box){track.x, track.y, fmaxf(x - track.x, 8), track.height}, 4, MUTED);
    draw_landmarks(playback, ui, track);
    ui_fill(ui, box_around((Spot){x, track.y + 4}, 16, 16), 8, GOLD);
}

/* A label with its key in front. Returns whether it was clicked. */
static bool run_control(Cinema *cinema, Ui *ui, Box *row, const char *key, const char *label, float label_width)
{
    float key_width = ui_keycap_width(ui, key);
    Box box = cut_left(row, key_width + label_width + 12, 2);
    if (ui->devices->last_used == DEVICE_MOUSE && ui_is_pointer_in(ui, box))
        ui_fill(ui, box, 6, PANEL_LIGHT);
    ui_keycap(ui, (Spot){box.x + 3, box.y + box.height / 2}, key);
    ui_text(ui, (Box){box.x + key_width + 8, box.y, label_width + 4, box.height}, plain(13, WHITE, ALIGN_LEFT), "%s",
            label);
    return hud_click(&cinema->hud, ui, box);
}

static bool run_action(Cinema *cinema, App *app, Box *row, Action action, const char *label, float label_width)
{
    const Bindings *bindings = &app->prefs.bindings;
    return run_control(cinema, &app->ui, row, action_label(bindings, &app->devices, action), label, label_width) ||
           (ui_is_on_top(&app->ui) && action_was_pressed(bindings, &app->devices, action));
}

/* At the end there is nothing to pause, so it starts again. */
static void run_pause(Cinema *cinema, App *app, Box *row)
{
    bool is_at_end = playback_is_at_end(cinema->playback);
    if (!run_action(cinema, app, row, app->devices.last_used == DEVICE_PAD ? ACTION_JUMP : ACTION_FIRE,
                    is_at_end           ? "Again"
                    : cinema->is_paused ? "Play"
                                        : "Pause",
                    40 + GROUP_GAP))
        return;
    cinema->is_paused = !is_at_end && !cinema->is_paused;
    if (is_at_end)
        playback_seek(cinema->playback, 0);
}

static void run_speed(Cinema *cinema, Ui *ui, Box *row)
{
    char speed[16];
    TEXT_FORMAT(speed, cinema->speed < 0 ? "1/%d\xc3\x97" : "%d\xc3\x97", 1 << abs(cinema->speed));
    int change = -(run_control(cinema, ui, row, "\xe2\x86\x93", speed, 28) || ui_take(ui, NUDGE_DOWN));
    change += run_control(cinema, ui, row, "\xe2\x86\x91", "", GROUP_GAP) || ui_take(ui, NUDGE_UP);
    cinema->speed = clamp_int(cinema->speed + change, SLOWEST, FASTEST);
}

bool transport_run(Cinema *cinema, App *app)
{
    Ui *ui = &app->ui;
    bool is_pad = app->devices.last_used == DEVICE_PAD;
    /* With this held, the direction keys move the camera instead. */
    if (action_is_on(&app->prefs.bindings, &app->devices, ACTION_LOOK) && app->devices.nudge <= NUDGE_DOWN)
        app->devices.nudge = NUDGE_NONE;
    if (cinema->view->director.is_free)
        ui_text(ui, (Box){HUD_MARGIN, ui->height - TRANSPORT_HEIGHT - 26, ui->width, 22},
                outlined(14, WHITE, ALIGN_LEFT),
                is_pad ? "Move the camera with the right stick" : "Drag, or hold %s and steer, to move the camera",
                action_label(&app->prefs.bindings, &app->devices, ACTION_LOOK));
    Box panel = {0, ui->height - TRANSPORT_HEIGHT, ui->width, TRANSPORT_HEIGHT};
    ui_fill(ui, panel, 0, HUD_PANEL);
    hud_click(&cinema->hud, ui, panel);
    Box room = box_grown(panel, -8);
    Box row = cut_bottom(&room, 28, 2);
    run_timeline(cinema, ui, (Box){room.x, room.y + 4, room.width, room.height});

    run_pause(cinema, app, &row);
    run_speed(cinema, ui, &row);
    int skip = -(run_control(cinema, ui, &row, "\xe2\x86\x90", "5 s", 20) || ui_take(ui, NUDGE_LEFT));
    skip += run_control(cinema, ui, &row, "\xe2\x86\x92", "", GROUP_GAP) || ui_take(ui, NUDGE_RIGHT);
    if (skip)
        playback_seek(cinema->playback, now_of(cinema) + skip * SKIP_TICKS);
    int leap = -run_action(cinema, app, &row, ACTION_PREVIOUS_WEAPON, "Turn or kill", 70);
    leap += run_action(cinema, app, &row, ACTION_NEXT_WEAPON, "", GROUP_GAP);
    if (leap)
        skip_to_landmark(cinema, leap);
    Director *director = &cinema->view->director;
    if (run_action(cinema, app, &row, ACTION_FUSE, director->is_free ? "Follow the action" : "Free camera", 116))
        director->is_free = !director->is_free;
    Box corner = cut_right(&row, 96, 0);
    return run_control(cinema, ui, &corner, is_pad ? "B" : "Esc", "Leave", 42) || ui_take_back(ui);
}
