/* A real craterfall-server on a free loopback port, with a data folder of its own. */
#pragma once

#include "lab/process.h"

typedef struct ServerProcess {
    Process process;
    Address address, http;
    char data_dir[MAX_PATH_LENGTH];
} ServerProcess;

/* `options` ends with NULL. Starting a stopped one again gives it the same UDP port and folder. */
bool server_process_start(ServerProcess *server, const char *program, const char *const *options, Error *error);

/* Stops it and removes its folder. A zeroed one is fine too. */
void server_process_destroy(ServerProcess *server);
