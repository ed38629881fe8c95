#include "screens/doorway.h"

#include "base/text.h"
#include "ui/text_field.h"
#include "ui/widgets.h"

#include <ctype.h>

static const float WIDTH = 600;

/* Returns the room under the text. */
static Box open_dialog(Ui *ui, const char *layer, const char *title, const char *text, float more_height)
{
    float height = ui_paragraph_height(ui, WIDTH - 36, 16, text);
    Box room = ui_window(ui, layer, title, WIDTH, height + more_height + 142);
    ui_paragraph(ui, cut_top(&room, height, 14), plain(16, WHITE, ALIGN_LEFT), text);
    return room;
}

static void run_progress(App *app)
{
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    const Client *client = visit->client;
    char text[MAX_HOST_NAME + 64] = "Getting the match ready\xe2\x80\xa6";
    float share = 0;
    if (visit->kind == VISIT_REMOTE && (!client || client->state != CLIENT_JOINED))
        TEXT_FORMAT(text, "%s %s\xe2\x80\xa6",
                    !client                              ? "Looking up"
                    : client->state == CLIENT_CONNECTING ? "Connecting to"
                                                         : "Reconnecting to",
                    visit->target);
    if (client && client_progress(client, &share))
        TEXT_COPY(text, client_is_uploading(client) ? "Sending the map\xe2\x80\xa6" : "Fetching the map\xe2\x80\xa6");

    Box room = open_dialog(ui, "progress", "One moment", text, 28);
    Box bar = cut_top(&room, 14, 14);
    ui_bar(ui, bar, share, GOLD);
    if (share == 0)
        ui_fill(ui, (Box){bar.x + 2 + (bar.width - 84) * (0.5F + 0.5F * sinf(ui->seconds * 3)), bar.y + 2, 80, 10}, 5,
                GOLD);
    /* Not the main button, or the key that started the game would cancel it if pressed twice. */
    ui_touch(ui, (Box){0});
    if (ui_button(ui, cut_right(&room, 150, 0), "Cancel") || ui_take_back(ui))
        visit_end(&app->visit);
}

static void run_password(Doorway *doorway, App *app, char *password)
{
    Ui *ui = &app->ui;
    bool is_for_room = password == app->visit.config.room_password;
    const char *first_ask = is_for_room ? "This room has a password. Ask its owner for it."
                                        : "This server has a password. Ask its operator for it.";
    Box room = open_dialog(ui, "password", *password ? "Wrong password" : "Password",
                           *password ? app->visit.error.message : first_ask, 54);
    TextField field = TEXT_FIELD(doorway->password, "Password");
    field.is_secret = true;
    ui_prefer_next(ui);
    bool is_entered = ui_text_field(ui, cut_top(&room, 40, 14), field);
    if (ui_main_button(ui, cut_right(&room, 150, 10), "Join") || is_entered) {
        text_copy(password, PASSWORD_BYTES, doorway->password);
        visit_retry(&app->visit);
    } else if (ui_button(ui, cut_right(&room, 150, 10), "Cancel") || ui_take_back(ui)) {
        visit_end(&app->visit);
    } else {
        return;
    }
    *doorway = (Doorway){0};
}

static void run_key_question(App *app)
{
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    char text[sizeof visit->error.message + 200];
    TEXT_FORMAT(text, "%s\n\nIf in doubt, ask its operator whether the key in its log now starts with %.16s.",
                visit->error.message, key_text(&visit->client->offered_key).text);
    Box room = open_dialog(ui, "key", "The server's key has changed", text, 0);
    if (ui_main_button(ui, cut_right(&room, 150, 10), "Go back") || ui_take_back(ui)) {
        visit_end(visit);
    } else if (ui_button(ui, cut_right(&room, 220, 10), "Trust the new key")) {
        visit->config.server_key = visit->client->offered_key;
        app->is_visit_noted = false;
        visit_retry(visit);
    }
}

static void run_failure(App *app)
{
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    bool was_in = visit->client && visit->client->room.is_known && visit->kind == VISIT_REMOTE;
    visit->error.message[0] = (char)toupper((uint8_t)visit->error.message[0]);
    Box room = open_dialog(ui, "failure",
                           was_in                        ? "Disconnected"
                           : visit->kind == VISIT_REMOTE ? "Could not join"
                                                         : "Could not start",
                           visit->error.message, 0);
    if (ui_main_button(ui, cut_right(&room, 150, 10), "Back") || ui_take_back(ui))
        visit_end(visit);
    else if (visit->kind == VISIT_REMOTE && ui_button(ui, cut_right(&room, 150, 10), "Try again"))
        visit_retry(visit);
}

void doorway_run(Doorway *doorway, App *app)
{
    Visit *visit = &app->visit;
    const Client *client = visit->client;
    Farewell farewell = client && client->state == CLIENT_ENDED ? client->farewell : FAREWELL_LOST;
    if (!visit->has_failed)
        run_progress(app);
    else if (farewell == FAREWELL_DONE)
        room_list_run(&doorway->rooms, app);
    else if (farewell == FAREWELL_SERVER_PASSWORD || farewell == FAREWELL_ROOM_PASSWORD)
        run_password(doorway, app,
                     farewell == FAREWELL_ROOM_PASSWORD ? visit->config.room_password : visit->config.server_password);
    else if (client && client->has_key_changed)
        run_key_question(app);
    else
        run_failure(app);
}
