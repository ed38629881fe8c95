#include "audio/sounds.h"

#include <string.h>

const Recipe *sound_recipe(Sound sound)
{
    if (sound < SOUND_FIRST_WEAPON)
        return SOUNDS[sound].name ? &SOUNDS[sound] : NULL;
    int row = (int)sound - SOUND_FIRST_WEAPON;
    return row < WEAPON_SOUND_COUNT ? &WEAPON_SOUNDS[row] : NULL;
}

Sound sound_of_weapon(const Weapon *weapon)
{
    for (int row = 0; row < WEAPON_SOUND_COUNT; row++)
        if (strcmp(WEAPON_SOUNDS[row].name, weapon->key) == 0)
            return (Sound)(SOUND_FIRST_WEAPON + row);
    return NO_SOUND;
}
