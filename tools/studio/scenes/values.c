#include "values.h"

#include "../content/paths.h"
#include "editor.h"
#include "list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void forget(Values *values) {
    for (; values->count > 0; values->count--) {
        free(values->items[values->count - 1].name);
        free(values->items[values->count - 1].text);
    }
}

void values_release(Values *values) {
    forget(values);
    free(values->items);
}

void values_list(SceneEditor *editor) {
    Values *values = &editor->values;
    forget(values);
    const DioSceneValue *value = NULL;
    for (int32_t i = 0; (value = dio_scene_file_value(editor->scene, editor->selected.item, i));
         i++) {
        if (value->is_orphan || strcmp(value->target, editor->selected.target) != 0) continue;
        Value *items = list_make_room(editor->studio, values->items, sizeof *items, values->count,
                                      &values->capacity);
        if (!items) return;
        values->items = items;
        Value copy = {list_copy_text(editor->studio, value->name),
                      list_copy_text(editor->studio, value->text)};
        items[values->count++] = copy;
        if (!copy.name || !copy.text) forget(values);
    }
}

OptionName option_name(const char *section, const char *path) {
    OptionName name;
    snprintf(name.chars, sizeof name.chars, "%.16s%s%.170s", section, section[0] ? "." : "", path);
    return name;
}

bool values_copy(SceneEditor *editor, const char *section, SectionCopy *copy) {
    const DioOptionsHeader *options = dio_scene_file_options(editor->scene, editor->selected.item,
                                                             editor->selected.target, section);
    if (!options || options->size > sizeof *copy) return false;
    memcpy(copy, options, options->size);
    return true;
}

const char *values_text(const SceneEditor *editor, const char *name) {
    for (int i = 0; i < editor->values.count; i++) {
        if (strcmp(editor->values.items[i].name, name) == 0) return editor->values.items[i].text;
    }
    return NULL;
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) names++;
    return *names != NULL;
}
#define IS_AMONG(name, ...) is_among(name, (const char *const[]){__VA_ARGS__, NULL})

static bool suits_light(SceneEditor *editor, const char *field) {
    DioApp *app = editor->app;
    DioNode node = editor->selected.node;
    bool is_spot = dio_light_has_type(app, node, DIO_LIGHT_SPOT);
    if (IS_AMONG(field, "inner_angle", "outer_angle")) return is_spot;
    if (IS_AMONG(field, "range")) return is_spot || dio_light_has_type(app, node, DIO_LIGHT_POINT);
    if (IS_AMONG(field, "ground_color")) return dio_light_has_type(app, node, DIO_LIGHT_AMBIENT);
    return !strstr(field, "shadow") || dio_light_has_type(app, node, DIO_LIGHT_DIRECTIONAL);
}

static bool is_of_use(SceneEditor *editor, const char *section, const char *field) {
    if (IS_AMONG(section, "light")) return suits_light(editor, field);
    if (IS_AMONG(section, "camera")) return !IS_AMONG(field, "parallax", "darkness");
    if (IS_AMONG(section, "shader")) {
        const char *material = values_text(editor, "material");
        return material && !path_ends_with(material, ".diomat");
    }
    return section[0] || !IS_AMONG(field, "clip", "playing", "loop", "speed", "time") ||
           dio_clip_count(editor->app, editor->selected.node) > 0;
}

// What is set is always offered, so that it can be cleared.
bool values_offer(SceneEditor *editor, const char *section, const char *field) {
    OptionName name = option_name(section, field);
    return values_text(editor, name.chars) ||
           (is_of_use(editor, section, field) &&
            dio_scene_file_takes(editor->scene, editor->selected.item, editor->selected.target,
                                 name.chars));
}

// Even a failure may have set some members of a group.
static bool finish(SceneEditor *editor, bool done, const DioError *error, const char *verb,
                   const char *name) {
    bool is_placement = IS_AMONG(name, "position", "rotation", "scale");
    document_touch(editor->document, "%s %s of %s", verb, name, editor_selected_name(editor));
    editor_refresh(editor, !is_placement || editor->selected.target[0]);
    return studio_check(editor->studio, done, error);
}

static bool take(SceneEditor *editor, const char *section, const SectionCopy *copy,
                 const char *path, const DioField *field, DioError *error) {
    char text[TARGET_CAPACITY], inner[sizeof(OptionName)];
    if (field->type == DIO_FIELD_GROUP) {
        for (int32_t i = 0; i < field->member_count; i++) {
            snprintf(inner, sizeof inner, "%.120s.%.60s", path, field->members[i].name);
            if (!take(editor, section, copy, inner, &field->members[i], error)) return false;
        }
        return true;
    }
    if (!dio_options_get(copy, path, text, sizeof text, error) ||
        !dio_scene_file_set(editor->scene, editor->selected.item, editor->selected.target,
                            option_name(section, path).chars, text, error))
        return false;
    long count = field->type == DIO_FIELD_LIST ? strtol(text, NULL, 10) : 0;
    for (long i = 0; i < count; i++) {
        snprintf(inner, sizeof inner, "%.120s[%ld]", path, i);
        if (!take(editor, section, copy, inner, field->members, error)) return false;
    }
    return true;
}

void values_take(SceneEditor *editor, const char *section, const SectionCopy *copy,
                 const DioField *field) {
    DioError error;
    finish(editor, take(editor, section, copy, field->name, field, &error), &error, "Set",
           option_name(section, field->name).chars);
}

bool values_set(SceneEditor *editor, const char *name, const char *text) {
    DioError error;
    const Selection *selected = &editor->selected;
    bool done =
        dio_scene_file_set(editor->scene, selected->item, selected->target, name, text, &error);
    return finish(editor, done, &error, "Set", name);
}

bool values_set_uniform(SceneEditor *editor, const char *name, const char *text) {
    char *end = NULL;
    (void)strtod(text, &end);
    Path path;
    bool is_relative = end[strspn(end, " ")] && !strchr("/[#\"", text[0]) &&
                       path_format(&path, "%s/%s", editor->studio->root, text);
    return values_set(editor, name, is_relative ? path.text : text);
}

// The text of any other uniform is JSON, and the studio opens scenes by absolute paths.
bool value_names_a_file(const DioSceneValue *value) {
    return strcmp(value->name, "material") == 0 ||
           (strncmp(value->name, "uniforms.", strlen("uniforms.")) == 0 && value->text[0] == '/');
}

static bool relink_item(SceneEditor *editor, DioId item, const char *old, const char *path,
                        DioError *error) {
    const DioSceneValue *value = NULL;
    for (int32_t i = 0; (value = dio_scene_file_value(editor->scene, item, i)); i++) {
        if (value->is_orphan || !value_names_a_file(value) || strcmp(value->text, old) != 0)
            continue;
        char target[TARGET_CAPACITY];
        snprintf(target, sizeof target, "%s", value->target);
        if (!dio_scene_file_set(editor->scene, item, target, option_name("", value->name).chars,
                                path, error))
            return false;
    }
    return true;
}

void values_relink(SceneEditor *editor, const char *old, const char *path) {
    document_finish_edit(editor->document);
    DioError error;
    bool done = true;
    const DioSceneItem *item = NULL;
    // One item that refuses it must not keep the others from being mended.
    for (int32_t i = 0; (item = dio_scene_file_item(editor->scene, i)); i++)
        done &= relink_item(editor, item->id, old, path, &error);
    studio_check(editor->studio, done, &error);
    document_touch(editor->document, "Relink %s", file_name_of(old));
    editor_refresh(editor, true);
}

void values_clear(SceneEditor *editor, const char *name) {
    DioError error;
    const Selection *selected = &editor->selected;
    bool done = dio_scene_file_clear(editor->scene, selected->item, selected->target, name, &error);
    finish(editor, done, &error, "Clear", name);
}

void values_retarget(SceneEditor *editor, DioId item, int32_t override, const char *target) {
    DioError error;
    bool done = dio_scene_file_retarget(editor->scene, item, override, target, &error);
    if (!studio_check(editor->studio, done, &error)) return;
    document_touch(editor->document, "%s Override", target ? "Move" : "Drop");
    editor_refresh(editor, true);
}
