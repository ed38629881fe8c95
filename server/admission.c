#include "server/admission.h"

#include "base/text.h"
#include "server/members.h"
#include "server/room.h"
#include "server/seats.h"
#include "server/session.h"

enum {
    MAX_LISTED_ROOMS = 200
};

static AddressRecord *record_of(Server *server, uint32_t host)
{
    return &server->addresses[random_mix(server->address_salt + host) % ADDRESS_RECORDS];
}

static int connections_from(const Server *server, uint32_t host)
{
    int count = 0;
    for (int i = 0; i < server->session_count; i++)
        count += server->sessions[i]->peer && server->sessions[i]->address.host == host;
    return count;
}

static int players_from(const Server *server, const uint32_t *host)
{
    int count = 0;
    for (int i = 0; i < server->session_count; i++)
        count += server->sessions[i]->room && (!host || server->sessions[i]->address.host == *host);
    return count;
}

int server_player_count(const Server *server)
{
    return players_from(server, NULL);
}

int server_match_count(const Server *server)
{
    int count = 0;
    for (int i = 0; i < server->room_count; i++)
        count += room_has_unfinished_match(server->rooms[i]);
    return count;
}

static bool refuse(Farewell *refusal, Farewell why)
{
    *refusal = why;
    return false;
}

bool admission_allows_connection(Server *server, Address address, uint32_t version, Farewell *refusal)
{
    int per_address = server->config.policy.max_per_address;
    if (version != PROTOCOL_VERSION)
        return refuse(refusal, FAREWELL_OTHER_VERSION);
    if (server->is_stopping)
        return refuse(refusal, server_parting(server));
    if (bans_find(&server->bans, address.host))
        return refuse(refusal, FAREWELL_BANNED);
    /* Twice the limit on players, since each may be opening a second connection to replace its first. */
    if (connections_from(server, address.host) >= 2 * per_address)
        return refuse(refusal, FAREWELL_ADDRESS_FULL);
    if (!allowance_take(&record_of(server, address.host)->connections, RATE(per_address, 2, 4 * per_address + 16),
                        server->now))
        return refuse(refusal, FAREWELL_TOO_FAST);
    return server->session_count < server->session_capacity || refuse(refusal, FAREWELL_SERVER_FULL);
}

/* Asking with no password, to learn that one is needed, is not a guess. */
static bool check_password(Session *session, const Key *digest, const Key *given, Farewell wrong, Farewell *refusal)
{
    Server *server = session->server;
    int per_address = server->config.policy.max_per_address;
    Rate rate = RATE(per_address, 240, max_int(5, per_address / 4));
    Allowance *guesses = &record_of(server, session->address.host)->guesses;
    if (!key_is_set(digest))
        return true;
    if (!key_is_set(given))
        return refuse(refusal, wrong);
    if (!allowance_has_room(guesses, rate, server->now))
        return refuse(refusal, FAREWELL_TOO_MANY_GUESSES);
    Key given_digest = key_digest(given);
    if (key_equals(digest, &given_digest))
        return true;
    allowance_take(guesses, rate, server->now);
    return refuse(refusal, wrong);
}

Room *server_find_room(const Server *server, const char *name)
{
    for (int i = 0; i < server->room_count; i++)
        if (text_same_name(server->rooms[i]->roster.room.name, name))
            return server->rooms[i];
    return NULL;
}

static bool find_by_token(const Server *server, const Key *token, const char *room_name, Room **room, int *member)
{
    Key digest = key_digest(token);
    for (int i = 0; i < server->room_count && key_is_set(&digest); i++) {
        *room = server->rooms[i];
        *member = members_find_by_token(*room, &digest);
        if (*member != NONE && (!*room_name || text_same_name((*room)->roster.room.name, room_name)))
            return true;
    }
    return false;
}

/* A client comes back by itself when its address changes, which must not be a way round a ban. */
static bool readmit(Session *session, const Join *join, Room *room, int member, Farewell *refusal)
{
    uint32_t last_host = room->members[member].host;
    if (last_host && bans_find(&room->server->bans, last_host))
        return refuse(refusal, FAREWELL_BANNED);
    members_attach(room, member, session, &join->token);
    return true;
}

static bool was_kicked(const Room *room, uint32_t host)
{
    for (int i = 0; i < MAX_KICKS; i++)
        if (room->kicks[i].host == host && room->kicks[i].ends_ms > room->server->now)
            return true;
    return false;
}

/* The fullest with a place, so that people who come together play together. */
static Room *find_quick_room(const Session *session, bool is_watching)
{
    Room *best = NULL;
    int most = 0;
    for (int i = 0; i < session->server->room_count; i++) {
        Room *room = session->server->rooms[i];
        int connected = room->roster.room.is_quick ? roster_connected_count(&room->roster) : 0;
        if (connected > most && !was_kicked(room, session->address.host) && members_have_room(room) &&
            (is_watching || seats_have_quick_place(room))) {
            best = room;
            most = connected;
        }
    }
    return best;
}

/* Matches are kept for those who left them, but not so many that one address can fill the server. */
static void drop_surplus_rooms_of(Server *server, uint32_t host)
{
    Room *oldest = NULL;
    int count = 0;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        count += room->creator_host == host;
        if (room->creator_host == host && room->deserted_ms && (!oldest || room->deserted_ms < oldest->deserted_ms))
            oldest = room;
    }
    if (oldest && count >= server->config.policy.max_per_address)
        room_destroy(oldest);
}

static Room *found_room(Session *session, const Join *join, const char *name, Farewell *refusal)
{
    Server *server = session->server;
    const Policy *policy = &server->config.policy;
    *refusal = FAREWELL_TOO_FAST;
    if (!allowance_take(&record_of(server, session->address.host)->rooms,
                        RATE(policy->max_per_address, 10, policy->max_per_address + 4), server->now))
        return NULL;
    drop_surplus_rooms_of(server, session->address.host);
    *refusal = FAREWELL_NO_MORE_ROOMS;
    if (server->room_count >= policy->max_rooms)
        return NULL;

    char quick_name[NAME_BYTES] = "";
    while (!*name && (!*quick_name || server_find_room(server, quick_name)))
        TEXT_FORMAT(quick_name, "quick-%d", ++server->quick_rooms_made);
    Room *room = room_create(server, *name ? name : quick_name);
    room->creator_host = session->address.host;
    room->roster.room.is_quick = !*name;
    room_set_password(room, *name ? &join->room_password : &(Key){0});
    return room;
}

static bool server_has_place(Session *session, const Join *join, Farewell *refusal)
{
    Server *server = session->server;
    const Policy *policy = &server->config.policy;
    if (!check_password(session, &policy->password_digest, &join->server_password, FAREWELL_SERVER_PASSWORD, refusal))
        return false;
    if (server->is_draining)
        return refuse(refusal, FAREWELL_DRAINING);
    if (server_player_count(server) >= policy->max_players)
        return refuse(refusal, FAREWELL_SERVER_FULL);
    return players_from(server, &session->address.host) < policy->max_per_address ||
           refuse(refusal, FAREWELL_ADDRESS_FULL);
}

static bool room_has_place(Session *session, const Room *room, const Join *join, Farewell *refusal)
{
    if (was_kicked(room, session->address.host))
        return refuse(refusal, FAREWELL_KICKED);
    return check_password(session, &room->password_digest, &join->room_password, FAREWELL_ROOM_PASSWORD, refusal) &&
           (members_have_room(room) || refuse(refusal, FAREWELL_ROOM_FULL));
}

static bool admit(Session *session, const Join *join, Farewell *refusal)
{
    char name[NAME_BYTES];
    char room_name[NAME_BYTES];
    TEXT_CLEAN(room_name, join->room);
    if (!TEXT_CLEAN(name, join->name) || (*join->room && !*room_name))
        return refuse(refusal, FAREWELL_BAD_NAME);
    if (*session->server->config.policy.only_room)
        TEXT_COPY(room_name, session->server->config.policy.only_room);
    session->look = join->look;
    int member = NONE;
    Room *room = NULL;
    if (find_by_token(session->server, &join->token, room_name, &room, &member))
        return readmit(session, join, room, member, refusal);
    if (!server_has_place(session, join, refusal))
        return false;

    room = *room_name ? server_find_room(session->server, room_name) : find_quick_room(session, join->is_watching);
    if (room && !room_has_place(session, room, join, refusal))
        return false;
    if (!room && !(room = found_room(session, join, room_name, refusal)))
        return false;
    members_add(room, session, name);
    if (!join->is_watching)
        seats_offer(room, session->member, NONE);
    if (room->roster.room.is_quick && room->roster.room.phase == ROOM_LOBBY)
        room_start_match(room);
    return true;
}

void admission_join(Session *session, const Join *join)
{
    Farewell refusal = FAREWELL_LOST;
    if (!admit(session, join, &refusal))
        session_close(session, refusal);
}

void admission_list_rooms(Session *session, const Key *password)
{
    Server *server = session->server;
    Farewell refusal = FAREWELL_LOST;
    if (!check_password(session, &server->config.policy.password_digest, password, FAREWELL_SERVER_PASSWORD,
                        &refusal)) {
        session_close(session, refusal);
        return;
    }
    for (int i = 0; i < min_int(server->room_count, MAX_LISTED_ROOMS); i++) {
        const Roster *roster = &server->rooms[i]->roster;
        Message message = {MESSAGE_LISTING, .listing = {.phase = roster->room.phase,
                                                        .players = roster_connected_count(roster),
                                                        .has_password = roster->room.has_password}};
        TEXT_COPY(message.listing.room, roster->room.name);
        TEXT_COPY(message.listing.rules, roster->setup.rules.name);
        session_send(session, &message);
    }
    session_close(session, FAREWELL_DONE);
}
