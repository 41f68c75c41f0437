#include "render/swarm_copies.h"

#include "gpu/buffer.h"
#include "gpu/texture.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(TABLE_MOST_JOINTS == JOINTS_A_ROW * TABLE_SIDE, "a table of joints must fit");
_Static_assert(TABLE_MOST_WEIGHTS == MORPHS_A_ROW * TABLE_SIDE, "a table of weights must fit");

// Each way of posing reads other attributes, and so has meshes of its own.
typedef enum Posing { BY_SHARED_POSE, BY_POSE_TABLE, BY_JOINT_TABLE, POSING_COUNT } Posing;

typedef struct GpuMerged {
    SwarmCopy copy;
    Arena arena;
    GpuMesh *meshes[POSING_COUNT]; // each NULL until it is needed
    uint32_t mesh_count;
} GpuMerged;

static Posing posing_of(const Swarm *swarm) {
    if (!swarm->table) return BY_SHARED_POSE;
    return swarm->table->table.joints ? BY_JOINT_TABLE : BY_POSE_TABLE;
}

// The original's copy, or else a zeroed new one. NULL if there is no memory.
static void *copy_of(Resources *resources, Stored *original, size_t size,
                     void (*release)(SwarmCopy *copy)) {
    if (original->copy) return original->copy;
    SwarmCopy *copy = ARRAY_RESERVE(resources->swarm_copies, 1) ? calloc(1, size) : NULL;
    if (!copy) return NULL;
    copy->release = release;
    resources->swarm_copies.items[resources->swarm_copies.count++] = original->copy = copy;
    return copy;
}

static void release_meshes(GpuMesh *meshes, uint32_t count) {
    for (uint32_t i = 0; meshes && i < count; i++) gpu_mesh_release(&meshes[i]);
}

static void release_merged(SwarmCopy *copy) {
    GpuMerged *merged = (GpuMerged *)copy;
    for (int i = 0; i < POSING_COUNT; i++) release_meshes(merged->meshes[i], merged->mesh_count);
    arena_release(&merged->arena);
}

// What does not change with the pose.
static Mesh without_pose(const Mesh *mesh) {
    return (Mesh){.vertex_count = mesh->vertex_count,
                  .uvs = {mesh->uvs[0], mesh->uvs[1]},
                  .colors = mesh->colors,
                  .indices = mesh->indices,
                  .index_count = mesh->index_count,
                  .index_size = mesh->index_size};
}

static GpuMesh *upload_meshes(Resources *resources, SharedModel *model, Posing posing,
                              DioError *error) {
    GpuMerged *copy = copy_of(resources, &model->stored, sizeof *copy, release_merged);
    if (copy && copy->meshes[posing]) return copy->meshes[posing];
    GpuMesh *meshes = copy ? ARENA_NEW(&copy->arena, GpuMesh, model->merged.mesh_count) : NULL;
    if (!meshes) {
        (void)error_no_memory(error);
        return NULL;
    }
    copy->mesh_count = model->merged.mesh_count;
    for (uint32_t i = 0; i < copy->mesh_count; i++) {
        const Mesh *whole = &model->merged.meshes[i].mesh;
        Mesh mesh = posing == BY_JOINT_TABLE ? *whole : without_pose(whole);
        if (gpu_mesh_upload(&meshes[i], resources->gpu, &mesh, &copy->arena, error)) continue;
        release_meshes(meshes, copy->mesh_count);
        return NULL;
    }
    for (uint32_t i = 0; i < copy->mesh_count; i++) copy->copy.bytes += meshes[i].bytes;
    return copy->meshes[posing] = meshes;
}

static void release_pose(SwarmCopy *copy) { gpu_buffer_destroy(((GpuPose *)copy)->vertices); }

static void release_table(SwarmCopy *copy) {
    gpu_texture_destroy(((GpuTable *)copy)->rows);
    gpu_texture_destroy(((GpuTable *)copy)->weights);
}

// Each format here has four words to a texel.
static GpuTexture texture_of(GpuTable *table, GpuFormat format, uint32_t width, const void *texels,
                             size_t count) {
    size_t rows = (count + width - 1) / width;
    table->copy.bytes += rows * width * sizeof(uint32_t[4]);
    GpuTexture texture = gpu_texture_create(format, width, (uint32_t)rows, NULL);
    gpu_texture_write(texture, format, width, 0, texels, count);
    return texture;
}

// As a picture's own are, each weight is told with where its target's offsets lie.
static bool upload_weights(GpuTable *copy, const SharedTable *shared, GpuMesh *meshes) {
    const MergedModel *model = &shared->motion.model->merged;
    size_t count = (size_t)(shared->table.frames + 1) * model->target_count;
    if (count == 0) return true;
    MorphUse *uses = calloc(count, sizeof *uses);
    if (!uses) return false;
    for (size_t row = 0; row < count; row += model->target_count) {
        for (uint32_t m = 0; m < model->mesh_count; m++) {
            for (uint32_t t = 0; meshes[m].targets && t < model->meshes[m].mesh.target_count; t++) {
                size_t at = row + model->meshes[m].first_target + t;
                uses[at] = meshes[m].targets[t];
                uses[at].weight = shared->table.weights[at];
            }
        }
    }
    copy->weights = texture_of(copy, GPU_RGBA32F, MORPHS_A_ROW, uses, count);
    free(uses);
    return true;
}

static const GpuTable *upload_table(Resources *resources, SharedTable *shared, GpuMesh *meshes) {
    GpuTable *copy = copy_of(resources, &shared->stored, sizeof *copy, release_table);
    if (!copy || copy->rows.id != 0) return copy;
    const PoseTable *table = &shared->table;
    const MergedModel *model = &shared->motion.model->merged;
    size_t rows = table->frames + 1;
    if (table->vertices) {
        copy->rows =
            texture_of(copy, GPU_RGBA32I, TABLE_SIDE, table->vertices, rows * model->vertex_count);
        return copy;
    }
    if (!upload_weights(copy, shared, meshes)) return NULL;
    copy->rows = texture_of(copy, GPU_RGBA32F, JOINTS_A_ROW * 3, table->joints,
                            rows * model->joint_count * 3);
    return copy;
}

Style swarm_style(const Scene *scene, const Swarm *swarm) {
    return materials_style(scene, emitter_material(scene, swarm->emitter)) |
           (swarm->emitter->node->has_wireframe ? STYLE_WIREFRAME : 0);
}

static bool asks_for_tangents(const Scene *scene, const Swarm *swarm) {
    const CustomMaterial *custom = emitter_material(scene, swarm->emitter);
    return swarm->emitter->sim.options->tangents ||
           (custom && strstr(custom->shader->source, "tangent"));
}

static bool make_parts(Resources *resources, GpuSwarm *copy, GpuModel *model, GpuMesh *meshes,
                       bool with_tangents, DioError *error) {
    const Swarm *swarm = copy->swarm;
    const MergedModel *merged = &swarm->motion.model->merged;
    copy->parts = calloc(merged->mesh_count, sizeof *copy->parts);
    if (!copy->parts) return error_no_memory(error);
    copy->part_count = merged->mesh_count;
    copy->detail = merged->has_normals ? POSE_NORMALS : POSE_POSITIONS;
    for (uint32_t i = 0; i < merged->mesh_count; i++) {
        SwarmPart *part = &copy->parts[i];
        *part = (SwarmPart){.mesh = merged->meshes[i].mesh, &merged->meshes[i], copy};
        uint32_t material = swarm->material ? 0 : part->merged->material;
        if (with_tangents ||
            variant_reads_map(&part->mesh, &model->revision->prefab->materials[material],
                              MAP_NORMAL))
            copy->detail = POSE_TANGENTS;
        else
            part->mesh.tangents = NULL;
        part->part = (GpuPart){.mesh = &part->mesh, .gpu_mesh = &meshes[i]};
        if (!resources_give_material(resources, model, material, &part->part, error)) return false;
        part->part.swarm = part;
    }
    return true;
}

static void release_swarm(SwarmCopy *copy) {
    gpu_buffer_destroy(((GpuSwarm *)copy)->records);
    free(((GpuSwarm *)copy)->parts);
}

static bool upload(Resources *resources, const Scene *scene, GpuSwarm *copy, DioError *error) {
    const Swarm *swarm = copy->swarm;
    GpuMesh *meshes = upload_meshes(resources, swarm->motion.model, posing_of(swarm), error);
    if (!meshes) return false;
    AssetRevision *dresser = swarm->material ? swarm->material : swarm->motion.model->revision;
    GpuModel *model = resources_find(dresser);
    if (!model) model = resources_upload(resources, dresser, error);
    if (!model) return false;
    if (model->failed)
        return error_set(error, DIO_ERROR_PLATFORM, "%s could not be drawn", dresser->prefab->path);
    copy->model = model;
    copy->records = gpu_buffer_create(GPU_VERTICES, NULL, 0);
    if (swarm->table) copy->table = upload_table(resources, swarm->table, meshes);
    if (swarm->pose)
        copy->pose = copy_of(resources, &swarm->pose->stored, sizeof *copy->pose, release_pose);
    return (copy->table || copy->pose || error_no_memory(error)) &&
           make_parts(resources, copy, model, meshes, asks_for_tangents(scene, swarm), error) &&
           gpu_check("upload its particles' meshes and poses", error);
}

GpuSwarm *swarm_copy_of(Resources *resources, const Scene *scene, Swarm *swarm, DioError *error) {
    GpuSwarm *copy = copy_of(resources, &swarm->stored, sizeof *copy, release_swarm);
    if (!copy) {
        (void)error_no_memory(error);
        return NULL;
    }
    if (copy->swarm) return copy;
    copy->swarm = swarm;
    if (upload(resources, scene, copy, error)) return copy;
    copy->failed = true;
    if (error->code == DIO_ERROR_MEMORY) swarm->stored.copy = NULL; // the next picture tries again
    error_prefix(error, swarm->motion.model->revision->prefab->path);
    return NULL;
}

GpuSwarm *swarm_try_copy(Resources *resources, const Scene *scene, Swarm *swarm) {
    DioError ignored;
    GpuSwarm *copy = swarm_copy_of(resources, scene, swarm, &ignored);
    if (!copy) swarm->stored.copy = NULL;
    return copy && !copy->failed ? copy : NULL;
}

void swarm_copy_update_pose(const Scene *scene, GpuSwarm *copy) {
    SharedPose *shared = copy->swarm->pose;
    if (!shared) return;
    shared_pose_update(scene, shared, swarm_drawn_clock(scene, copy->swarm), copy->detail);
    GpuPose *pose = copy->pose;
    if (pose->version == shared->version) return;
    if (pose->vertices.id == 0) pose->vertices = gpu_buffer_create(GPU_VERTICES, NULL, 0);
    size_t size = merged_pose_floats(&shared->pose, shared->detail) * sizeof(float);
    gpu_buffer_stream(pose->vertices, GPU_VERTICES, shared->pose.positions, size, size);
    pose->version = shared->version;
}

bool swarm_copy_choose_variants(Resources *resources, GpuSwarm *copy) {
    static const uint32_t of_posing[POSING_COUNT] = {0, PARTICLE_POSE_TABLE, PARTICLE_JOINT_TABLE};
    const Swarm *swarm = copy->swarm;
    Posing posing = posing_of(swarm);
    bool blends_rows = swarm->table && swarm->emitter->sim.options->interpolate_frames;
    uint32_t needs = PARTICLE_MODELS | of_posing[posing] |
                     (blends_rows ? PARTICLE_BLENDS_ROWS : 0U) |
                     (swarm->particles.is_aligned ? PARTICLE_ALONG_VELOCITY : 0U) |
                     (swarm->particles.has_own_turns ? PARTICLE_OWN_TURNS : 0U) |
                     (swarm->particles.has_own_colors ? PARTICLE_OWN_COLORS : 0U);
    for (SwarmPart *part = copy->parts; part < copy->parts + copy->part_count; part++) {
        if (part->needs == needs) continue;
        VariantRequest request = resources_variant_request(copy->model->revision->prefab,
                                                           &part->part, posing == BY_JOINT_TABLE);
        request.particle = needs;
        part->part.variants[0] = variants_find(&resources->variants, request);
        if (part->part.variants[0] == NO_INDEX) return false;
        part->part.rehearsed = 0;
        part->needs = needs;
    }
    return true;
}

void swarm_copies_sweep(Resources *resources, const Scene *scene) {
    for (uint32_t i = 0; scene && scene->swarms && i < scene->swarms->items.count; i++) {
        SwarmCopy *copy = scene->swarms->items.items[i]->copy;
        if (copy) copy->is_wanted = true;
    }
    SwarmCopy **copies = resources->swarm_copies.items;
    for (uint32_t i = resources->swarm_copies.count; i-- > 0;) {
        SwarmCopy *copy = copies[i];
        if (copy->is_wanted) {
            copy->is_wanted = false;
            continue;
        }
        copy->release(copy);
        free(copy);
        copies[i] = copies[--resources->swarm_copies.count];
    }
}
