/* Bit streams. Going past the end sets `failed` and is otherwise harmless, so callers check once, when done. */
#pragma once

#include "base/buffer.h"

typedef struct BitWriter {
    uint8_t *data;
    size_t capacity; /* bytes */
    size_t position; /* bits; restoring an earlier copy of the writer takes back what came after it */
    bool failed;
} BitWriter;

typedef struct BitReader {
    Bytes bytes;
    size_t position; /* bits */
    bool failed;
} BitReader;

#define BIT_WRITER(array) ((BitWriter){.data = (array), .capacity = sizeof(array)})

static inline uint64_t bits_lowest(uint64_t value, int count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

/* `count` is 0 to 32. */
static inline void bits_write(BitWriter *writer, uint32_t value, int count)
{
    if (writer->position + (size_t)count > writer->capacity * 8) {
        writer->failed = true;
        return;
    }
    uint8_t *byte = writer->data + writer->position / 8;
    int used = (int)(writer->position % 8);
    uint64_t pending = bits_lowest(value, count) << used | (used ? bits_lowest(*byte, used) : 0);
    for (int left = used + count; left > 0; left -= 8, pending >>= 8)
        *byte++ = (uint8_t)pending;
    writer->position += (size_t)count;
}

static inline uint32_t bits_read(BitReader *reader, int count)
{
    if (reader->position + (size_t)count > reader->bytes.size * 8) {
        reader->failed = true;
        return 0;
    }
    size_t byte = reader->position / 8;
    int used = (int)(reader->position % 8);
    uint64_t gathered = 0;
    for (int shift = 0; shift < used + count; shift += 8)
        gathered |= (uint64_t)reader->bytes.data[byte++] << shift;
    reader->position += (size_t)count;
    return (uint32_t)bits_lowest(gathered >> used, count);
}

/* As few bits as the range needs. Writing clamps to the range; reading a value outside it fails. */
void bits_write_ranged(BitWriter *writer, int64_t value, int64_t low, int64_t high);
int64_t bits_read_ranged(BitReader *reader, int64_t low, int64_t high);

/* Any number, in fewer bits the smaller it is: `order` + 1 bits below 2^order (Exp-Golomb). */
void bits_write_small(BitWriter *writer, uint32_t value, int order);
uint32_t bits_read_small(BitReader *reader, int order);

/* All that has been written, with the last byte padded. */
Bytes bits_written(BitWriter *writer);

/* The whole bytes that follow what has been read. */
Bytes bits_unread(const BitReader *reader);
