#include "audio/speaker.h"

#include <dlfcn.h>

enum {
    BUFFER_FRAMES = 8 * BLOCK_FRAMES,
    CHECK_MS = 1000,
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

/* It starts paused. Returns 0 if there is none. */
static SDL_AudioDeviceID open_device(Mixer *mixer)
{
    /* With no changes allowed, SDL converts to whatever the device needs. */
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill_buffer,
                            .userdata = mixer};
    return SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
}

/* SDL stops a device for good when it is unplugged or its sound server restarts. To SDL, device 0 is a stopped one. */
static void play_until_closed(Speaker *speaker, SDL_AudioDeviceID device)
{
    do {
        if (SDL_GetAudioDeviceStatus(device) == SDL_AUDIO_STOPPED) {
            SDL_CloseAudioDevice(device);
            device = open_device(speaker->mixer);
        }
        SDL_PauseAudioDevice(device, false);
        speaker->is_playing = device != 0;
    } while (SDL_SemWaitTimeout(speaker->closing, CHECK_MS) == SDL_MUTEX_TIMEDOUT);
    SDL_CloseAudioDevice(device);
}

static int keep_device(void *argument)
{
    Speaker *speaker = argument;
    quieten_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return 0;
    SDL_AudioDeviceID device = open_device(speaker->mixer);
    if (device) {
        mixer_prepare(speaker->mixer);
        play_until_closed(speaker, device);
    }
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return 0;
}

void speaker_open(Speaker *speaker, Mixer *mixer)
{
    speaker->mixer = mixer;
    speaker->closing = SDL_CreateSemaphore(0);
    /* Audio needs SDL's events, which belong to this thread: the other must never be the one to start or stop them. */
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    speaker->keeper = SDL_CreateThread(keep_device, "speaker", speaker); /* without it the game is silent */
}

void speaker_close(Speaker *speaker)
{
    SDL_SemPost(speaker->closing);
    SDL_WaitThread(speaker->keeper, NULL);
    SDL_DestroySemaphore(speaker->closing);
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
}
