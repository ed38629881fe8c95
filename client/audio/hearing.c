#include "audio/hearing.h"

static const float EDGE_PAN = 0.8F; /* at the side of the canvas */
static const float WIDEST_PAN = 0.95F;
static const float HALVING_PIXELS = 450; /* of the world, beyond the canvas */

static Stereo gain_from(const Frame *frame, Spot at)
{
    Spot half = box_centre(canvas_box(frame->canvas));
    Spot off_centre = spot_sub(frame_place(frame, at), half);
    Spot beyond = {fmaxf(fabsf(off_centre.x) - half.x, 0), fmaxf(fabsf(off_centre.y) - half.y, 0)};
    float pan = clamp_float(EDGE_PAN * off_centre.x / fmaxf(half.x, 1), -WIDEST_PAN, WIDEST_PAN);
    return stereo_scaled(stereo_panned(pan), 1 / (1 + spot_length(beyond) / frame->camera->scale / HALVING_PIXELS));
}

void hear_at(const Hearing *hearing, Sound sound, Spot at, float gain, float semitones)
{
    if (sound >= LOOP_END || hearing->frame->elapsed > 0)
        cues_add(hearing->cues, sound, (Cue){stereo_scaled(gain_from(hearing->frame, at), gain), semitones});
}

static float detuning(const Hearing *hearing, int most_cents)
{
    return (float)random_between(hearing->random, -most_cents, most_cents) / 100;
}

void hear_varied(const Hearing *hearing, Sound sound, Spot at, float gain)
{
    hear_at(hearing, sound, at, gain, detuning(hearing, 120));
}

void hear_voice(const Hearing *hearing, Sound sound, int unit, Spot at)
{
    /* The first few are far apart, since most matches have few teams. */
    static const float semitones[MAX_TEAMS] = {-1,    3,     -4,     5.5F,  1,      -2.5F, 4.5F,   -5,
                                               0.25F, 2.25F, -3.25F, 6.25F, -1.75F, 3.75F, -5.75F, 1.6F};
    hear_at(hearing, sound, at, 1, semitones[hearing_team_of(hearing, unit)] + detuning(hearing, 25));
}

void hear_signal(const Hearing *hearing, Sound sound, float semitones)
{
    cues_add(hearing->cues, sound, (Cue){stereo_panned(0), semitones});
}

int hearing_team_of(const Hearing *hearing, int unit)
{
    const UnitView *now = view_unit(&hearing->frame->scene->view, unit);
    return now ? now->team : hearing->before->records[SLOT_UNITS + unit].unit.team;
}

bool hearing_is_on_beat(const Hearing *hearing, int period_ticks, int offset_ticks)
{
    return (hearing->frame->scene->view.tick + offset_ticks) / period_ticks >
           (hearing->before->tick + offset_ticks) / period_ticks;
}
