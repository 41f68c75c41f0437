// What is drawn over a scene's view, and what the pointer does there.
#include "overlay_tools.h"
#include "scene_panels.h"

extern "C" {
#include "../vectors.h"
}

#include <cstdio>

constexpr float gizmo_size = 84, marker_radius = 12;
constexpr ImU32 color_plain = IM_COL32(235, 238, 244, 255),
                color_lit = IM_COL32(255, 232, 110, 255), color_backing = IM_COL32(18, 19, 23, 190);

static ImU32 faded(ImU32 color, ImU32 alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

static DioVec2 pointer() { return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}; }

static void name_spot(DioVec2 at, const char *kind, const char *name) {
    char text[128];
    snprintf(text, sizeof text, "%s: %.100s", kind, name);
    place_at({at.x - 2, at.y - 2}, {at.x + 2, at.y + 2}, text);
}

static void draw_label(ImVec2 at, const char *text, ImU32 color) {
    ImVec2 size = ImGui::CalcTextSize(text);
    float edge = points(4);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled({at.x - edge, at.y - edge / 2},
                        {at.x + size.x + edge, at.y + size.y + edge / 2}, color_backing, edge);
    list->AddText(at, color, text);
}

static void draw_line(const View *view, DioVec3 from, DioVec3 to, ImU32 color, float width) {
    DioVec2 a, b;
    if (view_project(view, from, &a) && view_project(view, to, &b))
        ImGui::GetWindowDrawList()->AddLine({a.x, a.y}, {b.x, b.y}, color, points(width));
}

// Only the corners of its box, which hide little.
static void draw_selection(SceneEditor *editor, const View *view) {
    DioVec3 ends[MOST_GUIDE_POINTS];
    for (int i = 0, count = sight_selection_guides(editor, ends); i < count; i += 2)
        draw_line(view, ends[i], ends[i + 1], faded(color_accent, 150), 1);
    if (!sight_selection_box(editor, ends)) return;
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            DioVec3 from = ends[corner], along = from_to(from, ends[corner ^ bit]);
            draw_line(view, from, moved(from, along, 0.22f), color_accent, 1.6f);
        }
    }
}

static void draw_markers(SceneEditor *editor, const View *view, const Marker *hovered) {
    const DioRect &area = view->area;
    for (int i = 0; i < editor->sight.marker_count; i++) {
        const Marker &marker = editor->sight.markers[i];
        const DioSceneItem *item = dio_scene_file_find(editor->scene, marker.item);
        DioVec2 at;
        if (!item || !view_project(view, dio_node_world_position(editor->app, marker.node), &at) ||
            at.x < area.x || at.y < area.y || at.x > area.x + area.width ||
            at.y > area.y + area.height)
            continue;
        ImU32 color = dio_id_equal(marker.item, editor->selected.item) ? color_accent
                      : marker.kind == DIO_ITEM_MODEL                  ? color_error
                                                                       : color_plain;
        ImGui::GetWindowDrawList()->AddCircleFilled({at.x, at.y}, points(marker_radius),
                                                    color_backing, 16);
        draw_item_icon(marker.kind, {at.x, at.y}, points(marker_radius * 0.62f), color);
        name_spot(at, "icon", item_label(item));
        if (&marker == hovered)
            draw_label({at.x + points(marker_radius + 8), at.y - points(8)}, item_label(item),
                       color);
    }
}

static void draw_tip(Tool tool, ImVec2 from, ImVec2 to, ImU32 color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    float size = points(5), length = fmaxf(hypotf(to.x - from.x, to.y - from.y), 1);
    ImVec2 along((to.x - from.x) / length * size, (to.y - from.y) / length * size);
    if (tool == TOOL_SCALE) {
        list->AddRectFilled({to.x - size, to.y - size}, {to.x + size, to.y + size}, color);
    } else {
        ImVec2 base(to.x - along.x * 1.5f, to.y - along.y * 1.5f);
        list->AddTriangleFilled({to.x + along.x * 1.3f, to.y + along.y * 1.3f},
                                {base.x - along.y, base.y + along.x},
                                {base.x + along.y, base.y - along.x}, color);
    }
}

static void name_handle(const Handle &handle) {
    static const char *const axes[] = {"x", "y", "z"}, *const planes[] = {"yz", "xz", "xy"};
    DioVec2 first = handle.points[0], half_way = handle.points[handle.count / 2];
    DioVec2 at = {(first.x + half_way.x) / 2, (first.y + half_way.y) / 2};
    if (handle.count == RING_POINTS && !handle.is_area) at = handle.points[RING_POINTS * 5 / 12];
    name_spot(at, "handle",
              handle.kind == HANDLE_CENTRE
                  ? "centre"
                  : (handle.kind == HANDLE_AXIS ? axes : planes)[handle.axis]);
}

static void draw_handle(Tool tool, const Handle &handle, bool is_lit) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImU32 color = is_lit                         ? color_lit
                  : handle.kind == HANDLE_CENTRE ? color_plain
                                                 : color_axes[handle.axis];
    ImVec2 line[RING_POINTS];
    for (int i = 0; i < handle.count; i++) line[i] = {handle.points[i].x, handle.points[i].y};
    bool is_thin = handle.kind != HANDLE_AXIS;
    ImDrawFlags flags = handle.kind == HANDLE_PLANE ? ImDrawFlags_Closed : 0;
    if (handle.kind == HANDLE_PLANE)
        list->AddConvexPolyFilled(line, handle.count, faded(color, 90));
    list->AddPolyline(line, handle.count, faded(color_backing, 110), flags,
                      points(is_thin ? 3 : 4.5f));
    list->AddPolyline(line, handle.count, color, flags, points(is_thin ? 1.4f : 2.5f));
    if (handle.count == 2) draw_tip(tool, line[0], line[1], color);
    name_handle(handle);
}

static void draw_gizmo(const Gizmo &gizmo, const Handle *hovered) {
    const Gesture &gesture = gizmo.gesture;
    for (int i = gizmo.handle_count - 1; i >= 0; i--) {
        const Handle &handle = gizmo.handles[i];
        bool is_held =
            gesture.is_under_way && handle.kind == gesture.kind && handle.axis == gesture.axis;
        draw_handle(gizmo.tool, handle, is_held || &handle == hovered);
    }
    if (!gesture.is_under_way || !gesture.readout[0]) return;
    draw_label({pointer().x + points(20), pointer().y + points(14)}, gesture.readout, color_lit);
    name_spot(pointer(), "gesture", gesture.readout);
}

// A ring lies where the asset would land.
static void take_drop(SceneEditor *editor, const View *view) {
    if (const char *path = take_dropped_asset(editor->studio, KINDS_PLACEABLE)) {
        items_place_at(editor, path, sight_landing(editor, pointer()));
        return;
    }
    const ImGuiPayload *payload = ImGui::GetDragDropPayload();
    if (!payload || !payload->IsDataType(dragged_asset) ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        return;
    const DioProjectEntry *entry =
        content_find(editor->studio->content, static_cast<const char *>(payload->Data));
    if (!entry || !(KINDS_PLACEABLE >> entry->kind & 1)) {
        draw_label({view->area.x + points(10), view->area.y + points(30)},
                   "Only a model, an effect or a scene can be placed", color_warning);
        return;
    }
    DioVec3 centre = sight_landing(editor, pointer()), last = centre;
    float radius = points(26) * view_pixel_size(view, centre);
    for (int i = 0; i <= 24; i++) {
        float angle = static_cast<float>(i) * HALF_TURN / 12;
        DioVec3 next = moved(centre, vector(cosf(angle), 0, sinf(angle)), radius);
        if (i > 0) draw_line(view, last, next, color_accent, 2);
        last = next;
    }
}

static void follow_keys(SceneEditor *editor) {
    if (ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    if (shortcut(DIO_KEY_W)) editor->gizmo.tool = TOOL_MOVE;
    if (shortcut(DIO_KEY_E)) editor->gizmo.tool = TOOL_ROTATE;
    if (shortcut(DIO_KEY_R)) editor->gizmo.tool = TOOL_SCALE;
    if (shortcut(DIO_KEY_D, with_control)) items_duplicate(editor);
    if (shortcut(DIO_KEY_G, with_control)) items_group(editor);
    if (shortcut(DIO_KEY_DELETE)) items_delete(editor);
    if (shortcut(DIO_KEY_SPACE)) editor_set_paused(editor, !editor->is_paused);
    if (!shortcut(DIO_KEY_ESCAPE)) return;
    if (sight_is_looking_through(editor))
        sight_look_through(editor, DIO_SCENE_ROOT, nullptr);
    else
        editor_select(editor, DIO_SCENE_ROOT, nullptr);
}

// A press on a handle keeps the button until it is let go, even if the gesture is cancelled.
static bool follow_pointer(SceneEditor *editor, const Handle *hovered) {
    static bool has_button, wants_part; // there is one pointer
    const ImGuiIO &io = ImGui::GetIO();
    if (ImGui::IsItemClicked()) {
        has_button = hovered != nullptr;
        wants_part = io.KeyCtrl || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        if (hovered) gesture_begin(editor, hovered, pointer());
    }
    bool has_dragged = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= points(3) * points(3);
    if (ImGui::IsKeyPressed(DIO_KEY_ESCAPE)) gesture_cancel(editor);
    if (has_dragged) gesture_follow(editor, pointer(), io.KeyCtrl);
    if (io.MouseDown[ImGuiMouseButton_Left]) return has_button;
    gesture_end(editor);
    if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
        !has_dragged && (!has_button || wants_part))
        sight_pick(editor, pointer(), points(marker_radius), wants_part);
    has_button = false;
    return hovered != nullptr;
}

static void draw_hint(SceneEditor *editor, const View *view) {
    const char *hint =
        editor->gizmo.gesture.is_under_way       ? "Hold Ctrl to snap. Escape cancels."
        : sight_is_looking_through(editor)       ? "Looking through a camera. Escape leaves it."
        : !dio_scene_file_item(editor->scene, 0) ? "Drag a model or an effect here from the left."
                                                 : nullptr;
    if (!hint) return;
    DioVec2 at = {view->area.x + points(10), view->area.y + points(8)};
    draw_label({at.x, at.y}, hint, color_plain);
    name_spot(at, "hint", hint);
}

bool show_over_scene(Document *document) {
    SceneEditor *editor = scene_editor_of(document);
    const View *view = &editor->studio->view;
    if (!editor->scene) return false;
    Gizmo *gizmo = &editor->gizmo;
    follow_keys(editor);
    gizmo_lay_out(gizmo, view, editor->selected.node, points(gizmo_size));
    bool is_free = ImGui::IsItemHovered() && (!ImGui::IsAnyMouseDown() || ImGui::IsItemClicked());
    bool takes_button =
        follow_pointer(editor, is_free ? gizmo_handle_at(gizmo, pointer()) : nullptr);
    draw_overlays(editor->overlays, document, overlays_count_drawn(&editor->overlays, document));
    take_drop(editor, view);

    gizmo_lay_out(gizmo, view, editor->selected.node, points(gizmo_size));
    const Handle *handle = is_free ? gizmo_handle_at(gizmo, pointer()) : nullptr;
    draw_selection(editor, view);
    draw_markers(editor, view,
                 is_free && !handle ? sight_marker_at(editor, pointer(), points(marker_radius))
                                    : nullptr);
    draw_gizmo(*gizmo, handle);
    draw_hint(editor, view);
    return takes_button;
}
