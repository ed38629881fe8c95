#include "base/bits.h"

static int bits_needed(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

void bits_write_ranged(BitWriter *writer, int64_t value, int64_t low, int64_t high)
{
    bits_write(writer, (uint32_t)(clamp_int64(value, low, high) - low), bits_needed((uint64_t)(high - low)));
}

int64_t bits_read_ranged(BitReader *reader, int64_t low, int64_t high)
{
    int64_t value = low + bits_read(reader, bits_needed((uint64_t)(high - low)));
    if (value <= high)
        return value;
    reader->failed = true;
    return low;
}

void bits_write_small(BitWriter *writer, uint32_t value, int order)
{
    uint64_t shifted = value + (UINT64_C(1) << order);
    int width = bits_needed(shifted >> 1);
    int zeros = width - order;
    if (zeros + 1 + width <= 32) {
        bits_write(writer, (uint32_t)((shifted << 1 | 1) << zeros), zeros + 1 + width);
        return;
    }
    bits_write(writer, 0, zeros);
    bits_write(writer, 1, 1);
    bits_write(writer, (uint32_t)shifted, width);
}

uint32_t bits_read_small(BitReader *reader, int order)
{
    int width = order;
    while (!bits_read(reader, 1)) {
        if (++width > 32) {
            reader->failed = true;
            return 0;
        }
    }
    return (uint32_t)((UINT64_C(1) << width) + bits_read(reader, width) - (UINT64_C(1) << order));
}

Bytes bits_written(BitWriter *writer)
{
    bits_write(writer, 0, (int)((8 - writer->position % 8) % 8));
    return (Bytes){writer->data, writer->position / 8};
}

Bytes bits_unread(const BitReader *reader)
{
    return bytes_after(reader->bytes, (reader->position + 7) / 8);
}
