// The files that an effect's emitters name.
#ifndef DIORAMA_STUDIO_EFFECTS_FILES_H
#define DIORAMA_STUDIO_EFFECTS_FILES_H

#include "../content/content.h"
#include "tuning.h"

// An option's text as an absolute path. False if it is empty.
bool files_locate(const Document *document, const char *text, Path *path);

// The other way: a kept path from the effect's folder. NULL for "".
const char *files_refer(const Document *document, const char *path);

// Match it with dio_asset_release.
DioAsset files_load_model(const Document *document, const char *text, bool afresh, DioError *error);

// Imports an emitter's models and files of clips again, and reads them again.
void files_reload(Document *document, int32_t index);
void files_follow_reload(Document *document);

enum { MOST_SHADERS = 256 };

typedef struct Shaders {
    const char *paths[MOST_SHADERS]; // absolute, kept, and in order
    int count;
} Shaders;

// The project's .glsl files, which its listing leaves out.
void files_find_shaders(Studio *studio, Shaders *shaders);

#endif
