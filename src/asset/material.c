#include "asset/material.h"

#include "core/array.h"
#include "core/error.h"

const char *const filter_names[] = {"auto", "nearest", "linear", NULL};

bool filter_check(DioFilter filter, const char *function, DioError *error) {
    if ((unsigned)filter <= DIO_FILTER_LINEAR) return true;
    return error_set(error, DIO_ERROR_ARGUMENT, "%s: %d is not a DioFilter", function, (int)filter);
}

Material material_default(void) {
    Material material = {.name = "",
                         .base_color = {1, 1, 1, 1},
                         .metallic = 1,
                         .roughness = 1,
                         .normal_scale = 1,
                         .occlusion_strength = 1,
                         .alpha_cutoff = 0.5f};
    for (int map = 0; map < MAP_COUNT; map++) {
        material.maps[map] = (TextureUse){NO_INDEX, 0, {{1, 0, 0}, {0, 1, 0}}};
    }
    return material;
}

// Exporters set these factors to 1 beside a map, so alone they would glow white or be all metal.
void material_drop_map(Material *material, MaterialMap map) {
    material->maps[map] = material_default().maps[map];
    if (map == MAP_EMISSIVE) material->emissive = (DioVec3){0, 0, 0};
    if (map == MAP_METALLIC_ROUGHNESS) material->metallic = 0;
}

bool texture_use_is_transformed(const TextureUse *use) {
    const float(*t)[3] = use->transform;
    return t[0][0] != 1 || t[0][1] != 0 || t[0][2] != 0 || t[1][0] != 0 || t[1][1] != 1 ||
           t[1][2] != 0;
}
