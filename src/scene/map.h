// A Tiled map placed in the scene: a root, and a node for each layer and object.
#ifndef DIORAMA_SCENE_MAP_H
#define DIORAMA_SCENE_MAP_H

#include "scene/graft.h"
#include "scene/tile_layer.h"

typedef struct PlacedMap PlacedMap;

// What a node is in its map. The root is neither a layer nor an object.
struct MapNode {
    PlacedMap *map;
    DioNode node; // stale once the game has destroyed it; it may have been given another parent
    const MapLayer *layer;                // that it is, or NULL
    const MapObject *object;              // that it is, or NULL
    TileLayer *tiles;                     // of a tile layer, until its node is destroyed; or NULL
    bool is_self_lit, lets_light_through; // by its properties, or those of what it is in
    DioNode light;                        // the child that a Light2d object is given, or null
    Authored authored;
};

// It keeps its address, and lives until the last of its nodes is destroyed.
struct PlacedMap {
    uint64_t serial; // from 1, and higher than that of any map before
    const TileMap *data;
    MapGrid grid;
    DioMapOptions options; // that it was spawned with
    bool is_flattened;     // see map_flatten.h
    MapNode root;
    MapNode *layers, *objects;  // as in `data`
    DioMapObject *object_views; // likewise
    const MapLooks *looks;
    const TileLook **shown; // for each tile, at this time
    ARRAY(MapNode *) animated_objects;
    double time;                // seconds
    const char *missing_font;   // a family that some text wanted, or NULL
    const MapObject *odd_light; // one with a property that is no option of a light, or NULL
    const char *odd_property;
    Ambience ambience;
    DioAsset asset;
    AssetRevision *revision;
    uint32_t holders; // its nodes, and calls that are under way
    Arena arena;
};

// Scene.maps, which is NULL until the first map is spawned.
struct Maps {
    ARRAY(PlacedMap *) placed; // by rising serial
    uint64_t last_serial;
    uint64_t change_count; // rises when a map is spawned, or any node of one is destroyed
};

bool map_options_read(const DioMapOptions *given, DioMapOptions *checked, DioError *error);

// Makes an empty node the root of a map, whose text objects draw nothing yet. If there is no
// memory, it destroys the node and gives NULL.
PlacedMap *map_spawn_into(Scene *scene, uint32_t root, DioAsset asset,
                          const DioMapOptions *options);

// Fills in `authored` for its layers and objects, from how they are now.
void map_note_as_authored(const Scene *scene, PlacedMap *map);

// NULL if the node is no part of a map, or `slot` is NO_INDEX.
static inline MapNode *map_node_at(const Scene *scene, uint32_t slot) {
    return slot == NO_INDEX ? NULL : scene->details.items[slot].map_node;
}

const DioProperties *map_node_properties(const MapNode *node);

static inline DioTile tile_of_cell(Cell cell) {
    return (DioTile){cell & CELL_GID, cell & CELL_FLIP_X, cell & CELL_FLIP_Y,
                     cell & CELL_FLIP_DIAGONAL, cell & CELL_TURN_120};
}

// Brings `shown` up to the map's time. False if that changes nothing.
bool map_show_frames(PlacedMap *map);

// Shows a tile object's tile as it is at the map's time. Its node must exist, and be a flat.
void map_show_object(Scene *scene, const MapNode *node);

// Advances the animated tiles of the maps that no pause holds.
void maps_step(Scene *scene, float seconds);

// Undoes one of `holders`.
void map_let_go(Scene *scene, PlacedMap *map);

void map_lose_node(Scene *scene, uint32_t slot);
void maps_release(Scene *scene);

#endif
