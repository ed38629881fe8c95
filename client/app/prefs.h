/* The player's settings, kept in settings.ini. */
#pragma once

#include "input/bindings.h"
#include "proto/roster.h"

typedef struct Prefs {
    char name[NAME_BYTES];
    TeamLook look;
    BotLevel bot_level;

    bool full_screen;
    int32_t interface_percent;
    bool colour_blind, shake, flashes;

    int32_t effects_volume, music_volume;
    int32_t replay_mib;
    int32_t lessons_learnt;
    Bindings bindings;

    bool is_read_only; /* the file is damaged and could not be moved, so it must not be replaced */
} Prefs;

extern const Field PREF_FIELDS[];

/* A missing file gives the defaults. So does a damaged one, which is set aside; the error then says so. */
bool prefs_load(Prefs *prefs, const char *folder, Error *error);
bool prefs_save(const Prefs *prefs, const char *folder, Error *error);
