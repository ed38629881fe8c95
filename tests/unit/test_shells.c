/* What shells and blows do once they have left their user. */
#include "range.h"
#include "sim/crate.h"
#include "sim/effect.h"

static void blast(Arena *arena, Point at, Blast blast, int attacker)
{
    Sim sim = arena_sim(arena);
    blast_strike(&sim, &blast, at, attacker);
}

TEST(a_barrel_adds_its_damage_up_and_goes_off_to_the_credit_of_whoever_finishes_it)
{
    Arena *arena = range_create(3);
    Point at = body_centre(put_shell(arena, "barrel", 480, ARENA_FLOOR - 9));
    blast(arena, at, (Blast){.damage = 19, .reach = 5}, 0);
    arena_run(arena, SECOND);
    assert_int_equal(arena->counts[EVENT_EXPLOSION], 0);
    blast(arena, at, (Blast){.damage = 1, .reach = 5}, 1);
    arena_run(arena, 4);
    blast(arena, at, (Blast){.reach = 5}, 0);
    assert_int_equal(await_event(arena, EVENT_HURT, 3).team, 1);
    arena_destroy(arena);
}

TEST(a_blast_neither_sets_off_nor_claims_a_grenade)
{
    Arena *arena = range_create(1);
    const Body *grenade = put_shell(arena, "grenade", 900, CHEST);
    blast(arena, (Point){900, CHEST}, (Blast){.damage = 99, .reach = 20, .impulse = FIXED(2)}, 0);
    assert_int_equal(grenade->velocity.y, FIXED(-2));
    arena_run(arena, SECOND);
    assert_true(grenade->is_live && grenade->owner == NONE);
    arena_destroy(arena);
}

TEST(a_blast_moves_neither_a_rocket_nor_a_flame_and_a_burn_moves_no_shell)
{
    Arena *arena = range_create(1);
    const Body *rocket = put_shell(arena, "rocket", 900, 100);
    const Body *flame = put_shell(arena, "flame", 900, 100);
    blast(arena, (Point){890, 100}, (Blast){.reach = 50, .impulse = FIXED(5)}, 0);
    const Body *grenade = put_shell(arena, "grenade", 900, 100);
    blast(arena, (Point){890, 100}, (Blast){.reach = 50, .impulse = FIXED(5), .is_silent = true}, 0);
    assert_true(vec_is_zero(rocket->velocity) && vec_is_zero(flame->velocity) && vec_is_zero(grenade->velocity));
    arena_destroy(arena);
}

TEST(a_blasts_reach_is_round_and_its_fringe_does_not_throw)
{
    Arena *arena = range_create(2);
    const Unit *unit = arena_unit(arena, 1);
    const Body *mine = put_shell(arena, "mine", 140, STANDING);
    Blast wide = {.damage = 50, .reach = 100, .impulse = FIXED(1)};
    blast(arena, (Point){220, STANDING - 80}, wide, 0);
    assert_true(unit->last_attacker == NONE && mine->owner == NONE);
    blast(arena, (Point){380, CHEST}, wide, 0);
    assert_int_equal(unit->health, 85);
    assert_false(unit->motion.is_tumbling);
    arena_destroy(arena);
}

TEST(a_mine_is_to_the_credit_of_whoever_blasts_or_bats_it_but_not_of_a_fire_beside_it)
{
    Arena *arena = range_create(3);
    const Body *mine = put_shell(arena, "mine", 220, CHEST);
    blast(arena, (Point){220, CHEST}, (Blast){.reach = 50, .impulse = FIXED(0.1)}, 1);
    assert_int_equal(mine->owner, 1);
    blast(arena, (Point){220, CHEST}, (Blast){.reach = 50, .impulse = FIXED(0.1), .is_silent = true}, 2);
    assert_int_equal(mine->owner, 1);
    shoot(arena, 0, "bat", 340);
    assert_int_equal(mine->owner, 0);
    arena_destroy(arena);
}

TEST(a_blow_knocks_the_shells_within_its_reach)
{
    Arena *arena = range_create(1);
    const Body *near = put_shell(arena, "grenade", 220, ARENA_FLOOR - 5);
    const Body *far = put_shell(arena, "grenade", 250, ARENA_FLOOR - 5);
    shoot(arena, 0, "bat", 340);
    assert_true(near->velocity.x > FIXED(5) && far->velocity.x == 0);
    arena_destroy(arena);
}

TEST(a_harmless_shove_is_told_of_as_a_hit)
{
    Arena *arena = range_create(2);
    arena_place(arena_unit(arena, 1), 214, STANDING);
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, 1, .weapon = weapon_named("shove")};
    Event event = await_event(arena, EVENT_HURT, 1);
    assert_true(event.unit == 1 && event.team == 0 && event.amount == 0);
    arena_run(arena, SECOND);
    assert_int_equal(arena->counts[EVENT_HURT], 1);
    arena_destroy(arena);
}

TEST(gas_poisons_the_living_within_its_reach_once_and_to_its_owners_credit)
{
    Arena *arena = range_create(4);
    Sim sim = arena_sim(arena);
    unit_kill(&sim, arena_unit(arena, 2), CAUSE_WOUNDS);
    put_shell(arena, "gas", 355, CHEST)->owner = 3;
    Event event = await_event(arena, EVENT_HURT, 10);
    assert_true(event.unit == 1 && event.team == 3);
    arena_run(arena, SECOND / 2);
    assert_int_equal(arena->counts[EVENT_HURT], 1);
    assert_true(arena_unit(arena, 1)->is_poisoned && !arena_unit(arena, 0)->is_poisoned);
    arena_destroy(arena);
}

TEST(a_mine_ignores_the_dead_and_all_who_pass_before_it_is_armed)
{
    Arena *arena = range_create(2);
    Sim sim = arena_sim(arena);
    unit_kill(&sim, arena_unit(arena, 1), CAUSE_WOUNDS);
    const Body *by_the_dead = put_shell(arena, "mine", 325, CHEST);
    put_shell(arena, "mine", 185, CHEST);
    assert_int_equal(arena_run_to_event(arena, EVENT_EXPLOSION, 4 * SECOND), MINE_ARMING_TICKS + 45);
    assert_true(by_the_dead->is_live);
    arena_destroy(arena);
}

TEST(a_turret_shoots_the_nearest_living_enemy_in_sight_five_times_and_blows_up)
{
    enum {
        OWNER,
        ALLY,
        DEAD,
        HIDDEN,
        NEAREST,
        FARTHER,
        TEAMS
    };
    const int places[TEAMS] = {950, 930, 1030, 900, 1120, 1000};
    Arena *arena = range_create(TEAMS);
    Sim sim = arena_sim(arena);
    sim.world->teams[ALLY].alliance = OWNER;
    arena->match.rules.physics.knock_back = arena->match.rules.physics.crater_size = 0;
    for (int team = 0; team < TEAMS; team++)
        arena_place(arena_unit(arena, team), places[team], team == FARTHER ? 380 : STANDING);
    motion_set_mode(&arena_unit(arena, FARTHER)->motion, MOVE_HOVER, ENDLESS_FUEL);
    unit_kill(&sim, arena_unit(arena, DEAD), CAUSE_WOUNDS);
    fill_rect(arena, (Rect){915, 500, 5, 100}, MATERIAL_ROCK);
    put_shell(arena, "sentry_turret", 1000, CHEST)->owner = OWNER;
    arena_run(arena, 6 * SECOND);
    assert_int_equal(arena->counts[EVENT_TRACER], 5);
    assert_int_equal(live_bodies(sim.world), 0);
    for (int team = 0; team < TEAMS; team++)
        assert_int_equal(arena_unit(arena, team)->health, team == NEAREST ? 55 : team == DEAD ? 0 : 100);
    arena_destroy(arena);
}

TEST(a_turret_saves_its_bullets_while_nobody_is_in_range)
{
    Arena *arena = range_create(1);
    const Body *turret = put_shell(arena, "sentry_turret", 470, CHEST);
    arena_run(arena, 6 * SECOND);
    assert_true(turret->is_live && arena->counts[EVENT_TRACER] == 0);
    arena_destroy(arena);
}

/* Ticks until a turn could end, after the shell has been put down at rest, or up in the air. */
static int ticks_until_quiet(const char *key, int x, int height)
{
    Arena *arena = range_create(1);
    put_shell(arena, key, x, ARENA_FLOOR - 1 - shell_get(shell_named(key))->radius - height);
    int ticks = 0;
    do
        arena_run(arena, 1);
    while (!arena->match.world.is_quiet && ++ticks < 10 * SECOND);
    arena_destroy(arena);
    return ticks;
}

TEST(a_turn_waits_for_fuses_mines_and_busy_turrets_but_not_for_flares_and_crates)
{
    assert_between(ticks_until_quiet("dynamite", 900, 0), 4 * SECOND - 1, 4 * SECOND);
    assert_int_equal(ticks_until_quiet("mine", 900, 0), MINE_ARMING_TICKS);
    assert_int_equal(ticks_until_quiet("sentry_turret", 900, 0), 35);
    assert_between(ticks_until_quiet("sentry_turret", 300, 0), 175, 300);
    assert_between(ticks_until_quiet("barrel", 900, 0), 0, 10);
    assert_between(ticks_until_quiet("barrel", 900, 300), SECOND, 2 * SECOND);
    assert_int_equal(ticks_until_quiet("flare", 900, 300), 0);
    assert_int_equal(ticks_until_quiet("health_crate", 900, 300), 0);
}

TEST(a_turn_waits_for_a_crate_that_is_about_to_explode)
{
    Arena *arena = range_create(1);
    body_hurt(put_shell(arena, "health_crate", 900, 300), 99, NONE);
    arena_run(arena, 1);
    assert_false(arena->match.world.is_quiet);
    arena_destroy(arena);
}

TEST(a_shell_sinks_with_a_splash_and_no_blast)
{
    Arena *arena = range_create(1);
    put_shell(arena, "rocket", -50, ARENA_WATER - 20);
    assert_int_equal(await_event(arena, EVENT_SPLASH, SECOND).at.y, ARENA_WATER);
    assert_true(live_bodies(&arena->match.world) == 0 && arena->counts[EVENT_EXPLOSION] == 0);
    arena_destroy(arena);
}

TEST(a_shell_is_dropped_past_each_margin_of_the_world)
{
    const Point places[] = {
        {-SIDE_MARGIN - 1, 0}, {ARENA_WIDTH + SIDE_MARGIN + 1, 0}, {0, -SKY_HEIGHT - 2}, {0, 1001 + SIDE_MARGIN}};
    Arena *arena = range_create(1);
    arena->match.world.water_level = NO_WATER;
    for (int i = 0; i < COUNT_OF(places); i++)
        put_shell(arena, "rocket", places[i].x, places[i].y);
    arena_run(arena, 1);
    assert_int_equal(live_bodies(&arena->match.world), 0);
    arena_destroy(arena);
}

TEST(a_rocket_goes_off_on_a_barrel_but_passes_the_dead_and_the_back_of_a_shield)
{
    Arena *arena = range_create(2);
    Sim sim = arena_sim(arena);
    unit_kill(&sim, arena_unit(arena, 1), CAUSE_WOUNDS);
    put_shell(arena, "shield", 330, CHEST);
    put_shell(arena, "barrel", 400, ARENA_FLOOR - 9);
    put_shell(arena, "rocket", 250, CHEST - 1)->velocity.x = FIXED(40);
    assert_between(await_event(arena, EVENT_EXPLOSION, 5).at.x, 388, 392);
    arena_destroy(arena);
}

TEST(a_shell_passes_through_its_owner_only_on_the_way_out)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0] = (Input){.elevation = ANGLE_QUARTER};
    arena_press(arena, 0, BUTTON_FIRE, 20);
    assert_between(await_event(arena, EVENT_EXPLOSION, 2 * SECOND).at.y, STANDING - 3, STANDING);
    arena_destroy(arena);
}

TEST(a_strike_is_announced_and_falls_round_its_target_from_the_sky_or_a_caves_top)
{
    for (int is_walled = 0; is_walled <= 1; is_walled++) {
        Arena *arena = range_create(1);
        arena->map.terrain->is_walled = is_walled;
        arena->inputs.teams[0] = (Input){BUTTON_FIRE, -1, .weapon = weapon_named("air_strike"), .target = {900, 600}};
        Event flyover = await_event(arena, EVENT_FLYOVER, 1);
        assert_true(flyover.to.x < flyover.at.x);
        assert_int_equal(flyover.at.y > 0, is_walled);
        assert_between(await_event(arena, EVENT_EXPLOSION, 3 * SECOND).at.x, 820, 980);
        arena_destroy(arena);
    }
}

TEST(bomblets_fly_up_from_a_cluster_bomb_and_back_from_a_mortar)
{
    for (int is_mortar = 0; is_mortar <= 1; is_mortar++) {
        Arena *arena = range_create(1);
        Sim sim = arena_sim(arena);
        Body *shell = put_shell(arena, is_mortar ? "mortar" : "cluster_bomb", 900, 300);
        shell->velocity.x = FIXED(5);
        body_set_off(&sim, shell);
        assert_int_equal(count_shells(arena, "fragment"), 5);
        FOR_EACH_BODY (body, sim.world)
            assert_true((is_mortar ? body->velocity.x : body->velocity.y) < FIXED(-2));
        arena_destroy(arena);
    }
}

static Event open_crate(Arena *arena, Gift gift)
{
    Sim sim = arena_sim(arena);
    arena->events.count = 0;
    crate_open(&sim, gift, arena_unit(arena, 0));
    assert_int_equal(arena->events.count, 1);
    return arena->events.items[0];
}

TEST(a_health_crate_heals_and_cures_poison)
{
    Arena *arena = range_create(1);
    Unit *unit = arena_unit(arena, 0);
    unit->is_poisoned = true;
    assert_int_equal(open_crate(arena, GIFT_HEALTH).amount, 30);
    assert_true(unit->health == 130 && !unit->is_poisoned);
    unit->health = MAX_HEALTH - 1;
    open_crate(arena, GIFT_HEALTH);
    assert_int_equal(unit->health, MAX_HEALTH);
    arena_destroy(arena);
}

TEST(crates_give_every_weapon_or_tool_that_has_a_weight_and_nothing_else)
{
    for (Gift gift = GIFT_WEAPON; gift <= GIFT_TOOL; gift++) {
        Arena *arena = range_create(1);
        for (int i = 0; i < 400; i++)
            open_crate(arena, gift);
        for (int i = 0; i < WEAPON_COUNT; i++)
            assert_int_equal(arena->match.world.teams[0].ammo[i] > RANGE_ROUNDS,
                             WEAPONS[i].crate_weight && weapon_does_harm(&WEAPONS[i]) == (gift == GIFT_WEAPON));
        arena_destroy(arena);
    }
}

TEST(a_team_that_can_carry_no_more_finds_health_instead)
{
    Arena *arena = range_create(1);
    for (int i = 0; i < WEAPON_COUNT; i++)
        arena->match.world.teams[0].ammo[i] = i % 2 ? ENDLESS_AMMO : MAX_AMMO;
    assert_int_equal(open_crate(arena, GIFT_WEAPON).amount, 30);
    arena_destroy(arena);
}

TEST(a_place_in_the_pool_is_used_again_under_a_new_generation)
{
    Arena *arena = range_create(1);
    World *world = &arena->match.world;
    Body *first = put_shell(arena, "barrel", 900, 100);
    int generation = first->generation;
    body_remove(world, first);
    assert_true(world->body_claims == 0 && !world_next_solid(world, 0));
    assert_ptr_equal(put_shell(arena, "mine", 900, 100), first);
    assert_int_not_equal(first->generation, generation);
    arena_destroy(arena);
}

TEST(a_shell_that_is_buried_deep_in_rock_fizzles_once)
{
    Arena *arena = range_create(1);
    put_shell(arena, "mine", 900, 300);
    for (int i = 0; i < 2; i++) {
        fill_rect(arena, (Rect){800, 200, 200, 200}, MATERIAL_ROCK);
        arena_run(arena, 1);
    }
    assert_true(arena->counts[EVENT_FIZZLE] == 1 && live_bodies(&arena->match.world) == 0);
    arena_destroy(arena);
}

TEST(land_does_not_change_when_there_is_no_room_to_tell_of_it)
{
    Arena *arena = range_create(1);
    int64_t whole = land_pixels(arena->map.terrain);
    arena->events.count = MAX_EVENTS;
    erase_rect(arena, (Rect){900, 700, 10, 10});
    assert_int_equal(land_pixels(arena->map.terrain), whole);
    arena_destroy(arena);
}

TEST(a_blast_in_the_air_and_a_stamp_off_the_map_send_no_stamp)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    body_set_off(&sim, put_shell(arena, "rocket", 900, 100));
    erase_rect(arena, (Rect){-100, 700, 10, 10});
    assert_true(arena->events.count == 1 && arena->events.items[0].kind == EVENT_EXPLOSION);
    arena_destroy(arena);
}

TEST(a_shell_on_the_very_margin_of_the_world_is_kept)
{
    const Point places[] = {
        {-SIDE_MARGIN, 0}, {ARENA_WIDTH + SIDE_MARGIN, 0}, {0, -SKY_HEIGHT}, {0, 1000 + SIDE_MARGIN}};
    Arena *arena = range_create(1);
    arena->match.world.water_level = NO_WATER;
    arena->match.rules.physics.gravity = 0;
    for (int i = 0; i < COUNT_OF(places); i++)
        put_shell(arena, "rocket", places[i].x, places[i].y);
    arena_run(arena, 1);
    assert_int_equal(live_bodies(&arena->match.world), COUNT_OF(places));
    arena_destroy(arena);
}

TEST(a_turn_need_not_wait_even_a_tick_for_a_new_crate)
{
    Arena *arena = range_create(1);
    assert_true(body_is_quiet(put_shell(arena, "health_crate", 900, 300)));
    arena_destroy(arena);
}

TEST(a_gate_spares_a_shell_that_lies_asleep_in_it_until_that_is_woken)
{
    Arena *arena = range_create(1);
    Body *mine = put_shell(arena, "mine", 900, CHEST);
    arena_run(arena, SECOND);
    Zone gate = {ZONE_SPEED, rect_around((Point){900, CHEST}, 20), .min_speed = FIXED(5)};
    Error error;
    assert_ok(layout_add_zone(&arena->map.layout, gate, &error));
    arena_run(arena, 1);
    assert_true(mine->is_live);
    body_wake(mine);
    mine->velocity.y = FIXED(-1);
    arena_run_to_event(arena, EVENT_FIZZLE, 1);
    arena_destroy(arena);
}

TEST(a_gift_is_announced_for_the_unit_that_found_it)
{
    Arena *arena = range_create(2);
    put_shell(arena, "health_crate", 305, CHEST);
    assert_int_equal(await_event(arena, EVENT_GIFT, 1).unit, 1);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_barrel_adds_its_damage_up_and_goes_off_to_the_credit_of_whoever_finishes_it),
          CASE(a_blast_neither_sets_off_nor_claims_a_grenade),
          CASE(a_blast_moves_neither_a_rocket_nor_a_flame_and_a_burn_moves_no_shell),
          CASE(a_blasts_reach_is_round_and_its_fringe_does_not_throw),
          CASE(a_mine_is_to_the_credit_of_whoever_blasts_or_bats_it_but_not_of_a_fire_beside_it),
          CASE(a_blow_knocks_the_shells_within_its_reach), CASE(a_harmless_shove_is_told_of_as_a_hit),
          CASE(gas_poisons_the_living_within_its_reach_once_and_to_its_owners_credit),
          CASE(a_mine_ignores_the_dead_and_all_who_pass_before_it_is_armed),
          CASE(a_turret_shoots_the_nearest_living_enemy_in_sight_five_times_and_blows_up),
          CASE(a_turret_saves_its_bullets_while_nobody_is_in_range),
          CASE(a_turn_waits_for_fuses_mines_and_busy_turrets_but_not_for_flares_and_crates),
          CASE(a_turn_waits_for_a_crate_that_is_about_to_explode), CASE(a_shell_sinks_with_a_splash_and_no_blast),
          CASE(a_shell_is_dropped_past_each_margin_of_the_world),
          CASE(a_rocket_goes_off_on_a_barrel_but_passes_the_dead_and_the_back_of_a_shield),
          CASE(a_shell_passes_through_its_owner_only_on_the_way_out),
          CASE(a_strike_is_announced_and_falls_round_its_target_from_the_sky_or_a_caves_top),
          CASE(bomblets_fly_up_from_a_cluster_bomb_and_back_from_a_mortar), CASE(a_health_crate_heals_and_cures_poison),
          CASE(crates_give_every_weapon_or_tool_that_has_a_weight_and_nothing_else),
          CASE(a_team_that_can_carry_no_more_finds_health_instead),
          CASE(a_place_in_the_pool_is_used_again_under_a_new_generation),
          CASE(a_shell_that_is_buried_deep_in_rock_fizzles_once),
          CASE(land_does_not_change_when_there_is_no_room_to_tell_of_it),
          CASE(a_blast_in_the_air_and_a_stamp_off_the_map_send_no_stamp),
          CASE(a_shell_on_the_very_margin_of_the_world_is_kept), CASE(a_turn_need_not_wait_even_a_tick_for_a_new_crate),
          CASE(a_gate_spares_a_shell_that_lies_asleep_in_it_until_that_is_woken),
          CASE(a_gift_is_announced_for_the_unit_that_found_it))
