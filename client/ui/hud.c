#include "ui/hud.h"

#include "base/text.h"
#include "rules/mode.h"
#include "ui/hud_news.h"
#include "ui/markers.h"
#include "ui/minimap.h"
#include "ui/standings.h"

#include <stdlib.h>

static const float WIND_BAR = 64;
static const float WIND_NUMBER = 1000; /* shown for a wind of 1 */

bool hud_click(Hud *hud, Ui *ui, Box box)
{
    if (hud->clickable_count < MAX_CLICKABLES)
        hud->clickables[hud->clickable_count++] = ui_pixels(ui, box);
    return ui_is_on_top(ui) && ui_is_pointer_in(ui, box) && ui->devices->left_button.was_pressed;
}

bool hud_holds_pointer(const Hud *hud, Spot pointer)
{
    for (int i = 0; i < hud->clickable_count; i++)
        if (box_holds(hud->clickables[i], pointer))
            return true;
    return hud->is_dragging_map || hud->is_pressing_button;
}

void hud_draw_emblem(Ui *ui, const Roster *roster, int team, float size, Spot centre)
{
    ui_sprite(ui, team_emblem(ui->canvas, roster, team, size / 16), centre);
}

Box hud_draw_notice(Ui *ui, Colour colour, const char *text)
{
    Box panel = box_around((Spot){ui->width / 2, 84}, ui_text_width(ui, 15, text) + 30, 32);
    ui_fill(ui, panel, 16, colour);
    ui_text(ui, panel, plain(15, WHITE, ALIGN_CENTRE), "%s", text);
    return panel;
}

void format_ticks(char *out, size_t size, int ticks, bool with_tenths)
{
    int seconds = max_int(ticks, 0) / TICKS_PER_SECOND;
    if (with_tenths && seconds < 60)
        text_format(out, size, "%d", seconds);
    else
        text_format(out, size, "%d:%02d", seconds / 60, seconds % 60);
    if (with_tenths)
        text_append(out, size, ".%d", max_int(ticks, 0) % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND);
}

static void draw_wind(Ui *ui, const WorldView *view, const Frame *frame)
{
    const Rules *rules = &frame->scene->rules;
    float strongest = (float)fixed_to_double(rules->gust + abs(rules->physics.wind));
    float wind = (float)fixed_to_double(frame_status(frame)->wind);
    if (strongest == 0)
        return;
    Box panel = {HUD_MARGIN, HUD_MARGIN, 2 * WIND_BAR + 24, 48};
    ui_fill(ui, panel, 10, HUD_PANEL);
    Box room = {panel.x + 12, panel.y + 5, 2 * WIND_BAR, 18};
    int number = (int)lroundf(fabsf(wind) * WIND_NUMBER);
    ui_text(ui, room, plain(13, MUTED, ALIGN_LEFT), "Wind");
    ui_text(ui, room, plain(14, WHITE, ALIGN_RIGHT), "%s%d%s", number && wind < 0 ? "\xe2\x86\x90 " : "", number,
            number && wind > 0 ? " \xe2\x86\x92" : "");

    Box bar = {room.x, panel.y + 27, 2 * WIND_BAR, 13};
    float length = clamp_float(sky_wind(&view->sky) / strongest, -1, 1) * (WIND_BAR - 2);
    ui_fill(ui, bar, 6, RGB(0x0c0b18));
    ui_fill(ui, (Box){bar.x + WIND_BAR + fminf(length, 0), bar.y + 2, fabsf(length), 9}, 3,
            fabsf(length) < WIND_BAR / 3 ? RGB(0x6fd8ff)
                                         : colour_between(GOLD, DANGER, fabsf(length) / WIND_BAR * 2 - 1));
    ui_fill(ui, (Box){bar.x + WIND_BAR - 1, bar.y - 1, 2, 15}, 0, WHITE);
}

static void describe_clock(const Frame *frame, char *out, size_t size, Colour *colour)
{
    const StatusView *status = frame_status(frame);
    const Mode *mode = mode_get(frame->scene->rules.mode);
    int left = max_int(status->phase_ends_tick - frame->scene->view.tick, 0);
    *colour =
        left < 6 * TICKS_PER_SECOND && (status->phase == PHASE_PLAY || status->phase == PHASE_RETREAT) ? DANGER : WHITE;
    if (status->phase == PHASE_SETTLE)
        text_copy(out, size, "\xe2\x80\xa6");
    else if (mode->takes_turns)
        text_format(out, size, "%d", (left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    else if (mode->is_race && status->winner == NONE)
        format_ticks(out, size, frame->scene->view.tick - status->start_tick, true);
    else
        format_ticks(out, size,
                     status->phase == PHASE_COUNTDOWN ? frame->scene->rules.time_limit_ticks
                                                      : left + TICKS_PER_SECOND - 1,
                     false);
}

static void describe_phase(const Frame *frame, char *out, size_t size)
{
    const StatusView *status = frame_status(frame);
    const Rules *rules = &frame->scene->rules;
    const Mode *mode = mode_get(rules->mode);
    if (status->active_team != NONE) {
        const SeatInfo *seat = &frame->roster->seats[status->active_team];
        text_format(out, size, "%s%s", seat->look.name, seat->is_bot_playing && seat->member != NONE ? " (bot)" : "");
    } else if (mode->is_race) {
        text_copy(out, size, status->winner == NONE ? rules->name : "Time left");
    } else if (mode->takes_turns) {
        text_format(out, size, "Round %d", status->round);
    } else if (rules->score_limit) {
        text_format(out, size, "First to %d", rules->score_limit);
    } else {
        text_copy(out, size, rules->name);
    }
}

/* Whose turn it is, and the time. */
static void draw_clock(Ui *ui, const Frame *frame)
{
    const StatusView *status = frame_status(frame);
    char clock[16];
    char title[64];
    Colour clock_colour;
    describe_clock(frame, clock, sizeof clock, &clock_colour);
    describe_phase(frame, title, sizeof title);
    int team = status->active_team;
    float clock_width = mode_get(frame->scene->rules.mode)->takes_turns ? 54 : 84;
    float title_width = fminf(ui_text_width(ui, 17, title), 200) + 2;
    Box panel = box_around((Spot){ui->width / 2, HUD_MARGIN + 21},
                           clock_width + title_width + (team == NONE ? 30.0F : 56.0F), 42);
    ui_fill(ui, panel, 21, HUD_PANEL);

    Box room = box_grown(panel, -4);
    Box dial = cut_right(&room, clock_width, 0);
    ui_fill(ui, dial, 17, RGB(0x0c0b18));
    ui_text(ui, dial, plain(22, clock_colour, ALIGN_CENTRE), "%s", clock);
    cut_left(&room, 0, 12);
    if (team != NONE)
        hud_draw_emblem(ui, frame->roster, team, 20, box_centre(cut_left(&room, 18, 8)));
    room.width = title_width;
    ui_text(ui, room,
            plain(17, team == NONE ? WHITE : colour_lighter(frame_team_colour(frame, team), 0.5F), ALIGN_LEFT), "%s",
            title);
    const TeamView *own =
        frame->viewer->teams ? view_team(&frame->scene->view, __builtin_ctz(frame->viewer->teams)) : NULL;
    if (status->phase == PHASE_RETREAT || (own && own->is_cocked))
        ui_text(ui, (Box){0, panel.y + 46, ui->width, 20}, outlined(15, GOLD, ALIGN_CENTRE),
                status->phase == PHASE_RETREAT ? "Retreat!" : "Your shot is ready. Waiting for the others\xe2\x80\xa6");
}

void hud_draw(Hud *hud, Ui *ui, WorldView *view, const Frame *frame, float floor)
{
    hud->clickable_count = 0;
    hud->is_pressing_button &= switch_is_on(ui->devices->left_button);
    if (frame_status(frame)->phase != PHASE_OVER) {
        markers_draw(hud, ui, frame);
        draw_wind(ui, view, frame);
    }
    if (frame_status(frame)->phase != PHASE_OVER && !hud->is_teaching) {
        draw_clock(ui, frame);
        standings_draw(hud, ui, frame, floor);
    }
    hud->hints = (Box){0};
    hud_draw_news(hud, ui, frame, minimap_draw(hud, ui, view, frame) + 6);
}
