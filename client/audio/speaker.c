#include "audio/speaker.h"

#include <dlfcn.h>

enum {
    BUFFER_FRAMES = 8 * BLOCK_FRAMES
};

typedef void AlsaErrorHandler(const char *file, int line, const char *function, int error, const char *format, ...);

static void ignore_alsa_error(const char *file, int line, const char *function, int error, const char *format, ...)
{
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* ALSA writes a page of complaints to the terminal where there is no sound card. It is left loaded, so that it is still
 * quiet when SDL comes to load it. */
static void quieten_alsa(void)
{
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NODELETE);
    if (!alsa)
        return;
    int (*set_handler)(AlsaErrorHandler *) = dlsym(alsa, "snd_lib_error_set_handler");
    if (set_handler)
        set_handler(ignore_alsa_error);
    dlclose(alsa);
}

static void fill_buffer(void *mixer, Uint8 *buffer, int bytes)
{
    mixer_render(mixer, (int16_t *)buffer, bytes / (int)sizeof(int16_t[2]));
}

static int open_device(void *argument)
{
    Speaker *speaker = argument;
    quieten_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return 0;
    /* With no changes allowed, SDL converts to whatever the device needs. */
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill_buffer,
                            .userdata = speaker->mixer};
    speaker->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (!speaker->device) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return 0;
    }
    mixer_prepare(speaker->mixer);
    SDL_PauseAudioDevice(speaker->device, false);
    speaker->is_playing = true;
    return 0;
}

void speaker_open(Speaker *speaker, Mixer *mixer)
{
    speaker->mixer = mixer;
    /* Audio needs SDL's events, which belong to this thread: the other must never be the one to start or stop them. */
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    speaker->opener = SDL_CreateThread(open_device, "speaker", speaker); /* without it the game is silent */
}

void speaker_close(Speaker *speaker)
{
    SDL_WaitThread(speaker->opener, NULL);
    if (speaker->is_playing) {
        SDL_CloseAudioDevice(speaker->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
}
