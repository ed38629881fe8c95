/* A theme is the look of a map: the folder of its art, and its colours. */
#pragma once

#include "draw/colour.h"
#include "terrain/map.h"

typedef struct Theme {
    char folder[MAX_THEME_NAME + 8];
    Colour sky_top, sky_bottom;
    Colour rim_light, rim, rim_shade;
    Colour outline, soil;
    Colour water_light, water, water_deep;
} Theme;

/* The layout's theme. If it names none that exists, its scenery seed picks one. */
Theme theme_for(const Layout *layout);
