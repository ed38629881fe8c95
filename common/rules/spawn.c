#include "rules/spawn.h"

#include "sim/box.h"
#include "terrain/probe.h"

enum {
    DRY_HEIGHT = 24, /* of the feet above the water */
    PERSONAL_SPACE = 6,
    BODY_SPACE = 40,
    CANDIDATES = 8,
    TRIES = 300,
    TALL = 2048, /* a search costs no more rows on a taller map, or one respawn could hold a whole server up */
    FAR_ENOUGH = 400,
    PLATFORM_HALF_WIDTH = 20,
    PLATFORM_THICKNESS = 8,
};

/* How far the nearest unit is, or NONE if something is too close. */
static int elbow_room(const Sim *sim, Point corner)
{
    Rect box = unit_box_at(corner);
    int nearest = FAR_ENOUGH;
    FOR_EACH_UNIT (unit, sim->world) {
        if (!unit->is_gone && rect_overlaps(rect_grow(box, PERSONAL_SPACE), motion_box(&unit->motion)))
            return NONE;
        if (!unit->is_gone && point_is_within(corner, vec_round(unit->motion.position), nearest))
            nearest = point_distance(corner, vec_round(unit->motion.position));
    }
    FOR_EACH_BODY (body, sim->world)
        if (body->is_live && rect_overlaps(rect_grow(box, BODY_SPACE), body_box(body)))
            return NONE;
    const Layout *layout = &sim->map->layout;
    for (int i = 0; i < layout->zone_count; i++)
        if (zone_is_gate(&layout->zones[i]) && rect_overlaps(rect_grow(box, PERSONAL_SPACE), layout->zones[i].area))
            return NONE;
    return nearest;
}

static int lowest_corner(const Sim *sim)
{
    return min_int(sim->world->water_level - DRY_HEIGHT, sim->map->terrain->height - 1) - UNIT_HEIGHT;
}

static bool is_safe_ground(const Terrain *terrain, Point corner)
{
    Rect box = unit_box_at(corner);
    bool is_flat = probe_rect(terrain, (Rect){box.x, box.y + box.height, 1, 7}) &&
                   probe_rect(terrain, (Rect){box.x + box.width - 1, box.y + box.height, 1, 7});
    return is_flat && !probe_rect(terrain, box) &&
           probe_material(terrain, rect_grow(box, PERSONAL_SPACE)) != MATERIAL_DEADLY;
}

/* One of the places to stand in a random column, each as likely as the next. */
static bool find_ledge(Sim *sim, Point *corner)
{
    const Terrain *terrain = sim->map->terrain;
    int x = random_between(&sim->world->random, 0, max_int(terrain->width - UNIT_WIDTH, 0));
    int end = lowest_corner(sim) + UNIT_HEIGHT + 1;
    int found = 0;
    for (int top = 0, last_land = -1; top < end; top += TILE_SIZE) {
        Rect band = {x, top, min_int(UNIT_WIDTH, terrain->width), min_int(TILE_SIZE, end - top)};
        for (uint64_t rows = probe_rows(terrain, band); rows; rows &= rows - 1) {
            int y = top + __builtin_ctzll(rows);
            Point ledge = {x, y - UNIT_HEIGHT};
            if (ledge.y > last_land && is_safe_ground(terrain, ledge) &&
                random_between(&sim->world->random, 0, found++) == 0)
                *corner = ledge;
            last_land = y;
        }
    }
    return found > 0;
}

bool spawn_find_ground(Sim *sim, int least_room, Point *best)
{
    int best_worth = NONE;
    int most_tries = TRIES * TALL / max_int(sim->map->terrain->height, TALL);
    for (int tries = 0, candidates = 0; tries < most_tries && candidates < CANDIDATES; tries++) {
        Point corner = {0};
        int room = find_ledge(sim, &corner) ? elbow_room(sim, corner) : NONE;
        if (room < least_room)
            continue;
        candidates++;
        /* A start in a cave is dull, so it has to be much roomier to be chosen. */
        bool is_in_cave = probe_plane_pixel(sim->map->terrain, PLANE_BACKING, rect_centre(unit_box_at(corner)));
        int worth = is_in_cave ? room / 8 : room;
        if (worth > best_worth) {
            best_worth = worth;
            *best = corner;
        }
    }
    return best_worth != NONE;
}

static bool use_marked_start(Sim *sim, Point *best)
{
    const Layout *layout = &sim->map->layout;
    int best_room = NONE;
    for (int i = 0; i < layout->spawn_count; i++) {
        Point corner = unit_corner_for(layout->spawns[i]);
        bool is_usable = !probe_rect(sim->map->terrain, unit_box_at(corner)) &&
                         box_settle(sim->map->terrain, &corner, min_int(lowest_corner(sim) - corner.y, TALL)) &&
                         probe_material(sim->map->terrain, rect_grow(unit_box_at(corner), 1)) != MATERIAL_DEADLY;
        int room = is_usable ? elbow_room(sim, corner) : NONE;
        if (room > best_room) {
            best_room = room;
            *best = corner;
        }
    }
    return best_room != NONE;
}

static bool build_platform(Sim *sim, Point *corner)
{
    const Terrain *terrain = sim->map->terrain;
    int lowest = lowest_corner(sim) - 4;
    for (int tries = 0; tries < TRIES && lowest >= 0 && terrain->width > UNIT_WIDTH; tries++) {
        corner->x = random_between(&sim->world->random, 0, terrain->width - UNIT_WIDTH);
        corner->y = random_between(&sim->world->random, lowest / 3, lowest);
        Rect box = unit_box_at(*corner);
        int half_width = tries < TRIES / 4 ? PLATFORM_HALF_WIDTH : UNIT_WIDTH;
        Rect room = {rect_centre(box).x - half_width, box.y - 4, 2 * half_width, UNIT_HEIGHT + 4};
        Rect site = rect_grow((Rect){room.x, room.y, room.width, room.height + PLATFORM_THICKNESS}, 2);
        Shape site_shape = shape_rect(site);
        if (elbow_room(sim, *corner) == NONE || world_has_unit_near(sim->world, &site_shape, 0) ||
            probe_plane_rect(terrain, MATERIAL_ROCK, room) || probe_material(terrain, site) == MATERIAL_DEADLY)
            continue;
        if (probe_rect(terrain, room))
            sim_stamp(sim, stamp_erase(shape_rect(room)));
        sim_stamp(sim, stamp_fill(shape_rect((Rect){room.x, room.y + room.height, room.width, PLATFORM_THICKNESS}),
                                  MATERIAL_GIRDER));
        return true;
    }
    return false;
}

bool spawn_find(Sim *sim, Point *corner)
{
    return use_marked_start(sim, corner) || spawn_find_ground(sim, 0, corner) || build_platform(sim, corner);
}
