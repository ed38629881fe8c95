#include "base/options.h"

#include "base/field_text.h"
#include "base/text.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FLAGS = 64,
    MAX_FLAG_LENGTH = 40,
    OPERAND = 1, /* what getopt returns for one */
    FIRST_FLAG = 256,
};

typedef struct FlagList {
    char names[MAX_FLAGS][MAX_FLAG_LENGTH];
    struct option options[MAX_FLAGS + 3];
} FlagList;

/* A flag that is off unless given takes no value. */
static bool is_switch(const Field *field)
{
    return field->choice_name == flag_name && !field->initial;
}

static void list_flags(const Field *fields, FlagList *list)
{
    int count = 0;
    for (; fields[count].name; count++) {
        TEXT_COPY(list->names[count], fields[count].name);
        for (char *at = list->names[count]; (at = strchr(at, '_'));)
            *at = '-';
        int argument = is_switch(&fields[count]) ? no_argument : required_argument;
        list->options[count] = (struct option){list->names[count], argument, NULL, FIRST_FLAG + count};
    }
    list->options[count] = (struct option){"help", no_argument, NULL, 'h'};
    list->options[count + 1] = (struct option){"version", no_argument, NULL, 'V'};
}

static void print_help(const Command *command, const FlagList *list)
{
    printf("%s\nOptions:\n", command->usage);
    for (int i = 0; command->flags[i].name; i++) {
        const Field *field = &command->flags[i];
        const char *value = field->kind == FIELD_TEXT || field->choice_name ? " TEXT" : " N";
        char flag[MAX_FLAG_LENGTH * 2];
        TEXT_FORMAT(flag, "--%s%s", list->names[i], is_switch(field) ? "" : value);
        printf("  %-24s %s", flag, field->about);
        if (field->initial && *field->initial)
            printf(" (default: %s)", field->initial);
        putchar('\n');
    }
    printf("  %-24s show this text\n  %-24s show the version\n", "--help", "--version");
}

static bool take_operand(const Command *command, const char *text, Operands *operands, Error *error)
{
    if (operands->count == command->max_operands)
        return error_set(error, "unexpected argument '%.80s'", text);
    operands->items[operands->count++] = text;
    return true;
}

static bool explain_unknown_flag(const FlagList *list, const char *text, Error *error)
{
    /* Without its value, which may be a password. */
    char flag[2 * MAX_FLAG_LENGTH];
    TEXT_FORMAT(flag, "%.*s", (int)strcspn(text, "="), text);
    NearestName nearest = {.typed = flag + strspn(flag, "-")};
    nearest_name_offer(&nearest, "help"); /* first, so that it wins a tie */
    for (const struct option *option = list->options; option->name; option++)
        nearest_name_offer(&nearest, option->name);
    if (strcmp(nearest.typed, nearest.name) == 0 && strchr(text, '='))
        return error_set(error, "--%s takes no value", nearest.name);
    return error_set(error, "unknown option '%s'; did you mean '--%s'?", flag, nearest.name);
}

int command_parse(const Command *command, int argc, char **argv, void *options, Operands *operands)
{
    FlagList list = {0};
    list_flags(command->flags, &list);
    *operands = (Operands){0};

    Error error;
    bool valid = true;
    optind = 0;
    for (int at = 1, code; valid && (code = getopt_long(argc, argv, "-:h", list.options, NULL)) != -1; at = optind) {
        if (code == 'h') {
            print_help(command, &list);
            return EXIT_SUCCESS;
        }
        if (code == 'V') {
            printf("%s %s\n", command->program, CRATERFALL_VERSION);
            return EXIT_SUCCESS;
        }
        if (code == OPERAND) {
            valid = take_operand(command, optarg, operands, &error);
        } else if (code == ':') {
            valid = error_set(&error, "%s needs a value", argv[at]);
        } else if (code < FIRST_FLAG) {
            valid = explain_unknown_flag(&list, argv[at], &error);
        } else {
            int row = code - FIRST_FLAG;
            operands->flags_given |= UINT64_C(1) << row;
            valid = field_parse(&command->flags[row], options, optarg ? optarg : "on", &error) ||
                    error_locate(&error, "--%s", list.names[row]);
        }
    }
    while (valid && optind < argc)
        valid = take_operand(command, argv[optind++], operands, &error);
    return valid ? KEEP_GOING : command_misused(command, &error);
}

int command_fail(const Command *command, const Error *error)
{
    fprintf(stderr, "%s: %s\n", command->program, error->message);
    return EXIT_FAILURE;
}

int command_misused(const Command *command, const Error *error)
{
    command_fail(command, error);
    fprintf(stderr, "Try '%s --help'.\n", command->program);
    return EXIT_USAGE;
}
