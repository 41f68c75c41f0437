// Bodies made of the triangles of models. A mesh's hierarchy is kept beside its asset.
#ifndef DIORAMA_SCENE_SOLID_MESHES_H
#define DIORAMA_SCENE_SOLID_MESHES_H

#include "scene/bodies3d.h"

typedef struct SolidTally {
    uint32_t bodies;
    uint32_t skinned, first_skinned; // the nodes that were left out for that, and a slot
} SolidTally;

// As dio_body_attach_meshes_3d, after a refresh. The bodies made before a failure stay.
bool solid_meshes_attach(Scene *scene, uint32_t root, DioSolidMeshes which, BodyRules rules,
                         SolidTally *tally, DioError *error);

// Catches up with the instanced sets that have changed. False if there is no memory.
bool solid_meshes_follow_sets(Scene *scene);

// The same for one node. The body of a set is left empty until the next bodies3d_refresh.
bool solid_meshes_attach_one(Scene *scene, uint32_t slot, SolidOrder order, SolidTally *tally,
                             DioError *error);

// Whether that would make the node solid, and with what rules.
bool solid_meshes_covers(const Scene *scene, uint32_t slot, SolidOrder order, BodyRules *rules);

// Whether it has a body that is not of meshes, and so is passed over with all that is under it.
bool solid_meshes_has_own_shape(const Scene *scene, uint32_t slot);

#endif
