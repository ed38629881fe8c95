/* What lies about on a map: mines, barrels and crates. Where there is no place for one, there simply is none. */
#pragma once

#include "rules/match.h"

/* After the units have been placed. */
void battlefield_furnish(const Match *match, Sim *sim);

void battlefield_maybe_drop_crate(const Match *match, Sim *sim);
