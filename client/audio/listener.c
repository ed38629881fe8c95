#include "audio/listener.h"

#include "audio/hearing.h"

enum {
    LONGEST_FRAME_TICKS = 4 * TICKS_PER_SECOND
};

/* After one of these, what differs from the last view has not just happened. */
static bool is_leap(const Listener *listener, const Scene *scene)
{
    /* Another game's scene can have the same serial number, but it starts from an earlier tick. */
    int ticks = scene->view.tick - listener->before.tick;
    return !listener->has_begun || listener->match_serial != scene->match_serial || ticks < 0 ||
           ticks > LONGEST_FRAME_TICKS;
}

static void remember(Listener *listener, const Scene *scene)
{
    listener->has_begun = true;
    listener->match_serial = scene->match_serial;
    listener->before.tick = scene->view.tick;
    listener->before.present = scene->view.present;
    FOR_EACH_SLOT (slot, &scene->view.present)
        listener->before.records[slot] = scene->view.records[slot];
}

Cues listener_follow(Listener *listener, const Frame *frame)
{
    Cues cues = {0};
    Hearing hearing = {frame, &listener->before, &listener->random, &cues};
    if (is_leap(listener, frame->scene)) {
        cues.wants_hush = listener->has_begun;
        hear_opening(&hearing);
    } else {
        hear_events(&hearing);
        hear_units(&hearing);
        hear_bodies(&hearing);
        hear_match(&hearing);
    }
    remember(listener, frame->scene);
    return cues;
}
