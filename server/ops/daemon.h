/* The dedicated server: the core on the real clock, with signals, HTTP, the admin socket and Agones on the same loop.
 */
#pragma once

#include "ops/agones.h"
#include "ops/config.h"
#include "ops/control_socket.h"
#include "ops/http_server.h"

typedef struct Daemon {
    Config config; /* as it is in force */
    const Flags *flags;
    Server *server;
    Meters meters;
    Worker *errands; /* for orders that wait on files or hashing; each one's `finish` runs within an update */
    HttpServer *http;
    ControlSocket *control;
    Agones *agones;

    struct event_base *loop;
    struct event *timer, *socket, *terminate, *interrupt, *hang_up;
    Millis stop_by_ms; /* 0 while it is serving */
} Daemon;

/* Returns when it has been told to stop or has drained, or could not start. */
bool daemon_run(const Config *config, const Flags *flags, Error *error);
