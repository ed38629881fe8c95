#include "ui/hints.h"

#include "base/text.h"
#include "rules/mode.h"

enum {
    MAX_HINT_KEYS = 4,
    MOST_HINTS = 5,
};

static const float NARROWEST_ROW = 230;
static const float ROW_HEIGHT = 28;
/* From the side of the screen. */
static const float PAST_DASHBOARD = 302;
static const float PAST_MOUSE_BUTTONS = 500;
static const float PAST_STANDINGS = 278;

typedef struct Row {
    Lessons lessons;
    float width;
} Row;

typedef struct Hint {
    const char *text;
    int action_count;
    Action actions[MAX_HINT_KEYS];
    const char *mouse, *stick; /* what stands for the keys with that device, if anything does */
} Hint;

static const Hint HINTS[LESSON_COUNT] = {
    [LESSON_WALK] = {"walk", 2, {ACTION_LEFT, ACTION_RIGHT}, .stick = "Left stick"},
    [LESSON_AIM] = {"aim", 2, {ACTION_UP, ACTION_DOWN}, "Point", "Right stick"},
    [LESSON_FIRE] = {"hold to fire", 1, {ACTION_FIRE}, "Left button"},
    [LESSON_JUMP] = {"jump", 1, {ACTION_JUMP}},
    [LESSON_WEAPONS] = {"weapons", 1, {ACTION_WEAPONS}, "Right click"},
    [LESSON_FLY] = {"fly", 4, {ACTION_LEFT, ACTION_UP, ACTION_DOWN, ACTION_RIGHT}, .stick = "Left stick"},
    [LESSON_FUSE] = {"fuse or tilt", 1, {ACTION_FUSE}},
    [LESSON_TARGET] =
        {"move the target", 4, {ACTION_LEFT, ACTION_UP, ACTION_DOWN, ACTION_RIGHT}, "Point", "Right stick"},
    [LESSON_SWING] = {"swing and climb", 4, {ACTION_LEFT, ACTION_UP, ACTION_DOWN, ACTION_RIGHT}, .stick = "Left stick"},
    [LESSON_LET_GO] = {"let go", 1, {ACTION_JUMP}},
    [LESSON_STEER] = {"steer it", 2, {ACTION_LEFT, ACTION_RIGHT}, .stick = "Left stick"},
    [LESSON_USE] = {"use it", 1, {ACTION_FIRE}, "Left button"},
    [LESSON_ZOOM] = {"zoom", 2, {ACTION_ZOOM_OUT, ACTION_ZOOM_IN}, "Wheel"},
};

static Lessons lesson_if(Lesson lesson, bool holds)
{
    return holds << lesson;
}

Lessons hints_that_apply(const Frame *frame)
{
    const UnitView *unit = view_unit(&frame->scene->view, frame->viewer->unit);
    if (!unit || frame_status(frame)->phase > PHASE_PLAY)
        return 0;
    if (mode_get(frame->scene->rules.mode)->is_race)
        return lesson_if(LESSON_FLY, true);
    const Weapon *weapon = weapon_get(frame->viewer->controls.weapon);
    bool walks = unit->mode == MOVE_WALK;
    bool picks = frame->viewer->is_picking;
    const PilotView *pilot = view_pilot(&frame->scene->view, unit->team);
    if (pilot && pilot->is_engaged && shell_get(weapon->shell)->drives & DRIVE_STEER)
        return lesson_if(LESSON_STEER, true);
    return lesson_if(LESSON_WALK, walks && !picks) | lesson_if(LESSON_AIM, walks && !picks && weapon_is_aimed(weapon)) |
           lesson_if(LESSON_FIRE, weapon_is_charged(weapon) && !picks) |
           lesson_if(LESSON_USE, walks && (picks || !weapon_is_charged(weapon))) | lesson_if(LESSON_JUMP, walks) |
           lesson_if(LESSON_WEAPONS, true) | lesson_if(LESSON_FLY, !walks && unit->mode != MOVE_ROPE) |
           lesson_if(LESSON_SWING, unit->mode == MOVE_ROPE) | lesson_if(LESSON_LET_GO, !walks) |
           lesson_if(LESSON_FUSE, weapon_has_fuse(weapon) || weapon->effect.build.length) |
           lesson_if(LESSON_TARGET, picks) | lesson_if(LESSON_ZOOM, true);
}

Lessons hints_notice(const Frame *frame, const Bindings *bindings, const Devices *devices)
{
    Lessons used = 0;
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++)
        for (int i = 0; i < HINTS[lesson].action_count; i++)
            used |= lesson_if(lesson, action_is_on(bindings, devices, HINTS[lesson].actions[i]));
    Buttons buttons = frame->viewer->controls.buttons;
    bool points =
        spot_length(devices->right_stick) > 0 || (devices->last_used == DEVICE_MOUSE && buttons & BUTTON_FIRE);
    used &= ~lesson_if(LESSON_FIRE, true);
    used |= lesson_if(LESSON_WALK, buttons_across(buttons)) | lesson_if(LESSON_AIM, points) |
            lesson_if(LESSON_TARGET, points) | lesson_if(LESSON_FLY, buttons & BUTTONS_STEER) |
            lesson_if(LESSON_JUMP, buttons & BUTTON_JUMP) | lesson_if(LESSON_LET_GO, buttons & BUTTON_JUMP) |
            lesson_if(LESSON_SWING, buttons & BUTTONS_STEER) | lesson_if(LESSON_STEER, buttons_across(buttons)) |
            lesson_if(LESSON_USE, buttons & BUTTON_FIRE) |
            lesson_if(LESSON_WEAPONS, devices->right_button.was_pressed) | lesson_if(LESSON_ZOOM, devices->wheel) |
            lesson_if(LESSON_FIRE, frame->viewer->charge > 0.25F) |
            lesson_if(LESSON_FUSE, frame->viewer->controls.fuse_seconds != DEFAULT_FUSE_SECONDS);
    return used & hints_that_apply(frame);
}

/* Draws at `at` unless that is NULL. Returns the width. */
static float lay_out(Ui *ui, const Bindings *bindings, const Hint *hint, const Spot *at)
{
    Device device = ui->devices->last_used;
    const char *instead = device == DEVICE_MOUSE ? hint->mouse : device == DEVICE_PAD ? hint->stick : NULL;
    float width = 0;
    for (int i = 0; i < (instead ? 1 : hint->action_count); i++) {
        char label[32];
        TEXT_COPY(label, instead ? instead : action_label(bindings, ui->devices, hint->actions[i]));
        if (*label)
            width += 3 + (at ? ui_keycap(ui, (Spot){at->x + width, at->y}, label) : ui_keycap_width(ui, label));
    }
    if (at)
        ui_text(ui, (Box){at->x + width + 3, at->y - 12, 0, 22}, plain(14, WHITE, ALIGN_LEFT), "%s", hint->text);
    return width + ui_text_width(ui, 14, hint->text) + 21;
}

/* Takes from `lessons` those that fit in the width, in order. */
static Row fill_row(Ui *ui, const Bindings *bindings, Lessons *lessons, float room)
{
    Row row = {0};
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++) {
        float more = *lessons >> lesson & 1 ? lay_out(ui, bindings, &HINTS[lesson], NULL) : 0;
        if (more > 0 && row.width + more < room) {
            row.width += more;
            row.lessons |= lesson_if(lesson, true);
        }
    }
    *lessons &= ~row.lessons;
    return row;
}

static Lessons first_few(Lessons lessons)
{
    for (Lesson lesson = LESSON_COUNT - 1; __builtin_popcount((unsigned)lessons) > MOST_HINTS; lesson--)
        lessons &= ~lesson_if(lesson, true);
    return lessons;
}

Box hints_draw(Ui *ui, const Bindings *bindings, Lessons lessons, float floor)
{
    float left = ui->devices->last_used == DEVICE_MOUSE ? PAST_MOUSE_BUTTONS : PAST_DASHBOARD;
    Box room = {left, 0, ui->width - left - PAST_STANDINGS, ui->height - HUD_MARGIN};
    bool is_at_foot = room.width > NARROWEST_ROW;
    if (!is_at_foot)
        room = (Box){20, 0, ui->width - 40, floor};

    Row rows[2] = {0};
    int count = 0;
    for (lessons = first_few(lessons); lessons && count < 1 + is_at_foot; count++)
        rows[count] = fill_row(ui, bindings, &lessons, room.width - 6);
    if (!count)
        return (Box){0};
    Box panel = {0, 0, fmaxf(rows[0].width, rows[1].width) + 6, 10 + ROW_HEIGHT * (float)count};
    panel.x = clamp_float((ui->width - panel.width) / 2, room.x, room.x + room.width - panel.width);
    panel.y = room.height - panel.height;
    ui_fill(ui, panel, 12, HUD_PANEL);
    for (int i = 0; i < count; i++) {
        Spot at = {box_centre(panel).x - rows[i].width / 2 + 8, panel.y + 20 + ROW_HEIGHT * (float)i};
        for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++)
            if (rows[i].lessons >> lesson & 1)
                at.x += lay_out(ui, bindings, &HINTS[lesson], &at);
    }
    return panel;
}
