/* Who may ask for what, and when: every request, from an owner and from a guest, in a lobby and in a match. */
#include "support/rogue.h"

enum {
    OWNERS_SEAT,
    GUESTS_SEAT,
    EMPTY_SEAT,
};

typedef struct Permission {
    Message message;
    bool is_for_owner, is_for_lobby;
} Permission;

#define OWNER_ONLY "Only the room's owner can do that."
#define LOBBY_ONLY "That can be changed only in the lobby."
#define ASK(...)                                                                                                       \
    {                                                                                                                  \
        MESSAGE_REQUEST, .request = { __VA_ARGS__ }                                                                    \
    }

/* The requests come first, in their order. */
static const Permission PERMISSIONS[] = {
    {ASK(REQUEST_READY, NONE, true)},
    {ASK(REQUEST_PLAY, NONE)},
    {ASK(REQUEST_WATCH, NONE)},
    {ASK(REQUEST_ADD_OWN_TEAM, NONE), .is_for_lobby = true},
    {ASK(REQUEST_REMOVE_TEAM, GUESTS_SEAT), .is_for_lobby = true},
    {ASK(REQUEST_ALLIANCE, GUESTS_SEAT, 5), .is_for_lobby = true},
    {ASK(REQUEST_CALL_VOTE, NONE, VOTE_RESTART)},
    {ASK(REQUEST_VOTE, NONE, true)},
    {ASK(REQUEST_ART, NONE)},
    {ASK(REQUEST_ADD_BOT, NONE, BOT_HARD), .is_for_owner = true, .is_for_lobby = true},
    {ASK(REQUEST_BOT_LEVEL, GUESTS_SEAT, BOT_HARD), .is_for_owner = true, .is_for_lobby = true},
    {ASK(REQUEST_START, NONE), .is_for_owner = true, .is_for_lobby = true},
    {ASK(REQUEST_LOBBY, NONE), .is_for_owner = true},

    {ASK(REQUEST_REMOVE_TEAM, OWNERS_SEAT), .is_for_owner = true, .is_for_lobby = true},
    {ASK(REQUEST_ALLIANCE, OWNERS_SEAT, 5), .is_for_owner = true, .is_for_lobby = true},
    {{MESSAGE_LOOK, .look = {GUESTS_SEAT, {"Moles"}}}, .is_for_lobby = true},
    {{MESSAGE_LOOK, .look = {OWNERS_SEAT, {"Moles"}}}, .is_for_owner = true, .is_for_lobby = true},
    {{MESSAGE_SETUP, .setup = {.map = "island", .seed = 9}}, .is_for_owner = true, .is_for_lobby = true},
    {{MESSAGE_PASSWORD, .password = {{{1}}}}, .is_for_owner = true},
};

typedef struct Pair {
    Sandbox *sandbox;
    Rogue *owner, *guest;
} Pair;

static Pair pair_create(void)
{
    Pair pair = {sandbox_create()};
    pair.owner = rogue_connect(pair.sandbox, "test");
    pair.guest = rogue_connect(pair.sandbox, "test");
    return pair;
}

static void pair_destroy(Pair *pair)
{
    rogue_destroy(pair->guest);
    rogue_destroy(pair->owner);
    sandbox_destroy(pair->sandbox);
}

/* Returns what it is told in answer. */
static const char *say(Rogue *rogue, Message message)
{
    if (message.kind == MESSAGE_SETUP)
        message.setup.rules = preset("turns");
    rogue->last[MESSAGE_NOTICE] = (Message){0};
    rogue_send(rogue, &message);
    rogue_run(rogue, 100);
    assert_non_null(rogue->dial.peer);
    return rogue->last[MESSAGE_NOTICE].notice.text;
}

static void assert_changes_nothing(Rogue *rogue, Message message, const char *answer)
{
    const Roster *roster = &sandbox_room(rogue->sandbox)->roster;
    Roster before;
    memcpy(&before, roster, sizeof before);
    assert_string_equal(say(rogue, message), answer);
    assert_memory_equal(roster, &before, sizeof before);
}

TEST(every_request_has_its_permission_listed)
{
    for (int kind = 0; kind < REQUEST_KIND_COUNT; kind++)
        assert_int_equal(PERMISSIONS[kind].message.request.kind, kind);
}

TEST(in_a_lobby_a_guest_is_refused_what_is_the_owners_and_nothing_else)
{
    for (int i = 0; i < COUNT_OF(PERMISSIONS); i++) {
        Pair pair = pair_create();
        if (PERMISSIONS[i].is_for_owner)
            assert_changes_nothing(pair.guest, PERMISSIONS[i].message, OWNER_ONLY);
        else
            assert_lacks(say(pair.guest, PERMISSIONS[i].message), OWNER_ONLY);
        pair_destroy(&pair);
    }
}

TEST(in_a_lobby_the_owner_is_refused_nothing)
{
    for (int i = 0; i < COUNT_OF(PERMISSIONS); i++) {
        Pair pair = pair_create();
        const char *answer = say(pair.owner, PERMISSIONS[i].message);
        assert_lacks(answer, OWNER_ONLY);
        assert_lacks(answer, LOBBY_ONLY);
        pair_destroy(&pair);
    }
}

TEST(once_a_match_is_started_the_owner_is_refused_what_is_for_the_lobby_and_nothing_else)
{
    for (int i = 0; i < COUNT_OF(PERMISSIONS); i++) {
        Pair pair = pair_create();
        say(pair.owner, (Message)ASK(REQUEST_START, NONE));
        if (PERMISSIONS[i].is_for_lobby)
            assert_changes_nothing(pair.owner, PERMISSIONS[i].message, LOBBY_ONLY);
        else
            assert_lacks(say(pair.owner, PERMISSIONS[i].message), LOBBY_ONLY);
        pair_destroy(&pair);
    }
}

TEST(not_even_the_owner_can_change_a_seat_that_is_not_there)
{
    static const int seats[] = {EMPTY_SEAT, NONE};
    Pair pair = pair_create();
    for (int i = 0; i < COUNT_OF(seats); i++) {
        assert_changes_nothing(pair.owner, (Message)ASK(REQUEST_ALLIANCE, seats[i], 5), "");
        assert_changes_nothing(pair.owner, (Message)ASK(REQUEST_BOT_LEVEL, seats[i], BOT_HARD), "");
    }
    pair_destroy(&pair);
}

TEST(an_upload_that_ends_after_the_room_has_changed_hands_is_not_taken)
{
    static const uint8_t piece[8];
    Pair pair = pair_create();
    say(pair.owner, (Message){MESSAGE_SETUP, .setup = {.upload_bytes = sizeof piece}});
    sandbox_room(pair.sandbox)->roster.room.owner = pair.guest->last[MESSAGE_JOINED].joined.member;
    assert_changes_nothing(pair.owner, (Message){MESSAGE_CHUNK, .chunk = {sizeof piece}, .tail = {piece, sizeof piece}},
                           OWNER_ONLY);
    pair_destroy(&pair);
}

RUN_TESTS(CASE(every_request_has_its_permission_listed),
          CASE(in_a_lobby_a_guest_is_refused_what_is_the_owners_and_nothing_else),
          CASE(in_a_lobby_the_owner_is_refused_nothing),
          CASE(once_a_match_is_started_the_owner_is_refused_what_is_for_the_lobby_and_nothing_else),
          CASE(not_even_the_owner_can_change_a_seat_that_is_not_there),
          CASE(an_upload_that_ends_after_the_room_has_changed_hands_is_not_taken))
