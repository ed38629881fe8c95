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
    return weapon->launch == LAUNCH_THROW;
}

bool weapon_has_fuse(const Weapon *weapon)
{
    const Shell *shell = shell_get(weapon->shell);
    return shell->triggers & TRIGGER_FUSE && shell->fuse_ticks == 0;
}

bool weapon_needs_target(const Weapon *weapon)
{
    return weapon->launch == LAUNCH_PLACE;
}

bool weapon_is_aimed(const Weapon *weapon)
{
    return weapon->launch == LAUNCH_THROW || weapon->launch == LAUNCH_HITSCAN;
}

int effect_body_count(const Effect *effect)
{
    const Spawn *spawn = &effect->spawn;
    return spawn->count ? spawn->count * (1 + effect_body_count(&shell_get(spawn->shell)->effect)) : 0;
}
