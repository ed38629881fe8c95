/* A fuzz target is a file that defines the first two of these. tools/fuzz.sh runs it under libFuzzer. In an ordinary
 * build it becomes a test that takes its own seeds, or the files that it is given. */
#pragma once

#include "base/buffer.h"
#include "support/check.h"

typedef void Sow(Bytes seed);

void target_make_seeds(Sow *sow);

/* Returns whether the input got past the parser, as each seed must. */
bool target_take(Bytes input);

/* Each file that matches a pattern under the source folder. */
void sow_files(Sow *sow, const char *pattern);

/* Frees the buffer. */
void sow_buffer(Sow *sow, Buffer *seed);

/* A copy that ends in a NUL, to be freed. */
char *text_of_input(Bytes input);

/* Splits off what comes before the next mark. Unlike a length, a mark survives an insertion. */
Bytes next_piece(Bytes *rest);
void begin_piece(Buffer *out);

void append_deflated(Buffer *out, Bytes plain);

/* Adds zeros until it has this size. */
void pad_to(Buffer *buffer, size_t size);
