#include "ops/config.h"

#include "base/field_text.h"
#include "base/text.h"
#include "files/map_file.h"
#include "files/rules_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_HTTP_PORT = DEFAULT_PORT + 1,
    LEAST_RESERVED_PLAYERS = 256,
};

static bool make_policy(const Settings *settings, Policy *policy, Error *error)
{
    TEXT_COPY(policy->name, settings->name);
    policy->max_players = settings->max_players;
    policy->max_rooms = settings->max_rooms;
    policy->max_per_address = settings->max_per_address;
    policy->max_upload_bytes = settings->max_upload_mib << 20;
    policy->bot_level = settings->bots;
    policy->replay_mib = settings->replay_mib;
    return rules_load(settings->rules, &policy->rules, error) && map_name_is_builtin(policy->rules.map, error);
}

/* The resolver would read it as a host. */
static bool is_bare_number(const char *text)
{
    return text[strspn(text, "0123456789")] == '\0';
}

static bool resolve_bind(const Settings *settings, Address *address, Error *error)
{
    /* One colon brings a port, and more an IPv6 address, which the resolver explains. */
    const char *colon = strchr(settings->bind, ':');
    if (is_bare_number(settings->bind) || (colon && !strchr(colon + 1, ':')))
        return error_set(error, "'%s' is not an address alone, such as 0.0.0.0; the port has its own setting",
                         settings->bind);
    return address_resolve(settings->bind, (uint16_t)settings->port, address, error);
}

bool config_resolve_http(Config *config, const Flags *flags, Error *error)
{
    const char *text = config->settings.http;
    config->has_http = !text_same_name(text, "off");
    if (is_bare_number(text) || *text == ':')
        return error_set(error, "'%s' is not ADDRESS:PORT, such as " DEFAULT_HTTP ", or off", text) ||
               settings_blame(flags, "http", error);
    return !config->has_http || address_resolve(text, DEFAULT_HTTP_PORT, &config->http, error) ||
           settings_blame(flags, "http", error);
}

static bool find_agones(Config *config, Error *error)
{
    static const Field port = {AT(Config, agones_port), RANGE(1, UINT16_MAX)};
    const char *text = getenv("AGONES_SDK_HTTP_PORT");
    return !text || !*text || field_parse(&port, config, text, error) ||
           error_locate(error, "the variable AGONES_SDK_HTTP_PORT");
}

bool config_load(Config *config, const Flags *flags, Error *error)
{
    *config = (Config){.server = {.reserved_players = LEAST_RESERVED_PLAYERS, .is_key_kept = true}};
    const Settings *settings = &config->settings;
    ServerConfig *server = &config->server;
    if (!settings_load(&config->settings, flags, error))
        return false;
    if (!make_policy(settings, &server->policy, error))
        return settings_blame(flags, "rules", error);
    TEXT_FORMAT(server->replays_folder, "%s/replays", settings->data_dir);
    TEXT_FORMAT(server->matches_folder, "%s/matches", settings->data_dir);
    if (!resolve_bind(settings, &server->address, error))
        return settings_blame(flags, "bind", error);
    return config_resolve_http(config, flags, error) && find_agones(config, error);
}

bool config_load_keys(Config *config, Error *error)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/server.key", config->settings.data_dir);
    Key seed = key_random();
    KeyText fresh = key_text(&seed);
    Buffer text = {0};
    if ((!file_exists(path) && !file_write(path, (Bytes){(const uint8_t *)fresh.text, strlen(fresh.text)}, error)) ||
        !file_read_text(path, &text, error))
        return false;
    bool is_valid = key_from_text((const char *)text.data, &seed);
    buffer_destroy(&text);
    config->server.keys = key_pair_from_seed(&seed);
    return is_valid || error_set(error, "%s is damaged; restore it from a backup, or delete it to get a new key", path);
}

void config_digest_password(Config *config)
{
    Key password = key_from_password(config->settings.password, &config->server.keys.public_key);
    config->server.policy.password_digest = key_digest(&password);
}
