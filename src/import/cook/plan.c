#include "import/cook/plan.h"

#include "asset/image_codec.h"
#include "core/hash.h"
#include "import/cook/contents.h"
#include "import/cook/encoders.h"
#include "import/key_table.h"

typedef struct Planner {
    CookPlan *plan;
    const Prefab *prefab;
    Arena *arena;
    Contents contents;
} Planner;

static uint64_t hash_text(uint64_t seed, const char *text) {
    return hash_bytes(seed, text, strlen(text));
}

static uint32_t *new_indices(Arena *arena, uint32_t count) {
    uint32_t *indices = arena_alloc(arena, count, sizeof *indices);
    if (indices) memset(indices, 0xFF, count * sizeof *indices);
    return indices;
}

// False if the name or the suffix is NULL, for want of memory.
static bool add_product(CookPlan *plan, CookThing thing) {
    if (!thing.name || !thing.suffix) return false;
    thing.parent = NO_INDEX;
    thing.path = hash_text(0, thing.name);
    plan->things[plan->thing_count++] = thing;
    return true;
}

// A mesh is named after the first shape that shows it.
static bool add_mesh(const Planner *planner, uint32_t shape, uint32_t primitive, uint32_t mesh) {
    const char *name = planner->prefab->shapes[shape].name;
    Arena *arena = planner->arena;
    planner->plan->thing_of_mesh[mesh] = planner->plan->thing_count;
    return add_product(
        planner->plan,
        (CookThing){.kind = COOK_MESH,
                    .index = mesh,
                    .name = *name ? arena_format(arena, "%s/%u", name, primitive) : "",
                    .content = planner->contents.meshes[mesh],
                    .suffix = *name ? arena_format(arena, "_%s_%u", name, primitive)
                                    : arena_format(arena, "_%u_%u", shape, primitive),
                    .ending = ".diomesh"});
}

static bool add_meshes(const Planner *planner) {
    const Prefab *prefab = planner->prefab;
    CookPlan *plan = planner->plan;
    for (uint32_t shape = 0; shape < prefab->shape_count; shape++) {
        for (uint32_t i = 0; i < prefab->shapes[shape].part_count; i++) {
            Part part = prefab->parts[prefab->shapes[shape].parts[i]];
            const Material *material = &prefab->materials[part.material];
            plan->keeps_order[part.mesh] |= material->alpha_mode == DIO_ALPHA_BLEND;
            if (plan->thing_of_mesh[part.mesh] != NO_INDEX) continue;
            if (!add_mesh(planner, shape, i, part.mesh)) return false;
        }
    }
    if (plan->thing_count == 1) plan->things[0].suffix = "";
    return true;
}

static bool find_origins(const Planner *planner) {
    const Prefab *prefab = planner->prefab;
    KeyTable image_of_pixels = {.arena = planner->arena};
    for (uint32_t i = 0; i < prefab->image_count; i++) {
        uint32_t *image =
            key_table_value(&image_of_pixels, &prefab->images[i].pixels, sizeof(void *));
        if (!image) return false;
        *image = i;
    }
    for (const ImageOrigin *origin = prefab->origins; origin; origin = origin->next) {
        const uint32_t *image = key_table_value(&image_of_pixels, &origin->pixels, sizeof(void *));
        if (!image) return false;
        if (*image != NO_INDEX) planner->plan->origins[*image] = origin;
    }
    return true;
}

static bool add_image(const Planner *planner, uint32_t image) {
    CookPlan *plan = planner->plan;
    const ImageOrigin *origin = plan->origins[image];
    if (origin && origin->path) {
        plan->link_of_image[image] = plan->link_count;
        plan->links[plan->link_count++] = (CookLink){.image = image, .path = origin->path};
        return true;
    }
    plan->thing_of_image[image] = plan->thing_count;
    return add_product(plan,
                       (CookThing){.kind = COOK_IMAGE,
                                   .index = image,
                                   .name = planner->prefab->images[image].name,
                                   .content = planner->contents.images[image],
                                   .suffix = arena_format(planner->arena, "_%u", image),
                                   .ending = origin ? image_ending(origin->encoded) : ".png"});
}

static bool add_images(const Planner *planner) {
    const Prefab *prefab = planner->prefab;
    bool *is_shown = ARENA_NEW(planner->arena, bool, prefab->image_count);
    if (!is_shown || !find_origins(planner)) return false;
    for (uint32_t i = 0; i < prefab->texture_count; i++) {
        if (prefab->textures[i].image != NO_INDEX) is_shown[prefab->textures[i].image] = true;
    }
    for (uint32_t i = 0; i < prefab->image_count; i++) {
        if (is_shown[i] && !add_image(planner, i)) return false;
    }
    return true;
}

static bool add_materials(const Planner *planner) {
    for (uint32_t i = 0; i < planner->prefab->material_count; i++) {
        const Material *material = &planner->prefab->materials[i];
        if (!material_needs_file(material)) continue;
        planner->plan->thing_of_material[i] = planner->plan->thing_count;
        CookThing thing = {.kind = COOK_MATERIAL,
                           .index = i,
                           .name = material->name,
                           .content = planner->contents.materials[i],
                           .suffix = arena_format(planner->arena, "_m%u", i),
                           .ending = ".diomat"};
        if (!add_product(planner->plan, thing)) return false;
    }
    return true;
}

static bool add_clips(const Planner *planner) {
    planner->plan->first_clip = planner->plan->thing_count;
    for (uint32_t i = 0; i < planner->prefab->clip_count; i++) {
        const Clip *clip = &planner->prefab->clips[i];
        CookThing thing = {.kind = COOK_CLIP,
                           .index = i,
                           .name = clip->name,
                           .content = content_of_clip(clip),
                           .suffix = arena_format(planner->arena, "_%s", clip->name),
                           .ending = ".dioclip"};
        if (!add_product(planner->plan, thing)) return false;
    }
    return true;
}

static void add_nodes(const Planner *planner) {
    CookPlan *plan = planner->plan;
    for (uint32_t i = 0; i < planner->prefab->node_count; i++) {
        const PrefabNode *node = &planner->prefab->nodes[i];
        uint32_t parent = node->parent == NO_INDEX ? NO_INDEX : plan->product_count + node->parent;
        const char *step = plan->paths.steps[i];
        plan->things[plan->thing_count++] =
            (CookThing){.kind = COOK_NODE,
                        .index = i,
                        .parent = parent,
                        .name = step,
                        .path = hash_text(parent == NO_INDEX ? 0 : plan->things[parent].path, step),
                        .content = content_of_node(&planner->contents, planner->prefab, node),
                        .pose = hash_bytes(0, &node->rest, sizeof node->rest),
                        .suffix = "",
                        .ending = ""};
    }
}

bool cook_plan(const Prefab *prefab, Arena *arena, CookPlan *plan) {
    size_t most = (size_t)prefab->mesh_count + prefab->image_count + prefab->material_count +
                  prefab->clip_count + 1 + prefab->node_count;
    *plan = (CookPlan){.prefab = prefab,
                       .things = ARENA_NEW(arena, CookThing, most),
                       .links = ARENA_NEW(arena, CookLink, prefab->image_count),
                       .thing_of_mesh = new_indices(arena, prefab->mesh_count),
                       .thing_of_image = new_indices(arena, prefab->image_count),
                       .thing_of_material = new_indices(arena, prefab->material_count),
                       .link_of_image = new_indices(arena, prefab->image_count),
                       .origins = ARENA_NEW(arena, const ImageOrigin *, prefab->image_count),
                       .keeps_order = ARENA_NEW(arena, bool, prefab->mesh_count)};
    Planner planner = {.plan = plan, .prefab = prefab, .arena = arena};
    CookThing itself = {.kind = COOK_PREFAB, .name = "", .suffix = "", .ending = ".dioprefab"};
    bool planned = plan->things && plan->links && plan->thing_of_mesh && plan->thing_of_image &&
                   plan->thing_of_material && plan->link_of_image && plan->origins &&
                   plan->keeps_order && node_paths_make(&plan->paths, prefab, arena) &&
                   contents_hash(&planner.contents, prefab, arena) && add_meshes(&planner) &&
                   add_images(&planner) && add_materials(&planner) && add_clips(&planner) &&
                   add_product(plan, itself);
    plan->product_count = plan->thing_count;
    if (planned) add_nodes(&planner);
    return planned;
}
