// The scene editor's toolbar and menus, and its notice of a file that has changed.
#include "scene_editor.h"

#include "overlay_tools.h"
#include "scene_panels.h"

extern "C" {
#include "../kinds.h"
}

#include <initializer_list>

void show_additions(SceneEditor *editor) {
    static const struct {
        DioSceneItemKind kind;
        const char *tip;
    } additions[] = {
        {DIO_ITEM_DIRECTIONAL_LIGHT, "Lights everything from one side. A scene's first light takes "
                                     "the place of the neutral ones."},
        {DIO_ITEM_AMBIENT_LIGHT, "Fills in the shade"},
        {DIO_ITEM_POINT_LIGHT, "A bulb"},
        {DIO_ITEM_SPOT_LIGHT, "A cone of light"},
        {DIO_ITEM_CAMERA, "One that sees what you see now"},
        {DIO_ITEM_GROUP, "Drag items onto it in the tree, to move them together"},
    };
    for (const auto &addition : additions) {
        if (menu_item(item_kind_label(addition.kind))) items_add(editor, addition.kind);
        tooltip(addition.tip);
    }
}

void show_item_commands(SceneEditor *editor) {
    if (menu_item("Duplicate", "Ctrl+D", items_can_edit(editor))) items_duplicate(editor);
    if (menu_item("Put in a Group", "Ctrl+G", items_can_edit(editor))) items_group(editor);
    if (menu_item("Delete", "Delete", items_can_edit(editor))) items_delete(editor);
}

static void show_edit_menu(Document *document) {
    SceneEditor *editor = scene_editor_of(document);
    show_item_commands(editor);
    if (!begin_menu("Add", editor->scene != nullptr)) return;
    show_additions(editor);
    ImGui::EndMenu();
}

static void edit_step(const char *label, float &step, float least, float most, const char *format) {
    ImGui::SetNextItemWidth(points(80));
    ImGui::DragFloat(label, &step, step / points(50), least, most, format,
                     ImGuiSliderFlags_AlwaysClamp);
    place("step: %s", label);
}

static void show_snapping(Gizmo &gizmo) {
    if (button("Snap...", "The steps that a drag takes while you hold Ctrl"))
        ImGui::OpenPopup("steps");
    if (!ImGui::BeginPopup("steps")) return;
    ImGui::TextDisabled("While Ctrl is held");
    edit_step("Move", gizmo.metres_step, 0.001f, 1000, "%.4g m");
    edit_step("Rotate", gizmo.degrees_step, 0.1f, 180, "%.4g°");
    edit_step("Scale", gizmo.scale_step, 0.001f, 1, "%.4g");
    ImGui::EndPopup();
}

static void show_toolbar(Document *document) {
    static const char *const tools[][2] = {
        {"Move", "W. Drag an arrow, a square or the centre."},
        {"Rotate", "E. Drag a ring."},
        {"Scale", "R. Drag an arm or a square, or the centre to scale evenly."}};
    SceneEditor *editor = scene_editor_of(document);
    Gizmo &gizmo = editor->gizmo;
    for (Tool tool : {TOOL_MOVE, TOOL_ROTATE, TOOL_SCALE}) {
        bool is_on = gizmo.tool == tool;
        if (toggle(tools[tool][0], is_on, tools[tool][1])) gizmo.tool = tool;
        ImGui::SameLine(0, points(tool == TOOL_SCALE ? 12 : 2));
    }
    bool is_scaling = gizmo.tool == TOOL_SCALE;
    if (button(gizmo.is_local || is_scaling ? "Local" : "World",
               is_scaling ? "Scaling goes along the item's own axes"
                          : "Whether the handles follow the world's axes or the item's own",
               !is_scaling))
        gizmo.is_local = !gizmo.is_local;
    ImGui::SameLine(0, points(2));
    show_snapping(gizmo);
    ImGui::SameLine(0, points(12));
    bool is_paused = editor->is_paused;
    if (toggle("Pause", is_paused, "Space. Holds clips and effects still."))
        editor_set_paused(editor, is_paused);
    ImGui::SameLine(0, points(12));
    overlay_switches(editor->overlays, false);
}

static bool has_notice(const Document *document) {
    return document->disk.was_read && document->disk.state != DISK_AGREES;
}

static void show_notice(Document *document) {
    DiskState state = document->disk.state;
    if (state == DISK_GONE) {
        if (button("Save It Again")) document_save(document);
    } else if (button("Overwrite", "Save the scene as it is here, in place of that file")) {
        disk_overwrite(document);
    }
    ImGui::SameLine();
    if (state == DISK_DIFFERS) {
        if (button("Load from Disk", "Undo brings your edits back")) disk_take_up(document);
        ImGui::SameLine();
    }
    ImGui::TextColored(
        ImGui::ColorConvertU32ToFloat4(color_warning), "%s",
        state == DISK_GONE ? "The scene's file is gone."
        : state == DISK_DIFFERS
            ? "The file has changed on disk, and you have edits of your own."
            : "The file has changed on disk, and cannot be read. This is the last good scene.");
    if (state == DISK_DAMAGED) tooltip(document->disk.damage.message);
}

static void frame(Document *document) { sight_frame_selection(scene_editor_of(document)); }

const Editor scene_editor = {
    &scene_kind,    show_toolbar,    show_notice, show_scene_tree, show_scene_inspector,
    show_edit_menu, show_over_scene, frame,       has_notice};
