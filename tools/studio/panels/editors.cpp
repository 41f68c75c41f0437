#include "editors.h"

#include "effect_editor.h"
#include "preview_panels.h"
#include "scene_editor.h"

extern "C" {
#include "../kinds.h"
}

const Editor &editor_for(const Document *document) {
    static const Editor none = {};
    static const Editor *const editors[] = {
        &effect_editor,
        &scene_editor,
        &source_editor,
        &preview_editor,
    };
    for (const Editor *editor : editors) {
        if (document && editor->kind == document->kind) return *editor;
    }
    return none;
}
