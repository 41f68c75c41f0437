// The rows around a preview's view, and what is drawn over it.
#include "preview_panels.h"

#include "overlay_tools.h"
#include "timeline.h"

extern "C" {
#include "../kinds.h"
#include "../preview/exhibits.h"
}

#include <cstring>

const char *name_of_no_clip(const Document *document) {
    return preview_shows(document, DIO_ASSET_ATLAS) ? "All frames" : "At rest";
}

static void sample_box(Document *document) {
    Preview *preview = preview_of(document);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##sample", "Type here to try your own words", preview->sample,
                                 sizeof preview->sample)) {
        DioError error;
        studio_check(document->studio, exhibit_make(document, &error), &error);
    }
    place("sample");
}

static void show_toolbar(Document *document) {
    Preview *preview = preview_of(document);
    if (preview_has_sound(document)) {
        bool is_playing = dio_music_is_playing(document->studio->app);
        if (button(is_playing ? "Stop" : "Play", "Plays or stops the sound (Space)") ||
            shortcut(DIO_KEY_SPACE))
            preview_toggle_sound(document);
        return;
    }
    if (button("Frame", "Brings all of it into view (F)", preview->stage == PREVIEW_SHOWN))
        preview_frame(document);
    ImGui::SameLine(0, points(16));
    if (preview->type == DIO_ASSET_FONT) sample_box(document);
    if (preview->type != DIO_ASSET_MODEL) return;
    overlay_switches(preview->overlays, true);
    if (path_ends_with(document->path, ".diomat")) return;
    ImGui::SameLine(0, points(16));
    if (button("Make a Swarm", "Makes a new effect whose particles are this model, and opens it",
               preview->counts.triangles > 0)) {
        preview_make_swarm(document);
    }
}

static bool has_clips(const Document *document) {
    return dio_clip_count(document->studio->app, preview_of(document)->node) > 0;
}

static void clip_box(Document *document) {
    Preview *preview = preview_of(document);
    DioApp *app = document->studio->app;
    ImGui::SetNextItemWidth(points(150));
    if (!ImGui::BeginCombo(
            "##clip", preview->clip[0] ? label_of(preview->clip).chars : name_of_no_clip(document),
            ImGuiComboFlags_HeightLarge)) {
        place("clip: %s", preview->clip);
        tooltip("The clip that the timeline plays");
        return;
    }
    for (int32_t i = -1; i < dio_clip_count(app, preview->node); i++) {
        const char *name = dio_clip_name_at(app, preview->node, i);
        const char *label = name ? name : name_of_no_clip(document);
        if (choice(label, strcmp(name ? name : "", preview->clip) == 0))
            preview_choose_clip(document, name, true);
        place("choice: %s", label);
    }
    ImGui::EndCombo();
}

static void show_clip_row(Document *document) {
    clip_box(document);
    ImGui::SameLine();
    show_timeline(preview_of(document)->playhead);
}

static void say(const DioRect &area, const char *text, ImU32 color, bool is_at_top = false) {
    float width = area.width - points(32);
    ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, width);
    ImVec2 least(floorf(area.x + (area.width - size.x) / 2),
                 floorf(area.y + (is_at_top ? points(12) : (area.height - size.y) / 2)));
    ImVec2 most(least.x + size.x + points(8), least.y + size.y + points(4));
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(ImVec2(least.x - points(8), least.y - points(4)), most,
                        IM_COL32(16, 17, 20, 210), points(3));
    list->AddText(nullptr, 0, least, color, text, nullptr, width);
    place_at(least, most, text);
}

static const char *progress_of(const Document *document) {
    const Preview *preview = preview_of(document);
    if (preview->stage == PREVIEW_WAITING && document->kind == &source_kind) return "Importing...";
    if (preview->stage == PREVIEW_WAITING || preview->stage == PREVIEW_LOADING) return "Loading...";
    if (preview_has_sound(document))
        return dio_music_is_playing(document->studio->app) ? "Playing" : "Click here to hear it";
    if (preview->type == DIO_ASSET_MODEL && preview->counts.triangles == 0 &&
        !preview->overlays.skeleton)
        return "It has no meshes to draw";
    return nullptr;
}

static bool draw_over_view(Document *document) {
    Preview *preview = preview_of(document);
    Studio *studio = document->studio;
    if (preview_has_sound(document) && ImGui::IsItemClicked()) preview_toggle_sound(document);
    if (preview->type == DIO_ASSET_MODEL)
        draw_overlays(preview->overlays, document, preview->counts);
    if (const char *progress = progress_of(document)) say(studio->view.area, progress, color_quiet);
    if (preview->stage == PREVIEW_FAILED) place("fault: %s", document->fault.message);
    if (preview->stage != PREVIEW_SHOWN) return false;
    place("shown: %s", file_name_of(preview->subject.path.text));

    const DioProjectEntry *entry = content_find(studio->content, document->path);
    const DioProjectEntry *source = entry && entry->source ? entry->source : entry;
    if (!source || source->kind != DIO_ENTRY_SOURCE) return false;
    if (content_is_reimporting(studio->content, source->full_path))
        say(studio->view.area, "Importing...", color_quiet, true);
    else if (source->error)
        say(studio->view.area, "The import failed, so this is the last good version", color_error,
            true);
    else if (document_has_unsaved(document))
        say(studio->view.area, "Save to see the new settings (Ctrl+S)", color_accent, true);
    return false;
}

static Editor editor_of(const DocumentKind *kind) noexcept {
    Editor editor = {};
    editor.kind = kind;
    editor.toolbar = show_toolbar;
    editor.timeline = show_clip_row;
    editor.has_timeline = has_clips;
    editor.inspector = show_preview_inspector;
    editor.over_view = draw_over_view;
    editor.frame = preview_frame;
    return editor;
}

const Editor preview_editor = editor_of(&preview_kind), source_editor = editor_of(&source_kind);
