// What every panel uses. These controls name their own places.
#ifndef DIORAMA_STUDIO_PANELS_WIDGETS_H
#define DIORAMA_STUDIO_PANELS_WIDGETS_H

#include "places.h"
#include "theme.h"

#include <diorama/diorama.h>

#include <cmath>

extern "C" {
#include "../studio.h"
}

// A payload for ImGui's drag and drop: an asset's absolute path, with its NUL.
constexpr const char *dragged_asset = "asset";

// ImGui takes "##" in a label for the start of an id, and a line end would break a row. So a name
// from a file goes through here wherever it is a label, or is clipped as one.
struct Label {
    char chars[512];
};
Label label_of(const char *name);

// A row of a list of names, which may repeat.
bool choice(const char *name, bool is_chosen = false);

bool button(const char *label, const char *tip = nullptr, bool is_enabled = true);
bool toggle(const char *label, bool &is_on, const char *tip = nullptr);
bool menu_item(const char *label, const char *shortcut = nullptr, bool is_enabled = true);
bool begin_menu(const char *label, bool is_enabled = true);
bool section(const char *label, bool starts_open = true);

// For the last item, after a moment.
void tooltip(const char *text);

// Wrapped, and never read as a format.
void paragraph(const char *text, ImU32 color = 0);

// A label on the left; the next item fills the rest of the row. One that stands out offers a
// reset on a right click, if it is given somewhere to say so.
void row_label(const char *label, const char *tip = nullptr, bool stands_out = false,
               bool *wants_reset = nullptr);

// True in the frame in which the user finishes changing it; `text` then has the result.
bool text_box(const char *id, char *text, size_t capacity, const char *hint = "");

enum Modifiers { with_nothing = 0, with_control = 1, with_shift = 2 };

// Never while a dialog is open; and without Control, never while the user is typing.
bool shortcut(DioKey key, int modifiers = with_nothing);

// A modal in the middle of the window, which opens while `is_wanted`. End it with ImGui::EndPopup.
bool begin_dialog(const char *title, bool is_wanted);

// The title of the one dialog that others wait for.
constexpr const char *unsaved_question = "Unsaved changes";

#endif
