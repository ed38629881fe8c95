#include "ops/http_client.h"

#include "base/memory.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ANSWER_BYTES = 1 << 20
};

struct HttpClient {
    struct evhttp_connection *connection;
    Address address;
    HttpAnswer *answer;
    void *context;
    struct timeval timeout;
    struct event *deadline;         /* libevent's own timeout starts again with each byte */
    struct evhttp_request *request; /* valid while the deadline is pending */
};

static void take_answer(struct evhttp_request *request, void *context)
{
    const HttpClient *client = context;
    event_del(client->deadline);
    struct evbuffer *body = request ? evhttp_request_get_input_buffer(request) : NULL;
    client->answer(client->context, request ? evhttp_request_get_response_code(request) : 0,
                   body ? (Bytes){evbuffer_pullup(body, -1), evbuffer_get_length(body)} : (Bytes){0});
}

static void give_up(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    HttpClient *client = context;
    evhttp_cancel_request(client->request);
    take_answer(NULL, client);
}

HttpClient *http_client_create(struct event_base *loop, Address address, int timeout_seconds, HttpAnswer *answer,
                               void *context)
{
    HttpClient *client = NEW(HttpClient);
    *client = (HttpClient){evhttp_connection_base_new(loop, NULL, address_host_text(address.host).text, address.port),
                           address,
                           answer,
                           context,
                           {.tv_sec = timeout_seconds}};
    client->deadline = evtimer_new(loop, give_up, client);
    evhttp_connection_set_max_headers_size(client->connection, MAX_ANSWER_BYTES);
    evhttp_connection_set_max_body_size(client->connection, MAX_ANSWER_BYTES);
    return client;
}

void http_client_destroy(HttpClient *client)
{
    evhttp_connection_free(client->connection);
    event_free(client->deadline);
    free(client);
}

void http_client_send(HttpClient *client, const char *path, const char *json)
{
    struct evhttp_request *request = evhttp_request_new(take_answer, client);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Host", address_text(client->address).text);
    if (json) {
        evhttp_add_header(headers, "Content-Type", "application/json");
        evbuffer_add(evhttp_request_get_output_buffer(request), json, strlen(json));
    }
    client->request = request;
    event_add(client->deadline, &client->timeout);
    if (evhttp_make_request(client->connection, request, json ? EVHTTP_REQ_POST : EVHTTP_REQ_GET, path) != 0)
        take_answer(NULL, client);
}
