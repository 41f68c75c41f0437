// Collects quads, and draws them in as few calls as their order allows.
#ifndef DIORAMA_RENDER_CANVAS_H
#define DIORAMA_RENDER_CANVAS_H

#include "render/quad_pass.h"
#include "scene/shot.h"

typedef struct Canvas Canvas;

// A part of the bound target.
typedef struct CanvasArea {
    GpuRect pixels;
    DioVec2 size; // in the units that a lens leads to
    bool top_row_first;
    const Surface *surface; // that the target is, and which therefore cannot be read; may be NULL
} CanvasArea;

// NULL if there is no memory. Its shader is compiled when it is first needed.
Canvas *canvas_create(Resources *resources);
void canvas_destroy(Canvas *canvas);

// Quads go between these two, while one target stays bound. `filter` is what AUTO means.
void canvas_begin(Canvas *canvas, DioFilter filter);
bool canvas_end(Canvas *canvas, DioError *error);

// These three are for the quads that follow, and are cheap if nothing changes.
void canvas_set_view(Canvas *canvas, const CanvasArea *area, const Lens2d *lens);
void canvas_set_paint(Canvas *canvas, Paint paint);
void canvas_set_clip(Canvas *canvas, const DioRect *clip, const Affine *world); // NULL ends it

// Normal maps count only while there is a shading; NULL ends that, and the effects. It draws the
// lit quads that it has, after which the lights' textures may be changed.
void canvas_set_shading(Canvas *canvas, const Shading *shading);
void canvas_set_effects(Canvas *canvas, unsigned effects);

// Draws what it has, so that another target can be bound for a while.
void canvas_flush(Canvas *canvas);

// The box around what the view shows, in the space that world matrices lead to.
DioRect canvas_sees(const Canvas *canvas);

// That the view covers.
double canvas_pixel_count(const Canvas *canvas);

// The matrix, moved so that its origin is on a whole pixel if it is upright there.
Affine canvas_snap(const Canvas *canvas, const Affine *world);

// Any number may be added: a full canvas draws what it has. Only sprites are culled here.
void canvas_add(Canvas *canvas, const Quad *quad, const Affine *world, PackedColor color);
void canvas_add_figure(Canvas *canvas, const FigureQuad *quads, uint32_t count, const Affine *world,
                       PackedColor color);
void canvas_add_sprites(Canvas *canvas, const Scene *scene, Flat *const *flats, uint32_t count,
                        uint32_t cull_mask);

// So far.
int64_t canvas_quads_drawn(const Canvas *canvas);
int64_t canvas_normals_used(const Canvas *canvas);

#endif
