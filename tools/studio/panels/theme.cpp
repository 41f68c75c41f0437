#include "theme.h"

#include <initializer_list>

static void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (ImGuiCol part : parts)
        ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

void theme_apply(float scale) {
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.FramePadding = ImVec2(7, 4);
    style.ItemSpacing = ImVec2(6, 5);
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 3;
    style.ScaleAllSizes(scale);
    paint(IM_COL32(226, 229, 235, 255), {ImGuiCol_Text});
    paint(color_quiet, {ImGuiCol_TextDisabled});
    paint(IM_COL32(31, 33, 38, 255), {ImGuiCol_WindowBg});
    paint(IM_COL32(22, 23, 27, 255),
          {ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    paint(IM_COL32(38, 41, 48, 255), {ImGuiCol_PopupBg});
    paint(IM_COL32(46, 49, 58, 255), {ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(58, 63, 75, 255),
          {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_TabActive,
           ImGuiCol_TabUnfocusedActive, ImGuiCol_Border, ImGuiCol_Separator});
    paint(IM_COL32(76, 83, 99, 255), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                                      ImGuiCol_TabHovered, ImGuiCol_FrameBgActive});
    paint(IM_COL32(92, 101, 121, 255), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(color_accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget,
                         ImGuiCol_PlotHistogram, ImGuiCol_SeparatorActive});
    paint(IM_COL32(196, 138, 62, 255), {ImGuiCol_SliderGrab, ImGuiCol_SeparatorHovered});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}
