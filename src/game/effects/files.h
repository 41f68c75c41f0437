// Loading what an emitter's options name.
#ifndef DIORAMA_GAME_EFFECTS_FILES_H
#define DIORAMA_GAME_EFFECTS_FILES_H

#include "scene/effect_node.h"

// An EmitterLoader, whose context is the app. It logs. Files stay loaded until the stage exits, so
// an effect that is spawned again and again reads them once.
bool emitter_files_load(void *context, const Effect *effect, uint32_t index, EmitterFiles *files,
                        DioError *error);

#endif
