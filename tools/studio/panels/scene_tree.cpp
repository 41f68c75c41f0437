// The tree of a scene's items.
#include "scene_panels.h"

#include <imgui_internal.h>

#include <cstdio>

constexpr const char *dragged_item = "scene item"; // its id

static void take_drop(SceneEditor *editor, Relation relation, DioId other) {
    if (const char *path = take_dropped_asset(editor->studio, KINDS_PLACEABLE))
        items_place_by(editor, path, relation, other);
    const ImGuiPayload *payload = ImGui::GetDragDropPayload();
    if (!payload || !payload->IsDataType(dragged_item)) return;
    DioId item = *static_cast<const DioId *>(payload->Data);
    if (items_holds(editor, item, other) || !ImGui::BeginDragDropTarget()) return;
    if (ImGui::AcceptDragDropPayload(dragged_item)) items_move(editor, item, relation, other);
    ImGui::EndDragDropTarget();
}

// The edges of a row stand for the places between it and its neighbours.
static void take_drop_on_row(SceneEditor *editor, const Row &row, float indent) {
    if (!ImGui::GetDragDropPayload() ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        return;
    ImVec2 least = ImGui::GetItemRectMin(), most = ImGui::GetItemRectMax();
    float share = (ImGui::GetIO().MousePos.y - least.y) / (most.y - least.y);
    bool is_above_children = row.has_children && !row.fold.is_closed;
    Relation relation = share < 0.25f                         ? BEFORE_ITEM
                        : share > 0.75f && !is_above_children ? AFTER_ITEM
                                                              : INSIDE_ITEM;
    ImGui::PushStyleColor(ImGuiCol_DragDropTarget, relation == INSIDE_ITEM ? color_accent : 0);
    take_drop(editor, relation, row.fold.item);
    ImGui::PopStyleColor();
    if (relation == INSIDE_ITEM || GImGui->DragDropAcceptIdCurr != ImGui::GetItemID()) return;
    float y = relation == BEFORE_ITEM ? least.y : most.y;
    ImGui::GetWindowDrawList()->AddLine({indent, y}, {most.x, y}, color_accent, points(2));
}

static void follow_row(SceneEditor *editor, const Row &row, float indent) {
    bool is_selected = editor_is_selected(editor, row.fold.item, row.target);
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(104, 76, 38, 255));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, is_selected
                                                      ? IM_COL32(122, 90, 46, 255)
                                                      : ImGui::GetColorU32(ImGuiCol_FrameBg));
    bool is_clicked =
        ImGui::Selectable("##row", is_selected, ImGuiSelectableFlags_AllowItemOverlap);
    ImGui::PopStyleColor(2);
    place("%s: %s", row.target ? "part" : "item", row.target ? row.target : row.name);
    if (is_selected) place("selected: %s", row.target ? row.target : row.name);
    if (is_clicked) editor_select(editor, row.fold.item, row.target);
    // What is half typed goes to the old selection, before the menu takes the new one.
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::ClearActiveID();
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && is_selected)
        sight_frame_selection(editor);
    if (row.target) return;
    take_drop_on_row(editor, row, indent);
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(dragged_item, &row.fold.item, sizeof row.fold.item);
        ImGui::TextUnformatted(row.name);
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginPopupContextItem("commands")) return;
    if (ImGui::IsWindowAppearing()) editor_select(editor, row.fold.item, nullptr);
    show_item_commands(editor);
    ImGui::EndPopup();
}

static void show_folds(SceneEditor *editor, const Row &row, ImVec2 at, float parts_x) {
    const Fold &fold = row.fold;
    ImDrawList *list = ImGui::GetWindowDrawList();
    float size = ImGui::GetTextLineHeight();
    if (row.has_children) {
        ImGui::SameLine();
        ImGui::SetCursorScreenPos(at);
        if (ImGui::InvisibleButton("fold", {size, size}))
            outline_fold(editor, {fold.item, !fold.is_closed, fold.shows_parts});
        place("fold: %s", row.name);
        ImGui::RenderArrow(list, {at.x, at.y + size * 0.15f}, color_quiet,
                           fold.is_closed ? ImGuiDir_Right : ImGuiDir_Down, 0.7f);
    }
    if (row.kind != DIO_ITEM_MODEL && row.kind != DIO_ITEM_EFFECT) return;
    ImGui::SameLine();
    ImGui::SetCursorScreenPos({parts_x, at.y});
    if (ImGui::InvisibleButton("parts", {ImGui::CalcTextSize("parts").x, size}))
        outline_fold(editor, {fold.item, fold.is_closed, !fold.shows_parts});
    place("parts: %s", row.name);
    list->AddText({parts_x, at.y},
                  fold.shows_parts || ImGui::IsItemHovered() ? color_accent : color_quiet, "parts");
    tooltip("Show what is inside it, to change one part for this item alone");
}

static void show_row(SceneEditor *editor, const Row &row) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    float size = ImGui::GetTextLineHeight(), width = ImGui::GetContentRegionAvail().x;
    float parts_x = at.x + width - ImGui::CalcTextSize("parts ").x;
    at.x += fminf(static_cast<float>(row.depth) * points(12), width / 2);
    ImGui::PushID(dio_id_text(row.fold.item).chars);
    ImGui::PushID(row.target ? row.target : "");
    follow_row(editor, row, at.x + size);
    if (!row.target) show_folds(editor, row, at, parts_x);
    ImGui::PopID();
    ImGui::PopID();

    ImU32 color = row.has_problem     ? color_error
                  : row.is_overridden ? color_accent
                  : row.target        ? color_quiet
                                      : ImGui::GetColorU32(ImGuiCol_Text);
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImVec2 centre(at.x + size * 1.5f, at.y + size / 2), end(parts_x - points(4), at.y + size);
    if (row.target)
        list->AddCircleFilled(centre, points(2), color);
    else
        draw_item_icon(row.kind, centre, size * 0.42f, color);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::RenderTextEllipsis(list, {at.x + size * 2.3f, at.y}, end, end.x, end.x, row.name,
                              row.name + strlen(row.name), nullptr);
    ImGui::PopStyleColor();
}

static void scroll_to_selection(SceneEditor *editor) {
    const Outline &outline = editor->outline;
    float step = ImGui::GetTextLineHeightWithSpacing(), height = ImGui::GetWindowHeight();
    for (int i = 0; i < outline.row_count; i++) {
        if (!editor_is_selected(editor, outline.rows[i].fold.item, outline.rows[i].target))
            continue;
        float top = static_cast<float>(i) * step, scroll = ImGui::GetScrollY();
        if (top < scroll - step / 2 || top + step / 2 > scroll + height)
            ImGui::SetScrollY(top - (height - step) / 2);
    }
}

static void show_rows(SceneEditor *editor) {
    Outline &outline = editor->outline;
    outline_update(editor);
    if (outline.wants_scroll) scroll_to_selection(editor);
    outline.wants_scroll = false;
    if (outline.row_count == 0) {
        paragraph("The scene is empty. Drag models and effects in from the left, and add lights "
                  "and cameras above.",
                  color_quiet);
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(outline.row_count, ImGui::GetTextLineHeightWithSpacing()); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            show_row(editor, outline.rows[i]);
    }
    ImVec2 room = ImGui::GetContentRegionAvail();
    if (ImGui::InvisibleButton("top", {fmaxf(room.x, 1), fmaxf(room.y, points(16))}))
        editor_select(editor, DIO_SCENE_ROOT, nullptr);
    place("below the items");
    take_drop(editor, INSIDE_ITEM, DIO_SCENE_ROOT);
}

void show_scene_tree(Document *document) {
    SceneEditor *editor = scene_editor_of(document);
    if (!editor->scene) return;
    if (button("Add...", "A light, a camera or a group")) ImGui::OpenPopup("additions");
    if (ImGui::BeginPopup("additions")) {
        show_additions(editor);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (button("Duplicate", "Ctrl+D", items_can_edit(editor))) items_duplicate(editor);
    ImGui::SameLine();
    if (button("Delete", "With all that is under it", items_can_edit(editor))) items_delete(editor);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(points(4), points(4)));
    ImGui::BeginChild("rows", {0, 0}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    show_rows(editor);
    ImGui::EndChild();
}
