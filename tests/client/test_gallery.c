/* A picture on its way from its owner, through a server, to the other players' screens. */
#include "app/gallery.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/playback.h"
#include "files/folder.h"
#include "support/easel.h"
#include "support/sandbox.h"
#include "support/scratch.h"

#include <png.h>

typedef struct Guests {
    Disk disk;
    Gallery galleries[3];
    int64_t art_bytes_seen[3];
} Guests;

static void dress_all(Sandbox *sandbox, void *context)
{
    Guests *guests = context;
    worker_collect(guests->disk.worker);
    for (int i = 0; i < sandbox->count; i++) {
        Client *client = sandbox->players[i].client;
        guests->art_bytes_seen[i] = max_int64(guests->art_bytes_seen[i], (int64_t)client->art.size);
        gallery_dress_live(&guests->galleries[i], client);
    }
}

static GamePlan plan_on_picture(const char *name)
{
    GameWish wish = {"realtime", .seed = 1};
    TEXT_COPY(wish.map, easel_paint(name, 1400, 600, PNG_FORMAT_RGBA, speckled_ground));
    GamePlan plan;
    Error error;
    assert_ok(game_plan_load(&plan, &wish, &error));
    return plan;
}

static void assert_shows_the_picture(const Scene *scene)
{
    Rgba painted = speckled_ground(700, 450);
    assert_int_equal(picture_pixel(scene->picture, 700, 450),
                     colour_pixel((Colour){painted.r, painted.g, painted.b, 255}));
    assert_int_equal(picture_pixel(scene->picture, 700, 100), 0);
}

TEST(art_reaches_a_latecomer_while_the_match_runs_then_comes_from_the_cache_and_is_in_the_replay)
{
    Sandbox *sandbox = sandbox_prepare();
    TEXT_COPY(sandbox->config.replays_folder, scratch_path("replays"));
    sandbox->config.policy.replay_mib = 100;
    sandbox_start(sandbox);
    Guests guests = {{worker_create(WORKER_INLINE)}};
    for (int i = 0; i < COUNT_OF(guests.galleries); i++) {
        guests.galleries[i].disk = &guests.disk;
        TEXT_COPY(guests.galleries[i].folder, scratch_path(i ? "guests" : "owner"));
    }
    sandbox->after_step = dress_all;
    sandbox->context = &guests;
    GamePlan plan = plan_on_picture("..%s.png");
    plan.bots = 5;
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    assert_shows_the_picture(client_scene(sandbox->players[0].client));

    RUN_UNTIL(sandbox, sandbox_match(sandbox)->phase == PHASE_PLAY, 5000);
    Client *late =
        sandbox_add(sandbox, (ClientConfig){.room = "test"}, &(Impairment){.latency_ms = 100, .loss_percent = 2})
            ->client;
    RUN_UNTIL(sandbox, client_is_live(late) && late->art.size, 3000);
    int64_t snapshots = late->mirror.counts.snapshots;
    const Client *owner = sandbox->players[0].client;
    int64_t owners_snapshots = owner->mirror.counts.snapshots;
    float share = 0;
    assert_true(client_progress(late, &share) && share < 0.5F);
    RUN_UNTIL(sandbox, client_scene(late)->picture, 60000);
    assert_shows_the_picture(client_scene(late));
    owners_snapshots = owner->mirror.counts.snapshots - owners_snapshots;
    assert_between(owners_snapshots, 25, 2000);
    assert_between(late->mirror.counts.snapshots - snapshots, 0.9 * (double)owners_snapshots, 2000);

    Client *returning = sandbox_join(sandbox, "Cy", "test");
    RUN_UNTIL(sandbox, client_scene(returning)->picture, 3000);
    assert_int_equal(guests.art_bytes_seen[2], 0);
    sandbox_run(sandbox, 2000);
    sandbox_destroy(sandbox);

    FolderList replays = folder_list(scratch_path("replays"), REPLAY_ENDING);
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, replays.entries[0].path, &error));
    assert_true(replay.art.size == plan.map.art.size &&
                memcmp(replay.art.data, plan.map.art.data, replay.art.size) == 0);
    replay_destroy(&replay);
    folder_list_destroy(&replays);
    game_plan_destroy(&plan);
    worker_destroy(guests.disk.worker);
    for (int i = 0; i < COUNT_OF(guests.galleries); i++)
        gallery_destroy(&guests.galleries[i]);
}

TEST(art_that_is_not_what_the_map_names_is_not_shown)
{
    Disk disk = {worker_create(WORKER_INLINE)};
    Gallery gallery = {&disk};
    GamePlan plan = plan_on_picture("ground.png");
    Scene *scene = NEW(Scene);
    for (int is_named = 0; is_named <= 1; is_named++) {
        scene->map.layout = plan.map.layout;
        scene->map.layout.art_digest[0] ^= !is_named;
        for (int frame = 0; frame < 3; frame++) {
            gallery_dress_replay(&gallery, scene, buffer_bytes(&plan.map.art));
            worker_drain(disk.worker);
        }
        assert_int_equal(scene->picture != NULL, is_named);
    }
    free(scene);
    game_plan_destroy(&plan);
    worker_destroy(disk.worker);
    gallery_destroy(&gallery);
}

TEST(a_map_past_the_operators_limit_is_refused_with_both_sizes_and_the_owner_stays)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_upload_bytes = 100 << 10;
    sandbox_start(sandbox);
    Client *owner = sandbox_join(sandbox, "Ada", "test");
    GamePlan plan = plan_on_picture("large.png");
    client_offer_setup(owner, &plan.setup, &plan.map);
    sandbox_run(sandbox, 1000);
    assert_contains(heard_by(owner), "KiB, and this server's limit is 100 KiB");
    assert_true(client_is_in_room(owner) && !client_is_uploading(owner) && !sandbox_room(sandbox)->upload.land);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(art_reaches_a_latecomer_while_the_match_runs_then_comes_from_the_cache_and_is_in_the_replay),
          CASE(art_that_is_not_what_the_map_names_is_not_shown),
          CASE(a_map_past_the_operators_limit_is_refused_with_both_sizes_and_the_owner_stays))
