#include "proto/keyframe.h"

#include "base/field_bits.h"
#include "proto/land_bytes.h"

typedef struct KeyframeHeader {
    Rules rules;
    Layout layout;
} KeyframeHeader;

static const Field HEADER_FIELDS[] = {
    {AT(KeyframeHeader, rules), GROUP(RULES_FIELDS)},
    {AT(KeyframeHeader, layout), GROUP(LAYOUT_FIELDS)},
    {0},
};

void keyframe_pack(const Rules *rules, const Map *map, Buffer *out)
{
    KeyframeHeader header = {*rules, map->layout};
    BitWriter writer = {.data = buffer_reserve(out, sizeof header), .capacity = sizeof header};
    fields_write(HEADER_FIELDS, &header, &writer);
    out->size += bits_written(&writer).size;
    land_pack(map->terrain, out);
}

bool keyframe_unpack(Bytes bytes, Rules *rules, Map *map, Error *error)
{
    KeyframeHeader header = {0};
    BitReader reader = {.bytes = bytes};
    if (!fields_read(HEADER_FIELDS, &header, &reader))
        return error_set(error, "the map's description is damaged");
    *map = (Map){.terrain = land_unpack(bits_unread(&reader), error), .layout = header.layout};
    if (!map->terrain)
        return false;
    if (!map_check(map, error)) {
        map_destroy(map);
        return false;
    }
    *rules = header.rules;
    return true;
}
