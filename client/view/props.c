#include "view/props.h"

#include "draw/sprite.h"
#include "terrain/probe.h"

enum {
    PROP_KINDS = 8, /* from small to large */
    LANDMARK = PROP_KINDS,
    TALLEST = 140,
    LANDMARK_SPACING = 1100,
};

static bool was_land(const Terrain *terrain, int x, int y)
{
    return probe_plane_pixel(terrain, PLANE_BACKING, (Point){x, y});
}

static bool suits(const Map *map, Prop prop)
{
    Point foot = prop.foot;
    bool is_landmark = prop.kind == LANDMARK;
    int half = is_landmark ? 26 : 4 + prop.kind;
    int height = is_landmark ? TALLEST : 14 + 6 * prop.kind;
    int depth = is_landmark ? 10 : 4;
    Rect room = {foot.x - half, foot.y - height, 2 * half, height - depth - 2};
    for (int i = 0; i < map->layout.zone_count; i++)
        if (rect_overlaps(rect_grow(room, 8), map->layout.zones[i].area))
            return false;
    return was_land(map->terrain, foot.x - half, foot.y + depth) &&
           was_land(map->terrain, foot.x + half, foot.y + depth) &&
           !probe_plane_rect(map->terrain, PLANE_BACKING, room) &&
           probe_material(map->terrain, rect_around(foot, 6)) == MATERIAL_LAND;
}

void props_place(Props *props, const Map *map)
{
    const Terrain *terrain = map->terrain;
    Random random = {map->layout.scenery_seed};
    /* In a race, a tall one would look like something to crash into. */
    bool is_race = layout_find_zone(&map->layout, ZONE_GOAL);
    int kinds = is_race ? PROP_KINDS / 2 : PROP_KINDS;
    int next_landmark_x = is_race ? terrain->width : 0;
    props->count = 0;
    for (int x = 20; x < terrain->width; x += random_between(&random, 18, is_race ? 170 : 62)) {
        for (int y = 1; y < min_int(terrain->height, map->layout.water_level - 6) && props->count < MAX_PROPS; y++) {
            if (!was_land(terrain, x, y) || was_land(terrain, x, y - 1))
                continue;
            Prop prop = {{x, y}, random_between(&random, 0, kinds - 1)};
            prop.is_mirrored = random_chance(&random, 50);
            if (x >= next_landmark_x && suits(map, (Prop){prop.foot, LANDMARK})) {
                prop.kind = LANDMARK;
                next_landmark_x = x + LANDMARK_SPACING;
            }
            if (!suits(map, prop))
                prop.kind /= 3;
            if (suits(map, prop))
                props->items[props->count++] = prop;
        }
    }
}

/* A unit would be lost against a bush of its own colour. */
static float fade_behind_units(const Scene *scene, const Prop *prop)
{
    Spot middle = {(float)prop->foot.x, (float)prop->foot.y - UNIT_HEIGHT / 2.0F};
    float nearest = INFINITY;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_BODIES)
        nearest = fminf(nearest, spot_length(spot_sub(scene->spots[slot], middle)));
    return prop->kind == LANDMARK ? 0 : 0.6F * clamp_float((26 - nearest) / 10, 0, 1);
}

static Sprite sprite_of(const Prop *prop, const Frame *frame)
{
    static const char *const names[] = {"prop1", "prop2", "prop3", "prop4",   "prop5",
                                        "prop6", "prop7", "prop8", "landmark"};
    return (Sprite){frame->theme->folder, names[prop->kind], frame->camera->scale, .is_mirrored = prop->is_mirrored};
}

void props_draw(const Props *props, const Frame *frame)
{
    const Terrain *terrain = frame->scene->map.terrain;
    Box in_sight = box_grown(canvas_box(frame->canvas), TALLEST * frame->camera->scale);
    for (const Prop *prop = props->items; prop < props->items + props->count; prop++) {
        Point foot = prop->foot;
        Spot at = frame_place(frame, (Spot){(float)foot.x, (float)foot.y + 1});
        if (box_holds(in_sight, at) && probe_pixel(terrain, foot) &&
            probe_pixel(terrain, (Point){foot.x - 4, foot.y + 4}) &&
            probe_pixel(terrain, (Point){foot.x + 4, foot.y + 4})) {
            Sprite sprite = sprite_of(prop, frame);
            sprite.fade = fade_behind_units(frame->scene, prop);
            draw_sprite(frame->canvas, sprite, at);
        }
    }
}

void props_foresee(const Props *props, const Frame *frame)
{
    if (props->count)
        sprite_foresee(frame->canvas, sprite_of(&props->items[frame->canvas->frame % props->count], frame));
}
