#include "pickers.h"

#include <cstdio>

static bool is_among(unsigned kinds, const DioProjectEntry &entry) {
    return kinds >> entry.kind & 1;
}

static const char *path_for(Studio *studio, unsigned kinds, const DioProjectEntry &entry) {
    bool wants_prefab = kinds >> DIO_ENTRY_PREFAB & 1;
    return studio_keep_text(studio, wants_prefab ? content_usable_path(&entry) : entry.full_path);
}

// The entry that stands for it in a list, or null if it does not suit.
static const DioProjectEntry *offered_as(unsigned kinds, const DioProjectEntry *entry) {
    if (!entry) return nullptr;
    if (entry->kind == DIO_ENTRY_PREFAB && entry->source && is_among(kinds, *entry->source))
        return entry->source;
    if (is_among(kinds, *entry)) return entry;
    return entry->prefab && is_among(kinds, *entry->prefab) ? entry->prefab : nullptr;
}

const char *take_dropped_asset(Studio *studio, unsigned kinds) {
    const ImGuiPayload *payload = ImGui::GetDragDropPayload();
    if (!payload || !payload->IsDataType(dragged_asset)) return nullptr;
    const DioProjectEntry *entry =
        offered_as(kinds, content_find(studio->content, static_cast<const char *>(payload->Data)));
    if (!entry || !ImGui::BeginDragDropTarget()) return nullptr;
    bool is_dropped = ImGui::AcceptDragDropPayload(dragged_asset) != nullptr;
    ImGui::EndDragDropTarget();
    return is_dropped ? path_for(studio, kinds, *entry) : nullptr;
}

static const DioProjectEntry *list_choices(Studio *studio, unsigned kinds,
                                           const DioProjectEntry *current, const char *search,
                                           bool takes_first) {
    const DioProject *project = content_project(studio->content);
    ImVector<const DioProjectEntry *> choices;
    for (int32_t i = 0; const DioProjectEntry *entry = dio_project_entry(project, i); i++) {
        if (offered_as(kinds, entry) == entry && search_matches(search, entry->path))
            choices.push_back(entry);
    }
    if (choices.empty()) {
        paragraph(*search ? "Nothing matches." : "The project has no asset of this kind yet.",
                  color_quiet);
        return nullptr;
    }
    const DioProjectEntry *chosen = takes_first ? choices[0] : nullptr;
    float rows = fminf(static_cast<float>(choices.Size), 12);
    ImGui::BeginChild("choices", ImVec2(0, rows * ImGui::GetTextLineHeightWithSpacing()));
    ImGuiListClipper clipper;
    for (clipper.Begin(choices.Size); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            if (choice(choices[i]->path, choices[i] == current)) chosen = choices[i];
            place("choice: %s", choices[i]->path);
        }
    }
    ImGui::EndChild();
    return chosen;
}

static const char *show_list(Studio *studio, unsigned kinds, const DioProjectEntry *current,
                             bool may_be_empty) {
    static char search[128]; // only one list is ever open
    if (ImGui::IsWindowAppearing()) {
        search[0] = '\0';
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    bool is_entered = ImGui::InputTextWithHint("##search", "Search", search, sizeof search,
                                               ImGuiInputTextFlags_EnterReturnsTrue);
    place("search choices");
    const char *chosen = nullptr;
    if (may_be_empty) {
        if (ImGui::Selectable("None")) chosen = "";
        place("choice: None");
    }
    if (const DioProjectEntry *entry = list_choices(studio, kinds, current, search, is_entered))
        chosen = path_for(studio, kinds, *entry);
    if (chosen || ImGui::IsKeyPressed(DIO_KEY_ESCAPE)) ImGui::CloseCurrentPopup();
    return chosen;
}

const char *pick_asset(Studio *studio, const char *name, unsigned kinds, const char *current,
                       bool may_be_empty) {
    bool is_set = current && *current;
    const DioProjectEntry *entry = offered_as(kinds, content_find(studio->content, current));
    const char *shown = !is_set ? (may_be_empty ? "None" : "Choose...")
                                : file_name_of(entry ? entry->path : current);
    ImGui::PushID(name);
    ImGui::SetNextWindowSizeConstraints(ImVec2(points(300), 0), ImVec2(points(300), points(400)));
    const char *chosen = nullptr;
    if (ImGui::BeginCombo("##asset", label_of(shown).chars)) {
        chosen = show_list(studio, kinds, entry, may_be_empty);
        ImGui::EndCombo();
    } else {
        place("pick: %s", name);
        tooltip(is_set ? studio_short_path(studio, current)
                       : "Choose from the list, or drag an asset here from the left");
        chosen = take_dropped_asset(studio, kinds);
    }
    ImGui::PopID();
    return chosen;
}

void ask_for_path(Studio *studio, PathQuestion &question, const char *suggested) {
    const char *dot = strrchr(file_name_of(suggested), '.');
    question.is_open = true;
    snprintf(question.typed, sizeof question.typed, "%s", studio_short_path(studio, suggested));
    snprintf(question.ending, sizeof question.ending, "%s", dot ? dot : "");
}

bool path_field(char *typed, size_t capacity) {
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    bool is_entered =
        ImGui::InputText("##path", typed, capacity,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    place("path");
    return is_entered;
}

const char *show_path_question(Studio *studio, PathQuestion &question, const char *title,
                               const char *verb) {
    if (!begin_dialog(title, question.is_open)) return nullptr;
    paragraph("Where in the project should it go?");
    bool is_entered = path_field(question.typed, sizeof question.typed);
    DioError error;
    bool is_good =
        path_from_typed(studio->root, question.typed, question.ending, &question.answer, &error);
    bool replaces = is_good && path_is_taken(question.answer.text);
    if (!is_good || replaces) {
        paragraph(is_good ? "A file of that name is there already." : error.message,
                  is_good ? color_warning : color_error);
    }
    ImGui::Spacing();
    bool agrees = button(replaces ? "Replace" : verb, nullptr, is_good) ||
                  (is_entered && is_good && !replaces);
    ImGui::SameLine();
    if (button("Cancel") || ImGui::IsKeyPressed(DIO_KEY_ESCAPE) || agrees) {
        question.is_open = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return agrees && studio_check(studio, path_make_folders(question.answer.text, &error), &error)
               ? question.answer.text
               : nullptr;
}
