#include "ops/health.h"

#include "ops/config.h"
#include "ops/http_client.h"

#include <event2/http.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TIMEOUT_SECONDS = 2
};

static const Command COMMAND = {
    "craterfall-server health",
    "Usage: craterfall-server health [OPTION]...\n"
    "Exits 0 if the server's loop answers within 2 seconds, and 1 if not.\n",
    TABLE({AT(Settings, http), TEXT, .initial = DEFAULT_HTTP, .about = "the server's HTTP address"},
          {AT(Settings, config), TEXT, .about = "an INI file that names it"}),
    0,
};

typedef struct Probe {
    struct event_base *loop;
    int status;
} Probe;

static void take_answer(void *context, int status, Bytes body)
{
    (void)body;
    Probe *probe = context;
    probe->status = status;
    event_base_loopexit(probe->loop, NULL);
}

static bool ask(const Config *config, Error *error)
{
    if (!config->has_http)
        return error_set(error, "http is off, so there is nothing to ask");
    if (!config->http.port)
        return error_set(error, "with port 0 the server picks a port; give the one in its log with --http");
    Address address = config->http.host ? config->http : address_loopback(config->http.port);
    Probe probe = {event_base_new()};
    if (!probe.loop)
        return error_set(error, "cannot start libevent's loop");
    HttpClient *client = http_client_create(probe.loop, address, TIMEOUT_SECONDS, take_answer, &probe);
    http_client_send(client, "/healthz", NULL);
    event_base_dispatch(probe.loop);
    http_client_destroy(client);
    event_base_free(probe.loop);

    if (!probe.status)
        return error_set(error, "no answer from %s: the server is not running there, or is stuck",
                         address_text(address).text);
    return probe.status == HTTP_OK ||
           error_set(error, "%s answered with status %d", address_text(address).text, probe.status);
}

int health_main(int argc, char **argv)
{
    Flags flags = {COMMAND.flags};
    int status = command_parse(&COMMAND, argc, argv, &flags.values, &flags.operands);
    if (status != KEEP_GOING)
        return status;

    Config config = {0};
    Error error;
    if (!settings_load_one(&config.settings, &flags, "http", &error) || !config_resolve_http(&config, &flags, &error) ||
        !ask(&config, &error))
        return command_fail(&COMMAND, &error);
    puts("ok");
    return EXIT_SUCCESS;
}
