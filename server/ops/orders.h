/* What `ctl` can ask of a running server. A request is a JSON list of the words that were typed. */
#pragma once

#include "ops/daemon.h"

/* Whether the request names an order, with the words that it takes. */
bool orders_check(const json_t *request, Error *error);

void orders_obey(Daemon *daemon, Call *call, const json_t *request);
