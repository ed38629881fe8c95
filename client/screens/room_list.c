#include "screens/room_list.h"

#include "base/text.h"
#include "ui/text_field.h"
#include "ui/widgets.h"

enum {
    ROOMS_PER_PAGE = 7
};

static void enter_room(Visit *visit, const char *name, bool is_watching)
{
    TEXT_COPY(visit->config.room, name);
    visit->config.only_lists_rooms = false;
    visit->config.is_watching = is_watching;
    visit->config.server_key = visit->client->config.server_key;
    visit_retry(visit);
}

/* Returns whether a room was chosen. */
static bool run_listing(Ui *ui, Box row, Listing listing, Visit *visit)
{
    Box watch = cut_right(&row, 90, 8);
    bool is_joined = ui_tile(ui, row, PANEL_LIGHT).is_activated;
    row = (Box){row.x + 12, row.y, row.width - 24, row.height - 3};
    ui_text(ui, cut_right(&row, 170, 6), plain(14, MUTED, ALIGN_RIGHT), "%d here, %s", listing.players,
            listing.phase == ROOM_LOBBY ? "in the lobby"
            : listing.players           ? "playing"
                                        : "paused");
    ui_text(ui, cut_right(&row, 130, 6), plain(14, MUTED, ALIGN_LEFT), "%s", listing.rules);
    if (listing.has_password)
        ui_sprite(ui, (Sprite){"art/course", "lock", 1.1F}, box_centre(cut_left(&row, 18, 6)));
    ui_text(ui, row, plain(16, WHITE, ALIGN_LEFT), "%s", listing.room);
    bool is_watched = ui_button(ui, watch, "Watch");
    if (is_joined || is_watched)
        enter_room(visit, listing.room, is_watched);
    return is_joined || is_watched;
}

void room_list_run(RoomList *list, App *app)
{
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    char title[MAX_HOST_NAME + 16];
    TEXT_FORMAT(title, "Rooms on %s", visit->target);
    Box room = ui_window(ui, "rooms", title, 760, 520);
    Box buttons = cut_bottom(&room, 44, 12);
    Box maker = cut_bottom(&room, 40, 8);
    int count = (int)(visit->client->listings.size / sizeof(Listing));
    if (count == 0)
        ui_text(ui, room, plain(16, MUTED, ALIGN_CENTRE), "No rooms yet. Make one, and tell your friends its name.");
    for (int i = list->page * ROOMS_PER_PAGE; i < min_int(count, (list->page + 1) * ROOMS_PER_PAGE); i++)
        if (run_listing(ui, cut_top(&room, 40, 7), ((const Listing *)visit->client->listings.data)[i], visit))
            return;

    Box make = cut_right(&maker, 190, 10);
    bool is_entered = ui_text_field(ui, maker, TEXT_FIELD(list->new_room, "Name of a new room"));
    bool is_made = (ui_button(ui, make, "Make room") || is_entered) && *list->new_room;
    bool is_left = ui_button(ui, cut_left(&buttons, 120, 10), "Back") || ui_take_back(ui);
    bool is_refreshed = ui_button(ui, cut_left(&buttons, 120, 10), "Refresh");
    ui_pager(ui, cut_left(&buttons, 150, 10), &list->page, count, ROOMS_PER_PAGE);
    if (ui_main_button(ui, cut_right(&buttons, 190, 0), "Play at once") || is_made)
        enter_room(visit, is_made ? list->new_room : "", false);
    else if (is_refreshed)
        visit_retry(visit);
    else if (is_left)
        visit_end(visit);
}
