/* What part of the world is on the canvas. */
#pragma once

#include "draw/canvas.h"

enum {
    ZOOM_LEVELS = 10,
    USUAL_ZOOM = 5,
};

typedef struct Camera {
    Spot centre;
    int zoom;
    float shake; /* in world pixels; it dies away */

    /* As camera_aim last left them. */
    float scale;  /* canvas pixels for each world pixel */
    Point origin; /* the canvas's corner, in scaled world pixels: whole, so that the land's tiles meet exactly */
} Camera;

/* Keeps the centre where there is something to see, and works out the scale and the origin. */
void camera_aim(Camera *camera, const Canvas *canvas, const Scene *scene, float seconds);

/* How big things are on this canvas, against one of 1280 x 720. */
float canvas_magnification(const Canvas *canvas);

static inline bool camera_is_aimed(const Camera *camera)
{
    return camera->scale > 0;
}

static inline Spot camera_to_canvas(const Camera *camera, Spot world)
{
    return spot_sub(spot_scale(world, camera->scale), spot_of(camera->origin));
}

static inline Spot camera_to_world(const Camera *camera, Spot canvas)
{
    return spot_scale(spot_add(canvas, spot_of(camera->origin)), 1 / camera->scale);
}

static inline Box camera_box(const Camera *camera, Rect world)
{
    Spot corner = camera_to_canvas(camera, spot_of((Point){world.x, world.y}));
    return (Box){corner.x, corner.y, (float)world.width * camera->scale, (float)world.height * camera->scale};
}
