#include "fx/kernel_looks.h"
#include "fx/kernel_steps.h"

const ParticleKernels particle_kernels_avx2 = {advance, find_dead, work_out_looks};
