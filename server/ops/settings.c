#include "ops/settings.h"

#include "base/field_text.h"
#include "base/text.h"
#include "files/ini_file.h"
#include "files/rules_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_NAME "Craterfall"
#define MEANS(value, meaning) .initial = (value), .about = (meaning)

enum {
    FLAG_ONLY_ROWS = 2, /* the first rows of the table */
    MOST_PLAYERS = 4000,
    MAX_VARIABLE = 64,
};

static const char *log_format_name(int format)
{
    return format == LOG_AS_JSON ? "json" : "text";
}

const Field SETTING_FIELDS[] = {
    {AT(Settings, config), TEXT, .about = "an INI file whose [server] section holds settings"},
    {AT(Settings, check_config), FLAG, .about = "print the settings in force and exit"},

    {AT(Settings, name), TEXT, MEANS(DEFAULT_NAME, "what players see the server as")},
    {AT(Settings, bind), TEXT, MEANS("0.0.0.0", "the IPv4 address to listen on")},
    {AT(Settings, port), RANGE(0, UINT16_MAX), MEANS("27850", "the UDP port; 0 picks a free one")},
    {AT(Settings, http), TEXT, MEANS(DEFAULT_HTTP, "ADDRESS:PORT for /healthz, /readyz and /metrics, or off")},
    {AT(Settings, data_dir), TEXT, .about = "where all is stored (default: $XDG_STATE_HOME/craterfall/server)"},
    {AT(Settings, password), TEXT, .about = "what players must know to join"},
    {AT(Settings, password_file), TEXT, .about = "a file whose first line is the password"},
    {AT(Settings, max_players), RANGE(1, MOST_PLAYERS), MEANS("256", "players and spectators on the whole server")},
    {AT(Settings, max_rooms), RANGE(1, MOST_PLAYERS), MEANS("128", "rooms at once")},
    {AT(Settings, max_per_address), RANGE(1, MOST_PLAYERS),
     MEANS("32", "players from one address; its rate limits scale with this")},
    {AT(Settings, max_upload_mib), RANGE(0, 64),
     MEANS("8", "the largest map that a room's owner may send; 0 for none")},
    {AT(Settings, replay_mib), RANGE(0, 1000000), MEANS("512", "the disk space that replays may take; 0 records none")},
    {AT(Settings, rules), TEXT, MEANS(DEFAULT_PRESET, "the preset or INI file that new rooms start with")},
    {AT(Settings, bots), CHOICE(BOT_LEVEL_COUNT, bot_level_name),
     MEANS("normal", "the level of the server's own bots: easy, normal or hard")},
    {AT(Settings, log_format), CHOICE(2, log_format_name), MEANS("text", "text or json")},
    {AT(Settings, agones_idle_seconds), RANGE(1, 86400),
     MEANS("60", "under Agones, how long an allocated server stays empty before it exits")},
    {0},
};

static const Field *const KEYS = SETTING_FIELDS + FLAG_ONLY_ROWS;

static bool take_entry(void *settings, const IniEntry *entry, Error *error)
{
    if (*entry->section && !text_same_name(entry->section, "server"))
        return error_set(error, "unknown section [%s]; settings go under [server]", entry->section);
    return fields_assign(KEYS, settings, entry->key, entry->value, error);
}

static const char *file_path(const Flags *flags)
{
    return *flags->values.config ? flags->values.config : getenv("CRATERFALL_CONFIG");
}

static bool take_file(const Flags *flags, IniHandler *handler, void *context, Error *error)
{
    const char *path = file_path(flags);
    return !path || !*path || ini_read_file(path, handler, context, error);
}

/* Gives the variable's name, and returns its value. An empty one counts as not set, which is NULL. */
static const char *read_variable(const char *key, char name[MAX_VARIABLE])
{
    text_format(name, MAX_VARIABLE, "CRATERFALL_%s", key);
    for (char *at = name; *at; at++)
        *at = (char)toupper((uint8_t)*at);
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool take_variable(const Field *field, Settings *settings, Error *error)
{
    char variable[MAX_VARIABLE];
    const char *value = read_variable(field->name, variable);
    return !value || field_parse(field, settings, value, error) || error_locate(error, "the variable %s", variable);
}

static bool is_given(const Flags *flags, const Field *field)
{
    return flags->operands.flags_given >> (field - flags->fields) & 1;
}

static void take_flags(Settings *settings, const Flags *flags)
{
    for (const Field *field = flags->fields; field->name; field++)
        if (is_given(flags, field))
            memcpy((char *)settings + field->offset, (const char *)&flags->values + field->offset, field->size);
}

static bool find_line(void *context, const IniEntry *entry, Error *error)
{
    (void)error;
    IniEntry *wanted = context;
    if (text_same_name(entry->key, wanted->key))
        wanted->line = entry->line;
    return true;
}

bool settings_blame(const Flags *flags, const char *key, Error *error)
{
    char name[MAX_VARIABLE];
    if (is_given(flags, fields_find(flags->fields, key, error))) {
        TEXT_COPY(name, key);
        for (char *at = name; (at = strchr(at, '_'));)
            *at = '-';
        return error_locate(error, "--%s", name);
    }
    if (read_variable(key, name))
        return error_locate(error, "the variable %s", name);
    IniEntry entry = {.key = key};
    take_file(flags, find_line, &entry, &(Error){0});
    error_locate(error, "%s", key);
    return entry.line && error_locate(error, "%s:%d", file_path(flags), entry.line);
}

static bool read_password_file(Settings *settings, Error *error)
{
    if (*settings->password)
        return error_set(error, "password is set too; keep one of them");
    Buffer text = {0};
    if (!file_read_text(settings->password_file, &text, error))
        return false;
    char *rest = (char *)text.data;
    const char *line = text_next_line(&rest);
    bool is_read = line && *line ? fields_assign(KEYS, settings, "password", line, error)
                                 : error_set(error, "its first line is empty, which would leave the server open");
    buffer_destroy(&text);
    return is_read || error_locate(error, "%s", settings->password_file);
}

static void default_data_dir(Settings *settings)
{
    if (!*settings->data_dir) {
        xdg_folder("XDG_STATE_HOME", ".local/state", settings->data_dir);
        TEXT_APPEND(settings->data_dir, "/server");
    }
}

bool settings_load(Settings *settings, const Flags *flags, Error *error)
{
    *settings = (Settings){0};
    fields_initialise(SETTING_FIELDS, settings);
    if (!take_file(flags, take_entry, settings, error))
        return false;
    for (const Field *field = KEYS; field->name; field++)
        if (!take_variable(field, settings, error))
            return false;
    take_flags(settings, flags);
    default_data_dir(settings);

    if (!TEXT_TIDY(settings->name))
        return error_set(error, "this is not UTF-8 text; save it as UTF-8") || settings_blame(flags, "name", error);
    if (!*settings->name)
        TEXT_COPY(settings->name, DEFAULT_NAME);
    if (*settings->password_file && !read_password_file(settings, error))
        return settings_blame(flags, "password_file", error);
    if (text_is_utf8(settings->password))
        return true;
    error_set(error, "this is not UTF-8 text, so no player could type it; save it as UTF-8");
    return settings_blame(flags, *settings->password_file ? "password_file" : "password", error);
}

static bool take_entry_if_right(void *settings, const IniEntry *entry, Error *error)
{
    take_entry(settings, entry, error);
    return true;
}

bool settings_load_one(Settings *settings, const Flags *flags, const char *key, Error *error)
{
    const Field *field = fields_find(KEYS, key, error);
    *settings = (Settings){0};
    bool is_file_read = take_file(flags, take_entry_if_right, settings, error);
    if (!take_variable(field, settings, error))
        return false;
    take_flags(settings, flags);
    if (*((const char *)settings + field->offset))
        return true;
    /* The default may be another server's, so it is for when the file surely names none. */
    default_data_dir(settings);
    return is_file_read && (!field->initial || field_parse(field, settings, field->initial, error));
}

void settings_print(const Settings *settings)
{
    for (const Field *field = KEYS; field->name; field++) {
        char value[MAX_PATH_LENGTH];
        field_format(field, settings, value, sizeof value);
        bool is_secret = field->offset == offsetof(Settings, password) && *value;
        printf("%s = %s\n", field->name, is_secret ? "(hidden)" : value);
    }
}
