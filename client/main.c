#include "base/memory.h"
#include "base/options.h"
#include "base/text.h"
#include "screens/loop.h"

#include <signal.h>
#include <stdlib.h>

typedef struct Options {
    bool play;
    GameWish wish;
    char name[2 * NAME_BYTES];
    char window[16];
} Options;

static const Command COMMAND = {
    "craterfall",
    "Usage: craterfall [OPTION]...\n"
    "  or:  craterfall HOST[:PORT][/ROOM] [OPTION]...\n"
    "  or:  craterfall FILE.cfreplay\n"
    "Opens the title screen, joins a server, or shows a replay. With --play, --rules, --map or --seed\n"
    "it goes straight into a match against bots.\n",
    (const Field[]){
        {AT(Options, play), FLAG, .about = "start a match at once"},
        WISH_FLAGS(Options, NULL),
        {AT(Options, name), TEXT, .about = "your name, for this run"},
        {AT(Options, window), TEXT, .about = "the window's size, as WIDTHxHEIGHT (default: 1280x720)"},
        {0},
    },
    1,
};

static bool is_replay(const Operands *operands)
{
    return operands->count && path_has_ending(operands->items[0], REPLAY_ENDING);
}

static bool check_usage(Options *options, const Operands *operands, Point *size, Error *error)
{
    options->play |= *options->wish.rules || *options->wish.map || options->wish.seed != NONE;
    if (options->play && operands->count)
        return error_set(error,
                         "--play, --rules, --map and --seed are for a local match, so they do not go with '%.80s'",
                         operands->items[0]);
    if (!text_is_utf8(options->name))
        return error_set(error, "--name: this is not UTF-8 text");
    if (*options->window && (!text_to_size(options->window, &size->x, &size->y) || size->x < 640 || size->y < 480 ||
                             size->x > 8192 || size->y > 8192))
        return error_set(error, "--window: '%s' is not a size from 640x480 to 8192x8192", options->window);
    return !operands->count || is_replay(operands) ||
           visit_parse_address(operands->items[0], (char[MAX_HOST_NAME]){0}, &(ClientConfig){0}, error);
}

static bool run(Screens *screens, const Options *options, const Operands *operands, Point size, Error *error)
{
    App *app = screens->app;
    /* Before the window opens, so that a mistake in a file is the first thing that is said. */
    GamePlan plan = {0};
    if ((options->play && !game_plan_load(&plan, &options->wish, error)) ||
        (is_replay(operands) && !cinema_open_file(&screens->cinema, operands->items[0], error)))
        return false;
    TEXT_COPY(app->name_for_now, options->name);
    bool has_begun =
        app_open(app, size.x, size.y, error) &&
        (!operands->count || is_replay(operands) || app_join(app, operands->items[0], app_client_config(app), error));
    if (has_begun && options->play)
        app_play(app, &plan);
    game_plan_destroy(&plan);
    for (int64_t due_ns = 0; has_begun && loop_turn(screens, &due_ns);) {
    }
    screens_destroy(screens);
    app_close(app);
    return has_begun;
}

int main(int argc, char **argv)
{
    Options options = {.wish = {.seed = NONE}};
    Operands operands;
    int status = command_parse(&COMMAND, argc, argv, &options, &operands);
    if (status != KEEP_GOING)
        return status;
    Error error;
    Point size = {1280, 720};
    if (!check_usage(&options, &operands, &size, &error))
        return command_misused(&COMMAND, &error);

    signal(SIGPIPE, SIG_IGN);
    memory_keep_blocks_lazy();
    Screens *screens = NEW(Screens);
    screens->app = NEW(App);
    status = run(screens, &options, &operands, size, &error) ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
    free(screens->app);
    free(screens);
    return status;
}
