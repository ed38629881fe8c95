#include "view/theme.h"

#include "base/text.h"
#include "draw/svg.h"
#include "files/ini_file.h"

static const Field COLOURS[] = {
    {AT(Theme, sky_top)},
    {AT(Theme, sky_bottom)},
    {AT(Theme, rim_light)},
    {AT(Theme, rim)},
    {AT(Theme, rim_shade)},
    {AT(Theme, outline)},
    {AT(Theme, soil)},
    {AT(Theme, water_light)},
    {AT(Theme, water)},
    {AT(Theme, water_deep)},
    {0},
};

static bool take_entry(void *theme, const IniEntry *entry, Error *error)
{
    for (const Field *field = COLOURS; field->name; field++)
        if (text_same_name(field->name, entry->key) &&
            !colour_parse(entry->value, (Colour *)((char *)theme + field->offset)))
            return error_set(error, "expected a colour such as #3f97ea");
    return true;
}

Theme theme_for(const Layout *layout)
{
    static const char *const open_air[] = {"meadow", "canyon", "meadow", "tundra", "ember"};
    const char *name = layout->theme;
    if (!asset_find(ART_ASSETS, "themes/%s/theme.ini", name))
        name = layout_find_zone(layout, ZONE_GOAL) ? "grotto" : open_air[layout->scenery_seed % COUNT_OF(open_air)];

    Theme theme = {0};
    TEXT_FORMAT(theme.folder, "themes/%s", name);
    const Asset *file = asset_find(ART_ASSETS, "%s/theme.ini", theme.folder);
    ini_read_text(file->name, file->data, take_entry, &theme, &(Error){0});
    return theme;
}
