/* A thread for slow work, so that no tick or frame waits for it. Jobs run one at a time, in order. */
#pragma once

#include "base/basics.h"

/* The first member of a struct that holds the job's own data. */
typedef struct Job Job;
struct Job {
    void (*run)(Job *job);    /* on the worker's thread; it may touch nothing but the job */
    void (*finish)(Job *job); /* afterwards, in worker_collect; it frees the job */
    Job *next;
};

typedef enum WorkerKind {
    WORKER_THREAD,
    WORKER_INLINE, /* runs jobs in worker_collect, for tests that run on a clock of their own */
} WorkerKind;

typedef struct Worker Worker;

Worker *worker_create(WorkerKind kind);

/* Runs and finishes what is left first. */
void worker_destroy(Worker *worker);

void worker_submit(Worker *worker, Job *job);
void worker_collect(Worker *worker);

/* Waits for every job, and finishes them. */
void worker_drain(Worker *worker);

/* Jobs submitted and not yet collected. */
int worker_load(const Worker *worker);
