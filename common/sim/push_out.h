/* Frees whatever new land has covered. */
#pragma once

#include "sim/world.h"

/* Each buried unit or body goes to the nearest free place, or is cut a pocket where it is if there is none close by. */
void push_out_buried(Sim *sim);
