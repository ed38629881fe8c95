/* What each client is sent beside the view, and how often. */
#include "base/field_bits.h"
#include "link/beacon.h"
#include "link/udp.h"
#include "server/publish.h"
#include "server/room.h"
#include "stored/replay.h"
#include "support/kept.h"
#include "support/rogue.h"

static void ask(Rogue *rogue, RequestKind kind, int target)
{
    rogue_send(rogue, &(Message){MESSAGE_REQUEST, .request = {kind, target}});
    rogue_run(rogue, 200);
}

TEST(a_player_is_told_their_own_ammunition_when_it_changes_and_no_other_teams)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_START, NONE);
    int8_t *ammo = sandbox_match(sandbox)->world.teams[0].ammo;
    for (int told = 1; told <= 2; told++) {
        assert_int_equal(rogue->heard[MESSAGE_AMMO], told);
        assert_int_equal(rogue->last[MESSAGE_AMMO].ammo.team, 0);
        assert_memory_equal(rogue->last[MESSAGE_AMMO].ammo.rounds, ammo, (size_t)WEAPON_COUNT);
        ammo[0] = 7;
        rogue_run(rogue, 200);
    }
    rogue_send(rogue, &(Message){.kind = MESSAGE_REPAIR});
    rogue_run(rogue, 200);
    assert_int_equal(rogue->heard[MESSAGE_AMMO], 3);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(each_teams_chart_is_sent_once_when_the_match_is_over)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_START, NONE);
    assert_int_equal(rogue->heard[MESSAGE_CHART], 0);
    sandbox_match(sandbox)->phase = PHASE_OVER;
    rogue_run(rogue, 500);
    assert_int_equal(rogue->heard[MESSAGE_CHART], sandbox_match(sandbox)->world.team_count);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(a_seat_that_comes_back_as_it_was_is_sent_again)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_ADD_BOT, NONE);
    ask(rogue, REQUEST_REMOVE_TEAM, 1);
    int seats_sent = rogue->heard[MESSAGE_SEAT];
    ask(rogue, REQUEST_ADD_BOT, NONE);
    assert_int_equal(rogue->heard[MESSAGE_SEAT], seats_sent + 1);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(inputs_that_were_meant_for_an_earlier_keyframe_are_passed_over_unread)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_START, NONE);
    int epoch = rogue->last[MESSAGE_SYNC].sync.epoch;
    /* Each claims inputs that it does not hold. */
    rogue_send(rogue, &(Message){MESSAGE_INPUTS, .inputs = {epoch - 1, .count = MAX_PACKET_INPUTS}});
    rogue_run(rogue, 200);
    assert_non_null(rogue->dial.peer);
    rogue_send(rogue, &(Message){MESSAGE_INPUTS, .inputs = {epoch, .count = MAX_PACKET_INPUTS}});
    assert_int_equal(rogue_fate(rogue), FAREWELL_MALFORMED);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(those_who_share_a_screen_see_for_the_team_whose_turn_it_is_and_never_for_another_players)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.rules = preset("night");
    sandbox_start(sandbox);
    Client *shared = sandbox_join(sandbox, "A", "test");
    client_request(shared, REQUEST_ADD_OWN_TEAM, NONE, 0);
    sandbox_join(sandbox, "B", "test");
    client_request(shared, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(shared), 1000);
    /* In the countdown every team has a pilot, which only that team is shown. */
    Match *match = sandbox_match(sandbox);
    match->phase = PHASE_COUNTDOWN;
    match->phase_ends_tick = match->world.tick + 10 * TICKS_PER_SECOND;
    for (int active = 0; active < 3; active++) {
        match->active_team = active;
        sandbox_run(sandbox, 300);
        for (int team = 0; team < 3; team++)
            assert_int_equal(view_pilot(client_view(shared), team) != NULL, active == 2 ? team != 2 : team == active);
    }
    sandbox_destroy(sandbox);
}

TEST(a_discovery_reply_tells_how_many_are_playing_now)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    sandbox_run(sandbox, 300);
    Error error;
    int socket = udp_open(address_loopback(0), &error);
    BeaconDatagram query = beacon_query(7);
    udp_send(socket, sandbox->address, (Bytes){query.data, query.size});
    Datagram reply;
    RUN_UNTIL(sandbox, udp_receive(socket, &reply), 100);
    Bytes payload;
    ServerInfo info;
    assert_true(beacon_read_reply((Bytes){reply.data, reply.size}, &(uint64_t){0}, &payload));
    assert_true(fields_read(SERVER_INFO_FIELDS, &info, &(BitReader){payload}));
    assert_true(info.players == 1 && info.rooms == 1);
    udp_close(socket);
    sandbox_destroy(sandbox);
}

/* A keyframe shows the land after every event, and may be begun in any update. */
TEST(no_event_is_left_waiting_between_updates)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset("realtime");
    sandbox_play(sandbox, &rules, 4, (Impairment){0});
    for (int step = 0; step < 1000; step++) {
        sandbox_run(sandbox, STEP_MS);
        assert_int_equal(game_news_count(sandbox_room(sandbox)->game), 0);
    }
    assert_true(sandbox->players[0].client->mirror.counts.explosions > 5);
    sandbox_destroy(sandbox);
}

TEST(while_a_keyframe_is_on_its_way_no_snapshot_or_art_is_sent_and_silence_costs_no_seat)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_START, NONE);
    Room *room = sandbox_room(sandbox);
    Replica *replica = &room->members[0].session->replica;
    /* As if it were still being packed. */
    Parcel *keyframe = room->game->keyframe;
    keyframe->is_ready = false;
    replica->keyframe = parcel_hold(keyframe);
    Buffer png = {0};
    buffer_append(&png, "some art", 8);
    Parcel *art = parcel_wrap(&png);
    replica_begin_art(replica, art);
    parcel_release(&art);
    int snapshots = rogue->heard[MESSAGE_SNAPSHOT];
    rogue_run(rogue, 4000);
    assert_int_equal(rogue->heard[MESSAGE_SNAPSHOT], snapshots);
    assert_int_equal(rogue->heard[MESSAGE_ART], 0);
    assert_false(room->roster.seats[0].is_bot_playing);

    keyframe->is_ready = true;
    rogue_run(rogue, 500);
    assert_true(rogue->heard[MESSAGE_SNAPSHOT] > snapshots);
    assert_int_equal(rogue->heard[MESSAGE_ART], 1);
    assert_null(replica->art);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(a_map_that_is_replaced_while_it_loads_is_never_played)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    sandbox_run(sandbox, 500);
    Room *room = sandbox_room(sandbox);
    room_start_match(room);
    RUN_UNTIL(sandbox, room->load, 100);
    room_set_setup(room, &(Setup){preset("realtime"), "island"}, (Upload){0});
    RUN_UNTIL(sandbox, room->game, 100);
    assert_int_equal(room->game->match.rules.mode, MODE_REALTIME);
    sandbox_destroy(sandbox);
}

TEST(a_repair_keeps_the_inputs_that_are_waiting_and_a_new_match_does_not)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_START, NONE);
    Replica *replica = &sandbox_room(sandbox)->members[0].session->replica;
    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    fields_write_delta(INPUT_FIELDS, &(Input){BUTTON_LEFT}, &(Input){0}, &writer);
    Message batch = {MESSAGE_INPUTS, .inputs = {replica->epoch, .first_tick = 5, .count = 1},
                     .tail = bits_written(&writer)};
    assert_true(replica_take_inputs(replica, &batch, 3));

    replica_reset(replica, REPLICA_DAMAGED);
    assert_int_equal(input_queue_take(&replica->inputs, 5).buttons, BUTTON_LEFT);
    replica_reset(replica, REPLICA_BLANK);
    assert_int_equal(input_queue_take(&replica->inputs, 5).buttons, 0);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(the_roster_is_searched_for_changes_only_after_an_edit)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    Room *room = sandbox_room(sandbox);
    int setups = rogue->heard[MESSAGE_SETUP];
    room->roster.setup.seed++;
    rogue_run(rogue, 200);
    assert_int_equal(rogue->heard[MESSAGE_SETUP], setups);
    room_edit(room);
    rogue_run(rogue, 200);
    assert_int_equal(rogue->heard[MESSAGE_SETUP], setups + 1);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(only_the_part_of_the_roster_that_changed_is_sent)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    memset(rogue->heard, 0, sizeof rogue->heard);
    room_edit(sandbox_room(sandbox))->seats[0].alliance++;
    rogue_run(rogue, 200);
    assert_int_equal(rogue->heard[MESSAGE_SEAT], 1);
    assert_int_equal(rogue->heard[MESSAGE_SETUP] + rogue->heard[MESSAGE_MEMBER] + rogue->heard[MESSAGE_ROOM], 0);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(a_newcomer_is_told_of_no_place_that_has_been_left)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    const Client *leavers[] = {sandbox_join(sandbox, "B", "test"), sandbox_join(sandbox, "C", "test")};
    for (int i = 0; i < COUNT_OF(leavers); i++)
        sandbox_drop(sandbox, leavers[i]);
    Rogue *rogue = rogue_connect(sandbox, "test");
    assert_int_equal(rogue->heard[MESSAGE_MEMBER], 2);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(no_keyframe_is_announced_before_there_is_one_to_send)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    assert_int_equal(rogue->heard[MESSAGE_SYNC], 1);
    ask(rogue, REQUEST_START, NONE);
    assert_int_equal(rogue->heard[MESSAGE_SYNC], 2);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(a_change_to_the_roster_is_sent_ahead_of_the_play_that_follows_from_it)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_START, NONE);
    sandbox_match(sandbox)->phase = PHASE_OVER;
    sandbox_run(sandbox, 100);
    RoomPhase phase = ROOM_PLAYING;
    Message message;
    while (dial_poll(&rogue->dial, sandbox->now, &message) == DIAL_MESSAGE && message.kind != MESSAGE_CHART)
        phase = message.kind == MESSAGE_ROOM ? message.room.phase : phase;
    assert_int_equal(message.kind, MESSAGE_CHART);
    assert_int_equal(phase, ROOM_RESULTS);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(the_land_is_hashed_only_when_a_hash_is_due)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    ask(rogue, REQUEST_START, NONE);
    Terrain *terrain = sandbox_room(sandbox)->game->map.terrain;
    terrain_will_change(terrain, (Rect){0, 0, 1, 1});
    rogue_run(rogue, 1000);
    assert_true(!terrain->tile_is_hashed[0] && rogue->heard[MESSAGE_LAND_HASH] == 0);
    rogue_run(rogue, 1000);
    assert_true(terrain->tile_is_hashed[0] && rogue->heard[MESSAGE_LAND_HASH] == 1);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(more_events_than_fit_a_datagram_all_arrive_and_a_busy_replay_gets_fresh_land)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    Game *game = sandbox_room(sandbox)->game;
    for (int i = 0; i < 9000; i++) {
        Stamp stamp = stamp_fill(shape_circle((Point){i % 1000, i / 1000 * 4}, 1), MATERIAL_GIRDER);
        stamp_apply(game->map.terrain, &stamp);
        News news = {{.kind = EVENT_STAMP, .stamp = stamp}, game->match.world.tick + 1, team_set(0) | team_set(1)};
        buffer_append(&game->news, &news, sizeof news);
        sandbox_run(sandbox, i % 300 == 299 ? 40 : 0);
    }
    sandbox_run(sandbox, 2500);
    assert_all_have_the_servers_land(sandbox);
    assert_int_equal(sandbox->server->counts.repairs, 0);

    sandbox_stop(sandbox);
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, only_file_in(sandbox->config.replays_folder, REPLAY_ENDING), &error));
    assert_int_not_equal(replay_find(&replay, REPLAY_LAND, REPLAY_LAND, MAX_TICK), NONE);
    replay_destroy(&replay);
    Terrain *land = last_land_of_replay_in(sandbox->config.replays_folder);
    assert_same_land(land, sandbox->players[0].client->mirror.map.terrain);
    terrain_destroy(land);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_player_is_told_their_own_ammunition_when_it_changes_and_no_other_teams),
          CASE(each_teams_chart_is_sent_once_when_the_match_is_over),
          CASE(a_seat_that_comes_back_as_it_was_is_sent_again),
          CASE(inputs_that_were_meant_for_an_earlier_keyframe_are_passed_over_unread),
          CASE(those_who_share_a_screen_see_for_the_team_whose_turn_it_is_and_never_for_another_players),
          CASE(a_discovery_reply_tells_how_many_are_playing_now), CASE(no_event_is_left_waiting_between_updates),
          CASE(while_a_keyframe_is_on_its_way_no_snapshot_or_art_is_sent_and_silence_costs_no_seat),
          CASE(a_map_that_is_replaced_while_it_loads_is_never_played),
          CASE(a_repair_keeps_the_inputs_that_are_waiting_and_a_new_match_does_not),
          CASE(the_roster_is_searched_for_changes_only_after_an_edit),
          CASE(only_the_part_of_the_roster_that_changed_is_sent),
          CASE(a_newcomer_is_told_of_no_place_that_has_been_left),
          CASE(no_keyframe_is_announced_before_there_is_one_to_send),
          CASE(a_change_to_the_roster_is_sent_ahead_of_the_play_that_follows_from_it),
          CASE(the_land_is_hashed_only_when_a_hash_is_due),
          CASE(more_events_than_fit_a_datagram_all_arrive_and_a_busy_replay_gets_fresh_land))
