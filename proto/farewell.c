#include "proto/farewell.h"

#include "base/text.h"
#include "proto/message.h"

enum {
    REASON_BITS = 8
};

typedef struct FarewellText {
    const char *name, *advice;
} FarewellText;

static const FarewellText TEXTS[FAREWELL_COUNT] = {
    [FAREWELL_LOST] = {"lost", "The connection was lost. Check your network, then join again."},
    [FAREWELL_OTHER_VERSION] = {"other_version", ""},
    [FAREWELL_QUIT] = {"quit", "The other side left."},
    [FAREWELL_MALFORMED] = {"malformed",
                            "A message could not be understood. Check that you and the server run the same release."},
    [FAREWELL_SERVER_FULL] = {"server_full", "The server is full. Try again in a while, or pick another."},
    [FAREWELL_ROOM_FULL] = {"room_full", "That room is full. Pick another room, or wait for someone to leave."},
    [FAREWELL_NO_MORE_ROOMS] = {"no_more_rooms",
                                "The server has no space for a new room. Join one from its list, or try later."},
    [FAREWELL_ADDRESS_FULL] =
        {"address_full",
         "Too many players are connected from your address. Ask the operator to raise max_per_address."},
    [FAREWELL_BANNED] = {"banned", "You are banned from this server. Ask its operator, or pick another."},
    [FAREWELL_KICKED] = {"kicked", "You were removed from the room. Pick another room, or come back in a few minutes."},
    [FAREWELL_SERVER_PASSWORD] = {"server_password",
                                  "The server's password is missing or wrong. Ask its operator for it."},
    [FAREWELL_ROOM_PASSWORD] = {"room_password",
                                "The room's password is missing or wrong. Ask the room's owner for it."},
    [FAREWELL_TOO_MANY_GUESSES] = {"too_many_guesses",
                                   "Too many wrong passwords came from your address. Wait a minute, then try again."},
    [FAREWELL_TOO_FAST] = {"too_fast",
                           "The server got too many requests from you at once. Wait a moment, then join again."},
    [FAREWELL_TOO_SLOW] = {"too_slow", "Your connection could not keep up. Close other downloads, then join again."},
    [FAREWELL_BAD_NAME] = {"bad_name", "Your name or the room's is not readable text. Type another."},
    [FAREWELL_REPLACED] = {"replaced", "You joined from somewhere else, and your seat went there."},
    [FAREWELL_DRAINING] = {"draining",
                           "The server is about to close and starts no new games. Try again in a few minutes."},
    [FAREWELL_STOPPING] = {"stopping", "The server has stopped. Try again later, or pick another."},
    [FAREWELL_RESTARTING] = {"restarting", "The server has stopped, and saved your match. Join again when it is back."},
    [FAREWELL_DONE] = {"done", "The server has answered."},
};

uint32_t farewell_code(Farewell farewell)
{
    return (uint32_t)PROTOCOL_VERSION << REASON_BITS | farewell;
}

Farewell farewell_of_code(uint32_t code)
{
    uint32_t reason = code & ((1U << REASON_BITS) - 1);
    return reason < FAREWELL_COUNT ? (Farewell)reason : FAREWELL_MALFORMED;
}

const char *farewell_name(Farewell farewell)
{
    return TEXTS[farewell].name;
}

void farewell_explain(uint32_t code, char *out, size_t size)
{
    uint32_t version = code >> REASON_BITS;
    if (farewell_of_code(code) == FAREWELL_OTHER_VERSION)
        text_format(out, size, "The server speaks protocol version %u and this game speaks version %d. %s", version,
                    PROTOCOL_VERSION,
                    version > PROTOCOL_VERSION ? "Update Craterfall to join it." : "Ask its operator to update it.");
    else
        text_copy(out, size, TEXTS[farewell_of_code(code)].advice);
}
