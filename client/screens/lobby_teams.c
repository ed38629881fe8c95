#include "screens/lobby_teams.h"

#include "base/text.h"
#include "ui/stage.h"
#include "ui/widgets.h"
#include "view/units.h"

static const float ROW = 42;
static const float GAP = 6;
static const float LOWEST_STAGE = 80;

static void draw_identity(Ui *ui, const Roster *roster, int seat, Box box)
{
    const SeatInfo *info = &roster->seats[seat];
    box = (Box){box.x + 6, box.y, box.width - 12, box.height - 3};
    unit_draw_portrait(ui->canvas, &info->look, "idle1", 1.15F * ui->scale,
                       spot_scale(spot_add(box_centre(cut_left(&box, 34, 4)), (Spot){0, 3}), ui->scale));
    ui_sprite(ui, team_emblem(ui->canvas, roster, seat, 1), box_centre(cut_left(&box, 16, 7)));
    ui_text(ui, box, plain(16, WHITE, ALIGN_LEFT), "%s", info->look.name);
}

static void run_player(Ui *ui, Client *client, int seat, Box box)
{
    static const Field level_field = {.size = sizeof(BotLevel), CHOICE(BOT_LEVEL_COUNT, bot_level_name)};
    const Roster *roster = client_roster(client);
    const SeatInfo *info = &roster->seats[seat];
    const char *mark = info->member == NONE                     ? "bot"
                       : info->member == roster->room.owner     ? "crown"
                       : roster->members[info->member].is_ready ? "tick"
                                                                : NULL;
    Box icon = cut_left(&box, 20, 5);
    if (mark)
        ui_sprite(ui, (Sprite){"art/course", mark, 1.15F}, box_centre(icon));
    BotLevel level = info->bot_level;
    if (info->member != NONE || !client_is_owner(client))
        ui_text(ui, box, plain(14, MUTED, ALIGN_LEFT), "%s",
                info->member == NONE ? bot_level_name((int)level) : roster->members[info->member].name);
    else if (ui_field(ui, box, NULL, &level_field, &level))
        client_request(client, REQUEST_BOT_LEVEL, seat, (int)level);
}

static void run_seat(LobbyScreen *lobby, App *app, int seat, Box row)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    const SeatInfo *info = &client_roster(client)->seats[seat];
    bool may_change = client_is_owner(client) || info->member == client->room.member;
    Box remove = cut_right(&row, 36, GAP);
    Box side = cut_right(&row, 108, GAP);
    Box player = cut_right(&row, 136, 10);
    if (!may_change) {
        ui_fill(ui, row, 8, PANEL_DARK);
    } else if (ui_tile(ui, row, PANEL_LIGHT).is_activated) {
        lobby->look = (Look){seat, info->look};
        lobby->window = LOBBY_TEAM;
    }
    draw_identity(ui, client_roster(client), seat, row);
    run_player(ui, client, seat, player);

    char text[16];
    TEXT_FORMAT(text, "Side %c", 'A' + info->alliance);
    int step = may_change ? ui_stepper(ui, side, NULL, text) : 0;
    int sides = max_int(client_roster(client)->room.seat_count, info->alliance + 1);
    if (step)
        client_request(client, REQUEST_ALLIANCE, seat, (info->alliance + step + sides) % sides);
    if (!may_change)
        ui_text(ui, side, plain(15, WHITE, ALIGN_CENTRE), "%s", text);
    else if (ui_button(ui, remove, "\xc3\x97"))
        client_request(client, REQUEST_REMOVE_TEAM, seat, 0);
}

void lobby_run_teams(LobbyScreen *lobby, App *app, Box room)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    const Roster *roster = client_roster(client);
    Box buttons = cut_bottom(&room, 36, GAP);
    int page_size = (int)((room.height + GAP) / (ROW + GAP));
    for (int seat = lobby->page * page_size; seat < min_int(roster->room.seat_count, (lobby->page + 1) * page_size);
         seat++)
        run_seat(lobby, app, seat, cut_top(&room, ROW, GAP));
    if (room.height >= LOWEST_STAGE) {
        Theme theme = theme_for(&client_scene(client)->map.layout);
        stage_draw_teams(ui, box_grown(room, -3), &theme, roster);
    }

    if (client_is_owner(client) && ui_button(ui, cut_left(&buttons, 110, GAP), "Add a bot"))
        client_request(client, REQUEST_ADD_BOT, NONE, (int)app->prefs.bot_level);
    if (!client_teams(client) && ui_button(ui, cut_left(&buttons, 110, GAP), "Play"))
        client_request(client, REQUEST_PLAY, NONE, 0);
    if (client_teams(client) && roster->setup.rules.mode == MODE_TURNS &&
        ui_button(ui, cut_left(&buttons, 250, GAP), "Add a player at this machine"))
        client_request(client, REQUEST_ADD_OWN_TEAM, NONE, 0);
    ui_pager(ui, cut_right(&buttons, 130, 0), &lobby->page, roster->room.seat_count, page_size);
}
