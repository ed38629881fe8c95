#include "screens/lobby.h"

#include "finder/scout.h"
#include "screens/lobby_setup.h"
#include "screens/lobby_teams.h"
#include "screens/people.h"
#include "ui/chat_box.h"
#include "ui/team_editor.h"
#include "ui/text_field.h"
#include "ui/widgets.h"

void lobby_close(LobbyScreen *lobby)
{
    if (!lobby->is_open)
        return;
    thumbnail_destroy(&lobby->preview);
    catalogue_destroy(&lobby->maps);
    catalogue_destroy(&lobby->rules);
    *lobby = (LobbyScreen){0};
}

static void open_lobby(LobbyScreen *lobby, App *app)
{
    *lobby = (LobbyScreen){.is_open = true, .map_choice = NONE, .rules_choice = NONE};
    if (app->visit.kind == VISIT_LOCAL && client_roster(app->visit.client)->room.seat_count == 1)
        client_request(app->visit.client, REQUEST_ADD_BOT, NONE, (int)app->prefs.bot_level);
}

static void run_internet(App *app, Box *buttons)
{
    Visit *visit = &app->visit;
    if (!ui_button(&app->ui, cut_left(buttons, 210, 8),
                   visit->port_map ? "Close to the internet" : "Open to the internet"))
        return;
    bool was_open = visit->port_map;
    port_map_close(visit->port_map);
    visit->port_map = was_open ? NULL : port_map_open(local_server_port(visit->local));
}

static void draw_address(App *app, Box line)
{
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    const char *text = "";
    PortMapState state = visit->port_map ? port_map_state(visit->port_map, &text) : PORT_MAP_FAILED;
    LabelStyle style = plain(15, WHITE, ALIGN_RIGHT);
    if (visit->kind == VISIT_REMOTE) {
        ui_text(ui, line, style, "Friends join with  %s/%s", visit->target, client_roster(visit->client)->room.name);
    } else if (state == PORT_MAP_OPEN) {
        ui_text(ui, line, plain(15, GOOD, ALIGN_RIGHT), "Friends anywhere join with  %s", text);
    } else if (state == PORT_MAP_ASKING) {
        ui_text(ui, line, style, "Asking your router\xe2\x80\xa6");
    } else if (visit->kind == VISIT_HOSTED) {
        if (!visit->lan_address.port)
            visit->lan_address = (Address){local_network_host(), local_server_port(visit->local)};
        bool is_offline = visit->lan_address.host == address_loopback(0).host;
        ui_text(ui, line, style,
                is_offline ? "No network found. On this machine, join  %s" : "Friends on this network join with  %s",
                address_text(visit->lan_address).text);
    }
    if (visit->port_map && state == PORT_MAP_FAILED) {
        app_alert(app, "The game could not be opened to the internet. %s", text);
        port_map_close(visit->port_map);
        visit->port_map = NULL;
    }
}

static void run_chat(LobbyScreen *lobby, App *app, Box room)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    if (app->visit.kind == VISIT_LOCAL) {
        chat_box_draw(ui, room, &client->room.chat, 0); /* only the server speaks */
        return;
    }
    if (ui_text_field(ui, box_grown(cut_bottom(&room, 38, 6), -2), TEXT_FIELD(lobby->chat, "Say something"))) {
        client_say(client, lobby->chat, false);
        lobby->chat[0] = '\0';
    }
    ui_fill(ui, room, 8, PANEL_DARK);
    chat_box_draw(ui, box_grown(room, -7), &client->room.chat, 0);
}

static void run_buttons(LobbyScreen *lobby, App *app, Box buttons)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    bool is_left = ui_button(ui, cut_left(&buttons, 100, 8), "Leave") || ui_take_back(ui);
    if (app->visit.kind != VISIT_LOCAL && ui_button(ui, cut_left(&buttons, 110, 8), "People"))
        lobby->window = LOBBY_PEOPLE;
    if (app->visit.kind != VISIT_LOCAL && client_is_owner(client) &&
        ui_button(ui, cut_left(&buttons, 130, 8), "Password"))
        lobby->window = LOBBY_PASSWORD;
    if (app->visit.kind == VISIT_HOSTED)
        run_internet(app, &buttons);

    bool is_ready = client_roster(client)->members[client->room.member].is_ready;
    Box main = cut_right(&buttons, 240, 0);
    if (client_is_owner(client) && ui_main_button(ui, main, "Start"))
        client_request(client, REQUEST_START, NONE, 0);
    else if (!client_is_owner(client) && client_teams(client) &&
             ui_main_button(ui, main, is_ready ? "Not ready" : "Ready"))
        client_request(client, REQUEST_READY, NONE, !is_ready);
    if (is_left)
        visit_end(&app->visit);
}

static void run_team_window(LobbyScreen *lobby, App *app)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    Box room = ui_window(ui, "team", "Team", 700, 470);
    Box buttons = cut_bottom(&room, 44, 0);
    team_editor_run(ui, room, &lobby->look.look);
    if (ui_button(ui, cut_right(&buttons, 150, 10), "Done")) {
        client_send(client, &(Message){MESSAGE_LOOK, .look = lobby->look});
        lobby->window = LOBBY_MAIN;
    }
    if (ui_button(ui, cut_right(&buttons, 150, 10), "Cancel") || ui_take_back(ui))
        lobby->window = LOBBY_MAIN;
}

static void run_password_window(LobbyScreen *lobby, App *app)
{
    Ui *ui = &app->ui;
    Box room = ui_window(ui, "room password", "The room's password", 560, 224);
    ui_text(ui, cut_top(&room, 24, 8), plain(15, WHITE, ALIGN_LEFT),
            "Newcomers must know it. Leave it empty to let anyone in.");
    ui_prefer_next(ui);
    bool is_entered = ui_text_field(ui, cut_top(&room, 40, 24), TEXT_FIELD(lobby->password, "No password"));
    if (ui_main_button(ui, cut_right(&room, 150, 10), "Set") || is_entered) {
        client_set_room_password(app->visit.client, lobby->password);
        lobby->window = LOBBY_MAIN;
    }
    if (ui_button(ui, cut_right(&room, 150, 10), "Cancel") || ui_take_back(ui))
        lobby->window = LOBBY_MAIN;
}

static void run_window(LobbyScreen *lobby, App *app)
{
    if (lobby->window == LOBBY_TEAM)
        run_team_window(lobby, app);
    else if (lobby->window == LOBBY_PASSWORD)
        run_password_window(lobby, app);
    else if (lobby->window == LOBBY_RULES)
        lobby_run_rules_window(lobby, app);
    else if (lobby->window == LOBBY_PEOPLE && !people_run(&app->ui, app->visit.client, &lobby->people_page))
        lobby->window = LOBBY_MAIN;
    else if (lobby->window == LOBBY_MAIN)
        people_run_ballot(&app->ui, app->visit.client);
}

void lobby_run(LobbyScreen *lobby, App *app)
{
    Ui *ui = &app->ui;
    if (!lobby->is_open)
        open_lobby(lobby, app);
    const RoomInfo *info = &client_roster(app->visit.client)->room;
    const char *title = app->visit.kind == VISIT_LOCAL    ? "Custom game"
                        : app->visit.kind == VISIT_HOSTED ? "Your game"
                                                          : info->name;
    Box room = ui_window(ui, "lobby", "", 936, 636);
    Box header = {room.x, room.y - 44, room.width, 32};
    if (info->has_password)
        ui_sprite(ui, (Sprite){"art/course", "lock", 1.3F}, box_centre(cut_left(&header, 22, 8)));
    ui_text(ui, cut_left(&header, 330, 0), plain(25, GOLD, ALIGN_LEFT), "%s", title);
    draw_address(app, header);

    Box buttons = cut_bottom(&room, 46, 12);
    Box right = cut_right(&room, 340, 16);
    Box chat = cut_bottom(&room, app->visit.kind == VISIT_LOCAL ? 54 : 160, 8);
    lobby_run_teams(lobby, app, room);
    run_chat(lobby, app, chat);
    lobby_run_setup(lobby, app, right);
    run_buttons(lobby, app, buttons);
    if (app->visit.kind)
        run_window(lobby, app);
}
