// The tree of things in the world. Models, cameras and lights are all nodes.
//
// With a null or stale handle a setter does nothing and a getter gives zero, "" or no transform.
// Given NaN, infinity or a place or scale beyond 1e12, a setter changes nothing and logs an error.
#ifndef DIORAMA_NODE_H
#define DIORAMA_NODE_H

#include <diorama/color.h>
#include <diorama/maths.h>

// An id of 0 is no node.
typedef struct DioNode {
    uint64_t id;
} DioNode;

// The root of the tree. New nodes start as its children.
DIO_API DioNode dio_app_world(const DioApp *app);

// An empty node, for grouping others. `name` is copied and may be NULL.
DIO_API DioNode dio_node_create(DioApp *app, const char *name, DioError *error);

// Destroys the node and everything under it: in a step as that ends, and otherwise at once.
// Destroying the world empties it.
DIO_API void dio_node_destroy(DioApp *app, DioNode node);

DIO_API bool dio_node_is_valid(const DioApp *app, DioNode node);

// Valid until the node is renamed or destroyed, or its file is reloaded.
DIO_API const char *dio_node_name(const DioApp *app, DioNode node);
DIO_API bool dio_node_set_name(DioApp *app, DioNode node, const char *name, DioError *error);

// Makes the node the last child of `parent`. Its position, rotation and scale stay as they are,
// and now count from the new parent. A joint cannot leave its skeleton.
DIO_API bool dio_node_set_parent(DioApp *app, DioNode node, DioNode parent, DioError *error);

// A model's joints are among these only once they have been found by name, or if they carry a mesh,
// light or camera.
DIO_API DioNode dio_node_parent(const DioApp *app, DioNode node);
DIO_API DioNode dio_node_first_child(const DioApp *app, DioNode node);
DIO_API DioNode dio_node_next_sibling(const DioApp *app, DioNode node);

// The first node under `root`, depth first, that has this name; or else the one at this path of
// names from `root`, such as "Armature/Hips/Spine". Joints are found too. Null if there is none.
DIO_API DioNode dio_node_find(DioApp *app, DioNode root, const char *name_or_path);

// Relative to the parent. A change made in a step is drawn as a smooth move across it; one made
// between steps shows at once.
DIO_API DioVec3 dio_node_position(const DioApp *app, DioNode node);
DIO_API DioQuat dio_node_rotation(const DioApp *app, DioNode node);
DIO_API DioVec3 dio_node_scale(const DioApp *app, DioNode node);
DIO_API void dio_node_set_position(DioApp *app, DioNode node, DioVec3 position);
DIO_API void dio_node_set_rotation(DioApp *app, DioNode node, DioQuat rotation);
DIO_API void dio_node_set_scale(DioApp *app, DioNode node, DioVec3 scale);

// Turns the node further, about one of its own axes: anticlockwise by `angle` radians, seen from
// the tip of `axis`, which may have any length.
DIO_API void dio_node_rotate(DioApp *app, DioNode node, DioVec3 axis, float angle);

// Points the node's -Z axis, along which cameras and lights face, at a point in the world.
DIO_API void dio_node_look_at(DioApp *app, DioNode node, DioVec3 target);

// Turns a character about the world's Y so that its +Z, which is a glTF model's front, closes on
// `direction` as dio_damp would, the short way round. A `rate` of INFINITY turns it at once. A
// direction that is 0 or upright, such as that of a stick at rest, leaves it as it is.
DIO_API void dio_node_turn_towards(DioApp *app, DioNode node, DioVec3 direction, float rate,
                                   float seconds);

// Draws the changes made so far in this step as a jump, not as a move.
DIO_API void dio_node_snap(DioApp *app, DioNode node);

DIO_API DioMat4 dio_node_world_matrix(const DioApp *app, DioNode node);
DIO_API DioVec3 dio_node_world_position(const DioApp *app, DioNode node);

// The world-space box around the meshes at and under the node as they are posed now, hidden ones
// included. It visits every vertex. False if there are none.
DIO_API bool dio_node_bounds(DioApp *app, DioNode node, DioBounds *bounds);

// Hiding a node hides everything under it, lights included.
DIO_API bool dio_node_is_visible(const DioApp *app, DioNode node);
DIO_API void dio_node_set_visible(DioApp *app, DioNode node, bool visible);

// The visibility layer, 0 to 31, which a camera's cull mask selects. New nodes have -1: the same as
// their parent. The world is on layer 0.
DIO_API int32_t dio_node_visibility_layer(const DioApp *app, DioNode node);
DIO_API void dio_node_set_visibility_layer(DioApp *app, DioNode node, int32_t layer);

// Both multiply down the tree, and apply to meshes. The tint's alpha multiplies the opacity. Values
// are clamped to 0..1.
DIO_API float dio_node_opacity(const DioApp *app, DioNode node);
DIO_API DioColor dio_node_tint(const DioApp *app, DioNode node);
DIO_API void dio_node_set_opacity(DioApp *app, DioNode node, float opacity);
DIO_API void dio_node_set_tint(DioApp *app, DioNode node, DioColor tint);

// A persistent node, and everything under it, survives changes of stage and level. If its parent
// does not, it becomes a child of the world and stays where it was.
DIO_API void dio_node_set_persistent(DioApp *app, DioNode node, bool persistent);

// The updates and clips of the node, and of everything under it, go on during a pause.
DIO_API void dio_node_set_runs_when_paused(DioApp *app, DioNode node, bool runs);

typedef void (*DioNodeCallback)(DioApp *app, DioNode node, float seconds, void *user);

// Calls `callback` in each step, whether or not the node is in view, in the order in which nodes
// were given callbacks. It replaces the node's last one; NULL sets none.
DIO_API bool dio_node_on_update(DioApp *app, DioNode node, DioNodeCallback callback, void *user,
                                DioError *error);

// The glTF extras (Blender's custom properties) of a model's node, or of the scene for the model's
// root, as JSON; "" if there are none. Valid until the node is destroyed or its file is reloaded.
DIO_API const char *dio_node_extras(const DioApp *app, DioNode node);

// One custom property, from Blender or from Tiled; or `fallback` if it is absent or of another
// type. Numbers and booleans stand for each other, since Blender writes its booleans as 0 and 1.
// A string lasts as the extras do.
DIO_API double dio_node_property_number(const DioApp *app, DioNode node, const char *key,
                                        double fallback);
DIO_API bool dio_node_property_bool(const DioApp *app, DioNode node, const char *key,
                                    bool fallback);
DIO_API const char *dio_node_property_string(const DioApp *app, DioNode node, const char *key,
                                             const char *fallback);

#endif
