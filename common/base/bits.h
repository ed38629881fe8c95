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

/* `count` is 0 to 32. */
void bits_write(BitWriter *writer, uint32_t value, int count);
uint32_t bits_read(BitReader *reader, int count);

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
