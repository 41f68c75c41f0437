#include "items.h"

#include "../content/content.h"
#include "../vectors.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *item_kind_label(DioSceneItemKind kind) {
    static const char *const labels[] = {"Group",       "Model",      "Scene",
                                         "Effect",      "Camera",     "Sun",
                                         "Point Light", "Spot Light", "Ambient Light"};
    return labels[kind];
}

unsigned items_linkable_kinds(DioSceneItemKind kind) {
    if (kind == DIO_ITEM_MODEL) return KINDS_MODELS;
    return 1u << (kind == DIO_ITEM_SCENE ? DIO_ENTRY_SCENE : DIO_ENTRY_EFFECT);
}

static DioNode node_of(SceneEditor *editor, DioId item) {
    return dio_scene_find_node(editor->app, editor->root, item, NULL);
}

static const char *name_of(SceneEditor *editor, DioId id) {
    const DioSceneItem *item = dio_scene_file_find(editor->scene, id);
    return item ? item->name : "";
}

// The length of a name without the number at its end, which is 1 if it has none.
static size_t stem_of(const char *name, long *number) {
    const char *space = strrchr(name, ' ');
    char *end = NULL;
    *number = space && isdigit((unsigned char)space[1]) ? strtol(space + 1, &end, 10) : 0;
    if (end && !*end && *number < 1000000000) return (size_t)(space - name);
    *number = 1;
    return strlen(name);
}

// A game finds items by name, so a second "fox" becomes "fox 2".
static bool name_apart(SceneEditor *editor, DioId id, DioError *error) {
    const char *name = name_of(editor, id);
    long number = 0, highest = 0;
    size_t length = stem_of(name, &number);
    bool is_taken = false;
    const DioSceneItem *other = NULL;
    for (int32_t i = 0; (other = dio_scene_file_item(editor->scene, i)); i++) {
        if (dio_id_equal(other->id, id) || stem_of(other->name, &number) != length ||
            strncmp(other->name, name, length) != 0)
            continue;
        is_taken |= strcmp(other->name, name) == 0;
        if (number > highest) highest = number;
    }
    char text[512];
    snprintf(text, sizeof text, "%.*s %ld", length < 400 ? (int)length : 400, name, highest + 1);
    return !is_taken || !length || dio_scene_file_rename(editor->scene, id, text, error);
}

// Whatever part of it was done is recorded, even after a failure.
static void finish(SceneEditor *editor, const char *verb, DioId item, bool done,
                   const DioError *error) {
    studio_check(editor->studio, done, error);
    const DioSceneItem *found = dio_scene_file_find(editor->scene, item);
    if (!found) return;
    document_touch(editor->document, "%s %s", verb, item_label(found));
    editor_refresh(editor, true);
    editor_select(editor, item, NULL);
    document_finish_edit(editor->document);
}

static bool put(SceneEditor *editor, DioId item, const char *target, Placement placement,
                DioError *error) {
    if (!dio_scene_file_show(editor->scene, editor->app, editor->root, error)) return false;
    DioNode node = dio_scene_find_node(editor->app, editor->root, item, target);
    placement_give(editor->app, node, placement_tidied(placement));
    return dio_scene_file_take_transform(editor->scene, item, target, editor->app, node, error);
}

// How a node would lie under `parent` to have this space in the world. False if either is flat.
static bool placement_under(SceneEditor *editor, DioNode parent, Space world, DioVec3 like,
                            Placement *placement) {
    Space above = space_of(editor->app, parent), inverse;
    if (!space_invert(&above, &inverse)) return false;
    Space local = space_within(&inverse, &world);
    return space_placement(&local, like, placement);
}

static Placement first_placement(SceneEditor *editor, DioSceneItemKind kind) {
    const Viewpoint *viewpoint = &editor->document->viewpoint;
    if (kind == DIO_ITEM_CAMERA) return placement_of(editor->app, editor->studio->view.camera);
    Placement placement = {viewpoint->target, {0, 0, 0, 1}, {1, 1, 1}};
    if (kind == DIO_ITEM_GROUP) placement.position.y = 0;
    if (kind != DIO_ITEM_GROUP) placement.position.y += viewpoint->distance / 6;
    if (kind == DIO_ITEM_SPOT_LIGHT)
        placement.rotation = dio_quat_from_axis_angle(unit_axis(0), -HALF_TURN / 2);
    if (kind == DIO_ITEM_DIRECTIONAL_LIGHT) {
        placement.rotation =
            dio_quat_multiply(dio_quat_from_axis_angle(unit_axis(1), HALF_TURN / 3),
                              dio_quat_from_axis_angle(unit_axis(0), -HALF_TURN / 4));
    }
    return placement;
}

void items_add(SceneEditor *editor, DioSceneItemKind kind) {
    document_finish_edit(editor->document);
    DioError error;
    DioId item;
    bool done = dio_scene_file_add(editor->scene, DIO_SCENE_ROOT, kind, item_kind_label(kind),
                                   &item, &error) &&
                name_apart(editor, item, &error) &&
                put(editor, item, NULL, first_placement(editor, kind), &error);
    finish(editor, "Add", item, done, &error);
    if (done && kind == DIO_ITEM_CAMERA)
        studio_say(editor->studio, "The camera stands where you are; zoom out to see it");
}

void items_place_at(SceneEditor *editor, const char *path, DioVec3 point) {
    document_finish_edit(editor->document);
    DioError error;
    DioId item;
    char text[128];
    snprintf(text, sizeof text, "%.6g,%.6g,%.6g", (double)point.x, (double)point.y,
             (double)point.z);
    bool done = dio_scene_file_place(editor->scene, DIO_SCENE_ROOT, path, &item, &error) &&
                name_apart(editor, item, &error) &&
                dio_scene_file_set(editor->scene, item, NULL, "position", text, &error);
    finish(editor, "Place", item, done, &error);
    if (done) sight_suit_first_item(editor);
}

static bool attach(SceneEditor *editor, DioId item, Relation relation, DioId other,
                   DioError *error) {
    const DioSceneItem *beside = dio_scene_file_find(editor->scene, other);
    if (relation == INSIDE_ITEM || !beside)
        return dio_scene_file_reparent(editor->scene, item, other, -1, error);
    int32_t index = relation == AFTER_ITEM && !dio_id_equal(other, item);
    const DioSceneItem *each = NULL;
    for (int32_t i = 0; (each = dio_scene_file_item(editor->scene, i)) && each != beside; i++)
        index += dio_id_equal(each->parent, beside->parent) && !dio_id_equal(each->id, item);
    return dio_scene_file_reparent(editor->scene, item, beside->parent, index, error);
}

void items_place_by(SceneEditor *editor, const char *path, Relation relation, DioId other) {
    document_finish_edit(editor->document);
    DioError error;
    DioId item;
    bool done = dio_scene_file_place(editor->scene, DIO_SCENE_ROOT, path, &item, &error) &&
                name_apart(editor, item, &error) && attach(editor, item, relation, other, &error);
    finish(editor, "Place", item, done, &error);
    if (done) sight_suit_first_item(editor);
}

bool items_holds(SceneEditor *editor, DioId item, DioId inner) {
    const DioSceneItem *at = dio_scene_file_find(editor->scene, inner);
    while (at && !dio_id_equal(at->id, item)) at = dio_scene_file_find(editor->scene, at->parent);
    return at != NULL;
}

static bool move(SceneEditor *editor, DioId item, Relation relation, DioId other, DioError *error) {
    DioNode node = node_of(editor, item);
    if (!attach(editor, item, relation, other, error)) return false;
    const DioSceneItem *moved_item = dio_scene_file_find(editor->scene, item);
    if (!moved_item) return fail_for_memory(error);
    DioNode parent = node_of(editor, moved_item->parent);
    Placement placement;
    return node.id == 0 || parent.id == dio_node_parent(editor->app, node).id ||
           !placement_under(editor, parent, space_of(editor->app, node),
                            dio_node_scale(editor->app, node), &placement) ||
           put(editor, item, NULL, placement, error);
}

void items_move(SceneEditor *editor, DioId item, Relation relation, DioId other) {
    document_finish_edit(editor->document);
    DioError error;
    finish(editor, "Rearrange", item, move(editor, item, relation, other, &error), &error);
}

bool items_can_edit(SceneEditor *editor) {
    return editor_selected_item(editor) && !editor->selected.target[0];
}

void items_duplicate(SceneEditor *editor) {
    if (!items_can_edit(editor)) return;
    document_finish_edit(editor->document);
    DioError error;
    DioId copy;
    bool done = dio_scene_file_duplicate(editor->scene, editor->selected.item, &copy, &error) &&
                name_apart(editor, copy, &error);
    finish(editor, "Add", copy, done, &error);
    if (done) studio_say(editor->studio, "The copy lies on its original; move it away");
}

void items_delete(SceneEditor *editor) {
    if (!items_can_edit(editor)) return;
    document_finish_edit(editor->document);
    document_touch(editor->document, "Delete %s", editor_selected_name(editor));
    DioError error;
    studio_check(editor->studio,
                 dio_scene_file_remove(editor->scene, editor->selected.item, &error), &error);
    editor_refresh(editor, true);
}

void items_rename(SceneEditor *editor, const char *name) {
    if (!items_can_edit(editor)) return;
    DioError error;
    DioId item = editor->selected.item;
    finish(editor, "Name", item, dio_scene_file_rename(editor->scene, item, name, &error), &error);
}

void items_group(SceneEditor *editor) {
    if (!items_can_edit(editor)) return;
    document_finish_edit(editor->document);
    DioError error;
    DioId item = editor->selected.item, group;
    Placement placement = {
        dio_node_position(editor->app, editor->selected.node), {0, 0, 0, 1}, {1, 1, 1}};
    bool done = dio_scene_file_add(editor->scene, DIO_SCENE_ROOT, DIO_ITEM_GROUP, "Group", &group,
                                   &error) &&
                name_apart(editor, group, &error) &&
                attach(editor, group, BEFORE_ITEM, item, &error) &&
                put(editor, group, NULL, placement, &error) &&
                move(editor, item, INSIDE_ITEM, group, &error);
    finish(editor, "Add", group, done, &error);
}

void items_move_to_view(SceneEditor *editor) {
    DioApp *app = editor->app;
    const Selection *selected = &editor->selected;
    Placement placement;
    if (selected->node.id == 0 ||
        !placement_under(editor, dio_node_parent(app, selected->node),
                         space_of(app, editor->studio->view.camera), vector(1, 1, 1), &placement))
        return;
    placement.scale = dio_node_scale(app, selected->node);
    DioError error;
    studio_check(editor->studio, put(editor, selected->item, selected->target, placement, &error),
                 &error);
    document_touch(editor->document, "Move %s", editor_selected_name(editor));
    editor_refresh(editor, false);
}

void items_relink(SceneEditor *editor, DioId item, const char *path, bool all) {
    document_finish_edit(editor->document);
    const DioSceneItem *each = dio_scene_file_find(editor->scene, item);
    Path old;
    if (!each || !path_format(&old, "%s", each->path)) return;
    DioError error;
    bool done = dio_scene_file_relink(editor->scene, item, path, &error);
    for (int32_t i = 0; done && all && (each = dio_scene_file_item(editor->scene, i)); i++) {
        if (strcmp(each->path, old.text) == 0)
            done = dio_scene_file_relink(editor->scene, each->id, path, &error);
    }
    finish(editor, "Relink", item, done, &error);
}
