/* All that goes into drawing the world once. */
#pragma once

#include "draw/sprite.h"
#include "proto/roster.h"
#include "view/camera.h"
#include "view/theme.h"

/* The person who is looking. */
typedef struct Viewer {
    TeamSet teams;
    int32_t unit; /* the one that answers to the controls now, or NONE */
    Input controls;
    bool is_picking; /* a target */
    float charge;    /* 0 to 1 */
    bool allows_shake, allows_flashes;
    bool hides_tags;
    float label_scale;
} Viewer;

typedef struct Frame {
    Canvas *canvas;
    const Scene *scene;
    const Roster *roster;
    const Viewer *viewer;
    const Theme *theme;
    const Camera *camera;
    float seconds; /* on a clock that stops when the game does */
    float elapsed; /* since the last frame */
} Frame;

static inline const StatusView *frame_status(const Frame *frame)
{
    return view_status(&frame->scene->view);
}

static inline Spot frame_place(const Frame *frame, Spot world)
{
    return camera_to_canvas(frame->camera, world);
}

static inline Colour team_colour(const Canvas *canvas, const Roster *roster, int team)
{
    return palette_colour(canvas->palette, roster->seats[team].look.colour);
}

static inline Sprite team_emblem(const Canvas *canvas, const Roster *roster, int team, float scale)
{
    return (Sprite){"art/emblem", sprite_number(roster->seats[team].look.emblem), scale,
                    .tint = team_colour(canvas, roster, team)};
}

static inline Colour frame_team_colour(const Frame *frame, int team)
{
    return team_colour(frame->canvas, frame->roster, team);
}

/* The unit whose turn it is, or NONE. */
static inline int scene_active_unit(const Scene *scene)
{
    const TeamView *team = view_team(&scene->view, view_status(&scene->view)->active_team);
    return team ? team->unit : NONE;
}

/* Is the team the viewer's, or allied with one that is? */
static inline bool frame_is_friendly(const Frame *frame, int team)
{
    const TeamView *other = view_team(&frame->scene->view, team);
    for (int own = 0; own < MAX_TEAMS && other; own++) {
        const TeamView *view = frame->viewer->teams & team_set(own) ? view_team(&frame->scene->view, own) : NULL;
        if (view && view->alliance == other->alliance)
            return true;
    }
    return false;
}

/* The same for the same number: from 0 to 1. */
static inline float scatter(uint64_t number)
{
    return (float)(random_mix(number + 0x51ed) >> 40) / (1 << 24);
}
