// What is wrong with a scene, each with its remedy.
#include "scene_panels.h"

#include <cstdio>
#include <cstring>

constexpr int most_shown = 30;

static bool has_code(const DioSceneProblem &problem, const char *code) {
    return strcmp(problem.code, code) == 0;
}

// A file that is missing, and what may take its place.
struct Loss {
    const char *path; // null for a problem of another sort
    unsigned kinds;   // 0 for a shader
    bool is_items_own;
};

static Loss loss_of(SceneEditor *editor, const DioSceneProblem &problem) {
    const DioSceneItem *item = dio_scene_file_find(editor->scene, problem.item);
    if (!item || !has_code(problem, "reference-broken")) return {};
    if (item->path[0] && strstr(problem.message, item->path))
        return {item->path, items_linkable_kinds(item->kind), true};
    for (int32_t i = 0; const auto *value = dio_scene_file_value(editor->scene, problem.item, i);
         i++) {
        if (value->override != problem.override || !value_names_a_file(value) ||
            !strstr(problem.message, value->text))
            continue;
        return {studio_keep_text(editor->studio, value->text),
                strcmp(value->name, "material") != 0     ? 1u << DIO_ENTRY_IMAGE
                : path_ends_with(value->text, ".diomat") ? 1u << DIO_ENTRY_MATERIAL
                                                         : 0,
                false};
    }
    return {};
}

static int count_users(SceneEditor *editor, const char *path) {
    int count = 0;
    for (int32_t i = 0; const DioSceneItem *item = dio_scene_file_item(editor->scene, i); i++)
        count += strcmp(item->path, path) == 0;
    return count;
}

static void show_broken(SceneEditor *editor, const DioSceneProblem &problem, const Loss &loss) {
    char text[512], users[128];
    int count = count_users(editor, loss.path);
    snprintf(users, sizeof users, count > 1 ? "%.80s and %d more" : "%.80s",
             item_label(dio_scene_file_find(editor->scene, problem.item)), count - 1);
    snprintf(text, sizeof text, "%s: %.300s is missing, or does not load.", users,
             studio_short_path(editor->studio, loss.path));
    paragraph(text, color_error);
    place("broken: %s", file_name_of(loss.path));
    tooltip(problem.message);
    row_label("Relink to", "Everything in the scene that uses this file takes the new one");
    snprintf(text, sizeof text, "relink %.300s", file_name_of(loss.path));
    const char *path = loss.kinds ? pick_asset(editor->studio, text, loss.kinds, nullptr, false)
                                  : pick_shader_file(editor->studio, text, nullptr, "Choose...");
    if (path && loss.is_items_own)
        items_relink(editor, problem.item, path, true);
    else if (path)
        values_relink(editor, loss.path, path);
}

static void offer_targets(SceneEditor *editor, const DioSceneProblem &problem) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##target", "Move them to...", ImGuiComboFlags_HeightLarge)) {
        place("retarget");
        return;
    }
    const char *chosen = nullptr;
    for (int32_t i = 0; const auto *target = dio_scene_file_target(editor->scene, problem.item, i);
         i++) {
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             points(8) * static_cast<float>(target->depth));
        if (choice(target->name)) chosen = studio_keep_text(editor->studio, target->target);
        place("choice: %s", target->target);
    }
    ImGui::EndCombo();
    if (chosen) values_retarget(editor, problem.item, problem.override, chosen);
}

static void show_orphan(SceneEditor *editor, const DioSceneProblem &problem) {
    char target[256] = "", text[512];
    ImGuiTextBuffer names;
    for (int32_t i = 0; const auto *value = dio_scene_file_value(editor->scene, problem.item, i);
         i++) {
        if (value->override != problem.override) continue;
        snprintf(target, sizeof target, "%s", value->target);
        names.appendf("%s%s", names.empty() ? "" : ", ", value->name);
    }
    const DioSceneItem *item = dio_scene_file_find(editor->scene, problem.item);
    snprintf(text, sizeof text,
             "%.80s has no part \"%s\" any longer, so its overrides (%.100s) do nothing.",
             item ? item_label(item) : "", target, names.c_str());
    paragraph(text, color_warning);
    place("orphan: %s", target);
    if (button("Drop Them")) values_retarget(editor, problem.item, problem.override, nullptr);
    ImGui::SameLine();
    offer_targets(editor, problem);
}

static void show_other(SceneEditor *editor, const DioSceneProblem &problem) {
    const char *text = problem.message, *path = editor->document->path;
    if (strncmp(text, path, strlen(path)) == 0 && strncmp(text + strlen(path), ": ", 2) == 0)
        text += strlen(path) + 2;
    ImGuiTextBuffer shown; // with its paths counted from the project's folder
    const char *root = editor->studio->root;
    for (const char *found; *root && (found = strstr(text, root));) {
        const char *rest = studio_short_path(editor->studio, found);
        shown.append(text, rest == found ? found + 1 : found);
        text = rest == found ? found + 1 : rest;
    }
    shown.append(text);
    paragraph(shown.c_str(), color_warning);
    place("problem: %s", problem.code);
    if (dio_scene_file_find(editor->scene, problem.item) && button("Select It"))
        editor_select(editor, problem.item, nullptr);
}

void show_scene_problems(SceneEditor *editor) {
    ImVector<const DioSceneProblem *> shown;
    ImVector<const char *> paths; // a file is listed once, however many items use it
    int more = 0;
    for (int32_t i = 0; const DioSceneProblem *problem = dio_scene_file_problem(editor->scene, i);
         i++) {
        const char *lost = loss_of(editor, *problem).path;
        bool is_listed = false;
        for (const char *path : paths) is_listed |= lost && strcmp(path, lost) == 0;
        if (is_listed) continue;
        more += shown.Size == most_shown;
        if (more) continue;
        shown.push_back(problem);
        if (lost) paths.push_back(lost);
    }
    if (shown.empty()) return;
    char label[64];
    snprintf(label, sizeof label, "Problems (%d)###problems", shown.Size + more);
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(104, 52, 50, 255));
    bool is_open = ImGui::CollapsingHeader(label, ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    place("Problems");
    if (!is_open) return;
    for (int i = 0; i < shown.Size; i++) {
        const DioSceneProblem &problem = *shown[i];
        ImGui::PushID(i);
        if (Loss loss = loss_of(editor, problem); loss.path)
            show_broken(editor, problem, loss);
        else if (has_code(problem, "override-orphan") && problem.override >= 0)
            show_orphan(editor, problem);
        else
            show_other(editor, problem);
        ImGui::PopID();
        ImGui::Separator();
    }
    if (more) ImGui::TextDisabled("%d more follow once these are mended.", more);
}
