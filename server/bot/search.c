#include "bot/search.h"

#include <stdlib.h>

enum {
    RANGING_SHOTS = 6,
    SCOUTING_LIGHT = 150,
    WORTH_OF_A_ROUND = 80, /* of ammunition that can run out */
    LARGEST_FANCY = 60,
    TICKS_PER_WORTH = 5,  /* of travel, since someone is waiting */
    PIXELS_PER_WORTH = 6, /* by which a shot misses, so that the search knows which way is warmer */
};

static bool does_harm(const Effect *effect)
{
    return effect->blast.damage || (effect->spawn.count && does_harm(&shell_get(effect->spawn.shell)->effect));
}

static bool suits(const Weapon *weapon, bool is_scouting)
{
    const Shell *shell = shell_get(weapon->shell);
    return is_scouting ? shell->light_radius >= SCOUTING_LIGHT
                       : does_harm(&weapon->effect) || does_harm(&shell->effect);
}

static void list_weapons(Search *search, Mind *mind)
{
    const Arm *arm = &mind_unit(mind)->arm;
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        int ammo = (int)mind->match->world.teams[mind->team].ammo[weapon];
        bool is_on_hand = arm->uses_left ? weapon == arm->weapon : ammo != 0;
        bool comes_to_mind = ammo == ENDLESS_AMMO || arm->uses_left || search->is_scouting ||
                             random_chance(&mind->random, mind->skill->weapon_percent);
        if (!is_on_hand || !comes_to_mind || !suits(&WEAPONS[weapon], search->is_scouting))
            continue;
        search->weapons[search->weapon_count++] = weapon;
        search->fancy[weapon] =
            random_between(&mind->random, 0, LARGEST_FANCY) - (ammo > 0 ? WORTH_OF_A_ROUND / ammo : 0);
    }
}

void search_begin(Search *search, Mind *mind, bool is_scouting)
{
    *search = (Search){.is_scouting = is_scouting};
    list_weapons(search, mind);
    if (search->weapon_count == 0 && is_scouting)
        search_begin(search, mind, false);
}

static Outcome consider(Search *search, Mind *mind, const Survey *survey, const Attack *attack)
{
    const Stance *stance = &survey->stances[attack->stance];
    Outcome outcome = trial_run(mind, stance, attack);
    int uses = mind_unit(mind)->arm.uses_left ? 1 : 1 + weapon_get(attack->weapon)->extra_uses;
    int worth = outcome.worth + outcome.harm * (uses - 1) * 2 / 3 - stance->ticks / TICKS_PER_WORTH -
                mind_enemy_distance(mind, outcome.impact) / PIXELS_PER_WORTH;
    /* With no shot to be had, getting closer is the next best thing. */
    worth += outcome.harm ? search->fancy[attack->weapon] + 400
                          : min_int(search->fancy[attack->weapon], 0) -
                                mind_enemy_distance(mind, motion_centre(&stance->motion)) / 3;
    if (!outcome.is_refused && (!search->has_best || worth > search->best_worth)) {
        search->has_best = true;
        search->best = *attack;
        search->best_worth = worth;
        search->best_harm = outcome.harm;
    }
    return outcome;
}

void search_resume(Search *search, Mind *mind, const Survey *survey)
{
    Attack attack = search->best;
    attack.stance = 0;
    search->ranging.shots_left = 0;
    if (search->has_best) {
        search->has_best = false;
        consider(search, mind, survey, &attack);
    }
}

static void start_ranging(Search *search, Mind *mind, const Survey *survey)
{
    Random *random = &mind->random;
    Attack attack = {.stance = random_chance(random, 25) ? 0 : random_between(random, 0, survey->count - 1)};
    attack.weapon = search->weapons[random_between(random, 0, search->weapon_count - 1)];
    const Weapon *weapon = weapon_get(attack.weapon);
    Point from = motion_centre(&survey->stances[attack.stance].motion);
    attack.target = from;
    mind_pick_enemy(mind, from, &attack.target);
    attack.angle = point_bearing(from, attack.target);
    if (weapon_has_fuse(weapon))
        attack.fuse_seconds = random_between(random, 1, MAX_FUSE_SECONDS - 1);
    if (weapon_is_charged(weapon)) {
        /* Anywhere between straight at it and a little past straight up, for a lob that the wind brings back. */
        attack.angle += scale_int(angle_between(attack.angle, -ANGLE_QUARTER), random_between(random, 0, 105), 100);
    }
    search->ranging = (Ranging){attack, 0, mind->match->rules.physics.charge_ticks + 1,
                                weapon_is_charged(weapon) ? RANGING_SHOTS : 1};
}

static void range_once(Search *search, Mind *mind, const Survey *survey)
{
    Ranging *ranging = &search->ranging;
    Attack *attack = &ranging->attack;
    attack->charge_ticks = max_int((ranging->too_weak + ranging->too_strong) / 2, 1);
    Outcome outcome = consider(search, mind, survey, attack);

    int side = sign_int(attack->target.x - motion_centre(&survey->stances[attack->stance].motion).x);
    *((outcome.impact.x - attack->target.x) * side > 0 ? &ranging->too_strong : &ranging->too_weak) =
        attack->charge_ticks;
    ranging->shots_left = ranging->too_strong - ranging->too_weak > 1 ? ranging->shots_left - 1 : 0;
}

static void polish(Search *search, Mind *mind, const Survey *survey)
{
    Attack attack = search->best;
    attack.angle += mind_wobble(mind, random_chance(&mind->random, 50) ? DEGREES(2) : DEGREES(8));
    attack.charge_ticks =
        clamp_int(attack.charge_ticks + mind_wobble(mind, 3), 1, mind->match->rules.physics.charge_ticks);
    if (attack.fuse_seconds && random_chance(&mind->random, 15))
        attack.fuse_seconds = random_between(&mind->random, 1, MAX_FUSE_SECONDS);
    if (random_chance(&mind->random, 25))
        attack.retreat = random_between(&mind->random, -1, 1);
    consider(search, mind, survey, &attack);
}

void search_work(Search *search, Mind *mind, const Survey *survey, int polish_percent)
{
    while (mind->work_left > 0 && search->weapon_count) {
        if (search->has_best && random_chance(&mind->random, polish_percent)) {
            polish(search, mind, survey);
            continue;
        }
        if (search->ranging.shots_left == 0)
            start_ranging(search, mind, survey);
        range_once(search, mind, survey);
    }
}
