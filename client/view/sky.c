#include "view/sky.h"

#include "base/text.h"
#include "draw/shapes.h"
#include "draw/sprite.h"
#include "draw/svg.h"

#include <string.h>

enum {
    CLOUDS = 6,
    MOTES = 26,
    STARS = 70,
};

static const float HILL_SCALE = 1.25F;
static const float WIND_SPEED = 2400; /* world pixels a second, for a wind of 1 */

static bool is_night(const Frame *frame)
{
    return frame->scene->rules.physics.darkness != DARKNESS_OFF;
}

static Colour in_this_light(const Frame *frame, Colour colour)
{
    return is_night(frame) ? colour_between(colour, RGBA(0x141c52, colour.a), 0.68F) : colour;
}

static void load_hills(Strip *strip, const Frame *frame, const char *name, float scale)
{
    char path[64];
    TEXT_FORMAT(path, "%s/%s", frame->theme->folder, name);
    SDL_Surface *surface = svg_render(path, (SvgStyle){.scale = scale});
    for (int y = 0; y < surface->h && is_night(frame); y++)
        for (uint32_t *pixel = surface_row(surface, y), *end = pixel + surface->w; pixel < end; pixel++)
            *pixel = colour_pixel(in_this_light(frame, pixel_colour(*pixel)));
    strip_set(strip, frame->canvas, surface);
}

static void prepare(Sky *sky, const Frame *frame)
{
    float scale = roundf(HILL_SCALE * canvas_magnification(frame->canvas) * 8) / 8;
    if (scale != sky->scale || is_night(frame) != sky->is_night || strcmp(sky->theme, frame->theme->folder) != 0) {
        sky->scale = scale;
        sky->is_night = is_night(frame);
        TEXT_COPY(sky->theme, frame->theme->folder);
        load_hills(&sky->far, frame, "far", scale);
        load_hills(&sky->near, frame, "near", scale);
    }
    float wind = (float)fixed_to_double(frame_status(frame)->wind) * WIND_SPEED;
    sky->wind += (wind - sky->wind) * fminf(frame->elapsed * 1.5F, 1);
    sky->drift += sky->wind * frame->elapsed;
}

static float wrap(float value, float size)
{
    return value - floorf(value / size) * size;
}

static void draw_clouds(const Sky *sky, const Frame *frame, float rise)
{
    static const char *const names[] = {"cloud1", "cloud2", "cloud3"};
    float margin = 110 * sky->scale;
    float span = (float)frame->canvas->width + 2 * margin;
    for (uint64_t i = 0; i < CLOUDS; i++) {
        float nearness = 0.06F + 0.1F * (float)(i % 3) / 2;
        float x = ((float)i + scatter(i) * 0.6F) / CLOUDS * span +
                  (sky->drift + frame->seconds * 25 - frame->camera->centre.x) * nearness * sky->scale;
        float y = (float)frame->canvas->height * (0.04F + 0.3F * scatter(i + 40)) + rise * nearness * 0.6F;
        draw_sprite(frame->canvas,
                    (Sprite){frame->theme->folder, names[i / 2 % 3], sky->scale * (0.55F + 3.5F * nearness)},
                    (Spot){wrap(x, span) - margin, y});
    }
}

static void draw_stars(const Sky *sky, const Frame *frame, float bottom)
{
    for (uint64_t i = 0; i < STARS; i++) {
        Spot at = {wrap(scatter(i + 300) * 4000 - frame->camera->centre.x * 0.03F, (float)frame->canvas->width),
                   scatter(i + 400) * bottom};
        draw_disc(frame->canvas, at, (0.7F + scatter(i)) * sky->scale,
                  colour_faded(WHITE, 0.75F + 0.25F * sinf(frame->seconds * 2 + (float)i)));
    }
}

/* The sun or the moon, too far away to move much. */
static void draw_orb(const Sky *sky, const Frame *frame, float far_top)
{
    if (layout_find_zone(&frame->scene->map.layout, ZONE_GOAL))
        return; /* a race is underground */
    float from_middle = frame->camera->centre.x - (float)frame->scene->map.terrain->width / 2;
    Spot at = {(float)frame->canvas->width * 0.7F - from_middle * 0.03F * sky->scale, far_top};
    draw_sprite(frame->canvas,
                is_night(frame) ? (Sprite){"art/fx", "moon", sky->scale}
                                : (Sprite){frame->theme->folder, "orb", sky->scale},
                at);
}

void sky_draw(Sky *sky, const Frame *frame, float bottom)
{
    Canvas *canvas = frame->canvas;
    prepare(sky, frame);
    /* The higher the camera, the lower the hills sink: the near ones faster. */
    float height = (float)canvas->height;
    float ground = (float)min_int(frame_status(frame)->water_level, frame->scene->map.terrain->height);
    float rise = clamp_float(ground - frame->camera->centre.y - 150, -100, 1400) * sky->scale;
    float far_top = height * 0.70F + rise * 0.09F - (float)sky->far.height;
    float near_top = height * 0.88F + rise * 0.17F - (float)sky->near.height;

    float far_bottom = fminf(near_top + (float)sky->near.solid_from, bottom);
    float sky_bottom = fminf(far_top + (float)sky->far.solid_from, far_bottom);
    canvas_clip(canvas, &(Box){0, 0, (float)canvas->width, fmaxf(sky_bottom + 1, 1)});
    draw_gradient(canvas, (Box){0, 0, (float)canvas->width, far_top + (float)sky->far.height},
                  in_this_light(frame, frame->theme->sky_top), in_this_light(frame, frame->theme->sky_bottom));
    canvas_clip(canvas, NULL);
    if (is_night(frame))
        draw_stars(sky, frame, far_top + (float)sky->far.height / 2);
    draw_orb(sky, frame, far_top);
    if (!is_night(frame))
        draw_clouds(sky, frame, rise);
    strip_draw(&sky->far, canvas, frame->camera->centre.x * sky->scale * 0.12F, far_top, far_bottom + 1);
    strip_draw(&sky->near, canvas, frame->camera->centre.x * sky->scale * 0.3F, near_top, bottom);
}

void sky_draw_motes(const Sky *sky, const Frame *frame)
{
    Spot span = {(float)frame->canvas->width + 40, (float)frame->canvas->height + 40};
    for (uint64_t i = 0; i < MOTES; i++) {
        float pace = 0.7F + 0.6F * scatter(i + 100);
        Spot world = {sky->drift * pace + 12 * sinf(frame->seconds * pace + (float)i), frame->seconds * 22 * pace};
        Spot at = frame_place(frame, world);
        at = (Spot){wrap(at.x + scatter(i) * span.x, span.x) - 20, wrap(at.y + scatter(i + 200) * span.y, span.y) - 20};
        draw_sprite(frame->canvas,
                    (Sprite){frame->theme->folder, "mote", sky->scale * (i % 2 ? 1.1F : 0.8F),
                             frame->seconds * pace * 2 + (float)i, 16},
                    at);
    }
}

float sky_wind(const Sky *sky)
{
    return sky->wind / WIND_SPEED;
}

void sky_destroy(Sky *sky)
{
    strip_destroy(&sky->far);
    strip_destroy(&sky->near);
    sky->scale = 0;
}
