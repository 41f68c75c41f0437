#include "import/settings/steps.h"

#include "asset/prefab_edits.h"
#include "import/key_table.h"
#include "import/settings/joiner.h"

enum { STRIP_WIDEST = 1024 }; // more colours take more rows

// What became of one flat material.
typedef struct Swatch {
    uint32_t material; // NO_INDEX if it is not flat
    float uv[2];
} Swatch;

bool material_is_flat(const Material *material) {
    for (int map = 0; map < MAP_COUNT; map++) {
        if (material->maps[map].texture != NO_INDEX) return false;
    }
    return !material->extras;
}

static uint8_t to_byte(float channel) { return (uint8_t)lroundf(float_clamp(channel, 0, 1) * 255); }

// Gives the strip's pixels, and makes it the last texture.
static uint8_t *add_strip(Prefab *prefab, uint32_t width, uint32_t height) {
    uint8_t *pixels = arena_zalloc(&prefab->arena, (size_t)width * height, 4);
    Image *images = ARENA_COPY(&prefab->arena, prefab->images, prefab->image_count, 1);
    Texture *textures = ARENA_COPY(&prefab->arena, prefab->textures, prefab->texture_count, 1);
    if (!pixels || !images || !textures) return NULL;
    Sampler sharp = {WRAP_CLAMP, WRAP_CLAMP, true, true, MIPMAP_NONE};
    images[prefab->image_count] = (Image){"Palette", width, height, pixels};
    textures[prefab->texture_count++] = (Texture){"Palette", prefab->image_count++, sharp};
    prefab->images = images;
    prefab->textures = textures;
    return pixels;
}

// Materials that differ in more than colour share the strip, but stay apart.
static uint32_t *shared_material(KeyTable *table, const Material *m) {
    float rest[] = {m->metallic,     m->roughness,    m->emissive.x,
                    m->emissive.y,   m->emissive.z,   (float)m->alpha_mode,
                    m->alpha_cutoff, m->double_sided, m->unlit};
    return key_table_value(table, rest, sizeof rest);
}

static bool paint_strip(Import *import, uint32_t flat_count, Swatch *swatches) {
    Prefab *prefab = import->prefab;
    uint32_t width = flat_count < STRIP_WIDEST ? flat_count : STRIP_WIDEST;
    uint32_t height = (flat_count + width - 1) / width, old_count = prefab->material_count;
    uint8_t *pixels = add_strip(prefab, width, height);
    Material *materials = ARENA_COPY(&prefab->arena, prefab->materials, old_count, flat_count);
    if (!pixels || !materials) return false;
    prefab->materials = materials;
    KeyTable table = {.arena = &import->scratch};
    for (uint32_t i = 0, texel = 0; i < old_count; i++) {
        swatches[i].material = NO_INDEX;
        if (!material_is_flat(&materials[i])) continue;
        uint32_t *shared = shared_material(&table, &materials[i]);
        if (!shared) return false;
        if (*shared == NO_INDEX) {
            *shared = prefab->material_count++;
            Material *material = &materials[*shared];
            *material = materials[i];
            material->name = *shared == old_count ? "Palette"
                                                  : arena_format(&prefab->arena, "Palette_%u",
                                                                 *shared - old_count + 1);
            if (!material->name) return false;
            material->base_color = (DioLinearColor){1, 1, 1, 1};
            material->maps[MAP_BASE_COLOR] = material_default().maps[MAP_BASE_COLOR];
            material->maps[MAP_BASE_COLOR].texture = prefab->texture_count - 1;
        }
        DioColor c = dio_color_from_linear(materials[i].base_color);
        memcpy(pixels + (size_t)texel * 4,
               (uint8_t[]){to_byte(c.r), to_byte(c.g), to_byte(c.b), to_byte(c.a)}, 4);
        uint32_t column = texel % width, row = texel / width;
        swatches[i] = (Swatch){
            *shared, {((float)column + 0.5f) / (float)width, ((float)row + 0.5f) / (float)height}};
        texel++;
    }
    return true;
}

// A mesh with morph targets joins no other, and only gets new coordinates.
static bool add_alone(Joiner *joiner, Mesh mesh, const Swatch *swatch, uint32_t *part,
                      DioError *error) {
    if (!import_spend(joiner->import, mesh.vertex_count, sizeof swatch->uv)) {
        return settings_refuse(joiner->import, joiner->setting, error);
    }
    float *uvs = arena_alloc(&joiner->import->prefab->arena, mesh.vertex_count, sizeof swatch->uv);
    if (!uvs) return error_no_memory(error);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        memcpy(uvs + i * 2, swatch->uv, sizeof swatch->uv);
    mesh.uvs[0] = uvs;
    *part = joiner_add_part(joiner, &mesh, swatch->material);
    return true;
}

static bool repaint_shape(Joiner *joiner, Shape *shape, const Swatch *swatches, DioError *error) {
    Import *import = joiner->import;
    Prefab *prefab = import->prefab;
    uint32_t *parts = ARENA_NEW(&prefab->arena, uint32_t, shape->part_count);
    JoinItem *items = ARENA_NEW(&import->scratch, JoinItem, shape->part_count);
    if (!parts || !items) return error_no_memory(error);
    uint32_t count = 0, item_count = 0;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        Part part = prefab->parts[shape->parts[i]];
        const Swatch *swatch = &swatches[part.material];
        const Mesh *mesh = &prefab->meshes[part.mesh];
        if (swatch->material == NO_INDEX) {
            parts[count++] = shape->parts[i];
        } else if (mesh->target_count == 0) {
            items[item_count++] =
                (JoinItem){.piece = {mesh, NULL, swatch->uv}, .material = swatch->material};
        } else if (!add_alone(joiner, *mesh, swatch, &parts[count++], error)) {
            return false;
        }
    }
    if (!joiner_join(joiner, items, item_count, parts, &count, error)) return false;
    shape->parts = parts;
    shape->part_count = count;
    return true;
}

bool settings_make_palette(Import *import, DioError *error) {
    Prefab *prefab = import->prefab;
    uint32_t flat_count = 0;
    for (uint32_t i = 0; i < prefab->material_count; i++) {
        flat_count += material_is_flat(&prefab->materials[i]);
    }
    if (flat_count < 2) return true;
    size_t part_uses = 0;
    for (uint32_t i = 0; i < prefab->shape_count; i++) part_uses += prefab->shapes[i].part_count;
    Joiner joiner;
    if (!joiner_begin(&joiner, import, "palette", part_uses, error)) return false;
    Swatch *swatches = ARENA_NEW(&import->scratch, Swatch, prefab->material_count);
    Shape *shapes = ARENA_COPY(&prefab->arena, prefab->shapes, prefab->shape_count, 0);
    if (!swatches || !shapes || !paint_strip(import, flat_count, swatches)) {
        return error_no_memory(error);
    }
    for (uint32_t i = 0; i < prefab->shape_count; i++) {
        if (!repaint_shape(&joiner, &shapes[i], swatches, error)) return false;
    }
    prefab->shapes = shapes;
    return prefab_drop_unshown(prefab, &import->scratch) || error_no_memory(error);
}
