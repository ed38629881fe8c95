/* A virtual X display with real key presses and clicks, for the game as a process or inside the test. */
#pragma once

#include "screens/loop.h"
#include "support/scratch.h"

enum {
    DESK_WIDTH = 1280,
    DESK_HEIGHT = 720,
    DESK_PATIENCE_MS = 60000,
};

/* Starts the display, once, and gives the game fresh XDG folders. */
void desk_prepare(void);

/* Arguments for xdotool. A game inside the test keeps running meanwhile. */
void desk_do(const char *format, ...) PRINTF_LIKE(1);
void desk_focus_game(void);

/* What is on the display now, as 0xRRGGBB. */
uint32_t desk_pixel(int x, int y);

/* The game inside the test: all of it but main(). */
Screens *desk_open_game(void);
void desk_close_game(void);
void desk_run_frames(int count);

#define DESK_UNTIL(condition)                                                                                          \
    for (Millis desk_deadline = clock_now_ms() + DESK_PATIENCE_MS; !(condition); desk_run_frames(1))                   \
        if (clock_now_ms() > desk_deadline)                                                                            \
    fail_msg("still not: %s", #condition)

/* Whether that layer of the interface is the one that answers. */
bool desk_shows(const char *layer);

/* Clicks the widget that has the focus. */
void desk_click_focused(void);

/* Clicks the nth widget of the top layer; from the end if negative. */
void desk_click_widget(int index);

/* Whether the player has a unit that answers to the controls. */
bool desk_is_in_control(void);
