#include "bot/trial.h"

#include "sim/unit.h"

enum {
    LONGEST_TRIAL_TICKS = 500,
    WORTH_PER_HEALTH = 10,
    WORTH_OF_KILL = 300,
    POISONED_TURNS = 3,
    FRIEND_PERCENT = 140,       /* harm to friends counts for more */
    WORTH_OF_BAD_COMPANY = -40, /* a friend or a barrel close by: one shot would do for both */
    COMPANY_DISTANCE = 70,
    FLOOD_TURNS = 4,
};

/* What a unit had to lose. */
typedef struct Stake {
    int health;
    bool is_poisoned;
} Stake;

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
    bool is_hurt = false; /* which ends a turn, and so the retreat */
    int health = unit->health;
    Point last_seen = motion_centre(&unit->motion);
    for (int tick = 0; tick < LONGEST_TRIAL_TICKS && !outcome->is_refused; tick++) {
        sim->events->count = 0;
        world_step(sim);
        outcome->ticks += unit->arm.burst_left || (!has_landed && !sim->world->is_quiet);
        has_landed = has_landed || note_events(sim->events, outcome);
        int moving = watch_bodies(sim->world, world_unit_index(sim->world, unit), &last_seen);
        mind->work_left -= 1 + moving + !unit->is_asleep + 4 * sim->events->count +
                           (sim->world->unit_count + sim->world->body_count) / 16;

        Input input;
        is_hurt |= unit->health < health && mind->match->active_team != NONE;
        bool has_more = attack_follow_up(attack, sim->world, unit, tick, &input) && !is_hurt;
        if (sim->world->is_quiet && !has_more)
            break;
        input.buttons = is_hurt ? 0 : input.buttons;
        unit_set_input(unit, &input);
    }
    if (!has_landed)
        outcome->impact = last_seen;
}

static int loss_of(const Mind *mind, const Unit *unit, Stake stake)
{
    int lost = max_int(stake.health - unit->health, 0);
    if (unit->is_poisoned && !stake.is_poisoned)
        lost += clamp_int(unit->health - 1, 0, POISONED_TURNS * mind->match->rules.poison_damage);
    return lost * WORTH_PER_HEALTH + (stake.health && !unit->health ? WORTH_OF_KILL : 0);
}

/* How it is to be left standing there while the others have their turns. */
static int worth_of_place(const Mind *mind, const World *world, const Unit *unit)
{
    const Match *match = mind->match;
    Point at = motion_centre(&unit->motion);
    int worth = 0;
    FOR_EACH_UNIT (other, world)
        if (other != unit && unit_is_alive(other) && !mind_is_enemy(mind, other) &&
            point_is_within(at, motion_centre(&other->motion), COMPANY_DISTANCE))
            worth += WORTH_OF_BAD_COMPANY;
    FOR_EACH_SOLID (solid, world)
        if (shell_get(solid->shell)->effect.blast.damage && point_is_within(at, body_centre(solid), COMPANY_DISTANCE))
            worth += WORTH_OF_BAD_COMPANY;
    int flood = match->round >= match->rules.sudden_death_round ? FLOOD_TURNS * match->rules.water_rise : 0;
    return worth - 3 * max_int(at.y + 2 * UNIT_HEIGHT + flood - world->water_level, 0);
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

    Stake stakes[MAX_UNITS];
    int unit_count = sim.world->unit_count;
    for (int i = 0; i < unit_count; i++)
        stakes[i] = (Stake){sim.world->units[i].health, sim.world->units[i].is_poisoned};

    Outcome outcome = {.worth = stance->worth};
    terrain_begin_trial(mind->map->terrain);
    play_out(mind, &sim, unit, attack, &outcome);
    terrain_undo_trial(mind->map->terrain);

    for (int i = 0; i < unit_count; i++) {
        int loss = loss_of(mind, &sim.world->units[i], stakes[i]);
        if (mind_is_enemy(mind, &sim.world->units[i]))
            outcome.harm += loss;
        else
            outcome.worth -= loss * FRIEND_PERCENT / 100;
    }
    outcome.worth += outcome.harm + (unit_is_alive(unit) ? worth_of_place(mind, sim.world, unit) : 0);
    outcome.stands_at = motion_centre(&unit->motion);
    return outcome;
}
