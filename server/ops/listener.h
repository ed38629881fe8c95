/* Stream sockets that take connections. */
#pragma once

#include <event2/listener.h>

/* While the process is out of descriptors, libevent would try to accept again and again at once. This makes it rest. */
void listener_rest_on_errors(struct evconnlistener *listener);
