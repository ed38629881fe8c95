#include "screens/replays.h"

#include "base/text.h"
#include "files/map_file.h"

#include <time.h>

static const float ROW = 52;

static void describe_replay(ReplayRow *row, const Replay *replay)
{
    ReplayCast cast;
    replay_read_cast(replay, replay_find(replay, REPLAY_CAST, REPLAY_CAST, replay->last_tick), &cast);
    for (int team = 0; team < min_int(cast.count, 3); team++)
        TEXT_APPEND(row->title, "%s%s", team ? " \xc2\xb7 " : "", cast.looks[team].name);
    if (cast.count > 3)
        TEXT_APPEND(row->title, " and %d more", cast.count - 3);
    char date[40] = "";
    char length[16];
    struct tm parts;
    if (localtime_r(&(time_t){(time_t)replay->head.began_at}, &parts))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &parts);
    format_ticks(length, sizeof length, replay->last_tick - replay->first_tick, false);
    /* A server records a tour under the tour's own name. */
    const char *map = text_same_name(replay->head.map, ALL_COURSES) ? "a course" : replay->head.map;
    TEXT_FORMAT(row->details, "%s  \xc2\xb7  %s on %s  \xc2\xb7  %s%s", date, replay->head.rules.name, map, length,
                replay->end.count ? "" : ", unfinished");
}

static void describe(ReplayRow *row, int entry, const char *path)
{
    Replay replay;
    *row = (ReplayRow){entry + 1, .may_be_pruned = shelf_may_prune(path)};
    if (replay_load(&replay, path, &(Error){0}))
        describe_replay(row, &replay);
    else
        TEXT_COPY(row->details, "This cannot be played. Choose it to see why.");
    if (!*row->title)
        TEXT_CLEAN(row->title, path_name(path));
    replay_destroy(&replay);
}

static void keep(ReplayRow *row, FolderEntry *entry, App *app)
{
    char path[MAX_PATH_LENGTH];
    Error error;
    TEXT_COPY(path, entry->path);
    if (!shelf_keep(path, &error)) {
        app_alert(app, "The replay could not be marked to keep: %s.", error.message);
        return;
    }
    /* The new name is the shorter. */
    text_copy(entry->path, strlen(entry->path) + 1, path);
    row->may_be_pruned = false;
}

static void run_row(ReplayRow *row, FolderEntry *entry, Cinema *cinema, App *app, Box box)
{
    Ui *ui = &app->ui;
    Box side = cut_right(&box, 96, 6);
    Error error;
    if (ui_tile(ui, box, PANEL_LIGHT).is_activated && !cinema_open_file(cinema, entry->path, &error))
        app_alert(app, "%s.", error.message);
    Box text = {box.x + 12, box.y + 5, box.width - 24, 22};
    ui_text(ui, text, plain(16, WHITE, ALIGN_LEFT), "%s", row->title);
    text.y += 20;
    ui_text(ui, text, plain(13, MUTED, ALIGN_LEFT), "%s", row->details);
    if (!row->may_be_pruned)
        ui_text(ui, side, plain(15, GOLD, ALIGN_CENTRE), "Kept");
    else if (ui_button(ui, side, "Keep"))
        keep(row, entry, app);
}

bool replays_run(ReplaysScreen *replays, Cinema *cinema, App *app)
{
    Ui *ui = &app->ui;
    if (!replays->is_open) {
        worker_drain(app->disk.worker);
        *replays = (ReplaysScreen){true, folder_list(app->shelf.folder, REPLAY_ENDING)};
    }
    int shown = clamp_int(replays->files.count, 2, REPLAYS_ON_A_PAGE);
    Box room = ui_window(ui, "replays", "Replays", 720, (float)shown * (ROW + 6) + 156);
    Box buttons = cut_bottom(&room, 42, 6);
    Box note = cut_bottom(&room, 22, 4);
    if (!replays->files.count)
        ui_text(ui, room, plain(16, WHITE, ALIGN_CENTRE), "Nothing yet. Play a match, and it will be here.");
    bool has_read = false;
    for (int i = 0, entry;
         i < REPLAYS_ON_A_PAGE && (entry = replays->page * REPLAYS_ON_A_PAGE + i) < replays->files.count; i++) {
        /* One file a frame, since a file may be large. */
        if (replays->rows[i].entry != entry + 1 && !has_read) {
            describe(&replays->rows[i], entry, replays->files.entries[entry].path);
            has_read = true;
        }
        run_row(&replays->rows[i], &replays->files.entries[entry], cinema, app, cut_top(&room, ROW, 6));
    }
    if (app->prefs.replay_mib)
        ui_text(ui, note, plain(13, MUTED, ALIGN_LEFT),
                "Past %d MiB, the oldest that you have not marked to keep are deleted.", app->prefs.replay_mib);
    else
        ui_text(ui, note, plain(13, MUTED, ALIGN_LEFT), "Recording is switched off in the settings.");
    bool is_left = ui_button(ui, cut_left(&buttons, 130, 8), "Back") || ui_take_back(ui);
    ui_pager(ui, cut_right(&buttons, 200, 0), &replays->page, replays->files.count, REPLAYS_ON_A_PAGE);
    return !is_left;
}

void replays_close(ReplaysScreen *replays)
{
    folder_list_destroy(&replays->files);
    *replays = (ReplaysScreen){0};
}
