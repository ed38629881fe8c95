#include "base/memory.h"
#include "support/check.h"
#include "ui/standings.h"

TEST(teams_with_the_same_figure_share_a_place)
{
    static const int healths[] = {0, 80, 0, 80, 30};
    static const int places[] = {1, 1, 3, 4, 4};
    Scene *scene = NEW(Scene);
    for (int team = 0; team < COUNT_OF(healths); team++) {
        slots_add(&scene->view.present, SLOT_TEAMS + team);
        scene->view.records[SLOT_TEAMS + team].team.health = healths[team];
    }
    int order[MAX_TEAMS];
    assert_int_equal(standings_rank(scene, order), COUNT_OF(healths));
    for (int i = 0; i < COUNT_OF(places); i++)
        assert_int_equal(standings_place(scene, order, i), places[i]);
    free(scene);
}

RUN_TESTS(CASE(teams_with_the_same_figure_share_a_place))
