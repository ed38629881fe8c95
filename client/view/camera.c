#include "view/camera.h"

static const float SIDE_ROOM = 220; /* past the map's edges */
static const float SKY_ROOM = 260;
static const float WATER_ROOM = 110;

float canvas_magnification(const Canvas *canvas)
{
    return fmaxf(fminf((float)canvas->width / 1120, (float)canvas->height / 720), 0.7F);
}

/* If the view is wider than the range, `slack` says where in it the range goes: 0.5 is the middle. */
static float keep_within(float centre, float half, float low, float high, float slack)
{
    float spare = 2 * half - (high - low);
    return spare >= 0 ? (low + high) / 2 + spare * (0.5F - slack) : clamp_float(centre, low + half, high - half);
}

void camera_aim(Camera *camera, const Canvas *canvas, const Scene *scene, float seconds)
{
    static const float scales[ZOOM_LEVELS] = {0.375F, 0.5625F, 0.75F, 1, 1.25F, 1.5F, 1.875F, 2.25F, 2.75F, 3.5F};
    camera->zoom = clamp_int(camera->zoom, 0, ZOOM_LEVELS - 1);
    camera->scale = roundf(scales[camera->zoom] * canvas_magnification(canvas) * 32) / 32;

    const Terrain *terrain = scene->map.terrain;
    Spot half = spot_scale((Spot){(float)canvas->width, (float)canvas->height}, 0.5F / camera->scale);
    bool is_enclosed = terrain->is_walled || layout_find_zone(&scene->map.layout, ZONE_GOAL);
    float floor = fminf((float)view_status(&scene->view)->water_level, (float)terrain->height);
    camera->centre.x = keep_within(camera->centre.x, half.x, is_enclosed ? 0 : -SIDE_ROOM,
                                   (float)terrain->width + (is_enclosed ? 0 : SIDE_ROOM), 0.5F);
    camera->centre.y = is_enclosed ? keep_within(camera->centre.y, half.y, 0, (float)terrain->height, 0.5F)
                                   : keep_within(camera->centre.y, half.y, -SKY_ROOM,
                                                 floor + WATER_ROOM * 1.5F / scales[camera->zoom], 1);

    Spot shaken = {camera->centre.x + sinf(seconds * 71) * camera->shake,
                   camera->centre.y + cosf(seconds * 53) * camera->shake};
    camera->origin = spot_round(spot_scale(spot_sub(shaken, half), camera->scale));
}
