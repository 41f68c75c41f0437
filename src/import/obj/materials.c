// The model's materials: their definitions, their image files, and what the game may read of them.
#include "import/extras_builder.h"
#include "import/obj/shading.h"
#include "import/placeholder.h"

#include <string.h>

typedef struct Finder {
    const Library *library;
    TextureSet *set;
    KeyTable found; // by the MTL's path and the name in it: the image, or MISSING
} Finder;

#define MISSING (NO_INDEX - 1)

// Where else people keep an image that is not where its MTL says.
static bool guess_path(const Finder *finder, const char *mtl, const char *file, char *found) {
    Import *import = finder->set->import;
    Files files = import->request->files;
    char in_folder[PATH_CAPACITY];
    text_format(in_folder, sizeof in_folder, "textures/%s", path_file_name(file));
    const Reference guesses[] = {{import->request->path, file, REFERENCE_URI, files},
                                 {mtl, path_file_name(file), REFERENCE_URI, files},
                                 {mtl, in_folder, REFERENCE_URI, files}};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        DioError cause;
        if (path_resolve(guesses[i], found, &import->notes, &cause)) return true;
        if (!texture_set_check(finder->set, cause.code != DIO_ERROR_MEMORY)) break;
    }
    return false;
}

static uint32_t find_file(const Finder *finder, const char *mtl, const MtlMap *map) {
    char found[PATH_CAPACITY];
    DioError cause;
    Reference reference = {mtl, map->file, REFERENCE_URI, finder->set->import->request->files};
    if (path_resolve(reference, found, &finder->set->import->notes, &cause)) {
        return texture_set_add_file(finder->set, found);
    }
    if (!texture_set_check(finder->set, cause.code != DIO_ERROR_MEMORY)) return MISSING;
    if (cause.code == DIO_ERROR_NOT_FOUND && guess_path(finder, mtl, map->file, found)) {
        mtl_note(finder->library, mtl, map->line, "path-guessed",
                 "\"%s\" was not at that path, so \"%s\" is used; correct the path", map->file,
                 found);
        return texture_set_add_file(finder->set, found);
    }
    mtl_note(finder->library, mtl, map->line, "image-missing", "%s. " PLACEHOLDER_REMARK,
             cause.message);
    return MISSING;
}

static void find_image(Finder *finder, const char *mtl, MtlMap *map) {
    const char *key = arena_format(finder->found.arena, "%s\n%s", mtl, map->file);
    uint32_t *image = key ? key_table_value(&finder->found, key, strlen(key)) : NULL;
    texture_set_check(finder->set, image);
    if (!image) return;
    if (*image == NO_INDEX) *image = find_file(finder, mtl, map);
    map->image = *image == MISSING ? NO_INDEX : *image;
}

// Exporters often repeat map_Kd as map_Ka, which loses nothing.
static void drop_ambient_map(const Library *library, MtlMaterial *material) {
    MtlMap *ambient = &material->maps[MTL_KA];
    const char *diffuse = material->maps[MTL_KD].file;
    if (ambient->file && (!diffuse || strcmp(ambient->file, diffuse) != 0)) {
        mtl_note(library, material->path, ambient->line, "statement-ignored", "%s",
                 "map_Ka is not supported; for a colour texture, use map_Kd");
    }
    ambient->file = NULL;
}

// A map_d that only repeats map_Kd means its alpha, so that of the pinned texture.
static void pin_texture(MtlMaterial *material, const char *file, uint32_t image) {
    MtlMap *diffuse = &material->maps[MTL_KD], *opacity = &material->maps[MTL_D];
    if (diffuse->file && opacity->file && strcmp(diffuse->file, opacity->file) == 0) {
        opacity->file = NULL;
    }
    *diffuse = mtl_plain_map();
    diffuse->file = file;
    diffuse->image = image;
    material->values[MTL_KD].line = 0;
}

static bool find_images(const Library *library, TextureSet *set) {
    Import *import = library->model->import;
    Finder finder = {library, set, {.arena = &import->scratch}};
    const char *pinned_file = import->request->texture;
    uint32_t pinned = pinned_file ? texture_set_add_pinned(set) : NO_INDEX;
    for (uint32_t i = 0; !set->failed && i < library->model->materials.count; i++) {
        MtlMaterial *material = &library->materials[i];
        drop_ambient_map(library, material);
        if (pinned_file) pin_texture(material, pinned_file, pinned);
        for (MtlMap *map = material->maps; map < material->maps + MTL_KEY_COUNT; map++) {
            if (map->file && map->line > 0) find_image(&finder, material->path, map);
        }
    }
    return texture_set_decode(set);
}

static bool describe(const MtlMaterial *source, const char *name, Arena *keep, Material *material) {
    ExtrasBuilder extras = {.arena = keep};
    const MtlValue *ambient = &source->values[MTL_KA], *illum = &source->values[MTL_ILLUM];
    if (ambient->line > 0) {
        extras_add_number(&extras, "Ka_r", ambient->numbers.x);
        extras_add_number(&extras, "Ka_g", ambient->numbers.y);
        extras_add_number(&extras, "Ka_b", ambient->numbers.z);
    }
    if (illum->line > 0) extras_add_number(&extras, "illum", illum->numbers.x);
    material->name = arena_copy_text(keep, name, strlen(name));
    return material->name && extras_finish(&extras, &material->extras);
}

// Blender has written these names for faces that have no material.
static bool means_none(const char *name) {
    return !*name || strcmp(name, "(null)") == 0 || strcmp(name, "None") == 0;
}

static bool convert_materials(const Library *library, TextureSet *set) {
    const ObjModel *model = library->model;
    Prefab *prefab = model->import->prefab;
    Material *materials = ARENA_NEW(&prefab->arena, Material, model->materials.count);
    if (!materials) return texture_set_check(set, false);
    Folding folding = {set, {.arena = &model->import->scratch}};
    for (uint32_t i = 0; !set->failed && i < model->materials.count; i++) {
        Mention use = model->materials.items[i];
        const MtlMaterial *source = &library->materials[i];
        if (!source->path && !library->lacks_a_file && !means_none(use.name)) {
            notes_add(&model->import->notes, "material-missing",
                      "line %u: no MTL file defines \"%s\", so it is plain white; export the "
                      "materials, or name their file with mtllib",
                      use.line, use.name);
        }
        obj_convert_shading(library, source, &folding, &materials[i]);
        texture_set_check(set, describe(source, use.name, &prefab->arena, &materials[i]));
    }
    prefab->materials = materials;
    prefab->material_count = model->materials.count;
    return !set->failed;
}

static bool list_materials(Library *library) {
    const ObjModel *model = library->model;
    library->materials = ARENA_NEW(&model->import->scratch, MtlMaterial, model->materials.count);
    if (!library->materials) return error_no_memory(model->error);
    for (uint32_t i = 0; i < model->materials.count; i++) {
        const char *name = model->materials.items[i].name;
        uint32_t *index = key_table_value(&library->by_name, name, strlen(name));
        if (!index) return error_no_memory(model->error);
        *index = i;
    }
    return true;
}

bool obj_read_materials(ObjModel *model) {
    Arena *scratch = &model->import->scratch;
    Library library = {.model = model,
                       .by_name.arena = scratch,
                       .names_tried.arena = scratch,
                       .files_read.arena = scratch};
    if (!list_materials(&library) || !library_read_files(&library)) return false;
    TextureSet set = texture_set_begin(model->import, model->error);
    return texture_set_end(&set, find_images(&library, &set) && convert_materials(&library, &set));
}
