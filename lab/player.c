#include "lab/player.h"

#include "rules/mode.h"

#include <stdlib.h>

enum {
    STROLL_MS = 700, /* at the start of a turn */
    SHOT_GAP_MS = 1000,
};

bool player_start(Player *player, ClientConfig config, const Impairment *impairment, uint64_t seed, Millis now,
                  Error *error)
{
    *player = (Player){.hands = {.random = {random_mix(seed)}}};
    if (impairment) {
        player->relay = relay_create(config.address, *impairment, seed, error);
        if (!player->relay)
            return false;
        config.address = relay_address(player->relay);
    }
    player->client = client_create(&config, now);
    return true;
}

void player_destroy(Player *player)
{
    Millis now = player->client ? player->client->now : 0;
    client_destroy(player->client);
    if (player->relay) {
        /* Lets the goodbye through, however slow the link. */
        relay_impair(player->relay, (Impairment){0});
        relay_update(player->relay, now);
    }
    relay_destroy(player->relay);
    *player = (Player){0};
}

static void choose_move(Hands *hands, bool flies, Millis now)
{
    hands->next_move_ms = now + random_between(&hands->random, 250, 1000);
    hands->aim_drift = random_between(&hands->random, -DEGREES(1), DEGREES(1)) | 1;
    Buttons buttons = random_chance(&hands->random, 50) ? BUTTON_LEFT : BUTTON_RIGHT;
    if (random_chance(&hands->random, flies ? 70 : 40))
        buttons |= !flies ? BUTTON_JUMP : random_chance(&hands->random, 65) ? BUTTON_UP : BUTTON_DOWN;
    hands->controls.buttons = (hands->controls.buttons & BUTTON_FIRE) | buttons;
}

static Point nearest_enemy(const View *view, const UnitView *own)
{
    Point from = mover_centre(&own->mover);
    Point nearest = {from.x + own->facing * 600, from.y};
    int64_t best = INT64_MAX;
    FOR_EACH_SLOT_IN (slot, &view->present, SLOT_UNITS, SLOT_BODIES) {
        const UnitView *unit = &view->records[slot].unit;
        if (unit->team != own->team && point_distance_squared(from, mover_centre(&unit->mover)) < best) {
            nearest = mover_centre(&unit->mover);
            best = point_distance_squared(from, nearest);
        }
    }
    return nearest;
}

/* A lob at 50 degrees, with a schoolbook guess at the power: good enough for matches to end. */
static int aim_lob(Hands *hands, const Client *client, const UnitView *own)
{
    const Physics *physics = &client->mirror.rules.physics;
    Point from = mover_centre(&own->mover);
    Point to = nearest_enemy(client_view(client), own);
    double range = fmax(abs(to.x - from.x) + (from.y - to.y) * 0.6, 120);
    double power = sqrt(range * fixed_to_double(physics->gravity)) / fixed_to_double(physics->shot_speed);
    hands->controls.face = to.x < from.x ? -1 : 1;
    hands->controls.elevation = DEGREES(50);
    return (int)(fmin(power, 0.95) * physics->charge_ticks * TICK_MS);
}

static int choose_weapon(Hands *hands, const Client *client)
{
    for (int tries = 0; tries < 20; tries++) {
        int weapon = random_between(&hands->random, 0, WEAPON_COUNT - 1);
        if (client->mirror.ammo[client->mirror.team][weapon] && weapon_is_charged(&WEAPONS[weapon]) &&
            !WEAPONS[weapon].keeps_turn && !weapon_needs_target(&WEAPONS[weapon]))
            return weapon;
    }
    return 0;
}

static void play_turn(Player *player, const UnitView *own, Millis now)
{
    Hands *hands = &player->hands;
    if (!hands->has_turn) {
        choose_move(hands, false, now);
        hands->controls.buttons &= ~BUTTON_JUMP;
        hands->controls.face = 0;
        hands->controls.weapon = choose_weapon(hands, player->client);
        hands->next_shot_ms = now + STROLL_MS;
    }
    if (now >= hands->next_shot_ms && !player->holds_fire) {
        hands->release_ms = now + aim_lob(hands, player->client, own);
        hands->next_shot_ms = hands->release_ms + SHOT_GAP_MS;
        hands->controls.buttons = 0;
    }
}

/* It never stops moving or aiming. */
static void play_busily(Player *player, const UnitView *own, Millis now)
{
    Hands *hands = &player->hands;
    if (now >= hands->next_move_ms)
        choose_move(hands, own->mode != MOVE_WALK, now);
    int ticks = (int)(now / TICK_MS - hands->aimed_ms / TICK_MS);
    hands->aimed_ms = now;
    hands->controls.elevation =
        clamp_int(hands->controls.elevation + hands->aim_drift * min_int(ticks, 10), DEGREES(5), DEGREES(70));
    if (hands->controls.elevation == DEGREES(5) || hands->controls.elevation == DEGREES(70))
        hands->aim_drift = -hands->aim_drift;
    if (now >= hands->next_shot_ms && !player->holds_fire) {
        hands->next_shot_ms = now + SHOT_GAP_MS;
        hands->release_ms = now + random_between(&hands->random, 300, 500);
    }
}

static void move_hands(Player *player, Millis now)
{
    Client *client = player->client;
    Hands *hands = &player->hands;
    const View *view = client_view(client);
    const PilotView *pilot = client_is_live(client) ? view_pilot(view, client->mirror.team) : NULL;
    const TeamView *team = pilot ? view_team(view, client->mirror.team) : NULL;
    const UnitView *own = team ? view_unit(view, team->unit) : NULL;
    bool can_act = own && pilot->allowed_buttons && view_status(view)->phase == PHASE_PLAY;
    if (!can_act)
        hands->controls.buttons = 0;
    else if (mode_get(client->mirror.rules.mode)->takes_turns && !player->only_aims)
        play_turn(player, own, now);
    else
        play_busily(player, own, now);
    hands->has_turn = can_act;
    hands->controls.buttons =
        (hands->controls.buttons & ~BUTTON_FIRE) | (can_act && now < hands->release_ms ? BUTTON_FIRE : 0);
    hands->controls.buttons *= !player->only_aims;
    client_set_controls(client, &hands->controls);
}

void player_update(Player *player, Millis now)
{
    if (player->relay)
        relay_update(player->relay, now);
    if (!player->is_passive)
        move_hands(player, now);
    client_update(player->client, now);
    if (player->relay)
        relay_update(player->relay, now);
}
