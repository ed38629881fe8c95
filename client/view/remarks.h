/* What units have to say about being hurt. */
#pragma once

#include "view/effects.h"

/* `event` is an EVENT_HURT. At most one unit speaks at a time, and only where teams take turns. */
void remarks_react(Effects *effects, const Frame *frame, const Event *event);
