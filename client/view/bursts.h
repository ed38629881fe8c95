/* How each kind of event looks. */
#pragma once

#include "view/effects.h"

enum {
    LARGEST_BLAST_SHOWN = 100 /* a radius that no weapon reaches */
};

void bursts_show(Effects *effects, const Frame *frame, const Event *event);

/* Gets ready for the blasts of the shells that are about, and of the weapon in hand. */
void bursts_foresee(const Frame *frame);
