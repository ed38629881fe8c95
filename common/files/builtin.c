#include "files/builtin.h"

#include "base/text.h"

#include <string.h>

bool builtin_name(const char *folder, const char *ending, int index, char name[MAX_BUILTIN_NAME])
{
    for (const Asset *asset = GAME_ASSETS; asset->name; asset++) {
        const char *dot = strrchr(asset->name, '.');
        const char *stem = strchr(asset->name, '/') + 1;
        if (strncmp(asset->name, folder, strlen(folder)) == 0 && strcmp(dot, ending) == 0 && index-- == 0) {
            text_format(name, MAX_BUILTIN_NAME, "%.*s", (int)(dot - stem), stem);
            return true;
        }
    }
    return false;
}
