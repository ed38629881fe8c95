#include "ops/control_socket.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/file.h"
#include "ops/json_text.h"
#include "ops/listener.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME "admin.sock"

enum {
    MAX_REQUEST_BYTES = 16 << 10,
    BACKLOG = 16,
};

static const struct timeval PATIENCE = {.tv_sec = 15};

/* Where the socket is. A socket's path has about a hundred bytes, so a longer one goes through the open folder. */
typedef struct Place {
    int folder;
    struct sockaddr_un address;
} Place;

struct Call {
    ControlSocket *control;
    struct bufferevent *stream;
    json_t *warnings; /* NULL until the request has come */
    LIST_ENTRY(Call) link;
};

struct ControlSocket {
    Place place;
    struct evconnlistener *listener;
    Callers callers;
    CallHandler *handler;
    void *context;
    LIST_HEAD(, Call) calls;
};

static bool place_open(Place *place, const char *data_dir)
{
    *place = (Place){open(data_dir, O_PATH | O_DIRECTORY | O_CLOEXEC), {.sun_family = AF_UNIX}};
    if (strlen(data_dir) + sizeof "/" SOCKET_NAME <= sizeof place->address.sun_path)
        TEXT_FORMAT(place->address.sun_path, "%s/" SOCKET_NAME, data_dir);
    else
        TEXT_FORMAT(place->address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME, place->folder);
    return place->folder >= 0;
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

static void end_call(Call *call)
{
    LIST_REMOVE(call, link);
    bufferevent_free(call->stream);
    json_decref(call->warnings);
    free(call);
}

static void take_trouble(struct bufferevent *stream, short what, void *call)
{
    (void)stream;
    (void)what;
    end_call(call);
}

static void take_sent(struct bufferevent *stream, void *call)
{
    (void)stream;
    end_call(call);
}

/* Until it is answered the stream reports nothing, so the call stays valid even if the caller has gone. */
static void take_request(struct bufferevent *stream, void *context)
{
    Call *call = context;
    char *line = evbuffer_readln(bufferevent_get_input(stream), NULL, EVBUFFER_EOL_LF);
    if (!line && evbuffer_get_length(bufferevent_get_input(stream)) < MAX_REQUEST_BYTES)
        return;
    bufferevent_disable(stream, EV_READ);
    bufferevent_setcb(stream, NULL, NULL, NULL, NULL);
    call->warnings = json_array();
    json_t *request = line ? json_loads(line, 0, NULL) : NULL;
    call->control->handler(call->control->context, call, request);
    json_decref(request);
    free(line);
}

static void take_connection(struct evconnlistener *listener, evutil_socket_t socket, struct sockaddr *address,
                            int length, void *context)
{
    (void)address;
    (void)length;
    Call *call = NEW(Call);
    call->control = context;
    callers_add(&call->control->callers, socket);
    call->stream = bufferevent_socket_new(evconnlistener_get_base(listener), socket, BEV_OPT_CLOSE_ON_FREE);
    LIST_INSERT_HEAD(&call->control->calls, call, link);
    bufferevent_setcb(call->stream, take_request, NULL, take_trouble, call);
    bufferevent_set_timeouts(call->stream, &PATIENCE, &PATIENCE);
    bufferevent_enable(call->stream, EV_READ);
}

/* Nobody can connect before it listens, and by then it is the owner's alone. */
static bool listen_privately(int socket, const struct sockaddr_un *address)
{
    unlink(address->sun_path);
    return bind(socket, (const struct sockaddr *)address, sizeof *address) == 0 &&
           chmod(address->sun_path, S_IRUSR | S_IWUSR) == 0 && listen(socket, BACKLOG) == 0;
}

ControlSocket *control_socket_open(struct event_base *loop, const char *data_dir, CallHandler *handler, void *context,
                                   Error *error)
{
    Place place = {NONE};
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || !place_open(&place, data_dir) || !listen_privately(descriptor, &place.address)) {
        error_set(error, "cannot open %s/" SOCKET_NAME ", so ctl will not work: %s", data_dir, strerror(errno));
        close_if_open(descriptor);
        close_if_open(place.folder);
        return NULL;
    }
    ControlSocket *control = NEW(ControlSocket);
    *control = (ControlSocket){place, .handler = handler, .context = context};
    control->listener = evconnlistener_new(loop, take_connection, control,
                                           LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, descriptor);
    listener_rest_on_errors(control->listener);
    return control;
}

void control_socket_close(ControlSocket *control)
{
    if (!control)
        return;
    for (Call *call = LIST_FIRST(&control->calls), *next; call; call = next) {
        next = LIST_NEXT(call, link);
        end_call(call);
    }
    evconnlistener_free(control->listener);
    unlink(control->place.address.sun_path);
    close(control->place.folder);
    free(control);
}

bool control_socket_is_busy(const ControlSocket *control)
{
    for (const Call *call = control ? LIST_FIRST(&control->calls) : NULL; call; call = LIST_NEXT(call, link))
        if (call->warnings)
            return true;
    return false;
}

static void send_answer(Call *call, const char *key, json_t *value)
{
    if (call) {
        json_t *answer = json_pack("{s:O, s:O}", key, value, "warnings", call->warnings);
        char *line = json_dumps(answer, JSON_COMPACT);
        bufferevent_setcb(call->stream, NULL, take_sent, take_trouble, call);
        evbuffer_add_printf(bufferevent_get_output(call->stream), "%s\n", line);
        free(line);
        json_decref(answer);
    }
    json_decref(value);
}

void call_answer(Call *call, json_t *result)
{
    send_answer(call, "result", result);
}

void call_fail(Call *call, const Error *error)
{
    send_answer(call, "error", json_text(error->message));
}

void call_warn(Call *call, const char *warning)
{
    if (call)
        json_array_append_new(call->warnings, json_text(warning));
}

static bool explain_silence(const char *data_dir, Error *error)
{
    if (errno == ENOENT || errno == ECONNREFUSED)
        return error_set(error, "no server is running on %s; give its folder with --data-dir", data_dir);
    return error_set(error, "cannot open %s/" SOCKET_NAME ": %s%s", data_dir, strerror(errno),
                     errno == EACCES ? "; run this as the server's user" : "");
}

static size_t receive(void *buffer, size_t size, void *socket)
{
    return (size_t)read(*(const int *)socket, buffer, size);
}

json_t *control_socket_ask(const char *data_dir, const json_t *request, Error *error)
{
    Place place = {NONE};
    json_t *answer = NULL;
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || !place_open(&place, data_dir) ||
        setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &PATIENCE, sizeof PATIENCE) != 0 ||
        setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &PATIENCE, sizeof PATIENCE) != 0 ||
        connect(descriptor, (const struct sockaddr *)&place.address, sizeof place.address) != 0)
        explain_silence(data_dir, error);
    else if (json_dumpfd(request, descriptor, JSON_COMPACT) != 0 || write(descriptor, "\n", 1) != 1 ||
             !(answer = json_load_callback(receive, &descriptor, JSON_DISABLE_EOF_CHECK, NULL)))
        error_set(error, "the server on %s did not answer; see its log", data_dir);
    close_if_open(descriptor);
    close_if_open(place.folder);
    return answer;
}
