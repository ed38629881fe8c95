#include "sim/crate.h"

enum {
    CRATE_HEALTH = 30
};

/* Only what is not endless already. NONE if there is nothing. */
static int draw_weapon(World *world, const Team *team, bool wants_tool)
{
    int chosen = NONE;
    for (int weapon = 0, total = 0; weapon < WEAPON_COUNT; weapon++) {
        int weight = WEAPONS[weapon].crate_weight;
        if (!weight || weapon_does_harm(&WEAPONS[weapon]) == wants_tool || team->ammo[weapon] == ENDLESS_AMMO ||
            team->ammo[weapon] == MAX_AMMO)
            continue;
        total += weight;
        chosen = random_between(&world->random, 1, total) <= weight ? weapon : chosen;
    }
    return chosen;
}

void crate_open(Sim *sim, Gift gift, Unit *finder)
{
    Team *team = &sim->world->teams[finder->team];
    int weapon = gift == GIFT_HEALTH ? NONE : draw_weapon(sim->world, team, gift == GIFT_TOOL);
    Event event = {
        .kind = EVENT_GIFT, .at = motion_centre(&finder->motion), .unit = world_unit_index(sim->world, finder)};
    if (weapon == NONE) {
        event.amount = CRATE_HEALTH;
        finder->health = min_int(finder->health + CRATE_HEALTH, MAX_HEALTH);
        finder->is_poisoned = false;
    } else {
        event.weapon = weapon;
        team->ammo[weapon]++;
    }
    sim_tell(sim, event);
}
