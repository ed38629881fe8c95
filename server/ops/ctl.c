#include "ops/ctl.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/orders.h"

#include <stdio.h>
#include <stdlib.h>

static const Command COMMAND = {
    "craterfall-server ctl",
    "Usage: craterfall-server ctl [OPTION]... ORDER\n"
    "Administers the server that is running on a data folder.\n"
    "\n"
    "Orders:\n"
    "  status, rooms, players, bans   show them\n"
    "  say TEXT                       tell every room\n"
    "  kick NAME | ADDRESS:PORT       put a player out of the room, for five minutes\n"
    "  ban NAME | ADDRESS [NOTE]      keep an address, or a range such as 192.0.2.0/24, off the server\n"
    "  unban ADDRESS                  let it in again\n"
    "  reload                         read the settings, rules and bans again\n"
    "  drain                          take nobody new, let the matches end, and exit\n"
    "Put -- before words that begin with a dash.\n",
    TABLE({AT(Settings, data_dir), TEXT, .about = "the server's data folder, if it is not the default"},
          {AT(Settings, config), TEXT, .about = "an INI file that names the data folder"},
          {AT(Settings, json), FLAG, .about = "print the answer as JSON"}),
    MAX_OPERANDS,
};

typedef struct Cell {
    char text[512];
} Cell;

static Cell cell_of(const json_t *value)
{
    Cell cell;
    if (json_is_string(value))
        TEXT_CLEAN(cell.text, json_string_value(value));
    else if (json_is_boolean(value))
        TEXT_COPY(cell.text, json_is_true(value) ? "yes" : "no");
    else
        TEXT_FORMAT(cell.text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return cell;
}

static int character_count(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static void print_row(json_t *row, const int *widths, bool is_heading)
{
    const char *key = NULL;
    json_t *value = NULL;
    int gap = 0;
    json_object_foreach (row, key, value) {
        Cell cell = cell_of(value);
        const char *text = is_heading ? key : cell.text;
        printf("%*s%s", *text ? gap : 0, "", text);
        gap = *widths++ - character_count(text) + 2;
    }
    putchar('\n');
}

/* Cleaned text never has two spaces in a row, so two spaces always end a column. */
static void print_table(const json_t *rows)
{
    json_t *first = json_array_get(rows, 0);
    if (!first)
        return;
    int *widths = NEW_ARRAY(int, json_object_size(first));
    int *width = widths;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (first, key, value) {
        *width = character_count(key);
        for (size_t i = 0; i < json_array_size(rows); i++)
            *width = max_int(*width, character_count(cell_of(json_object_get(json_array_get(rows, i), key)).text));
        width++;
    }
    print_row(first, widths, true);
    for (size_t i = 0; i < json_array_size(rows); i++)
        print_row(json_array_get(rows, i), widths, false);
    free(widths);
}

static void print_result(json_t *result, bool is_json)
{
    const char *key = NULL;
    json_t *value = NULL;
    if (is_json) {
        json_dumpf(result, stdout, JSON_COMPACT | JSON_ENCODE_ANY);
        putchar('\n');
    } else if (json_is_array(result)) {
        print_table(result);
    } else if (json_is_object(result)) {
        json_object_foreach (result, key, value)
            printf("%s = %s\n", key, cell_of(value).text);
    } else {
        puts(cell_of(result).text);
    }
}

static int show_answer(const json_t *answer, bool is_json)
{
    const json_t *warnings = json_object_get(answer, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        fprintf(stderr, "%s: warning: %s\n", COMMAND.program, cell_of(json_array_get(warnings, i)).text);
    json_t *result = json_object_get(answer, "result");
    if (result)
        print_result(result, is_json);
    else
        fprintf(stderr, "%s: %s\n", COMMAND.program, cell_of(json_object_get(answer, "error")).text);
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool make_request(const Operands *words, json_t *request, Error *error)
{
    for (int i = 0; i < words->count; i++)
        if (json_array_append_new(request, json_string(words->items[i])) != 0)
            return error_set(error, "word %d is not UTF-8 text", i + 1);
    return orders_check(request, error);
}

int ctl_main(int argc, char **argv)
{
    Flags flags = {COMMAND.flags};
    int status = command_parse(&COMMAND, argc, argv, &flags.values, &flags.operands);
    if (status != KEEP_GOING)
        return status;

    Settings settings;
    Error error;
    json_t *request = json_array();
    json_t *answer = NULL;
    if (!make_request(&flags.operands, request, &error))
        status = command_misused(&COMMAND, &error);
    else if (!settings_load_one(&settings, &flags, "data_dir", &error) ||
             !(answer = control_socket_ask(settings.data_dir, request, &error)))
        status = command_fail(&COMMAND, &error);
    else
        status = show_answer(answer, settings.json);
    json_decref(request);
    json_decref(answer);
    return status;
}
