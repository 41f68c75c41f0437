// Custom materials, as the rest of the app sees them.
#ifndef DIORAMA_GAME_MATERIALS_H
#define DIORAMA_GAME_MATERIALS_H

#include "game/app.h"

// Compiles the source that its file has now. A failure leaves it as it was.
bool material_follow_file(DioApp *app, CustomMaterial *material, DioError *error);

#endif
