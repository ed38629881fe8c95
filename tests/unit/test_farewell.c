/* Closing codes, between versions that know different things. */
#include "proto/farewell.h"
#include "proto/message.h"
#include "support/check.h"

static uint32_t code_of_version(int version, Farewell farewell)
{
    return (uint32_t)version << 8 | farewell;
}

TEST(a_reason_that_this_version_does_not_know_is_taken_as_malformed)
{
    for (int reason = 0; reason <= UINT8_MAX; reason++)
        assert_int_equal(farewell_of_code(code_of_version(PROTOCOL_VERSION + 1, (Farewell)reason)),
                         reason < FAREWELL_COUNT ? reason : FAREWELL_MALFORMED);
}

TEST(the_side_with_the_older_version_is_the_one_to_update)
{
    char advice[256];
    farewell_explain(code_of_version(PROTOCOL_VERSION + 1, FAREWELL_OTHER_VERSION), advice, sizeof advice);
    assert_contains(advice, "Update Craterfall");
    farewell_explain(code_of_version(PROTOCOL_VERSION - 1, FAREWELL_OTHER_VERSION), advice, sizeof advice);
    assert_contains(advice, "Ask its operator to update it");
}

RUN_TESTS(CASE(a_reason_that_this_version_does_not_know_is_taken_as_malformed),
          CASE(the_side_with_the_older_version_is_the_one_to_update))
