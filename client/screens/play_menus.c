#include "screens/play_menus.h"

#include "screens/lobby.h"
#include "screens/people.h"
#include "ui/dashboard.h"
#include "ui/results.h"
#include "ui/text_field.h"
#include "ui/weapon_menu.h"

static const float RESULTS_AFTER_SECONDS = 2;

Box play_chat_area(const Ui *ui)
{
    float bottom = ui->height - DASHBOARD_HEIGHT - 150;
    return (Box){HUD_MARGIN + 2, bottom - 190, 420, 190};
}

static void run_chat(PlayScreen *play, App *app)
{
    Ui *ui = &app->ui;
    Box area = play_chat_area(ui);
    ui_layer(ui, "chat");
    ui_prefer_next(ui);
    /* Typing starts at once, before the field has the focus, so that no letter is lost. */
    ui->wants_text = true;
    bool is_sent = ui_text_field(ui, (Box){area.x, area.y + area.height + 6, area.width, 34},
                                 TEXT_FIELD(play->chat, play->is_team_chat ? "To your team" : "To everyone"));
    if (is_sent)
        client_say(app->visit.client, play->chat, play->is_team_chat);
    if (is_sent || ui_take_back(ui)) {
        play->chat[0] = '\0';
        play->overlay = OVERLAY_NONE;
    }
}

static void run_weapons(PlayScreen *play, App *app)
{
    Mirror *mirror = &app->visit.client->mirror;
    bool is_toggled = app->devices.right_button.was_pressed ||
                      action_was_pressed(&app->prefs.bindings, &app->devices, ACTION_WEAPONS);
    if (mirror->team == NONE || !weapon_menu_run(&app->ui, &play->controls[mirror->team], play->ammo) || is_toggled)
        play->overlay = OVERLAY_NONE;
}

/* Returns whether it was chosen, and closes the menu if so. */
static bool run_item(PlayScreen *play, Ui *ui, Box *room, const char *label)
{
    bool is_chosen = ui_button(ui, cut_top(room, 42, 8), label);
    play->overlay = is_chosen ? OVERLAY_NONE : play->overlay;
    return is_chosen;
}

static void run_pause_menu(PlayScreen *play, SettingsScreen *settings, App *app)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    bool is_local = app->visit.kind == VISIT_LOCAL;
    bool may_vote = client_teams(client) && !app->visit.is_tutorial;
    bool has_lobby =
        client_is_owner(client) && roster_connected_count(client_roster(client)) == 1 && !app->visit.is_tutorial;
    Box room = ui_window(ui, "menu", is_local ? "Paused" : "The match goes on", 340,
                         72 + 50 * (float)(3 + 2 * may_vote + has_lobby + (is_local ? 0 : 2)));
    if (ui_main_button(ui, cut_top(&room, 42, 8), "Back to the game") || ui_take_back(ui))
        play->overlay = OVERLAY_NONE;
    if (!is_local && run_item(play, ui, &room, "People"))
        play->overlay = OVERLAY_PEOPLE;
    if (!is_local && run_item(play, ui, &room, "Chat"))
        play->overlay = OVERLAY_CHAT;
    if (may_vote && run_item(play, ui, &room, is_local ? "Restart" : "Vote to restart"))
        client_request(client, REQUEST_CALL_VOTE, NONE, VOTE_RESTART);
    if (may_vote && run_item(play, ui, &room, is_local ? "New map" : "Vote for a new map"))
        client_request(client, REQUEST_CALL_VOTE, NONE, VOTE_MAP);
    if (has_lobby && run_item(play, ui, &room, "Change teams or rules"))
        client_request(client, REQUEST_LOBBY, NONE, 0);
    settings->is_open = ui_button(ui, cut_top(&room, 42, 8), "Settings");
    if (run_item(play, ui, &room, "Leave"))
        visit_end(&app->visit);
}

static void run_results(PlayScreen *play, App *app, const Frame *frame)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    Box buttons = results_draw(ui, frame, client->mirror.charts);
    bool is_ready = client_roster(client)->members[client->room.member].is_ready;
    bool is_left = ui_button(ui, cut_left(&buttons, 110, 8), "Leave");
    if (client_is_owner(client) && ui_button(ui, cut_left(&buttons, 220, 8), "Change teams or rules"))
        client_request(client, REQUEST_LOBBY, NONE, 0);
    if (ui_main_button(ui, cut_right(&buttons, 260, 8),
                       is_ready ? "Waiting for the others\xe2\x80\xa6" : "Play again")) {
        client_request(client, REQUEST_PLAY, NONE, 0);
        client_request(client, REQUEST_READY, NONE, 1);
    }
    if (ui_is_on_top(ui) && action_was_pressed(&app->prefs.bindings, &app->devices, ACTION_CHAT))
        play->overlay = OVERLAY_CHAT;
    if (ui_take_back(ui))
        play->overlay = OVERLAY_MENU;
    if (is_left)
        visit_end(&app->visit);
}

static void run_graduation(App *app)
{
    Ui *ui = &app->ui;
    Box room = ui_window(ui, "graduation", "You are ready", 560, 220);
    Box buttons = cut_bottom(&room, 44, 0);
    ui_paragraph(ui, room, plain(16, WHITE, ALIGN_LEFT),
                 "In a real match each team has four units, and teams take turns. You get one attack a turn, and three "
                 "seconds to run for cover.");
    GamePlan plan;
    if (ui_main_button(ui, cut_right(&buttons, 200, 10), "Play a match") &&
        game_plan_load(&plan, &(GameWish){.seed = NONE}, &(Error){0}))
        app_play(app, &plan);
    else if (ui_button(ui, cut_right(&buttons, 150, 10), "Leave") || ui_take_back(ui))
        visit_end(&app->visit);
}

void play_run_menus(PlayScreen *play, SettingsScreen *settings, App *app, const Frame *frame)
{
    Overlay overlay = play->overlay;
    if (overlay == OVERLAY_WEAPONS)
        run_weapons(play, app);
    else if (overlay == OVERLAY_CHAT)
        run_chat(play, app);
    else if (overlay == OVERLAY_MENU)
        run_pause_menu(play, settings, app);
    else if (overlay == OVERLAY_PEOPLE && !people_run(&app->ui, app->visit.client, &play->people_page))
        play->overlay = OVERLAY_NONE;
    else if (overlay == OVERLAY_NONE && play->over_seconds > RESULTS_AFTER_SECONDS)
        run_results(play, app, frame);
    else if (overlay == OVERLAY_NONE && tutorial_is_finished(&play->tutorial))
        run_graduation(app);
    /* The press that closed it must not also jump or fire. */
    if (overlay && !play->overlay)
        devices_release(&app->devices);
}
