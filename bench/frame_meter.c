/* Preloaded into a game that uses SDL2. For each frame it adds a line to $FRAME_METER_FILE: the milliseconds of CPU
 * that the whole process has used since the last. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef void Present(void *target);

Present SDL_GL_SwapWindow, SDL_RenderPresent; // NOLINT(readability-identifier-naming)

static void present(const char *name, void *target)
{
    static FILE *file;
    static double last_ms;
    if (!file && (file = fopen(getenv("FRAME_METER_FILE"), "a")))
        setlinebuf(file);
    ((Present *)dlsym(RTLD_NEXT, name))(target);
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    double ms = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    if (file)
        fprintf(file, "%.3f\n", ms - last_ms);
    last_ms = ms;
}

void SDL_GL_SwapWindow(void *target)
{
    present(__func__, target);
}

void SDL_RenderPresent(void *target)
{
    present(__func__, target);
}
