/* Every rule value and all the ammunition, straight from their tables. */
#pragma once

#include "rules/rules.h"
#include "ui/ui.h"

typedef enum EditorOutcome {
    EDITOR_OPEN,
    EDITOR_ACCEPTED,
    EDITOR_CANCELLED,
} EditorOutcome;

typedef struct RulesEditor {
    Rules rules;
    int page;
    bool is_read_only;
} RulesEditor;

EditorOutcome rules_editor_run(Ui *ui, RulesEditor *editor);
