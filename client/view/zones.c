#include "view/zones.h"

#include "base/text.h"
#include "draw/label.h"
#include "draw/shapes.h"
#include "draw/sprite.h"

static const float MARK_SPACING = 32;
static const float CHEQUER = 11;

/* How the viewer's own unit is moving; still if there is none. */
static Spot own_velocity(const Frame *frame)
{
    const UnitView *unit = view_unit(&frame->scene->view, frame->viewer->unit);
    return unit ? mover_velocity(&unit->mover) : (Spot){0};
}

static void draw_field(const Frame *frame, Box box, Colour colour)
{
    draw_box(frame->canvas, box, colour_faded(colour, 0.22F));
    draw_border(frame->canvas, box, fmaxf(frame->camera->scale * 1.2F, 1), colour);
}

/* A grid of marks over the part of the box that is on the canvas, each shifted by `shift` world pixels. */
static void draw_marks(const Frame *frame, Box box, Sprite mark, Spot shift)
{
    float scale = frame->camera->scale;
    Point count = {max_int((int)lroundf(box.width / scale / MARK_SPACING), 1),
                   max_int((int)lroundf(box.height / scale / MARK_SPACING), 1)};
    Spot step = {box.width / (float)count.x, box.height / (float)count.y};
    for (int y = (int)fmaxf(-box.y / step.y - 1, 0);
         y < count.y && box.y + (float)y * step.y < (float)frame->canvas->height; y++)
        for (int x = (int)fmaxf(-box.x / step.x - 1, 0);
             x < count.x && box.x + (float)x * step.x < (float)frame->canvas->width; x++)
            draw_sprite(frame->canvas, mark,
                        (Spot){box.x + ((float)x + 0.5F) * step.x + shift.x * scale,
                               box.y + ((float)y + 0.5F) * step.y + shift.y * scale});
}

static void draw_one_way(const Frame *frame, const Zone *zone, Box box)
{
    Colour colour = RGB(0x5fe0ff);
    float heading = radians_of((float)zone->from + (float)zone->arc / 2);
    float flow = frame->seconds * 1.6F - floorf(frame->seconds * 1.6F);
    draw_field(frame, box, colour);
    draw_marks(frame, box,
               (Sprite){"art/course", "arrow", frame->camera->scale * 0.9F, heading, .tint = colour,
                        .fade = powf(2 * flow - 1, 4) * 0.7F},
               spot_along((Spot){0}, heading, 10 * flow - 5));
}

/* It turns green as soon as the player is fast enough. */
static void draw_speed_gate(const Frame *frame, const Zone *zone, Box box)
{
    float least = (float)fixed_to_double(zone->min_speed);
    Colour colour = spot_length(own_velocity(frame)) >= least ? GOOD : RGB(0xff9726);
    draw_field(frame, box, colour);
    draw_marks(frame, box, (Sprite){"art/course", "bolt", frame->camera->scale * 0.85F, .tint = colour},
               (Spot){0, sinf(frame->seconds * 9)});
    char text[32];
    TEXT_FORMAT(text, "Speed %.3g+", least);
    draw_label(frame->canvas,
               (LabelStyle){fmaxf(13 * frame->camera->scale, 12), colour_lighter(colour, 0.6F), ALIGN_CENTRE, true},
               box_centre(box), text);
}

static void draw_chequers(const Frame *frame, Box box)
{
    Point count = {max_int((int)lroundf(box.width / frame->camera->scale / CHEQUER), 1),
                   max_int((int)lroundf(box.height / frame->camera->scale / CHEQUER), 1)};
    Spot step = {box.width / (float)count.x, box.height / (float)count.y};
    for (int y = (int)fmaxf(-box.y / step.y, 0);
         y < count.y && box.y + (float)y * step.y < (float)frame->canvas->height; y++)
        for (int x = (int)fmaxf(-box.x / step.x, 0);
             x < count.x && box.x + (float)x * step.x < (float)frame->canvas->width; x++)
            draw_box(frame->canvas, (Box){box.x + (float)x * step.x, box.y + (float)y * step.y, step.x, step.y},
                     (x + y) % 2 ? WHITE : INK);
}

void zones_draw(const Frame *frame)
{
    const Layout *layout = &frame->scene->map.layout;
    for (const Zone *zone = layout->zones;
         zone < layout->zones + layout->zone_count && effort_allows(&frame->canvas->effort); zone++) {
        Box box = camera_box(frame->camera, zone->area);
        SDL_Rect pixels = box_pixels(box_grown(box, 60 * frame->camera->scale));
        if (!SDL_HasIntersection(&pixels, &(SDL_Rect){0, 0, frame->canvas->width, frame->canvas->height}))
            continue;
        Spot bob = {0, 1.5F * sinf(frame->seconds * 3)};
        if (zone->kind == ZONE_ONE_WAY) {
            draw_one_way(frame, zone, box);
        } else if (zone->kind == ZONE_SPEED) {
            draw_speed_gate(frame, zone, box);
        } else if (zone->kind == ZONE_CHECKPOINT) {
            draw_field(frame, box, GOOD);
            draw_sprite(frame->canvas, (Sprite){"art/course", "flag", frame->camera->scale, .tint = GOOD},
                        spot_add(box_centre(box), bob));
        } else {
            draw_chequers(frame, box);
            draw_field(frame, box, GOLD);
        }
    }
}
