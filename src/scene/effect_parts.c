#include "scene/effect_node.h"
#include "scene/effect_quads.h"
#include "scene/swarm.h"

const EmitterPart *const emitter_parts[PART_COUNT] = {
    [PART_STRIPS] = &quads_part,
    [PART_MODELS] = &swarm_part,
};
