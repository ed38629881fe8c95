/* Whatever one client sends, it costs only that client. */
#include "base/field_bits.h"
#include "base/text.h"
#include "link/beacon.h"
#include "link/tag.h"
#include "link/udp.h"
#include "support/rogue.h"

#include <enet/enet.h>

typedef struct Bystander {
    int64_t snapshots;
    Millis since_ms;
} Bystander;

/* Two players who never stop, in the room "test". */
static Sandbox *busy_server(Bystander *bystander)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset("realtime");
    rules.score_limit = 0;
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox_run(sandbox, 3500);
    *bystander = (Bystander){sandbox->players[0].client->mirror.counts.snapshots, sandbox->now};
    return sandbox;
}

static void assert_undisturbed_and_finish(Sandbox *sandbox, const Bystander *bystander)
{
    sandbox_run(sandbox, 1000);
    const Client *client = sandbox->players[0].client;
    double due = (double)(sandbox->now - bystander->since_ms) / (SNAPSHOT_TICKS * TICK_MS);
    assert_between(client->mirror.counts.snapshots - bystander->snapshots, due * 0.9, due + 1);
    assert_true(client->reconnects == 0 && client->mirror.counts.repairs == 0);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

TEST(random_bytes_close_their_sender_and_nobody_else)
{
    Bystander bystander;
    Sandbox *sandbox = busy_server(&bystander);
    Random random = {1};
    for (int round = 0; round < 120; round++) {
        Rogue *rogue = rogue_connect(sandbox, round % 2 ? "test" : NULL);
        for (int i = 0; i < 3; i++) {
            uint8_t junk[200];
            for (size_t at = 0; at < sizeof junk; at++)
                junk[at] = (uint8_t)random_next(&random);
            peer_send(rogue->dial.peer, (Lane)(round / 2 % LANE_COUNT),
                      (Bytes){junk, (size_t)random_between(&random, 0, sizeof junk)});
        }
        assert_int_equal(rogue_fate(rogue), FAREWELL_MALFORMED);
        rogue_destroy(rogue);
    }
    assert_undisturbed_and_finish(sandbox, &bystander);
}

TEST(well_formed_messages_out_of_place_are_malformed_too)
{
    static const uint8_t piece[8];
    const struct {
        const char *room;
        Message message;
    } cases[] = {
        {NULL, {.kind = MESSAGE_HELLO}},
        {NULL, {.kind = MESSAGE_STREAM}},
        {NULL, {.kind = MESSAGE_CHAT}},
        {NULL, {.kind = MESSAGE_INPUTS}},
        {"test", {.kind = MESSAGE_JOIN}},
        {"test", {.kind = MESSAGE_SYNC}},
        {"test", {MESSAGE_CHUNK, .chunk = {8}, .tail = {piece, sizeof piece}}},
        {"test", {MESSAGE_REQUEST, .request = {REQUEST_ADD_BOT, NONE, 9}}},
    };
    Bystander bystander;
    Sandbox *sandbox = busy_server(&bystander);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Rogue *rogue = rogue_connect(sandbox, cases[i].room);
        rogue_send(rogue, &cases[i].message);
        assert_int_equal(rogue_fate(rogue), FAREWELL_MALFORMED);
        rogue_destroy(rogue);
    }

    Rogue *rogue = rogue_connect(sandbox, NULL);
    uint8_t bytes[MAX_PACKET_BYTES];
    peer_send(rogue->dial.peer, LANE_RELIABLE,
              message_write(&(Message){MESSAGE_JOIN, .join = {"In the clear"}}, &BIT_WRITER(bytes)));
    assert_int_equal(rogue_fate(rogue), FAREWELL_MALFORMED);
    rogue_destroy(rogue);
    assert_undisturbed_and_finish(sandbox, &bystander);
}

static void send_inputs(Rogue *rogue, int first_tick, int count, Input input)
{
    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    for (int i = 0; i < count; i++)
        fields_write_delta(INPUT_FIELDS, &input, i ? &input : &(Input){0}, &writer);
    InputBatch batch = {rogue->last[MESSAGE_SYNC].sync.epoch, .first_tick = low_bits_of(first_tick, TICK_BITS),
                        .count = count};
    rogue_send(rogue, &(Message){MESSAGE_INPUTS, .inputs = batch, .tail = bits_written(&writer)});
}

TEST(inputs_out_of_turn_do_nothing_and_more_inputs_are_no_faster)
{
    Sandbox *sandbox = sandbox_create();
    GamePlan plan = {.setup = {rules_default(), "flat"}, flat_map(), .players = 1, .bots = 1};
    plan.setup.rules.units = 1;
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    sandbox->players[0].is_passive = true;
    Match *match = sandbox_match(sandbox);
    Unit *units = match->world.units;
    arena_place(&units[0], 200, ARENA_FLOOR - UNIT_HEIGHT);
    arena_place(&units[1], 1000, ARENA_FLOOR - UNIT_HEIGHT);
    Rogue *rogue = rogue_connect(sandbox, "test");

    for (int is_its_turn = 0; is_its_turn <= 1; is_its_turn++) {
        int ticks = 0;
        for (int step = 0; step < 400; step++) {
            int tick = match->world.tick;
            send_inputs(rogue, tick + 1, MAX_PACKET_INPUTS,
                        (Input){BUTTON_RIGHT | (is_its_turn ? 0 : BUTTON_FIRE), .weapon = MAX_WEAPONS - 1});
            rogue_run(rogue, STEP_MS);
            ticks += match->active_team == 1 ? match->world.tick - tick : 0;
        }
        assert_int_equal(motion_box(&units[0].motion).x, 200);
        assert_between(motion_box(&units[1].motion).x - 1000, is_its_turn * 150, ticks * 1.2 + 1);
        assert_int_equal(match->standings[0].attacks + match->standings[1].attacks, 0);
        match->phase_ends_tick = match->world.tick;
    }
    rogue_destroy(rogue);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(a_flood_of_any_message_closes_its_sender)
{
    const struct {
        Message message;
        int count, per_step;
    } floods[] = {
        {{MESSAGE_CHAT, .chat = {.text = "spam"}}, 150, 150},
        {{MESSAGE_REQUEST, .request = {REQUEST_READY}}, 150, 150},
        {{.kind = MESSAGE_INPUTS}, 1500, 100},
        {{.kind = MESSAGE_REPAIR}, 60, 1},
    };
    Bystander bystander;
    Sandbox *sandbox = busy_server(&bystander);
    for (int i = 0; i < COUNT_OF(floods); i++) {
        Rogue *rogue = rogue_connect(sandbox, "test");
        for (int sent = 1; sent <= floods[i].count; sent++) {
            rogue_send(rogue, &floods[i].message);
            rogue_run(rogue, sent % floods[i].per_step ? 0 : STEP_MS);
        }
        assert_int_equal(rogue_fate(rogue), FAREWELL_TOO_FAST);
        rogue_destroy(rogue);
    }
    assert_undisturbed_and_finish(sandbox, &bystander);
}

TEST(a_flood_of_joins_or_of_new_rooms_is_refused_with_the_reason)
{
    Bystander bystander;
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_per_address = 6;
    sandbox->config.policy.max_rooms = 100;
    sandbox_start(sandbox);
    Rules rules = preset("realtime");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox_run(sandbox, 3500);
    bystander = (Bystander){sandbox->players[0].client->mirror.counts.snapshots, sandbox->now};

    for (int lists = 0; lists <= 1; lists++) {
        Farewell fate = FAREWELL_DONE;
        for (int joins = 0; fate != FAREWELL_TOO_FAST; joins++) {
            ClientConfig config = {.only_lists_rooms = lists};
            TEXT_FORMAT(config.room, "room %d", joins);
            Client *client = sandbox_add(sandbox, config, NULL)->client;
            RUN_UNTIL(sandbox, client->state != CLIENT_CONNECTING, 500);
            client_request(client, REQUEST_START, NONE, 0);
            sandbox_run(sandbox, 20);
            fate = client->farewell;
            player_destroy(sandbox_player(sandbox, client));
            assert_between(joins, 0, lists ? 80 : 12);
            assert_between(sandbox->server->room_count, 1, 6);
        }
    }
    assert_undisturbed_and_finish(sandbox, &bystander);
}

TEST(an_upload_past_the_limit_or_a_damaged_one_is_refused)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_upload_bytes = 4096;
    sandbox_start(sandbox);
    Rogue *rogue = rogue_connect(sandbox, "test");
    static const uint8_t junk[CHUNK_BYTES];
    rogue_send(rogue, &(Message){MESSAGE_SETUP, .setup = {rules_default(), "junk", sizeof junk}});
    rogue_send(rogue, &(Message){MESSAGE_CHUNK, .chunk = {sizeof junk}, .tail = {junk, sizeof junk}});
    rogue_run(rogue, 500);
    assert_contains(rogue->last[MESSAGE_NOTICE].notice.text, "cannot be played");
    assert_true(rogue->last[MESSAGE_NOTICE].notice.is_problem);

    rogue_send(rogue, &(Message){MESSAGE_SETUP, .setup = {rules_default(), "huge", 50 << 20}});
    rogue_run(rogue, 50);
    assert_contains(rogue->last[MESSAGE_NOTICE].notice.text, "this server's limit is 4 KiB");
    for (int i = 0; i < 300; i++) {
        rogue_send(rogue, &(Message){MESSAGE_CHUNK, .chunk = {50 << 20}, .tail = {junk, sizeof junk}});
        rogue_run(rogue, i % 16 ? 0 : STEP_MS);
        assert_true(sandbox->server->session_count == 0 || sandbox->server->sessions[0]->upload.capacity == 0);
    }
    assert_int_equal(rogue_fate(rogue), FAREWELL_MALFORMED);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(a_connection_that_never_joins_is_closed)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, NULL);
    rogue_run(rogue, 19800);
    assert_non_null(rogue->dial.peer);
    assert_int_equal(rogue_fate(rogue), FAREWELL_TOO_SLOW);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(junk_and_oversized_datagrams_are_ignored)
{
    Bystander bystander;
    Sandbox *sandbox = busy_server(&bystander);
    Error error;
    int socket = udp_open(address_loopback(0), &error);
    Random random = {2};
    static uint8_t junk[9000];
    for (int i = 0; i < 3000; i++) {
        for (int at = 0; at < 64; at++)
            junk[at] = (uint8_t)random_next(&random);
        udp_send(socket, sandbox->address,
                 (Bytes){junk, i % 10 ? (size_t)random_between(&random, 1, 64) : sizeof junk});
        sandbox_run(sandbox, i % 30 ? 0 : STEP_MS);
    }
    assert_between(link_traffic(sandbox->server->link).bad_datagrams, 300, 3000);
    udp_close(socket);
    assert_undisturbed_and_finish(sandbox, &bystander);
}

TEST(half_open_connections_are_swept_after_3_seconds)
{
    Sandbox *sandbox = sandbox_create();
    ENetHost *host = enet_host_create(NULL, 40, LANE_COUNT, 0, 0);
    host->checksum = tag_of;
    for (int i = 0; i < 40; i++)
        enet_host_connect(host, &(ENetAddress){sandbox->address.host, sandbox->address.port}, LANE_COUNT,
                          PROTOCOL_VERSION);
    enet_host_flush(host);
    sandbox_run(sandbox, 2500);
    assert_false(server_is_empty(sandbox->server));
    RUN_UNTIL(sandbox, server_is_empty(sandbox->server), 1000);
    enet_host_destroy(host);
    sandbox_destroy(sandbox);
}

TEST(fragments_never_reach_enet)
{
    Sandbox *sandbox = sandbox_create();
    ENetHost *host = enet_host_create(NULL, 1, LANE_COUNT, 0, 0);
    host->checksum = tag_of;
    host->mtu = ENET_PROTOCOL_MINIMUM_MTU;
    ENetPeer *peer = enet_host_connect(host, &(ENetAddress){sandbox->address.host, sandbox->address.port}, LANE_COUNT,
                                       PROTOCOL_VERSION);
    peer->mtu = host->mtu;
    RUN_UNTIL(sandbox, enet_host_service(host, &(ENetEvent){0}, 0) >= 0 && sandbox->server->session_count == 1, 500);
    static const uint8_t junk[1000];
    enet_peer_send(peer, LANE_RELIABLE, enet_packet_create(junk, sizeof junk, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(host);
    sandbox_run(sandbox, 100);
    assert_int_equal(link_traffic(sandbox->server->link).bad_datagrams, 2);
    assert_int_equal(sandbox->server->counts.farewells[FAREWELL_MALFORMED], 0);
    enet_host_destroy(host);
    sandbox_destroy(sandbox);
}

TEST(a_discovery_reply_is_never_larger_than_its_request)
{
    Sandbox *sandbox = sandbox_prepare();
    memset(sandbox->config.policy.name, 'n', NAME_BYTES - 1);
    sandbox_start(sandbox);
    Error error;
    int socket = udp_open(address_loopback(0), &error);
    BeaconDatagram query = beacon_query(7);
    for (size_t size = 1; size <= query.size; size++) {
        Datagram reply;
        udp_send(socket, sandbox->address, (Bytes){query.data, size});
        sandbox_run(sandbox, STEP_MS);
        assert_int_equal(udp_receive(socket, &reply), size == query.size);
        assert_true(reply.size <= size);
    }
    udp_close(socket);
    sandbox_destroy(sandbox);
}

TEST(a_malformed_message_is_called_that_even_when_its_sender_has_no_requests_left)
{
    static const Message ready = {MESSAGE_REQUEST, .request = {REQUEST_READY}};
    for (int excess = 0; excess <= 1; excess++) {
        Sandbox *sandbox = sandbox_create();
        Rogue *rogue = rogue_connect(sandbox, "test");
        rogue_run(rogue, 1000);
        for (int i = 0; i < 100 + excess; i++)
            rogue_send(rogue, &ready);
        uint8_t bytes[MAX_PACKET_BYTES];
        peer_send(rogue->dial.peer, LANE_RELIABLE, message_write(&ready, &BIT_WRITER(bytes)));
        assert_int_equal(rogue_fate(rogue), excess ? FAREWELL_TOO_FAST : FAREWELL_MALFORMED);
        rogue_destroy(rogue);
        sandbox_destroy(sandbox);
    }
}

TEST(a_hello_with_a_key_of_zeros_is_malformed)
{
    Sandbox *sandbox = sandbox_create();
    Peer *peer = NULL;
    Error error;
    Link *link = link_dial(sandbox->address, PROTOCOL_VERSION, sandbox->now, &peer, &error);
    LinkEvent event = {0};
    RUN_UNTIL(sandbox, link_poll(link, sandbox->now, &event), 1000);
    uint8_t packet[MAX_PACKET_BYTES];
    peer_send(peer, LANE_RELIABLE, message_write(&(Message){.kind = MESSAGE_HELLO}, &BIT_WRITER(packet)));
    RUN_UNTIL(sandbox, link_poll(link, sandbox->now, &event), 1000);
    assert_true(event.kind == LINK_CLOSED && farewell_of_code(event.code) == FAREWELL_MALFORMED);
    link_destroy(link);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(random_bytes_close_their_sender_and_nobody_else),
          CASE(well_formed_messages_out_of_place_are_malformed_too),
          CASE(inputs_out_of_turn_do_nothing_and_more_inputs_are_no_faster),
          CASE(a_flood_of_any_message_closes_its_sender),
          CASE(a_flood_of_joins_or_of_new_rooms_is_refused_with_the_reason),
          CASE(an_upload_past_the_limit_or_a_damaged_one_is_refused), CASE(a_connection_that_never_joins_is_closed),
          CASE(junk_and_oversized_datagrams_are_ignored), CASE(half_open_connections_are_swept_after_3_seconds),
          CASE(fragments_never_reach_enet), CASE(a_discovery_reply_is_never_larger_than_its_request),
          CASE(a_malformed_message_is_called_that_even_when_its_sender_has_no_requests_left),
          CASE(a_hello_with_a_key_of_zeros_is_malformed))
