// 2D effects, which are flats: their emitters' quads go onto the canvas.
#ifndef DIORAMA_RENDER_PARTICLE_FLATS_H
#define DIORAMA_RENDER_PARTICLE_FLATS_H

#include "render/painter.h"

// The flats are of FORM_EFFECT. The rest is as for upright_pass_draw.
void particle_flats_draw(Painter *painter, const Lens2d *lens, Flat *const *flats, uint32_t count,
                         unsigned effects, bool floating);

#endif
