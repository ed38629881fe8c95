#include "ui/hud_news.h"

#include "base/text.h"
#include "rules/mode.h"

static const float BANNER_SECONDS = 2;
static const float NEWS_SECONDS = 6;

void hud_announce(Hud *hud, const Frame *frame, Colour colour, const char *format, ...)
{
    hud->banner = (NewsLine){.colour = colour, .at = frame->seconds};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(hud->banner.text, sizeof hud->banner.text, format, arguments);
    va_end(arguments);
}

static NewsLine *add_news(Hud *hud, const Frame *frame, int team)
{
    NewsLine *line = &hud->news[hud->news_made++ % MAX_NEWS];
    *line = (NewsLine){.colour = colour_lighter(frame_team_colour(frame, team), 0.55F), .at = frame->seconds};
    return line;
}

static void announce_turn(Hud *hud, const Frame *frame, int team)
{
    if (team == NONE) {
        hud_announce(hud, frame, GOLD, "Round %d: take aim!", frame_status(frame)->round);
        return;
    }
    bool is_only_own = frame->viewer->teams == team_set(team);
    Colour colour = colour_lighter(frame_team_colour(frame, team), 0.4F);
    if (is_only_own)
        hud_announce(hud, frame, colour, "Your turn!");
    else if (frame->viewer->teams & team_set(team))
        hud_announce(hud, frame, colour, "%s, your turn!", frame->roster->seats[team].look.name);
}

static void tell_of_death(Hud *hud, const Frame *frame, const Event *event, const Memory *unit)
{
    static const char *const crashes[CAUSE_COUNT] = {"Ouch!", "Splash!", "Crash!", "Wrong way!", "Too slow!"};
    static const char *const fates[CAUSE_COUNT] = {"is out", "went for a swim", "touched the wrong thing",
                                                   "went the wrong way", "was too slow"};
    const Mode *mode = mode_get(frame->scene->rules.mode);
    const TeamLook *look = &frame->roster->seats[unit->team].look;
    const char *name = mode->takes_turns ? look->unit_names[unit->rank] : look->name;
    if (!mode->takes_turns && frame->viewer->teams & team_set(unit->team))
        hud_announce(hud, frame, DANGER, "%s%s", crashes[event->cause],
                     mode->is_race ? "" : " Back in a moment\xe2\x80\xa6");
    if (mode->is_race)
        return;
    bool has_killer = event->team != NONE && event->team != unit->team;
    NewsLine *line = add_news(hud, frame, has_killer ? event->team : unit->team);
    if (has_killer)
        TEXT_FORMAT(line->text, "%s %s %s", frame->roster->seats[event->team].look.name,
                    event->cause == CAUSE_WATER ? "sank" : "got", name);
    else
        TEXT_FORMAT(line->text, "%s %s", name, fates[event->cause]);
}

static void tell_of_gift(Hud *hud, const Frame *frame, const Event *event, int team)
{
    NewsLine *line = add_news(hud, frame, team);
    TEXT_FORMAT(line->text, "%s found: %s", frame->roster->seats[team].look.name, weapon_get(event->weapon)->name);
}

static void tell_of_progress(Hud *hud, const Frame *frame, const TimedEvent *timed, int team)
{
    char time[16];
    format_ticks(time, sizeof time, timed->tick - frame_status(frame)->start_tick, true);
    if (frame->viewer->teams & team_set(team))
        hud_announce(hud, frame, timed->event.amount ? GOLD : GOOD,
                     timed->event.amount ? "Finished in %s!" : "Checkpoint: %s", time);
    if (timed->event.amount) {
        NewsLine *line = add_news(hud, frame, team);
        TEXT_FORMAT(line->text, "%s finished in %s", frame->roster->seats[team].look.name, time);
    }
}

void hud_follow(Hud *hud, const WorldView *view, const Frame *frame)
{
    static const char *const refusals[REFUSAL_COUNT] = {"",
                                                        "None left: choose another weapon",
                                                        "Out of reach",
                                                        "Something is in the way",
                                                        "Too much is going on: try again in a moment",
                                                        "The rope needs land to catch: aim at some"};
    const Scene *scene = frame->scene;
    const StatusView *status = frame_status(frame);
    if (hud->match_serial != scene->match_serial) {
        *hud = (Hud){.match_serial = scene->match_serial};
        if (mode_get(scene->rules.mode)->takes_turns)
            announce_turn(hud, frame, status->active_team);
    }
    for (const TimedEvent *timed = scene->events; timed < scene->events + scene->event_count; timed++) {
        const Event *event = &timed->event;
        if (event->kind == EVENT_TURN && !event->amount)
            announce_turn(hud, frame, event->team);
        else if (event->kind == EVENT_DIED)
            tell_of_death(hud, frame, event, &view->effects.units[event->unit]);
        else if (event->kind == EVENT_GIFT && !event->amount)
            tell_of_gift(hud, frame, event, view->effects.units[event->unit].team);
        else if (event->kind == EVENT_PROGRESS)
            tell_of_progress(hud, frame, timed, view->effects.units[event->unit].team);
        else if (event->kind == EVENT_REFUSED && frame->viewer->teams & team_set(view->effects.units[event->unit].team))
            hud_announce(hud, frame, DANGER, "%s", refusals[event->refusal]);
    }
    bool is_sudden_death = mode_get(scene->rules.mode)->takes_turns && status->round > scene->rules.sudden_death_round;
    if (is_sudden_death && !hud->is_sudden_death)
        hud_announce(hud, frame, DANGER, "Sudden death!");
    hud->is_sudden_death = is_sudden_death;
}

static Colour fading(const NewsLine *line, const Frame *frame, float seconds)
{
    return colour_faded(line->colour, fminf((seconds - frame->seconds + line->at) * 3, 1));
}

void hud_draw_news(const Hud *hud, Ui *ui, const Frame *frame, float feed_top)
{
    const StatusView *status = frame_status(frame);
    Box middle = {20, ui->height * 0.2F, ui->width - 40, 60};
    int to_start = status->start_tick - frame->scene->view.tick;
    if (status->phase == PHASE_COUNTDOWN && to_start > 0)
        ui_text(ui, middle, outlined(72, WHITE, ALIGN_CENTRE), "%d",
                (to_start + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    else if (status->start_tick && to_start > -TICKS_PER_SECOND * 2 / 3)
        ui_text(ui, middle, outlined(72, GOOD, ALIGN_CENTRE), "Go!");
    else if (*hud->banner.text && frame->seconds - hud->banner.at < BANNER_SECONDS && status->phase != PHASE_OVER)
        ui_text(ui, middle, outlined(34, fading(&hud->banner, frame, BANNER_SECONDS), ALIGN_CENTRE), "%s",
                hud->banner.text);

    Box feed = {ui->width - HUD_MARGIN - 300, feed_top, 300, 20};
    for (int i = max_int(hud->news_made - MAX_NEWS, 0); i < hud->news_made; i++) {
        const NewsLine *line = &hud->news[i % MAX_NEWS];
        if (frame->seconds - line->at < NEWS_SECONDS) {
            ui_text(ui, feed, outlined(14, fading(line, frame, NEWS_SECONDS), ALIGN_RIGHT), "%s", line->text);
            feed.y += feed.height;
        }
    }
}
