#include "ops/listener.h"

#include <event2/event.h>
#include <sys/socket.h>

static Caller identify(int socket)
{
    struct stat status;
    return fstat(socket, &status) == 0 ? (Caller){socket, status.st_dev, status.st_ino} : (Caller){0};
}

void callers_add(Callers *callers, int socket)
{
    Caller *oldest = &callers->latest[callers->next];
    Caller now = identify(oldest->socket);
    if (oldest->inode && now.inode == oldest->inode && now.device == oldest->device)
        shutdown(oldest->socket, SHUT_RDWR);
    *oldest = identify(socket);
    callers->next = (callers->next + 1) % MAX_CALLERS;
}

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
