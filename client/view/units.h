/* Units: their bodies, what they hold, and the tags over their heads. */
#pragma once

#include "view/effects.h"

void units_draw(const Effects *effects, const Frame *frame);

/* Over the darkness and the smoke. */
void units_draw_tags(const Effects *effects, const Frame *frame);

/* A unit with its hat, for menus. */
void unit_draw_portrait(Canvas *canvas, const TeamLook *look, const char *pose, float scale, Spot at);

/* Whether it may use its weapon now. */
bool unit_is_armed(const Scene *scene, int unit);

/* Where a unit aims, in radians. */
float unit_aim_radians(const Scene *scene, int unit);
