/* ENet tells connections apart by address and two bits, so one that takes over a vanished player's port could be fed
 * what is still being sent to that player. Each datagram therefore carries its connection's random id. */
#pragma once

#include <enet/enet.h>
#include <stddef.h>

/* For a host's `checksum`. ENet puts the id in the checksum's place before it calls this, on sending and on receiving.
 */
enet_uint32 tag_of(const ENetBuffer *buffers, size_t count);

/* Where the tag is in a datagram that begins with this byte. The commands follow it. */
static inline size_t tag_offset(enet_uint8 first_byte)
{
    return first_byte << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader)
                                                                 : offsetof(ENetProtocolHeader, sentTime);
}
