/* What a member may ask of its room, and who owns the room. */
#include "support/rogue.h"

static void ask(Rogue *rogue, Request request)
{
    rogue_send(rogue, &(Message){MESSAGE_REQUEST, .request = request});
    rogue_run(rogue, 100);
}

static void offer(Rogue *rogue, Setup setup)
{
    setup.rules = preset("turns");
    rogue_send(rogue, &(Message){MESSAGE_SETUP, .setup = setup});
    rogue_run(rogue, 100);
}

static void send_chunk(Rogue *rogue, int total_bytes, size_t size)
{
    static const uint8_t piece[CHUNK_BYTES];
    rogue_send(rogue, &(Message){MESSAGE_CHUNK, .chunk = {total_bytes}, .tail = {piece, size}});
    rogue_run(rogue, 100);
}

/* The owner of the room "test" on a server of its own. */
static Rogue *lone_owner(void)
{
    return rogue_connect(sandbox_create(), "test");
}

TEST(a_request_about_a_seat_that_is_not_there_does_nothing)
{
    Rogue *owner = lone_owner();
    ask(owner, (Request){REQUEST_REMOVE_TEAM, NONE});
    ask(owner, (Request){REQUEST_REMOVE_TEAM, 1});
    assert_int_equal(sandbox_room(owner->sandbox)->roster.room.seat_count, 1);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_watcher_who_adds_a_team_is_waited_for_as_a_player)
{
    Rogue *owner = lone_owner();
    ask(owner, (Request){REQUEST_WATCH, NONE});
    ask(owner, (Request){REQUEST_ADD_OWN_TEAM, NONE});
    ask(owner, (Request){REQUEST_READY, NONE, true});
    assert_int_not_equal(sandbox_room(owner->sandbox)->roster.room.phase, ROOM_LOBBY);
    rogue_destroy_with_sandbox(owner);
}

TEST(art_that_is_larger_than_its_upload_is_malformed)
{
    Rogue *owner = lone_owner();
    offer(owner, (Setup){.upload_bytes = 8, .art_bytes = 9});
    assert_int_equal(rogue_fate(owner), FAREWELL_MALFORMED);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_chunk_must_be_the_next_piece_of_the_upload_that_was_announced)
{
    static const struct {
        int announced, total;
        size_t size;
    } cases[] = {{2000, 8, 8}, {2000, 2000, 8}, {MAX_UPLOAD_BYTES, MAX_UPLOAD_BYTES, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Rogue *owner = lone_owner();
        owner->sandbox->server->config.policy.max_upload_bytes = 2000;
        offer(owner, (Setup){.upload_bytes = cases[i].announced});
        send_chunk(owner, cases[i].total, cases[i].size);
        assert_int_equal(rogue_fate(owner), FAREWELL_MALFORMED);
        rogue_destroy_with_sandbox(owner);
    }
}

TEST(an_upload_that_ends_after_the_match_has_begun_is_not_taken)
{
    Rogue *owner = lone_owner();
    offer(owner, (Setup){.upload_bytes = 8});
    ask(owner, (Request){REQUEST_START, NONE});
    send_chunk(owner, 8, 8);
    assert_null(sandbox_room(owner->sandbox)->upload.land);
    assert_contains(owner->last[MESSAGE_NOTICE].notice.text, "only in the lobby");
    rogue_destroy_with_sandbox(owner);
}

TEST(keeping_an_upload_that_the_room_lacks_is_no_way_to_name_any_map)
{
    Rogue *owner = lone_owner();
    offer(owner, (Setup){.map = "nowhere", .keeps_upload = true});
    assert_contains(owner->last[MESSAGE_NOTICE].notice.text, "refused that map");
    rogue_destroy_with_sandbox(owner);
}

TEST(choosing_built_in_maps_uses_up_no_uploads)
{
    Rogue *owner = lone_owner();
    Message choice = {MESSAGE_SETUP, .setup = {preset("turns"), "island"}};
    for (int i = 0; i < 30; i++)
        rogue_send(owner, &choice);
    rogue_run(owner, 100);
    assert_int_equal(owner->heard[MESSAGE_NOTICE], 0);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_maps_name_is_cleaned_before_others_see_it)
{
    Rogue *owner = lone_owner();
    Message choice = {MESSAGE_SETUP, .setup = {preset("turns"), "mi\x1bne", .upload_bytes = 8}};
    memcpy(choice.setup.rules.map, "o\x1bwn", 5);
    rogue_send(owner, &choice);
    send_chunk(owner, 8, 8);
    const Setup *shown = &owner->last[MESSAGE_SETUP].setup;
    assert_int_equal(shown->upload_bytes, 8);
    assert_lacks(shown->map, "\x1b");
    assert_lacks(shown->rules.map, "\x1b");
    rogue_destroy_with_sandbox(owner);
}

TEST(chat_that_is_blank_or_not_text_reaches_nobody)
{
    Rogue *owner = lone_owner();
    rogue_send(owner, &(Message){MESSAGE_CHAT, .chat = {.text = "  "}});
    rogue_send(owner, &(Message){MESSAGE_CHAT, .chat = {.text = "caf\xe9"}});
    rogue_send(owner, &(Message){MESSAGE_CHAT, .chat = {.text = "hello"}});
    rogue_run(owner, 100);
    assert_int_equal(owner->heard[MESSAGE_CHAT], 1);
    rogue_destroy_with_sandbox(owner);
}

TEST(there_is_no_land_to_repair_in_a_lobby)
{
    Rogue *owner = lone_owner();
    rogue_send(owner, &(Message){.kind = MESSAGE_REPAIR});
    rogue_run(owner, 100);
    assert_int_equal(owner->sandbox->server->counts.repairs, 0);
    rogue_destroy_with_sandbox(owner);
}

TEST(after_a_match_the_owner_can_take_everyone_to_the_lobby)
{
    Rogue *owner = lone_owner();
    const Client *guest = sandbox_join(owner->sandbox, "B", "test");
    ask(owner, (Request){REQUEST_START, NONE});
    sandbox_match(owner->sandbox)->phase = PHASE_OVER;
    rogue_run(owner, 100);
    ask(owner, (Request){REQUEST_LOBBY, NONE});
    assert_int_equal(client_roster(guest)->room.phase, ROOM_LOBBY);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_room_passes_to_a_player_before_a_watcher_and_only_when_its_owner_leaves)
{
    Sandbox *sandbox = sandbox_create();
    const Client *owner = sandbox_join(sandbox, "A", "test");
    Client *watcher = sandbox_join(sandbox, "B", "test");
    const Client *player = sandbox_join(sandbox, "C", "test");
    client_request(watcher, REQUEST_WATCH, NONE, 0);
    sandbox_run(sandbox, 100);
    sandbox_drop(sandbox, owner);
    assert_int_equal(client_roster(watcher)->room.owner, player->room.member);
    sandbox_join(sandbox, "D", "test");
    sandbox_drop(sandbox, watcher);
    assert_int_equal(client_roster(player)->room.owner, player->room.member);
    sandbox_destroy(sandbox);
}

TEST(a_watcher_who_leaves_a_match_keeps_no_place)
{
    Rogue *owner = lone_owner();
    ask(owner, (Request){REQUEST_START, NONE});
    const Client *watcher =
        sandbox_add(owner->sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL)->client;
    RUN_UNTIL(owner->sandbox, client_is_in_room(watcher), 1000);
    sandbox_drop(owner->sandbox, watcher);
    assert_false(sandbox_room(owner->sandbox)->roster.members[1].is_present);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_value_past_the_last_that_its_request_takes_is_malformed)
{
    static const Request requests[] = {{REQUEST_ADD_BOT, NONE, BOT_LEVEL_COUNT},
                                       {REQUEST_BOT_LEVEL, 0, BOT_LEVEL_COUNT},
                                       {REQUEST_CALL_VOTE, NONE, VOTE_KIND_COUNT}};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        Rogue *owner = lone_owner();
        ask(owner, requests[i]);
        assert_int_equal(rogue_fate(owner), FAREWELL_MALFORMED);
        rogue_destroy_with_sandbox(owner);
    }
}

TEST(a_bot_has_the_level_asked_for_and_a_players_team_a_normal_stand_in)
{
    Rogue *owner = lone_owner();
    ask(owner, (Request){REQUEST_ADD_BOT, NONE, BOT_HARD});
    ask(owner, (Request){REQUEST_ADD_OWN_TEAM, NONE});
    const SeatInfo *seats = sandbox_room(owner->sandbox)->roster.seats;
    assert_int_equal(seats[1].bot_level, BOT_HARD);
    assert_int_equal(seats[2].bot_level, BOT_NORMAL);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_watcher_who_adds_a_bot_goes_on_watching)
{
    Rogue *owner = lone_owner();
    ask(owner, (Request){REQUEST_WATCH, NONE});
    ask(owner, (Request){REQUEST_ADD_BOT, NONE, BOT_EASY});
    ask(owner, (Request){REQUEST_START, NONE});
    assert_int_equal(roster_teams_of(&sandbox_room(owner->sandbox)->roster, 0), 0);
    rogue_destroy_with_sandbox(owner);
}

TEST(one_who_gives_up_one_of_two_teams_is_still_waited_for_as_a_player)
{
    Rogue *owner = lone_owner();
    ask(owner, (Request){REQUEST_ADD_OWN_TEAM, NONE});
    ask(owner, (Request){REQUEST_REMOVE_TEAM, 0});
    ask(owner, (Request){REQUEST_READY, NONE, true});
    assert_int_not_equal(sandbox_room(owner->sandbox)->roster.room.phase, ROOM_LOBBY);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_kept_upload_has_the_sizes_that_the_room_knows_and_no_chunk_may_follow)
{
    Rogue *owner = lone_owner();
    offer(owner, (Setup){.upload_bytes = 8, .art_bytes = 3});
    send_chunk(owner, 8, 8);
    offer(owner, (Setup){.upload_bytes = 100, .art_bytes = 50, .keeps_upload = true, .seed = 9});
    const Setup *shown = &owner->last[MESSAGE_SETUP].setup;
    assert_int_equal(shown->seed, 9);
    assert_int_equal(shown->upload_bytes, 8);
    assert_int_equal(shown->art_bytes, 3);
    assert_false(shown->keeps_upload);
    send_chunk(owner, 8, 8);
    assert_int_equal(rogue_fate(owner), FAREWELL_MALFORMED);
    rogue_destroy_with_sandbox(owner);
}

TEST(an_upload_with_no_art_leaves_the_room_with_none)
{
    Rogue *owner = lone_owner();
    offer(owner, (Setup){.upload_bytes = 8});
    send_chunk(owner, 8, 8);
    const Upload *upload = &sandbox_room(owner->sandbox)->upload;
    assert_int_equal(parcel_bytes(upload->land).size, 8);
    assert_null(upload->art);
    rogue_destroy_with_sandbox(owner);
}

TEST(what_was_on_its_way_of_a_refused_upload_is_let_pass)
{
    Rogue *owner = lone_owner();
    owner->sandbox->server->config.policy.max_upload_bytes = CHUNK_BYTES;
    offer(owner, (Setup){.upload_bytes = 2 * CHUNK_BYTES});
    assert_contains(owner->last[MESSAGE_NOTICE].notice.text, "refused that map");
    send_chunk(owner, 2 * CHUNK_BYTES, CHUNK_BYTES);
    send_chunk(owner, 2 * CHUNK_BYTES, CHUNK_BYTES);
    assert_non_null(owner->dial.peer);
    assert_null(sandbox_room(owner->sandbox)->upload.land);
    rogue_destroy_with_sandbox(owner);
}

TEST(a_wanted_upload_may_be_larger_than_what_is_let_pass_of_a_refused_one)
{
    enum {
        ART_BYTES = 300 << 10
    };
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    Map map = flat_map();
    memset(buffer_reserve(&map.art, ART_BYTES), 0, ART_BYTES);
    map.art.size = ART_BYTES;
    client_offer_setup(owner, &(Setup){preset("turns"), "mine.png"}, &map);
    RUN_UNTIL(sandbox, client_roster(owner)->setup.art_bytes == ART_BYTES, 10000);
    map_destroy(&map);
    sandbox_destroy(sandbox);
}

TEST(a_map_one_byte_over_the_limit_is_said_to_be_larger_than_the_limit)
{
    Rogue *owner = lone_owner();
    owner->sandbox->server->config.policy.max_upload_bytes = 4096;
    offer(owner, (Setup){.upload_bytes = 4097});
    assert_contains(owner->last[MESSAGE_NOTICE].notice.text, "it takes 5 KiB, and this server's limit is 4 KiB");
    rogue_destroy_with_sandbox(owner);
}

TEST(the_sender_of_a_refused_upload_is_closed_once_it_passes_256_kib)
{
    enum {
        UPLOAD_BYTES = 1 << 20
    };
    Rogue *owner = lone_owner();
    owner->sandbox->server->config.policy.max_upload_bytes = CHUNK_BYTES;
    offer(owner, (Setup){.upload_bytes = UPLOAD_BYTES});
    for (int chunk = 0; chunk < (256 << 10) / CHUNK_BYTES; chunk++)
        send_chunk(owner, UPLOAD_BYTES, CHUNK_BYTES);
    assert_non_null(owner->dial.peer);
    send_chunk(owner, UPLOAD_BYTES, CHUNK_BYTES);
    assert_int_equal(rogue_fate(owner), FAREWELL_MALFORMED);
    rogue_destroy_with_sandbox(owner);
}

TEST(in_mid_match_the_owner_can_neither_change_the_teams_nor_end_it_for_the_others)
{
    Sandbox *sandbox = sandbox_in_match("turns", 2);
    Client *owner = sandbox->players[0].client;
    assert_answer(sandbox, owner, (Request){REQUEST_REMOVE_TEAM, 1}, "only in the lobby");
    assert_answer(sandbox, owner, (Request){REQUEST_LOBBY, NONE}, "Others are playing");
    assert_true(client_is_live(owner) && client_roster(owner)->room.seat_count == 2);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_request_about_a_seat_that_is_not_there_does_nothing),
          CASE(a_watcher_who_adds_a_team_is_waited_for_as_a_player),
          CASE(art_that_is_larger_than_its_upload_is_malformed),
          CASE(a_chunk_must_be_the_next_piece_of_the_upload_that_was_announced),
          CASE(an_upload_that_ends_after_the_match_has_begun_is_not_taken),
          CASE(keeping_an_upload_that_the_room_lacks_is_no_way_to_name_any_map),
          CASE(choosing_built_in_maps_uses_up_no_uploads), CASE(a_maps_name_is_cleaned_before_others_see_it),
          CASE(chat_that_is_blank_or_not_text_reaches_nobody), CASE(there_is_no_land_to_repair_in_a_lobby),
          CASE(after_a_match_the_owner_can_take_everyone_to_the_lobby),
          CASE(a_room_passes_to_a_player_before_a_watcher_and_only_when_its_owner_leaves),
          CASE(a_watcher_who_leaves_a_match_keeps_no_place),
          CASE(a_value_past_the_last_that_its_request_takes_is_malformed),
          CASE(a_bot_has_the_level_asked_for_and_a_players_team_a_normal_stand_in),
          CASE(a_watcher_who_adds_a_bot_goes_on_watching),
          CASE(one_who_gives_up_one_of_two_teams_is_still_waited_for_as_a_player),
          CASE(a_kept_upload_has_the_sizes_that_the_room_knows_and_no_chunk_may_follow),
          CASE(an_upload_with_no_art_leaves_the_room_with_none),
          CASE(what_was_on_its_way_of_a_refused_upload_is_let_pass),
          CASE(a_wanted_upload_may_be_larger_than_what_is_let_pass_of_a_refused_one),
          CASE(a_map_one_byte_over_the_limit_is_said_to_be_larger_than_the_limit),
          CASE(the_sender_of_a_refused_upload_is_closed_once_it_passes_256_kib),
          CASE(in_mid_match_the_owner_can_neither_change_the_teams_nor_end_it_for_the_others))
