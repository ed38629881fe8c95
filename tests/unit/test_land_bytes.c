/* Packing land, and getting it back. */
#include "base/random.h"
#include "proto/land_bytes.h"
#include "support/arena.h"

/* Megabytes of it, since only then does zlib give back more in one step than it was handed. */
TEST(land_that_cannot_be_compressed_comes_back_whole)
{
    Terrain *noise = terrain_create(4096, 8192);
    for (size_t i = 0; i < terrain_plane_words(noise); i++)
        noise->planes[PLANE_LAND][i] = random_mix(i + 1);
    Buffer packed = {0};
    land_pack(noise, &packed);
    Error error;
    Terrain *unpacked = land_unpack(buffer_bytes(&packed), &error);
    assert_ok(unpacked);
    assert_same_land(unpacked, noise);
    terrain_destroy(unpacked);
    terrain_destroy(noise);
    buffer_destroy(&packed);
}

RUN_TESTS(CASE(land_that_cannot_be_compressed_comes_back_whole))
