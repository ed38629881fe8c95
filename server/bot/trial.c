#include "bot/trial.h"

#include "sim/unit.h"

enum {
    LONGEST_TRIAL_TICKS = 450,
    RETREAT_TICKS = 70,
    WORTH_PER_HEALTH = 10,
    WORTH_OF_KILL = 300,
    FRIEND_PERCENT = 140, /* harm to friends counts for more */
};

Input attack_input(const Attack *attack)
{
    Input input = {.weapon = attack->weapon, .fuse_seconds = attack->fuse_seconds, .target = attack->target};
    input_aim(&input, attack->angle);
    return input;
}

Input attack_follow_up(const Attack *attack, int tick)
{
    Input input = attack_input(attack);
    if (attack->retreat && tick > 0 && tick < RETREAT_TICKS) {
        input.face = 0;
        input.buttons = attack->retreat < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    }
    return input;
}

static void pull_trigger(Unit *unit, const Attack *attack)
{
    Input input = attack_input(attack);
    bool is_charged = weapon_is_charged(weapon_get(attack->weapon));
    unit->arm = (Arm){.weapon = attack->weapon,
                      .uses_left = unit->arm.uses_left,
                      .charge_ticks = is_charged ? attack->charge_ticks : 0};
    input.buttons = is_charged ? 0 : BUTTON_FIRE;
    unit->input = input;
    unit->is_asleep = false;
}

/* Returns whether the events show where the attack went. */
static bool note_events(const Events *events, Outcome *outcome)
{
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        outcome->is_refused |= event->kind == EVENT_REFUSED;
        if (event->kind == EVENT_EXPLOSION || event->kind == EVENT_SPLASH || event->kind == EVENT_FIZZLE) {
            outcome->impact = event->at;
            return true;
        }
    }
    return false;
}

/* Returns how many bodies are moving, and where the last of the unit's own is. */
static int watch_bodies(const World *world, int owner, Point *place)
{
    int moving = 0;
    FOR_EACH_BODY (body, world) {
        moving += body->is_live && !body->is_asleep;
        if (body->is_live && !body->is_asleep && body->owner == owner)
            *place = body_centre(body);
    }
    return moving;
}

static void play_out(Mind *mind, Sim *sim, Unit *unit, const Attack *attack, Outcome *outcome)
{
    bool has_landed = false;
    Point last_seen = motion_centre(&unit->motion);
    for (int tick = 0; tick < LONGEST_TRIAL_TICKS && !outcome->is_refused; tick++) {
        sim->events->count = 0;
        world_step(sim);
        has_landed = has_landed || note_events(sim->events, outcome);
        int moving = watch_bodies(sim->world, world_unit_index(sim->world, unit), &last_seen);
        mind->work_left -= 1 + moving + 4 * sim->events->count + sim->world->unit_count / 16;

        Input input = attack_follow_up(attack, tick);
        if (sim->world->is_quiet && tick > 1 && !input.buttons)
            break;
        unit_set_input(unit, &input);
    }
    if (!has_landed)
        outcome->impact = last_seen;
}

static void count_harm(const Mind *mind, const World *after, const int *health_before, Outcome *outcome)
{
    for (int i = 0; i < after->unit_count; i++) {
        const Unit *unit = &after->units[i];
        int harm = (health_before[i] - unit->health) * WORTH_PER_HEALTH +
                   (health_before[i] && !unit->health ? WORTH_OF_KILL : 0);
        if (mind_is_enemy(mind, unit))
            outcome->harm += harm;
        else
            outcome->worth -= harm * FRIEND_PERCENT / 100;
    }
    outcome->worth += outcome->harm;
}

Outcome trial_run(Mind *mind, const Stance *stance, const Attack *attack)
{
    Physics physics = mind->match->rules.physics;
    physics.respawn = false;
    physics.rewind_ticks = 0;
    Sim sim = {mind_imagine(mind), mind->map, &physics, &mind->workbench->events};
    Unit *unit = &sim.world->units[mind->match->standings[mind->team].unit];
    unit->motion = stance->motion;
    pull_trigger(unit, attack);

    int health_before[MAX_UNITS] = {0};
    for (int i = 0; i < sim.world->unit_count; i++)
        health_before[i] = sim.world->units[i].health;

    Outcome outcome = {.worth = stance->worth};
    terrain_begin_trial(mind->map->terrain);
    play_out(mind, &sim, unit, attack, &outcome);
    terrain_undo_trial(mind->map->terrain);
    count_harm(mind, sim.world, health_before, &outcome);
    return outcome;
}
