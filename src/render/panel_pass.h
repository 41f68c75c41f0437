// An image in the top left corner of the output, pixel for pixel.
#ifndef DIORAMA_RENDER_PANEL_PASS_H
#define DIORAMA_RENDER_PANEL_PASS_H

#include "render/canvas.h"

// Zero it to start.
typedef struct PanelPass {
    Surface copy; // with a size and a texture, and no pixels
} PanelPass;

// Over the bound target, which is `output_height` high. `image` is premultiplied, and is read only
// if it `has_changed`, as it must have the first time.
bool panel_pass_draw(PanelPass *pass, Canvas *canvas, uint32_t output_height, const Image *image,
                     bool has_changed, DioError *error);

void panel_pass_release(PanelPass *pass);

#endif
