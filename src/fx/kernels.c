#include "core/simd.h"
#include "fx/kernel_births.h"
#include "fx/kernel_looks.h"
#include "fx/kernel_steps.h"

const ParticleKernels *particle_kernels(void) {
    static const ParticleKernels baseline = {bear, advance, find_dead, work_out_looks};
#if SIMD_HAS_AVX2
    if (simd_detect() == SIMD_AVX2) return &particle_kernels_avx2;
#endif
    return &baseline;
}
