#include "server/replica.h"

#include "proto/event_bits.h"

#include <string.h>

void replica_destroy(Replica *replica)
{
    parcel_release(&replica->keyframe);
    parcel_release(&replica->art);
}

void replica_reset(Replica *replica, ReplicaState state)
{
    parcel_release(&replica->keyframe);
    replica->state = state;
    if (state == REPLICA_BLANK)
        memset(&replica->inputs, 0, sizeof replica->inputs);
}

static void begin(Replica *replica, Connection *connection, Parcel *keyframe, Sync sync)
{
    parcel_release(&replica->keyframe);
    replica->keyframe = parcel_hold(keyframe);
    replica->keyframe_sent = 0;
    replica->epoch = sync.epoch = low_bits_of(replica->epoch + 1, EPOCH_BITS);
    connection_send(connection, &(Message){MESSAGE_SYNC, .sync = sync});
}

void replica_begin(Replica *replica, Connection *connection, Parcel *keyframe, const Game *game)
{
    begin(
        replica, connection, keyframe,
        (Sync){.tick = game->match.world.tick, .is_new_match = replica->state == REPLICA_BLANK, .match_id = game->id});
    replica->state = REPLICA_FOLLOWING;
    replica->event_sequence = 0;
    replica->ammo_known = 0;
    replica->has_charts = false;
    memset(&replica->snapshots, 0, sizeof replica->snapshots);
}

void replica_begin_preview(Replica *replica, Connection *connection, Parcel *keyframe)
{
    begin(replica, connection, keyframe, (Sync){.is_preview = true});
    replica->state = REPLICA_PREVIEWING;
}

void replica_begin_art(Replica *replica, Parcel *art)
{
    parcel_release(&replica->art);
    replica->art = parcel_hold(art);
    replica->art_sent = 0;
}

void replica_send_bulk(Replica *replica, Connection *connection)
{
    const Parcel *keyframe = replica->keyframe;
    if (keyframe && keyframe->is_ready &&
        connection_send_chunks(connection, MESSAGE_CHUNK, buffer_bytes(&keyframe->bytes), &replica->keyframe_sent))
        parcel_release(&replica->keyframe);
    if (replica->art && !replica->keyframe &&
        connection_send_chunks(connection, MESSAGE_ART, parcel_bytes(replica->art), &replica->art_sent))
        parcel_release(&replica->art);
}

static void send_batch(Replica *replica, Connection *connection, int tick, BitWriter *writer)
{
    bits_write(writer, 0, 1);
    replica->event_sequence = low_bits_of(replica->event_sequence + 1, EVENT_SEQUENCE_BITS);
    connection_send(connection,
                    &(Message){MESSAGE_EVENTS, .events = {replica->event_sequence, low_bits_of(tick, TICK_BITS)},
                               .tail = bits_written(writer)});
    writer->position = 0;
}

static void send_events(Replica *replica, Connection *connection, const Game *game, Audience audience)
{
    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    int tick = game->match.world.tick;
    for (int i = 0; i < game_news_count(game); i++) {
        const News *news = game_news(game, i);
        if (!audience_sees(audience, news->seen_by, game->view.all_teams))
            continue;
        bits_write(&writer, 1, 1);
        bits_write_ranged(&writer, tick - news->tick, 0, SNAPSHOT_TICKS - 1);
        event_write(&news->event, &writer);
        if (writer.position / 8 + MAX_EVENT_BYTES + 2 > sizeof tail)
            send_batch(replica, connection, tick, &writer);
    }
    if (writer.position)
        send_batch(replica, connection, tick, &writer);
}

static void send_ammo(Replica *replica, Connection *connection, const World *world, TeamSet teams)
{
    for (int team = 0; team < world->team_count; team++) {
        const int8_t *ammo = world->teams[team].ammo;
        if (!(teams & team_set(team)) ||
            (replica->ammo_known & team_set(team) && memcmp(replica->ammo[team], ammo, MAX_WEAPONS) == 0))
            continue;
        Message message = {MESSAGE_AMMO, .ammo = {.team = team, .count = WEAPON_COUNT}};
        memcpy(message.ammo.rounds, ammo, MAX_WEAPONS);
        memcpy(replica->ammo[team], ammo, MAX_WEAPONS);
        replica->ammo_known |= team_set(team);
        connection_send(connection, &message);
    }
}

static void send_charts(Replica *replica, Connection *connection, const Match *match)
{
    for (int team = 0; team < match->world.team_count; team++)
        connection_send(connection, &(Message){MESSAGE_CHART, .chart = {team, match->standings[team].chart}});
    replica->has_charts = true;
}

static void send_snapshot(Replica *replica, Connection *connection, Edition *edition, Audience audience)
{
    const Game *game = edition->game;
    int tick = game->match.world.tick;
    bool has_news = snapshot_prepare(&replica->snapshots, &game->view, audience);
    if (!has_news && tick - replica->last_snapshot_tick < HEARTBEAT_TICKS)
        return;
    replica->last_snapshot_tick = tick;

    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    snapshot_write(&replica->snapshots, &game->view.view, &game->history, &edition->deltas, &writer);
    Message message = {
        MESSAGE_SNAPSHOT,
        .snapshot = {replica->epoch, low_bits_of(tick / SNAPSHOT_TICKS, SNAPSHOT_NUMBER_BITS), replica->event_sequence},
        .tail = bits_written(&writer),
    };
    input_queue_report(&replica->inputs, tick, &message.snapshot);
    connection_send(connection, &message);
}

void replica_publish(Replica *replica, Connection *connection, Edition *edition, Audience audience)
{
    const Game *game = edition->game;
    if (replica->state != REPLICA_FOLLOWING)
        return;
    send_events(replica, connection, game, audience);
    if (replica->keyframe)
        return;
    if (edition->has_land_hash)
        connection_send(connection,
                        &(Message){MESSAGE_LAND_HASH,
                                   .land_hash = {edition->land_hash, low_bits_of(game->match.world.tick, TICK_BITS)}});
    if (game->match.phase == PHASE_OVER && !replica->has_charts)
        send_charts(replica, connection, &game->match);
    send_ammo(replica, connection, &game->match.world, audience.teams);
    send_snapshot(replica, connection, edition, audience);
}

bool replica_take_inputs(Replica *replica, const Message *batch, int tick)
{
    if (replica->state != REPLICA_FOLLOWING || batch->inputs.epoch != replica->epoch)
        return true;
    snapshot_acknowledge(&replica->snapshots,
                         number_unwrap(batch->inputs.newest_snapshot, SNAPSHOT_NUMBER_BITS, tick / SNAPSHOT_TICKS),
                         (uint32_t)batch->inputs.earlier_snapshots);
    return input_queue_add(&replica->inputs, batch, tick);
}
