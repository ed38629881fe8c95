/* The frame loop. */
#pragma once

#include "screens/screens.h"

/* One turn of it, including the wait for the next. Returns whether to go on. */
bool loop_turn(Screens *screens, int64_t *due_ns);
