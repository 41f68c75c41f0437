// The scene behind the public DioSceneFile.
#ifndef DIORAMA_GAME_SCENES_EDITOR_H
#define DIORAMA_GAME_SCENES_EDITOR_H

#include "game/scenes/targets.h"

// The structs that the listing functions point to.
typedef struct SceneListing {
    Arena arena;
    DioSceneInfo info;
    DioSceneItem *items; // NULL once an item has changed
    Catalogue by_id;
} SceneListing;

// Where dio_scene_file_value last stood, so that listing an item's values walks them once.
typedef struct ValueCursor {
    const Item *item;         // NULL once anything may have changed
    const Override *override; // NULL among the item's own settings
    const Setting *setting;   // NULL before the first
    int32_t index, override_number;
} ValueCursor;

struct DioSceneFile {
    DioAssets *assets;
    AssetContent content;
    SceneDocument *document; // the content's
    uint64_t file_sum;       // of its file, as it was opened or last saved; 0 if there was none
    SceneParts parts;
    SceneListing listing;
    ValueCursor cursor;
    Arena checked; // holds the problems
    const DioSceneProblem *problems;
    uint32_t problem_count;
    SectionOptions options; // as last asked for
    Arena reply;            // holds whatever else the last call gave
};

// Starts a public function that may change the scene. False, with an error, if that is NULL.
bool editor_begin(DioSceneFile *scene, const char *function, DioError *error);

// Ends one, and returns `done`.
bool editor_end(DioSceneFile *scene, bool done, DioError *failure, DioError *callers_error);

// NULL, with an error, if there is no such item.
Item *editor_item(DioSceneFile *scene, DioId id, DioError *error);

// A file that the caller names, which must load. NULL on failure.
SceneFile *editor_file(DioSceneFile *scene, const char *path, DioAssetType type, DioError *error);

// Gives the item's targets and clips the ids and names that they have now. False if there is no
// memory.
bool editor_rebind(DioSceneFile *scene, Item *item);

// After items were added, moved, renamed, relinked or removed.
void editor_forget_listing(DioSceneFile *scene);

#endif
