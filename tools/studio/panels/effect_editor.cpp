#include "effect_editor.h"

#include "overlay_tools.h"
#include "pickers.h"
#include "timeline.h"

#include <cstdio>
#include <cstring>

extern "C" {
#include "../effects/packing.h"
#include "../effects/playback.h"
#include "../kinds.h"
}

static void show_packing(Document *document) {
    const char *report = "";
    PackingState state = packing_poll(document, &report);
    if (!begin_dialog("Export Pack###packing", state != PACKING_NONE)) return;
    paragraph(report, state == PACKING_FAILED ? color_error : 0);
    place("packing: %.*s", static_cast<int>(strcspn(report, "\n")), report);
    bool needs_consent = state == PACKING_NEEDS_CONSENT;
    if (needs_consent) {
        paragraph("Anyone who gets the pack can read what is in it. Should it hold this file, and "
                  "any others from outside the project that the effect uses?",
                  color_warning);
        if (button("Include Them")) packing_allow_outside(document);
        ImGui::SameLine();
    }
    bool is_over = state != PACKING_BUSY;
    if (button(needs_consent ? "Cancel" : "Close", nullptr, is_over) ||
        (is_over && ImGui::IsKeyPressed(DIO_KEY_ESCAPE)))
        packing_end(document);
    ImGui::EndPopup();
}

static void export_pack(Document *document) {
    static PathQuestion question; // a dialog is open for one document at a time
    if (button("Export Pack",
               "Saves the effect, and writes one file that holds it with its models, "
               "images and shaders, for a game to mount",
               document->fault.code == DIO_OK)) {
        const char *name = file_name_of(document->path);
        Path suggested;
        path_format(&suggested, "packs/%.*s.diopack", static_cast<int>(strrchr(name, '.') - name),
                    name);
        ask_for_path(document->studio, question, suggested.text);
    }
    const char *verb = document_has_unsaved(document) ? "Save and Export" : "Export";
    if (const char *path = show_path_question(document->studio, question, "Export Pack", verb))
        packing_start(document, path);
    show_packing(document);
}

static void toolbar(Document *document) {
    Tuning *tuning = tuning_of(document);
    if (button("Frame", "Brings the whole effect into view (F)")) playback_frame(document);
    ImGui::SameLine(0, points(16));
    overlay_switches(tuning->overlays, false);
    ImGui::SameLine(0, points(16));
    export_pack(document);
    ImGui::SameLine();
    int32_t count = dio_effect_particle_count(document->studio->app, document->root);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", counted(count, "particle", "particles"));
    place("particles: %d", count);
}

static void timeline(Document *document) {
    playback_follow_playhead(document, show_timeline(tuning_of(document)->playhead));
}

static bool over_view(Document *document) {
    if (document->fault.code == DIO_OK)
        draw_overlays(tuning_of(document)->overlays, document, playback_counts(document));
    else
        place("fault: %s", document->fault.message);
    return false;
}

// The list takes only the room that it needs, since there are many options.
static void inspector(Document *document) {
    show_emitters(document);
    show_effect_options(document);
}

const Editor effect_editor = {&effect_kind,      toolbar,   timeline,       nullptr, inspector,
                              show_emitter_menu, over_view, playback_frame, nullptr};
