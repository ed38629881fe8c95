#include "ui/results.h"

#include "base/text.h"
#include "draw/shapes.h"
#include "rules/mode.h"
#include "ui/stage.h"
#include "ui/standings.h"
#include "view/units.h"

enum {
    MOST_AWARDS = 4,
    MOST_TEAMS_WITH_PODIUM = 8,
};

static const float HEADINGS = 22;
static const float AWARD_HEIGHT = 39;
static const float GRAPH_HEIGHT = 180;
static const float PODIUM_HEIGHT = 160;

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
    draw_columns(ui, cut_top(&room, HEADINGS, 0), MUTED, 13,
                 mode->is_race ? (const char *[]){"", "Crashes", "Time"}
                               : (const char *[]){"Damage", mode->takes_turns ? "Kills" : "Deaths",
                                                  mode->takes_turns ? "Health" : "Score"});
    float height = room.height / (float)max_int(count, 1);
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
        ui_text(ui, cut_left(&row, 24, 0), plain(size, has_won ? GOLD : MUTED, ALIGN_LEFT), "%d",
                standings_place(frame->scene, order, place));
        const char *pose = has_won ? unit_cheering_pose(ui->seconds) : "idle1";
        unit_draw_portrait(ui->canvas, &frame->roster->seats[team].look, pose, height / 32 * ui->scale,
                           spot_scale(spot_add(box_centre(cut_left(&row, height, 6)), (Spot){0, 2}), ui->scale));
        ui_text(ui, row, plain(size, colour_lighter(frame_team_colour(frame, team), 0.45F), ALIGN_LEFT), "%s",
                frame->roster->seats[team].look.name);
    }
}

typedef struct Prize {
    const Award *award;
    int team, figure;
} Prize;

/* Returns how many. */
static int give_awards(const Scene *scene, Prize prizes[MOST_AWARDS])
{
    const Award *awards = mode_get(scene->rules.mode)->is_race ? RACE_AWARDS : BATTLE_AWARDS;
    int count = 0;
    for (const Award *award = awards; award < awards + MOST_AWARDS && award->title; award++) {
        Prize best = {award};
        for (int team = 0; team < MAX_TEAMS && view_team(&scene->view, team); team++)
            if (award->figure(view_team(&scene->view, team)) > best.figure)
                best = (Prize){award, team, award->figure(view_team(&scene->view, team))};
        if (best.figure)
            prizes[count++] = best;
    }
    return count;
}

static void draw_prize(Ui *ui, const Frame *frame, Prize prize, Box row)
{
    ui_sprite(ui, (Sprite){"art/course", "medal", 1.25F, .tint = frame_team_colour(frame, prize.team)},
              box_centre(cut_left(&row, 30, 8)));
    ui_text(ui, cut_top(&row, 19, 0), plain(15, GOLD, ALIGN_LEFT), "%s", prize.award->title);
    ui_text(ui, row, plain(13, WHITE, ALIGN_LEFT), "%s: %d%s", frame->roster->seats[prize.team].look.name, prize.figure,
            prize.award->unit);
}

static void draw_podium(Ui *ui, const Frame *frame, Box box)
{
    int order[MAX_TEAMS];
    int count = standings_rank(frame->scene, order);
    Placing placings[MAX_TEAMS];
    for (int place = 0; place < count; place++)
        placings[place] =
            (Placing){&frame->roster->seats[order[place]].look, standings_place(frame->scene, order, place),
                      view_team(&frame->scene->view, order[place])->alliance == frame_status(frame)->winner};
    if (frame_status(frame)->winner == NONE)
        stage_draw_teams(ui, box_grown(box, -3), frame->theme, frame->roster);
    else
        stage_draw_podium(ui, box_grown(box, -3), frame->theme, placings, count);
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
    Prize prizes[MOST_AWARDS];
    int prize_count = give_awards(frame->scene, prizes);
    int teams = standings_rank(frame->scene, (int[MAX_TEAMS]){0});
    bool has_podium = teams <= MOST_TEAMS_WITH_PODIUM;
    float table_height = HEADINGS + (float)teams * (teams <= 4 ? 34.0F : 23.0F);
    float height =
        fmaxf(table_height + (has_podium ? PODIUM_HEIGHT : 0), GRAPH_HEIGHT + (float)prize_count * AWARD_HEIGHT);

    Box room = ui_window(ui, "results", outcome, 800, height + 136);
    Box buttons = cut_bottom(&room, 44, 12);
    Box right = cut_right(&room, 300, 24);
    draw_table(ui, frame, cut_bottom(&room, has_podium ? table_height : room.height, 6));
    if (has_podium)
        draw_podium(ui, frame, room);
    if (charts)
        draw_graph(ui, frame, charts, cut_top(&right, right.height - (float)prize_count * AWARD_HEIGHT - 10, 10));
    for (int i = 0; i < prize_count; i++)
        draw_prize(ui, frame, prizes[i], cut_top(&right, AWARD_HEIGHT - 3, 3));
    return buttons;
}
