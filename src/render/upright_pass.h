// Models among the sprites: neighbours in the order are drawn together into a target of their own,
// which has depth and samples, and that goes on the canvas as one quad.
#ifndef DIORAMA_RENDER_UPRIGHT_PASS_H
#define DIORAMA_RENDER_UPRIGHT_PASS_H

#include "render/painter.h"
#include "scene/swarm.h"

// The flats are of FORM_MODEL, with one paint. `effects` are the canvas's. Floating ones take no
// 2D lights.
void upright_pass_draw(Painter *painter, const Lens2d *lens, Flat *const *flats, uint32_t count,
                       unsigned effects, bool floating);

// The same for an emitter of a 2D effect that draws models. Each particle covers those before it.
void upright_pass_draw_swarm(Painter *painter, const Lens2d *lens, Swarm *swarm, Paint paint,
                             unsigned effects, bool floating);

// The same for the one draw that the particle pass has prepared, which keeps within `box`.
void upright_pass_draw_quads(Painter *painter, const Lens2d *lens, DioBounds box, Paint paint,
                             unsigned effects, bool floating);

#endif
