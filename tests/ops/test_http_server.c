/* The HTTP server's answers and connections, byte for byte. */
#include "ops/http_server.h"
#include "still_loop.h"
#include "support/denial.h"
#include "support/operating.h"
#include "support/sandbox.h"

#include <arpa/inet.h>
#include <stdio.h>

typedef struct Site {
    Sandbox *sandbox;
    struct event_base *loop;
    Meters meters;
    HttpServer *http;
} Site;

static void site_open_at(Site *site, Address address)
{
    Error error;
    *site = (Site){sandbox_create(), event_base_new()};
    site->http = http_server_open(site->loop, address, site->sandbox->server, &site->meters, &error);
    assert_ok(site->http);
}

static void site_open(Site *site)
{
    site_open_at(site, address_loopback(0));
}

static void site_close(Site *site)
{
    http_server_close(site->http);
    event_base_free(site->loop);
    sandbox_destroy(site->sandbox);
}

static int call(const Site *site)
{
    return call_at(http_server_address(site->http));
}

static const char *fetch(const Site *site, const char *request)
{
    int caller = call(site);
    dprintf(caller, "%s HTTP/1.0\r\n\r\n", request);
    return read_to_end(site->loop, caller);
}

static void assert_page(const Site *site, const char *request, const char *status, const char *body)
{
    const char *answer = fetch(site, request);
    assert_contains(answer, status);
    assert_contains(answer, "\r\n\r\n");
    assert_string_equal(strstr(answer, "\r\n\r\n") + 4, body);
}

TEST(metrics_have_prometheuss_type_a_head_has_no_body_and_a_wrong_path_is_told_the_right_ones)
{
    Site site;
    site_open(&site);
    assert_contains(fetch(&site, "GET /metrics"), "\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n");
    assert_page(&site, "HEAD /metrics", " 200 ", "");
    assert_page(&site, "GET /", " 404 ", "There are only /healthz, /readyz and /metrics.\n");
    site_close(&site);
}

TEST(a_stopping_server_is_healthy_but_not_ready)
{
    Site site;
    site_open(&site);
    server_stop(site.sandbox->server);
    assert_page(&site, "GET /readyz", " 503 ", "stopping\n");
    assert_page(&site, "GET /healthz", " 200 ", "ok\n");
    site_close(&site);
}

TEST(a_silent_caller_is_hung_up_on_after_ten_seconds)
{
    Site site;
    site_open(&site);
    int silent = call(&site);
    assert_page(&site, "GET /healthz", " 200 ", "ok\n");
    pass_time(site.loop, 9999);
    assert_false(is_readable(silent));
    pass_time(site.loop, 1);
    assert_string_equal(read_to_end(site.loop, silent), "");
    site_close(&site);
}

static void break_loop(evutil_socket_t socket, short what, void *loop)
{
    (void)socket;
    (void)what;
    event_base_loopbreak(loop);
}

TEST(closing_leaves_nothing_open_even_of_a_caller_who_came_in_the_last_turn)
{
    int before = open_descriptors();
    Site site;
    site_open(&site);
    int caller = call(&site);
    /* In a turn, timers run after sockets. */
    event_base_once(site.loop, NONE, EV_TIMEOUT, break_loop, site.loop, &(struct timeval){.tv_sec = 1});
    still_ms += 1000;
    turn(site.loop);
    site_close(&site);
    close(caller);
    assert_int_equal(open_descriptors(), before);
}

TEST(it_listens_on_the_host_that_it_was_given_and_on_no_other)
{
    Site site;
    site_open_at(&site, (Address){inet_addr("127.0.0.2")});
    Address address = http_server_address(site.http);
    assert_string_equal(address_host_text(address.host).text, "127.0.0.2");
    assert_page(&site, "GET /healthz", " 200 ", "ok\n");

    /* The port is free on another host only if the server has not taken them all. */
    int other = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in place = {AF_INET, htons(address.port), {inet_addr("127.0.0.3")}};
    assert_int_equal(bind(other, (const struct sockaddr *)&place, sizeof place), 0);
    close(other);
    site_close(&site);
}

TEST(a_restart_takes_the_port_again_just_after_a_call)
{
    Address address = {inet_addr("127.0.0.2")};
    for (int starts = 0; starts < 2; starts++) {
        Site site;
        site_open_at(&site, address);
        address = http_server_address(site.http);
        assert_page(&site, "GET /healthz", " 200 ", "ok\n");
        site_close(&site);
    }
}

TEST(headers_may_take_8_kib)
{
    Site site;
    site_open(&site);
    for (int is_over = 0; is_over <= 1; is_over++) {
        int caller = call(&site);
        dprintf(caller, "GET /healthz HTTP/1.0\r\nPadding: %0*d\r\n\r\n", is_over ? 8192 : 8192 - 64, 0);
        assert_contains(read_to_end(site.loop, caller), is_over ? " 400 " : " 200 ");
    }
    site_close(&site);
}

TEST(a_caller_with_over_16_kib_unparsed_is_hung_up_on_with_no_answer)
{
    Site site;
    site_open(&site);
    int caller = call(&site);
    dprintf(caller, "GET /healthz HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n%0*d", 16 << 10, 0);
    pass_time(site.loop, 1);
    assert_false(is_readable(caller));
    dprintf(caller, "0");
    assert_string_equal(read_to_end(site.loop, caller), "");
    site_close(&site);
}

RUN_TESTS(CASE(metrics_have_prometheuss_type_a_head_has_no_body_and_a_wrong_path_is_told_the_right_ones),
          CASE(a_stopping_server_is_healthy_but_not_ready), CASE(a_silent_caller_is_hung_up_on_after_ten_seconds),
          CASE(closing_leaves_nothing_open_even_of_a_caller_who_came_in_the_last_turn),
          CASE(it_listens_on_the_host_that_it_was_given_and_on_no_other),
          CASE(a_restart_takes_the_port_again_just_after_a_call), CASE(headers_may_take_8_kib),
          CASE(a_caller_with_over_16_kib_unparsed_is_hung_up_on_with_no_answer))
