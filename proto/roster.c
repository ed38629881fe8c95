#include "proto/roster.h"

#include "base/text.h"
#include "files/map_file.h"
#include "proto/secrets.h"

#define MEMBER_OR_NONE RANGE(NONE, MAX_MEMBERS - 1)

const Field SETUP_FIELDS[] = {
    {AT(Setup, rules), GROUP(RULES_FIELDS)},
    {AT(Setup, map), TEXT},
    {AT(Setup, upload_bytes), RANGE(0, INT32_MAX)},
    {AT(Setup, art_bytes), RANGE(0, MAX_ART_BYTES)},
    {AT(Setup, keeps_upload), FLAG},
    {AT(Setup, seed), WIDE},
    {AT(Setup, takes_late_teams), FLAG},
    {0},
};

static const Field VOTE_FIELDS[] = {
    {AT(Vote, kind), RANGE(0, VOTE_KIND_COUNT - 1)}, {AT(Vote, caller), RANGE(0, MAX_MEMBERS - 1)},
    {AT(Vote, target), RANGE(0, MAX_MEMBERS - 1)},   {AT(Vote, map), TEXT},
    {AT(Vote, ayes), RANGE(0, MAX_MEMBERS)},         {AT(Vote, noes), RANGE(0, MAX_MEMBERS)},
    {AT(Vote, needed), RANGE(0, MAX_MEMBERS)},       {0},
};

const Field ROOM_FIELDS[] = {
    {AT(RoomInfo, name), TEXT},
    {AT(RoomInfo, phase), CHOICE(ROOM_PHASE_COUNT, room_phase_name)},
    {AT(RoomInfo, owner), MEMBER_OR_NONE},
    {AT(RoomInfo, has_password), FLAG},
    {AT(RoomInfo, is_quick), FLAG},
    {AT(RoomInfo, seat_count), RANGE(0, MAX_TEAMS)},
    {AT(RoomInfo, vote), GROUP(VOTE_FIELDS)},
    {0},
};

const Field MEMBER_FIELDS[] = {
    {AT(MemberInfo, is_present), FLAG},
    {AT(MemberInfo, is_connected), FLAG},
    {AT(MemberInfo, is_ready), FLAG},
    {AT(MemberInfo, name), TEXT},
    {0},
};

const Field TEAM_LOOK_FIELDS[] = {
    {AT(TeamLook, name), TEXT},
    {ARRAY_AT(TeamLook, unit_names), TEXT},
    {AT(TeamLook, colour), RANGE(0, TEAM_COLOURS - 1)},
    {AT(TeamLook, emblem), RANGE(0, TEAM_EMBLEMS - 1)},
    {0},
};

const Field SEAT_FIELDS[] = {
    {AT(SeatInfo, member), MEMBER_OR_NONE},        {AT(SeatInfo, bot_level), CHOICE(BOT_LEVEL_COUNT, bot_level_name)},
    {AT(SeatInfo, is_bot_playing), FLAG},          {AT(SeatInfo, alliance), RANGE(0, MAX_TEAMS - 1)},
    {AT(SeatInfo, look), GROUP(TEAM_LOOK_FIELDS)}, {0},
};

const char *bot_level_name(int level)
{
    static const char *const names[BOT_LEVEL_COUNT] = {"easy", "normal", "hard"};
    return names[level];
}

const char *room_phase_name(int phase)
{
    static const char *const names[ROOM_PHASE_COUNT] = {"lobby", "loading", "playing", "results"};
    return names[phase];
}

Setup setup_for_rules(const Rules *rules)
{
    /* A tour of the courses starts with the easiest. */
    Setup setup = {.rules = *rules, .seed = text_same_name(rules->map, ALL_COURSES) ? 0 : seed_random()};
    TEXT_COPY(setup.map, rules->map);
    return setup;
}

void setup_clean(Setup *setup)
{
    TEXT_TIDY(setup->map);
    TEXT_TIDY(setup->rules.name);
    TEXT_TIDY(setup->rules.about);
    TEXT_TIDY(setup->rules.map);
}

void team_look_clean(TeamLook *look)
{
    TEXT_TIDY(look->name);
    for (int unit = 0; unit < MAX_TEAM_UNITS; unit++)
        TEXT_TIDY(look->unit_names[unit]);
}

TeamSet roster_teams_of(const Roster *roster, int member)
{
    TeamSet teams = 0;
    for (int seat = 0; seat < roster->room.seat_count; seat++)
        teams |= roster->seats[seat].member == member ? team_set(seat) : 0;
    return teams;
}

int roster_seat_of(const Roster *roster, int member)
{
    TeamSet teams = roster_teams_of(roster, member);
    return teams ? __builtin_ctz(teams) : NONE;
}

int roster_connected_count(const Roster *roster)
{
    int count = 0;
    for (int member = 0; member < MAX_MEMBERS; member++)
        count += roster->members[member].is_connected;
    return count;
}
