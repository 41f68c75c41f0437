#include "scene/swarm.h"

#include "anim/borrowing.h"
#include "anim/repertoire.h"

#include <stdlib.h>

#define MEBIBYTE (1024.0 * 1024.0)

typedef struct Making {
    Scene *scene;
    Swarm *swarm;
    const DioEmitterOptions *options;
    const EmitterFiles *files;
    const Log *log;
    DioError *error;
} Making;

static void let_go(Scene *scene, ModelMotion motion) {
    if (motion.rig) rig_let_go(motion.rig, scene->registry);
    store_drop(scene, motion.model);
}

static void release_swarm(Scene *scene, Stored *stored) {
    Swarm *swarm = (Swarm *)stored;
    store_drop(scene, swarm->pose);
    store_drop(scene, swarm->table);
    store_drop(scene, swarm->shape_rest);
    store_drop(scene, swarm->shape_pose);
    let_go(scene, swarm->motion);
    let_go(scene, swarm->shape);
    if (swarm->material) revision_drop(swarm->material);
    free(swarm->particles.records.items);
    arena_release(&swarm->arena);
}

// Unless the file is `meant_for_it`, one that does not fit the model is passed over.
static bool borrow_clips(const Making *making, ModelMotion *motion, DioAsset file,
                         bool meant_for_it) {
    AssetRegistry *registry = making->scene->registry;
    bool is_new = false;
    Rig *rig = rig_borrow(motion->rig, registry, file, NO_INDEX, &is_new);
    if (!rig) return error_no_memory(making->error);
    rig_hold(rig, registry);
    rig_let_go(motion->rig, registry);
    motion->rig = rig;
    if (!meant_for_it) return true;
    const Prefab *source = rig->loan.revision->prefab;
    for (uint32_t i = 0; i < rig->loan.note_count; i++) {
        store_tell(making->scene, making->log, DIO_LOG_NOTE, "%s: %s [%s]", source->path,
                   rig->loan.notes[i].message, rig->loan.notes[i].code);
    }
    if (!rig_loan_is_empty(rig)) return true;
    if (source->clip_count == 0) {
        return error_set(making->error, DIO_ERROR_NOT_FOUND,
                         "%s: it has no clips for clip_files; export it with its animations",
                         source->path);
    }
    return error_set(making->error, DIO_ERROR_NOT_FOUND,
                     "%s: none of its clips moves a joint that %s has; export it from a skeleton "
                     "with the same names, or take it out of clip_files",
                     source->path, rig->prefab->path);
}

static bool find_motion(const Making *making, ModelMotion *motion, DioAsset asset, const char *clip,
                        bool takes_files) {
    AssetRevision *revision = registry_get(making->scene->registry, asset);
    motion->model = store_model(making->scene, revision, making->error);
    if (!motion->model) return false;
    if (motion->model->merged.mesh_count == 0) {
        return error_set(making->error, DIO_ERROR_NOT_FOUND,
                         "%s: its scene has no triangles; give a model that has a mesh",
                         revision->prefab->path);
    }
    motion->rig = rig_of(revision); // merging made it
    for (int32_t i = 0; i < making->options->clip_files.count; i++) {
        DioAsset file = making->files->clip_files[i];
        if (file.id != 0 && !borrow_clips(making, motion, file, takes_files)) return false;
    }
    if (!option_is_given(clip)) clip = repertoire_name(motion->rig, NO_INDEX, 0);
    motion->clip = clip ? repertoire_find(motion->rig, NO_INDEX, clip, making->error) : NO_INDEX;
    if (!clip || motion->clip != NO_INDEX) return true;
    error_prefix(making->error, clip == making->options->shape_clip ? "shape_clip" : "clip");
    return false;
}

static bool list_clips(const Making *making, const Rig *rig, const char *const **names,
                       int32_t *count) {
    *count = (int32_t)repertoire_count(rig, NO_INDEX);
    const char **list = ARENA_NEW(&making->swarm->arena, const char *, (size_t)*count);
    if (!list) return error_no_memory(making->error);
    for (int32_t i = 0; i < *count; i++) list[i] = repertoire_name(rig, NO_INDEX, (uint32_t)i);
    *names = list;
    return true;
}

static ClipPace pace_of(const Making *making, ModelMotion motion) {
    const Clip *clip = model_motion_clip(motion);
    return (ClipPace){clip ? clip->duration : 0, making->options->clip_speed,
                      making->options->clip_loop};
}

static const EffectNode *own_clock(const LiveEmitter *emitter) {
    return emitter->sim.options->clock == DIO_CLOCK_EFFECT ? emitter->node : NULL;
}

static void hint_at_one_shot(const Making *making, ModelMotion motion, const char *remedy) {
    ClipPace pace = pace_of(making, motion);
    if (pace.loops || pace.duration == 0 || pace.speed == 0 || own_clock(making->swarm->emitter))
        return;
    store_tell(making->scene, making->log, DIO_LOG_WARNING,
               "%s: particles play \"%s\" once, on the world's clock, so after the game's first "
               "%g seconds it sits on its last frame; set %s",
               motion.rig->prefab->path, model_motion_clip(motion)->name,
               pace.duration / fabsf(pace.speed), remedy);
}

static void tell_of_joints(const Making *making, double limit, uint32_t frames) {
    const Swarm *swarm = making->swarm;
    const char *path = swarm->motion.rig->prefab->path;
    store_tell(making->scene, making->log, DIO_LOG_NOTE,
               "%s: a table of \"%s\" in %d frames would need %.3g MiB, and may take %.3g, so its "
               "joints are baked instead, which is slower to draw; lower baked_frames or the "
               "number of vertices%s",
               path, swarm->info.clip, making->options->baked_frames,
               (double)swarm->info.vertex_table_size / MEBIBYTE, limit / MEBIBYTE,
               swarm->info.vertex_table_size / (int64_t)sizeof(PackedVertex) <= TABLE_MOST_VERTICES
                   ? ", or raise pose_table_limit"
                   : "");
    if (frames == (uint32_t)making->options->baked_frames) return;
    store_tell(making->scene, making->log, DIO_LOG_WARNING,
               "%s: it has so many joints, parts or morph targets that only %u frames of \"%s\" "
               "are baked; join some of its parts",
               path, frames, swarm->info.clip);
}

static bool take_table(const Making *making) {
    Swarm *swarm = making->swarm;
    const MergedModel *merged = &swarm->motion.model->merged;
    uint32_t frames = (uint32_t)making->options->baked_frames;
    double limit = fmin(making->options->pose_table_limit * MEBIBYTE,
                        (double)sizeof(PackedVertex) * TABLE_MOST_VERTICES);
    bool of_joints = (double)swarm->info.vertex_table_size > limit;
    if (of_joints) frames = pose_table_joint_frames(merged, frames);
    if (frames == 0) {
        return error_set(making->error, DIO_ERROR_LIMIT,
                         "%s: it has too many parts for each particle to have its own phase; join "
                         "them, or turn per_particle_phase off",
                         swarm->motion.rig->prefab->path);
    }
    swarm->table = store_table(making->scene, swarm->motion, frames, of_joints);
    if (!swarm->table) return error_no_memory(making->error);
    if (of_joints) tell_of_joints(making, limit, frames);
    swarm->info.posing = of_joints ? DIO_POSING_JOINTS : DIO_POSING_TABLE;
    swarm->info.baked_frames = (int32_t)frames;
    swarm->info.table_size = (int64_t)swarm->table->table.size;
    return true;
}

static bool take_material(const Making *making) {
    AssetRevision *revision = registry_get(making->scene->registry, making->files->model_material);
    if (!revision) return true;
    if (revision->prefab->material_count == 0) {
        return error_set(making->error, DIO_ERROR_NOT_FOUND,
                         "%s: it has no material; give model_material a .diomat, or a model that "
                         "has one",
                         revision->prefab->path);
    }
    revision_hold(revision);
    making->swarm->material = revision;
    return true;
}

static bool describe_drawn(const Making *making) {
    Swarm *swarm = making->swarm;
    const MergedModel *merged = &swarm->motion.model->merged;
    const DioBounds *bounds = measure_rest_bounds(swarm->motion.model->revision, NULL);
    if (!bounds) return error_no_memory(making->error);
    const Clip *clip = model_motion_clip(swarm->motion);
    uint32_t frames = (uint32_t)making->options->baked_frames;
    swarm->info =
        (DioSwarmInfo){.posing = clip ? DIO_POSING_SHARED : DIO_POSING_NONE,
                       .vertices = (int32_t)merged->vertex_count,
                       .triangles = (int32_t)(merged->index_count / 3),
                       .draw_calls = (int32_t)merged->mesh_count,
                       .bounds = *bounds,
                       .clip = clip ? clip->name : NULL,
                       .duration = clip ? clip->duration : 0,
                       .vertex_table_size = clip ? (int64_t)pose_table_size(merged, frames) : 0};
    return list_clips(making, swarm->motion.rig, &swarm->info.clip_names, &swarm->info.clip_count);
}

static bool take_drawn(const Making *making) {
    Swarm *swarm = making->swarm;
    const DioEmitterOptions *options = making->options;
    if (!find_motion(making, &swarm->motion, making->files->model, options->clip, true) ||
        !take_material(making) || !describe_drawn(making)) {
        return false;
    }
    swarm->pace = pace_of(making, swarm->motion);
    bool is_by_lifetime = options->phase_from == DIO_PHASE_LIFETIME;
    if (!is_by_lifetime)
        hint_at_one_shot(making, swarm->motion, "phase_from to lifetime, or clock to effect");
    if ((options->per_particle_phase || is_by_lifetime) && swarm->pace.duration > 0)
        return take_table(making);
    swarm->pose = store_pose(making->scene, swarm->motion, swarm->pace, own_clock(swarm->emitter));
    return swarm->pose || error_no_memory(making->error);
}

static const uint32_t *join_indices(const MergedModel *merged, Arena *arena) {
    uint32_t *indices = ARENA_NEW(arena, uint32_t, merged->index_count), *next = indices;
    for (uint32_t m = 0; indices && m < merged->mesh_count; m++) {
        const MergedMesh *part = &merged->meshes[m];
        for (uint32_t i = 0; i < part->mesh.index_count; i++)
            *next++ = part->first_vertex + mesh_index(&part->mesh, i);
    }
    return indices;
}

static bool take_shape(const Making *making, MeshShape *shape) {
    Swarm *swarm = making->swarm;
    const DioEmitterOptions *options = making->options;
    bool is_drawn_too = making->files->shape_model.id == making->files->model.id;
    const char *clip =
        is_drawn_too && !option_is_given(options->shape_clip) ? options->clip : options->shape_clip;
    if (!find_motion(making, &swarm->shape, making->files->shape_model, clip,
                     !swarm->motion.model) ||
        !list_clips(making, swarm->shape.rig, &swarm->info.shape_clip_names,
                    &swarm->info.shape_clip_count)) {
        return false;
    }
    if (!is_drawn_too || !swarm->motion.model)
        hint_at_one_shot(making, swarm->shape, "clock to effect");
    ModelMotion rest = {swarm->shape.model, swarm->shape.rig, NO_INDEX};
    swarm->shape_rest = store_pose(making->scene, rest, (ClipPace){0}, NULL);
    swarm->shape_pose = store_pose(making->scene, swarm->shape, pace_of(making, swarm->shape),
                                   own_clock(swarm->emitter));
    const MergedModel *merged = &swarm->shape.model->merged;
    const uint32_t *indices = join_indices(merged, &swarm->arena);
    if (!swarm->shape_rest || !swarm->shape_pose || !indices) return error_no_memory(making->error);
    ShapeMesh mesh = {(const DioVec3 *)swarm->shape_rest->pose.positions,
                      (const DioVec3 *)swarm->shape_pose->pose.positions, indices,
                      merged->vertex_count, merged->index_count / 3};
    return mesh_shape_set(shape, mesh, options->shape_from) || error_no_memory(making->error);
}

static void release(Scene *scene, LiveEmitter *emitter) {
    mesh_shape_release(&emitter->sim.mesh);
    store_drop(scene, emitter->parts[PART_MODELS]);
    emitter->parts[PART_MODELS] = NULL;
}

// After a failure, such as a reloaded model that has lost its clip, the last good one stays.
static bool change(Scene *scene, LiveEmitter *emitter, const Log *log, DioError *error) {
    const DioEmitterOptions *options = emitter->sim.options;
    bool draws = emitter_form(options) == DIO_DRAW_MODEL && emitter->files.model.id != 0;
    bool emits = options->shape == DIO_EMIT_MESH && emitter->files.shape_model.id != 0;
    Swarm *swarm = NULL;
    MeshShape shape = {0};
    if (draws || emits) {
        swarm = store_add(scene, sizeof *swarm, release_swarm);
        if (!swarm) return error_no_memory(error);
        swarm->emitter = emitter;
    }
    Making making = {scene, swarm, options, &emitter->files, log, error};
    if ((draws && !take_drawn(&making)) || (emits && !take_shape(&making, &shape))) {
        store_drop(scene, swarm);
        return false;
    }
    release(scene, emitter);
    emitter->parts[PART_MODELS] = swarm;
    emitter->sim.mesh = shape;
    return true;
}

static void pose_shape(Scene *scene, LiveEmitter *emitter, float seconds) {
    const Swarm *swarm = emitter->parts[PART_MODELS];
    if (!swarm || !swarm->shape_pose || emitter_is_muted(&emitter->sim, seconds)) return;
    double clock = swarm->shape_pose->clock ? emitter->node->time : scene->clock.time;
    shared_pose_update(scene, swarm->shape_pose, clock, POSE_POSITIONS);
}

const EmitterPart swarm_part = {.change = change, .before_step = pose_shape, .release = release};

Swarm *swarms_next(const Scene *scene, SwarmWalk *walk) {
    for (; scene->swarms && walk->effect < effects_count(scene); walk->effect++) {
        const EffectNode *node = scene->effects->nodes.items[walk->effect];
        while (walk->emitter < node->emitter_count) {
            Swarm *swarm = swarm_of(node->emitters[walk->emitter++]);
            if (swarm) return swarm;
        }
        walk->emitter = 0;
    }
    return NULL;
}

bool swarms_cast_blobs(const Scene *scene) {
    SwarmWalk walk = {0};
    const Swarm *swarm = swarms_next(scene, &walk);
    while (swarm && !swarm_casts_blobs(swarm)) swarm = swarms_next(scene, &walk);
    return swarm;
}

double swarm_drawn_clock(const Scene *scene, const Swarm *swarm) {
    const EffectNode *own = swarm->pose ? swarm->pose->clock : own_clock(swarm->emitter);
    float blend = scene->effects->blend;
    return own ? effect_drawn_time(scene, own, blend)
               : scene->clock.time - (double)(scene->clock.step * (1 - blend));
}

float swarm_reach(const Swarm *swarm) {
    DioBounds box = swarm->table ? swarm->table->table.bounds : swarm->pose->pose.bounds;
    DioVec3 away = vec3_sub(bounds_center(box), swarm->emitter->sim.options->pivot);
    return vec3_length(
        vec3_add((DioVec3){fabsf(away.x), fabsf(away.y), fabsf(away.z)}, bounds_half_size(box)));
}
