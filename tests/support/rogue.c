#include "support/rogue.h"

#include "base/memory.h"
#include "base/text.h"

void rogue_run(Rogue *rogue, Millis duration)
{
    for (; duration > 0; duration -= STEP_MS) {
        if (rogue->dial.peer)
            link_flush(rogue->dial.link, rogue->sandbox->now);
        sandbox_run(rogue->sandbox, STEP_MS);
        Message message;
        for (DialNews news; (news = dial_poll(&rogue->dial, rogue->sandbox->now, &message)) != DIAL_NOTHING;) {
            if (news == DIAL_MESSAGE) {
                rogue->heard[message.kind]++;
                rogue->last[message.kind] = message;
            }
        }
    }
}

Rogue *rogue_connect(Sandbox *sandbox, const char *room)
{
    Rogue *rogue = NEW(Rogue);
    Error error;
    rogue->sandbox = sandbox;
    assert_ok(dial_open(&rogue->dial, sandbox->address, sandbox->now, &error));
    rogue_run(rogue, 60);
    assert_true(rogue->dial.is_secure);
    if (room) {
        Message message = {MESSAGE_JOIN, .join = {"Rogue"}};
        TEXT_COPY(message.join.room, room);
        rogue_send(rogue, &message);
        rogue_run(rogue, 100);
        assert_int_equal(rogue->heard[MESSAGE_JOINED], 1);
    }
    return rogue;
}

void rogue_destroy(Rogue *rogue)
{
    dial_close(&rogue->dial);
    free(rogue);
}

void rogue_send(Rogue *rogue, const Message *message)
{
    if (rogue->dial.peer)
        connection_send(rogue->dial.connection, message);
}

Farewell rogue_fate(Rogue *rogue)
{
    for (int steps = 0; rogue->dial.peer && steps < 2000 / STEP_MS; steps++)
        rogue_run(rogue, STEP_MS);
    assert_null(rogue->dial.peer);
    return farewell_of_code(rogue->dial.closing_code);
}

void rogue_destroy_with_sandbox(Rogue *rogue)
{
    Sandbox *sandbox = rogue->sandbox;
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}
