// Writes a .dioprefab, with a line for each thing, so that a change to one is a small diff.
#include "import/cook/encoders.h"

#include "asset/subtree.h"
#include "core/path.h"

typedef void WriteItem(JsonWriter *writer, const CookPlan *plan, uint32_t index);

static void write_list(JsonWriter *writer, const CookPlan *plan, const char *key, uint32_t count,
                       WriteItem *write_item) {
    if (count == 0) return;
    json_begin_array(writer, key, JSON_LINES);
    for (uint32_t i = 0; i < count; i++) write_item(writer, plan, i);
    json_end(writer);
}

static void write_index(JsonWriter *writer, const char *key, uint32_t index) {
    if (index != NO_INDEX) json_write_whole(writer, key, index);
}

static void write_matrices(JsonWriter *writer, const char *key, const Affine *matrices,
                           uint32_t count) {
    if (count == 0) return;
    json_begin_array(writer, key, JSON_LINES);
    for (uint32_t i = 0; i < count; i++) {
        float rows[12];
        memcpy(rows, &matrices[i], sizeof rows);
        json_write_floats(writer, NULL, rows, 12);
    }
    json_end(writer);
}

static void write_scene_name(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    json_write_text(writer, NULL, plan->prefab->scene_names[index]);
}

static void write_texture_entry(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    json_begin_object(writer, NULL, JSON_ONE_LINE);
    write_texture(writer, plan, &plan->prefab->textures[index]);
    json_end(writer);
}

static void write_material_entry(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    uint32_t product = plan->thing_of_material[index];
    json_begin_object(writer, NULL, JSON_ONE_LINE);
    if (product != NO_INDEX) {
        write_product(writer, "file", &plan->things[product]);
    } else {
        write_plain_material(writer, &plan->prefab->materials[index]);
    }
    json_end(writer);
}

static void write_mesh_entry(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    write_product(writer, NULL, &plan->things[index]);
}

static void write_clip_entry(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    write_product(writer, NULL, &plan->things[plan->first_clip + index]);
}

static void write_shape(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    const Shape *shape = &plan->prefab->shapes[index];
    json_begin_object(writer, NULL, JSON_ONE_LINE);
    write_name(writer, shape->name);
    json_begin_array(writer, "parts", JSON_ONE_LINE);
    for (uint32_t i = 0; i < shape->part_count; i++) {
        Part part = plan->prefab->parts[shape->parts[i]];
        json_begin_object(writer, NULL, JSON_ONE_LINE);
        json_write_whole(writer, "mesh", plan->thing_of_mesh[part.mesh]);
        json_write_whole(writer, "material", part.material);
        json_end(writer);
    }
    json_end(writer);
    if (shape->target_count > 0) json_write_whole(writer, "morph_targets", shape->target_count);
    write_extras(writer, shape->extras);
    json_end(writer);
}

static void write_skin(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    const Skin *skin = &plan->prefab->skins[index];
    json_begin_object(writer, NULL, JSON_LINES);
    write_name(writer, skin->name);
    json_begin_array(writer, "joints", JSON_ONE_LINE);
    for (uint32_t i = 0; i < skin->joint_count; i++)
        json_write_whole(writer, NULL, skin->joints[i]);
    json_end(writer);
    write_matrices(writer, "inverse_binds", skin->inverse_binds, skin->joint_count);
    json_end(writer);
}

static void write_light(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    const PrefabLight *light = &plan->prefab->lights[index];
    DioLinearColor color = light->color;
    json_begin_object(writer, NULL, JSON_ONE_LINE);
    write_name(writer, light->name);
    json_write_text(writer, "type", light_words[light->type]);
    json_write_floats(writer, "color", (const float[]){color.r, color.g, color.b}, 3);
    json_write_float(writer, "intensity", light->intensity);
    json_write_float(writer, "range", light->range);
    if (light->type == DIO_LIGHT_SPOT) {
        json_write_float(writer, "inner_angle", light->inner_angle);
        json_write_float(writer, "outer_angle", light->outer_angle);
    }
    json_end(writer);
}

static void write_camera(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    const PrefabCamera *camera = &plan->prefab->cameras[index];
    json_begin_object(writer, NULL, JSON_ONE_LINE);
    write_name(writer, camera->name);
    json_write_text(writer, "projection", projection_words[camera->projection]);
    if (camera->projection == DIO_PROJECTION_PERSPECTIVE) {
        json_write_float(writer, "field_of_view", camera->field_of_view);
    } else {
        json_write_float(writer, "height", camera->height);
    }
    json_write_float(writer, "near_plane", camera->near_plane);
    if (isfinite(camera->far_plane)) json_write_float(writer, "far_plane", camera->far_plane);
    json_end(writer);
}

static void write_unless(JsonWriter *writer, const char *key, const float *numbers,
                         const float *usual, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] == (usual ? usual[i] : 0)) continue;
        json_write_floats(writer, key, numbers, count);
        return;
    }
}

static void write_transform(JsonWriter *writer, const Transform *rest) {
    DioVec3 p = rest->position, s = rest->scale;
    DioQuat q = rest->rotation;
    write_unless(writer, "position", (const float[]){p.x, p.y, p.z}, NULL, 3);
    write_unless(writer, "rotation", (const float[]){q.x, q.y, q.z, q.w},
                 (const float[]){0, 0, 0, 1}, 4);
    write_unless(writer, "scale", (const float[]){s.x, s.y, s.z}, (const float[]){1, 1, 1}, 3);
}

static void write_node(JsonWriter *writer, const CookPlan *plan, uint32_t index) {
    const PrefabNode *node = &plan->prefab->nodes[index];
    const CookThing *thing = &plan->things[plan->product_count + index];
    json_begin_object(writer, NULL, node->instance_count > 0 ? JSON_LINES : JSON_ONE_LINE);
    if (*node->name) write_name(writer, thing->name);
    if (!id_is_null(thing->id)) json_write_id(writer, "id", thing->id);
    write_index(writer, "parent", node->parent);
    write_transform(writer, &node->rest);
    write_index(writer, "shape", node->shape);
    write_index(writer, "skin", node->skin);
    write_index(writer, "light", node->light);
    write_index(writer, "camera", node->camera);
    write_unless(writer, "weights", node->weights, NULL, target_count_of(plan->prefab, index));
    write_extras(writer, node->extras);
    write_matrices(writer, "instances", node->instances, node->instance_count);
    json_end(writer);
}

static void write_player(JsonWriter *writer, const Prefab *prefab) {
    if (prefab->clip_count == 0) return;
    json_begin_object(writer, "player", JSON_ONE_LINE);
    json_write_text(writer, "clip", prefab->clips[prefab->player_clip].name);
    json_write_bool(writer, "playing", prefab->player_starts);
    json_end(writer);
}

static void write_one_note(JsonWriter *writer, const char *code, const char *message) {
    json_begin_object(writer, NULL, JSON_ONE_LINE);
    json_write_text(writer, "code", code);
    json_write_text(writer, "message", message);
    json_end(writer);
}

static bool starts_word(const char *text, const char *at) {
    return at == text || strchr(" \"(", at[-1]);
}

// Paths lose the source's folder, so that the bytes do not depend on where the import ran.
static void write_note(JsonWriter *writer, const Prefab *prefab, const DioNote *note) {
    size_t folder = (size_t)(path_file_name(prefab->path) - prefab->path), length = 0;
    char message[2048];
    for (const char *at = note->message; *at && length + 1 < sizeof message;) {
        if (folder > 0 && starts_word(note->message, at) &&
            strncmp(at, prefab->path, folder) == 0) {
            at += folder;
        } else {
            message[length++] = *at++;
        }
    }
    message[length] = '\0';
    write_one_note(writer, note->code, message);
}

static uint32_t first_renamed_node(const CookPlan *plan) {
    for (uint32_t i = 0; i < plan->prefab->node_count; i++) {
        const char *name = plan->prefab->nodes[i].name;
        if (*name && plan->paths.steps[i] != name) return i;
    }
    return NO_INDEX;
}

static void write_notes(JsonWriter *writer, const CookPlan *plan) {
    const Prefab *prefab = plan->prefab;
    uint32_t renamed = first_renamed_node(plan);
    if (prefab->note_count == 0 && renamed == NO_INDEX) return;
    json_begin_array(writer, "notes", JSON_LINES);
    for (uint32_t i = 0; i < prefab->note_count; i++) write_note(writer, prefab, &prefab->notes[i]);
    if (renamed != NO_INDEX) {
        char path[256], message[512];
        node_paths_text(&plan->paths, renamed, path, sizeof path);
        text_format(
            message, sizeof message,
            "siblings that share a name are numbered, such as \"%s\", so that a path of "
            "names leads to one node; to choose the names, make them distinct in the source",
            path);
        write_one_note(writer, "nodes-renamed", message);
    }
    json_end(writer);
}

bool encode_prefab(const Encoding *encoding) {
    const CookPlan *plan = encoding->plan;
    const Prefab *prefab = plan->prefab;
    uint32_t mesh_count = 0;
    while (plan->things[mesh_count].kind == COOK_MESH) mesh_count++;
    JsonWriter writer = {0};
    encoding_begin_json(encoding, &writer, PREFAB_FORMAT, PREFAB_VERSION);
    json_write_float(&writer, "scale", prefab->scale);
    write_list(&writer, plan, "scenes", prefab->scene_count, write_scene_name);
    write_index(&writer, "scene", prefab->scene);
    write_extras(&writer, prefab->extras);
    write_list(&writer, plan, "textures", prefab->texture_count, write_texture_entry);
    write_list(&writer, plan, "materials", prefab->material_count, write_material_entry);
    write_list(&writer, plan, "meshes", mesh_count, write_mesh_entry);
    write_list(&writer, plan, "shapes", prefab->shape_count, write_shape);
    write_list(&writer, plan, "lights", prefab->light_count, write_light);
    write_list(&writer, plan, "cameras", prefab->camera_count, write_camera);
    write_list(&writer, plan, "nodes", prefab->node_count, write_node);
    write_list(&writer, plan, "skins", prefab->skin_count, write_skin);
    write_list(&writer, plan, "clips", prefab->clip_count, write_clip_entry);
    write_player(&writer, prefab);
    write_notes(&writer, plan);
    json_end(&writer);
    return json_finish(&writer, encoding->arena, encoding->bytes, encoding->error);
}
