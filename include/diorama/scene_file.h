// Editing a .dioscene, which needs no app. docs/scenes.md lists the options that an item takes.
//
//     DioSceneFile *scene = dio_scene_file_create(assets, "camp.dioscene", NULL);
//     DioId fox;
//     dio_scene_file_place(scene, DIO_SCENE_ROOT, "fox.dioprefab", &fox, NULL);
//     dio_scene_file_set(scene, fox, NULL, "position", "2,0,0", NULL);
//     dio_scene_file_set(scene, fox, "Body/Tail", "tint", "orange", NULL);
//     dio_scene_file_save(scene, NULL, NULL);
//
// Paths count from the working folder. A change that fails changes nothing. What a function points
// to lasts until the next call that is given the scene, unless that is one of the four that only
// list: dio_scene_file_info, _item, _find and _problem.
#ifndef DIORAMA_SCENE_FILE_H
#define DIORAMA_SCENE_FILE_H

#include <diorama/inspect.h>
#include <diorama/scene.h>

typedef struct DioSceneFile DioSceneFile;

// `assets` loads what the scene places, and must outlive it. A new one is empty and not yet saved.
DIO_API DioSceneFile *dio_scene_file_create(DioAssets *assets, const char *path, DioError *error);
DIO_API DioSceneFile *dio_scene_file_open(DioAssets *assets, const char *path, DioError *error);
DIO_API void dio_scene_file_destroy(DioSceneFile *scene);

// Writes the file, whole or not at all, unless one of a newer version is there. NULL is the scene's
// own path, and fails if the file has changed since it was opened or saved; pass that path to
// replace it all the same. Any other becomes its path, and gives it an id of its own.
DIO_API bool dio_scene_file_save(DioSceneFile *scene, const char *path, DioError *error);

// The scene as its file would hold it; NULL on failure. dio_scene_file_set_text brings such a
// snapshot back, with the same ids.
DIO_API const char *dio_scene_file_text(DioSceneFile *scene, DioError *error);
DIO_API bool dio_scene_file_set_text(DioSceneFile *scene, const char *text, DioError *error);

// Fills `root`, which at first is any empty node, with the scene as it is now. Call it again after
// a change, or DIO_EVENT_ASSET_RELOADED: items that are as they were, or only moved or renamed,
// keep their nodes. No factory runs. The scene must have been given the app's assets.
DIO_API bool dio_scene_file_show(DioSceneFile *scene, DioApp *app, DioNode root, DioError *error);

typedef enum DioSceneItemKind {
    DIO_ITEM_GROUP = 0,
    DIO_ITEM_MODEL = 1,
    DIO_ITEM_SCENE = 2,
    DIO_ITEM_EFFECT = 3,
    DIO_ITEM_CAMERA = 4,
    DIO_ITEM_DIRECTIONAL_LIGHT = 5,
    DIO_ITEM_POINT_LIGHT = 6,
    DIO_ITEM_SPOT_LIGHT = 7,
    DIO_ITEM_AMBIENT_LIGHT = 8,
} DioSceneItemKind;

// These three give the new item's id in `added`, which may be NULL.

// A group, a camera or a light, as the last child of `parent`.
DIO_API bool dio_scene_file_add(DioSceneFile *scene, DioId parent, DioSceneItemKind kind,
                                const char *name, DioId *added, DioError *error);

// A model, a scene or an effect, named after its file. It fails unless the file loads.
DIO_API bool dio_scene_file_place(DioSceneFile *scene, DioId parent, const char *path, DioId *added,
                                  DioError *error);

// With all that is under it, next to the original.
DIO_API bool dio_scene_file_duplicate(DioSceneFile *scene, DioId item, DioId *added,
                                      DioError *error);

DIO_API bool dio_scene_file_remove(DioSceneFile *scene, DioId item, DioError *error);
DIO_API bool dio_scene_file_rename(DioSceneFile *scene, DioId item, const char *name,
                                   DioError *error);

// To `index` among the other children of `parent`; -1 is last. Its position, rotation and scale
// stay as they are, and now count from there.
DIO_API bool dio_scene_file_reparent(DioSceneFile *scene, DioId item, DioId parent, int32_t index,
                                     DioError *error);

// Gives a placed item another file of the same kind. Its options and overrides stay.
DIO_API bool dio_scene_file_relink(DioSceneFile *scene, DioId item, const char *path,
                                   DioError *error);

// Sets an option, such as "position" or "light.intensity", as dio_options_set reads it; or a custom
// property, such as "properties.class", to JSON or else to a string. On a target it is an override.
DIO_API bool dio_scene_file_set(DioSceneFile *scene, DioId item, const char *target,
                                const char *name, const char *text, DioError *error);
DIO_API bool dio_scene_file_clear(DioSceneFile *scene, DioId item, const char *target,
                                  const char *name, DioError *error);

// Sets "position", "rotation" and "scale" from the node that shows it, where they differ. So a tool
// moves the node, and keeps the result with this.
DIO_API bool dio_scene_file_take_transform(DioSceneFile *scene, DioId item, const char *target,
                                           const DioApp *app, DioNode node, DioError *error);

// What is in force, set or not, as a struct for the functions of options.h. `section` is "" or
// what comes before the dot of a name, such as "light". NULL if the place has no such section.
DIO_API const void *dio_scene_file_options(DioSceneFile *scene, DioId item, const char *target,
                                           const char *section);

// Whether dio_scene_file_set knows this name there: a light takes no "clip".
DIO_API bool dio_scene_file_takes(DioSceneFile *scene, DioId item, const char *target,
                                  const char *name);

// Listing. The structs may grow at their ends, and the functions give NULL past the last.

typedef struct DioSceneInfo {
    DioId id;
    const char *path;
    int32_t item_count;
} DioSceneInfo;

typedef struct DioSceneItem {
    DioId id, parent;
    DioSceneItemKind kind;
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

DIO_API const DioSceneInfo *dio_scene_file_info(DioSceneFile *scene);

// Items and targets are listed depth first.
DIO_API const DioSceneItem *dio_scene_file_item(DioSceneFile *scene, int32_t index);
DIO_API const DioSceneItem *dio_scene_file_find(DioSceneFile *scene, DioId item);
DIO_API const DioSceneTarget *dio_scene_file_target(DioSceneFile *scene, DioId item, int32_t index);
DIO_API const DioSceneValue *dio_scene_file_value(DioSceneFile *scene, DioId item, int32_t index);

// For an orphan, which no target names any longer: gives it another, or with NULL removes it.
DIO_API bool dio_scene_file_retarget(DioSceneFile *scene, DioId item, int32_t override,
                                     const char *target, DioError *error);

// Looks for its files afresh and tries it out, for dio_scene_file_problem to list what is wrong. It
// fails if it cannot be spawned at all. If `measure` is not NULL, it also measures the triangles.
DIO_API bool dio_scene_file_check(DioSceneFile *scene, DioMeasure *measure, DioError *error);

// As of the last check, and until the next.
DIO_API const DioSceneProblem *dio_scene_file_problem(const DioSceneFile *scene, int32_t index);

#endif
