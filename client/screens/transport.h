/* A replay's controls: its timeline, pause, speed and the camera. */
#pragma once

#include "screens/cinema.h"

static const float TRANSPORT_HEIGHT = 78;

/* Returns whether the player wants to leave. */
bool transport_run(Cinema *cinema, App *app);
