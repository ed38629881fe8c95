/* What the clock asks of the system. */
#include "link/clock.h"
#include "support/check.h"

#include <time.h>

static struct timespec asked;

/* Stands in for the C library's, so that nothing waits. */
int nanosleep(const struct timespec *requested_time, struct timespec *remaining)
{
    (void)remaining;
    asked = *requested_time;
    return 0;
}

TEST(a_sleep_of_more_than_a_second_keeps_its_seconds_and_its_rest)
{
    clock_sleep_ms(2345);
    assert_int_equal(asked.tv_sec, 2);
    assert_int_equal(asked.tv_nsec, 345000000);
}

RUN_TESTS(CASE(a_sleep_of_more_than_a_second_keeps_its_seconds_and_its_rest))
