#include "sim/weapon.h"

#include "base/text.h"

const char *family_name(int family)
{
    static const char *const names[FAMILY_COUNT] = {"Launched", "Thrown", "Guns",    "Close",    "Placed",
                                                    "Steered",  "Sky",    "Terrain", "Movement", "Turn"};
    return names[family];
}

const char *weapon_key(int weapon)
{
    return weapon < WEAPON_COUNT ? WEAPONS[weapon].key : "";
}

const char *shell_key(int shell)
{
    return shell < SHELL_COUNT ? SHELLS[shell].key : "";
}

int weapon_find(const char *key, Error *error)
{
    NearestName nearest = {.typed = key};
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (text_same_name(WEAPONS[weapon].key, key))
            return weapon;
        nearest_name_offer(&nearest, WEAPONS[weapon].key);
    }
    error_set(error, "unknown weapon '%.60s'; did you mean '%s'?", key, nearest.name);
    return NONE;
}

bool weapon_is_charged(const Weapon *weapon)
{
    return weapon->launch == LAUNCH_THROW && !weapon->speed;
}

bool weapon_has_fuse(const Weapon *weapon)
{
    const Shell *shell = shell_get(weapon->shell);
    return shell->triggers & TRIGGER_FUSE && shell->fuse_ticks == 0;
}

bool weapon_needs_target(const Weapon *weapon)
{
    return weapon->launch == LAUNCH_PLACE || weapon->launch == LAUNCH_STRIKE ||
           shell_get(weapon->shell)->drives & DRIVE_HOME;
}

bool weapon_is_aimed(const Weapon *weapon)
{
    bool is_fixed = weapon->arc.lowest == weapon->arc.highest && weapon->arc.lowest != 0;
    return !is_fixed && (weapon->launch == LAUNCH_THROW || weapon->launch == LAUNCH_HITSCAN ||
                         weapon->launch == LAUNCH_MELEE || weapon->effect.gear.mode == MOVE_ROPE);
}

static bool shell_does_harm(const Shell *shell);

static bool effect_does_harm(const Effect *effect)
{
    return effect->blast.damage || effect->blow.reach || effect->poison_radius ||
           (effect->spawn.count && shell_does_harm(shell_get(effect->spawn.shell)));
}

static bool shell_does_harm(const Shell *shell)
{
    return effect_does_harm(&shell->effect) || effect_does_harm(&shell->pulse.effect);
}

bool weapon_does_harm(const Weapon *weapon)
{
    return effect_does_harm(&weapon->effect) || shell_does_harm(shell_get(weapon->shell));
}

bool weapon_is_guided(const Weapon *weapon)
{
    return shell_get(weapon->shell)->triggers & TRIGGER_REMOTE && !weapon->keeps_turn;
}

Angle weapon_elevation(const Weapon *weapon, Angle elevation)
{
    return weapon->arc.lowest || weapon->arc.highest ? clamp_int(elevation, weapon->arc.lowest, weapon->arc.highest)
                                                     : elevation;
}

int shell_with_gift(Gift gift)
{
    int shell = NO_SHELL;
    while (SHELLS[shell].gift != gift)
        shell++;
    return shell;
}

int effect_body_count(const Effect *effect)
{
    const Spawn *spawn = &effect->spawn;
    return spawn->count ? spawn->count * (1 + effect_body_count(&shell_get(spawn->shell)->effect)) : 0;
}
