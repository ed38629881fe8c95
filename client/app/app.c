#include "app/app.h"

#include "app/saves.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

void app_alert(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(app->alert.message, sizeof app->alert.message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "craterfall: %s\n", app->alert.message);
}

static void tell_of_disk(void *context, const Error *error)
{
    App *app = context;
    if (!app->has_told_of_disk && app->visit.client)
        chat_log_add(&app->visit.client->room.chat, LINE_NEWS, app->visit.client->now,
                     "This match is not being recorded: %s.", error->message);
    app->has_told_of_disk = true;
    fprintf(stderr, "craterfall: %s\n", error->message);
}

static void open_stores(App *app)
{
    app->disk = (Disk){worker_create(WORKER_THREAD), tell_of_disk, app};
    app->shelf.disk = app->gallery.disk = &app->disk;
    TEXT_FORMAT(app->shelf.folder, "%s/replays", app->folders.data);
    xdg_folder("XDG_CACHE_HOME", ".cache", app->gallery.folder);
    TEXT_APPEND(app->gallery.folder, "/art");
    app->has_saved_match = saves_can_continue(app->folders.state);
}

bool app_open(App *app, int width, int height, Error *error)
{
    xdg_folder("XDG_CONFIG_HOME", ".config", app->folders.config);
    xdg_folder("XDG_STATE_HOME", ".local/state", app->folders.state);
    xdg_folder("XDG_DATA_HOME", ".local/share", app->folders.data);
    open_stores(app);
    if (!canvas_open(&app->canvas, width, height, error))
        return false;
    devices_open(&app->devices);
    app->audio = audio_open();

    Error trouble;
    if (!address_book_load(&app->book, app->folders.state, &trouble))
        app_alert(app, "The list of known servers could not be read. %s.", trouble.message);
    if (!prefs_load(&app->prefs, app->folders.config, &trouble))
        app_alert(app, "Your settings could not be read, so the usual ones are in use. %s.", trouble.message);
    app->saved_prefs = app->prefs;
    app_apply_prefs(app);
    return true;
}

void app_close(App *app)
{
    visit_end(&app->visit);
    worker_destroy(app->disk.worker);
    gallery_destroy(&app->gallery);
    app_save_prefs(app);
    audio_close(app->audio);
    devices_close(&app->devices);
    canvas_close(&app->canvas);
    SDL_Quit();
}

void app_apply_prefs(App *app)
{
    bool is_full_screen = SDL_GetWindowFlags(app->canvas.window) & SDL_WINDOW_FULLSCREEN;
    if (is_full_screen != app->prefs.full_screen)
        SDL_SetWindowFullscreen(app->canvas.window, app->prefs.full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    app->canvas.palette = app->prefs.colour_blind ? PALETTE_COLOUR_BLIND : PALETTE_VIVID;
    audio_set_volumes(app->audio, 10 * app->prefs.effects_volume, 10 * app->prefs.music_volume);
    app->shelf.budget_mib = app->prefs.replay_mib;
}

void app_save_prefs(App *app)
{
    Error error;
    bool has_changed = !fields_equal(PREF_FIELDS, &app->prefs, &app->saved_prefs) ||
                       memcmp(&app->prefs.bindings, &app->saved_prefs.bindings, sizeof(Bindings)) != 0;
    if (has_changed && !prefs_save(&app->prefs, app->folders.config, &error))
        app_alert(app, "Your settings could not be saved: %s.", error.message);
    app->saved_prefs = app->prefs;
}

ClientConfig app_client_config(const App *app)
{
    ClientConfig config = {.look = app->prefs.look, .shelf = &app->shelf};
    TEXT_COPY(config.name, *app->name_for_now ? app->name_for_now : *app->prefs.name ? app->prefs.name : "Player");
    return config;
}

void app_play(App *app, GamePlan *plan)
{
    ClientConfig config = app_client_config(app);
    plan->bot_level = app->prefs.bot_level;
    visit_start_own(&app->visit, VISIT_LOCAL, &config, plan, app->folders.state);
}

void app_open_lobby(App *app, VisitKind kind)
{
    ClientConfig config = app_client_config(app);
    visit_start_own(&app->visit, kind, &config, NULL, kind == VISIT_LOCAL ? app->folders.state : NULL);
}

void app_continue(App *app)
{
    ClientConfig config = app_client_config(app);
    visit_continue(&app->visit, &config, app->folders.state);
}

bool app_join(App *app, const char *address, ClientConfig config, Error *error)
{
    char target[MAX_HOST_NAME];
    if (!visit_parse_address(address, target, &config, error))
        return false;
    visit_end(&app->visit);
    config.server_key = address_book_key(&app->book, target);
    visit_start_remote(&app->visit, target, &config, ticket_take(app->folders.state, target, config.name));
    app->is_visit_noted = false;
    return true;
}

void app_update_visit(App *app)
{
    Visit *visit = &app->visit;
    worker_collect(app->disk.worker);
    visit_update(visit);
    if (visit->client)
        gallery_dress_live(&app->gallery, visit->client);
    if (app->was_visiting && !visit->kind)
        app->has_saved_match = saves_can_continue(app->folders.state);
    app->was_visiting = visit->kind;
    const Client *client = visit->client;
    /* Any answer from behind the encryption shows that the server holds the key that it offered. */
    if (visit->kind != VISIT_REMOTE || app->is_visit_noted || !client ||
        (client->state != CLIENT_JOINED && client->farewell != FAREWELL_DONE))
        return;
    app->is_visit_noted = true;
    Error error;
    if (!address_book_note(&app->book, app->folders.state, visit->target,
                           client->is_key_kept ? &client->config.server_key : &(Key){0}, &error))
        app_alert(app, "This server's key could not be remembered: %s.", error.message);
}
