#include "screens/onlooker.h"

static const float PAN_SPEED = 900; /* canvas pixels a second, at 720 high */

Viewer onlooker_viewer(const App *app)
{
    return (Viewer){.unit = NONE,
                    .allows_shake = app->prefs.shake,
                    .allows_flashes = app->prefs.flashes,
                    .label_scale = fmaxf(app->ui.scale, 1)};
}

void onlooker_steer(const App *app, WorldView *view, FreeControls free)
{
    const Bindings *bindings = &app->prefs.bindings;
    const Devices *devices = &app->devices;
    view->camera.zoom += sign_int(devices->wheel) + action_was_pressed(bindings, devices, ACTION_ZOOM_IN) -
                         action_was_pressed(bindings, devices, ACTION_ZOOM_OUT);

    Spot pan = devices->middle_button.is_held ? spot_scale(devices->pointer_move, -1) : (Spot){0};
    Spot push = free == FREE_NOTHING ? (Spot){0} : devices->right_stick;
    if (free == FREE_ALL || action_is_on(bindings, devices, ACTION_LOOK))
        push = spot_add(push, steering_of(bindings, devices));
    pan = spot_add(pan, spot_scale(push, PAN_SPEED * canvas_magnification(&app->canvas) * app->elapsed));
    if (spot_length(pan) > 0 && view->camera.scale > 0)
        director_pan(&view->director, &view->camera, spot_scale(pan, 1 / view->camera.scale));
}
