// What a Tiled map holds, without an app.
//
// The pointers that these functions return belong to the asset, and last until it is freed or
// reloaded. Strings in them are never NULL. The structs may grow at their ends, so step through
// items by index, never by pointer arithmetic.
#ifndef DIORAMA_MAP_INSPECT_H
#define DIORAMA_MAP_INSPECT_H

#include <diorama/asset.h>
#include <diorama/color.h>
#include <diorama/maths.h>

// The custom properties of a map, layer, tileset, tile or object, in the order of their names.
// They include what it inherits from its class, its tile and its template.
typedef struct DioProperties DioProperties;

// An enum is a string or an int, whichever Tiled stores it as.
typedef enum DioPropertyType {
    DIO_PROPERTY_STRING = 0,
    DIO_PROPERTY_INT = 1,
    DIO_PROPERTY_FLOAT = 2,
    DIO_PROPERTY_BOOL = 3,
    DIO_PROPERTY_COLOR = 4,
    DIO_PROPERTY_FILE = 5,
    DIO_PROPERTY_OBJECT = 6,
    DIO_PROPERTY_CLASS = 7,
} DioPropertyType;

// The members that its type does not use are "", 0 or empty.
typedef struct DioProperty {
    const char *name;
    DioPropertyType type;
    const char *type_name; // of its class or enum
    // A string; a file's path, ready to load; a colour as #RRGGBBAA. "" if it was left unset.
    const char *text;
    double number; // an int or a float; a bool as 0 or 1; an object's id, or 0 for none
    DioColor color;
    const DioProperties *members; // of a class
} DioProperty;

// In all of these, `properties` may be NULL, for none.
DIO_API int32_t dio_properties_count(const DioProperties *properties);
DIO_API const DioProperty *dio_properties_at(const DioProperties *properties, int32_t index);

// A member of a class is named "outer.inner". NULL if there is no such property.
DIO_API const DioProperty *dio_properties_find(const DioProperties *properties, const char *name);

// A property's `number`, `text` or `color`; `fallback` if it is absent or its type has no such
// value. A colour that was left unset gives the fallback too.
DIO_API double dio_properties_number(const DioProperties *properties, const char *name,
                                     double fallback);
DIO_API bool dio_properties_bool(const DioProperties *properties, const char *name, bool fallback);
DIO_API const char *dio_properties_string(const DioProperties *properties, const char *name,
                                          const char *fallback);
DIO_API DioColor dio_properties_color(const DioProperties *properties, const char *name,
                                      DioColor fallback);

typedef enum DioMapOrientation {
    DIO_MAP_ORTHOGONAL = 0,
    DIO_MAP_ISOMETRIC = 1,
    DIO_MAP_STAGGERED = 2,
    DIO_MAP_HEXAGONAL = 3,
} DioMapOrientation;

typedef enum DioMapLayerKind {
    DIO_MAP_LAYER_TILES = 0,
    DIO_MAP_LAYER_OBJECTS = 1,
    DIO_MAP_LAYER_IMAGE = 2,
    DIO_MAP_LAYER_GROUP = 3,
} DioMapLayerKind;

typedef enum DioMapObjectKind {
    DIO_MAP_OBJECT_RECTANGLE = 0,
    DIO_MAP_OBJECT_ELLIPSE = 1,
    DIO_MAP_OBJECT_POINT = 2,
    DIO_MAP_OBJECT_POLYGON = 3,
    DIO_MAP_OBJECT_POLYLINE = 4,
    DIO_MAP_OBJECT_TEXT = 5,
    DIO_MAP_OBJECT_TILE = 6,
} DioMapObjectKind;

typedef struct DioMapInfo {
    const char *path; // as given to the load
    const char *class_name;
    const DioProperties *properties;
    DioMapOrientation orientation;
    bool infinite;
    // In cells. For an infinite map, the least box around its tiles.
    int32_t x, y, width, height;
    int32_t tile_width, tile_height; // pixels
    DioColor background;             // transparent if it has none
    int32_t layer_count, tileset_count, object_count, note_count;
    const DioNote *notes; // an array; docs/notes.md lists the codes
} DioMapInfo;

// Layers are listed in the order of drawing, with a group before what is in it.
typedef struct DioMapLayerInfo {
    const char *name, *class_name;
    const DioProperties *properties;
    DioMapLayerKind kind;
    uint32_t id;    // 0 if the file gives none
    int32_t parent; // the index of its group, or -1
    // Its own, without those of its groups.
    bool visible;
    float opacity;
    DioVec2 offset; // pixels
    DioVec2 parallax;
    int64_t tile_count;                 // cells that are not empty
    int32_t first_object, object_count; // a run of the map's objects
    const char *image;                  // the name of an image layer's file, or ""
} DioMapLayerInfo;

typedef struct DioMapTilesetInfo {
    const char *name, *class_name;
    const DioProperties *properties;
    const char *path;  // of its own file; "" if it is embedded
    const char *image; // the name of its image's file; "" for a collection of images
    uint32_t first_id; // the global id of its tile 0
    int32_t tile_count;
    int32_t tile_width, tile_height; // pixels
} DioMapTilesetInfo;

// With its template merged in.
typedef struct DioMapObjectInfo {
    const char *name, *class_name;
    const DioProperties *properties;
    DioMapObjectKind kind;
    uint32_t id;
    int32_t layer;          // an index
    DioVec2 position, size; // pixels, as Tiled shows them among the object's properties
    float rotation;         // radians, clockwise
    bool visible;
    uint32_t tile;    // the global id of a tile object's tile, or 0
    const char *text; // of a text object
} DioMapObjectInfo;

// NULL for a stale handle, an asset that is not a map, or an index out of range.
DIO_API const DioMapInfo *dio_asset_map_info(DioAssets *assets, DioAsset asset);
DIO_API const DioMapLayerInfo *dio_asset_map_layer(DioAssets *assets, DioAsset asset,
                                                   int32_t index);
DIO_API const DioMapTilesetInfo *dio_asset_map_tileset(DioAssets *assets, DioAsset asset,
                                                       int32_t index);
DIO_API const DioMapObjectInfo *dio_asset_map_object(DioAssets *assets, DioAsset asset,
                                                     int32_t index);

// What a picture of the whole map shows, in its own pixels: the box around its grid, with room for
// the layers' offsets. All 0 if the asset is not a map.
DIO_API DioRect dio_asset_map_frame(const DioAssets *assets, DioAsset asset);

#endif
