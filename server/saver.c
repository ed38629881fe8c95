#include "server/saver.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/folder.h"
#include "proto/keyframe.h"
#include "stored/saved_match.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHECKPOINT_TICKS = 30 * TICKS_PER_SECOND,
    BUSY_DISK_CHORES = 2000, /* with so many waiting, a checkpoint would only add to the memory that they hold */
};

struct Saver {
    Room *room;
    char stem[MAX_PATH_LENGTH];
    Spool *spool;
    int32_t checkpoint_tick; /* when the next is due */
    InputLog inputs;
};

typedef enum Extent {
    EXTENT_ROOM,
    EXTENT_CHECKPOINT, /* added to the file, which needs no wait for the disk */
    EXTENT_NEW_FILE,
} Extent;

typedef struct SaveChore {
    Chore chore;
    Extent extent;
    const Spool *replay;
    SavedRoom room;
    Map map;
    Match *match;
} SaveChore;

typedef struct FolderChore {
    Chore chore;
    char stem[MAX_PATH_LENGTH];
    Upload upload;
} FolderChore;

static bool create_folder_of(const char *path, Error *error)
{
    char folder[MAX_PATH_LENGTH];
    path_folder(path, folder);
    return folder_create(folder, error);
}

static bool write_save(Chore *chore)
{
    SaveChore *save = (SaveChore *)chore;
    /* The disk may have been mended since, but the file has a gap and cannot be added to. */
    if (save->match && chore->spool->has_failed) {
        save->extent = EXTENT_NEW_FILE;
        create_folder_of(chore->spool->path, &chore->error);
    }
    TEXT_COPY(save->room.replay, save->replay ? path_name(save->replay->path) : "");
    if (save->extent == EXTENT_NEW_FILE)
        saved_match_begin(&chore->bytes);
    saved_match_add_room(&chore->bytes, &save->room);
    if (save->match)
        saved_match_add_checkpoint(&chore->bytes, save->match, &save->map);
    map_destroy(&save->map);
    free(save->match);
    return (save->extent == EXTENT_NEW_FILE ? spool_replace_now : spool_append_now)(
        chore->spool, buffer_bytes(&chore->bytes), &chore->error);
}

static void save(Saver *saver, Extent extent)
{
    const Room *room = saver->room;
    const Game *game = room->game;
    SaveChore *chore = NEW(SaveChore);
    *chore = (SaveChore){{.work = write_save, .spool = saver->spool},
                         extent,
                         recorder_spool(room->recorder),
                         {game->id, room->roster, room->member_limit, .password_digest = room->password_digest,
                          .creator_host = address_host_text(room->creator_host)}};
    for (int index = 0; index < room->member_limit; index++) {
        const Member *member = &room->members[index];
        chore->room.members[index] =
            (SavedMember){member->token_digest, member->wants_to_play, address_host_text(member->host)};
        chore->room.roster.members[index].is_connected |= room->is_held && member->is_expected;
    }
    if (extent != EXTENT_ROOM) {
        chore->map = map_copy(&game->map);
        chore->match = NEW(Match);
        match_copy(chore->match, &game->match);
    }
    saver->room->is_roster_unsaved = false;
    disk_submit(&room->server->disk, &chore->chore);
}

static bool write_map(const FolderChore *chore, const char *path, Error *error)
{
    Map map;
    if (!keyframe_unpack(parcel_bytes(chore->upload.land), &(Rules){0}, &map, error))
        return false;
    Buffer bytes = {0};
    saved_map_write(&bytes, &map, parcel_bytes(chore->upload.art));
    bool is_written = file_write(path, buffer_bytes(&bytes), error);
    buffer_destroy(&bytes);
    map_destroy(&map);
    return is_written;
}

static bool remove_files(Chore *chore)
{
    static const char *const endings[] = {SAVED_MATCH_ENDING, SAVED_MAP_ENDING};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        char path[MAX_PATH_LENGTH];
        TEXT_FORMAT(path, "%s%s", ((FolderChore *)chore)->stem, endings[i]);
        unlink(path);
    }
    return true;
}

static bool prepare_files(Chore *chore)
{
    const FolderChore *folder = (FolderChore *)chore;
    if (!create_folder_of(folder->stem, &chore->error))
        return false;
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s" SAVED_MAP_ENDING, folder->stem);
    return remove_files(chore) && (!folder->upload.land || write_map(folder, path, &chore->error));
}

static void release_upload(Chore *chore)
{
    upload_release(&((FolderChore *)chore)->upload);
}

static void tend_folder(const Saver *saver, bool (*work)(Chore *chore))
{
    Room *room = saver->room;
    FolderChore *chore = NEW(FolderChore);
    *chore = (FolderChore){{.work = work, .finish = release_upload}, "", upload_hold(&room->upload)};
    TEXT_COPY(chore->stem, saver->stem);
    disk_submit(&room->server->disk, &chore->chore);
}

Saver *saver_begin(Room *room, const char *resumed_stem)
{
    Server *server = room->server;
    if (!*server->config.matches_folder)
        return NULL;
    Saver *saver = NEW(Saver);
    saver->room = room;
    /* A room's name comes from the network, so it does not go into a path. */
    const char *name = room->roster.room.name;
    Key digest = bytes_digest((Bytes){(const uint8_t *)name, strlen(name)});
    TEXT_FORMAT(saver->stem, "%s/%.24s", server->config.matches_folder, key_text(&digest).text);
    if (resumed_stem)
        TEXT_COPY(saver->stem, resumed_stem);
    else
        tend_folder(saver, prepare_files);
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s" SAVED_MATCH_ENDING, saver->stem);
    saver->spool = spool_open(&server->disk, path);
    /* Rooms that began together do not go on to write together. */
    saver->checkpoint_tick =
        room->game->match.world.tick + CHECKPOINT_TICKS / 2 + (int)(room->game->id % (CHECKPOINT_TICKS / 2));
    save(saver, EXTENT_NEW_FILE);
    return saver;
}

void saver_take_team(Saver *saver, int alliance)
{
    if (saver)
        input_log_add_team(&saver->inputs, alliance);
}

void saver_flush(Saver *saver)
{
    if (!saver)
        return;
    /* First, so that the file never has a team without a seat. */
    if (saver->room->is_roster_unsaved)
        save(saver, EXTENT_ROOM);
    Buffer bytes = {0};
    saved_match_add_inputs(&bytes, &saver->inputs, &saver->room->game->match);
    if (bytes.size)
        spool_add(saver->spool, &bytes);
}

void saver_take_tick(Saver *saver, const Inputs *inputs)
{
    if (!saver)
        return;
    const World *world = &saver->room->game->match.world;
    input_log_add_tick(&saver->inputs, inputs, world->team_count);
    /* By the server's count, so that the disk's thread wakes once for all the rooms. */
    if (saver->room->server_tick % MAX_LOGGED_TICKS && saver->inputs.ticks < MAX_LOGGED_TICKS)
        return;
    saver_flush(saver);
    if (world->tick >= saver->checkpoint_tick && worker_load(saver->room->server->disk.worker) < BUSY_DISK_CHORES) {
        saver->checkpoint_tick = world->tick + CHECKPOINT_TICKS;
        save(saver, EXTENT_NEW_FILE);
    }
}

void saver_suspend(Saver *saver)
{
    if (!saver)
        return;
    saver_flush(saver);
    save(saver, EXTENT_CHECKPOINT);
    spool_close(saver->spool);
    free(saver);
}

void saver_discard(Saver *saver)
{
    if (!saver)
        return;
    spool_close(saver->spool);
    tend_folder(saver, remove_files);
    free(saver);
}
