// The parts of the scene editor.
#ifndef DIORAMA_STUDIO_PANELS_SCENE_PANELS_H
#define DIORAMA_STUDIO_PANELS_SCENE_PANELS_H

#include "editors.h"
#include "pickers.h"

extern "C" {
#include "../scenes/gestures.h"
#include "../scenes/items.h"
}

void show_scene_tree(Document *document);
void show_scene_inspector(Document *document);
bool show_over_scene(Document *document);

// At the top of the inspector, if there are any.
void show_scene_problems(SceneEditor *editor);

// As pick_asset, for the project's .glsl files. "None" is offered if there is a `current`.
const char *pick_shader_file(Studio *studio, const char *name, const char *current,
                             const char *when_unset);

// Items of a menu.
void show_additions(SceneEditor *editor);
void show_item_commands(SceneEditor *editor);

void draw_item_icon(DioSceneItemKind kind, ImVec2 centre, float radius, ImU32 color);

#endif
