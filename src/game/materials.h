// Custom materials, as the rest of the app sees them.
#ifndef DIORAMA_GAME_MATERIALS_H
#define DIORAMA_GAME_MATERIALS_H

#include "game/app.h"

// From a DIO_ASSET_DATA, which it follows through reloads. Null on failure.
DioMaterial material_of_file(DioApp *app, const char *name, DioAsset file,
                             const DioMaterialOptions *options, DioError *error);

// Compiles the source that its file has now. A failure leaves it as it was.
bool material_follow_file(DioApp *app, CustomMaterial *material, DioError *error);

#endif
