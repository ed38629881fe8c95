/* The first screen. */
#pragma once

#include "screens/screens.h"

void title_run(Screens *screens);
