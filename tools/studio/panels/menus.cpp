#include "editors.h"
#include "frame.h"

#include <imgui_internal.h>

#include <cstdio>
#include <initializer_list>

// The status line has only the last message, so a failure opens them all.
static void save_all(Studio *studio, Layout &layout) {
    for (int i = 0; i < studio->document_count; i++) {
        Document *document = studio->documents[i];
        if (document_has_unsaved(document) && !document_save(document))
            layout.shows_messages = true;
    }
}

static void frame_active(Studio *studio) {
    if (!studio->active) return;
    const Editor &editor = editor_for(studio->active);
    if (editor.frame)
        editor.frame(studio->active);
    else
        view_frame_node(&studio->view, studio->active->root);
}

static void history_item(Document *active, const char *verb, const char *keys, int step) {
    const char *edit = active ? history_edit_at(&active->history, step) : nullptr;
    char label[96];
    snprintf(label, sizeof label, "%s%s%s", verb, edit ? " " : "", edit ? edit : "");
    if (menu_item(label, keys, edit != nullptr)) document_step_history(active, step);
}

void show_menus(Studio *studio, Layout &layout) {
    if (!ImGui::BeginMainMenuBar()) return;
    if (begin_menu("File")) {
        Document *active = studio->active;
        new_file_items(studio, layout.new_file);
        ImGui::Separator();
        if (menu_item("Save", "Ctrl+S", active && active->kind->save)) document_save(active);
        if (menu_item("Save All", "Ctrl+Shift+S")) save_all(studio, layout);
        if (menu_item("Close", "Ctrl+W", active != nullptr)) studio_close(studio, active);
        ImGui::Separator();
        if (menu_item("Quit", "Ctrl+Q")) studio_quit(studio);
        ImGui::EndMenu();
    }
    if (begin_menu("Edit")) {
        history_item(studio->active, "Undo", "Ctrl+Z", -1);
        history_item(studio->active, "Redo", "Ctrl+Shift+Z", 1);
        if (const Editor &editor = editor_for(studio->active); editor.edit_menu) {
            ImGui::Separator();
            editor.edit_menu(studio->active);
        }
        ImGui::EndMenu();
    }
    if (begin_menu("View")) {
        if (menu_item("Frame", "F", studio->active != nullptr)) frame_active(studio);
        ImGui::MenuItem("Messages", nullptr, &layout.shows_messages);
        if (menu_item("Controls")) layout.shows_help = true;
        ImGui::EndMenu();
    }
    ImGui::EndMainMenuBar();
}

void prepare_for_shortcuts(bool is_quitting) {
    bool is_commanded = is_quitting;
    for (DioKey key : {DIO_KEY_S, DIO_KEY_Z, DIO_KEY_Y, DIO_KEY_W, DIO_KEY_Q}) {
        is_commanded |= shortcut(key, with_control) || shortcut(key, with_control | with_shift);
    }
    if (is_commanded && ImGui::GetInputTextState(ImGui::GetActiveID())) ImGui::ClearActiveID();
}

// ImGui does this only along with its keyboard navigation. A dialog answers Escape itself.
static void close_popup_on_escape() {
    int count = GImGui->OpenPopupStack.Size;
    if (count > 0 && !ImGui::GetTopMostPopupModal() && GImGui->ActiveIdPreviousFrame == 0 &&
        ImGui::IsKeyPressed(DIO_KEY_ESCAPE, false))
        ImGui::ClosePopupToLevel(count - 1, true);
}

void follow_shortcuts(Studio *studio, Layout &layout) {
    close_popup_on_escape();
    Document *active = studio->active;
    if (shortcut(DIO_KEY_Q, with_control)) studio_quit(studio);
    if (!active || active != studio->active || ImGui::IsAnyItemActive()) return;
    if (shortcut(DIO_KEY_S, with_control)) document_save(active);
    if (shortcut(DIO_KEY_S, with_control | with_shift)) save_all(studio, layout);
    if (shortcut(DIO_KEY_Z, with_control)) document_step_history(active, -1);
    if (shortcut(DIO_KEY_Z, with_control | with_shift) || shortcut(DIO_KEY_Y, with_control)) {
        document_step_history(active, 1);
    }
    if (shortcut(DIO_KEY_F)) frame_active(studio);
    if (shortcut(DIO_KEY_W, with_control)) studio_close(studio, active);
}

static void ask_about_edits(Studio *studio) {
    const char *path = studio->doubted ? studio->doubted->path : "";
    if (!begin_dialog(unsaved_question, studio->doubted != nullptr)) return;
    ImGui::TextWrapped("%s has changes that are not saved.", studio_short_path(studio, path));
    ImGui::Spacing();
    if (button("Save") || ImGui::IsKeyPressed(DIO_KEY_ENTER, false))
        studio_settle_doubt(studio, ANSWER_SAVE);
    ImGui::SameLine();
    if (button("Discard")) studio_settle_doubt(studio, ANSWER_DISCARD);
    ImGui::SameLine();
    if (button("Cancel") || ImGui::IsKeyPressed(DIO_KEY_ESCAPE))
        studio_settle_doubt(studio, ANSWER_CANCEL);
    ImGui::EndPopup();
}

static void show_help(Layout &layout) {
    static const char *const rows[][2] = {
        {"Left or right drag", "Turn the view"},
        {"Middle or Shift drag", "Move the view"},
        {"Wheel", "Zoom"},
        {"F", "Frame what is selected"},
        {"Space", "Play or pause"},
        {"W, E, R", "Move, rotate or scale in a scene"},
        {"Ctrl+D, Delete", "Duplicate, delete"},
        {"Drag a number", "Change it; click to type it"},
        {"Right-click a label", "Go back to the default"},
    };
    if (!begin_dialog("Controls", layout.shows_help)) return;
    for (const auto &row : rows) {
        row_label(row[0]);
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(row[1]);
    }
    if (button("Close") || ImGui::IsKeyPressed(DIO_KEY_ESCAPE)) layout.shows_help = false;
    ImGui::EndPopup();
}

void show_dialogs(Studio *studio, Layout &layout) {
    ask_about_edits(studio);
    show_help(layout);
    show_new_file_dialog(studio, layout.new_file);
    show_drop_dialog(studio);
}
