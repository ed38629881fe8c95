/* A place to play: the land, and all that is known about it before a match starts. */
#pragma once

#include "base/buffer.h"
#include "base/field.h"
#include "terrain/terrain.h"

enum {
    NO_WATER = 32700, /* a water level below any map */
    MAX_THEME_NAME = 24,
    MAX_ZONES = 256,
    MAX_SPAWNS = 128,
    MAX_ART_BYTES = 256 << 20,
    ART_DIGEST_BYTES = 32,
};

typedef enum Darkness {
    DARKNESS_OFF,
    DARKNESS_SPOT,
    DARKNESS_BEAM,
    DARKNESS_COUNT,
} Darkness;

typedef enum ZoneKind {
    ZONE_ONE_WAY, /* kills what is not heading within `arc` clockwise of `from` */
    ZONE_SPEED,   /* kills what is slower than `min_speed` */
    ZONE_CHECKPOINT,
    ZONE_GOAL,
    ZONE_KIND_COUNT,
} ZoneKind;

typedef struct Zone {
    ZoneKind kind;
    Rect area;
    Angle from, arc;
    Fixed min_speed;
} Zone;

typedef struct Layout {
    int32_t water_level;
    Darkness darkness; /* unless off, it overrides the rules */
    char theme[MAX_THEME_NAME];
    uint32_t scenery_seed;                /* places what is only drawn */
    uint8_t art_digest[ART_DIGEST_BYTES]; /* names the map's own art; zeros if it has none */
    int32_t zone_count;
    Zone zones[MAX_ZONES];
    int32_t spawn_count;
    Point spawns[MAX_SPAWNS]; /* where units' centres start; with none, places are found */
} Layout;

typedef struct Map {
    Terrain *terrain;
    Layout layout;
    Buffer art; /* a PNG, only where the map was read from one: it travels apart, and a copy of the map lacks it */
} Map;

extern const Field POINT_FIELDS[];
extern const Field LAYOUT_FIELDS[];

#define DEFAULT_GATE_SPEED FIXED(5)

const char *darkness_name(int darkness);
const char *zone_kind_name(int kind);
/* Open to the headings from one angle clockwise to the other. */
Zone zone_one_way(Rect area, Angle from, Angle to);

static inline bool zone_is_gate(const Zone *zone)
{
    return zone->kind == ZONE_ONE_WAY || zone->kind == ZONE_SPEED;
}

bool layout_add_zone(Layout *layout, Zone zone, Error *error);
bool layout_add_spawn(Layout *layout, Point spawn, Error *error);

bool layout_has_art(const Layout *layout);
/* The first zone of the kind, or NULL. */
const Zone *layout_find_zone(const Layout *layout, ZoneKind kind);

/* For a map that was put together from what came from outside. */
bool map_check(const Map *map, Error *error);
Map map_copy(const Map *map);

/* Leaves the map zeroed. */
void map_destroy(Map *map);

/* Makes the land as it stands the wall that shows behind later craters. */
void map_set_backing(Map *map);
