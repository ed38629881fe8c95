/* A match in the room "test" that its server keeps saving. */
#pragma once

#include "support/kept.h"
#include "support/scratch.h"

#include <sys/types.h>

#define MATCHES scratch_path("data/matches")
#define REPLAYS scratch_path("data/replays")

enum {
    RETURN_MS = 6000
};

/* Two busy players and a bot, a while after the countdown. */
Sandbox *sandbox_saving(void);
Sandbox *sandbox_saving_own_map(GamePlan *plan);

uint64_t live_hash(Sandbox *sandbox);

/* Runs until a resumed match goes on, and all its players see it. */
void await_return(Sandbox *sandbox);
void run_to_next_write(Sandbox *sandbox);

/* What follows the mark and the version of a saved match. */
Bytes saved_records(const Buffer *file);

/* Adds it to the save of a stopped server, where the last room counts. */
void replace_saved_room(const SavedRoom *room);

/* It changes when a checkpoint replaces the file. */
ino_t inode_of_save(void);

int saved_tick(void);
void assert_save_is_the_live_match(Sandbox *sandbox);
