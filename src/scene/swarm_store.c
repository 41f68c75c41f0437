#include "scene/swarm_store.h"

#include "anim/borrowing.h"
#include "core/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *store_add(Scene *scene, size_t size, void (*release)(Scene *scene, Stored *stored)) {
    if (!scene->swarms) scene->swarms = calloc(1, sizeof *scene->swarms);
    SwarmStore *store = scene->swarms;
    Stored *stored = store && ARRAY_RESERVE(store->items, 1) ? calloc(1, size) : NULL;
    if (!stored) return NULL;
    *stored = (Stored){release, .users = 1};
    store->items.items[store->items.count++] = stored;
    return stored;
}

void store_drop(Scene *scene, void *item) {
    Stored *stored = item;
    if (!stored || --stored->users > 0) return;
    SwarmStore *store = scene->swarms;
    uint32_t index = 0;
    while (store->items.items[index] != stored) index++;
    store->items.items[index] = store->items.items[--store->items.count];
    stored->release(scene, stored);
    free(stored);
}

// The next item of a kind from `index` on, or NULL.
static void *next_of(const Scene *scene, void (*kind)(Scene *, Stored *), uint32_t *index) {
    while (scene->swarms && *index < scene->swarms->items.count) {
        Stored *stored = scene->swarms->items.items[(*index)++];
        if (stored->release == kind) return stored;
    }
    return NULL;
}

static void *share(Stored *stored) {
    stored->users++;
    return stored;
}

static void release_model(Scene *scene, Stored *stored) {
    (void)scene;
    SharedModel *model = (SharedModel *)stored;
    merged_model_release(&model->merged);
    revision_drop(model->revision);
}

SharedModel *store_model(Scene *scene, AssetRevision *revision, DioError *error) {
    SharedModel *model = NULL;
    for (uint32_t i = 0; (model = next_of(scene, release_model, &i)) != NULL;) {
        if (model->revision == revision) return share(&model->stored);
    }
    model = store_add(scene, sizeof *model, release_model);
    if (!model) {
        (void)error_no_memory(error);
        return NULL;
    }
    model->revision = revision;
    revision_hold(revision);
    if (merged_model_init(&model->merged, revision, error)) return model;
    store_drop(scene, model);
    return NULL;
}

static ModelMotion hold_motion(Scene *scene, ModelMotion motion) {
    share(&motion.model->stored);
    rig_hold(motion.rig, scene->registry);
    return motion;
}

static void let_go_of_motion(Scene *scene, ModelMotion motion) {
    rig_let_go(motion.rig, scene->registry);
    store_drop(scene, motion.model);
}

// Rigs with different files of clips still share those that both have.
static bool motions_are_equal(ModelMotion a, ModelMotion b) {
    return a.model == b.model && model_motion_clip(a) == model_motion_clip(b);
}

static void release_pose(Scene *scene, Stored *stored) {
    SharedPose *shared = (SharedPose *)stored;
    merged_pose_release(&shared->pose);
    let_go_of_motion(scene, shared->motion);
}

static void make_pose(const Scene *scene, SharedPose *shared) {
    merged_pose_set(&shared->pose, shared->time, shared->detail, scene->jobs);
    shared->version = ++scene->swarms->poses_made;
}

SharedPose *store_pose(Scene *scene, ModelMotion motion, ClipPace pace, const EffectNode *clock) {
    if (pace.duration == 0 || pace.speed == 0) {
        pace = (ClipPace){0};
        clock = NULL;
    }
    SharedPose *shared = NULL;
    for (uint32_t i = 0; (shared = next_of(scene, release_pose, &i)) != NULL;) {
        if (motions_are_equal(shared->motion, motion) && shared->pace.speed == pace.speed &&
            shared->pace.loops == pace.loops && shared->clock == clock) {
            return share(&shared->stored);
        }
    }
    shared = store_add(scene, sizeof *shared, release_pose);
    if (!shared) return NULL;
    shared->motion = hold_motion(scene, motion);
    shared->pace = pace;
    shared->clock = clock;
    if (!merged_pose_init(&shared->pose, &motion.model->merged, motion.rig, motion.clip)) {
        store_drop(scene, shared);
        return NULL;
    }
    make_pose(scene, shared);
    return shared;
}

void shared_pose_update(const Scene *scene, SharedPose *shared, double clock, PoseDetail detail) {
    float time = pace_shared_time(shared->pace, clock);
    if (time == shared->time && detail <= shared->detail) return;
    shared->time = time;
    if (detail > shared->detail) shared->detail = detail;
    make_pose(scene, shared);
}

static void release_table(Scene *scene, Stored *stored) {
    SharedTable *shared = (SharedTable *)stored;
    pose_table_release(&shared->table);
    let_go_of_motion(scene, shared->motion);
}

SharedTable *store_table(Scene *scene, ModelMotion motion, uint32_t frames, bool of_joints) {
    SharedTable *shared = NULL;
    for (uint32_t i = 0; (shared = next_of(scene, release_table, &i)) != NULL;) {
        if (motions_are_equal(shared->motion, motion) && shared->table.frames == frames &&
            (shared->table.joints != NULL) == of_joints) {
            return share(&shared->stored);
        }
    }
    shared = store_add(scene, sizeof *shared, release_table);
    if (!shared) return NULL;
    shared->motion = hold_motion(scene, motion);
    MergedPose pose;
    bool baked = merged_pose_init(&pose, &motion.model->merged, motion.rig, motion.clip) &&
                 (of_joints ? pose_table_bake_joints(&shared->table, &pose, frames, scene->jobs)
                            : pose_table_bake_vertices(&shared->table, &pose, frames, scene->jobs));
    merged_pose_release(&pose);
    scene->swarms->tables_baked += baked;
    if (!baked) store_drop(scene, shared);
    return baked ? shared : NULL;
}

void store_tell(Scene *scene, const Log *log, DioLogLevel level, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    SwarmStore *store = scene->swarms;
    uint64_t hash = hash_bytes(0, line, strlen(line));
    for (uint32_t i = 0; i < store->told.count; i++) {
        if (store->told.items[i] == hash) return;
    }
    (void)ARRAY_PUSH(store->told, hash); // without memory it may be told again
    log_write(log, level, "%s", line);
}

void store_release(Scene *scene) {
    if (!scene->swarms) return;
    free(scene->swarms->items.items);
    free(scene->swarms->told.items);
    free(scene->swarms);
    scene->swarms = NULL;
}
