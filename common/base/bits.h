/* Bit streams. Going past the end sets `failed` and is otherwise harmless, so callers check once, when done. */
#pragma once

#include "base/buffer.h"

#include <endian.h>
#include <string.h>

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

/* `count` is 0 to 32. Up to 8 bytes past what has been written may be zeroed, within the capacity. */
static inline void bits_write(BitWriter *writer, uint32_t value, int count)
{
    size_t position = writer->position;
    if (position + (size_t)count > writer->capacity * 8) {
        writer->failed = true;
        return;
    }
    uint8_t *byte = writer->data + position / 8;
    size_t room = writer->capacity - position / 8;
    int used = (int)(position % 8);
    uint64_t word = htole64(bits_lowest(value, count) << used | (used ? bits_lowest(*byte, used) : 0));
    /* A copy of constant size is one store, where a loop over the bytes is a branch that cannot be foreseen. */
    if (room >= sizeof word)
        memcpy(byte, &word, sizeof word);
    else if (room)
        memcpy(byte, &word, room);
    writer->position = position + (size_t)count;
}

static inline uint32_t bits_read(BitReader *reader, int count)
{
    size_t position = reader->position;
    if (position + (size_t)count > reader->bytes.size * 8) {
        reader->failed = true;
        return 0;
    }
    size_t room = reader->bytes.size - position / 8;
    uint64_t word = 0;
    if (room >= sizeof word) {
        memcpy(&word, reader->bytes.data + position / 8, sizeof word);
        word = le64toh(word);
    } else {
        for (size_t i = 0; i < room; i++)
            word |= (uint64_t)reader->bytes.data[position / 8 + i] << 8 * i;
    }
    reader->position = position + (size_t)count;
    return (uint32_t)bits_lowest(word >> position % 8, count);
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
