#include "game/effects/files.h"

#include "game/kept_assets.h"
#include "game/loading/load.h"
#include "import/effect/effect.h"
#include "scene/materials.h"

static DioAsset load_beside(DioAssets *assets, const Effect *effect, const EmitterFile *file,
                            DioError *error) {
    Arena scratch = {0};
    Notes notes = {.arena = &scratch};
    char found[PATH_CAPACITY];
    bool was_read = false;
    DioAsset asset = {0};
    if (effect_find_file(effect, assets->files, *file->text, found, &notes, error))
        asset = assets_load_at(assets, found, file->type, &was_read, error);
    for (uint32_t i = 0; was_read && i < notes.count; i++) {
        log_write(&assets->log, DIO_LOG_NOTE, "%s: %s [%s]", effect->path, notes.items[i].message,
                  notes.items[i].code);
    }
    arena_release(&scratch);
    if (was_read) assets_log_notes(assets, asset);
    return asset;
}

// With a use of it; null on failure. Only an app keeps it for later.
static DioAsset use_file(const FileSource *source, const Effect *effect, const EmitterFile *file,
                         DioError *error) {
    DioAssets *assets = source->assets;
    bool is_beside = effect->path && !names_find(assets, *file->text);
    DioLoadOptions options = dio_load_options();
    options.type = file->type;
    DioAsset asset = is_beside     ? load_beside(assets, effect, file, error)
                     : source->app ? kept_assets_load(source->app, *file->text, file->type, error)
                                   : dio_asset_load(assets, *file->text, &options, error);
    const AssetRevision *revision = registry_get(&assets->registry, asset);
    if (!revision) {
        error_prefix(error, file->key);
        return (DioAsset){0};
    }
    bool is_usable = revision->content.type == file->type;
    if (!is_usable) assets_wrong_type(revision, asset_types[file->type].noun, file->key, error);
    if (is_usable && is_beside && source->app)
        is_usable = kept_assets_add(source->app, asset) || error_no_memory(error);
    if (is_usable) registry_add_use(&assets->registry, asset);
    if (is_beside || !source->app) dio_asset_release(assets, asset);
    return is_usable ? asset : (DioAsset){0};
}

static DioAsset *place_of(EmitterFiles *files, const DioEmitterOptions *options,
                          const char *const *text) {
    for (int i = 0; i < DIO_MAX_EMITTER_ITEMS; i++) {
        if (text == &options->clip_files.items[i]) return &files->clip_files[i];
        if (text == &options->uniforms.items[i].image) return &files->textures[i];
    }
    return text == &options->image            ? &files->image
           : text == &options->model          ? &files->model
           : text == &options->model_material ? &files->model_material
           : text == &options->shape_model    ? &files->shape_model
                                              : &files->shader;
}

static int32_t floats_in(const Shader *shader, const char *name) {
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const ShaderUniform *uniform = &shader->uniforms[i];
        if (strcmp(uniform->name + strlen(SHADER_PREFIX), name) == 0)
            return uniform->float_count > 4 ? 4 : (int32_t)uniform->float_count;
    }
    return 4;
}

static bool make_material(DioApp *app, const DioEmitterOptions *options, EmitterFiles *files,
                          DioError *error) {
    const AssetContent *file = &registry_get(&app->assets->registry, files->shader)->content;
    const Bytes *source = file->data;
    if (strlen((const char *)source->data) != source->size) {
        return error_set(error, DIO_ERROR_INVALID,
                         "%s: it is UTF-16, or not text; save it as UTF-8", file->path);
    }
    DioMaterialOptions wanted = dio_material_options();
    wanted.alpha = options->material_alpha;
    wanted.filter = options->filter;
    files->material =
        dio_material_create(app, file->path, (const char *)source->data, &wanted, error);
    bool made = files->material.id != 0;
    for (int32_t i = 0; made && i < options->uniforms.count; i++) {
        const DioEmitterUniform *given = &options->uniforms.items[i];
        if (!option_is_given(given->name)) continue;
        int32_t count =
            floats_in(materials_find(&app->scene, files->material)->shader, given->name);
        made = count == 0 || option_is_given(given->image)
                   ? dio_material_set_texture(app, files->material, given->name, files->textures[i],
                                              error)
                   : dio_material_set_floats(
                         app, files->material, given->name,
                         (const float[]){given->x, given->y, given->z, given->w}, count, error);
    }
    return made;
}

static bool require_model(DioAsset model, bool is_needed, const char *cause, DioError *error) {
    return !is_needed || model.id != 0 ||
           error_set(error, DIO_ERROR_INVALID, "%s, but no model is given; set \"model\"", cause);
}

bool emitter_files_load(void *context, const Effect *effect, uint32_t index, EmitterFiles *files,
                        DioError *error) {
    const FileSource *source = context;
    DioEmitterOptions *options = &effect->emitters[index].options;
    EmitterFile named[MOST_EMITTER_FILES];
    for (uint32_t i = 0, count = emitter_list_files(options, named); i < count; i++) {
        if (!named[i].is_used) continue;
        DioError failure;
        DioAsset asset = use_file(source, effect, &named[i], &failure);
        *place_of(files, options, named[i].text) = asset;
        if (asset.id != 0) continue;
        if (named[i].type != DIO_ASSET_IMAGE || failure.code != DIO_ERROR_NOT_FOUND) {
            *error = failure;
            return false;
        }
        log_write(&source->assets->log, DIO_LOG_NOTE,
                  "%s: emitters[%u]: %s. It is drawn without that image [image-missing]",
                  effect->path ? effect->path : "effect", index, failure.message);
    }
    bool is_mesh = options->shape == DIO_EMIT_MESH;
    if (is_mesh && files->shape_model.id == 0 && files->model.id != 0) {
        files->shape_model = files->model;
        registry_add_use(&source->assets->registry, files->model);
    }
    return require_model(files->shape_model, is_mesh, "its shape is a mesh", error) &&
           require_model(files->model, options->draw == DIO_DRAW_MODEL, "it draws models", error) &&
           (files->shader.id == 0 || !source->app ||
            make_material(source->app, options, files, error));
}
