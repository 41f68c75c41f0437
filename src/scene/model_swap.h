// Bringing a placed model up to its asset's current revision, and those of the files that lend it
// clips. docs/live-reload.md says what it keeps.
#ifndef DIORAMA_SCENE_MODEL_SWAP_H
#define DIORAMA_SCENE_MODEL_SWAP_H

#include "scene/bodies3d.h"
#include "scene/model.h"

// Whether it shows, or has clips from, an older revision of this one's asset.
bool model_is_behind(const Model *model, const AssetRevision *current);

typedef struct ModelSwap {
    Arena arena;             // the caller releases it
    const SolidOrder *solid; // holds for the model even if none of it is solid so far; or NULL
    bool (*prepare)(Scene *scene, Model *fresh); // makes joints' nodes; or NULL
    const bool *is_new; // the result, for each of the new prefab's nodes; NULL if nothing changed
} ModelSwap;

// Between steps. The model's address changes. It may fail after the swap, over its solids.
bool model_swap(Scene *scene, uint32_t root, ModelSwap *swap, DioError *error);

#endif
