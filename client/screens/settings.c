#include "screens/settings.h"

#include "base/field_text.h"
#include "ui/team_editor.h"
#include "ui/text_field.h"
#include "ui/widgets.h"

enum {
    ACTIONS_PER_PAGE = 10
};

static const float BINDING_SECONDS = 5;

static void run_team(SettingsScreen *screen, App *app, Box room)
{
    (void)screen;
    Box row = cut_top(&room, 36, 18);
    ui_text(&app->ui, cut_left(&row, 100, 0), plain(15, MUTED, ALIGN_LEFT), "Your name");
    ui_text_field(&app->ui, row, TEXT_FIELD(app->prefs.name, "Player"));
    team_editor_run(&app->ui, room, &app->prefs.look);
}

static void run_options(SettingsScreen *screen, App *app, Box room)
{
    static const struct {
        const char *key, *label;
    } options[] = {
        {"bot_level", "Bots in a quick game"},
        {"effects_volume", "Sound"},
        {"music_volume", "Music"},
        {"full_screen", "Full screen (F11)"},
        {"interface_percent", "Size of the interface, in percent"},
        {"colour_blind", "Colour-blind palette"},
        {"shake", "Screen shake"},
        {"flashes", "Flashes"},
        {"replay_mib", "MiB for automatic replays (0 records none)"},
    };
    (void)screen;
    for (int i = 0; i < COUNT_OF(options); i++)
        if (ui_field(&app->ui, cut_top(&room, 35, 6), options[i].label,
                     fields_find(PREF_FIELDS, options[i].key, &(Error){0}), &app->prefs))
            app_apply_prefs(app);
    if (ui_button(&app->ui, cut_top(&room, 35, 6),
                  app->prefs.lessons_learnt ? "Show the hints again" : "All hints will be shown"))
        app->prefs.lessons_learnt = 0;
}

static void start_binding(SettingsScreen *screen, Action action, BindingSlot slot, float now_seconds)
{
    screen->is_binding = true;
    screen->action = action;
    screen->slot = slot;
    screen->binding_ends = now_seconds + BINDING_SECONDS;
}

static void run_bindings(SettingsScreen *screen, App *app, Box room)
{
    static const char *const headings[BINDING_SLOTS] = {"Key", "Or", "Gamepad"};
    Ui *ui = &app->ui;
    Box foot = cut_bottom(&room, 34, 0);
    for (int row = NONE; row < min_int(ACTIONS_PER_PAGE, ACTION_COUNT - screen->page * ACTIONS_PER_PAGE); row++) {
        Box line = cut_top(&room, row == NONE ? 16 : 31, 5);
        Action action = (Action)(screen->page * ACTIONS_PER_PAGE + max_int(row, 0));
        ui_text(ui, cut_left(&line, line.width - 3 * 136 + 6, 0), plain(15, WHITE, ALIGN_LEFT), "%s",
                row == NONE ? "" : action_title(action));
        for (BindingSlot slot = 0; slot < BINDING_SLOTS; slot++) {
            Box cell = cut_left(&line, 130, 6);
            if (row == NONE)
                ui_text(ui, cell, plain(13, MUTED, ALIGN_CENTRE), "%s", headings[slot]);
            else if (ui_button(ui, cell, binding_label(&app->prefs.bindings, action, slot)))
                start_binding(screen, action, slot, ui->seconds);
        }
    }
    ui_pager(ui, cut_left(&foot, 150, 0), &screen->page, ACTION_COUNT, ACTIONS_PER_PAGE);
    if (ui_button(ui, cut_right(&foot, 200, 0), "Back to the usual keys"))
        app->prefs.bindings = bindings_default();
}

static int pressed_code(const Devices *devices, BindingSlot slot)
{
    for (int code = 0; code < (slot == SLOT_PAD ? PAD_BUTTON_COUNT : SDL_NUM_SCANCODES); code++)
        if ((slot == SLOT_PAD ? devices->pad : devices->keys)[code].was_pressed)
            return code;
    return NONE;
}

static void run_binding(SettingsScreen *screen, App *app)
{
    Ui *ui = &app->ui;
    Devices *devices = &app->devices;
    Box room = ui_window(ui, "binding", action_title(screen->action), 480, 140);
    ui_text(ui, cut_top(&room, 26, 0), plain(17, WHITE, ALIGN_LEFT), "Press the new %s.",
            screen->slot == SLOT_PAD ? "gamepad button" : "key");
    ui_text(ui, room, plain(14, MUTED, ALIGN_LEFT), "Delete leaves it empty. Esc, or %d seconds, keeps it as it is.",
            (int)ceilf(screen->binding_ends - ui->seconds));
    if (!ui_is_on_top(ui))
        return;
    int code = pressed_code(devices, screen->slot);
    bool is_kept =
        devices->nudge == NUDGE_MENU || devices->left_button.was_pressed || ui->seconds > screen->binding_ends;
    if (devices->keys[SDL_SCANCODE_DELETE].was_pressed)
        app->prefs.bindings.codes[screen->action][screen->slot] = NONE;
    else if (code != NONE && !is_kept)
        bindings_set(&app->prefs.bindings, screen->action, screen->slot, code);
    else if (!is_kept)
        return;
    screen->is_binding = false;
    devices_release(devices);
}

void settings_run(SettingsScreen *screen, App *app)
{
    static const struct {
        const char *title;
        void (*run)(SettingsScreen *screen, App *app, Box room);
    } tabs[] = {{"Options", run_options}, {"Team", run_team}, {"Controls", run_bindings}};
    Ui *ui = &app->ui;
    Box room = ui_window(ui, "settings", "Settings", 700, 610);
    Box row = cut_top(&room, 38, 14);
    for (int tab = 0; tab < COUNT_OF(tabs); tab++) {
        Box box = cut_left(&row, 150, 8);
        if (ui_tile(ui, box, tab == screen->tab ? RGB(0x5c68b8) : PANEL_DARK).is_activated)
            screen->tab = tab;
        ui_text(ui, box, plain(16, tab == screen->tab ? WHITE : MUTED, ALIGN_CENTRE), "%s", tabs[tab].title);
    }
    Box buttons = cut_bottom(&room, 44, 12);
    tabs[screen->tab].run(screen, app, room);
    if (ui_button(ui, cut_right(&buttons, 150, 0), "Done") || ui_take_back(ui)) {
        screen->is_open = false;
        app_save_prefs(app);
    }
    if (screen->is_binding)
        run_binding(screen, app);
}
