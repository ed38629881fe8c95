#include "screens/screens.h"

#include "screens/title.h"
#include "ui/widgets.h"

static const float HUD_WIDTH = 830; /* the least that it fits in */
static const float HUD_HEIGHT = 560;

static void run_alert(App *app)
{
    Ui *ui = &app->ui;
    Box room =
        ui_window(ui, "alert", "Something went wrong", 620, ui_paragraph_height(ui, 584, 16, app->alert.message) + 146);
    ui_paragraph(ui, room, plain(16, WHITE, ALIGN_LEFT), app->alert.message);
    Box buttons = cut_bottom(&room, 44, 0);
    if (ui_main_button(ui, cut_right(&buttons, 150, 0), "OK") || ui_take_back(ui))
        app->alert = (Error){0};
}

static bool is_playing(const Visit *visit)
{
    const Client *client = visit->client;
    bool is_on = client && !visit->has_failed && client->state != CLIENT_CONNECTING &&
                 client->room.roster.room.phase >= ROOM_LOADING;
    return is_on && scene_is_drawable(client_scene(client));
}

static bool is_in_lobby(const Visit *visit)
{
    const Client *client = visit->client;
    return client && !visit->has_failed && client_is_in_room(client) &&
           client_roster(client)->room.phase == ROOM_LOBBY && visit->plan.step == PLAN_DONE;
}

static void scale_for_menus(App *app)
{
    ui_set_scale(&app->ui, (float)app->prefs.interface_percent / 100, UI_WIDTH, UI_HEIGHT);
}

static void run_menus(Screens *screens)
{
    App *app = screens->app;
    scale_for_menus(app);
    /* A quick game is moments away, and needs no match behind its progress. */
    backdrop_run(&screens->backdrop, app, !app->visit.kind || app->visit.plan.step == PLAN_DONE);
    if (app->is_hidden)
        return;
    if (is_in_lobby(&app->visit))
        lobby_run(&screens->lobby, app);
    else if (app->visit.kind)
        doorway_run(&screens->doorway, app);
    else if (screens->page == PAGE_JOIN)
        screens->page = join_run(&screens->join, app) ? PAGE_JOIN : PAGE_TITLE;
    else if (screens->page == PAGE_REPLAYS)
        screens->page = replays_run(&screens->replays, &screens->cinema, app) ? PAGE_REPLAYS : PAGE_TITLE;
    else if (!screens->settings.is_open)
        title_run(screens);
}

/* A picture is for the screen that is showing, so it is left to that. */
static void take_dropped_replay(Screens *screens)
{
    App *app = screens->app;
    char *path = app->devices.dropped_file;
    Error error;
    if (!path_has_ending(path, REPLAY_ENDING))
        return;
    if (app->visit.kind)
        app_alert(app, "Leave this game first, then drop the replay on the window again.");
    else if (!cinema_open_file(&screens->cinema, path, &error))
        app_alert(app, "%s.", error.message);
    *path = '\0';
}

void screens_run_frame(Screens *screens)
{
    App *app = screens->app;
    app_update_visit(app);
    ui_begin(&app->ui, &app->canvas, &app->devices, app->seconds);
    if (screens->page != PAGE_JOIN || app->visit.kind)
        join_close(&screens->join);
    if (!is_in_lobby(&app->visit))
        lobby_close(&screens->lobby);

    if (screens->page != PAGE_REPLAYS)
        replays_close(&screens->replays);
    take_dropped_replay(screens);
    app->devices.is_in_menu = true;
    if (is_playing(&app->visit) || screens->cinema.playback) {
        backdrop_close(&screens->backdrop);
        ui_set_scale(&app->ui, (float)app->prefs.interface_percent / 100, HUD_WIDTH, HUD_HEIGHT);
        if (screens->cinema.playback)
            cinema_run(&screens->cinema, app);
        else
            play_run(&screens->play, &screens->settings, app);
    } else {
        play_close(&screens->play, app);
        run_menus(screens);
    }
    if (app->is_hidden)
        return;
    scale_for_menus(app);
    if (screens->settings.is_open)
        settings_run(&screens->settings, app);
    if (*app->alert.message)
        run_alert(app);
    ui_end(&app->ui);
    audio_play_ui(app->audio, app->ui.sound);
}

void screens_destroy(Screens *screens)
{
    join_close(&screens->join);
    lobby_close(&screens->lobby);
    play_close(&screens->play, screens->app);
    replays_close(&screens->replays);
    cinema_close(&screens->cinema);
    backdrop_close(&screens->backdrop);
}
