#include "base/worker.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

typedef struct JobQueue {
    Job *first, *last;
} JobQueue;

struct Worker {
    bool has_thread;
    pthread_t thread;
    int load;

    pthread_mutex_t lock; /* of what follows */
    pthread_cond_t wake, progress;
    JobQueue waiting, done;
    bool is_stopping;
};

static void queue_push(JobQueue *queue, Job *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static Job *queue_pop(JobQueue *queue)
{
    Job *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}

/* Called with the lock held. */
static void run_waiting(Worker *worker)
{
    for (Job *job; (job = queue_pop(&worker->waiting));) {
        pthread_mutex_unlock(&worker->lock);
        job->run(job);
        pthread_mutex_lock(&worker->lock);
        queue_push(&worker->done, job);
        pthread_cond_signal(&worker->progress);
    }
}

static void *work(void *argument)
{
    Worker *worker = argument;
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    /* On waking, it must not push aside the thread that gave it the job. */
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    pthread_mutex_lock(&worker->lock);
    for (run_waiting(worker); !worker->is_stopping; run_waiting(worker))
        pthread_cond_wait(&worker->wake, &worker->lock);
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_create(WorkerKind kind)
{
    Worker *worker = NEW(Worker);
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->wake, NULL);
    pthread_cond_init(&worker->progress, NULL);
    worker->has_thread = kind == WORKER_THREAD && pthread_create(&worker->thread, NULL, work, worker) == 0;
    return worker;
}

void worker_drain(Worker *worker)
{
    for (worker_collect(worker); worker->load; worker_collect(worker)) {
        pthread_mutex_lock(&worker->lock);
        while (worker->has_thread && !worker->done.first)
            pthread_cond_wait(&worker->progress, &worker->lock);
        pthread_mutex_unlock(&worker->lock);
    }
}

void worker_destroy(Worker *worker)
{
    worker_drain(worker);
    pthread_mutex_lock(&worker->lock);
    worker->is_stopping = true;
    pthread_cond_signal(&worker->wake);
    pthread_mutex_unlock(&worker->lock);
    if (worker->has_thread)
        pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->progress);
    pthread_cond_destroy(&worker->wake);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

void worker_submit(Worker *worker, Job *job)
{
    worker->load++;
    pthread_mutex_lock(&worker->lock);
    queue_push(&worker->waiting, job);
    pthread_cond_signal(&worker->wake);
    pthread_mutex_unlock(&worker->lock);
}

void worker_collect(Worker *worker)
{
    if (worker->load == 0)
        return;
    pthread_mutex_lock(&worker->lock);
    if (!worker->has_thread)
        run_waiting(worker);
    JobQueue done = worker->done;
    worker->done = (JobQueue){0};
    pthread_mutex_unlock(&worker->lock);

    for (Job *job; (job = queue_pop(&done));) {
        worker->load--;
        job->finish(job);
    }
}

int worker_load(const Worker *worker)
{
    return worker->load;
}
