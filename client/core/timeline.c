#include "core/timeline.h"

enum {
    LONGEST_GUESS_TICKS = 8, /* past its last sample, something keeps its course for this long */
};

void timeline_set_map(Timeline *timeline, const Rules *rules, Map map)
{
    map_destroy(&timeline->scene.map);
    timeline->scene.map = map;
    timeline->scene.rules = *rules;
    timeline->scene.map_serial++;
    timeline->waiting.size = 0;
}

void timeline_restart(Timeline *timeline, int tick)
{
    FOR_EACH_SLOT (slot, &timeline->tracked)
        timeline->tracks[slot].count = 0;
    timeline->tracked = timeline->scene.view.present = (SlotSet){0};
    timeline->complete_tick = 0;
    timeline->scene.tick = tick;
    timeline->scene.event_count = 0;
    timeline->scene.match_serial++;
}

void timeline_destroy(Timeline *timeline)
{
    map_destroy(&timeline->scene.map);
    buffer_destroy(&timeline->waiting);
    buffer_destroy(&timeline->due);
}

static Sample *sample_at(Track *track, int index)
{
    return &track->samples[(track->first + index) % TRACK_SAMPLES];
}

static void drop_oldest(Track *track)
{
    track->first = (track->first + 1) % TRACK_SAMPLES;
    track->count--;
}

static void push(Track *track, const Sample *sample)
{
    if (track->count == TRACK_SAMPLES)
        drop_oldest(track);
    *sample_at(track, track->count++) = *sample;
}

static Spot place_of(const Mover *mover)
{
    return (Spot){(float)mover->x / PLACE_STEPS, (float)mover->y / PLACE_STEPS};
}

/* Where the last sample of a track leads. A later snapshot that said nothing of it means that it has not moved. */
static Spot guess_place(const Timeline *timeline, const Sample *last)
{
    double ticks =
        timeline->complete_tick > last->tick ? 0 : fmin(timeline->scene.tick - last->tick, LONGEST_GUESS_TICKS);
    return spot_add(place_of(&last->record.mover), spot_scale(mover_velocity(&last->record.mover), (float)ticks));
}

/* The new sample must not be blended from one that is long past. So the track is pinned where it is known to have
 * stayed, or where it is being shown if it has run out. */
static void pin(Timeline *timeline, int slot, int new_tick)
{
    Track *track = &timeline->tracks[slot];
    Sample held = *sample_at(track, track->count - 1);
    double now = timeline->scene.tick;
    if (!held.is_present || held.tick >= fmax(timeline->complete_tick, now))
        return;
    Spot guess = guess_place(timeline, &held);
    held.record.mover.x = (int32_t)lroundf(guess.x * PLACE_STEPS);
    held.record.mover.y = (int32_t)lroundf(guess.y * PLACE_STEPS);
    held.tick = fmax(timeline->complete_tick, now);
    if (held.tick < new_tick)
        push(track, &held);
}

void timeline_add_view(Timeline *timeline, const View *view, const SlotSet *updated, bool is_complete)
{
    if (!timeline_has_map(timeline))
        return;
    FOR_EACH_SLOT (slot, updated) {
        Sample sample = {view->tick, slots_have(&view->present, slot), view->records[slot]};
        Track *track = &timeline->tracks[slot];
        if (track->count && slot_moves(slot))
            pin(timeline, slot, view->tick);
        /* It went on this tick or the one before. Early is better than a rocket seen inside its own crater. */
        sample.tick -= !sample.is_present;
        push(track, &sample);
        slots_add(&timeline->tracked, slot);
    }
    if (is_complete)
        timeline->complete_tick = view->tick;
}

static int event_count(const Buffer *events)
{
    return (int)(events->size / sizeof(TimedEvent));
}

static const TimedEvent *event_at(const Buffer *events, int index)
{
    return (const TimedEvent *)events->data + index;
}

/* Takes the oldest events off the queue, once their stamps are on the land. */
static void use_up_events(Timeline *timeline, int count)
{
    for (int i = 0; i < count; i++)
        if (event_at(&timeline->waiting, i)->event.kind == EVENT_STAMP)
            stamp_apply(timeline->scene.map.terrain, &event_at(&timeline->waiting, i)->event.stamp);
    buffer_drop_front(&timeline->waiting, (size_t)count * sizeof(TimedEvent));
}

/* Nobody is told of these, so the land counts as new. */
static void skip_events(Timeline *timeline, int count)
{
    use_up_events(timeline, count);
    timeline->scene.map_serial++;
}

static void release_due_events(Timeline *timeline, double tick)
{
    int due = 0;
    while (due < event_count(&timeline->waiting) && event_at(&timeline->waiting, due)->tick <= tick)
        due++;
    if (due > MAX_SCENE_EVENTS)
        skip_events(timeline, due - MAX_SCENE_EVENTS);
    due = min_int(due, MAX_SCENE_EVENTS);
    timeline->due.size = 0;
    buffer_append(&timeline->due, timeline->waiting.data, (size_t)due * sizeof(TimedEvent));
    use_up_events(timeline, due);
}

void timeline_add_event(Timeline *timeline, const TimedEvent *event)
{
    if (!timeline_has_map(timeline))
        return;
    if (event_count(&timeline->waiting) == MAX_WAITING_EVENTS)
        skip_events(timeline, MAX_WAITING_EVENTS / 2);
    buffer_append(&timeline->waiting, event, sizeof *event);
}

static void show_mover(Timeline *timeline, int slot, const Sample *from, const Sample *to)
{
    Scene *scene = &timeline->scene;
    const Mover *mover = &from->record.mover;
    bool is_continued = to && to->is_present && to->record.mover.generation == mover->generation &&
                        (slot < SLOT_BODIES || to->record.body.shell == from->record.body.shell);
    float share = is_continued ? (float)((scene->tick - from->tick) / (to->tick - from->tick)) : 0;
    scene->spots[slot] =
        is_continued ? spot_between(place_of(mover), place_of(&to->record.mover), share) : guess_place(timeline, from);
    if (slot < SLOT_BODIES) {
        int turned = is_continued ? to->record.unit.elevation - from->record.unit.elevation : 0;
        scene->elevations[slot - SLOT_UNITS] =
            ((float)from->record.unit.elevation + (float)turned * share) * ELEVATION_STEP;
    }
}

static void show_slot(Timeline *timeline, int slot)
{
    Scene *scene = &timeline->scene;
    Track *track = &timeline->tracks[slot];
    while (track->count > 1 && sample_at(track, 1)->tick <= scene->tick)
        drop_oldest(track);
    const Sample *from = sample_at(track, 0);
    if (from->tick > scene->tick)
        return;
    if (!from->is_present) {
        slots_remove(&scene->view.present, slot);
        drop_oldest(track);
        if (track->count == 0)
            slots_remove(&timeline->tracked, slot);
        return;
    }
    slots_add(&scene->view.present, slot);
    scene->view.records[slot] = from->record;
    if (slot_moves(slot))
        show_mover(timeline, slot, from, track->count > 1 ? sample_at(track, 1) : NULL);
}

void timeline_advance(Timeline *timeline, double tick)
{
    Scene *scene = &timeline->scene;
    scene->tick = tick;
    scene->view.tick = (int32_t)tick;
    release_due_events(timeline, tick);
    scene->events = (const TimedEvent *)timeline->due.data;
    scene->event_count = event_count(&timeline->due);
    FOR_EACH_SLOT (slot, &timeline->tracked)
        show_slot(timeline, slot);
}
