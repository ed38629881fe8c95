#include "app/catalogue.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/map_file.h"
#include "files/rules_file.h"
#include "terrain/generator.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void offer(Catalogue *catalogue, const char *text)
{
    if (catalogue->count < MAX_OFFERS)
        catalogue->offers[catalogue->count++] = memcpy(memory_new(strlen(text) + 1, 1), text, strlen(text));
}

/* Either the INI files of the folder, or all the rest. */
static void offer_files(Catalogue *catalogue, const char *folder, bool wants_ini)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *dot = strrchr(name, '.');
        char path[MAX_PATH_LENGTH];
        TEXT_FORMAT(path, "%s/%s", folder, name);
        if (*name != '.' && (dot && strcasecmp(dot, ".ini") == 0) == wants_ini)
            offer(catalogue, path);
        free(entries[i]);
    }
    free(entries);
}

void catalogue_of_rules(Catalogue *catalogue, const char *own_folder)
{
    catalogue_destroy(catalogue);
    char name[MAX_BUILTIN_NAME];
    for (int i = 0; preset_name(i, name); i++)
        offer(catalogue, name);
    offer_files(catalogue, own_folder, true);
}

void catalogue_of_maps(Catalogue *catalogue, const char *own_folder, bool is_for_race)
{
    catalogue_destroy(catalogue);
    char name[MAX_BUILTIN_NAME];
    if (is_for_race)
        offer(catalogue, ALL_COURSES);
    for (int i = 0; is_for_race && course_name(i, name); i++)
        offer(catalogue, name);
    for (const Generator *generator = GENERATORS; generator->name; generator++)
        if (generator->is_for_race == is_for_race)
            offer(catalogue, generator->name);
    offer_files(catalogue, own_folder, false);
}

void catalogue_destroy(Catalogue *catalogue)
{
    while (catalogue->count)
        free(catalogue->offers[--catalogue->count]);
}

int catalogue_find(const Catalogue *catalogue, const char *label)
{
    size_t length = strcspn(label, ":");
    for (int i = 0; i < catalogue->count; i++) {
        const char *slash = strrchr(catalogue->offers[i], '/');
        const char *name = slash ? slash + 1 : catalogue->offers[i];
        if (strlen(name) == length && strncasecmp(name, label, length) == 0)
            return i;
    }
    return NONE;
}
