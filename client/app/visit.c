#include "app/visit.h"

#include "app/saves.h"
#include "base/text.h"
#include "finder/scout.h"

#include <stdio.h>
#include <string.h>

static Millis now_of(const Visit *visit)
{
    return visit->real_ms - visit->paused_ms;
}

static void print_disk_error(void *context, const char *event, const LogField *fields)
{
    (void)context;
    if (strcmp(event, "disk_error") == 0)
        fprintf(stderr, "craterfall: %s\n", fields->text);
}

/* A host takes the usual port, or one just above where it is still looked for, or else any. */
static Server *create_server(Visit *visit, const char *state_folder)
{
    ServerConfig config = server_default_config();
    TEXT_COPY(config.policy.only_room, "game");
    TEXT_COPY(config.policy.name, visit->config.name);
    config.is_repeatable = visit->kind == VISIT_LOCAL;
    config.log.write = print_disk_error;
    if (visit->ticket.file)
        saves_folder(state_folder, visit->ticket.number, config.matches_folder);
    Server *server = NULL;
    for (int port = DEFAULT_PORT; visit->kind == VISIT_HOSTED && !server && port <= DEFAULT_PORT + LAN_PORTS; port++) {
        config.address = (Address){0, port < DEFAULT_PORT + LAN_PORTS ? (uint16_t)port : 0};
        server = server_create(&config, &visit->error);
    }
    return visit->kind == VISIT_HOSTED ? server : server_create(&config, &visit->error);
}

static void begin_own(Visit *visit, VisitKind kind, const ClientConfig *config)
{
    visit_end(visit);
    *visit = (Visit){kind, .config = *config, .plan = {.step = PLAN_DONE}, .real_ms = clock_now_ms()};
    visit->config.plays_alone = kind == VISIT_LOCAL;
}

/* Takes the server over. It may be NULL, with the visit's error set. */
static void connect_to_own(Visit *visit, Server *server)
{
    visit->local = server ? local_server_start(server, &visit->error) : NULL;
    visit->has_failed = !visit->local;
    if (visit->local) {
        visit->config.address = address_loopback(local_server_port(visit->local));
        visit->client = client_create(&visit->config, now_of(visit));
    }
}

void visit_start_own(Visit *visit, VisitKind kind, const ClientConfig *config, GamePlan *plan, const char *state_folder)
{
    begin_own(visit, kind, config);
    if (plan) {
        visit->plan = *plan;
        plan->map = (Map){0};
    }
    if (state_folder)
        visit->ticket = saves_take_free_ticket(state_folder);
    connect_to_own(visit, create_server(visit, state_folder));
}

void visit_continue(Visit *visit, const ClientConfig *config, const char *state_folder)
{
    begin_own(visit, VISIT_LOCAL, config);
    visit->ticket = saves_take_newest_ticket(state_folder);
    if (!visit->ticket.file)
        error_set(&visit->error, "Another window has taken up the saved match. Go on with it there, or choose Play.");
    Server *server = visit->ticket.file ? create_server(visit, state_folder) : NULL;
    if (server && !server_resume(server, clock_now_ms())) {
        error_set(&visit->error,
                  "The saved match is damaged, or is from a newer version. It has been set aside in %s/matches.",
                  state_folder);
        server_destroy(server);
        server = NULL;
    }
    visit->config.token = visit->ticket.token;
    connect_to_own(visit, server);
}

bool visit_parse_address(const char *address, char target[MAX_HOST_NAME], ClientConfig *config, Error *error)
{
    char server[MAX_HOST_NAME];
    char host[MAX_HOST_NAME];
    uint16_t port = DEFAULT_PORT;
    const char *slash = strchr(address, '/');
    TEXT_FORMAT(server, "%.*s", (int)strcspn(address, "/"), address);
    TEXT_COPY(config->room, slash ? slash + 1 : "");
    TEXT_TIDY(server);
    if (!address_split(server, host, &port, error))
        return false;
    text_format(target, MAX_HOST_NAME, "%s:%u", host, port);
    return port || error_set(error, "the port cannot be 0");
}

void visit_start_remote(Visit *visit, const char *target, const ClientConfig *config, Ticket ticket)
{
    visit_end(visit);
    *visit = (Visit){VISIT_REMOTE, .config = *config, .ticket = ticket, .plan = {.step = PLAN_DONE},
                     .real_ms = clock_now_ms()};
    TEXT_COPY(visit->target, target);
    visit->config.token = ticket.token;
    visit_retry(visit);
}

void visit_retry(Visit *visit)
{
    client_destroy(visit->client);
    lookup_destroy(visit->lookup);
    visit->client = NULL;
    visit->lookup = lookup_start(visit->target);
    visit->has_failed = false;
}

static void follow_lookup(Visit *visit)
{
    LookupState state = lookup_result(visit->lookup, &visit->config.address, &visit->error);
    if (state == LOOKUP_RUNNING)
        return;
    lookup_destroy(visit->lookup);
    visit->lookup = NULL;
    visit->has_failed = state == LOOKUP_FAILED;
    if (state == LOOKUP_FOUND)
        visit->client = client_create(&visit->config, now_of(visit));
}

void visit_update(Visit *visit)
{
    Millis real_ms = clock_now_ms();
    visit->paused_ms += visit->is_paused ? real_ms - visit->real_ms : 0;
    visit->real_ms = real_ms;
    if (visit->lookup)
        follow_lookup(visit);
    Client *client = visit->client;
    if (!client || visit->has_failed)
        return;

    client_update(client, now_of(visit));
    if (client->state == CLIENT_JOINED) {
        visit->config.token = client->config.token;
        /* Until a new local match is saved, the token that is kept is the one for the last. */
        if (visit->kind == VISIT_REMOTE || (client_is_live(client) && client_teams(client)))
            ticket_store(&visit->ticket, &client->config.token);
    }
    if (client->state == CLIENT_ENDED)
        visit->error = client->error;
    visit->has_failed = client->state == CLIENT_ENDED || !game_plan_follow(&visit->plan, client, &visit->error);
}

void visit_pause(Visit *visit, bool is_paused)
{
    if (visit->kind != VISIT_LOCAL || !visit->local)
        return;
    visit->is_paused = is_paused;
    local_server_pause(visit->local, is_paused);
}

void visit_end(Visit *visit)
{
    client_destroy(visit->client);
    lookup_destroy(visit->lookup);
    port_map_close(visit->port_map);
    local_server_stop(visit->local);
    ticket_release(&visit->ticket);
    game_plan_destroy(&visit->plan);
    *visit = (Visit){0};
}
