// One item's node, with its options and overrides.
#include "game/scenes/spawn.h"

#include "core/sort.h"
#include "game/factories.h"
#include "scene/appearance.h"
#include "scene/camera.h"
#include "scene/light.h"
#include "scene/model.h"
#include "scene/playback.h"
#include "scene/pose_mix.h"

DioModelOptions model_options_for(const Item *item, const DioModelOptions *inherited) {
    DioModelOptions options = *inherited;
    options.scale = 1;
    options.size = 0;
    options.space = DIO_SPACE_3D;
    section_apply(&item->settings, SECTION_MODEL, &options);
    return options;
}

static bool list_fresh(Spawn *spawn, uint32_t top) {
    const NodeTree *tree = &spawn->scene->tree;
    for (uint32_t at = top; at != NO_INDEX; at = tree_next(tree, at, top)) {
        if (!ARRAY_PUSH(spawn->fresh, tree_node(tree, at))) return false;
    }
    return true;
}

static bool add_model(Placing *placing, const DioModelOptions *inherited) {
    Scene *scene = placing->spawn->scene;
    DioModelOptions options = model_options_for(placing->host.item, inherited);
    if (!model_spawn_into(scene, placing->slot, placing->host.part->asset, &options)) {
        placing->slot = NO_INDEX;
        return false;
    }
    placing->placed->unit = scene->tree.locals[placing->slot].scale.x;
    Model *model = model_at(scene, placing->slot);
    // Joints have no nodes until they are asked for, and these must be among the fresh ones.
    for (const Override *each = placing->host.item->overrides; each; each = each->next) {
        uint32_t target = host_find_target(&placing->host, each->target);
        if (target != NO_INDEX && model_make_node(scene, model, target) == NO_INDEX) return false;
    }
    return factories_prepare_model(scene, model);
}

static bool add_light(const Placing *placing, uint32_t parent) {
    Scene *scene = placing->spawn->scene;
    DioLightOptions options = dio_light_options();
    DioLightType type = (DioLightType)(placing->host.item->kind - DIO_ITEM_DIRECTIONAL_LIGHT);
    if (!light_add(scene, placing->slot, type, &options)) return false;
    const PlacedItem *above = placed_item_at(scene, parent);
    bool is_at_top = id_is_null(placing->host.item->parent->id);
    scene->lights.items[scene->details.items[placing->slot].light].range_scaler =
        is_at_top ? above->node : above->root;
    return true;
}

static bool add_contents(Placing *placing, uint32_t parent, const DioModelOptions *inherited) {
    DioSceneItemKind kind = placing->host.item->kind;
    if (kind == DIO_ITEM_MODEL && placing->host.part) return add_model(placing, inherited);
    if (kind >= DIO_ITEM_DIRECTIONAL_LIGHT) return !inherited->lights || add_light(placing, parent);
    if (kind != DIO_ITEM_CAMERA) return true;
    DioCameraOptions camera = dio_camera_options();
    return camera_add(placing->spawn->scene, placing->slot, &camera);
}

bool placing_create(Placing *placing, uint32_t parent, const DioModelOptions *inherited) {
    Scene *scene = placing->spawn->scene;
    const Item *item = placing->host.item;
    ScenePart *part = NULL;
    if (item->file && !placing_load(placing, item->file, &part)) return false;
    if (part && item->kind == DIO_ITEM_EFFECT && !placing_create_effect(placing)) return false;
    if (placing->slot != NO_INDEX) {
        tree_set_parent(&scene->tree, placing->slot, parent);
    } else {
        placing->slot = scene_add_node(scene, parent, &TRANSFORM_IDENTITY);
        if (placing->slot == NO_INDEX) return false;
    }
    scene->details.items[placing->slot].owner = scene->details.items[parent].owner;
    placing->placed = placed_item_add(scene, placing->slot, item->id, (DioNode){0});
    return placing->placed && add_contents(placing, parent, inherited) &&
           list_fresh(placing->spawn, placing->slot);
}

bool placing_position(const Placing *placing) {
    Scene *scene = placing->spawn->scene;
    const Item *item = placing->host.item;
    Transform local = TRANSFORM_IDENTITY;
    settings_transform(&item->settings, &local);
    tree_set_position(&scene->tree, placing->slot, local.position);
    tree_set_rotation(&scene->tree, placing->slot, local.rotation);
    tree_set_scale(&scene->tree, placing->slot, vec3_scale(local.scale, placing->placed->unit));
    tree_snap(&scene->tree, placing->slot);
    return (!item->name[0] && item->kind == DIO_ITEM_MODEL &&
            !scene->details.items[placing->slot].own_name) ||
           scene_rename_node(scene, placing->slot, item->name);
}

static bool target_shows_nothing(const Placing *placing) {
    const Prefab *prefab = part_prefab(placing->host.part);
    if (!prefab || placing->target == NO_INDEX) return false;
    for (uint32_t i = placing->target; i < prefab->nodes[placing->target].subtree_end; i++) {
        if (prefab->nodes[i].shape != NO_INDEX || prefab->nodes[i].light != NO_INDEX) return false;
    }
    return true;
}

static bool check_looks(const Placing *placing) {
    EACH_SETTING(at, placing->settings) {
        bool is_a_look = IS_ITEM_OPTION(at, visible) || IS_ITEM_OPTION(at, tint) ||
                         IS_ITEM_OPTION(at, opacity) || IS_ITEM_OPTION(at, unlit) ||
                         IS_ITEM_OPTION(at, material);
        if (!is_a_look) continue;
        return !target_shows_nothing(placing) ||
               placing_report(placing, "option-idle",
                              "it shows nothing, so \"%s\" changes nothing of the model; if "
                              "merge_static took its mesh, give the object a custom property",
                              at->key);
    }
    return true;
}

bool placing_check_settings(const Placing *placing) {
    Subject subject = host_subject(&placing->host, placing->target);
    EACH_SETTING(setting, placing->settings) {
        if ((!setting->field && section_has_table(setting->section)) ||
            subject_takes(subject, setting->section, setting->field))
            continue;
        char name[256];
        setting_name(setting, name, sizeof name);
        if (!placing_report(placing, "option-idle", "it takes no \"%s\", so that does nothing",
                            name))
            return false;
    }
    return check_looks(placing);
}

bool placing_report_orphan(const Placing *placing) {
    const Item *item = placing->host.item;
    if (item->kind != DIO_ITEM_MODEL && item->kind != DIO_ITEM_EFFECT) {
        return placing_report(placing, "override-orphan", "%s",
                              "only a model or an effect takes overrides; remove this one");
    }
    return !placing->host.part || // the broken reference says it all
           placing_report(placing, "override-orphan",
                          "%s does not have it, so the override is kept but not used; give it "
                          "another target, or remove it",
                          placing->host.part->revision->content.path);
}

static bool has_section(const Settings *settings, Section section) {
    for (const Setting *option = settings->options; option; option = option->next) {
        if (option->section == section) return true;
    }
    return false;
}

static bool apply_light(const Placing *placing) {
    Scene *scene = placing->spawn->scene;
    uint32_t index = scene->details.items[placing->slot].light;
    if (index == NO_INDEX || !has_section(placing->settings, SECTION_LIGHT)) return true;
    Light *light = &scene->lights.items[index];
    DioLightOptions options = light->options, checked;
    section_apply(placing->settings, SECTION_LIGHT, &options);
    DioError error;
    if (!light_options_read(&options, &checked, &error)) return placing_refuse(placing, &error);
    bool may_cast = !checked.cast_shadows || light->type == DIO_LIGHT_DIRECTIONAL;
    checked.cast_shadows &= may_cast;
    light_set(light, &checked);
    return may_cast || placing_report(placing, "option-idle", "%s",
                                      "light.cast_shadows is only for a directional light");
}

static bool apply_camera(const Placing *placing) {
    Camera *camera = camera_at(placing->spawn->scene, placing->slot);
    if (!camera || !has_section(placing->settings, SECTION_CAMERA)) return true;
    DioCameraOptions options = camera->options, checked;
    section_apply(placing->settings, SECTION_CAMERA, &options);
    DioError error;
    if (!camera_options_read(&options, &checked, &error)) return placing_refuse(placing, &error);
    camera->options = checked;
    camera->previous_zoom = checked.zoom;
    return true;
}

// Without a clip, the options of one are about the prefab's own.
static bool apply_clip(const Placing *placing) {
    const Prefab *prefab = part_prefab(placing->host.part);
    if (!prefab || !settings_play(placing->settings)) return true;
    const Setting *clip = settings_find(placing->settings, SECTION_NODE, "clip");
    if (!clip && prefab->clip_count == 0)
        return placing_report(placing, "option-idle", "%s has no clip to play", prefab->path);
    ItemOptions options = item_options_of(placing->settings);
    uint32_t index = clip ? host_find_clip(&placing->host, clip) : prefab->player_clip;
    if (index == NO_INDEX) {
        return placing_report(placing, "clip-orphan",
                              "%s has no clip \"%s\"; choose another, or clear it", prefab->path,
                              options.clip);
    }
    Scene *scene = placing->spawn->scene;
    ModelPart part = model_part_at(scene, placing->slot);
    DioClipOptions play = dio_clip_options();
    play.loop = options.loop;
    play.speed = options.speed;
    DioError error;
    if (!playback_play(scene, part, prefab->clips[index].name, &play, &error))
        return placing_refuse(placing, &error);
    ClipPlayer *player = pose_mix_find_player(part.model, part.subtree);
    if (options.time > 0) playback_seek(scene, part.model, player, options.time);
    player->head.paused = !options.playing;
    return true;
}

static void apply_node_options(const Placing *placing) {
    Scene *scene = placing->spawn->scene;
    uint32_t slot = placing->slot;
    for (const Setting *at = placing->settings->options; at; at = at->next) {
        const void *value = at->value;
        if (IS_ITEM_OPTION(at, visible)) tree_set_hidden(&scene->tree, slot, !*(const bool *)value);
        if (IS_ITEM_OPTION(at, visibility_layer))
            tree_set_layer(&scene->tree, slot, (int8_t) * (const int32_t *)value);
        if (IS_ITEM_OPTION(at, tint)) appearance_set_tint(scene, slot, *(const DioColor *)value);
        if (IS_ITEM_OPTION(at, opacity)) appearance_set_opacity(scene, slot, *(const float *)value);
    }
}

static bool apply_properties(const Placing *placing) {
    Scene *scene = placing->spawn->scene;
    // The root of a scene has had them with the scene's own.
    return placed_scene_at(scene, placing->slot) ||
           placed_item_give_properties(scene, placing->placed, placing->slot, placing->settings,
                                       model_extras(scene, placing->slot));
}

static bool apply_settings(const Placing *placing) {
    apply_node_options(placing);
    return placing_check_settings(placing) && apply_light(placing) && apply_camera(placing) &&
           placing_restyle(placing) && apply_properties(placing);
}

static bool apply_override(Placing *placing, bool is_new) {
    Scene *scene = placing->spawn->scene;
    Model *model = model_at(scene, tree_slot(&scene->tree, placing->placed->node));
    bool has_node = model->nodes[placing->target].id != 0;
    placing->slot = has_node ? model_part_slot(scene, model, placing->target)
                             : model_make_node(scene, model, placing->target);
    if (placing->slot == NO_INDEX) return has_node; // the game has destroyed it
    bool plays = is_new || !pose_mix_find_player(model, placing->target);
    if (plays && !apply_clip(placing)) return false;
    NodeTree *tree = &scene->tree;
    Transform local = tree->locals[placing->slot];
    if (settings_transform(placing->settings, &local)) {
        tree_set_position(tree, placing->slot, local.position);
        tree_set_rotation(tree, placing->slot, local.rotation);
        tree_set_scale(tree, placing->slot, local.scale);
        tree_snap(tree, placing->slot);
    }
    return apply_settings(placing);
}

// From the top of the model down, so that a node's own material wins over its parent's.
static bool apply_overrides(const Placing *item, bool is_new) {
    uint32_t count = 0, found = 0;
    for (const Override *each = item->host.item->overrides; each; each = each->next) count++;
    if (count == 0 || item->host.item->kind == DIO_ITEM_EFFECT) return true;
    Arena scratch = {0};
    Placing *placings = ARENA_NEW(&scratch, Placing, count);
    SortItem *order = ARENA_NEW(&scratch, SortItem, 2 * (size_t)count);
    bool done = placings && order;
    uint32_t index = 0;
    for (const Override *each = item->host.item->overrides; each && done; each = each->next) {
        Placing *placing = &placings[index];
        *placing = *item;
        placing->settings = &each->settings;
        placing->override = (int32_t)index;
        placing->target_name = each->target.path;
        placing->target = host_find_target(&item->host, each->target);
        if (placing->target == NO_INDEX) done = placing_report_orphan(placing);
        if (placing->target != NO_INDEX) order[found++] = (SortItem){placing->target, index};
        index++;
    }
    if (done) sort_items(order, order + count, found);
    for (uint32_t i = 0; i < found && done; i++)
        done = apply_override(&placings[order[i].value], is_new);
    arena_release(&scratch);
    return done;
}

bool placing_apply(const Placing *placing) {
    return apply_clip(placing) && apply_settings(placing) && apply_overrides(placing, true);
}

bool placing_apply_again(const Placing *placing) {
    const Model *model = model_at(placing->spawn->scene, placing->slot);
    return (model->player.program || apply_clip(placing)) && placing_restyle(placing) &&
           apply_properties(placing) && apply_overrides(placing, false);
}
