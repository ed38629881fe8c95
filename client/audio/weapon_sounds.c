/* What each weapon sounds like as it is fired. One that fires in bursts makes its sound for every shot. */
#include "audio/sounds.h"

// clang-format off
#define KICK(percent, hz, ms) {SINE, (percent), {1, 5, (ms)}, {(hz), (hz) / 2, (hz) / 3}}
#define SWISH(percent, hz, ms) {NOISE, (percent), {(ms) / 3, 0, (ms)}, .filter = {BAND_PASS, {(hz) / 2, (hz), (hz) / 2}, 2}}
#define RADIO {NOISE, 45, {2, 50, 30}, .filter = {BAND_PASS, {1900}, 2}, .tremolo = {60, 60}}

const Recipe WEAPON_SOUNDS[] = {
    {"rocket", -15, .drive = 2, .layers = {
        KICK(80, 190, 160),
        {NOISE, 100, {8, 60, 480}, .filter = {BAND_PASS, {500, 1700, 2300}, 1}}}},
    {"homing_missile", -16, .drive = 2, .layers = {
        KICK(70, 210, 140),
        {NOISE, 100, {8, 40, 400}, .filter = {BAND_PASS, {700, 2400}, 1}},
        {SINE, 25, {3, 35, 40}, {1319}, .at_ms = 130, .repeat = {3, 95, {0, 0, 5}}}}},
    {"mortar", -14, .drive = 2, .layers = {
        KICK(100, 160, 260),
        {NOISE, 90, {2, 10, 300}, .filter = {BAND_PASS, {260, 420}, 9}},
        {NOISE, 45, {1, 0, 50}, .filter = {LOW_PASS, {2400}}}}},
    {"drill_rocket", -16, .drive = 2, .layers = {
        KICK(80, 180, 140),
        {NOISE, 70, {8, 30, 320}, .filter = {BAND_PASS, {600, 1600}}},
        {SAW, 55, {30, 120, 300}, {180, 560}, .filter = {LOW_PASS, {2200}}, .tremolo = {42, 70}}}},
    {"napalm_shell", -16, .drive = 2, .layers = {
        KICK(80, 150, 200),
        {NOISE, 100, {25, 70, 380}, .filter = {LOW_PASS, {400, 1300, 600}, 1}},
        {CRACKLE, 45, {30, 100, 330}, {170}, .filter = {BAND_PASS, {2500}}}}},
    {"skipping_shell", -16, .drive = 1, .layers = {
        KICK(90, 240, 120),
        {NOISE, 70, {1, 0, 90}, .filter = {BAND_PASS, {1600}}},
        {TRIANGLE, 70, {4, 40, 300}, {330, 760}, .vibrato = {21, 16}}}},

    {"grenade", -20, .layers = {
        {SINE, 55, {1, 0, 130}, {2350}, .fm = {141, 90}},
        SWISH(100, 1300, 220)}},
    {"cluster_bomb", -20, .layers = {
        {SINE, 60, {1, 0, 40}, {1300}, .fm = {237, 130}, .repeat = {5, 43, {0, 3, -2, 5, 1}}},
        SWISH(100, 1000, 240)}},
    {"sticky_bomb", -20, .layers = {
        {SAW, 80, {8, 40, 90}, {90, 170}, .filter = {BAND_PASS, {350, 1900}, 5}},
        {SINE, 70, {2, 0, 60}, {420, 1100}, .at_ms = 110},
        SWISH(60, 1100, 220)}},
    {"gas_bomb", -21, .layers = {
        {SINE, 70, {1, 0, 70}, {620}, .fm = {190, 120}},
        {NOISE, 100, {15, 110, 260}, .at_ms = 30, .filter = {BAND_PASS, {5200, 3000}, 1}}}},
    {"firebomb", -20, .layers = {
        {SINE, 55, {1, 0, 170}, {1870}, .fm = {232, 50}},
        {SINE, 50, {6, 0, 70}, {260, 460}, .at_ms = 40, .repeat = {2, 85, {0, 4}}},
        {NOISE, 100, {90, 20, 270}, .filter = {LOW_PASS, {400, 1200, 500}}, .tremolo = {17, 55}}}},
    {"huge_bomb", -17, .drive = 1, .layers = {
        SWISH(100, 520, 380),
        {SINE, 60, {40, 130, 400}, {98, 147}, .fm = {201, 260}, .tremolo = {11, 50}}}},

    {"shotgun", -13, .drive = 4, .layers = {
        {NOISE, 100, {1, 12, 300}, .filter = {LOW_PASS, {5200, 900, 400}}},
        KICK(70, 170, 150),
        {NOISE, 14, {2, 8, 35}, .at_ms = 270, .filter = {BAND_PASS, {1500}, 3}, .repeat = {2, 90, {0, 6}}}}},
    {"machine_gun", -17, .drive = 3, .layers = {
        {NOISE, 100, {1, 4, 90}, .filter = {LOW_PASS, {4200, 800}, 1}},
        KICK(70, 250, 70)}},
    {"sniper_rifle", -14, .drive = 4, .echo = {150, 28}, .layers = {
        {NOISE, 100, {1, 8, 170}, .filter = {BAND_PASS, {4200, 900}}},
        {SINE, 40, {1, 0, 60}, {2400, 300}},
        KICK(55, 200, 130)}},
    {"flamethrower", -22, .drive = 1, .layers = {
        {NOISE, 100, {35, 40, 190}, .filter = {LOW_PASS, {700, 1500, 600}}},
        {CRACKLE, 35, {20, 60, 120}, {140}, .filter = {BAND_PASS, {3000}}}}},
    {"rail_gun", -14, .drive = 2, .layers = {
        {SINE, 100, {1, 25, 560}, {2600, 330, 110}, .fm = {50, 320}},
        {NOISE, 55, {1, 0, 300}, .filter = {BAND_PASS, {6000, 1500}, 3}, .tremolo = {70, 70}},
        KICK(70, 140, 260)}},

    {"bat", -16, .drive = 2, .layers = {
        SWISH(45, 1700, 90),
        {SINE, 100, {1, 3, 140}, {930, 860}, .at_ms = 45, .fm = {158, 170}},
        {NOISE, 80, {1, 0, 40}, .at_ms = 45, .filter = {BAND_PASS, {2300}}}}},
    {"uppercut", -16, .drive = 2, .layers = {
        KICK(100, 210, 150),
        {NOISE, 90, {1, 5, 70}, .filter = {LOW_PASS, {2800, 700}}},
        {NOISE, 55, {60, 30, 220}, .filter = {BAND_PASS, {450, 3200}, 4}}}},
    {"shove", -20, .layers = {
        {SINE, 100, {6, 15, 130}, {170, 330, 210}},
        {NOISE, 50, {6, 0, 90}, .filter = {LOW_PASS, {900}}}}},

    {"dynamite", -20, .drive = 1, .layers = {
        {CRACKLE, 100, {10, 50, 50}, {900}, .filter = {BAND_PASS, {1700, 3200}}},
        {NOISE, 70, {25, 30, 260}, .at_ms = 80, .filter = {BAND_PASS, {1500, 4600}}},
        KICK(45, 200, 80)}},
    {"mine", -20, .layers = {
        {SINE, 100, {1, 0, 90}, {310}, .fm = {276, 240}},
        {TRIANGLE, 55, {3, 35, 40}, {988}, .at_ms = 120, .repeat = {2, 85, {0, 8}}}}},
    {"remote_charge", -21, .layers = {
        KICK(100, 260, 70),
        {SQUARE, 40, {2, 22, 20}, {1175}, .at_ms = 80, .filter = {LOW_PASS, {3000}}, .repeat = {4, 52, {0, 7, 2, 10}}}}},
    {"sentry_turret", -20, .layers = {
        {SINE, 100, {1, 0, 70}, {390}, .fm = {141, 280}, .repeat = {2, 290, {0, 7}}},
        {SAW, 55, {20, 170, 50}, {170, 340}, .at_ms = 50, .filter = {BAND_PASS, {1100}, 1}}}},

    {"walking_bomb", -21, .layers = {
        {SINE, 100, {1, 0, 28}, {1100}, .fm = {173, 220}, .repeat = {7, 38, {0, 1, 2, 3, 4, 5, 6}}},
        {TRIANGLE, 60, {3, 10, 150}, {420, 700}, .at_ms = 280, .vibrato = {30, 10}}}},
    {"steered_missile", -16, .drive = 2, .layers = {
        KICK(70, 170, 130),
        {NOISE, 80, {30, 90, 380}, .filter = {BAND_PASS, {400, 1300}, 1}},
        {TRIANGLE, 35, {90, 130, 280}, {400, 1100, 1400}}}},
    {"burrower", -18, .drive = 2, .layers = {
        {SAW, 100, {20, 190, 230}, {55, 130, 110}, .filter = {LOW_PASS, {500, 1400}, 2}, .tremolo = {19, 75}},
        {CRACKLE, 60, {40, 100, 250}, {350}, .filter = {LOW_PASS, {1600}}}}},

    {"air_strike", -21, .layers = {
        RADIO,
        {SINE, 100, {3, 45, 20}, {988}, .at_ms = 90, .repeat = {4, 85, {0, 0, 0, 5}}}}},
    {"napalm_strike", -21, .layers = {
        RADIO,
        {TRIANGLE, 100, {10, 130, 50}, {620, 1050}, .at_ms = 90, .repeat = {2, 190}}}},
    {"mine_drop", -21, .layers = {
        RADIO,
        {SINE, 100, {2, 15, 70}, {1397}, .at_ms = 90, .fm = {200, 60}, .repeat = {4, 80, {0, -3, -6, -10}}}}},

    {"girder", -17, .layers = {
        {SINE, 100, {1, 0, 520}, {311}, .fm = {276, 240}},
        {SINE, 40, {1, 0, 380}, {1187}, .fm = {141, 90}},
        KICK(70, 180, 90)}},
    {"dirt_ball", -20, .drive = 1, .layers = {
        {CRACKLE, 100, {10, 50, 170}, {600, 150}, .filter = {LOW_PASS, {1800}}},
        SWISH(75, 650, 240)}},
    {"blowtorch", -24, .layers = {
        {NOISE, 100, {40, 70, 130}, .filter = {BAND_PASS, {2700}, 2}},
        {NOISE, 70, {40, 70, 130}, .filter = {LOW_PASS, {380}, 1}}}},
    {"drill", -20, .drive = 2, .layers = {
        {SINE, 100, {1, 0, 45}, {190, 130}, .fm = {347, 330}, .repeat = {4, 40}},
        {NOISE, 70, {1, 0, 28}, .filter = {BAND_PASS, {1900}, 1}, .repeat = {4, 40}}}},
    {"shield", -20, .layers = {
        {SINE, 100, {60, 110, 330}, {196, 392, 392}, .fm = {301, 150}, .tremolo = {22, 45}},
        {SINE, 30, {120, 50, 330}, {1175}, .vibrato = {9, 1}}}},

    {"rope", -21, .layers = {
        {NOISE, 100, {6, 30, 110}, .filter = {BAND_PASS, {900, 4200}, 4}},
        {TRIANGLE, 35, {3, 20, 100}, {500, 1700}}}},
    {"jetpack", -19, .drive = 2, .layers = {
        {NOISE, 100, {3, 8, 60}, .filter = {LOW_PASS, {600}, 2}, .repeat = {3, 70, {0, 2, 5}}},
        {NOISE, 80, {40, 40, 200}, .at_ms = 190, .filter = {LOW_PASS, {500, 1800}, 1}}}},
    {"hover_pack", -21, .layers = {
        {SAW, 100, {60, 200, 190}, {60, 120, 130}, .filter = {LOW_PASS, {300, 1000}, 2}, .tremolo = {18, 60}},
        {SINE, 25, {100, 130, 200}, {500, 1040}}}},
    {"parachute", -23, .layers = {
        {SAW, 100, {10, 110, 40}, {70, 190}, .filter = {BAND_PASS, {2200, 3400}, 1}},
        {SINE, 70, {1, 0, 35}, {1400}, .at_ms = 190, .fm = {163, 150}}}},
    {"teleport", -19, .echo = {70, 30}, .layers = {
        {SINE, 100, {25, 160, 190}, {260, 900, 2400}, .fm = {150, 110}, .vibrato = {27, 14}}}},

    {"skip", -22, .layers = {
        {SINE, 100, {20, 170, 130}, {880, 740, 370}, .vibrato = {7, 2}},
        {NOISE, 15, {20, 150, 130}, .filter = {BAND_PASS, {1760, 740}, 4}}}},
    {"switch_unit", -22, .layers = {
        {TRIANGLE, 100, {3, 15, 70}, {523, 587}, .repeat = {3, 65, {7, 0, 12}}}}},
    {"low_gravity", -21, .layers = {
        {SINE, 100, {90, 250, 400}, {220, 440, 660}, .vibrato = {6, 4}},
        {SINE, 50, {200, 150, 400}, {330, 660, 990}, .vibrato = {5, 4}}}},
    {"flare", -18, .drive = 1, .layers = {
        KICK(100, 380, 70),
        {NOISE, 65, {10, 90, 320}, .filter = {BAND_PASS, {2200, 4800}, 3}},
        {SINE, 22, {40, 100, 280}, {1100, 2300}}}},
};
// clang-format on

const int WEAPON_SOUND_COUNT = COUNT_OF(WEAPON_SOUNDS);

_Static_assert(COUNT_OF(WEAPON_SOUNDS) <= MAX_WEAPONS, "there are more sounds than there can be weapons");
