// Sound effects that overlap, and one music track.
//
// `name` is an asset's name or a path. With no audio device all of this behaves the same, silently.
// Sound goes on during a pause and takes no notice of the time scale.
#ifndef DIORAMA_AUDIO_H
#define DIORAMA_AUDIO_H

#include <diorama/options.h>

// One playing of an effect. An id of 0 is none. Using one that has ended does no harm.
typedef struct DioVoice {
    uint64_t id;
} DioVoice;

typedef struct DioSoundOptions {
    DioOptionsHeader header;
    float volume;    // from 0 to 1
    float pan;       // from -1, the left speaker alone, to 1
    float pitch;     // a speed: 2 is an octave up, and over in half the time
    bool loop;       // until it is stopped, or the stage that started it exits
    bool persistent; // a loop outlives that stage
} DioSoundOptions;

DIO_API void dio_sound_options_init(DioSoundOptions *options, size_t size);
static inline DioSoundOptions dio_sound_options(void) {
    DioSoundOptions options;
    dio_sound_options_init(&options, sizeof options);
    return options;
}

// A path is read once, and is then a name until dio_asset_unload. Past 64 voices the oldest is
// dropped, with a warning.
DIO_API DioVoice dio_sound_play(DioApp *app, const char *name, const DioSoundOptions *options,
                                DioError *error);

DIO_API void dio_voice_stop(DioApp *app, DioVoice voice);

// These clamp to the range of the option.
DIO_API void dio_voice_set_volume(DioApp *app, DioVoice voice, float volume);
DIO_API void dio_voice_set_pan(DioApp *app, DioVoice voice, float pan);
DIO_API void dio_voice_set_pitch(DioApp *app, DioVoice voice, float pitch);

// Goes by the steps taken, not by the device, so a replay gets the same answers.
DIO_API bool dio_voice_is_playing(const DioApp *app, DioVoice voice);

typedef struct DioMusicOptions {
    DioOptionsHeader header;
    float volume;
    float fade; // seconds for the old track to fade out, and then for this one to fade in
    bool loop;
    bool restart; // even if this track is the one that is playing, which otherwise carries on
} DioMusicOptions;

DIO_API void dio_music_options_init(DioMusicOptions *options, size_t size);
static inline DioMusicOptions dio_music_options(void) {
    DioMusicOptions options;
    dio_music_options_init(&options, sizeof options);
    return options;
}

// Replaces the track, which belongs to no stage. If the new one fails to load, the old one plays
// on.
DIO_API bool dio_music_play(DioApp *app, const char *name, const DioMusicOptions *options,
                            DioError *error);

// Fades out over `fade` seconds, which may be 0.
DIO_API void dio_music_stop(DioApp *app, float fade);

// True during fades too.
DIO_API bool dio_music_is_playing(const DioApp *app);

// The sliders of a settings screen. Each starts at 1.
typedef enum DioVolume {
    DIO_VOLUME_MASTER = 0,
    DIO_VOLUME_SOUNDS = 1,
    DIO_VOLUME_MUSIC = 2,
} DioVolume;

// Clamped to 0 to 1. It also changes what is playing.
DIO_API void dio_audio_set_volume(DioApp *app, DioVolume volume, float value);
DIO_API float dio_audio_volume(const DioApp *app, DioVolume volume);

#endif
