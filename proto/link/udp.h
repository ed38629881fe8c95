/* Plain datagrams, for what goes round ENet: discovery and the impaired link. Nothing here blocks. */
#pragma once

#include "base/buffer.h"
#include "link/address.h"

enum {
    MAX_DATAGRAM = 1500
};

typedef struct Datagram {
    Address address;
    size_t size;
    uint8_t data[MAX_DATAGRAM];
} Datagram;

/* Returns the socket, or NONE. */
int udp_open(Address address, Error *error);
void udp_close(int socket);
uint16_t udp_port(int socket);
void udp_send(int socket, Address to, Bytes bytes);
bool udp_receive(int socket, Datagram *datagram);
