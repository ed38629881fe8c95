/* Who sees what in the dark. Land does not block light. */
#pragma once

#include "sim/world.h"

/* A bit for each team. */
typedef uint32_t TeamSet;

enum {
    EVERY_TEAM = (1 << MAX_TEAMS) - 1,
    BEAM_HALO = 44, /* a unit with a beam also sees this far all round */
    FLASH_TICKS = 60,
};

static inline TeamSet team_set(int team)
{
    return (TeamSet)1 << team;
}

/* Where a unit's beam points: along its heading, or its aim while it stands or walks. */
Angle light_beam_angle(Footing footing, Vec velocity, Angle aim);

/* Does the unit's own light fall on the point? */
bool light_of_unit_reaches(const Physics *physics, const Unit *unit, Point point);

/* Is the point lit for everyone, by daylight, an explosion or something that burns? */
bool light_is_public(const World *world, const Physics *physics, Point point);

/* The teams that see the point. Allies share their light. */
TeamSet light_seen_by(const World *world, const Physics *physics, Point point);

TeamSet world_allies_of(const World *world, int team);

/* Lights the surroundings of an explosion for a moment. */
void light_flash(Sim *sim, Point at, int reach);

static inline int flash_radius(int blast_reach)
{
    return 60 + blast_reach * 3 / 2;
}
