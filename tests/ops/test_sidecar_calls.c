/* What the Agones sidecar is told, and when. */
#include "base/memory.h"
#include "ops/agones.h"
#include "stand_in.h"
#include "support/denial.h"
#include "support/sandbox.h"

#define READY "{\"status\":{\"state\":\"Ready\"}}"
#define ALLOCATED "{\"status\":{\"state\":\"Allocated\"}}"

enum {
    BEAT_MS = 2000,
    RETRY_MS = 500,
    IDLE_SECONDS = 1,
};

typedef struct Pod {
    Sandbox *sandbox;
    struct event_base *loop;
    struct event *wake;
    bool is_woken; /* since the last update */
    StandIn sidecar;
    Agones *agones;
    int descriptors_before;
} Pod;

static void note_waking(evutil_socket_t socket, short what, void *pod)
{
    (void)socket;
    (void)what;
    ((Pod *)pod)->is_woken = true;
}

static Pod *pod_create(void)
{
    Pod *pod = NEW(Pod);
    pod->descriptors_before = open_descriptors();
    pod->sandbox = sandbox_create();
    pod->loop = event_base_new();
    pod->wake = evtimer_new(pod->loop, note_waking, pod);
    stand_in_open(&pod->sidecar, pod->loop);
    pod->agones = agones_create(pod->loop, pod->sidecar.port, pod->sandbox->server, pod->wake);
    return pod;
}

static void pod_destroy(Pod *pod)
{
    agones_destroy(pod->agones);
    evhttp_free(pod->sidecar.http);
    event_free(pod->wake);
    event_base_free(pod->loop);
    sandbox_destroy(pod->sandbox);
    assert_int_equal(open_descriptors(), pod->descriptors_before);
    free(pod);
}

static void update(Pod *pod)
{
    pod->is_woken = false;
    agones_update(pod->agones, IDLE_SECONDS);
}

static void assert_calls(Pod *pod, const char *path)
{
    update(pod);
    TURN_UNTIL(pod->loop, pod->sidecar.request);
    assert_string_equal(evhttp_request_get_uri(pod->sidecar.request), path);
}

static void answer(Pod *pod, int status, const char *body)
{
    stand_in_answer(&pod->sidecar, status, body);
    TURN_UNTIL(pod->loop, pod->is_woken);
}

static void exchange(Pod *pod, const char *path, int status, const char *body)
{
    assert_calls(pod, path);
    answer(pod, status, body);
}

/* It calls nobody for that long, even if it is updated, and then asks for an update. */
static void assert_rests(Pod *pod, Millis duration)
{
    update(pod);
    pass_time(pod->loop, duration - 1);
    assert_false(pod->is_woken);
    update(pod);
    pass_time(pod->loop, 1);
    assert_true(pod->is_woken);
    assert_null(pod->sidecar.request);
}

static Pod *pod_create_ready(void)
{
    Pod *pod = pod_create();
    exchange(pod, "/health", HTTP_OK, "{}");
    exchange(pod, "/ready", HTTP_OK, "{}");
    return pod;
}

TEST(a_ready_server_beats_and_looks_once_every_two_seconds_until_it_is_allocated)
{
    static const char *const unallocated[] = {READY, "{}", "not JSON"};
    Pod *pod = pod_create_ready();
    for (int i = 0; i < COUNT_OF(unallocated); i++) {
        exchange(pod, "/gameserver", HTTP_OK, unallocated[i]);
        assert_rests(pod, BEAT_MS);
        exchange(pod, "/health", HTTP_OK, ALLOCATED);
    }
    assert_string_equal(sandbox_log(pod->sandbox), "agones state=ready\n");
    exchange(pod, "/gameserver", HTTP_OK, ALLOCATED);
    assert_string_equal(sandbox_log(pod->sandbox), "agones state=ready\nagones state=allocated\n");
    for (int i = 0; i < 2; i++) {
        assert_rests(pod, BEAT_MS);
        exchange(pod, "/health", HTTP_OK, "{}");
    }
    pod_destroy(pod);
}

TEST(a_failed_call_is_tried_again_after_half_a_second_and_a_run_of_them_is_logged_once)
{
    Pod *pod = pod_create();
    exchange(pod, "/health", HTTP_OK, "{}");
    for (int i = 0; i < 2; i++) {
        exchange(pod, "/ready", HTTP_SERVUNAVAIL, "");
        assert_rests(pod, RETRY_MS);
    }
    exchange(pod, "/ready", HTTP_OK, "{}");
    exchange(pod, "/gameserver", HTTP_NOTFOUND, ALLOCATED);
    assert_rests(pod, RETRY_MS);
    assert_rests(pod, BEAT_MS - 3 * RETRY_MS);
    assert_string_equal(sandbox_log(pod->sandbox), "agones_error path=/ready status=503\n"
                                                   "agones state=ready\n"
                                                   "agones_error path=/gameserver status=404\n");
    pod_destroy(pod);
}

static void assert_drains_after_the_idle_time(Pod *pod)
{
    pass_time(pod->loop, IDLE_SECONDS * 1000 - 1);
    update(pod);
    assert_false(pod->sandbox->server->is_draining);
    pass_time(pod->loop, 1);
    update(pod);
    assert_true(pod->sandbox->server->is_draining);
}

TEST(the_idle_time_starts_when_agones_allocates_it)
{
    Pod *pod = pod_create_ready();
    pass_time(pod->loop, 1500);
    exchange(pod, "/gameserver", HTTP_OK, ALLOCATED);
    assert_drains_after_the_idle_time(pod);
    pod_destroy(pod);
}

TEST(the_first_room_allocates_it_and_the_idle_time_starts_when_the_last_closes)
{
    Pod *pod = pod_create_ready();
    Client *client = sandbox_join(pod->sandbox, "Ann", "den");
    exchange(pod, "/allocate", HTTP_OK, "{}");
    assert_contains(sandbox_log(pod->sandbox), "agones state=allocated\n");
    assert_rests(pod, BEAT_MS);
    exchange(pod, "/health", HTTP_OK, "{}");
    sandbox_drop(pod->sandbox, client);
    assert_int_equal(pod->sandbox->server->room_count, 0);
    assert_drains_after_the_idle_time(pod);
    pod_destroy(pod);
}

TEST(the_shutdown_waits_for_no_retry_and_is_the_last_call)
{
    Pod *pod = pod_create();
    exchange(pod, "/health", HTTP_SERVUNAVAIL, "");
    agones_shut_down(pod->agones);
    assert_calls(pod, "/shutdown");
    assert_false(agones_is_done(pod->agones));
    answer(pod, HTTP_OK, "{}");
    assert_true(agones_is_done(pod->agones));
    assert_contains(sandbox_log(pod->sandbox), "agones state=shutdown\n");
    update(pod);
    pass_time(pod->loop, BEAT_MS);
    assert_false(pod->is_woken);
    assert_null(pod->sidecar.request);
    pod_destroy(pod);
}

TEST(a_failed_shutdown_is_tried_again)
{
    Pod *pod = pod_create();
    agones_shut_down(pod->agones);
    exchange(pod, "/shutdown", HTTP_SERVUNAVAIL, "");
    assert_rests(pod, RETRY_MS);
    exchange(pod, "/shutdown", HTTP_OK, "{}");
    assert_true(agones_is_done(pod->agones));
    pod_destroy(pod);
}

TEST(a_late_answer_does_not_undo_the_shutdown)
{
    Pod *pod = pod_create();
    exchange(pod, "/health", HTTP_OK, "{}");
    assert_calls(pod, "/ready");
    agones_shut_down(pod->agones);
    answer(pod, HTTP_OK, "{}");
    exchange(pod, "/shutdown", HTTP_OK, "{}");
    assert_string_equal(sandbox_log(pod->sandbox), "agones state=shutdown\n");
    pod_destroy(pod);
}

TEST(an_answer_is_waited_for_until_the_next_beat_is_due)
{
    Pod *pod = pod_create();
    assert_calls(pod, "/health");
    pass_time(pod->loop, BEAT_MS - 1);
    assert_string_equal(sandbox_log(pod->sandbox), "");
    pass_time(pod->loop, 1);
    assert_string_equal(sandbox_log(pod->sandbox), "agones_error path=/health status=0\n");
    stand_in_answer(&pod->sidecar, HTTP_OK, "{}");
    pod_destroy(pod);
}

RUN_TESTS(CASE(a_ready_server_beats_and_looks_once_every_two_seconds_until_it_is_allocated),
          CASE(a_failed_call_is_tried_again_after_half_a_second_and_a_run_of_them_is_logged_once),
          CASE(the_idle_time_starts_when_agones_allocates_it),
          CASE(the_first_room_allocates_it_and_the_idle_time_starts_when_the_last_closes),
          CASE(the_shutdown_waits_for_no_retry_and_is_the_last_call), CASE(a_failed_shutdown_is_tried_again),
          CASE(a_late_answer_does_not_undo_the_shutdown), CASE(an_answer_is_waited_for_until_the_next_beat_is_due))
