/* What the clock asks of the system. */
#include "link/clock.h"
#include "support/check.h"

#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static bool skips_sleep;
static struct timespec asked;

/* Stands in for the C library's, so that a long sleep need not be waited for. */
int nanosleep(const struct timespec *requested_time, struct timespec *remaining)
{
    asked = *requested_time;
    return skips_sleep ? 0 : (int)syscall(SYS_nanosleep, requested_time, remaining);
}

TEST(a_sleep_of_more_than_a_second_keeps_its_seconds_and_its_rest)
{
    skips_sleep = true;
    clock_sleep_ms(2345);
    skips_sleep = false;
    assert_int_equal(asked.tv_sec, 2);
    assert_int_equal(asked.tv_nsec, 345000000);
}

TEST(a_sleep_is_no_shorter_than_was_asked)
{
    Millis start = clock_now_ms();
    clock_sleep_ms(20);
    assert_true(clock_now_ms() - start >= 20);
}

RUN_TESTS(CASE(a_sleep_of_more_than_a_second_keeps_its_seconds_and_its_rest),
          CASE(a_sleep_is_no_shorter_than_was_asked))
