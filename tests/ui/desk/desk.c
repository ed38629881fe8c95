#include "desk/desk.h"

#include "base/memory.h"
#include "base/text.h"
#include "lab/temporary.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Process display;
static const uint32_t *screen_file; /* in the XWD format */
static Screens *screens;
static int64_t due_ns;

static void stop_display(void)
{
    process_destroy(&display);
}

static void start_display(void)
{
    Error error;
    const char *folder = scratch_path("");
    assert_ok(process_start(&display,
                            (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", folder,
                                             "-nolisten", "tcp", "-nolisten", "unix", "-noreset", NULL},
                            &error));
    atexit(stop_display);
    assert_non_null(process_await(&display, "\n", DESK_PATIENCE_MS));
    char name[16];
    TEXT_FORMAT(name, ":%ld", strtol(process_read(&display), NULL, 10));
    setenv("DISPLAY", name, 1);

    int file = open(scratch_path("Xvfb_screen0"), O_RDONLY | O_CLOEXEC);
    struct stat status = {0};
    assert_true(file >= 0 && fstat(file, &status) == 0);
    screen_file = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, file, 0);
    close(file);
}

void desk_prepare(void)
{
    static const char *const folders[][2] = {{"XDG_CONFIG_HOME", "config"},
                                             {"XDG_STATE_HOME", "state"},
                                             {"XDG_DATA_HOME", "data"},
                                             {"XDG_CACHE_HOME", "cache"}};
    if (screens)
        desk_close_game(); /* left by a test that failed */
    if (!display.id)
        start_display();
    for (int i = 0; i < COUNT_OF(folders); i++) {
        temporary_remove(scratch_path(folders[i][1]));
        setenv(folders[i][0], scratch_path(folders[i][1]), 1);
    }
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    desk_do("mousemove 640 30");
}

uint32_t desk_pixel(int x, int y)
{
    /* The header says how long it is, and how many 12-byte colours follow it. */
    const uint8_t *pixels = (const uint8_t *)screen_file + ntohl(screen_file[0]) + (size_t)12 * ntohl(screen_file[19]);
    uint32_t pixel;
    memcpy(&pixel, pixels + (ptrdiff_t)4 * (y * DESK_WIDTH + x), sizeof pixel);
    return pixel & 0xffffff;
}

void desk_run_frames(int count)
{
    for (; count > 0; count--) {
        if (screens)
            loop_turn(screens, &due_ns);
        else
            clock_sleep_ms(16);
    }
}

void desk_do(const char *format, ...)
{
    char command[512] = "exec xdotool ";
    va_list arguments;
    va_start(arguments, format);
    text_vformat(command + strlen(command), sizeof command - strlen(command), format, arguments);
    va_end(arguments);

    Process xdotool;
    Error error;
    assert_ok(process_start(&xdotool, (const char *[]){"sh", "-c", command, NULL}, &error));
    siginfo_t ending = {0};
    DESK_UNTIL(waitid(P_PID, (id_t)xdotool.id, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 && ending.si_pid);
    assert_int_equal(process_end(&xdotool, 0, 1000), 0);
    process_destroy(&xdotool);
    desk_run_frames(4);
}

void desk_focus_game(void)
{
    desk_do("search --sync --onlyvisible --name Craterfall windowfocus --sync");
}

Screens *desk_open_game(void)
{
    Error error;
    screens = NEW(Screens);
    screens->app = NEW(App);
    assert_ok(app_open(screens->app, DESK_WIDTH, DESK_HEIGHT, &error));
    desk_focus_game();
    return screens;
}

void desk_close_game(void)
{
    screens_destroy(screens);
    app_close(screens->app);
    free(screens->app);
    free(screens);
    screens = NULL;
}

bool desk_shows(const char *layer)
{
    return strcmp(screens->app->ui.top_layer, layer) == 0;
}

static void click_in(Box box)
{
    Point at = spot_round(box_centre(ui_pixels(&screens->app->ui, box)));
    desk_do("mousemove %d %d click 1", at.x, at.y);
}

void desk_click_focused(void)
{
    desk_run_frames(2);
    Spot corner = screens->app->ui.focus.corner;
    click_in((Box){corner.x, corner.y, 40, 24});
}

void desk_click_widget(int index)
{
    desk_run_frames(2); /* a layer that has just opened has no widgets yet */
    const Ui *ui = &screens->app->ui;
    click_in(ui->boxes[index < 0 ? ui->count + index : index]);
}

bool desk_is_in_control(void)
{
    const Client *client = screens->app->visit.client;
    return desk_shows("play") && client && client_is_live(client) && client->mirror.predictor.unit != NONE &&
           view_pilot(&client_scene(client)->view, client->mirror.team) &&
           view_status(&client_scene(client)->view)->phase == PHASE_PLAY;
}
