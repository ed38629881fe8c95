/* admin.sock in the data folder, which only its owner can open. A caller sends one line of JSON, gets one back, and the
 * connection ends. An answer is {"result": ...} or {"error": "..."}, and may have "warnings". */
#pragma once

#include "base/error.h"

#include <event2/event.h>
#include <jansson.h>

typedef struct ControlSocket ControlSocket;
typedef struct Call Call;

/* Must answer the call, now or later. `request` is borrowed, and NULL if the line was not JSON. */
typedef void CallHandler(void *context, Call *call, const json_t *request);

/* The caller holds the folder's lock, so a socket that is already there is a dead server's, and is replaced. */
ControlSocket *control_socket_open(struct event_base *loop, const char *data_dir, CallHandler *handler, void *context,
                                   Error *error);
void control_socket_close(ControlSocket *control);

/* Whether an answer is still to be given or sent. */
bool control_socket_is_busy(const ControlSocket *control);

/* These end the call, and take what they are given over. The call may be NULL, when nobody asked. */
void call_answer(Call *call, json_t *result);
void call_fail(Call *call, const Error *error);

/* Adds to the answer that will follow. */
void call_warn(Call *call, const char *warning);

/* The caller's side, which blocks. Returns the answer, or NULL. */
json_t *control_socket_ask(const char *data_dir, const json_t *request, Error *error);
