#include "editor.h"

#include "../content/content.h"
#include "../kinds.h"
#include "gestures.h"
#include "items.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const DioSceneItem *editor_selected_item(SceneEditor *editor) {
    return dio_scene_file_find(editor->scene, editor->selected.item);
}

bool editor_is_selected(const SceneEditor *editor, DioId item, const char *target) {
    return dio_id_equal(editor->selected.item, item) &&
           strcmp(editor->selected.target, target ? target : "") == 0;
}

const char *item_label(const DioSceneItem *item) {
    if (item->name[0]) return item->name;
    return item->path[0] ? file_name_of(item->path) : item_kind_label(item->kind);
}

const char *editor_selected_name(SceneEditor *editor) {
    const DioSceneItem *item = editor_selected_item(editor);
    if (editor->selected.target[0]) return file_name_of(editor->selected.target);
    return item ? item_label(item) : "Scene";
}

// A node inside a model keeps its handle through a re-import, whatever it is then called.
static void find_selection(SceneEditor *editor) {
    Selection *selected = &editor->selected, now;
    if (selected->target[0] &&
        dio_scene_find_item(editor->app, editor->root, selected->node, &now.item, now.target,
                            sizeof now.target) &&
        dio_id_equal(now.item, selected->item) && now.target[0])
        memcpy(selected->target, now.target, strlen(now.target) + 1);
    const DioSceneItem *item = editor_selected_item(editor);
    if (!item) selected->item = DIO_SCENE_ROOT;
    const char *section = item && item->kind == DIO_ITEM_EFFECT ? "emitter" : "";
    if (!item || !dio_scene_file_options(editor->scene, selected->item, selected->target, section))
        selected->target[0] = '\0';
    selected->node =
        item ? dio_scene_find_node(editor->app, editor->root, selected->item, selected->target)
             : (DioNode){0};
    values_list(editor);
    sight_measure_selection(editor);
}

void editor_select(SceneEditor *editor, DioId item, const char *target) {
    Selection selection = {.item = item};
    snprintf(selection.target, sizeof selection.target, "%s", target ? target : "");
    editor->selected = selection;
    find_selection(editor);
    outline_reveal_selection(editor);
}

void editor_refresh(SceneEditor *editor, bool may_change_problems) {
    editor->is_stale = false;
    editor->is_check_due |= may_change_problems;
    if (!editor->scene || editor->root.id == 0) return;
    DioError *fault = &editor->document->fault;
    if (dio_scene_file_show(editor->scene, editor->app, editor->root, fault)) fault->code = DIO_OK;
    sight_survey(editor);
    find_selection(editor);
    editor->outline.is_stale = true;
    if (!editor->document->viewpoint.is_set) sight_frame_all(editor);
}

void editor_set_paused(SceneEditor *editor, bool is_paused) {
    editor->is_paused = is_paused;
    (is_paused ? dio_app_pause : dio_app_resume)(editor->app);
}

static bool takes(const Studio *studio, const char *path) {
    (void)studio;
    return path_ends_with(path, ".dioscene");
}

// A file that cannot be read still gets its tab, which says why and takes it up once it is mended.
static bool open_scene(Document *document, DioError *error) {
    (void)error;
    SceneEditor *editor = scene_editor_of(document);
    editor->document = document;
    editor->studio = document->studio;
    editor->app = document->studio->app;
    editor->gizmo.metres_step = 0.5f;
    editor->gizmo.degrees_step = 15;
    editor->gizmo.scale_step = 0.1f;
    disk_take_up(document);
    return true;
}

static void release(Document *document) {
    SceneEditor *editor = scene_editor_of(document);
    outline_release(&editor->outline);
    values_release(&editor->values);
    sight_release(&editor->sight);
    dio_scene_file_destroy(editor->scene);
}

static void note_reload(DioApp *app, const DioEvent *event, void *editor) {
    (void)app;
    (void)event;
    ((SceneEditor *)editor)->is_stale = true;
}

static bool show(Document *document, DioError *error) {
    SceneEditor *editor = scene_editor_of(document);
    DioApp *app = editor->app;
    DioNode root = dio_node_create(app, NULL, error);
    if (root.id == 0 || !dio_node_set_parent(app, root, document->root, error)) return false;
    editor->root = root;
    editor->reloads =
        dio_event_subscribe(app, DIO_EVENT_ASSET_RELOADED, note_reload, editor, NULL, error);
    if (editor->reloads.id == 0) return false;
    editor_set_paused(editor, editor->is_paused);
    editor_refresh(editor, true);
    if (!editor->scene) *error = document->disk.damage;
    return editor->scene && document->fault.code == DIO_OK;
}

static void hide(Document *document) {
    SceneEditor *editor = scene_editor_of(document);
    editor->root = (DioNode){0};
    gesture_end(editor);
    sight_look_through(editor, DIO_SCENE_ROOT, NULL);
    overlays_hide(&editor->overlays, document);
    dio_subscription_cancel(editor->app, editor->reloads);
    dio_app_resume(editor->app);
}

// A check looks for files afresh, so there may be more to show after it.
static void check(SceneEditor *editor) {
    DioError error;
    editor->is_check_due = false;
    bool is_checked = dio_scene_file_check(editor->scene, NULL, &error);
    editor_refresh(editor, false);
    if (!is_checked) editor->document->fault = error;
}

static void update(Document *document, float seconds) {
    SceneEditor *editor = scene_editor_of(document);
    if (!editor->gizmo.gesture.is_under_way) {
        disk_watch(document, seconds);
        uint64_t revision = content_revision(editor->studio->content);
        editor->is_check_due |= revision != editor->content_revision;
        editor->content_revision = revision;
        if (editor->is_stale) editor_refresh(editor, true);
        if (editor->scene && editor->is_check_due && !document->edit[0]) check(editor);
    }
    sight_update(editor);
    overlays_update(&editor->overlays, document);
}

static const char *text(Document *document, DioError *error) {
    DioSceneFile *scene = scene_editor_of(document)->scene;
    return scene ? dio_scene_file_text(scene, error) : "";
}

static bool set_text(Document *document, const char *snapshot, DioError *error) {
    SceneEditor *editor = scene_editor_of(document);
    if (!dio_scene_file_set_text(editor->scene, snapshot, error)) return false;
    editor_refresh(editor, true);
    return true;
}

static bool read_file(Document *document, const char *bytes, size_t size, DioError *error) {
    (void)bytes, (void)size; // a scene is opened by its path
    SceneEditor *editor = scene_editor_of(document);
    DioSceneFile *old = editor->scene;
    DioSceneFile *scene = dio_scene_file_open(editor->studio->assets, document->path, error);
    if (!scene) return false;
    editor->scene = scene;
    editor_refresh(editor, true);
    dio_scene_file_destroy(old);
    return true;
}

static bool write_file(Document *document, DioError *error) {
    SceneEditor *editor = scene_editor_of(document);
    if (!dio_scene_file_save(editor->scene, document->path, error)) return false;
    editor_refresh(editor, true);
    return true;
}

const DocumentKind scene_kind = {.takes = takes,
                                 .state_size = sizeof(SceneEditor),
                                 .stays_open = true,
                                 .open = open_scene,
                                 .release = release,
                                 .show = show,
                                 .hide = hide,
                                 .update = update,
                                 .text = text,
                                 .set_text = set_text,
                                 .save = disk_save,
                                 .read = read_file,
                                 .write = write_file};
