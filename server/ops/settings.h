/* The dedicated server's settings. One table makes each a flag, a variable and a key of the INI file, which count in
 * that order. */
#pragma once

#include "base/options.h"
#include "files/file.h"
#include "link/address.h"
#include "proto/roster.h"

#define DEFAULT_HTTP "127.0.0.1:27851"

typedef enum LogFormat {
    LOG_AS_TEXT,
    LOG_AS_JSON,
} LogFormat;

typedef struct Settings {
    char name[NAME_BYTES];
    char bind[MAX_HOST_NAME];
    int32_t port;
    char http[MAX_HOST_NAME];
    char data_dir[MAX_PATH_LENGTH];
    char password[128];
    char password_file[MAX_PATH_LENGTH];
    int32_t max_players, max_rooms, max_per_address, max_upload_mib, replay_mib;
    char rules[MAX_PATH_LENGTH];
    BotLevel bots;
    LogFormat log_format;
    int32_t agones_idle_seconds;

    /* Only on the command line. */
    char config[MAX_PATH_LENGTH];
    bool check_config, json;
} Settings;

/* What the command line said, kept so that the settings can be read again. */
typedef struct Flags {
    const Field *fields; /* the command's own table, over a Settings */
    Settings values;
    Operands operands;
} Flags;

extern const Field SETTING_FIELDS[];

/* An error names the source, and the line if it is a file. */
bool settings_load(Settings *settings, const Flags *flags, Error *error);

/* For one text setting, where a mistake in another does not matter: a server is still to be reached
 * while its file is being mended. */
bool settings_load_one(Settings *settings, const Flags *flags, const char *key, Error *error);

/* For a value that proves wrong later: puts its key and where it came from in front of the error. Returns false. */
bool settings_blame(const Flags *flags, const char *key, Error *error);

/* As `key = value` lines. The password is never shown. */
void settings_print(const Settings *settings);
