/* What a server says, to a real client whose player presses buttons all the while, and which records what it sees. */
#include "harness/sample.h"
#include "harness/script.h"
#include "harness/target.h"
#include "support/rogue.h"

enum {
    LONGEST_MS = 4000
};

typedef struct Impostor {
    Link *link;
    Peer *peer;
    Connection *connection;
    bool has_heard_join;
    Player player;
    Millis now;
} Impostor;

/* All that a newcomer to the match is told. */
static Buffer overhear(Sandbox *sandbox)
{
    Buffer script = {0};
    Rogue *rogue = rogue_connect(sandbox, NULL);
    rogue_send(rogue, &(Message){MESSAGE_JOIN, .join = {"Ann", "test"}});
    for (int step = 0; step < 40; step++) {
        link_flush(rogue->dial.link, sandbox->now);
        sandbox_run(sandbox, 40);
        for (Message message; dial_poll(&rogue->dial, sandbox->now, &message) == DIAL_MESSAGE;)
            script_add(&script, 0, &message, message.kind == MESSAGE_SNAPSHOT ? PAUSE_SNAPSHOT : PAUSE_NONE);
    }
    rogue_destroy(rogue);
    return script;
}

void target_make_seeds(Sow *sow)
{
    const Message others[] = {
        {MESSAGE_CHAT, .chat = {0, true, "hello"}},
        {MESSAGE_NOTICE, .notice = {"Mind the water.", true}},
        {MESSAGE_LISTING, .listing = {"den", "Turns"}},
        {MESSAGE_CHART, .chart = {1, {2, {5, 6}}}},
        {MESSAGE_ART, .chunk = {3, true}, .tail = {(const uint8_t *)"art", 3}},
        {MESSAGE_LAND_HASH, .land_hash = {1}},
    };
    const char *name = NULL;
    for (int i = 0; sample_preset(i, &name); i++) {
        Sandbox *sandbox = sample_match(name);
        Buffer script = overhear(sandbox);
        sandbox_destroy(sandbox);
        for (int other = 0; other < COUNT_OF(others); other++)
            script_add(&script, 0, &others[other], PAUSE_NONE);
        sow_buffer(sow, &script);
    }
}

static void answer(Impostor *impostor, const LinkEvent *event)
{
    Message message;
    if (event->kind == LINK_CONNECTED && !impostor->connection) {
        impostor->peer = event->peer;
        impostor->connection = connection_create(event->peer, SIDE_SERVER);
    } else if (event->kind == LINK_CLOSED) {
        impostor->peer = NULL;
    } else if (event->kind == LINK_RECEIVED && impostor->peer) {
        assert_true(connection_read(impostor->connection, event, &message));
        if (message.kind == MESSAGE_HELLO) {
            KeyPair keys = key_pair_from_seed(&(Key){{1}});
            connection_welcome(impostor->connection, &message.hello, &keys, false);
        } else if (message.kind == MESSAGE_STREAM) {
            connection_take_stream(impostor->connection, &message.stream);
        }
        impostor->has_heard_join |= message.kind == MESSAGE_JOIN;
    }
}

static void run(Impostor *impostor, Millis duration)
{
    impostor->now += duration;
    link_flush(impostor->link, impostor->now);
    player_update(&impostor->player, impostor->now);
    mirror_charge(&impostor->player.client->mirror);
    for (LinkEvent event; link_poll(impostor->link, impostor->now, &event);)
        answer(impostor, &event);
}

bool target_take(Bytes input)
{
    Error error;
    Impostor impostor = {link_listen(address_loopback(0), 1, &error)};
    assert_ok(impostor.link);
    Shelf shelf = {0}; /* with no budget, so the recording stays in memory */
    ClientConfig config = {address_loopback(link_port(impostor.link)), .shelf = &shelf};
    assert_ok(player_start(&impostor.player, config, NULL, input.size, 0, &error));
    while (!impostor.has_heard_join && impostor.now < LONGEST_MS)
        run(&impostor, STEP_MS);

    while (input.size && impostor.peer && impostor.now < LONGEST_MS) {
        Line line = script_next(&input);
        line_send(&line, SIDE_SERVER, impostor.connection, impostor.peer);
        if (line.pause_ms)
            run(&impostor, line.pause_ms);
    }
    run(&impostor, STEP_MS);
    bool is_live = client_is_live(impostor.player.client);
    player_destroy(&impostor.player);
    connection_destroy(impostor.connection);
    link_destroy(impostor.link);
    return is_live;
}
