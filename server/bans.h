/* The addresses that are kept out. A zeroed Bans is empty and ready. */
#pragma once

#include "base/buffer.h"
#include "link/address.h"

typedef struct Ban {
    HostRange range;
    char note[160];
} Ban;

typedef struct Bans {
    Buffer list;
} Bans;

void bans_add(Bans *bans, const Ban *ban);

/* The first that covers the host, or NULL. */
const Ban *bans_find(const Bans *bans, uint32_t host);
void bans_destroy(Bans *bans);

static inline int bans_count(const Bans *bans)
{
    return (int)(bans->list.size / sizeof(Ban));
}

static inline const Ban *bans_at(const Bans *bans, int index)
{
    return (const Ban *)bans->list.data + index;
}
