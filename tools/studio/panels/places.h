// Where the controls are, for a program that works the studio as a user would. If
// DIORAMA_STUDIO_PLACES names a file, that has a line for each: x, y, width, height and name.
#ifndef DIORAMA_STUDIO_PANELS_PLACES_H
#define DIORAMA_STUDIO_PANELS_PLACES_H

#include <imgui.h>

// Names the last item, unless it is out of sight.
void place(const char *format, ...) IM_FMTARGS(1);
void place_at(ImVec2 least, ImVec2 most, const char *name);

struct Places {
    const char *path;
    ImGuiTextBuffer lines, written;
};

// Around each frame. They use ImGui's user data.
void places_begin(Places &places);
void places_end(Places &places);

#endif
