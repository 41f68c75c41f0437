#include "game/reload/follow.h"

#include "game/materials.h"
#include "scene/label.h"
#include "scene/map.h"
#include "scene/model_swap.h"
#include "scene/sprite.h"
#include "scene/triangles.h"

static bool follow_sprite(Scene *scene, Sprite *sprite, const AssetRevision *current,
                          DioError *error) {
    bool is_behind = (sprite->asset.id == current->asset.id && sprite->revision != current) ||
                     (sprite->normal_map.id == current->asset.id && sprite->normals != current);
    SpriteImages images = {sprite->asset, sprite->normal_map};
    return !is_behind || sprite_set_image(scene, sprite, images, NULL, error);
}

static bool follow_label(Scene *scene, Flat *flat, DioAsset font, DioError *error) {
    DioTextOptions options = ((const Label *)flat->data)->options;
    return options.font.id != font.id || label_set_options(scene, flat, &options) ||
           error_no_memory(error);
}

static bool follow_node(DioApp *app, uint32_t slot, AssetRevision *current, DioError *error) {
    Scene *scene = &app->scene;
    const Model *model = model_at(scene, slot);
    if (model) return !model_is_behind(model, current) || follow_model(app, slot, error);
    const MapNode *part = map_node_at(scene, slot);
    if (part && part == &part->map->root) {
        return part->map->asset.id != current->asset.id || part->map->revision == current ||
               follow_map(app, slot, error);
    }
    Sprite *sprite = sprite_at(scene, slot);
    if (sprite) return follow_sprite(scene, sprite, current, error);
    Flat *flat = flat_at(scene, slot, NULL);
    if (flat && flat->kind == &triangles_kind) triangles_follow(flat, current);
    return !flat || flat->kind != &label_kind || follow_label(scene, flat, current->asset, error);
}

static bool follow_material(DioApp *app, CustomMaterial *material, DioAsset asset,
                            DioError *error) {
    for (int i = 0; i < SHADER_MOST_TEXTURES; i++) {
        if (material->textures[i].image.id == asset.id)
            materials_set_texture(&app->scene, &material->textures[i], asset);
    }
    return material->file.id != asset.id || material_follow_file(app, material, error);
}

void follow_asset(DioApp *app, DioAsset asset) {
    Scene *scene = &app->scene;
    DioError first, later;
    uint32_t failures = 0;
    // A factory may make and destroy nodes, and release or reload the asset.
    for (uint32_t slot = 0; slot < scene->details.count && !app->destroyed; slot++) {
        AssetRevision *current = registry_get(scene->registry, asset);
        if (current && handle_slot_is_live(&scene->tree.handles, slot))
            failures += !follow_node(app, slot, current, failures ? &later : &first);
    }
    Materials *materials = scene->materials;
    for (uint32_t slot = 0; materials && slot < materials->items.count; slot++) {
        if (!handle_slot_is_live(&materials->handles, slot)) continue;
        failures +=
            !follow_material(app, &materials->items.items[slot], asset, failures ? &later : &first);
    }
    if (failures > 0) app_report(app, &first, NULL);
}
