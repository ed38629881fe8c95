/* A server or a replay may say anything that its tables allow, whether or not the parts agree: a unit with no team, a
 * team with no seat, a shell that this version lacks. All of it must draw and sound. */
#include "audio/listener.h"
#include "audio/mixer.h"
#include "base/memory.h"
#include "base/text.h"
#include "proto/event_bits.h"
#include "support/check.h"
#include "terrain/stamp.h"
#include "ui/dashboard.h"
#include "ui/hints.h"
#include "ui/results.h"
#include "view/world_view.h"

#include <stdlib.h>

enum {
    SCENES = 24,
    FRAMES = 6,
    EVENTS = 12,
    FEW_ZONES = 6,
    FEW_MOVERS = 24,
};

typedef struct Studio {
    Random random;
    Canvas canvas;
    Devices devices;
    Ui ui;
    Hud hud;
    Listener listener;
    Mixer *mixer;
    WorldView *view;
    Scene scene;
    Roster roster;
    TimedEvent events[EVENTS];
    Chart charts[MAX_TEAMS];
} Studio;

/* The ends of a range are where the faults are, and small values are what lands on the screen. */
static int64_t pick(Random *random, int64_t low, int64_t high)
{
    int kind = random_between(random, 0, 7);
    if (kind < 2)
        return kind ? high : low;
    if (kind > 3 && low <= 0) {
        low = max_int64(low, -8);
        high = min_int64(high, 600);
    }
    return low + (int64_t)(random_next(random) % (uint64_t)(high - low + 1));
}

static void scramble(Random *random, const Field *fields, void *object) // NOLINT(misc-no-recursion)
{
    static const char *const texts[] = {"", "%s%n", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", "\xe2\x80\x8b",
                                        "../ember"};
    for (const Field *field = fields; field->name; field++) {
        if (field->is_list)
            *(int32_t *)((char *)object + field->count_offset) = (int32_t)pick(random, 0, field->capacity);
        for (size_t i = 0; i < (size_t)field_count(field, object); i++) {
            char *place = (char *)object + field->offset + i * field->size;
            if (field->kind == FIELD_INT)
                field_store(field, place, pick(random, field->low, field->high));
            else if (field->kind == FIELD_TEXT)
                text_copy(place, field->size, texts[random_between(random, 0, COUNT_OF(texts) - 1)]);
            else if (field->kind == FIELD_GROUP)
                scramble(random, field->members, place);
        }
    }
}

static void invent_match(Studio *studio)
{
    static const Point sizes[] = {{1, 1}, {400, 300}, {400, 300}, {MAX_TERRAIN_SIDE, 2}, {2, MAX_TERRAIN_SIDE}};
    Random *random = &studio->random;
    Scene *scene = &studio->scene;
    Point size = sizes[random_between(random, 0, COUNT_OF(sizes) - 1)];
    map_destroy(&scene->map);
    scene->map.terrain = terrain_create(size.x, size.y);
    stamp_apply(scene->map.terrain,
                &(Stamp){.action = STAMP_FILL, .shape = shape_rect((Rect){0, size.y / 2, size.x, size.y / 2})});
    map_set_backing(&scene->map);
    scramble(random, LAYOUT_FIELDS, &scene->map.layout);
    scene->map.layout.zone_count = min_int(scene->map.layout.zone_count, FEW_ZONES);
    scramble(random, RULES_FIELDS, &scene->rules);
    scene->map_serial++;
    scene->match_serial++;
    scene->view.tick = (int32_t)pick(random, 0, INT32_MAX / 2);
    scramble(random, ROOM_FIELDS, &studio->roster.room);
    for (int team = 0; team < MAX_TEAMS; team++) {
        scramble(random, SEAT_FIELDS, &studio->roster.seats[team]);
        scramble(random, CHART_FIELDS, &studio->charts[team]);
    }
}

static void invent_record(Studio *studio, int slot)
{
    Scene *scene = &studio->scene;
    Record *record = &scene->view.records[slot];
    slots_add(&scene->view.present, slot);
    scramble(&studio->random, slot_fields(slot), record);
    if (slot_moves(slot)) {
        record->mover.generation %= 2; /* or nothing would last from one frame to the next */
        scene->spots[slot] = spot_of(mover_centre(&record->mover));
    }
    if (slot >= SLOT_UNITS && slot < SLOT_BODIES)
        scene->elevations[slot - SLOT_UNITS] = (float)(record->unit.elevation * ELEVATION_STEP);
    if (slot >= SLOT_TEAMS && slot < SLOT_UNITS)
        record->team.unit %= 2 * FEW_MOVERS;
}

static void invent_moment(Studio *studio)
{
    Random *random = &studio->random;
    Scene *scene = &studio->scene;
    scene->tick = scene->view.tick += 3;
    scene->view.present = (SlotSet){0};
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        bool is_among_few = slot - (slot < SLOT_BODIES ? SLOT_UNITS : SLOT_BODIES) < FEW_MOVERS;
        if (slot == SLOT_STATUS || (is_among_few && random_chance(random, 75)))
            invent_record(studio, slot);
    }
    for (TimedEvent *timed = studio->events; timed < studio->events + EVENTS; timed++) {
        *timed = (TimedEvent){scene->view.tick, {.kind = (EventKind)random_between(random, 0, EVENT_KIND_COUNT - 1)}};
        scramble(random, event_fields(timed->event.kind), &timed->event);
        if (timed->event.kind == EVENT_STAMP)
            stamp_apply(scene->map.terrain, &timed->event.stamp);
    }
    scene->events = studio->events;
    scene->event_count = EVENTS;
}

static Viewer invent_viewer(Studio *studio)
{
    Random *random = &studio->random;
    Viewer viewer = {.allows_shake = true, .allows_flashes = true, .label_scale = 1};
    viewer.teams = (TeamSet)pick(random, 0, (1 << MAX_TEAMS) - 1);
    viewer.unit = random_between(random, 0, FEW_MOVERS);
    viewer.unit = view_unit(&studio->scene.view, viewer.unit) ? viewer.unit : NONE;
    viewer.controls.weapon = (uint8_t)random_between(random, 0, WEAPON_COUNT - 1);
    return viewer;
}

static void draw_interface(Studio *studio, const Frame *frame)
{
    Ui *ui = &studio->ui;
    Controls controls = {.input = frame->viewer->controls};
    const Bindings bindings = bindings_default();
    Dashboard dashboard = {&studio->hud, frame, &controls, (int8_t[MAX_WEAPONS]){0},
                           view_pilot(&frame->scene->view, 0)};
    ui_begin(ui, &studio->canvas, &studio->devices, frame->seconds);
    ui_set_scale(ui, 1, UI_WIDTH, UI_HEIGHT);
    hud_follow(&studio->hud, studio->view, frame);
    hud_draw(&studio->hud, ui, studio->view, frame, ui->height);
    dashboard_draw(ui, &dashboard);
    hints_draw(ui, &bindings, hints_that_apply(frame), ui->height);
    if (frame_status(frame)->phase == PHASE_OVER)
        results_draw(ui, frame, studio->charts);
    ui_end(ui);
}

static void assert_canvas_was_covered(const Canvas *canvas)
{
    uint32_t *pixels = NEW_ARRAY(uint32_t, canvas->width * canvas->height);
    assert_int_equal(SDL_RenderReadPixels(canvas->renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, canvas->width * 4),
                     0);
    int bare = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        bare += pixels[i] == 0xff01fe02;
    free(pixels);
    assert_int_equal(bare, 0);
}

static void show_moment(Studio *studio)
{
    Viewer viewer = invent_viewer(studio);
    canvas_begin(&studio->canvas);
    SDL_SetRenderDrawColor(studio->canvas.renderer, 0x01, 0xfe, 0x02, 0xff);
    SDL_RenderClear(studio->canvas.renderer);
    Frame frame = world_view_update(studio->view, &studio->canvas, &studio->scene, &studio->roster, &viewer, 0.05F);
    world_view_draw(studio->view, &frame);
    assert_canvas_was_covered(&studio->canvas);
    draw_interface(studio, &frame);

    Cues cues = listener_follow(&studio->listener, &frame);
    for (const Cue *cue = cues.sounds; cue < cues.sounds + MAX_SOUNDS; cue++) {
        assert_between(stereo_size(cue->gain), 0, 3);
        assert_between(cue->semitones, -24, 24);
    }
    mixer_play(studio->mixer, &cues);
    mixer_render(studio->mixer, (int16_t[2 * BLOCK_FRAMES]){0}, BLOCK_FRAMES);
}

TEST(whatever_the_tables_allow_fills_the_screen_and_sounds_within_bounds)
{
    Error error;
    Studio *studio = NEW(Studio);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    assert_ok(canvas_open(&studio->canvas, 640, 480, &error));
    studio->view = world_view_create();
    studio->mixer = mixer_create();
    mixer_prepare(studio->mixer);
    mixer_set_volumes(studio->mixer, 100, 0);
    for (int seed = 0; seed < SCENES; seed++) {
        studio->random = (Random){(uint64_t)seed};
        invent_match(studio);
        for (int frame = 0; frame < FRAMES; frame++) {
            invent_moment(studio);
            show_moment(studio);
        }
    }
    mixer_destroy(studio->mixer);
    world_view_destroy(studio->view);
    map_destroy(&studio->scene.map);
    canvas_close(&studio->canvas);
    SDL_Quit();
    free(studio);
}

RUN_TESTS(CASE(whatever_the_tables_allow_fills_the_screen_and_sounds_within_bounds))
