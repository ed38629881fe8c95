/* A fuzzer's input as a run of messages, each with who sends it and how long to wait afterwards. */
#pragma once

#include "link/clock.h"
#include "proto/connection.h"

enum {
    SCRIPT_SPEAKERS = 3
};

typedef enum Pause {
    PAUSE_NONE,
    PAUSE_STEP,
    PAUSE_SNAPSHOT,
    PAUSE_LONG,
    PAUSE_COUNT,
} Pause;

typedef struct Line {
    int speaker;
    Millis pause_ms;
    Bytes bytes;
} Line;

void script_add(Buffer *script, int speaker, const Message *message, Pause pause);
Line script_next(Bytes *rest);

/* A line that is a valid message goes as a real one would, sealed if it must be. Anything else goes as it is. */
void line_send(const Line *line, Side sender, Connection *connection, Peer *peer);
