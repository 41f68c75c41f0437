// What is at a place among the bodies, which must have been refreshed.
#ifndef DIORAMA_SCENE_BODIES_QUERY_H
#define DIORAMA_SCENE_BODIES_QUERY_H

#include "scene/bodies.h"

// A body's shape, or that of one of its tiles. False ends the search.
typedef bool (*ShapeVisitor)(const Body *body, Source2d source, Placed2d placed, void *user);

// Of one body; the shapes that `box` may meet along the motion. False if the visitor ended it.
bool body_visit(const Bodies *bodies, const Body *body, Box2d box, Vec2d motion, ShapeVisitor visit,
                void *user);

// Lists in `ranked`, oldest first, the bodies whose boxes `box` meets along the motion, and returns
// how many. Some may not matter to `kind`, or be about to be destroyed.
uint32_t bodies_rank_near(Bodies *bodies, Box2d box, Vec2d motion, GridKind kind);

// body_visit, for those of them that are not about to be destroyed. Searches cannot nest.
void bodies_visit(const Scene *scene, Box2d box, Vec2d motion, GridKind kind, ShapeVisitor visit,
                  void *user);

DioHit2d bodies_hit(const Scene *scene, Source2d source, Vec2d point, Vec2d normal);

bool bodies_cast_ray(const Scene *scene, Vec2d from, Vec2d to, const DioQueryOptions *options,
                     DioHit2d *hit);

// A box without width or height is a point.
uint32_t bodies_find_in_box(const Scene *scene, Box2d box, const DioQueryOptions *options,
                            DioHit2d *hits, uint32_t capacity);

#endif
