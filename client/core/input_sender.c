#include "core/input_sender.h"

#include "base/field_bits.h"

#include <math.h>

enum {
    SEND_TICKS = 2,
    LONGEST_SEND_GAP_MS = 60,
    SAFETY_MS = 22,
};

void input_sender_set_controls(InputSender *sender, const Input *controls)
{
    sender->taps |= controls->buttons & ~sender->controls.buttons;
    sender->controls = *controls;
}

void input_sender_stop(InputSender *sender)
{
    sender->is_running = false;
    sender->lag = (LagGauge){0};
}

static double goal_tick(const InputSender *sender, Millis now)
{
    return ((double)now + sender->lag.worst_ms + SAFETY_MS) / TICK_MS;
}

void input_sender_take_report(InputSender *sender, const SnapshotHeader *header, int tick, int round_trip_ms,
                              Millis now)
{
    if (!sender->is_running) {
        lag_gauge_add(&sender->lag, (double)((Millis)(tick + SEND_TICKS + 1) * TICK_MS + round_trip_ms - now), now);
        sender->is_running = true;
        sender->clock = goal_tick(sender, now);
        sender->first_tick = sender->newest_tick = sender->acknowledged_tick = sender->sent_tick = (int)sender->clock;
        return;
    }
    sender->acknowledged_tick = clamp_int(tick + header->newest_input, sender->acknowledged_tick, sender->newest_tick);
    if (!header->has_lead)
        return;
    /* Worked out from when that input was made, so that the time that the report took to come back plays no part. */
    int about = max_int(sender->acknowledged_tick, sender->newest_tick - INPUT_MEMORY + 1);
    if (header->input_lead >= MAX_INPUT_LEAD)
        input_sender_stop(sender); /* so far ahead that it is best to start again */
    else if (about > sender->first_tick)
        lag_gauge_add(&sender->lag,
                      (double)((Millis)(about - header->input_lead) * TICK_MS - sender->made_ms[about % INPUT_MEMORY]),
                      now);
}

void input_sender_advance(InputSender *sender, double render_tick, Millis now, Millis elapsed)
{
    if (!sender->is_running)
        return;
    sender->clock = clock_follow(sender->clock, goal_tick(sender, now), elapsed);
    sender->newest_tick = max_int(sender->newest_tick, (int)sender->clock - INPUT_MEMORY);
    while (sender->newest_tick < (int)sender->clock) {
        int tick = ++sender->newest_tick;
        Input *input = &sender->inputs[tick % INPUT_MEMORY];
        *input = sender->controls;
        input->buttons |= sender->taps;
        input->view_lag_ticks = clamp_int(tick - (int)lround(render_tick), 0, MAX_REWIND_TICKS);
        sender->made_ms[tick % INPUT_MEMORY] = now - (Millis)((sender->clock - tick) * TICK_MS);
        sender->fire_tick = sender->taps & BUTTON_FIRE ? tick : sender->fire_tick;
        sender->taps = 0;
    }
}

void input_sender_send(InputSender *sender, Connection *connection, int epoch, const SnapshotReceiver *snapshots,
                       Millis now)
{
    if (!sender->is_running ||
        (sender->newest_tick - sender->sent_tick < SEND_TICKS && now - sender->sent_ms < LONGEST_SEND_GAP_MS))
        return;
    sender->sent_tick = sender->newest_tick;
    sender->sent_ms = now;

    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    int first = max_int(sender->acknowledged_tick, sender->newest_tick - MAX_PACKET_INPUTS) + 1;
    for (int tick = first; tick <= sender->newest_tick; tick++)
        fields_write_delta(INPUT_FIELDS, input_sender_at(sender, tick),
                           tick == first ? &(Input){0} : input_sender_at(sender, tick - 1), &writer);
    InputBatch batch = {epoch, low_bits_of(snapshots->newest, SNAPSHOT_NUMBER_BITS), (int32_t)snapshots->earlier,
                        low_bits_of(first, TICK_BITS), sender->newest_tick - first + 1};
    connection_send(connection, &(Message){MESSAGE_INPUTS, .inputs = batch, .tail = bits_written(&writer)});
}
