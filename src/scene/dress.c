#include "scene/dress.h"

#include "scene/materials.h"

bool dress_meshes(Scene *scene, uint32_t root, DioAsset asset) {
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        NodeDetails *details = &scene->details.items[slot];
        if (details->mesh == NO_INDEX) continue;
        if (asset.id != 0) registry_add_use(scene->registry, asset);
        if (details->dress.id != 0) registry_drop_use(scene->registry, details->dress);
        details->dress = asset;
    }
    return materials_restyle(scene, root, STYLE_DRESSED, asset.id != 0 ? STYLE_DRESSED : 0);
}
