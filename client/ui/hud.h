/* What is shown over a match to anyone who watches it, live or in a replay. */
#pragma once

#include "ui/widgets.h"
#include "view/world_view.h"

enum {
    MAX_NEWS = 5,
    MAX_CLICKABLES = 32,
};

#define HUD_PANEL RGBA(0x1a1d36, 235)

static const float HUD_MARGIN = 10;

typedef struct NewsLine {
    char text[120];
    Colour colour;
    float at; /* seconds */
} NewsLine;

typedef struct Hud {
    int32_t match_serial;
    NewsLine banner; /* large, in the middle */
    int news_made;
    NewsLine news[MAX_NEWS];
    float bars[MAX_TEAMS]; /* health, eased */
    float last_charge;
    int32_t full_fuel;
    bool is_sudden_death, is_dragging_map, is_pressing_button;
    bool is_teaching; /* the tutorial has the clock's place, and nobody is keeping score */
    float standings_height;
    Box hints; /* as last drawn */
    int clickable_count;
    Box clickables[MAX_CLICKABLES]; /* on the canvas, as last drawn */
} Hud;

/* Once for each update of the scene. */
void hud_follow(Hud *hud, const WorldView *view, const Frame *frame);

/* `floor` is the lowest that the teams' bars may reach. */
void hud_draw(Hud *hud, Ui *ui, WorldView *view, const Frame *frame, float floor);

void hud_announce(Hud *hud, const Frame *frame, Colour colour, const char *format, ...) PRINTF_LIKE(4);

/* Whether the pointer has just been clicked in a part of the HUD. These take no focus, since the keys are for playing.
 */
bool hud_click(Hud *hud, Ui *ui, Box box);

/* Whether a click there is the HUD's, and so not a shot. */
bool hud_holds_pointer(const Hud *hud, Spot pointer);

/* A line under the clock. Returns its panel. */
Box hud_draw_notice(Ui *ui, Colour colour, const char *text);

void hud_draw_emblem(Ui *ui, const Roster *roster, int team, float size, Spot centre);

/* As "1:05", or "12.3" with tenths. */
void format_ticks(char *out, size_t size, int ticks, bool with_tenths);
