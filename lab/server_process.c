#include "lab/server_process.h"

#include "base/text.h"
#include "lab/temporary.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 40,
    START_MS = 20000,
};

/* From the first line of the log, as text or as JSON. */
static bool read_address(const char *line, const char *key, Address *address)
{
    const char *field = strstr(line, key);
    if (!field)
        return false;
    const char *value = field + strlen(key) + strspn(field + strlen(key), "=\":");
    const char *colon = value + strspn(value, "0123456789.");
    *address = address_loopback(*colon == ':' ? (uint16_t)strtol(colon + 1, NULL, 10) : 0);
    return address->port != 0;
}

bool server_process_start(ServerProcess *server, const char *program, const char *const *options, Error *error)
{
    process_destroy(&server->process);
    if (!*server->data_dir && !temporary_create(server->data_dir, error))
        return false;
    char port[8];
    TEXT_FORMAT(port, "%u", server->address.port);
    const char *arguments[MAX_ARGUMENTS] = {program,  "--bind",      "127.0.0.1",  "--port",        port,
                                            "--http", "127.0.0.1:0", "--data-dir", server->data_dir};
    int count = 0;
    while (arguments[count])
        count++;
    while (*options && count < MAX_ARGUMENTS - 1)
        arguments[count++] = *options++;

    if (!process_start(&server->process, arguments, error))
        return false;
    const char *line = process_await(&server->process, "\n", START_MS) ? process_read(&server->process) : "";
    if (!read_address(line, "udp", &server->address))
        return error_set(error, "%s did not start", program);
    read_address(line, "http", &server->http);
    return true;
}

void server_process_destroy(ServerProcess *server)
{
    process_destroy(&server->process);
    temporary_remove(server->data_dir);
    *server = (ServerProcess){0};
}
