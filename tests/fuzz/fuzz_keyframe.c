/* Keyframes, which are also how a map is uploaded. The input is a keyframe as it is, or three pieces: its rules and
 * layout, the land's header, and the land's plain words. */
#include "harness/sample.h"
#include "harness/target.h"
#include "harness/workout.h"
#include "proto/keyframe.h"
#include "proto/land_bytes.h"

#include <zlib.h>

enum {
    LAND_HEADER_BYTES = 6,
    MOST_LAND_BYTES = 256 << 10,
    SEED_WORDS_BYTES = 12000,
};

static void sow_loosely(Sow *sow, Bytes keyframe, const Terrain *terrain)
{
    Buffer land = {0};
    Buffer seed = {0};
    land_pack(terrain, &land);
    buffer_append(&seed, keyframe.data, keyframe.size - land.size);
    begin_piece(&seed);
    buffer_append(&seed, land.data, LAND_HEADER_BYTES);
    begin_piece(&seed);
    uLongf size = SEED_WORDS_BYTES;
    uncompress(buffer_reserve(&seed, size), &size, land.data + LAND_HEADER_BYTES, land.size - LAND_HEADER_BYTES);
    seed.size += size;
    sow_buffer(sow, &seed);
    buffer_destroy(&land);
}

/* Play at the far corner of a map as long as any can be, where sums come nearest to overflowing. */
static void sow_strip(Sow *sow, int width, int height)
{
    Map map = {terrain_create(width, height), {NO_WATER, .spawn_count = 1, .spawns = {{width - 16, height - 16}}}};
    map.layout.zones[map.layout.zone_count++] = (Zone){ZONE_GOAL, {0, 0, 8, 8}};
    map.terrain->used_planes = 1 << PLANE_LAND;
    Rules rules = lively_rules("race");
    Buffer keyframe = {0};
    keyframe_pack(&rules, &map, &keyframe);
    sow_buffer(sow, &keyframe);
    map_destroy(&map);
}

void target_make_seeds(Sow *sow)
{
    sow_strip(sow, MAX_TERRAIN_SIDE, 32);
    sow_strip(sow, 32, MAX_TERRAIN_SIDE);
    Map map = small_map();
    const char *name = NULL;
    for (int i = 0; sample_preset(i, &name); i++) {
        Rules rules = lively_rules(name);
        Buffer keyframe = {0};
        keyframe_pack(&rules, &map, &keyframe);
        sow_loosely(sow, buffer_bytes(&keyframe), map.terrain);
        sow_buffer(sow, &keyframe);
    }
    map_destroy(&map);
}

/* Cuts or pads the words to the size that the header calls for. */
static void add_land(Buffer *keyframe, Bytes header, Bytes words)
{
    BitReader reader = {header};
    size_t row = (bits_read(&reader, 16) + (size_t)63) / 64 * sizeof(uint64_t);
    size_t plane = row * bits_read(&reader, 16);
    size_t size = min_size(plane * (size_t)__builtin_popcount(bits_read(&reader, 15)), MOST_LAND_BYTES);
    Buffer plain = {0};
    buffer_append(&plain, words.data, min_size(words.size, size));
    pad_to(&plain, size);
    buffer_append(keyframe, header.data, header.size);
    append_deflated(keyframe, buffer_bytes(&plain));
    buffer_destroy(&plain);
}

bool target_take(Bytes input)
{
    Buffer keyframe = {0};
    Bytes start = next_piece(&input);
    buffer_append(&keyframe, start.data, start.size);
    if (input.size) {
        Bytes header = next_piece(&input);
        add_land(&keyframe, header, input);
    }
    Rules rules;
    Map map;
    bool is_read = keyframe_unpack(buffer_bytes(&keyframe), &rules, &map, &(Error){0});
    if (is_read) {
        work_out_map(&map, &rules, 30, keyframe.size);
        map_destroy(&map);
    }
    buffer_destroy(&keyframe);
    return is_read;
}
