#include "platform/audio_length.h"

#include "core/error.h"
#include "platform/audio_device.h"

#include <math.h>
#include <string.h>

enum { LOWEST_RATE = 1000, CHUNK_HEADER = 8, RIFF_HEADER = 12 };

// Of 16-bit stereo, which the decoder holds about four times over while it converts.
enum { BYTES_A_SECOND = AUDIO_RATE * 4 * 4 };

static bool has_text(Bytes bytes, size_t at, const char *text) {
    return at + strlen(text) <= bytes.size && memcmp(bytes.data + at, text, strlen(text)) == 0;
}

// 0 past the end.
static uint32_t little_endian(Bytes bytes, size_t at, size_t size) {
    uint32_t number = 0;
    for (size_t i = size; at + size <= bytes.size && i-- > 0;)
        number = number << 8 | bytes.data[at + i];
    return number;
}

// Where the chunk of this name starts, or else the one that runs past the end; 0 for neither.
static size_t find_chunk(Bytes wav, const char *name) {
    for (uint64_t at = RIFF_HEADER; at + CHUNK_HEADER <= wav.size;) {
        uint64_t size = little_endian(wav, at + 4, 4);
        if (name ? has_text(wav, at, name) : at + CHUNK_HEADER + size > wav.size) return at;
        at += CHUNK_HEADER + size + size % 2;
    }
    return 0;
}

static uint32_t wav_field(Bytes wav, size_t offset, size_t size) {
    size_t format = find_chunk(wav, "fmt ");
    return format ? little_endian(wav, format + CHUNK_HEADER + offset, size) : 0;
}

// 0 for a format that has only a few fixed rates.
static uint32_t rate_of(Bytes encoded) {
    enum { FLAC_RATE_AT = 18, OGG_SEGMENTS_AT = 26, VORBIS_RATE_AT = 12 };
    if (has_text(encoded, 0, "RIFF")) return wav_field(encoded, 4, 4);
    if (has_text(encoded, 0, "fLaC") && encoded.size > FLAC_RATE_AT + 2) {
        const uint8_t *rate = encoded.data + FLAC_RATE_AT;
        return (uint32_t)(rate[0] << 12 | rate[1] << 4 | rate[2] >> 4);
    }
    size_t packet = OGG_SEGMENTS_AT + 1 + (size_t)little_endian(encoded, OGG_SEGMENTS_AT, 1);
    bool is_vorbis = has_text(encoded, 0, "OggS") && has_text(encoded, packet, "\1vorbis");
    return is_vorbis ? little_endian(encoded, packet + VORBIS_RATE_AT, 4) : 0;
}

bool audio_check_rate(Bytes encoded, DioError *error) {
    uint32_t rate = rate_of(encoded);
    return rate == 0 || rate >= LOWEST_RATE ||
           error_set(error, DIO_ERROR_INVALID,
                     "its sample rate is %u Hz, and the lowest is %d; export it again", rate,
                     LOWEST_RATE);
}

// At most. No coding that SDL reads takes less than 4 bits for a sample.
static double wav_frames(Bytes wav) {
    double channels = fmax(wav_field(wav, 2, 2), 1), bits = fmax(wav_field(wav, 14, 2), 4);
    return (double)wav.size * 8 / (channels * bits);
}

// At most, and by its frames, since the total in the header may be absent or false.
static double flac_frames(Bytes flac) {
    static const uint32_t block_sizes[16] = {0,   192, 576,  1152, 2304, 4608, 256,   65536,
                                             256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    double count = 0;
    for (size_t at = 0; at + 2 < flac.size; at++) {
        if (flac.data[at] == 0xFF && (flac.data[at + 1] & 0xFE) == 0xF8)
            count += block_sizes[flac.data[at + 2] >> 4];
    }
    return count;
}

// 0 if it cannot be told, which leaves a damaged file for the decoder to explain.
static double seconds_of(Bytes encoded) {
    uint32_t rate = rate_of(encoded);
    if (has_text(encoded, 0, "RIFF")) return rate ? wav_frames(encoded) / rate : 0;
    if (has_text(encoded, 0, "fLaC")) return rate ? flac_frames(encoded) / rate : 0;
    double seconds = 0;
    DioError left_for_the_decoder;
    return audio_measure(encoded, &seconds, &left_for_the_decoder) && isfinite(seconds) ? seconds
                                                                                        : 0;
}

bool audio_check_length(const DioLimits *limits, Bytes encoded, uint64_t stored_size,
                        DioError *error) {
    if (!audio_check_rate(encoded, error)) return false;
    double seconds = seconds_of(encoded);
    return seconds * BYTES_A_SECOND <=
               (double)limit_after_reading(limits, LIMIT_DECODED, stored_size) ||
           error_set(error, DIO_ERROR_LIMIT,
                     "its %.0f seconds are too many to decode whole from a file of this size; play "
                     "it as music%s",
                     seconds, limit_text(limits, LIMIT_DECODED).text);
}

bool audio_mend_length(Bytes *encoded, Arena *arena) {
    size_t chunk = has_text(*encoded, 0, "RIFF") ? find_chunk(*encoded, NULL) : 0;
    if (chunk == 0) return true;
    uint8_t *copy = arena_alloc(arena, encoded->size, 1);
    if (!copy) return false;
    memcpy(copy, encoded->data, encoded->size);
    size_t size = encoded->size - chunk - CHUNK_HEADER;
    for (size_t i = 0; i < 4; i++) copy[chunk + 4 + i] = (uint8_t)(size >> 8 * i);
    encoded->data = copy;
    return true;
}
