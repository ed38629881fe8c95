#include "terrain/map.h"

#include <string.h>

const Field POINT_FIELDS[] = {
    {AT(Point, x), RANGE(INT16_MIN, INT16_MAX)},
    {AT(Point, y), RANGE(INT16_MIN, INT16_MAX)},
    {0},
};

static const Field ZONE_FIELDS[] = {
    {AT(Zone, kind), CHOICE(ZONE_KIND_COUNT, zone_kind_name)},
    {AT(Zone, area.x), RANGE(0, MAX_TERRAIN_SIDE)},
    {AT(Zone, area.y), RANGE(0, MAX_TERRAIN_SIDE)},
    {AT(Zone, area.width), RANGE(1, MAX_TERRAIN_SIDE)},
    {AT(Zone, area.height), RANGE(1, MAX_TERRAIN_SIDE)},
    {AT(Zone, from), RANGE(0, ANGLE_TURN)},
    {AT(Zone, arc), RANGE(0, ANGLE_TURN)},
    {AT(Zone, min_speed), DECIMAL(0, 100)},
    {0},
};

const Field LAYOUT_FIELDS[] = {
    {AT(Layout, water_level), RANGE(0, NO_WATER)},
    {AT(Layout, darkness), CHOICE(DARKNESS_COUNT, darkness_name)},
    {AT(Layout, theme), TEXT},
    {AT(Layout, scenery_seed), RANGE(0, UINT32_MAX)},
    {ARRAY_AT(Layout, art_digest), RANGE(0, UINT8_MAX)},
    {LIST_AT(Layout, zones, zone_count), GROUP(ZONE_FIELDS)},
    {LIST_AT(Layout, spawns, spawn_count), GROUP(POINT_FIELDS)},
    {0},
};

const char *darkness_name(int darkness)
{
    static const char *const names[DARKNESS_COUNT] = {"off", "spot", "beam"};
    return names[darkness];
}

const char *zone_kind_name(int kind)
{
    static const char *const names[ZONE_KIND_COUNT] = {"oneway", "speed", "checkpoint", "goal"};
    return names[kind];
}

Zone zone_one_way(Rect area, Angle from, Angle to)
{
    Angle arc = to - from >= ANGLE_TURN ? ANGLE_TURN : angle_wrap(to - from);
    return (Zone){.kind = ZONE_ONE_WAY, .area = area, .from = angle_wrap(from), .arc = arc};
}

bool layout_add_zone(Layout *layout, Zone zone, Error *error)
{
    if (layout->zone_count == MAX_ZONES)
        return error_set(error, "a map holds at most %d gates, checkpoints and goals", MAX_ZONES);
    layout->zones[layout->zone_count++] = zone;
    return true;
}

bool layout_add_spawn(Layout *layout, Point spawn, Error *error)
{
    if (layout->spawn_count == MAX_SPAWNS)
        return error_set(error, "a map holds at most %d starts", MAX_SPAWNS);
    layout->spawns[layout->spawn_count++] = spawn;
    return true;
}

const Zone *layout_find_zone(const Layout *layout, ZoneKind kind)
{
    for (int i = 0; i < layout->zone_count; i++)
        if (layout->zones[i].kind == kind)
            return &layout->zones[i];
    return NULL;
}

bool layout_has_art(const Layout *layout)
{
    return memcmp(layout->art_digest, (uint8_t[ART_DIGEST_BYTES]){0}, ART_DIGEST_BYTES) != 0;
}

bool map_check(const Map *map, Error *error)
{
    const Layout *layout = &map->layout;
    bool fits = true;
    for (int i = 0; i < layout->spawn_count; i++)
        fits &= rect_contains(terrain_bounds(map->terrain), layout->spawns[i]);
    for (int i = 0; i < layout->zone_count; i++)
        fits &= rect_contains(terrain_bounds(map->terrain), rect_centre(layout->zones[i].area));
    return fits || error_set(error, "the map has a start or a gate outside its edges");
}

Map map_copy(const Map *map)
{
    return (Map){.terrain = terrain_copy(map->terrain), .layout = map->layout};
}

void map_destroy(Map *map)
{
    terrain_destroy(map->terrain);
    buffer_destroy(&map->art);
    *map = (Map){0};
}

void map_set_backing(Map *map)
{
    Terrain *terrain = map->terrain;
    memcpy(terrain->planes[PLANE_BACKING], terrain->planes[PLANE_LAND],
           terrain_plane_words(terrain) * sizeof(uint64_t));
    terrain->used_planes |= 1U << PLANE_BACKING;
}
