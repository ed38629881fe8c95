/* The server's file of bans. */
#include "harness/target.h"
#include "ops/ban_file.h"
#include "support/scratch.h"

#include <stdio.h>

void target_make_seeds(Sow *sow)
{
    static const char bans[] = "# Kept out\n192.0.2.7 # rude\r\n \"198.51.100.0/24\", ; a range\n203.0.113.9:27850 - "
                               "203.0.113.20\nnonsense\n";
    sow((Bytes){(const uint8_t *)bans, strlen(bans)});
}

bool target_take(Bytes input)
{
    FILE *text = fopen(scratch_path("bans.txt"), "wb");
    assert_non_null(text);
    fwrite(input.data, 1, input.size, text);
    fclose(text);

    BanFile file;
    bool has_bans = ban_file_read(&file, scratch_path(""), &(Error){0}) && bans_count(&file.bans) > 0;
    if (has_bans) {
        /* What was read can be lifted, and written so that it reads back. */
        Ban ban = *bans_at(&file.bans, 0);
        assert_non_null(bans_find(&file.bans, ban.range.host));
        assert_true(ban_file_remove(&file, ban.range));
        assert_true(ban_file_add(&file, &ban));
        assert_true(ban_file_remove(&file, ban.range));
    }
    ban_file_destroy(&file);
    return has_bans;
}
