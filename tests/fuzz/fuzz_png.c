/* PNG maps. The input is the file's start, and then a piece for each chunk: its name and its plain data. */
#include "files/picture_map.h"
#include "harness/target.h"
#include "harness/workout.h"

#include <arpa/inet.h>
#include <png.h>
#include <zlib.h>

enum {
    NAME_BYTES_OF_CHUNK = 4,
    LEAST_PIXEL_BYTES = 16 << 10, /* zeros make up the rest, so that a changed size often still decodes */
};

static void add_loose_chunk(Buffer *out, const char *name, const void *data, size_t size)
{
    begin_piece(out);
    buffer_append(out, name, NAME_BYTES_OF_CHUNK);
    buffer_append(out, data, size);
}

static void sow_picture(Sow *sow, uint8_t colour_type, uint8_t depth, uint8_t is_interlaced)
{
    static const uint8_t colours[] = {0, 0, 0, 200, 90, 10};
    static const uint8_t pixels[] = {1, 1, 0, 1, 2, 1, 0, 4, 3, 1, 1, 0};
    const uint8_t header[] = {0, 0, 0, 65, 0, 0, 0, 20, depth, colour_type, 0, 0, is_interlaced};
    Buffer seed = {0};
    buffer_append(&seed, "\x89PNG\r\n\x1a\n", 8);
    add_loose_chunk(&seed, "IHDR", header, sizeof header);
    if (colour_type == PNG_COLOR_TYPE_PALETTE)
        add_loose_chunk(&seed, "PLTE", colours, sizeof colours);
    if (!(colour_type & PNG_COLOR_MASK_ALPHA) && is_interlaced)
        add_loose_chunk(&seed, "tRNS", (uint8_t[6]){0}, colour_type == PNG_COLOR_TYPE_RGB ? 6 : 2);
    add_loose_chunk(&seed, "IDAT", pixels, sizeof pixels);
    add_loose_chunk(&seed, "IEND", "", 0);
    sow_buffer(sow, &seed);
}

void target_make_seeds(Sow *sow)
{
    static const uint8_t kinds[][2] = {
        {PNG_COLOR_TYPE_GRAY, 1}, {PNG_COLOR_TYPE_GRAY, 16},      {PNG_COLOR_TYPE_PALETTE, 4},
        {PNG_COLOR_TYPE_RGB, 8},  {PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {PNG_COLOR_TYPE_RGB_ALPHA, 16},
    };
    for (int i = 0; i < COUNT_OF(kinds); i++)
        for (uint8_t is_interlaced = 0; is_interlaced <= 1; is_interlaced++)
            sow_picture(sow, kinds[i][0], kinds[i][1], is_interlaced);
}

static void add_chunk(Buffer *png, Bytes piece)
{
    Buffer chunk = {0};
    buffer_append(&chunk, piece.data, piece.size);
    pad_to(&chunk, NAME_BYTES_OF_CHUNK);
    if (memcmp(chunk.data, "IDAT", NAME_BYTES_OF_CHUNK) == 0) {
        Buffer plain = chunk;
        pad_to(&plain, LEAST_PIXEL_BYTES);
        chunk = (Buffer){0};
        buffer_append(&chunk, plain.data, NAME_BYTES_OF_CHUNK);
        append_deflated(&chunk, bytes_after(buffer_bytes(&plain), NAME_BYTES_OF_CHUNK));
        buffer_destroy(&plain);
    }
    buffer_append(png, &(uint32_t){htonl((uint32_t)chunk.size - NAME_BYTES_OF_CHUNK)}, sizeof(uint32_t));
    buffer_append(png, chunk.data, chunk.size);
    buffer_append(png, &(uint32_t){htonl((uint32_t)crc32_z(0, chunk.data, chunk.size))}, sizeof(uint32_t));
    buffer_destroy(&chunk);
}

bool target_take(Bytes input)
{
    Buffer png = {0};
    Bytes start = next_piece(&input);
    buffer_append(&png, start.data, start.size);
    while (input.size)
        add_chunk(&png, next_piece(&input));
    Map map;
    bool is_read = picture_map_parse(&png, &map, &(Error){0});
    if (is_read)
        try_map(&map);
    buffer_destroy(&png);
    return is_read;
}
