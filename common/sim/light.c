#include "sim/light.h"

#include "sim/unit.h"

#include <stdlib.h>

Angle light_beam_angle(Footing footing, Vec velocity, Angle aim)
{
    return footing == FOOTING_AIR && !vec_is_zero(velocity) ? vec_angle(velocity) : aim;
}

bool light_of_unit_reaches(const Physics *physics, const Unit *unit, Point point)
{
    Point centre = motion_centre(&unit->motion);
    if (unit->is_gone)
        return false;
    if (physics->darkness != DARKNESS_BEAM)
        return point_is_within(centre, point, physics->light_radius);
    if (!point_is_within(centre, point, physics->beam_length))
        return false;
    Angle beam = light_beam_angle(unit->motion.footing, unit->motion.velocity, unit_aim(unit));
    return point_is_within(centre, point, BEAM_HALO) ||
           abs(angle_between(beam, point_bearing(centre, point))) <= DEGREES(physics->beam_degrees) / 2;
}

bool light_is_public(const World *world, const Physics *physics, Point point)
{
    if (physics->darkness == DARKNESS_OFF)
        return true;
    for (const Flash *flash = world->flashes; flash < world->flashes + world->flash_count; flash++)
        if (world->tick < flash->ends_tick && point_is_within(flash->at, point, flash->radius))
            return true;
    FOR_EACH_BODY (body, world) {
        int radius = body->is_live ? shell_get(body->shell)->light_radius : 0;
        if (radius && point_is_within(body_centre(body), point, radius))
            return true;
    }
    return false;
}

TeamSet world_allies_of(const World *world, int team)
{
    TeamSet allies = 0;
    for (int other = 0; other < world->team_count; other++)
        allies |= world_are_allies(world, team, other) ? team_set(other) : 0;
    return allies;
}

TeamSet light_seen_by(const World *world, const Physics *physics, Point point)
{
    if (light_is_public(world, physics, point))
        return EVERY_TEAM;
    TeamSet teams = 0;
    FOR_EACH_UNIT (unit, world)
        if (!(teams & team_set(unit->team)) && light_of_unit_reaches(physics, unit, point))
            teams |= world_allies_of(world, unit->team);
    return teams;
}

void light_flash(Sim *sim, Point at, int reach)
{
    World *world = sim->world;
    if (sim->physics->darkness == DARKNESS_OFF)
        return;
    Flash *oldest = world->flashes;
    for (int i = 1; i < world->flash_count; i++)
        if (world->flashes[i].ends_tick < oldest->ends_tick)
            oldest = &world->flashes[i];
    if (world->flash_count == 0 || (oldest->ends_tick > world->tick && world->flash_count < MAX_FLASHES))
        oldest = &world->flashes[world->flash_count++];
    *oldest = (Flash){at, flash_radius(reach), world->tick + FLASH_TICKS};
}
