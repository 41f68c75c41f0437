#include "scene/scene.h"

#include "scene/blob_rules.h"
#include "scene/bodies3d.h"
#include "scene/effects.h"
#include "scene/label.h"
#include "scene/map.h"
#include "scene/materials.h"
#include "scene/model.h"
#include "scene/placed_item.h"
#include "scene/playback.h"
#include "scene/sprite.h"
#include "scene/swarm.h"

#include <stdlib.h>

static NodeDetails empty_details(uint32_t owner) {
    return (NodeDetails){.name = "",
                         .owner = owner,
                         .prefab_node = NO_INDEX,
                         .mesh = NO_INDEX,
                         .light = NO_INDEX,
                         .light2d = NO_INDEX,
                         .occluder = NO_INDEX,
                         .camera = NO_INDEX,
                         .flat = NO_INDEX,
                         .body = NO_INDEX,
                         .body_3d = NO_INDEX,
                         .blob_rule = NO_INDEX,
                         .stacking.parallax = {1, 1},
                         .tint = {1, 1, 1, 1},
                         .opacity = 1};
}

bool scene_init(Scene *scene, AssetRegistry *registry, JobPool *jobs) {
    *scene =
        (Scene){.registry = registry, .jobs = jobs, .ambience.levels[AMBIENT_BASE].color.a = 1};
    if (!tree_init(&scene->tree) || !ARRAY_PUSH(scene->details, empty_details(0))) return false;
    scene->details.items[WORLD_SLOT].name = "World";
    return true;
}

void scene_release(Scene *scene) {
    if (scene->details.count > 0) {
        scene_destroy_node(scene, WORLD_SLOT);
        free(scene->details.items[WORLD_SLOT].own_name);
    }
    bodies_release(scene);
    bodies3d_release(scene);
    effects_release(scene);
    labels_release(scene);
    maps_release(scene);
    store_release(scene);
    materials_release(scene);
    sprites_release(scene);
    tree_release(&scene->tree);
    free(scene->lights_2d.items);
    free(scene->occluders.items);
    free(scene->blob_rules.items);
    free(scene->undecided_models.items);
    free(scene->flats.items);
    order_release(&scene->order);
    free(scene->details.items);
    free(scene->meshes.items);
    free(scene->lights.items);
    free(scene->cameras.items);
    free(scene->awake_models.items);
    free(scene->doomed.items);
    *scene = (Scene){0};
}

uint32_t scene_add_node(Scene *scene, uint32_t parent, const Transform *local) {
    if (!ARRAY_RESERVE(scene->details, 1)) return NO_INDEX;
    uint32_t slot = tree_add(&scene->tree, parent, local);
    if (slot == NO_INDEX) return NO_INDEX;
    scene->details.count = scene->tree.handles.stamps.count;
    scene->details.items[slot] = empty_details(scene->owner);
    return slot;
}

// Fills the gap in a kind's array with its last item.
#define REMOVE_KIND(scene, array, kind, index)                                                     \
    do {                                                                                           \
        uint32_t gap = (index);                                                                    \
        if (gap == NO_INDEX) break;                                                                \
        (array).items[gap] = (array).items[--(array).count];                                       \
        (scene)->details.items[(array).items[gap].slot].kind = gap;                                \
    } while (0)

static void remove_leaf(Scene *scene, uint32_t slot) {
    NodeDetails *details = &scene->details.items[slot];
    REMOVE_KIND(scene, scene->meshes, mesh, details->mesh);
    REMOVE_KIND(scene, scene->lights, light, details->light);
    if (details->light2d != NO_INDEX) free(scene->lights_2d.items[details->light2d].shadow);
    REMOVE_KIND(scene, scene->lights_2d, light2d, details->light2d);
    if (details->occluder != NO_INDEX) free(scene->occluders.items[details->occluder].points);
    REMOVE_KIND(scene, scene->occluders, occluder, details->occluder);
    if (details->camera != NO_INDEX) free(scene->cameras.items[details->camera].boom);
    REMOVE_KIND(scene, scene->blob_rules, blob_rule, details->blob_rule);
    REMOVE_KIND(scene, scene->cameras, camera, details->camera);
    if (scene->tree.flags[slot] & NODE_HOLDS_FLAT) scene->order.is_stale = true;
    if (details->body != NO_INDEX) bodies_lose_node(scene, slot);
    if (details->body_3d != NO_INDEX) bodies3d_lose_node(scene, slot);
    if (details->effect) effect_remove(scene, details->effect);
    if (details->flat != NO_INDEX) flat_remove(scene, slot);
    if (details->map_node) map_lose_node(scene, slot);
    if (details->model) model_lose_node(scene, details->model, slot);
    if (details->item) placed_item_drop(scene, details->item);
    if (details->dress.id != 0) registry_drop_use(scene->registry, details->dress);
    free(details->own_name);
    *details = empty_details(0);
    tree_remove(&scene->tree, slot);
}

void scene_destroy_node(Scene *scene, uint32_t slot) {
    const NodeLinks *links = scene->tree.links;
    for (uint32_t at = slot;;) {
        while (links[at].first_child != NO_INDEX) at = links[at].first_child;
        if (at == slot) break;
        uint32_t parent = links[at].parent;
        remove_leaf(scene, at);
        at = parent;
    }
    if (slot != WORLD_SLOT) remove_leaf(scene, slot);
}

bool scene_rename_node(Scene *scene, uint32_t slot, const char *name) {
    char *copy = text_copy(name);
    if (!copy) return false;
    NodeDetails *details = &scene->details.items[slot];
    free(details->own_name);
    details->name = details->own_name = copy;
    return true;
}

void scene_settle_poses(Scene *scene, float blend) {
    if (scene->model_count > 0) playback_settle(scene, blend);
}

void scene_settle_nodes(Scene *scene, float blend) {
    if (scene->effects) scene->effects->blend = blend;
    order_follow_moves(scene);
    swarms_settle(scene);
    tree_resolve(&scene->tree, blend);
}
