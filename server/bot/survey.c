#include "bot/survey.h"

#include "sim/hazard.h"

#include <stdlib.h>

enum {
    SAME_PLACE = 14, /* pixels */
    FLIGHTS = 8,
    WORTH_PER_HARD_LANDING = -60, /* for each pixel a tick too fast */
    WORTH_OF_GEAR = -60,
    WATER_MARGIN = 16,
};

void survey_begin(Survey *survey, const Mind *mind, int longest_ticks)
{
    survey->longest_ticks = longest_ticks;
    survey->count = 1;
    survey->explored = 0;
    survey->stances[0] = (Stance){.motion = mind_unit(mind)->motion, .from = NONE};
}

/* Plays the stance's move. Returns false if that ends badly. */
static bool rehearse(Stance *stance, Mind *mind)
{
    Surroundings around = mind_surroundings(mind);
    Input input = {0};
    for (int tick = 0; move_buttons(&stance->move, tick, &stance->motion, &input.buttons); tick++) {
        Rect before = motion_box(&stance->motion);
        MoveReport report = motion_step(&stance->motion, &input, &around);
        if (input.buttons & BUTTON_FIRE) {
            const Gear *gear = &weapon_get(stance->move.weapon)->effect.gear;
            motion_set_mode(&stance->motion, gear->mode, gear->fuel_ticks);
        }
        stance->ticks++;
        mind->work_left--;

        Rect box = motion_box(&stance->motion);
        Cause cause = CAUSE_WOUNDS;
        if (box.y + WATER_MARGIN > min_int(mind->match->world.water_level, around.terrain->height) ||
            hazard_kills_unit(mind->map, around.physics, before, box, &report, &cause))
            return false;
        stance->worth +=
            fixed_mul(max_int(report.landing_speed - around.physics->safe_fall_speed, 0), WORTH_PER_HARD_LANDING);
    }
    return stance->motion.footing == FOOTING_IDLE;
}

static bool is_known_place(const Survey *survey, Point corner)
{
    for (int i = 0; i < survey->count; i++)
        if (point_is_within(vec_round(survey->stances[i].motion.position), corner, SAME_PLACE))
            return true;
    return false;
}

static void try_move(Survey *survey, Mind *mind, int from, Move move)
{
    Stance next = survey->stances[from];
    next.from = from;
    next.move = move;
    next.depth++;
    next.worth += move.kind == MOVE_FLIGHT ? WORTH_OF_GEAR : 0;
    if (survey->count < MAX_STANCES && next.depth <= MAX_ROUTE && rehearse(&next, mind) &&
        next.ticks <= survey->longest_ticks && !is_known_place(survey, vec_round(next.motion.position)))
        survey->stances[survey->count++] = next;
}

static void try_flights(Survey *survey, Mind *mind)
{
    const Unit *unit = mind_unit(mind);
    Point at = motion_centre(&unit->motion);
    for (int weapon = 0; weapon < WEAPON_COUNT && !unit->arm.uses_left && !unit->arm.reload_ticks; weapon++) {
        MoveMode mode = WEAPONS[weapon].effect.gear.mode;
        if ((mode != MOVE_THRUST && mode != MOVE_HOVER) || !mind->match->world.teams[mind->team].ammo[weapon])
            continue;
        for (int i = 0; i < FLIGHTS; i++) {
            Point goal = at;
            mind_pick_enemy(mind, at, &goal);
            Point via = {goal.x + mind_wobble(mind, 260), min_int(at.y, goal.y)};
            via.y -= random_between(&mind->random, 40, 220);
            try_move(survey, mind, 0, (Move){MOVE_FLIGHT, .weapon = weapon, .via = via});
        }
    }
}

bool survey_explore(Survey *survey, Mind *mind)
{
    for (; survey->explored < survey->count && survey->count < MAX_STANCES && survey->longest_ticks > 0;
         survey->explored++) {
        if (mind->work_left <= 0)
            return false;
        for (MoveKind kind = MOVE_STROLL; kind <= MOVE_CLIMB; kind++)
            for (int direction = -1; direction <= 1; direction += 2)
                try_move(survey, mind, survey->explored, (Move){kind, direction});
        if (survey->explored == 0 && random_chance(&mind->random, mind->skill->weapon_percent))
            try_flights(survey, mind);
    }
    return true;
}

Route survey_route(const Survey *survey, int stance)
{
    Route route = {.count = survey->stances[stance].depth};
    for (const Stance *at = &survey->stances[stance]; at->from != NONE; at = &survey->stances[at->from])
        route.moves[at->depth - 1] = at->move;
    return route;
}
