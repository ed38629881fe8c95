#include "bot/mind.h"

#include "sim/body.h"
#include "sim/box.h"
#include "sim/unit.h"
#include "terrain/probe.h"

enum {
    GUESS_TRIES = 40,
    FAR_AWAY = 4000,
};

const Skill *skill_of(BotLevel level)
{
    static const Skill skills[BOT_LEVEL_COUNT] = {
        [BOT_EASY] = {.think_ticks = 25,
                      .work_per_tick = 700,
                      .travel_ticks = 80,
                      .weapon_percent = 10,
                      .wind_percent = 50,
                      .holds_fire = false,
                      .aim_error = DEGREES(14),
                      .power_error_percent = 26,
                      .race_speed = FIXED(2.1),
                      .race_reaction_ticks = 14,
                      .race_lapse_seconds = 7},
        [BOT_NORMAL] = {.think_ticks = 35,
                        .work_per_tick = 2000,
                        .travel_ticks = 200,
                        .weapon_percent = 30,
                        .wind_percent = 85,
                        .holds_fire = false,
                        .aim_error = DEGREES(7),
                        .power_error_percent = 13,
                        .race_speed = FIXED(3),
                        .race_reaction_ticks = 7,
                        .race_lapse_seconds = 11},
        [BOT_HARD] = {.think_ticks = 50,
                      .work_per_tick = 8000,
                      .travel_ticks = 500,
                      .weapon_percent = 100,
                      .wind_percent = 100,
                      .holds_fire = true,
                      .aim_error = 0,
                      .power_error_percent = 0,
                      .race_speed = FIXED(5),
                      .race_reaction_ticks = 2,
                      .race_lapse_seconds = 0},
    };
    return &skills[level];
}

bool mind_sees(const Mind *mind, Point point)
{
    return light_seen_by(&mind->match->world, &mind->match->rules.physics, point) & team_set(mind->team);
}

void mind_look(Mind *mind)
{
    const World *world = &mind->match->world;
    FOR_EACH_UNIT (unit, world) {
        Sighting *sighting = &mind->sightings[world_unit_index(world, unit)];
        if (!unit->is_gone && mind_sees(mind, motion_centre(&unit->motion)))
            *sighting = (Sighting){KNOWS_NOW, vec_round(unit->motion.position)};
        else if (unit->is_gone || (sighting->knowledge && mind_sees(mind, rect_centre(unit_box_at(sighting->corner)))))
            sighting->knowledge = KNOWS_NOTHING;
        else if (sighting->knowledge == KNOWS_NOW)
            sighting->knowledge = KNOWS_PAST;
    }
}

static bool is_known_enemy(const Mind *mind, int unit)
{
    return mind->sightings[unit].knowledge && mind_is_enemy(mind, &mind->match->world.units[unit]);
}

static bool find_dark_ground(Mind *mind, Point *corner)
{
    const Terrain *terrain = mind->map->terrain;
    for (int tries = 0; tries < GUESS_TRIES; tries++) {
        corner->x = random_between(&mind->random, 0, terrain->width);
        corner->y = random_between(&mind->random, 0, terrain->height / 2);
        if (!probe_rect(terrain, unit_box_at(*corner)) &&
            box_settle(terrain, corner,
                       min_int(mind->match->world.water_level, terrain->height) - UNIT_HEIGHT - corner->y) &&
            !mind_sees(mind, *corner))
            return true;
    }
    return false;
}

bool mind_guess(Mind *mind)
{
    const World *world = &mind->match->world;
    int enemy = NONE;
    for (int unit = 0; unit < world->unit_count; unit++) {
        if (mind->sightings[unit].knowledge == KNOWS_GUESS)
            mind->sightings[unit].knowledge = KNOWS_NOTHING;
        if (is_known_enemy(mind, unit))
            return false;
        if (unit_is_alive(&world->units[unit]) && mind_is_enemy(mind, &world->units[unit]))
            enemy = unit;
    }
    if (enemy != NONE && find_dark_ground(mind, &mind->sightings[enemy].corner))
        mind->sightings[enemy].knowledge = KNOWS_GUESS;
    return true;
}

/* In real time, what earlier shots are about to do would be put down to every attack that it tried. */
static bool is_passing(const Mind *mind, const Body *body)
{
    return mind_is_hasty(mind) && shell_get(body->shell)->triggers & (TRIGGER_IMPACT | TRIGGER_FUSE) &&
           !shell_get(body->shell)->is_harmless;
}

World *mind_imagine(Mind *mind)
{
    World *world = &mind->workbench->world;
    world_copy(world, &mind->match->world);
    world->random.state = random_next(&mind->random);
    world->holds_fire = false;
    world->gust = scale_int(world->gust, mind->skill->wind_percent, 100);
    mind->work_left -= 4 + (world->unit_count + world->body_count) / 4;

    FOR_EACH_UNIT (unit, world) {
        const Sighting *sighting = &mind->sightings[world_unit_index(world, unit)];
        unit_release_buttons(unit);
        unit->arm.charge_ticks = 0;
        unit->arm.is_cocked = false;
        if (sighting->knowledge == KNOWS_NOTHING) {
            unit->health = 0;
            unit->is_gone = true;
        } else if (sighting->knowledge != KNOWS_NOW) {
            unit->motion = (Motion){.position = vec_from_point(sighting->corner), .facing = 1};
            unit->is_asleep = true;
        }
    }
    FOR_EACH_BODY (body, world)
        if (body->is_live && (!mind_sees(mind, body_centre(body)) || is_passing(mind, body)))
            body_remove(world, body);
    return world;
}

bool mind_pick_enemy(Mind *mind, Point from, Point *centre)
{
    int best = INT32_MAX;
    for (int unit = 0; unit < mind->match->world.unit_count; unit++) {
        if (!is_known_enemy(mind, unit))
            continue;
        Point at = rect_centre(unit_box_at(mind->sightings[unit].corner));
        int distance = (point_distance(from, at) + 200) * random_between(&mind->random, 1, 100);
        if (distance < best) {
            best = distance;
            *centre = at;
        }
    }
    return best < INT32_MAX;
}

int mind_enemy_distance(const Mind *mind, Point from)
{
    int64_t nearest = (int64_t)FAR_AWAY * FAR_AWAY;
    for (int unit = 0; unit < mind->match->world.unit_count; unit++)
        if (is_known_enemy(mind, unit))
            nearest = min_int64(nearest,
                                point_distance_squared(from, rect_centre(unit_box_at(mind->sightings[unit].corner))));
    return (int)square_root((uint64_t)nearest);
}
