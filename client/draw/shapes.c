#include "draw/shapes.h"

#include "base/random.h"
#include "draw/atlas.h"

#include <stdlib.h>

enum {
    LINE_PIECE = 48,
    MOST_LINE_PIECES = 1000,
};

static void fill(Canvas *canvas, SDL_Rect area, Colour colour)
{
    if (colour.a == 0 || !canvas_spend(canvas, area))
        return;
    SDL_SetRenderDrawBlendMode(canvas->renderer, colour.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(canvas->renderer, &area);
}

void draw_box(Canvas *canvas, Box box, Colour colour)
{
    fill(canvas, box_pixels(box), colour);
}

void draw_border(Canvas *canvas, Box box, float width, Colour colour)
{
    draw_box(canvas, (Box){box.x, box.y, box.width, width}, colour);
    draw_box(canvas, (Box){box.x, box.y + box.height - width, box.width, width}, colour);
    draw_box(canvas, (Box){box.x, box.y + width, width, box.height - 2 * width}, colour);
    draw_box(canvas, (Box){box.x + box.width - width, box.y + width, width, box.height - 2 * width}, colour);
}

/* A white disc with a smooth edge, exactly `diameter` wide. */
static const AtlasEntry *disc_of(Canvas *canvas, int diameter)
{
    uint64_t key = random_mix((uint64_t)diameter);
    const AtlasEntry *entry = atlas_find(canvas->atlas, key);
    if (entry)
        return entry;
    SDL_Surface *surface = surface_create(diameter, diameter);
    float radius = (float)diameter / 2;
    for (int y = 0; y < diameter; y++) {
        for (int x = 0; x < diameter; x++) {
            float inside = radius + 0.5F - spot_length((Spot){(float)x + 0.5F - radius, (float)y + 0.5F - radius});
            surface_row(surface, y)[x] = colour_pixel(colour_faded(WHITE, clamp_float(inside, 0, 1)));
        }
    }
    return atlas_add(canvas, key, surface);
}

void draw_disc(Canvas *canvas, Spot centre, float radius, Colour colour)
{
    int diameter = max_int((int)lroundf(2 * radius), 1);
    Point corner = spot_round(spot_sub(centre, (Spot){radius, radius}));
    const AtlasEntry *disc = disc_of(canvas, diameter);
    atlas_draw(canvas, disc->texture, disc->area, (SDL_Point){corner.x, corner.y}, colour);
}

void draw_rounded(Canvas *canvas, Box box, float radius, Colour colour)
{
    SDL_Rect area = box_pixels(box);
    int corner = min_int((int)lroundf(radius), min_int(area.w, area.h) / 2);
    if (corner < 1) {
        fill(canvas, area, colour);
        return;
    }
    const AtlasEntry *disc = disc_of(canvas, 2 * corner);
    for (int i = 0; i < 4; i++) {
        Point side = {i % 2, i / 2};
        atlas_draw(canvas, disc->texture,
                   (SDL_Rect){disc->area.x + side.x * corner, disc->area.y + side.y * corner, corner, corner},
                   (SDL_Point){area.x + side.x * (area.w - corner), area.y + side.y * (area.h - corner)}, colour);
    }
    fill(canvas, (SDL_Rect){area.x + corner, area.y, area.w - 2 * corner, corner}, colour);
    fill(canvas, (SDL_Rect){area.x, area.y + corner, area.w, area.h - 2 * corner}, colour);
    fill(canvas, (SDL_Rect){area.x + corner, area.y + area.h - corner, area.w - 2 * corner, corner}, colour);
}

void draw_outlined(Canvas *canvas, Box box, float radius, float border, Colour colour)
{
    draw_rounded(canvas, box_grown(box, roundf(border)), radius + border, RGBA(0x12101e, colour.a));
    draw_rounded(canvas, box, radius, colour);
}

void draw_gradient(Canvas *canvas, Box box, Colour top, Colour bottom)
{
    SDL_Rect area = box_pixels(box);
    int steps = max_int(max_int(abs(top.r - bottom.r), abs(top.g - bottom.g)),
                        max_int(abs(top.b - bottom.b), abs(top.a - bottom.a)));
    steps = clamp_int(steps, 1, max_int(area.h, 1));
    for (int step = 0; step < steps; step++) {
        int y = area.y + area.h * step / steps;
        int end = area.y + area.h * (step + 1) / steps;
        if (end > 0 && y < canvas->height)
            fill(canvas, (SDL_Rect){area.x, y, area.w, end - y},
                 colour_between(top, bottom, (float)step / (float)steps));
    }
}

/* The software renderer visits every pixel of a triangle's bounding box, so a line is drawn in short pieces. */
void draw_line(Canvas *canvas, Spot from, Spot to, float width, Colour colour)
{
    static const int order[] = {0, 1, 2, 2, 1, 3};
    Spot side = spot_along((Spot){0}, spot_heading(spot_sub(to, from)) + TURN / 4, fmaxf(width, 1.2F) / 2);
    int pieces = (int)fminf(spot_length(spot_sub(to, from)) / LINE_PIECE, MOST_LINE_PIECES) + 1;
    Spot step = spot_scale(spot_sub(to, from), 1 / (float)pieces);
    float pixels = 2 * (fabsf(step.x) + 2 * fabsf(side.x)) * (fabsf(step.y) + 2 * fabsf(side.y));
    Box in_sight = box_grown(canvas_box(canvas), 2 * LINE_PIECE);
    if (!effort_spend(&canvas->effort, pieces))
        return;
    SDL_SetRenderDrawBlendMode(canvas->renderer, colour.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    for (int piece = 0; piece < pieces; piece++) {
        if (!box_holds(in_sight, spot_between(from, to, (float)piece / (float)pieces)) ||
            !effort_spend(&canvas->effort, (int64_t)pixels))
            continue;
        SDL_Vertex corners[4];
        for (int i = 0; i < 4; i++) {
            int end = piece + i / 2;
            Spot at = spot_add(spot_between(from, to, (float)end / (float)pieces), spot_scale(side, i % 2 ? 1 : -1));
            corners[i] = (SDL_Vertex){{at.x, at.y}, {colour.r, colour.g, colour.b, colour.a}};
        }
        SDL_RenderGeometry(canvas->renderer, NULL, corners, 4, order, COUNT_OF(order));
    }
}
