/* Why a client is turned away, and what a join keeps secret. */
#include "base/text.h"
#include "link/udp.h"
#include "support/rogue.h"

static Sandbox *limited(int players, int rooms, int per_address)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_players = players;
    sandbox->config.policy.max_rooms = rooms;
    sandbox->config.policy.max_per_address = per_address;
    sandbox_start(sandbox);
    return sandbox;
}

TEST(a_full_server_refuses_newcomers_but_not_those_who_return)
{
    Sandbox *sandbox = limited(2, 8, 32);
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_SERVER_FULL);
    relay_change_ports(sandbox->players[0].relay);
    RUN_UNTIL(sandbox, sandbox->players[0].client->reconnects == 1, 4000);
    assert_contains(sandbox_log(sandbox), "reason=server_full");
    sandbox_destroy(sandbox);
}

TEST(the_limits_on_rooms_and_on_one_address_are_told_apart)
{
    Sandbox *sandbox = limited(80, 2, 3);
    sandbox_join(sandbox, "A", "one");
    sandbox_join(sandbox, "B", "two");
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "three"}), FAREWELL_NO_MORE_ROOMS);
    sandbox_join(sandbox, "C", "two");
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "two"}), FAREWELL_ADDRESS_FULL);
    sandbox_destroy(sandbox);
}

TEST(a_room_holds_16_teams_and_64_spectators)
{
    Sandbox *sandbox = limited(200, 2, 200);
    for (int i = 0; i < MAX_MEMBERS; i++)
        assert_int_equal(client_teams(sandbox_join(sandbox, "P", "test")) != 0, i < MAX_TEAMS);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "test"}), FAREWELL_ROOM_FULL);
    client_request(sandbox->players[0].client, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(sandbox->players[MAX_MEMBERS - 1].client), 1000);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

TEST(another_version_is_refused_in_words_that_name_both)
{
    Sandbox *sandbox = sandbox_create();
    Peer *peer = NULL;
    Error error;
    Link *link = link_dial(sandbox->address, PROTOCOL_VERSION + 41, sandbox->now, &peer, &error);
    LinkEvent event = {0};
    RUN_UNTIL(sandbox, link_poll(link, sandbox->now, &event) && event.kind == LINK_CLOSED, 1000);
    assert_int_equal(event.code, PROTOCOL_VERSION << 8 | FAREWELL_OTHER_VERSION);

    char words[200];
    char ours[40];
    farewell_explain(99 << 8 | FAREWELL_OTHER_VERSION, words, sizeof words);
    TEXT_FORMAT(ours, "this game speaks version %d. Update", PROTOCOL_VERSION);
    assert_contains(words, "server speaks protocol version 99");
    assert_contains(words, ours);
    link_destroy(link);
    sandbox_destroy(sandbox);
}

TEST(silence_is_reported_within_5_seconds)
{
    Sandbox *sandbox = sandbox_prepare();
    Error error;
    int mute = udp_open(address_loopback(0), &error);
    sandbox->address = address_loopback(udp_port(mute));
    Client *client = sandbox_add(sandbox, (ClientConfig){0}, NULL)->client;
    RUN_UNTIL(sandbox, client->state == CLIENT_ENDED, 4900);
    assert_contains(client->error.message, "No answer from 127.0.0.1:");
    udp_close(mute);
    sandbox_destroy(sandbox);
}

TEST(a_stopping_server_tells_its_players)
{
    Sandbox *sandbox = sandbox_create();
    Client *client = sandbox_join(sandbox, "A", "test");
    assert_int_equal(server_stop(sandbox->server), 1);
    RUN_UNTIL(sandbox, client->state == CLIENT_ENDED && server_is_empty(sandbox->server), 500);
    assert_int_equal(client->farewell, FAREWELL_STOPPING);
    sandbox_destroy(sandbox);
}

static Sandbox *with_password(const char *password)
{
    Sandbox *sandbox = sandbox_prepare();
    Key key = key_from_password(password, &sandbox->config.keys.public_key);
    sandbox->config.policy.password_digest = key_digest(&key);
    sandbox_start(sandbox);
    return sandbox;
}

TEST(a_server_and_a_room_each_ask_for_their_own_password)
{
    Sandbox *sandbox = with_password("outer");
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_SERVER_PASSWORD);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.server_password = "Outer", .only_lists_rooms = true}),
                     FAREWELL_SERVER_PASSWORD);
    ClientConfig config = {.room = "test", .server_password = "outer"};
    Client *owner = sandbox_add(sandbox, config, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(owner), 1000);
    client_set_room_password(owner, "inner");
    RUN_UNTIL(sandbox, client_roster(owner)->room.has_password, 200);

    assert_int_equal(sandbox_refusal(sandbox, config), FAREWELL_ROOM_PASSWORD);
    TEXT_COPY(config.room_password, "outer");
    assert_int_equal(sandbox_refusal(sandbox, config), FAREWELL_ROOM_PASSWORD);
    TEXT_COPY(config.room_password, "inner");
    Client *guest = sandbox_add(sandbox, config, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(guest), 1000);
    sandbox_destroy(sandbox);
}

static Farewell guess(Sandbox *sandbox, Key password)
{
    Rogue *rogue = rogue_connect(sandbox, NULL);
    rogue_send(rogue, &(Message){MESSAGE_LIST_ROOMS, .password = {password}});
    Farewell fate = rogue_fate(rogue);
    rogue_destroy(rogue);
    return fate;
}

TEST(guessing_is_rate_limited_and_then_even_the_right_password_must_wait)
{
    Sandbox *sandbox = with_password("right");
    Key right = key_from_password("right", &sandbox->config.keys.public_key);
    int guesses = 0;
    while (guess(sandbox, key_random()) == FAREWELL_SERVER_PASSWORD)
        assert_between(++guesses, 1, 8);
    assert_int_equal(guess(sandbox, right), FAREWELL_TOO_MANY_GUESSES);
    sandbox_run(sandbox, 60000);
    assert_int_equal(guess(sandbox, right), FAREWELL_DONE);
    sandbox_destroy(sandbox);
}

static bool is_captured(const Buffer *capture, const void *secret, size_t size)
{
    /* Fields are packed as bits, so it could start at any bit of a byte. */
    for (int shift = 0; shift < 8; shift++) {
        uint8_t shifted[64];
        BitWriter writer = BIT_WRITER(shifted);
        bits_write(&writer, 0, shift);
        for (size_t i = 0; i < size; i++)
            bits_write(&writer, ((const uint8_t *)secret)[i], 8);
        if (memmem(capture->data, capture->size, shifted + 1, size - 1))
            return true;
    }
    return false;
}

TEST(a_capture_of_a_join_holds_no_password_token_name_or_chat)
{
    static const char *const texts[] = {"server-secret", "room-secret", "Someone Private", "meet at dawn"};
    Sandbox *sandbox = with_password(texts[0]);
    Buffer capture = {0};
    Player *player = sandbox_add(sandbox,
                                 (ClientConfig){.name = "Someone Private",
                                                .room = "test",
                                                .server_password = "server-secret",
                                                .room_password = "room-secret"},
                                 &(Impairment){0});
    relay_capture(player->relay, &capture);
    RUN_UNTIL(sandbox, client_is_in_room(player->client), 1000);
    client_say(player->client, texts[3], false);
    relay_change_ports(player->relay);
    RUN_UNTIL(sandbox, player->client->reconnects == 1, 4000);
    client_say(player->client, texts[3], false);
    RUN_UNTIL(sandbox, strstr(heard_by(player->client), texts[3]), 1000);

    const Key *server_key = &sandbox->config.keys.public_key;
    Key keys[] = {player->client->config.token, key_from_password(texts[0], server_key),
                  key_from_password(texts[1], server_key)};
    assert_true(is_captured(&capture, server_key, sizeof(Key))); /* which is public, and shows that the search works */
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_false(is_captured(&capture, texts[i], strlen(texts[i])));
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_false(is_captured(&capture, &keys[i], sizeof(Key)));
    assert_lacks(sandbox_log(sandbox), "secret");
    assert_lacks(sandbox_log(sandbox), "dawn");
    sandbox_destroy(sandbox);
    buffer_destroy(&capture);
}

TEST(a_server_with_another_key_is_told_nothing)
{
    Sandbox *sandbox = sandbox_create();
    Client *client = sandbox_add(sandbox, (ClientConfig){.server_key = key_random()}, NULL)->client;
    RUN_UNTIL(sandbox, client->state == CLIENT_ENDED, 1000);
    sandbox_run(sandbox, 200);
    assert_true(client->has_key_changed && key_equals(&client->offered_key, &sandbox->config.keys.public_key));
    assert_lacks(sandbox_log(sandbox), "joined");
    sandbox_destroy(sandbox);
}

TEST(a_server_that_shows_a_key_which_it_does_not_hold_cannot_read_the_join)
{
    Sandbox *sandbox = sandbox_prepare();
    Key seed = key_random();
    sandbox->config.keys.public_key = key_pair_from_seed(&seed).public_key;
    sandbox_start(sandbox);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.server_key = sandbox->config.keys.public_key}),
                     FAREWELL_MALFORMED);
    assert_lacks(sandbox_log(sandbox), "joined");
    sandbox_destroy(sandbox);
}

TEST(a_flood_of_refusals_is_counted_in_full_but_cannot_fill_the_log)
{
    enum {
        TRIES = 800
    };
    Sandbox *sandbox = sandbox_create();
    Millis began = sandbox->now;
    for (int i = 0; i < TRIES; i++)
        sandbox_refusal(sandbox, (ClientConfig){.name = "\xff"});
    int lines = 0;
    for (const char *at = sandbox_log(sandbox); (at = strstr(at, "refused")); at++)
        lines++;
    const uint64_t *counts = sandbox->server->counts.refusals;
    assert_int_equal(counts[FAREWELL_BAD_NAME] + counts[FAREWELL_TOO_FAST], TRIES);
    assert_between(lines, 200, fmin(201 + (double)(sandbox->now - began) / 100, TRIES - 1));
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_full_server_refuses_newcomers_but_not_those_who_return),
          CASE(the_limits_on_rooms_and_on_one_address_are_told_apart), CASE(a_room_holds_16_teams_and_64_spectators),
          CASE(another_version_is_refused_in_words_that_name_both), CASE(silence_is_reported_within_5_seconds),
          CASE(a_stopping_server_tells_its_players), CASE(a_server_and_a_room_each_ask_for_their_own_password),
          CASE(guessing_is_rate_limited_and_then_even_the_right_password_must_wait),
          CASE(a_capture_of_a_join_holds_no_password_token_name_or_chat),
          CASE(a_server_with_another_key_is_told_nothing),
          CASE(a_server_that_shows_a_key_which_it_does_not_hold_cannot_read_the_join),
          CASE(a_flood_of_refusals_is_counted_in_full_but_cannot_fill_the_log))
