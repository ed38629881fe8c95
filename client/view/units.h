/* Units: their bodies, what they hold, and the tags over their heads. */
#pragma once

#include "view/effects.h"

void units_draw(const Effects *effects, const Frame *frame);

/* Gets ready the poses that a blast would put those in sight in. */
void units_foresee(const Frame *frame);

/* Over the darkness and the smoke. It is in unit_tags.c. */
void units_draw_tags(const Effects *effects, const Frame *frame);

/* A unit with its hat, for menus. */
void unit_draw_portrait(Canvas *canvas, const TeamLook *look, const char *pose, float scale, Spot at);

typedef struct Portrait {
    const char *pose;
    float scale;
    bool faces_left;
    const char *weapon; /* the key of the one that it holds, or NULL */
} Portrait;

void unit_draw_posed(Canvas *canvas, const TeamLook *look, Portrait portrait, Spot at);

/* The frames of two animations. Units with different numbers are out of step. */
const char *unit_idle_pose(float seconds, int number);
const char *unit_cheering_pose(float seconds);

/* Whether it may use its weapon now. */
bool unit_is_armed(const Scene *scene, int unit);

/* Where a unit aims, in radians. */
float unit_aim_radians(const Scene *scene, int unit);
