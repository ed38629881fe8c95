#include "ui/results.h"

#include "base/text.h"
#include "draw/shapes.h"
#include "rules/mode.h"
#include "ui/standings.h"
#include "view/units.h"

enum {
    MOST_AWARDS = 4
};

typedef struct Award {
    const char *title, *unit;
    int (*figure)(const TeamView *team); /* the highest wins, if it is above 0 */
} Award;

static int hardest_hit(const TeamView *team)
{
    return team->hardest_hit;
}

static int accuracy(const TeamView *team)
{
    return team->attacks >= 3 ? scale_int(min_int(team->hits, team->attacks), 100, team->attacks) : 0;
}

static int kills(const TeamView *team)
{
    return team->kills;
}

static int friendly_damage(const TeamView *team)
{
    return team->friendly_damage;
}

static int deaths(const TeamView *team)
{
    return team->deaths;
}

static int flawless(const TeamView *team)
{
    return team->finish_tick && !team->deaths;
}

static const Award BATTLE_AWARDS[MOST_AWARDS] = {
    {"Big bang", " damage at once", hardest_hit},
    {"Sharp eye", "% of attacks hit", accuracy},
    {"Gravedigger", " knocked out", kills},
    {"Own worst enemy", " damage to friends", friendly_damage},
};

static const Award RACE_AWARDS[MOST_AWARDS] = {{"Not a scratch", " clean run", flawless},
                                               {"Wall inspector", " crashes", deaths}};

static void describe_outcome(const Frame *frame, char *out, size_t size)
{
    int winners = 0;
    text_copy(out, size, "");
    for (int team = 0; team < MAX_TEAMS; team++) {
        const TeamView *view = view_team(&frame->scene->view, team);
        if (view && view->alliance == frame_status(frame)->winner)
            text_append(out, size, "%s%s", winners++ ? " and " : "", frame->roster->seats[team].look.name);
    }
    if (winners)
        text_append(out, size, " won!");
    else
        text_copy(out, size, mode_get(frame->scene->rules.mode)->is_race ? "Nobody finished" : "A draw");
}

static void draw_columns(Ui *ui, Box row, Colour colour, float size, const char *const cells[3])
{
    for (int i = 2; i >= 0; i--)
        ui_text(ui, cut_right(&row, 68, 0), plain(size, colour, ALIGN_RIGHT), "%s", cells[i]);
}

static void draw_table(Ui *ui, const Frame *frame, Box room)
{
    const Mode *mode = mode_get(frame->scene->rules.mode);
    int order[MAX_TEAMS];
    int count = standings_rank(frame->scene, order);
    draw_columns(ui, cut_top(&room, 20, 2), MUTED, 13,
                 mode->is_race ? (const char *[]){"", "Crashes", "Time"}
                               : (const char *[]){"Damage", mode->takes_turns ? "Kills" : "Deaths",
                                                  mode->takes_turns ? "Health" : "Score"});
    float height = fminf(room.height / (float)max_int(count, 1), 46);
    for (int place = 0; place < count; place++) {
        int team = order[place];
        const TeamView *view = view_team(&frame->scene->view, team);
        bool has_won = view->alliance == frame_status(frame)->winner;
        Box row = cut_top(&room, height, 0);
        float size = clamp_float(height * 0.5F, 13, 17);
        char cells[3][24] = {""};
        if (!mode->is_race)
            TEXT_FORMAT(cells[0], "%d", view->damage_dealt);
        TEXT_FORMAT(cells[1], "%d", mode->takes_turns ? view->kills : view->deaths);
        standings_figure(frame->scene, team, cells[2], sizeof cells[2]);
        draw_columns(ui, row, WHITE, size, (const char *[]){cells[0], cells[1], cells[2]});

        cut_right(&row, mode->is_race ? 140 : 204, 0);
        ui_text(ui, cut_left(&row, 24, 0), plain(size, has_won ? GOLD : MUTED, ALIGN_LEFT), "%d", place + 1);
        const char *pose = !has_won ? "idle1" : (int)(ui->seconds * 4) % 2 ? "win1" : "win2";
        unit_draw_portrait(ui->canvas, &frame->roster->seats[team].look, pose, height / 32 * ui->scale,
                           spot_scale(spot_add(box_centre(cut_left(&row, height, 6)), (Spot){0, 2}), ui->scale));
        ui_text(ui, row, plain(size, colour_lighter(frame_team_colour(frame, team), 0.45F), ALIGN_LEFT), "%s",
                frame->roster->seats[team].look.name);
    }
}

static void draw_awards(Ui *ui, const Frame *frame, Box room)
{
    const Award *awards = mode_get(frame->scene->rules.mode)->is_race ? RACE_AWARDS : BATTLE_AWARDS;
    for (const Award *award = awards; award < awards + MOST_AWARDS && award->title; award++) {
        int best = NONE;
        int figure = 0;
        for (int team = 0; team < MAX_TEAMS && view_team(&frame->scene->view, team); team++) {
            if (award->figure(view_team(&frame->scene->view, team)) > figure) {
                best = team;
                figure = award->figure(view_team(&frame->scene->view, team));
            }
        }
        if (best == NONE)
            continue;
        Box row = cut_top(&room, 36, 3);
        ui_sprite(ui, (Sprite){"art/course", "medal", 1.25F, .tint = frame_team_colour(frame, best)},
                  box_centre(cut_left(&row, 30, 8)));
        ui_text(ui, cut_top(&row, 19, 0), plain(15, GOLD, ALIGN_LEFT), "%s", award->title);
        ui_text(ui, row, plain(13, WHITE, ALIGN_LEFT), "%s: %d%s", frame->roster->seats[best].look.name, figure,
                award->unit);
    }
}

static void draw_graph(Ui *ui, const Frame *frame, const Chart *charts, Box room)
{
    const Mode *mode = mode_get(frame->scene->rules.mode);
    int top = 1;
    for (int team = 0; team < MAX_TEAMS && view_team(&frame->scene->view, team); team++)
        for (int i = 0; i < charts[team].count; i++)
            top = max_int(top, charts[team].values[i]);
    ui_text(ui, cut_top(&room, 20, 2), plain(13, MUTED, ALIGN_LEFT), "%s through the match (top: %d)",
            mode->takes_turns ? "Health"
            : mode->is_race   ? "Flags"
                              : "Score",
            top);
    ui_fill(ui, room, 8, PANEL_DARK);
    Box plot = ui_pixels(ui, box_grown(room, -12));

    for (int team = 0; team < MAX_TEAMS && view_team(&frame->scene->view, team); team++) {
        const Chart *chart = &charts[team];
        Spot last = {0};
        for (int i = 0; i < chart->count; i++) {
            Spot at = {plot.x + plot.width * (float)i / (float)max_int(chart->count - 1, 1),
                       plot.y + plot.height * (1 - (float)chart->values[i] / (float)top)};
            if (i)
                draw_line(ui->canvas, last, at, 2.5F * ui->scale, frame_team_colour(frame, team));
            draw_disc(ui->canvas, at, 1.3F * ui->scale, frame_team_colour(frame, team));
            last = at;
        }
        if (chart->count)
            hud_draw_emblem(ui, frame->roster, team, 14, spot_scale(last, 1 / ui->scale));
    }
}

Box results_draw(Ui *ui, const Frame *frame, const Chart *charts)
{
    char outcome[160];
    describe_outcome(frame, outcome, sizeof outcome);
    Box room = ui_window(ui, "results", outcome, 820, 470);
    Box buttons = cut_bottom(&room, 44, 12);
    Box right = cut_right(&room, 320, 24);
    draw_table(ui, frame, room);
    if (charts)
        draw_graph(ui, frame, charts, cut_top(&right, 168, 12));
    draw_awards(ui, frame, right);
    return buttons;
}
