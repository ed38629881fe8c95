/* One player's inputs, waiting for their ticks. However many a client sends, exactly one counts for each tick. */
#pragma once

#include "proto/message.h"

typedef struct InputQueue {
    int32_t newest_tick;
    int32_t ticks[MAX_INPUT_LEAD + 1];
    Input inputs[MAX_INPUT_LEAD + 1];
    Input current;
    int32_t current_tick;
    Buttons late_presses; /* taps that came after their tick, and count on the next */

    bool has_lead;
    int32_t least_lead; /* since the last report */
} InputQueue;

/* `tick` is the last that the match has stepped. Returns false if the batch is malformed. */
bool input_queue_add(InputQueue *queue, const Message *batch, int tick);

/* Call once for each tick, in order. */
Input input_queue_take(InputQueue *queue, int tick);

/* Fills in what a snapshot says about inputs. */
void input_queue_report(InputQueue *queue, int tick, SnapshotHeader *header);
