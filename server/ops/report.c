#include "ops/report.h"

#include "ops/json_text.h"
#include "server/admin.h"
#include "server/admission.h"

#include <math.h>

json_t *report_status(const Server *server, const Meters *meters)
{
    const Policy *policy = &server->config.policy;
    Address udp = {server->config.address.host, server_port(server)};
    json_t *status = json_object();
    json_object_set_new(status, "name", json_text(policy->name));
    json_object_set_new(status, "version", json_text(CRATERFALL_VERSION));
    json_object_set_new(status, "state", json_text(admin_state_name(server)));
    json_object_set_new(status, "udp", json_text(address_text(udp).text));
    json_object_set_new(status, "uptime_seconds", json_integer(time(NULL) - meters->started_at));
    json_object_set_new(status, "password", json_boolean(key_is_set(&policy->password_digest)));
    json_object_set_new(status, "players", json_integer(server_player_count(server)));
    json_object_set_new(status, "max_players", json_integer(policy->max_players));
    json_object_set_new(status, "rooms", json_integer(server->room_count));
    json_object_set_new(status, "max_rooms", json_integer(policy->max_rooms));
    json_object_set_new(status, "matches", json_integer(server_match_count(server)));
    json_object_set_new(status, "bans", json_integer(bans_count(&server->bans)));
    json_object_set_new(status, "disk_errors", json_integer((json_int_t)server->counts.disk_errors));
    return status;
}

static json_t *describe_room(const Room *room)
{
    const Roster *roster = &room->roster;
    json_t *row = json_object();
    json_object_set_new(row, "room", json_text(roster->room.name));
    json_object_set_new(row, "phase", json_text(room_phase_name((int)roster->room.phase)));
    json_object_set_new(row, "players", json_integer(roster_connected_count(roster)));
    json_object_set_new(row, "teams", json_integer(roster->room.seat_count));
    json_object_set_new(row, "rules", json_text(roster->setup.rules.name));
    json_object_set_new(row, "map", json_text(roster->setup.map));
    json_object_set_new(row, "tick", json_integer(room->game ? room->game->match.world.tick : 0));
    json_object_set_new(row, "password", json_boolean(roster->room.has_password));
    return row;
}

json_t *report_rooms(const Server *server, const Meters *meters)
{
    (void)meters;
    json_t *rows = json_array();
    for (int i = 0; i < server->room_count; i++)
        json_array_append_new(rows, describe_room(server->rooms[i]));
    return rows;
}

static json_t *describe_player(const Session *session)
{
    const Roster *roster = &session->room->roster;
    json_t *row = json_object();
    json_object_set_new(row, "player", json_text(session_name(session)));
    json_object_set_new(row, "room", json_text(roster->room.name));
    json_object_set_new(row, "address", json_text(address_text(session->address).text));
    json_object_set_new(row, "seated", json_boolean(roster_seat_of(roster, session->member) != NONE));
    json_object_set_new(row, "round_trip_ms", json_integer(peer_round_trip_ms(session->peer)));
    json_object_set_new(row, "loss_percent", json_integer(lround(100 * peer_loss(session->peer))));
    return row;
}

json_t *report_players(const Server *server, const Meters *meters)
{
    (void)meters;
    json_t *rows = json_array();
    for (int i = 0; i < server->room_count; i++)
        FOR_EACH_SESSION_IN (session, server->rooms[i])
            json_array_append_new(rows, describe_player(session));
    return rows;
}

json_t *report_bans(const Server *server, const Meters *meters)
{
    (void)meters;
    json_t *rows = json_array();
    for (int i = 0; i < bans_count(&server->bans); i++) {
        const Ban *ban = bans_at(&server->bans, i);
        json_array_append_new(
            rows, json_pack("{s:s, s:o}", "address", host_range_text(ban->range).text, "note", json_text(ban->note)));
    }
    return rows;
}
