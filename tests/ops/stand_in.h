/* An HTTP server on loopback that holds each request until the test answers it. */
#pragma once

#include "link/udp.h"
#include "still_loop.h"

#include <event2/buffer.h>
#include <event2/http.h>

typedef struct StandIn {
    struct evhttp *http;
    uint16_t port;
    struct evhttp_request *request; /* NULL unless one is waiting */
} StandIn;

static inline void stand_in_hold(struct evhttp_request *request, void *context)
{
    StandIn *stand_in = context;
    assert_null(stand_in->request);
    stand_in->request = request;
}

static inline void stand_in_open(StandIn *stand_in, struct event_base *loop)
{
    *stand_in = (StandIn){evhttp_new(loop)};
    struct evhttp_bound_socket *bound = evhttp_bind_socket_with_handle(stand_in->http, "127.0.0.1", 0);
    assert_non_null(bound);
    stand_in->port = udp_port(evhttp_bound_socket_get_fd(bound));
    evhttp_set_gencb(stand_in->http, stand_in_hold, stand_in);
}

static inline void stand_in_answer(StandIn *stand_in, int status, const char *body)
{
    evbuffer_add(evhttp_request_get_output_buffer(stand_in->request), body, strlen(body));
    evhttp_send_reply(stand_in->request, status, "-", NULL);
    stand_in->request = NULL;
}
