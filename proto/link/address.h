/* IPv4 addresses with a port. ENet has no IPv6. */
#pragma once

#include "base/error.h"

enum {
    DEFAULT_PORT = 27850,
    MAX_HOST_NAME = 256,
};

typedef struct Address {
    uint32_t host; /* in network byte order; 0 is any */
    uint16_t port;
} Address;

/* The hosts whose first bits are those of `host`. With 32 bits it is one host. */
typedef struct HostRange {
    uint32_t host;
    int32_t bits;
} HostRange;

typedef struct AddressText {
    char text[24];
} AddressText;

/* Splits "HOST" or "HOST:PORT". The port is left alone if none is given. */
bool address_split(const char *text, char host[MAX_HOST_NAME], uint16_t *port, Error *error);

/* Looks the name up, which may block for seconds. */
bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error);

Address address_loopback(uint16_t port);
AddressText address_text(Address address);
AddressText address_host_text(uint32_t host);

/* Reads "A.B.C.D", "A.B.C.D/BITS" or "A.B.C.D:PORT", and looks no name up. The port is 0 if none is given. */
bool host_range_parse(const char *text, HostRange *range, uint16_t *port);
bool host_range_covers(HostRange range, uint32_t host);
AddressText host_range_text(HostRange range);

static inline bool address_equals(Address a, Address b)
{
    return a.host == b.host && a.port == b.port;
}
