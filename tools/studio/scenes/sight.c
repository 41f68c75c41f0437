#include "sight.h"

#include "../vectors.h"
#include "editor.h"
#include "list.h"

#include <stdlib.h>

void sight_release(Sight *sight) { free(sight->markers); }

static DioNode next_under(const DioApp *app, DioNode node, DioNode root) {
    DioNode next = dio_node_first_child(app, node);
    for (; next.id == 0 && node.id != root.id; node = dio_node_parent(app, node))
        next = dio_node_next_sibling(app, node);
    return next;
}

// One with a viewport or an order of its own would be drawn over the window.
static void quiet_camera(DioApp *app, DioNode node) {
    DioCameraOptions options = dio_camera_options();
    DioError no_camera;
    if (!dio_camera_get_options(app, node, &options, &no_camera)) return;
    options.viewport_x = options.viewport_y = 0;
    options.viewport_width = options.viewport_height = 1;
    options.order = 0;
    dio_camera_set_options(app, node, &options, NULL);
}

// An effect that ends would leave nothing to see, and may take its node with it.
static void replay(DioApp *app, DioNode effect, void *user) {
    (void)user;
    dio_effect_restart(app, effect);
}

static void mark(SceneEditor *editor, DioNode node) {
    DioApp *app = editor->app;
    DioId id, above;
    if (!dio_scene_find_item(app, editor->root, node, &id, NULL, 0) ||
        (dio_scene_find_item(app, editor->root, dio_node_parent(app, node), &above, NULL, 0) &&
         dio_id_equal(id, above)))
        return;
    const DioSceneItem *item = dio_scene_file_find(editor->scene, id);
    if (!item || (item->kind == DIO_ITEM_MODEL && dio_model_asset(app, node).id != 0)) return;
    Sight *sight = &editor->sight;
    Marker *markers = list_make_room(editor->studio, sight->markers, sizeof *markers,
                                     sight->marker_count, &sight->marker_capacity);
    if (!markers) return;
    sight->markers = markers;
    markers[sight->marker_count++] = (Marker){id, item->kind, node};
}

static void lend_eye(SceneEditor *editor) {
    Sight *sight = &editor->sight;
    View *view = &editor->studio->view;
    view->eye = (DioNode){0};
    if (dio_scene_file_options(editor->scene, sight->eye_item, sight->eye_target, "camera")) {
        view->eye =
            dio_scene_find_node(editor->app, editor->root, sight->eye_item, sight->eye_target);
    }
}

void sight_survey(SceneEditor *editor) {
    DioApp *app = editor->app;
    Sight *sight = &editor->sight;
    sight->marker_count = 0;
    sight->has_motion = false;
    for (DioNode node = editor->root; node.id != 0; node = next_under(app, node, editor->root)) {
        quiet_camera(app, node);
        bool is_effect = dio_effect_asset(app, node).id != 0;
        if (is_effect) dio_effect_on_done(app, node, replay, NULL, NULL);
        sight->has_motion |= is_effect || dio_clip_is_playing(app, node);
        mark(editor, node);
    }
    if (sight_is_looking_through(editor)) lend_eye(editor);
}

void sight_look_through(SceneEditor *editor, DioId item, const char *target) {
    editor->sight.eye_item = item;
    editor->sight.eye_target = studio_keep_text(editor->studio, target);
    lend_eye(editor);
}

bool sight_is_looking_through(const SceneEditor *editor) {
    return editor->studio->view.eye.id != 0;
}

void sight_measure_selection(SceneEditor *editor) {
    Sight *sight = &editor->sight;
    sight->has_box = dio_node_local_bounds(editor->app, editor->selected.node, &sight->box);
}

void sight_update(SceneEditor *editor) {
    if (!editor->sight.has_motion || editor->is_paused) return;
    editor->studio->is_busy = true;
    DioNode item = dio_scene_find_node(editor->app, editor->root, editor->selected.item, NULL);
    if (dio_clip_is_playing(editor->app, item) && !editor->gizmo.gesture.is_under_way)
        sight_measure_selection(editor);
}

bool sight_selection_box(const SceneEditor *editor, DioVec3 corners[8]) {
    Space own = space_of(editor->app, editor->selected.node);
    DioBounds box = editor->sight.box;
    for (int i = 0; i < 8; i++) {
        corners[i] =
            space_point(&own, vector(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                     i & 4 ? box.max.z : box.min.z));
    }
    return editor->sight.has_box;
}

const Marker *sight_marker_at(const SceneEditor *editor, DioVec2 pixel, float radius) {
    const Marker *found = NULL;
    for (int i = 0; i < editor->sight.marker_count; i++) {
        const Marker *marker = &editor->sight.markers[i];
        DioVec2 at;
        if (!view_project(&editor->studio->view, dio_node_world_position(editor->app, marker->node),
                          &at))
            continue;
        float distance = hypotf(at.x - pixel.x, at.y - pixel.y);
        if (distance > radius) continue;
        radius = distance;
        found = marker;
    }
    return found;
}

void sight_pick(SceneEditor *editor, DioVec2 pixel, float marker_radius, bool wants_part) {
    const Marker *marker = sight_marker_at(editor, pixel, marker_radius);
    DioNode node = marker ? marker->node
                          : dio_node_pick(editor->app, editor->root,
                                          view_ray(&editor->studio->view, pixel), NULL);
    Selection found = {0};
    dio_scene_find_item(editor->app, editor->root, node, &found.item, found.target,
                        sizeof found.target);
    editor_select(editor, found.item, wants_part ? found.target : NULL);
}

DioVec3 sight_landing(const SceneEditor *editor, DioVec2 pixel) {
    const Viewpoint *viewpoint = &editor->document->viewpoint;
    DioRay ray = view_ray(&editor->studio->view, pixel);
    DioVec3 point;
    if (dio_node_pick(editor->app, editor->root, ray, &point).id != 0) return point;
    float distance = -ray.origin.y / ray.direction.y;
    if (!(distance > 0 && distance < (viewpoint->distance + viewpoint->radius) * 20))
        return moved(ray.origin, ray.direction, viewpoint->distance);
    point = moved(ray.origin, ray.direction, distance);
    return vector(point.x, 0, point.z);
}

// With the icons, and with room around a small scene for placing more.
void sight_frame_all(SceneEditor *editor) {
    DioBounds box;
    if (!dio_node_bounds(editor->app, editor->root, &box))
        box = (DioBounds){{-2, -1, -2}, {2, 1, 2}};
    for (int i = 0; i < editor->sight.marker_count; i++) {
        DioVec3 place = dio_node_world_position(editor->app, editor->sight.markers[i].node);
        box = (DioBounds){least_of(box.min, place), most_of(box.max, place)};
    }
    DioVec3 size = from_to(box.min, box.max);
    float margin =
        dio_scene_file_item(editor->scene, 0) && !dio_scene_file_item(editor->scene, 3) ? 0.2f : 0;
    view_frame(&editor->studio->view,
               (DioBounds){moved(box.min, size, -margin), moved(box.max, size, margin)});
}

void sight_suit_first_item(SceneEditor *editor) {
    DioBounds box;
    if (dio_scene_file_item(editor->scene, 1) || !dio_node_bounds(editor->app, editor->root, &box))
        return;
    float share = length_of(from_to(box.min, box.max)) / editor->document->viewpoint.distance;
    if (share < 0.05f || share > 0.6f) sight_frame_all(editor);
}

void sight_frame_selection(SceneEditor *editor) {
    sight_look_through(editor, DIO_SCENE_ROOT, NULL);
    if (!editor_selected_item(editor)) {
        sight_frame_all(editor);
        return;
    }
    DioNode node = editor->selected.node;
    if (node.id == 0)
        node = dio_scene_find_node(editor->app, editor->root, editor->selected.item, NULL);
    // The rest of the scene must stay within the clip planes and the reach of the zoom.
    Viewpoint *viewpoint = &editor->document->viewpoint;
    float radius = viewpoint->radius;
    view_frame_node(&editor->studio->view, node);
    viewpoint->radius = fmaxf(viewpoint->radius, fminf(radius, viewpoint->distance * 20));
}
