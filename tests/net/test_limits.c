/* The limits of docs/limits.md that concern a connection, and that no other test passes. */
#include "base/memory.h"
#include "base/text.h"
#include "link/udp.h"
#include "proto/event_bits.h"
#include "proto/keyframe.h"
#include "server/admission.h"
#include "server/room.h"
#include "server/session.h"
#include "support/rogue.h"

static const uint8_t ZEROS[CHUNK_BYTES];

static void request(Rogue *rogue, RequestKind kind, int times)
{
    for (; times > 0; times--)
        rogue_send(rogue, &(Message){MESSAGE_REQUEST, .request = {kind, NONE}});
    rogue_run(rogue, 30);
}

static const char *last_notice(const Rogue *rogue)
{
    return rogue->last[MESSAGE_NOTICE].notice.text;
}

TEST(the_21st_upload_at_once_is_refused_and_a_later_one_is_not)
{
    Rogue *rogue = rogue_connect(sandbox_create(), "test");
    const Message offer = {MESSAGE_SETUP, .setup = {rules_default(), "mine", 1000}};
    for (int i = 0; i < 21; i++)
        rogue_send(rogue, &offer);
    rogue_run(rogue, 30);
    assert_contains(last_notice(rogue), "too many were sent at once");
    rogue_run(rogue, 500);
    rogue_send(rogue, &offer);
    rogue_run(rogue, 30);
    assert_int_equal(rogue->heard[MESSAGE_NOTICE], 1);
    rogue_destroy_with_sandbox(rogue);
}

TEST(an_upload_that_runs_past_its_announced_size_closes_its_sender)
{
    Rogue *rogue = rogue_connect(sandbox_create(), "test");
    rogue_send(rogue, &(Message){MESSAGE_SETUP, .setup = {rules_default(), "mine", 1500}});
    for (int i = 0; i < 2; i++)
        rogue_send(rogue, &(Message){MESSAGE_CHUNK, .chunk = {1500}, .tail = {ZEROS, sizeof ZEROS}});
    assert_int_equal(rogue_fate(rogue), FAREWELL_MALFORMED);
    rogue_destroy_with_sandbox(rogue);
}

TEST(a_map_past_a_generators_largest_size_is_refused_before_it_is_made)
{
    Rogue *rogue = rogue_connect(sandbox_create(), "test");
    rogue_send(rogue, &(Message){MESSAGE_SETUP, .setup = {rules_default(), "island:8193x4096"}});
    rogue_run(rogue, 30);
    assert_contains(last_notice(rogue), "not a size from 1024x512 to 8192x4096");
    rogue_destroy_with_sandbox(rogue);
}

TEST(the_41st_request_for_art_at_once_closes_its_sender)
{
    Rogue *rogue = rogue_connect(sandbox_create(), "test");
    request(rogue, REQUEST_ART, 40);
    assert_non_null(rogue->dial.peer);
    request(rogue, REQUEST_ART, 1);
    assert_int_equal(rogue_fate(rogue), FAREWELL_TOO_FAST);
    rogue_destroy_with_sandbox(rogue);
}

TEST(the_rooms_of_one_address_hold_only_so_much_land)
{
    enum {
        ROOMS = 6
    };
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_per_address = 8;
    sandbox_start(sandbox);
    Setup setup = setup_for_rules(&sandbox->config.policy.rules);
    TEXT_COPY(setup.map, "forts:8192x4096"); /* four planes of 4 MiB */
    for (int i = 0; i < ROOMS; i++) {
        Client *owner = sandbox_join(sandbox, "Ada", (char[]){(char)('a' + i), '\0'});
        client_offer_setup(owner, &setup, NULL);
        client_request(owner, REQUEST_START, NONE, 0);
        RUN_UNTIL(sandbox, client_is_live(owner) || *heard_by(owner), 5000);
        if (i < 4)
            assert_true(client_is_live(owner));
        else
            assert_contains(heard_by(owner), "may hold 64 MiB of land");
    }
    sandbox_destroy(sandbox);
}

TEST(a_17th_team_is_refused)
{
    Rogue *rogue = rogue_connect(sandbox_create(), "test");
    request(rogue, REQUEST_ADD_BOT, MAX_TEAMS - 1);
    assert_int_equal(rogue->heard[MESSAGE_NOTICE], 0);
    request(rogue, REQUEST_ADD_BOT, 1);
    assert_contains(last_notice(rogue), "all the teams that it can hold");
    assert_int_equal(rogue->last[MESSAGE_ROOM].room.seat_count, MAX_TEAMS);
    rogue_destroy_with_sandbox(rogue);
}

TEST(an_address_may_hold_twice_as_many_connections_as_players)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_per_address = 1;
    sandbox_start(sandbox);
    Rogue *first = rogue_connect(sandbox, NULL);
    Rogue *second = rogue_connect(sandbox, NULL);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_ADDRESS_FULL);
    rogue_destroy(first);
    rogue_destroy_with_sandbox(second);
}

TEST(a_list_names_200_rooms_at_most)
{
    Rogue *rogue = rogue_connect(sandbox_create(), NULL);
    rogue_send(rogue, &(Message){.kind = MESSAGE_LIST_ROOMS});
    link_flush(rogue->dial.link, rogue->sandbox->now);
    /* Deserted, so they are gone again after the update that lists them. */
    for (int i = 0; i < 210; i++)
        room_create(rogue->sandbox->server, "empty")->deserted_ms = 1;
    assert_int_equal(rogue_fate(rogue), FAREWELL_DONE);
    assert_int_equal(rogue->heard[MESSAGE_LISTING], 200);
    rogue_destroy_with_sandbox(rogue);
}

/* The server's end of the client's connection, through which a test can say what no real server would. */
static Connection *mouthpiece_of(Sandbox *sandbox, const Client *client)
{
    RUN_UNTIL(sandbox, client->mirror.state == MIRROR_PREVIEW, 1000);
    return sandbox_room(sandbox)->members[0].session->connection;
}

TEST(a_connection_with_512_kib_unacknowledged_is_closed_long_before_it_would_time_out)
{
    Sandbox *sandbox = sandbox_create();
    Connection *connection = mouthpiece_of(sandbox, sandbox_join(sandbox, "A", "test"));
    sandbox->is_frozen[0] = true;
    for (int round = 0; round < 2; round++) {
        for (int kib = 0; kib < 300; kib++)
            connection_send(connection, &(Message){MESSAGE_ART, .chunk = {1}, .tail = {ZEROS, sizeof ZEROS}});
        sandbox_run(sandbox, 300);
        assert_int_equal(sandbox->server->counts.farewells[FAREWELL_TOO_SLOW], round);
    }
    sandbox_destroy(sandbox);
}

static void assert_leaves_over(Sandbox *sandbox, const Client *client, const char *words)
{
    RUN_UNTIL(sandbox, client->state == CLIENT_ENDED, 100);
    assert_int_equal(client->farewell, FAREWELL_MALFORMED);
    assert_contains(client->error.message, words);
}

TEST(a_client_refuses_a_keyframe_past_64_mib_at_its_first_piece)
{
    Sandbox *sandbox = sandbox_create();
    const Client *client = sandbox_join(sandbox, "A", "test");
    Connection *connection = mouthpiece_of(sandbox, client);
    connection_send(connection, &(Message){.kind = MESSAGE_SYNC});
    connection_send(connection,
                    &(Message){MESSAGE_CHUNK, .chunk = {MAX_KEYFRAME_BYTES + 1, true}, .tail = {ZEROS, sizeof ZEROS}});
    assert_leaves_over(sandbox, client, "a piece of the map");
    sandbox_destroy(sandbox);
}

TEST(a_client_drops_art_past_256_mib_and_plays_on)
{
    Sandbox *sandbox = sandbox_create();
    const Client *client = sandbox_join(sandbox, "A", "test");
    for (int excess = 0; excess <= 1; excess++) {
        connection_send(mouthpiece_of(sandbox, client), &(Message){MESSAGE_ART, .chunk = {MAX_ART_BYTES + excess, true},
                                                                   .tail = {ZEROS, sizeof ZEROS}});
        sandbox_run(sandbox, 30);
        assert_int_equal(client->art.size, excess ? 0 : sizeof ZEROS);
    }
    assert_true(client_is_in_room(client));
    sandbox_destroy(sandbox);
}

TEST(a_client_holds_16_mib_of_events_at_most_for_a_keyframe_that_never_comes)
{
    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    while (writer.position / 8 + MAX_EVENT_BYTES < sizeof tail) {
        bits_write(&writer, 1, 1);
        bits_write_ranged(&writer, 0, 0, SNAPSHOT_TICKS - 1);
        event_write(&(Event){.kind = EVENT_TURN}, &writer);
    }
    bits_write(&writer, 0, 1);

    Sandbox *sandbox = sandbox_create();
    const Client *client = sandbox_join(sandbox, "A", "test");
    Connection *connection = mouthpiece_of(sandbox, client);
    connection_send(connection, &(Message){.kind = MESSAGE_SYNC});
    for (int sequence = 1; client->state != CLIENT_ENDED; sequence++) {
        connection_send(connection, &(Message){MESSAGE_EVENTS, .events = {low_bits_of(sequence, EVENT_SEQUENCE_BITS)},
                                               .tail = bits_written(&writer)});
        sandbox_run(sandbox, STEP_MS);
        assert_between(client->mirror.early_events.size, 1, 17 << 20);
    }
    assert_leaves_over(sandbox, client, "an event");
    sandbox_destroy(sandbox);
}

TEST(a_vote_for_another_map_leaves_a_setup_that_its_owner_can_send_back)
{
    Sandbox *sandbox = sandbox_create();
    GamePlan plan = {.setup = {rules_default(), "mine.png"}, flat_map(), .players = 1, .bots = 1};
    buffer_append(&plan.map.art, ZEROS, sizeof ZEROS);
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    Client *client = sandbox->players[0].client;
    client_request(client, REQUEST_LOBBY, NONE, 0);
    client_request(client, REQUEST_CALL_VOTE, NONE, VOTE_MAP);
    RUN_UNTIL(sandbox, !client_roster(client)->setup.upload_bytes, 1000);
    client_offer_setup(client, &client_roster(client)->setup, NULL);
    sandbox_run(sandbox, 200);
    assert_true(client_is_in_room(client));
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

/* Callers that never read their answer, so each holds its place whether it was taken or refused. */
static int answers_to(Sandbox *sandbox, int callers)
{
    Dial *dials = NEW_ARRAY(Dial, callers);
    int answers = 0;
    for (int i = 0; i < callers; i++) {
        Error error;
        assert_ok(dial_open(&dials[i], sandbox->address, sandbox->now, &error));
    }
    sandbox_run(sandbox, STEP_MS);
    for (int i = 0; i < callers; i++) {
        answers += udp_receive(link_socket(dials[i].link), &(Datagram){0});
        dial_close(&dials[i]);
    }
    free(dials);
    return answers;
}

TEST(callers_past_the_spare_places_of_an_address_or_of_the_server_get_no_answer)
{
    static const struct {
        int players, per_address, answers;
    } cases[] = {{80, 3, 2 * 3 + 16}, {8, 100, 8 + 8 / 4 + 64}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Sandbox *sandbox = sandbox_prepare();
        sandbox->config.policy.max_players = cases[i].players;
        sandbox->config.policy.max_per_address = cases[i].per_address;
        sandbox_start(sandbox);
        assert_int_equal(answers_to(sandbox, cases[i].answers + 2), cases[i].answers);
        sandbox_destroy(sandbox);
    }
}

TEST(a_backlog_of_exactly_512_kib_is_borne_and_a_larger_one_is_dropped_rather_than_sent)
{
    const size_t limit = 512 << 10;
    Rogue *rogue = rogue_connect(sandbox_create(), NULL);
    Session *session = rogue->sandbox->server->sessions[0];
    Peer *peer = session->peer;
    size_t before = peer_backlog(peer);
    peer_send(peer, LANE_BULK, (Bytes){ZEROS, 1});
    size_t overhead = peer_backlog(peer) - before - 1;
    while (limit - peer_backlog(peer) > sizeof ZEROS)
        peer_send(peer, LANE_BULK, (Bytes){ZEROS, sizeof ZEROS / 2});
    peer_send(peer, LANE_BULK, (Bytes){ZEROS, limit - peer_backlog(peer) - overhead});
    assert_int_equal(peer_backlog(peer), limit);
    session_check(session);
    assert_non_null(session->peer);

    peer_send(peer, LANE_BULK, (Bytes){ZEROS, 1});
    session_check(session);
    assert_int_equal(rogue_fate(rogue), FAREWELL_TOO_SLOW);
    rogue_destroy_with_sandbox(rogue);
}

RUN_TESTS(CASE(the_21st_upload_at_once_is_refused_and_a_later_one_is_not),
          CASE(an_upload_that_runs_past_its_announced_size_closes_its_sender),
          CASE(a_map_past_a_generators_largest_size_is_refused_before_it_is_made),
          CASE(the_41st_request_for_art_at_once_closes_its_sender),
          CASE(the_rooms_of_one_address_hold_only_so_much_land), CASE(a_17th_team_is_refused),
          CASE(an_address_may_hold_twice_as_many_connections_as_players), CASE(a_list_names_200_rooms_at_most),
          CASE(a_connection_with_512_kib_unacknowledged_is_closed_long_before_it_would_time_out),
          CASE(a_client_refuses_a_keyframe_past_64_mib_at_its_first_piece),
          CASE(a_client_drops_art_past_256_mib_and_plays_on),
          CASE(a_client_holds_16_mib_of_events_at_most_for_a_keyframe_that_never_comes),
          CASE(a_vote_for_another_map_leaves_a_setup_that_its_owner_can_send_back),
          CASE(callers_past_the_spare_places_of_an_address_or_of_the_server_get_no_answer),
          CASE(a_backlog_of_exactly_512_kib_is_borne_and_a_larger_one_is_dropped_rather_than_sent))
