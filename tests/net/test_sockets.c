/* How sockets are opened, and what is said when they cannot be. */
#include "link/beacon.h"
#include "link/relay.h"
#include "link/udp.h"
#include "link_ends.h"
#include "support/denial.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

static int option_of(int socket, int option)
{
    int value = 0;
    assert_int_equal(getsockopt(socket, SOL_SOCKET, option, &value, &(socklen_t){sizeof value}), 0);
    return value;
}

/* The system has a limit and an overhead of its own. */
static int buffer_granted(int option, int bytes)
{
    int plain = socket(AF_INET, SOCK_DGRAM, 0);
    setsockopt(plain, SOL_SOCKET, option, &bytes, sizeof bytes);
    int granted = option_of(plain, option);
    close(plain);
    return granted;
}

TEST(a_listener_starts_idle_with_large_buffers_and_is_not_passed_to_other_programs)
{
    End server = open_server();
    int socket = link_socket(server.link);
    assert_true(link_is_idle(server.link));
    assert_true(option_of(socket, SO_RCVBUF) >= buffer_granted(SO_RCVBUF, 4 << 20));
    assert_true(option_of(socket, SO_SNDBUF) >= buffer_granted(SO_SNDBUF, 4 << 20));
    assert_true(fcntl(socket, F_GETFD) & FD_CLOEXEC);
    link_destroy(server.link);
}

TEST(a_plain_socket_may_broadcast_has_a_large_buffer_and_is_not_passed_to_other_programs)
{
    Error error;
    int socket = udp_open(address_loopback(0), &error);
    assert_ok(socket != NONE);
    assert_true(option_of(socket, SO_BROADCAST));
    assert_true(option_of(socket, SO_RCVBUF) >= buffer_granted(SO_RCVBUF, 1 << 20));
    assert_true(fcntl(socket, F_GETFD) & FD_CLOEXEC);
    udp_close(socket);
}

TEST(a_datagram_that_is_too_large_is_received_as_nothing)
{
    static const uint8_t bytes[MAX_DATAGRAM + 1];
    Error error;
    int socket = udp_open(address_loopback(0), &error);
    assert_ok(socket != NONE);
    for (size_t size = MAX_DATAGRAM; size <= sizeof bytes; size++) {
        udp_send(socket, address_loopback(udp_port(socket)), (Bytes){bytes, size});
        Datagram datagram;
        assert_int_equal(udp_receive(socket, &datagram), size == MAX_DATAGRAM);
        assert_int_equal(datagram.size, size == MAX_DATAGRAM ? size : 0);
    }
    udp_close(socket);
}

TEST(listening_on_a_port_that_is_taken_names_the_port_and_the_cause)
{
    End server = open_server();
    Address address = address_loopback(link_port(server.link));
    Error error = {""};
    assert_fails_with(link_listen(address, 1, &error), "Address already in use");
    assert_contains(error.message, address_text(address).text);
    link_destroy(server.link);
}

TEST(running_out_of_descriptors_is_an_error_that_says_so)
{
    End server = open_server();
    Address address = address_loopback(link_port(server.link));
    Error errors[3] = {0};
    rlim_t usual = limit_descriptors(0);
    Link *link = link_dial(address, 0, 1, &(Peer *){NULL}, &errors[0]);
    Relay *relay = relay_create(address, (Impairment){0}, 1, &errors[1]);
    int socket = udp_open(address_loopback(0), &errors[2]);
    limit_descriptors(usual);

    assert_true(!link && !relay && socket == NONE);
    assert_contains(errors[0].message, "cannot open UDP socket");
    for (int i = 0; i < COUNT_OF(errors); i++)
        assert_contains(errors[i].message, "Too many open files");
    link_destroy(server.link);
}

TEST(a_listener_is_bound_to_its_own_address_and_answers_to_that_of_the_asker)
{
    Error error;
    End server = open_server();
    link_set_beacon(server.link, (Bytes){FULL, 1});
    Address own = address_loopback(link_port(server.link));
    struct sockaddr_in bound = {0};
    getsockname(link_socket(server.link), (struct sockaddr *)&bound, &(socklen_t){sizeof bound});
    assert_int_equal(bound.sin_addr.s_addr, own.host);

    int asker = udp_open((Address){inet_addr("127.0.0.2")}, &error);
    assert_ok(asker != NONE);
    BeaconDatagram query = beacon_query(1);
    udp_send(asker, own, (Bytes){query.data, query.size});
    poll_round(&server, 1);
    Datagram reply;
    assert_true(udp_receive(asker, &reply));
    assert_true(address_equals(reply.address, own));
    udp_close(asker);
    link_destroy(server.link);
}

RUN_TESTS(CASE(a_listener_starts_idle_with_large_buffers_and_is_not_passed_to_other_programs),
          CASE(a_plain_socket_may_broadcast_has_a_large_buffer_and_is_not_passed_to_other_programs),
          CASE(a_datagram_that_is_too_large_is_received_as_nothing),
          CASE(listening_on_a_port_that_is_taken_names_the_port_and_the_cause),
          CASE(running_out_of_descriptors_is_an_error_that_says_so),
          CASE(a_listener_is_bound_to_its_own_address_and_answers_to_that_of_the_asker))
