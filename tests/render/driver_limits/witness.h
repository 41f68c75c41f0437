// Stands between the engine and GL, and sees how much is asked of the driver, whatever the engine
// believes about that.
#ifndef DIORAMA_TESTS_WITNESS_H
#define DIORAMA_TESTS_WITNESS_H

#include <stdbool.h>
#include <stdint.h>

// The largest of each.
typedef struct Demands {
    int64_t side; // of a texture, a renderbuffer or a viewport
    int64_t samples, index, stride, unit, attribute, block_bytes;
    int64_t misalignment; // of a block's offset, from 256 bytes
} Demands;

extern Demands demands;

// Zeroes them too.
void witness_start(void);

typedef struct StageDemands {
    int vectors, samplers, blocks, inputs, outputs;
} StageDemands;

// The largest among the programs that exist and were compiled, not cached. It needs the core
// profile, and is false if the driver cannot tell.
bool witness_stages(StageDemands *vertex, StageDemands *fragment);

#endif
