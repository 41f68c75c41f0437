#include "scene/placed_item.h"

#include "scene/materials.h"
#include "scene/model.h"

#include <stdlib.h>

enum { USUAL_EXTRAS = 512 }; // bytes; a level may have many thousands

PlacedItem *placed_item_add(Scene *scene, uint32_t slot, DioId id, DioNode root) {
    PlacedItem *item = malloc(sizeof *item);
    if (!item) return NULL;
    *item = (PlacedItem){.holders = 1,
                         .id = id,
                         .node = tree_node(&scene->tree, slot),
                         .root = root,
                         .unit = 1,
                         .arena.next_block_size = USUAL_EXTRAS};
    scene->details.items[slot].item = item;
    return item;
}

PlacedItem *placed_item_at(const Scene *scene, uint32_t slot) {
    PlacedItem *item = slot == NO_INDEX ? NULL : scene->details.items[slot].item;
    return item && tree_slot(&scene->tree, item->node) == slot ? item : NULL;
}

PlacedScene *placed_scene_at(const Scene *scene, uint32_t slot) {
    const PlacedItem *item = placed_item_at(scene, slot);
    return item ? item->scene : NULL;
}

const Extras *placed_extras(const Scene *scene, uint32_t slot) {
    const Extras *given = scene->details.items[slot].extras;
    return given ? given : model_extras(scene, slot);
}

bool placed_item_use_asset(Scene *scene, PlacedItem *item, DioAsset asset) {
    if (!ARRAY_PUSH(item->assets, asset)) return false;
    registry_add_use(scene->registry, asset);
    return true;
}

bool placed_item_use_material(PlacedItem *item, SharedMaterial *shared) {
    if (!ARRAY_PUSH(item->materials, shared)) return false;
    shared->holders++;
    return true;
}

void shared_material_drop(Scene *scene, SharedMaterial *shared) {
    if (--shared->holders > 0) return;
    CustomMaterial *material = materials_find(scene, shared->material);
    if (material) materials_remove(scene, material);
    free(shared);
}

void placed_item_drop(Scene *scene, PlacedItem *item) {
    if (--item->holders > 0) return;
    for (uint32_t i = 0; i < item->assets.count; i++)
        registry_drop_use(scene->registry, item->assets.items[i]);
    for (uint32_t i = 0; i < item->materials.count; i++)
        shared_material_drop(scene, item->materials.items[i]);
    if (item->scene) {
        registry_drop_use(scene->registry, item->scene->asset);
        free(item->scene->members.items);
    }
    free(item->scene);
    free(item->assets.items);
    free(item->materials.items);
    arena_release(&item->arena);
    free(item);
}
