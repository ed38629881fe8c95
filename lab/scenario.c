/* craterfall-lab scenario: runs a physics script, and checks what it expects. */
#include "base/memory.h"
#include "base/text.h"
#include "lab/directions.h"
#include "lab/lab.h"

#include <stdlib.h>
#include <string.h>

static const Command COMMAND = {
    "craterfall-lab scenario",
    "Usage: craterfall-lab scenario FILE\n"
    "Runs a physics script on the game's own simulation. Exits with 1 if an expectation is missed.\n",
    EMPTY_TABLE,
    1,
};

typedef enum Comparison {
    IS_EQUAL,
    IS_BELOW,
    IS_AT_MOST,
    IS_ABOVE,
    IS_AT_LEAST,
    COMPARISON_COUNT,
} Comparison;

typedef struct Script {
    Stage *stage;
    const char *path;
    int line;
    int checks, misses;
} Script;

static const char *comparison_name(int comparison)
{
    static const char *const names[COMPARISON_COUNT] = {"=", "<", "<=", ">", ">="};
    return names[comparison];
}

static const char *tolerance_mark(int index)
{
    (void)index;
    return "+-";
}

static bool show(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    json_t *fields = statement_end(statement) ? stage_describe(stage, name, statement->error) : NULL;
    if (fields)
        lab_print(fields);
    return fields;
}

/* The field of "NAME.FIELD", as a new reference. */
static json_t *look_up(Stage *stage, const char *subject, Error *error)
{
    const char *dot = strchr(subject, '.');
    if (!dot) {
        error_set(error, "expected NAME.FIELD, not '%.40s'", subject);
        return NULL;
    }
    char name[MAX_ACTOR_NAME + 8];
    TEXT_FORMAT(name, "%.*s", (int)(dot - subject), subject);
    json_t *fields = stage_describe(stage, name, error);
    if (!fields)
        return NULL;

    NearestName nearest = {.typed = dot + 1};
    json_t *found = NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (fields, key, value) {
        if (text_same_name(key, nearest.typed))
            found = json_incref(value);
        nearest_name_offer(&nearest, key);
    }
    if (!found)
        error_set(error, "%s has no field '%.40s'; did you mean '%s'?", name, nearest.typed, nearest.name);
    json_decref(fields);
    return found;
}

static bool compare(double actual, Comparison comparison, double expected, double tolerance)
{
    /* Half the smallest step of a fixed-point number, so that 0.2 is 0.2. */
    double slack = 0.5 / FIXED_ONE + 1e-5;
    switch (comparison) {
    case IS_BELOW:
        return actual < expected + tolerance;
    case IS_AT_MOST:
        return actual <= expected + tolerance + slack;
    case IS_ABOVE:
        return actual > expected - tolerance;
    case IS_AT_LEAST:
        return actual >= expected - tolerance - slack;
    default:
        return fabs(actual - expected) <= tolerance + slack;
    }
}

static bool expect(Script *script, Statement *statement)
{
    char wording[160];
    TEXT_FORMAT(wording, "%.*s", (int)strcspn(statement->rest, "#"), statement->rest);
    TEXT_TIDY(wording);
    const char *subject = statement_word(statement, "NAME.FIELD");
    Comparison comparison = (Comparison)statement_choice(statement, "a comparison", comparison_name, COMPARISON_COUNT);
    json_t *actual = statement->has_failed ? NULL : look_up(script->stage, subject, statement->error);
    if (!actual)
        return false;

    bool holds = false;
    if (json_is_string(actual)) {
        holds = text_same_name(json_string_value(actual), statement_word(statement, "the value"));
        if (comparison != IS_EQUAL)
            statement->has_failed =
                !error_set(statement->error, "%s is a word, so it can only be compared with =", subject);
    } else {
        double expected = statement_number(statement, "the value", -1e15, 1e15);
        bool has_tolerance =
            statement_has_more(statement) && statement_choice(statement, "'+-'", tolerance_mark, 1) == 0;
        holds = compare(json_number_value(actual), comparison, expected,
                        has_tolerance ? statement_number(statement, "the tolerance", 0, 1e15) : 0);
    }
    script->checks++;
    if (statement_end(statement) && !holds) {
        script->misses++;
        fprintf(stderr, "%s:%d: expected %s, but it is ", script->path, script->line, wording);
        json_dumpf(actual, stderr, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
        fputc('\n', stderr);
    }
    json_decref(actual);
    return !statement->has_failed;
}

static const struct {
    const char *name;
    bool (*direct)(Stage *stage, Statement *statement);
} STATEMENTS[] = {
    {"world", direct_world}, {"set", direct_set},     {"fill", direct_fill},   {"erase", direct_erase},
    {"gate", direct_gate},   {"unit", direct_unit},   {"ball", direct_ball},   {"mode", direct_mode},
    {"push", direct_push},   {"hold", direct_hold},   {"blast", direct_blast}, {"fire", direct_fire},
    {"place", direct_place}, {"track", direct_track}, {"water", direct_water}, {"run", direct_run},
    {"show", show},          {"expect", NULL},
};

static const char *statement_name(int index)
{
    return STATEMENTS[index].name;
}

static bool run_statement(Script *script, Statement *statement)
{
    int index = statement_choice(statement, "a statement", statement_name, COUNT_OF(STATEMENTS));
    if (statement->has_failed)
        return false;
    if (!script->stage->map.terrain && STATEMENTS[index].direct != direct_world)
        return error_set(statement->error, "a script must start with 'world W H'");
    bool is_done =
        STATEMENTS[index].direct ? STATEMENTS[index].direct(script->stage, statement) : expect(script, statement);
    stage_take_stock(script->stage);
    return is_done;
}

static bool run_script(Script *script, char *text, Error *error)
{
    for (char *line; (line = text_next_line(&text));) {
        Statement statement = {line, false, error};
        script->line++;
        if (statement_has_more(&statement) && !run_statement(script, &statement))
            return error_locate(error, "%s:%d", script->path, script->line);
    }
    if (!script->stage->map.terrain)
        return error_set(error, "%s: the script is empty", script->path);
    return !script->misses || error_set(error, "%d of %d expectations were missed", script->misses, script->checks);
}

int lab_scenario(int argc, char **argv)
{
    Operands operands;
    int status = lab_parse(&COMMAND, argc, argv, NULL, &operands);
    if (status != KEEP_GOING)
        return status;
    Error error = {"a script is needed"};
    if (operands.count == 0)
        return command_misused(&COMMAND, &error);

    Buffer text = {0};
    Script script = {NEW(Stage), operands.items[0]};
    bool has_passed = file_read_text(script.path, &text, &error) && run_script(&script, (char *)text.data, &error);
    map_destroy(&script.stage->map);
    free(script.stage);
    buffer_destroy(&text);
    return has_passed ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
}
