/* How a client shows movement ahead of the server's word. */
#include "base/text.h"
#include "support/sandbox.h"

static const Impairment POOR_LINK = {.latency_ms = 200, .jitter_ms = 40, .loss_percent = 5};

/* One client's picture of a unit, from step to step. */
typedef struct Watch {
    int viewer, unit;
    bool has_last;
    Spot last;
    int generation;
    float last_speed;
    float worst_excess; /* pixels moved in a step beyond what its speed explains */
    float travelled;
} Watch;

static void watch_unit(Sandbox *sandbox, void *context)
{
    Watch *watch = context;
    const Scene *scene = client_scene(sandbox->players[watch->viewer].client);
    const UnitView *unit = view_unit(&scene->view, watch->unit);
    if (!unit) {
        watch->has_last = false;
        return;
    }
    Spot at = scene->spots[SLOT_UNITS + watch->unit];
    float speed = spot_length(mover_velocity(&unit->mover));
    if (watch->has_last && unit->mover.generation == watch->generation) {
        float moved = spot_length(spot_sub(at, watch->last));
        watch->worst_excess = fmaxf(watch->worst_excess, moved - fmaxf(speed, watch->last_speed) * STEP_MS / TICK_MS);
        watch->travelled += moved;
    }
    *watch = (Watch){watch->viewer,       watch->unit,     true, at, unit->mover.generation, speed,
                     watch->worst_excess, watch->travelled};
}

static void move_about(const char *rules_name, const char *map)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    GamePlan plan = {.setup = {preset(rules_name), .seed = 3}, .players = 2};
    TEXT_COPY(plan.setup.map, map);
    plan.setup.rules.physics.walls_kill = false;
    sandbox_play_plan(sandbox, &plan, POOR_LINK);
    sandbox->players[0].holds_fire = sandbox->players[1].holds_fire = true;
    sandbox_run(sandbox, 4000);
    Predictor *predictor = &sandbox->players[0].client->mirror.predictor;
    predictor->counts = (PredictionCounts){0};
    Watch other = {.viewer = 0, .unit = 1};
    sandbox->after_step = watch_unit;
    sandbox->context = &other;
    sandbox_run(sandbox, 180000);

    double percent = 100.0 * (double)predictor->counts.corrections / (double)predictor->counts.ticks;
    print_message("%s: corrections over 2 pixels on %.2f%% of %lld ticks; the other player's worst step was %.1f "
                  "pixels too long\n",
                  rules_name, percent, (long long)predictor->counts.ticks, other.worst_excess);
    assert_between(predictor->counts.ticks, 7500, 9100);
    assert_between(percent, 0, 1);
    assert_between(other.travelled, 5000, 1e6);
    /* Climbing a steep slope alone takes a unit up to 3 pixels in a step beyond its speed. */
    assert_between(other.worst_excess, 0, 6);
    sandbox_destroy(sandbox);
}

TEST(on_a_poor_link_walking_rarely_needs_correcting_and_others_move_without_jumps)
{
    move_about("realtime", "island");
}

TEST(so_does_flying)
{
    move_about("race", "maze:4096x2048");
}

static Sandbox *standing_player(GamePlan *plan)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    *plan = (GamePlan){.setup = {preset("realtime"), "flat"}, flat_map(), .players = 2};
    sandbox_play_plan(sandbox, plan, (Impairment){.latency_ms = 200});
    sandbox->players[0].is_passive = sandbox->players[1].is_passive = true;
    sandbox_run(sandbox, 5000);
    return sandbox;
}

TEST(at_200_ms_a_key_shows_on_the_next_frame)
{
    GamePlan plan;
    Sandbox *sandbox = standing_player(&plan);
    Client *client = sandbox->players[0].client;
    const Spot *shown = &client_scene(client)->spots[SLOT_UNITS];
    for (int i = 0; i < 6; i++) {
        float before = shown->x;
        int direction = i % 2 ? 1 : -1;
        client_set_controls(client, &(Input){direction > 0 ? BUTTON_RIGHT : BUTTON_LEFT});
        sandbox_run(sandbox, STEP_MS);
        assert_between((shown->x - before) * (float)direction, 0.01, 4);
        assert_int_equal(view_unit(&client_scene(client)->view, 0)->facing, direction);
        client_set_controls(client, &(Input){0});
        sandbox_run(sandbox, 1000 + i * STEP_MS);
        assert_between(shown->x - (float)motion_centre(&sandbox_match(sandbox)->world.units[0].motion).x, -0.01, 0.01);
    }
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(a_correction_is_eased_out)
{
    GamePlan plan;
    Sandbox *sandbox = standing_player(&plan);
    Watch own = {0};
    sandbox->after_step = watch_unit;
    sandbox->context = &own;
    Unit *unit = &sandbox_match(sandbox)->world.units[0];
    arena_place(unit, motion_box(&unit->motion).x + 40, motion_box(&unit->motion).y);
    sandbox_run(sandbox, 1500);
    assert_int_equal(sandbox->players[0].client->mirror.predictor.counts.corrections, 1);
    assert_between(own.travelled, 39.9, 40.1);
    assert_between(own.worst_excess, 1, 5);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(on_a_poor_link_walking_rarely_needs_correcting_and_others_move_without_jumps), CASE(so_does_flying),
          CASE(at_200_ms_a_key_shows_on_the_next_frame), CASE(a_correction_is_eased_out))
