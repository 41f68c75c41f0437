// What the device plays: SDL2_mixer's one stream, with channels of decoded samples over it.
//
// The channels are added in SDL2_mixer's post-mix hook. Its own have 128 levels that change with a
// click, have no pitch, and allocate on the audio thread for every buffer that is panned.
#ifndef DIORAMA_PLATFORM_MIXER_H
#define DIORAMA_PLATFORM_MIXER_H

#include "platform/audio_device.h"

enum { MIXER_CHANNELS = 129 };

typedef struct Mixer Mixer;

typedef struct Gain {
    float left, right;
} Gain;

typedef struct ChannelSound {
    const int16_t *samples; // stereo, at AUDIO_RATE; they must last while the channel sounds
    uint32_t frame_count;
    float pitch;
    bool loop;
    Gain gain;
} ChannelSound;

// Call it before the device opens.
void mixer_prepare(void);

// The device must be open until the mixer is destroyed. Of the mixers in a process only the first
// is heard; the others take the same calls and do nothing. NULL if there is no memory.
Mixer *mixer_create(void);
void mixer_destroy(Mixer *mixer);
bool mixer_is_heard(const Mixer *mixer);

// Cuts off whatever the channel had.
void mixer_play(Mixer *mixer, uint32_t channel, const ChannelSound *sound);

// These two glide over one buffer, so that they do not click.
void mixer_adjust(Mixer *mixer, uint32_t channel, Gain gain, float pitch);
void mixer_stop(Mixer *mixer, uint32_t channel);

// The channel's samples are not read again after this.
void mixer_cut(Mixer *mixer, uint32_t channel);

bool mixer_is_sounding(Mixer *mixer, uint32_t channel);

// Replaces the stream. The bytes must last until it is ended or replaced.
bool mixer_stream(Mixer *mixer, Bytes encoded, bool loop, float gain, DioError *error);
void mixer_set_stream_gain(Mixer *mixer, float gain);
bool mixer_is_streaming(const Mixer *mixer);
void mixer_end_stream(Mixer *mixer);

#endif
