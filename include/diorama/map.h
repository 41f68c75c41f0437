// Tiled maps in the world.
//
// A map is one node, named after its file, with a node for each layer under it and a node for each
// object under its layer, named as in Tiled. Where a function takes a `map`, any of these will do.
// With a stale handle or a node of another kind, a getter gives zero, "" or NULL.
#ifndef DIORAMA_MAP_H
#define DIORAMA_MAP_H

#include <diorama/map_inspect.h>
#include <diorama/node2d.h>

typedef struct DioMapOptions {
    DioOptionsHeader header;
    float scale;           // of the map's root
    DioFilter filter;      // for all its images
    bool background_color; // fills its bounds with its colour; the whole view, if it is infinite
    bool parallax;         // off leaves every layer in its place
    bool text;             // off makes text objects draw nothing, as shapes do
    // Keeps "top down" object layers sorted as their objects move. Off fixes the order that they
    // have in an image exported from Tiled.
    bool sort_by_y;
    bool lights; // brings in its Light2d objects, its darkness and its base light
} DioMapOptions;

DIO_API void dio_map_options_init(DioMapOptions *options, size_t size);
static inline DioMapOptions dio_map_options(void) {
    DioMapOptions options;
    dio_map_options_init(&options, sizeof options);
    return options;
}

// Makes the map's nodes, runs the factories, and gives back the root. `asset` must be from
// dio_app_assets(app).
DIO_API DioNode dio_map_spawn(DioApp *app, DioAsset asset, const DioMapOptions *options,
                              DioError *error);

// Loads, by asset name or path, and spawns. The file is read once, and freed with the last map made
// from it.
DIO_API DioNode dio_map_load(DioApp *app, const char *name, const DioMapOptions *options,
                             DioError *error);

// Borrowed: it needs no release, and lasts at least as long as the map.
DIO_API DioAsset dio_map_asset(const DioApp *app, DioNode map);

// The box in the world around the map's grid; on an infinite map, around the blocks of 16 by 16
// cells that have had tiles. For a level that waits for the step to end it is all 0, with a
// warning.
DIO_API DioRect dio_map_bounds(const DioApp *app, DioNode map);

// Of the root, a layer or an object. They are valid until the node is destroyed or its file is
// reloaded.
DIO_API const char *dio_map_class(const DioApp *app, DioNode node);
DIO_API const DioProperties *dio_map_properties(const DioApp *app, DioNode node);

// Sets each field of an options struct for which the node has a property of that name, ignoring
// case and underscores. With a `group`, the members of that class-typed property are used instead.
// A field called `duration` is read as milliseconds, and every other time as seconds. Strings last
// as the properties do. A failure changes nothing.
DIO_API bool dio_map_apply(DioApp *app, DioNode node, const char *group, void *options,
                           DioError *error);

// A column and a row, as Tiled counts them.
typedef struct DioCell {
    int32_t x, y;
} DioCell;

// The diagonal flip comes first. On a hexagonal map it is instead a turn of 60 degrees clockwise,
// and the turns come last.
typedef struct DioTile {
    uint32_t id; // global: its tileset's first id plus its id there; 0 is no tile
    bool flip_x, flip_y, flip_diagonal;
    bool turn_120; // only on a hexagonal map
} DioTile;

// Between the world and the grid of the root or of a layer, which may be offset. Parallax is left
// out, so get a point for a layer that has it from dio_screen_to_layer_2d.
DIO_API DioCell dio_map_cell_from_point(const DioApp *app, DioNode layer, DioVec2 point);
DIO_API DioVec2 dio_map_cell_center(const DioApp *app, DioNode layer, DioCell cell);

// These take a tile layer, and anything else is an error. A change is to this spawn alone, and on
// an infinite map may be anywhere.
DIO_API DioTile dio_map_tile(const DioApp *app, DioNode layer, DioCell cell);
DIO_API bool dio_map_set_tile(DioApp *app, DioNode layer, DioCell cell, DioTile tile,
                              DioError *error);

// The tile that Tiled shows as `id` in the tileset of this name. If there is none it logs an error,
// and gives an id that dio_map_set_tile refuses.
#define DIO_TILE_NOT_FOUND UINT32_MAX
DIO_API DioTile dio_map_find_tile(const DioApp *app, DioNode map, const char *tileset, uint32_t id);

// Valid until the map is destroyed or its file is reloaded.
DIO_API const char *dio_map_tile_class(const DioApp *app, DioNode map, DioTile tile);
DIO_API const DioProperties *dio_map_tile_properties(const DioApp *app, DioNode map, DioTile tile);

// An object as the file has it. Its node has its position and rotation, and the shape is in the
// node's space. The struct may grow at its end.
typedef struct DioMapObject {
    DioNode node, layer, map;
    uint32_t id;
    const char *name, *class_name;
    const DioProperties *properties;
    DioMapObjectKind kind;
    DioRect rect; // around its shape, text or tile
    // Of a polygon or polyline. For a rectangle or an ellipse, the four corners of its box, which
    // an isometric map skews.
    const DioVec2 *points;
    int32_t point_count;
    DioTile tile;
} DioMapObject;

// Valid until the node is destroyed or its file is reloaded.
DIO_API const DioMapObject *dio_map_object(const DioApp *app, DioNode node);

// The node of the object with this id; and that which an object property of `node` refers to.
DIO_API DioNode dio_map_find_object(const DioApp *app, DioNode map, uint32_t id);
DIO_API DioNode dio_map_reference(const DioApp *app, DioNode node, const char *property);

// `object` is valid during the call, whatever the call destroys.
typedef void (*DioFactoryCallback)(DioApp *app, const DioMapObject *object, void *user);

typedef struct DioFactoryOptions {
    DioOptionsHeader header;
    bool persistent; // outlives the stage that set it
} DioFactoryOptions;

DIO_API void dio_factory_options_init(DioFactoryOptions *options, size_t size);
static inline DioFactoryOptions dio_factory_options(void) {
    DioFactoryOptions options;
    dio_factory_options_init(&options, sizeof options);
    return options;
}

// From now on, once all the nodes of a map exist, `callback` gets each object of this class, or of
// this name if it has no class, in the file's order. What it makes belongs to the map's stage.
// It also gets each node of a glTF level whose extras have this `class`, as a point whose layer is
// its parent and whose properties are NULL: read those with dio_node_property_number and the like.
//
// It replaces the stage's own factory for the class, or a persistent one, and hides any other for
// as long as it lasts. A NULL callback only removes.
DIO_API bool dio_factory_set(DioApp *app, const char *class_name, DioFactoryCallback callback,
                             void *user, const DioFactoryOptions *options, DioError *error);

#endif
