#include "screens/backdrop.h"

#include "draw/shapes.h"

enum {
    BOTS = 4
};

static const float FAVOURITE_SECONDS = 14;

static void start(Backdrop *backdrop)
{
    GamePlan plan;
    if (!game_plan_load(&plan, &(GameWish){"realtime", "island:1024x512", NONE}, &(Error){0}))
        return;
    plan.bots = BOTS;
    plan.setup.rules.score_limit = 0;
    plan.setup.rules.time_limit_ticks = 3600 * TICKS_PER_SECOND;
    visit_start_own(&backdrop->visit, VISIT_LOCAL, &(ClientConfig){.is_watching = true}, &plan, NULL);
    backdrop->view = world_view_create();
}

void backdrop_run(Backdrop *backdrop, App *app, bool may_start)
{
    if (!backdrop->visit.kind && may_start)
        start(backdrop);
    visit_pause(&backdrop->visit, app->is_hidden);
    visit_update(&backdrop->visit);
    const Client *client = backdrop->visit.client;
    if (!client || !scene_is_drawable(client_scene(client))) {
        draw_gradient(&app->canvas, canvas_box(&app->canvas), RGB(0x3f97ea), RGB(0xd6f2fc));
        return;
    }
    Viewer viewer = {
        .unit = NONE, .allows_flashes = app->prefs.flashes, .hides_tags = true, .label_scale = app->ui.scale};
    backdrop->view->director.favourite = (int)(app->seconds / FAVOURITE_SECONDS) % BOTS;
    backdrop->view->camera.zoom = USUAL_ZOOM;
    Frame frame = world_view_update(backdrop->view, &app->canvas, client_scene(client), client_roster(client), &viewer,
                                    app->elapsed);
    if (!app->is_hidden)
        world_view_draw(backdrop->view, &frame);
}

void backdrop_close(Backdrop *backdrop)
{
    visit_end(&backdrop->visit);
    world_view_destroy(backdrop->view);
    backdrop->view = NULL;
}
