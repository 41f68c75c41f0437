// Loading what an emitter's options name.
#ifndef DIORAMA_GAME_EFFECTS_FILES_H
#define DIORAMA_GAME_EFFECTS_FILES_H

#include "scene/effect_node.h"

typedef struct FileSource {
    DioAssets *assets;
    DioApp *app; // with NULL, no file is kept and no material is made
} FileSource;

// An EmitterLoader, whose context is a FileSource. It logs. Files stay loaded until the stage
// exits, so an effect that is spawned again and again reads them once.
bool emitter_files_load(void *context, const Effect *effect, uint32_t index, EmitterFiles *files,
                        DioError *error);

#endif
