/* The setups and looks that a roster is made of. */
#include "files/map_file.h"
#include "proto/roster.h"
#include "support/check.h"

TEST(a_setup_gets_a_fresh_seed_but_a_tour_of_the_courses_starts_with_the_first)
{
    assert_int_equal(setup_for_rules(&(Rules){.map = ALL_COURSES}).seed, 0);
    uint64_t seeds[3];
    for (int i = 0; i < COUNT_OF(seeds); i++)
        seeds[i] = setup_for_rules(&(Rules){.map = "island"}).seed;
    assert_true(seeds[0] != seeds[1] || seeds[1] != seeds[2]);
}

#define UNTIDY " a \n b\x1b "

TEST(every_text_of_a_setup_and_of_a_look_is_made_one_safe_line)
{
    Setup setup = {{.name = UNTIDY, .about = UNTIDY, .map = UNTIDY}, UNTIDY};
    TeamLook look = {UNTIDY, {UNTIDY, [MAX_TEAM_UNITS - 1] = UNTIDY}};
    setup_clean(&setup);
    team_look_clean(&look);
    const char *texts[] = {setup.map,
                           setup.rules.name,
                           setup.rules.about,
                           setup.rules.map,
                           look.name,
                           look.unit_names[0],
                           look.unit_names[MAX_TEAM_UNITS - 1]};
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(texts[i], "a b");
}

RUN_TESTS(CASE(a_setup_gets_a_fresh_seed_but_a_tour_of_the_courses_starts_with_the_first),
          CASE(every_text_of_a_setup_and_of_a_look_is_made_one_safe_line))
