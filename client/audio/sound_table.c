/* All sounds but those of firing. A layer begins: wave, percent, {rise, hold, fall} in ms, {pitch} in Hz. Whatever has
 * a tune is in C major, like the music. */
#include "audio/sounds.h"

// clang-format off
#define THROUGHOUT {0}
#define SAY(at, length, from, to, ...) SAW, 100, {12, (length), 70}, {__VA_ARGS__}, .at_ms = (at), .mouth = {(from), (to)}

const Recipe SOUNDS[SOUND_FIRST_WEAPON] = {
    [SOUND_FIRE] = {"fire", -26, .loop_ms = 1400, .drive = 2, .layers = {
        {CRACKLE, 100, THROUGHOUT, {45}, .filter = {BAND_PASS, {2200}}},
        {NOISE, 45, THROUGHOUT, .filter = {LOW_PASS, {420}}, .tremolo = {5, 35}}}},
    [SOUND_JET] = {"jet", -25, .loop_ms = 600, .layers = {
        {NOISE, 100, THROUGHOUT, .filter = {LOW_PASS, {750}, 1}, .tremolo = {30, 30}},
        {NOISE, 22, THROUGHOUT, .filter = {BAND_PASS, {2600}, 1}}}},
    [SOUND_HOVER] = {"hover", -28, .loop_ms = 400, .layers = {
        {SAW, 100, THROUGHOUT, {130}, .filter = {LOW_PASS, {600}, 1}, .tremolo = {20, 60}},
        {NOISE, 50, THROUGHOUT, .filter = {BAND_PASS, {1100}}, .tremolo = {20, 80}}}},
    [SOUND_WIND] = {"wind", -27, .loop_ms = 600, .layers = {
        {NOISE, 100, THROUGHOUT, .filter = {BAND_PASS, {650}, 2}}}},
    [SOUND_CHARGE] = {"charge", -26, .loop_ms = 200, .layers = {
        {TRIANGLE, 100, THROUGHOUT, {220}, .tremolo = {15, 45}},
        {SINE, 35, THROUGHOUT, {330}, .tremolo = {15, 70}}}},
    [SOUND_MISSILE] = {"missile", -29, .loop_ms = 500, .layers = {
        {NOISE, 100, THROUGHOUT, .filter = {BAND_PASS, {1300}, 1}, .tremolo = {44, 35}}}},
    [SOUND_WHISTLE] = {"whistle", -33, .loop_ms = 200, .layers = {
        {SINE, 100, THROUGHOUT, {1500}},
        {NOISE, 40, THROUGHOUT, .filter = {BAND_PASS, {1500}, 6}}}},
    [SOUND_DIGGING] = {"digging", -24, .loop_ms = 400, .drive = 1, .layers = {
        {CRACKLE, 100, THROUGHOUT, {260}, .filter = {LOW_PASS, {1100}}},
        {SAW, 45, THROUGHOUT, {75}, .filter = {LOW_PASS, {500}, 2}, .tremolo = {15, 80}}}},
    [SOUND_CLOCKWORK] = {"clockwork", -29, .loop_ms = 360, .layers = {
        {SINE, 100, {1, 0, 22}, {1500}, .at_ms = 45, .fm = {141, 150}, .repeat = {4, 90, {0, -4, 1, -5}}},
        {SAW, 14, THROUGHOUT, {100}, .filter = {BAND_PASS, {900}, 2}}}},
    [SOUND_HISS] = {"hiss", -33, .loop_ms = 500, .layers = {
        {NOISE, 70, THROUGHOUT, .filter = {BAND_PASS, {4200}, 1}},
        {CRACKLE, 100, THROUGHOUT, {120}, .filter = {BAND_PASS, {3200}}}}},

    [SOUND_POP] = {"pop", -19, .drive = 2, .layers = {
        {NOISE, 100, {1, 0, 150}, .filter = {LOW_PASS, {3200, 500}}},
        {SINE, 55, {1, 0, 110}, {280, 110, 80}}}},
    [SOUND_BANG] = {"bang", -13, .drive = 3, .layers = {
        {NOISE, 100, {1, 10, 520}, .filter = {LOW_PASS, {3800, 550, 200}}},
        {SINE, 65, {2, 10, 260}, {190, 70, 50}},
        {CRACKLE, 12, {40, 0, 420}, {130}, .at_ms = 70, .filter = {BAND_PASS, {1900}}}}},
    [SOUND_BOOM] = {"boom", -11, .drive = 4, .layers = {
        {NOISE, 100, {2, 30, 1100}, .filter = {LOW_PASS, {2400, 280, 110}}},
        {SINE, 75, {2, 30, 480}, {140, 50, 36}},
        {NOISE, 55, {1, 0, 70}, .filter = {BAND_PASS, {2600, 900}}},
        {CRACKLE, 9, {120, 100, 750}, {110, 30}, .at_ms = 140, .filter = {BAND_PASS, {1600}}}}},
    [SOUND_THUNDER] = {"thunder", -10, .drive = 5, .layers = {
        {NOISE, 100, {2, 90, 1100}, .filter = {LOW_PASS, {2800, 320, 120}}},
        {SINE, 80, {3, 80, 800}, {115, 42, 30}},
        {NOISE, 45, {150, 200, 1500}, .at_ms = 120, .filter = {LOW_PASS, {320, 110}, 1}, .tremolo = {7, 50}},
        {NOISE, 60, {1, 0, 110}, .filter = {BAND_PASS, {3000, 800}}},
        {CRACKLE, 8, {200, 300, 1100}, {140, 25}, .at_ms = 200, .filter = {BAND_PASS, {1400}}}}},
    [SOUND_BULLET] = {"bullet", -22, .drive = 2, .layers = {
        {NOISE, 100, {1, 0, 50}, .filter = {BAND_PASS, {2800, 1200}}},
        {SINE, 30, {2, 0, 120}, {2600, 900}}}},
    [SOUND_IGNITE] = {"ignite", -18, .drive = 2, .layers = {
        {NOISE, 100, {60, 40, 420}, .filter = {LOW_PASS, {300, 1500, 400}, 1}},
        {CRACKLE, 35, {10, 60, 300}, {200}, .filter = {BAND_PASS, {2800}}}}},
    [SOUND_EARTH] = {"earth", -16, .drive = 2, .layers = {
        {SINE, 80, {4, 20, 240}, {70, 150}},
        {CRACKLE, 100, {10, 90, 380}, {700, 90}, .filter = {LOW_PASS, {1400, 500}}}}},
    [SOUND_FIZZLE] = {"fizzle", -25, .layers = {
        {NOISE, 100, {8, 30, 260}, .filter = {BAND_PASS, {4200, 1100}, 2}, .tremolo = {32, 60}}}},
    [SOUND_CLINK] = {"clink", -21, .layers = {
        {SINE, 100, {1, 0, 120}, {740}, .fm = {237, 140}},
        {SINE, 70, {1, 0, 50}, {260, 170}}}},
    [SOUND_THUD] = {"thud", -21, .drive = 1, .layers = {
        {SINE, 100, {1, 0, 130}, {210, 150}, .fm = {163, 160}},
        {NOISE, 60, {1, 0, 50}, .filter = {BAND_PASS, {800}, 1}}}},
    [SOUND_SPLAT] = {"splat", -21, .drive = 1, .layers = {
        {NOISE, 100, {2, 15, 130}, .filter = {BAND_PASS, {2200, 400}, 4}},
        {SINE, 50, {2, 0, 90}, {340, 120}}}},
    [SOUND_FUSE_TICK] = {"fuse tick", -26, .layers = {
        {SINE, 100, {1, 0, 45}, {1760}, .fm = {150, 80}}}},
    [SOUND_MINE_BEEP] = {"mine beep", -22, .layers = {
        {SQUARE, 100, {3, 45, 30}, {1568}, .filter = {LOW_PASS, {3200}}}}},
    [SOUND_SPLASH] = {"splash", -19, .drive = 1, .layers = {
        {SINE, 70, {3, 10, 130}, {170, 520}},
        {NOISE, 100, {15, 30, 520}, .at_ms = 15, .filter = {BAND_PASS, {1100, 2800, 1800}}},
        {SINE, 22, {2, 0, 60}, {700, 1300}, .at_ms = 150, .repeat = {5, 73, {0, 5, -2, 8, 3}}}}},
    [SOUND_PLANE] = {"plane", -20, .layers = {
        {SAW, 100, {650, 250, 1300}, {128, 116, 88}, .filter = {LOW_PASS, {600, 1500, 350}}, .tremolo = {27, 45}},
        {SAW, 55, {650, 250, 1300}, {131, 118, 90}, .filter = {LOW_PASS, {500, 1100, 300}}},
        {NOISE, 35, {750, 100, 1200}, .filter = {BAND_PASS, {900, 1300, 400}}}}},
    [SOUND_APPEAR] = {"appear", -24, .layers = {
        {SINE, 100, {3, 0, 190}, {1047}, .fm = {300, 60}, .repeat = {5, 42, {0, 7, 4, 12, 16}}}}},
    [SOUND_FOUND] = {"found", -19, .layers = {
        {NOISE, 80, {1, 0, 60}, .filter = {BAND_PASS, {900}, 2}},
        {SINE, 100, {2, 15, 230}, {587}, .at_ms = 40, .fm = {200, 130}, .repeat = {3, 75, {0, 5, 14}}}}},
    [SOUND_HEALED] = {"healed", -20, .layers = {
        {TRIANGLE, 100, {15, 20, 260}, {523}, .vibrato = {9, 1}, .repeat = {4, 70, {0, 4, 9, 12}}}}},

    [SOUND_STEP] = {"step", -31, .layers = {
        {NOISE, 100, {2, 0, 55}, .filter = {BAND_PASS, {1200, 600}, 1}},
        {SINE, 65, {2, 0, 45}, {240, 150}}}},
    [SOUND_JUMP] = {"jump", -24, .layers = {
        {TRIANGLE, 100, {5, 40, 130}, {240, 480, 600}, .vibrato = {32, 5}},
        {NOISE, 30, {2, 0, 50}, .filter = {BAND_PASS, {900}}}}},
    [SOUND_LAND] = {"land", -24, .drive = 1, .layers = {
        {SINE, 100, {2, 0, 110}, {190, 80}},
        {NOISE, 80, {2, 0, 110}, .filter = {LOW_PASS, {1400, 400}}}}},
    [SOUND_HOOK] = {"hook", -22, .layers = {
        {SINE, 70, {1, 0, 80}, {1250}, .fm = {276, 160}},
        {SAW, 100, {3, 0, 220}, {150, 200}, .filter = {LOW_PASS, {1800, 400}, 2}, .vibrato = {24, 4}}}},
    [SOUND_ROPE_MISS] = {"rope miss", -25, .layers = {
        {NOISE, 100, {30, 20, 190}, .filter = {BAND_PASS, {1200, 2800, 600}, 4}}}},
    [SOUND_CANOPY] = {"canopy", -20, .drive = 2, .layers = {
        {NOISE, 60, {50, 40, 40}, .filter = {BAND_PASS, {700, 1600}}, .tremolo = {36, 90}},
        {NOISE, 100, {4, 10, 230}, .at_ms = 110, .filter = {LOW_PASS, {800, 200}, 1}}}},
    [SOUND_POOF] = {"poof", -21, .drive = 1, .layers = {
        {NOISE, 100, {6, 15, 280}, .filter = {BAND_PASS, {1500, 350}}},
        {SINE, 50, {2, 0, 70}, {300, 800}}}},
    [SOUND_CRASH] = {"crash", -16, .drive = 3, .layers = {
        {NOISE, 100, {1, 10, 300}, .filter = {LOW_PASS, {4200, 400}}},
        {SINE, 45, {1, 0, 150}, {430}, .fm = {141, 300}, .repeat = {3, 80, {0, 5, -4}}}}},

    [SOUND_HELLO] = {"hello", -19, .layers = {
        {SAY(0, 45, EE, AH, 470, 560)},
        {SAY(135, 100, OO, EE, 540, 620, 840)}}},
    [SOUND_READY] = {"ready", -19, .layers = {
        {SAY(0, 25, OO, EH, 640, 680)},
        {SAY(105, 20, EH, EE, 520, 500)},
        {SAY(215, 90, OH, AH, 700, 760, 560)}}},
    [SOUND_CHATTER] = {"chatter", -19, .layers = {
        {SAY(0, 8, EE, EH, 600, 700), .repeat = {3, 85, {0, 2, -1}}},
        {SAY(275, 70, AH, OO, 520, 600, 800)}}},
    [SOUND_OOF] = {"oof", -20, .layers = {
        {SAY(0, 45, OH, OO, 640, 420)},
        {NOISE, 22, {20, 0, 80}, .at_ms = 75, .filter = {BAND_PASS, {2600}}}}},
    [SOUND_OUCH] = {"ouch", -17, .layers = {
        {SAY(0, 150, AH, OO, 680, 860, 480)}}},
    [SOUND_WAIL] = {"wail", -17, .layers = {
        {SAY(0, 50, OO, AH, 520, 880)},
        {SAW, 100, {20, 200, 260}, {900, 980, 560}, .at_ms = 80, .mouth = {AH, EE}, .vibrato = {13, 5}}}},
    [SOUND_FAREWELL] = {"farewell", -18, .layers = {
        {SAY(90, 60, EH, AH, 760, 720)},
        {SAW, 100, {20, 220, 280}, {620, 540, 300}, .at_ms = 260, .mouth = {OH, OO}, .vibrato = {8, 4}}}},
    [SOUND_GURGLE] = {"gurgle", -19, .layers = {
        {SAW, 100, {20, 330, 380}, {720, 520, 300}, .at_ms = 80, .mouth = {AH, OO}, .vibrato = {15, 14},
         .tremolo = {15, 85}, .filter = {LOW_PASS, {3200, 600}}},
        {SINE, 55, {4, 10, 70}, {300, 640}, .at_ms = 420, .repeat = {5, 115, {0, 4, -2, 6, 9}}}}},
    [SOUND_CHEER] = {"cheer", -18, .layers = {
        {SAY(0, 55, EE, AH, 500, 680)},
        {SAW, 100, {20, 200, 180}, {700, 960, 860}, .at_ms = 150, .mouth = {OO, EH}, .vibrato = {10, 3}}}},

    [SOUND_MENU_MOVE] = {"menu move", -30, .layers = {
        {SINE, 100, {2, 0, 55}, {784}, .fm = {400, 50}}}},
    [SOUND_MENU_CONFIRM] = {"menu confirm", -24, .layers = {
        {SINE, 100, {2, 0, 140}, {659}, .fm = {400, 60}, .repeat = {2, 55, {0, 8}}}}},
    [SOUND_MENU_BACK] = {"menu back", -25, .layers = {
        {SINE, 100, {2, 0, 120}, {587}, .fm = {400, 50}, .repeat = {2, 55, {0, -7}}}}},
    [SOUND_REFUSED] = {"refused", -21, .layers = {
        {SQUARE, 100, {4, 55, 45}, {196}, .filter = {LOW_PASS, {900}}, .repeat = {2, 120, {0, -3}}}}},
    [SOUND_YOUR_TURN] = {"your turn", -21, .layers = {
        {SINE, 100, {2, 0, 420}, {784}, .fm = {200, 90}, .repeat = {3, 85, {0, -3, 5}}}}},
    [SOUND_TIMER] = {"timer", -20, .layers = {
        {SINE, 100, {1, 5, 120}, {880}, .fm = {270, 70}},
        {NOISE, 35, {1, 0, 14}, .filter = {BAND_PASS, {2400}, 1}}}},
    [SOUND_COUNTDOWN] = {"countdown", -19, .layers = {
        {SQUARE, 100, {4, 100, 110}, {392}, .filter = {LOW_PASS, {1500}}}}},
    [SOUND_GO] = {"go", -17, .layers = {
        {SQUARE, 100, {4, 220, 280}, {784}, .filter = {LOW_PASS, {2600}}},
        {TRIANGLE, 60, {4, 220, 280}, {523}}}},
    [SOUND_CHECKPOINT] = {"checkpoint", -20, .layers = {
        {SINE, 100, {2, 10, 260}, {880}, .fm = {300, 70}, .repeat = {3, 55, {0, 3, 10}}}}},
    [SOUND_GOAL] = {"goal", -17, .layers = {
        {SINE, 100, {2, 20, 320}, {523}, .fm = {200, 140}, .repeat = {6, 70, {0, 7, 4, 9, 14, 16}}},
        {TRIANGLE, 70, {10, 120, 420}, {523}, .at_ms = 350, .repeat = {3, 0, {0, 4, 7}}}}},
    [SOUND_SUDDEN_DEATH] = {"sudden death", -16, .layers = {
        {SAW, 100, {30, 190, 220}, {147}, .filter = {LOW_PASS, {500, 1300, 400}, 1}, .repeat = {3, 340, {0, 1, -5}}},
        {SINE, 75, {2, 0, 1000}, {110}, .at_ms = 680, .fm = {141, 420}, .tremolo = {5, 30}}}},
    [SOUND_VICTORY] = {"victory", -16, .layers = {
        {SAW, 75, {12, 55, 90}, {392}, .filter = {LOW_PASS, {1300, 2600, 1200}}, .repeat = {6, 125, {0, 5, 2, 7, 9, 7}}},
        {SAW, 100, {20, 330, 520}, {523}, .at_ms = 780, .filter = {LOW_PASS, {1600, 2400, 800}}, .vibrato = {6, 1},
         .repeat = {3, 0, {0, 4, 7}}},
        {TRIANGLE, 45, {6, 150, 400}, {131}, .repeat = {3, 390, {0, 7, 0}}}}},
    [SOUND_DEFEAT] = {"defeat", -19, .layers = {
        {TRIANGLE, 100, {20, 110, 170}, {440}, .repeat = {3, 220, {0, -4, -2}}},
        {SAW, 90, {40, 220, 420}, {330, 330, 311}, .at_ms = 660, .filter = {LOW_PASS, {1300, 500}}, .vibrato = {6, 1}}}},

    /* An instrument is tuned by the pitch of its first layer. */
    [SOUND_MARIMBA] = {"marimba", -24, .layers = {
        {SINE, 100, {3, 0, 700}, {587}},
        {SINE, 20, {2, 0, 130}, {2348}}}},
    [SOUND_OCARINA] = {"ocarina", -27, .layers = {
        {SINE, 100, {35, 130, 480}, {587}, .fm = {100, 45}, .tremolo = {6, 15}},
        {NOISE, 7, {20, 0, 160}, .filter = {BAND_PASS, {1761}, 4}}}},
    [SOUND_CHIME] = {"chime", -26, .layers = {
        {SINE, 100, {3, 0, 900}, {587}, .fm = {300, 55}}}},
    [SOUND_PLUCK] = {"pluck", -32, .layers = {
        {SAW, 100, {4, 0, 520}, {294}, .filter = {LOW_PASS, {1500, 450, 300}}}}},
    [SOUND_BASS] = {"bass", -28, .layers = {
        {SINE, 100, {6, 60, 520}, {110}, .fm = {100, 130}}}},
    [SOUND_SHAKER] = {"shaker", -43, .layers = {
        {NOISE, 100, {10, 0, 70}, .filter = {BAND_PASS, {5000}, 1}}}},
};
// clang-format on
