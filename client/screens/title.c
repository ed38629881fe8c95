#include "screens/title.h"

#include "base/text.h"
#include "screens/tutorial.h"
#include "ui/widgets.h"

static const float BUTTON = 42;
static const float MAIN_BUTTON = 62;
static const float GAP = 9;

/* Two to a row, in this order. */
typedef enum Choice {
    CHOICE_PLAY,
    CHOICE_CONTINUE,
    CHOICE_REAL_TIME,
    CHOICE_RACE,
    CHOICE_CUSTOM,
    CHOICE_TUTORIAL,
    CHOICE_HOST,
    CHOICE_JOIN,
    CHOICE_SETTINGS,
    CHOICE_REPLAYS,
    CHOICE_QUIT,
    CHOICE_COUNT,
} Choice;

static const struct {
    const char *label, *purpose;
} CHOICES[CHOICE_COUNT] = {
    [CHOICE_PLAY] = {"Play", "play against a bot"},
    [CHOICE_CONTINUE] = {"Continue", "go on with the match that you left"},
    [CHOICE_REAL_TIME] = {"Real time", "fight bots with no turns, all at once"},
    [CHOICE_RACE] = {"Race", "race bots through a cave"},
    [CHOICE_CUSTOM] = {"Custom game", "choose the map, the rules and the teams"},
    [CHOICE_TUTORIAL] = {"Tutorial", "learn the controls"},
    [CHOICE_HOST] = {"Host", "open a game for friends to join"},
    [CHOICE_JOIN] = {"Join", "join a friend or a server"},
    [CHOICE_SETTINGS] = {"Settings", "change your team, the sound and the keys"},
    [CHOICE_REPLAYS] = {"Replays", "watch a match again"},
    [CHOICE_QUIT] = {"Quit", "close the game"},
};

static void play_quickly(App *app, const GameWish *wish)
{
    GamePlan plan;
    Error error;
    if (game_plan_load(&plan, wish, &error))
        app_play(app, &plan);
    else
        app_alert(app, "%s.", error.message);
}

static void act_on(Screens *screens, Choice choice)
{
    App *app = screens->app;
    /* Continue may be gone by the time that the player is back. */
    screens->title_focus = choice == CHOICE_CONTINUE ? (Focus){0} : app->ui.focus;
    switch (choice) {
    case CHOICE_PLAY:
        play_quickly(app, &(GameWish){.seed = NONE});
        break;
    case CHOICE_CONTINUE:
        app_continue(app);
        break;
    case CHOICE_REAL_TIME:
        play_quickly(app, &(GameWish){"realtime", .seed = NONE});
        break;
    case CHOICE_RACE:
        play_quickly(app, &(GameWish){"race", .seed = NONE});
        break;
    case CHOICE_CUSTOM:
    case CHOICE_HOST:
        app_open_lobby(app, choice == CHOICE_HOST ? VISIT_HOSTED : VISIT_LOCAL);
        break;
    case CHOICE_TUTORIAL:
        tutorial_start(app);
        break;
    case CHOICE_JOIN:
    case CHOICE_REPLAYS:
        screens->page = choice == CHOICE_JOIN ? PAGE_JOIN : PAGE_REPLAYS;
        break;
    case CHOICE_SETTINGS:
        screens->settings.is_open = true;
        break;
    default:
        app->wants_to_quit = true;
    }
}

/* Returns the one that has the focus or the pointer, or CHOICE_COUNT. */
static Choice run_choices(Screens *screens, Box room)
{
    App *app = screens->app;
    Ui *ui = &app->ui;
    Choice noticed = CHOICE_COUNT;
    Box row = {0};
    for (Choice choice = 0; choice < CHOICE_COUNT; choice++) {
        if (choice == CHOICE_CONTINUE && !app->has_saved_match)
            continue;
        if (choice % 2 == 0)
            row = cut_top(&room, choice == CHOICE_PLAY ? MAIN_BUTTON : BUTTON, GAP);
        bool is_alone = choice == CHOICE_QUIT || (choice == CHOICE_PLAY && !app->has_saved_match);
        Box box = is_alone ? row : cut_left(&row, (room.width - GAP) / 2, GAP);
        if ((choice == CHOICE_PLAY ? ui_main_button : ui_button)(ui, box, CHOICES[choice].label))
            act_on(screens, choice);
        noticed = ui_is_last_noticed(ui) ? choice : noticed;
    }
    return noticed;
}

static void draw_foot(Ui *ui, Choice noticed)
{
    Device device = ui->devices->last_used;
    Box foot = {16, ui->height - 30, ui->width - 32, 22};
    if (noticed < CHOICE_COUNT)
        ui_text(ui, foot, outlined(14, WHITE, ALIGN_LEFT), "%s to %s",
                device == DEVICE_PAD     ? "Press A"
                : device == DEVICE_MOUSE ? "Click"
                                         : "Press Enter",
                CHOICES[noticed].purpose);
    ui_text(ui, foot, outlined(13, WHITE, ALIGN_RIGHT), "Version %s", CRATERFALL_VERSION);
}

void title_run(Screens *screens)
{
    App *app = screens->app;
    Ui *ui = &app->ui;
    ui_layer(ui, "title");
    ui_prefer_focus(ui, screens->title_focus);
    float left = fmaxf(ui->width * 0.06F, 40);
    float top = (ui->height - 590) / 2;
    ui_sprite(ui, (Sprite){"art/ui", "logo", 1.15F}, (Spot){left + 260, top + 80});

    Box panel = {left + 20, top + 186, 340, 5 * (BUTTON + GAP) + MAIN_BUTTON + 28};
    ui_panel(ui, panel, PANEL);
    draw_foot(ui, run_choices(screens, box_grown(panel, -14)));
    if (*app->devices.dropped_file) {
        GameWish wish = {.seed = NONE};
        TEXT_COPY(wish.map, app->devices.dropped_file);
        play_quickly(app, &wish);
    }
}
