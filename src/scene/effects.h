// Making, changing and removing effect nodes.
#ifndef DIORAMA_SCENE_EFFECTS_H
#define DIORAMA_SCENE_EFFECTS_H

#include "scene/effect_node.h"

// Makes the node an effect with no emitters yet. NULL if there is no memory.
EffectNode *effect_add(Scene *scene, uint32_t slot, DioAsset asset,
                       const DioEffectOptions *checked);

// Fills `files` with a use of each that it finds, even if it fails.
typedef bool (*EmitterLoader)(void *context, const Effect *effect, uint32_t emitter,
                              EmitterFiles *files, DioError *error);

typedef struct EffectUpdate {
    EmitterLoader load;
    void *context;
    const Log *log; // whose callback must leave the scene alone
} EffectUpdate;

// Whether its asset, or a file that an emitter uses, has changed since the last update.
bool effect_is_outdated(const Scene *scene, const EffectNode *node);

// Catches up with those. An emitter that is still there keeps its particles. After a failure the
// node plays on as well as it can, and is no longer outdated.
bool effect_update(Scene *scene, EffectNode *node, const EffectUpdate *update, DioError *error);

// Finds what would fail such an update, with no scene.
bool effect_try(AssetRegistry *registry, const Effect *effect, const EffectUpdate *update,
                DioError *error);

// As its node is destroyed.
void effect_remove(Scene *scene, EffectNode *node);
void effects_release(Scene *scene);

#endif
