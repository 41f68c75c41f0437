// One load of a level, from the request until another takes its place, and the parts that see to
// it.
#ifndef DIORAMA_GAME_LEVEL_PARTS_H
#define DIORAMA_GAME_LEVEL_PARTS_H

#include "game/app.h"

#include <diorama/map.h>

typedef struct Spawn Spawn;
typedef struct Trigger Trigger;

typedef enum LevelTiming {
    LEVEL_AT_ONCE,       // or as the step ends
    LEVEL_IN_BACKGROUND, // when its file has been read
    LEVEL_BY_TRIGGER,    // when its transition has covered the picture
} LevelTiming;

struct Level {
    Arena arena; // holds the level and all that it points to
    uint32_t holders;
    const char *name;
    DioLevelOptions options;
    DioNode root;

    // While it waits.
    LevelTiming timing;
    Transition transition;
    char trigger_place[256]; // for an error
    DioLevelCallback callback;
    void *user;
    NamedAsset *reading; // a file that has no name, or NULL
    DioAsset asset;      // once it is read; holds one load
    Spawn *spawn;        // of a .dioscene, from then until the level has started

    bool is_map, is_2d;
    DioNode spawn_point;
    Trigger *triggers; // a list, in the file's order
    Arena trigger_arena;
    bool triggers_are_armed;
    char warnings[2048]; // lines, to be logged once it has taken its place
};

// level.c. It runs no callback, unless the timing is LEVEL_AT_ONCE. NULL on failure.
Level *level_request(DioApp *app, const char *name, const DioLevelOptions *options,
                     LevelTiming timing, DioError *error);
void level_let_go(DioApp *app, Level *level);

// level_options.c. The texts are copied.
bool level_options_read(const DioLevelOptions *given, Level *level, DioError *error);
bool level_options_write(const Level *level, DioLevelOptions *given, DioError *error);
void level_note_misplaced_options(Level *level);

// False if they are all at their defaults.
bool level_blob_options(const Level *level, DioBlobOptions *blobs);

// level_change.c. Fills the root from the asset, and puts it in place of the current level. A
// failure changes nothing else. The app and the level must be held.
bool level_change(DioApp *app, Level *level, DioError *error);
void level_warn(Level *level, const char *format, ...) PRINTF_LIKE(2, 3);
void level_log_warnings(DioApp *app, const Level *level);

// Whether the node will still be there once the current level has gone. False for NO_INDEX.
bool level_spares(const DioApp *app, uint32_t slot);

// level_camera.c. What is to be the app's camera; null leaves that to the next picture.
typedef struct LevelCamera {
    DioNode node;
    bool is_automatic;
} LevelCamera;

// While the old level is still there. False if there is no memory.
bool level_camera_choose(DioApp *app, const Level *level, LevelCamera *choice);
void level_camera_use(DioApp *app, LevelCamera choice);

// Takes the cameras that follow a node along on its jump.
void level_cameras_jump(DioApp *app, uint32_t slot, DioVec3 shift);

#endif
