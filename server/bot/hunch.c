#include "bot/hunch.h"

#include "sim/box.h"

enum {
    RANGING_SHOTS = 6,
    ARMS_LENGTH = 45,
    DROPPING_DISTANCE = 90,
    LONGEST_RETREAT_TICKS = 140,
    LONGEST_STRAIGHT_TICKS = 70,
    STRIKE_SCATTER = 50,
    TELEPORT_SCATTER = 260,
};

typedef void Guess(Hunch *hunch, Mind *mind, const Survey *survey);

static Point place_of(const Survey *survey, int stance)
{
    return motion_centre(&survey->stances[stance].motion);
}

static void stand_at(Attack *attack, const Survey *survey, int stance)
{
    attack->stance = stance;
    attack->angle = point_bearing(place_of(survey, stance), attack->target);
}

/* Returns how far that is from the target. The blur gives the second nearest a chance too. */
static int stand_close(Attack *attack, Mind *mind, const Survey *survey)
{
    Point goal = {attack->target.x + mind_wobble(mind, 2 * UNIT_HEIGHT), attack->target.y};
    int nearest = 0;
    for (int stance = 1; stance < survey->count; stance++)
        if (point_distance_squared(place_of(survey, stance), goal) <
            point_distance_squared(place_of(survey, nearest), goal))
            nearest = stance;
    mind->work_left -= survey->count / 16;
    stand_at(attack, survey, nearest);
    return point_distance(place_of(survey, nearest), attack->target);
}

static void plan_retreat(Attack *attack, Mind *mind, int direction)
{
    int longest = mind_is_hasty(mind) ? LONGEST_RETREAT_TICKS / 2
                                      : min_int(mind->match->rules.retreat_ticks, LONGEST_RETREAT_TICKS);
    attack->retreat = direction;
    attack->retreat_ticks = random_between(&mind->random, longest / 4, longest);
    attack->retreats_by_leaps = random_chance(&mind->random, 40);
}

static Angle toward_sky(Angle angle, int percent)
{
    return angle + scale_int(angle_between(angle, -ANGLE_QUARTER), percent, 100);
}

static void guess_throw(Hunch *hunch, Mind *mind, const Survey *survey)
{
    (void)survey;
    Attack *attack = &hunch->weakest;
    const Weapon *weapon = weapon_get(attack->weapon);
    Angle straight = attack->angle;
    if (weapon_has_fuse(weapon))
        attack->fuse_seconds = random_between(&mind->random, 1, MAX_FUSE_SECONDS - 1);
    /* Anywhere between straight at it and a little past straight up, for a lob that the wind brings back. */
    attack->angle = toward_sky(straight, random_between(&mind->random, 0, 105));
    if (weapon_is_guided(weapon)) {
        attack->straight_ticks = random_between(&mind->random, 0, LONGEST_STRAIGHT_TICKS);
        hunch->strongest = *attack;
        return;
    }
    hunch->shots = RANGING_SHOTS;
    hunch->strongest = *attack;
    if (weapon_is_charged(weapon)) {
        hunch->strongest.charge_ticks = mind->match->rules.physics.charge_ticks;
    } else {
        /* At a fixed speed the reach is greatest halfway up, and less on either side. */
        hunch->strongest.angle = toward_sky(straight, 50);
        attack->angle = toward_sky(straight, random_chance(&mind->random, 50) ? 0 : 100);
    }
}

static void guess_drop(Hunch *hunch, Mind *mind, const Survey *survey)
{
    Attack *attack = &hunch->weakest;
    const Shell *shell = shell_get(weapon_get(attack->weapon)->shell);
    if (!(shell->drives & DRIVE_HOP) || random_chance(&mind->random, 50)) {
        int distance = stand_close(attack, mind, survey);
        hunch->shots = shell->drives & DRIVE_HOP || distance < max_int(DROPPING_DISTANCE, shell->pulse.range);
    }
    plan_retreat(attack, mind, random_chance(&mind->random, 50) ? -1 : 1);
}

static void guess_melee(Hunch *hunch, Mind *mind, const Survey *survey)
{
    Attack *attack = &hunch->weakest;
    const Weapon *weapon = weapon_get(attack->weapon);
    int distance = stand_close(attack, mind, survey);
    hunch->shots = distance < ARMS_LENGTH || weapon->burst.count;
    if (random_chance(&mind->random, 50))
        attack->burst_ticks = random_between(&mind->random, 0, weapon->burst.count * weapon->burst.gap_ticks);
    if (!weapon->effect.cut.radius)
        attack->angle = toward_sky(attack->target.x < place_of(survey, attack->stance).x ? ANGLE_HALF : 0,
                                   random_between(&mind->random, 0, 90));
}

static void guess_strike(Hunch *hunch, Mind *mind, const Survey *survey)
{
    (void)survey;
    hunch->weakest.target.x += mind_wobble(mind, STRIKE_SCATTER);
    hunch->weakest.angle = random_chance(&mind->random, 50) ? 0 : ANGLE_HALF;
}

static void guess_place(Hunch *hunch, Mind *mind, const Survey *survey)
{
    (void)survey;
    Point *target = &hunch->weakest.target;
    Point corner = {target->x + mind_wobble(mind, TELEPORT_SCATTER), 0};
    corner.y = target->y - random_between(&mind->random, 0, TELEPORT_SCATTER);
    hunch->shots = box_settle(mind->map->terrain, &corner, TELEPORT_SCATTER);
    *target = rect_centre(unit_box_at(corner));
}

Hunch hunch_for(Mind *mind, const Survey *survey, int weapon)
{
    static Guess *const guesses[LAUNCH_COUNT] = {
        [LAUNCH_THROW] = guess_throw,   [LAUNCH_DROP] = guess_drop,   [LAUNCH_MELEE] = guess_melee,
        [LAUNCH_STRIKE] = guess_strike, [LAUNCH_PLACE] = guess_place,
    };
    Launch launch = weapon_get(weapon)->launch;
    int stance = random_chance(&mind->random, 25) ? 0 : random_between(&mind->random, 0, survey->count - 1);
    stance = random_chance(&mind->random, 25) ? survey->richest : stance;
    Hunch hunch = {{.weapon = weapon, .target = place_of(survey, stance)}, .shots = 1};
    mind_pick_enemy(mind, place_of(survey, stance), &hunch.weakest.target);
    stand_at(&hunch.weakest, survey, stance);
    mind->work_left -= 2;
    if (guesses[launch])
        guesses[launch](&hunch, mind, survey);
    if (launch != LAUNCH_THROW)
        hunch.strongest = hunch.weakest;
    return hunch;
}

Attack hunch_attack(const Hunch *hunch, Fixed share)
{
    Attack attack = hunch->weakest;
    attack.angle += fixed_mul(angle_between(attack.angle, hunch->strongest.angle), share);
    attack.charge_ticks = max_int(fixed_round(hunch->strongest.charge_ticks * share), 1);
    return attack;
}

Attack hunch_vary(Mind *mind, Attack attack)
{
    Random *random = &mind->random;
    const Weapon *weapon = weapon_get(attack.weapon);
    if (random_chance(random, weapon_is_aimed(weapon) ? 25 : 60)) {
        plan_retreat(&attack, mind, random_between(random, -1, 1));
        return attack;
    }
    attack.angle += mind_wobble(mind, random_chance(random, 50) ? DEGREES(2) : DEGREES(8));
    attack.charge_ticks =
        clamp_int(attack.charge_ticks + mind_wobble(mind, 3), 1, mind->match->rules.physics.charge_ticks);
    attack.straight_ticks += mind_wobble(mind, 8);
    if (weapon_needs_target(weapon))
        attack.target.x += mind_wobble(mind, 16);
    if (attack.fuse_seconds && random_chance(random, 15))
        attack.fuse_seconds = random_between(random, 1, MAX_FUSE_SECONDS);
    return attack;
}
