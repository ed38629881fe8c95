#include "base/memory.h"
#include "base/text.h"
#include "lab/lab.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const Command COMMAND = {
    "craterfall-lab",
    "Usage: craterfall-lab COMMAND [OPTION]...\n"
    "Tests Craterfall without a window. Results are JSON, one object a line.\n\n"
    "  scenario FILE   run a physics script\n"
    "  match           play a match over the network with scripted players\n"
    "  swarm           put a server under load\n"
    "  sim             let bots play each other, at full speed\n"
    "  map MAP         load or generate a map\n"
    "  replay FILE     check a replay, or seek in it\n"
    "  manual PAGE...  renew the manual's tables from the code\n"
    "  bench           time the parts of the game\n\n"
    "Each command has its own --help.\n",
    EMPTY_TABLE,
    1,
};

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} COMMANDS[] = {
    {"scenario", lab_scenario}, {"match", lab_match},   {"swarm", lab_swarm}, {"sim", lab_sim},
    {"map", lab_map},           {"replay", lab_replay}, {"bench", lab_bench}, {"manual", lab_manual},
};

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    memory_keep_blocks_lazy();
    unsetenv("AGONES_SDK_HTTP_PORT"); /* or in a pod, the lab's own server would have that pod shut down */
    NearestName nearest = {.typed = argc > 1 ? argv[1] : ""};
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(nearest.typed, COMMANDS[i].name) == 0)
            return COMMANDS[i].run(argc - 1, argv + 1);
        nearest_name_offer(&nearest, COMMANDS[i].name);
    }

    Operands operands;
    int status = command_parse(&COMMAND, min_int(argc, 2), argv, NULL, &operands);
    if (status != KEEP_GOING)
        return status;
    Error error;
    if (operands.count)
        error_set(&error, "unknown command '%.60s'; did you mean '%s'?", nearest.typed, nearest.name);
    else
        error_set(&error, "a command is needed");
    return command_misused(&COMMAND, &error);
}
