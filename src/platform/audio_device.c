#include "platform/audio_device.h"

#include "core/array.h"
#include "core/error.h"
#include "platform/audio_length.h"
#include "platform/mixer.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { BUFFER_FRAMES = 512, FRAME_BYTES = 2 * sizeof(int16_t) }; // 11 ms

static bool open_with_driver(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    mixer_prepare();
    if (Mix_OpenAudioDevice(AUDIO_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0) return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

static bool open_discarding(void) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    bool opened = open_with_driver();
    SDL_ResetHint(SDL_HINT_AUDIODRIVER);
    return opened;
}

bool audio_device_open(DioError *error) {
    int rate = 0, channels = 0;
    Uint16 format = 0;
    bool was_open = Mix_QuerySpec(&rate, &format, &channels) > 0;
    if (was_open && (rate != AUDIO_RATE || format != AUDIO_S16SYS || channels != 2)) {
        return error_set(error, DIO_ERROR_PLATFORM,
                         "the program has opened SDL2_mixer in another format; open it as 16-bit "
                         "stereo at %d Hz, or leave that to Diorama",
                         AUDIO_RATE);
    }
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    if (!open_with_driver() && !open_discarding()) {
        return error_set(error, DIO_ERROR_PLATFORM, "SDL cannot start its audio: %s",
                         SDL_GetError());
    }
    // Left alone, each decoder would be set up by its first use, on any thread and with no lock.
    if (!was_open) Mix_Init(MIX_INIT_OGG | MIX_INIT_OPUS | MIX_INIT_FLAC | MIX_INIT_MP3);
    return true;
}

void audio_device_close(void) {
    Mix_CloseAudio();
    if (Mix_QuerySpec(NULL, NULL, NULL) == 0) Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    if (!SDL_WasInit(SDL_INIT_EVERYTHING)) SDL_Quit();
}

bool audio_device_discards(void) {
    const char *driver = SDL_GetCurrentAudioDriver();
    return !driver || strcmp(driver, "dummy") == 0;
}

// SDL2_mixer takes whatever it does not know for a tracker module, and plays some of it as noise.
static bool is_audio(Bytes bytes) {
    static const char *const openings[] = {"RIFF", "OggS", "fLaC", "ID3"};
    if (bytes.size < 12) return false;
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (memcmp(bytes.data, openings[i], strlen(openings[i])) == 0) return true;
    }
    return bytes.data[0] == 0xFF && (bytes.data[1] & 0xE6) == 0xE2; // an MP3 frame
}

static bool check_format(Bytes encoded, DioError *error) {
    if (!is_audio(encoded)) {
        return error_set(error, DIO_ERROR_UNSUPPORTED, "%s",
                         "byte 0: it is not WAV, Ogg Vorbis, Opus, FLAC or MP3; export it as one");
    }
    if (!audio_check_rate(encoded, error)) return false;
    return encoded.size <= INT_MAX ||
           error_set(error, DIO_ERROR_LIMIT, "%s", "it is larger than 2 GiB; compress it");
}

static bool fail_to_decode(const char *cause, DioError *error) {
    return error_set(error, DIO_ERROR_INVALID, "it cannot be decoded: %s; export it again", cause);
}

bool audio_decode(Bytes encoded, Arena *arena, const int16_t **samples, uint32_t *frame_count,
                  DioError *error) {
    if (!check_format(encoded, error)) return false;
    Arena scratch = {0};
    if (!audio_mend_length(&encoded, &scratch)) return error_no_memory(error);
    Mix_Chunk *chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(encoded.data, (int)encoded.size), 1);
    arena_release(&scratch);
    if (!chunk) return fail_to_decode(Mix_GetError(), error);
    *frame_count = chunk->alen / FRAME_BYTES;
    void *copy = arena_alloc(arena, *frame_count, FRAME_BYTES);
    if (copy && *frame_count > 0) memcpy(copy, chunk->abuf, (size_t)*frame_count * FRAME_BYTES);
    Mix_FreeChunk(chunk);
    *samples = copy;
    if (*frame_count == 0) return fail_to_decode("it has no samples", error);
    return copy || error_no_memory(error);
}

bool audio_measure(Bytes encoded, double *duration, DioError *error) {
    if (!check_format(encoded, error)) return false;
    Mix_Music *music = Mix_LoadMUS_RW(SDL_RWFromConstMem(encoded.data, (int)encoded.size), 1);
    if (!music) return fail_to_decode(Mix_GetError(), error);
    double seconds = Mix_MusicDuration(music);
    Mix_FreeMusic(music);
    *duration = seconds > 0 ? seconds : INFINITY;
    // Looping nothing would keep the audio thread spinning.
    return seconds != 0 || fail_to_decode("it has no samples", error);
}

void audio_forget_thread(void) { SDL_TLSCleanup(); }
