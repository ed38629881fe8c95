/* /healthz, /readyz and /metrics. The loop that ticks the rooms answers them itself, so one that is stuck cannot seem
 * well: the request times out. */
#pragma once

#include "ops/metrics.h"

#include <event2/event.h>

typedef struct HttpServer HttpServer;

HttpServer *http_server_open(struct event_base *loop, Address address, const Server *server, const Meters *meters,
                             Error *error);
void http_server_close(HttpServer *http);
Address http_server_address(const HttpServer *http);
