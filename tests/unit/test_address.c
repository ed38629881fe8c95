/* Addresses as people type them. */
#include "link/address.h"
#include "support/check.h"

#include <arpa/inet.h>
#include <netdb.h>

static int answers_unfreed;

/* Stands in for the C library's, so that no name server is asked. It knows one name. */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *req, struct addrinfo **pai)
{
    static struct sockaddr_in address;
    static struct addrinfo answer = {.ai_addr = (struct sockaddr *)&address};
    (void)service;
    if (strcmp(name, "den.test") != 0 || req->ai_family != AF_INET)
        return EAI_NONAME;
    address.sin_addr.s_addr = inet_addr("192.0.2.7");
    *pai = &answer;
    answers_unfreed++;
    return 0;
}

void freeaddrinfo(struct addrinfo *ai)
{
    answers_unfreed -= ai != NULL;
}

TEST(a_name_is_resolved_with_the_port_that_follows_it_or_else_the_default)
{
    Address address = {0};
    Error error;
    assert_ok(address_resolve("den.test", 1234, &address, &error));
    assert_string_equal(address_text(address).text, "192.0.2.7:1234");
    assert_ok(address_resolve("den.test:65535", 1234, &address, &error));
    assert_string_equal(address_text(address).text, "192.0.2.7:65535");
    assert_int_equal(answers_unfreed, 0);
}

TEST(an_address_that_cannot_be_used_says_why)
{
    static const char *const cases[][2] = {
        {"lair.test", "cannot find the host 'lair.test'"},
        {"2001:db8::1", "IPv6 is not supported"},
        {":1234", "names no host"},
        {"den.test:65536", "the port: '65536' is not"},
    };
    Error error;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_fails_with(address_resolve(cases[i][0], 1234, &(Address){0}, &error), cases[i][1]);
}

TEST(addresses_are_equal_only_in_both_host_and_port)
{
    assert_true(address_equals((Address){1, 2}, (Address){1, 2}));
    assert_false(address_equals((Address){1, 2}, (Address){3, 2}));
    assert_false(address_equals((Address){1, 2}, (Address){1, 3}));
}

RUN_TESTS(CASE(a_name_is_resolved_with_the_port_that_follows_it_or_else_the_default),
          CASE(an_address_that_cannot_be_used_says_why), CASE(addresses_are_equal_only_in_both_host_and_port))
