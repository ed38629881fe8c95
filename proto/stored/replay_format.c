#include "stored/replay_format.h"

const FileFormat REPLAY_FORMAT = {"CFREPLAY", "a replay", 1};

const Field REPLAY_HEAD_FIELDS[] = {
    {AT(ReplayHead, version), TEXT},
    {AT(ReplayHead, began_at), WIDE},
    {AT(ReplayHead, map), TEXT},
    {AT(ReplayHead, rules), GROUP(RULES_FIELDS)},
    {AT(ReplayHead, layout), GROUP(LAYOUT_FIELDS)},
    {0},
};

const Field REPLAY_CAST_FIELDS[] = {
    {AT(ReplayCast, teams), RANGE(0, (1 << MAX_TEAMS) - 1)},
    {LIST_AT(ReplayCast, looks, count), GROUP(TEAM_LOOK_FIELDS)},
    {0},
};

const Field REPLAY_END_FIELDS[] = {
    {LIST_AT(ReplayEnd, charts, count), GROUP(CHART_FIELDS)},
    {0},
};
