/* The sounds of the rules: turns, clocks and the end. */
#include "audio/hearing.h"

#include "rules/mode.h"

enum {
    WARNING_SECONDS = 5,
    OPENING_TICKS = 2 * TICKS_PER_SECOND,
};

static void speak_for_team(const Hearing *hearing, Sound sound, int team)
{
    const Scene *scene = hearing->frame->scene;
    const TeamView *view = view_team(&scene->view, team);
    if (view && view_unit(&scene->view, view->unit))
        hear_voice(hearing, sound, view->unit, scene->spots[SLOT_UNITS + view->unit]);
}

void hear_turn(const Hearing *hearing, int team)
{
    static const Sound greetings[] = {SOUND_HELLO, SOUND_READY, SOUND_CHATTER};
    TeamSet playing = team == NONE ? hearing->frame->viewer->teams : team_set(team);
    if (playing & hearing->frame->viewer->teams || team == NONE)
        hear_signal(hearing, SOUND_YOUR_TURN, 0);
    for (int speaker = 0; speaker < MAX_TEAMS; speaker++)
        if (playing & team_set(speaker))
            speak_for_team(hearing, greetings[random_between(hearing->random, 0, COUNT_OF(greetings) - 1)], speaker);
}

/* The first turn begins before there is anyone to tell of it. */
void hear_opening(const Hearing *hearing)
{
    const Scene *scene = hearing->frame->scene;
    if (mode_get(scene->rules.mode)->takes_turns && scene->view.tick < OPENING_TICKS)
        hear_turn(hearing, frame_status(hearing->frame)->active_team);
}

/* As the clock on the screen shows them. */
static int seconds_left(const View *view)
{
    return (max_int(view_status(view)->phase_ends_tick - view->tick, 0) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

static void hear_clock(const Hearing *hearing)
{
    const View *view = &hearing->frame->scene->view;
    Phase phase = view_status(view)->phase;
    int seconds = seconds_left(view);
    if (view_status(hearing->before)->phase == PHASE_COUNTDOWN && phase == PHASE_PLAY)
        hear_signal(hearing, SOUND_GO, 0);
    if (seconds == seconds_left(hearing->before) || seconds == 0 || seconds > WARNING_SECONDS)
        return;
    if (phase == PHASE_COUNTDOWN)
        hear_signal(hearing, SOUND_COUNTDOWN, 0);
    else if (phase == PHASE_PLAY)
        hear_signal(hearing, SOUND_TIMER, (float)(WARNING_SECONDS - seconds));
}

/* Those who only watch hear the winners' tune. */
static void hear_end(const Hearing *hearing)
{
    const Frame *frame = hearing->frame;
    int winner = frame_status(frame)->winner;
    bool is_happy = winner != NONE && !frame->viewer->teams;
    for (int team = 0; team < MAX_TEAMS; team++) {
        const TeamView *view = view_team(&frame->scene->view, team);
        if (view && view->alliance == winner) {
            is_happy |= (frame->viewer->teams & team_set(team)) != 0;
            speak_for_team(hearing, SOUND_CHEER, team);
        }
    }
    hear_signal(hearing, is_happy ? SOUND_VICTORY : SOUND_DEFEAT, 0);
}

void hear_match(const Hearing *hearing)
{
    const Rules *rules = &hearing->frame->scene->rules;
    const StatusView *status = frame_status(hearing->frame);
    const StatusView *was = view_status(hearing->before);
    hear_clock(hearing);
    if (mode_get(rules->mode)->takes_turns && status->round > rules->sudden_death_round &&
        was->round <= rules->sudden_death_round)
        hear_signal(hearing, SOUND_SUDDEN_DEATH, 0);
    if (status->phase == PHASE_OVER && was->phase != PHASE_OVER)
        hear_end(hearing);
}
