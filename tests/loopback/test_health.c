/* `craterfall-server health`, where no server is well. */
#include "hosting.h"

#include <arpa/inet.h>
#include <stdio.h>

/* Starts the probe, and returns its connection. */
static int take_probe(Process *probe)
{
    int listener = hold_port(address_loopback(0).host);
    assert_int_equal(listen(listener, 1), 0);
    AddressText address = address_text(address_loopback(udp_port(listener)));
    Error error;
    assert_ok(process_start(probe, OPTIONS("sh", "-c", "exec \"$0\" health --http \"$1\" 2>&1", SERVER, address.text),
                            &error));
    assert_int_equal(poll(&(struct pollfd){listener, POLLIN, 0}, 1, PATIENCE_MS), 1);
    int caller = accept(listener, NULL, NULL);
    close(listener);
    return caller;
}

TEST(health_does_not_wait_for_an_answer_that_comes_drop_by_drop)
{
    Process probe = {0};
    int caller = take_probe(&probe);
    for (const char *next = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
         *next && send(caller, next, 1, MSG_NOSIGNAL) == 1; next++)
        clock_sleep_ms(200);
    assert_int_equal(process_end(&probe, 0, PATIENCE_MS), 1);
    process_destroy(&probe);
    close(caller);
}

TEST(health_fails_on_any_status_but_200)
{
    Process probe = {0};
    int caller = take_probe(&probe);
    assert_true(read(caller, (char[256]){0}, 256) > 0);
    dprintf(caller, "HTTP/1.1 503 -\r\nContent-Length: 0\r\n\r\n");
    assert_int_equal(process_end(&probe, 0, PATIENCE_MS), 1);
    assert_contains(process_read(&probe), " answered with status 503");
    process_destroy(&probe);
    close(caller);
}

TEST(health_asks_the_host_that_is_set_or_loopback_if_that_is_every_address)
{
    static const char *const hosts[][2] = {{"127.0.0.2", "127.0.0.2"}, {"0.0.0.0", "127.0.0.1"}};
    for (int i = 0; i < COUNT_OF(hosts); i++) {
        int held = hold_port(inet_addr(hosts[i][1]));
        char complaint[64];
        TEXT_FORMAT(complaint, "no answer from %s:%u:", hosts[i][1], udp_port(held));
        assert_result(shell("craterfall-server health --http %s:%u", hosts[i][0], udp_port(held)), 1, complaint);
        close(held);
    }
}

TEST(health_says_that_it_cannot_find_a_port_that_the_server_picked)
{
    assert_result(shell("craterfall-server health --http 127.0.0.1:0"), 1, "give the one in its log");
}

TEST(health_asks_nobody_after_help_or_a_wrong_setting)
{
    assert_result(shell("craterfall-server health --http off --help"), 0, "Usage: craterfall-server health");
    assert_result(shell("craterfall-server health --http 8080"), 1, "--http: '8080' is not ADDRESS:PORT");
    assert_result(shell("craterfall-server health --config absent.ini"), 1, "absent.ini: No such file");
}

TEST(health_says_so_if_it_cannot_make_its_loop)
{
    int held = hold_port(address_loopback(0).host);
    assert_result(shell(NO_LOOP "craterfall-server health --http 127.0.0.1:%u", udp_port(held)), 1,
                  "cannot start libevent's loop");
    close(held);
}

RUN_TESTS(CASE(health_does_not_wait_for_an_answer_that_comes_drop_by_drop), CASE(health_fails_on_any_status_but_200),
          CASE(health_asks_the_host_that_is_set_or_loopback_if_that_is_every_address),
          CASE(health_says_that_it_cannot_find_a_port_that_the_server_picked),
          CASE(health_asks_nobody_after_help_or_a_wrong_setting), CASE(health_says_so_if_it_cannot_make_its_loop))
