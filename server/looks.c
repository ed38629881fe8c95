#include "server/looks.h"

#include "base/text.h"

static const char *const TEAM_NAMES[TEAM_COLOURS] = {
    "Hot Shots",  "Deep Diggers", "Moss Mob",    "Gold Rush",   "Plum Bobs",    "Rust Buckets",
    "Ice Picks",  "Pink Slips",   "Lime Lights", "Ink Spots",   "Mud Slingers", "Snow Drifts",
    "Tide Pools", "Beet Roots",   "Sand Blasts", "Slate Mates",
};

static const char *const UNIT_NAMES[] = {
    "Pebble", "Biscuit", "Turnip",  "Rubble", "Pickle",  "Fuse",     "Nugget", "Clod",   "Sprout",  "Gravel", "Muffin",
    "Radish", "Cinder",  "Noodle",  "Flint",  "Acorn",   "Dumpling", "Tuber",  "Cobble", "Waffle",  "Spud",   "Thistle",
    "Crumb",  "Boulder", "Pudding", "Shale",  "Parsnip", "Ember",    "Bagel",  "Grit",   "Truffle", "Wick",   "Pretzel",
    "Quartz", "Bramble", "Scone",   "Dusty",  "Pip",     "Trowel",   "Fudge",  "Basalt",
};

static bool is_taken(const Roster *roster, int seat, size_t member_offset, int32_t value)
{
    for (int other = 0; other < roster->room.seat_count; other++)
        if (other != seat && *(const int32_t *)((const char *)&roster->seats[other].look + member_offset) == value)
            return true;
    return false;
}

/* There are as many of each as there are seats, so one is always free. */
static int32_t first_free(const Roster *roster, int seat, size_t member_offset, int32_t wish)
{
    while (is_taken(roster, seat, member_offset, wish))
        wish = (wish + 1) % MAX_TEAMS;
    return wish;
}

_Static_assert((int)TEAM_COLOURS == MAX_TEAMS && (int)TEAM_EMBLEMS == MAX_TEAMS, "one for each seat");

void looks_dress(Roster *roster, int seat, const TeamLook *wish)
{
    const TeamLook wished = wish ? *wish : (TeamLook){0};
    SeatInfo *info = &roster->seats[seat];
    TeamLook *look = &info->look;
    look->colour = first_free(roster, seat, offsetof(TeamLook, colour), wished.colour);
    look->emblem = first_free(roster, seat, offsetof(TeamLook, emblem), wished.emblem);

    TEXT_CLEAN(look->name, wished.name);
    bool is_own_team = info->member != NONE && roster_seat_of(roster, info->member) == seat;
    if (!*look->name)
        TEXT_COPY(look->name, is_own_team ? roster->members[info->member].name : TEAM_NAMES[look->colour]);
    for (int unit = 0; unit < MAX_TEAM_UNITS; unit++) {
        TEXT_CLEAN(look->unit_names[unit], wished.unit_names[unit]);
        if (!*look->unit_names[unit])
            TEXT_COPY(look->unit_names[unit],
                      UNIT_NAMES[(look->colour * MAX_TEAM_UNITS + unit) % COUNT_OF(UNIT_NAMES)]);
    }
}
