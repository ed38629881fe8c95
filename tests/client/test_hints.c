/* Where the hints go. */
#include "support/check.h"
#include "ui/dashboard.h"
#include "ui/hints.h"

#include <stdlib.h>

TEST(hints_keep_between_the_panels_in_a_small_window_with_a_large_interface)
{
    static Ui ui;
    static Devices devices;
    Canvas canvas = {0};
    Error error;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    assert_ok(canvas_open(&canvas, 800, 600, &error));
    ui_begin(&ui, &canvas, &devices, 0);
    ui_set_scale(&ui, 1.5F, 830, 560);
    Bindings bindings = bindings_default();
    for (Lesson first = 0; first < LESSON_COUNT; first++) {
        Box panel = hints_draw(&ui, &bindings, (1 << LESSON_COUNT) - (1 << first), ui.height / 2);
        assert_between(panel.y, ui.height - HUD_MARGIN - DASHBOARD_HEIGHT, ui.height - 30);
        assert_between(panel.x, 296, ui.width - 272 - panel.width);
    }
    canvas_close(&canvas);
    SDL_Quit();
}

RUN_TESTS(CASE(hints_keep_between_the_panels_in_a_small_window_with_a_large_interface))
