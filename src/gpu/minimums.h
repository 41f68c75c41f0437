// What every WebGL2 and OpenGL ES 3.0 driver offers, and some offer no more than.
#ifndef DIORAMA_GPU_MINIMUMS_H
#define DIORAMA_GPU_MINIMUMS_H

// The renderer uses more of these where a driver has more.
enum {
    GPU_MINIMUM_SIDE = 2048, // of a texture or a target
    GPU_MINIMUM_SAMPLES = 4,
    GPU_MINIMUM_VERTICES = 1 << 24, // that one draw's indices can reach
};

// It keeps within these on every driver.
enum {
    GPU_MINIMUM_BLOCK_BYTES = 16384,
    GPU_MINIMUM_FRAGMENT_VECTORS = 224, // of uniforms outside blocks
    GPU_MINIMUM_ATTRIBUTES = 16,
    GPU_MINIMUM_UNITS = 32, // of textures, 16 for each stage
    GPU_COARSEST_UNIFORM_ALIGNMENT = 256,
};

#endif
