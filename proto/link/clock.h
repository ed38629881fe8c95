/* The real time, for the outermost loops only: cores take time as an argument. */
#pragma once

#include "base/basics.h"

typedef int64_t Millis;

#define NEVER INT64_MAX

/* Monotonic, from no particular start. */
int64_t clock_now_ns(void);
Millis clock_now_ms(void);
void clock_sleep_ms(Millis duration);
