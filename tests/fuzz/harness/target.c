#include "harness/target.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/kept.h"

#include <glob.h>
#include <zlib.h>

static const uint8_t MARK[] = {0xf7, 'C', 'U', 'T'};

void sow_buffer(Sow *sow, Buffer *seed)
{
    sow(buffer_bytes(seed));
    buffer_destroy(seed);
}

void sow_files(Sow *sow, const char *pattern)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/%s", SOURCES, pattern);
    glob_t found;
    assert_int_equal(glob(path, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Buffer bytes = bytes_of_file(found.gl_pathv[i]);
        sow_buffer(sow, &bytes);
    }
    globfree(&found);
}

char *text_of_input(Bytes input)
{
    return memcpy(memory_new(input.size + 1, 1), input.data, input.size);
}

Bytes next_piece(Bytes *rest)
{
    const uint8_t *mark = memmem(rest->data, rest->size, MARK, sizeof MARK);
    Bytes piece = {rest->data, mark ? (size_t)(mark - rest->data) : rest->size};
    *rest = bytes_after(*rest, piece.size + sizeof MARK);
    return piece;
}

void begin_piece(Buffer *out)
{
    buffer_append(out, MARK, sizeof MARK);
}

void append_deflated(Buffer *out, Bytes plain)
{
    uLongf size = compressBound(plain.size);
    assert_int_equal(compress2(buffer_reserve(out, size), &size, plain.data, plain.size, Z_NO_COMPRESSION), Z_OK);
    out->size += size;
}

void pad_to(Buffer *buffer, size_t size)
{
    if (buffer->size >= size)
        return;
    memset(buffer_reserve(buffer, size - buffer->size), 0, size - buffer->size);
    buffer->size = size;
}
