// The panels' look.
#ifndef DIORAMA_STUDIO_PANELS_THEME_H
#define DIORAMA_STUDIO_PANELS_THEME_H

#include <imgui.h>

constexpr float theme_font_size = 15;

constexpr ImU32 color_accent = IM_COL32(255, 176, 72, 255);
constexpr ImU32 color_error = IM_COL32(255, 122, 112, 255);
constexpr ImU32 color_warning = IM_COL32(240, 205, 110, 255);
constexpr ImU32 color_quiet = IM_COL32(150, 156, 168, 255);
constexpr ImU32 color_axes[3] = {IM_COL32(240, 90, 90, 255), IM_COL32(130, 210, 90, 255),
                                 IM_COL32(90, 150, 250, 255)};

void theme_apply(float scale);

// A length that was chosen for a scale of 1, in pixels.
inline float points(float length) { return length * ImGui::GetFontSize() / theme_font_size; }

#endif
