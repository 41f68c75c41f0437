#include "import/settings/advice.h"

#include "import/settings/steps.h"

enum { MANY_DRAWS_SAVED = 16, MANY_COLORS = 4 };

// Outside these a model's longest side is odd. A character has a narrower range than a level.
#define LEAST_METRES 0.02f
#define MOST_METRES 1000.0f
#define MOST_SKINNED_METRES 50.0f
#define LEAST_PIXELS 8.0f
#define MOST_PIXELS 16384.0f
#define USUAL_PIXELS 100.0f

static DioBounds placed_bounds(DioBounds bounds, const Affine *matrix) {
    DioVec3 center = affine_point(matrix, bounds_center(bounds));
    DioVec3 half = affine_half_size(matrix, bounds_half_size(bounds));
    return (DioBounds){vec3_sub(center, half), vec3_add(center, half)};
}

// A skinned mesh is taken to follow one of its joints, as it does in its bind pose.
static float longest_side(const Prefab *prefab, const Affine *matrices) {
    DioBounds all = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        if (node->shape == NO_INDEX) continue;
        const Shape *shape = &prefab->shapes[node->shape];
        DioBounds rigid = BOUNDS_EMPTY;
        for (uint32_t p = 0; p < shape->part_count; p++) {
            const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[p]].mesh];
            if (node->skin == NO_INDEX || !mesh->joints) {
                rigid = bounds_union(rigid, mesh->bounds);
                continue;
            }
            const Skin *skin = &prefab->skins[node->skin];
            Affine bound = affine_multiply(&matrices[skin->joints[mesh->joints[0]]],
                                           &skin->inverse_binds[mesh->joints[0]]);
            all = bounds_union(all, placed_bounds(mesh->bounds, &bound));
        }
        for (uint32_t copy = 0; !bounds_is_empty(rigid) && copy < copy_count_of(node); copy++) {
            Affine placement = placement_of_copy(node, &matrices[i], copy);
            all = bounds_union(all, placed_bounds(rigid, &placement));
        }
    }
    DioVec3 size = vec3_sub(all.max, all.min);
    return bounds_is_empty(all) ? 0 : float_max(size.x, float_max(size.y, size.z));
}

static void advise_on_scale(const Prefab *prefab, float side, bool in_pixels, Notes *notes) {
    float most_metres = prefab->skin_count > 0 ? MOST_SKINNED_METRES : MOST_METRES;
    float shown = side * prefab->scale;
    bool is_tiny = shown < (in_pixels ? LEAST_PIXELS : LEAST_METRES);
    if (!(side > 0 && isfinite(shown)) ||
        (!is_tiny && shown <= (in_pixels ? MOST_PIXELS : most_metres)))
        return;
    // Between metres and another unit, the factor is mostly a power of ten.
    double fitting = in_pixels ? USUAL_PIXELS / side : pow(10, -round(log10((double)side)));
    const char *unit = in_pixels ? "pixels" : "metres";
    notes_add(
        notes, is_tiny ? "model-tiny" : "model-huge",
        "it is %.3g %s long, which is %s; the import setting scale=%.3g would make it %.3g %s",
        shown, unit, is_tiny ? "tiny" : "huge", fitting, side * fitting, unit);
}

// Copies of one part are drawn together already.
static void advise_on_static(const Prefab *prefab, Arena *scratch, Notes *notes) {
    const bool *is_static = static_nodes_find(prefab, scratch);
    bool *has_part = ARENA_NEW(scratch, bool, prefab->part_count);
    bool *has_material = ARENA_NEW(scratch, bool, prefab->material_count);
    if (!is_static || !has_part || !has_material) {
        notes->out_of_memory = true;
        return;
    }
    uint32_t parts = 0, materials = 0;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        const Shape *shape = is_static[i] ? &prefab->shapes[prefab->nodes[i].shape] : NULL;
        for (uint32_t p = 0; shape && p < shape->part_count; p++) {
            uint32_t part = shape->parts[p], material = prefab->parts[part].material;
            parts += !has_part[part];
            materials += !has_material[material];
            has_part[part] = has_material[material] = true;
        }
    }
    if (parts < materials + MANY_DRAWS_SAVED) return;
    notes_add(notes, "many-static-meshes",
              "%u meshes that no clip moves take a draw call each; the import setting merge_static "
              "joins them by material, into %u",
              parts, materials);
}

static void advise_on_palette(const Prefab *prefab, Notes *notes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < prefab->material_count; i++)
        count += material_is_flat(&prefab->materials[i]);
    if (count < MANY_COLORS) return;
    notes_add(
        notes, "many-flat-colors",
        "%u materials are flat colours, and each takes its own draw calls; the import setting "
        "palette puts them in one strip",
        count);
}

void settings_advise(const Prefab *prefab, const DioImportSettings *settings, bool units_are_pixels,
                     Notes *notes) {
    Arena scratch = {0};
    const Affine *matrices = rest_matrices_make(prefab, &scratch);
    notes->out_of_memory |= !matrices;
    if (matrices) advise_on_scale(prefab, longest_side(prefab, matrices), units_are_pixels, notes);
    if (!settings->merge_static) advise_on_static(prefab, &scratch, notes);
    if (!settings->palette) advise_on_palette(prefab, notes);
    arena_release(&scratch);
}
