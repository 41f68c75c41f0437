// What emitters of models share: merged models, poses and tables. Each is made when it is first
// asked for, and freed with its last user.
#ifndef DIORAMA_SCENE_SWARM_STORE_H
#define DIORAMA_SCENE_SWARM_STORE_H

#include "anim/phase.h"
#include "anim/pose_table.h"
#include "core/error.h"
#include "scene/scene.h"

typedef struct Stored Stored;

// The start of everything in the store.
struct Stored {
    void (*release)(Scene *scene, Stored *stored); // which also tells its kind
    uint32_t users;
    struct SwarmCopy *copy; // the renderer's; NULL until it has one
};

struct SwarmStore {
    ARRAY(Stored *) items;
    ARRAY(uint64_t) told; // hashes of what has been logged
    uint64_t picture;     // counts them
    uint64_t poses_made, tables_baked;
};

typedef struct SharedModel {
    Stored stored;
    AssetRevision *revision; // held
    MergedModel merged;
} SharedModel;

// A model with one of its clips.
typedef struct ModelMotion {
    SharedModel *model;
    Rig *rig;      // its own, or one with clips from more files
    uint32_t clip; // in the rig; NO_INDEX is the rest pose
} ModelMotion;

typedef struct SharedPose {
    Stored stored;
    ModelMotion motion;
    ClipPace pace;
    const EffectNode *clock; // NULL is the world's
    MergedPose pose;
    float time;        // in the clip, that it is posed at
    PoseDetail detail; // the most that anyone has wanted
    uint64_t version;  // changes with the vertices
} SharedPose;

typedef struct SharedTable {
    Stored stored;
    ModelMotion motion;
    PoseTable table;
} SharedTable;

// NULL for the rest pose.
static inline const Clip *model_motion_clip(ModelMotion motion) {
    return motion.clip == NO_INDEX ? NULL : motion.rig->clips[motion.clip].clip;
}

// A zeroed item of this size, with one user. NULL if there is no memory.
void *store_add(Scene *scene, size_t size, void (*release)(Scene *scene, Stored *stored));

// Each of these counts one more user. NULL on failure, which in the last two is for want of memory.
SharedModel *store_model(Scene *scene, AssetRevision *revision, DioError *error);
SharedPose *store_pose(Scene *scene, ModelMotion motion, ClipPace pace, const EffectNode *clock);
SharedTable *store_table(Scene *scene, ModelMotion motion, uint32_t frames, bool of_joints);

// Takes any of those, or NULL.
void store_drop(Scene *scene, void *item);

// Brings it to this reading of its clock, unless it is there already.
void shared_pose_update(const Scene *scene, SharedPose *shared, double clock, PoseDetail detail);

// Logs a line unless it has been logged before, as it would be by each spawn of an effect.
void store_tell(Scene *scene, const Log *log, DioLogLevel level, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Once no emitter is left.
void store_release(Scene *scene);

#endif
