#include "lab/server_process.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 40,
    START_MS = 20000,
};

bool server_process_start(ServerProcess *server, const char *program, const char *const *options, Error *error)
{
    process_destroy(&server->process);
    if (!*server->data_dir && !scratch_create(server->data_dir, error))
        return false;
    char port[8];
    TEXT_FORMAT(port, "%u", server->address.port);
    const char *arguments[MAX_ARGUMENTS] = {program, "--bind",     "127.0.0.1",     "--port",
                                            port,    "--data-dir", server->data_dir};
    int count = 0;
    while (arguments[count])
        count++;
    while (*options && count < MAX_ARGUMENTS - 1)
        arguments[count++] = *options++;

    static const char host[] = "127.0.0.1:";
    if (!process_start(&server->process, arguments, error))
        return false;
    const char *line =
        process_await(&server->process, "\n", START_MS) ? strstr(process_read(&server->process), host) : NULL;
    if (!line)
        return error_set(error, "%s did not start", program);
    server->address = address_loopback((uint16_t)strtol(line + strlen(host), NULL, 10));
    return true;
}

void server_process_destroy(ServerProcess *server)
{
    process_destroy(&server->process);
    scratch_remove(server->data_dir);
    *server = (ServerProcess){0};
}
