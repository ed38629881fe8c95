#include "server/input_queue.h"

#include "base/field_bits.h"
#include "proto/snapshot.h"

enum {
    HOLD_TICKS = 25, /* an input stands for this long when no other comes */
    TAPS = BUTTON_JUMP | BUTTON_HIGH_JUMP | BUTTON_FIRE | BUTTON_CANCEL,
};

static void add_one(InputQueue *queue, const Input *input, int input_tick, int tick)
{
    if (input_tick <= queue->newest_tick)
        return;
    int lead = input_tick - tick - 1;
    queue->least_lead = queue->has_lead ? min_int(queue->least_lead, lead) : lead;
    queue->has_lead = true;
    if (lead >= MAX_INPUT_LEAD)
        return;

    queue->newest_tick = input_tick;
    if (lead < 0) {
        queue->late_presses |= input->buttons & ~queue->current.buttons & TAPS;
        queue->current = *input;
        queue->current_tick = tick;
    } else {
        queue->ticks[input_tick % COUNT_OF(queue->ticks)] = input_tick;
        queue->inputs[input_tick % COUNT_OF(queue->ticks)] = *input;
    }
}

bool input_queue_add(InputQueue *queue, const Message *batch, int tick)
{
    BitReader reader = {.bytes = batch->tail};
    int first_tick = number_unwrap(batch->inputs.first_tick, TICK_BITS, tick);
    Input input = {0};
    for (int i = 0; i < batch->inputs.count; i++) {
        if (!fields_read_delta(INPUT_FIELDS, &input, &reader))
            return false;
        add_one(queue, &input, first_tick + i, tick);
    }
    return bits_unread(&reader).size == 0;
}

Input input_queue_take(InputQueue *queue, int tick)
{
    int place = tick % COUNT_OF(queue->ticks);
    if (queue->ticks[place] == tick) {
        queue->current = queue->inputs[place];
        queue->current_tick = tick;
    }
    Input input = queue->current;
    input.buttons |= queue->late_presses;
    queue->late_presses = 0;
    /* A player who has gone quiet must neither walk off a cliff nor fire. */
    if (tick - queue->current_tick > HOLD_TICKS)
        input.buttons = BUTTON_CANCEL;
    return input;
}

void input_queue_report(InputQueue *queue, int tick, SnapshotHeader *header)
{
    header->newest_input = queue->newest_tick - tick;
    header->has_lead = queue->has_lead;
    header->input_lead = queue->least_lead;
    queue->has_lead = false;
}
