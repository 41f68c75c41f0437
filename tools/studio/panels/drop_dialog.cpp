// What the user is asked and told about a dropped file.
#include "browser.h"

#include <imgui_internal.h>

// Each stage has a dialog of its own, so that each starts with its own size and focus.
constexpr const char *asking = "Copy into the project", *working = "Importing",
                     *refusing = "Not imported";

static void show_file(Studio *studio, const CopiedFile &file) {
    ImGui::TextUnformatted(studio_short_path(studio, file.to));
    place("%s: %s",
          file.occupant == OCCUPANT_NONE   ? "copies"
          : file.occupant == OCCUPANT_SAME ? "has"
                                           : "replaces",
          studio_short_path(studio, file.to));
    ImGui::SameLine();
    double kilobytes = static_cast<double>(file.size) / 1000;
    if (file.occupant == OCCUPANT_OTHER)
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color_warning), "exists, and differs");
    else if (file.occupant == OCCUPANT_SAME)
        ImGui::TextDisabled("is there already");
    else if (kilobytes < 1)
        ImGui::TextDisabled("%d bytes", static_cast<int>(file.size));
    else
        ImGui::TextDisabled(kilobytes < 1000 ? "%.1f kB" : "%.1f MB",
                            kilobytes < 1000 ? kilobytes : kilobytes / 1000);
    ImGui::Indent();
    ImGui::TextDisabled("from %s", file.origin);
    place("from: %s", file.origin);
    ImGui::Unindent();
}

static void show_files(Studio *studio, const CopyPlan &plan) {
    ImGui::Text(plan.file_count == 1 ? "%d file:" : "%d files:", plan.file_count);
    float lines = fminf(2 * static_cast<float>(plan.file_count), 11);
    ImGui::BeginChild("files",
                      ImVec2(0, lines * ImGui::GetTextLineHeightWithSpacing() + points(22)), true,
                      ImGuiWindowFlags_HorizontalScrollbar);
    for (int i = 0; i < plan.file_count; i++) show_file(studio, plan.files[i]);
    ImGui::EndChild();
    if (plan.respelling_count > 0) {
        paragraph("Some files cannot lie where the model expects them, so its copy will be changed "
                  "to find them. The originals stay as they are.",
                  color_quiet);
    }
}

static void show_what_is_missing(const DioReferences &references) {
    int missing = 0;
    for (int32_t i = 0; i < references.note_count; i++) {
        const DioNote &note = references.notes[i];
        if (!path_ends_with(note.code, "-missing") || ++missing > 2) continue;
        paragraph(note.message, color_warning);
        place("missing: %.400s", note.message);
    }
    if (missing > 2) ImGui::TextDisabled("%d more are missing.", missing - 2);
}

static void offer_ways_out(Drops *drops, const DropStatus &status, const char *label) {
    if (button(status.waiting > 0 ? "Skip" : label) || ImGui::IsKeyPressed(DIO_KEY_ESCAPE, false))
        drops_cancel(drops, false);
    if (status.waiting == 0) return;
    ImGui::SameLine();
    if (button("Cancel All")) drops_cancel(drops, true);
    ImGui::SameLine();
    ImGui::TextDisabled("%d more to come", status.waiting);
}

static void ask_where(Studio *studio, Drops *drops, DropStatus &status) {
    ImGui::TextWrapped("%s is outside the project. Where should its copy go?",
                       file_name_of(status.source.text));
    if (path_field(status.typed, sizeof status.typed)) drops_agree(drops, false);
    bool is_refused = status.problem.code != DIO_OK;
    int replaced = is_refused ? 0 : copy_plan_count_replaced(&status.plan);
    if (is_refused) {
        paragraph(status.problem.message, color_error);
        place("problem: %.400s", status.problem.message);
    } else if (status.plan.file_count > 0) {
        show_files(studio, status.plan);
    }
    show_what_is_missing(*status.references);
    if (replaced > 0) {
        paragraph("This would replace what the project has. To keep that, choose another folder.",
                  color_warning);
    }
    ImGui::Spacing();
    if (button(replaced > 0 ? "Replace" : "Copy", nullptr, status.is_plan_current))
        drops_agree(drops, replaced > 0);
    ImGui::SameLine();
    offer_ways_out(drops, status, "Cancel");
}

static bool is_other_dialog_open() {
    return ImGui::GetTopMostPopupModal() && !ImGui::IsPopupOpen(asking) &&
           !ImGui::IsPopupOpen(working) && !ImGui::IsPopupOpen(refusing);
}

void show_drop_dialog(Studio *studio) {
    Drops *drops = studio->browser->drops;
    DropStatus &status = *drops_status(drops);
    DropStage stage = studio->doubted || is_other_dialog_open() ? DROP_NONE : status.stage;
    if (stage == DROP_ASKING && status.plan.file_count == 0 && status.problem.code == DIO_OK)
        stage = DROP_READING; // nobody may agree before the files are listed
    if (begin_dialog(asking, stage == DROP_ASKING)) {
        ask_where(studio, drops, status);
        ImGui::EndPopup();
    }
    if (begin_dialog(working, stage == DROP_READING || stage == DROP_COPYING)) {
        ImGui::TextWrapped(stage == DROP_COPYING ? "Copying %s..." : "Reading %s...",
                           file_name_of(status.source.text));
        if (stage == DROP_COPYING) ImGui::ProgressBar(status.copied);
        if (button("Stop") || ImGui::IsKeyPressed(DIO_KEY_ESCAPE, false)) drops_cancel(drops, true);
        ImGui::EndPopup();
    }
    if (begin_dialog(refusing, stage == DROP_REFUSED)) {
        paragraph(status.problem.message);
        place("refused: %.480s", status.problem.message);
        ImGui::Spacing();
        offer_ways_out(drops, status, "OK");
        if (ImGui::IsKeyPressed(DIO_KEY_ENTER, false)) drops_cancel(drops, false);
        ImGui::EndPopup();
    }
}
