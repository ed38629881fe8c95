#include "screens/lobby_setup.h"

#include "base/text.h"
#include "files/map_file.h"
#include "files/rules_file.h"
#include "rules/mode.h"
#include "terrain/generator.h"
#include "ui/widgets.h"

#include <ctype.h>
#include <string.h>

static const float ROW = 36;
static const float GAP = 7;

static const struct {
    const char *title, *ending;
} SIZES[] = {
    {"Small", ":1280x800"}, {"Usual", ""}, {"Large", ":3072x1280"}, {"Huge", ":4096x2048"}, {"Vast", ":8192x4096"}};

static void complain(Client *client, const Error *error)
{
    chat_log_add(&client->room.chat, LINE_PROBLEM, client->now, "%s", error->message);
}

static void offer_map(Client *client, Setup setup, const char *name_or_path)
{
    Map map = {0};
    Error error;
    if (setup_choose_map(&setup, name_or_path, &map, &error))
        client_offer_setup(client, &setup, map.terrain ? &map : NULL);
    else
        complain(client, &error);
    map_destroy(&map);
}

/* The map stays, unless the new rules call for another kind. */
static void offer_rules(Client *client, const Rules *rules)
{
    Setup setup = client_roster(client)->setup;
    bool keeps_map = text_same_name(setup.rules.map, rules->map) &&
                     mode_get(setup.rules.mode)->is_race == mode_get(rules->mode)->is_race;
    setup.rules = *rules;
    if (keeps_map) {
        client_offer_setup(client, &setup, NULL);
        return;
    }
    setup.seed = setup_for_rules(rules).seed;
    offer_map(client, setup, rules->map);
}

static void draw_preview(LobbyScreen *lobby, Ui *ui, const Client *client, Box box)
{
    ui_fill(ui, box, 8, PANEL_DARK);
    const Scene *scene = client_scene(client);
    float share = 0;
    if (scene->map.terrain && client->mirror.sync.is_preview)
        thumbnail_draw(&lobby->preview, ui->canvas, scene, scene->map.layout.water_level,
                       thumbnail_fit(scene, ui_pixels(ui, box_grown(box, -4))));
    if (!client_progress(client, &share))
        return;
    ui_bar(ui, box_grown(cut_bottom(&box, 30, -8), -8), share, GOLD);
    ui_text(ui, cut_bottom(&box, 24, 0), outlined(14, WHITE, ALIGN_CENTRE), "%s the map\xe2\x80\xa6",
            client_is_uploading(client) ? "Sending" : "Fetching");
}

/* A stepper for the owner, and only the value for the others. */
static int choose(Ui *ui, const Client *client, Box box, const char *label, const char *value)
{
    if (client_is_owner(client))
        return ui_stepper(ui, box, label, value);
    ui_fill(ui, box, 8, PANEL_DARK);
    box = box_grown(box, -10);
    ui_text(ui, cut_left(&box, 110, 0), plain(14, MUTED, ALIGN_LEFT), "%s", label);
    ui_text(ui, box, plain(15, WHITE, ALIGN_RIGHT), "%s", value);
    return 0;
}

/* Round and round. From NONE, a step on is to the first and a step back to the last. */
static int step_through(const Catalogue *catalogue, int from, int step)
{
    if (from == NONE)
        return step > 0 ? 0 : catalogue->count - 1;
    return (from + step + catalogue->count) % catalogue->count;
}

static void run_map_choice(LobbyScreen *lobby, App *app, Box box)
{
    Client *client = app->visit.client;
    Setup setup = client_roster(client)->setup;
    char title[MAX_MAP_NAME];
    TEXT_FORMAT(title, "%.*s", (int)(setup.upload_bytes ? strlen(setup.map) : strcspn(setup.map, ":")), setup.map);
    title[0] = (char)toupper((uint8_t)title[0]);
    int step = choose(&app->ui, client, box, "Map", title);
    if (!step)
        return;
    char folder[MAX_PATH_LENGTH];
    TEXT_FORMAT(folder, "%s/maps", app->folders.data);
    catalogue_of_maps(&lobby->maps, folder, mode_get(setup.rules.mode)->is_race);
    int from = lobby->map_choice == NONE ? catalogue_find(&lobby->maps, setup.map) : lobby->map_choice;
    lobby->map_choice = step_through(&lobby->maps, from, step);
    offer_map(client, setup, lobby->maps.offers[lobby->map_choice]);
}

static void run_land_choice(App *app, Box box)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    Setup setup = client_roster(client)->setup;
    const char *ending = setup.map + strcspn(setup.map, ":");
    char stem[MAX_MAP_NAME];
    TEXT_FORMAT(stem, "%.*s", (int)(ending - setup.map), setup.map);
    if (setup.upload_bytes || !generator_find(stem) || !client_is_owner(client))
        return;
    int size = COUNT_OF(SIZES) - 1;
    while (size >= 0 && strcmp(SIZES[size].ending, ending) != 0)
        size--;
    int step = ui_stepper(ui, cut_left(&box, 190, GAP), "Size", size < 0 ? ending + 1 : SIZES[size].title);
    bool is_rerolled = ui_button(ui, box, "New land");
    if (is_rerolled)
        setup.seed = seed_random();
    if (step)
        TEXT_FORMAT(setup.map, "%s%s", stem, SIZES[clamp_int(size + step, 0, COUNT_OF(SIZES) - 1)].ending);
    if (step || is_rerolled)
        client_offer_setup(client, &setup, NULL);
}

static int find_rules(const Catalogue *catalogue, const char *name)
{
    Rules rules;
    for (int i = 0; i < catalogue->count; i++)
        if (rules_load(catalogue->offers[i], &rules, &(Error){0}) && strcmp(rules.name, name) == 0)
            return i;
    return NONE;
}

static void load_and_offer_rules(Client *client, const char *name_or_path)
{
    Rules rules;
    Error error;
    if (rules_load(name_or_path, &rules, &error))
        offer_rules(client, &rules);
    else
        complain(client, &error);
}

static void run_rules_choice(LobbyScreen *lobby, App *app, Box box)
{
    Client *client = app->visit.client;
    const char *name = client_roster(client)->setup.rules.name;
    int step = choose(&app->ui, client, box, "Rules", name);
    if (!step)
        return;
    char folder[MAX_PATH_LENGTH];
    TEXT_FORMAT(folder, "%s/rules", app->folders.config);
    catalogue_of_rules(&lobby->rules, folder);
    int from = lobby->rules_choice == NONE ? find_rules(&lobby->rules, name) : lobby->rules_choice;
    lobby->rules_choice = step_through(&lobby->rules, from, step);
    lobby->map_choice = NONE;
    load_and_offer_rules(client, lobby->rules.offers[lobby->rules_choice]);
}

static void take_dropped_file(Client *client, const char *path)
{
    if (!client_is_owner(client))
        complain(client, &(Error){"Only the room's owner can choose the map."});
    else if (path_has_ending(path, ".ini"))
        load_and_offer_rules(client, path);
    else
        offer_map(client, client_roster(client)->setup, path);
}

void lobby_run_setup(LobbyScreen *lobby, App *app, Box room)
{
    Ui *ui = &app->ui;
    Client *client = app->visit.client;
    Setup setup = client_roster(client)->setup;
    draw_preview(lobby, ui, client, cut_top(&room, 174, GAP));
    run_map_choice(lobby, app, cut_top(&room, ROW, GAP));
    run_land_choice(app, cut_top(&room, ROW, 2));
    ui_text(ui, cut_top(&room, 22, 10), plain(13, MUTED, ALIGN_CENTRE), "%s",
            client_is_owner(client) ? "Or drop a picture on the window" : "");

    run_rules_choice(lobby, app, cut_top(&room, ROW, GAP));
    ui_paragraph(ui, cut_top(&room, 54, 4), plain(14, MUTED, ALIGN_LEFT), setup.rules.about);
    if (ui_button(ui, cut_top(&room, ROW, GAP), client_is_owner(client) ? "Change the rules" : "See the rules")) {
        lobby->editor = (RulesEditor){setup.rules, .is_read_only = !client_is_owner(client)};
        lobby->window = LOBBY_RULES;
    }
    if (app->visit.kind != VISIT_LOCAL && mode_get(setup.rules.mode)->takes_turns &&
        choose(ui, client, cut_top(&room, ROW, GAP), "Latecomers", setup.takes_late_teams ? "Get a team" : "Watch")) {
        setup.takes_late_teams = !setup.takes_late_teams;
        client_offer_setup(client, &setup, NULL);
    }
    if (*app->devices.dropped_file)
        take_dropped_file(client, app->devices.dropped_file);
}

void lobby_run_rules_window(LobbyScreen *lobby, App *app)
{
    Client *client = app->visit.client;
    Rules *rules = &lobby->editor.rules;
    const Rules *before = &client_roster(client)->setup.rules;
    EditorOutcome outcome = rules_editor_run(&app->ui, &lobby->editor);
    if (outcome != EDITOR_OPEN)
        lobby->window = LOBBY_MAIN;
    if (outcome != EDITOR_ACCEPTED || fields_equal(RULES_FIELDS, rules, before))
        return;
    if (!text_same_name(rules->name, "Custom"))
        TEXT_FORMAT(rules->about, "%s, with changes.", rules->name);
    TEXT_COPY(rules->name, "Custom");
    if (mode_get(rules->mode)->is_race != mode_get(before->mode)->is_race)
        TEXT_COPY(rules->map, mode_get(rules->mode)->is_race ? ALL_COURSES : GENERATORS->name);
    offer_rules(client, rules);
}
