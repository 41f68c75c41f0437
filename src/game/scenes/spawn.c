#include "game/scenes/spawn.h"

#include "core/hash.h"
#include "core/path_parts.h"
#include "scene/bounds.h"
#include "scene/lifetime.h"
#include "scene/model.h"
#include "scene/upright.h"

#include <stdlib.h>

enum { MOST_PROBLEMS_LOGGED = 32 };

void spawn_init(Spawn *spawn, DioApp *app, Scene *scene, DioAssets *assets) {
    *spawn = (Spawn){.app = app,
                     .scene = scene,
                     .materials.indices.arena = &spawn->arena,
                     .reported.indices.arena = &spawn->arena};
    parts_init(&spawn->parts, assets);
}

void spawn_release(Spawn *spawn) {
    for (uint32_t i = 0; i < spawn->materials.count; i++) {
        if (spawn->materials.entries[i])
            shared_material_drop(spawn->scene, spawn->materials.entries[i]);
    }
    parts_release(&spawn->parts);
    arena_release(&spawn->arena);
    free(spawn->fresh.items);
    free(spawn->problems.items);
    free(spawn->held_back.items);
    *spawn = (Spawn){0};
}

bool placing_report(const Placing *placing, const char *code, const char *format, ...) {
    Spawn *spawn = placing->spawn;
    const Item *item = placing->host.item;
    char cause[sizeof(DioError)];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *target = placing->target_name;
    char *key =
        arena_format(&spawn->arena, "%s%s: item \"%s\"%s%s%s: %s", dio_id_text(item->id).chars,
                     spawn->document->path, item->name, target ? ", target \"" : "",
                     target ? target : "", target ? "\"" : "", cause);
    void **entry = key ? catalogue_entry(&spawn->reported, key, strlen(key)) : NULL;
    if (!entry || *entry) return entry != NULL;
    *entry = key;
    DioSceneProblem problem = {code, key + sizeof(DioIdText) - 1, item->id, placing->override};
    if (spawn->document != spawn->outermost)
        problem = (DioSceneProblem){code, problem.message, .override = -1};
    return ARRAY_PUSH(spawn->problems, problem);
}

bool placing_refuse(const Placing *placing, const DioError *error) {
    return error->code != DIO_ERROR_MEMORY &&
           placing_report(placing, "option-refused", "%s", error->message);
}

bool placing_load(const Placing *placing, const SceneFile *file, ScenePart **part) {
    *part = parts_get(&placing->spawn->parts, file);
    if (!*part || (*part)->revision) return *part != NULL;
    const char *cause = (*part)->fault->message;
    *part = NULL;
    return placing_report(placing, "reference-broken",
                          "%s is left out until it is brought back or relinked: %s", file->path,
                          cause);
}

bool spawn_make_root(Scene *scene, uint32_t root, DioAsset asset, const DioModelOptions *checked) {
    PlacedItem *placed = scene->details.items[root].item;
    if (!placed) placed = placed_item_add(scene, root, DIO_SCENE_ROOT, (DioNode){0});
    if (!placed || !(placed->scene = malloc(sizeof *placed->scene))) return false;
    *placed->scene = (PlacedScene){asset, "", .options = *checked};
    registry_add_use(scene->registry, asset);
    return true;
}

// One scene being brought up to date.
typedef struct Update {
    Spawn *spawn;
    PlacedItem *root;
    SceneMembers old;
    Catalogue old_by_id;
} Update;

static bool update_scene(Spawn *spawn, PlacedItem *root, const SceneDocument *document,
                         const Settings *over);

// Which assets they are, if any. Each follows a reload by itself.
static bool hash_files(Spawn *spawn, const Settings *settings, uint64_t *hash) {
    EACH_SETTING(setting, settings) {
        if (!setting->file) continue;
        const ScenePart *part = parts_get(&spawn->parts, setting->file);
        if (!part) return false;
        *hash = hash_bytes(*hash, &part->asset, sizeof part->asset);
    }
    return true;
}

static bool describe(Spawn *spawn, const Host *host, SceneMember *member) {
    const Item *item = host->item;
    *member = (SceneMember){item->id, item->parent->id,
                            .revision = host->part ? host->part->revision->number : 0};
    member->placement = hash_bytes(0, item->name, strlen(item->name));
    for (const Setting *at = item->settings.options; at && setting_is_transform(at);
         at = at->next) {
        member->placement =
            hash_bytes(member->placement + at->field->offset, at->value, at->field->size);
    }
    if (!item_hash_content(item, &member->content)) return false;
    // An effect with overrides plays a copy of its asset, which no reload reaches.
    bool is_copy = item->kind == DIO_ITEM_EFFECT && item->overrides;
    uint64_t state[] = {host->part ? host->part->asset.id : 0, is_copy ? member->revision : 0};
    member->content = hash_bytes(member->content, state, sizeof state);
    for (const Override *each = item->overrides; each; each = each->next) {
        if (!hash_files(spawn, &each->settings, &member->content)) return false;
    }
    return hash_files(spawn, &item->settings, &member->content);
}

static bool update_inner_scene(const Placing *placing, bool is_new) {
    const ScenePart *part = placing->host.part;
    if (!placing->placed->scene || !part) return true;
    Spawn *spawn = placing->spawn;
    uint32_t made_before = spawn->fresh.count;
    return update_scene(spawn, placing->placed, part->revision->content.data, placing->settings) &&
           (is_new || spawn->fresh.count == made_before || placing_restyle(placing));
}

// `size` makes the longest side of all that is under the node that long.
static bool fit(Scene *scene, uint32_t slot, const DioModelOptions *options, float *unit) {
    *unit = options->scale;
    if (options->size == 0) return true;
    DioBounds box;
    if (!scene_bounds_within(scene, slot, &box)) return false;
    DioVec3 sides = vec3_sub(box.max, box.min);
    float longest = float_max(sides.x, float_max(sides.y, sides.z));
    if (longest > 0) *unit *= options->size / longest;
    return true;
}

static bool hold_files(const Placing *placing, const Settings *settings) {
    EACH_SETTING(setting, settings) {
        if (!setting->file) continue;
        const ScenePart *part = parts_get(&placing->spawn->parts, setting->file);
        if (!part || !placed_item_use_asset(placing->spawn->scene, placing->placed, part->asset))
            return false;
    }
    return true;
}

// A model and a scene hold their own; an effect may be playing a copy.
static bool hold_assets(const Placing *placing) {
    const Host *host = &placing->host;
    for (const Override *each = host->item->overrides; each; each = each->next) {
        if (!hold_files(placing, &each->settings)) return false;
    }
    return hold_files(placing, placing->settings) &&
           (host->item->kind != DIO_ITEM_EFFECT || !host->part ||
            placed_item_use_asset(placing->spawn->scene, placing->placed, host->part->asset));
}

static bool create(const Update *update, Placing *placing, uint32_t parent) {
    Spawn *spawn = update->spawn;
    const DioModelOptions *inherited = &update->root->scene->options;
    spawn->has_changed = true;
    if (!placing_create(placing, parent, inherited)) return false;
    PlacedItem *placed = placing->placed;
    placed->root = update->root->node;
    const Item *item = placing->host.item;
    if (item->kind == DIO_ITEM_SCENE && placing->host.part) {
        DioModelOptions options = model_options_for(item, inherited);
        if (!spawn_make_root(spawn->scene, placing->slot, placing->host.part->asset, &options) ||
            !update_inner_scene(placing, true) ||
            !fit(spawn->scene, placing->slot, &options, &placed->unit))
            return false;
    }
    return hold_assets(placing) && placing_position(placing) && placing_apply(placing);
}

static bool keep(Placing *placing, const SceneMember *old, SceneMember *now, uint32_t parent) {
    Scene *scene = placing->spawn->scene;
    NodeTree *tree = &scene->tree;
    if (!lifetime_is_alive(scene, placing->slot)) return true;
    placing->placed = placed_item_at(scene, placing->slot);
    // The game may have moved it elsewhere, where it then stays.
    const PlacedItem *above = placed_item_at(scene, tree->links[placing->slot].parent);
    bool follows =
        !dio_id_equal(old->parent, now->parent) || (above && dio_id_equal(above->id, now->parent) &&
                                                    tree->links[placing->slot].parent != parent);
    if (follows && parent != NO_INDEX && !tree_is_within(tree, parent, placing->slot))
        tree_set_parent(tree, placing->slot, parent);
    // A model takes a reloaded asset between steps, which may be yet to come.
    const Model *model = model_at(scene, placing->slot);
    if (model && model->revision != placing->host.part->revision) now->revision = old->revision;
    bool was_reloaded = model && old->revision != now->revision;
    placing->spawn->has_changed |= was_reloaded;
    return (old->placement == now->placement || placing_position(placing)) &&
           (!was_reloaded || placing_apply_again(placing)) && update_inner_scene(placing, false);
}

// What the game has done with the old node goes on with the new.
static void take_over(Spawn *spawn, uint32_t old, uint32_t slot, bool keeps_place) {
    NodeTree *tree = &spawn->scene->tree;
    if (keeps_place) {
        tree_set_position(tree, slot, tree->locals[old].position);
        tree_set_rotation(tree, slot, tree->locals[old].rotation);
    }
    DioApp *app = spawn->app;
    if (app && app_slot(app, app->camera) == old &&
        spawn->scene->details.items[slot].camera != NO_INDEX)
        app->camera = tree_node(tree, slot);
}

// `parent` is NO_INDEX if the game has destroyed it.
static bool update_item(Update *update, const Item *item, uint32_t parent, uint32_t *slot) {
    Spawn *spawn = update->spawn;
    Scene *scene = spawn->scene;
    SceneMembers *members = &update->root->scene->members;
    Placing placing = {spawn, .settings = &item->settings, .override = -1, .target = NO_INDEX,
                       .slot = NO_INDEX};
    SceneMember now;
    SceneMember *old = catalogue_find(&update->old_by_id, &item->id, sizeof item->id);
    if (!ARRAY_RESERVE(*members, 1) || !host_of(&spawn->parts, item, &placing.host) ||
        !describe(spawn, &placing.host, &now))
        return false;
    uint32_t old_slot = old ? tree_slot(&scene->tree, old->node) : NO_INDEX;
    bool done = true;
    if (old && old->content == now.content) {
        placing.slot = old_slot;
        done = keep(&placing, old, &now, parent);
        now.node = old->node;
        old->node = (DioNode){0};
    } else if (parent != NO_INDEX) {
        done = create(update, &placing, parent);
        if (placing.slot != NO_INDEX) now.node = tree_node(&scene->tree, placing.slot);
        if (done && old && old_slot != NO_INDEX)
            take_over(spawn, old_slot, placing.slot, old->placement == now.placement);
    }
    if (!done || now.node.id == 0) now.content = 0; // so that the next update makes it afresh
    members->items[members->count++] = now;
    *slot = lifetime_is_alive(scene, placing.slot) ? placing.slot : NO_INDEX;
    return done;
}

static bool update_children(Update *update, const Item *parent, uint32_t parent_slot) {
    for (const Item *item = parent->first_child; item; item = item->next) {
        uint32_t slot = NO_INDEX;
        if (!update_item(update, item, parent_slot, &slot) || !update_children(update, item, slot))
            return false;
    }
    return true;
}

static void destroy_leftovers(Scene *scene, const SceneMembers *old) {
    for (uint32_t i = 0; i < old->count; i++) {
        uint32_t slot = tree_slot(&scene->tree, old->items[i].node);
        if (slot != NO_INDEX && scene->tree.in_step) {
            lifetime_destroy(scene, slot);
        } else if (slot != NO_INDEX) {
            lifetime_destroy_sparing_persistent(scene, slot);
        }
    }
}

// `over` has the properties of the item that places it, if any.
static bool update_root(Scene *scene, PlacedItem *root, const SceneDocument *document,
                        const Settings *over) {
    uint32_t slot = tree_slot(&scene->tree, root->node);
    scene->details.items[slot].extras = NULL;
    arena_release(&root->arena);
    const char *path = arena_copy_text(&root->arena, document->path, strlen(document->path));
    root->scene->path = path ? path : "";
    return path && placed_item_give_properties(scene, root, slot, &document->root.settings, NULL) &&
           (!over || placed_item_give_properties(scene, root, slot, over,
                                                 scene->details.items[slot].extras));
}

static bool list_old_members(Update *update) {
    for (uint32_t i = 0; i < update->old.count; i++) {
        SceneMember *member = &update->old.items[i];
        void **entry = catalogue_entry(&update->old_by_id, &member->id, sizeof member->id);
        if (!entry) return false;
        *entry = member;
    }
    return true;
}

static bool update_scene(Spawn *spawn, PlacedItem *root, const SceneDocument *document,
                         const Settings *over) {
    Scene *scene = spawn->scene;
    Arena scratch = {0};
    Update update = {spawn, root, root->scene->members, .old_by_id.indices.arena = &scratch};
    root->scene->members = (SceneMembers){0};
    const SceneDocument *outer = spawn->document;
    spawn->document = document;
    bool done = update_root(scene, root, document, over) && list_old_members(&update) &&
                update_children(&update, &document->root, tree_slot(&scene->tree, root->node));
    spawn->document = outer;
    destroy_leftovers(scene, &update.old);
    free(update.old.items);
    arena_release(&scratch);
    return done;
}

static bool lacks_memory(const SceneDocument *document, DioError *error) {
    return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", document->path);
}

static void hold_back(DioLogLevel level, const char *message, void *user) {
    Spawn *spawn = user;
    LogLine line = {level, arena_format(&spawn->arena, "%s", message)};
    if (!line.message || !ARRAY_PUSH(spawn->held_back, line)) log_write(NULL, level, "%s", message);
}

// An effect logs the notes of its files, and the game's callback must not run among half-made
// nodes.
bool spawn_update(Spawn *spawn, uint32_t root, const SceneDocument *document, DioError *error) {
    if (!parts_gather(&spawn->parts, document, error)) return false;
    Log *log = &spawn->parts.assets->log, games = *log;
    *log = (Log){hold_back, spawn};
    spawn->outermost = document;
    spawn->overridden_particles = 0;
    bool done = update_scene(spawn, placed_item_at(spawn->scene, root), document, NULL);
    *log = games;
    return done || lacks_memory(document, error);
}

static bool name_after_file(Scene *scene, uint32_t root, const char *path) {
    if (scene->details.items[root].own_name) return true;
    char stem[256];
    const char *name = path_last_name(path);
    text_format(stem, sizeof stem, "%.*s", (int)(strlen(name) - strlen(path_ending(name))), name);
    return scene_rename_node(scene, root, stem);
}

bool spawn_fill(Spawn *spawn, uint32_t root, DioAsset asset, const DioModelOptions *checked,
                DioError *error) {
    Scene *scene = spawn->scene;
    const SceneDocument *document = registry_get(scene->registry, asset)->content.data;
    if (!spawn_make_root(scene, root, asset, checked) ||
        !name_after_file(scene, root, document->path))
        return lacks_memory(document, error);
    if (!spawn_update(spawn, root, document, error)) return false;
    float unit = 1;
    if (!fit(scene, root, checked, &unit)) return lacks_memory(document, error);
    tree_set_scale(&scene->tree, root, vec3_scale(scene->tree.locals[root].scale, unit));
    bool has_space = checked->space == DIO_SPACE_2D
                         ? upright_make(scene, root)
                         : checked->space == DIO_SPACE_3D ||
                               ARRAY_PUSH(scene->undecided_models, tree_node(&scene->tree, root));
    return has_space || lacks_memory(document, error);
}

void spawn_announce(Spawn *spawn) {
    parts_log_notes(&spawn->parts);
    const Log *log = &spawn->parts.assets->log;
    for (uint32_t i = 0; i < spawn->held_back.count; i++)
        log_write(log, spawn->held_back.items[i].level, "%s", spawn->held_back.items[i].message);
    uint32_t count = spawn->problems.count;
    for (uint32_t i = 0; i < count && i < MOST_PROBLEMS_LOGGED; i++) {
        const DioSceneProblem *problem = &spawn->problems.items[i];
        log_write(log, DIO_LOG_WARNING, "%s [%s]", problem->message, problem->code);
    }
    if (count <= MOST_PROBLEMS_LOGGED) return;
    log_write(log, DIO_LOG_WARNING, "the scene has %u more problems, which diorama inspect lists",
              count - MOST_PROBLEMS_LOGGED);
}
