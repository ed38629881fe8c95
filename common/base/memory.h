/* Allocation that never returns NULL. Every size that comes from outside is checked against a limit first, so running
 * out of memory is not something that a caller can mend. */
#pragma once

#include "base/basics.h"

/* Zeroed. The pages of a large block cost nothing until they are written. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));

/* For a program that makes and frees many large, sparsely used blocks: call once, at its start. Otherwise glibc comes
 * to serve them from the heap, where zeroing touches every page. */
void memory_keep_blocks_lazy(void);

#define NEW(Type) ((Type *)memory_new(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_new((size_t)(count), sizeof(Type)))
