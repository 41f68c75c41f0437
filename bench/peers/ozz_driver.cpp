// The `pose` and `skin` cases through ozz-animation. CMakeLists.txt says how to run it.
#include "driver.h"

#define CGLTF_IMPLEMENTATION
#include <cgltf.h>

#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/animation/runtime/skeleton_utils.h>
#include <ozz/base/io/archive.h>
#include <ozz/base/io/stream.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>
#include <ozz/geometry/runtime/skinning_job.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <vector>

namespace {

using ozz::make_span;
using ozz::animation::SamplingJob;
using ozz::math::Float4x4;

constexpr int model_count = 1000;
constexpr int skinned_pose_count = 100;
constexpr int influence_count = 4;
constexpr float step_seconds = 1.0f / 60.0f;

struct Rig {
    ozz::animation::Skeleton skeleton;
    ozz::animation::Animation clip;
};

struct SkinnedMesh {
    std::vector<float> positions, normals, weights;
    std::vector<uint16_t> joints;
    std::vector<size_t> corners; // the vertex at each
    std::vector<Float4x4> inverse_binds;
    std::vector<int> skeleton_joints; // ozz orders joints its own way, not as the skin does.
};

template <typename Object> void read_archive(const std::filesystem::path &path, Object &object) {
    ozz::io::File file(path.c_str(), "rb");
    require(file.opened(), "run gltf2ozz in the model's folder for skeleton.ozz and Walk.ozz");
    ozz::io::IArchive archive(&file);
    require(archive.TestTag<Object>(), "an archive holds the wrong kind of object");
    archive >> object;
}

std::vector<float> read_floats(const cgltf_accessor *accessor) {
    require(accessor, "the mesh needs positions, joints, weights and inverse bind matrices");
    std::vector<float> floats(cgltf_accessor_unpack_floats(accessor, nullptr, 0));
    cgltf_accessor_unpack_floats(accessor, floats.data(), floats.size());
    return floats;
}

std::vector<float> read_attribute(const cgltf_primitive &primitive, cgltf_attribute_type type) {
    const cgltf_accessor *accessor = nullptr;
    for (size_t i = 0; i < primitive.attributes_count && !accessor; i++)
        if (primitive.attributes[i].type == type) accessor = primitive.attributes[i].data;
    return read_floats(accessor);
}

SkinnedMesh read_mesh(const char *path, const ozz::animation::Skeleton &skeleton) {
    cgltf_options options = {};
    cgltf_data *gltf = nullptr;
    require(cgltf_parse_file(&options, path, &gltf) == cgltf_result_success &&
                cgltf_load_buffers(&options, gltf, path) == cgltf_result_success &&
                gltf->meshes_count > 0 && gltf->skins_count > 0,
            "the model is not a glTF file with a skinned mesh");

    SkinnedMesh mesh;
    const cgltf_primitive &primitive = gltf->meshes[0].primitives[0];
    mesh.positions = read_attribute(primitive, cgltf_attribute_type_position);
    mesh.weights = read_attribute(primitive, cgltf_attribute_type_weights);
    for (float joint : read_attribute(primitive, cgltf_attribute_type_joints))
        mesh.joints.push_back(static_cast<uint16_t>(joint));
    size_t corner_count = primitive.indices ? primitive.indices->count : mesh.positions.size() / 3;
    for (size_t i = 0; i < corner_count; i++)
        mesh.corners.push_back(primitive.indices ? cgltf_accessor_read_index(primitive.indices, i)
                                                 : i);
    // Fox has no normals, so it is given those that diorama-bench gives it.
    for (size_t at = 0; at < mesh.positions.size(); at += 3) {
        const float *p = &mesh.positions[at];
        for (int i = 0; i < 3; i++) mesh.normals.push_back(p[i] / std::hypot(p[0], p[1], p[2]));
    }

    const cgltf_skin &skin = gltf->skins[0];
    std::vector<float> inverse_binds = read_floats(skin.inverse_bind_matrices);
    mesh.inverse_binds.resize(skin.joints_count);
    for (size_t joint = 0; joint < skin.joints_count; joint++) {
        for (size_t column = 0; column < 4; column++)
            mesh.inverse_binds[joint].cols[column] =
                ozz::math::simd_float4::LoadPtrU(&inverse_binds[joint * 16 + column * 4]);
        const char *name = skin.joints[joint]->name;
        mesh.skeleton_joints.push_back(name ? ozz::animation::FindJoint(skeleton, name) : -1);
        require(mesh.skeleton_joints.back() >= 0, "skeleton.ozz lacks one of the model's joints");
    }
    cgltf_free(gltf);
    return mesh;
}

template <typename Iteration> Result measure(const Options &options, Iteration iterate) {
    return ::measure(
        &options, [](void *state) { (*static_cast<Iteration *>(state))(); }, &iterate);
}

float start_seconds(const Rig &rig, int model) {
    return rig.clip.duration() * static_cast<float>(std::fmod(model * 0.618034, 1.0));
}

void make_pose(const Rig &rig, float seconds, SamplingJob::Context &context,
               ozz::span<ozz::math::SoaTransform> locals, ozz::span<Float4x4> matrices) {
    SamplingJob sampling;
    sampling.animation = &rig.clip;
    sampling.context = &context;
    sampling.ratio = seconds / rig.clip.duration();
    sampling.output = locals;

    ozz::animation::LocalToModelJob local_to_model;
    local_to_model.skeleton = &rig.skeleton;
    local_to_model.input = locals;
    local_to_model.output = matrices;
    require(sampling.Run() && local_to_model.Run(), "the clip does not fit the skeleton");
}

Result run_pose(const Rig &rig, const Options &options) {
    const int joint_count = rig.skeleton.num_joints();
    std::vector<SamplingJob::Context> contexts(model_count);
    std::vector<float> seconds(model_count);
    for (int model = 0; model < model_count; model++) {
        contexts[model].Resize(joint_count);
        seconds[model] = start_seconds(rig, model);
    }
    // One scratch pose for all models stays in the cache.
    std::vector<ozz::math::SoaTransform> locals(rig.skeleton.num_soa_joints());
    std::vector<Float4x4> matrices(model_count * joint_count);

    Result result = measure(options, [&] {
        for (int model = 0; model < model_count; model++) {
            seconds[model] += step_seconds;
            if (seconds[model] >= rig.clip.duration()) seconds[model] -= rig.clip.duration();
            make_pose(rig, seconds[model], contexts[model], make_span(locals),
                      make_span(matrices).subspan(model * joint_count, joint_count));
        }
    });

    for (const Float4x4 &matrix : matrices) {
        float origin[3];
        ozz::math::Store3PtrU(matrix.cols[3], origin);
        add_to_sums(&result, 0, origin);
    }
    result.items = model_count * joint_count;
    return result;
}

int influences_of(const SkinnedMesh &mesh, size_t vertex) {
    auto weights = mesh.weights.begin() + vertex * influence_count;
    return static_cast<int>(
        std::count_if(weights, weights + influence_count, [](float w) { return w > 0; }));
}

// Puts the vertices with fewest influences first, and each one's influences by falling weight.
SkinnedMesh sorted_by_influences(const SkinnedMesh &mesh) {
    std::vector<size_t> order(mesh.positions.size() / 3), places(order.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
        return influences_of(mesh, a) < influences_of(mesh, b);
    });
    SkinnedMesh sorted = mesh;
    for (size_t to = 0; to < order.size(); to++) {
        size_t from = order[to], influences[influence_count];
        places[from] = to;
        std::copy_n(&mesh.positions[from * 3], 3, &sorted.positions[to * 3]);
        std::copy_n(&mesh.normals[from * 3], 3, &sorted.normals[to * 3]);
        std::iota(influences, influences + influence_count, from * influence_count);
        std::sort(influences, influences + influence_count,
                  [&](size_t a, size_t b) { return mesh.weights[a] > mesh.weights[b]; });
        for (size_t i = 0; i < influence_count; i++) {
            sorted.joints[to * influence_count + i] = mesh.joints[influences[i]];
            sorted.weights[to * influence_count + i] = mesh.weights[influences[i]];
        }
    }
    for (size_t &corner : sorted.corners) corner = places[corner];
    return sorted;
}

template <typename Item> auto from_vertex(Item &items, size_t first, size_t width) {
    return make_span(items).subspan(first * width, items.size() - first * width);
}

// As in diorama-bench, the models are posed beforehand, and making a palette is part of skinning.
Result run_skin(const Rig &rig, const SkinnedMesh &mesh, const Options &options) {
    std::vector<std::vector<Float4x4>> poses(skinned_pose_count);
    SamplingJob::Context context(rig.skeleton.num_joints());
    std::vector<ozz::math::SoaTransform> locals(rig.skeleton.num_soa_joints());
    for (int pose = 0; pose < skinned_pose_count; pose++) {
        poses[pose].resize(rig.skeleton.num_joints());
        make_pose(rig, start_seconds(rig, pose), context, make_span(locals),
                  make_span(poses[pose]));
    }
    std::vector<Float4x4> palette(mesh.inverse_binds.size());
    std::vector<float> positions(mesh.positions.size()), normals(mesh.normals.size());

    // One job with four influences; or, split, one for each run of vertices with the same number.
    const size_t vertex_count = positions.size() / 3;
    std::vector<ozz::geometry::SkinningJob> jobs;
    for (size_t vertex = 0; vertex < vertex_count; vertex++) {
        int influences =
            same(options.path, "split") ? influences_of(mesh, vertex) : influence_count;
        if (!jobs.empty() && jobs.back().influences_count == influences) {
            jobs.back().vertex_count++;
            continue;
        }
        ozz::geometry::SkinningJob &job = jobs.emplace_back();
        job.vertex_count = 1;
        job.influences_count = influences;
        job.joint_matrices = make_span(palette);
        job.joint_indices = from_vertex(mesh.joints, vertex, influence_count);
        job.joint_indices_stride = influence_count * sizeof(uint16_t);
        job.joint_weights = from_vertex(mesh.weights, vertex, influence_count);
        job.joint_weights_stride = influence_count * sizeof(float);
        job.in_positions = from_vertex(mesh.positions, vertex, 3);
        job.in_normals = from_vertex(mesh.normals, vertex, 3);
        job.out_positions = from_vertex(positions, vertex, 3);
        job.out_normals = from_vertex(normals, vertex, 3);
        job.in_positions_stride = job.in_normals_stride = 3 * sizeof(float);
        job.out_positions_stride = job.out_normals_stride = 3 * sizeof(float);
    }

    Result result = measure(options, [&] {
        for (const std::vector<Float4x4> &pose : poses) {
            for (size_t joint = 0; joint < palette.size(); joint++)
                palette[joint] = pose[mesh.skeleton_joints[joint]] * mesh.inverse_binds[joint];
            for (const ozz::geometry::SkinningJob &job : jobs)
                require(job.Run(), "the mesh's arrays differ in length");
        }
    });

    for (size_t vertex : mesh.corners) {
        add_to_sums(&result, 0, &positions[vertex * 3]);
        add_to_sums(&result, 3, &normals[vertex * 3]);
    }
    result.items = skinned_pose_count * static_cast<long>(vertex_count);
    return result;
}

} // namespace

int main(int argc, char **argv) {
    const char *usage = "usage: ozz-driver pose|skin --model FILE [--iterations N] [--path split]";
    const Options options = read_options(argc, argv, usage);
    const bool is_pose = same(options.name, "pose");
    require(!options.path || same(options.path, "split"), usage);
    require(options.model && (is_pose || same(options.name, "skin")), usage);

    Rig rig;
    const std::filesystem::path folder = std::filesystem::path(options.model).parent_path();
    read_archive(folder / "skeleton.ozz", rig.skeleton);
    read_archive(folder / "Walk.ozz", rig.clip);

    SkinnedMesh mesh = read_mesh(options.model, rig.skeleton);
    if (options.path) mesh = sorted_by_influences(mesh);
    const Result result = is_pose ? run_pose(rig, options) : run_skin(rig, mesh, options);
    report(&options, "ozz-animation " OZZ_VERSION, &result);
}
