// The public functions on custom materials, and on the styles of meshes.
#include "game/materials.h"

#include "core/options.h"
#include "game/kept_assets.h"
#include "scene/materials.h"

#include <string.h>

static const char *const alpha_names[] = {"inherit", "mask", "blend", "additive", NULL};

static const DioField material_fields[] = {
    FIELD(DioMaterialOptions, alpha, ENUM, "inherit", .choices = alpha_names,
          .help = "What the surface's alpha does. Inherit is as the mesh's own material has it."),
    FIELD(DioMaterialOptions, unlit, BOOL, "off",
          .help = "Shows its colour and emission as they are."),
    FIELD(DioMaterialOptions, double_sided, BOOL, "off", .help = "Draws back faces too."),
    FIELD(DioMaterialOptions, filter, ENUM, "auto", .choices = filter_names,
          .help = "For its own textures. Auto is the app's, or else linear."),
    FIELD(DioMaterialOptions, reach, FLOAT, "0", .max = 1e9,
          .help = "Metres that its vertex function may move a vertex, for culling."),
};
static const DioFieldTable material_table =
    FIELD_TABLE(DioMaterialOptions, dio_material_options, material_fields);

void dio_material_options_init(DioMaterialOptions *options, size_t size) {
    options_init(&material_table, options, size);
}

static void forget_shader(void *renderer, const Shader *shader) {
    renderer_forget_shader(renderer, shader);
}

static void free_unused_shaders(DioApp *app) {
    DioError left_for_next_time;
    if (window_make_current(app->window, &left_for_next_time))
        materials_sweep(&app->scene, forget_shader, app->renderer);
}

// NULL on failure.
static const Shader *compile(DioApp *app, const char *name, const char *source, DioError *error) {
    const Shader *shader = materials_shader(&app->scene, name, source, error);
    bool compiles = shader && window_make_current(app->window, error) &&
                    renderer_check_shader(app->renderer, shader, error);
    return compiles ? shader : NULL;
}

static DioMaterial create(DioApp *app, const char *name, const char *source, DioAsset file,
                          const DioMaterialOptions *options, DioError *error) {
    DioMaterialOptions checked;
    if (!options_read(&material_table, options, &checked, error)) return (DioMaterial){0};
    const Shader *shader = compile(app, name, source, error);
    DioMaterial material =
        shader ? materials_add(&app->scene, shader, file, &checked) : (DioMaterial){0};
    if (shader && material.id == 0) (void)error_no_memory(error);
    if (material.id == 0) free_unused_shaders(app);
    if (file.id != 0) app->assets->registry.file_changes++; // it is now one to watch
    return material;
}

static bool require_text(const char *text, const char *what, const char *function,
                         DioError *error) {
    return text || error_set(error, DIO_ERROR_ARGUMENT, "%s: the %s is NULL", function, what);
}

DioMaterial dio_material_create(DioApp *app, const char *name, const char *source,
                                const DioMaterialOptions *options, DioError *error) {
    DioError failure;
    DioMaterial material = {0};
    if (app_require(app, __func__, &failure) && require_text(source, "source", __func__, &failure))
        material = create(app, name ? name : "material", source, (DioAsset){0}, options, &failure);
    if (material.id == 0) app_report(app, &failure, error);
    return material;
}

static const char *read_source(DioApp *app, const char *name, DioAsset file, DioError *error) {
    size_t size = 0;
    const char *source = file.id != 0 ? dio_asset_bytes(app->assets, file, &size, error) : NULL;
    if (!source || strlen(source) == size) return source;
    error_format(error, DIO_ERROR_INVALID, "%s: it is UTF-16, or not text; save it as UTF-8", name);
    return NULL;
}

DioMaterial material_of_file(DioApp *app, const char *name, DioAsset file,
                             const DioMaterialOptions *options, DioError *error) {
    const char *source = read_source(app, name, file, error);
    return source ? create(app, name, source, file, options, error) : (DioMaterial){0};
}

DioMaterial dio_material_load(DioApp *app, const char *name, const DioMaterialOptions *options,
                              DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure) || !require_text(name, "name", __func__, &failure)) {
        app_report(app, &failure, error);
        return (DioMaterial){0};
    }
    app_hold(app);
    DioAsset file = kept_assets_load(app, name, DIO_ASSET_DATA, &failure);
    DioMaterial material = material_of_file(app, name, file, options, &failure);
    app_finish_call(app, material.id != 0, &failure, error);
    return material;
}

bool material_follow_file(DioApp *app, CustomMaterial *material, DioError *error) {
    const char *name = material->shader->name;
    const char *source = read_source(app, name, material->file, error);
    const Shader *shader = source ? compile(app, name, source, error) : NULL;
    bool done =
        shader && (materials_set_shader(&app->scene, material, shader) || error_no_memory(error));
    free_unused_shaders(app);
    return done;
}

void dio_material_destroy(DioApp *app, DioMaterial material) {
    CustomMaterial *found = app ? materials_find(&app->scene, material) : NULL;
    if (!found) return;
    materials_remove(&app->scene, found);
    free_unused_shaders(app);
}

static CustomMaterial *require_material(const DioApp *app, DioMaterial material,
                                        const char *function, DioError *error) {
    if (!app_require(app, function, error)) return NULL;
    CustomMaterial *found = materials_find(&app->scene, material);
    if (!found)
        error_format(error, DIO_ERROR_ARGUMENT, "%s: the material is null or destroyed", function);
    return found;
}

typedef struct Target {
    CustomMaterial *material;
    const ShaderUniform *uniform;
} Target;

static bool find_uniform(const DioApp *app, DioMaterial material, const char *name, Target *target,
                         const char *function, DioError *error) {
    target->material = require_material(app, material, function, error);
    if (!target->material || !require_text(name, "uniform's name", function, error)) return false;
    const Shader *shader = target->material->shader;
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        target->uniform = &shader->uniforms[i];
        if (strcmp(target->uniform->name + strlen(SHADER_PREFIX), name) == 0) return true;
    }
    char names[512] = "";
    for (uint32_t i = 0; i < shader->uniform_count; i++)
        text_list_append(names, sizeof names, shader->uniforms[i].name + strlen(SHADER_PREFIX));
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "%s: no uniform is called \"%s\"; its uniforms are: %s", shader->name, name,
                     names[0] ? names : "none");
}

static bool refuse_value(Target target, const char *given, DioError *error) {
    const ShaderUniform *uniform = target.uniform;
    char takes[32] = "an image";
    if (uniform->float_count > 0)
        text_format(takes, sizeof takes, "%u finite number%s", uniform->float_count,
                    uniform->float_count == 1 ? "" : "s");
    return error_set(error, DIO_ERROR_ARGUMENT, "%s: the uniform \"%s\" takes %s, and was given %s",
                     target.material->shader->name, uniform->name + strlen(SHADER_PREFIX), takes,
                     given);
}

static bool write_values(Target target, const float *values, int32_t count, DioError *error) {
    if (!values || count <= 0 || (uint32_t)count != target.uniform->float_count) {
        char given[16];
        text_format(given, sizeof given, "%d", values ? count : 0);
        return refuse_value(target, given, error);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) return refuse_value(target, "NaN or infinity", error);
    }
    memcpy(target.material->values + target.uniform->first, values, (size_t)count * sizeof *values);
    return true;
}

static bool set(DioApp *app, DioMaterial material, const char *uniform, const float *values,
                int32_t count, const char *function, DioError *error) {
    DioError failure;
    Target target;
    return (find_uniform(app, material, uniform, &target, function, &failure) &&
            write_values(target, values, count, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_material_set_floats(DioApp *app, DioMaterial material, const char *uniform,
                             const float *values, int32_t count, DioError *error) {
    return set(app, material, uniform, values, count, __func__, error);
}

bool dio_material_set_float(DioApp *app, DioMaterial material, const char *uniform, float value,
                            DioError *error) {
    return set(app, material, uniform, &value, 1, __func__, error);
}

bool dio_material_set_color(DioApp *app, DioMaterial material, const char *uniform, DioColor color,
                            DioError *error) {
    DioError failure;
    Target target;
    DioLinearColor linear = dio_color_to_linear(color);
    return (find_uniform(app, material, uniform, &target, __func__, &failure) &&
            (isfinite(color.a) || refuse_value(target, "NaN or infinity", &failure)) &&
            write_values(target, (float[]){linear.r, linear.g, linear.b, linear.a},
                         target.uniform->type == SHADER_VEC3 ? 3 : 4, &failure)) ||
           app_report(app, &failure, error);
}

static bool require_image(const DioApp *app, DioAsset image, const char *function,
                          DioError *error) {
    const AssetRevision *revision = assets_require_any(app->assets, image, function, error);
    if (revision && revision->content.type == DIO_ASSET_IMAGE) return true;
    if (revision) assets_wrong_type(revision, "an image", function, error);
    return false;
}

bool dio_material_set_texture(DioApp *app, DioMaterial material, const char *uniform,
                              DioAsset image, DioError *error) {
    DioError failure;
    Target target;
    if (!find_uniform(app, material, uniform, &target, __func__, &failure) ||
        (target.uniform->type != SHADER_TEXTURE && !refuse_value(target, "an image", &failure)) ||
        (image.id != 0 && !require_image(app, image, __func__, &failure))) {
        return app_report(app, &failure, error);
    }
    materials_set_texture(&app->scene, &target.material->textures[target.uniform->first], image);
    return true;
}

static bool restyle(DioApp *app, DioNode node, Style mask, Style bits, const char *function,
                    DioError *error) {
    DioError failure;
    uint32_t slot = app_require_slot(app, node, function, &failure);
    if (slot != NO_INDEX && materials_restyle(&app->scene, slot, mask, bits)) return true;
    if (slot != NO_INDEX) app_wrong_kind(app, slot, "a mesh, or above one", function, &failure);
    return app_report(app, &failure, error);
}

bool dio_node_set_material(DioApp *app, DioNode node, DioMaterial material, DioError *error) {
    DioError failure;
    const CustomMaterial *found =
        material.id != 0 ? require_material(app, material, __func__, &failure) : NULL;
    if (material.id != 0 && !found) return app_report(app, &failure, error);
    return restyle(app, node, STYLE_OF_MATERIAL, found ? materials_style(&app->scene, found) : 0,
                   __func__, error);
}

DioMaterial dio_node_material(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? (DioMaterial){0} : materials_first(&app->scene, slot);
}

bool dio_node_set_unlit(DioApp *app, DioNode node, bool on, DioError *error) {
    return restyle(app, node, STYLE_UNLIT, on ? STYLE_UNLIT : 0, __func__, error);
}

bool dio_node_set_cast_sun_shadow(DioApp *app, DioNode node, bool on, DioError *error) {
    return restyle(app, node, STYLE_NO_SHADOW, on ? 0 : STYLE_NO_SHADOW, __func__, error);
}
