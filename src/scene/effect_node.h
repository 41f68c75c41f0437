// Effects as nodes: what the renderer reads of them, and where the ways of drawing keep their
// state.
#ifndef DIORAMA_SCENE_EFFECT_NODE_H
#define DIORAMA_SCENE_EFFECT_NODE_H

#include "asset/effect.h"
#include "core/error.h"
#include "fx/emitter.h"
#include "scene/materials.h"

// What an emitter's options name, loaded; null for what they do not. The node holds a use of each.
typedef struct EmitterFiles {
    DioAsset image, model, model_material;
    DioAsset shape_model; // with DIO_EMIT_MESH; it may be `model`
    DioAsset clip_files[DIO_MAX_EMITTER_ITEMS];
    DioAsset shader, textures[DIO_MAX_EMITTER_ITEMS];
    DioMaterial material; // of those, with its uniforms set
} EmitterFiles;

typedef enum EmitterPartIndex { PART_STRIPS, PART_MODELS, PART_COUNT } EmitterPartIndex;

// It stays at one address for as long as it lives.
typedef struct LiveEmitter {
    Emitter sim; // with the options
    EffectNode *node;
    EmitterFiles files;
    DioMaterial given_material; // by the game; may be null or stale
    uint64_t files_version;     // the sum of their revisions' numbers
    unsigned troubles_told;
    void *parts[PART_COUNT]; // each part's own; NULL at first
} LiveEmitter;

// A way of drawing that keeps state beside each emitter. Any member may be NULL.
typedef struct EmitterPart {
    // When the emitter is made, when its options or files change, and when one of those files is
    // reloaded; for every emitter, whatever it draws. A failure fails the spawn, or later is
    // logged, and must leave a state that can be stepped, drawn and released. Hints go to `log`.
    bool (*change)(Scene *scene, LiveEmitter *emitter, const Log *log, DioError *error);
    // Around each step, those of a seek or a pre-warm too, and with 0 seconds around a burst. The
    // node's `time` is already that of the step's end. The first is where a mesh shape is posed.
    void (*before_step)(Scene *scene, LiveEmitter *emitter, float seconds);
    void (*after_step)(Scene *scene, LiveEmitter *emitter, float seconds);
    // Whether it still shows something of dead particles, so that the effect is not yet done.
    bool (*lingers)(const LiveEmitter *emitter);
    void (*release)(Scene *scene, LiveEmitter *emitter);
} EmitterPart;

// In scene/effect_parts.c. A row may be NULL.
extern const EmitterPart *const emitter_parts[PART_COUNT];

// It stays at one address too.
struct EffectNode {
    uint32_t slot;
    DioAsset asset;
    AssetRevision *revision; // held
    const Effect *effect;    // that revision's
    LiveEmitter *emitters[MOST_EMITTERS];
    uint32_t emitter_count;
    bool is_2d, has_wireframe;
    DioNode target;       // of its beams; may be null or stale
    DioEffectState state; // never DIO_EFFECT_PAUSED
    bool is_paused;
    bool needs_start;  // put off to its next step or picture, by when the game has placed it
    double started_at; // by `time`
    float speed, intensity;
    DioEffectOptions options;
    uint32_t number; // how many effects the scene had made before it
    DioEffectCallback on_done;
    void *user;
    double time;         // the effect's own clock, with the pre-warm, at the end of its last step
    float step;          // the length of that step
    uint32_t stepped_in; // the number of the tree's step that it was in, unless it was in none
    bool is_moving;      // whether it was in one
};

struct Effects {
    ARRAY(EffectNode *) nodes; // in order of creation
    float blend;               // of the picture that is being drawn
    uint32_t made;
    ARRAY(DioNode) just_done; // whose callbacks are due; it has room for them all
};

// Scene.effects is NULL until there is one.
static inline uint32_t effects_count(const Scene *scene) {
    return scene->effects ? scene->effects->nodes.count : 0;
}

// NULL if the node is no effect, or `slot` is NO_INDEX.
static inline EffectNode *effect_at(const Scene *scene, uint32_t slot) {
    return slot == NO_INDEX ? NULL : scene->details.items[slot].effect;
}

// What to give emitter_looks in a picture at `blend`: an effect that stood still in the last step
// is drawn at the end of its own.
static inline float effect_blend(const Scene *scene, const EffectNode *node, float blend) {
    return node->is_moving && node->stepped_in == scene->tree.step ? blend : 1;
}

// Its own clock in that picture.
static inline double effect_drawn_time(const Scene *scene, const EffectNode *node, float blend) {
    return node->time - (double)(node->step * (1 - effect_blend(scene, node, blend)));
}

// NULL if it has none.
static inline const CustomMaterial *emitter_material(const Scene *scene,
                                                     const LiveEmitter *emitter) {
    const CustomMaterial *given = materials_find(scene, emitter->given_material);
    return given ? given : materials_find(scene, emitter->files.material);
}

// From the emitter's space to the world, as drawn. The tree must be resolved.
static inline Affine emitter_to_world(const Scene *scene, const LiveEmitter *emitter) {
    if (emitter->sim.options->space == DIO_EMITTER_WORLD) return AFFINE_IDENTITY;
    return scene->tree.worlds[emitter->node->slot];
}

#endif
