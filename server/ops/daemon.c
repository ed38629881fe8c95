#include "ops/daemon.h"

#include "base/text.h"
#include "files/map_file.h"
#include "files/rules_file.h"
#include "ops/log_output.h"
#include "server/server.h"

#include <event2/event.h>
#include <signal.h>
#include <string.h>

enum {
    GOODBYE_MS = 700
};

typedef struct Daemon {
    Settings settings;
    const Flags *flags;
    Log log;
    Server *server;
    struct event_base *loop;
    struct event *timer, *socket, *terminate, *interrupt;
    Millis stop_by_ms; /* 0 while it is serving */
} Daemon;

static bool configure(const Settings *settings, ServerConfig *config, Error *error)
{
    Policy *policy = &config->policy;
    TEXT_COPY(policy->name, settings->name);
    policy->max_players = settings->max_players;
    policy->max_rooms = settings->max_rooms;
    policy->max_per_address = settings->max_per_address;
    policy->max_upload_bytes = settings->max_upload_mib << 20;
    policy->bot_level = settings->bots;
    policy->replay_mib = settings->replay_mib;
    TEXT_FORMAT(config->replays_folder, "%s/replays", settings->data_dir);
    TEXT_FORMAT(config->matches_folder, "%s/matches", settings->data_dir);
    if (!rules_load(settings->rules, &policy->rules, error) || !map_name_is_builtin(policy->rules.map, error))
        return error_locate(error, "rules");
    return address_resolve(settings->bind, (uint16_t)settings->port, &config->address, error) ||
           error_locate(error, "bind");
}

bool daemon_check(const Settings *settings, Error *error)
{
    return configure(settings, &(ServerConfig){0}, error);
}

/* The key is made once and kept, since clients remember it. */
static bool load_keys(const char *data_dir, KeyPair *keys, Error *error)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/server.key", data_dir);
    Key seed = key_random();
    KeyText fresh = key_text(&seed);
    Buffer text = {0};
    if (!folder_create(data_dir, error) ||
        (!file_exists(path) && !file_write(path, (Bytes){(const uint8_t *)fresh.text, strlen(fresh.text)}, error)) ||
        !file_read_text(path, &text, error))
        return false;
    bool is_valid = key_from_text((const char *)text.data, &seed);
    buffer_destroy(&text);
    *keys = key_pair_from_seed(&seed);
    return is_valid || error_set(error, "%s is damaged; restore it from a backup, or delete it to get a new key", path);
}

static void update(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    Daemon *daemon = context;
    Millis next = server_update(daemon->server, clock_now_ms());
    if (daemon->stop_by_ms && (server_is_empty(daemon->server) || clock_now_ms() >= daemon->stop_by_ms))
        event_base_loopbreak(daemon->loop);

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

static void stop(evutil_socket_t signal, short what, void *context)
{
    Daemon *daemon = context;
    if (daemon->stop_by_ms)
        return;
    LOG(&daemon->log, "stopping", LOG_TEXT("signal", signal == SIGINT ? "SIGINT" : "SIGTERM"));
    daemon->stop_by_ms = clock_now_ms() + GOODBYE_MS;
    server_stop(daemon->server);
    update(NONE, what, daemon);
}

static struct event_base *create_loop(void)
{
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NO_CACHE_TIME);
    struct event_base *loop = event_base_new_with_config(config);
    event_config_free(config);
    return loop;
}

static void serve(Daemon *daemon, const ServerConfig *config)
{
    daemon->loop = create_loop();
    daemon->timer = evtimer_new(daemon->loop, update, daemon);
    daemon->socket = event_new(daemon->loop, server_socket(daemon->server), EV_READ | EV_PERSIST, update, daemon);
    daemon->terminate = evsignal_new(daemon->loop, SIGTERM, stop, daemon);
    daemon->interrupt = evsignal_new(daemon->loop, SIGINT, stop, daemon);
    event_add(daemon->terminate, NULL);
    event_add(daemon->interrupt, NULL);

    Address address = {config->address.host, server_port(daemon->server)};
    LOG(&daemon->log, "listening", LOG_TEXT("udp", address_text(address).text), LOG_TEXT("version", CRATERFALL_VERSION),
        LOG_TEXT("key", key_text(&config->keys.public_key).text));
    server_resume(daemon->server, clock_now_ms());
    update(NONE, 0, daemon);
    event_base_dispatch(daemon->loop);

    event_free(daemon->timer);
    event_free(daemon->socket);
    event_free(daemon->terminate);
    event_free(daemon->interrupt);
    event_base_free(daemon->loop);
}

bool daemon_run(const Settings *settings, const Flags *flags, Error *error)
{
    Daemon daemon = {*settings, flags};
    daemon.log = log_to_output(&daemon.settings.log_format);
    ServerConfig config = {.is_key_kept = true, .log = daemon.log};
    if (!configure(settings, &config, error) || !load_keys(settings->data_dir, &config.keys, error))
        return false;
    Key password = key_from_password(settings->password, &config.keys.public_key);
    config.policy.password_digest = key_digest(&password);
    daemon.server = server_create(&config, error);
    if (!daemon.server)
        return false;
    serve(&daemon, &config);
    server_destroy(daemon.server);
    LOG(&daemon.log, "stopped", {0});
    return true;
}
