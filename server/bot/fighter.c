#include "bot/fighter.h"

#include <stdlib.h>

enum {
    LONGEST_SURVEY_TICKS = 15,
    CHECK_TICKS = 6,
    LONGEST_CHECK_TICKS = 25,
    LONGEST_WATCH_TICKS = 4 * TICKS_PER_SECOND,
    SPARE_TURN_TICKS = 7 * TICKS_PER_SECOND, /* kept for thinking, aiming and charging */
    AIM_SPEED = DEGREES(4),
    AIM_PAUSE_TICKS = 10,
    FOLLOW_UP_TICKS = 30,
    HASTY_THINK_TICKS = 3,
    HASTY_TRAVEL_TICKS = 70,
    HASTY_READY_TICKS = 8, /* before it has reloaded: an aim that is taken sooner goes stale */
    WILD_SHOT_PERCENT = 20,
};

typedef void StageStep(Fighter *fighter, Mind *mind);

static int ticks_left(const Mind *mind)
{
    return mind->match->phase_ends_tick - mind->match->world.tick;
}

static void enter(Fighter *fighter, Stage stage)
{
    fighter->stage = stage;
    fighter->stage_ticks = 0;
}

/* Work that overran the last grant is paid for out of this one. */
static void ask_for_work(Mind *mind)
{
    mind_look(mind);
    mind->work_left = min_int(mind->work_left, 0) + workbench_grant(mind->workbench, mind->skill->work_per_tick);
}

static void wait_for_footing(Fighter *fighter, Mind *mind)
{
    const Unit *unit = mind_unit(mind);
    bool is_busy = move_buttons(&(Move){MOVE_STAY}, fighter->stage_ticks, &unit->motion, &fighter->input.buttons);
    if (unit->arm.charge_ticks)
        fighter->input.buttons = BUTTON_CANCEL;
    if (is_busy || unit->arm.charge_ticks || !(match_allowed_buttons(mind->match, mind->team) & BUTTON_FIRE))
        return;

    mind_look(mind);
    bool is_blind = mind_guess(mind);
    int travel_ticks = mind_is_hasty(mind) ? HASTY_TRAVEL_TICKS * (is_blind ? 3 : 1) : mind->skill->travel_ticks;
    survey_begin(&fighter->survey, mind,
                 unit->arm.uses_left ? 0 : min_int(travel_ticks, ticks_left(mind) - SPARE_TURN_TICKS));
    search_begin(&fighter->search, mind, is_blind && !fighter->has_scouted);
    fighter->has_scouted = fighter->search.is_scouting;
    enter(fighter, STAGE_SURVEYING);
}

static void survey(Fighter *fighter, Mind *mind)
{
    ask_for_work(mind);
    if (survey_explore(&fighter->survey, mind) || fighter->stage_ticks >= LONGEST_SURVEY_TICKS)
        enter(fighter, STAGE_SEARCHING);
}

/* Someone who stands still in real time, with nothing to shoot at, is an easy mark. */
static int choose_stance(Fighter *fighter, Mind *mind)
{
    const Idea *best = search_best(&fighter->search);
    int stance = best ? best->attack.stance : fighter->survey.richest;
    if (stance == 0 && mind_is_hasty(mind) && !(best && best->harm))
        stance = random_between(&mind->random, 0, fighter->survey.count - 1);
    return fighter->survey.stances[stance].worth < -200 && !(best && best->harm) ? 0 : stance;
}

static void search(Fighter *fighter, Mind *mind)
{
    int think_ticks = mind_is_hasty(mind) ? HASTY_THINK_TICKS : mind->skill->think_ticks;
    think_ticks = min_int(mind_unit(mind)->arm.uses_left ? think_ticks / 3 : think_ticks, ticks_left(mind) / 4);
    ask_for_work(mind);
    search_work(&fighter->search, mind, &fighter->survey, fighter->stage_ticks * 4 > think_ticks * 3 ? 70 : 5);
    if (fighter->stage_ticks < think_ticks)
        return;
    fighter->route = survey_route(&fighter->survey, choose_stance(fighter, mind));
    fighter->route_step = fighter->move_ticks = 0;
    enter(fighter, STAGE_TRAVELLING);
}

static void travel(Fighter *fighter, Mind *mind)
{
    fighter->input.face = 0;
    for (; fighter->route_step < fighter->route.count; fighter->route_step++, fighter->move_ticks = 0) {
        const Move *move = &fighter->route.moves[fighter->route_step];
        if (move->kind == MOVE_FLIGHT)
            fighter->input.weapon = move->weapon;
        if (move_buttons(move, fighter->move_ticks++, &mind_unit(mind)->motion, &fighter->input.buttons))
            return;
    }
    enter(fighter, STAGE_WATCHING);
}

/* Where all move at once and fire together, it pays to see where the others stop. */
static void watch(Fighter *fighter, Mind *mind)
{
    const World *world = &mind->match->world;
    if (mind_is_hasty(mind) && mind_unit(mind)->arm.reload_ticks > HASTY_READY_TICKS)
        return;
    bool is_anyone_moving = false;
    FOR_EACH_UNIT (unit, world)
        is_anyone_moving |= unit_is_alive(unit) && unit->motion.footing != FOOTING_IDLE &&
                            mind_sees(mind, motion_centre(&unit->motion));
    if (!world->holds_fire || !is_anyone_moving || fighter->stage_ticks >= LONGEST_WATCH_TICKS ||
        ticks_left(mind) < SPARE_TURN_TICKS / 2)
        enter(fighter, STAGE_CHECKING);
}

/* As people miss: mostly a little, in both angle and power, and more when rushed. */
static void add_human_error(Attack *attack, Mind *mind)
{
    int full = mind->match->rules.physics.charge_ticks;
    attack->angle += mind_wobble(mind, mind->skill->aim_error + (mind_is_hasty(mind) ? DEGREES(2) : 0));
    int percent = 100 + mind_wobble(mind, mind->skill->power_error_percent);
    attack->charge_ticks = clamp_int((attack->charge_ticks * percent + 50) / 100, 1, full);
    if (!weapon_get(attack->weapon)->effect.teleports)
        attack->target.x += mind_wobble(mind, 6 * mind->skill->power_error_percent);
}

/* In real time a wild shot costs a reload, and often hurts the shooter. A few are still fired, to open up land. */
static bool would_rather_move(const Fighter *fighter, Mind *mind, const Idea *best)
{
    bool is_wild = !best->harm && !fighter->search.is_scouting && !mind_unit(mind)->arm.uses_left &&
                   weapon_is_aimed(weapon_get(best->attack.weapon)) &&
                   !weapon_get(best->attack.weapon)->effect.cut.radius;
    return mind_is_hasty(mind) && is_wild && !random_chance(&mind->random, WILD_SHOT_PERCENT);
}

/* The world may have moved on while it thought and walked. */
static void check(Fighter *fighter, Mind *mind)
{
    ask_for_work(mind);
    if (fighter->stage_ticks == 0) {
        survey_begin(&fighter->survey, mind, 0);
        search_resume(&fighter->search, mind, &fighter->survey);
    }
    search_work(&fighter->search, mind, &fighter->survey, 50);
    const Idea *best = search_best(&fighter->search);
    if (fighter->stage_ticks < (mind_is_hasty(mind)  ? HASTY_THINK_TICKS
                                : best && best->harm ? CHECK_TICKS
                                                     : LONGEST_CHECK_TICKS))
        return;
    if (!best || would_rather_move(fighter, mind, best)) {
        enter(fighter, STAGE_WAITING);
        return;
    }
    fighter->attack = best->attack;
    add_human_error(&fighter->attack, mind);
    enter(fighter, STAGE_AIMING);
}

static void aim(Fighter *fighter, Mind *mind)
{
    Input goal = attack_input(&fighter->attack);
    int speed = mind_is_hasty(mind) ? 2 * AIM_SPEED : AIM_SPEED;
    Angle elevation = fighter->input.elevation + clamp_int(goal.elevation - fighter->input.elevation, -speed, speed);
    fighter->input = goal;
    fighter->input.elevation = elevation;
    if (elevation == goal.elevation && (fighter->stage_ticks >= AIM_PAUSE_TICKS || mind_is_hasty(mind)) &&
        !mind_unit(mind)->arm.reload_ticks)
        enter(fighter, STAGE_FIRING);
}

static void follow_up(Fighter *fighter, Mind *mind)
{
    const World *world = &mind->match->world;
    bool has_more =
        attack_follow_up(&fighter->attack, world, mind_unit(mind), fighter->stage_ticks + 1, &fighter->input);
    bool has_settled = mind_is_hasty(mind) ||
                       (world->is_quiet && fighter->stage_ticks >= FOLLOW_UP_TICKS * (fighter->has_scouted ? 4 : 1));
    if (has_settled && !has_more)
        enter(fighter, STAGE_WAITING);
}

static void fire(Fighter *fighter, Mind *mind)
{
    const Arm *arm = &mind_unit(mind)->arm;
    bool is_charging = arm->charge_ticks && arm->charge_ticks < fighter->attack.charge_ticks;
    if (fighter->stage_ticks == 0 || is_charging) {
        fighter->input.buttons = BUTTON_FIRE;
        return;
    }
    /* A charged shot leaves on this tick, as the button comes up. Any other left on the last. */
    enter(fighter, STAGE_FOLLOWING_UP);
    fighter->stage_ticks = arm->charge_ticks ? -1 : 0;
}

void fighter_interrupt(Fighter *fighter)
{
    fighter->has_scouted = false;
    enter(fighter, STAGE_WAITING);
}

Input fighter_play(Fighter *fighter, Mind *mind)
{
    static StageStep *const steps[STAGE_COUNT] = {
        [STAGE_WAITING] = wait_for_footing,
        [STAGE_SURVEYING] = survey,
        [STAGE_SEARCHING] = search,
        [STAGE_TRAVELLING] = travel,
        [STAGE_WATCHING] = watch,
        [STAGE_CHECKING] = check,
        [STAGE_AIMING] = aim,
        [STAGE_FIRING] = fire,
        [STAGE_FOLLOWING_UP] = follow_up,
    };
    const Unit *unit = mind_unit(mind);
    if (fighter->turn != mind->match->turn || fighter->deaths != unit->deaths ||
        (unit->motion.is_tumbling && fighter->stage != STAGE_WAITING))
        fighter_interrupt(fighter);
    fighter->turn = mind->match->turn;
    fighter->deaths = unit->deaths;
    fighter->input.buttons = 0;

    Stage stage = fighter->stage;
    if (unit_is_alive(unit))
        steps[stage](fighter, mind);
    fighter->stage_ticks += fighter->stage == stage;
    return fighter->input;
}
