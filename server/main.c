#include "base/memory.h"
#include "ops/ctl.h"
#include "ops/daemon.h"
#include "ops/health.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const Command COMMAND = {
    "craterfall-server",
    "Usage: craterfall-server [OPTION]...\n"
    "  or:  craterfall-server health [--http ADDRESS:PORT]\n"
    "  or:  craterfall-server ctl [--data-dir DIR] ORDER\n"
    "Serves Craterfall matches. With no options, anyone who connects can play at once.\n"
    "'health' asks a running server whether it is well, and 'ctl' administers one; see 'ctl --help'.\n"
    "Each setting is also a variable (CRATERFALL_MAX_ROOMS) and a key of the INI file (max_rooms).\n",
    SETTING_FIELDS,
    0,
};

static int serve(int argc, char **argv)
{
    Flags flags = {COMMAND.flags};
    int status = command_parse(&COMMAND, argc, argv, &flags.values, &flags.operands);
    if (status != KEEP_GOING)
        return status;

    Config config;
    Error error;
    if (!config_load(&config, &flags, &error))
        return command_fail(&COMMAND, &error);
    if (config.settings.check_config) {
        settings_print(&config.settings);
        return EXIT_SUCCESS;
    }
    memory_keep_blocks_lazy();
    return daemon_run(&config, &flags, &error) ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    if (argc > 1 && strcmp(argv[1], "health") == 0)
        return health_main(argc - 1, argv + 1);
    if (argc > 1 && strcmp(argv[1], "ctl") == 0)
        return ctl_main(argc - 1, argv + 1);
    return serve(argc, argv);
}
