/* Scenery on the surface. It is only drawn, and goes when the land under it does. */
#pragma once

#include "view/frame.h"

enum {
    MAX_PROPS = 1024
};

typedef struct Prop {
    Point foot;
    int32_t kind;
    bool is_mirrored;
} Prop;

typedef struct Props {
    int32_t count;
    Prop items[MAX_PROPS];
} Props;

/* From the backing, so that everyone has the same, whenever they joined. */
void props_place(Props *props, const Map *map);
void props_draw(const Props *props, const Frame *frame);

/* Gets one of them ready, in sight or not: another in each frame. */
void props_foresee(const Props *props, const Frame *frame);
