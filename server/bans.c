#include "server/bans.h"

void bans_add(Bans *bans, const Ban *ban)
{
    buffer_append(&bans->list, ban, sizeof *ban);
}

const Ban *bans_find(const Bans *bans, uint32_t host)
{
    for (int i = 0; i < bans_count(bans); i++)
        if (host_range_covers(bans_at(bans, i)->range, host))
            return bans_at(bans, i);
    return NULL;
}

void bans_destroy(Bans *bans)
{
    buffer_destroy(&bans->list);
}
