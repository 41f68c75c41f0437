// The mesh shader, compiled for each combination of features in use, so that no material pays for
// what it lacks.
#ifndef DIORAMA_RENDER_VARIANTS_H
#define DIORAMA_RENDER_VARIANTS_H

#include "gpu/program.h"
#include "scene/materials.h"

// What particles add to the mesh shader. Each is defined there by the name that variants.c gives
// it.
enum {
    PARTICLE_MODELS = 1 << 0,      // instances are particles, as shaders/swarm.glsl reads them
    PARTICLE_POSE_TABLE = 1 << 1,  // whose vertices come from a table
    PARTICLE_JOINT_TABLE = 1 << 2, // or whose joints and morph weights do
    PARTICLE_ALONG_VELOCITY = 1 << 3,
    PARTICLE_QUADS = 1 << 4,       // billboards, trails and beams
    PARTICLE_BLENDS_ROWS = 1 << 5, // of a table
    PARTICLE_OWN_TURNS = 1 << 6,   // these two are read from each particle
    PARTICLE_OWN_COLORS = 1 << 7,
    VARIANT_EDGES = 1 << 8, // these two are of any mesh; the features have no bit to spare
    VARIANT_NO_METAL = 1 << 9,
};

typedef struct Variant {
    uint32_t features;
    uint32_t particle;    // PARTICLE_ bits
    const Shader *shader; // of a custom material, or NULL
    GpuProgram program;   // none until it is needed
    GpuUniform *uniforms; // one for each of the shader's
    GpuUniform swarm;     // with PARTICLE_MODELS
} Variant;

typedef ARRAY(Variant) Variants;

typedef struct VariantRequest {
    const Mesh *mesh;
    const Material *material;
    bool skinned, morphed;
    bool has_sharp_texels; // its base colour map is meant to be read unfiltered
    uint32_t particle;     // PARTICLE_ bits
    bool additive;
} VariantRequest;

// A blended surface with two sides is drawn twice, back faces first, so that it shows through
// itself.
static inline bool material_draws_sides_in_turn(const Material *material) {
    return material->alpha_mode == DIO_ALPHA_BLEND && material->double_sided;
}

// Whether the shader reads this map of the material.
bool variant_reads_map(const Mesh *mesh, const Material *material, MaterialMap map);

// The index of the variant that has all that a part offers; NO_INDEX if there is no memory.
uint32_t variants_find(Variants *variants, VariantRequest request);

// How a part is drawn this time.
typedef struct VariantUse {
    uint32_t pass; // PASS_ bits
    bool unlit;
    const CustomMaterial *material; // or NULL
    bool as_edges;
} VariantUse;

// What one of those comes to, compiled. It lasts until the next call; NULL on failure.
const Variant *variants_compile(Variants *variants, Gpu *gpu, uint32_t offered, VariantUse use,
                                DioError *error);

// Frees those of a custom shader.
void variants_forget(Variants *variants, Gpu *gpu, const Shader *shader);

void variants_release(Variants *variants, Gpu *gpu);

#endif
