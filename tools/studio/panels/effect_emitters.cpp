// The list of an effect's emitters, under any word on its file.
#include "effect_editor.h"

#include <imgui_internal.h>

constexpr const char *dragged_emitter = "emitter";
constexpr float most_rows = 6.5f;

static int32_t emitter_count(const Document *document) {
    return dio_effect_emitter_count(document->studio->assets, tuning_of(document)->effect);
}

static void tell_of_disk(Document *document) {
    DiskState state = document->disk.state;
    if (state == DISK_AGREES) return;
    if (state == DISK_DAMAGED) {
        paragraph(
            "The file has changed on disk, and cannot be read. This is its last good version.",
            color_warning);
        tooltip(document->disk.damage.message);
    } else {
        paragraph(state == DISK_GONE ? "The file has been moved or deleted."
                                     : "The file has changed on disk, and so has this.",
                  color_warning);
    }
    if (button(state == DISK_GONE ? "Save It Again" : "Overwrite",
               "Writes what is shown here to the file"))
        disk_overwrite(document);
    if (state == DISK_DIFFERS) {
        ImGui::SameLine();
        if (button("Load from Disk", "Undo brings your edits back") && disk_take_up(document))
            document_show(document);
    }
    ImGui::Separator();
}

void show_emitter_menu(Document *document) {
    Tuning *tuning = tuning_of(document);
    int32_t count = emitter_count(document);
    bool has_one = count > 0 && tuning->chosen != WHOLE_EFFECT;
    if (menu_item("Add Emitter", nullptr, count > 0)) add_emitter(document);
    if (menu_item("Duplicate Emitter", "Ctrl+D", has_one)) duplicate_emitter(document);
    if (menu_item("Rename Emitter", "F2", has_one)) tuning->wants_rename = true;
    if (menu_item("Delete Emitter", "Delete", has_one && count > 1)) delete_emitter(document);
}

static void show_buttons(Document *document) {
    Tuning *tuning = tuning_of(document);
    int32_t chosen = tuning->chosen, count = emitter_count(document);
    bool has_one = chosen != WHOLE_EFFECT, takes_keys = has_one && !ImGui::IsAnyItemActive();
    if (button("Add", "Another emitter")) add_emitter(document);
    ImGui::SameLine();
    if (button("Duplicate", "Ctrl+D", has_one) || (takes_keys && shortcut(DIO_KEY_D, with_control)))
        duplicate_emitter(document);
    ImGui::SameLine();
    if (button("Delete", count > 1 ? "Delete" : "An effect needs one emitter",
               has_one && count > 1) ||
        (takes_keys && count > 1 && shortcut(DIO_KEY_DELETE)))
        delete_emitter(document);
    ImGui::SameLine();
    if (button("Up", "Draws it earlier, so behind", chosen > 0)) move_emitter(document, chosen - 1);
    ImGui::SameLine();
    if (button("Down", "Draws it later, so in front", has_one && chosen + 1 < count))
        move_emitter(document, chosen + 1);
    if (takes_keys && shortcut(DIO_KEY_F2)) tuning->wants_rename = true;
}

static bool choosable(const char *label, bool is_chosen, bool is_dim) {
    ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = 0; // level with the checkbox
    bool is_clicked = ImGui::Selectable("##row", is_chosen, 0, ImVec2(0, ImGui::GetFrameHeight()));
    ImGui::GetWindowDrawList()->AddText(ImVec2(start.x, start.y + ImGui::GetStyle().FramePadding.y),
                                        is_dim ? color_quiet : ImGui::GetColorU32(ImGuiCol_Text),
                                        label);
    return is_clicked;
}

static void choose(Tuning *tuning, int32_t index) {
    if (tuning->chosen != index) tuning->refused = nullptr;
    tuning->chosen = index;
}

static void show_emitter(Document *document, int32_t index) {
    Tuning *tuning = tuning_of(document);
    DioEmitterOptions emitter = emitter_at(document, index);
    EmitterLabel label = emitter_label(document, index);
    if (ImGui::Checkbox("##enabled", &emitter.enabled))
        edit_emitter(document, index, &emitter, dio_options_find(&emitter, "enabled"));
    place("enabled: %s", label.text);
    tooltip("Off emits nothing");
    ImGui::SameLine();
    // On release, by when a value that was being typed has gone to the emitter that it was for.
    if (choosable(label.text, tuning->chosen == index, !emitter.enabled)) {
        tuning->wants_rename = ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 2;
        choose(tuning, index);
    }
    place("emitter: %s", label.text);
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(dragged_emitter, nullptr, 0);
        ImGui::TextUnformatted(label.text);
        ImGui::EndDragDropSource();
        choose(tuning, index);
    } else if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload(dragged_emitter)) move_emitter(document, index);
        ImGui::EndDragDropTarget();
    } else if (ImGui::BeginPopupContextItem("menu")) {
        choose(tuning, index);
        show_emitter_menu(document);
        ImGui::EndPopup();
    }
}

void show_emitters(Document *document) {
    Tuning *tuning = tuning_of(document);
    if (tuning->effect.id == 0) {
        paragraph(
            "This file cannot be opened, for the reason in the view. Mend it in a text editor, "
            "and it opens here by itself.",
            color_quiet);
        return;
    }
    tell_of_disk(document);
    show_buttons(document);
    float rows = fminf(static_cast<float>(emitter_count(document) + 1), most_rows);
    ImGui::BeginChild("emitters", ImVec2(0, rows * ImGui::GetFrameHeightWithSpacing()));
    if (choosable("Effect settings...", tuning->chosen == WHOLE_EFFECT, false))
        choose(tuning, WHOLE_EFFECT);
    place("Effect settings");
    for (int32_t i = 0; i < emitter_count(document); i++) {
        ImGui::PushID(i);
        show_emitter(document, i);
        ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::Separator();
}
