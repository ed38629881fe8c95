#include "server/seats.h"

#include "rules/mode.h"
#include "server/looks.h"

#include <string.h>

enum {
    QUICK_TURN_TEAMS = 4, /* more would wait too long between turns */
    QUICK_REALTIME_TEAMS = 8,
    SILENCE_MS = 3000,
    IDLE_TURNS = 2,
};

static bool takes_turns(const Room *room)
{
    return mode_get(room->roster.setup.rules.mode)->takes_turns;
}

static int most_seats(const Room *room)
{
    int quick = room->roster.setup.rules.mode == MODE_TURNS ? QUICK_TURN_TEAMS : QUICK_REALTIME_TEAMS;
    return room->roster.room.is_quick ? max_int(quick, room->roster.setup.rules.quick_teams) : MAX_TEAMS;
}

static int unused_alliance(const Roster *roster)
{
    TeamSet used = 0;
    for (int seat = 0; seat < roster->room.seat_count; seat++)
        used |= team_set(roster->seats[seat].alliance);
    return __builtin_ctz(~used);
}

static const TeamLook *look_wished_by(const Room *room, int member)
{
    bool is_first_team = member != NONE && roster_seat_of(&room->roster, member) == NONE;
    return is_first_team ? &room->members[member].session->look : NULL;
}

int seats_add(Room *room, int member, BotLevel level)
{
    if (room->roster.room.seat_count >= most_seats(room))
        return NONE;
    Roster *roster = room_edit(room);
    const TeamLook *wish = look_wished_by(room, member);
    int seat = roster->room.seat_count;
    roster->seats[seat] =
        (SeatInfo){member, level, .is_bot_playing = member == NONE, .alliance = unused_alliance(roster)};
    roster->room.seat_count++;
    looks_dress(roster, seat, wish);
    return seat;
}

void seats_remove(Room *room, int seat)
{
    Roster *roster = room_edit(room);
    memmove(&roster->seats[seat], &roster->seats[seat + 1],
            (size_t)(--roster->room.seat_count - seat) * sizeof(SeatInfo));
}

static bool can_be_taken(const Room *room, int seat)
{
    bool is_out = room->game && seat < room->game->match.world.team_count && takes_turns(room) &&
                  match_team_health(&room->game->match, seat) == 0;
    return seat >= 0 && seat < room->roster.room.seat_count && room->roster.seats[seat].member == NONE &&
           (!is_out || room->roster.room.phase != ROOM_PLAYING);
}

static int free_bot_seat(const Room *room)
{
    for (int seat = 0; seat < room->roster.room.seat_count; seat++)
        if (can_be_taken(room, seat))
            return seat;
    return NONE;
}

/* The team keeps its colour, so that nobody is confused in mid-match. */
static void take_over(Room *room, int seat, int member)
{
    Roster *roster = room_edit(room);
    TeamLook look = roster->seats[seat].look;
    memcpy(look.name, room->members[member].session->look.name, sizeof look.name);
    roster->seats[seat].member = member;
    roster->seats[seat].is_bot_playing = false;
    looks_dress(roster, seat, &look);
}

static bool can_add_team(const Room *room)
{
    const Roster *roster = &room->roster;
    bool is_open = !takes_turns(room) || roster->setup.takes_late_teams || roster->room.is_quick;
    return roster->room.seat_count < most_seats(room) &&
           (roster->room.phase == ROOM_LOBBY || (is_open && roster->room.phase != ROOM_RESULTS));
}

bool seats_offer(Room *room, int member, int wished_seat)
{
    room->members[member].wants_to_play = true;
    if (roster_seat_of(&room->roster, member) != NONE)
        return true;
    /* In a lobby, a bot is there because the owner wants it. */
    bool keeps_bots = room->roster.room.phase == ROOM_LOBBY && !room->roster.room.is_quick && can_add_team(room);
    int seat = can_be_taken(room, wished_seat) ? wished_seat : keeps_bots ? NONE : free_bot_seat(room);
    if (seat != NONE)
        take_over(room, seat, member);
    else if (can_add_team(room))
        seat = seats_add(room, member, room->server->config.policy.bot_level);
    return seat != NONE;
}

void seats_vacate(Room *room, int member)
{
    room->members[member].wants_to_play = false;
    for (int seat; (seat = roster_seat_of(&room->roster, member)) != NONE;) {
        if (room->roster.room.phase == ROOM_LOBBY) {
            seats_remove(room, seat);
            continue;
        }
        Roster *roster = room_edit(room);
        TeamLook look = roster->seats[seat].look;
        look.name[0] = '\0';
        roster->seats[seat].member = NONE;
        roster->seats[seat].is_bot_playing = true;
        looks_dress(roster, seat, &look);
    }
}

bool seats_have_quick_place(const Room *room)
{
    int players = 0;
    for (int member = 0; member < room->member_limit; member++)
        players += room->members[member].wants_to_play;
    bool is_between_matches = room->roster.room.phase == ROOM_RESULTS;
    return players < most_seats(room) && (is_between_matches || free_bot_seat(room) != NONE || can_add_team(room));
}

static bool has_rivals(const Roster *roster)
{
    for (int seat = 1; seat < roster->room.seat_count; seat++)
        if (roster->seats[seat].alliance != roster->seats[0].alliance)
            return true;
    return false;
}

void seats_prepare(Room *room)
{
    Roster *roster = room_edit(room);
    const Rules *rules = &roster->setup.rules;
    FOR_EACH_SESSION_IN (session, room)
        room->members[session->member].idle_turns = room->members[session->member].idle_ticks = 0;
    for (int seat = roster->room.seat_count - 1; seat >= 0 && roster->room.is_quick; seat--)
        if (roster->seats[seat].member == NONE && roster->room.seat_count > rules->quick_teams)
            seats_remove(room, seat);

    int least = roster->room.is_quick ? rules->quick_teams : 1;
    while (roster->room.seat_count < least || (rules->quick_teams > 1 && !has_rivals(roster))) {
        if (seats_add(room, NONE, room->server->config.policy.bot_level) == NONE)
            roster->seats[roster->room.seat_count - 1].alliance = unused_alliance(roster);
    }
}

Lineup seats_lineup(const Room *room)
{
    Lineup lineup = {.team_count = room->roster.room.seat_count};
    for (int seat = 0; seat < lineup.team_count; seat++)
        lineup.alliances[seat] = room->roster.seats[seat].alliance;
    return lineup;
}

static bool shows_life(const Input *input, const Input *last)
{
    return input->buttons & ~BUTTON_CANCEL || input->elevation != last->elevation || input->weapon != last->weapon;
}

static void take_member_input(Room *room, Session *session)
{
    Member *member = &room->members[session->member];
    Input input = input_queue_take(&session->replica.inputs, room->game->match.world.tick + 1);
    member->idle_ticks += room->game->match.active_team == NONE && room->game->match.phase == PHASE_PLAY;
    if (shows_life(&input, &member->last_input)) {
        member->has_acted = true;
        member->idle_turns = member->idle_ticks = 0;
    }
    member->last_input = input;
}

static bool is_attended(const Room *room, int seat)
{
    int index = room->roster.seats[seat].member;
    const Member *member = index == NONE ? NULL : &room->members[index];
    if (!member || !member->session)
        return false;
    bool is_silent = room->server->now - member->session->heard_ms > SILENCE_MS && !member->session->replica.keyframe;
    bool is_idle =
        member->idle_turns >= IDLE_TURNS || member->idle_ticks >= IDLE_TURNS * room->roster.setup.rules.turn_ticks;
    /* One set of controls cannot play two teams at once. */
    bool is_second_team = room->game->match.active_team == NONE && roster_seat_of(&room->roster, index) != seat;
    return !is_silent && !is_idle && !is_second_team;
}

void seats_take_inputs(Room *room, Inputs *inputs)
{
    Game *game = room->game;
    FOR_EACH_SESSION_IN (session, room)
        take_member_input(room, session);
    room->has_bots_playing = false;
    for (int seat = 0; seat < game->match.world.team_count; seat++) {
        const SeatInfo *info = &room->roster.seats[seat];
        bool is_bot_playing = !is_attended(room, seat);
        room->has_bots_playing |= is_bot_playing;
        if (is_bot_playing != info->is_bot_playing && game->match.phase != PHASE_OVER)
            room_edit(room)->seats[seat].is_bot_playing = is_bot_playing;
        inputs->teams[seat] = is_bot_playing ? bots_play(game->bots, seat, info->bot_level, room->server->workbench)
                                             : room->members[info->member].last_input;
    }
}

void seats_watch_turns(Room *room, int team_before)
{
    const Match *match = &room->game->match;
    int index = team_before == NONE ? NONE : room->roster.seats[team_before].member;
    if (index == NONE || match->active_team == team_before)
        return;
    Member *member = &room->members[index];
    member->idle_turns += !member->has_acted;
    member->has_acted = false;
}
