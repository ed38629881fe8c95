#include "bot/survey.h"

#include "sim/body.h"
#include "sim/hazard.h"

#include <stdlib.h>

enum {
    SAME_PLACE = 14, /* pixels */
    FLIGHTS = 8,
    WORTH_PER_HARD_LANDING = -60, /* for each pixel a tick too fast */
    WORTH_OF_GEAR = -60,
    WORTH_OF_CRATE = 230,
    WORTH_OF_MINE = -600,
    WATER_MARGIN = 16,
    FARTHEST_FIND = 800,
};

static void list_finds(Survey *survey, const Mind *mind)
{
    survey->find_count = 0;
    FOR_EACH_BODY (body, &mind->match->world) {
        const Shell *shell = shell_get(body->shell);
        Point at = body_centre(body);
        if (!body->is_live || !(shell->gift || shell->triggers & TRIGGER_PROXIMITY) ||
            survey->find_count == MAX_FINDS ||
            !point_is_within(at, motion_centre(&mind_unit(mind)->motion), FARTHEST_FIND) || !mind_sees(mind, at))
            continue;
        survey->finds[survey->find_count++] =
            shell->gift ? (Find){at, body->radius, WORTH_OF_CRATE} : (Find){at, MINE_SENSE + 3, WORTH_OF_MINE};
    }
}

void survey_begin(Survey *survey, const Mind *mind, int longest_ticks)
{
    survey->longest_ticks = longest_ticks;
    survey->count = 1;
    survey->explored = survey->richest = 0;
    list_finds(survey, mind);
    survey->stances[0] = (Stance){.motion = mind_unit(mind)->motion, .from = NONE};
}

static void come_upon_finds(const Survey *survey, Stance *stance, Rect box)
{
    for (int i = 0; i < survey->find_count; i++) {
        const Find *find = &survey->finds[i];
        if (!(stance->finds >> i & 1) && rect_contains(rect_grow(box, find->reach), find->at) &&
            point_is_within(rect_nearest(box, find->at), find->at, find->reach)) {
            stance->finds |= 1U << i;
            stance->worth += find->worth;
        }
    }
}

/* Plays the stance's move. Returns false if that ends badly. */
static bool rehearse(const Survey *survey, Stance *stance, Mind *mind)
{
    Surroundings around = mind_surroundings(mind);
    Input input = {0};
    for (int tick = 0; move_buttons(&stance->move, tick, &stance->motion, &input.buttons); tick++) {
        Rect before = motion_box(&stance->motion);
        MoveReport report = motion_step(&stance->motion, &(Rope){0}, &input, &around);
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
        come_upon_finds(survey, stance, box);
        stance->worth +=
            fixed_mul(max_int(report.landing_speed - around.physics->safe_fall_speed, 0), WORTH_PER_HARD_LANDING);
    }
    return stance->motion.footing == FOOTING_IDLE;
}

static bool is_known_place(const Survey *survey, const Stance *stance)
{
    Point corner = vec_round(stance->motion.position);
    for (const Stance *known = survey->stances; known < survey->stances + survey->count; known++)
        if (known->worth > stance->worth - WORTH_OF_CRATE / 2 &&
            point_is_within(vec_round(known->motion.position), corner, SAME_PLACE))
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
    if (survey->count == MAX_STANCES || next.depth > MAX_ROUTE || !rehearse(survey, &next, mind) ||
        next.ticks > survey->longest_ticks || next.worth <= WORTH_OF_MINE / 2 || is_known_place(survey, &next))
        return;
    if (next.worth > survey->stances[survey->richest].worth)
        survey->richest = survey->count;
    survey->stances[survey->count++] = next;
}

/* To each crate, to the side of some enemies, and to within a shot of others. */
static Point flight_goal(const Survey *survey, Mind *mind, int flight)
{
    Point goal = motion_centre(&mind_unit(mind)->motion);
    if (flight >= FLIGHTS)
        return survey->finds[flight - FLIGHTS].at;
    mind_pick_enemy(mind, goal, &goal);
    goal.x += mind_wobble(mind, flight % 2 ? 260 : 40);
    return goal;
}

static void try_flights(Survey *survey, Mind *mind)
{
    const Unit *unit = mind_unit(mind);
    Point at = motion_centre(&unit->motion);
    for (int weapon = 0; weapon < WEAPON_COUNT && !unit->arm.uses_left && !unit->arm.reload_ticks; weapon++) {
        MoveMode mode = WEAPONS[weapon].effect.gear.mode;
        if ((mode != MOVE_THRUST && mode != MOVE_HOVER) || !mind->match->world.teams[mind->team].ammo[weapon])
            continue;
        for (int i = 0; i < FLIGHTS + survey->find_count; i++) {
            if (i >= FLIGHTS && survey->finds[i - FLIGHTS].worth < 0)
                continue;
            Point via = flight_goal(survey, mind, i);
            via.y = min_int(at.y, via.y) - random_between(&mind->random, 40, 220);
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
