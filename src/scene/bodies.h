// The 2D bodies on nodes, and the broad phase over them.
//
// Nothing is done when a node moves. Whoever is about to ask where bodies are calls bodies_refresh,
// which places those under the nodes that the tree has listed since the last time.
#ifndef DIORAMA_SCENE_BODIES_H
#define DIORAMA_SCENE_BODIES_H

#include "collision/course2d.h"
#include "collision/grid2d.h"
#include "core/sort.h"
#include "scene/contact_book.h"
#include "scene/scene.h"

#include <diorama/body2d.h>

// Pixels along either axis. A solid that goes farther at once has jumped, and sweeps nothing along.
#define LONGEST_PUSH 64.0

typedef struct SolidLayer SolidLayer;

typedef struct BodyRules {
    DioBodyType type;
    uint32_t layers, mask;
    bool one_way;
} BodyRules;

static inline bool body_rules_are_equal(BodyRules a, BodyRules b) {
    return a.type == b.type && a.layers == b.layers && a.mask == b.mask && a.one_way == b.one_way;
}

// How a character's last move left it.
typedef struct Footing {
    BodyRef floor; // a serial of 0 is none
    uint32_t floor_placings;
    uint64_t move; // its number among the moves of all bodies; 0 before the first
    bool stuck;
    Vec2d on_floor, in_world; // the point of contact, in those two spaces
    Vec2d position, origin;   // of the character, in its parent's space and in the world
} Footing;

typedef struct Body {
    uint32_t slot, serial; // a serial of 0 is an unused place
    BodyRules rules;
    bool has_form_of_map;    // its node's, in the file
    bool changed;            // since contacts were last found
    uint32_t listener_place; // in `listeners`, or NO_INDEX if it has no callback
    Shape2d *shape;          // one of these two
    SolidLayer *tiles;
    Matrix2d matrix;
    Box2d shape_box; // kept here, so that a move need not fetch the shape
    uint32_t placings, placed_in_step;
    uint64_t made_after, placed_after; // so many moves of all bodies
    Vec2d shift; // by the latest placings of one step, with no body's move between them
    DioContactCallback2d callback;
    void *user;
    Footing footing;
} Body;

struct Bodies {
    ARRAY(Body) all;
    // These five have room for all the bodies.
    ARRAY(uint32_t) unused, changed, listeners, near;
    ARRAY(SortItem) ranked; // twice over
    Grid2d grid;
    uint32_t last_serial, step;
    uint64_t moves;
    double longest_push[2]; // of the shifts that may push, in this step and the one before

    ContactBook contacts;

    ARRAY(uint32_t) tile_layers; // the bodies that have `tiles`
    uint64_t last_map_serial;    // that has its solids
    Course2d course;
};

// Makes scene->bodies if need be, gives new maps their solids, and places all that has moved. False
// if there is no memory.
bool bodies_refresh(Scene *scene);

// NULL if the node has none. Adding a body moves the others.
static inline Body *body_at(const Scene *scene, uint32_t slot) {
    uint32_t index = scene->details.items[slot].body;
    return index == NO_INDEX ? NULL : &scene->bodies->all.items[index];
}

// NULL if it has gone.
static inline Body *body_find(const Bodies *bodies, BodyRef ref) {
    return ref.serial && bodies->all.items[ref.index].serial == ref.serial
               ? &bodies->all.items[ref.index]
               : NULL;
}

static inline BodyRef body_ref(const Bodies *bodies, const Body *body) {
    return (BodyRef){(uint32_t)(body - bodies->all.items), body->serial};
}

static inline bool body_is_sensor(const Body *body) {
    return body->rules.type == DIO_BODY_SENSOR || body->rules.type == DIO_BODY_MOVING_SENSOR;
}

static inline bool body_is_moving(const Body *body) {
    return body->rules.type == DIO_BODY_MOVING || body->rules.type == DIO_BODY_MOVING_SENSOR;
}

// Every body is its layers in the low half of the bits, and a moving one in the high half too,
// which is where a listener that is not moving seeks. Tiles may have layers of their own.
static inline GridKind body_kind(const Body *body) {
    uint64_t layers = body->tiles ? UINT32_MAX : body->rules.layers;
    uint64_t mask = body->callback ? body->rules.mask : 0;
    return body_is_moving(body) ? (GridKind){layers << 32 | layers, mask}
                                : (GridKind){layers, mask << 32};
}

// Gives the node a body, or its body a new form: a shape or tiles, which it takes over even if it
// fails. False if there is no memory, which is also what two NULLs mean.
bool bodies_attach(Scene *scene, uint32_t slot, Shape2d *shape, SolidLayer *tiles, BodyRules rules);

void body_set_rules(Bodies *bodies, Body *body, BodyRules rules);
void body_set_callback(Bodies *bodies, Body *body, DioContactCallback2d callback, void *user);

// From the space of the node's parent to the world.
Affine bodies_parent_space(const Scene *scene, uint32_t slot);

// Removes the node's body.
void bodies_lose_node(Scene *scene, uint32_t slot);
void bodies_release(Scene *scene);

#endif
