/* How long `craterfall-server health` waits. */
#include "link/udp.h"
#include "ops/health.h"
#include "still_loop.h"
#include "support/operating.h"

#include <netinet/in.h>

static int listener;
static Millis answer_delay_ms;

/* In place of libevent's: plays a slow server while the probe waits. */
int event_base_dispatch(struct event_base *loop)
{
    static const char answer[] = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
    TURN_UNTIL(loop, is_readable(listener));
    int probe = accept(listener, NULL, NULL);
    TURN_UNTIL(loop, is_readable(probe));
    pass_time(loop, answer_delay_ms);
    send(probe, answer, strlen(answer), MSG_NOSIGNAL);
    settle(loop);
    close(probe);
    return 0;
}

static int health_when_answered_after(Millis delay_ms)
{
    listener = hold_port(address_loopback(0).host);
    assert_int_equal(listen(listener, 1), 0);
    AddressText address = address_text(address_loopback(udp_port(listener)));
    answer_delay_ms = delay_ms;
    clearenv();
    int status = health_main(3, (char *[]){"health", "--http", address.text, NULL});
    close(listener);
    return status;
}

TEST(an_answer_counts_only_within_two_seconds)
{
    assert_int_equal(health_when_answered_after(1999), EXIT_SUCCESS);
    assert_int_equal(health_when_answered_after(2000), EXIT_FAILURE);
}

RUN_TESTS(CASE(an_answer_counts_only_within_two_seconds))
