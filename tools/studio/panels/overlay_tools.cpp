#include "overlay_tools.h"

#include "../vectors.h"

#include <cstdio>

constexpr ImU32 color_shade = IM_COL32(16, 17, 20, 190);

void overlay_switches(Overlays &overlays, bool has_models) {
    bool has_grid = !overlays.hides_grid;
    toggle("Grid", has_grid, "The ground. The view's corner says how far apart its lines are.");
    overlays.hides_grid = !has_grid;
    ImGui::SameLine();
    toggle("Wireframe", overlays.wireframe, "The edges of the triangles");
    ImGui::SameLine();
    if (has_models) {
        toggle("Normals", overlays.normals,
               "Which way the surface faces. Those that point away from you are faint, and a dense "
               "model shows only some.");
        ImGui::SameLine();
        toggle("Skeleton", overlays.skeleton, "The joints that bend the model");
        ImGui::SameLine();
    }
    toggle("Bounds", overlays.bounds,
           "The box around it as it is now, with the lengths of its sides");
}

const char *counted(int64_t count, const char *thing, const char *things) {
    static char text[96];
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%lld", static_cast<long long>(count));
    size_t end = 0;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) text[end++] = ',';
        text[end++] = digits[i];
    }
    snprintf(text + end, sizeof text - end, " %s", count == 1 ? thing : things);
    return text;
}

static bool project(const View *view, DioVec3 point, ImVec2 &pixel) {
    DioVec2 at = {};
    bool is_ahead = view_project(view, point, &at);
    pixel = ImVec2(at.x, at.y);
    return is_ahead;
}

// What is behind the camera is cut off, by halving.
static void draw_line(const View *view, DioVec3 from, DioVec3 to, ImU32 color, float thickness) {
    ImVec2 a, b;
    bool sees_from = project(view, from, a), sees_to = project(view, to, b);
    for (int i = 0; i < 12 && sees_from != sees_to; i++) {
        DioVec3 middle = moved(from, from_to(from, to), 0.5f);
        ImVec2 pixel;
        bool sees_middle = project(view, middle, pixel);
        (sees_middle == sees_from ? from : to) = middle;
        if (sees_middle) (sees_from ? b : a) = pixel;
        if (sees_middle && i > 6) sees_from = sees_to = true;
    }
    if (sees_from && sees_to) ImGui::GetWindowDrawList()->AddLine(a, b, color, thickness);
}

static ImVec2 draw_label(ImVec2 at, const char *text, ImU32 color) {
    ImVec2 size = ImGui::CalcTextSize(text), least(floorf(at.x), floorf(at.y));
    ImVec2 most(least.x + size.x + points(10), least.y + size.y + points(4));
    ImGui::GetWindowDrawList()->AddRectFilled(least, most, color_shade, points(3));
    ImGui::GetWindowDrawList()->AddText(ImVec2(least.x + points(5), least.y + points(2)), color,
                                        text);
    return most;
}

static void draw_normals(const Overlays &overlays, const View *view) {
    DioVec3 eye = dio_node_world_position(view->app, view->camera);
    float spacing = 600 / sqrtf(static_cast<float>(overlays.ray_count + 1));
    float length =
        view_pixel_size(view, view->viewpoint->target) * points(clamped(spacing, 10, 60));
    for (int32_t i = 0; i < overlays.ray_count; i++) {
        const DioRay &ray = overlays.rays[i];
        bool faces_eye = dot(ray.direction, from_to(ray.origin, eye)) > 0;
        draw_line(view, ray.origin, moved(ray.origin, ray.direction, length),
                  IM_COL32(255, 90, 230, faces_eye ? 255 : 40), points(1));
    }
}

static void draw_skeleton(const Overlays &overlays, const View *view) {
    for (int32_t i = 0; i < overlays.bone_count; i++) {
        const DioBone &bone = overlays.bones[i];
        draw_line(view, bone.parent, bone.joint, color_shade, points(4));
        draw_line(view, bone.parent, bone.joint, IM_COL32(255, 230, 90, 255), points(2));
    }
    for (int32_t i = 0; i < overlays.bone_count; i++) {
        ImVec2 at;
        if (!project(view, overlays.bones[i].joint, at)) continue;
        ImGui::GetWindowDrawList()->AddCircleFilled(at, points(4), color_shade, 8);
        ImGui::GetWindowDrawList()->AddCircleFilled(at, points(2.5f), IM_COL32_WHITE, 8);
    }
}

static DioVec3 corner_of(const DioBounds &box, unsigned corner) {
    return vector(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                  corner & 4 ? box.max.z : box.min.z);
}

// Of each four parallel edges, the one that is farthest from the middle in the view has the label.
static void draw_box(const DioBounds &box, const View *view) {
    ImVec2 center;
    project(view, moved(box.min, from_to(box.min, box.max), 0.5f), center);
    for (unsigned axis = 0; axis < 3; axis++) {
        ImVec2 spot;
        float farthest = -1, length = length_of(from_to(box.min, corner_of(box, 1U << axis)));
        for (unsigned corner = 0; corner < 8; corner++) {
            if (corner & 1U << axis) continue;
            DioVec3 from = corner_of(box, corner), to = corner_of(box, corner | 1U << axis);
            draw_line(view, from, to, color_accent, points(1));
            ImVec2 at;
            if (!project(view, moved(from, from_to(from, to), 0.5f), at)) continue;
            float away = hypotf(at.x - center.x, at.y - center.y);
            if (away > farthest) spot = at;
            farthest = fmaxf(farthest, away);
        }
        if (farthest < 0 || !(length > 0)) continue;
        char text[32];
        write_length(text, sizeof text, length);
        if (view->viewpoint->is_2d) snprintf(text, sizeof text, "%.0f px", length);
        ImVec2 least(spot.x - ImGui::CalcTextSize(text).x / 2 - points(5), spot.y - points(9));
        ImVec2 most = draw_label(least, text, color_axes[axis]);
        char name[64];
        snprintf(name, sizeof name, "bounds %c: %s", "xyz"[axis], text);
        place_at(least, most, name);
    }
}

// Each goes above the last, in the bottom left corner.
static void add_to_corner(ImVec2 &at, const char *text, const char *name) {
    at.y -= ImGui::GetFontSize() + points(7);
    place_at(at, draw_label(at, text, ImGui::GetColorU32(ImGuiCol_Text)), name);
}

void draw_overlays(const Overlays &overlays, const Document *document, Counts counts) {
    const View *view = &document->studio->view;
    if (!view->viewpoint || document->fault.code != DIO_OK) return;
    if (overlays.normals) draw_normals(overlays, view);
    if (overlays.bounds && overlays.has_box) draw_box(overlays.box, view);
    if (overlays.skeleton) draw_skeleton(overlays, view);

    ImVec2 at(view->area.x + points(6), view->area.y + view->area.height - points(3));
    char text[224], name[64];
    int end =
        snprintf(text, sizeof text, "%s, ", counted(counts.triangles, "triangle", "triangles"));
    snprintf(text + end, sizeof text - static_cast<size_t>(end), "%s",
             counted(counts.draws, "draw", "draws"));
    snprintf(name, sizeof name, "counts: %lld %lld", static_cast<long long>(counts.triangles),
             static_cast<long long>(counts.draws));
    add_to_corner(at, text, name);
    if (overlays.grid.node.id != 0) {
        write_length(name, sizeof name, overlays.grid.step);
        snprintf(text, sizeof text, "Grid: %s", name);
        add_to_corner(at, text, text);
    }
    if (overlays.skeleton && overlays.bones && overlays.bone_count == 0)
        add_to_corner(at, "It has no skeleton", "no skeleton");
}
