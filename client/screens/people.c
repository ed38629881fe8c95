#include "screens/people.h"

#include "base/text.h"
#include "ui/hud.h"

enum {
    PAGE_SIZE = 9,
    FEW = 4,
};

static void run_member(Ui *ui, Client *client, int member, Box row)
{
    const Roster *roster = client_roster(client);
    const MemberInfo *info = &roster->members[member];
    int seat = roster_seat_of(roster, member);
    Box kick = cut_right(&row, 130, 6);
    Box mute = cut_right(&row, 100, 8);
    Spot mark = box_centre(cut_left(&row, 20, 8));
    if (seat == NONE)
        ui_sprite(ui, (Sprite){"art/course", "eye", 1.15F}, mark);
    else
        hud_draw_emblem(ui, roster, seat, 18, mark);
    ui_text(ui, cut_right(&row, 100, 4), plain(13, MUTED, ALIGN_RIGHT), "%s",
            !info->is_connected                                      ? "away"
            : member == roster->room.owner && !roster->room.is_quick ? "owner"
            : seat == NONE                                           ? "watching"
                                                                     : "");
    ui_text(ui, row, plain(16, WHITE, ALIGN_LEFT), "%s", info->name);

    if (member == client->room.member) {
        if (ui_button(ui, kick, seat == NONE ? "Play" : "Watch"))
            client_request(client, seat == NONE ? REQUEST_PLAY : REQUEST_WATCH, NONE, 0);
        return;
    }
    client->room.is_muted[member] ^= ui_button(ui, mute, client->room.is_muted[member] ? "Unmute" : "Mute");
    if (ui_button(ui, kick, "Vote to kick"))
        client_request(client, REQUEST_CALL_VOTE, member, VOTE_KICK);
}

static void run_bot(Ui *ui, Client *client, int seat, Box row)
{
    const Roster *roster = client_roster(client);
    if (!client_teams(client) && ui_button(ui, cut_right(&row, 130, 6), "Take over"))
        client_request(client, REQUEST_PLAY, seat, 0);
    hud_draw_emblem(ui, roster, seat, 18, box_centre(cut_left(&row, 20, 8)));
    ui_text(ui, row, plain(16, MUTED, ALIGN_LEFT), "%s (%s bot)", roster->seats[seat].look.name,
            bot_level_name((int)roster->seats[seat].bot_level));
}

static int count_rows(const Roster *roster)
{
    int count = 0;
    for (int member = 0; member < MAX_MEMBERS; member++)
        count += roster->members[member].is_present;
    for (int seat = 0; seat < roster->room.seat_count; seat++)
        count += roster->seats[seat].member == NONE;
    return count;
}

bool people_run(Ui *ui, Client *client, int *page)
{
    const Roster *roster = client_roster(client);
    /* In only two sizes, so that the buttons seldom move as people come and go. */
    Box room = ui_window(ui, "people", "People", 640, 132 + 42 * (float)(count_rows(roster) <= FEW ? FEW : PAGE_SIZE));
    Box buttons = cut_bottom(&room, 42, 8);
    int count = 0;
    for (int member = 0; member < MAX_MEMBERS; member++)
        if (roster->members[member].is_present && count++ / PAGE_SIZE == *page)
            run_member(ui, client, member, cut_top(&room, 35, 7));
    for (int seat = 0; seat < roster->room.seat_count; seat++)
        if (roster->seats[seat].member == NONE && count++ / PAGE_SIZE == *page)
            run_bot(ui, client, seat, cut_top(&room, 35, 7));

    ui_pager(ui, cut_left(&buttons, 150, 10), page, count, PAGE_SIZE);
    if (roster->room.vote.kind != VOTE_NONE && client_teams(client))
        for (int yes = 1; yes >= 0; yes--)
            if (ui_button(ui, cut_left(&buttons, 110, 8), yes ? "Vote yes" : "Vote no"))
                client_request(client, REQUEST_VOTE, NONE, yes);
    return !ui_main_button(ui, cut_right(&buttons, 150, 0), "Done") && !ui_take_back(ui);
}

Box people_run_ballot(Ui *ui, Client *client)
{
    const Roster *roster = client_roster(client);
    const Vote *vote = &roster->room.vote;
    if (vote->kind == VOTE_NONE || vote->ayes >= vote->needed)
        return (Box){0};
    char motion[NAME_BYTES + MAX_MAP_NAME] = "restart the match";
    if (vote->kind == VOTE_KICK)
        TEXT_FORMAT(motion, "kick %s", roster->members[vote->target].name);
    if (vote->kind == VOTE_MAP)
        TEXT_FORMAT(motion, "play on %s", *vote->map ? vote->map : "a new map");

    Box panel = box_around((Spot){ui->width / 2, 116}, 460, 66);
    ui_panel(ui, panel, PANEL_DARK);
    Box room = box_grown(panel, -8);
    ui_text(ui, cut_top(&room, 22, 2), plain(15, WHITE, ALIGN_CENTRE), "%s wants to %s",
            roster->members[vote->caller].name, motion);
    ui_text(ui, cut_right(&room, 190, 0), plain(13, MUTED, ALIGN_RIGHT), "%d for, %d against, %d needed", vote->ayes,
            vote->noes, vote->needed);
    if (ui->devices->last_used == DEVICE_PAD) {
        ui_text(ui, room, plain(13, GOLD, ALIGN_LEFT), "Vote under People, in the menu");
        return panel;
    }
    for (int yes = 1; yes >= 0 && client_teams(client); yes--) {
        Box choice = cut_left(&room, 90, 6);
        ui_keycap(ui, (Spot){choice.x, box_centre(choice).y}, yes ? "Y" : "N");
        ui_text(ui, (Box){choice.x + 30, choice.y, 60, choice.height}, plain(15, yes ? GOOD : DANGER, ALIGN_LEFT),
                yes ? "Yes" : "No");
        bool is_typed = !SDL_IsTextInputActive() && ui->devices->editing_key.sym == (yes ? SDLK_y : SDLK_n);
        if (is_typed || (ui->devices->left_button.was_pressed && ui_is_pointer_in(ui, choice)))
            client_request(client, REQUEST_VOTE, NONE, yes);
    }
    return panel;
}
