/* Events as bits: each kind sends only its own fields. */
#pragma once

#include "base/bits.h"
#include "base/field.h"
#include "sim/events.h"

enum {
    MAX_EVENT_BYTES = 16
};

const char *event_kind_name(int kind);
const Field *event_fields(EventKind kind);

void event_write(const Event *event, BitWriter *writer);
bool event_read(Event *event, BitReader *reader);
