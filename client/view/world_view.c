#include "view/world_view.h"

#include "base/memory.h"
#include "view/bursts.h"
#include "view/recesses.h"
#include "view/shells.h"
#include "view/sights.h"
#include "view/units.h"
#include "view/zones.h"

#include <stdlib.h>

WorldView *world_view_create(void)
{
    WorldView *view = NEW(WorldView);
    view->map_serial = view->match_serial = NONE;
    view->camera.zoom = USUAL_ZOOM;
    return view;
}

/* Each part makes its own again when it is next drawn. */
static void drop_textures(WorldView *view)
{
    sky_destroy(&view->sky);
    water_destroy(&view->water);
    land_view_destroy(&view->land);
    gloom_destroy(&view->gloom);
}

void world_view_destroy(WorldView *view)
{
    if (!view)
        return;
    drop_textures(view);
    thumbnail_destroy(&view->minimap);
    free(view);
}

static void follow_scene(WorldView *view, const Scene *scene)
{
    if (view->match_serial != scene->match_serial) {
        /* Where all move at once, more of the world needs to be in sight. Pictures are drawn for that too. */
        if (!camera_is_aimed(&view->camera) && (scene->rules.physics.respawn || layout_has_art(&scene->map.layout)))
            view->camera.zoom = USUAL_ZOOM - 1;
        view->match_serial = scene->match_serial;
        view->director = (Director){.slot = NONE,
                                    .favourite = view->director.favourite,
                                    .is_free = view->director.is_free && view->keeps_camera};
        view->director.has_begun = view->director.is_free;
        view->water.level = (float)view_status(&scene->view)->water_level;
        effects_reset(&view->effects);
    }
    if (view->map_serial != scene->map_serial) {
        view->map_serial = scene->map_serial;
        view->theme = theme_for(&scene->map.layout);
        props_place(&view->props, &scene->map);
        view->props.count *= !scene->picture;
        land_view_forget(&view->land);
    }
    for (const TimedEvent *timed = scene->events; timed < scene->events + scene->event_count; timed++) {
        if (timed->event.kind == EVENT_STAMP) {
            land_view_disturb(&view->land, shape_bounds(&timed->event.stamp.shape));
            thumbnail_disturb(&view->minimap, shape_bounds(&timed->event.stamp.shape));
        }
    }
}

Frame world_view_update(WorldView *view, Canvas *canvas, const Scene *scene, const Roster *roster, const Viewer *viewer,
                        float elapsed)
{
    view->seconds += elapsed;
    Frame frame = {canvas, scene, roster, viewer, &view->theme, &view->camera, view->seconds, elapsed};
    follow_scene(view, scene);
    if (!camera_is_aimed(&view->camera))
        camera_aim(&view->camera, canvas, scene, view->seconds);
    if (!view->keeps_camera || !view->director.is_free)
        director_update(&view->director, &view->camera, &frame);
    view->camera.shake = viewer->allows_shake ? view->effects.shake : 0;
    camera_aim(&view->camera, canvas, scene, view->seconds);
    effects_update(&view->effects, &frame);
    return frame;
}

static void draw_background(WorldView *view, const Frame *frame)
{
    float waterline = water_prepare(&view->water, frame);
    land_view_prepare(&view->land, frame, view->water.level);
    sky_draw(&view->sky, frame, fminf(waterline, (float)land_view_hides_from(&view->land, frame)));
    sky_draw_motes(&view->sky, frame);
    water_draw_behind(&view->water, frame);
}

static void draw_ground(WorldView *view, const Frame *frame)
{
    canvas_begin_ration(frame->canvas);
    recesses_draw(frame);
    props_draw(&view->props, frame);
    zones_draw(frame);
    canvas_end_rationing(frame->canvas);
    land_view_draw(&view->land, frame);
}

static void draw_movers(const Effects *effects, const Frame *frame)
{
    canvas_begin_ration(frame->canvas);
    effects_draw_marks(effects, frame);
    particles_draw(&effects->particles, frame, PARTICLE_SMOKE, PARTICLE_SMOKE);
    canvas_begin_ration(frame->canvas);
    units_draw(effects, frame);
    shells_draw(effects, frame);
    particles_draw(&effects->particles, frame, PARTICLE_SPARK, PARTICLE_DROWNER);
    canvas_end_rationing(frame->canvas);
}

/* The dark, and what shows through it. */
static void draw_overlay(WorldView *view, const Frame *frame)
{
    const Effects *effects = &view->effects;
    canvas_begin_ration(frame->canvas);
    gloom_draw(&view->gloom, effects, frame);
    canvas_begin_ration(frame->canvas);
    particles_draw(&effects->particles, frame, PARTICLE_GLOW, PARTICLE_TRACER);
    canvas_begin_ration(frame->canvas);
    if (!frame->viewer->hides_tags) {
        units_draw_tags(effects, frame);
        shells_draw_tags(frame);
    }
    sights_draw(frame);
    particles_draw(&effects->particles, frame, PARTICLE_NUMBER, PARTICLE_GIFT);
    canvas_end_rationing(frame->canvas);
}

/* Whatever a server can heap up is drawn on a ration. */
void world_view_draw(WorldView *view, const Frame *frame)
{
    if (view->texture_serial != frame->canvas->texture_serial)
        drop_textures(view);
    view->texture_serial = frame->canvas->texture_serial;
    draw_background(view, frame);
    draw_ground(view, frame);
    draw_movers(&view->effects, frame);
    water_draw_in_front(&view->water, frame);
    draw_overlay(view, frame);

    bursts_foresee(frame);
    props_foresee(&view->props, frame);
    units_foresee(frame);
}
