#include "link/address.h"

#include "base/field_text.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <string.h>

bool address_split(const char *text, char host[MAX_HOST_NAME], uint16_t *port, Error *error)
{
    static const Field port_field = {.size = sizeof(int32_t), RANGE(0, UINT16_MAX)};
    const char *colon = strchr(text, ':');
    if (colon != strrchr(text, ':'))
        return error_set(error, "'%.80s': IPv6 is not supported; use a name or an IPv4 address", text);
    text_format(host, MAX_HOST_NAME, "%.*s", (int)strcspn(text, ":"), text);
    if (*host == '\0')
        return error_set(error, "'%.80s' names no host", text);
    int32_t number = *port;
    if (colon && !field_parse(&port_field, &number, colon + 1, error))
        return error_locate(error, "the port");
    *port = (uint16_t)number;
    return true;
}

bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error)
{
    char host[MAX_HOST_NAME];
    address->port = default_port;
    if (!address_split(text, host, &address->port, error))
        return false;
    struct addrinfo *found = NULL;
    int status = getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, &found);
    if (status != 0)
        return error_set(error, "cannot find the host '%.80s' (%s); check its spelling and your connection", host,
                         gai_strerror(status));
    address->host = ((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr;
    freeaddrinfo(found);
    return true;
}

Address address_loopback(uint16_t port)
{
    return (Address){htonl(INADDR_LOOPBACK), port};
}

AddressText address_host_text(uint32_t host)
{
    AddressText out;
    inet_ntop(AF_INET, &host, out.text, sizeof out.text);
    return out;
}

AddressText address_text(Address address)
{
    AddressText out = address_host_text(address.host);
    TEXT_APPEND(out.text, ":%u", address.port);
    return out;
}

static uint32_t mask_of(int bits)
{
    return bits ? htonl(UINT32_MAX << (32 - bits)) : 0;
}

bool host_range_parse(const char *text, HostRange *range, uint16_t *port)
{
    static const Field bits_field = {AT(HostRange, bits), RANGE(0, 32)};
    static const Field port_field = {AT(Address, port), RANGE(1, UINT16_MAX)};
    const char *mark = text + strcspn(text, "/:");
    AddressText host;
    TEXT_FORMAT(host.text, "%.*s", (int)(mark - text), text);
    Address address = {0};
    Error error;
    range->bits = 32;
    if (inet_pton(AF_INET, host.text, &address.host) != 1 ||
        (*mark == '/' && !field_parse(&bits_field, range, mark + 1, &error)) ||
        (*mark == ':' && !field_parse(&port_field, &address, mark + 1, &error)))
        return false;
    range->host = address.host & mask_of(range->bits);
    *port = address.port;
    return true;
}

bool host_range_covers(HostRange range, uint32_t host)
{
    return (host & mask_of(range.bits)) == range.host;
}

AddressText host_range_text(HostRange range)
{
    AddressText out = address_host_text(range.host);
    if (range.bits < 32)
        TEXT_APPEND(out.text, "/%d", range.bits);
    return out;
}
