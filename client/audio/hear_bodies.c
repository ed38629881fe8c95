/* The sounds of shells, which follow from their behaviours. */
#include "audio/hearing.h"

enum {
    MINE_BEEP_TICKS = 7,
    FLAMES_OF_A_BLAZE = 12, /* more are no louder */
    FLAMES_OF_A_BURST = 4,
};

/* All flames are heard as one fire. */
typedef struct Fire {
    int32_t flames, new_flames;
} Fire;

static void hear_motor(const Hearing *hearing, const BodyView *body, Spot at)
{
    const Shell *shell = shell_get(body->shell);
    Spot velocity = mover_velocity(&body->mover);
    bool is_dart = shell->look == LOOK_POINTS_AHEAD;
    if (shell->drives & DRIVE_DIG)
        hear_at(hearing, SOUND_DIGGING, at, 1, 0);
    else if (shell->drives & DRIVE_HOP)
        hear_at(hearing, SOUND_CLOCKWORK, at, 1, 0);
    else if (is_dart && shell->leaves_smoke)
        hear_at(hearing, SOUND_MISSILE, at, 1, fminf(spot_length(velocity), 16) / 2 - 4);
    else if (is_dart && velocity.y > 2)
        hear_at(hearing, SOUND_WHISTLE, at, fminf(velocity.y / 8, 1), 6 - fminf(velocity.y, 18));
    else if (shell->look == LOOK_CLOUD)
        hear_at(hearing, SOUND_HISS, at, 1, -7);
    else if (shell->look == LOOK_UPRIGHT && shell->triggers & TRIGGER_FUSE)
        hear_at(hearing, SOUND_HISS, at, 1, 0);
}

static void hear_fuse(const Hearing *hearing, const BodyView *body, const BodyView *was, Spot at)
{
    if (!body->fuse_seconds)
        return;
    if (shell_get(body->shell)->triggers & TRIGGER_PROXIMITY) {
        if (!was->fuse_seconds || hearing_is_on_beat(hearing, MINE_BEEP_TICKS, 0))
            hear_at(hearing, SOUND_MINE_BEEP, at, 1, 0);
    } else if (body->fuse_seconds != was->fuse_seconds) {
        hear_at(hearing, SOUND_FUSE_TICK, at, 1, (float)(MAX_FUSE_SECONDS - body->fuse_seconds));
    }
}

static void hear_knocks(const Hearing *hearing, const BodyView *body, const BodyView *was, Spot at)
{
    const Shell *shell = shell_get(body->shell);
    float speed = spot_length(mover_velocity(&was->mover));
    if (body->bounces != was->bounces)
        hear_varied(hearing, shell->health ? SOUND_THUD : SOUND_CLINK, at, clamp_float(speed / 6, 0.2F, 1));
    if (shell->drives & DRIVE_STICK && speed > 1.5F && !body->mover.vx && !body->mover.vy)
        hear_varied(hearing, SOUND_SPLAT, at, 1);
}

/* NULL if it is new. */
static const BodyView *body_before(const Hearing *hearing, int slot)
{
    const BodyView *body = &hearing->frame->scene->view.records[slot].body;
    const BodyView *was = &hearing->before->records[slot].body;
    bool is_same = slots_have(&hearing->before->present, slot) && was->mover.generation == body->mover.generation &&
                   was->shell == body->shell;
    return is_same ? was : NULL;
}

static void hear_flame(const Hearing *hearing, Fire *fire, int slot)
{
    const Scene *scene = hearing->frame->scene;
    fire->flames = min_int(fire->flames + 1, FLAMES_OF_A_BLAZE);
    hear_at(hearing, SOUND_FIRE, scene->spots[slot], 0.4F + 0.6F * (float)fire->flames / FLAMES_OF_A_BLAZE, 0);
    if (!body_before(hearing, slot) && ++fire->new_flames == FLAMES_OF_A_BURST)
        hear_varied(hearing, SOUND_IGNITE, scene->spots[slot], 1);
}

void hear_bodies(const Hearing *hearing)
{
    const Scene *scene = hearing->frame->scene;
    Fire fire = {0};
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_BODIES, SLOT_COUNT) {
        const BodyView *body = &scene->view.records[slot].body;
        const BodyView *was = body_before(hearing, slot);
        if (shell_get(body->shell)->look == LOOK_FLAME) {
            hear_flame(hearing, &fire, slot);
        } else if (was) {
            hear_motor(hearing, body, scene->spots[slot]);
            hear_fuse(hearing, body, was, scene->spots[slot]);
            hear_knocks(hearing, body, was, scene->spots[slot]);
        }
    }
}
