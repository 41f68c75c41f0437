// A prefab's scene flattened into as few meshes as its materials allow, all posed by one palette of
// matrices. A rigid part becomes a skin of one joint, so that skins and moving nodes are one case.
#ifndef DIORAMA_ANIM_MERGE_H
#define DIORAMA_ANIM_MERGE_H

#include "anim/measure.h"

enum { MOST_MERGED_VERTICES = 1 << 23 };

// Its matrix is the node's, in the model's space, times `inner`.
typedef struct MergedJoint {
    uint32_t node;
    const Affine *inner; // an inverse bind matrix or an instance; NULL is the identity
} MergedJoint;

typedef struct MergedMesh {
    // Unposed, with influences, tangents and 32-bit indices. Its bounds are not set. Triangles
    // that are mirrored at rest are wound the other way, so that all face outwards once posed.
    Mesh mesh;
    uint32_t material;
    uint32_t first_vertex; // among the whole model's
    uint32_t first_joint;  // in the palette, where its own joints count from
    uint32_t first_target; // among the whole model's morph targets
    uint32_t node;         // whose morph weights it takes
} MergedMesh;

typedef struct MergedModel {
    Arena arena;
    MergedMesh *meshes;
    MergedJoint *joints;
    uint32_t mesh_count, joint_count, vertex_count, index_count, target_count;
    bool has_normals; // in any mesh
} MergedModel;

// The result points into the revision. Release it whatever the result.
bool merged_model_init(MergedModel *model, AssetRevision *revision, DioError *error);
void merged_model_release(MergedModel *model);

static inline Affine merged_joint_matrix(MergedJoint joint, const PosedPrefab *posed) {
    const Affine *node = &posed->matrices[joint.node];
    return joint.inner ? affine_multiply(node, joint.inner) : *node;
}

#endif
