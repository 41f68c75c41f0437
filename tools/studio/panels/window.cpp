#include "window.h"

#include "bridge.h"
#include "editors.h"
#include "frame.h"

#include <algorithm>
#include <new>

struct Panels {
    Studio *studio;
    Bridge bridge;
    Places places;
    Layout layout;
    bool wants_to_quit;
};

Panels *panels_create(Studio *studio, float scale, DioError *error) {
    auto *panels = new (std::nothrow) Panels();
    if (!panels) {
        fail_for_memory(error);
        return nullptr;
    }
    panels->studio = studio;
    if (bridge_create(panels->bridge, studio->app, scale, error)) return panels;
    panels_destroy(panels);
    return nullptr;
}

void panels_destroy(Panels *panels) {
    bridge_release(panels->bridge);
    delete panels;
}

void panels_take_input(Panels *panels, const DioInputEvent *event) {
    bridge_take_input(panels->bridge, *event);
}

void panels_ask_to_quit(Panels *panels) { panels->wants_to_quit = true; }

static void begin_pane(const char *name, DioRect area, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(ImVec2(area.x, area.y));
    ImGui::SetNextWindowSize(ImVec2(area.width, area.height));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

static void begin_bare_pane(const char *name, DioRect area, ImVec2 padding,
                            ImGuiWindowFlags flags) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    begin_pane(name, area,
               flags | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
}

// Gives how far it was dragged in this frame, in pixels.
static float splitter(const char *name, DioRect area) {
    bool is_upright = area.height > area.width;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    begin_bare_pane(name, area, ImVec2(0, 0), 0);
    ImGui::PopStyleColor();
    ImGui::InvisibleButton(name, ImVec2(std::max(area.width, 1.0f), std::max(area.height, 1.0f)));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    ImVec2 drag = ImGui::IsItemActive() ? ImGui::GetIO().MouseDelta : ImVec2(0, 0);
    ImGui::End();
    return is_upright ? drag.x : drag.y;
}

static void show_document_pane(const char *name, DioRect area, void (*fill)(Document *),
                               Document *document) {
    begin_pane(name, area);
    place_at(ImVec2(area.x, area.y), ImVec2(area.x + area.width, area.y + area.height), name);
    ImGui::PushID(document);
    if (fill) fill(document);
    ImGui::PopID();
    ImGui::End();
}

static void show_right(Studio *studio, Layout &layout, DioRect area, float gap) {
    const Editor &editor = editor_for(studio->active);
    if (editor.outline) {
        float height = floorf(area.height * layout.outline);
        show_document_pane("outline", {area.x, area.y, area.width, height}, editor.outline,
                           studio->active);
        float drag = splitter("under the outline", {area.x, area.y + height, area.width, gap});
        layout.outline = std::clamp(layout.outline + drag / area.height, 0.1f, 0.9f);
        area = {area.x, area.y + height + gap, area.width, area.height - height - gap};
    }
    show_document_pane("inspector", area, editor.inspector, studio->active);
}

static void show_panes(Studio *studio, Layout &layout) {
    ImVec2 size = ImGui::GetIO().DisplaySize;
    float gap = floorf(points(4)), top = ImGui::GetFrameHeight(),
          bottom = size.y - ImGui::GetFrameHeight();
    float left = floorf(std::min(points(layout.left), size.x * 0.4f));
    float right = size.x - floorf(std::min(points(layout.right), size.x * 0.4f));
    float height = std::max(bottom - top, 1.0f);

    begin_pane("browser", {0, top, left, height});
    show_browser(studio, layout.new_file);
    ImGui::End();
    layout.left =
        std::max(layout.left + splitter("left", {left, top, gap, height}) / points(1), 140.0f);
    layout.right = std::max(
        layout.right - splitter("right", {right - gap, top, gap, height}) / points(1), 200.0f);

    DioRect middle = {left + gap, top, right - left - 2 * gap, height};
    if (layout.shows_messages) {
        middle.height = floorf(height * 0.72f);
        begin_pane("messages",
                   {middle.x, top + middle.height, middle.width, height - middle.height});
        show_messages(studio);
        ImGui::End();
    }
    begin_bare_pane("middle", middle, ImVec2(0, 0), ImGuiWindowFlags_NoBackground);
    show_middle(studio, layout);
    ImGui::End();
    show_right(studio, layout, {right, top, size.x - right, height}, gap);

    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    begin_bare_pane("status", {0, bottom, size.x, size.y - bottom}, ImGui::GetStyle().FramePadding,
                    0);
    ImGui::PopStyleColor();
    show_status(studio, layout);
    ImGui::End();
}

void panels_run_frame(Panels *panels, float seconds) {
    Studio *studio = panels->studio;
    DioError error;
    studio_check(studio, bridge_begin_frame(panels->bridge, seconds, &error), &error);
    places_begin(panels->places);
    bool quits = panels->wants_to_quit && panels->bridge.events.empty() &&
                 ImGui::GetIO().InputQueueCharacters.empty();
    prepare_for_shortcuts(quits);
    show_menus(studio, panels->layout);
    show_panes(studio, panels->layout);
    if (studio->active && !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        document_finish_edit(studio->active);
    }
    follow_shortcuts(studio, panels->layout);
    if (quits) {
        panels->wants_to_quit = false;
        studio_quit(studio);
    }
    show_dialogs(studio, panels->layout);
    if (!panels->bridge.events.empty() || ImGui::IsAnyItemActive()) studio->is_busy = true;
    places_end(panels->places);
    studio_check(studio, bridge_end_frame(panels->bridge, &error), &error);
}
