#include "fx/kernel_births.h"
#include "fx/kernel_looks.h"
#include "fx/kernel_steps.h"

const ParticleKernels particle_kernels_avx2 = {bear, advance, find_dead, work_out_looks};
