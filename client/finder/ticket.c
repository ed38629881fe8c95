#include "finder/ticket.h"

#include "base/text.h"
#include "files/file.h"
#include "files/folder.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

Ticket ticket_take_number(const char *folder, const char *target, const char *name, int number)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s\n%s", target, name);
    Key label = bytes_digest((Bytes){(const uint8_t *)path, strlen(path)});
    TEXT_FORMAT(path, "%s/seats", folder);
    folder_create(path, &(Error){0});
    TEXT_APPEND(path, "/%.16s-%d", key_text(&label).text, number);
    Ticket ticket = {open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR), number};
    if (ticket.file < 0)
        return (Ticket){0};
    if (flock(ticket.file, LOCK_EX | LOCK_NB) != 0)
        ticket_release(&ticket);
    else if (pread(ticket.file, &ticket.token, sizeof ticket.token, 0) != sizeof ticket.token)
        ticket.token = (Key){0};
    return ticket;
}

Ticket ticket_take(const char *folder, const char *target, const char *name)
{
    Ticket ticket = {0};
    for (int number = 0; number < MAX_GAMES_AT_ONCE && !ticket.file; number++)
        ticket = ticket_take_number(folder, target, name, number);
    return ticket;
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
