#include "files/rules_file.h"

#include "base/field_text.h"
#include "base/text.h"
#include "files/file.h"
#include "files/ini_file.h"

#include <string.h>

typedef struct RulesReading {
    Rules *rules;
    int entries;
} RulesReading;

static bool set_ammo(Rules *rules, const IniEntry *entry, Error *error)
{
    static const Field count_field = {.size = sizeof(int8_t), RANGE(0, MAX_AMMO)};
    int8_t count = ENDLESS_AMMO;
    if (!text_same_name(entry->value, "endless") && !field_parse(&count_field, &count, entry->value, error))
        return error_set(error, "%.60s: '%.60s' is not 'endless' or a whole number from 0 to %d", entry->key,
                         entry->value, MAX_AMMO);
    if (text_same_name(entry->key, "all")) {
        memset(rules->ammo, count, (size_t)WEAPON_COUNT);
        return true;
    }
    int weapon = weapon_find(entry->key, error);
    if (weapon != NONE)
        rules->ammo[weapon] = count;
    return weapon != NONE;
}

static bool take_entry(void *context, const IniEntry *entry, Error *error)
{
    RulesReading *reading = context;
    bool is_first = reading->entries++ == 0;
    if (text_same_name(entry->section, "ammo"))
        return set_ammo(reading->rules, entry, error);
    if (*entry->section && !text_same_name(entry->section, "rules"))
        return error_set(error, "unknown section [%s]; the sections are [rules] and [ammo]", entry->section);
    if (!text_same_name(entry->key, "preset"))
        return fields_assign(RULE_FIELDS, reading->rules, entry->key, entry->value, error);
    if (!is_first)
        return error_set(error, "'preset' must come first, since it sets every other value");
    if (!rules_from_preset(entry->value, reading->rules, error))
        return false;
    TEXT_COPY(reading->rules->name, rules_default().name);
    return true;
}

bool rules_from_text(const char *source, const char *text, Rules *rules, Error *error)
{
    *rules = rules_default();
    return ini_read_text(source, text, take_entry, &(RulesReading){rules, 0}, error);
}

bool preset_name(int index, char name[MAX_BUILTIN_NAME])
{
    return builtin_name("rules/", ".ini", index, name);
}

bool rules_from_preset(const char *name, Rules *rules, Error *error)
{
    char known[MAX_BUILTIN_NAME];
    for (int i = 0; preset_name(i, known); i++) {
        if (text_same_name(known, name)) {
            const Asset *asset = asset_find(GAME_ASSETS, "rules/%s.ini", known);
            return rules_from_text(asset->name, asset->data, rules, error);
        }
    }
    error_set(error, "there is no preset '%.60s'; the presets are", name);
    for (int i = 0; preset_name(i, known); i++)
        TEXT_APPEND(error->message, "%s %s", i ? "," : "", known);
    return false;
}

bool rules_load(const char *name_or_path, Rules *rules, Error *error)
{
    if (rules_from_preset(name_or_path, rules, error))
        return true;
    if (!file_exists(name_or_path) && !strpbrk(name_or_path, "./"))
        return false;
    *rules = rules_default();
    RulesReading reading = {rules, 0};
    return ini_read_file(name_or_path, take_entry, &reading, error) &&
           (reading.entries > 0 || error_set(error, "%s: the file sets no rule", name_or_path));
}
