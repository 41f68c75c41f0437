#include "scene/materials.h"

#include <stdlib.h>
#include <string.h>

const Shader *materials_shader(Scene *scene, const char *name, const char *source,
                               DioError *error) {
    if (!scene->materials) scene->materials = calloc(1, sizeof *scene->materials);
    Materials *materials = scene->materials;
    if (!materials || !ARRAY_RESERVE(materials->shaders, 1)) {
        (void)error_no_memory(error);
        return NULL;
    }
    materials->handles.type = HANDLE_MATERIAL;
    for (uint32_t i = 0; i < materials->shaders.count; i++) {
        const Shader *known = materials->shaders.items[i].shader;
        if (strcmp(known->source, source) == 0 && strcmp(known->name, name) == 0) return known;
    }
    Arena arena = {0};
    const Shader *shader = shader_read(name, source, &arena, error);
    if (shader) {
        materials->shaders.items[materials->shaders.count++] = (KeptShader){shader, arena, 0};
    } else {
        arena_release(&arena);
    }
    return shader;
}

void materials_sweep(Scene *scene, void (*forget)(void *context, const Shader *shader),
                     void *context) {
    Materials *materials = scene->materials;
    for (uint32_t i = materials ? materials->shaders.count : 0; i-- > 0;) {
        KeptShader *kept = &materials->shaders.items[i];
        if (kept->users > 0) continue;
        forget(context, kept->shader);
        arena_release(&kept->arena);
        *kept = materials->shaders.items[--materials->shaders.count];
    }
}

static uint32_t *users_of(const Materials *materials, const Shader *shader) {
    KeptShader *kept = materials->shaders.items;
    while (kept->shader != shader) kept++;
    return &kept->users;
}

DioMaterial materials_add(Scene *scene, const Shader *shader, DioAsset file,
                          const DioMaterialOptions *checked) {
    Materials *materials = scene->materials;
    float *values =
        ARRAY_RESERVE(materials->items, 1) ? calloc(shader->float_count + 1, sizeof *values) : NULL;
    uint32_t slot = values ? handle_pool_take(&materials->handles) : NO_INDEX;
    if (slot == NO_INDEX) {
        free(values);
        return (DioMaterial){0};
    }
    materials->items.count = materials->handles.stamps.count;
    materials->items.items[slot] =
        (CustomMaterial){shader, *checked, .values = values, .file = file};
    ++*users_of(materials, shader);
    registry_add_use(scene->registry, file);
    materials->reach = float_max(materials->reach, checked->reach);
    return (DioMaterial){handle_of_slot(&materials->handles, slot)};
}

CustomMaterial *materials_find(const Scene *scene, DioMaterial material) {
    uint32_t slot =
        scene->materials ? handle_to_slot(&scene->materials->handles, material.id) : NO_INDEX;
    return slot == NO_INDEX ? NULL : &scene->materials->items.items[slot];
}

Style materials_style(const Scene *scene, const CustomMaterial *material) {
    if (!material) return 0;
    Style number = (Style)(material - scene->materials->items.items) + 1;
    return number << STYLE_MATERIAL_SHIFT |
           (material->options.alpha >= DIO_MATERIAL_BLEND ? STYLE_BLENDS : 0);
}

void materials_set_texture(Scene *scene, MaterialTexture *texture, DioAsset image) {
    MaterialTexture before = *texture;
    *texture = (MaterialTexture){image, registry_get(scene->registry, image)};
    if (texture->revision) {
        revision_hold(texture->revision);
        registry_add_use(scene->registry, image);
    }
    if (!before.revision) return;
    registry_drop_use(scene->registry, before.image);
    revision_drop(before.revision);
}

// NULL if it has none of that name and type.
static const ShaderUniform *namesake_in(const Shader *shader, const ShaderUniform *wanted) {
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const ShaderUniform *uniform = &shader->uniforms[i];
        if (uniform->type == wanted->type && strcmp(uniform->name, wanted->name) == 0)
            return uniform;
    }
    return NULL;
}

static void let_go_of_shader(Scene *scene, CustomMaterial *material) {
    for (int i = 0; i < SHADER_MOST_TEXTURES; i++)
        materials_set_texture(scene, &material->textures[i], (DioAsset){0});
    free(material->values);
    --*users_of(scene->materials, material->shader);
}

bool materials_set_shader(Scene *scene, CustomMaterial *material, const Shader *shader) {
    CustomMaterial next = {shader, material->options, .file = material->file};
    next.values = calloc(shader->float_count + 1, sizeof *next.values);
    if (!next.values) return false;
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const ShaderUniform *to = &shader->uniforms[i], *from = namesake_in(material->shader, to);
        if (from && to->type == SHADER_TEXTURE) {
            materials_set_texture(scene, &next.textures[to->first],
                                  material->textures[from->first].image);
        } else if (from) {
            size_t count = to->length < from->length ? to->float_count : from->float_count;
            memcpy(next.values + to->first, material->values + from->first, count * sizeof(float));
        }
    }
    ++*users_of(scene->materials, shader);
    let_go_of_shader(scene, material);
    *material = next;
    return true;
}

static void measure_reach(Materials *materials) {
    materials->reach = 0;
    for (uint32_t slot = 0; slot < materials->items.count; slot++) {
        if (!handle_slot_is_live(&materials->handles, slot)) continue;
        materials->reach = float_max(materials->reach, materials->items.items[slot].options.reach);
    }
}

void materials_remove(Scene *scene, CustomMaterial *material) {
    Style own = materials_style(scene, material);
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        Style *style = &scene->meshes.items[i].style;
        if ((*style & STYLE_OF_MATERIAL) == own) *style &= ~STYLE_OF_MATERIAL;
    }
    let_go_of_shader(scene, material);
    registry_drop_use(scene->registry, material->file);
    handle_pool_return(&scene->materials->handles, (own >> STYLE_MATERIAL_SHIFT) - 1);
    if (material->options.reach > 0) measure_reach(scene->materials);
}

bool materials_restyle(Scene *scene, uint32_t root, Style mask, Style bits) {
    bool found = false;
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        uint32_t index = scene->details.items[slot].mesh;
        if (index == NO_INDEX) continue;
        Style *style = &scene->meshes.items[index].style;
        *style = (*style & ~mask) | bits;
        found = true;
    }
    return found;
}

DioMaterial materials_first(const Scene *scene, uint32_t root) {
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        uint32_t index = scene->details.items[slot].mesh;
        Style number =
            index == NO_INDEX ? 0 : scene->meshes.items[index].style >> STYLE_MATERIAL_SHIFT;
        if (number) return (DioMaterial){handle_of_slot(&scene->materials->handles, number - 1)};
    }
    return (DioMaterial){0};
}

void materials_release(Scene *scene) {
    Materials *materials = scene->materials;
    if (!materials) return;
    for (uint32_t slot = 0; slot < materials->items.count; slot++) {
        if (handle_slot_is_live(&materials->handles, slot))
            materials_remove(scene, &materials->items.items[slot]);
    }
    handle_pool_release(&materials->handles);
    free(materials->items.items);
    for (uint32_t i = 0; i < materials->shaders.count; i++)
        arena_release(&materials->shaders.items[i].arena);
    free(materials->shaders.items);
    free(materials);
}
