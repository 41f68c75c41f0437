// An icon for each kind of item, drawn in lines so that it is sharp at any scale.
#include "scene_panels.h"

namespace {

// Places are from -1 to 1, with Y down.
struct Pen {
    ImDrawList *list;
    ImVec2 centre;
    float radius, width;
    ImU32 color;

    ImVec2 at(ImVec2 p) const { return {centre.x + p.x * radius, centre.y + p.y * radius}; }

    template <int count> void path(const ImVec2 (&points)[count], bool is_closed = false) const {
        for (ImVec2 point : points) list->PathLineTo(at(point));
        list->PathStroke(color, is_closed ? ImDrawFlags_Closed : 0, width);
    }
    void box(ImVec2 least, ImVec2 most) const {
        path({least, {most.x, least.y}, most, {least.x, most.y}}, true);
    }
    void ring(ImVec2 around, float size) const {
        list->AddCircle(at(around), size * radius, color, 16, width);
    }
    void spot(ImVec2 around, float size) const {
        list->AddCircleFilled(at(around), size * radius, color, 12);
    }
};

void draw_sun(const Pen &pen) {
    pen.spot({0, 0}, 0.42f);
    for (int i = 0; i < 8; i++) {
        float x = cosf(static_cast<float>(i) * 0.7854f), y = sinf(static_cast<float>(i) * 0.7854f);
        pen.path({{x * 0.65f, y * 0.65f}, {x, y}});
    }
}

} // namespace

void draw_item_icon(DioSceneItemKind kind, ImVec2 centre, float radius, ImU32 color) {
    Pen pen = {ImGui::GetWindowDrawList(), centre, radius, points(1.25f), color};
    switch (kind) {
    case DIO_ITEM_GROUP:
        pen.path({{-0.9f, -0.7f},
                  {-0.2f, -0.7f},
                  {0, -0.4f},
                  {0.9f, -0.4f},
                  {0.9f, 0.7f},
                  {-0.9f, 0.7f}},
                 true);
        break;
    case DIO_ITEM_MODEL:
        pen.path({{0, -1}, {0.85f, -0.5f}, {0.85f, 0.5f}, {0, 1}, {-0.85f, 0.5f}, {-0.85f, -0.5f}},
                 true);
        pen.path({{-0.85f, -0.5f}, {0, 0}, {0.85f, -0.5f}});
        pen.path({{0, 0}, {0, 1}});
        break;
    case DIO_ITEM_SCENE:
        pen.box({-0.95f, -0.75f}, {0.95f, 0.75f});
        pen.path({{-0.95f, 0.6f}, {-0.3f, -0.2f}, {0.15f, 0.35f}, {0.45f, 0.05f}, {0.95f, 0.6f}});
        break;
    case DIO_ITEM_EFFECT:
        pen.path({{0, -1},
                  {0.25f, -0.25f},
                  {1, 0},
                  {0.25f, 0.25f},
                  {0, 1},
                  {-0.25f, 0.25f},
                  {-1, 0},
                  {-0.25f, -0.25f}},
                 true);
        pen.spot({0.75f, -0.75f}, 0.18f);
        break;
    case DIO_ITEM_CAMERA:
        pen.box({-0.95f, -0.55f}, {0.3f, 0.55f});
        pen.path({{0.3f, 0}, {0.95f, -0.5f}, {0.95f, 0.5f}}, true);
        break;
    case DIO_ITEM_DIRECTIONAL_LIGHT: draw_sun(pen); break;
    case DIO_ITEM_POINT_LIGHT:
        pen.ring({0, -0.3f}, 0.62f);
        pen.path({{-0.3f, 0.3f}, {-0.3f, 0.9f}, {0.3f, 0.9f}, {0.3f, 0.3f}});
        break;
    case DIO_ITEM_SPOT_LIGHT:
        pen.spot({0, -0.65f}, 0.32f);
        pen.path({{0, -0.65f}, {0.85f, 0.85f}, {-0.85f, 0.85f}}, true);
        break;
    case DIO_ITEM_AMBIENT_LIGHT:
        pen.ring({0, 0}, 0.85f);
        pen.path({{-0.85f, 0}, {0.85f, 0}});
        pen.spot({0, -0.4f}, 0.2f);
        break;
    }
}
