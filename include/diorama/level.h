// The level: the one Tiled map, glTF scene or .dioscene that the game is played in at a time.
// docs/levels.md describes the triggers that lead from one to another.
#ifndef DIORAMA_LEVEL_H
#define DIORAMA_LEVEL_H

#include <diorama/blob.h>
#include <diorama/body3d.h>
#include <diorama/model.h>

// The bit of the collision layer that a trigger looks for unless it is told otherwise. Bodies start
// on it.
enum { DIO_MASK_PLAYER = 1 };

// An option that is changed and means nothing to the kind of level gets a warning.
typedef struct DioLevelOptions {
    DioOptionsHeader header;
    float scale;           // multiplies the root; in 2D, pixels to a glTF unit
    const char *container; // the name of the root's parent; NULL is `container_node`
    const char *spawn;     // the name of the object or node to arrive at
    DioFilter filter;
    bool lights; // brings in the file's lights

    // For a map.
    bool flatten;             // objects are children of the root, though drawn with their layers
    bool set_viewport_bounds; // keeps the app's camera inside it

    // For a glTF scene or a .dioscene. The shadows are as in DioBlobOptions.
    bool right_handed;           // off mirrors it left to right
    float light_intensity_scale; // multiplies the authored intensities; NaN makes them all 1
    DioModelSpace space;         // AUTO is 2D if the app's camera is
    bool unlit;                  // as dio_node_set_unlit
    DioSolidMeshes solid;
    DioBlobCasting cast_ground_shadow;
    float shadow_ground_y, shadow_opacity, shadow_scale, shadow_offset, shadow_stretch;
    float shadow_direction_x, shadow_direction_z;
    DioVec3 shadow_ground_normal;
    const char *shadow_light;

    DioNode container_node; // null is the world
    DioNode traveler;       // is put at `spawn`, if it outlasts the old level
} DioLevelOptions;

DIO_API void dio_level_options_init(DioLevelOptions *options, size_t size);
static inline DioLevelOptions dio_level_options(void) {
    DioLevelOptions options;
    dio_level_options_init(&options, sizeof options);
    return options;
}

// Loads a model, a scene or a Tiled map, by asset name or path, in place of the last level, and
// gives back its root. The old level goes with everything under it but persistent nodes; a failed
// load leaves it as it was. The app gets a camera of the right kind, the factories run, and then
// DIO_EVENT_LEVEL_LOADED follows.
//
// In a step the root is returned at once, empty, and is filled as the step ends. Outside one, and
// in a stage's enter, it is filled before this returns. It overrides any load that is waiting.
DIO_API DioNode dio_level_load(DioApp *app, const char *name, const DioLevelOptions *options,
                               DioError *error);

// After a failure `root` is null, and `error` is not.
typedef void (*DioLevelCallback)(DioApp *app, const char *name, DioNode root, const DioError *error,
                                 void *user);

// Reads the file while the game goes on, and changes level at the end of a later step. `callback`
// comes last, unless another load has overridden this one or its stage has exited; without one, a
// failure is logged. False, with nothing started, for wrong arguments.
DIO_API bool dio_level_load_in_background(DioApp *app, const char *name, DioLevelCallback callback,
                                          void *user, const DioLevelOptions *options,
                                          DioError *error);

// dio_level_load on the current level. Here NULL means the options that it was loaded with.
DIO_API DioNode dio_level_reload(DioApp *app, const DioLevelOptions *options, DioError *error);

// dio_level_load on the map, scene or model that follows the current level in its preload manifest,
// or that comes before it. Past either end they fail with DIO_ERROR_NOT_FOUND.
DIO_API DioNode dio_level_next(DioApp *app, const DioLevelOptions *options, DioError *error);
DIO_API DioNode dio_level_previous(DioApp *app, const DioLevelOptions *options, DioError *error);

// The current level's root, its name as it was asked for, and the node that `spawn` named. Each is
// null if there is none. After a trigger, a file's name is its path from the base folder. The name
// lasts as long as the level.
DIO_API DioNode dio_level_current(const DioApp *app);
DIO_API const char *dio_level_name(const DioApp *app);
DIO_API DioNode dio_level_spawn_point(const DioApp *app);

// What the current level was loaded with. `options` must have come from dio_level_options, and its
// texts last as long as the level.
DIO_API bool dio_level_get_options(const DioApp *app, DioLevelOptions *options, DioError *error);

// Whether a load is waiting, or a trigger's fade is showing.
DIO_API bool dio_level_is_changing(const DioApp *app);

#endif
