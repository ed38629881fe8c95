/* The impaired link, between plain sockets. */
#include "link/relay.h"
#include "link/udp.h"
#include "support/check.h"

#include <arpa/inet.h>

typedef struct Path {
    int client, server;
    Relay *relay;
} Path;

typedef struct SocketCount {
    int all, on_any_host;
} SocketCount;

static SocketCount count_sockets(void)
{
    SocketCount count = {0};
    for (int descriptor = 0; descriptor < 256; descriptor++) {
        struct sockaddr_in address = {0};
        if (getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0 &&
            address.sin_family == AF_INET) {
            count.all++;
            count.on_any_host += address.sin_addr.s_addr == INADDR_ANY;
        }
    }
    return count;
}

static int open_socket(const char *host)
{
    Error error;
    int socket = udp_open((Address){inet_addr(host)}, &error);
    assert_ok(socket != NONE);
    return socket;
}

static Path path_open(const char *server_host, Impairment impairment, uint64_t seed)
{
    Error error;
    Path path = {open_socket("127.0.0.1"), open_socket(server_host)};
    path.relay = relay_create((Address){inet_addr(server_host), udp_port(path.server)}, impairment, seed, &error);
    assert_ok(path.relay);
    return path;
}

static void path_close(const Path *path)
{
    relay_destroy(path->relay);
    udp_close(path->client);
    udp_close(path->server);
}

/* Returns how many reached the server. */
static int send_and_count(const Path *path, int from, int datagrams, Millis now)
{
    for (int i = 0; i < datagrams; i++)
        udp_send(from, relay_address(path->relay), (Bytes){(const uint8_t *)"x", 1});
    relay_update(path->relay, now);
    int arrived = 0;
    for (Datagram datagram; udp_receive(path->server, &datagram);)
        arrived++;
    return arrived;
}

static uint64_t pattern_of_loss(uint64_t seed)
{
    Path path = path_open("127.0.0.1", (Impairment){.loss_percent = 50}, seed);
    uint64_t pattern = 0;
    for (int i = 0; i < 64; i++)
        pattern |= (uint64_t)send_and_count(&path, path.client, 1, 0) << i;
    path_close(&path);
    return pattern;
}

TEST(the_seed_decides_what_is_lost)
{
    assert_int_equal(pattern_of_loss(1), pattern_of_loss(1));
    assert_int_not_equal(pattern_of_loss(1), pattern_of_loss(2));
}

TEST(a_relay_has_sockets_for_its_last_sixteen_clients_and_leaves_none_open)
{
    int clients[20];
    for (int i = 0; i < COUNT_OF(clients); i++)
        clients[i] = open_socket("127.0.0.1");
    int before = count_sockets().all;
    Path path = path_open("127.0.0.1", (Impairment){0}, 1);
    int unused = count_sockets().all;
    for (int i = 0; i < COUNT_OF(clients); i++) {
        assert_int_equal(send_and_count(&path, clients[i], 1, 0), 1);
        assert_int_equal(count_sockets().all - unused, min_int(i + 1, 16));
    }
    relay_change_ports(path.relay);
    path_close(&path);
    assert_int_equal(count_sockets().all, before);
    for (int i = 0; i < COUNT_OF(clients); i++)
        udp_close(clients[i]);
}

TEST(a_relay_binds_to_more_than_loopback_only_for_a_server_at_another_address)
{
    static const char *const hosts[] = {"127.0.0.1", "127.0.0.2"};
    int before = count_sockets().on_any_host;
    for (int i = 0; i < COUNT_OF(hosts); i++) {
        Path path = path_open(hosts[i], (Impairment){0}, 1);
        assert_int_equal(send_and_count(&path, path.client, 1, 0), 1);
        assert_int_equal(count_sockets().on_any_host - before, i);
        path_close(&path);
    }
}

TEST(a_relay_holds_4096_datagrams_and_drops_those_that_come_after)
{
    Path path = path_open("127.0.0.1", (Impairment){.latency_ms = 200}, 1);
    int arrived = 0;
    for (Millis now = 0; now < 200; now++)
        arrived += send_and_count(&path, path.client, now < 100 ? 50 : 0, now);
    assert_int_equal(arrived, 4096);
    path_close(&path);
}

TEST(the_given_share_of_datagrams_arrives_twice)
{
    for (int percent = 0; percent <= 100; percent += 50) {
        Path path = path_open("127.0.0.1", (Impairment){.duplicate_percent = percent}, 1);
        int slack = percent % 100 ? 15 : 0;
        assert_between(send_and_count(&path, path.client, 100, 0) - 100, percent - slack, percent + slack);
        path_close(&path);
    }
}

TEST(jitter_spreads_datagrams_over_its_length_after_half_the_latency)
{
    Path path = path_open("127.0.0.1", (Impairment){.latency_ms = 200, .jitter_ms = 40}, 1);
    assert_int_equal(send_and_count(&path, path.client, 100, 0), 0);
    assert_int_equal(send_and_count(&path, path.client, 0, 99), 0);
    int early = send_and_count(&path, path.client, 0, 120);
    assert_between(early, 35, 65);
    assert_int_equal(early + send_and_count(&path, path.client, 0, 140), 100);
    path_close(&path);
}

RUN_TESTS(CASE(the_seed_decides_what_is_lost),
          CASE(a_relay_has_sockets_for_its_last_sixteen_clients_and_leaves_none_open),
          CASE(a_relay_binds_to_more_than_loopback_only_for_a_server_at_another_address),
          CASE(a_relay_holds_4096_datagrams_and_drops_those_that_come_after),
          CASE(the_given_share_of_datagrams_arrives_twice),
          CASE(jitter_spreads_datagrams_over_its_length_after_half_the_latency))
