#include "app/prefs.h"

#include "base/field_text.h"
#include "base/text.h"
#include "files/folder.h"

#define UNIT_NAME(number) NAMED("unit" #number, Prefs, look.unit_names[(number)-1]), TEXT

const Field PREF_FIELDS[] = {
    {AT(Prefs, name), TEXT},
    {NAMED("team", Prefs, look.name), TEXT},
    {UNIT_NAME(1)},
    {UNIT_NAME(2)},
    {UNIT_NAME(3)},
    {UNIT_NAME(4)},
    {UNIT_NAME(5)},
    {UNIT_NAME(6)},
    {UNIT_NAME(7)},
    {UNIT_NAME(8)},
    {NAMED("colour", Prefs, look.colour), RANGE(0, TEAM_COLOURS - 1)},
    {NAMED("emblem", Prefs, look.emblem), RANGE(0, TEAM_EMBLEMS - 1)},
    {AT(Prefs, bot_level), CHOICE(BOT_LEVEL_COUNT, bot_level_name), .initial = "normal"},
    {AT(Prefs, full_screen), FLAG},
    {AT(Prefs, interface_percent), RANGE(70, 150), .initial = "100"},
    {AT(Prefs, colour_blind), FLAG},
    {AT(Prefs, shake), FLAG, .initial = "on"},
    {AT(Prefs, flashes), FLAG, .initial = "on"},
    {AT(Prefs, effects_volume), RANGE(0, 10), .initial = "8"},
    {AT(Prefs, music_volume), RANGE(0, 10), .initial = "5"},
    {AT(Prefs, replay_mib), RANGE(0, 100000), .initial = "200"},
    {AT(Prefs, lessons_learnt), RANGE(0, INT32_MAX)},
    {0},
};

static void path_in(const char *folder, char path[MAX_PATH_LENGTH])
{
    text_format(path, MAX_PATH_LENGTH, "%s/settings.ini", folder);
}

static Prefs prefs_default(void)
{
    Prefs prefs = {.bindings = bindings_default()};
    fields_initialise(PREF_FIELDS, &prefs);
    return prefs;
}

static bool take_entry(void *prefs, const IniEntry *entry, Error *error)
{
    if (text_same_name(entry->section, "keys"))
        return bindings_read_entry(&((Prefs *)prefs)->bindings, entry, error);
    if (!text_is_utf8(entry->value))
        return error_set(error, "this is not UTF-8 text");
    return fields_assign(PREF_FIELDS, prefs, entry->key, entry->value, error);
}

bool prefs_load(Prefs *prefs, const char *folder, Error *error)
{
    char path[MAX_PATH_LENGTH];
    path_in(folder, path);
    *prefs = prefs_default();
    if (!file_exists(path) || ini_read_file(path, take_entry, prefs, error))
        return true;
    *prefs = prefs_default();
    prefs->is_read_only = !file_set_aside(path, error);
    return false;
}

bool prefs_save(const Prefs *prefs, const char *folder, Error *error)
{
    char path[MAX_PATH_LENGTH];
    path_in(folder, path);
    if (prefs->is_read_only)
        return error_set(error, "%s could not be read, so it is left as it is; mend it or delete it", path);
    Buffer text = {0};
    ini_write_section(&text, "settings");
    for (const Field *field = PREF_FIELDS; field->name; field++) {
        char value[128];
        field_format(field, prefs, value, sizeof value);
        ini_write_entry(&text, field->name, value);
    }
    ini_write_section(&text, "keys");
    bindings_write(&prefs->bindings, &text);
    bool is_saved = folder_create(folder, error) && file_write(path, buffer_bytes(&text), error);
    buffer_destroy(&text);
    return is_saved;
}
