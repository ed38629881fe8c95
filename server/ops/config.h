/* The settings, and what follows from them: addresses looked up, rules read and keys made. All of it can be slow. */
#pragma once

#include "ops/settings.h"
#include "server/server.h"

typedef struct Config {
    Settings settings;
    ServerConfig server;
    bool has_http;
    Address http;
    uint16_t agones_port; /* 0 unless it runs under Agones */
} Config;

/* Writes nothing, and leaves the keys and the password's digest unset. */
bool config_load(Config *config, const Flags *flags, Error *error);

/* The key is made once and kept in the data folder, since clients remember it. */
bool config_load_keys(Config *config, Error *error);

/* Needs the keys. */
void config_digest_password(Config *config);

/* Sets `has_http` and `http` from the settings. */
bool config_resolve_http(Config *config, const Flags *flags, Error *error);
