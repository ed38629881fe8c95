/* Where local matches are saved. A ticket's lock keeps the folder of its number from any other game that is running. */
#pragma once

#include "files/file.h"
#include "finder/ticket.h"

void saves_folder(const char *state_folder, int ticket_number, char folder[MAX_PATH_LENGTH]);

/* For a new match. */
Ticket saves_take_free_ticket(const char *state_folder);

/* That of the newest saved match that no other game is playing, if there is one. */
Ticket saves_take_newest_ticket(const char *state_folder);

/* Whether there is such a match. */
bool saves_can_continue(const char *state_folder);
