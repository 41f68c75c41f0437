#include "places.h"

#include <cstdio>
#include <cstdlib>

static Places *current() { return static_cast<Places *>(ImGui::GetIO().UserData); }

void place_at(ImVec2 least, ImVec2 most, const char *name) {
    if (!current()) return;
    current()->lines.appendf("%.0f %.0f %.0f %.0f %s\n", least.x, least.y, most.x - least.x,
                             most.y - least.y, name);
}

void place(const char *format, ...) {
    if (!current() || !ImGui::IsItemVisible()) return;
    char name[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    place_at(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), name);
}

void places_begin(Places &places) {
    places.path = getenv("DIORAMA_STUDIO_PLACES");
    places.lines.clear();
    ImGui::GetIO().UserData = places.path ? &places : nullptr;
}

void places_end(Places &places) {
    if (ImGui::IsMousePosValid()) place_at(ImGui::GetMousePos(), ImGui::GetMousePos(), "pointer");
    if (!places.path || strcmp(places.lines.c_str(), places.written.c_str()) == 0) return;
    ImGuiTextBuffer temporary;
    temporary.appendf("%s.tmp", places.path);
    FILE *file = fopen(temporary.c_str(), "w");
    if (!file) return;
    bool wrote = fputs(places.lines.c_str(), file) >= 0;
    if (fclose(file) == 0 && wrote && rename(temporary.c_str(), places.path) == 0)
        places.written = places.lines;
}
