#include "link/clock.h"

#include <time.h>

int64_t clock_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

Millis clock_now_ms(void)
{
    return clock_now_ns() / 1000000;
}

void clock_sleep_ms(Millis duration)
{
    if (duration > 0)
        nanosleep(&(struct timespec){duration / 1000, duration % 1000 * 1000000}, NULL);
}
