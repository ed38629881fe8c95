/* On which ticks rooms send, and when the server wakes for them. */
#include "base/text.h"
#include "bot/workbench.h"
#include "server/beats.h"
#include "server/room.h"
#include "support/rogue.h"
#include "support/sandbox.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MANY_ROOMS = 20,
    WATCH_MS = 2000,
};

/* Every third room has a bot playing. */
static Sandbox *with_rooms(int rooms)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_rooms = rooms;
    sandbox->config.policy.max_players = sandbox->config.policy.max_per_address = 2 * rooms;
    sandbox->keeps_schedule = true;
    sandbox_start(sandbox);
    for (int i = 0; i < rooms; i++) {
        char room[] = {(char)('a' + i), '\0'};
        bool has_bot = i % 3 == 0;
        Client *owner = sandbox_join(sandbox, "Ada", room);
        if (!has_bot)
            sandbox_join(sandbox, "Bob", room);
        Rules rules = preset("realtime");
        GamePlan plan = {setup_for_rules(&rules), .players = 2 - has_bot, .bots = has_bot};
        TEXT_COPY(plan.setup.map, "island:1024x512");
        Error error;
        RUN_UNTIL(sandbox, game_plan_follow(&plan, owner, &error) && client_is_live(owner), 5000);
        sandbox_run(sandbox, 1000);
    }
    return sandbox;
}

/* Checks that each room keeps time meanwhile. */
static int count_wake_ups(Sandbox *sandbox)
{
    const Server *server = sandbox->server;
    int ticks[MANY_ROOMS] = {0};
    for (int i = 0; i < server->room_count; i++)
        ticks[i] = server->rooms[i]->game->match.world.tick;
    int wake_ups = 0;
    for (int ms = 0; ms < WATCH_MS; ms += STEP_MS) {
        sandbox_run(sandbox, STEP_MS);
        wake_ups += server->now == sandbox->now;
    }
    for (int i = 0; i < server->room_count; i++)
        assert_int_equal(server->rooms[i]->game->match.world.tick - ticks[i], WATCH_MS / TICK_MS);
    return wake_ups;
}

TEST(a_few_rooms_wake_the_server_once_for_each_snapshot)
{
    Sandbox *sandbox = with_rooms(5);
    assert_int_equal(count_wake_ups(sandbox), WATCH_MS / TICK_MS / SNAPSHOT_TICKS);
    sandbox_destroy(sandbox);
}

TEST(the_server_wakes_on_every_tick_while_someone_is_joining)
{
    Sandbox *sandbox = with_rooms(1);
    /* The rogue's handshake allows for no waiting. */
    sandbox->keeps_schedule = false;
    Rogue *rogue = rogue_connect(sandbox, NULL);
    sandbox->keeps_schedule = true;
    assert_int_equal(count_wake_ups(sandbox), WATCH_MS / TICK_MS);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(many_rooms_are_spread_over_every_tick_and_all_keep_time)
{
    Sandbox *sandbox = with_rooms(MANY_ROOMS);
    assert_int_equal(count_wake_ups(sandbox), WATCH_MS / TICK_MS);
    assert_true(sandbox->server->rooms[0]->has_bots_playing && !sandbox->server->rooms[1]->has_bots_playing);
    sandbox_destroy(sandbox);
}

static const Server *watched;
static int usual_lead, sent_ahead;

/* Of the room without bots over the one with. */
static int lead_in_ticks(const Server *server)
{
    return server->rooms[1]->game->match.world.tick - server->rooms[0]->game->match.world.tick;
}

/* Stands in for the C library's, to see how far each room has got as a datagram leaves. */
ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    uint16_t port = ntohs(((const struct sockaddr_in *)message->msg_name)->sin_port);
    if (watched && port == room_next_session(watched->rooms[1], 0)->address.port)
        sent_ahead += lead_in_ticks(watched) > usual_lead;
    return syscall(SYS_sendmsg, fd, message, flags);
}

TEST(a_room_without_bots_sends_before_the_bots_of_another_think)
{
    Sandbox *sandbox = with_rooms(2);
    Server *server = sandbox->server;
    usual_lead = lead_in_ticks(server);
    watched = server;
    for (int snapshot = 0; snapshot < 10; snapshot++) {
        /* So that each has news. */
        server->rooms[1]->game->match.world.units[0].health--;
        sandbox_run(sandbox, (Millis)SNAPSHOT_TICKS * TICK_MS);
    }
    watched = NULL;
    assert_int_equal(sent_ahead, 10);
    sandbox_destroy(sandbox);
}

/* Over two seconds that begin with the stall. */
static int ticks_lost_to_stall(Sandbox *sandbox, Millis stall_ms)
{
    const World *world = &sandbox->server->rooms[0]->game->match.world;
    int due = world->tick + WATCH_MS / TICK_MS;
    sandbox->now += stall_ms;
    sandbox_run(sandbox, WATCH_MS - stall_ms);
    return due - world->tick;
}

TEST(a_short_stall_is_made_up_and_a_long_one_only_by_ten_ticks)
{
    Sandbox *sandbox = with_rooms(1);
    assert_int_equal(ticks_lost_to_stall(sandbox, 160), 0);
    assert_int_equal(sandbox->server->counts.ticks_skipped, 0);
    assert_between(ticks_lost_to_stall(sandbox, 1000), 40 - SNAPSHOT_TICKS, 40 + SNAPSHOT_TICKS);
    assert_between(sandbox->server->counts.ticks_skipped, 40 - SNAPSHOT_TICKS, 40);
    sandbox_destroy(sandbox);
}

TEST(the_first_sixteen_rooms_share_a_beat_and_the_rest_take_each_in_turn)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_rooms = MANY_ROOMS;
    sandbox_start(sandbox);
    for (int i = 0; i < MANY_ROOMS; i++)
        assert_int_equal(room_create(sandbox->server, (char[]){(char)('a' + i), '\0'})->beat, i >= 16 && i % 2 == 0);
    sandbox_destroy(sandbox);
}

TEST(both_beats_share_one_budget_for_bots)
{
    Sandbox *sandbox = with_rooms(1);
    sandbox->keeps_schedule = false;
    Workbench *workbench = sandbox->server->workbench;
    int renewals = 0;
    for (int tick = 0; tick < 10 * SNAPSHOT_TICKS; tick++) {
        workbench->budget = 0;
        sandbox_run(sandbox, TICK_MS);
        renewals += workbench->budget > 0;
    }
    assert_int_equal(renewals, 10);
    sandbox_destroy(sandbox);
}

static bool wakes_for_next_tick(const Server *server)
{
    return beats_next_ms(server) == server->next_tick_ms;
}

static void do_nothing(Job *job)
{
    (void)job;
}

TEST(the_server_wakes_on_every_tick_while_a_map_is_on_its_way_or_being_made)
{
    Sandbox *sandbox = with_rooms(1);
    Server *server = sandbox->server;
    Session *session = server->sessions[0];
    assert_false(wakes_for_next_tick(server));

    session->upload_left = 1;
    assert_true(wakes_for_next_tick(server));
    session->upload_left = 0;

    Parcel **parcels[] = {&session->replica.keyframe, &session->replica.art};
    for (int i = 0; i < COUNT_OF(parcels); i++) {
        *parcels[i] = parcel_wrap(&(Buffer){0});
        assert_true(wakes_for_next_tick(server));
        parcel_release(parcels[i]);
    }

    Job job = {do_nothing, do_nothing};
    worker_submit(server->worker, &job);
    assert_true(wakes_for_next_tick(server));
    worker_drain(server->worker);
    assert_false(wakes_for_next_tick(server));
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_few_rooms_wake_the_server_once_for_each_snapshot),
          CASE(the_server_wakes_on_every_tick_while_someone_is_joining),
          CASE(many_rooms_are_spread_over_every_tick_and_all_keep_time),
          CASE(a_room_without_bots_sends_before_the_bots_of_another_think),
          CASE(a_short_stall_is_made_up_and_a_long_one_only_by_ten_ticks),
          CASE(the_first_sixteen_rooms_share_a_beat_and_the_rest_take_each_in_turn),
          CASE(both_beats_share_one_budget_for_bots),
          CASE(the_server_wakes_on_every_tick_while_a_map_is_on_its_way_or_being_made))
