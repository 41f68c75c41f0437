// Scenes: models, lights, cameras, effects and other scenes, placed in a .dioscene file. A game
// loads one with dio_level_load or dio_scene_load; scene_file.h edits one.
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include <diorama/id.h>
#include <diorama/model.h>

// Makes a node under `parent`, or under the world if that is null, with the scene's items inside
// it, and runs the factories, which therefore see the items in their places. The options apply to
// the scene as they would to one model.
DIO_API DioNode dio_scene_spawn(DioApp *app, DioAsset scene, DioNode parent,
                                const DioModelOptions *options, DioError *error);

// Loads, by asset name or path, and spawns in one call.
DIO_API DioNode dio_scene_load(DioApp *app, const char *name, DioNode parent,
                               const DioModelOptions *options, DioError *error);

// Here and in scene_file.h, `item` is an item's id, or the null id for the scene itself. A `target`
// is the path of names of a node inside the item's model, or the name of one of its effect's
// emitters; NULL or "" is the item itself.
#ifdef __cplusplus
#define DIO_SCENE_ROOT (DioId{})
#else
#define DIO_SCENE_ROOT ((DioId){{0}})
#endif

// The node of an item, or of a target in it, in the spawned scene at `root`. Null if it has none.
DIO_API DioNode dio_scene_find_node(DioApp *app, DioNode root, DioId item, const char *target);

// The other way: the item of the scene at `root` that `node` is, or is inside. `target` may be
// NULL. False if there is none, or the target needs more than `capacity` bytes.
DIO_API bool dio_scene_find_item(const DioApp *app, DioNode root, DioNode node, DioId *item,
                                 char *target, size_t capacity);

#endif
