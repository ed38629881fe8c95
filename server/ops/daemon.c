#include "ops/daemon.h"

#include "files/folder.h"
#include "ops/banning.h"
#include "ops/log_output.h"
#include "ops/orders.h"
#include "ops/reload.h"
#include "server/admin.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
    GOODBYE_MS = 700,
    POLL_MS = 10, /* while it waits for an errand, or to stop */
};

static void begin_stopping(Daemon *daemon, LogField cause)
{
    SERVER_LOG(daemon->server, "stopping", cause);
    daemon->stop_by_ms = clock_now_ms() + GOODBYE_MS;
    server_stop(daemon->server);
    agones_shut_down(daemon->agones);
}

static bool has_stopped(const Daemon *daemon)
{
    return daemon->stop_by_ms && (clock_now_ms() >= daemon->stop_by_ms ||
                                  (server_is_empty(daemon->server) && !control_socket_is_busy(daemon->control) &&
                                   agones_is_done(daemon->agones)));
}

static void sleep_until(Daemon *daemon, Millis next)
{
    /* Reading once a tick costs a third of waking for each datagram. */
    if (server_is_ticking(daemon->server))
        event_del(daemon->socket);
    else
        event_add(daemon->socket, NULL);
    int64_t wait_us = next == NEVER ? 0 : max_int64(next * 1000 - clock_now_ns() / 1000, 0);
    if (next == NEVER)
        event_del(daemon->timer);
    else
        event_add(daemon->timer, &(struct timeval){wait_us / 1000000, wait_us % 1000000});
}

static Millis update_server(Daemon *daemon)
{
    uint64_t ticks_before = daemon->server->counts.ticks;
    int64_t began_ns = clock_now_ns();
    Millis next = server_update(daemon->server, began_ns / 1000000);
    meters_take_ticks(&daemon->meters, daemon->server->counts.ticks - ticks_before, clock_now_ns() - began_ns);
    return next;
}

static void update(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    Daemon *daemon = context;
    Millis next = update_server(daemon);
    bool has_errands = worker_load(daemon->errands) > 0;
    if (has_errands)
        worker_collect(daemon->errands);
    agones_update(daemon->agones, daemon->config.settings.agones_idle_seconds);
    if (!daemon->stop_by_ms && admin_is_drained(daemon->server))
        begin_stopping(daemon, (LogField)LOG_TEXT("reason", "drained"));
    if (has_stopped(daemon))
        event_base_loopbreak(daemon->loop);
    sleep_until(daemon, has_errands || daemon->stop_by_ms ? min_int64(next, clock_now_ms() + POLL_MS) : next);
}

static void take_call(void *context, Call *call, const json_t *request)
{
    Daemon *daemon = context;
    update_server(daemon);
    orders_obey(daemon, call, request);
    update(NONE, 0, daemon);
}

static void take_signal(evutil_socket_t signal, short what, void *context)
{
    Daemon *daemon = context;
    if (daemon->stop_by_ms)
        return;
    if (signal == SIGHUP)
        reload_begin(daemon, NULL);
    else
        begin_stopping(daemon, (LogField)LOG_TEXT("signal", signal == SIGINT ? "SIGINT" : "SIGTERM"));
    update(NONE, what, daemon);
}

static struct event *watch_signal(Daemon *daemon, int signal)
{
    struct event *event = evsignal_new(daemon->loop, signal, take_signal, daemon);
    event_add(event, NULL);
    return event;
}

static struct event_base *create_loop(void)
{
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NO_CACHE_TIME);
    struct event_base *loop = event_base_new_with_config(config);
    event_config_free(config);
    return loop;
}

static void log_listening(const Daemon *daemon)
{
    const ServerConfig *config = &daemon->config.server;
    Address udp = {config->address.host, server_port(daemon->server)};
    SERVER_LOG(daemon->server, "listening", LOG_TEXT("udp", address_text(udp).text),
               LOG_TEXT("http", daemon->http ? address_text(http_server_address(daemon->http)).text : "off"),
               LOG_TEXT("version", CRATERFALL_VERSION), LOG_TEXT("key", key_text(&config->keys.public_key).text));
}

static void serve(Daemon *daemon)
{
    daemon->errands = worker_create(WORKER_THREAD);
    daemon->timer = evtimer_new(daemon->loop, update, daemon);
    daemon->socket = event_new(daemon->loop, server_socket(daemon->server), EV_READ | EV_PERSIST, update, daemon);
    daemon->terminate = watch_signal(daemon, SIGTERM);
    daemon->interrupt = watch_signal(daemon, SIGINT);
    daemon->hang_up = watch_signal(daemon, SIGHUP);

    /* Whoever reads the first line may call at once. Play can go on without the socket, as on a full disk. */
    Error error;
    daemon->control = control_socket_open(daemon->loop, daemon->config.settings.data_dir, take_call, daemon, &error);
    log_listening(daemon);
    if (!daemon->control)
        server_complain(daemon->server, &error);
    banning_load(daemon);
    server_resume(daemon->server, clock_now_ms());
    if (daemon->config.agones_port)
        daemon->agones = agones_create(daemon->loop, daemon->config.agones_port, daemon->server, daemon->timer);
    event_active(daemon->timer, EV_TIMEOUT, 0);
    event_base_dispatch(daemon->loop);

    worker_destroy(daemon->errands);
    agones_destroy(daemon->agones);
    control_socket_close(daemon->control);
    event_free(daemon->timer);
    event_free(daemon->socket);
}

static bool open_ports(Daemon *daemon, Error *error)
{
    Config *config = &daemon->config;
    if (!config_load_keys(config, error))
        return false;
    config_digest_password(config);
    daemon->server = server_create(&config->server, error);
    if (daemon->server && config->has_http)
        daemon->http = http_server_open(daemon->loop, config->http, daemon->server, &daemon->meters, error);
    return daemon->server && (daemon->http || !config->has_http);
}

bool daemon_run(const Config *config, const Flags *flags, Error *error)
{
    int lock = folder_lock(config->settings.data_dir, error);
    if (lock < 0)
        return error_locate(error, "data_dir");
    Daemon daemon = {*config, flags, .meters.started_at = time(NULL), .loop = create_loop()};
    if (!daemon.loop) {
        close(lock);
        return error_set(error, "cannot start libevent's loop");
    }
    daemon.config.server.log = log_to_output(&daemon.config.settings.log_format);
    bool is_open = open_ports(&daemon, error);
    if (is_open)
        serve(&daemon);
    http_server_close(daemon.http);
    server_destroy(daemon.server);
    if (is_open) {
        /* Only now, so that a second signal cannot cut the saving short. */
        event_free(daemon.terminate);
        event_free(daemon.interrupt);
        event_free(daemon.hang_up);
        LOG(&daemon.config.server.log, "stopped", {0});
    }
    event_base_free(daemon.loop);
    close(lock);
    return is_open;
}
