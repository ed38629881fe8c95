/* A scene on the canvas: everything but the HUD. */
#pragma once

#include "view/director.h"
#include "view/gloom.h"
#include "view/land_view.h"
#include "view/props.h"
#include "view/sky.h"
#include "view/thumbnail.h"
#include "view/water.h"

typedef struct WorldView {
    int32_t map_serial, match_serial, texture_serial;
    float seconds;
    bool keeps_camera; /* a free camera stays where it is whatever happens, as in a replay */
    Theme theme;
    Camera camera;
    Director director;
    Sky sky;
    Water water;
    LandView land;
    Props props;
    Gloom gloom;
    Thumbnail minimap;
    Effects effects;
} WorldView;

WorldView *world_view_create(void);
void world_view_destroy(WorldView *view);

/* Call once for each update of the scene, drawn or not, since a scene tells of each event only once. The frame that it
 * returns is good until the next call. */
Frame world_view_update(WorldView *view, Canvas *canvas, const Scene *scene, const Roster *roster, const Viewer *viewer,
                        float elapsed);

void world_view_draw(WorldView *view, const Frame *frame);

static inline bool scene_is_drawable(const Scene *scene)
{
    return scene->map.terrain && slots_have(&scene->view.present, SLOT_STATUS);
}
