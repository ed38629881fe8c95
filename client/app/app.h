/* What every screen shares. */
#pragma once

#include "app/gallery.h"
#include "app/prefs.h"
#include "app/visit.h"
#include "audio/audio.h"
#include "finder/address_book.h"
#include "ui/ui.h"

typedef struct Folders {
    char config[MAX_PATH_LENGTH], state[MAX_PATH_LENGTH], data[MAX_PATH_LENGTH];
} Folders;

typedef struct App {
    Canvas canvas;
    Devices devices;
    Ui ui;
    Audio *audio;
    int64_t frame_began_ns;
    float seconds, elapsed;
    bool is_hidden; /* minimised: nothing is drawn */
    bool wants_to_quit;

    Folders folders;
    Prefs prefs, saved_prefs;
    char name_for_now[2 * NAME_BYTES]; /* from the command line */
    AddressBook book;
    Disk disk;
    Shelf shelf;
    Gallery gallery;
    bool has_told_of_disk; /* once is enough */
    bool has_saved_match;  /* as of the end of the last visit */

    Visit visit;
    bool was_visiting;
    bool is_visit_noted; /* in the address book */
    Error alert;         /* shown until it is dismissed, unless it is empty */
} App;

bool app_open(App *app, int width, int height, Error *error);
void app_close(App *app);

void app_apply_prefs(App *app);

/* If they have changed. */
void app_save_prefs(App *app);

void app_alert(App *app, const char *format, ...) PRINTF_LIKE(2);

/* The player's name and look. */
ClientConfig app_client_config(const App *app);

/* Starts a local match against bots, with no lobby. Takes the plan over. */
void app_play(App *app, GamePlan *plan);

/* A lobby on this machine, alone or for others too. */
void app_open_lobby(App *app, VisitKind kind);
/* Goes on with the local match that was left or interrupted. */
void app_continue(App *app);
/* `address` is "HOST[:PORT][/ROOM]". */
bool app_join(App *app, const char *address, ClientConfig config, Error *error);

void app_update_visit(App *app);
