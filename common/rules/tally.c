#include "rules/tally.h"

int tally_credited_team(const World *world, const Event *event)
{
    return event->team == NONE || world_are_allies(world, event->team, world->units[event->unit].team) ? NONE
                                                                                                       : event->team;
}

static void tally_harm(Match *match, const Event *event)
{
    int team = tally_credited_team(&match->world, event);
    if (team == NONE)
        return;
    Standing *standing = &match->standings[team];
    standing->kills += event->kind == EVENT_DIED;
    standing->damage_dealt += event->amount;
    standing->hits += !standing->has_hit;
    standing->has_hit = true;
}

void tally_events(Match *match, const Events *events, int first_event)
{
    for (const Event *event = events->items + first_event; event < events->items + events->count; event++) {
        const Unit *unit = &match->world.units[event->unit];
        Standing *standing = &match->standings[unit->team];
        const Weapon *weapon = weapon_get(event->weapon);
        if (event->kind == EVENT_FIRED && !weapon->keeps_turn && unit->arm.uses_left == weapon->extra_uses) {
            standing->attacks++;
            standing->has_hit = false;
        }
        standing->deaths += event->kind == EVENT_DIED;
        if (event->kind == EVENT_HURT || event->kind == EVENT_DIED)
            tally_harm(match, event);
    }
}
