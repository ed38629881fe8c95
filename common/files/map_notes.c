#include "files/map_notes.h"

#include "base/field_text.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    MAX_NUMBERS = 6
};

typedef struct Placement {
    const char *key;
    const char *form;
    int least_numbers, most_numbers;
    int zone; /* a ZoneKind, or NONE for a spawn */
} Placement;

static const Placement PLACEMENTS[] = {
    {"spawn", "X Y", 2, 2, NONE},
    {"oneway", "X Y WIDTH HEIGHT FROM TO", 6, 6, ZONE_ONE_WAY},
    {"speed", "X Y WIDTH HEIGHT [MIN]", 4, 5, ZONE_SPEED},
    {"checkpoint", "X Y WIDTH HEIGHT", 4, 4, ZONE_CHECKPOINT},
    {"goal", "X Y WIDTH HEIGHT", 4, 4, ZONE_GOAL},
};

static const Field SETTINGS[] = {
    {AT(Layout, water_level), RANGE(0, NO_WATER)},
    {AT(Layout, darkness), CHOICE(DARKNESS_COUNT, darkness_name)},
    {AT(Layout, theme), TEXT},
    {0},
};

/* Returns how many there were, or NONE if one is not a number of a sensible size. */
static int read_numbers(const char *text, double numbers[MAX_NUMBERS])
{
    static const char separators[] = " \t,";
    int count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        char word[32];
        size_t length = strcspn(text, separators);
        TEXT_FORMAT(word, "%.*s", (int)length, text);
        if (count == MAX_NUMBERS || !text_to_number(word, &numbers[count]) || fabs(numbers[count]) > MAX_TERRAIN_SIDE)
            return NONE;
        count++;
        text += length;
    }
    return count;
}

static bool place(Map *map, const Placement *placement, const char *value, Error *error)
{
    double numbers[MAX_NUMBERS] = {0, 0, 1, 1, fixed_to_double(DEFAULT_GATE_SPEED), 0};
    int count = read_numbers(value, numbers);
    if (count < placement->least_numbers || count > placement->most_numbers)
        return error_set(error, "expected '%s = %s'", placement->key, placement->form);

    Rect area = {(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3]};
    area = rect_intersection(area, terrain_bounds(map->terrain));
    if (rect_is_empty(area))
        return error_set(error, "this %s is empty or outside the map, which is %d x %d", placement->key,
                         map->terrain->width, map->terrain->height);
    if (placement->zone == NONE)
        return layout_add_spawn(&map->layout, (Point){area.x, area.y}, error);

    Zone zone = {.kind = (ZoneKind)placement->zone, .area = area};
    if (zone.kind == ZONE_ONE_WAY)
        zone = zone_one_way(area, DEGREES(numbers[4]), DEGREES(numbers[5]));
    if (zone.kind == ZONE_SPEED && (numbers[4] < 0 || numbers[4] > 100))
        return error_set(error, "a speed gate's minimum is from 0 to 100");
    if (zone.kind == ZONE_SPEED)
        zone.min_speed = (Fixed)(numbers[4] * FIXED_ONE);
    return layout_add_zone(&map->layout, zone, error);
}

bool map_note_apply(void *map, const IniEntry *entry, Error *error)
{
    if (*entry->section && !text_same_name(entry->section, "map"))
        return error_set(error, "unknown section [%s]; the only one is [map]", entry->section);
    NearestName nearest = {.typed = entry->key};
    for (int i = 0; i < COUNT_OF(PLACEMENTS); i++) {
        if (text_same_name(entry->key, PLACEMENTS[i].key))
            return place(map, &PLACEMENTS[i], entry->value, error);
        nearest_name_offer(&nearest, PLACEMENTS[i].key);
    }
    for (const Field *field = SETTINGS; field->name; field++) {
        if (text_same_name(entry->key, field->name))
            return fields_assign(SETTINGS, &((Map *)map)->layout, entry->key, entry->value, error);
        nearest_name_offer(&nearest, field->name);
    }
    return error_set(error, "unknown name '%.60s'; did you mean '%s'?", entry->key, nearest.name);
}
