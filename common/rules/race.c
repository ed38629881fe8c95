/* Thrust from the start to the goal. A crash sends a racer back to the last checkpoint that it touched. */
#include "rules/mode.h"

#include "sim/hazard.h"
#include "sim/unit.h"

static void finish(Match *match, Unit *unit)
{
    match->standings[unit->team].finish_tick = match->world.tick - match->start_tick;
    unit->motion.velocity = (Vec){0};
    unit->motion.footing = FOOTING_IDLE;
    if (match->winner == NONE) {
        match->winner = match->world.teams[unit->team].alliance;
        match->phase_ends_tick = min_int(match->phase_ends_tick, match->world.tick + match->rules.finish_ticks);
    }
}

/* A racer's score is the number of checkpoints that it has touched, each counted once. */
static void pass_checkpoint(Match *match, Unit *unit, int zone, Point home)
{
    Standing *standing = &match->standings[unit->team];
    uint8_t bit = (uint8_t)(1 << zone % 8);
    standing->score += !(standing->touched_zones[zone / 8] & bit);
    standing->touched_zones[zone / 8] |= bit;
    unit->home = home;
}

static void follow_racer(Match *match, Sim *sim, Unit *unit)
{
    const Layout *layout = &sim->map->layout;
    Rect box = motion_box(&unit->motion);
    Rect before = unit_box_at(vec_round(vec_sub(unit->motion.position, unit->motion.velocity)));
    for (int i = 0; i < layout->zone_count && !match->standings[unit->team].finish_tick; i++) {
        const Zone *zone = &layout->zones[i];
        Point home = unit_corner_for(rect_centre(zone->area));
        bool is_news = zone->kind == ZONE_GOAL || (zone->kind == ZONE_CHECKPOINT && !point_equals(home, unit->home));
        if (!is_news || !path_touches(before, box, zone->area))
            continue;
        if (zone->kind == ZONE_GOAL)
            finish(match, unit);
        else
            pass_checkpoint(match, unit, i, home);
        sim_tell(sim, (Event){.kind = EVENT_PROGRESS,
                              .at = rect_centre(box),
                              .unit = world_unit_index(sim->world, unit),
                              .amount = zone->kind == ZONE_GOAL});
    }
}

static void judge(Match *match, Sim *sim, int first_event)
{
    (void)first_event;
    if (!match_run_countdown(match))
        return;
    bool all_finished = true;
    FOR_EACH_UNIT (unit, &match->world) {
        if (unit_is_alive(unit))
            follow_racer(match, sim, unit);
        all_finished &= match->standings[unit->team].finish_tick > 0;
    }
    if (all_finished || match_phase_is_due(match))
        match_end(match, match->winner);
}

static Buttons allowed_buttons(const Match *match, int team)
{
    return match->phase == PHASE_PLAY && !match->standings[team].finish_tick ? BUTTONS_STEER : 0;
}

const Mode RACE_MODE = {
    .name = "race",
    .is_race = true,
    .begin = match_begin_countdown,
    .allowed_buttons = allowed_buttons,
    .judge = judge,
};
