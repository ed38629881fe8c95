/* What a frame costs, by the canvas's own count of its work: in a fierce match, and when a server asks for the most
 * that its tables allow. */
#include "base/memory.h"
#include "draw/shapes.h"
#include "files/map_file.h"
#include "support/check.h"
#include "terrain/stamp.h"
#include "view/bursts.h"
#include "view/world_view.h"

#include <stdlib.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    SETTLING_FRAMES = 150,
    FLOOD = 1000,
    MOST_SCREENS_OF_WORK = 80,
};

typedef struct Studio {
    Canvas canvas;
    WorldView *view;
    Scene scene;
    Roster roster;
    TimedEvent events[FLOOD];
} Studio;

static int set_up(void **state)
{
    Error error;
    Studio *studio = *state = NEW(Studio);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    assert_ok(canvas_open(&studio->canvas, WIDTH, HEIGHT, &error));
    Scene *scene = &studio->scene;
    assert_ok(map_load("caverns", 1, &scene->map, &error));
    slots_add(&scene->view.present, SLOT_STATUS);
    scene->view.records[SLOT_STATUS].status = (StatusView){.water_level = NO_WATER, .active_team = NONE};
    scene->events = studio->events;
    studio->view = world_view_create();
    return 0;
}

static int tear_down(void **state)
{
    Studio *studio = *state;
    world_view_destroy(studio->view);
    map_destroy(&studio->scene.map);
    canvas_close(&studio->canvas);
    SDL_Quit();
    free(studio);
    return 0;
}

static Point middle_of(const Studio *studio)
{
    return rect_centre(terrain_bounds(studio->scene.map.terrain));
}

static void tell(Studio *studio, Event event)
{
    studio->events[studio->scene.event_count++].event = event;
    if (event.kind == EVENT_STAMP)
        stamp_apply(studio->scene.map.terrain, &event.stamp);
}

static void add_body(Studio *studio, int index, int shell)
{
    slots_add(&studio->scene.view.present, SLOT_BODIES + index);
    studio->scene.view.records[SLOT_BODIES + index].body = (BodyView){.shell = shell, .team = NONE};
    studio->scene.spots[SLOT_BODIES + index] = spot_of(middle_of(studio));
}

static Effort show(Studio *studio)
{
    Viewer viewer = {.unit = NONE, .allows_flashes = true, .label_scale = 1};
    canvas_begin(&studio->canvas);
    Frame frame = world_view_update(studio->view, &studio->canvas, &studio->scene, &studio->roster, &viewer, 1 / 60.0F);
    world_view_draw(studio->view, &frame);
    canvas_present(&studio->canvas);
    studio->scene.event_count = 0;
    return studio->canvas.effort;
}

static void settle(Studio *studio)
{
    for (int frame = 0; frame < SETTLING_FRAMES; frame++)
        show(studio);
}

/* What is drawn after the world, such as the menu that lets the player leave, must never be left out. */
static void assert_frame_is_bounded(Studio *studio)
{
    Effort effort = show(studio);
    assert_between(effort.spent, 1, (int64_t)MOST_SCREENS_OF_WORK * WIDTH * HEIGHT);
    uint32_t pixel = 0;
    draw_box(&studio->canvas, (Box){0, 0, 1, 1}, RGB(0x01fe02));
    SDL_RenderReadPixels(studio->canvas.renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel, 4);
    assert_int_equal(pixel, 0xff01fe02);
}

static void gates_heaped_over_the_whole_map_cost_a_few_screens(void **state)
{
    Studio *studio = *state;
    Layout *layout = &studio->scene.map.layout;
    studio->view->camera.zoom = 0;
    show(studio);
    layout->zone_count = MAX_ZONES;
    for (int kind = 0; kind < ZONE_KIND_COUNT; kind++) {
        for (int i = 0; i < MAX_ZONES; i++)
            layout->zones[i] = (Zone){.kind = (ZoneKind)kind, .area = {0, 0, MAX_TERRAIN_SIDE, MAX_TERRAIN_SIDE}};
        assert_frame_is_bounded(studio);
    }
}

static void a_flood_of_huge_blasts_costs_a_few_screens(void **state)
{
    Studio *studio = *state;
    studio->view->camera.zoom = ZOOM_LEVELS - 1;
    show(studio);
    for (int frame = 0; frame < 6; frame++) {
        for (int i = 0; i < FLOOD; i++)
            tell(studio, (Event){EVENT_EXPLOSION, .at = middle_of(studio), .amount = UINT8_MAX - i % 200});
        assert_frame_is_bounded(studio);
    }
}

static void a_flood_of_beams_costs_a_few_screens(void **state)
{
    Studio *studio = *state;
    Point middle = middle_of(studio);
    studio->view->camera.zoom = ZOOM_LEVELS - 1;
    show(studio);
    for (int i = 0; i < FLOOD; i++)
        tell(studio, (Event){EVENT_TRACER, .at = {middle.x - 30000, middle.y - 17000},
                             .to = {middle.x + 30000, middle.y + 17000}, .amount = TRACER_BEAM});
    assert_frame_is_bounded(studio);
}

static void a_heap_of_any_shell_in_the_dark_costs_a_few_screens(void **state)
{
    Studio *studio = *state;
    studio->scene.rules.physics.darkness = DARKNESS_SPOT;
    studio->view->camera.zoom = ZOOM_LEVELS - 1;
    show(studio);
    for (int shell = 1; shell < SHELL_COUNT; shell++) {
        for (int i = 0; i < MAX_BODIES; i++)
            add_body(studio, i, shell);
        assert_frame_is_bounded(studio);
    }
}

static void the_largest_real_blasts_are_drawn_whole(void **state)
{
    Studio *studio = *state;
    int largest = 0;
    for (int shell = 0; shell < SHELL_COUNT; shell++)
        largest = max_int(largest, SHELLS[shell].effect.blast.crater_radius);
    assert_between(largest, 1, LARGEST_BLAST_SHOWN);
    studio->view->camera.zoom = ZOOM_LEVELS - 1;
    show(studio);
    for (int i = 0; i < 5; i++)
        tell(studio, (Event){EVENT_EXPLOSION, .at = middle_of(studio), .amount = largest});
    for (int frame = 0; frame < 40; frame++)
        assert_false(show(studio).has_left_out);
}

static void a_shell_has_its_fireball_made_before_it_goes_off(void **state)
{
    Studio *studio = *state;
    add_body(studio, 0, BARREL_SHELL);
    settle(studio);
    float size = (float)SHELLS[BARREL_SHELL].effect.blast.crater_radius / 52;
    particles_add(&studio->view->effects.particles,
                  (Particle){PARTICLE_FIREBALL, spot_of(middle_of(studio)), .life = 0.5F, .size = size});
    for (int frame = 0; frame < 30; frame++)
        assert_int_equal(show(studio).pictures_made, 0);
}

static void changed_land_is_painted_over_a_few_frames(void **state)
{
    Studio *studio = *state;
    Shape crater = {SHAPE_CIRCLE, middle_of(studio), .radius = 50};
    stamp_apply(studio->scene.map.terrain,
                &(Stamp){.action = STAMP_FILL, .shape = shape_rect(rect_around(crater.from, 90))});
    map_set_backing(&studio->scene.map);
    settle(studio);
    tell(studio, (Event){EVENT_STAMP, .stamp = {.action = STAMP_ERASE, .shape = crater}});
    int total = 0;
    for (int frame = 0; frame < 5; frame++) {
        int tiles = show(studio).pictures_made;
        assert_between(tiles, 0, 6);
        total += tiles;
    }
    assert_between(total, 9, 25);
    assert_int_equal(show(studio).pictures_made, 0);
}

static void after_a_device_reset_every_picture_is_made_again(void **state)
{
    Studio *studio = *state;
    add_body(studio, 0, BARREL_SHELL);
    int at_first = show(studio).pictures_made;
    settle(studio);
    canvas_renew_textures(&studio->canvas);
    assert_int_equal(show(studio).pictures_made, at_first);
}

#define STUDIO_CASE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

RUN_TESTS(STUDIO_CASE(gates_heaped_over_the_whole_map_cost_a_few_screens),
          STUDIO_CASE(a_flood_of_huge_blasts_costs_a_few_screens), STUDIO_CASE(a_flood_of_beams_costs_a_few_screens),
          STUDIO_CASE(a_heap_of_any_shell_in_the_dark_costs_a_few_screens),
          STUDIO_CASE(the_largest_real_blasts_are_drawn_whole),
          STUDIO_CASE(a_shell_has_its_fireball_made_before_it_goes_off),
          STUDIO_CASE(changed_land_is_painted_over_a_few_frames),
          STUDIO_CASE(after_a_device_reset_every_picture_is_made_again))
