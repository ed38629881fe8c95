#include "draw/atlas.h"

#include "base/memory.h"
#include "draw/packing.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLACES = 16384,
    LARGEST_SHARED = 96 * 96, /* pixels. Larger pictures would waste much of a row */
    SHEETS_OF_LARGE_PICTURES = 4,
};

struct Atlas {
    SDL_Texture *sheet;
    Packing packing;
    int64_t large_pixels;
    int entry_count;
    bool is_crowded; /* it has turned a picture away */
    AtlasEntry entries[PLACES];
};

Atlas *atlas_create(void)
{
    return NEW(Atlas);
}

static void empty(Atlas *atlas)
{
    if (!atlas->entry_count)
        return;
    for (const AtlasEntry *entry = atlas->entries; entry < atlas->entries + PLACES; entry++)
        if (entry->texture && entry->texture != atlas->sheet)
            SDL_DestroyTexture(entry->texture);
    memset(atlas->entries, 0, sizeof atlas->entries);
    atlas->large_pixels = atlas->packing.count = atlas->entry_count = 0;
    atlas->is_crowded = false;
}

void atlas_destroy(Atlas *atlas)
{
    if (!atlas)
        return;
    empty(atlas);
    if (atlas->sheet)
        SDL_DestroyTexture(atlas->sheet);
    free(atlas);
}

static size_t place_of(const Atlas *atlas, uint64_t key)
{
    size_t place = key % PLACES;
    while (atlas->entries[place].key && atlas->entries[place].key != (key | 1))
        place = (place + 1) % PLACES;
    return place;
}

const AtlasEntry *atlas_find(const Atlas *atlas, uint64_t key)
{
    const AtlasEntry *entry = &atlas->entries[place_of(atlas, key)];
    return entry->key ? entry : NULL;
}

static void start_afresh(Canvas *canvas)
{
    Atlas *atlas = canvas->atlas;
    empty(atlas);
    int side = canvas->height > 800 ? 2048 : 1024;
    if (side <= atlas->packing.side)
        return;
    if (atlas->sheet)
        SDL_DestroyTexture(atlas->sheet);
    atlas->sheet = canvas_texture(canvas, side, side, SDL_BLENDMODE_BLEND);
    atlas->packing.side = side;
}

static SDL_Rect inked_area(const SDL_Surface *surface)
{
    Point low = {surface->w, surface->h};
    Point high = {-1, -1};
    for (int y = 0; y < surface->h; y++) {
        const uint32_t *row = surface_row(surface, y);
        for (int x = 0; x < surface->w; x++) {
            if (row[x] >> 24) {
                low = (Point){min_int(low.x, x), min_int(low.y, y)};
                high = (Point){max_int(high.x, x), y};
            }
        }
    }
    return high.x < 0 ? (SDL_Rect){0} : (SDL_Rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

/* Gives the entry a texture and an area of the size, if there is room. Large pictures may take up so many sheets. */
static bool reserve(Canvas *canvas, AtlasEntry *entry, Point size, int sheets)
{
    Atlas *atlas = canvas->atlas;
    int64_t pixels = (int64_t)size.x * size.y;
    Point corner = {0};
    if (!atlas->sheet || atlas->entry_count > PLACES / 2)
        return false;
    if (pixels <= LARGEST_SHARED) {
        if (!packing_place(&atlas->packing, size, &corner))
            return false;
        entry->texture = atlas->sheet;
    } else {
        if (atlas->large_pixels + pixels > (int64_t)sheets * atlas->packing.side * atlas->packing.side)
            return false;
        atlas->large_pixels += pixels;
        entry->texture = canvas_texture(canvas, size.x, size.y, SDL_BLENDMODE_BLEND);
    }
    entry->area = (SDL_Rect){corner.x, corner.y, size.x, size.y};
    return true;
}

static const AtlasEntry *store(Canvas *canvas, AtlasEntry entry, SDL_Surface *surface, SDL_Rect inked)
{
    Atlas *atlas = canvas->atlas;
    if (surface) {
        effort_count_picture(&canvas->effort, surface->w, surface->h);
        entry.shift = (SDL_Point){inked.x - surface->w / 2, inked.y - surface->h / 2};
        if (entry.area.w)
            SDL_UpdateTexture(entry.texture, &entry.area, surface_row(surface, inked.y) + inked.x, surface->pitch);
        SDL_FreeSurface(surface);
    }
    AtlasEntry *place = &atlas->entries[place_of(atlas, entry.key)];
    *place = entry;
    place->key |= 1;
    atlas->entry_count++;
    return place;
}

const AtlasEntry *atlas_add(Canvas *canvas, uint64_t key, SDL_Surface *surface)
{
    SDL_Rect inked = surface ? inked_area(surface) : (SDL_Rect){0};
    AtlasEntry entry = {key};
    if (!reserve(canvas, &entry, (Point){inked.w, inked.h}, SHEETS_OF_LARGE_PICTURES)) {
        start_afresh(canvas);
        reserve(canvas, &entry, (Point){inked.w, inked.h}, SHEETS_OF_LARGE_PICTURES);
    }
    return store(canvas, entry, surface, inked);
}

void atlas_offer(Canvas *canvas, uint64_t key, SDL_Surface *surface)
{
    SDL_Rect inked = surface ? inked_area(surface) : (SDL_Rect){0};
    AtlasEntry entry = {key};
    if (reserve(canvas, &entry, (Point){inked.w, inked.h}, SHEETS_OF_LARGE_PICTURES / 2)) {
        store(canvas, entry, surface, inked);
        return;
    }
    canvas->atlas->is_crowded = true;
    SDL_FreeSurface(surface);
}

bool atlas_takes_offers(const Atlas *atlas)
{
    return !atlas->is_crowded && packing_height(&atlas->packing) <= atlas->packing.side * 3 / 4;
}

void atlas_draw(Canvas *canvas, SDL_Texture *texture, SDL_Rect area, SDL_Point corner, Colour colour)
{
    SDL_Rect place = {corner.x, corner.y, area.w, area.h};
    if (colour.a == 0 || !canvas_spend(canvas, place))
        return;
    SDL_SetTextureColorMod(texture, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(texture, colour.a);
    SDL_RenderCopy(canvas->renderer, texture, &area, &place);
}
