/* Darkness, with soft-edged holes where there is light. It is only a picture: the server sends nothing that is in it.
 */
#pragma once

#include "view/effects.h"

typedef struct Gloom {
    SDL_Texture *texture;
    int width, height; /* in samples */
    float *light;
    float depth;            /* 0 by day and 1 by night; it eases between them */
    float beams[MAX_UNITS]; /* radians, eased */
} Gloom;

void gloom_draw(Gloom *gloom, const Effects *effects, const Frame *frame);
void gloom_destroy(Gloom *gloom);
