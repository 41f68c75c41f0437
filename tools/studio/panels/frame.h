// The parts of the window around the editors.
#ifndef DIORAMA_STUDIO_PANELS_FRAME_H
#define DIORAMA_STUDIO_PANELS_FRAME_H

#include "browser.h"

// In points; the last is a share of the right side.
struct Layout {
    float left = 260, right = 330, outline = 0.35f;
    bool shows_messages = false, shows_help = false;
    const Document *shown_tab = nullptr;
    PathQuestion new_file = {};
};

void show_menus(Studio *studio, Layout &layout);

// The first comes before the panels. It leaves the field that is being typed in if a command is
// coming, so that the command finds what was typed.
void prepare_for_shortcuts(bool is_quitting);
void follow_shortcuts(Studio *studio, Layout &layout);

void show_dialogs(Studio *studio, Layout &layout);

// Each fills the window that is open.
void show_middle(Studio *studio, Layout &layout);
void show_status(Studio *studio, Layout &layout);
void show_messages(Studio *studio);

#endif
