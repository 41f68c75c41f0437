// What an item or an override does to meshes: materials and plainer switches.
#include "game/scenes/spawn.h"

#include "core/color.h"
#include "core/hash.h"
#include "game/materials.h"
#include "game/scenes/json_value.h"
#include "scene/blob_rules.h"
#include "scene/dress.h"
#include "scene/materials.h"

#include <stdlib.h>

enum { MOST_UNIFORM_NUMBERS = 16 };

static bool set_numbers(DioApp *app, DioMaterial material, const char *name, Json value,
                        DioError *error) {
    if (json_kind(value) == JSON_KIND_TEXT) {
        DioColor color;
        return dio_color_parse(json_as_text(value).chars, &color, error) &&
               dio_material_set_color(app, material, name, color, error);
    }
    float numbers[MOST_UNIFORM_NUMBERS] = {0};
    bool is_array = json_kind(value) == JSON_KIND_ARRAY;
    uint32_t count = is_array ? json_count(value) : 1;
    if (is_array && count <= MOST_UNIFORM_NUMBERS) {
        json_as_floats(value, numbers, count);
    } else {
        numbers[0] = json_kind(value) == JSON_KIND_BOOLEAN ? (float)json_as_bool(value, false)
                                                           : json_as_float(value, 0);
    }
    return (!value.document->failed ||
            error_set(error, DIO_ERROR_INVALID,
                      "the uniform \"%s\" must be numbers, a colour or an image's path", name)) &&
           dio_material_set_floats(app, material, name, numbers, (int32_t)count, error);
}

static bool set_uniform(const Placing *placing, DioMaterial material, const Setting *uniform) {
    DioApp *app = placing->spawn->app;
    DioError error;
    if (uniform->file) {
        ScenePart *image = NULL;
        return placing_load(placing, uniform->file, &image) &&
               (!image || !app ||
                dio_material_set_texture(app, material, uniform->key, image->asset, &error) ||
                placing_refuse(placing, &error));
    }
    if (!app) return true;
    JsonDocument document;
    bool done = json_parse_value(&document, uniform->value, &placing->spawn->arena, &error) &&
                set_numbers(app, material, uniform->key, json_value(&document), &error);
    json_release(&document);
    return done || placing_refuse(placing, &error);
}

static uint64_t hash_material(const Settings *settings, const ScenePart *shader) {
    uint64_t hash = shader->asset.id;
    EACH_SETTING(setting, settings) {
        if (setting->section != SECTION_SHADER && setting->section != SECTION_UNIFORMS) continue;
        const char *text = setting->file ? setting->file->path : setting->value;
        hash = hash_bytes(hash, setting->key, strlen(setting->key));
        hash = hash_bytes(hash, text, setting->field ? setting->field->size : strlen(text));
    }
    return hash;
}

static bool create_material(const Placing *placing, const ScenePart *shader,
                            DioMaterial *material) {
    DioApp *app = placing->spawn->app;
    DioMaterialOptions options = dio_material_options();
    section_apply(placing->settings, SECTION_SHADER, &options);
    DioError error;
    if (app) {
        *material =
            material_of_file(app, shader->revision->content.path, shader->asset, &options, &error);
        if (material->id == 0) return placing_refuse(placing, &error);
    }
    EACH_SETTING(setting, placing->settings) {
        if (setting->section == SECTION_UNIFORMS && !set_uniform(placing, *material, setting))
            return false;
    }
    return true;
}

static bool style_of_shader(const Placing *placing, const ScenePart *shader, Style *style) {
    Spawn *spawn = placing->spawn;
    uint64_t hash = hash_material(placing->settings, shader);
    void **entry = catalogue_entry(&spawn->materials, &hash, sizeof hash);
    SharedMaterial *shared = entry ? *entry : NULL;
    if (entry && !shared && (shared = *entry = calloc(1, sizeof *shared))) {
        shared->holders = 1;
        if (!create_material(placing, shader, &shared->material)) return false;
    }
    if (!shared) return false;
    *style = materials_style(spawn->scene, materials_find(spawn->scene, shared->material));
    return placed_item_use_material(placing->placed, shared);
}

typedef struct Look {
    Style mask, bits;
    DioAsset dress;
} Look;

static bool add_material(const Placing *placing, const SceneFile *file, Look *look) {
    ScenePart *part = NULL;
    if (!placing_load(placing, file, &part)) return false;
    if (!part) return true;
    Style style = 0;
    if (file->type == DIO_ASSET_MODEL) {
        look->dress = part->asset;
    } else if (!style_of_shader(placing, part, &style)) {
        return false;
    }
    look->mask |= STYLE_OF_MATERIAL | STYLE_DRESSED;
    look->bits |= style;
    return true;
}

// Items that are the children of this one have looks of their own.
static void give_look(const Placing *placing, Look look) {
    Scene *scene = placing->spawn->scene;
    uint32_t top = placing->slot;
    for (uint32_t at = top; at != NO_INDEX;) {
        const PlacedItem *item = placed_item_at(scene, at);
        if (at != top && item && item->root.id == placing->placed->root.id) {
            at = tree_after_subtree(&scene->tree, at, top);
            continue;
        }
        const NodeDetails *details = &scene->details.items[at];
        if (details->mesh != NO_INDEX) {
            Style *style = &scene->meshes.items[details->mesh].style;
            *style = (*style & ~look.mask) | look.bits;
            if (look.mask & STYLE_DRESSED) dress_mesh(scene, at, look.dress);
        }
        at = tree_next(&scene->tree, at, top);
    }
}

// The ground and the rest stay as the level has them.
static bool set_blob(const Placing *placing, DioBlobCasting casting) {
    Scene *scene = placing->spawn->scene;
    if (!blob_rule_set(scene, placing->slot, placed_scene_at(scene, placing->slot), NULL))
        return false;
    scene->blob_rules.items[scene->details.items[placing->slot].blob_rule]
        .options.cast_ground_shadow = casting;
    return true;
}

bool placing_restyle(const Placing *placing) {
    DioSceneItemKind kind = placing->host.item->kind;
    if (kind != DIO_ITEM_MODEL && kind != DIO_ITEM_SCENE) return true;
    Look look = {0};
    bool has_shader = false;
    EACH_SETTING(at, placing->settings) {
        if (IS_ITEM_OPTION(at, unlit)) {
            look.mask |= STYLE_UNLIT;
            look.bits |= *(const bool *)at->value ? STYLE_UNLIT : 0;
        } else if (IS_ITEM_OPTION(at, cast_sun_shadow)) {
            look.mask |= STYLE_NO_SHADOW;
            look.bits |= *(const bool *)at->value ? 0 : STYLE_NO_SHADOW;
        } else if (IS_ITEM_OPTION(at, cast_ground_shadow)) {
            if (!set_blob(placing, *(const DioBlobCasting *)at->value)) return false;
        } else if (IS_ITEM_OPTION(at, material)) {
            has_shader = at->file->type == DIO_ASSET_DATA;
            if (!add_material(placing, at->file, &look)) return false;
        } else if (!has_shader &&
                   (at->section == SECTION_SHADER || at->section == SECTION_UNIFORMS) &&
                   !placing_report(placing, "option-idle",
                                   "\"%s\" does nothing unless its \"material\" is a shader",
                                   section_names[at->section])) {
            return false;
        }
    }
    if (look.mask != 0) give_look(placing, look);
    return true;
}
