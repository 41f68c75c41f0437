// The panels of a .dioscene.
#ifndef DIORAMA_STUDIO_PANELS_SCENE_EDITOR_H
#define DIORAMA_STUDIO_PANELS_SCENE_EDITOR_H

#include "editors.h"

extern const Editor scene_editor;

#endif
