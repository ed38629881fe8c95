/* Saved matches: a real server resumes the file, and plays it for a moment to a spectator. */
#include "base/text.h"
#include "files/folder.h"
#include "harness/loose_records.h"
#include "harness/sample.h"
#include "harness/target.h"
#include "support/scratch.h"

static const char JSON_KINDS[] = "RYM";

void target_make_seeds(Sow *sow)
{
    const char *name = NULL;
    for (int i = 0; sample_preset(i, &name); i++) {
        Sandbox *sandbox = sample_match(name);
        sandbox_run(sandbox, 1500);
        sandbox_stop(sandbox);
        sandbox_resume(sandbox);
        sandbox_run(sandbox, 2000);
        Buffer file = bytes_of_file(only_file_in(sandbox->config.matches_folder, SAVED_MATCH_ENDING));
        sandbox_destroy(sandbox);
        Buffer loose = records_loosen(buffer_bytes(&file), JSON_KINDS);
        sow_buffer(sow, &loose);
        sow_buffer(sow, &file);
    }
}

static void watch(Sandbox *sandbox, Room *room)
{
    ClientConfig config = {.is_watching = true};
    TEXT_COPY(config.room, room->roster.room.name);
    room->password_digest = (Key){0};
    room->is_held = false;
    const Client *client = sandbox_add(sandbox, config, NULL)->client;
    sandbox_run(sandbox, 300);
    assert_int_not_equal(client->farewell, FAREWELL_MALFORMED);
}

bool target_take(Bytes input)
{
    Sandbox *sandbox = sandbox_keeping();
    Buffer file = records_tighten(input, JSON_KINDS);
    Error error;
    assert_ok(folder_create(sandbox->config.matches_folder, &error));
    assert_ok(file_write(scratch_path("data/matches/input" SAVED_MATCH_ENDING), buffer_bytes(&file), &error));
    buffer_destroy(&file);
    sandbox->config.policy.replay_mib = 0;
    bool is_resumed = sandbox_resume(sandbox) == 1;
    if (is_resumed)
        watch(sandbox, sandbox->server->rooms[0]);
    sandbox_destroy(sandbox);
    return is_resumed;
}
