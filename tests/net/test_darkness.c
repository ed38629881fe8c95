/* Everything that a client is sent is decoded into its mirror, so checking the mirror after every datagram checks it
 * all. */
#include "base/memory.h"
#include "support/sandbox.h"

enum {
    REMEMBERED_TICKS = 256,
    SPECTATOR = 3,
    TEAMS = 3,
};

/* The truth at one tick, worked out here from distances alone. */
typedef struct Truth {
    int tick;
    Point centres[MAX_UNITS];
    TeamSet lit_for[MAX_UNITS];
} Truth;

typedef struct Inquiry {
    Truth truths[REMEMBERED_TICKS];
    int hidden_checks, revealed, event_checks;
} Inquiry;

static TeamSet teams_lighting(const Match *match, Point at)
{
    const World *world = &match->world;
    TeamSet teams = 0;
    FOR_EACH_UNIT (unit, world)
        if (!unit->is_gone && point_is_within(motion_centre(&unit->motion), at, match->rules.physics.light_radius))
            teams |= team_set(unit->team);
    FOR_EACH_BODY (body, world)
        if (body->is_live && point_is_within(body_centre(body), at, shell_get(body->shell)->light_radius))
            teams = EVERY_TEAM;
    for (int i = 0; i < world->flash_count; i++)
        if (world->tick < world->flashes[i].ends_tick &&
            point_is_within(world->flashes[i].at, at, world->flashes[i].radius))
            teams = EVERY_TEAM;
    return teams;
}

static bool may_see(int viewer, TeamSet lit_for)
{
    return viewer == SPECTATOR ? (lit_for & 7) == 7 : lit_for & team_set(viewer);
}

static void check_snapshot(Inquiry *inquiry, const Match *match, int viewer, const View *view)
{
    const Truth *truth = &inquiry->truths[view->tick % REMEMBERED_TICKS];
    for (int unit = 0; unit < match->world.unit_count && truth->tick == view->tick; unit++) {
        bool is_lit = may_see(viewer, truth->lit_for[unit]);
        assert_true(is_lit || !view_unit(view, unit));
        inquiry->hidden_checks += !is_lit;
        inquiry->revealed += view_unit(view, unit) && match->world.units[unit].team != viewer;
    }
    for (int team = 0; team < TEAMS; team++)
        assert_true(team == viewer || !view_pilot(view, team));
}

static void check_events(Inquiry *inquiry, const Match *match, int viewer, const Scene *scene)
{
    for (const TimedEvent *timed = scene->events; timed < scene->events + scene->event_count; timed++) {
        const Event *event = &timed->event;
        const Truth *truth = &inquiry->truths[timed->tick % REMEMBERED_TICKS];
        bool names_unit = event->kind == EVENT_FIRED || event->kind == EVENT_HURT || event->kind == EVENT_DIED ||
                          event->kind == EVENT_REFUSED;
        for (int unit = 0; unit < match->world.unit_count && truth->tick == timed->tick; unit++) {
            bool is_about_it = (names_unit && event->unit == unit) ||
                               (event->kind == EVENT_TRACER && point_equals(event->at, truth->centres[unit]));
            assert_true(!is_about_it || may_see(viewer, truth->lit_for[unit]) ||
                        match->world.units[unit].team == viewer);
            inquiry->event_checks += is_about_it;
        }
    }
}

static void inquire(Sandbox *sandbox, void *context)
{
    Inquiry *inquiry = context;
    const Match *match = sandbox_match(sandbox);
    Truth *truth = &inquiry->truths[match->world.tick % REMEMBERED_TICKS];
    if (match->phase == PHASE_OVER)
        return;
    truth->tick = match->world.tick;
    for (int unit = 0; unit < match->world.unit_count; unit++) {
        truth->centres[unit] = motion_centre(&match->world.units[unit].motion);
        truth->lit_for[unit] = teams_lighting(match, truth->centres[unit]);
    }
    for (int viewer = 0; viewer < sandbox->count; viewer++) {
        const Client *client = sandbox->players[viewer].client;
        if (client->mirror.state == MIRROR_LIVE) {
            check_snapshot(inquiry, match, viewer, client_view(client));
            check_events(inquiry, match, viewer, client_scene(client));
        }
        for (int team = 0; team < TEAMS; team++)
            assert_true(team == viewer || client->mirror.ammo[team][0] == 0);
    }
}

TEST(no_snapshot_or_event_tells_a_player_or_a_spectator_of_a_hidden_unit)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset("night");
    rules.mode = MODE_REALTIME;
    rules.score_limit = 0;
    rules.regrow_ticks = 5 * TICKS_PER_SECOND;
    GamePlan plan = {.setup = {rules, "island", .seed = 2}, .players = TEAMS};
    sandbox_play_plan(sandbox, &plan, (Impairment){.latency_ms = 60});
    Inquiry *inquiry = NEW(Inquiry);
    sandbox->after_step = inquire;
    sandbox->context = inquiry;
    sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL);

    /* One of them fires a gun, which makes no light of its own where it stands. */
    sandbox->players[2].hands.controls.weapon = weapon_named("shotgun");
    sandbox_run(sandbox, 120000);
    print_message("%d checks of hidden units, %d sightings, %d events\n", inquiry->hidden_checks, inquiry->revealed,
                  inquiry->event_checks);
    assert_true(inquiry->hidden_checks > 10000 && inquiry->revealed > 500 && inquiry->event_checks > 200);
    free(inquiry);
    sandbox_destroy(sandbox);
}

TEST(a_keyframe_is_the_same_wherever_the_units_are)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.is_repeatable = false;
    sandbox_start(sandbox);
    Rules rules = preset("night");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    Game *game = sandbox_room(sandbox)->game;
    Buffer first = {0};
    buffer_append(&first, game->keyframe->bytes.data, game->keyframe->bytes.size);
    Vec first_place = game->match.world.units[1].motion.position;
    Vec other_place = game->match.world.units[3].motion.position;

    /* The same seed again: players know it, so it must not give the hiding places away either. */
    client_request(sandbox->players[0].client, REQUEST_CALL_VOTE, NONE, VOTE_RESTART);
    sandbox_run(sandbox, 100);
    client_request(sandbox->players[1].client, REQUEST_VOTE, NONE, 1);
    RUN_UNTIL(sandbox, sandbox->server->counts.matches == 2, 2000);
    game = sandbox_room(sandbox)->game;
    assert_true(game->match.world.units[1].motion.position.x != first_place.x ||
                game->match.world.units[3].motion.position.x != other_place.x);
    assert_int_equal(game->keyframe->bytes.size, first.size);
    assert_memory_equal(game->keyframe->bytes.data, first.data, first.size);
    buffer_destroy(&first);
    sandbox_destroy(sandbox);
}

TEST(a_flare_shows_everyone_what_is_near_it)
{
    Sandbox *sandbox = sandbox_create();
    GamePlan plan = {.setup = {preset("night"), "flat"}, flat_map(), .players = 2};
    plan.setup.rules.units = 1;
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    sandbox->players[0].is_passive = true;
    World *world = &sandbox_match(sandbox)->world;
    arena_place(&world->units[0], 200, ARENA_FLOOR - UNIT_HEIGHT);
    arena_place(&world->units[1], 800, ARENA_FLOOR - UNIT_HEIGHT);
    Client *client = sandbox->players[0].client;
    Input input = {.face = 1, .elevation = DEGREES(45), .weapon = weapon_named("flare")};
    client_set_controls(client, &input);
    sandbox_run(sandbox, 1000);
    assert_null(view_unit(client_view(client), 1));
    assert_int_equal(view_team(client_view(client), 1)->health, 100);

    input.buttons = BUTTON_FIRE;
    client_set_controls(client, &input);
    sandbox_run(sandbox, 720);
    input.buttons = 0;
    client_set_controls(client, &input);
    sandbox_run(sandbox, 5000);
    assert_non_null(view_unit(client_view(client), 1));
    assert_int_equal(sandbox_match(sandbox)->phase, PHASE_PLAY);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(no_snapshot_or_event_tells_a_player_or_a_spectator_of_a_hidden_unit),
          CASE(a_keyframe_is_the_same_wherever_the_units_are), CASE(a_flare_shows_everyone_what_is_near_it))
