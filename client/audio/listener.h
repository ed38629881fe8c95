/* Works out what a frame sounds like, from its events and from how its view differs from the last. */
#pragma once

#include "audio/cues.h"
#include "view/frame.h"

/* Starts zeroed. */
typedef struct Listener {
    bool has_begun;
    int32_t match_serial;
    View before; /* a record outlasts what it was of, so that the dead still have a team */
    Random random;
} Listener;

Cues listener_follow(Listener *listener, const Frame *frame);
