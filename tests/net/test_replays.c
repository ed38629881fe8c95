/* Recording a live match, and playing it back. */
#include "base/memory.h"
#include "base/text.h"
#include "core/playback.h"
#include "files/folder.h"
#include "support/kept.h"
#include "support/sandbox.h"
#include "support/scratch.h"

enum {
    MOST_TICKS = 8000
};

/* The live match, tick by tick. */
typedef struct Witness {
    uint64_t hashes[MOST_TICKS];
    Point first_unit[MOST_TICKS];
    uint32_t revision;
} Witness;

typedef struct Studio {
    Sandbox *sandbox;
    Disk disk;
    Shelf shelf; /* the first player's */
    Witness witness;
} Studio;

/* A room runs two ticks at once. The land between them is known unless both changed it, and is then left as 0. */
static void witness_land(Witness *witness, Terrain *terrain, int tick, const Events *second_tick)
{
    uint32_t stamps = 0;
    for (int i = 0; i < second_tick->count; i++)
        stamps += second_tick->items[i].kind == EVENT_STAMP;
    witness->hashes[tick] = terrain_hash(terrain);
    if (tick >= SNAPSHOT_TICKS && (!stamps || terrain->revision - witness->revision == stamps))
        witness->hashes[tick - 1] = witness->hashes[stamps ? tick - 2 : tick];
    witness->revision = terrain->revision;
}

static void watch(Sandbox *sandbox, void *context)
{
    Studio *studio = context;
    worker_collect(studio->disk.worker);
    Game *game = sandbox->server->room_count ? sandbox->server->rooms[0]->game : NULL;
    if (game && game->match.world.tick < MOST_TICKS && !studio->witness.hashes[game->match.world.tick]) {
        witness_land(&studio->witness, game->map.terrain, game->match.world.tick, &sandbox->server->events);
        studio->witness.first_unit[game->match.world.tick] = motion_centre(&game->match.world.units[0].motion);
    }
}

static Studio *studio_create(const char *rules_name, Impairment impairment)
{
    assert_int_equal(shell("rm -rf server client")->status, 0);
    Studio *studio = NEW(Studio);
    Sandbox *sandbox = studio->sandbox = sandbox_prepare();
    studio->disk.worker = worker_create(WORKER_INLINE);
    studio->shelf = (Shelf){&studio->disk, .budget_mib = 100};
    TEXT_COPY(studio->shelf.folder, scratch_path("client"));
    TEXT_COPY(sandbox->config.replays_folder, scratch_path("server"));
    sandbox->config.policy.replay_mib = 100;
    sandbox->after_step = watch;
    sandbox->context = studio;
    sandbox_start(sandbox);
    Player *player =
        sandbox_add(sandbox, (ClientConfig){.name = "Ada", .room = "test", .shelf = &studio->shelf}, &impairment);
    player->is_passive = false;
    Rules rules = preset(rules_name);
    rules.score_limit = 0;
    GamePlan plan = {setup_for_rules(&rules), .players = 1, .bots = 3, .bot_level = BOT_HARD};
    plan.setup.seed = 7;
    Error error;
    RUN_UNTIL(sandbox, game_plan_follow(&plan, player->client, &error) && client_is_live(player->client), 20000);
    return studio;
}

static void studio_stop(Studio *studio)
{
    sandbox_destroy(studio->sandbox);
    worker_destroy(studio->disk.worker);
}

static Playback *open_playback(const char *path)
{
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, path, &error));
    Playback *playback = playback_create(&replay, &error);
    assert_ok(playback);
    return playback;
}

static void assert_seeks_are_true(const char *path, const Witness *witness, bool has_every_view)
{
    Playback *playback = open_playback(path);
    Scene *scene = playback_scene(playback);
    Random random = {1};
    assert_true(playback->replay.is_complete);
    assert_string_equal(playback->roster.seats[0].look.name, "Ada");
    for (int i = 0; i < 150; i++) {
        /* What came last may not have reached a client. */
        int tick = random_between(&random, playback->replay.first_tick, playback->replay.last_tick - 200);
        playback_seek(playback, tick);
        if (i % 2)
            playback_advance(playback, random_between(&random, 0, 100));
        if (!witness->hashes[(int)scene->tick])
            playback_seek(playback, (int)scene->tick + 1);
        tick = (int)scene->tick;
        assert_int_equal(terrain_hash(scene->map.terrain), witness->hashes[tick]);
        const UnitView *unit = view_unit(&scene->view, 0);
        if (has_every_view && unit && tick % SNAPSHOT_TICKS == 0)
            assert_between(spot_length(spot_sub(scene->spots[SLOT_UNITS], spot_of(witness->first_unit[tick]))), 0, 2);
    }
    assert_between(playback_landmark_count(playback), 3, 1000);
    playback_destroy(playback);
}

TEST(a_seek_either_way_gives_what_the_live_match_had_at_that_tick)
{
    static const char *const presets[] = {"turns", "realtime"};
    for (int i = 0; i < COUNT_OF(presets); i++) {
        Studio *studio =
            studio_create(presets[i], (Impairment){.latency_ms = 100, .jitter_ms = 20, .loss_percent = 10});
        sandbox_run(studio->sandbox, 90000);
        studio_stop(studio);
        assert_seeks_are_true(only_file_in(scratch_path("server"), REPLAY_ENDING), &studio->witness, true);
        assert_seeks_are_true(only_file_in(scratch_path("client"), REPLAY_ENDING), &studio->witness, false);
        free(studio);
    }
}

TEST(a_recording_is_never_more_than_two_seconds_behind_and_is_closed_when_the_match_ends)
{
    Studio *studio = studio_create("turns", (Impairment){0});
    static const char *const folders[] = {"server", "client"};
    sandbox_run(studio->sandbox, 2500);
    for (int step = 0; step < 20; step++) {
        sandbox_run(studio->sandbox, 330);
        Playback *playback = open_playback(only_file_in(scratch_path(folders[step % 2]), REPLAY_ENDING));
        assert_false(playback->replay.is_complete);
        assert_between(sandbox_match(studio->sandbox)->world.tick - playback->replay.last_tick, 0,
                       2 * TICKS_PER_SECOND + 2);
        playback_destroy(playback);
    }
    FOR_EACH_UNIT (unit, &sandbox_match(studio->sandbox)->world) {
        unit->health = unit->team ? 0 : unit->health;
        unit->is_asleep = false;
    }
    RUN_UNTIL(studio->sandbox, sandbox_match(studio->sandbox)->phase == PHASE_OVER, 90000);
    sandbox_run(studio->sandbox, 4500);
    for (int i = 0; i < COUNT_OF(folders); i++) {
        Playback *playback = open_playback(only_file_in(scratch_path(folders[i]), REPLAY_ENDING));
        assert_true(playback->replay.is_complete && playback->replay.end.count == 4);
        playback_destroy(playback);
    }
    studio_stop(studio);
    free(studio);
}

TEST(a_client_that_reconnects_goes_on_with_the_same_recording)
{
    Studio *studio = studio_create("realtime", (Impairment){0});
    Sandbox *sandbox = studio->sandbox;
    sandbox_join(sandbox, "Bob", "test");
    sandbox_run(sandbox, 5000);
    sandbox->is_frozen[0] = true;
    sandbox_run(sandbox, 20000);
    sandbox->is_frozen[0] = false;
    RUN_UNTIL(sandbox, sandbox->players[0].client->reconnects && client_is_live(sandbox->players[0].client), 30000);
    sandbox_run(sandbox, 5000);
    studio_stop(studio);
    Playback *playback = open_playback(only_file_in(scratch_path("client"), REPLAY_ENDING));
    playback_advance(playback, playback->replay.last_tick - playback->replay.first_tick - 20);
    const Scene *scene = playback_scene(playback);
    assert_between(scene->tick, 1400, MOST_TICKS - 1);
    assert_int_equal(terrain_hash(scene->map.terrain), studio->witness.hashes[(int)scene->tick]);
    assert_string_equal(playback->roster.seats[1].look.name, "Bob");
    playback_destroy(playback);
    free(studio);
}

TEST(a_room_in_which_no_person_plays_records_nothing)
{
    Sandbox *sandbox = sandbox_prepare();
    TEXT_COPY(sandbox->config.replays_folder, scratch_path("watched"));
    sandbox->config.policy.replay_mib = 100;
    sandbox_start(sandbox);
    Client *watcher = sandbox_add(sandbox, (ClientConfig){.is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(watcher), 5000);
    sandbox_run(sandbox, 5000);
    assert_int_equal(files_in(scratch_path("watched"), REPLAY_ENDING), 0);
    client_request(watcher, REQUEST_PLAY, NONE, 0);
    sandbox_run(sandbox, 500);
    assert_int_equal(files_in(scratch_path("watched"), REPLAY_ENDING), 1);
    sandbox_destroy(sandbox);
}

#define FIXTURE SOURCES "/tests/fixtures/format-1.cfreplay"

enum {
    FIXTURE_TICKS = 4600
};

static int weapons_fired(const Replay *replay, const char *key)
{
    int count = 0;
    Reel reel = {replay, NONE};
    for (Happening happening; reel_next(&reel, INT32_MAX, &happening);)
        count +=
            !happening.record && happening.event.kind == EVENT_FIRED && happening.event.weapon == weapon_named(key);
    return count;
}

/* The file must never be made again: it stands for all those that players have kept. */
TEST(a_replay_of_the_first_format_still_plays_whole)
{
    const ShellResult *result = shell("craterfall-lab replay %s", FIXTURE);
    json_t *line = last_json(result->output);
    assert_int_equal(result->status, 0);
    assert_true(json_is_true(json_object_get(line, "complete")));
    assert_int_equal(json_field(line, "ticks"), FIXTURE_TICKS);
    assert_int_equal(json_field(line, "hashes_checked"), FIXTURE_TICKS / 100);
    assert_string_equal(json_string_value(json_object_get(line, "terrain_hash")), "b77c2f84b3d12aa4");
    json_decref(line);
    Playback *playback = open_playback(FIXTURE);
    playback_seek(playback, 2000);
    const View *view = &playback_scene(playback)->view;
    assert_true(point_equals(mover_centre(&view_unit(view, 1)->mover), (Point){702, 696}));
    assert_int_equal(weapons_fired(&playback->replay, "sticky_bomb"), 2);
    assert_int_equal(playback->replay.end.count, 3);
    playback_destroy(playback);
}

TEST(a_reader_follows_the_files_own_names_and_scales)
{
    Buffer bytes = bytes_of_file(FIXTURE);
    Bytes rest = buffer_bytes(&bytes);
    FileRecord record;
    Error error;
    assert_true(record_file_open(&rest, &REPLAY_FORMAT, &error) && record_next(&rest, &record) == RECORD_READ);
    json_t *head = record_json(&record, &error);
    json_t *dialect = json_object_get(head, "dialect");
    json_t *unit_x =
        json_array_get(json_object_get(json_array_get(json_object_get(dialect, "records"), 3), "fields"), 0);
    json_t *fired = json_object_get(json_array_get(json_object_get(dialect, "events"), 2), "fields");
    json_t *names = json_object_get(json_array_get(fired, json_array_size(fired) - 1), "names");
    assert_string_equal(json_string_value(json_array_get(names, 8)), "sticky_bomb");
    json_array_set_new(names, 8, json_string("girder"));
    json_object_set_new(unit_x, "scale", json_integer(4));
    Buffer altered = {0};
    record_file_begin(&altered, &REPLAY_FORMAT);
    record_add_json(&altered, REPLAY_HEAD, 0, head);
    buffer_append(&altered, rest.data, rest.size);
    buffer_destroy(&bytes);
    Replay replay;
    assert_ok(replay_open(&replay, &altered, &error));
    assert_int_equal(weapons_fired(&replay, "girder"), 2);
    Playback *playback = playback_create(&replay, &error);
    playback_seek(playback, 2000);
    assert_int_equal(mover_centre(&view_unit(&playback_scene(playback)->view, 1)->mover).x, 702 / 2);
    playback_destroy(playback);
}

static const ShellResult *check_bytes(const Buffer *bytes, size_t size)
{
    Error error;
    assert_ok(file_write(scratch_path("odd.cfreplay"), (Bytes){bytes->data, size}, &error));
    return shell("craterfall-lab replay odd.cfreplay");
}

TEST(a_file_cut_short_plays_up_to_the_cut_and_a_damaged_or_newer_one_says_so)
{
    Buffer bytes = bytes_of_file(FIXTURE);
    double last_ticks = 0;
    for (size_t tenths = 7; tenths < 10; tenths++) {
        const ShellResult *result = check_bytes(&bytes, bytes.size * tenths / 10);
        json_t *line = last_json(result->output);
        assert_true(result->status == 0 && json_is_false(json_object_get(line, "complete")));
        assert_between(json_field(line, "ticks"), last_ticks + 1, FIXTURE_TICKS - 1);
        last_ticks = json_field(line, "ticks");
        json_decref(line);
    }
    assert_contains(check_bytes(&bytes, 100)->output, "cut short before its map");
    assert_contains(check_bytes(&bytes, 0)->output, "empty");
    bytes.data[bytes.size * 3 / 4] ^= 4;
    const ShellResult *result = check_bytes(&bytes, bytes.size);
    assert_int_equal(result->status, 1);
    assert_contains(result->output, "odd.cfreplay: it is damaged");
    bytes.data[8]++;
    assert_contains(check_bytes(&bytes, bytes.size)->output, "newer version");
    buffer_destroy(&bytes);
}

static Spool *add_to_shelf(const Shelf *shelf, uint64_t began_at)
{
    Spool *spool = shelf_open(shelf, began_at);
    Buffer bytes = {0};
    memset(buffer_reserve(&bytes, 400 << 10), 1, 400 << 10);
    bytes.size = 400 << 10;
    spool_add(spool, &bytes);
    worker_drain(shelf->disk->worker);
    assert_int_equal(shell("touch -d @%d %s", (int)began_at, spool->path)->status, 0);
    return spool;
}

TEST(only_the_oldest_automatic_recordings_are_pruned)
{
    Disk disk = {worker_create(WORKER_INLINE)};
    Shelf shelf = {&disk, .budget_mib = 1};
    TEXT_COPY(shelf.folder, scratch_path("shelf"));
    char paths[6][MAX_PATH_LENGTH];
    Spool *still_open = add_to_shelf(&shelf, 1000);
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Spool *spool = add_to_shelf(&shelf, 2000 + (uint64_t)i);
        TEXT_COPY(paths[i], spool->path);
        spool_close(spool);
        Error error;
        assert_true(shelf_may_prune(paths[i]));
        if (i == 0)
            assert_ok(shelf_keep(paths[i], &error));
    }
    /* A friend's recording, and one that was renamed by hand. */
    const char *strangers[] = {"shelf/1970-01-01_00-00-00_1-auto-zzzz.cfreplay", "shelf/best shot.cfreplay"};
    for (int i = 0; i < COUNT_OF(strangers); i++)
        assert_int_equal(shell("cp %s '%s' && touch -d @1 '%s'", paths[0], strangers[i], strangers[i])->status, 0);
    shelf_prune(&shelf);
    worker_drain(disk.worker);
    for (int i = 0; i < COUNT_OF(paths); i++)
        assert_int_equal(file_exists(paths[i]), i == 0 || i >= 4);
    assert_true(file_exists(still_open->path) && file_exists(scratch_path(strangers[0])) &&
                file_exists(scratch_path(strangers[1])));
    spool_close(still_open);
    worker_destroy(disk.worker);
}

RUN_TESTS(CASE(a_seek_either_way_gives_what_the_live_match_had_at_that_tick),
          CASE(a_recording_is_never_more_than_two_seconds_behind_and_is_closed_when_the_match_ends),
          CASE(a_client_that_reconnects_goes_on_with_the_same_recording),
          CASE(a_room_in_which_no_person_plays_records_nothing), CASE(a_replay_of_the_first_format_still_plays_whole),
          CASE(a_reader_follows_the_files_own_names_and_scales),
          CASE(a_file_cut_short_plays_up_to_the_cut_and_a_damaged_or_newer_one_says_so),
          CASE(only_the_oldest_automatic_recordings_are_pruned))
