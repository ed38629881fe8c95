#include "screens/title.h"

#include "base/text.h"
#include "screens/tutorial.h"
#include "ui/widgets.h"

static const float BUTTON = 42;
static const float GAP = 9;

static void play_quickly(App *app, const GameWish *wish)
{
    GamePlan plan;
    Error error;
    if (game_plan_load(&plan, wish, &error))
        app_play(app, &plan);
    else
        app_alert(app, "%s.", error.message);
}

/* Two buttons side by side. Returns 1 or 2 for the one that was chosen. */
static int button_pair(Ui *ui, Box row, const char *left, const char *right)
{
    bool is_left = ui_button(ui, cut_left(&row, (row.width - GAP) / 2, GAP), left);
    return ui_button(ui, row, right) ? 2 : is_left;
}

void title_run(Screens *screens)
{
    App *app = screens->app;
    Ui *ui = &app->ui;
    ui_layer(ui, "title");
    float left = fmaxf(ui->width * 0.06F, 40);
    float top = (ui->height - 590) / 2;
    ui_sprite(ui, (Sprite){"art/ui", "logo", 1.15F}, (Spot){left + 260, top + 80});

    Box panel = {left + 20, top + 186, 340, 5 * (BUTTON + GAP) + 62 + 28};
    ui_panel(ui, panel, PANEL);
    Box room = box_grown(panel, -14);
    Box first_row = cut_top(&room, 62, GAP);
    if (ui_main_button(ui, app->has_saved_match ? cut_left(&first_row, (room.width - GAP) / 2, GAP) : first_row,
                       "Play"))
        play_quickly(app, &(GameWish){.seed = NONE});
    else if (app->has_saved_match && ui_button(ui, first_row, "Continue"))
        app_continue(app);
    int mode = button_pair(ui, cut_top(&room, BUTTON, GAP), "Real time", "Race");
    if (mode)
        play_quickly(app, mode == 1 ? &(GameWish){"realtime", .seed = NONE} : &(GameWish){"race", .seed = NONE});
    int local = button_pair(ui, cut_top(&room, BUTTON, GAP), "Custom game", "Tutorial");
    if (local == 1)
        app_open_lobby(app, VISIT_LOCAL);
    if (local == 2)
        tutorial_start(app);
    int online = button_pair(ui, cut_top(&room, BUTTON, GAP), "Host", "Join");
    if (online == 1)
        app_open_lobby(app, VISIT_HOSTED);
    if (online == 2)
        screens->page = PAGE_JOIN;
    int other = button_pair(ui, cut_top(&room, BUTTON, GAP), "Settings", "Replays");
    screens->settings.is_open = other == 1;
    if (other == 2)
        screens->page = PAGE_REPLAYS;
    app->wants_to_quit = ui_button(ui, cut_top(&room, BUTTON, GAP), "Quit");

    if (*app->devices.dropped_file) {
        GameWish wish = {.seed = NONE};
        TEXT_COPY(wish.map, app->devices.dropped_file);
        play_quickly(app, &wish);
    }
    Box foot = {16, ui->height - 30, ui->width - 32, 22};
    ui_text(ui, foot, outlined(14, WHITE, ALIGN_LEFT), "Press %s to play against a bot",
            app->devices.last_used == DEVICE_PAD ? "A" : "Enter");
    ui_text(ui, foot, outlined(13, WHITE, ALIGN_RIGHT), "Version %s", CRATERFALL_VERSION);
}
