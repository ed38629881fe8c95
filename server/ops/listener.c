#include "ops/listener.h"

#include <event2/event.h>

static void wake(evutil_socket_t socket, short what, void *listener)
{
    (void)socket;
    (void)what;
    evconnlistener_enable(listener);
}

static void rest(struct evconnlistener *listener, void *context)
{
    (void)context;
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, wake, listener, &(struct timeval){.tv_sec = 1});
}

void listener_rest_on_errors(struct evconnlistener *listener)
{
    evconnlistener_set_error_cb(listener, rest);
}
