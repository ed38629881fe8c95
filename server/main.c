#include "base/memory.h"
#include "ops/daemon.h"

#include <signal.h>
#include <stdlib.h>

static const Command COMMAND = {
    "craterfall-server",
    "Usage: craterfall-server [OPTION]...\n"
    "Serves Craterfall matches. With no options, anyone who connects can play at once.\n"
    "Each setting is also a variable (CRATERFALL_MAX_ROOMS) and a key of the INI file (max_rooms).\n",
    SETTING_FIELDS,
    0,
};

int main(int argc, char **argv)
{
    Flags flags = {0};
    int status = command_parse(&COMMAND, argc, argv, &flags.values, &flags.operands);
    if (status != KEEP_GOING)
        return status;

    Settings settings;
    Error error;
    if (!settings_load(&settings, &flags, &error) || !daemon_check(&settings, &error))
        return command_fail(&COMMAND, &error);
    if (settings.check_config) {
        settings_print(&settings);
        return EXIT_SUCCESS;
    }
    signal(SIGPIPE, SIG_IGN);
    memory_keep_blocks_lazy();
    return daemon_run(&settings, &flags, &error) ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
}
