#include "ops/agones.h"

#include "base/memory.h"
#include "ops/http_client.h"
#include "server/admin.h"

#include <event2/http.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    BEAT_MS = 2000,
    RETRY_MS = 500, /* the sidecar may start after the server */
    TIMEOUT_SECONDS = 2,
};

typedef enum Errand {
    ERRAND_NONE,
    ERRAND_READY,
    ERRAND_HEALTH,
    ERRAND_LOOK,
    ERRAND_ALLOCATE,
    ERRAND_SHUTDOWN,
} Errand;

static const char *const PATHS[] = {
    [ERRAND_READY] = "/ready",       [ERRAND_HEALTH] = "/health",     [ERRAND_LOOK] = "/gameserver",
    [ERRAND_ALLOCATE] = "/allocate", [ERRAND_SHUTDOWN] = "/shutdown",
};

typedef enum Stage {
    STAGE_STARTING,
    STAGE_READY,
    STAGE_ALLOCATED,
    STAGE_STOPPING,
    STAGE_SHUT_DOWN,
} Stage;

struct Agones {
    Server *server;
    HttpClient *sidecar;
    struct event *alarm;
    Stage stage;
    Errand under_way;
    bool is_look_due, is_failing;
    Millis next_beat_ms, retry_ms, last_used_ms;
};

static void advance(Agones *agones, Stage stage, const char *name)
{
    if (stage <= agones->stage)
        return;
    agones->stage = stage;
    agones->last_used_ms = clock_now_ms();
    SERVER_LOG(agones->server, "agones", LOG_TEXT("state", name));
}

static bool says_allocated(Bytes body)
{
    json_t *game_server = json_loadb((const char *)body.data, body.size, 0, NULL);
    const char *state = json_string_value(json_object_get(json_object_get(game_server, "status"), "state"));
    bool is_allocated = state && strcmp(state, "Allocated") == 0;
    json_decref(game_server);
    return is_allocated;
}

static void take_answer(void *context, int status, Bytes body)
{
    Agones *agones = context;
    Errand errand = agones->under_way;
    agones->under_way = ERRAND_NONE;
    if (status != HTTP_OK) {
        if (!agones->is_failing)
            SERVER_LOG(agones->server, "agones_error", LOG_TEXT("path", PATHS[errand]), LOG_NUMBER("status", status));
        agones->retry_ms = clock_now_ms() + RETRY_MS;
    } else if (errand == ERRAND_READY) {
        advance(agones, STAGE_READY, "ready");
    } else if (errand == ERRAND_ALLOCATE || (errand == ERRAND_LOOK && says_allocated(body))) {
        advance(agones, STAGE_ALLOCATED, "allocated");
    } else if (errand == ERRAND_SHUTDOWN) {
        advance(agones, STAGE_SHUT_DOWN, "shutdown");
    }
    agones->is_failing = status != HTTP_OK;
    /* Not `wake` itself: a call can fail within an update, which then sets that timer and so cancels its activation. */
    event_active(agones->alarm, EV_TIMEOUT, 0);
}

static void ring(evutil_socket_t socket, short what, void *wake)
{
    (void)socket;
    event_active(wake, what, 0);
}

Agones *agones_create(struct event_base *loop, uint16_t port, Server *server, struct event *wake)
{
    Agones *agones = NEW(Agones);
    agones->server = server;
    agones->sidecar = http_client_create(loop, address_loopback(port), TIMEOUT_SECONDS, take_answer, agones);
    agones->alarm = evtimer_new(loop, ring, wake);
    return agones;
}

void agones_destroy(Agones *agones)
{
    if (!agones)
        return;
    http_client_destroy(agones->sidecar);
    event_free(agones->alarm);
    free(agones);
}

static Errand next_errand(Agones *agones, Millis now)
{
    if (agones->stage >= STAGE_STOPPING)
        return agones->stage == STAGE_STOPPING ? ERRAND_SHUTDOWN : ERRAND_NONE;
    if (now >= agones->next_beat_ms) {
        agones->next_beat_ms = now + BEAT_MS;
        agones->is_look_due = true;
        return ERRAND_HEALTH;
    }
    if (agones->stage != STAGE_READY)
        return agones->stage == STAGE_STARTING ? ERRAND_READY : ERRAND_NONE;
    if (agones->server->room_count)
        return ERRAND_ALLOCATE;
    bool is_look_due = agones->is_look_due;
    agones->is_look_due = false;
    return is_look_due ? ERRAND_LOOK : ERRAND_NONE;
}

void agones_update(Agones *agones, int idle_seconds)
{
    if (!agones)
        return;
    Millis now = clock_now_ms();
    if (agones->server->room_count)
        agones->last_used_ms = now;
    if (agones->stage == STAGE_ALLOCATED && now - agones->last_used_ms >= (Millis)idle_seconds * 1000)
        admin_drain(agones->server);
    if (agones->under_way != ERRAND_NONE)
        return;

    agones->under_way = now < agones->retry_ms ? ERRAND_NONE : next_errand(agones, now);
    if (agones->under_way != ERRAND_NONE) {
        http_client_send(agones->sidecar, PATHS[agones->under_way], agones->under_way == ERRAND_LOOK ? NULL : "{}");
    } else if (agones->stage != STAGE_SHUT_DOWN) {
        Millis wait_ms = (now < agones->retry_ms ? agones->retry_ms : agones->next_beat_ms) - now;
        event_add(agones->alarm, &(struct timeval){wait_ms / 1000, wait_ms % 1000 * 1000});
    }
}

void agones_shut_down(Agones *agones)
{
    if (agones) {
        agones->stage = STAGE_STOPPING;
        agones->retry_ms = 0;
    }
}

bool agones_is_done(const Agones *agones)
{
    return !agones || agones->stage == STAGE_SHUT_DOWN;
}
