/* A server and its clients in one process, over real ENet and real loopback sockets, but on a clock of their own. */
#pragma once

#include "core/game_plan.h"
#include "lab/player.h"
#include "server/state.h"
#include "support/arena.h"

enum {
    MAX_GUESTS = 96,
    STEP_MS = 10,
};

typedef struct Sandbox Sandbox;
typedef void SandboxHook(Sandbox *sandbox, void *context);

struct Sandbox {
    Millis now;
    ServerConfig config;
    Server *server;      /* may be NULL for a while */
    bool keeps_schedule; /* a ticking server is updated only when it asks to be, as in the programs */
    Millis server_due_ms;
    Address address;
    Buffer log; /* "event key=value ..." lines, and a NUL */
    int count;
    Player players[MAX_GUESTS];
    bool is_frozen[MAX_GUESTS]; /* that client is not updated, as if its machine had hung */
    SandboxHook *after_step;
    void *context;
};

/* `sandbox->config` can be changed before sandbox_start. */
Sandbox *sandbox_prepare(void);
void sandbox_start(Sandbox *sandbox);
Sandbox *sandbox_create(void);
void sandbox_destroy(Sandbox *sandbox);

void sandbox_run(Sandbox *sandbox, Millis duration);

/* Of the sandbox that is in scope. */
#define CLIENT(index) (sandbox->players[index].client)

/* Steps until the condition holds, and fails if that takes longer than `most_ms`. */
#define RUN_UNTIL(sandbox, condition, most_ms)                                                                         \
    for (Millis run_deadline = (sandbox)->now + (most_ms); !(condition); sandbox_run(sandbox, STEP_MS))                \
        if ((sandbox)->now > run_deadline)                                                                             \
    fail_msg("after %d ms, still not: %s", (int)(most_ms), #condition)

/* A passive player, who has not joined yet. `impairment` may be NULL. */
Player *sandbox_add(Sandbox *sandbox, ClientConfig config, const Impairment *impairment);

/* One who is in the room by the time that this returns. */
Client *sandbox_join(Sandbox *sandbox, const char *name, const char *room);

/* Runs until the client has been refused, and returns why. */
Farewell sandbox_refusal(Sandbox *sandbox, ClientConfig config);

/* Leaves in the ordinary way. */
void sandbox_drop(Sandbox *sandbox, const Client *client);

Player *sandbox_player(Sandbox *sandbox, const Client *client);

/* Fills the room "test" with scripted players, each behind a relay, and runs until all see the match. */
void sandbox_play(Sandbox *sandbox, const Rules *rules, int players, Impairment impairment);
void sandbox_play_plan(Sandbox *sandbox, GamePlan *plan, Impairment impairment);

/* A new sandbox with that many in the room "test": waiting in its lobby, or playing a preset on clean links. */
Sandbox *sandbox_in_lobby(int players);
Sandbox *sandbox_in_match(const char *rules_name, int players);

Room *sandbox_room(Sandbox *sandbox);
Match *sandbox_match(Sandbox *sandbox);
const char *sandbox_log(const Sandbox *sandbox);

/* Lets everything in flight arrive, and checks every live client's land, both copies, against the server's. */
void assert_all_have_the_servers_land(Sandbox *sandbox);

/* All that the client has been told in words. */
const char *heard_by(const Client *client);

/* Makes the request, and fails unless the client is told those words. */
void assert_answer(Sandbox *sandbox, Client *client, Request request, const char *words);
