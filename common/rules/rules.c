#include "rules/rules.h"

#include "base/field_text.h"
#include "rules/mode.h"

#define RULE(key, member) NAMED(key, Rules, member)
#define PHYSICS(member) NAMED(#member, Rules, physics.member)
#define MEANS(value, meaning) .initial = (value), .about = (meaning)

const Field RULE_FIELDS[] = {
    {AT(Rules, name), TEXT, MEANS("Custom", "What the rules are called")},
    {AT(Rules, about), TEXT, MEANS("", "One line that describes them")},
    {AT(Rules, map), TEXT, MEANS("island", "The generator or course that is played unless another is chosen")},
    {AT(Rules, mode), CHOICE(MODE_COUNT, mode_name), MEANS("turns", "How play is organised")},
    {AT(Rules, quick_teams), RANGE(1, MAX_TEAMS),
     MEANS("2", "Teams in a quick match; bots play those that people do not")},
    {AT(Rules, units), RANGE(1, MAX_TEAM_UNITS), MEANS("4", "Units in a team, where play is in turns")},
    {PHYSICS(health), RANGE(1, 500), MEANS("100", "A unit's health at the start")},

    {RULE("turn_time", turn_ticks), SECONDS(1, 600), MEANS("45", "Seconds in a turn")},
    {RULE("retreat_time", retreat_ticks), SECONDS(0, 30), MEANS("3", "Seconds to move after attacking")},
    {AT(Rules, sudden_death_round), RANGE(0, 200), MEANS("15", "Rounds before sudden death")},
    {AT(Rules, water_rise), RANGE(0, 200), MEANS("20", "Pixels that the water rises each turn of sudden death")},
    {AT(Rules, health_drain), RANGE(1, 100), MEANS("5", "Health that every unit loses each turn of sudden death")},

    {AT(Rules, mines), RANGE(0, 80), MEANS("4", "Mines on the map at the start")},
    {AT(Rules, barrels), RANGE(0, 24), MEANS("3", "Barrels on the map at the start")},
    {RULE("crate_chance", crate_percent), RANGE(0, 100),
     MEANS("40", "Percent chance of a crate each turn, or each five seconds of real time")},
    {AT(Rules, poison_damage), RANGE(0, 50),
     MEANS("8", "Health that poison takes each round, or each four seconds of real time")},

    {RULE("time_limit", time_limit_ticks), SECONDS(10, 86400), MEANS("600", "Seconds in a real-time match or a race")},
    {AT(Rules, score_limit), RANGE(0, 999), MEANS("20", "Kills that win a real-time match; 0 for no limit")},
    {RULE("regrow_time", regrow_ticks), SECONDS(0, 600), MEANS("0", "Seconds before a crater grows back; 0 for never")},
    {RULE("finish_time", finish_ticks), SECONDS(1, 600),
     MEANS("45", "Seconds left in a race once someone has finished")},
    {AT(Rules, practice), FLAG, MEANS("off", "In real time, only the first team plays, and the others are targets")},
    {PHYSICS(respawn), FLAG, MEANS("off", "Whether the dead come back; real time and races turn it on, and turns off")},
    {RULE("respawn_time", physics.respawn_ticks), SECONDS(0, 60), MEANS("0", "Seconds before they do")},
    {PHYSICS(walls_kill), FLAG, MEANS("off", "Whether flying into land is fatal")},

    {PHYSICS(gravity), DECIMAL(0, 4), MEANS("0.2", "Downward pull, in pixels a tick, each tick")},
    {PHYSICS(wind), DECIMAL(-1, 1), MEANS("0", "A steady sideways push, in the same unit")},
    {AT(Rules, gust), DECIMAL(0, 1), MEANS("0.1", "The most that is added to the wind, afresh each turn")},
    {PHYSICS(walk_speed), DECIMAL(0, 16), MEANS("1.2", "Pixels a tick")},
    {PHYSICS(step_height), RANGE(0, 10), MEANS("3", "The tallest step that a unit walks up")},
    {PHYSICS(jump_speed), DECIMAL(0, 32), MEANS("4", "Upward speed of a jump")},
    {PHYSICS(high_jump_speed), DECIMAL(0, 32), MEANS("5.6", "Upward speed of a high jump")},
    {PHYSICS(air_steering), DECIMAL(0, 4), MEANS("0.15", "Sideways speed gained each tick by steering in the air")},
    {PHYSICS(fall_damage), DECIMAL(0, 10), MEANS("1", "Multiplies the damage of a fall")},
    {PHYSICS(safe_fall_speed), DECIMAL(0, 64), MEANS("8", "The hardest landing that does no harm")},

    {PHYSICS(thrust), DECIMAL(0, 4), MEANS("0.65", "Sideways speed that a racer gains each tick")},
    {PHYSICS(thrust_lift), DECIMAL(0, 4), MEANS("0.75", "Thrust up and down, as a share of that")},
    {PHYSICS(thrust_friction), DECIMAL(0, 1),
     MEANS("0.99", "The share of its sideways speed that a flyer keeps each tick")},
    {PHYSICS(thrust_gravity), DECIMAL(0, 4), MEANS("0.1", "Gravity on a flyer")},
    {PHYSICS(jetpack_power), DECIMAL(0, 2), MEANS("0.4", "The share of that thrust which a jetpack has")},
    {PHYSICS(rope_length), RANGE(50, 600), MEANS("420", "Pixels of rope")},
    {PHYSICS(rope_swing), DECIMAL(0, 1), MEANS("0.11", "Sideways speed gained each tick by swinging")},
    {PHYSICS(hover_speed), DECIMAL(0, 16), MEANS("2", "Pixels a tick with a hover pack")},

    {PHYSICS(shot_speed), DECIMAL(1, 64), MEANS("20", "Speed of a fully charged shot")},
    {RULE("charge_time", physics.charge_ticks), RANGE(5, 500), .scale = TICKS_PER_SECOND,
     MEANS("1.5", "Seconds to charge fully")},
    {PHYSICS(damage), DECIMAL(0, 10), MEANS("1", "Multiplies the damage of weapons")},
    {PHYSICS(knock_back), DECIMAL(0, 5), MEANS("1", "Multiplies how far weapons throw things")},
    {PHYSICS(crater_size), DECIMAL(0, 4), MEANS("1", "Multiplies the radius of craters")},
    {RULE("rewind_time", physics.rewind_ticks), RANGE(0, MAX_REWIND_TICKS), .scale = TICKS_PER_SECOND,
     MEANS("0", "Seconds by which guns look back, to hit what the shooter saw")},

    {PHYSICS(darkness), CHOICE(DARKNESS_COUNT, darkness_name),
     MEANS("off", "The light that units carry; off is daylight")},
    {PHYSICS(light_radius), RANGE(20, 2000), MEANS("150", "Pixels that a spotlight reaches")},
    {PHYSICS(beam_length), RANGE(20, 2000), MEANS("400", "Pixels that a beam reaches")},
    {RULE("beam_angle", physics.beam_degrees), RANGE(5, 360),
     MEANS("60", "Degrees from one edge of a beam to the other")},
    {0},
};

const Field RULES_FIELDS[] = {
    {.name = "values", .size = sizeof(Rules), GROUP(RULE_FIELDS)},
    {ARRAY_AT(Rules, ammo), RANGE(ENDLESS_AMMO, MAX_AMMO), .index_name = weapon_key},
    {0},
};

Rules rules_default(void)
{
    Rules rules = {0};
    fields_initialise(RULE_FIELDS, &rules);
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
        rules.ammo[weapon] = (int8_t)WEAPONS[weapon].ammo;
    return rules;
}
