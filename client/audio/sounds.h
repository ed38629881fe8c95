/* Every sound of the game. sound_table.c and weapon_sounds.c hold their recipes. */
#pragma once

#include "audio/recipe.h"
#include "sim/weapon.h"

typedef enum Sound {
    NO_SOUND,

    /* Loops. */
    SOUND_FIRE,
    SOUND_JET,
    SOUND_HOVER,
    SOUND_WIND,
    SOUND_CHARGE,
    SOUND_MISSILE,
    SOUND_WHISTLE,
    SOUND_DIGGING,
    SOUND_CLOCKWORK,
    SOUND_HISS,
    LOOP_END,

    SOUND_POP = LOOP_END,
    SOUND_BANG,
    SOUND_BOOM,
    SOUND_THUNDER,
    SOUND_BULLET,
    SOUND_IGNITE,
    SOUND_EARTH,
    SOUND_FIZZLE,
    SOUND_CLINK,
    SOUND_THUD,
    SOUND_SPLAT,
    SOUND_FUSE_TICK,
    SOUND_MINE_BEEP,
    SOUND_SPLASH,
    SOUND_PLANE,
    SOUND_APPEAR,
    SOUND_FOUND,
    SOUND_HEALED,

    SOUND_STEP,
    SOUND_JUMP,
    SOUND_LAND,
    SOUND_HOOK,
    SOUND_ROPE_MISS,
    SOUND_CANOPY,
    SOUND_POOF,
    SOUND_CRASH,

    SOUND_HELLO,
    SOUND_READY,
    SOUND_CHATTER,
    SOUND_OOF,
    SOUND_OUCH,
    SOUND_WAIL,
    SOUND_FAREWELL,
    SOUND_GURGLE,
    SOUND_CHEER,

    SOUND_MENU_MOVE,
    SOUND_MENU_CONFIRM,
    SOUND_MENU_BACK,
    SOUND_REFUSED,
    SOUND_YOUR_TURN,
    SOUND_TIMER,
    SOUND_COUNTDOWN,
    SOUND_GO,
    SOUND_CHECKPOINT,
    SOUND_GOAL,
    SOUND_SUDDEN_DEATH,
    SOUND_VICTORY,
    SOUND_DEFEAT,

    /* The music's instruments. */
    SOUND_MARIMBA,
    SOUND_OCARINA,
    SOUND_CHIME,
    SOUND_PLUCK,
    SOUND_BASS,
    SOUND_SHAKER,

    /* The rows of WEAPON_SOUNDS follow. */
    SOUND_FIRST_WEAPON,
    MAX_SOUNDS = SOUND_FIRST_WEAPON + MAX_WEAPONS,
} Sound;

extern const Recipe SOUNDS[SOUND_FIRST_WEAPON];

/* Each is named by its weapon's key. */
extern const Recipe WEAPON_SOUNDS[];
extern const int WEAPON_SOUND_COUNT;

/* NULL for a number that no sound has. */
const Recipe *sound_recipe(Sound sound);

/* NO_SOUND if the table has no row for it. */
Sound sound_of_weapon(const Weapon *weapon);
