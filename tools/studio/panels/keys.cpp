#include "keys.h"

#include <imgui_internal.h>

#include <algorithm>

namespace {

constexpr int samples = 64;
constexpr const char *how_to =
    "Drag a key. Click beside them to add one, and right-click one to remove it.";

ImU32 packed(DioColor c) { return ImGui::ColorConvertFloat4ToU32(ImVec4(c.r, c.g, c.b, c.a)); }

ImRect last_box() { return ImRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()); }

ImRect swatch() {
    if (ImGui::Button("##swatch", ImVec2(ImGui::CalcItemWidth(), 0))) ImGui::OpenPopup("keys");
    return last_box();
}

ImRect inset(ImRect box, float margin) {
    box.Expand(-margin);
    return box;
}

// The values at the bottom and the top of a plot.
DioRange span_of(const DioCurve &curve) {
    DioRange span = {0, 0};
    for (int32_t i = 0; i < curve.count; i++) {
        span = {fminf(span.min, curve.keys[i].value), fmaxf(span.max, curve.keys[i].value)};
    }
    return {span.min * 1.25f, span.max > 0 || span.min < 0 ? span.max * 1.25f : 1};
}

ImVec2 plotted(ImRect box, DioRange span, float time, float value) {
    return ImVec2(ImLerp(box.Min.x, box.Max.x, time),
                  ImLerp(box.Max.y, box.Min.y, (value - span.min) / (span.max - span.min)));
}

void draw_curve(ImRect box, DioRange span, const DioCurve &curve) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i <= samples; i++) {
        float time = static_cast<float>(i) / samples;
        list->PathLineTo(plotted(box, span, time, dio_curve_sample(&curve, time)));
    }
    list->PathStroke(color_accent, 0, points(1.5f));
}

void draw_gradient(ImRect box, const DioGradient &gradient) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImGui::RenderColorRectWithAlphaCheckerboard(list, box.Min, box.Max, 0, points(6), ImVec2(0, 0));
    for (int i = 0; i < samples; i++) {
        float from = static_cast<float>(i) / samples, to = static_cast<float>(i + 1) / samples;
        ImU32 left = packed(dio_gradient_sample(&gradient, from)),
              right = packed(dio_gradient_sample(&gradient, to));
        list->AddRectFilledMultiColor(ImVec2(ImLerp(box.Min.x, box.Max.x, from), box.Min.y),
                                      ImVec2(ImLerp(box.Min.x, box.Max.x, to), box.Max.y), left,
                                      right, right, left);
    }
}

template <typename Keyed> void keep_between_neighbours(Keyed &keyed, int key) {
    float least = key > 0 ? keyed.keys[key - 1].time : 0;
    keyed.keys[key].time =
        ImClamp(keyed.keys[key].time, least, key + 1 < keyed.count ? keyed.keys[key + 1].time : 1);
}

// What the mouse does to the keys on the last item. `spot` says where a key is drawn, and `fill`
// gives one its value: `is_new`, or else because it is being dragged.
template <typename Keyed, typename Spot, typename Fill>
bool handle_keys(Keyed &keyed, ImRect box, int &chosen, Spot spot, Fill fill) {
    ImVec2 mouse = ImGui::GetIO().MousePos;
    int near = -1;
    float nearest = points(10);
    for (int i = 0; i < keyed.count; i++) {
        float distance = hypotf(spot(i).x - mouse.x, spot(i).y - mouse.y);
        if (distance < nearest) near = i;
        nearest = fminf(nearest, distance);
    }
    float time = roundf(ImSaturate((mouse.x - box.Min.x) / box.GetWidth()) * 200) / 200;
    bool has_changed = false;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && near >= 0 && keyed.count > 1) {
        std::copy(keyed.keys + near + 1, keyed.keys + keyed.count, keyed.keys + near);
        keyed.count--;
        has_changed = true;
    } else if (ImGui::IsItemClicked() && near >= 0) {
        chosen = near;
    } else if (ImGui::IsItemClicked() && keyed.count < DIO_MAX_CURVE_KEYS) {
        auto key = keyed.keys[0];
        key.time = time;
        fill(key, true);
        for (chosen = keyed.count++; chosen > 0 && keyed.keys[chosen - 1].time > time; chosen--) {
            keyed.keys[chosen] = keyed.keys[chosen - 1];
        }
        keyed.keys[chosen] = key;
        has_changed = true;
    }
    chosen = ImClamp(chosen, 0, keyed.count - 1);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        keyed.keys[chosen].time = time;
        fill(keyed.keys[chosen], false);
        keep_between_neighbours(keyed, chosen);
        has_changed = true;
    }
    for (int i = 0; i < keyed.count; i++) {
        ImGui::GetWindowDrawList()->AddCircleFilled(spot(i), points(6), IM_COL32_BLACK);
        ImGui::GetWindowDrawList()->AddCircleFilled(spot(i), points(4.5f),
                                                    i == chosen ? color_accent : IM_COL32_WHITE);
    }
    return has_changed;
}

template <typename Keyed> bool edit_time(Keyed &keyed, int chosen) {
    ImGui::SetNextItemWidth(points(100));
    bool has_changed =
        ImGui::DragFloat("##time", &keyed.keys[chosen].time, 0.005f, 0, 1, "time %.3f");
    if (std::isnan(keyed.keys[chosen].time)) keyed.keys[chosen].time = 0;
    keep_between_neighbours(keyed, chosen);
    return has_changed;
}

ImRect canvas(float height) {
    ImGui::InvisibleButton("canvas", ImVec2(points(340), height));
    place("keys");
    return inset(last_box(), points(8));
}

void explain() {
    ImGui::PushTextWrapPos(points(340));
    ImGui::TextDisabled("%s", how_to);
    ImGui::PopTextWrapPos();
}

bool edit_curve_keys(const DioField &field, DioCurve &curve) {
    ImGuiStorage &storage = *ImGui::GetStateStorage();
    ImRect box = canvas(points(190));
    // The plot's scale holds still while a key is dragged.
    DioRange span = span_of(curve);
    if (ImGui::IsItemActive())
        span = {storage.GetFloat(1, span.min), storage.GetFloat(2, span.max)};
    storage.SetFloat(1, span.min);
    storage.SetFloat(2, span.max);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(box.Min, box.Max, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    for (float value : {0.0f, 1.0f}) {
        if (value < span.min || value > span.max) continue;
        ImVec2 start = plotted(box, span, 0, value);
        list->AddLine(start, plotted(box, span, 1, value), ImGui::GetColorU32(ImGuiCol_Border));
        list->AddText(ImVec2(start.x + points(10), start.y - ImGui::GetFontSize()), color_quiet,
                      value > 0 ? "1" : "0");
    }
    draw_curve(box, span, curve);
    auto allowed = [&](float value) {
        return ImClamp(std::isnan(value) ? 0 : value, static_cast<float>(field.min),
                       static_cast<float>(field.max));
    };
    int chosen = storage.GetInt(3);
    bool has_changed = handle_keys(
        curve, box, chosen,
        [&](int i) { return plotted(box, span, curve.keys[i].time, curve.keys[i].value); },
        [&](DioCurveKey &key, bool) {
            float share =
                roundf((box.Max.y - ImGui::GetIO().MousePos.y) / box.GetHeight() * 250) / 250;
            key.value = allowed(ImLerp(span.min, span.max, share));
        });
    storage.SetInt(3, chosen);
    has_changed |= edit_time(curve, chosen);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(points(120));
    float &value = curve.keys[chosen].value;
    has_changed |= ImGui::DragFloat("##value", &value, (span.max - span.min) / points(200), 0, 0,
                                    "value %.4g");
    value = allowed(value);
    ImGui::SameLine();
    return ImGui::Checkbox("Smooth", &curve.smooth) || has_changed;
}

bool pick_color(DioColor &color) {
    float channels[4] = {color.r, color.g, color.b, color.a};
    ImGui::SetNextItemWidth(points(240));
    if (!ImGui::ColorPicker4("##color", channels,
                             ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                 ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex |
                                 ImGuiColorEditFlags_NoOptions))
        return false;
    // In whole bytes, so that a file shows it as #RRGGBBAA.
    for (float &channel : channels) channel = roundf(ImSaturate(channel) * 255) / 255;
    color = {channels[0], channels[1], channels[2], channels[3]};
    return true;
}

bool edit_gradient_keys(DioGradient &gradient) {
    ImGuiStorage &storage = *ImGui::GetStateStorage();
    ImRect box = canvas(points(48));
    draw_gradient(box, gradient);
    int chosen = storage.GetInt(3);
    bool has_changed = handle_keys(
        gradient, box, chosen,
        [&](int i) {
            return ImVec2(ImLerp(box.Min.x, box.Max.x, gradient.keys[i].time), box.GetCenter().y);
        },
        [&](DioGradientKey &key, bool is_new) {
            if (is_new) key.color = dio_gradient_sample(&gradient, key.time);
        });
    storage.SetInt(3, chosen);
    has_changed |= pick_color(gradient.keys[chosen].color);
    ImGui::SameLine();
    return edit_time(gradient, chosen) || has_changed;
}

} // namespace

bool edit_color(DioColor &color) {
    ImRect box = inset(swatch(), points(3));
    ImGui::RenderColorRectWithAlphaCheckerboard(ImGui::GetWindowDrawList(), box.Min, box.Max,
                                                packed(color), points(6), ImVec2(0, 0));
    if (!ImGui::BeginPopup("keys")) return false;
    bool has_changed = pick_color(color);
    ImGui::EndPopup();
    return has_changed;
}

bool edit_curve(const DioField &field, DioCurve &curve) {
    draw_curve(inset(swatch(), points(3)), span_of(curve), curve);
    if (!ImGui::BeginPopup("keys")) return false;
    bool has_changed = edit_curve_keys(field, curve);
    explain();
    ImGui::EndPopup();
    return has_changed;
}

bool edit_gradient(DioGradient &gradient) {
    draw_gradient(inset(swatch(), points(3)), gradient);
    if (!ImGui::BeginPopup("keys")) return false;
    bool has_changed = edit_gradient_keys(gradient);
    explain();
    ImGui::EndPopup();
    return has_changed;
}
