/* A small picture of a whole map, for the minimap and the lobby. */
#pragma once

#include "draw/canvas.h"
#include "view/theme.h"

typedef struct Thumbnail {
    SDL_Texture *texture;
    int width, height;
    int32_t map_serial, texture_serial;
    int32_t water_level;
    Rect stale; /* of the world */
} Thumbnail;

/* Has this part of the world painted again. */
void thumbnail_disturb(Thumbnail *thumbnail, Rect world);

/* The largest box of the map's shape that fits in the middle of `room`. */
Box thumbnail_fit(const Scene *scene, Box room);

void thumbnail_draw(Thumbnail *thumbnail, Canvas *canvas, const Scene *scene, int water_level, Box box);
void thumbnail_destroy(Thumbnail *thumbnail);
