#include "support/saving.h"

#include "base/memory.h"

#include <sys/stat.h>

Sandbox *sandbox_saving(void)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    GamePlan plan = {.setup = {preset("realtime"), "island", .seed = 7}, .players = 2, .bots = 1};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    sandbox_run(sandbox, 7300);
    return sandbox;
}

Sandbox *sandbox_saving_own_map(GamePlan *plan)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    *plan = (GamePlan){.setup = {preset("realtime"), "mine.png"}, flat_map(), .players = 1, .bots = 1};
    for (int i = 0; i < 3000; i++)
        buffer_append(&plan->map.art, &i, sizeof i);
    sandbox_play_plan(sandbox, plan, (Impairment){0});
    sandbox_run(sandbox, 7000);
    return sandbox;
}

uint64_t live_hash(Sandbox *sandbox)
{
    return match_hash(sandbox_match(sandbox), sandbox_room(sandbox)->game->map.terrain);
}

void await_return(Sandbox *sandbox)
{
    int tick = sandbox_match(sandbox)->world.tick;
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->world.tick > tick, RETURN_MS);
    for (int i = 0; i < sandbox->count; i++)
        RUN_UNTIL(sandbox, !sandbox->players[i].client || client_is_live(sandbox->players[i].client), RETURN_MS);
}

void run_to_next_write(Sandbox *sandbox)
{
    RUN_UNTIL(sandbox, sandbox_room(sandbox)->server_tick % MAX_LOGGED_TICKS != 0, 100);
    RUN_UNTIL(sandbox, sandbox_room(sandbox)->server_tick % MAX_LOGGED_TICKS == 0, 1000);
    worker_drain(sandbox->server->disk.worker);
}

int saved_tick(void)
{
    SavedMatch *saved = saved_match_in(MATCHES);
    int tick = saved->match.world.tick;
    saved_match_free(saved);
    return tick;
}

Bytes saved_records(const Buffer *file)
{
    return bytes_after(buffer_bytes(file), strlen("CFMATCH\n") + sizeof(uint32_t));
}

void replace_saved_room(const SavedRoom *room)
{
    const char *path = only_file_in(MATCHES, SAVED_MATCH_ENDING);
    Buffer bytes = bytes_of_file(path);
    Error error;
    saved_match_add_room(&bytes, room);
    assert_ok(file_write(path, buffer_bytes(&bytes), &error));
    buffer_destroy(&bytes);
}

ino_t inode_of_save(void)
{
    struct stat status = {0};
    assert_int_equal(stat(only_file_in(MATCHES, SAVED_MATCH_ENDING), &status), 0);
    return status.st_ino;
}

/* The hash covers only what is saved. A value that is not shows itself when the two go on. */
static void assert_same_future(const Game *game, SavedMatch *saved)
{
    Arena *live = NEW(Arena);
    live->map = map_copy(&game->map);
    match_copy(&live->match, &game->match);
    for (int tick = 0; tick < 100; tick++) {
        for (int team = 0; team < MAX_TEAMS; team++)
            live->inputs.teams[team] = (Input){tick < 20 ? BUTTON_FIRE : BUTTON_LEFT, .view_lag_ticks = 3};
        arena_run(live, 1);
        live->events.count = 0;
        match_step(&saved->match, &saved->map, &live->inputs, &live->events);
    }
    assert_int_equal(match_hash(&saved->match, saved->map.terrain), match_hash(&live->match, live->map.terrain));
    arena_destroy(live);
}

void assert_save_is_the_live_match(Sandbox *sandbox)
{
    SavedMatch *saved = saved_match_in(MATCHES);
    assert_int_equal(saved->ticks_missed, 0);
    assert_int_equal(saved->match.world.tick, sandbox_match(sandbox)->world.tick);
    assert_int_equal(match_hash(&saved->match, saved->map.terrain), live_hash(sandbox));
    assert_same_land(saved->map.terrain, sandbox_room(sandbox)->game->map.terrain);
    assert_same_future(sandbox_room(sandbox)->game, saved);
    saved_match_free(saved);
}
