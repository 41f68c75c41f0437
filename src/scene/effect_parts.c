#include "scene/effect_node.h"

const EmitterPart *const emitter_parts[PART_COUNT] = {
    [PART_STRIPS] = NULL,
    [PART_MODELS] = NULL,
};
