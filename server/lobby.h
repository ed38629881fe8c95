/* What members ask of their room. Those that return a bool return false if the message is malformed; a request that is
 * only not allowed gets a notice. */
#pragma once

#include "server/state.h"

bool lobby_take_request(Session *session, const Request *request);
bool lobby_take_setup(Session *session, const Setup *setup);
bool lobby_take_chunk(Session *session, const Message *chunk);
void lobby_take_look(Session *session, const Look *look);
void lobby_take_password(Session *session, const Key *password);
