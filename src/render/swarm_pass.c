#include "render/swarm_pass.h"

#include "gpu/buffer.h"
#include "gpu/texture.h"
#include "render/swarm_copies.h"

// As shaders/swarm.glsl reads it. The floats that count things are exact.
typedef struct SwarmUniforms {
    Affine world, turn;
    DioLinearColor tint;
    DioVec3 axis;
    float has_own_axes;
    DioVec3 pivot;
    float flips_v;
    float phase_start, phase_by_life, phase_by_random, loops;
    float frames, first_in_row, row_length, unused;
    float first_morph, morph_row_length, morph_count, spare;
    float center[4], step[4];
} SwarmUniforms;

static void describe_rows(SwarmUniforms *uniforms, const SwarmPart *part) {
    const Swarm *swarm = part->owner->swarm;
    const PoseTable *table = &swarm->table->table;
    const MergedModel *model = &swarm->motion.model->merged;
    PhaseLine phases = part->owner->phases;
    bool is_by_life = swarm->emitter->sim.options->phase_from == DIO_PHASE_LIFETIME;
    uniforms->phase_start = phases.start;
    uniforms->phase_by_life = is_by_life ? phases.rate : 0;
    uniforms->phase_by_random = is_by_life ? 0 : phases.rate;
    uniforms->loops = swarm->pace.loops;
    uniforms->frames = (float)table->frames;
    uniforms->first_in_row =
        (float)(table->joints ? part->merged->first_joint : part->merged->first_vertex);
    uniforms->row_length = (float)(table->joints ? model->joint_count : model->vertex_count);
    uniforms->first_morph = (float)part->merged->first_target;
    uniforms->morph_row_length = (float)model->target_count;
    uniforms->morph_count = (float)part->mesh.target_count;
    vec3_store(uniforms->center, table->center);
    vec3_store(uniforms->step, table->step);
}

static SwarmUniforms uniforms_of(const SwarmPart *part, const Instance *instance) {
    const Swarm *swarm = part->owner->swarm;
    const DioEmitterOptions *options = swarm->emitter->sim.options;
    SwarmUniforms uniforms = {.world = instance->world,
                              .turn = swarm_shared_turn(swarm),
                              .tint = instance->tint,
                              .axis = vec3_normalize(options->rotation_axis, (DioVec3){0, 1, 0}),
                              .has_own_axes = isnan(options->rotation_axis.x) ? 1.0f : 0.0f,
                              .pivot = options->pivot,
                              .flips_v = options->flip_v};
    if (!swarm->particles.is_aligned)
        uniforms.turn = affine_multiply(&uniforms.world, &uniforms.turn);
    if (swarm->table) describe_rows(&uniforms, part);
    return uniforms;
}

static void bind_pose(const SwarmPart *part) {
    const MergedPose *pose = &part->owner->swarm->pose->pose;
    const struct {
        bool is_read;
        const float *values;
        int32_t width;
    } arrays[] = {[ATTRIBUTE_POSITION] = {true, pose->positions, 3},
                  [ATTRIBUTE_NORMAL] = {part->mesh.normals != NULL, pose->normals, 3},
                  [ATTRIBUTE_TANGENT] = {part->mesh.tangents != NULL, pose->tangents, 4}};
    // Swarms share a mesh's layout, so one that is not read must still point into this buffer.
    for (uint32_t i = 0; i < COUNT_OF(arrays); i++) {
        uint32_t source = arrays[i].is_read ? i : ATTRIBUTE_POSITION;
        size_t first = (size_t)(arrays[source].values - pose->positions) +
                       (size_t)part->merged->first_vertex * (size_t)arrays[source].width;
        GpuAttribute attribute = {i, GPU_FLOAT, arrays[source].width,
                                  .offset = first * sizeof(float)};
        gpu_layout_set_attributes(part->owner->pose->vertices, &attribute, 1);
    }
}

static void bind_table(const SwarmPart *part) {
    const GpuTable *table = part->owner->table;
    bool is_of_joints = part->owner->swarm->table->table.joints;
    gpu_texture_bind(table->rows, is_of_joints ? UNIT_JOINT_TABLE : UNIT_POSE_TABLE,
                     (GpuSampler){0});
    if (!part->part.gpu_mesh->targets) return;
    gpu_texture_bind(table->weights, UNIT_WEIGHT_TABLE, (GpuSampler){0});
    gpu_texture_bind(part->part.gpu_mesh->morph_offsets, UNIT_MORPH_OFFSETS, (GpuSampler){0});
}

static void bind_records(const GpuSwarm *copy, uint8_t sides) {
    const SwarmParticles *particles = &copy->swarm->particles;
    int32_t stride = (int32_t)(particles->stride * sizeof(Float4));
    size_t velocity = particles->is_aligned ? offsetof(SwarmRecord, velocity) : 0;
    enum { FIRST = ATTRIBUTE_INSTANCE_ROW0 };
    const GpuAttribute attributes[] = {
        {FIRST, GPU_FLOAT, 4, stride, offsetof(SwarmRecord, position), sides},
        {FIRST + 1, GPU_FLOAT, 3, stride, offsetof(SwarmRecord, life), sides},
        {FIRST + 2, GPU_UNORM8, 4, stride, offsetof(SwarmRecord, color), sides},
        {FIRST + 3, GPU_FLOAT, 3, stride, velocity, sides}};
    gpu_layout_set_attributes(copy->records, attributes, COUNT_OF(attributes));
}

void swarm_pass_draw(Gpu *gpu, GpuUniform uniforms, const GpuPart *part, const Instance *instance,
                     bool as_edges) {
    const GpuSwarm *copy = part->swarm->owner;
    SwarmUniforms values = uniforms_of(part->swarm, instance);
    gpu_uniform_set(uniforms, (const float *)&values, sizeof values / sizeof(float[4]));
    gpu_layout_bind(part->gpu_mesh->layout);
    if (copy->pose) bind_pose(part->swarm);
    if (copy->table) bind_table(part->swarm);
    uint8_t sides = material_draws_sides_in_turn(part->material) ? 2 : 1;
    bind_records(copy, sides);
    gpu_mesh_draw(part->gpu_mesh, gpu, part->mesh, copy->count * sides, as_edges);
}
