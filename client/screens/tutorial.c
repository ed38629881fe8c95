#include "screens/tutorial.h"

#include "base/text.h"
#include "files/grid_map.h"
#include "files/rules_file.h"
#include "ui/hints.h"

#include <stdlib.h>

enum {
    TARGETS = 3
};

static const float PRAISE_SECONDS = 1.2F;
static const float MINIMAP_ROOM = 212;

/* What has happened since the last frame. */
typedef struct Deeds {
    const UnitView *unit;
    const Weapon *held, *last_fired;
    float moved, aimed; /* pixels and degrees */
    float elapsed;
    bool has_fired, has_hit;
    int kills;
} Deeds;

typedef struct Step {
    const char *title, *text;
    Lessons hints;
    float (*progress)(const Deeds *deeds); /* how much of the step they have just done */
} Step;

static float walking(const Deeds *deeds)
{
    return deeds->unit->footing == FOOTING_WALK ? deeds->moved / 60 : 0;
}

static float jumping(const Deeds *deeds)
{
    return deeds->unit->footing == FOOTING_AIR && deeds->unit->mover.vy < 0 ? deeds->elapsed / 0.5F : 0;
}

static float aiming(const Deeds *deeds)
{
    return deeds->aimed / 35;
}

static float firing(const Deeds *deeds)
{
    return deeds->has_fired;
}

static float hitting(const Deeds *deeds)
{
    return deeds->has_hit;
}

static float choosing(const Deeds *deeds)
{
    return weapon_has_fuse(deeds->held);
}

static float lobbing(const Deeds *deeds)
{
    return deeds->has_hit && weapon_has_fuse(deeds->last_fired) ? 1 : 0;
}

static float flying(const Deeds *deeds)
{
    return deeds->unit->mode == MOVE_THRUST ? deeds->moved / 260 : 0;
}

static float finishing(const Deeds *deeds)
{
    return (float)deeds->kills;
}

static const Step STEPS[] = {
    {"Stretch your legs", "Walk a little way.", 1 << LESSON_WALK, walking},
    {"Jump", "Hop twice. Hold a direction as you jump to leap that way.", 1 << LESSON_JUMP, jumping},
    {"Take aim", "Move the crosshair up and down.", 1 << LESSON_AIM, aiming},
    {"Fire!", "The longer you hold, the farther it flies. Keep your distance from the blast.", 1 << LESSON_FIRE,
     firing},
    {"Hit a target", "They stand to your right. The wind, shown at the top left, bends a rocket's path.",
     1 << LESSON_AIM | 1 << LESSON_FIRE | 1 << LESSON_ZOOM, hitting},
    {"Choose the grenade", "Open the weapon menu. It is first in the row of thrown weapons.", 1 << LESSON_WEAPONS,
     choosing},
    {"Hit a target with it", "It ignores the wind, and bounces until its fuse runs out.",
     1 << LESSON_FUSE | 1 << LESSON_FIRE, lobbing},
    {"Fly", "Choose the jetpack, fire to put it on, and steer. Jump to take it off.",
     1 << LESSON_WEAPONS | 1 << LESSON_FLY, flying},
    {"Finish one off", "Use anything that you like. Nobody survives the water.", 1 << LESSON_WEAPONS, finishing},
};

void tutorial_start(App *app)
{
    const Asset *rules_file = asset_find(GAME_ASSETS, "tutorial/rules.ini");
    const Asset *range = asset_find(GAME_ASSETS, "tutorial/range.txt");
    GamePlan plan = {.players = 1, .bots = TARGETS};
    Rules rules;
    Error error;
    if (!rules_from_text(rules_file->name, rules_file->data, &rules, &error) ||
        !grid_map_parse(range->name, range->data, &plan.map, &error)) {
        app_alert(app, "%s", error.message);
        return;
    }
    plan.setup = setup_for_rules(&rules);
    TEXT_COPY(plan.map.layout.theme, "meadow");
    plan.map.layout.water_level -= GRID_TILE;
    ClientConfig config = app_client_config(app);
    visit_start_own(&app->visit, VISIT_LOCAL, &config, &plan, NULL);
    app->visit.is_tutorial = true;
}

static Deeds watch(Tutorial *tutorial, const Frame *frame, const UnitView *unit)
{
    const Viewer *viewer = frame->viewer;
    Spot place = frame->scene->spots[SLOT_UNITS + viewer->unit];
    Deeds deeds = {unit, weapon_get(viewer->controls.weapon),
                   .moved = fminf(spot_length(spot_sub(place, tutorial->last_place)), 10),
                   .aimed =
                       fminf((float)abs(viewer->controls.elevation - tutorial->last_elevation) * 360 / ANGLE_TURN, 5),
                   .elapsed = frame->elapsed};
    tutorial->last_place = place;
    tutorial->last_elevation = viewer->controls.elevation;
    for (const TimedEvent *timed = frame->scene->events; timed < frame->scene->events + frame->scene->event_count;
         timed++) {
        const Event *event = &timed->event;
        bool is_on_target = event->team == unit->team && event->unit != viewer->unit;
        deeds.has_fired |= event->kind == EVENT_FIRED;
        deeds.has_hit |= event->kind == EVENT_HURT && is_on_target;
        deeds.kills += event->kind == EVENT_DIED && is_on_target;
        tutorial->last_fired = event->kind == EVENT_FIRED ? event->weapon : tutorial->last_fired;
    }
    deeds.last_fired = weapon_get(tutorial->last_fired);
    return deeds;
}

static void advance(Tutorial *tutorial, Hud *hud, const Frame *frame)
{
    static const char *const praise[] = {"Good!", "That's it!", "Well done!"};
    const UnitView *unit = view_unit(&frame->scene->view, frame->viewer->unit);
    if (tutorial->progress >= 1) {
        if (frame->seconds >= tutorial->praise_ends)
            *tutorial = (Tutorial){.step = tutorial->step + 1};
        return;
    }
    if (!unit)
        return;
    Deeds deeds = watch(tutorial, frame, unit);
    tutorial->progress += STEPS[tutorial->step].progress(&deeds);
    tutorial->praise_ends = frame->seconds + PRAISE_SECONDS;
    if (tutorial->progress >= 1)
        hud_announce(hud, frame, GOOD, "%s", praise[tutorial->step % COUNT_OF(praise)]);
}

bool tutorial_is_finished(const Tutorial *tutorial)
{
    return tutorial->step == COUNT_OF(STEPS);
}

void tutorial_run(Tutorial *tutorial, App *app, Hud *hud, const Frame *frame, float floor)
{
    if (tutorial_is_finished(tutorial))
        return;
    Ui *ui = &app->ui;
    const Step *step = &STEPS[tutorial->step];
    hud->is_teaching = true;
    float width = fminf(ui->width - 2 * MINIMAP_ROOM, 620);
    float text_height = ui_paragraph_height(ui, width - 24, 16, step->text);
    Box panel = {(ui->width - width) / 2, HUD_MARGIN + 2, width, text_height + 68};
    ui_panel(ui, panel, PANEL);
    Box room = box_grown(panel, -12);
    Box title = cut_top(&room, 24, 3);
    ui_text(ui, title, plain(20, GOLD, ALIGN_LEFT), "%s", step->title);
    ui_text(ui, title, plain(14, MUTED, ALIGN_RIGHT), "%d of %d", tutorial->step + 1, COUNT_OF(STEPS));
    ui_paragraph(ui, cut_top(&room, text_height, 7), plain(16, WHITE, ALIGN_LEFT), step->text);
    ui_bar(ui, room, ((float)tutorial->step + fminf(tutorial->progress, 1)) / COUNT_OF(STEPS), GOOD);
    hints_draw(ui, &app->prefs.bindings, step->hints, floor);
    advance(tutorial, hud, frame);
}
