#include "gestures.h"

#include <string.h>

static bool are_alike(DioVec3 a, DioVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool is_same(Placement a, Placement b) {
    DioQuat p = a.rotation, q = b.rotation;
    return are_alike(a.position, b.position) && are_alike(a.scale, b.scale) && p.x == q.x &&
           p.y == q.y && p.z == q.z && p.w == q.w;
}

void gesture_begin(SceneEditor *editor, const Handle *handle, DioVec2 pointer) {
    document_finish_edit(editor->document);
    gizmo_grab(&editor->gizmo, &editor->studio->view, editor->selected.node, handle, pointer);
}

static DioVec3 triple_in(const void *options, const char *name) {
    DioVec3 triple;
    memcpy(&triple, (const char *)options + dio_options_find(options, name)->offset, sizeof triple);
    return triple;
}

// A clip may be posing a part, and what the tool does not change must not be kept from that pose.
static Placement without_pose(SceneEditor *editor, Placement placement) {
    const Selection *selected = &editor->selected;
    const void *options =
        dio_scene_file_options(editor->scene, selected->item, selected->target, "");
    if (!options || !selected->target[0]) return placement;
    Tool tool = editor->gizmo.tool;
    if (tool != TOOL_MOVE) placement.position = triple_in(options, "position");
    if (tool != TOOL_SCALE) placement.scale = triple_in(options, "scale");
    if (tool == TOOL_ROTATE) return placement;
    DioVec3 angles = triple_in(options, "rotation");
    placement.rotation =
        dio_quat_multiply(dio_quat_from_axis_angle(unit_axis(2), angles.z),
                          dio_quat_multiply(dio_quat_from_axis_angle(unit_axis(1), angles.y),
                                            dio_quat_from_axis_angle(unit_axis(0), angles.x)));
    return placement;
}

// Only the one node is touched until the end, so a large scene drags as a small one does.
void gesture_follow(SceneEditor *editor, DioVec2 pointer, bool snaps) {
    static const char *const verbs[] = {"Move", "Rotate", "Scale"};
    Gizmo *gizmo = &editor->gizmo;
    DioNode node = gizmo->gesture.node;
    Placement placement;
    if (!gizmo->gesture.is_under_way ||
        !gizmo_follow(gizmo, &editor->studio->view, pointer, snaps, &placement) ||
        is_same(placement, placement_of(editor->app, node)))
        return;
    if (!editor->document->edit[0] && is_same(placement, gizmo->gesture.start)) return;
    placement_give(editor->app, node, without_pose(editor, placement));
    document_touch(editor->document, "%s %s", verbs[gizmo->tool], editor_selected_name(editor));
    DioError error;
    bool done = dio_scene_file_take_transform(editor->scene, editor->selected.item,
                                              editor->selected.target, editor->app, node, &error);
    placement_give(editor->app, node, placement);
    if (!studio_check(editor->studio, done, &error)) gesture_cancel(editor);
}

void gesture_end(SceneEditor *editor) {
    Gesture *gesture = &editor->gizmo.gesture;
    if (!gesture->is_under_way) return;
    if (is_same(gesture->start, placement_of(editor->app, gesture->node))) {
        gesture_cancel(editor);
        return;
    }
    gesture->is_under_way = false;
    editor_refresh(editor, false);
    document_finish_edit(editor->document);
}

void gesture_cancel(SceneEditor *editor) {
    Gesture *gesture = &editor->gizmo.gesture;
    Document *document = editor->document;
    if (!gesture->is_under_way) return;
    gesture->is_under_way = false;
    if (!document->edit[0]) return;
    placement_give(editor->app, gesture->node, gesture->start);
    const History *history = &document->history;
    DioError error;
    bool done =
        dio_scene_file_set_text(editor->scene, history->snapshots[history->current].text, &error);
    if (studio_check(editor->studio, done, &error)) document->edit[0] = '\0';
    editor_refresh(editor, false);
}
