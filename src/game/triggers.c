#include "game/triggers.h"

#include "asset/trigger_word.h"
#include "core/field.h"
#include "core/path.h"
#include "game/contacts.h"
#include "game/factories.h"
#include "game/loading/places.h"
#include "game/loading/source.h"
#include "scene/bounds.h"
#include "scene/lifetime.h"
#include "scene/map_solids.h"
#include "scene/model.h"
#include "scene/placed_item.h"

#include <diorama/body3d.h>

#include <string.h>

// The shortest end of a full path that leads the game to the same file. Unlike the whole, that is
// the same on every machine, so the game can compare it and save it.
static const char *as_the_game_names_it(const DioApp *app, const char *file, Arena *arena) {
    const char *path = place_unpacked(app->assets, file, arena);
    if (!path) return NULL;
    for (size_t start = strlen(path); start > 0; start--) {
        if (path[start - 1] != '/' || names_find(app->assets, path + start)) continue;
        AssetSource source;
        if (!source_find(app->assets, path + start, DIO_ASSET_AUTO, NULL, arena, &source))
            return NULL;
        const char *found = files_identity(app->assets->files, source.request.path, arena);
        if (!found) return NULL;
        if (strcmp(found, file) == 0) return path + start;
    }
    return file;
}

// An asset's name first, then a file beside the level's own, and then a path as the game gives
// them.
static const char *destination_of(const DioApp *app, const Trigger *trigger, Arena *arena) {
    const char *to = trigger->own.to;
    if (names_find(app->assets, to)) return to;
    // A file property is a full path if the pack was mounted by one.
    size_t pack = files_pack_length(app->assets->files, trigger->file);
    if (to[0] == '/' && pack > 0 && strncmp(to, trigger->file, pack + 1) != 0) return to;
    int folder = to[0] == '/' ? 0 : (int)(path_file_name(trigger->file) - trigger->file);
    const char *beside = arena_format(arena, "%.*s%s", folder, trigger->file, to);
    if (!beside) return NULL;
    if (!files_exist(app->assets->files, beside)) return to;
    const char *file = files_identity(app->assets->files, beside, arena);
    return file ? as_the_game_names_it(app, file, arena) : NULL;
}

// What is not in a trigger's own pack must be among the game's relative paths.
static bool check_destination(const DioApp *app, const Trigger *trigger, const char *name,
                              DioError *error) {
    if (!name) return error_no_memory(error);
    char spelling[PATH_CAPACITY];
    bool was_found_beside = name != trigger->own.to;
    if (was_found_beside || names_find(app->assets, name) ||
        files_pack_length(app->assets->files, trigger->file) == 0 ||
        (name[0] != '/' && pack_name_of(name, spelling) && !pack_name_is_above(spelling)))
        return true;
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "\"%s\" leads out of the pack; give a relative path, and pack it again", name);
}

// A body may be on a part of the player.
static DioNode traveller_of(const DioApp *app, DioNode body) {
    const NodeTree *tree = &app->scene.tree;
    for (uint32_t at = app_slot(app, body); at != NO_INDEX; at = tree->links[at].parent) {
        if (tree_is_within(tree, app_slot(app, dio_level_current(app)), at)) break;
        if (tree->flags[at] & NODE_PERSISTENT) return tree_node(tree, at);
    }
    return body;
}

static void fire(DioApp *app, Trigger *trigger, DioNode body) {
    trigger->has_fired = true;
    DioLevelOptions options = trigger->passed;
    options.traveler = traveller_of(app, body);
    Arena texts = {0};
    DioError failure;
    const char *name = destination_of(app, trigger, &texts);
    Level *next = check_destination(app, trigger, name, &failure)
                      ? level_request(app, name, &options, LEVEL_BY_TRIGGER, &failure)
                      : NULL;
    arena_release(&texts);
    if (!next) {
        error_prefix(&failure, trigger->place);
        app_report(app, &failure, NULL);
        return;
    }
    text_format(next->trigger_place, sizeof next->trigger_place, "%s", trigger->place);
    if (trigger->own.color.a == 0 || trigger->own.duration == 0) return;
    next->transition = (Transition){{.type = DIO_TRANSITION_FADE, .color = trigger->own.color},
                                    trigger->own.duration};
}

// By its node, which a game that has made it persistent may keep beyond its level.
static void enter(DioApp *app, DioNode node, DioNode body) {
    const Level *level = app->levels.current;
    const Level *waiting = app->levels.waiting;
    if (!level || !level->triggers_are_armed || (waiting && waiting->timing != LEVEL_IN_BACKGROUND))
        return;
    for (Trigger *trigger = level->triggers; trigger; trigger = trigger->next) {
        if (trigger->node.id != node.id || trigger->has_fired) continue;
        fire(app, trigger, body);
        return;
    }
}

static void on_contact(DioApp *app, const DioContact2d *contact, void *user) {
    (void)user;
    if (contact->began) enter(app, contact->node, contact->other.node);
}

static void on_contact_3d(DioApp *app, const DioContact3d *contact, void *user) {
    (void)user;
    if (contact->began) enter(app, contact->node, contact->other.node);
}

void triggers_arm(DioApp *app, Level *level) {
    if (level->triggers_are_armed || !level->triggers ||
        lifetime_is_held(&app->scene, app_slot(app, level->root)))
        return;
    if (level->is_2d) {
        contacts_step(app);
    } else {
        contacts3d_step(app);
    }
    level->triggers_are_armed = true;
}

static bool is_nearly_trigger_word(const char *word) {
    return field_names_match(word, "Trigger") || field_names_match(word, "me.Trigger");
}

// For something that has a `to` and is no trigger.
static void warn_of_near_miss(Level *level, const char *file, const char *class_name,
                              const char *name) {
    if (!is_nearly_trigger_word(class_name) && !is_nearly_trigger_word(name)) return;
    level_warn(level,
               "%s: \"%s\" has a property \"to\" but leads nowhere; for \"%s\" write \"Trigger\"",
               file, name, is_nearly_trigger_word(class_name) ? class_name : name);
}

// A node without a class is no factory's either, so nothing would ever read its `to`.
static void warn_of_idle_node(Level *level, const char *file, const char *class_name,
                              const char *name) {
    if (class_name[0] || is_nearly_trigger_word(name)) {
        warn_of_near_miss(level, file, class_name, name);
        return;
    }
    level_warn(level,
               "%s: \"%s\" has a property \"to\" but leads nowhere; give it a property \"class\" "
               "of \"Trigger\"",
               file, name);
}

// Puts it at `end`. Its place is NULL if there was no memory for that.
static Trigger *add(DioApp *app, Level *level, Trigger **end, Trigger values, DioError *error) {
    Trigger *trigger = values.place ? ARENA_NEW(&level->trigger_arena, Trigger, 1) : NULL;
    if (!trigger) {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", level->name);
        return NULL;
    }
    *trigger = values;
    *end = trigger;
    return trigger_read(app, level, trigger, error) ? trigger : NULL;
}

static bool add_callback(DioApp *app, const Level *level, const Trigger *trigger, DioError *error) {
    if (!trigger->own.to) return true;
    return level->is_2d ? dio_body_on_contact_2d(app, trigger->node, on_contact, NULL, error)
                        : dio_body_on_contact_3d(app, trigger->node, on_contact_3d, NULL, error);
}

static bool attach_object(DioApp *app, Level *level, const Trigger *trigger, DioError *error) {
    uint32_t slot = app_slot(app, trigger->node);
    if (!map_solids_has_form(map_node_at(&app->scene, slot))) {
        level_warn(level, "%s: it has no size, so nothing can enter it; draw it as a rectangle",
                   trigger->place);
        return true;
    }
    BodyRules rules = {DIO_BODY_SENSOR, trigger->own.collision_layers, trigger->own.collision_mask,
                       false};
    bool is_hollow = false;
    if (!bodies_refresh(&app->scene) || !map_solids_attach(&app->scene, slot, rules, &is_hollow))
        return error_no_memory(error);
    if (is_hollow)
        level_warn(level, "%s: its polygon crosses itself, so only the outline counts",
                   trigger->place);
    return add_callback(app, level, trigger, error);
}

static bool add_from_map(DioApp *app, Level *level, const PlacedMap *map, DioError *error) {
    const char *file = map->revision->content.path;
    Trigger **end = &level->triggers;
    for (uint32_t i = 0; i < map->data->object_count; i++) {
        const DioMapObject *object = &map->object_views[i];
        if (!dio_node_is_valid(app, object->node)) continue; // destroyed before a reload
        if (!is_trigger_word(object->class_name) && !is_trigger_word(object->name)) {
            if (dio_properties_find(object->properties, "to"))
                warn_of_near_miss(level, file, object->class_name, object->name);
            continue;
        }
        const char *place = arena_format(&level->trigger_arena, "%s: object %u (\"%s\")", file,
                                         object->id, object->name);
        Trigger *trigger = add(
            app, level, end, (Trigger){.node = object->node, .place = place, .file = file}, error);
        if (!trigger || !attach_object(app, level, trigger, error)) return false;
        end = &trigger->next;
    }
    return true;
}

// Without anything in it, as Blender draws an empty of size 1.
static DioBounds sensor_around(DioBounds box) {
    if (bounds_is_empty(box)) return (DioBounds){{-1, -1, -1}, {1, 1, 1}};
    // A flat mesh would make a box with no inside.
    return bounds_grown(box, vec3_length(vec3_sub(box.max, box.min)) / 1000);
}

static DioBounds box_of(const Prefab *prefab, const PrefabNode *node) {
    DioBounds box = BOUNDS_EMPTY;
    const Shape *shape = node->shape == NO_INDEX ? NULL : &prefab->shapes[node->shape];
    for (uint32_t i = 0; shape && i < shape->part_count; i++) {
        DioBounds part = prefab->meshes[prefab->parts[shape->parts[i]].mesh].bounds;
        if (!bounds_is_empty(part))
            box = bounds_with_point(bounds_with_point(box, part.min), part.max);
    }
    return sensor_around(box);
}

static bool attach_node(DioApp *app, const Level *level, const Trigger *trigger, DioBounds box,
                        DioError *error) {
    DioBodyOptions options = dio_body_options();
    options.type = DIO_BODY_SENSOR;
    options.layers = trigger->own.collision_layers;
    options.mask = trigger->own.collision_mask;
    DioVec3 size = vec3_sub(box.max, box.min), center = vec3_add(box.min, vec3_scale(size, 0.5f));
    float radius = float_max(size.x, float_max(size.y, size.z)) / 2;
    bool is_box = trigger->own.shape == TRIGGER_BOX, attached = false;
    DioNode node = trigger->node;
    if (level->is_2d) {
        DioRect rect = {box.min.x, box.min.y, size.x, size.y};
        attached = is_box ? dio_body_attach_box_2d(app, node, rect, &options, error)
                          : dio_body_attach_circle_2d(app, node, (DioVec2){center.x, center.y},
                                                      radius, &options, error);
    } else {
        attached = is_box ? dio_body_attach_box_3d(app, node, box, &options, error)
                          : dio_body_attach_sphere_3d(app, node, center, radius, &options, error);
    }
    if (!attached) error_prefix(error, trigger->place);
    return attached && add_callback(app, level, trigger, error);
}

static bool add_from_model(DioApp *app, Level *level, Model *model, DioError *error) {
    const Prefab *prefab = model->revision->prefab;
    Trigger **end = &level->triggers;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        const char *class_name = factories_class_of(node->extras);
        if (!is_trigger_word(class_name) && !is_trigger_word(node->name)) {
            if (extras_find(node->extras, "to"))
                warn_of_idle_node(level, prefab->path, class_name, node->name);
            continue;
        }
        if (model->nodes[i].id != 0 && !dio_node_is_valid(app, model->nodes[i])) continue;
        if (model_make_node(&app->scene, model, i) == NO_INDEX) return error_no_memory(error);
        const char *place =
            arena_format(&level->trigger_arena, "%s: node \"%s\"", prefab->path, node->name);
        Trigger *trigger =
            add(app, level, end,
                (Trigger){.node = model->nodes[i], .place = place, .file = prefab->path}, error);
        if (!trigger || !attach_node(app, level, trigger, box_of(prefab, node), error))
            return false;
        end = &trigger->next;
    }
    return true;
}

// A `to` counts from the file that has it: the model's, unless the scene has changed it.
static const char *file_with_destination(const Scene *scene, uint32_t slot, const char *path) {
    const Property *own = extras_find(model_extras(scene, slot), "to");
    const Property *now = extras_find(placed_extras(scene, slot), "to");
    bool is_the_models =
        own && now && own->string && now->string && strcmp(own->string, now->string) == 0;
    return is_the_models ? scene->details.items[slot].model->revision->prefab->path : path;
}

static bool add_from_node(DioApp *app, Level *level, const char *path, DioNode node, Trigger ***end,
                          DioError *error) {
    Scene *scene = &app->scene;
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return true;
    const Extras *extras = placed_extras(scene, slot);
    const char *class_name = factories_class_of(extras), *name = scene->details.items[slot].name;
    if (!is_trigger_word(class_name) && !is_trigger_word(name)) {
        if (extras_find(extras, "to")) warn_of_idle_node(level, path, class_name, name);
        return true;
    }
    ModelPart part = model_part_at(scene, slot);
    const Prefab *prefab = part.model ? part.model->revision->prefab : NULL;
    DioBounds box = BOUNDS_EMPTY;
    if (prefab && part.subtree == NO_INDEX && !scene_bounds_within(scene, slot, &box))
        return error_no_memory(error);
    box = prefab && part.subtree != NO_INDEX ? box_of(prefab, &prefab->nodes[part.subtree])
                                             : sensor_around(box);
    Arena *arena = &level->trigger_arena;
    const char *file = arena_format(arena, "%s", file_with_destination(scene, slot, path));
    const char *place = file ? arena_format(arena, "%s: node \"%s\"", path, name) : NULL;
    Trigger *trigger =
        add(app, level, *end, (Trigger){.node = node, .place = place, .file = file}, error);
    if (trigger) *end = &trigger->next;
    return trigger && attach_node(app, level, trigger, box, error);
}

static bool add_from_scene(DioApp *app, Level *level, const PlacedScene *placed, Trigger ***end,
                           DioError *error) {
    for (uint32_t i = 0; i < placed->members.count; i++) {
        DioNode node = placed->members.items[i].node;
        uint32_t slot = app_slot(app, node);
        if (slot == NO_INDEX) continue;
        const PlacedScene *inner = placed_scene_at(&app->scene, slot);
        const Model *model = model_at(&app->scene, slot);
        if (!add_from_node(app, level, placed->path, node, end, error) ||
            (inner && !add_from_scene(app, level, inner, end, error)))
            return false;
        for (uint32_t n = 0; model && n < model->revision->prefab->node_count; n++) {
            if (!add_from_node(app, level, placed->path, model->nodes[n], end, error)) return false;
        }
    }
    return true;
}

bool triggers_add(DioApp *app, Level *level, DioError *error) {
    uint32_t root = app_slot(app, level->root);
    const PlacedScene *placed = placed_scene_at(&app->scene, root);
    if (placed) return add_from_scene(app, level, placed, &(Trigger **){&level->triggers}, error);
    return level->is_map ? add_from_map(app, level, map_node_at(&app->scene, root)->map, error)
                         : add_from_model(app, level, model_at(&app->scene, root), error);
}
