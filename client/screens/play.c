#include "screens/play.h"

#include "rules/mode.h"
#include "screens/onlooker.h"
#include "screens/people.h"
#include "screens/play_menus.h"
#include "ui/chat_box.h"
#include "ui/dashboard.h"
#include "ui/hints.h"

#include <string.h>

enum {
    CHAT_SHOWN_MS = 12000
};

void play_close(PlayScreen *play, App *app)
{
    if (!play->view)
        return;
    world_view_destroy(play->view);
    cinema_close(&play->last_shot);
    *play = (PlayScreen){0};
    visit_pause(&app->visit, false);
    app_save_prefs(app);
}

static Controls *controls_of(PlayScreen *play, const Client *client)
{
    return &play->controls[max_int(client->mirror.team, 0)];
}

/* As the scene shows it, so that the controls change hands when the player sees the turn do so. */
static int controlled_unit(const Client *client)
{
    const Scene *scene = client_scene(client);
    const TeamView *team = view_team(&scene->view, client->mirror.team);
    return team && view_pilot(&scene->view, client->mirror.team) && view_unit(&scene->view, team->unit) ? team->unit
                                                                                                        : NONE;
}

static void count_ammo(PlayScreen *play, const Client *client)
{
    const View *view = client_view(client);
    int team = max_int(client->mirror.team, 0);
    memcpy(play->ammo, client->mirror.ammo[team], MAX_WEAPONS);
    FOR_EACH_SLOT_IN (slot, &view->present, SLOT_BODIES, SLOT_COUNT) {
        const BodyView *body = &view->records[slot].body;
        for (int weapon = 0; weapon < WEAPON_COUNT && body->team == team; weapon++)
            if (WEAPONS[weapon].shell == body->shell && shell_get(body->shell)->triggers & TRIGGER_REMOTE &&
                !play->ammo[weapon])
                play->ammo[weapon] = 1;
    }
}

static void start_afresh(PlayScreen *play, App *app)
{
    if (!play->view)
        play->view = world_view_create();
    for (int team = 0; team < MAX_TEAMS; team++)
        play->controls[team] = controls_default();
    cinema_close(&play->last_shot);
    play->overlay = OVERLAY_NONE;
    play->over_seconds = 0;
    devices_release(&app->devices);
}

static void open_overlays(PlayScreen *play, App *app, Client *client)
{
    const Bindings *bindings = &app->prefs.bindings;
    Devices *devices = &app->devices;
    bool is_armed = client->mirror.team != NONE && !mode_get(client->mirror.rules.mode)->is_race;
    play->is_team_chat = action_was_pressed(bindings, devices, ACTION_TEAM_CHAT);
    if (devices->nudge == NUDGE_MENU ||
        (devices->was_interrupted && app->visit.kind == VISIT_LOCAL && client->mirror.rules.physics.respawn))
        play->overlay = OVERLAY_MENU;
    else if (is_armed && (devices->right_button.was_pressed || action_was_pressed(bindings, devices, ACTION_WEAPONS)))
        play->overlay = OVERLAY_WEAPONS;
    else if (play->is_team_chat || action_was_pressed(bindings, devices, ACTION_CHAT))
        play->overlay = OVERLAY_CHAT;
    else if (action_was_pressed(bindings, devices, ACTION_REPLAY) &&
             cinema_open_last_shot(&play->last_shot, client, play->view))
        devices_release(devices);
}

static void steer(PlayScreen *play, App *app, Client *client, bool has_keys)
{
    const Scene *scene = client_scene(client);
    Controls *controls = controls_of(play, client);
    int unit = controlled_unit(client);
    if (has_keys) {
        open_overlays(play, app, client);
        bool is_idle = unit == NONE && (!scene->rules.physics.respawn || !client_teams(client));
        onlooker_steer(app, play->view, is_idle ? FREE_ALL : FREE_NOTHING);
    }
    if (!has_keys || play->overlay || play->last_shot.playback || client->mirror.team == NONE ||
        !camera_is_aimed(&play->view->camera)) {
        controls_suspend(controls);
    } else {
        const PilotView *pilot = view_pilot(&scene->view, client->mirror.team);
        Cockpit cockpit = {
            .unit = view_unit(&scene->view, unit),
            .unit_at = unit == NONE ? (Spot){0} : scene->spots[SLOT_UNITS + unit],
            .pointer_at = camera_to_world(&play->view->camera, app->devices.pointer),
            .is_pointer_free = !hud_holds_pointer(&play->hud, app->devices.pointer),
            .is_race = mode_get(scene->rules.mode)->is_race,
            .is_engaged = pilot && pilot->is_engaged,
            .ammo = play->ammo,
            .screen_buttons = play->screen_buttons,
            .world_scale = play->view->camera.scale,
        };
        controls_update(controls, &app->prefs.bindings, &app->devices, &cockpit, app->elapsed);
    }
    client_set_controls(client, &controls->input);
}

static void draw_status(Ui *ui, const Client *client)
{
    const Roster *roster = client_roster(client);
    int team = client->mirror.team;
    const char *text = NULL;
    float share = 0;
    if (client->state == CLIENT_RECONNECTING)
        text = client->farewell == FAREWELL_RESTARTING ? "The server is restarting. Waiting for it\xe2\x80\xa6"
                                                       : "Connection lost. Reconnecting\xe2\x80\xa6";
    else if (!client_is_live(client))
        text = "Fetching the map\xe2\x80\xa6";
    else if (client_progress(client, &share))
        text = "Fetching the map's art\xe2\x80\xa6";
    else if (team == NONE)
        text = "You are watching. To play, open the menu and choose People.";
    else if (roster->seats[team].is_bot_playing && roster->room.phase == ROOM_PLAYING)
        text = "A bot is playing for you. Move or aim to take over.";
    if (!text)
        return;
    Box panel = hud_draw_notice(ui, client->state == CLIENT_RECONNECTING ? RGB(0xa3283a) : HUD_PANEL, text);
    if (client_progress(client, &share))
        ui_bar(ui, (Box){panel.x + 12, panel.y + panel.height + 4, panel.width - 24, 8}, share, GOLD);
}

static void draw_player_hud(PlayScreen *play, App *app, Client *client, const Frame *frame)
{
    Ui *ui = &app->ui;
    int team = client->mirror.team;
    Dashboard dashboard = {&play->hud, frame, controls_of(play, client), play->ammo,
                           view_pilot(client_view(client), team)};
    if (dashboard_draw(ui, &dashboard))
        play->overlay = OVERLAY_WEAPONS;
    play->screen_buttons = dashboard_draw_buttons(ui, &dashboard);

    /* A hint stays for a moment after it has been acted on, so that the row does not jump under the player's eyes. */
    if (ui_is_on_top(ui))
        app->prefs.lessons_learnt |= hints_notice(frame, &app->prefs.bindings, &app->devices);
    if (!frame->viewer->controls.buttons || frame->viewer->unit == NONE)
        play->lessons_hidden = app->prefs.lessons_learnt;
    float floor = ui->height - 2 * HUD_MARGIN - fmaxf(DASHBOARD_HEIGHT, play->hud.standings_height);
    if (app->visit.is_tutorial)
        tutorial_run(&play->tutorial, app, &play->hud, frame, floor);
    else if (!play->overlay)
        play->hud.hints = hints_draw(ui, &app->prefs.bindings, hints_that_apply(frame) & ~play->lessons_hidden, floor);
}

static void draw_hud(PlayScreen *play, App *app, Client *client, const Frame *frame)
{
    Ui *ui = &app->ui;
    hud_draw(&play->hud, ui, play->view, frame, ui->height - HUD_MARGIN);
    if (client->mirror.team != NONE && frame_status(frame)->phase != PHASE_OVER)
        draw_player_hud(play, app, client, frame);
    Box menu = {HUD_MARGIN, 66, 70, 28};
    if (app->devices.last_used == DEVICE_MOUSE) {
        ui_fill(ui, menu, 8, HUD_PANEL);
        ui_text(ui, menu, plain(14, WHITE, ALIGN_CENTRE), "Menu");
        play->overlay = hud_click(&play->hud, ui, menu) ? OVERLAY_MENU : play->overlay;
    }
    chat_box_draw(ui, play_chat_area(ui), &client->room.chat,
                  play->overlay == OVERLAY_CHAT ? 0 : client->now - CHAT_SHOWN_MS);
    draw_status(ui, client);
    hud_click(&play->hud, ui, people_run_ballot(ui, client));
}

static bool has_own_turn_begun(const Frame *frame)
{
    for (int i = 0; i < frame->scene->event_count; i++) {
        const Event *event = &frame->scene->events[i].event;
        TeamSet playing = event->team == NONE ? frame->viewer->teams : team_set(event->team);
        if (event->kind == EVENT_TURN && !event->amount && playing & frame->viewer->teams)
            return true;
    }
    return false;
}

void play_run(PlayScreen *play, SettingsScreen *settings, App *app)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    const Scene *scene = client_scene(client);
    if (!play->view || play->view->match_serial != scene->match_serial)
        start_afresh(play, app);
    ui_layer(ui, "play");
    bool has_keys = ui_is_on_top(ui) && !play->overlay && !play->last_shot.playback && !app->is_hidden;
    count_ammo(play, client);
    steer(play, app, client, has_keys);
    app->devices.is_in_menu = !has_keys;

    Viewer viewer = onlooker_viewer(app);
    viewer.teams = client_teams(client);
    viewer.unit = controlled_unit(client);
    viewer.controls = controls_of(play, client)->input;
    viewer.is_picking = controls_are_picking(controls_of(play, client));
    viewer.charge = mirror_charge(&client->mirror);
    Frame frame = world_view_update(play->view, &app->canvas, scene, client_roster(client), &viewer,
                                    app->visit.is_paused ? 0 : app->elapsed);
    hud_follow(&play->hud, play->view, &frame);
    play->over_seconds = frame_status(&frame)->phase == PHASE_OVER ? play->over_seconds + app->elapsed : 0;
    /* Online the clock runs on, and nobody should lose a turn to a replay. */
    if (app->visit.kind != VISIT_LOCAL && has_own_turn_begun(&frame))
        cinema_close(&play->last_shot);
    visit_pause(&app->visit, play->overlay == OVERLAY_MENU || play->last_shot.playback || app->is_hidden);
    if (play->last_shot.playback) {
        cinema_run(&play->last_shot, app);
        return;
    }
    audio_follow(app->audio, &frame);
    if (app->is_hidden)
        return;

    world_view_draw(play->view, &frame);
    draw_hud(play, app, client, &frame);
    if (has_keys && play->overlay)
        devices_release(&app->devices);
    if (app->visit.kind && !settings->is_open)
        play_run_menus(play, settings, app, &frame);
}
