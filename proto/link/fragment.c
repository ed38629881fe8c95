#include "link/fragment.h"

#include "link/tag.h"

bool datagram_holds_fragment(Bytes datagram)
{
    if (datagram.size < sizeof(ENetProtocolHeader))
        return false;
    size_t at = tag_offset(datagram.data[0]) + sizeof(enet_uint32);
    while (at < datagram.size) {
        enet_uint8 command = datagram.data[at] & ENET_PROTOCOL_COMMAND_MASK;
        if (command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT || command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)
            return true;
        if (command == ENET_PROTOCOL_COMMAND_NONE || command >= ENET_PROTOCOL_COMMAND_COUNT)
            return false;
        at += enet_protocol_command_size(command);
        /* Each command that carries data ends with the length of it. */
        bool has_data = command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
                        command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
                        command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED;
        if (has_data && at <= datagram.size)
            at += (size_t)(datagram.data[at - 2] << 8 | datagram.data[at - 1]);
    }
    return false;
}
