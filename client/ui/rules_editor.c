#include "ui/rules_editor.h"

#include "base/text.h"
#include "ui/dashboard.h"

#include <ctype.h>
#include <string.h>

enum {
    ROWS = 10,
    PAGE_SIZE = 2 * ROWS,
};

static Box cell_of(Box room, int place)
{
    float width = room.width / 2 - 6;
    return (Box){room.x + (place < ROWS ? 0 : width + 12), room.y + (float)(place % ROWS) * 40, width, 34};
}

static void run_value(Ui *ui, Box cell, const Field *field, Rules *rules, const char **about)
{
    char label[40];
    TEXT_COPY(label, field->name);
    for (char *at = label; (at = strchr(at, '_'));)
        *at = ' ';
    label[0] = (char)toupper((uint8_t)label[0]);
    ui_field(ui, cell, label, field, rules);
    *about = ui_is_last_noticed(ui) ? field->about : *about;
}

static void run_ammo(Ui *ui, Box cell, int weapon, Rules *rules, const char **about)
{
    enum {
        MOST = 9
    };
    char text[8];
    format_ammo(text, sizeof text, rules->ammo[weapon]);
    int step = ui_stepper(ui, cell, WEAPONS[weapon].name, text);
    /* From none up to the most, then endless. */
    if (step)
        rules->ammo[weapon] = (int8_t)((min_int(rules->ammo[weapon], MOST) + 1 + step + MOST + 2) % (MOST + 2) - 1);
    *about = ui_is_last_noticed(ui) ? WEAPONS[weapon].about : *about;
}

EditorOutcome rules_editor_run(Ui *ui, RulesEditor *editor)
{
    Box room = ui_window(
        ui, "rules", editor->is_read_only ? "Rules (only the room's owner can change them)" : "Rules and ammunition",
        860, 570);
    Box buttons = cut_bottom(&room, 42, 8);
    Box help = cut_bottom(&room, 30, 0);
    Rules rules = editor->rules;
    const char *about = "";
    int first = editor->page * PAGE_SIZE;
    int count = 0;
    for (const Field *field = RULE_FIELDS; field->name; field++) {
        if (field->kind == FIELD_INT && count >= first && count < first + PAGE_SIZE)
            run_value(ui, cell_of(room, count - first), field, &rules, &about);
        count += field->kind == FIELD_INT;
    }
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++, count++)
        if (count >= first && count < first + PAGE_SIZE)
            run_ammo(ui, cell_of(room, count - first), weapon, &rules, &about);
    if (!editor->is_read_only)
        editor->rules = rules;
    ui_text(ui, help, plain(15, MUTED, ALIGN_LEFT), "%s", about);

    ui_pager(ui, cut_left(&buttons, 170, 0), &editor->page, count, PAGE_SIZE);
    if (ui_button(ui, cut_right(&buttons, 150, 10), "Done"))
        return editor->is_read_only ? EDITOR_CANCELLED : EDITOR_ACCEPTED;
    return ui_button(ui, cut_right(&buttons, 150, 10), "Cancel") || ui_take_back(ui) ? EDITOR_CANCELLED : EDITOR_OPEN;
}
