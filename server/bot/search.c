#include "bot/search.h"

enum {
    SCOUTING_LIGHT = 150,
    WORTH_OF_A_ROUND = 80, /* of ammunition that can run out */
    WORTH_OF_HITTING = 400,
    WORTH_OF_HOLDING_FIRE = -14, /* as bad as a miss that is too wide to dig anyone out */
    WORTH_PER_HASTY_TICK = -2,   /* that an attack takes in real time, in which its mark walks away */
    LARGEST_FANCY = 60,
    TICKS_PER_WORTH = 5,  /* of travel, since someone is waiting */
    PIXELS_PER_WORTH = 6, /* by which a shot misses, so that the search knows which way is warmer */
    NEAR_ENOUGH = 120,    /* to an enemy */
};

static bool suits(const Mind *mind, const Weapon *weapon, bool is_scouting)
{
    if (is_scouting)
        return shell_get(weapon->shell)->light_radius >= SCOUTING_LIGHT;
    bool can_pass =
        weapon->launch == LAUNCH_SELF && !weapon->keeps_turn && mind->skill->holds_fire && !mind_is_hasty(mind);
    return weapon_does_harm(weapon) || weapon->effect.teleports || can_pass;
}

void search_begin(Search *search, Mind *mind, bool is_scouting)
{
    const Arm *arm = &mind_unit(mind)->arm;
    search->idea_count = search->hunch.shots = 0;
    search->is_scouting = is_scouting;
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        int ammo = (int)mind->match->world.teams[mind->team].ammo[weapon];
        bool is_on_hand = arm->uses_left ? weapon == arm->weapon : ammo != 0;
        bool comes_to_mind = ammo == ENDLESS_AMMO || arm->uses_left || is_scouting ||
                             random_chance(&mind->random, mind->skill->weapon_percent);
        if (is_on_hand && comes_to_mind && suits(mind, &WEAPONS[weapon], is_scouting))
            search->ideas[search->idea_count++] = (Idea){{.weapon = weapon},
                                                         .fancy = random_between(&mind->random, 0, LARGEST_FANCY) -
                                                                  (ammo > 0 ? WORTH_OF_A_ROUND / ammo : 0)};
    }
    if (search->idea_count == 0 && is_scouting)
        search_begin(search, mind, false);
}

static int worth_of(const Search *search, const Idea *idea, const Mind *mind, const Outcome *outcome)
{
    const Weapon *weapon = weapon_get(idea->attack.weapon);
    int miss = mind_enemy_distance(mind, outcome->impact) / PIXELS_PER_WORTH;
    if (outcome->harm)
        return outcome->worth + outcome->harm * (mind_unit(mind)->arm.uses_left ? 0 : weapon->extra_uses) * 2 / 3 +
               idea->fancy + WORTH_OF_HITTING - min_int(miss, LARGEST_FANCY);

    /* With no shot to be had, getting closer is the next best thing. */
    bool is_shot = (weapon_does_harm(weapon) && weapon->launch != LAUNCH_MELEE) || search->is_scouting;
    int distance = max_int(mind_enemy_distance(mind, outcome->stands_at), NEAR_ENOUGH);
    return outcome->worth + min_int(idea->fancy, 0) - distance / 3 +
           (is_shot ? -miss : WORTH_OF_HOLDING_FIRE * (weapon_does_harm(weapon) ? 2 : 1));
}

static Outcome consider(const Search *search, Idea *idea, Mind *mind, const Survey *survey, const Attack *attack)
{
    const Stance *stance = &survey->stances[attack->stance];
    Outcome outcome = trial_run(mind, stance, attack);
    int worth = worth_of(search, idea, mind, &outcome) - stance->ticks / TICKS_PER_WORTH;
    if (mind_is_hasty(mind))
        worth += (attack->charge_ticks + outcome.ticks) * WORTH_PER_HASTY_TICK;
    if (!outcome.is_refused && (!idea->is_tried || worth > idea->worth))
        *idea = (Idea){*attack, true, worth, outcome.harm, idea->fancy};
    return outcome;
}

const Idea *search_best(const Search *search)
{
    const Idea *best = NULL;
    for (const Idea *idea = search->ideas; idea < search->ideas + search->idea_count; idea++)
        if (idea->is_tried && (!best || idea->worth > best->worth))
            best = idea;
    return best;
}

void search_resume(Search *search, Mind *mind, const Survey *survey)
{
    const Idea *best = search_best(search);
    search->hunch.shots = 0;
    for (Idea *idea = search->ideas; idea < search->ideas + search->idea_count; idea++) {
        Attack attack = idea->attack;
        attack.stance = 0;
        idea->is_tried = false;
        if (idea == best)
            consider(search, idea, mind, survey, &attack);
    }
}

static int any_idea(const Search *search, Mind *mind)
{
    return random_between(&mind->random, 0, search->idea_count - 1);
}

static void follow_hunch(Search *search, Mind *mind, const Survey *survey)
{
    if (search->hunch.shots == 0) {
        search->idea = any_idea(search, mind);
        search->hunch = hunch_for(mind, survey, search->ideas[search->idea].attack.weapon);
        search->too_weak = 0;
        search->too_strong = FIXED_ONE;
        return;
    }
    Fixed share = (search->too_weak + search->too_strong) / 2;
    Attack attack = hunch_attack(&search->hunch, share);
    Outcome outcome = consider(search, &search->ideas[search->idea], mind, survey, &attack);
    int side = sign_int(attack.target.x - motion_centre(&survey->stances[attack.stance].motion).x);
    *((outcome.impact.x - attack.target.x) * side > 0 ? &search->too_strong : &search->too_weak) = share;
    search->hunch.shots--;
}

/* The best of a few, so that the runners-up get some care too. */
static void polish(Search *search, Mind *mind, const Survey *survey)
{
    Idea *chosen = NULL;
    for (int draws = search->idea_count; draws > 0; draws--) {
        Idea *idea = &search->ideas[any_idea(search, mind)];
        if (idea->is_tried && weapon_get(idea->attack.weapon)->launch != LAUNCH_SELF &&
            (!chosen || idea->worth > chosen->worth))
            chosen = idea;
    }
    mind->work_left--;
    if (chosen) {
        Attack attack = hunch_vary(mind, chosen->attack);
        consider(search, chosen, mind, survey, &attack);
    }
}

void search_work(Search *search, Mind *mind, const Survey *survey, int polish_percent)
{
    while (mind->work_left > 0 && search->idea_count)
        (random_chance(&mind->random, polish_percent) ? polish : follow_hunch)(search, mind, survey);
}
