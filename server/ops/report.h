/* What `ctl` shows of a server: an object, or a list of objects that all have the same keys. */
#pragma once

#include "ops/metrics.h"

#include <jansson.h>

json_t *report_status(const Server *server, const Meters *meters);
json_t *report_rooms(const Server *server, const Meters *meters);
json_t *report_players(const Server *server, const Meters *meters);
json_t *report_bans(const Server *server, const Meters *meters);
