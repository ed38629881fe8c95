/* What an operator types at a server, and asks of it over its sockets. */
#pragma once

#include "link/address.h"
#include "support/check.h"

HostRange range_of(const char *text);

/* Returns the connected socket. */
int call_at(Address address);

/* Connects to the folder's admin.sock, however long its path is, and sends the text. Returns the socket. */
int call_admin(const char *folder, const char *text);

/* A TCP socket on a free port of the host, which refuses connections until it is told to listen. */
int hold_port(uint32_t host);

/* Its value on a page of metrics. Fails if it is not there. */
double metric(const char *page, const char *name);
