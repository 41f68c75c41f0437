// The 3D bodies on nodes. As in 2D, nothing is done when a node moves: whoever is about to ask
// where bodies are calls bodies3d_refresh.
#ifndef DIORAMA_SCENE_BODIES3D_H
#define DIORAMA_SCENE_BODIES3D_H

#include "collision/space3d.h"
#include "scene/bodies.h"

#include <diorama/body3d.h>

// How a character's last move left it.
typedef struct Footing3d {
    BodyRef floor;       // a serial of 0 is none
    Vec3d foot, contact; // in the floor's space
    Vec3d to_foot;       // from the character's origin, in the world
    DioVec3 position;    // of the character, in its parent's space
} Footing3d;

// A call that made meshes solid.
typedef struct SolidOrder {
    DioNode root;
    DioSolidMeshes which;
    BodyRules rules; // before the meshes' own properties
} SolidOrder;

// Its collider has the same index.
typedef struct Body3d {
    uint32_t slot, serial; // a serial of 0 is an unused place
    BodyRules rules;
    bool changed; // since contacts were last found
    DioContactCallback3d callback;
    void *user;
    Footing3d footing;
    SolidOrder order; // for a body of meshes
    bool is_set;      // those of an instanced set, as of so many changes to it
    uint64_t set_changes;
} Body3d;

struct Bodies3d {
    Space3d space;
    ARRAY(Body3d) all;
    ARRAY(uint32_t) unused, changed; // with room for all the bodies
    ARRAY(uint32_t) sets;            // the bodies with `is_set`
    uint32_t last_serial, listener_count;

    ContactBook contacts;
};

// Makes scene->bodies_3d if need be, and places all that has moved. False if there is no memory.
bool bodies3d_refresh(Scene *scene);

// Places the bodies under the tree's watched moves, for whoever is about to clear those.
void bodies3d_follow_moves(Scene *scene);

// NULL if the node has none. Adding a body moves the others.
static inline Body3d *body3d_at(const Scene *scene, uint32_t slot) {
    uint32_t index = scene->details.items[slot].body_3d;
    return index == NO_INDEX ? NULL : &scene->bodies_3d->all.items[index];
}

// NULL if it has gone.
static inline Body3d *body3d_find(const Bodies3d *bodies, BodyRef ref) {
    return ref.serial && bodies->all.items[ref.index].serial == ref.serial
               ? &bodies->all.items[ref.index]
               : NULL;
}

static inline BodyRef body3d_ref(const Bodies3d *bodies, const Body3d *body) {
    return (BodyRef){(uint32_t)(body - bodies->all.items), body->serial};
}

static inline Collider3d *body3d_collider(const Bodies3d *bodies, const Body3d *body) {
    return &bodies->space.colliders.items[body - bodies->all.items];
}

// Gives the node a body, or its body a new form, which it takes over even if it fails. False if
// there is no memory.
bool bodies3d_attach(Scene *scene, uint32_t slot, Form3d form, BodyRules rules);

// Puts it where its node is now.
void body3d_place(Scene *scene, Body3d *body);

void body3d_set_rules(Bodies3d *bodies, Body3d *body, BodyRules rules);
void body3d_set_callback(Bodies3d *bodies, Body3d *body, DioContactCallback3d callback, void *user);

// With a distance of 0.
DioHit3d bodies3d_hit(const Scene *scene, const Hit3d *hit);

// Removes the node's body.
void bodies3d_lose_node(Scene *scene, uint32_t slot);
void bodies3d_release(Scene *scene);

#endif
