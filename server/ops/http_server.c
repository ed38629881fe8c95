#include "ops/http_server.h"

#include "base/memory.h"
#include "link/udp.h"
#include "ops/listener.h"
#include "server/admin.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEADER_BYTES = 8 << 10,
    MAX_UNREAD_BYTES = 2 * MAX_HEADER_BYTES,
    PATIENCE_SECONDS = 10,
};

struct HttpServer {
    struct evhttp *http;
    Address address;
    const Server *server;
    const Meters *meters;
    struct evconnlistener *listener;
    Callers callers;
    struct bufferevent *newcomer; /* held until it has been counted */
    struct event *counting;
};

/* Returns the status. */
static int write_page(const HttpServer *http, const char *path, struct evbuffer *body)
{
    const Server *server = http->server;
    if (strcmp(path, "/healthz") == 0) {
        evbuffer_add_printf(body, "ok\n");
        return HTTP_OK;
    }
    if (strcmp(path, "/readyz") == 0) {
        evbuffer_add_printf(body, "%s\n", admin_state_name(server));
        return server->is_draining || server->is_stopping ? HTTP_SERVUNAVAIL : HTTP_OK;
    }
    if (strcmp(path, "/metrics") == 0) {
        metrics_write(body, server, http->meters);
        return HTTP_OK;
    }
    evbuffer_add_printf(body, "There are only /healthz, /readyz and /metrics.\n");
    return HTTP_NOTFOUND;
}

static void answer(struct evhttp_request *request, void *http)
{
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    struct evbuffer *body = evhttp_request_get_output_buffer(request);
    int status = write_page(http, path ? path : "", body);
    /* libevent would send it even so. */
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD)
        evbuffer_drain(body, evbuffer_get_length(body));
    evhttp_send_reply(request, status, NULL, NULL);
}

static void count_newcomer(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    HttpServer *http = context;
    if (!http->newcomer)
        return;
    callers_add(&http->callers, bufferevent_getfd(http->newcomer));
    bufferevent_decref(http->newcomer);
    http->newcomer = NULL;
    evconnlistener_enable(http->listener);
}

/* libevent holds all that comes while an answer waits to be sent, and all of a chunk's size line. A high watermark is
 * no cure: if the parser wants more at the mark, libevent calls it for ever, and sees neither a timeout nor the end. */
static void limit_unread(struct evbuffer *input, const struct evbuffer_cb_info *change, void *stream)
{
    (void)change;
    if (evbuffer_get_length(input) > MAX_UNREAD_BYTES)
        bufferevent_trigger_event(stream, BEV_EVENT_READING | BEV_EVENT_EOF, BEV_TRIG_DEFER_CALLBACKS);
}

/* libevent 2.1 has no limit on connections, and gives the stream its socket only after this. The listener waits until
 * that has been counted, so each turn of the loop takes one caller, and reads the earlier ones before they give way. */
static struct bufferevent *open_stream(struct event_base *loop, void *context)
{
    HttpServer *http = context;
    count_newcomer(NONE, 0, http);
    http->newcomer = bufferevent_socket_new(loop, NONE, 0);
    bufferevent_incref(http->newcomer);
    evbuffer_add_cb(bufferevent_get_input(http->newcomer), limit_unread, http->newcomer);
    evconnlistener_disable(http->listener);
    event_active(http->counting, EV_TIMEOUT, 0);
    return http->newcomer;
}

HttpServer *http_server_open(struct event_base *loop, Address address, const Server *server, const Meters *meters,
                             Error *error)
{
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {address.host}};
    struct evconnlistener *listener =
        evconnlistener_new_bind(loop, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE, -1,
                                (const struct sockaddr *)&place, sizeof place);
    if (!listener) {
        error_set(error, "cannot open HTTP %s: %s; set http to another ADDRESS:PORT, or to off",
                  address_text(address).text, strerror(errno));
        return NULL;
    }
    HttpServer *http = NEW(HttpServer);
    *http = (HttpServer){
        evhttp_new(loop), {address.host, udp_port(evconnlistener_get_fd(listener))}, server, meters, listener};
    http->counting = evtimer_new(loop, count_newcomer, http);
    evhttp_set_allowed_methods(http->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http->http, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(http->http, 0);
    evhttp_set_timeout(http->http, PATIENCE_SECONDS);
    evhttp_set_default_content_type(http->http, "text/plain; version=0.0.4; charset=utf-8");
    evhttp_set_bevcb(http->http, open_stream, http);
    evhttp_set_gencb(http->http, answer, http);
    evhttp_bind_listener(http->http, listener);
    listener_rest_on_errors(listener);
    return http;
}

void http_server_close(HttpServer *http)
{
    if (!http)
        return;
    count_newcomer(NONE, 0, http);
    event_free(http->counting);
    evhttp_free(http->http);
    free(http);
}

Address http_server_address(const HttpServer *http)
{
    return http->address;
}
