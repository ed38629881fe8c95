/* Errors are values that carry a message for the user. */
#pragma once

#include "base/basics.h"

typedef struct Error {
    char message[512];
} Error;

/* Sets the message and returns false, so that a function can end with `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Puts where it happened in front of the message, as "place: message". Returns false. */
bool error_locate(Error *error, const char *format, ...) PRINTF_LIKE(2);
