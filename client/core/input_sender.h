/* Turns the player's controls into one input a tick, far enough ahead of the server to arrive in time. */
#pragma once

#include "core/lag_gauge.h"
#include "proto/connection.h"
#include "proto/snapshot.h"

enum {
    INPUT_MEMORY = 256
};

typedef struct InputSender {
    bool is_running;
    double clock; /* in ticks */
    LagGauge lag; /* the server's time at an input's arrival, less ours at its making */
    int32_t first_tick, newest_tick, acknowledged_tick, sent_tick;
    int32_t fire_tick; /* of the last press of that button */
    Millis sent_ms;
    Input controls;
    Buttons taps; /* pressed since the last input was made, however briefly */
    Input inputs[INPUT_MEMORY];
    Millis made_ms[INPUT_MEMORY];
} InputSender;

void input_sender_set_controls(InputSender *sender, const Input *controls);
void input_sender_stop(InputSender *sender);

/* With each snapshot. The first starts the clock. */
void input_sender_take_report(InputSender *sender, const SnapshotHeader *header, int tick, int round_trip_ms,
                              Millis now);

/* Makes the inputs that are due. */
void input_sender_advance(InputSender *sender, double render_tick, Millis now, Millis elapsed);

/* Sends those that the server lacks, when that is due, with the news of which snapshots have come. */
void input_sender_send(InputSender *sender, Connection *connection, int epoch, const SnapshotReceiver *snapshots,
                       Millis now);

static inline const Input *input_sender_at(const InputSender *sender, int tick)
{
    return &sender->inputs[tick % INPUT_MEMORY];
}
