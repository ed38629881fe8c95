#include "draw/sprite.h"

#include "base/text.h"
#include "draw/atlas.h"
#include "draw/svg.h"

#include <string.h>
#include <xxhash.h>

enum {
    USUAL_TURN_STEPS = 72,
    SCALE_STEPS = 64,
    FARTHEST_REACH = 250, /* from a sprite's centre to its edge, in its own units */
    MOST_PICTURES_OF_A_QUIET_FRAME = 2,
};

/* A sprite's size and turn, rounded to the steps that pictures are made for. */
typedef struct Variant {
    uint64_t key;
    SvgStyle style;
} Variant;

static Variant variant_of(const Sprite *sprite)
{
    int steps = sprite->turn_steps ? sprite->turn_steps : USUAL_TURN_STEPS;
    int turn = ((int)lroundf(sprite->radians / TURN * (float)steps) % steps + steps) % steps;
    int scale = max_int((int)lroundf(sprite->scale * SCALE_STEPS), 1);
    uint32_t style[] = {(uint32_t)scale, (uint32_t)(turn * ANGLE_TURN / steps), sprite->is_mirrored,
                        colour_pixel(sprite->tint)};
    uint64_t key = XXH3_64bits(style, sizeof style);
    key = XXH3_64bits_withSeed(sprite->folder, strlen(sprite->folder), key);
    key = XXH3_64bits_withSeed(sprite->name, strlen(sprite->name), key);
    return (Variant){
        key, {(float)scale / SCALE_STEPS, (float)turn * TURN / (float)steps, sprite->is_mirrored, sprite->tint}};
}

static SDL_Surface *rasterise(const Sprite *sprite, SvgStyle style)
{
    char name[96];
    TEXT_FORMAT(name, "%s/%s", sprite->folder, sprite->name);
    return svg_render(name, style);
}

void draw_sprite(Canvas *canvas, Sprite sprite, Spot centre)
{
    if (sprite.fade >= 1 || !box_holds(box_grown(canvas_box(canvas), FARTHEST_REACH * sprite.scale), centre) ||
        !effort_allows(&canvas->effort))
        return;
    Variant variant = variant_of(&sprite);
    const AtlasEntry *entry = atlas_find(canvas->atlas, variant.key);
    if (!entry)
        entry = atlas_add(canvas, variant.key, rasterise(&sprite, variant.style));
    Point at = spot_round(centre);
    atlas_draw(canvas, entry->texture, entry->area, (SDL_Point){at.x + entry->shift.x, at.y + entry->shift.y},
               colour_faded(WHITE, 1 - fmaxf(sprite.fade, 0)));
}

void sprite_foresee(Canvas *canvas, Sprite sprite)
{
    if (canvas->effort.pictures_made > MOST_PICTURES_OF_A_QUIET_FRAME || canvas->effort.has_worked_ahead ||
        !atlas_takes_offers(canvas->atlas))
        return;
    Variant variant = variant_of(&sprite);
    if (atlas_find(canvas->atlas, variant.key))
        return;
    atlas_offer(canvas, variant.key, rasterise(&sprite, variant.style));
    canvas->effort.has_worked_ahead = true;
}

const char *sprite_number(int number)
{
    static const char *const names[] = {"0", "1", "2",  "3",  "4",  "5",  "6",  "7",
                                        "8", "9", "10", "11", "12", "13", "14", "15"};
    return names[number % COUNT_OF(names)];
}
