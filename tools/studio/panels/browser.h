// The panel on the left, and its dialogs.
#ifndef DIORAMA_STUDIO_PANELS_BROWSER_H
#define DIORAMA_STUDIO_PANELS_BROWSER_H

#include "pickers.h"

extern "C" {
#include "../content/browser.h"
}

// Fills the window that is open.
void show_browser(Studio *studio, PathQuestion &new_file);

// New Scene and New Effect. Without a folder, they suggest the usual ones.
void new_file_items(Studio *studio, PathQuestion &new_file, const char *folder = nullptr);

void show_new_file_dialog(Studio *studio, PathQuestion &new_file);
void show_drop_dialog(Studio *studio);

#endif
