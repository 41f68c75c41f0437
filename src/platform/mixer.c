#include "platform/mixer.h"

#include "core/error.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>
#include <stdlib.h>

// The mark that a mixer is heard is kept by SDL, beside the process-wide state that it guards.
#define HEARD_HINT "DIORAMA_MIXER_IS_TAKEN"

enum { BLOCK_FRAMES = 512, FRACTION_BITS = 32 };

#define ONE_FRAME ((uint64_t)1 << FRACTION_BITS)

typedef struct Channel {
    ChannelSound sound; // no samples if it is free
    uint64_t position;  // in frames, with a fraction
    Gain last_gain;     // at the end of the last block
    bool stopping;
} Channel;

struct Mixer {
    bool is_heard;
    Mix_Music *stream;
    SDL_mutex *lock; // of the rest, which the audio thread shares
    float stream_gain, last_stream_gain;
    Channel channels[MIXER_CHANNELS];
};

static float mix(float from, float to, float share) { return from + (to - from) * share; }

static void add_channel(Channel *channel, float *sum, size_t frames) {
    const ChannelSound *sound = &channel->sound;
    Gain from = channel->last_gain, to = channel->stopping ? (Gain){0, 0} : sound->gain;
    uint64_t position = channel->position, end = sound->frame_count * ONE_FRAME;
    uint64_t stride = (uint64_t)((double)sound->pitch * (double)ONE_FRAME);
    float glide_step = 1 / (float)frames;
    for (size_t i = 0; i < frames && position < end; i++) {
        size_t frame = (size_t)(position >> FRACTION_BITS), next = frame + 1;
        if (next == sound->frame_count) next = sound->loop ? 0 : frame;
        const int16_t *a = sound->samples + 2 * frame, *b = sound->samples + 2 * next;
        float between = (float)(uint32_t)position / (float)ONE_FRAME;
        float glide = (float)(i + 1) * glide_step;
        sum[2 * i] += mix(a[0], b[0], between) * mix(from.left, to.left, glide);
        sum[2 * i + 1] += mix(a[1], b[1], between) * mix(from.right, to.right, glide);
        position += stride;
        if (position >= end && sound->loop) position %= end;
    }
    channel->position = position;
    channel->last_gain = to;
    if (position >= end || channel->stopping) *channel = (Channel){0};
}

static void mix_block(Mixer *mixer, int16_t *samples, size_t frames) {
    float sum[2 * BLOCK_FRAMES] = {0};
    for (size_t i = 0; i < MIXER_CHANNELS; i++) {
        if (mixer->channels[i].sound.samples) add_channel(&mixer->channels[i], sum, frames);
    }
    for (size_t i = 0; i < frames; i++) {
        float glide = (float)(i + 1) / (float)frames;
        float gain = mix(mixer->last_stream_gain, mixer->stream_gain, glide);
        for (size_t at = 2 * i; at < 2 * i + 2; at++) {
            long total = lrintf(sum[at] + (float)samples[at] * gain);
            samples[at] = (int16_t)SDL_clamp(total, INT16_MIN, INT16_MAX);
        }
    }
    mixer->last_stream_gain = mixer->stream_gain;
}

// On the audio thread. The buffer arrives with the stream in it.
static void mix_buffer(void *user, Uint8 *buffer, int size) {
    Mixer *mixer = user;
    int16_t *samples = (void *)buffer;
    size_t frames = (size_t)size / (2 * sizeof *samples);
    SDL_LockMutex(mixer->lock);
    for (size_t done = 0; done < frames; done += BLOCK_FRAMES) {
        mix_block(mixer, samples + 2 * done, SDL_min(frames - done, BLOCK_FRAMES));
    }
    SDL_UnlockMutex(mixer->lock);
}

// The audio thread walks SDL's list of hints as it starts, with no lock, so the mark must be in the
// list by then.
void mixer_prepare(void) {
    if (!SDL_GetHint(HEARD_HINT)) SDL_SetHint(HEARD_HINT, "0");
}

Mixer *mixer_create(void) {
    Mixer *mixer = calloc(1, sizeof *mixer);
    if (mixer) mixer->lock = SDL_CreateMutex();
    if (!mixer || !mixer->lock) {
        free(mixer);
        return NULL;
    }
    mixer->is_heard = !SDL_GetHintBoolean(HEARD_HINT, SDL_FALSE);
    if (mixer->is_heard) {
        SDL_SetHint(HEARD_HINT, "1");
        Mix_SetPostMix(mix_buffer, mixer);
    }
    return mixer;
}

void mixer_destroy(Mixer *mixer) {
    if (!mixer) return;
    mixer_end_stream(mixer);
    if (mixer->is_heard) {
        Mix_SetPostMix(NULL, NULL);
        SDL_SetHint(HEARD_HINT, "0");
    }
    SDL_DestroyMutex(mixer->lock);
    free(mixer);
}

bool mixer_is_heard(const Mixer *mixer) { return mixer->is_heard; }

void mixer_play(Mixer *mixer, uint32_t channel, const ChannelSound *sound) {
    if (!mixer->is_heard) return;
    SDL_LockMutex(mixer->lock);
    mixer->channels[channel] = (Channel){.sound = *sound, .last_gain = sound->gain};
    SDL_UnlockMutex(mixer->lock);
}

void mixer_adjust(Mixer *mixer, uint32_t channel, Gain gain, float pitch) {
    SDL_LockMutex(mixer->lock);
    Channel *found = &mixer->channels[channel];
    found->sound.gain = gain;
    found->sound.pitch = pitch;
    if (found->position == 0) found->last_gain = gain; // there is nothing to glide from yet
    SDL_UnlockMutex(mixer->lock);
}

void mixer_stop(Mixer *mixer, uint32_t channel) {
    SDL_LockMutex(mixer->lock);
    mixer->channels[channel].stopping = true;
    SDL_UnlockMutex(mixer->lock);
}

void mixer_cut(Mixer *mixer, uint32_t channel) { mixer_play(mixer, channel, &(ChannelSound){0}); }

bool mixer_is_sounding(Mixer *mixer, uint32_t channel) {
    SDL_LockMutex(mixer->lock);
    bool sounding = mixer->channels[channel].sound.samples != NULL;
    SDL_UnlockMutex(mixer->lock);
    return sounding;
}

bool mixer_stream(Mixer *mixer, Bytes encoded, bool loop, float gain, DioError *error) {
    if (!mixer->is_heard) return true;
    mixer_end_stream(mixer);
    SDL_LockMutex(mixer->lock);
    mixer->stream_gain = mixer->last_stream_gain = gain;
    SDL_UnlockMutex(mixer->lock);
    mixer->stream = Mix_LoadMUS_RW(SDL_RWFromConstMem(encoded.data, (int)encoded.size), 1);
    if (mixer->stream && Mix_PlayMusic(mixer->stream, loop ? -1 : 1) == 0) return true;
    return error_set(error, DIO_ERROR_PLATFORM, "it cannot be played: %s", Mix_GetError());
}

void mixer_set_stream_gain(Mixer *mixer, float gain) {
    SDL_LockMutex(mixer->lock);
    mixer->stream_gain = gain;
    SDL_UnlockMutex(mixer->lock);
}

bool mixer_is_streaming(const Mixer *mixer) { return mixer->stream && Mix_PlayingMusic(); }

// Freeing halts it. That would block during one of SDL2_mixer's own fades, so those are never used.
void mixer_end_stream(Mixer *mixer) {
    if (mixer->stream) Mix_FreeMusic(mixer->stream);
    mixer->stream = NULL;
}
