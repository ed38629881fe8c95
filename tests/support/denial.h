/* Has the system deny this process what it usually allows. */
#pragma once

#include "base/buffer.h"
#include "support/check.h"

#include <sys/resource.h>

/* From now on the modes of files bind this process and the programs that it starts, even if it is root's. */
void heed_file_modes(void);

int open_descriptors(void);

/* Returns the limit that there was. */
rlim_t limit_descriptors(rlim_t most);

/* A copy, of a page at most, past whose end nothing can be read. Good until the next call. */
uint8_t *copy_before_a_fence(Bytes bytes);
