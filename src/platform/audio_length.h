// How much a sound comes to, found without decoding it. Errors leave out the path.
#ifndef DIORAMA_PLATFORM_AUDIO_LENGTH_H
#define DIORAMA_PLATFORM_AUDIO_LENGTH_H

#include "core/file.h"
#include "core/limits.h"

// Refuses a sample rate so low that converting it would multiply a few bytes without end.
bool audio_check_rate(Bytes encoded, DioError *error);

// Whether audio_decode may be given it. `stored_size` is as files_stored_size gives it.
bool audio_check_length(const DioLimits *limits, Bytes encoded, uint64_t stored_size,
                        DioError *error);

// SDL reserves whatever a WAV's chunks claim, and a recorder that streams claims 4 GiB. This cuts
// the last one down to what is there, in a copy if need be. False if there is no memory.
bool audio_mend_length(Bytes *encoded, Arena *arena);

#endif
