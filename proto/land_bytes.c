#include "proto/land_bytes.h"

#include "base/bits.h"

#include <endian.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    HEADER_BYTES = 6,
    PLANE_BITS = 15,
    BATCH_WORDS = 2048, /* holds a few rows of the widest map */
    OUTPUT_PIECE = 1 << 14,
};

static void deflate_into(z_stream *stream, Bytes bytes, int flush, Buffer *out)
{
    stream->next_in = bytes.data;
    stream->avail_in = (uInt)bytes.size;
    do {
        stream->next_out = buffer_reserve(out, OUTPUT_PIECE);
        stream->avail_out = OUTPUT_PIECE;
        deflate(stream, flush);
        out->size += OUTPUT_PIECE - stream->avail_out;
    } while (stream->avail_out == 0);
}

static uint64_t word_above(const Terrain *terrain, int plane, int column, int y)
{
    return y ? *terrain_word(terrain, plane, column, y - 1) : 0;
}

static int batch_end(const Terrain *terrain, int top)
{
    return min_int(top + BATCH_WORDS / terrain->columns, terrain->height);
}

static void pack_plane(z_stream *stream, const Terrain *terrain, int plane, Buffer *out)
{
    for (int y = 0; y < terrain->height;) {
        uint64_t batch[BATCH_WORDS];
        size_t count = 0;
        for (int end = batch_end(terrain, y); y < end; y++)
            for (int column = 0; column < terrain->columns; column++)
                batch[count++] =
                    htole64(*terrain_word(terrain, plane, column, y) ^ word_above(terrain, plane, column, y));
        deflate_into(stream, (Bytes){(const uint8_t *)batch, count * sizeof(uint64_t)}, Z_NO_FLUSH, out);
    }
}

void land_pack(const Terrain *terrain, Buffer *out)
{
    BitWriter header = {.data = buffer_reserve(out, HEADER_BYTES), .capacity = HEADER_BYTES};
    bits_write(&header, (uint32_t)terrain->width, 16);
    bits_write(&header, (uint32_t)terrain->height, 16);
    bits_write(&header, terrain->used_planes, PLANE_BITS);
    bits_write(&header, terrain->is_walled, 1);
    out->size += HEADER_BYTES;

    z_stream stream = {0};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 12, 6, Z_RLE) != Z_OK)
        abort(); /* out of memory; going on would store land that cannot be read */
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (terrain_uses(terrain, plane))
            pack_plane(&stream, terrain, plane, out);
    deflate_into(&stream, (Bytes){0}, Z_FINISH, out);
    deflateEnd(&stream);
}

/* Keeps what the rest of the code relies on, whatever was sent: nothing past the right edge, and no material but where
 * there is land. Blank words are not written, so that a sparse plane stays cheap. */
static void unpack_row(Terrain *terrain, int plane, int y, const uint64_t *changes)
{
    bool is_material = plane != PLANE_LAND && plane < MATERIAL_COUNT;
    for (int column = 0; column < terrain->columns; column++) {
        uint64_t word = le64toh(changes[column]) ^ word_above(terrain, plane, column, y);
        word &= is_material ? *terrain_word(terrain, PLANE_LAND, column, y) : span_mask(column, 0, terrain->width - 1);
        if (word)
            *terrain_word(terrain, plane, column, y) = word;
    }
}

static bool unpack_plane(z_stream *stream, Terrain *terrain, int plane)
{
    for (int y = 0; y < terrain->height;) {
        uint64_t batch[BATCH_WORDS];
        int end = batch_end(terrain, y);
        stream->next_out = (uint8_t *)batch;
        stream->avail_out = (uInt)((size_t)((end - y) * terrain->columns) * sizeof(uint64_t));
        if (inflate(stream, Z_SYNC_FLUSH) < Z_OK || stream->avail_out != 0)
            return false;
        for (const uint64_t *row = batch; y < end; y++, row += terrain->columns)
            unpack_row(terrain, plane, y, row);
    }
    return true;
}

static bool unpack_planes(Bytes bytes, Terrain *terrain)
{
    z_stream stream = {.next_in = bytes.data, .avail_in = (uInt)bytes.size};
    bool is_whole = inflateInit(&stream) == Z_OK;
    for (int plane = 0; plane < PLANE_COUNT && is_whole; plane++)
        is_whole = !terrain_uses(terrain, plane) || unpack_plane(&stream, terrain, plane);

    uint8_t surplus = 0;
    stream.next_out = &surplus;
    stream.avail_out = 1;
    is_whole = is_whole && inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 1 && stream.avail_in == 0;
    inflateEnd(&stream);
    return is_whole;
}

Terrain *land_unpack(Bytes bytes, Error *error)
{
    BitReader header = {.bytes = bytes};
    int width = (int)bits_read(&header, 16);
    int height = (int)bits_read(&header, 16);
    uint32_t planes = bits_read(&header, PLANE_BITS);
    if (!terrain_check_size(width, height, error))
        return NULL;
    Terrain *terrain = terrain_create(width, height);
    terrain->used_planes = planes;
    terrain->is_walled = bits_read(&header, 1);
    if (!header.failed && planes >> PLANE_COUNT == 0 && terrain_uses(terrain, PLANE_LAND) &&
        unpack_planes(bits_unread(&header), terrain))
        return terrain;
    terrain_destroy(terrain);
    error_set(error, "the map's land is damaged");
    return NULL;
}
