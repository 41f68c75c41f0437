// One asset's picture, for its thumbnail.
#ifndef DIORAMA_STUDIO_CONTENT_PORTRAIT_H
#define DIORAMA_STUDIO_CONTENT_PORTRAIT_H

#include <diorama/diorama.h>

enum { PORTRAIT_SIDE = 128, PORTRAIT_BYTES = PORTRAIT_SIDE * PORTRAIT_SIDE * 4 };

// A headless app for the function below. NULL on failure.
DioApp *portrait_create_app(DioError *error);

// It leaves nothing loaded, so the next call sees the files as they are then.
bool portrait_draw(DioApp *app, const char *path, uint8_t pixels[PORTRAIT_BYTES], DioError *error);

#endif
