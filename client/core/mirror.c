#include "core/mirror.h"

#include "proto/event_bits.h"
#include "proto/keyframe.h"

#include <string.h>

enum {
    RENDER_MARGIN_MS = SNAPSHOT_TICKS * TICK_MS + 6, /* so that there is a next snapshot to move toward */
    LONGEST_EVENT_WAIT_TICKS = 4,
    MAX_EARLY_EVENT_BYTES = 16 << 20,
};

static void take_sync(Mirror *mirror, const Sync *sync)
{
    tape_take_sync(&mirror->tape, sync, mirror->charts);
    if (sync->match_id != mirror->sync.match_id) {
        memset(mirror->charts, 0, sizeof mirror->charts);
        mirror->last_shot_tick = 0;
    }
    mirror->state = MIRROR_LOADING;
    mirror->sync = *sync;
    mirror->keyframe.size = mirror->early_events.size = 0;
    mirror->keyframe_total = 0;
    mirror->needs_repair = mirror->has_asked_for_repair = false;
    mirror->event_sequence = mirror->awaited_sequence = 0;
    mirror->event_tick = mirror->whole_tick = sync->tick;
    snapshot_receiver_reset(&mirror->snapshots);
    if (sync->is_new_match || sync->is_preview) {
        input_sender_stop(&mirror->inputs);
        mirror->lag = (LagGauge){0};
    }
    predictor_reset(&mirror->predictor);
}

static bool is_shot_to_replay(const Mirror *mirror, const Event *event)
{
    const View *view = &mirror->snapshots.view;
    if (event->kind != EVENT_FIRED || !event->amount)
        return false;
    const UnitView *unit = view_unit(view, event->unit);
    return !mirror->rules.physics.respawn || mirror->team == NONE || (unit && unit->team == mirror->team);
}

static bool apply_event(Mirror *mirror, const TimedEvent *timed, Millis now, Error *error)
{
    if (timed->event.kind == EVENT_STAMP) {
        if (!stamp_gauge_add(&mirror->stamped, &timed->event.stamp, terrain_bounds(mirror->map.terrain), now))
            return error_set(error, "the land is changing faster than any match can change it");
        stamp_apply(mirror->map.terrain, &timed->event.stamp);
    }
    mirror->counts.explosions += timed->event.kind == EVENT_EXPLOSION;
    if (is_shot_to_replay(mirror, &timed->event))
        mirror->last_shot_tick = timed->tick;
    timeline_add_event(&mirror->timeline, timed);
    tape_take_event(&mirror->tape, timed->tick, &timed->event);
    return true;
}

static bool take_chunk(Mirror *mirror, const Message *chunk, Millis now, Error *error)
{
    if (mirror->state != MIRROR_LOADING || chunk->chunk.total_bytes > MAX_KEYFRAME_BYTES ||
        !chunk_gather(chunk, &mirror->keyframe))
        return error_set(error, "a piece of the map is out of place");
    mirror->keyframe_total = chunk->chunk.total_bytes;
    if (mirror->keyframe.size < (size_t)mirror->keyframe_total)
        return true;

    Map map;
    if (!keyframe_unpack(buffer_bytes(&mirror->keyframe), &mirror->rules, &map, error))
        return false;
    buffer_destroy(&mirror->keyframe);
    map_destroy(&mirror->map);
    mirror->map = map;
    tape_take_land(&mirror->tape, &mirror->sync, &mirror->rules, &map);
    if (!mirror->makes_no_scene)
        timeline_set_map(&mirror->timeline, &mirror->rules, map_copy(&map));
    if (mirror->sync.is_new_match || mirror->sync.is_preview)
        timeline_restart(&mirror->timeline, mirror->sync.tick);
    mirror->state = mirror->sync.is_preview ? MIRROR_PREVIEW : MIRROR_WAITING;
    for (size_t at = 0; at < mirror->early_events.size; at += sizeof(TimedEvent))
        if (!apply_event(mirror, (const TimedEvent *)(mirror->early_events.data + at), now, error))
            return false;
    buffer_destroy(&mirror->early_events);
    return true;
}

static int latest_tick(const Mirror *mirror)
{
    return max_int(mirror->event_tick, mirror->snapshots.newest * SNAPSHOT_TICKS);
}

static bool has_awaited_events(const Mirror *mirror)
{
    return number_unwrap(mirror->awaited_sequence, EVENT_SEQUENCE_BITS, mirror->event_sequence) <=
           mirror->event_sequence;
}

static bool take_events(Mirror *mirror, const Message *batch, Millis now, Error *error)
{
    mirror->event_sequence = low_bits_of(mirror->event_sequence + 1, EVENT_SEQUENCE_BITS);
    if (mirror->state == MIRROR_EMPTY || mirror->sync.is_preview || batch->events.sequence != mirror->event_sequence)
        return error_set(error, "events came out of order");
    mirror->event_tick = clamp_int(number_unwrap(batch->events.tick, TICK_BITS, latest_tick(mirror)), 0, MAX_TICK);

    BitReader reader = {.bytes = batch->tail};
    while (bits_read(&reader, 1)) {
        TimedEvent timed = {.tick = mirror->event_tick - (int)bits_read_ranged(&reader, 0, SNAPSHOT_TICKS - 1)};
        if (!event_read(&timed.event, &reader) || mirror->early_events.size > MAX_EARLY_EVENT_BYTES)
            return error_set(error, "an event is damaged");
        if (mirror->state == MIRROR_LOADING)
            buffer_append(&mirror->early_events, &timed, sizeof timed);
        else if (!apply_event(mirror, &timed, now, error))
            return false;
    }
    return !reader.failed || error_set(error, "a batch of events is cut short");
}

static void take_land_hash(Mirror *mirror, const LandHash *land)
{
    if (mirror->state < MIRROR_WAITING || mirror->has_asked_for_repair)
        return;
    mirror->needs_repair = terrain_hash(mirror->map.terrain) != land->hash;
    mirror->counts.hashes_matched += !mirror->needs_repair;
    int tick = clamp_int(number_unwrap(land->tick, TICK_BITS, latest_tick(mirror)), 0, MAX_TICK);
    if (!mirror->needs_repair)
        tape_mark(&mirror->tape, tick, mirror->map.terrain, mirror->charts);
}

static Forecast forecast_of(const Mirror *mirror)
{
    return (Forecast){&mirror->snapshots.view, &mirror->map, &mirror->rules.physics, &mirror->inputs, mirror->team};
}

static void go_live(Mirror *mirror)
{
    /* After a repair, whatever the first snapshot does not hold is gone, or will be sent again. */
    for (int word = 0; word < SLOT_WORDS; word++)
        mirror->snapshots.updated.words[word] |= mirror->timeline.tracked.words[word];
    if (mirror->sync.is_new_match)
        mirror->render_tick = mirror->snapshots.view.tick;
    mirror->state = MIRROR_LIVE;
}

static bool take_snapshot(Mirror *mirror, const Message *message, int round_trip_ms, Millis now, Error *error)
{
    const SnapshotHeader *header = &message->snapshot;
    SnapshotReceiver *snapshots = &mirror->snapshots;
    int number = number_unwrap(header->number, SNAPSHOT_NUMBER_BITS, latest_tick(mirror) / SNAPSHOT_TICKS);
    if (mirror->state < MIRROR_WAITING || header->epoch != mirror->sync.epoch || number <= snapshots->newest)
        return true;
    if (number > MAX_TICK / SNAPSHOT_TICKS || !snapshot_read(snapshots, number, &(BitReader){.bytes = message->tail}) ||
        !slots_have(&snapshots->view.present, SLOT_STATUS))
        return error_set(error, "a snapshot is damaged");

    if (mirror->state == MIRROR_WAITING)
        go_live(mirror);
    int tick = snapshots->view.tick;
    mirror->counts.snapshots++;
    mirror->awaited_sequence = header->event_sequence;
    mirror->has_new_snapshot = true;
    lag_gauge_add(&mirror->lag, (double)(now - (Millis)tick * TICK_MS), now);
    input_sender_take_report(&mirror->inputs, header, tick, round_trip_ms, now);
    timeline_add_view(&mirror->timeline, &snapshots->view, &snapshots->updated, snapshots->is_complete);
    tape_take_view(&mirror->tape, &snapshots->view, &snapshots->updated, snapshots->is_complete);
    return true;
}

bool mirror_take(Mirror *mirror, const Message *message, int round_trip_ms, Millis now, Error *error)
{
    switch (message->kind) {
    case MESSAGE_SYNC:
        take_sync(mirror, &message->sync);
        return true;
    case MESSAGE_CHUNK:
        return take_chunk(mirror, message, now, error);
    case MESSAGE_EVENTS:
        return take_events(mirror, message, now, error);
    case MESSAGE_LAND_HASH:
        take_land_hash(mirror, &message->land_hash);
        return true;
    case MESSAGE_AMMO:
        memcpy(mirror->ammo[message->ammo.team], message->ammo.rounds, MAX_WEAPONS);
        return true;
    case MESSAGE_CHART:
        mirror->charts[message->chart.team] = message->chart.chart;
        return true;
    case MESSAGE_SNAPSHOT:
        return take_snapshot(mirror, message, round_trip_ms, now, error);
    default:
        return error_set(error, "a '%s' message was not expected", MESSAGE_TYPES[message->kind].name);
    }
}

/* It stops a little past the last thing known, and hangs back for a moment when an explosion is still on its way. */
static void run_render_clock(Mirror *mirror, Millis now, Millis elapsed)
{
    int newest = mirror->snapshots.view.tick;
    if (has_awaited_events(mirror))
        mirror->whole_tick = newest;
    double goal = ((double)now - mirror->lag.worst_ms - RENDER_MARGIN_MS) / TICK_MS;
    if (!has_awaited_events(mirror))
        goal = fmax(fmin(goal, mirror->whole_tick), goal - LONGEST_EVENT_WAIT_TICKS);
    double next = fmin(clock_follow(mirror->render_tick, goal, elapsed), newest + 3 * HEARTBEAT_TICKS);
    mirror->render_tick = fmax(mirror->render_tick, next);
}

static int controlled_team(const Mirror *mirror, TeamSet teams)
{
    int active = view_status(&mirror->snapshots.view)->active_team;
    if (active != NONE && teams & team_set(active))
        return active;
    return mirror->team != NONE && teams & team_set(mirror->team) && active != NONE ? mirror->team
           : teams                                                                  ? __builtin_ctz(teams)
                                                                                    : NONE;
}

void mirror_advance(Mirror *mirror, TeamSet teams, Millis now, Millis elapsed)
{
    mirror->timeline.scene.event_count = 0;
    if (mirror->state != MIRROR_LIVE)
        return;
    mirror->team = controlled_team(mirror, teams);
    run_render_clock(mirror, now, elapsed);
    input_sender_advance(&mirror->inputs, mirror->render_tick, now, elapsed);
    if (!timeline_has_map(&mirror->timeline))
        return;
    timeline_advance(&mirror->timeline, mirror->render_tick);
    Forecast forecast = forecast_of(mirror);
    if (mirror->has_new_snapshot)
        predictor_correct(&mirror->predictor, &forecast);
    mirror->has_new_snapshot = false;
    predictor_show(&mirror->predictor, &forecast, &mirror->timeline.scene, elapsed);
}

float mirror_charge(const Mirror *mirror)
{
    const InputSender *inputs = &mirror->inputs;
    const PilotView *pilot = view_pilot(&mirror->snapshots.view, mirror->team);
    if (!pilot || !(pilot->allowed_buttons & BUTTON_FIRE) || !inputs->is_running)
        return 0;
    int ticks = inputs->newest_tick - max_int(inputs->fire_tick, pilot->ready_tick) + 1;
    int full = mirror->rules.physics.charge_ticks;
    bool is_charging = inputs->controls.buttons & BUTTON_FIRE && !(inputs->taps & BUTTON_FIRE) &&
                       weapon_is_charged(weapon_get(inputs->controls.weapon)) &&
                       mirror->ammo[mirror->team][inputs->controls.weapon];
    return is_charging && ticks > 0 && ticks <= full ? (float)ticks / (float)full : 0;
}

void mirror_send(Mirror *mirror, Connection *connection, Millis now)
{
    if (mirror->needs_repair && !mirror->has_asked_for_repair) {
        connection_send(connection, &(Message){.kind = MESSAGE_REPAIR});
        mirror->has_asked_for_repair = true;
        mirror->counts.repairs++;
    }
    if (mirror->state == MIRROR_LIVE)
        input_sender_send(&mirror->inputs, connection, mirror->sync.epoch, &mirror->snapshots, now);
}

void mirror_disconnect(Mirror *mirror)
{
    mirror->state = MIRROR_EMPTY;
    mirror->needs_repair = false;
}

void mirror_destroy(Mirror *mirror)
{
    tape_stop(&mirror->tape, mirror->charts);
    buffer_destroy(&mirror->keyframe);
    buffer_destroy(&mirror->early_events);
    map_destroy(&mirror->map);
    timeline_destroy(&mirror->timeline);
}
