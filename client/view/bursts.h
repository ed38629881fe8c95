/* How each kind of event looks. */
#pragma once

#include "view/effects.h"

void bursts_show(Effects *effects, const Frame *frame, const Event *event);
