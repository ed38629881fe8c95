/* A hand-driven connection that can say what no real client would. */
#pragma once

#include "support/sandbox.h"

typedef struct Rogue {
    Sandbox *sandbox;
    Dial dial;
    int heard[MESSAGE_KIND_COUNT];
    Message last[MESSAGE_KIND_COUNT]; /* without their tails */
} Rogue;

/* Secure by the time that this returns, and in the room too unless that is NULL. */
Rogue *rogue_connect(Sandbox *sandbox, const char *room);
void rogue_destroy(Rogue *rogue);
void rogue_destroy_with_sandbox(Rogue *rogue);

void rogue_send(Rogue *rogue, const Message *message);

/* Runs the sandbox too. */
void rogue_run(Rogue *rogue, Millis duration);

/* Runs until the server has closed it, and returns why. */
Farewell rogue_fate(Rogue *rogue);
