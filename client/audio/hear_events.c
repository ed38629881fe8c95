/* The sounds of the simulation's events. */
#include "audio/hearing.h"

typedef struct Explosion {
    int32_t largest_radius, usual_radius;
    Sound sound;
} Explosion;

/* Within each kind, a larger one is deeper. */
static void hear_explosion(const Hearing *hearing, const Event *event)
{
    static const Explosion kinds[] = {
        {12, 8, SOUND_POP}, {32, 22, SOUND_BANG}, {62, 48, SOUND_BOOM}, {INT32_MAX, 75, SOUND_THUNDER}};
    const Explosion *kind = kinds;
    while (event->amount > kind->largest_radius)
        kind++;
    float size = clamp_float((float)event->amount / (float)kind->usual_radius, 0.5F, 1.5F);
    float detuning = (float)random_between(hearing->random, -10, 10) / 10;
    hear_at(hearing, kind->sound, spot_of(event->at), fminf(size, 1), detuning - 6 * log2f(size));
}

static void hear_firing(const Hearing *hearing, const Event *event)
{
    const Weapon *weapon = weapon_get(event->weapon);
    if (weapon->burst.count)
        hear_varied(hearing, sound_of_weapon(weapon), spot_of(event->at), 1);
    else
        hear_at(hearing, sound_of_weapon(weapon), spot_of(event->at), 1, 0);
}

static void hear_hurt(const Hearing *hearing, const Event *event)
{
    /* Fire and drills hurt a little, many times a second. */
    if (event->amount > 0 && event->amount < 3 && random_chance(hearing->random, 60))
        return;
    Sound cry = event->amount >= 35 ? SOUND_WAIL : event->amount >= 10 ? SOUND_OUCH : SOUND_OOF;
    hear_voice(hearing, cry, event->unit, spot_of(event->at));
}

static void hear_death(const Hearing *hearing, const Event *event)
{
    Spot at = spot_of(event->at);
    if (event->cause == CAUSE_WATER) {
        hear_at(hearing, SOUND_SPLASH, at, 1.3F, -4);
        hear_voice(hearing, SOUND_GURGLE, event->unit, at);
    } else if (event->cause == CAUSE_WOUNDS) {
        hear_varied(hearing, SOUND_POOF, at, 1);
        hear_voice(hearing, SOUND_FAREWELL, event->unit, at);
    } else {
        hear_varied(hearing, SOUND_CRASH, at, 1);
        hear_voice(hearing, SOUND_OUCH, event->unit, at);
    }
}

static bool is_viewers(const Hearing *hearing, int unit)
{
    return hearing->frame->viewer->teams & team_set(hearing_team_of(hearing, unit));
}

static void hear_progress(const Hearing *hearing, const Event *event)
{
    Sound sound = event->amount ? SOUND_GOAL : SOUND_CHECKPOINT;
    if (is_viewers(hearing, event->unit))
        hear_signal(hearing, sound, 0);
    else
        hear_at(hearing, sound, spot_of(event->at), 0.35F, 0);
    if (event->amount)
        hear_voice(hearing, SOUND_CHEER, event->unit, spot_of(event->at));
}

static void hear_stamp(const Hearing *hearing, const Stamp *stamp)
{
    if (stamp->action == STAMP_FILL && stamp->material == MATERIAL_LAND)
        hear_varied(hearing, SOUND_EARTH, spot_of(rect_centre(shape_bounds(&stamp->shape))), 1);
}

static void hear_event(const Hearing *hearing, const Event *event)
{
    Spot at = spot_of(event->at);
    switch (event->kind) {
    case EVENT_STAMP:
        hear_stamp(hearing, &event->stamp);
        break;
    case EVENT_EXPLOSION:
        hear_explosion(hearing, event);
        break;
    case EVENT_FIRED:
        hear_firing(hearing, event);
        break;
    case EVENT_TRACER:
        hear_varied(hearing, event->amount == TRACER_ROPE ? SOUND_ROPE_MISS : SOUND_BULLET, at, 1);
        break;
    case EVENT_HURT:
        hear_hurt(hearing, event);
        break;
    case EVENT_DIED:
        hear_death(hearing, event);
        break;
    case EVENT_SPLASH:
        hear_varied(hearing, SOUND_SPLASH, at, 0.8F);
        break;
    case EVENT_FIZZLE:
        hear_varied(hearing, SOUND_FIZZLE, at, 1);
        break;
    case EVENT_REFUSED:
        if (is_viewers(hearing, event->unit))
            hear_signal(hearing, SOUND_REFUSED, 0);
        break;
    case EVENT_TURN:
        if (!event->amount)
            hear_turn(hearing, event->team);
        break;
    case EVENT_PROGRESS:
        hear_progress(hearing, event);
        break;
    case EVENT_GIFT:
        hear_at(hearing, event->amount ? SOUND_HEALED : SOUND_FOUND, at, 1, 0);
        break;
    case EVENT_FLYOVER: /* as loud as if it were level with the camera */
        hear_at(hearing, SOUND_PLANE, (Spot){at.x, hearing->frame->camera->centre.y}, 1, 0);
        break;
    case EVENT_TELEPORT:
        hear_at(hearing, SOUND_APPEAR, at, 1, 0);
        break;
    case EVENT_KIND_COUNT:
        break;
    }
}

void hear_events(const Hearing *hearing)
{
    const Scene *scene = hearing->frame->scene;
    for (int i = 0; i < scene->event_count; i++)
        hear_event(hearing, &scene->events[i].event);
}
