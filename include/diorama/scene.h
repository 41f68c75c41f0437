// Scenes: models, lights, cameras, effects and other scenes, placed in a .dioscene file. A game
// loads one with dio_level_load or dio_scene_load; a tool edits one as a DioScene. docs/scenes.md
// lists the options that an item takes.
//
//     DioScene *scene = dio_scene_create(assets, "camp.dioscene", NULL);
//     DioId fox;
//     dio_scene_place(scene, DIO_SCENE_ROOT, "fox.dioprefab", &fox, NULL);
//     dio_scene_set(scene, fox, NULL, "position", "2,0,0", NULL);
//     dio_scene_set(scene, fox, "Body/Tail", "tint", "orange", NULL);
//     dio_scene_save(scene, NULL, NULL);
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include <diorama/id.h>
#include <diorama/inspect.h>
#include <diorama/model.h>

// Makes a node under `parent`, or under the world if that is null, with the scene's items inside
// it, and runs the factories. The options apply to the scene as they would to one model.
DIO_API DioNode dio_scene_spawn(DioApp *app, DioAsset scene, DioNode parent,
                                const DioModelOptions *options, DioError *error);

// Loads, by asset name or path, and spawns in one call.
DIO_API DioNode dio_scene_load(DioApp *app, const char *name, DioNode parent,
                               const DioModelOptions *options, DioError *error);

// Throughout, `item` is an item's id, or the null id for the scene itself. A `target` is the path
// of names of a node inside the item's model, or the name of one of its effect's emitters; NULL or
// "" is the item itself.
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

// Editing, which needs no app. Paths count from the working folder. A change that fails changes
// nothing, and what a function points to lasts until the next call that is given the scene, unless
// that is one of the four that only list: dio_scene_info, _item, _find and _problem.
typedef struct DioScene DioScene;

// `assets` loads what the scene places, and must outlive it. A new one is empty and not yet saved.
DIO_API DioScene *dio_scene_create(DioAssets *assets, const char *path, DioError *error);
DIO_API DioScene *dio_scene_open(DioAssets *assets, const char *path, DioError *error);
DIO_API void dio_scene_destroy(DioScene *scene);

// Writes the file, whole or not at all, unless one of a newer version is there. NULL is the scene's
// own path, and fails if the file has changed since it was opened or saved; pass that path to
// replace it all the same. Any other becomes its path, and gives it an id of its own.
DIO_API bool dio_scene_save(DioScene *scene, const char *path, DioError *error);

// The scene as its file would hold it; NULL on failure. dio_scene_set_text brings such a snapshot
// back, with the same ids.
DIO_API const char *dio_scene_text(DioScene *scene, DioError *error);
DIO_API bool dio_scene_set_text(DioScene *scene, const char *text, DioError *error);

// Fills `root`, which at first is any empty node, with the scene as it is now. Call it again after
// a change, or DIO_EVENT_ASSET_RELOADED: items that are as they were, or only moved or renamed,
// keep their nodes. No factory runs. The scene must have been given the app's assets.
DIO_API bool dio_scene_show(DioScene *scene, DioApp *app, DioNode root, DioError *error);

typedef enum DioItemKind {
    DIO_ITEM_GROUP = 0,
    DIO_ITEM_MODEL = 1,
    DIO_ITEM_SCENE = 2,
    DIO_ITEM_EFFECT = 3,
    DIO_ITEM_CAMERA = 4,
    DIO_ITEM_DIRECTIONAL_LIGHT = 5,
    DIO_ITEM_POINT_LIGHT = 6,
    DIO_ITEM_SPOT_LIGHT = 7,
    DIO_ITEM_AMBIENT_LIGHT = 8,
} DioItemKind;

// These three give the new item's id in `added`, which may be NULL.

// A group, a camera or a light, as the last child of `parent`.
DIO_API bool dio_scene_add(DioScene *scene, DioId parent, DioItemKind kind, const char *name,
                           DioId *added, DioError *error);

// A model, a scene or an effect, named after its file. It fails unless the file loads.
DIO_API bool dio_scene_place(DioScene *scene, DioId parent, const char *path, DioId *added,
                             DioError *error);

// With all that is under it, next to the original.
DIO_API bool dio_scene_duplicate(DioScene *scene, DioId item, DioId *added, DioError *error);

DIO_API bool dio_scene_remove(DioScene *scene, DioId item, DioError *error);
DIO_API bool dio_scene_rename(DioScene *scene, DioId item, const char *name, DioError *error);

// To `index` among the other children of `parent`; -1 is last. Its position, rotation and scale
// stay as they are, and now count from there.
DIO_API bool dio_scene_reparent(DioScene *scene, DioId item, DioId parent, int32_t index,
                                DioError *error);

// Gives a placed item another file of the same kind. Its options and overrides stay.
DIO_API bool dio_scene_relink(DioScene *scene, DioId item, const char *path, DioError *error);

// Sets an option, such as "position" or "light.intensity", as dio_options_set reads it; or a custom
// property, such as "properties.class", to JSON or else to a string. On a target it is an override.
DIO_API bool dio_scene_set(DioScene *scene, DioId item, const char *target, const char *name,
                           const char *text, DioError *error);
DIO_API bool dio_scene_clear(DioScene *scene, DioId item, const char *target, const char *name,
                             DioError *error);

// Sets "position", "rotation" and "scale" from the node that shows it, where they differ. So a tool
// moves the node, and keeps the result with this.
DIO_API bool dio_scene_take_transform(DioScene *scene, DioId item, const char *target,
                                      const DioApp *app, DioNode node, DioError *error);

// What is in force, set or not, as a struct for the functions of options.h. `section` is "" or
// what comes before the dot of a name, such as "light". NULL if the place has no such section.
DIO_API const void *dio_scene_options(DioScene *scene, DioId item, const char *target,
                                      const char *section);

// Whether dio_scene_set knows this name there: a light takes no "clip".
DIO_API bool dio_scene_takes(DioScene *scene, DioId item, const char *target, const char *name);

// Listing. The structs may grow at their ends, and the functions give NULL past the last.

typedef struct DioSceneInfo {
    DioId id;
    const char *path;
    int32_t item_count;
} DioSceneInfo;

typedef struct DioSceneItem {
    DioId id, parent;
    DioItemKind kind;
    const char *kind_name; // as in the file, such as "point_light"
    const char *name;
    const char *path; // of its file, found or not; "" if it has none
    int32_t depth;    // from 0
} DioSceneItem;

// Something that is set.
typedef struct DioSceneValue {
    const char *target; // as it is called now; "" for the item itself
    const char *name, *text;
    int32_t override; // counts the item's targets; -1 for the item itself
    bool is_orphan;   // its target is gone
} DioSceneValue;

// A node of an item's model, joints included, or an emitter of its effect.
typedef struct DioSceneTarget {
    const char *target; // as the other functions take it
    const char *name;   // the last step of that
    int32_t depth;      // from 0
} DioSceneTarget;

typedef struct DioSceneProblem {
    const char *code; // such as "reference-broken" or "override-orphan"
    const char *message;
    DioId item;       // null if it is about the file, or about a scene inside it
    int32_t override; // or -1
} DioSceneProblem;

DIO_API const DioSceneInfo *dio_scene_info(DioScene *scene);

// Items and targets are listed depth first.
DIO_API const DioSceneItem *dio_scene_item(DioScene *scene, int32_t index);
DIO_API const DioSceneItem *dio_scene_find(DioScene *scene, DioId item);
DIO_API const DioSceneTarget *dio_scene_target(DioScene *scene, DioId item, int32_t index);
DIO_API const DioSceneValue *dio_scene_value(DioScene *scene, DioId item, int32_t index);

// For an orphan, which no target names any longer: gives it another, or with NULL removes it.
DIO_API bool dio_scene_retarget(DioScene *scene, DioId item, int32_t override, const char *target,
                                DioError *error);

// Looks for its files afresh and tries it out, for dio_scene_problem to list what is wrong. It
// fails if it cannot be spawned at all. If `measure` is not NULL, it also measures the triangles.
DIO_API bool dio_scene_check(DioScene *scene, DioMeasure *measure, DioError *error);

// As of the last check, and until the next.
DIO_API const DioSceneProblem *dio_scene_problem(const DioScene *scene, int32_t index);

#endif
