#include "bot/racer.h"

#include "bot/move.h"
#include "sim/hazard.h"

enum {
    HORIZON_TICKS = 56,
    GATE_MARGIN = FIXED(1.3),
    RANDOM_PLANS = 24,
    LAPSE_TICKS = 22,
    STUCK_TICKS = 6 * TICKS_PER_SECOND,
    CRASH = INT32_MIN / 2,
};

static Buttons plan_buttons(const FlightPlan *plan, int tick, const Motion *motion, const Course *course)
{
    if (tick < plan->nudge_ticks)
        return plan->nudge;
    Point at = motion_centre(motion);
    Bearing bearing = course_bearing(course, at);
    Fixed speed = bearing.min_speed ? max_int(plan->speed, bearing.min_speed + GATE_MARGIN) : plan->speed;
    Point way = {bearing.toward.x - at.x, bearing.toward.y - at.y};
    return steer_toward(motion->velocity, vec_with_length(vec_from_point(way), speed));
}

/* Higher is better. Any crash is worse than none, and a late one leaves more time to think again. */
static int rehearse(const FlightPlan *plan, Mind *mind, const Course *course)
{
    Surroundings around = mind_surroundings(mind);
    Motion motion = mind_unit(mind)->motion;
    for (int tick = 0; tick < HORIZON_TICKS; tick++) {
        mind->work_left--;
        Rect before = motion_box(&motion);
        MoveReport report =
            motion_step(&motion, &(Rope){0}, &(Input){.buttons = plan_buttons(plan, tick, &motion, course)}, &around);
        Cause cause = CAUSE_WOUNDS;
        if (hazard_kills_unit(mind->map, around.physics, before, motion_box(&motion), &report, &cause))
            return CRASH + tick;
        if (course_bearing(course, motion_centre(&motion)).to_go == 0)
            return HORIZON_TICKS - tick;
    }
    return -min_int(course_bearing(course, motion_centre(&motion)).to_go, -(CRASH / 2));
}

static FlightPlan random_plan(Mind *mind, Fixed cruise)
{
    static const Buttons across[] = {0, BUTTON_LEFT, BUTTON_RIGHT};
    static const Buttons down[] = {0, BUTTON_UP, BUTTON_DOWN};
    FlightPlan plan = {.speed = scale_int(cruise, random_between(&mind->random, 30, 110), 100)};
    plan.nudge = across[random_between(&mind->random, 0, 2)];
    plan.nudge |= down[random_between(&mind->random, 0, 2)];
    plan.nudge_ticks = random_between(&mind->random, 0, 20);
    return plan;
}

static void choose_plan(Racer *racer, Mind *mind, const Course *course)
{
    /* Each racer has a pace of its own, which drifts, so that the field spreads out and places change. */
    if (racer->pace_percent == 0 || random_chance(&mind->random, mind->skill->race_reaction_ticks / 3 + 1))
        racer->pace_percent = random_between(&mind->random, 85, 115) - mind->team % 4 * 6;
    Fixed cruise = scale_int(mind->skill->race_speed, racer->pace_percent, 100);
    mind->work_left = workbench_grant(mind->workbench, HORIZON_TICKS * (RANDOM_PLANS + 2));
    FlightPlan plain = {.speed = cruise};
    /* With too little work to compare two plans, it trusts the course. */
    if (mind->work_left < 2 * HORIZON_TICKS || rehearse(&plain, mind, course) > CRASH + HORIZON_TICKS) {
        racer->plan = plain;
        return;
    }
    for (int best = rehearse(&racer->plan, mind, course); mind->work_left >= HORIZON_TICKS;) {
        FlightPlan plan = random_plan(mind, cruise);
        int worth = rehearse(&plan, mind, course);
        if (worth > best) {
            best = worth;
            racer->plan = plan;
        }
    }
}

Input racer_play(Racer *racer, Mind *mind, const Course *course)
{
    const Unit *unit = mind_unit(mind);
    int tick = mind->match->world.tick;
    int lapse_ticks = mind->skill->race_lapse_seconds * TICKS_PER_SECOND;
    int to_go = course_bearing(course, motion_centre(&unit->motion)).to_go;
    if (to_go < racer->best_to_go || unit->deaths != racer->deaths || !racer->best_tick) {
        racer->best_to_go = unit->is_gone ? INT32_MAX : to_go;
        racer->best_tick = tick;
        racer->deaths = unit->deaths;
    }
    if (tick - racer->best_tick > STUCK_TICKS) {
        /* Too close to a speed gate to take a run at it, say. A crash brings a fresh start. */
        racer->plan = (FlightPlan){.speed = 2 * mind->skill->race_speed};
    } else if (lapse_ticks && random_between(&mind->random, 1, lapse_ticks) == 1) {
        racer->plan = random_plan(mind, mind->skill->race_speed);
        racer->plan.nudge_ticks = LAPSE_TICKS;
        racer->next_plan_tick = tick + LAPSE_TICKS;
    } else if (tick >= racer->next_plan_tick) {
        choose_plan(racer, mind, course);
        racer->next_plan_tick = tick + mind->skill->race_reaction_ticks;
    }
    Input input = {.buttons = plan_buttons(&racer->plan, 0, &unit->motion, course)};
    racer->plan.nudge_ticks -= racer->plan.nudge_ticks > 0;
    return input;
}
