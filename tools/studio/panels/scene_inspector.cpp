// The name, the file, the options and the properties of what is selected in a scene.
#include "fields.h"
#include "scene_panels.h"

extern "C" {
#include "../effects/files.h"
#include "../effects/topics.h"
}

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace {

constexpr float degrees_a_radian = 57.29578f;

// Fields of one struct that are shown together.
struct Group {
    const char *title, *section;
    const char *first, *end; // the fields from one up to another; null for either end of the table
    bool starts_open;
    const Topic *topic = nullptr; // of an emitter, in place of `first` and `end`
};

const Group groups[] = {
    {"Transform", "", nullptr, "visible", true},  {"Light", "light", nullptr, nullptr, true},
    {"Camera", "camera", nullptr, nullptr, true}, {"Effect", "effect", nullptr, nullptr, true},
    {"Look", "", "visible", "clip", true},        {"Shader", "shader", nullptr, nullptr, true},
    {"Animation", "", "clip", nullptr, true},     {"Model", "model", nullptr, nullptr, false},
};

struct Showing {
    SceneEditor *editor;
    const Group *group;
    const DioField *cleared;
    ImVector<const DioField *> fields;
};

bool is_called(const DioField &field, const char *name) { return strcmp(field.name, name) == 0; }

void choose_fields(Showing &showing, const SectionCopy &copy) {
    const Group &group = *showing.group;
    auto offer = [&](const DioField *field, bool applies) {
        if (applies ? values_offer(showing.editor, group.section, field->name)
                    : values_text(showing.editor, option_name(group.section, field->name).chars) !=
                          nullptr)
            showing.fields.push_back(field);
    };
    if (group.topic) {
        for (int at = 0; const DioField *field = topic_next(group.topic, &copy.emitter, &at);)
            offer(field, option_applies(&copy.emitter, field));
        return;
    }
    bool has_begun = !group.first;
    for (int32_t i = 0; const DioField *field = dio_options_field(&copy, i); i++) {
        if (group.end && is_called(*field, group.end)) return;
        has_begun = has_begun || is_called(*field, group.first);
        if (has_begun) offer(field, true);
    }
}

bool shows(const FieldsView &view, const DioField &field) {
    return static_cast<Showing *>(view.user)->fields.contains(&field);
}

bool is_set(const FieldsView &view, const DioField &field) {
    const auto *showing = static_cast<Showing *>(view.user);
    return values_text(showing->editor, option_name(showing->group->section, field.name).chars);
}

bool is_angle(const char *section, const DioField &field) {
    return (!*section && is_called(field, "rotation")) || is_called(field, "field_of_view") ||
           is_called(field, "inner_angle") || is_called(field, "outer_angle");
}

const char *help_in_degrees(const FieldsView &view, const DioField &field) {
    static char text[256];
    const char *rest = field.help ? strchr(field.help, ' ') : nullptr; // after "Radians"
    if (!rest || !is_angle(static_cast<Showing *>(view.user)->group->section, field))
        return field.help;
    snprintf(text, sizeof text, "Degrees%s", rest);
    return text;
}

// Only what the user changes goes back to radians, so the rest keeps every digit.
bool edit_degrees(const DioField &field, float *radians) {
    int count = field.type == DIO_FIELD_VEC3 ? 3 : 1;
    float before[3], degrees[3];
    for (int i = 0; i < count; i++) {
        before[i] = degrees[i] = roundf(radians[i] * degrees_a_radian * 100) / 100 + 0.0f;
    }
    bool has_changed = ImGui::DragScalarN("##value", ImGuiDataType_Float, degrees, count,
                                          0.5f / points(1), nullptr, nullptr, "%.5g°");
    place("field: %s", field.name);
    for (int i = 0; i < count; i++) {
        if (degrees[i] == before[i] || std::isnan(degrees[i])) continue;
        radians[i] = std::clamp(degrees[i] / degrees_a_radian, static_cast<float>(field.min),
                                static_cast<float>(field.max));
    }
    return has_changed;
}

// To the few digits that a third of a row has room for.
float shortened(float number) {
    float size = fabsf(number);
    float unit = size >= 100 ? 10 : size >= 10 ? 100 : size >= 0.01f ? 1e3f : 1e4f;
    float shown = size < 1e6f ? roundf(number * unit) / unit + 0.0f : number;
    return shown != 0 || size < 1e-6f ? shown : number;
}

bool edit_triple(Studio *studio, const DioField &field, float *numbers) {
    float shown[] = {shortened(numbers[0]), shortened(numbers[1]), shortened(numbers[2])};
    bool has_changed = edit_value(studio, field.name, field, shown);
    for (int i = 0; i < 3; i++) {
        if (shown[i] != shortened(numbers[i])) numbers[i] = shown[i];
    }
    return has_changed;
}

bool edit_clip(SceneEditor *editor, const char *&clip) {
    if (!ImGui::BeginCombo("##clip", clip && *clip ? label_of(clip).chars : "The model's own")) {
        place("field: clip");
        return false;
    }
    bool has_changed = false;
    DioNode node = editor->selected.node;
    for (int32_t i = 0; const char *name = dio_clip_name_at(editor->app, node, i); i++) {
        if (choice(name, clip && strcmp(name, clip) == 0)) {
            clip = name;
            has_changed = true;
        }
        place("choice: %s", name);
    }
    ImGui::EndCombo();
    return has_changed;
}

bool edit_material(SceneEditor *editor, const char *&material) {
    const char *chosen = pick_asset(editor->studio, "material", 1u << DIO_ENTRY_MATERIAL, material);
    if (chosen) material = chosen;
    return chosen != nullptr;
}

bool edit_own(SceneEditor *editor, const char *section, const char *path, const DioField &field,
              void *value) {
    if (!*section && is_called(field, "clip"))
        return edit_clip(editor, *static_cast<const char **>(value));
    if (!*section && is_called(field, "material"))
        return edit_material(editor, *static_cast<const char **>(value));
    if (is_angle(section, field)) return edit_degrees(field, static_cast<float *>(value));
    if (!*section && field.type == DIO_FIELD_VEC3)
        return edit_triple(editor->studio, field, static_cast<float *>(value));
    return edit_value(editor->studio, path, field, value);
}

float clear_width() { return points(16); }

// At the end of the row.
bool clear_button(const char *name, const char *tip) {
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - clear_width() + points(3));
    ImVec2 at = ImGui::GetCursorScreenPos(),
           size(clear_width() - points(3), ImGui::GetFrameHeight());
    bool is_pressed = ImGui::InvisibleButton("clear", size);
    place("clear: %s", name);
    float x = at.x + size.x / 2, y = at.y + size.y / 2, arm = points(3.5f);
    ImU32 color = ImGui::IsItemHovered() ? ImGui::GetColorU32(ImGuiCol_Text) : color_accent;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddLine({x - arm, y - arm}, {x + arm, y + arm}, color, points(1.5f));
    list->AddLine({x - arm, y + arm}, {x + arm, y - arm}, color, points(1.5f));
    tooltip(tip);
    return is_pressed;
}

bool own_control(const FieldsView &view, const char *path, const DioField &field, void *value,
                 bool &has_changed) {
    auto *showing = static_cast<Showing *>(view.user);
    const char *section = showing->group->section;
    ImGui::SetNextItemWidth(-clear_width());
    has_changed = edit_own(showing->editor, section, path, field, value);
    if (is_called(field, path) && is_set(view, field) &&
        clear_button(option_name(section, path).chars, "It is set here. Click to clear it."))
        showing->cleared = &field;
    return true;
}

void show_shader(SceneEditor *editor) {
    const char *material = values_text(editor, "material");
    bool is_shader = material && !path_ends_with(material, ".diomat");
    row_label("Custom shader", "A .glsl file of the project, in place of a material", is_shader);
    ImGui::SetNextItemWidth(-clear_width());
    const char *path =
        pick_shader_file(editor->studio, "shader", is_shader ? material : nullptr, "None");
    if (path) values_set(editor, "material", path);
}

void show_group(SceneEditor *editor, const Group &group) {
    SectionCopy copy;
    if (!values_copy(editor, group.section, &copy)) return;
    Showing showing = {editor, &group, nullptr, {}};
    choose_fields(showing, copy);
    FieldsView view = {};
    view.studio = editor->studio;
    view.options = &copy;
    view.user = &showing;
    view.shows = shows;
    view.own_control = own_control;
    view.is_set = is_set;
    view.help = help_in_degrees;
    if (showing.fields.empty() || !section(group.title, group.starts_open)) return;
    ImGui::PushID(group.title);
    FieldChange change = edit_fields(view);
    ImGui::PopID();
    if (showing.cleared) change = {showing.cleared, true};
    if (change.field && change.is_reset)
        values_clear(editor, option_name(group.section, change.field->name).chars);
    else if (change.field)
        values_take(editor, group.section, &copy, change.field);
    if (const DioField *field = dio_options_find(&copy, "material"); field && shows(view, *field))
        show_shader(editor);
}

// An image's path counts from the project's folder, and it may be dragged here.
void edit_uniform(SceneEditor *editor, const char *name, char *text, size_t capacity) {
    if (text_box("##value", text, capacity)) values_set_uniform(editor, name, text);
    if (const char *path = take_dropped_asset(editor->studio, 1u << DIO_ENTRY_IMAGE))
        values_set(editor, name, path);
}

// Properties and uniforms, which the user names.
void show_named_values(SceneEditor *editor, const char *title, const char *kind, const char *help) {
    OptionName prefix = option_name(kind, "");
    size_t length = strlen(prefix.chars);
    bool are_uniforms = strcmp(kind, "uniforms") == 0;
    if (!section(title)) return;
    ImGui::PushID(kind);
    for (int i = 0; i < editor->values.count; i++) {
        const Value &value = editor->values.items[i];
        if (strncmp(value.name, prefix.chars, length) != 0) continue;
        OptionName name = option_name(kind, value.name + length);
        char text[TARGET_CAPACITY];
        bool fits =
            snprintf(text, sizeof text, "%s", studio_short_path(editor->studio, value.text)) <
            static_cast<int>(sizeof text);
        ImGui::PushID(name.chars);
        row_label(name.chars + length, help, true);
        ImGui::SetNextItemWidth(-clear_width());
        ImGui::BeginDisabled(!fits);
        if (are_uniforms)
            edit_uniform(editor, name.chars, text, sizeof text);
        else if (text_box("##value", text, sizeof text))
            values_set(editor, name.chars, text);
        ImGui::EndDisabled();
        place("field: %s", name.chars);
        if (clear_button(name.chars, "Remove it")) values_clear(editor, name.chars);
        ImGui::PopID();
    }
    char key[128] = "";
    ImGui::SetNextItemWidth(-clear_width());
    if (text_box("##new", key, sizeof key, "Type a name to add one") && key[0] &&
        !values_text(editor, option_name(kind, key).chars))
        values_set(editor, option_name(kind, key).chars, are_uniforms ? "0" : "true");
    place("new: %s", kind);
    tooltip(help);
    ImGui::PopID();
}

void show_item_heading(SceneEditor *editor, DioSceneItem item) {
    char name[1024];
    snprintf(name, sizeof name, "%s", item.name);
    row_label("Name", "A game finds it by this");
    ImGui::SetNextItemWidth(-clear_width());
    if (shortcut(DIO_KEY_F2)) ImGui::SetKeyboardFocusHere();
    bool is_renamed = text_box("##name", name, sizeof name);
    place("field: name");
    const char *path = nullptr;
    if (item.path[0]) {
        row_label(item_kind_label(item.kind),
                  "Its file. Options and overrides stay if you choose another.");
        ImGui::SetNextItemWidth(-clear_width());
        path =
            pick_asset(editor->studio, "file", items_linkable_kinds(item.kind), item.path, false);
    }
    if (is_renamed) items_rename(editor, name);
    if (path) items_relink(editor, item.id, path, false);
}

void show_heading(SceneEditor *editor) {
    const DioSceneItem *item = editor_selected_item(editor);
    if (!item) {
        paragraph("Click something in the view or the tree to change it. Ctrl-click a model for "
                  "one of its parts.",
                  color_quiet);
    } else if (editor->selected.target[0]) {
        ImGui::TextWrapped("%s, in %s", editor_selected_name(editor), item_label(item));
        tooltip(editor->selected.target);
        paragraph("Changes here override its file, for this item alone.", color_quiet);
        if (dio_clip_name(editor->app,
                          dio_scene_find_node(editor->app, editor->root, item->id, nullptr))) {
            paragraph("Where its clip moves this part, the clip wins.", color_warning);
            place("the clip wins");
        }
    } else {
        show_item_heading(editor, *item);
    }
}

void show_camera_buttons(SceneEditor *editor) {
    const Selection &selected = editor->selected;
    if (!dio_scene_file_options(editor->scene, selected.item, selected.target, "camera")) return;
    bool is_eye = selected.node.id != 0 && editor->studio->view.eye.id == selected.node.id;
    if (toggle("Look Through", is_eye, "See the scene as this camera does"))
        sight_look_through(editor, is_eye ? selected.item : DIO_SCENE_ROOT, selected.target);
    ImGui::SameLine();
    if (button("Move to This View", "Put the camera where you are looking from", !is_eye))
        items_move_to_view(editor);
}

} // namespace

const char *pick_shader_file(Studio *studio, const char *name, const char *current,
                             const char *when_unset) {
    static Shaders shaders; // only one list is ever open
    if (!ImGui::BeginCombo("##shader",
                           current ? label_of(file_name_of(current)).chars : when_unset)) {
        place("pick: %s", name);
        return nullptr;
    }
    if (ImGui::IsWindowAppearing()) files_find_shaders(studio, &shaders);
    const char *chosen = current && ImGui::Selectable("None") ? "" : nullptr;
    for (int i = 0; i < shaders.count; i++) {
        const char *path = shaders.paths[i], *shown = studio_short_path(studio, path);
        if (choice(shown, current && strcmp(path, current) == 0)) chosen = path;
        place("choice: %s", shown);
    }
    if (shaders.count == 0) ImGui::TextDisabled("The project has no .glsl file yet.");
    ImGui::EndCombo();
    return chosen;
}

void show_scene_inspector(Document *document) {
    SceneEditor *editor = scene_editor_of(document);
    if (!editor->scene) {
        paragraph("This scene cannot be opened. Mend its file, and it appears here.", color_quiet);
        place("unreadable");
        return;
    }
    show_scene_problems(editor);
    show_heading(editor);
    show_camera_buttons(editor);
    for (const Group &group : groups) show_group(editor, group);
    for (int i = 0; const Topic *topic = topic_at(i); i++) {
        const char *title = topic->title && *topic->title ? topic->title : "Emitter";
        show_group(editor, {title, "emitter", nullptr, nullptr, topic->starts_open, topic});
    }
    if (values_offer(editor, "shader", "alpha")) {
        show_named_values(editor, "Uniforms", "uniforms",
                          "A number, numbers in [ ], #RRGGBB, or an image: drag it here, or type "
                          "its path in the project");
    }
    if (values_offer(editor, "properties", "class")) {
        show_named_values(editor,
                          editor_selected_item(editor) ? "Properties" : "The Scene's Properties",
                          "properties",
                          "For the game to read, such as solid or class. A value is true, false, a "
                          "number, text or any JSON.");
    }
}
