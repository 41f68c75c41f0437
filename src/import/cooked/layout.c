#include "import/cooked/layout.h"

const char *const wrap_words[3] = {
    [WRAP_REPEAT] = "repeat", [WRAP_CLAMP] = "clamp", [WRAP_MIRROR] = "mirror"};
const char *const mipmap_words[3] = {
    [MIPMAP_LINEAR] = "linear", [MIPMAP_NEAREST] = "nearest", [MIPMAP_NONE] = "none"};
const char *const nearest_words[2] = {"linear", "nearest"};
const char *const blend_words[3] = {
    [DIO_ALPHA_OPAQUE] = "opaque", [DIO_ALPHA_MASK] = "mask", [DIO_ALPHA_BLEND] = "alpha"};
const char *const double_sided_words[2] = {"back", "none"};
const char *const light_words[3] = {[DIO_LIGHT_DIRECTIONAL] = "directional",
                                    [DIO_LIGHT_POINT] = "point",
                                    [DIO_LIGHT_SPOT] = "spot"};
const char *const projection_words[2] = {
    [DIO_PROJECTION_PERSPECTIVE] = "perspective", [DIO_PROJECTION_ORTHOGRAPHIC] = "orthographic"};
const char *const map_words[MAP_COUNT + 1] = {
    [MAP_BASE_COLOR] = "color",  [MAP_METALLIC_ROUGHNESS] = "metallic_roughness",
    [MAP_NORMAL] = "normal",     [MAP_OCCLUSION] = "occlusion",
    [MAP_EMISSIVE] = "emissive",
};

ClipOffsets clip_offsets(const ClipHeader *header) {
    ClipOffsets at = {.nodes = sizeof *header};
    at.tracks = cooked_align(at.nodes + (uint64_t)header->node_count * sizeof(ClipNode));
    at.times = cooked_align(at.tracks + (uint64_t)header->track_count * sizeof(ClipTrack));
    at.values = cooked_align(at.times + (uint64_t)header->time_count * sizeof(float));
    at.texts = cooked_align(at.values + (uint64_t)header->value_count * sizeof(float));
    at.end = at.texts + header->text_size;
    return at;
}

Material cooked_material_default(void) {
    Material material = material_default();
    material.metallic = 0;
    return material;
}
