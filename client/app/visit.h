/* One stay in a room, from looking the server up to leaving: on this machine, hosted for others, or far away. */
#pragma once

#include "app/local_server.h"
#include "core/game_plan.h"
#include "finder/lookup.h"
#include "finder/port_map.h"
#include "finder/ticket.h"

typedef enum VisitKind {
    VISIT_NONE,
    VISIT_LOCAL,
    VISIT_HOSTED,
    VISIT_REMOTE,
} VisitKind;

typedef struct Visit {
    VisitKind kind;
    char target[MAX_HOST_NAME]; /* HOST:PORT of a remote one */
    ClientConfig config;
    Lookup *lookup;
    LocalServer *local;
    PortMap *port_map;
    Address lan_address; /* of a hosted one, once it has been looked for */
    Client *client;      /* NULL until the address is known */
    Ticket ticket;
    GamePlan plan;
    bool is_tutorial;
    bool has_failed;
    Error error;

    bool is_paused;
    Millis real_ms, paused_ms;
} Visit;

/* Takes the plan over; without one the room stays in its lobby. Unless `state_folder` is NULL, the match is saved there
 * as it goes, in place of the last. */
void visit_start_own(Visit *visit, VisitKind kind, const ClientConfig *config, GamePlan *plan,
                     const char *state_folder);
/* The match to continue is the newest that no other game on this machine is playing. */
void visit_continue(Visit *visit, const ClientConfig *config, const char *state_folder);
/* `address` is "HOST[:PORT][/ROOM]". False if it is not of that form. */
bool visit_parse_address(const char *address, char target[MAX_HOST_NAME], ClientConfig *config, Error *error);

/* Takes the ticket over. */
void visit_start_remote(Visit *visit, const char *target, const ClientConfig *config, Ticket ticket);

/* Connects again, after a change to visit->config. */
void visit_retry(Visit *visit);

void visit_update(Visit *visit);

/* Only a local game can be paused. */
void visit_pause(Visit *visit, bool is_paused);

/* Leaves it zeroed. */
void visit_end(Visit *visit);
