#include "view/remarks.h"

#include "rules/mode.h"

enum {
    CHOICES = 5,
    HARD_HIT = 30,
    WORTH_A_WORD = 5,
};

static const float DAZED_SECONDS = 0.5F;
static const float PAUSE_SECONDS = 3;

static const char *const CLUMSY[CHOICES] = {"I meant to do that.", "Oops.", "Nobody saw that.", "Who put that there?",
                                            "That went well."};
static const char *const BETRAYED[CHOICES] = {"Same team!", "Look at the hat!", "Thanks a lot.", "I'm telling Mum.",
                                              "Aim that elsewhere!"};
static const char *const GRAZED[CHOICES] = {"Is that all?", "Mind the fur!", "That tickled.", "Rude.",
                                            "Just a whisker."};
static const char *const BATTERED[CHOICES] = {"My teeth!", "I can see my burrow!", "You'll pay for that!",
                                              "Not the face!", "I need a lie-down."};

static const char *const *remarks_on(const Effects *effects, const Frame *frame, const Event *event)
{
    const TeamView *team = view_team(&frame->scene->view, effects->units[event->unit].team);
    if (event->team == effects->units[event->unit].team)
        return team && team->unit == event->unit ? CLUMSY : BETRAYED;
    return event->amount >= HARD_HIT ? BATTERED : GRAZED;
}

void remarks_react(Effects *effects, const Frame *frame, const Event *event)
{
    if (!mode_get(frame->scene->rules.mode)->takes_turns || event->amount < WORTH_A_WORD || event->team == NONE ||
        frame->seconds < effects->next_remark_at)
        return;
    Memory *speaker = &effects->units[event->unit];
    speaker->remark = remarks_on(effects, frame, event)[random_between(&effects->particles.random, 0, CHOICES - 1)];
    speaker->remarked_at = frame->seconds + DAZED_SECONDS;
    effects->next_remark_at = frame->seconds + PAUSE_SECONDS;
}
