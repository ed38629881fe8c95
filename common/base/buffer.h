/* Runs of bytes: Bytes borrows them, and Buffer owns and grows them. A zeroed Buffer is empty and ready. */
#pragma once

#include "base/basics.h"

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* Returns room for at least `size` more bytes. The caller adds what it used to buffer->size. */
uint8_t *buffer_reserve(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_drop_front(Buffer *buffer, size_t size);

/* Leaves the buffer empty and ready again. */
void buffer_destroy(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}

static inline Bytes bytes_after(Bytes bytes, size_t skipped)
{
    return skipped < bytes.size ? (Bytes){bytes.data + skipped, bytes.size - skipped} : (Bytes){bytes.data, 0};
}
