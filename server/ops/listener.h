/* Stream sockets that take connections. */
#pragma once

#include <event2/listener.h>
#include <sys/stat.h>

enum {
    MAX_CALLERS = 64
};

/* A descriptor, and how to tell whether it has since been closed and used for something else. */
typedef struct Caller {
    int socket;
    dev_t device;
    ino_t inode;
} Caller;

/* The latest connections to one listener. A zeroed Callers is empty and ready. */
typedef struct Callers {
    Caller latest[MAX_CALLERS];
    int next;
} Callers;

/* Hangs up on the one that came MAX_CALLERS before, if it is still open; its stream sees the end and closes it. The
 * oldest gives way, so idle callers can neither use up the descriptors nor keep a newcomer out. */
void callers_add(Callers *callers, int socket);

/* While the process is out of descriptors, libevent would try to accept again and again at once. This makes it rest. */
void listener_rest_on_errors(struct evconnlistener *listener);
