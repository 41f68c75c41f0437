// How one model is brought in. They live in its .meta file, and apply whether it is cooked or
// loaded directly.
#ifndef DIORAMA_IMPORT_SETTINGS_H
#define DIORAMA_IMPORT_SETTINGS_H

#include <diorama/options.h>

typedef struct DioImportSettings {
    DioOptionsHeader header;
    float scale;       // on a node just inside the model, and never in its geometry
    bool trim_clips;   // cuts the time before each clip's first key
    bool merge_clips;  // joins clips that each move their own objects
    bool merge_static; // joins the meshes that no clip moves, by material
    bool palette;      // turns flat-coloured materials into one, with a strip of colours
    bool flip_v;       // turns texture coordinates upside down
} DioImportSettings;

DIO_API void dio_import_settings_init(DioImportSettings *settings, size_t size);
static inline DioImportSettings dio_import_settings(void) {
    DioImportSettings settings;
    dio_import_settings_init(&settings, sizeof settings);
    return settings;
}

#endif
