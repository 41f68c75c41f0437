// The options of one emitter by topic, or the effect's settings.
#include "effect_editor.h"
#include "fields.h"
#include "pickers.h"

#include <imgui_internal.h>

#include <cstdio>
#include <cstring>

extern "C" {
#include "../effects/files.h"
#include "../effects/topics.h"
}

namespace {

struct Showing {
    Document *document;
    FieldsView view;
    const DioField *row; // the one that is being shown
    const DioField *changed;
};

bool is(const char *path, const char *name) { return strcmp(path, name) == 0; }
bool starts(const char *path, const char *start) {
    return strncmp(path, start, strlen(start)) == 0;
}

// A box that lists names. Null, which `none` stands for, is always among them.
bool pick_name(Studio *studio, const char *path, const char *&text, const char *none,
               const char *const *names, int32_t count, const char *when_empty) {
    const char *current = text;
    bool is_set = current && *current, has_changed = false;
    if (!ImGui::BeginCombo("##name", is_set ? label_of(text).chars : none,
                           ImGuiComboFlags_HeightLarge)) {
        place("pick: %s", path);
        return false;
    }
    for (int32_t i = -1; i < count; i++) {
        const char *name = i < 0 ? none : names[i];
        if (choice(name, i < 0 ? !is_set : is_set && is(current, name))) {
            text = i < 0 ? nullptr : studio_keep_text(studio, name);
            has_changed = true;
        }
        place("choice: %s", name);
    }
    if (count == 0) ImGui::TextDisabled("%s", when_empty);
    ImGui::EndCombo();
    return has_changed;
}

const DioSwarmInfo *swarm_info(const Document *document) {
    const Tuning *tuning = tuning_of(document);
    return dio_effect_swarm_at(document->studio->app, tuning->node, tuning->chosen);
}

bool pick_clip(Document *document, const char *path, const char *&text) {
    static const DioSwarmInfo no_model = {};
    const DioSwarmInfo &info = swarm_info(document) ? *swarm_info(document) : no_model;
    bool of_shape = is(path, "shape_clip");
    return pick_name(document->studio, path, text, of_shape ? "Automatic" : "The first",
                     of_shape ? info.shape_clip_names : info.clip_names,
                     of_shape ? info.shape_clip_count : info.clip_count,
                     "It has no clips. Add a file of them under Clip files.");
}

bool pick_emitter(Document *document, const char *path, const char *&text) {
    const Tuning *tuning = tuning_of(document);
    ImVector<const char *> names;
    for (int32_t i = 0; i < dio_effect_emitter_count(document->studio->assets, tuning->effect);
         i++) {
        const char *name = emitter_at(document, i).name;
        if (i != tuning->chosen && name && *name) names.push_back(name);
    }
    return pick_name(document->studio, path, text, "None", names.Data, names.Size,
                     "Add another emitter first, or give it a name.");
}

bool pick_shader(Document *document, const char *path, const char *&text) {
    static Shaders shaders; // only one list is ever open
    static bool is_current;
    Studio *studio = document->studio;
    bool is_open = ImGui::IsPopupOpen(ImHashStr("##ComboPopup", 0, ImGui::GetID("##name")), 0);
    if (is_open && !is_current) files_find_shaders(studio, &shaders);
    is_current = is_open;
    const char *names[MOST_SHADERS];
    int count = is_open ? shaders.count : 0;
    for (int i = 0; i < count; i++) names[i] = studio_short_path(studio, shaders.paths[i]);
    Path file;
    const char *shown =
        files_locate(document, text, &file) ? studio_short_path(studio, file.text) : nullptr;
    if (!pick_name(studio, path, shown, "None", names, count, "The project has no .glsl file yet."))
        return false;
    text = shown && path_format(&file, "%s/%s", studio->root, shown)
               ? files_refer(document, file.text)
               : nullptr;
    return true;
}

bool pick_file(Document *document, const char *path, unsigned kinds, const char *&text) {
    Path file;
    const char *chosen = pick_asset(document->studio, path, kinds,
                                    files_locate(document, text, &file) ? file.text : nullptr);
    if (chosen) text = files_refer(document, chosen);
    return chosen != nullptr;
}

// 0 for an option that names no asset.
unsigned kinds_for(const char *path, const DioField &field) {
    if (is(field.name, "image")) return 1 << DIO_ENTRY_IMAGE;
    if (is(path, "model_material")) return KINDS_MODELS | 1 << DIO_ENTRY_MATERIAL;
    bool is_model = is(path, "model") || is(path, "shape_model") || starts(path, "clip_files");
    return is_model ? KINDS_MODELS : 0;
}

bool own_control(const FieldsView &view, const char *path, const DioField &field, void *value,
                 bool &has_changed) {
    if (field.type != DIO_FIELD_STRING) return false;
    Document *document = static_cast<Showing *>(view.user)->document;
    const char *&text = *static_cast<const char **>(value);
    if (unsigned kinds = kinds_for(path, field)) {
        has_changed = pick_file(document, path, kinds, text);
    } else if (is(path, "clip") || is(path, "shape_clip")) {
        has_changed = pick_clip(document, path, text);
    } else if (is(path, "material")) {
        has_changed = pick_shader(document, path, text);
    } else if (starts(path, "sub_emitters") && is(field.name, "emitter")) {
        has_changed = pick_emitter(document, path, text);
    } else {
        bool &wants_rename = tuning_of(document)->wants_rename;
        if (is(path, "name") && wants_rename) ImGui::SetKeyboardFocusHere();
        wants_rename = false;
        return false;
    }
    return true;
}

void show_reload(Document *document) {
    Tuning *tuning = tuning_of(document);
    row_label("");
    if (button("Reload Mesh", "Imports and reads the model and its files of clips again",
               !tuning->is_reloading))
        files_reload(document, tuning->chosen);
}

void show_pose_table(const DioSwarmInfo &info) {
    constexpr double kibibyte = 1024, mebibyte = 1024 * 1024;
    double size = static_cast<double>(info.table_size);
    char text[160];
    bool is_large = size >= mebibyte;
    snprintf(text, sizeof text, "%.1f %s%s", size / (is_large ? mebibyte : kibibyte),
             is_large ? "MiB" : "KiB", info.posing == DIO_POSING_JOINTS ? ", of joints" : "");
    row_label("Pose table", "The memory that lets each particle have its own point in the clip");
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(info.table_size > 0                ? text
                           : info.posing == DIO_POSING_SHARED ? "None: all share one pose"
                                                              : "None: it has no clip");
    place("pose table: %lld", static_cast<long long>(info.table_size));
    if (info.posing != DIO_POSING_JOINTS) return;
    snprintf(text, sizeof text,
             "A table of vertices is faster to draw, but would take %.3g MiB, which is over the "
             "limit.",
             static_cast<double>(info.vertex_table_size) / mebibyte);
    paragraph(text, color_quiet);
}

// What belongs under an option's row.
void show_companions(Document *document, const DioEmitterOptions &emitter, const char *name) {
    bool draws_model = emitter_draws(&emitter) == DIO_DRAW_MODEL;
    bool is_models_row = is(name, "model") ? draws_model : is(name, "shape_model") && !draws_model;
    if (is_models_row && emitter_lacks_model(&emitter))
        paragraph("Choose a model here.", color_warning);
    else if (is_models_row)
        show_reload(document);
    const DioSwarmInfo *info = swarm_info(document);
    if (is(name, "phase_from") && info && draws_model) show_pose_table(*info);
}

void show_row(Showing &showing, const DioField *field) {
    showing.row = field;
    const Tuning *tuning = tuning_of(showing.document);
    ImGui::PushID(tuning->chosen);
    if (edit_fields(showing.view).field) showing.changed = field;
    ImGui::PopID();
    if (tuning->refused != field) return;
    paragraph(tuning->refusal.message, color_error);
    place("refused: %s", tuning->refusal.message);
}

void begin_showing(Showing &showing, Document *document, void *options, const void *defaults) {
    auto shows = [](const FieldsView &view, const DioField &field) {
        return &field == static_cast<const Showing *>(view.user)->row;
    };
    showing = {
        document, {document->studio, options, defaults, &showing, shows, own_control}, {}, {}};
}

bool is_found(const char *search, const Topic &topic, const DioField &field) {
    char words[1024];
    snprintf(words, sizeof words, "%s %s %s", field.name, topic.title, field.help);
    return search_matches(search, words);
}

// A search opens every topic that it finds something in. Gives how many rows it has.
int show_topic(Showing &showing, const DioEmitterOptions &emitter, const Topic &topic,
               bool of_unused) {
    const char *search = tuning_of(showing.document)->search;
    int count = 0, cursor = 0;
    while (const DioField *field = topic_next(&topic, &emitter, &cursor)) {
        if (option_applies(&emitter, field) == of_unused || !is_found(search, topic, *field))
            continue;
        if (count++ == 0 && *search && *topic.title) {
            ImGui::Separator();
            ImGui::TextDisabled("%s%s", topic.title, of_unused ? ": not used as it is set up" : "");
        } else if (count == 1 && *topic.title) {
            bool is_open = section(topic.title, topic.starts_open);
            tooltip(topic.summary);
            if (!is_open) break;
        }
        show_row(showing, field);
        if (!of_unused) show_companions(showing.document, emitter, field->name);
    }
    return count;
}

void show_emitter(Document *document) {
    const DioEmitterOptions defaults = default_emitter(document);
    Tuning *tuning = tuning_of(document);
    if (tuning->wants_rename) tuning->search[0] = '\0';
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Find an option", tuning->search, sizeof tuning->search);
    place("find option");

    const DioEmitterOptions before = emitter_at(document, tuning->chosen);
    DioEmitterOptions emitter = before;
    Showing showing;
    begin_showing(showing, document, &emitter, &defaults);
    ImGui::BeginChild("options");
    int count = 0;
    for (int pass = 0; pass < (tuning->search[0] ? 2 : 1); pass++) {
        for (int i = 0; const Topic *topic = topic_at(i); i++)
            count += show_topic(showing, before, *topic, pass == 1);
    }
    if (count == 0) paragraph("No option matches.", color_quiet);
    ImGui::EndChild();
    place("options");
    if (showing.changed) edit_emitter(document, tuning->chosen, &emitter, showing.changed);
}

void show_settings(Document *document) {
    static const DioEffectSettings defaults = dio_effect_settings();
    DioEffectSettings settings = defaults;
    dio_effect_get_settings(document->studio->assets, tuning_of(document)->effect, &settings,
                            nullptr);
    Showing showing;
    begin_showing(showing, document, &settings, &defaults);
    for (int32_t i = 0; const DioField *field = dio_options_field(&settings, i); i++)
        show_row(showing, field);
    if (settings.is_2d)
        paragraph("In 2D, sizes and speeds are in pixels, and Y points down.", color_quiet);
    if (showing.changed) edit_settings(document, &settings, showing.changed);
}

} // namespace

void show_effect_options(Document *document) {
    const Tuning *tuning = tuning_of(document);
    if (tuning->effect.id == 0) return;
    (tuning->chosen == WHOLE_EFFECT ? show_settings : show_emitter)(document);
}
