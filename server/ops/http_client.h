/* Small HTTP requests to one address, one at a time. */
#pragma once

#include "base/buffer.h"
#include "link/address.h"

#include <event2/event.h>

typedef struct HttpClient HttpClient;

/* The status is 0 if no whole answer came within the timeout. */
typedef void HttpAnswer(void *context, int status, Bytes body);

HttpClient *http_client_create(struct event_base *loop, Address address, int timeout_seconds, HttpAnswer *answer,
                               void *context);

/* A request that is under way is dropped, unanswered. */
void http_client_destroy(HttpClient *client);

/* POSTs the JSON, or GETs if that is NULL. The answer may be given before this returns. */
void http_client_send(HttpClient *client, const char *path, const char *json);
