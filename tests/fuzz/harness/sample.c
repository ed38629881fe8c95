#include "harness/sample.h"

#include "harness/workout.h"

bool sample_preset(int index, const char **name)
{
    static const char *const names[] = {"realtime", "night", "simultaneous", "race"};
    *name = names[index % COUNT_OF(names)];
    return index < COUNT_OF(names);
}

Sandbox *sample_match(const char *preset_name)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    GamePlan plan = {.setup = {lively_rules(preset_name), "small"}, small_map(), .players = 1, .bots = 1};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->phase != PHASE_COUNTDOWN, 10000);
    game_plan_destroy(&plan);
    return sandbox;
}
