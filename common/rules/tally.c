#include "rules/tally.h"

#include "rules/mode.h"

int tally_credited_team(const World *world, const Event *event)
{
    return event->team == NONE || world_are_allies(world, event->team, world->units[event->unit].team) ? NONE
                                                                                                       : event->team;
}

static void tally_harm(Match *match, const Event *event)
{
    int team = tally_credited_team(&match->world, event);
    if (team == NONE && event->team != NONE)
        match->standings[event->team].friendly_damage += event->amount;
    if (team == NONE)
        return;
    Standing *standing = &match->standings[team];
    standing->kills += event->kind == EVENT_DIED;
    standing->damage_dealt += event->amount;
    standing->attack_damage += event->amount;
    standing->hardest_hit = max_int(standing->hardest_hit, standing->attack_damage);
    standing->hits += !standing->has_hit && standing->hits < standing->attacks;
    standing->has_hit = true;
}

void tally_events(Match *match, const Events *events, int first_event)
{
    for (const Event *event = events->items + first_event; event < events->items + events->count; event++) {
        const Unit *unit = &match->world.units[event->unit];
        Standing *standing = &match->standings[unit->team];
        if (event->kind == EVENT_FIRED && event->amount) {
            standing->attacks++;
            standing->attack_damage = 0;
            standing->has_hit = false;
        }
        standing->deaths += event->kind == EVENT_DIED;
        if (event->kind == EVENT_HURT || event->kind == EVENT_DIED)
            tally_harm(match, event);
    }
}

static void thin_out(Chart *chart)
{
    chart->count = (chart->count + 1) / 2;
    for (int i = 1; i < chart->count; i++)
        chart->values[i] = chart->values[i + i];
}

void tally_charts(Match *match)
{
    if (match->world.tick <= match->standings[0].chart.count * match->chart_ticks && match->phase != PHASE_OVER)
        return;
    bool is_full = match->standings[0].chart.count == CHART_POINTS;
    match->chart_ticks *= is_full ? 2 : 1;
    for (int team = 0; team < match->world.team_count; team++) {
        Standing *standing = &match->standings[team];
        if (standing->chart.count == CHART_POINTS)
            thin_out(&standing->chart);
        standing->chart.values[standing->chart.count++] =
            mode_get(match->rules.mode)->takes_turns ? match_team_health(match, team) : standing->score;
    }
}
