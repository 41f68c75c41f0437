#include "scene/dress.h"

#include "scene/materials.h"

void dress_mesh(Scene *scene, uint32_t slot, DioAsset asset) {
    NodeDetails *details = &scene->details.items[slot];
    if (asset.id != 0) registry_add_use(scene->registry, asset);
    if (details->dress.id != 0) registry_drop_use(scene->registry, details->dress);
    details->dress = asset;
    Style *style = &scene->meshes.items[details->mesh].style;
    *style = asset.id != 0 ? *style | STYLE_DRESSED : *style & ~(Style)STYLE_DRESSED;
}

bool dress_meshes(Scene *scene, uint32_t root, DioAsset asset) {
    bool found = false;
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        if (scene->details.items[slot].mesh == NO_INDEX) continue;
        dress_mesh(scene, slot, asset);
        found = true;
    }
    return found;
}
