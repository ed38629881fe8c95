#include "rules/match.h"

#include "sim/rope.h"

enum {
    FAR = 4000, /* well past the margins of a map, and the length of any rope */
    FASTEST = FIXED(120),
};

static bool units_are_sound(const Match *match)
{
    const World *world = &match->world;
    int ranks[MAX_TEAMS] = {0};
    FOR_EACH_UNIT (unit, world)
        if (unit->team >= world->team_count || unit->rank != ranks[unit->team]++ ||
            unit->last_attacker >= world->unit_count || unit->arm.weapon >= WEAPON_COUNT)
            return false;
    for (int team = 0; team < world->team_count; team++) {
        const Standing *standing = &match->standings[team];
        if (standing->unit >= world->unit_count || world->units[standing->unit].team != team ||
            standing->chart.count != match->standings[0].chart.count)
            return false;
    }
    return true;
}

static bool bodies_are_sound(const World *world)
{
    FOR_EACH_BODY (body, world)
        if (body->is_live && (body->shell >= SHELL_COUNT || max_int(body->owner, body->carrier) >= world->unit_count))
            return false;
    return world->body_claims <= MAX_BODIES;
}

/* Farther out, the next step could overflow. */
static bool is_in_reach(const Terrain *terrain, Point place)
{
    return place.x >= -FAR && place.x <= min_int(terrain->width + FAR, MAX_TERRAIN_SIDE + SIDE_MARGIN) &&
           place.y >= -SKY_HEIGHT - FAR && place.y <= min_int(terrain->height + FAR, MAX_TERRAIN_SIDE + SIDE_MARGIN);
}

static bool unit_is_in_reach(const Unit *unit, const Terrain *terrain)
{
    Point corner = vec_round(unit->motion.position);
    for (int i = 0; i < unit->rope.count && unit->motion.mode == MOVE_ROPE; i++)
        if (unit->is_gone || !point_is_within(rope_point(&unit->rope, i), corner, FAR))
            return false;
    return is_in_reach(terrain, corner) && is_in_reach(terrain, unit->home);
}

static bool places_are_sound(const World *world, const Terrain *terrain)
{
    FOR_EACH_UNIT (unit, world)
        if (!unit_is_in_reach(unit, terrain))
            return false;
    FOR_EACH_BODY (body, world)
        if (body->is_live && (!is_in_reach(terrain, body_centre(body)) || vec_length(body->velocity) > FASTEST))
            return false;
    return true;
}

static bool turn_is_sound(const Match *match)
{
    bool has_active_team = match->rules.mode == MODE_TURNS && match->phase != PHASE_OVER;
    return match->active_team < match->world.team_count && (match->active_team != NONE || !has_active_team);
}

/* With room for the match to go on. A chart's step doubles only once the chart is full. */
static bool clocks_are_sound(const Match *match)
{
    int tick = match->world.tick;
    return tick < MAX_TICK / 2 && match->chart_ticks <= max_int(TICKS_PER_SECOND, tick / (CHART_POINTS / 2));
}

bool match_check(const Match *match, const Terrain *terrain, Error *error)
{
    const World *world = &match->world;
    bool is_sound = world->team_count > 0 && turn_is_sound(match) && clocks_are_sound(match) &&
                    units_are_sound(match) && bodies_are_sound(world) && places_are_sound(world, terrain);
    return is_sound || error_set(error, "the parts of the match do not fit together");
}
