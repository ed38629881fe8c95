#include "screens/loop.h"

#include <time.h>

enum {
    USUAL_RATE = 60,
    HIDDEN_RATE = 20, /* only to keep the connection alive */
};

static const float LONGEST_STEP_SECONDS = 0.1F;

static int frame_rate(const App *app)
{
    SDL_DisplayMode mode;
    if (app->is_hidden)
        return HIDDEN_RATE;
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->canvas.window), &mode) == 0 &&
                   mode.refresh_rate > USUAL_RATE
               ? mode.refresh_rate
               : USUAL_RATE;
}

static void toggle_full_screen(App *app)
{
    SDL_Keysym key = app->devices.editing_key;
    if (app->devices.keys[SDL_SCANCODE_F11].was_pressed ||
        (app->devices.keys[SDL_SCANCODE_RETURN].was_pressed && key.mod & KMOD_ALT)) {
        app->prefs.full_screen = !app->prefs.full_screen;
        app->devices.keys[SDL_SCANCODE_RETURN] = (Switch){0};
        app_apply_prefs(app);
    }
}

/* With vsync the frame has taken its time already. Without, this keeps the rate down. */
static void wait_for_next(const App *app, int64_t *due_ns)
{
    int64_t period_ns = 1000000000 / frame_rate(app);
    int64_t now_ns = clock_now_ns();
    *due_ns = max_int64(*due_ns + period_ns, now_ns - period_ns / 2);
    if (*due_ns > now_ns)
        nanosleep(&(struct timespec){0, *due_ns - now_ns}, NULL);
}

bool loop_turn(Screens *screens, int64_t *due_ns)
{
    App *app = screens->app;
    int64_t now_ns = clock_now_ns();
    app->elapsed = app->frame_began_ns ? fminf((float)(now_ns - app->frame_began_ns) / 1e9F, LONGEST_STEP_SECONDS) : 0;
    app->frame_began_ns = now_ns;
    app->seconds += app->elapsed;

    devices_poll(&app->devices, app->canvas.density);
    toggle_full_screen(app);
    app->is_hidden = SDL_GetWindowFlags(app->canvas.window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
    if (app->devices.has_lost_textures)
        canvas_renew_textures(&app->canvas);
    canvas_begin(&app->canvas);
    screens_run_frame(screens);
    if (!app->is_hidden)
        canvas_present(&app->canvas);
    wait_for_next(app, due_ns);
    return !app->wants_to_quit && !app->devices.wants_to_quit;
}
