/* When the daemon updates its server. It runs in this process, and each test turns its loop by hand. */
#include "core/client.h"
#include "lab/temporary.h"
#include "ops/daemon.h"
#include "server/admission.h"
#include "still_loop.h"
#include "support/scratch.h"

#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef void Script(Daemon *daemon);

static Script *script_to_run;

static int find_daemon(const struct event_base *loop, const struct event *event, void *daemon)
{
    (void)loop;
    if (event_get_events(event) & EV_SIGNAL)
        *(Daemon **)daemon = event_get_callback_arg(event);
    return 0;
}

/* In place of libevent's, so that the script runs where the daemon would serve. */
int event_base_dispatch(struct event_base *loop)
{
    Daemon *daemon = NULL;
    event_base_foreach_event(loop, find_daemon, (void *)&daemon);
    assert_non_null(daemon);
    Script *script = script_to_run;
    script_to_run = NULL;
    settle(loop);
    script(daemon);
    return 0;
}

static void run_daemon(Script *script)
{
    assert_int_equal(chdir(scratch_path("")), 0);
    temporary_remove(scratch_path("data"));
    clearenv();
    setenv("CRATERFALL_DATA_DIR", "data", true);
    setenv("CRATERFALL_BIND", "127.0.0.1", true);
    setenv("CRATERFALL_PORT", "0", true);
    setenv("CRATERFALL_HTTP", "off", true);
    const Flags flags = {SETTING_FIELDS};
    Config config;
    Error error;
    assert_ok(config_load(&config, &flags, &error));
    coarse_step_ms = 4;
    script_to_run = script;
    assert_ok(daemon_run(&config, &flags, &error));
    assert_true(!script_to_run);
}

#define DAEMON_TEST(name)                                                                                              \
    static void name##_script(Daemon *daemon);                                                                         \
    TEST(name)                                                                                                         \
    {                                                                                                                  \
        run_daemon(name##_script);                                                                                     \
    }                                                                                                                  \
    static void name##_script(Daemon *daemon)

/* The threads' work takes no time by this clock. `client` may be NULL. */
static void step(Daemon *daemon, Client *client)
{
    if (client)
        client_update(client, still_ms);
    pass_time(daemon->loop, 10);
    worker_drain(daemon->server->worker);
    worker_drain(daemon->server->disk.worker);
}

#define STEP_UNTIL(daemon, client, condition)                                                                          \
    for (int steps = 0; !(condition); step(daemon, client))                                                            \
        if (++steps > 1000)                                                                                            \
    fail_msg("still not: %s", #condition)

static Client *join_lobby(Daemon *daemon)
{
    Client *client = client_create(
        &(ClientConfig){.address = address_loopback(server_port(daemon->server)), .room = "den"}, still_ms);
    STEP_UNTIL(daemon, client, client_is_in_room(client));
    for (int i = 0; i < 50; i++)
        step(daemon, client);
    return client;
}

static Client *join_match(Daemon *daemon)
{
    Client *client = join_lobby(daemon);
    client_request(client, REQUEST_START, NONE, 0);
    STEP_UNTIL(daemon, client, client_is_live(client));
    return client;
}

static void update_now(Daemon *daemon)
{
    event_active(daemon->timer, EV_TIMEOUT, 0);
    settle(daemon->loop);
}

/* Moves the clock to the server's next update, and returns how far that was. */
static Millis sleep_to_update(Daemon *daemon)
{
    Millis began = still_ms;
    while (daemon->server->now <= began) {
        assert_between(++still_ms - began, 1, 10000);
        turn(daemon->loop);
    }
    return still_ms - began;
}

/* Work that lasts until the test lets it end. */
typedef struct HeldJob {
    Job job;
    sem_t release;
} HeldJob;

static void await_release(Job *job)
{
    sem_wait(&((HeldJob *)job)->release);
}

static void forget_release(Job *job)
{
    sem_destroy(&((HeldJob *)job)->release);
}

static void hold_worker(Worker *worker, HeldJob *held)
{
    *held = (HeldJob){{await_release, forget_release}};
    sem_init(&held->release, 0, 0);
    worker_submit(worker, &held->job);
}

/* The caller frees it. */
static json_t *ask_status(Daemon *daemon)
{
    int caller = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_un place = {AF_UNIX, "data/admin.sock"};
    assert_int_equal(connect(caller, (const struct sockaddr *)&place, sizeof place), 0);
    dprintf(caller, "[\"status\"]\n");
    return last_json(read_to_end(daemon->loop, caller));
}

static double status_figure(Daemon *daemon, const char *key)
{
    json_t *answer = ask_status(daemon);
    double figure = json_field(json_object_get(answer, "result"), key);
    json_decref(answer);
    return figure;
}

DAEMON_TEST(it_wakes_at_the_very_millisecond_though_the_coarse_clock_has_not_moved)
{
    Client *client = join_lobby(daemon);
    update_now(daemon);
    for (int updates = 0; updates < 4; updates++)
        assert_int_equal(sleep_to_update(daemon), 50);
    client_destroy(client);
}

static void update_late_in_the_turn(evutil_socket_t socket, short what, void *daemon)
{
    (void)socket;
    still_ms += 8;
    event_active(((Daemon *)daemon)->timer, what, 0);
}

DAEMON_TEST(a_slow_turn_of_the_loop_does_not_make_it_wake_early)
{
    Client *client = join_lobby(daemon);
    event_base_once(daemon->loop, NONE, EV_TIMEOUT, update_late_in_the_turn, daemon, NULL);
    settle(daemon->loop);
    assert_int_equal(sleep_to_update(daemon), 50);
    client_destroy(client);
}

DAEMON_TEST(with_only_a_deserted_match_it_sleeps_for_whole_seconds)
{
    client_destroy(join_match(daemon));
    STEP_UNTIL(daemon, NULL, server_is_empty(daemon->server) && !server_is_ticking(daemon->server));
    update_now(daemon);
    assert_int_equal(sleep_to_update(daemon), 5000);
}

DAEMON_TEST(during_an_errand_it_wakes_at_its_own_poll_or_when_the_server_is_due_if_that_is_sooner)
{
    static HeldJob errand;
    static HeldJob load;
    Client *client = join_lobby(daemon);
    hold_worker(daemon->errands, &errand);
    update_now(daemon);
    Millis in_lobby = sleep_to_update(daemon);
    hold_worker(daemon->server->worker, &load);
    update_now(daemon);
    Millis while_loading = sleep_to_update(daemon);
    sem_post(&errand.release);
    sem_post(&load.release);
    client_destroy(client);
    assert_int_equal(in_lobby, 10);
    assert_int_equal(while_loading, 2);
}

DAEMON_TEST(an_order_sees_what_has_come_since_the_last_tick)
{
    Client *client = join_match(daemon);
    assert_int_equal(status_figure(daemon, "players"), 1);
    client_destroy(client);
    settle(daemon->loop);
    assert_int_equal(server_player_count(daemon->server), 1);
    assert_int_equal(status_figure(daemon, "players"), 0);
}

DAEMON_TEST(each_tick_is_metered_once)
{
    Client *client = join_match(daemon);
    STEP_UNTIL(daemon, client, daemon->server->counts.ticks > 10);
    assert_int_equal(daemon->meters.ticks, daemon->server->counts.ticks);
    client_destroy(client);
}

DAEMON_TEST(a_player_who_does_not_answer_the_goodbye_is_waited_for_700_ms)
{
    Client *client = join_lobby(daemon);
    raise(SIGTERM);
    TURN_UNTIL(daemon->loop, daemon->server->is_stopping);
    Millis waited = 0;
    while (!event_base_got_break(daemon->loop) && waited < 2000)
        waited += sleep_to_update(daemon);
    assert_int_equal(waited, 700);
    client_destroy(client);
}

static time_t test_began;

static void check_uptime(Daemon *daemon)
{
    double uptime = status_figure(daemon, "uptime_seconds");
    assert_between(uptime, 0, (double)(time(NULL) - test_began));
}

TEST(the_uptime_counts_from_its_start)
{
    test_began = time(NULL);
    run_daemon(check_uptime);
}

RUN_TESTS(CASE(it_wakes_at_the_very_millisecond_though_the_coarse_clock_has_not_moved),
          CASE(a_slow_turn_of_the_loop_does_not_make_it_wake_early),
          CASE(with_only_a_deserted_match_it_sleeps_for_whole_seconds),
          CASE(during_an_errand_it_wakes_at_its_own_poll_or_when_the_server_is_due_if_that_is_sooner),
          CASE(an_order_sees_what_has_come_since_the_last_tick), CASE(each_tick_is_metered_once),
          CASE(a_player_who_does_not_answer_the_goodbye_is_waited_for_700_ms), CASE(the_uptime_counts_from_its_start))
