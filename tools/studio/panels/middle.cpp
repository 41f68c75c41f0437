// The tabs, and the view with the rows above and below it.
#include "editors.h"
#include "frame.h"

#include <cstdio>

// A tab that ImGui shows as chosen is the user's choice, unless the studio has just made another.
static void show_tabs(Studio *studio, Layout &layout) {
    if (!ImGui::BeginTabBar("documents", ImGuiTabBarFlags_FittingPolicyScroll)) return;
    Document *chosen = nullptr, *closed = nullptr;
    bool is_catching_up = layout.shown_tab != studio->active;
    for (int i = 0; i < studio->document_count; i++) {
        Document *document = studio->documents[i];
        char label[320];
        snprintf(label, sizeof label, "%.255s###%p", label_of(file_name_of(document->path)).chars,
                 static_cast<void *>(document));
        ImGuiTabItemFlags flags = ImGuiTabItemFlags_NoTooltip;
        if (document_has_unsaved(document)) flags |= ImGuiTabItemFlags_UnsavedDocument;
        if (is_catching_up && document == studio->active) flags |= ImGuiTabItemFlags_SetSelected;
        bool stays = true;
        if (ImGui::BeginTabItem(label, &stays, flags)) {
            chosen = document;
            ImGui::EndTabItem();
        }
        place("tab: %s", file_name_of(document->path));
        tooltip(studio_short_path(studio, document->path));
        if (!stays) closed = document;
    }
    ImGui::EndTabBar();
    if (chosen && !is_catching_up) studio_activate(studio, chosen);
    if (chosen == studio->active) layout.shown_tab = chosen;
    if (closed) studio_close(studio, closed);
}

static void say_in_view(const DioRect &area, const char *text, ImU32 color) {
    float width = fminf(area.width - points(24), points(460));
    ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, width);
    ImVec2 start(floorf(area.x + (area.width - size.x) / 2),
                 floorf(area.y + (area.height - size.y) / 2));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, start, color, text, nullptr, width);
}

static void steer_camera(View *view, bool is_hovered, bool is_held, bool left_is_taken) {
    const ImGuiIO &io = ImGui::GetIO();
    if (is_hovered && io.MouseWheel != 0)
        view_zoom(view, io.MouseWheel, {io.MousePos.x, io.MousePos.y});
    bool turns = ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
                 (!left_is_taken && ImGui::IsMouseDragging(ImGuiMouseButton_Left));
    bool pans = ImGui::IsMouseDragging(ImGuiMouseButton_Middle) || (turns && io.KeyShift);
    if (is_held && (turns || pans))
        (pans ? view_pan : view_turn)(view, {io.MouseDelta.x, io.MouseDelta.y});
}

static void show_view(Studio *studio, const Editor &editor, ImVec2 size) {
    ImGui::BeginChild("view", size, false,
                      ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                          ImGuiWindowFlags_NoScrollWithMouse);
    ImVec2 least = ImGui::GetCursorScreenPos();
    View *view = &studio->view;
    view->area = {least.x, least.y, size.x, size.y};
    ImGui::InvisibleButton("view", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    place("view");
    bool is_hovered = ImGui::IsItemHovered(), is_held = ImGui::IsItemActive();

    // The camera moves first, so that what is drawn over the view stays with what is in it.
    ImGuiStorage *storage = ImGui::GetStateStorage();
    bool *left_is_taken = storage->GetBoolRef(ImGui::GetID("left is taken"));
    steer_camera(view, is_hovered, is_held, *left_is_taken);
    view_apply(view);
    Document *active = studio->active;
    storage->SetBool(ImGui::GetID("left is taken"),
                     active && editor.over_view && editor.over_view(active));
    if (!active) {
        say_in_view(view->area,
                    "Drop a .glb, .gltf, .obj or block .json file on this window,\nor choose an "
                    "asset on the left.",
                    color_quiet);
    } else if (active->fault.code != DIO_OK) {
        say_in_view(view->area, active->fault.message, color_error);
    }
    ImGui::EndChild();
}

static float row_height() { return ImGui::GetFrameHeight() + points(8); }

static void begin_row(const char *id) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_WindowBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(points(6), points(4)));
    ImGui::BeginChild(id, ImVec2(0, row_height()), false,
                      ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar |
                          ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

// Rows and the view touch, since nothing is drawn behind them.
static void close_gap() {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

static void show_row(const char *id, void (*fill)(Document *), Document *document) {
    if (!fill) return;
    begin_row(id);
    ImGui::PushID(document);
    fill(document);
    ImGui::PopID();
    ImGui::EndChild();
    close_gap();
}

void show_middle(Studio *studio, Layout &layout) {
    if (studio->document_count > 0) {
        begin_row("tabs");
        show_tabs(studio, layout);
        ImGui::EndChild();
        close_gap();
    }
    const Editor &editor = editor_for(studio->active);
    show_row("toolbar", editor.toolbar, studio->active);
    bool has_timeline =
        editor.timeline && (!editor.has_timeline || editor.has_timeline(studio->active));
    ImVec2 room = ImGui::GetContentRegionAvail();
    show_view(studio, editor,
              ImVec2(fmaxf(room.x, 1), fmaxf(room.y - (has_timeline ? row_height() : 0), 1)));
    close_gap();
    if (has_timeline) show_row("timeline", editor.timeline, studio->active);
}
