#include "server/admin.h"

#include "base/text.h"
#include "server/admission.h"
#include "server/chat.h"
#include "server/members.h"
#include "server/session.h"

enum {
    RESULTS_MS = 5000
};

void admin_set_policy(Server *server, const Policy *policy)
{
    server->config.policy = *policy;
    server->config.policy.max_players = min_int(policy->max_players, server->config.reserved_players);
    server->next_chores_ms = 0; /* for the beacon, which an idle server would leave as it is */
    if (server->shelf.budget_mib != policy->replay_mib) {
        server->shelf.budget_mib = policy->replay_mib;
        shelf_prune(&server->shelf);
    }
}

int admin_set_bans(Server *server, Bans *bans)
{
    bans_destroy(&server->bans);
    server->bans = *bans;
    *bans = (Bans){0};
    int closed = 0;
    for (int i = 0; i < server->session_count; i++) {
        Session *session = server->sessions[i];
        if (session->peer && bans_find(&server->bans, session->address.host)) {
            session_close(session, FAREWELL_BANNED);
            closed++;
        }
    }
    return closed;
}

int admin_say(Server *server, const char *text)
{
    for (int i = 0; i < server->room_count; i++)
        chat_announce(server->rooms[i], "Server: %s", text);
    SERVER_LOG(server, "said", LOG_TEXT("text", text));
    return server_player_count(server);
}

/* What reads as an address is never taken for a name, or a player could pose as someone else's address. */
static bool is_meant(const Session *session, const char *who)
{
    HostRange range;
    uint16_t port = 0;
    if (!host_range_parse(who, &range, &port))
        return text_same_name(session_name(session), who);
    return host_range_covers(range, session->address.host) && (!port || port == session->address.port);
}

Session *admin_find_player(const Server *server, const char *who, Error *error)
{
    Session *found = NULL;
    int count = 0;
    for (int i = 0; i < server->session_count; i++) {
        if (server->sessions[i]->room && is_meant(server->sessions[i], who)) {
            found = server->sessions[i];
            count++;
        }
    }
    if (count == 0)
        error_set(error, "no player here is '%s'; 'ctl players' lists them", who);
    else if (count > 1)
        error_set(error, "'%s' fits %d players; give the ADDRESS:PORT that 'ctl players' shows", who, count);
    return count == 1 ? found : NULL;
}

void admin_kick(Session *session)
{
    Room *room = session->room;
    char name[NAME_BYTES];
    TEXT_COPY(name, session_name(session));
    members_kick(room, session->member);
    chat_announce(room, "%s was removed by the server's operator.", name);
}

void admin_drain(Server *server)
{
    if (server->is_draining)
        return;
    server->is_draining = true;
    for (int i = 0; i < server->room_count; i++)
        chat_announce(server->rooms[i], "The server will close once the matches that are running have ended.");
    SERVER_LOG(server, "draining", LOG_NUMBER("rooms", server->room_count));
}

bool admin_is_drained(const Server *server)
{
    if (!server->is_draining)
        return false;
    bool are_results_fresh = server->now - server->last_played_ms < RESULTS_MS;
    for (int i = 0; i < server->room_count; i++) {
        const Room *room = server->rooms[i];
        if (room_has_unfinished_match(room) || (room->roster.room.phase == ROOM_RESULTS && are_results_fresh))
            return false;
    }
    return true;
}

const char *admin_state_name(const Server *server)
{
    return server->is_stopping ? "stopping" : server->is_draining ? "draining" : "serving";
}
