#include "ui/standings.h"

#include "base/text.h"
#include "rules/mode.h"

#include <string.h>

enum {
    MOST_ROWS = 8
};

static const float ROW = 21;

static int64_t merit(const Scene *scene, const TeamView *team)
{
    const Mode *mode = mode_get(scene->rules.mode);
    if (mode->is_race)
        return team->finish_tick ? INT32_MAX - team->finish_tick : team->score;
    return mode->takes_turns ? (int64_t)team->health << 32 | team->damage_dealt
                             : ((int64_t)team->score << 32) - team->deaths;
}

int standings_rank(const Scene *scene, int order[MAX_TEAMS])
{
    int count = 0;
    for (; count < MAX_TEAMS && view_team(&scene->view, count); count++) {
        int place = count;
        for (; place > 0 &&
               merit(scene, view_team(&scene->view, order[place - 1])) < merit(scene, view_team(&scene->view, count));
             place--)
            order[place] = order[place - 1];
        order[place] = count;
    }
    return count;
}

void standings_figure(const Scene *scene, int team, char *out, size_t size)
{
    const TeamView *view = view_team(&scene->view, team);
    const Mode *mode = mode_get(scene->rules.mode);
    if (mode->is_race && view->finish_tick)
        format_ticks(out, size, view->finish_tick, true);
    else if (mode->is_race)
        text_format(out, size, view->score == 1 ? "%d flag" : "%d flags", view->score);
    else
        text_format(out, size, "%d", mode->takes_turns ? view->health : view->score);
}

int standings_place(const Scene *scene, const int order[MAX_TEAMS], int index)
{
    char figure[24];
    char above[24];
    standings_figure(scene, order[index], figure, sizeof figure);
    for (; index > 0; index--) {
        standings_figure(scene, order[index - 1], above, sizeof above);
        if (strcmp(figure, above) != 0)
            break;
    }
    return index + 1;
}

static void draw_row(Hud *hud, Ui *ui, const Frame *frame, int team, Box row)
{
    const Scene *scene = frame->scene;
    const TeamView *view = view_team(&scene->view, team);
    const Mode *mode = mode_get(scene->rules.mode);
    Colour colour = frame_team_colour(frame, team);
    char figure[24];
    standings_figure(scene, team, figure, sizeof figure);
    hud_draw_emblem(ui, frame->roster, team, 14, box_centre(cut_left(&row, 14, 5)));
    ui_text(ui, cut_right(&row, mode->is_race ? 60 : 32, 4), plain(13, WHITE, ALIGN_RIGHT), "%s", figure);
    if (!mode->is_race) {
        float full = (float)(mode->takes_turns          ? scene->rules.units * scene->rules.physics.health
                             : scene->rules.score_limit ? scene->rules.score_limit
                                                        : 20);
        float *eased = &hud->bars[team];
        *eased += ((float)(mode->takes_turns ? view->health : view->score) - *eased) * fminf(frame->elapsed * 5, 1);
        Box bar = cut_right(&row, 84, 6);
        ui_bar(ui, box_around(box_centre(bar), bar.width, 12), *eased / full, colour);
    }
    if (view->is_cocked)
        ui_sprite(ui, (Sprite){"art/course", "tick", 0.85F}, box_centre(cut_right(&row, 14, 2)));
    bool is_out = mode->takes_turns && view->health == 0;
    ui_text(ui, row,
            plain(13,
                  is_out                                  ? RGB(0x7880a8)
                  : frame->viewer->teams & team_set(team) ? WHITE
                                                          : colour_lighter(colour, 0.45F),
                  ALIGN_LEFT),
            "%s", frame->roster->seats[team].look.name);
}

void standings_draw(Hud *hud, Ui *ui, const Frame *frame, float floor)
{
    int order[MAX_TEAMS];
    int count = standings_rank(frame->scene, order);
    int rows = min_int(count, MOST_ROWS);
    /* The viewer's own team is always among them. */
    for (int place = rows; place < count; place++)
        if (frame->viewer->teams & team_set(order[place]))
            order[rows - 1] = order[place];

    Box panel = {0, 0, mode_get(frame->scene->rules.mode)->is_race ? 204 : 262, (float)rows * ROW + 12};
    panel.x = ui->width - HUD_MARGIN - panel.width;
    hud->standings_height = panel.height;
    panel.y = floor - panel.height;
    ui_fill(ui, panel, 10, HUD_PANEL);
    Box room = {panel.x + 10, panel.y + 6, panel.width - 20, panel.height};
    for (int place = 0; place < rows; place++)
        draw_row(hud, ui, frame, order[place], cut_top(&room, ROW, 0));
}
