// The effect editor's panels.
#ifndef DIORAMA_STUDIO_PANELS_EFFECT_EDITOR_H
#define DIORAMA_STUDIO_PANELS_EFFECT_EDITOR_H

#include "editors.h"

extern "C" {
#include "../effects/edits.h"
}

extern const Editor effect_editor;

// The options of the chosen emitter, or the effect's settings.
void show_effect_options(Document *document);

// Its list of emitters, and the items for the Edit menu.
void show_emitters(Document *document);
void show_emitter_menu(Document *document);

#endif
