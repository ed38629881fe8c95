/* The thread for slow work. */
#include "base/worker.h"
#include "link/clock.h"
#include "support/check.h"
#include "support/lock_count.h"

#include <sched.h>
#include <semaphore.h>
#include <signal.h>

enum {
    SLOW_MS = 30
};

/* A job that notes how it was run. */
typedef struct Probe Probe;
struct Probe {
    Job job;
    sem_t *gate; /* to wait at, if any */
    Millis delay_ms;
    Worker *worker;
    Probe *sequel; /* submitted to `worker` as this one is finished */

    pthread_t thread;
    sigset_t blocked;
    int policy, locks_held;
    bool is_finished;
};

static void run_probe(Job *job)
{
    Probe *probe = (Probe *)job;
    if (probe->gate)
        sem_wait(probe->gate);
    clock_sleep_ms(probe->delay_ms);
    probe->thread = pthread_self();
    pthread_sigmask(SIG_BLOCK, NULL, &probe->blocked);
    probe->policy = sched_getscheduler(0);
    probe->locks_held = locks_held;
}

static void finish_probe(Job *job)
{
    Probe *probe = (Probe *)job;
    probe->is_finished = true;
    if (probe->sequel)
        worker_submit(probe->worker, &probe->sequel->job);
}

static const Job PROBE = {run_probe, finish_probe};

static bool ran_here(const Probe *probe)
{
    return pthread_equal(probe->thread, pthread_self());
}

static void assert_locks_were_paired(void)
{
    assert_int_equal(locks_held, 0);
    assert_int_equal(stray_unlocks, 0);
}

TEST(a_job_runs_unlocked_on_a_thread_that_takes_no_signals_and_yields_to_others)
{
    Worker *worker = worker_create(WORKER_THREAD);
    Probe probe = {PROBE};
    worker_submit(worker, &probe.job);
    worker_destroy(worker);
    assert_true(probe.is_finished);
    assert_false(ran_here(&probe));
    assert_int_equal(probe.locks_held, 0);
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGPIPE, SIGCHLD};
    for (int i = 0; i < COUNT_OF(signals); i++)
        assert_true(sigismember(&probe.blocked, signals[i]));
    assert_int_equal(probe.policy, SCHED_BATCH);
    assert_locks_were_paired();
}

TEST(collecting_neither_waits_for_a_job_nor_runs_one)
{
    sem_t gate;
    sem_init(&gate, 0, 0);
    Worker *worker = worker_create(WORKER_THREAD);
    Probe first = {PROBE, .gate = &gate};
    Probe second = {PROBE};
    worker_submit(worker, &first.job);
    worker_submit(worker, &second.job);
    worker_collect(worker);
    int load = worker_load(worker);
    sem_post(&gate);
    worker_destroy(worker);
    sem_destroy(&gate);
    assert_int_equal(load, 2);
    assert_false(ran_here(&first) || ran_here(&second));
}

TEST(neither_draining_a_slow_job_nor_collecting_from_an_idle_worker_keeps_taking_the_lock)
{
    Worker *worker = worker_create(WORKER_THREAD);
    Probe probe = {PROBE, .delay_ms = SLOW_MS};
    worker_submit(worker, &probe.job);
    locks_taken = 0;
    worker_drain(worker);
    assert_true(probe.is_finished);
    for (int i = 0; i < 100; i++)
        worker_collect(worker);
    assert_between(locks_taken, 1, 5);
    worker_destroy(worker);
    assert_locks_were_paired();
}

TEST(draining_takes_in_the_jobs_that_finished_ones_submit)
{
    for (WorkerKind kind = WORKER_THREAD; kind <= WORKER_INLINE; kind++) {
        Worker *worker = worker_create(kind);
        Probe sequel = {PROBE};
        Probe first = {PROBE, .worker = worker, .sequel = &sequel};
        worker_submit(worker, &first.job);
        worker_drain(worker);
        assert_true(sequel.is_finished);
        assert_int_equal(ran_here(&sequel), kind == WORKER_INLINE);
        worker_destroy(worker);
    }
    assert_locks_were_paired();
}

static pthread_key_t ending_key;
static atomic_bool has_ended_unlocked;

static void end_slowly(void *job)
{
    (void)job;
    clock_sleep_ms(SLOW_MS);
    has_ended_unlocked = locks_held == 0;
}

static void watch_for_the_end(Job *job)
{
    pthread_setspecific(ending_key, job);
}

TEST(the_thread_has_ended_once_its_worker_is_destroyed)
{
    pthread_key_create(&ending_key, end_slowly);
    Worker *worker = worker_create(WORKER_THREAD);
    Probe probe = {{watch_for_the_end, finish_probe}};
    worker_submit(worker, &probe.job);
    worker_destroy(worker);
    assert_true(has_ended_unlocked);
    pthread_key_delete(ending_key);
}

TEST(a_worker_that_can_get_no_thread_runs_its_jobs_when_they_are_collected)
{
    pthread_attr_t usual;
    pthread_attr_t impossible;
    pthread_getattr_default_np(&usual);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, SIZE_MAX / 4 * 3);
    pthread_setattr_default_np(&impossible);
    Worker *worker = worker_create(WORKER_THREAD);
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&impossible);
    pthread_attr_destroy(&usual);

    Probe probe = {PROBE};
    worker_submit(worker, &probe.job);
    worker_collect(worker);
    assert_true(probe.is_finished && ran_here(&probe));
    worker_destroy(worker);
}

RUN_TESTS(CASE(a_job_runs_unlocked_on_a_thread_that_takes_no_signals_and_yields_to_others),
          CASE(collecting_neither_waits_for_a_job_nor_runs_one),
          CASE(neither_draining_a_slow_job_nor_collecting_from_an_idle_worker_keeps_taking_the_lock),
          CASE(draining_takes_in_the_jobs_that_finished_ones_submit),
          CASE(the_thread_has_ended_once_its_worker_is_destroyed),
          CASE(a_worker_that_can_get_no_thread_runs_its_jobs_when_they_are_collected))
