#include "view/strip.h"

#include "draw/shapes.h"

static bool row_has_alpha(const SDL_Surface *surface, int y, uint32_t alpha)
{
    for (int x = 0; x < surface->w; x++)
        if (surface_row(surface, y)[x] >> 24 != alpha)
            return false;
    return true;
}

static SDL_Texture *rows_as_texture(Canvas *canvas, const SDL_Surface *surface, int first, int end, SDL_BlendMode blend)
{
    if (end <= first)
        return NULL;
    SDL_Texture *texture = canvas_texture(canvas, surface->w, end - first, blend);
    SDL_UpdateTexture(texture, NULL, surface_row(surface, first), surface->pitch);
    return texture;
}

void strip_set(Strip *strip, Canvas *canvas, SDL_Surface *surface)
{
    strip_destroy(strip);
    *strip = (Strip){.width = surface->w,
                     .height = surface->h,
                     .solid_from = surface->h,
                     .foot = pixel_colour(surface_row(surface, surface->h - 1)[surface->w / 2])};
    while (strip->ragged_from < surface->h && row_has_alpha(surface, strip->ragged_from, 0))
        strip->ragged_from++;
    while (strip->solid_from > 0 && row_has_alpha(surface, strip->solid_from - 1, 255))
        strip->solid_from--;
    strip->ragged = rows_as_texture(canvas, surface, strip->ragged_from, strip->solid_from, SDL_BLENDMODE_BLEND);
    strip->solid = rows_as_texture(canvas, surface, strip->solid_from, surface->h, SDL_BLENDMODE_NONE);
    SDL_FreeSurface(surface);
}

void strip_destroy(Strip *strip)
{
    if (strip->ragged)
        SDL_DestroyTexture(strip->ragged);
    if (strip->solid)
        SDL_DestroyTexture(strip->solid);
    *strip = (Strip){0};
}

/* Only the rows above `bottom` are copied. */
static void copy_rows(Canvas *canvas, SDL_Texture *texture, SDL_Rect place, int bottom)
{
    place.h = min_int(place.h, bottom - place.y);
    if (texture && place.h > 0)
        SDL_RenderCopy(canvas->renderer, texture, &(SDL_Rect){0, 0, place.w, place.h}, &place);
}

void strip_draw(const Strip *strip, Canvas *canvas, float scroll, float y, float bottom)
{
    int top = (int)lroundf(y);
    int end = (int)lroundf(bottom);
    for (int x = -(((int)lroundf(scroll) % strip->width + strip->width) % strip->width); x < canvas->width;
         x += strip->width) {
        copy_rows(canvas, strip->ragged,
                  (SDL_Rect){x, top + strip->ragged_from, strip->width, strip->solid_from - strip->ragged_from}, end);
        copy_rows(canvas, strip->solid,
                  (SDL_Rect){x, top + strip->solid_from, strip->width, strip->height - strip->solid_from}, end);
    }
    draw_box(canvas, (Box){0, (float)(top + strip->height), (float)canvas->width, (float)(end - top - strip->height)},
             strip->foot);
}
