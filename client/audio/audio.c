#include "audio/audio.h"

#include "audio/listener.h"
#include "audio/speaker.h"
#include "base/memory.h"

#include <stdlib.h>

struct Audio {
    Mixer *mixer;
    Speaker speaker;
    Listener listener;
};

Audio *audio_open(void)
{
    Audio *audio = NEW(Audio);
    audio->mixer = mixer_create();
    speaker_open(&audio->speaker, audio->mixer);
    return audio;
}

void audio_close(Audio *audio)
{
    if (!audio)
        return;
    speaker_close(&audio->speaker);
    mixer_destroy(audio->mixer);
    free(audio);
}

void audio_set_volumes(Audio *audio, int effects_percent, int music_percent)
{
    mixer_set_volumes(audio->mixer, effects_percent, music_percent);
}

void audio_play_ui(Audio *audio, UiSound sound)
{
    static const Sound sounds[] = {
        [UI_MOVE] = SOUND_MENU_MOVE, [UI_CONFIRM] = SOUND_MENU_CONFIRM, [UI_BACK] = SOUND_MENU_BACK};
    if (sound == UI_SILENT || !audio->speaker.is_playing)
        return;
    Cues cues = {0};
    cues_add(&cues, sounds[sound], (Cue){stereo_panned(0)});
    mixer_play(audio->mixer, &cues);
}

void audio_follow(Audio *audio, const Frame *frame)
{
    if (!audio->speaker.is_playing)
        return;
    Cues cues = listener_follow(&audio->listener, frame);
    mixer_play(audio->mixer, &cues);
}
