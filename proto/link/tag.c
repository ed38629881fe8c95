#include "link/tag.h"

#include <string.h>

enet_uint32 tag_of(const ENetBuffer *buffers, size_t count)
{
    (void)count;
    const enet_uint8 *header = buffers[0].data;
    enet_uint32 tag = 0;
    if (tag_offset(*header) + sizeof tag <= buffers[0].dataLength)
        memcpy(&tag, header + tag_offset(*header), sizeof tag);
    return tag;
}
