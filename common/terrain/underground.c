#include "terrain/underground.h"

#include "terrain/probe.h"
#include "terrain/sculpt.h"
#include "terrain/stamp.h"

#include <stdlib.h>

enum {
    STRIDE = 10,
    NARROWEST = 19, /* radius */
    WIDEST = 44,
    COVER = 22, /* of land between a tunnel and the open air */
    BOULDER_ROOM = 44,
};

/* Whether the land was once solid all round. */
static bool is_deep(const Terrain *terrain, Point at, int radius)
{
    for (Angle angle = 0; angle < ANGLE_TURN; angle += ANGLE_TURN / 16)
        if (!probe_plane_pixel(terrain, PLANE_BACKING, point_along(at, angle, radius)))
            return false;
    return true;
}

/* Straight out through the hillside, since a tunnel that grazed it would leave slivers. */
static void open_mouth(Terrain *terrain, Point at, int radius)
{
    Point outward = {0};
    for (Angle angle = 0; angle < ANGLE_TURN; angle += ANGLE_TURN / 32)
        if (!probe_plane_pixel(terrain, PLANE_BACKING, point_along(at, angle, radius + 2 * COVER)))
            outward = point_add(outward, point_along((Point){0}, angle, 100));
    if (outward.y > abs(outward.x) / 2 || point_is_within(outward, (Point){0}, 200))
        return;
    Stamp stamp =
        stamp_erase(shape_capsule(at, point_along(at, point_bearing((Point){0}, outward), radius + 2 * COVER), radius));
    stamp_apply(terrain, &stamp);
}

bool underground_dig_tunnel(Terrain *terrain, Random *random, Point start, Angle heading, int length)
{
    Angle level = abs(angle_between(0, heading)) < ANGLE_QUARTER ? 0 : ANGLE_HALF;
    int radius = random_between(random, NARROWEST, WIDEST - 12);
    int swell = 0;
    Angle bend = 0;
    if (!is_deep(terrain, start, radius + COVER))
        return false;
    for (Point at = start; length > 0; length -= STRIDE) {
        /* Drawn back toward the level, since a tunnel that can be walked is worth more than a shaft. */
        bend = bend * 3 / 4 + random_between(random, -DEGREES(7), DEGREES(7));
        heading += bend + angle_between(heading, level) / 12;
        if (random_chance(random, 25))
            swell = random_between(random, -2, 2);
        radius = clamp_int(radius + swell, NARROWEST, WIDEST);

        Point next = point_along(at, heading, STRIDE);
        if (!is_deep(terrain, next, radius + COVER)) {
            open_mouth(terrain, at, radius);
            break;
        }
        Stamp stamp = stamp_erase(shape_capsule(at, next, radius));
        stamp_apply(terrain, &stamp);
        at = next;
    }
    return true;
}

void underground_add_boulder(Terrain *terrain, Random *random, Point centre)
{
    Shape room = shape_circle(centre, BOULDER_ROOM);
    if (probe_count(terrain, &room) < (int64_t)3 * BOULDER_ROOM * BOULDER_ROOM)
        return;
    for (int i = 0; i < 3; i++) {
        Point end = sculpt_random_point(random, (Rect){centre.x - 20, centre.y - 9, 41, 19});
        Stamp stamp = stamp_fill(shape_capsule(centre, end, random_between(random, 11, 19)), MATERIAL_ROCK);
        stamp_apply(terrain, &stamp);
    }
}
