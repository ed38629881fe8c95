/* craterfall-lab manual: fills the manual's tables from the declarations that the game itself runs on. */
#include "base/field_text.h"
#include "base/text.h"
#include "files/rules_file.h"
#include "lab/lab.h"
#include "rules/mode.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define TABLE_START "<!-- table: "
#define TABLE_END "<!-- end of table -->"

typedef struct ManualOptions {
    bool check;
} ManualOptions;

static const Command COMMAND = {
    "craterfall-lab manual",
    "Usage: craterfall-lab manual [--check] PAGE...\n"
    "Rewrites what lies between the lines '" TABLE_START "NAME -->' and '" TABLE_END "' in each page.\n"
    "The tables are presets, rules, weapons and messages.\n",
    TABLE({AT(ManualOptions, check), FLAG, .about = "change nothing, and fail if a page is out of date"}),
    MAX_OPERANDS,
};

static void add_line(Buffer *page, const char *format, ...) PRINTF_LIKE(2);
static void add_line(Buffer *page, const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_append(page, line, strlen(line));
    buffer_append(page, "\n", 1);
}

static void add_presets(Buffer *page)
{
    add_line(page, "| Preset | Mode | Map | Play |\n|---|---|---|---|");
    char name[MAX_BUILTIN_NAME];
    Rules rules;
    for (int i = 0; preset_name(i, name) && rules_from_preset(name, &rules, &(Error){0}); i++)
        add_line(page, "| `%s` | `%s` | `%s` | %s |", name, mode_name((int)rules.mode), rules.map, rules.about);
}

static void add_rules(Buffer *page)
{
    add_line(page, "| Key | Values | Default | Meaning |\n|---|---|---|---|");
    for (const Field *field = RULE_FIELDS; field->name; field++) {
        char values[320];
        field_describe_values(field, values, sizeof values);
        add_line(page, "| `%s` | %s | %s | %s |", field->name, values, field->initial, field->about);
    }
}

/* The greatest damage and crater of any one blast or blow. */
typedef struct Punch {
    int damage, crater_radius;
} Punch;

static void weigh_shell(Punch *punch, int shell);

static void weigh_effect(Punch *punch, const Effect *effect)
{
    punch->damage = max_int(punch->damage, effect->blast.damage + effect->blow.damage);
    punch->crater_radius = max_int(punch->crater_radius, effect->blast.crater_radius);
    if (effect->spawn.count)
        weigh_shell(punch, effect->spawn.shell);
}

static void weigh_shell(Punch *punch, int shell)
{
    weigh_effect(punch, &shell_get(shell)->effect);
    weigh_effect(punch, &shell_get(shell)->pulse.effect);
}

static void add_weapon(Buffer *page, const Weapon *weapon)
{
    Punch punch = {0};
    weigh_effect(&punch, &weapon->effect);
    weigh_shell(&punch, weapon->shell);
    char rounds[16] = "endless";
    if (weapon->ammo != ENDLESS_AMMO)
        TEXT_FORMAT(rounds, "%d", weapon->ammo);
    add_line(page, "| %s | `%s` | %s | %d | %d | %s | %g | %s |", weapon->name, weapon->key, weapon->about,
             punch.damage, punch.crater_radius, rounds, (double)weapon->reload_ticks / TICKS_PER_SECOND,
             weapon->keeps_turn ? "no" : "yes");
}

static void add_weapons(Buffer *page)
{
    for (int family = 0; family < FAMILY_COUNT; family++) {
        add_line(page, "%s### %s (F%d)\n", family ? "\n" : "", family_name(family), family + 1);
        add_line(page, "| Weapon | Key | Use | Damage | Crater | Rounds | Reload | Ends turn |\n"
                       "|---|---|---|--:|--:|--:|--:|---|");
        for (const Weapon *weapon = WEAPONS; weapon < WEAPONS + WEAPON_COUNT; weapon++)
            if ((int)weapon->family == family)
                add_weapon(page, weapon);
    }
}

static void add_messages(Buffer *page)
{
    static const char *const senders[] = {
        [SIDE_CLIENT] = "client", [SIDE_SERVER] = "server", [SIDE_CLIENT | SIDE_SERVER] = "either"};
    static const char *const lanes[LANE_COUNT] = {
        [LANE_RELIABLE] = "reliable", [LANE_LATEST] = "latest", [LANE_BULK] = "bulk"};
    add_line(page, "| Kind | Message | From | Lane | Encrypted | Fields |\n|--:|---|---|---|---|---|");
    for (int kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        const MessageType *type = &MESSAGE_TYPES[kind];
        char fields[512] = "";
        for (const Field *field = type->fields; field->name; field++) {
            const char *dot = strchr(field->name, '.');
            TEXT_APPEND(fields, "%s`%s`", *fields ? ", " : "", dot ? dot + 1 : field->name);
        }
        if (type->has_tail)
            TEXT_APPEND(fields, "%sa tail", *fields ? ", " : "");
        add_line(page, "| %d | %s | %s | %s | %s | %s |", kind, type->name, senders[type->senders], lanes[type->lane],
                 type->is_open ? "no" : "yes", fields);
    }
}

static bool add_table(Buffer *page, const char *start_line, Error *error)
{
    static const struct {
        const char *start_line;
        void (*add)(Buffer *page);
    } tables[] = {
        {TABLE_START "presets -->", add_presets},
        {TABLE_START "rules -->", add_rules},
        {TABLE_START "weapons -->", add_weapons},
        {TABLE_START "messages -->", add_messages},
    };
    for (int i = 0; i < COUNT_OF(tables); i++) {
        if (strcmp(start_line, tables[i].start_line) == 0) {
            tables[i].add(page);
            return true;
        }
    }
    return error_set(error, "'%.60s' names no table", start_line);
}

/* The text is split into lines in place. */
static bool renew(char *text, Buffer *page, Error *error)
{
    int table_count = 0;
    bool is_in_table = false;
    for (char *line; (line = text_next_line(&text));) {
        bool is_start = strncmp(line, TABLE_START, strlen(TABLE_START)) == 0;
        if (is_start && is_in_table)
            break;
        is_in_table &= strcmp(line, TABLE_END) != 0;
        if (!is_in_table) {
            buffer_append(page, line, strlen(line));
            buffer_append(page, "\n", 1);
        }
        if (is_start && !add_table(page, line, error))
            return false;
        is_in_table |= is_start;
        table_count += is_start;
    }
    if (is_in_table)
        return error_set(error, "a table has no '" TABLE_END "'");
    return table_count > 0 || error_set(error, "it has no table to renew");
}

/* In place, so that the file keeps its permissions. */
static bool overwrite(const char *path, const Buffer *page, Error *error)
{
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(page->data, page->size, 1, file) == 1;
    return (file && fclose(file) == 0 && is_written) || error_set(error, "cannot write it: %s", strerror(errno));
}

static bool update(const char *path, const ManualOptions *options, Error *error)
{
    Buffer old = {0};
    if (!file_read_text(path, &old, error))
        return false;
    Buffer lines = {0};
    Buffer page = {0};
    buffer_append(&lines, old.data, old.size + 1);
    bool is_well = renew((char *)lines.data, &page, error);
    bool is_current = page.size && page.size == old.size && memcmp(page.data, old.data, old.size) == 0;
    if (is_well && !is_current)
        is_well = options->check ? error_set(error, "it is out of date; run craterfall-lab manual on it")
                                 : overwrite(path, &page, error);
    buffer_destroy(&page);
    buffer_destroy(&lines);
    buffer_destroy(&old);
    return is_well || error_locate(error, "%s", path);
}

int lab_manual(int argc, char **argv)
{
    ManualOptions options = {0};
    Operands operands;
    int status = lab_parse(&COMMAND, argc, argv, &options, &operands);
    if (status != KEEP_GOING)
        return status;
    Error error = {"a page is needed"};
    if (operands.count == 0)
        return command_misused(&COMMAND, &error);
    for (int i = 0; i < operands.count; i++)
        if (!update(operands.items[i], &options, &error))
            return command_fail(&COMMAND, &error);
    return EXIT_SUCCESS;
}
