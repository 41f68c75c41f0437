// The public functions that set, clear and list the options of items and overrides.
#include "game/scenes/editor.h"

#include "core/field.h"
#include "core/options.h"
#include "game/app.h"
#include "game/scenes/json_value.h"
#include "scene/camera.h"
#include "scene/light.h"
#include "scene/placed_item.h"

// An item, or a target in it.
typedef struct Place {
    DioSceneFile *scene;
    Item *item;
    Host host;
    uint32_t target;    // NO_INDEX for the item itself
    Settings *settings; // NULL for a target that has no override yet
} Place;

// A name that only one node has stands for its path.
static uint32_t find_by_name(const Host *host, const char *name) {
    uint32_t found = host_find_target(host, (AssetReference){.path = name});
    const Prefab *prefab = part_prefab(host->part);
    if (found != NO_INDEX || !prefab) return found;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        if (strcmp(prefab->nodes[i].name, name) != 0) continue;
        if (found != NO_INDEX) return NO_INDEX;
        found = i;
    }
    return found;
}

static bool find_target(Place *place, const char *target, DioError *error) {
    const Item *item = place->item;
    place->target = find_by_name(&place->host, target);
    if (place->target != NO_INDEX) return true;
    if (item->kind != DIO_ITEM_MODEL && item->kind != DIO_ITEM_EFFECT) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "\"%s\" is no model or effect, so it has no target \"%s\"", item->name,
                         target);
    }
    return error_set(error, DIO_ERROR_NOT_FOUND, "\"%s\" has no target \"%s\": %s %s", item->name,
                     target, item->file->path,
                     !place->host.part               ? "did not load"
                     : item->kind == DIO_ITEM_EFFECT ? "has no emitter of that name"
                                                     : "has no node of that name, or several; "
                                                       "give its path of names");
}

static bool find_place(DioSceneFile *scene, DioId id, const char *target, Place *place,
                       const char *function, DioError *error) {
    if (!editor_begin(scene, function, error)) return false;
    *place = (Place){scene, editor_item(scene, id, error), .target = NO_INDEX};
    if (!place->item) return false;
    if (!host_of(&scene->parts, place->item, &place->host)) return error_no_memory(error);
    if (!target || !target[0]) {
        place->settings = &place->item->settings;
        return true;
    }
    if (!find_target(place, target, error)) return false;
    for (Override *each = place->item->overrides; each; each = each->next) {
        if (host_find_target(&place->host, each->target) == place->target)
            place->settings = &each->settings;
    }
    return true;
}

static void find_inherited(const Place *place, Section section, SectionOptions *options) {
    section_defaults(section, options);
    const Prefab *prefab = part_prefab(place->host.part);
    if (section == SECTION_EMITTER) {
        dio_effect_get_emitter(place->scene->assets, place->host.part->asset,
                               (int32_t)place->target, &options->emitter, NULL);
    }
    if (!prefab || place->target == NO_INDEX) return;
    const PrefabNode *node = &prefab->nodes[place->target];
    if (section == SECTION_NODE) {
        options->node.position = node->rest.position;
        options->node.rotation = angles_of_rotation(node->rest.rotation);
        options->node.scale = node->rest.scale;
    } else if (section == SECTION_LIGHT) {
        DioModelOptions model = dio_model_options();
        section_apply(&place->item->settings, SECTION_MODEL, &model);
        options->light =
            light_imported_options(&prefab->lights[node->light], model.light_intensity_scale);
    } else if (section == SECTION_CAMERA) {
        options->camera = camera_imported_options(&prefab->cameras[node->camera]);
    }
}

static const char *clip_name_now(const Host *host, const Setting *clip) {
    uint32_t index = host_find_clip(host, clip);
    return index == NO_INDEX ? *(const char *const *)clip->value
                             : part_prefab(host->part)->clips[index].name;
}

// The place must take the section.
static void find_in_force(const Place *place, Section section, SectionOptions *options) {
    find_inherited(place, section, options);
    const Prefab *prefab = part_prefab(place->host.part);
    if (section == SECTION_NODE && !(place->settings && settings_play(place->settings)))
        options->node.playing = prefab && prefab->player_starts && place->target == NO_INDEX;
    if (!place->settings) return;
    section_apply(place->settings, section, options);
    const Setting *clip =
        section == SECTION_NODE ? settings_find(place->settings, section, "clip") : NULL;
    if (clip) options->node.clip = clip_name_now(&place->host, clip);
}

typedef struct Name {
    Section section;
    const char *rest;      // after the section: a key, or an option's path
    const DioField *field; // that an option's path starts with
} Name;

static Section section_called(const char *text, size_t length) {
    char word[32];
    text_format(word, sizeof word, "%.*s", (int)length, text);
    Section section = SECTION_NODE;
    while (section < SECTION_COUNT && !field_names_match(section_names[section], word)) section++;
    return section;
}

static bool read_name(const char *text, Name *name, DioError *error) {
    if (!text) return error_set(error, DIO_ERROR_ARGUMENT, "%s", "the option's name is NULL");
    const char *dot = strchr(text, '.');
    *name = (Name){dot ? section_called(text, (size_t)(dot - text)) : SECTION_NODE,
                   .rest = dot ? dot + 1 : text};
    char known[640] = "";
    if (name->section == SECTION_COUNT || !name->rest[0]) {
        for (Section each = SECTION_MODEL; each < SECTION_COUNT; each++)
            text_list_append(known, sizeof known, section_names[each]);
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "there is no option \"%s\"; before a dot and a name may come: %s", text,
                         known);
    }
    if (!section_has_table(name->section)) return true;
    SectionOptions options;
    section_defaults(name->section, &options);
    DioField table = options_as_group(&options);
    char first[96];
    text_format(first, sizeof first, "%.*s", (int)strcspn(name->rest, ".["), name->rest);
    name->field = field_find(table.members, (uint32_t)table.member_count, first);
    for (int32_t i = 0; !name->field && i < table.member_count; i++)
        text_list_append(known, sizeof known, table.members[i].name);
    return name->field || error_set(error, DIO_ERROR_NOT_FOUND,
                                    "there is no option \"%s\"; there are: %s", text, known);
}

static bool check_name(const Place *place, const char *text, Name *name, DioError *error) {
    return read_name(text, name, error) &&
           (subject_takes(host_subject(&place->host, place->target), name->section, name->field) ||
            error_set(error, DIO_ERROR_ARGUMENT, "%s \"%s\", of the kind %s, takes no \"%s\"",
                      place->target == NO_INDEX ? "the item" : "this target in", place->item->name,
                      id_is_null(place->item->id) ? "scene" : item_kind_names[place->item->kind],
                      text));
}

static bool make_clip(const Place *place, Setting *setting, DioError *error) {
    const Prefab *prefab = part_prefab(place->host.part);
    if (!prefab) return true;
    uint32_t index = prefab_find_clip(prefab, *(const char *const *)setting->value, error);
    if (index != NO_INDEX && prefab->clip_ids) setting->id = prefab->clip_ids[index];
    return index != NO_INDEX;
}

// A part of a group or a list is set in a copy of the whole.
static bool make_option(const Place *place, Name name, const char *text, Setting *setting,
                        DioError *error) {
    Arena *arena = place->scene->document->arena;
    SectionOptions options;
    find_in_force(place, name.section, &options);
    if (!dio_options_set(&options, name.rest, text, error)) return false;
    void *value = arena_alloc(arena, 1, name.field->size);
    if (!value || !options_copy_texts(&options, arena)) return error_no_memory(error);
    memcpy(value, (const char *)&options + name.field->offset, name.field->size);
    setting->key = name.field->name;
    setting->value = value;
    if (IS_ITEM_OPTION(setting, clip)) return make_clip(place, setting, error);
    if (!IS_ITEM_OPTION(setting, material)) return true;
    setting->file = editor_file(place->scene, text, material_asset_type(text), error);
    return setting->file != NULL;
}

// NULL if there is no memory.
static const char *as_json(const char *text, Arena *arena, Arena *scratch) {
    JsonDocument document;
    DioError error;
    bool is_plain_text = !json_parse_value(&document, text, scratch, &error);
    const char *json = is_plain_text ? NULL : json_to_text(json_value(&document), arena);
    json_release(&document);
    if (!is_plain_text || error.code == DIO_ERROR_MEMORY) return json;
    JsonWriter writer = {0};
    Bytes quoted;
    json_write_text(&writer, NULL, text);
    return json_finish(&writer, scratch, &quoted, &error)
               ? arena_copy_text(arena, (const char *)quoted.data, quoted.size - 1)
               : NULL;
}

static bool make_other(const Place *place, Name name, const char *text, Setting *setting,
                       DioError *error) {
    Arena *arena = place->scene->document->arena, scratch = {0};
    setting->key = arena_copy_text(arena, name.rest, strlen(name.rest));
    setting->value = as_json(text, arena, &scratch);
    arena_release(&scratch);
    if (!setting->key || !setting->value) return error_no_memory(error);
    const char *json = setting->value;
    bool is_image = json[0] == '{' || (json[0] == '"' && json[1] != '#');
    if (name.section != SECTION_UNIFORMS || !is_image) return true;
    setting->file = editor_file(place->scene, text, DIO_ASSET_IMAGE, error);
    return setting->file != NULL;
}

static bool add_override(Place *place, DioError *error) {
    Arena *arena = place->scene->document->arena;
    Override *override = ARENA_NEW(arena, Override, 1), **end = &place->item->overrides;
    if (override) override->target = host_name_target(&place->host, place->target, arena);
    if (!override || !override->target.path) return error_no_memory(error);
    while (*end) end = &(*end)->next;
    *end = override;
    place->settings = &override->settings;
    return true;
}

static Setting **link_to(Setting **list, Section section, const char *key) {
    while (*list && ((*list)->section != section || strcmp((*list)->key, key) != 0))
        list = &(*list)->next;
    return list;
}

static void clear(Place *place, Name name) {
    Settings *settings = place->settings;
    if (!settings) return;
    Setting **link = name.field ? link_to(&settings->options, name.section, name.field->name)
                                : link_to(&settings->others, name.section, name.rest);
    if (*link) *link = (*link)->next;
    if (settings->options || settings->others) return;
    Override **override = &place->item->overrides;
    while (*override && &(*override)->settings != settings) override = &(*override)->next;
    if (*override) *override = (*override)->next;
}

// NULL on failure.
static Setting *make_setting(const Place *place, Name name, const char *text, DioError *error) {
    Setting *setting = ARENA_NEW(place->scene->document->arena, Setting, 1);
    if (!setting) {
        (void)error_no_memory(error);
        return NULL;
    }
    *setting = (Setting){.section = name.section, .field = name.field};
    bool done = (name.field ? make_option : make_other)(place, name, text, setting, error);
    return done ? setting : NULL;
}

static bool put(Place *place, Setting *setting, DioError *error) {
    if (!place->settings && !add_override(place, error)) return false;
    if (setting->field) {
        settings_put_option(place->settings, setting);
        return true;
    }
    Setting **link = link_to(&place->settings->others, setting->section, setting->key);
    setting->next = *link ? (*link)->next : NULL;
    *link = setting;
    return true;
}

static bool set(Place *place, const char *given, const char *text, DioError *error) {
    Name name;
    if (!check_name(place, given, &name, error)) return false;
    if (!text) return error_set(error, DIO_ERROR_ARGUMENT, "the text of \"%s\" is NULL", given);
    // No clip and no material are what it has without the option.
    if (!text[0] && name.section == SECTION_NODE && name.field->type == DIO_FIELD_STRING) {
        clear(place, name);
        return true;
    }
    Setting *setting = make_setting(place, name, text, error);
    return setting && put(place, setting, error);
}

bool dio_scene_file_set(DioSceneFile *scene, DioId item, const char *target, const char *name,
                        const char *text, DioError *error) {
    DioError failure;
    Place place;
    bool done = find_place(scene, item, target, &place, __func__, &failure) &&
                set(&place, name, text, &failure);
    return editor_end(scene, done, &failure, error);
}

bool dio_scene_file_clear(DioSceneFile *scene, DioId item, const char *target, const char *name,
                          DioError *error) {
    DioError failure;
    Place place;
    Name read;
    bool done = find_place(scene, item, target, &place, __func__, &failure) &&
                read_name(name, &read, &failure);
    if (done) clear(&place, read);
    return editor_end(scene, done, &failure, error);
}

static bool is_close(DioVec3 a, DioVec3 b) {
    return vec3_length(vec3_sub(a, b)) <= 2e-7f * vec3_length(b);
}

static bool turns_alike(DioQuat a, DioQuat b) {
    if (quat_dot(a, b) < 0) b = quat_scale(b, -1);
    DioQuat gap = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return quat_dot(gap, gap) <= 1e-12f;
}

static bool take_transform(Place *place, const Scene *world, uint32_t slot, DioError *error) {
    Name names[3];
    static const char *const keys[] = {"position", "rotation", "scale"};
    for (int i = 0; i < 3; i++) {
        if (!check_name(place, keys[i], &names[i], error)) return false;
    }
    SectionOptions now;
    find_in_force(place, SECTION_NODE, &now);
    Transform local = world->tree.locals[slot];
    const PlacedItem *placed = placed_item_at(world, slot);
    if (placed) local.scale = vec3_scale(local.scale, 1 / placed->unit);
    DioVec3 values[] = {local.position, angles_of_rotation(local.rotation), local.scale};
    bool is_same[] = {is_close(local.position, now.node.position),
                      turns_alike(local.rotation, rotation_of_angles(now.node.rotation)),
                      is_close(local.scale, now.node.scale)};
    Setting *made[3] = {0};
    for (int i = 0; i < 3; i++) {
        char text[128];
        field_format(names[i].field, &values[i], text, sizeof text);
        if (!is_same[i] && !(made[i] = make_setting(place, names[i], text, error))) return false;
    }
    for (int i = 0; i < 3; i++) {
        if (made[i] && !put(place, made[i], error)) return false;
    }
    return true;
}

bool dio_scene_file_take_transform(DioSceneFile *scene, DioId item, const char *target,
                                   const DioApp *app, DioNode node, DioError *error) {
    DioError failure;
    Place place;
    uint32_t slot = find_place(scene, item, target, &place, __func__, &failure)
                        ? app_require_slot(app, node, __func__, &failure)
                        : NO_INDEX;
    bool done = slot != NO_INDEX && take_transform(&place, &app->scene, slot, &failure);
    return editor_end(scene, done, &failure, error);
}

const void *dio_scene_file_options(DioSceneFile *scene, DioId item, const char *target,
                                   const char *section) {
    DioError unwanted;
    Place place;
    Section found = section ? section_called(section, strlen(section)) : SECTION_NODE;
    if (!section_has_table(found) ||
        !find_place(scene, item, target, &place, __func__, &unwanted) ||
        !subject_takes(host_subject(&place.host, place.target), found, NULL))
        return NULL;
    find_in_force(&place, found, &scene->options);
    return &scene->options;
}

bool dio_scene_file_takes(DioSceneFile *scene, DioId item, const char *target, const char *name) {
    DioError unwanted;
    Place place;
    return find_place(scene, item, target, &place, __func__, &unwanted) &&
           check_name(&place, name, &(Name){0}, &unwanted);
}

static const char *text_of(const Host *host, const Setting *setting, Arena *arena) {
    if (setting->file) return setting->file->path;
    if (!setting->field) return setting->value;
    if (IS_ITEM_OPTION(setting, clip)) return clip_name_now(host, setting);
    char probe[1];
    size_t size = field_format(setting->field, setting->value, probe, sizeof probe) + 1;
    char *text = arena_alloc(arena, size, 1);
    if (text) field_format(setting->field, setting->value, text, size);
    return text;
}

// False after the last, and then it stays where it was.
static bool advance(ValueCursor *cursor) {
    ValueCursor next = *cursor;
    next.setting = settings_next(next.override ? &next.override->settings : &next.item->settings,
                                 next.setting);
    while (!next.setting) {
        next.override = next.override ? next.override->next : next.item->overrides;
        if (!next.override) return false;
        next.override_number++;
        next.setting = settings_next(&next.override->settings, NULL);
    }
    next.index++;
    *cursor = next;
    return true;
}

static const DioSceneValue *describe(DioSceneFile *scene, const Item *item, const Setting *setting,
                                     const Override *override, int32_t number) {
    Arena reply = {0};
    Host host;
    DioSceneValue *value = ARENA_NEW(&reply, DioSceneValue, 1);
    size_t size = strlen(setting->key) + 32;
    char *name = arena_alloc(&reply, size, 1);
    if (value && name && host_of(&scene->parts, item, &host)) {
        setting_name(setting, name, size);
        *value = (DioSceneValue){"", name, text_of(&host, setting, &reply), .override = number};
        uint32_t target = override ? host_find_target(&host, override->target) : NO_INDEX;
        if (override) value->target = override->target.path;
        if (target != NO_INDEX) value->target = host_name_target(&host, target, &reply).path;
        value->is_orphan = override && target == NO_INDEX && (host.part || !item->file);
    }
    arena_release(&scene->reply);
    scene->reply = reply;
    if (value && value->target && value->text) return value;
    log_write(&scene->assets->log, DIO_LOG_ERROR, "%s: out of memory", scene->document->path);
    return NULL;
}

const DioSceneValue *dio_scene_file_value(DioSceneFile *scene, DioId item, int32_t index) {
    const Item *found = scene && index >= 0 ? document_item(scene->document, item) : NULL;
    if (!found) return NULL;
    ValueCursor *cursor = &scene->cursor;
    if (cursor->item != found || cursor->index > index)
        *cursor = (ValueCursor){found, .index = -1, .override_number = -1};
    while (cursor->index < index) {
        if (!advance(cursor)) return NULL;
    }
    return describe(scene, found, cursor->setting, cursor->override, cursor->override_number);
}

// NO_INDEX past the last. The scale node is no target.
static uint32_t target_at(const Host *host, uint32_t index) {
    const Prefab *prefab = part_prefab(host->part);
    if (!prefab) {
        bool is_effect = host->part && host->item->kind == DIO_ITEM_EFFECT;
        int32_t count = is_effect ? dio_effect_emitter_count(host->assets, host->part->asset) : 0;
        return index < (uint32_t)count ? index : NO_INDEX;
    }
    index += index >= host->paths->top;
    return index < prefab->node_count ? index : NO_INDEX;
}

const DioSceneTarget *dio_scene_file_target(DioSceneFile *scene, DioId item, int32_t index) {
    const Item *found = scene && index >= 0 ? document_item(scene->document, item) : NULL;
    if (!found) return NULL;
    Host host;
    if (host_of(&scene->parts, found, &host)) {
        uint32_t at = target_at(&host, (uint32_t)index);
        if (at == NO_INDEX) return NULL;
        arena_release(&scene->reply);
        DioSceneTarget *target = ARENA_NEW(&scene->reply, DioSceneTarget, 1);
        const char *path = host_name_target(&host, at, &scene->reply).path;
        if (target && path) {
            const NodePaths *paths = host.paths;
            *target = (DioSceneTarget){path, paths ? paths->steps[at] : path, .depth = 0};
            while (paths && (at = paths->nodes[at].parent) != NO_INDEX && at != paths->top)
                target->depth++;
            return target;
        }
    }
    log_write(&scene->assets->log, DIO_LOG_ERROR, "%s: out of memory", scene->document->path);
    return NULL;
}

static bool retarget(Place *place, int32_t number, bool removes, DioError *error) {
    Override **link = &place->item->overrides;
    for (int32_t i = 0; *link && i < number; i++) link = &(*link)->next;
    if (number < 0 || !*link) {
        return error_set(error, DIO_ERROR_NOT_FOUND, "\"%s\" has no override %d", place->item->name,
                         number);
    }
    if (removes) {
        *link = (*link)->next;
        return true;
    }
    if (place->settings && place->settings != &(*link)->settings) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "\"%s\" has an override on that target already; remove one of the two",
                         place->item->name);
    }
    AssetReference target =
        host_name_target(&place->host, place->target, place->scene->document->arena);
    if (target.path) (*link)->target = target;
    return target.path || error_no_memory(error);
}

bool dio_scene_file_retarget(DioSceneFile *scene, DioId item, int32_t override, const char *target,
                             DioError *error) {
    DioError failure;
    Place place;
    bool done = find_place(scene, item, target, &place, __func__, &failure) &&
                retarget(&place, override, place.target == NO_INDEX, &failure);
    return editor_end(scene, done, &failure, error);
}
