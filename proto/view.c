#include "proto/view.h"

#include "sim/arm.h"

#include <string.h>

typedef struct Capture {
    FullView *full;
    const Match *match;
    SlotSet was_present;
} Capture;

/* The lights come on when the match is over. */
static TeamSet seen_at(const Match *match, Point point)
{
    return match->phase == PHASE_OVER ? EVERY_TEAM : light_seen_by(&match->world, &match->rules.physics, point);
}

static void put(Capture *capture, int slot, const void *record, size_t size, TeamSet seen_by)
{
    FullView *full = capture->full;
    slots_add(&full->view.present, slot);
    full->seen_by[slot] = seen_by;
    if (!slots_have(&capture->was_present, slot) || memcmp(&full->view.records[slot], record, size) != 0) {
        memcpy(&full->view.records[slot], record, size);
        slots_add(&full->changed, slot);
    }
}

static int32_t in_steps(Fixed value, int steps)
{
    return (int32_t)(((int64_t)value * steps + FIXED_HALF) >> FIXED_BITS);
}

static Mover mover_of(Vec centre, Vec velocity, int generation)
{
    return (Mover){in_steps(centre.x, PLACE_STEPS), in_steps(centre.y, PLACE_STEPS), in_steps(velocity.x, SPEED_STEPS),
                   in_steps(velocity.y, SPEED_STEPS), generation % GENERATIONS};
}

static void put_status(Capture *capture)
{
    const Match *match = capture->match;
    StatusView status = {
        .phase = match->phase,
        .phase_ends_tick = match->phase_ends_tick,
        .start_tick = match->start_tick,
        .active_team = match->active_team,
        .round = match->round,
        .wind = match->rules.physics.wind + match->world.gust,
        .gravity = world_gravity(&match->world, &match->rules.physics),
        .water_level = match->world.water_level,
        .winner = match->winner,
    };
    put(capture, SLOT_STATUS, &status, sizeof status, EVERY_TEAM);
}

static void put_team(Capture *capture, int team)
{
    const Match *match = capture->match;
    const Standing *standing = &match->standings[team];
    TeamView view = {
        .alliance = match->world.teams[team].alliance,
        .unit = standing->unit,
        .health = match_team_health(match, team),
        .is_cocked = match->world.units[standing->unit].arm.is_cocked,
        .score = standing->score,
        .finish_tick = standing->finish_tick,
        .deaths = standing->deaths,
    };
    /* Only the results show these. */
    if (match->phase == PHASE_OVER) {
        view.kills = standing->kills;
        view.damage_dealt = standing->damage_dealt;
        view.friendly_damage = standing->friendly_damage;
        view.hardest_hit = standing->hardest_hit;
        view.attacks = standing->attacks;
        view.hits = standing->hits;
    }
    put(capture, SLOT_TEAMS + team, &view, sizeof view, EVERY_TEAM);
}

static void put_pilot(Capture *capture, int team)
{
    const Match *match = capture->match;
    const Unit *unit = &match->world.units[match->standings[team].unit];
    Buttons allowed = match_allowed_buttons(match, team);
    if (!unit_is_alive(unit) || (!allowed && match->phase != PHASE_COUNTDOWN))
        return;
    PilotView pilot;
    memset(&pilot, 0, sizeof pilot);
    pilot.motion = unit->motion;
    pilot.allowed_buttons = arm_has_legs(unit) ? allowed & ~BUTTONS_MOVE : allowed;
    pilot.generation = unit->arrivals % GENERATIONS;
    pilot.is_engaged = arm_is_engaged(&unit->arm);
    pilot.ready_tick = unit->arm.reload_ticks ? match->world.tick + unit->arm.reload_ticks : 0;
    put(capture, SLOT_PILOTS + team, &pilot, sizeof pilot, team_set(team));
}

static void put_rope(Capture *capture, int team)
{
    const Unit *unit = &capture->match->world.units[capture->match->standings[team].unit];
    if (unit->rope.count == 0)
        return;
    Rope rope = {unit->rope.count, unit->rope.clockwise};
    memcpy(rope.points, unit->rope.points, (size_t)rope.count * sizeof(RopePoint));
    put(capture, SLOT_ROPES + team, &rope, sizeof rope, seen_at(capture->match, motion_centre(&unit->motion)));
}

static void put_unit(Capture *capture, const Unit *unit)
{
    const Motion *motion = &unit->motion;
    Vec centre = vec_add(motion->position, vec_from_point((Point){UNIT_WIDTH / 2, UNIT_HEIGHT / 2}));
    UnitView view = {
        .mover = mover_of(centre, motion->velocity, unit->arrivals),
        .team = unit->team,
        .rank = unit->rank,
        .health = unit->health,
        .mode = motion_shown_mode(motion),
        .footing = motion->footing,
        .is_tumbling = motion->is_tumbling,
        .is_poisoned = unit->is_poisoned,
        .facing = motion->facing,
        .elevation = weapon_elevation(weapon_get(unit->arm.weapon), unit->input.elevation) / ELEVATION_STEP,
        .weapon = unit->arm.weapon,
        .charge_ticks = unit->arm.charge_ticks,
    };
    put(capture, SLOT_UNITS + world_unit_index(&capture->match->world, unit), &view, sizeof view,
        seen_at(capture->match, motion_centre(motion)));
}

static void put_body(Capture *capture, const Body *body)
{
    const Shell *shell = shell_get(body->shell);
    bool shows_fuse = shell->effect.blast.damage && !shell->health;
    bool shows_team =
        body->owner != NONE && (shell->triggers & TRIGGER_REMOTE || shell->pulse.range || shell->barrier_half);
    int fuse_seconds = (body->fuse_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    BodyView view = {
        .mover = mover_of(body->position, body->velocity, body->generation),
        .shell = body->shell,
        .fuse_seconds = shows_fuse && fuse_seconds <= MAX_FUSE_SECONDS ? fuse_seconds : 0,
        .heading = shell->look == LOOK_UPRIGHT || shell->barrier_half ? body->heading / HEADING_STEP : 0,
        .team = shows_team ? capture->match->world.units[body->owner].team : NONE,
        .bounces = body->bounces % 4,
    };
    put(capture, SLOT_BODIES + (int)(body - capture->match->world.bodies), &view, sizeof view,
        seen_at(capture->match, body_centre(body)) | (shows_team ? team_set(view.team) : 0));
}

void view_capture(FullView *full, const Match *match)
{
    const World *world = &match->world;
    Capture capture = {full, match, full->view.present};
    full->view.tick = world->tick;
    full->view.present = full->changed = (SlotSet){0};
    full->all_teams = team_set(world->team_count) - 1;

    put_status(&capture);
    for (int team = 0; team < world->team_count; team++) {
        put_team(&capture, team);
        put_pilot(&capture, team);
        put_rope(&capture, team);
    }
    FOR_EACH_UNIT (unit, world)
        if (!unit->is_gone)
            put_unit(&capture, unit);
    FOR_EACH_BODY (body, world)
        if (body->is_live)
            put_body(&capture, body);
}

TeamSet event_seen_by(const Match *match, const Event *event)
{
    const World *world = &match->world;
    switch (event->kind) {
    case EVENT_STAMP:
    case EVENT_EXPLOSION:
    case EVENT_FLYOVER:
    case EVENT_TURN:
        return EVERY_TEAM;
    case EVENT_REFUSED:
        return team_set(world->units[event->unit].team);
    case EVENT_GIFT:
    case EVENT_HURT:
    case EVENT_DIED:
        /* The dead carry no light, but their own side knows what became of them. */
        return seen_at(match, event->at) | world_allies_of(world, world->units[event->unit].team);
    default:
        return seen_at(match, event->at);
    }
}
