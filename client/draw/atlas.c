#include "draw/atlas.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLACES = 16384,
    MAX_SHELVES = 256,
    SHELF_STEP = 8, /* pictures of about the same height share a shelf */
};

typedef struct Shelf {
    int y, height, used;
} Shelf;

struct Atlas {
    SDL_Texture *texture;
    int width, height;
    int shelf_count, entry_count;
    bool is_crowded; /* it has turned a picture away */
    Shelf shelves[MAX_SHELVES];
    AtlasEntry entries[PLACES];
};

Atlas *atlas_create(void)
{
    return NEW(Atlas);
}

void atlas_destroy(Atlas *atlas)
{
    if (atlas && atlas->texture)
        SDL_DestroyTexture(atlas->texture);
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
    if (atlas->entry_count)
        memset(atlas->entries, 0, sizeof atlas->entries);
    atlas->shelf_count = atlas->entry_count = 0;
    atlas->is_crowded = false;
    SDL_RendererInfo info;
    int width = canvas->height > 1100 ? 4096 : 2048;
    if (SDL_GetRendererInfo(canvas->renderer, &info) == 0 && info.max_texture_width)
        width = min_int(width, min_int(info.max_texture_width, info.max_texture_height));
    int height = canvas->height > 800 ? width : width / 2;
    if (width * height <= atlas->width * atlas->height)
        return;
    if (atlas->texture)
        SDL_DestroyTexture(atlas->texture);
    atlas->texture = canvas_texture(canvas, width, height, SDL_BLENDMODE_BLEND);
    atlas->width = width;
    atlas->height = height;
}

/* The shortest shelf with room for the size, of those that are no taller than `tallest`. NONE if there is none. */
static int find_shelf(const Atlas *atlas, Point size, int tallest)
{
    int best = NONE;
    for (int i = 0; i < atlas->shelf_count; i++) {
        const Shelf *shelf = &atlas->shelves[i];
        if (shelf->height >= size.y && shelf->height <= tallest && shelf->used + size.x <= atlas->width) {
            best = i;
            tallest = shelf->height - 1;
        }
    }
    return best;
}

static int shelves_height(const Atlas *atlas)
{
    const Shelf *end = atlas->shelves + atlas->shelf_count;
    return atlas->shelf_count ? end[-1].y + end[-1].height : 0;
}

/* A shelf that is much too tall is the last resort. */
static bool find_room(Atlas *atlas, SDL_Rect *area)
{
    int height = (area->h + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    bool can_add =
        atlas->shelf_count < MAX_SHELVES && area->w <= atlas->width && shelves_height(atlas) + height <= atlas->height;
    int found = find_shelf(atlas, (Point){area->w, area->h}, can_add ? height + height / 4 : atlas->height);
    if (found == NONE && !can_add)
        return false;
    if (found == NONE) {
        found = atlas->shelf_count;
        atlas->shelves[found] = (Shelf){shelves_height(atlas), height, 0};
        atlas->shelf_count++;
    }
    Shelf *shelf = &atlas->shelves[found];
    area->x = shelf->used;
    area->y = shelf->y;
    shelf->used += area->w;
    return true;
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

static bool reserve(Atlas *atlas, SDL_Rect *area)
{
    return atlas->texture && atlas->entry_count <= PLACES / 2 && find_room(atlas, area);
}

static const AtlasEntry *store(Canvas *canvas, uint64_t key, SDL_Surface *surface, SDL_Rect inked, SDL_Rect area)
{
    Atlas *atlas = canvas->atlas;
    AtlasEntry *entry = &atlas->entries[place_of(atlas, key)];
    *entry = (AtlasEntry){key | 1, area};
    atlas->entry_count++;
    if (!surface)
        return entry;
    effort_count_picture(&canvas->effort, surface->w, surface->h);
    entry->shift = (SDL_Point){inked.x - surface->w / 2, inked.y - surface->h / 2};
    if (area.w)
        SDL_UpdateTexture(atlas->texture, &area, surface_row(surface, inked.y) + inked.x, surface->pitch);
    SDL_FreeSurface(surface);
    return entry;
}

const AtlasEntry *atlas_add(Canvas *canvas, uint64_t key, SDL_Surface *surface)
{
    SDL_Rect inked = surface ? inked_area(surface) : (SDL_Rect){0};
    SDL_Rect area = inked;
    if (!reserve(canvas->atlas, &area)) {
        start_afresh(canvas);
        if (!reserve(canvas->atlas, &area))
            area.w = 0;
    }
    return store(canvas, key, surface, inked, area);
}

void atlas_offer(Canvas *canvas, uint64_t key, SDL_Surface *surface)
{
    SDL_Rect inked = surface ? inked_area(surface) : (SDL_Rect){0};
    SDL_Rect area = inked;
    if (reserve(canvas->atlas, &area)) {
        store(canvas, key, surface, inked, area);
        return;
    }
    canvas->atlas->is_crowded = true;
    SDL_FreeSurface(surface);
}

bool atlas_takes_offers(const Atlas *atlas)
{
    return !atlas->is_crowded;
}

void atlas_draw(Canvas *canvas, SDL_Rect area, SDL_Point corner, Colour colour)
{
    SDL_Texture *texture = canvas->atlas->texture;
    SDL_Rect place = {corner.x, corner.y, area.w, area.h};
    if (colour.a == 0 || !canvas_spend(canvas, place))
        return;
    SDL_SetTextureColorMod(texture, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(texture, colour.a);
    SDL_RenderCopy(canvas->renderer, texture, &area, &place);
}
