#include "widgets.h"

#include <imgui_internal.h>

#include <cstdio>
#include <cstring>

void tooltip(const char *text) {
    if (!text || !*text || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    if (ImGui::IsAnyMouseDown() || (GImGui->HoveredId != 0 && GImGui->HoveredIdTimer < 0.4f))
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(340));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

Label label_of(const char *name) {
    Label label;
    size_t length = 0;
    for (const char *c = name; *c && length + 3 < sizeof label.chars; c++) {
        label.chars[length++] = static_cast<unsigned char>(*c) < ' ' ? '?' : *c;
        if (c[0] == '#' && c[1] == '#') label.chars[length++] = ' ';
    }
    label.chars[length] = '\0';
    return label;
}

bool choice(const char *name, bool is_chosen) {
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    bool is_pressed = ImGui::Selectable(label_of(name).chars, is_chosen);
    ImGui::PopID();
    return is_pressed;
}

bool button(const char *label, const char *tip, bool is_enabled) {
    ImGui::BeginDisabled(!is_enabled);
    bool is_pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    if (is_enabled) place("%s", label);
    tooltip(tip);
    return is_pressed;
}

bool toggle(const char *label, bool &is_on, const char *tip) {
    ImGui::PushStyleColor(ImGuiCol_Text, is_on ? color_accent : ImGui::GetColorU32(ImGuiCol_Text));
    bool is_pressed = button(label, tip);
    ImGui::PopStyleColor();
    is_on = is_on != is_pressed;
    return is_pressed;
}

bool menu_item(const char *label, const char *shortcut, bool is_enabled) {
    bool is_chosen = ImGui::MenuItem(label_of(label).chars, shortcut, false, is_enabled);
    if (is_enabled) place("%s", label);
    return is_chosen;
}

bool begin_menu(const char *label, bool is_enabled) {
    if (ImGui::BeginMenu(label, is_enabled)) return true;
    place("%s", label);
    return false;
}

bool section(const char *label, bool starts_open) {
    bool is_open = ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    place("%s", label);
    return is_open;
}

void paragraph(const char *text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color ? color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void row_label(const char *label, const char *tip, bool stands_out, bool *wants_reset) {
    float column = ImGui::GetWindowContentRegionMax().x * 0.42f;
    ImVec2 least = ImGui::GetCursorScreenPos();
    ImVec2 size(ImMax(column - ImGui::GetCursorPosX() - points(4), 1.0f), ImGui::GetFrameHeight());
    ImGui::PushID(label);
    ImGui::InvisibleButton("label", size);
    char whole[1024];
    bool is_cut = ImGui::CalcTextSize(label).x > size.x;
    snprintf(whole, sizeof whole, "%s%s%s", label, tip ? ": " : "", tip ? tip : "");
    tooltip(is_cut ? whole : tip);
    if (stands_out && wants_reset && ImGui::BeginPopupContextItem("reset")) {
        *wants_reset = menu_item("Reset");
        ImGui::EndPopup();
    }
    ImGui::PopID();
    ImGui::PushStyleColor(ImGuiCol_Text,
                          stands_out ? color_accent : ImGui::GetColorU32(ImGuiCol_Text));
    ImVec2 most(least.x + size.x, least.y + size.y);
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(),
                              ImVec2(least.x, least.y + ImGui::GetStyle().FramePadding.y), most,
                              most.x, most.x, label_of(label).chars, nullptr, nullptr);
    ImGui::PopStyleColor();
    ImGui::SameLine(column);
    ImGui::SetNextItemWidth(-1);
}

// ImGui keeps the text while it is being typed, but has let go of it by the time that it says so.
bool text_box(const char *id, char *text, size_t capacity, const char *hint) {
    static ImGuiID typed_in;
    static char typed[4096];
    if (ImGui::InputTextWithHint(id, hint, text, capacity, ImGuiInputTextFlags_AutoSelectAll)) {
        typed_in = ImGui::GetItemID();
        snprintf(typed, sizeof typed, "%s", text);
    }
    if (!ImGui::IsItemDeactivatedAfterEdit() || typed_in != ImGui::GetItemID()) return false;
    snprintf(text, capacity, "%s", typed);
    return true;
}

bool shortcut(DioKey key, int modifiers) {
    const ImGuiIO &io = ImGui::GetIO();
    int held = (io.KeyCtrl ? with_control : 0) | (io.KeyShift ? with_shift : 0);
    if (held != modifiers || ImGui::GetTopMostPopupModal()) return false;
    bool is_for_popups = key == DIO_KEY_ESCAPE || key == DIO_KEY_DELETE;
    if (is_for_popups && !GImGui->OpenPopupStack.empty()) return false;
    return (io.KeyCtrl || !io.WantTextInput) && ImGui::IsKeyPressed(key, key == DIO_KEY_Z);
}

bool begin_dialog(const char *title, bool is_wanted) {
    const ImGuiWindow *top = ImGui::GetTopMostPopupModal();
    bool must_wait = top && strcmp(top->Name, unsaved_question) == 0;
    if (is_wanted && !must_wait && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always,
                            ImVec2(0.5f, 0.6f));
    ImGui::SetNextWindowSize(ImVec2(points(480), 0));
    if (!ImGui::BeginPopupModal(title, nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return false;
    if (is_wanted) return true;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
}
