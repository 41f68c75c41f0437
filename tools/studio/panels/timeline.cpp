#include "timeline.h"

#include <cstdio>

constexpr float key_step = 1 / 30.0f;

// The font has no signs for these.
static void play_button(Playhead &playhead) {
    float side = ImGui::GetFrameHeight();
    bool is_pressed = ImGui::Button("##play", ImVec2(side * 1.4f, side));
    place("%s", playhead.is_playing ? "Pause" : "Play");
    tooltip("Plays or pauses (Space). Drag along the ruler to scrub. Comma and full stop step, and "
            "Home goes to the start.");
    ImVec2 least = ImGui::GetItemRectMin();
    float x = floorf(least.x + side * 0.7f), y = floorf(least.y + side / 2), r = floorf(side / 4);
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    if (playhead.is_playing) {
        list->AddRectFilled(ImVec2(x - r, y - r), ImVec2(x - r / 3, y + r), color);
        list->AddRectFilled(ImVec2(x + r / 3, y - r), ImVec2(x + r, y + r), color);
    } else {
        list->AddTriangleFilled(ImVec2(x - r, y - r), ImVec2(x + r, y), ImVec2(x - r, y + r),
                                color);
    }
    if (is_pressed || (playhead.duration > 0 && shortcut(DIO_KEY_SPACE)))
        playhead_toggle(&playhead);
}

static void draw_track(const Playhead &playhead, ImVec2 least, ImVec2 most) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(least, most, ImGui::GetColorU32(ImGuiCol_FrameBg), points(3));
    if (!(playhead.duration > 0)) return;
    float scale = (most.x - least.x) / playhead.duration, step = ruler_step(points(48) / scale);
    float head = least.x + playhead.time * scale;
    list->AddRectFilled(least, ImVec2(head, most.y), IM_COL32(255, 176, 72, 36), points(3));
    for (int i = 0; step > 0 && static_cast<float>(i) * step < playhead.duration; i++) {
        char label[32];
        snprintf(label, sizeof label, "%g", static_cast<float>(i) * step);
        float x = floorf(least.x + static_cast<float>(i) * step * scale);
        if (i > 0) list->AddLine(ImVec2(x, most.y - points(7)), ImVec2(x, most.y), color_quiet);
        if (x + points(4) + ImGui::CalcTextSize(label).x > most.x) break;
        list->AddText(ImVec2(x + points(4), least.y + ImGui::GetStyle().FramePadding.y),
                      color_quiet, label);
    }
    list->AddRectFilled(ImVec2(head - points(1.5f), least.y), ImVec2(head + points(1.5f), most.y),
                        color_accent);
}

static void track(Playhead &playhead, float width) {
    ImGui::InvisibleButton("track", ImVec2(width, ImGui::GetFrameHeight()));
    place("track");
    ImVec2 least = ImGui::GetItemRectMin();
    playhead.is_held = ImGui::IsItemActive();
    if (playhead.is_held || ImGui::IsItemDeactivated())
        playhead_seek(&playhead, (ImGui::GetMousePos().x - least.x) / width * playhead.duration);
    draw_track(playhead, least, ImGui::GetItemRectMax());
}

static void follow_keys(Playhead &playhead) {
    if (shortcut(DIO_KEY_HOME)) playhead_seek(&playhead, 0);
    int steps = (shortcut(DIO_KEY_PERIOD) ? 1 : 0) - (shortcut(DIO_KEY_COMMA) ? 1 : 0);
    if (steps == 0) return;
    playhead.is_playing = false;
    playhead_seek(&playhead, playhead.time + static_cast<float>(steps) * key_step);
}

static void speed_box(Playhead &playhead, float width) {
    static const float speeds[] = {0.1f, 0.25f, 0.5f, 1, 2, 4};
    char label[32];
    snprintf(label, sizeof label, "%gx", playhead.speed);
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo("##speed", label, ImGuiComboFlags_NoArrowButton)) {
        place("speed");
        tooltip("How fast it plays here");
        return;
    }
    for (float speed : speeds) {
        snprintf(label, sizeof label, "%gx", speed);
        if (ImGui::Selectable(label, speed == playhead.speed)) playhead.speed = speed;
        place("%s", label);
    }
    ImGui::EndCombo();
}

bool show_timeline(Playhead &playhead) {
    const ImGuiStyle &style = ImGui::GetStyle();
    float before = playhead.time;
    char clock[64];
    snprintf(clock, sizeof clock, "%.2f / %.2f s", playhead.duration, playhead.duration);
    float clock_width = ImGui::CalcTextSize(clock).x, speed_width = points(46);
    float after = clock_width + speed_width + ImGui::CalcTextSize("Loop").x +
                  2 * style.FramePadding.x + 3 * style.ItemSpacing.x;

    ImGui::BeginDisabled(!(playhead.duration > 0));
    play_button(playhead);
    ImGui::SameLine();
    track(playhead, fmaxf(ImGui::GetContentRegionAvail().x - after, points(40)));
    follow_keys(playhead);
    ImGui::SameLine();
    float clock_start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::Text("%.2f / %.2f s", playhead.time, playhead.duration);
    place("time: %.2f", playhead.time);
    ImGui::SameLine(clock_start + clock_width + style.ItemSpacing.x);
    speed_box(playhead, speed_width);
    ImGui::SameLine();
    toggle("Loop", playhead.loops, "Starts again at the end");
    ImGui::EndDisabled();
    return playhead.time != before;
}
