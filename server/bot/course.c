#include "bot/course.h"

#include "base/memory.h"
#include "sim/hazard.h"
#include "terrain/probe.h"

#include <stdlib.h>

enum {
    CELL = 16,
    LOOK_AHEAD_CELLS = 3,
    RUN_UP_CELLS = 16,
    BLOCKED = 0,
};

typedef struct Cell {
    int32_t toll; /* for passing through: more near a wall */
    int32_t to_go;
    int32_t next;
    int32_t run_up; /* counts down with the distance before a speed gate */
    Fixed min_speed;
    bool is_queued, is_in_gate;
} Cell;

struct Course {
    int width, height;
    Cell *cells;
};

typedef struct CellQueue {
    int32_t *items;
    int size, first, count;
} CellQueue;

static Point centre_of(const Course *course, int cell)
{
    return (Point){cell % course->width * CELL + CELL / 2, cell / course->width * CELL + CELL / 2};
}

static Rect box_of(const Course *course, int cell)
{
    return unit_box_at(unit_corner_for(centre_of(course, cell)));
}

static int toll_at(const Terrain *terrain, Rect box)
{
    static const int margins[] = {-3, 6, 20, 36};
    static const int tolls[] = {BLOCKED, 40, 8, 3, 2};
    int i = 0;
    while (i < COUNT_OF(margins) && !probe_rect(terrain, rect_grow(box, margins[i])))
        i++;
    return tolls[i];
}

static void enqueue(CellQueue *queue, Course *course, int cell)
{
    if (!course->cells[cell].is_queued)
        queue->items[(queue->first + queue->count++) % queue->size] = cell;
    course->cells[cell].is_queued = true;
}

static void mark_zone(Course *course, const Zone *zone, CellQueue *queue)
{
    Rect area = rect_grow(zone->area, zone->kind == ZONE_GOAL ? 0 : CELL);
    for (int y = max_int(area.y / CELL, 0); y <= min_int((area.y + area.height - 1) / CELL, course->height - 1); y++) {
        for (int x = max_int(area.x / CELL, 0); x <= min_int((area.x + area.width - 1) / CELL, course->width - 1);
             x++) {
            Cell *cell = &course->cells[y * course->width + x];
            cell->is_in_gate |= zone->kind == ZONE_ONE_WAY;
            if (zone->kind == ZONE_SPEED) {
                cell->run_up = RUN_UP_CELLS;
                cell->min_speed = zone->min_speed;
            }
            if (zone->kind == ZONE_GOAL && cell->toll != BLOCKED) {
                cell->to_go = 0;
                enqueue(queue, course, y * course->width + x);
            }
        }
    }
}

/* Only a gate's direction matters here, so the step is tried at top speed and a little to either side. */
static bool may_step(const Course *course, const Layout *layout, int from, int to)
{
    if (!course->cells[from].is_in_gate && !course->cells[to].is_in_gate)
        return true;
    Angle heading = point_bearing(centre_of(course, from), centre_of(course, to));
    Cause cause = CAUSE_WOUNDS;
    for (Angle off = -DEGREES(3); off <= DEGREES(3); off += 2 * DEGREES(3))
        if (gates_bar(layout, box_of(course, from), box_of(course, to), vec_from_angle(heading + off, FIXED(100)),
                      &cause))
            return false;
    return true;
}

static void offer_way(Course *course, const Layout *layout, int to, CellQueue *queue)
{
    const Cell *ahead = &course->cells[to];
    for (int i = 0; i < 9; i++) {
        Point at = {to % course->width + i % 3 - 1, to / course->width + i / 3 - 1};
        if (!rect_contains((Rect){0, 0, course->width, course->height}, at))
            continue;
        int from = at.y * course->width + at.x;
        Cell *cell = &course->cells[from];
        int to_go = ahead->to_go + cell->toll * (i % 2 ? 5 : 7);
        if (cell->toll == BLOCKED || to_go >= cell->to_go || !may_step(course, layout, from, to))
            continue;
        cell->to_go = to_go;
        cell->next = to;
        if (cell->run_up < RUN_UP_CELLS) {
            cell->run_up = max_int(ahead->run_up - 1, 0);
            cell->min_speed = cell->run_up ? ahead->min_speed : 0;
        }
        enqueue(queue, course, from);
    }
}

Course *course_create(const Map *map)
{
    Course *course = NEW(Course);
    course->width = (map->terrain->width + CELL - 1) / CELL;
    course->height = (map->terrain->height + CELL - 1) / CELL;
    int total = course->width * course->height;
    course->cells = NEW_ARRAY(Cell, total);
    for (int cell = 0; cell < total; cell++)
        course->cells[cell] =
            (Cell){.toll = toll_at(map->terrain, box_of(course, cell)), .to_go = INT32_MAX, .next = cell};

    CellQueue queue = {NEW_ARRAY(int32_t, total), total, 0, 0};
    for (int i = 0; i < map->layout.zone_count; i++)
        mark_zone(course, &map->layout.zones[i], &queue);
    while (queue.count) {
        int cell = queue.items[queue.first];
        queue.first = (queue.first + 1) % total;
        queue.count--;
        course->cells[cell].is_queued = false;
        offer_way(course, &map->layout, cell, &queue);
    }
    free(queue.items);
    return course;
}

void course_destroy(Course *course)
{
    if (course)
        free(course->cells);
    free(course);
}

Bearing course_bearing(const Course *course, Point from)
{
    int at = clamp_int(from.y / CELL, 0, course->height - 1) * course->width +
             clamp_int(from.x / CELL, 0, course->width - 1);
    const Cell *cell = &course->cells[at];
    for (int i = 0; i < LOOK_AHEAD_CELLS; i++)
        at = course->cells[at].next;
    return (Bearing){centre_of(course, at), cell->to_go, cell->min_speed};
}
