#include "base/buffer.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

uint8_t *buffer_reserve(Buffer *buffer, size_t size)
{
    if (!buffer->data || buffer->capacity - buffer->size < size) {
        buffer->capacity = buffer->size + buffer->size / 2 + size;
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    return buffer->data + buffer->size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    if (size == 0)
        return;
    memcpy(buffer_reserve(buffer, size), data, size);
    buffer->size += size;
}

void buffer_drop_front(Buffer *buffer, size_t size)
{
    if (size == 0)
        return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
}

void buffer_destroy(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
