// Blob shadows: a soft dark ellipse under each 3D object. They are on unless the app's
// cast_ground_shadow option is off. docs/blob-shadows.md has the formulas.
//
// A model is one object, and so is each instance of a set. In a level each mesh is one.
#ifndef DIORAMA_BLOB_H
#define DIORAMA_BLOB_H

#include <diorama/node.h>
#include <diorama/options.h>

typedef enum DioBlobCasting {
    DIO_BLOB_OFF = 0,
    DIO_BLOB_ON = 1,
    DIO_BLOB_INHERIT = 2, // from the nearest node above that says, or else from the app
} DioBlobCasting;

// Places and directions are in the world's space.
typedef struct DioBlobOptions {
    DioOptionsHeader header;
    DioBlobCasting cast_ground_shadow;
    float shadow_ground_y; // NaN lays each blob at its caster's own base
    float shadow_opacity;
    float shadow_scale;   // 0 or less hides it
    float shadow_offset;  // blob radii along the direction; needs a ground height or point
    float shadow_stretch; // along the direction; clamped to 1..3
    float shadow_direction_x, shadow_direction_z; // in which it falls; both 0 is none
    DioVec3 shadow_ground_normal;                 // tilts it, by at most 75 degrees
    DioVec3 shadow_ground_point; // on the ground, in place of shadow_ground_y; all NaN is none
    // A light that gives the direction instead, at every draw: by name, looked for once, under the
    // node and then in the world; or else by handle.
    const char *shadow_light;
    DioNode shadow_light_node;
} DioBlobOptions;

DIO_API void dio_blob_options_init(DioBlobOptions *options, size_t size);
static inline DioBlobOptions dio_blob_options(void) {
    DioBlobOptions options;
    dio_blob_options_init(&options, sizeof options);
    return options;
}

// Makes the node and the meshes under it one object, with these options; a set has one for each
// instance. With DIO_BLOB_ON, even a flat one casts.
DIO_API bool dio_blob_set_options(DioApp *app, DioNode node, const DioBlobOptions *options,
                                  DioError *error);

// Gives the options to every object under the node, which may be the world, that has none of its
// own. If the node is a model's, each of its meshes is then an object, as in a level. A ground
// point is left out, with a warning.
DIO_API bool dio_blob_set_defaults(DioApp *app, DioNode root, const DioBlobOptions *options,
                                   DioError *error);

// The node's own options, or those that it takes from above, with any light as a handle. `options`
// must have come from dio_blob_options.
DIO_API bool dio_blob_get_options(const DioApp *app, DioNode node, DioBlobOptions *options,
                                  DioError *error);

DIO_API void dio_app_set_cast_ground_shadow(DioApp *app, bool on);

#endif
