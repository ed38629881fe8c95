#include "rules/match.h"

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
    int live = 0;
    FOR_EACH_BODY (body, world) {
        live += body->is_live;
        if (body->is_live && (body->shell >= SHELL_COUNT || max_int(body->owner, body->carrier) >= world->unit_count))
            return false;
    }
    return live <= world->body_claims;
}

bool match_check(const Match *match, Error *error)
{
    const World *world = &match->world;
    bool is_sound = world->team_count > 0 && match->active_team < world->team_count && world->tick < MAX_TICK &&
                    units_are_sound(match) && bodies_are_sound(world);
    return is_sound || error_set(error, "the parts of the match do not fit together");
}
