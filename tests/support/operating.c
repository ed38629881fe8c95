#include "support/operating.h"

#include "base/text.h"

#include <netinet/in.h>

HostRange range_of(const char *text)
{
    HostRange range;
    assert_true(host_range_parse(text, &range, &(uint16_t){0}));
    return range;
}

int call_at(Address address)
{
    int caller = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in place = {AF_INET, htons(address.port), {address.host}};
    assert_int_equal(connect(caller, (const struct sockaddr *)&place, sizeof place), 0);
    return caller;
}

int hold_port(uint32_t host)
{
    int held = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr = {host}};
    assert_int_equal(bind(held, (const struct sockaddr *)&place, sizeof place), 0);
    return held;
}

double metric(const char *page, const char *name)
{
    char start[128];
    TEXT_FORMAT(start, "\n%s ", name);
    assert_contains(page, start);
    return strtod(strstr(page, start) + strlen(start), NULL);
}
