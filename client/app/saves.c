#include "app/saves.h"

#include "base/text.h"
#include "files/folder.h"
#include "stored/saved_match.h"

static const char LOCAL_TARGET[] = "local";

void saves_folder(const char *state_folder, int ticket_number, char folder[MAX_PATH_LENGTH])
{
    text_format(folder, MAX_PATH_LENGTH, "%s/matches/%d", state_folder, ticket_number);
}

Ticket saves_take_newest_ticket(const char *state_folder)
{
    Ticket newest = {0};
    int64_t newest_ns = INT64_MIN;
    for (int number = 0; number < MAX_GAMES_AT_ONCE; number++) {
        char folder[MAX_PATH_LENGTH];
        saves_folder(state_folder, number, folder);
        FolderList saves = folder_list(folder, SAVED_MATCH_ENDING);
        int64_t saved_ns = saves.count ? saves.entries[0].changed_ns : INT64_MIN;
        folder_list_destroy(&saves);
        Ticket ticket = saved_ns > newest_ns ? ticket_take_number(state_folder, LOCAL_TARGET, "", number) : (Ticket){0};
        if (ticket.file) {
            ticket_release(&newest);
            newest = ticket;
            newest_ns = saved_ns;
        }
    }
    return newest;
}

Ticket saves_take_free_ticket(const char *state_folder)
{
    return ticket_take(state_folder, LOCAL_TARGET, "");
}

bool saves_can_continue(const char *state_folder)
{
    Ticket ticket = saves_take_newest_ticket(state_folder);
    bool has_one = ticket.file;
    ticket_release(&ticket);
    return has_one;
}
