/* The inputs that lead from a saved match's checkpoint to where it stood last. Only the build that logged them can be
 * sure to get the same match from them, so each batch ends with a digest that shows whether it did. */
#pragma once

#include "base/bits.h"
#include "rules/match.h"
#include "stored/record_file.h"

enum {
    MAX_LOGGED_TICKS = TICKS_PER_SECOND / 2
};

/* A zeroed one is empty. */
typedef struct InputLog {
    int32_t ticks;
    size_t position; /* in bits */
    Inputs last;
    uint8_t bits[MAX_LOGGED_TICKS * MAX_TEAMS * 24];
} InputLog;

/* For each call of match_add_team, and of match_step. */
void input_log_add_team(InputLog *log, int alliance);
void input_log_add_tick(InputLog *log, const Inputs *inputs, int team_count);
/* Adds the batch, if there is one, to `out` as a record, and leaves the log empty. */
void input_log_close(InputLog *log, char kind, const Match *match, Buffer *out);

/* Steps the match through a batch. If that fails, the match is of no more use. `events` is scratch space. */
bool input_log_play(const FileRecord *batch, Match *match, Map *map, Events *events);
