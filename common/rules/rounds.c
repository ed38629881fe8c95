#include "rules/rounds.h"

#include "rules/battlefield.h"
#include "sim/arm.h"
#include "sim/unit.h"

enum {
    QUIET_TICKS = 35, /* long enough to take in what happened */
    LONGEST_SETTLE_TICKS = 15 * TICKS_PER_SECOND,
};

static void put_away_gear(Unit *unit)
{
    arm_stand_down(&unit->arm);
    unit_release_buttons(unit);
    if (unit->motion.mode != MOVE_WALK)
        motion_set_mode(&unit->motion, MOVE_WALK, 0);
    unit->is_asleep = false;
}

bool rounds_take_next_unit(Match *match, int team)
{
    World *world = &match->world;
    for (int step = 1; step <= world->unit_count; step++) {
        int index = (match->standings[team].unit + step) % world->unit_count;
        if (world->units[index].team == team && unit_is_alive(&world->units[index])) {
            match->standings[team].unit = index;
            put_away_gear(&world->units[index]);
            return true;
        }
    }
    return false;
}

void rounds_grant_switch(Match *match, Sim *sim, int team)
{
    Unit *unit = match_unit_of(match, team);
    if (!unit->arm.wants_switch)
        return;
    match->standings[team].has_switched = true;
    match->standings[team].switch_weapon = unit->arm.weapon;
    put_away_gear(unit);
    rounds_take_next_unit(match, team);
    sim_tell(sim, (Event){.kind = EVENT_TURN, .team = team, .amount = 1});
}

void rounds_begin_turn(Match *match, Sim *sim)
{
    FOR_EACH_UNIT (unit, &match->world)
        unit->last_attacker = NONE;
    match->turn++;
    match->world.low_gravity_ticks = 0;
    match_change_wind(match);
    match_enter_phase(match, PHASE_PLAY, match->rules.turn_ticks);
    if (match->turn > 1)
        battlefield_maybe_drop_crate(match, sim);
    sim_tell(sim, (Event){.kind = EVENT_TURN, .team = match->active_team});
}

void rounds_end_turn(Match *match)
{
    for (int team = 0; team < match->world.team_count; team++) {
        Standing *standing = &match->standings[team];
        int8_t *ammo = match->world.teams[team].ammo;
        if (standing->has_switched && ammo[standing->switch_weapon] > 0)
            ammo[standing->switch_weapon]--;
        standing->has_switched = false;
        put_away_gear(match_unit_of(match, team));
    }
    match_enter_phase(match, PHASE_SETTLE, LONGEST_SETTLE_TICKS);
}

bool rounds_is_decided(const World *world, int *survivor)
{
    *survivor = NONE;
    FOR_EACH_UNIT (unit, world) {
        int alliance = world->teams[unit->team].alliance;
        if (unit_is_alive(unit) && *survivor != NONE && *survivor != alliance)
            return false;
        if (unit_is_alive(unit))
            *survivor = alliance;
    }
    return *survivor == NONE || world->team_count > 1;
}

/* Poison, and sudden death. Returns whether anything may come of it that must be waited for. */
static bool take_toll(Match *match)
{
    bool is_sudden_death = match->round > match->rules.sudden_death_round;
    if (is_sudden_death)
        match->world.water_level = max_int(match->world.water_level - match->rules.water_rise, 0);
    FOR_EACH_UNIT (unit, &match->world) {
        if (match->active_team == NONE || unit->team == match->active_team)
            unit_suffer_poison(unit, match->rules.poison_damage);
        if (is_sudden_death) {
            unit->last_attacker = NONE;
            unit_hurt(unit, match->rules.health_drain, NONE);
        }
    }
    return is_sudden_death;
}

/* It would wear off in time, but here it lasts until the next turn begins. */
static void keep_low_gravity(World *world)
{
    world->low_gravity_ticks += world->low_gravity_ticks > 0;
}

bool rounds_step(Match *match)
{
    keep_low_gravity(&match->world);
    match->quiet_ticks = match->world.is_quiet ? match->quiet_ticks + 1 : 0;
    if (match->phase != PHASE_SETTLE || (match->quiet_ticks < QUIET_TICKS && !match_phase_is_due(match)))
        return false;
    int survivor = NONE;
    if (rounds_is_decided(&match->world, &survivor)) {
        match_end(match, survivor);
        return false;
    }
    bool is_toll_due = match->tolled_turn != match->turn;
    match->tolled_turn = match->turn;
    return !is_toll_due || !take_toll(match);
}
