// Flats: the nodes that draw in 2D. Sprites, shapes, text and map layers are kinds of flat, and the
// renderer knows only the few forms that they take.
#ifndef DIORAMA_SCENE_FLAT_H
#define DIORAMA_SCENE_FLAT_H

#include "scene/figure.h"

#include <diorama/node2d.h>

typedef struct Scene Scene;
typedef struct Flat Flat;

typedef enum FlatForm {
    FORM_QUAD,      // `quad`, painted with `paint`
    FORM_FIGURE,    // `figure`, whose pieces name their own surfaces
    FORM_MAP_LAYER, // whatever of the layer is in view: see render/tile_pass.h
    FORM_MODEL,     // the meshes at and under it: see scene/upright.h
    FORM_EFFECT,    // the particles of the effect that is its data: see render/particle_flats.h
} FlatForm;

// How a quad takes light. shaders/canvas.frag reads some of the bits.
typedef uint32_t Finish;
enum {
    FINISH_SHININESS = 0xFFFF, // in sixteenths
    FINISH_NORMALS = 1 << 16,  // the canvas sets this one
    FINISH_GREEN_DOWN = 1 << 17,
    FINISH_TURNED = 1 << 18, // its frame lies a quarter turn clockwise on the surface
    FINISH_SELF_LIT = 1 << 19,
};

static inline Finish finish_of(float shininess, bool green_down) {
    return (Finish)ceilf(shininess * 16) | (green_down ? FINISH_GREEN_DOWN : 0);
}

// How quads are drawn. Neighbours in the order share a draw call unless their surfaces, blends or
// filters differ, or they have two different normal maps.
typedef struct Paint {
    Surface *surface; // NULL is plain white
    Surface *normals; // the `as_data` of a surface of the same size, or NULL
    Finish finish;
    uint8_t blend;    // a DioBlend
    uint8_t filter;   // a DioFilter; AUTO is the app's, or else nearest
    bool whole_image; // no texel belongs to another frame, so a linear filter may use mipmaps
} Paint;

static inline bool paints_are_equal(Paint a, Paint b) {
    return a.surface == b.surface && a.normals == b.normals && a.finish == b.finish &&
           a.blend == b.blend && a.filter == b.filter && a.whole_image == b.whole_image;
}

// One constant for each kind; its address tells the kinds apart.
typedef struct FlatKind {
    // Fills the cleared figure, before a picture in which the flat is visible and either it is
    // marked stale or `density` has changed: the picture's pixels to one of the node's units,
    // rounded during a zoom so that it changes only now and then. False if there is no memory. It
    // must not add or remove nodes. NULL for a kind that fills its figure itself.
    bool (*build)(Scene *scene, Flat *flat, float density);
    // Frees `data` and lets go of assets, as the node is destroyed.
    void (*release)(Scene *scene, Flat *flat);
    bool minds_fading; // so it is also built when `is_faded` changes
} FlatKind;

// It moves when any flat is added or removed, so keep the slot and not the pointer. Its kind must
// hold the owner of every surface that it shows.
struct Flat {
    Quad quad;
    uint32_t slot;
    FlatForm form; // flat_set_form changes these two
    Paint paint;
    DioRect rect; // what it takes up, in its own space: for dio_node_rect and the pointer
    const FlatKind *kind;
    void *data;     // the kind's own
    Figure *figure; // from when it first has that form
    float density;  // that the figure was built for; 0 marks it stale
    bool is_faded;  // its node was translucent then
    bool is_3d;     // a sprite in the 3D world, unless it floats: see scene/billboard.h
};

// Makes the node a flat: a quad without size. NULL if there is no memory; `data` is then still the
// caller's.
Flat *flat_add(Scene *scene, uint32_t slot, const FlatKind *kind, void *data);

// NULL if the node is no flat, or `slot` is NO_INDEX. With a `kind`, also if it is of another.
Flat *flat_at(const Scene *scene, uint32_t slot, const FlatKind *kind);

// Cheap if nothing changes. False, changing nothing, if there is no memory for a figure.
bool flat_set_form(Scene *scene, Flat *flat, FlatForm form, Paint paint);

void flat_set_self_lit(Scene *scene, Flat *flat, bool on);

static inline void flat_mark_stale(Flat *flat) { flat->density = 0; }

// Whether there is any that a 2D camera would show.
bool flats_are_in_world(const Scene *scene);

// The picture's pixels to a unit.
typedef struct Densities {
    float screen, world;
} Densities;

// Brings the order and the visible figures up to date, once the tree is resolved. False if there
// is no memory.
bool flats_settle(Scene *scene, Densities densities);

// As its node is destroyed.
void flat_remove(Scene *scene, uint32_t slot);

#endif
