/* Stands in for the C library's mutex calls, to count them: a race would show a missing lock only now and then. For
 * the one file of a test program. */
#pragma once

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static _Thread_local int locks_taken, locks_held;
static atomic_int stray_unlocks; /* by a thread that held no lock */

static int call_the_librarys(const char *name, pthread_mutex_t *mutex)
{
    int (*function)(pthread_mutex_t *) = NULL;
    void *address = dlsym(RTLD_NEXT, name);
    memcpy(&function, &address, sizeof function);
    return function(mutex);
}

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    locks_taken++;
    locks_held++;
    return call_the_librarys("pthread_mutex_lock", mutex);
}

int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    if (locks_held)
        locks_held--;
    else
        stray_unlocks++;
    return call_the_librarys("pthread_mutex_unlock", mutex);
}
