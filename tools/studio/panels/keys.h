// Editors of colours, curves and gradients. Each is a swatch in its row, which opens the editor.
#ifndef DIORAMA_STUDIO_PANELS_KEYS_H
#define DIORAMA_STUDIO_PANELS_KEYS_H

#include "widgets.h"

bool edit_color(DioColor &color);
bool edit_curve(const DioField &field, DioCurve &curve);
bool edit_gradient(DioGradient &gradient);

#endif
