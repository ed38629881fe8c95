/* We never send one of ENet's fragments, and one header is enough to make it set memory aside, so they are found and
 * dropped before it sees them. */
#pragma once

#include "base/buffer.h"

bool datagram_holds_fragment(Bytes datagram);
