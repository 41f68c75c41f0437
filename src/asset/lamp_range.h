// How far an imported lamp reaches.
#ifndef DIORAMA_ASSET_LAMP_RANGE_H
#define DIORAMA_ASSET_LAMP_RANGE_H

#include "asset/prefab.h"

// In metres. Blender writes no range by default, so one is then taken from the candela.
static inline float lamp_range(const PrefabLight *lamp) {
    return lamp->range > 0 ? lamp->range : float_clamp(sqrtf(lamp->intensity / 100), 3, 30);
}

#endif
