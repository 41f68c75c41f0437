#include "frame.h"

static ImU32 color_of(const Message &message) {
    return message.level == DIO_LOG_ERROR     ? color_error
           : message.level == DIO_LOG_WARNING ? color_warning
                                              : color_quiet;
}

void show_status(Studio *studio, Layout &layout) {
    Messages &messages = studio->messages;
    if (layout.shows_messages) messages.unseen_errors = 0;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          messages.unseen_errors ? color_error : ImGui::GetColorU32(ImGuiCol_Text));
    if (ImGui::SmallButton("Messages")) layout.shows_messages = !layout.shows_messages;
    ImGui::PopStyleColor();
    place("Messages");
    const Message *last = messages_at(&messages, 0);
    if (!last) return;
    ImGui::SameLine();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color_of(*last)), "%s", last->text);
    place("status: %.400s", last->text);
    tooltip(last->text);
}

void show_messages(Studio *studio) {
    if (!messages_at(&studio->messages, 0))
        paragraph("Notes and errors appear here, the newest first.", color_quiet);
    for (size_t age = 0; const Message *message = messages_at(&studio->messages, age); age++) {
        paragraph(message->text, color_of(*message));
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::SetClipboardText(message->text);
        if (message->repeats == 0) continue;
        ImGui::SameLine();
        ImGui::TextDisabled("(%d times)", message->repeats + 1);
    }
}
