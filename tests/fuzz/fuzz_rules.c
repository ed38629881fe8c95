/* Rule files, and matches under whatever they allow. */
#include "base/field_text.h"
#include "files/ini_file.h"
#include "files/rules_file.h"
#include "harness/target.h"
#include "harness/workout.h"

static void sow_extremes(Sow *sow, bool is_high)
{
    Buffer text = {0};
    Rules rules = rules_default();
    ini_write_section(&text, "rules");
    for (const Field *field = RULE_FIELDS; field->name; field++) {
        char value[128];
        if (field->kind == FIELD_INT && !field->choice_name)
            field_set(field, &rules, is_high ? field->high : field->low);
        field_format(field, &rules, value, sizeof value);
        ini_write_entry(&text, field->name, value);
    }
    ini_write_section(&text, "ammo");
    ini_write_entry(&text, "all", "endless");
    sow_buffer(sow, &text);
}

void target_make_seeds(Sow *sow)
{
    sow_files(sow, "data/rules/*.ini");
    sow_extremes(sow, false);
    sow_extremes(sow, true);
}

bool target_take(Bytes input)
{
    char *text = text_of_input(input);
    Rules rules;
    bool is_read = rules_from_text("rules", text, &rules, &(Error){0});
    if (is_read) {
        Map map = small_map();
        work_out_map(&map, &rules, 60, input.size);
        map_destroy(&map);
    }
    free(text);
    return is_read;
}
