#include "support/kept.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/folder.h"
#include "lab/temporary.h"
#include "proto/land_bytes.h"
#include "stored/reel.h"
#include "support/scratch.h"

Sandbox *sandbox_keeping(void)
{
    Sandbox *sandbox = sandbox_prepare();
    temporary_remove(scratch_path("data"));
    TEXT_COPY(sandbox->config.matches_folder, scratch_path("data/matches"));
    TEXT_COPY(sandbox->config.replays_folder, scratch_path("data/replays"));
    sandbox->config.policy.replay_mib = 64;
    return sandbox;
}

int sandbox_resume(Sandbox *sandbox)
{
    sandbox_start(sandbox);
    return server_resume(sandbox->server, sandbox->now);
}

void sandbox_stop(Sandbox *sandbox)
{
    server_destroy(sandbox->server);
    sandbox->server = NULL;
}

void sandbox_crash(Sandbox *sandbox)
{
    assert_int_equal(shell("cp -r data crashed")->status, 0);
    sandbox_stop(sandbox);
    assert_int_equal(shell("rm -r data && mv crashed data")->status, 0);
}

int files_in(const char *folder, const char *ending)
{
    FolderList list = folder_list(folder, ending);
    int count = list.count;
    folder_list_destroy(&list);
    return count;
}

const char *only_file_in(const char *folder, const char *ending)
{
    static char path[MAX_PATH_LENGTH];
    FolderList list = folder_list(folder, ending);
    assert_int_equal(list.count, 1);
    TEXT_COPY(path, list.entries[0].path);
    folder_list_destroy(&list);
    return path;
}

Buffer bytes_of_file(const char *path)
{
    Buffer bytes = {0};
    Error error;
    assert_ok(file_read(path, MAX_SAVED_BYTES, &bytes, &error));
    return bytes;
}

SavedMatch *saved_match_in(const char *folder)
{
    SavedMatch *saved = NEW(SavedMatch);
    Buffer bytes = bytes_of_file(only_file_in(folder, SAVED_MATCH_ENDING));
    Error error;
    assert_ok(saved_match_read(saved, buffer_bytes(&bytes), &error));
    buffer_destroy(&bytes);
    return saved;
}

void saved_match_free(SavedMatch *saved)
{
    map_destroy(&saved->map);
    free(saved);
}

Terrain *last_land_of_replay_in(const char *folder)
{
    Replay replay;
    Reel reel;
    Error error;
    assert_ok(replay_load(&replay, only_file_in(folder, REPLAY_ENDING), &error));
    Terrain *land = reel_seek_land(&reel, &replay, 0, &error);
    assert_ok(land);
    int tick = 0;
    for (Happening next; reel_next(&reel, MAX_TICK, &next); tick = next.tick) {
        assert_true(next.tick >= tick);
        if (!next.record) {
            if (next.event.kind == EVENT_STAMP)
                stamp_apply(land, &next.event.stamp);
        } else if (next.record->kind == REPLAY_HASH) {
            assert_int_equal(terrain_hash(land), happening_hash(&next));
        } else {
            terrain_destroy(land);
            land = land_unpack(next.record->body, &error);
            assert_ok(land);
        }
    }
    assert_true(replay.is_complete && !replay.is_damaged && !reel.is_damaged);
    replay_destroy(&replay);
    return land;
}
