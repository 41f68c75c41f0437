// What the driver has been given to keep, by sizes and formats. A driver may pad or compress it.
// The buffers that each picture fills again are left out.
#ifndef DIORAMA_RENDER_GPU_MEMORY_H
#define DIORAMA_RENDER_GPU_MEMORY_H

#include "render/world_pass.h"

size_t gpu_memory_of_target(const GpuTarget *target);
size_t gpu_memory_of_world_pass(const WorldPass *pass);
size_t gpu_memory_of_resources(const Resources *resources);

#endif
