/* Keeps pictures, each added when it is first drawn: the small on one texture, and the large on their own. When it is
 * full it starts afresh. */
#pragma once

#include "draw/canvas.h"

typedef struct AtlasEntry {
    uint64_t key;
    SDL_Texture *texture;
    SDL_Rect area;   /* without its clear margins; empty if there is nothing to draw */
    SDL_Point shift; /* from the picture's centre to the area's corner */
} AtlasEntry;

Atlas *atlas_create(void);
void atlas_destroy(Atlas *atlas);

/* NULL if it has to be added. Entries are good until the next addition. */
const AtlasEntry *atlas_find(const Atlas *atlas, uint64_t key);

/* Frees the surface, which may be NULL. */
const AtlasEntry *atlas_add(Canvas *canvas, uint64_t key, SDL_Surface *surface);

/* Like atlas_add, for a picture that is not needed yet: it is dropped if there is no room to spare. Ask first, to save
 * making it. */
void atlas_offer(Canvas *canvas, uint64_t key, SDL_Surface *surface);
bool atlas_takes_offers(const Atlas *atlas);

/* Draws an entry's area, or a part of it. The colour multiplies the picture's own. */
void atlas_draw(Canvas *canvas, SDL_Texture *texture, SDL_Rect area, SDL_Point corner, Colour colour);
