/* The server's life as Agones sees it, told to the sidecar on loopback: ready, then allocated, by Agones or by the
 * first player, then shut down. An allocated server that stays empty drains itself, so that the fleet can shrink.
 *
 * Every function but agones_create takes NULL, for a server that runs without Agones. */
#pragma once

#include "server/server.h"

#include <event2/event.h>

typedef struct Agones Agones;

/* It activates `wake` whenever it wants agones_update to be called. */
Agones *agones_create(struct event_base *loop, uint16_t port, Server *server, struct event *wake);
void agones_destroy(Agones *agones);

/* After each update of the server, so that a loop which is stuck sends no signs of health. */
void agones_update(Agones *agones, int idle_seconds);

void agones_shut_down(Agones *agones);

/* Whether the sidecar has heard of the shutdown. */
bool agones_is_done(const Agones *agones);
