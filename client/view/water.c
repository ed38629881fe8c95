#include "view/water.h"

#include "draw/shapes.h"

/* In world pixels. */
typedef struct Wave {
    float depth; /* of its top below the water level */
    float length, height;
    float speed;
    float opacity;
} Wave;

static const Wave WAVE_SHAPES[WAVES] = {
    {-11, 90, 6, 9, 1},
    {-4, 120, 8, -14, 0.72F},
    {14, 150, 9, 19, 1},
    {40, 190, 11, -25, 1},
};

static Colour wave_colour(const Theme *theme, int wave)
{
    const Colour colours[WAVES] = {colour_between(theme->water, theme->water_light, 0.45F), theme->water,
                                   colour_between(theme->water, theme->water_deep, 0.3F),
                                   colour_between(theme->water, theme->water_deep, 0.62F)};
    return colours[wave];
}

/* Pointed crests and round troughs, with a line of foam. */
static SDL_Surface *paint_wave(const Wave *wave, float scale, Colour body, Colour foam)
{
    enum {
        CRESTS = 3
    };
    int length = (int)(wave->length * scale);
    SDL_Surface *surface = surface_create(CRESTS * length, (int)((wave->height + 4) * scale) + 3);
    for (int x = 0; x < surface->w; x++) {
        float phase = TURN * (float)x / (float)length;
        float top = (0.5F + 0.42F * sinf(phase) + 0.1F * cosf(2 * phase) - 0.06F * sinf(phase / CRESTS)) *
                        wave->height * scale +
                    1;
        for (int y = 0; y < surface->h; y++) {
            float below = (float)y - top;
            Colour colour = colour_between(foam, body, below - 1.6F * scale);
            surface_row(surface, y)[x] =
                colour_pixel(colour_faded(colour, clamp_float(below + 1, 0, 1) * wave->opacity));
        }
    }
    return surface;
}

static float wave_top(const Water *water, const Frame *frame, int wave)
{
    float bob = 1.5F * sinf(frame->seconds * 1.3F + (float)wave * 2);
    return frame_place(frame, (Spot){0, water->level + WAVE_SHAPES[wave].depth + bob}).y;
}

float water_prepare(Water *water, const Frame *frame)
{
    const Theme *theme = frame->theme;
    float level = (float)min_int(frame_status(frame)->water_level, frame->scene->map.terrain->height + UNIT_HEIGHT);
    water->level = fabsf(level - water->level) > 250
                       ? level
                       : water->level + (level - water->level) * fminf(frame->elapsed * 3, 1);
    if (water->scale != frame->camera->scale || colour_pixel(water->colour) != colour_pixel(theme->water)) {
        water->scale = frame->camera->scale;
        water->colour = theme->water;
        for (int i = 0; i < WAVES; i++) {
            Colour body = wave_colour(theme, i);
            strip_set(&water->waves[i], frame->canvas,
                      paint_wave(&WAVE_SHAPES[i], water->scale, body,
                                 colour_between(body, colour_lighter(theme->water_light, 0.4F), i < 2 ? 0.9F : 0.4F)));
        }
    }
    return wave_top(water, frame, 0) + (float)water->waves[0].height;
}

/* Down to where the next opaque wave takes over. */
static void draw_wave(const Water *water, const Frame *frame, int wave)
{
    int next = max_int(wave + 1, 2);
    float bottom =
        wave_top(water, frame, next < WAVES ? next : wave) + (float)water->waves[next < WAVES ? next : wave].height;
    float scroll = (float)frame->camera->origin.x + frame->seconds * WAVE_SHAPES[wave].speed * water->scale;
    strip_draw(&water->waves[wave], frame->canvas, scroll, wave_top(water, frame, wave),
               fminf(bottom, (float)frame->canvas->height));
}

void water_draw_behind(const Water *water, const Frame *frame)
{
    draw_wave(water, frame, 0);
}

void water_draw_in_front(const Water *water, const Frame *frame)
{
    for (int wave = 1; wave < WAVES; wave++)
        draw_wave(water, frame, wave);
    const Strip *last = &water->waves[WAVES - 1];
    Box deep = {0, roundf(wave_top(water, frame, WAVES - 1)) + (float)last->height, (float)frame->canvas->width,
                70 * water->scale};
    draw_gradient(frame->canvas, deep, last->foot, frame->theme->water_deep);
    deep.y += deep.height;
    deep.height = (float)frame->canvas->height - deep.y;
    draw_box(frame->canvas, deep, frame->theme->water_deep);
}

void water_destroy(Water *water)
{
    for (int wave = 0; wave < WAVES; wave++)
        strip_destroy(&water->waves[wave]);
    water->scale = 0;
}
