#include "finder/ticket.h"

#include "base/text.h"
#include "files/file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_GAMES_AT_ONCE = 16
};

Ticket ticket_take(const char *folder, const char *target, const char *name)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s\n%s", target, name);
    Key label = bytes_digest((Bytes){(const uint8_t *)path, strlen(path)});
    TEXT_FORMAT(path, "%s/seats", folder);
    for (int number = 0; number < MAX_GAMES_AT_ONCE && (number || folder_create(path, &(Error){0})); number++) {
        TEXT_FORMAT(path, "%s/seats/%.16s-%d", folder, key_text(&label).text, number);
        Ticket ticket = {open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR), number};
        if (ticket.file < 0)
            break;
        if (flock(ticket.file, LOCK_EX | LOCK_NB) == 0) {
            if (pread(ticket.file, &ticket.token, sizeof ticket.token, 0) != sizeof ticket.token)
                ticket.token = (Key){0};
            return ticket;
        }
        close(ticket.file);
    }
    return (Ticket){0};
}

void ticket_store(Ticket *ticket, const Key *token)
{
    if (ticket->file && !key_equals(&ticket->token, token) &&
        pwrite(ticket->file, token, sizeof *token, 0) == sizeof *token)
        ticket->token = *token;
}

void ticket_release(Ticket *ticket)
{
    if (ticket->file)
        close(ticket->file);
    *ticket = (Ticket){0};
}
