/* The way to the goal from everywhere on a map, keeping clear of walls and going through gates the right way. */
#pragma once

#include "terrain/map.h"

typedef struct Course Course;

typedef struct Bearing {
    Point toward;    /* a little way along the course */
    int32_t to_go;   /* lower is nearer the goal; INT32_MAX if it cannot be reached */
    Fixed min_speed; /* of a speed gate that is coming up, or 0 */
} Bearing;

Course *course_create(const Map *map);
void course_destroy(Course *course);
Bearing course_bearing(const Course *course, Point from);
