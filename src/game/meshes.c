// The public functions that make meshes from arrays and solids.
#include "game/meshes.h"

#include "core/options.h"
#include "import/made/arrays.h"
#include "import/made/single.h"
#include "import/made/solids.h"
#include "scene/appearance.h"
#include "scene/model.h"

#include <string.h>

static const char *const alpha_mode_names[] = {"opaque", "mask", "blend", NULL};

#define FACTOR_HELP "A linear colour, as in glTF, which multiplies the tint."

static const DioField mesh_fields[] = {
    FIELD(DioMeshOptions, name, STRING, "",
          .help = "Of the asset and its nodes. Empty means Mesh, Box and so on."),
    FIELD(DioMeshOptions, tint, COLOR, "white",
          .help = "An sRGB colour, which multiplies the texture and the vertex colours."),
    FIELD(DioMeshOptions, factor.r, FLOAT, "1", .max = 1, .help = FACTOR_HELP),
    FIELD(DioMeshOptions, factor.g, FLOAT, "1", .max = 1, .help = FACTOR_HELP),
    FIELD(DioMeshOptions, factor.b, FLOAT, "1", .max = 1, .help = FACTOR_HELP),
    FIELD(DioMeshOptions, factor.a, FLOAT, "1", .max = 1, .help = FACTOR_HELP),
    FIELD(DioMeshOptions, uv_scale, FLOAT, "1", .min = 1e-9, .max = 1e9,
          .help = "How many times the textures repeat."),
    FIELD(DioMeshOptions, metallic, FLOAT, "0", .max = 1, .help = "1 is bare metal."),
    FIELD(DioMeshOptions, roughness, FLOAT, "0.8", .max = 1,
          .help = "0 is a mirror and 1 is matte."),
    FIELD(DioMeshOptions, emissive, COLOR, "black", .help = "The colour that it glows with."),
    FIELD(DioMeshOptions, emissive_strength, FLOAT, "1", .max = 1e9,
          .help = "Multiplies the emission, in linear light."),
    FIELD(DioMeshOptions, alpha_mode, ENUM, "opaque", .choices = alpha_mode_names,
          .help = "Opaque becomes blend if the tint's or the factor's alpha is below 1."),
    FIELD(DioMeshOptions, alpha_cutoff, FLOAT, "0.5", .max = 1,
          .help = "A mask leaves out what has less alpha than this."),
    FIELD(DioMeshOptions, double_sided, BOOL, "off", .help = "Draws the backs of triangles too."),
    FIELD(DioMeshOptions, unlit, BOOL, "off", .help = "Shows the colour as it is, without lights."),
    FIELD(DioMeshOptions, smooth, BOOL, "off",
          .help = "Gives arrays without normals smooth ones, across shared vertices."),
    FIELD(DioMeshOptions, segments, INT, "32", .min = 3, .max = 1024,
          .help = "Around a sphere, cylinder, cone or capsule."),
};
static const DioFieldTable mesh_table = FIELD_TABLE(DioMeshOptions, dio_mesh_options, mesh_fields);

void dio_mesh_options_init(DioMeshOptions *options, size_t size) {
    options_init(&mesh_table, options, size);
}

DioAsset meshes_register(DioAssets *assets, Prefab *prefab, const char *key, DioError *error) {
    DioAsset asset =
        prefab ? registry_add(&assets->registry, content_of_prefab(prefab), key) : (DioAsset){0};
    if (asset.id == 0) (void)error_no_memory(error);
    return asset;
}

uint32_t meshes_spawn_and_release(DioApp *app, DioAsset asset, DioError *error) {
    if (asset.id == 0) return NO_INDEX;
    DioNode model = dio_model_spawn(app, asset, NULL, error);
    dio_asset_release(app->assets, asset);
    return app_slot(app, model);
}

DioAsset meshes_give_asset(const DioAssets *assets, DioAsset asset, const DioError *failure,
                           DioError *callers_error) {
    if (asset.id == 0) assets_report(assets, failure, callers_error);
    return asset;
}

DioNode meshes_give_node(const DioApp *app, uint32_t slot, const DioError *failure,
                         DioError *callers_error) {
    if (slot != NO_INDEX) return tree_node(&app->scene.tree, slot);
    app_report(app, failure, callers_error);
    return (DioNode){0};
}

static Material material_of(const DioMeshOptions *options) {
    DioLinearColor tint = dio_color_to_linear(options->tint), factor = options->factor;
    DioLinearColor glow = dio_color_to_linear(options->emissive);
    Material material = material_default();
    material.base_color = (DioLinearColor){tint.r * factor.r, tint.g * factor.g, tint.b * factor.b,
                                           tint.a * factor.a};
    material.metallic = options->metallic;
    material.roughness = options->roughness;
    material.emissive = vec3_scale((DioVec3){glow.r, glow.g, glow.b}, options->emissive_strength);
    bool is_see_through = options->alpha_mode == DIO_ALPHA_OPAQUE && material.base_color.a < 1;
    material.alpha_mode = is_see_through ? DIO_ALPHA_BLEND : options->alpha_mode;
    material.alpha_cutoff = options->alpha_cutoff;
    material.double_sided = options->double_sided;
    material.unlit = options->unlit;
    return material;
}

static bool copy_pixels(const Image *image, const char *name, Arena *arena, Image *copy) {
    size_t size = (size_t)image->width * image->height * 4;
    uint8_t *pixels = arena_alloc(arena, size, 1);
    *copy =
        (Image){arena_copy_text(arena, name, strlen(name)), image->width, image->height, pixels};
    if (pixels) memcpy(pixels, image->pixels, size);
    return pixels && copy->name;
}

static bool copy_image(const DioAssets *assets, DioAsset asset, const char *option, Arena *arena,
                       Image *copy, DioError *error) {
    const AssetRevision *revision = assets_require_any(assets, asset, option, error);
    if (!revision) return false;
    if (revision->content.type != DIO_ASSET_IMAGE) {
        assets_wrong_type(revision, "an image", option, error);
        return false;
    }
    return copy_pixels(revision->content.images, revision->content.path, arena, copy) ||
           error_no_memory(error);
}

static bool add_textures(const DioAssets *assets, const DioMeshOptions *options, Prefab *prefab,
                         Material *material, DioError *error) {
    const struct {
        DioAsset image;
        MaterialMap map;
        const char *option;
    } wanted[] = {{options->texture, MAP_BASE_COLOR, "DioMeshOptions.texture"},
                  {options->normal_map, MAP_NORMAL, "DioMeshOptions.normal_map"}};
    Image *images = ARENA_NEW(&prefab->arena, Image, COUNT_OF(wanted));
    Texture *textures = ARENA_NEW(&prefab->arena, Texture, COUNT_OF(wanted));
    if (!images || !textures) return error_no_memory(error);
    prefab->images = images;
    prefab->textures = textures;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (wanted[i].image.id == 0) continue;
        uint32_t at = prefab->texture_count;
        if (!copy_image(assets, wanted[i].image, wanted[i].option, &prefab->arena, &images[at],
                        error)) {
            return false;
        }
        textures[at] = (Texture){.name = images[at].name, .image = at};
        TextureUse *use = &material->maps[wanted[i].map];
        use->texture = at;
        use->transform[0][0] = use->transform[1][1] = options->uv_scale;
        prefab->texture_count = prefab->image_count = at + 1;
    }
    return true;
}

static bool fill(const DioAssets *assets, Prefab *prefab, const DioMeshArrays *arrays,
                 const DioMeshOptions *options, DioError *error) {
    Mesh mesh;
    Material material = material_of(options);
    material.name = prefab->name;
    if (!mesh_from_arrays(&mesh, arrays, options->smooth, &prefab->arena, error) ||
        !add_textures(assets, options, prefab, &material, error)) {
        return false;
    }
    if (prefab->texture_count > 0 && !mesh.uvs[0]) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "there is a texture, but uvs is NULL; give each vertex its place in it");
    }
    return single_fill(prefab, &mesh, &material) || error_no_memory(error);
}

// It does not keep them loaded: an image that the game releases is no longer followed.
typedef struct MadeWith {
    DioAsset images[2]; // for each of the prefab's
} MadeWith;

static DioAsset register_textured(DioAssets *assets, Prefab *prefab, const DioMeshOptions *options,
                                  DioError *error) {
    MadeWith *with = ARENA_NEW(&prefab->arena, MadeWith, 1);
    if (!with) {
        prefab_destroy(prefab);
        return meshes_register(assets, NULL, NULL, error);
    }
    with->images[0] = options->texture;
    with->images[options->texture.id != 0] = options->normal_map;
    DioAsset asset = meshes_register(assets, prefab, NULL, error);
    if (asset.id != 0) registry_get(&assets->registry, asset)->caches[CACHE_MADE_WITH].data = with;
    return asset;
}

static void drop_lender(void *revision) { revision_drop(revision); }

// All but its images stay in its first revision, which each later one holds.
static bool copy_images_again(DioAssets *assets, AssetRevision *mesh, DioAsset image,
                              DioError *error) {
    MadeWith *with = mesh->caches[CACHE_MADE_WITH].data;
    AssetRevision *first = mesh->caches[CACHE_LENDER].data ? mesh->caches[CACHE_LENDER].data : mesh;
    Prefab *prefab = prefab_create(mesh->prefab->path);
    Image *images = prefab ? ARENA_NEW(&prefab->arena, Image, mesh->prefab->image_count) : NULL;
    bool copied = images != NULL;
    for (uint32_t i = 0; copied && i < mesh->prefab->image_count; i++) {
        const Image *from = with->images[i].id == image.id
                                ? registry_get(&assets->registry, image)->content.images
                                : &mesh->prefab->images[i];
        copied = copy_pixels(from, first->prefab->images[i].name, &prefab->arena, &images[i]);
    }
    if (!copied) {
        prefab_destroy(prefab);
        return error_no_memory(error);
    }
    Arena own = prefab->arena;
    *prefab = *first->prefab;
    prefab->arena = own;
    prefab->images = images;
    DioAsset asset = mesh->asset;
    revision_hold(first);
    if (!registry_replace(&assets->registry, asset, content_of_prefab(prefab))) {
        revision_drop(first);
        return error_no_memory(error);
    }
    AssetCache *caches = registry_get(&assets->registry, asset)->caches;
    caches[CACHE_LENDER] = (AssetCache){first, drop_lender};
    caches[CACHE_MADE_WITH].data = with;
    return true;
}

bool meshes_follow_image(DioAssets *assets, DioAsset image, DioError *error) {
    bool done = true;
    for (uint32_t slot = 0; slot < assets->registry.entries.count; slot++) {
        AssetRevision *mesh = assets->registry.entries.items[slot].current;
        const MadeWith *with = mesh ? mesh->caches[CACHE_MADE_WITH].data : NULL;
        if (with && (with->images[0].id == image.id || with->images[1].id == image.id))
            done &= copy_images_again(assets, mesh, image, error);
    }
    return done;
}

typedef struct Request {
    const char *function;
    const DioMeshOptions *options;
    const DioMeshArrays *arrays;
    const Solid *solid; // in place of the arrays
    const char *key;
} Request;

static DioAsset create(DioAssets *assets, Request request, DioError *error) {
    DioMeshOptions options;
    if (!assets) error_format(error, DIO_ERROR_ARGUMENT, "%s: assets is NULL", request.function);
    if (!assets || !options_read(&mesh_table, request.options, &options, error))
        return (DioAsset){0};
    const char *usual_name = request.solid ? solid_name(request.solid->kind) : "Mesh";
    Prefab *prefab = single_create(options.name && options.name[0] ? options.name : usual_name);
    Arena scratch = {0};
    DioMeshArrays built;
    bool has_memory =
        prefab && (!request.solid ||
                   solid_build(*request.solid, (uint32_t)options.segments, &scratch, &built));
    bool filled =
        has_memory ? fill(assets, prefab, request.solid ? &built : request.arrays, &options, error)
                   : error_no_memory(error);
    arena_release(&scratch);
    if (filled && prefab->image_count > 0)
        return register_textured(assets, prefab, &options, error);
    if (filled) return meshes_register(assets, prefab, request.key, error);
    prefab_destroy(prefab);
    error_prefix(error, request.function);
    return (DioAsset){0};
}

DioAsset dio_mesh_create(DioAssets *assets, const DioMeshArrays *arrays,
                         const DioMeshOptions *options, DioError *error) {
    DioError failure;
    DioAsset asset = create(assets, (Request){__func__, options, .arrays = arrays}, &failure);
    return meshes_give_asset(assets, asset, &failure, error);
}

DioNode dio_mesh_spawn(DioApp *app, const DioMeshArrays *arrays, const DioMeshOptions *options,
                       DioError *error) {
    DioError failure;
    uint32_t root = NO_INDEX;
    if (app_require(app, __func__, &failure)) {
        DioAsset asset =
            create(app->assets, (Request){__func__, options, .arrays = arrays}, &failure);
        root = meshes_spawn_and_release(app, asset, &failure);
    }
    return meshes_give_node(app, root, &failure, error);
}

static DioAsset create_solid(DioAssets *assets, Solid solid, const DioMeshOptions *options,
                             const char *function, DioError *error) {
    DioError failure;
    DioAsset asset = {0};
    if (solid_check(solid, function, &failure))
        asset = create(assets, (Request){function, options, .solid = &solid}, &failure);
    return meshes_give_asset(assets, asset, &failure, error);
}

static uint32_t spawn_unit_solid(DioApp *app, Solid unit, const char *function, DioError *error) {
    char key[64];
    text_format(key, sizeof key, "solid %d %a", unit.kind, unit.size.y);
    DioAsset asset = registry_load_again(&app->assets->registry, key);
    if (asset.id == 0)
        asset = create(app->assets, (Request){function, .solid = &unit, .key = key}, error);
    return meshes_spawn_and_release(app, asset, error);
}

static DioNode spawn_solid(DioApp *app, Solid solid, DioVec3 position, DioColor color,
                           const char *function, DioError *error) {
    DioError failure;
    bool is_sound =
        app_require(app, function, &failure) && solid_check(solid, function, &failure) &&
        color_check(color, function, &failure) &&
        (vec3_is_finite(position) ||
         error_set(&failure, DIO_ERROR_ARGUMENT, "%s: the position has NaN or infinity", function));
    Solid unit = {solid.kind, {1, 1, 1}};
    DioVec3 scale = solid.size;
    if (is_sound && solid.kind == SOLID_CAPSULE) { // whose ends must stay round
        unit.size.y = scale.y / scale.x;
        scale.y = scale.x;
    }
    uint32_t root = is_sound ? spawn_unit_solid(app, unit, function, &failure) : NO_INDEX;
    if (root != NO_INDEX) {
        NodeTree *tree = &app->scene.tree;
        uint32_t inner = tree->links[root].first_child;
        tree_set_position(tree, root, position);
        tree_set_scale(tree, inner, scale);
        appearance_set_tint(&app->scene, inner, color);
    }
    return meshes_give_node(app, root, &failure, error);
}

DioAsset dio_mesh_create_box(DioAssets *assets, DioVec3 size, const DioMeshOptions *options,
                             DioError *error) {
    return create_solid(assets, (Solid){SOLID_BOX, size}, options, __func__, error);
}

DioAsset dio_mesh_create_plane(DioAssets *assets, DioVec2 size, const DioMeshOptions *options,
                               DioError *error) {
    return create_solid(assets, (Solid){SOLID_PLANE, {size.x, 1, size.y}}, options, __func__,
                        error);
}

DioAsset dio_mesh_create_sphere(DioAssets *assets, float radius, const DioMeshOptions *options,
                                DioError *error) {
    return create_solid(assets, solid_round(SOLID_SPHERE, radius, 2 * radius), options, __func__,
                        error);
}

DioAsset dio_mesh_create_cylinder(DioAssets *assets, float radius, float height,
                                  const DioMeshOptions *options, DioError *error) {
    return create_solid(assets, solid_round(SOLID_CYLINDER, radius, height), options, __func__,
                        error);
}

DioAsset dio_mesh_create_cone(DioAssets *assets, float radius, float height,
                              const DioMeshOptions *options, DioError *error) {
    return create_solid(assets, solid_round(SOLID_CONE, radius, height), options, __func__, error);
}

DioAsset dio_mesh_create_capsule(DioAssets *assets, float radius, float height,
                                 const DioMeshOptions *options, DioError *error) {
    return create_solid(assets, solid_round(SOLID_CAPSULE, radius, height), options, __func__,
                        error);
}

DioNode dio_mesh_spawn_box(DioApp *app, DioVec3 position, DioVec3 size, DioColor color,
                           DioError *error) {
    return spawn_solid(app, (Solid){SOLID_BOX, size}, position, color, __func__, error);
}

DioNode dio_mesh_spawn_plane(DioApp *app, DioVec3 position, DioVec2 size, DioColor color,
                             DioError *error) {
    return spawn_solid(app, (Solid){SOLID_PLANE, {size.x, 1, size.y}}, position, color, __func__,
                       error);
}

DioNode dio_mesh_spawn_sphere(DioApp *app, DioVec3 position, float radius, DioColor color,
                              DioError *error) {
    return spawn_solid(app, solid_round(SOLID_SPHERE, radius, 2 * radius), position, color,
                       __func__, error);
}

DioNode dio_mesh_spawn_cylinder(DioApp *app, DioVec3 position, float radius, float height,
                                DioColor color, DioError *error) {
    return spawn_solid(app, solid_round(SOLID_CYLINDER, radius, height), position, color, __func__,
                       error);
}

DioNode dio_mesh_spawn_cone(DioApp *app, DioVec3 position, float radius, float height,
                            DioColor color, DioError *error) {
    return spawn_solid(app, solid_round(SOLID_CONE, radius, height), position, color, __func__,
                       error);
}

DioNode dio_mesh_spawn_capsule(DioApp *app, DioVec3 position, float radius, float height,
                               DioColor color, DioError *error) {
    return spawn_solid(app, solid_round(SOLID_CAPSULE, radius, height), position, color, __func__,
                       error);
}
