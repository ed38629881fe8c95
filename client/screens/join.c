#include "screens/join.h"

#include "ui/text_field.h"
#include "ui/widgets.h"
#include "view/units.h"

enum {
    RECENT_SERVERS = 12,
    PAGE_SIZE = 6,
};

static void open_screen(JoinScreen *screen, App *app)
{
    Error error;
    screen->is_open = true;
    if (!scout_open(&screen->scout, &error))
        app_alert(app, "Servers cannot be looked for: %s. You can still type an address.", error.message);
    for (int i = 0; i < min_int(app->book.count, RECENT_SERVERS); i++)
        scout_watch(&screen->scout, app->book.servers[i].target);
}

void join_close(JoinScreen *screen)
{
    if (screen->is_open)
        scout_close(&screen->scout);
    screen->is_open = false;
}

static void go(App *app, const char *address, bool lists_rooms)
{
    Error error;
    ClientConfig config = app_client_config(app);
    config.only_lists_rooms = lists_rooms;
    if (!app_join(app, address, config, &error))
        app_alert(app, "That is not an address: %s. Type it as HOST, HOST:PORT or HOST/ROOM.", error.message);
}

static void run_server(App *app, Box row, const Sighted *server, Millis now)
{
    Ui *ui = &app->ui;
    Box rooms = cut_right(&row, 90, 8);
    if (ui_tile(ui, row, PANEL_LIGHT).is_activated)
        go(app, server->target, false);
    if (ui_button(ui, rooms, "Rooms"))
        go(app, server->target, true);

    row = (Box){row.x + 12, row.y + 3, row.width - 24, row.height - 9};
    bool is_up = sighted_is_up(server, now);
    Box state = cut_right(&row, 210, 8);
    if (!is_up)
        ui_text(ui, state, plain(14, MUTED, ALIGN_RIGHT), "No answer");
    else if (server->info.version != PROTOCOL_VERSION)
        ui_text(ui, state, plain(14, DANGER, ALIGN_RIGHT), "Another version");
    else
        ui_text(ui, state, plain(14, GOOD, ALIGN_RIGHT), "%d of %d playing   %d ms", server->info.players,
                server->info.max_players, server->ping_ms);
    if (server->info.has_password)
        ui_sprite(ui, (Sprite){"art/course", "lock", 1.1F}, box_centre(cut_right(&row, 18, 6)));
    ui_text(ui, cut_top(&row, 21, 0), plain(16, WHITE, ALIGN_LEFT), "%s",
            *server->info.name ? server->info.name : server->target);
    ui_text(ui, row, plain(13, MUTED, ALIGN_LEFT), "%s, %s", server->is_nearby ? "On this network" : "Visited before",
            server->target);
}

static void draw_lookout(App *app, Box room)
{
    Ui *ui = &app->ui;
    ui_fill(ui, room, 8, PANEL_DARK);
    Portrait portrait = {unit_idle_pose(ui->seconds, 0), 4.5F * ui->scale, fmodf(ui->seconds, 3) > 1.5F};
    unit_draw_posed(ui->canvas, &app->prefs.look, portrait,
                    spot_scale((Spot){box_centre(room).x, room.y + 160}, ui->scale));
    cut_top(&room, 226, 0);
    ui_text(ui, cut_top(&room, 30, 0), plain(19, WHITE, ALIGN_CENTRE), "Looking for games on this network\xe2\x80\xa6");
    ui_text(ui, cut_top(&room, 24, 0), plain(15, MUTED, ALIGN_CENTRE),
            "Ask a friend to choose Host, or type an address above.");
}

bool join_run(JoinScreen *screen, App *app)
{
    Ui *ui = &app->ui;
    Millis now = clock_now_ms();
    if (!screen->is_open)
        open_screen(screen, app);
    scout_update(&screen->scout, now);

    Box room = ui_window(ui, "join", "Join a game", 760, 560);
    Box top = cut_top(&room, 42, 16);
    Box rooms = cut_right(&top, 90, 8);
    Box join = cut_right(&top, 110, 10);
    ui_prefer_next(ui);
    bool is_entered =
        ui_text_field(ui, top, TEXT_FIELD(screen->address, "Address, such as example.org or example.org/room"));
    if ((ui_main_button(ui, join, "Join") || is_entered) && *screen->address)
        go(app, screen->address, false);
    if (ui_button(ui, rooms, "Rooms") && *screen->address)
        go(app, screen->address, true);

    Box buttons = cut_bottom(&room, 44, 10);
    int count = screen->scout.count;
    if (count == 0)
        draw_lookout(app, room);
    for (int i = screen->page * PAGE_SIZE; i < min_int(count, (screen->page + 1) * PAGE_SIZE); i++)
        run_server(app, cut_top(&room, 52, 8), &screen->scout.servers[i], now);

    bool is_left = ui_button(ui, cut_left(&buttons, 120, 10), "Back") || ui_take_back(ui);
    ui_pager(ui, cut_left(&buttons, 150, 10), &screen->page, count, PAGE_SIZE);
    Box name = box_grown(cut_right(&buttons, 230, 10), -2);
    ui_text(ui, buttons, plain(14, MUTED, ALIGN_RIGHT), "Your name");
    ui_text_field(ui, name,
                  *app->name_for_now ? TEXT_FIELD(app->name_for_now, "Player") : TEXT_FIELD(app->prefs.name, "Player"));
    return !is_left;
}
