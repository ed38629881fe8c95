/* A view is an array of records, and a record's slot says what it is about. */
#pragma once

#include "sim/world.h"

enum {
    SLOT_STATUS,
    SLOT_PILOTS,
    SLOT_ROPES = SLOT_PILOTS + MAX_TEAMS, /* one for each team, since only the unit that it controls can be on one */
    SLOT_TEAMS = SLOT_ROPES + MAX_TEAMS,
    SLOT_UNITS = SLOT_TEAMS + MAX_TEAMS,
    SLOT_BODIES = SLOT_UNITS + MAX_UNITS,
    SLOT_COUNT = SLOT_BODIES + MAX_BODIES,
    SLOT_WORDS = (SLOT_COUNT + 63) / 64,
};

typedef struct SlotSet {
    uint64_t words[SLOT_WORDS];
} SlotSet;

static inline bool slots_have(const SlotSet *set, int slot)
{
    return set->words[slot >> 6] >> (slot & 63) & 1;
}

static inline void slots_add(SlotSet *set, int slot)
{
    set->words[slot >> 6] |= UINT64_C(1) << (slot & 63);
}

static inline void slots_remove(SlotSet *set, int slot)
{
    set->words[slot >> 6] &= ~(UINT64_C(1) << (slot & 63));
}

/* The first slot of the set from `slot` on, or SLOT_COUNT. */
static inline int slots_next(const SlotSet *set, int slot)
{
    for (; slot < SLOT_COUNT; slot = (slot | 63) + 1) {
        uint64_t rest = set->words[slot >> 6] >> (slot & 63);
        if (rest)
            return slot + __builtin_ctzll(rest);
    }
    return SLOT_COUNT;
}

#define FOR_EACH_SLOT_IN(slot, set, first, end)                                                                        \
    for (int slot = slots_next(set, first); (slot) < (end); (slot) = slots_next(set, (slot) + 1))
#define FOR_EACH_SLOT(slot, set) FOR_EACH_SLOT_IN (slot, set, 0, SLOT_COUNT)
