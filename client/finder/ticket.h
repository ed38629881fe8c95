/* Keeps a seat's token on disk, so that a game that is restarted gets its seat back. The file stays locked while it is
 * in use: a second game on the same machine takes another, and so cannot take the first one's seat. */
#pragma once

#include "proto/secrets.h"

enum {
    MAX_GAMES_AT_ONCE = 16
};

typedef struct Ticket {
    int file;   /* 0 if there is none */
    int number; /* tells apart the games that run at once */
    Key token;
} Ticket;

/* With the token of the last visit by this name to this server, if there is one. If the folder cannot be written, the
 * token is simply not kept. */
Ticket ticket_take(const char *folder, const char *target, const char *name);
/* That very one, or none if another game has it. */
Ticket ticket_take_number(const char *folder, const char *target, const char *name, int number);

void ticket_store(Ticket *ticket, const Key *token);
void ticket_release(Ticket *ticket);
