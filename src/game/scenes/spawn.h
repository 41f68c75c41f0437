// Makes the nodes under a root agree with a scene's document, whether they are yet to be made or
// were made from an earlier state of it. Only spawn_announce runs callbacks of the game.
#ifndef DIORAMA_GAME_SCENES_SPAWN_H
#define DIORAMA_GAME_SCENES_SPAWN_H

#include "game/app.h"
#include "game/scenes/targets.h"
#include "scene/placed_item.h"

typedef struct LogLine {
    DioLogLevel level;
    const char *message;
} LogLine;

typedef struct Spawn {
    DioApp *app; // NULL for a trial, which makes no effects and no custom materials
    Scene *scene;
    SceneParts parts;
    Arena arena;
    Catalogue materials;             // SharedMaterials, by the hash of their settings
    Catalogue reported;              // the problems, so that a scene placed twice says each once
    ARRAY(DioNode) fresh;            // the nodes that were made, parents first
    ARRAY(DioSceneProblem) problems; // what was left out
    ARRAY(LogLine) held_back;        // what was logged meanwhile
    uint64_t overridden_particles;   // in the effects that have overrides
    bool has_changed;                // nodes were made, or given their overrides again
    const SceneDocument *outermost, *document; // the latter is the one in hand
} Spawn;

// It must not be moved afterwards. A zeroed one may be released.
void spawn_init(Spawn *spawn, DioApp *app, Scene *scene, DioAssets *assets);
void spawn_release(Spawn *spawn);

// Makes an empty node the root of a scene, with nothing in it yet. `asset` may be null. False if
// there is no memory.
bool spawn_make_root(Scene *scene, uint32_t root, DioAsset asset, const DioModelOptions *checked);

// After a cycle or a limit nothing has changed; after a lack of memory, some items may have.
bool spawn_update(Spawn *spawn, uint32_t root, const SceneDocument *document, DioError *error);

// Both of those, and what the options do to the root itself.
bool spawn_fill(Spawn *spawn, uint32_t root, DioAsset asset, const DioModelOptions *checked,
                DioError *error);

// Logs the notes and problems. The app must be held.
void spawn_announce(Spawn *spawn);

// The rest is for the spawner's own files, and false only if there is no memory.

// An item or an override, being given to a node.
typedef struct Placing {
    Spawn *spawn;
    Host host;
    PlacedItem *placed;
    const Settings *settings;
    int32_t override;        // -1 for the item's own
    const char *target_name; // of an override
    uint32_t target, slot;   // the former is NO_INDEX for the item itself
} Placing;

// Records a problem, after the scene, the item and the target.
bool placing_report(const Placing *placing, const char *code, const char *format, ...)
    PRINTF_LIKE(3, 4);

// The same for an error, unless it is a lack of memory.
bool placing_refuse(const Placing *placing, const DioError *error);

// `part` is NULL, after a report, if the file did not load.
bool placing_load(const Placing *placing, const SceneFile *file, ScenePart **part);

// spawn_item.c. Makes the node, but for the items of a scene that it places, and sets `placed` and
// `slot`. `inherited` is the scene's.
bool placing_create(Placing *placing, uint32_t parent, const DioModelOptions *inherited);

// Its name and transform.
bool placing_position(const Placing *placing);

// Its other options, and its overrides.
bool placing_apply(const Placing *placing);

// The overrides alone, with what of the item's own they are laid over.
bool placing_apply_again(const Placing *placing);

// What the item's models start from.
DioModelOptions model_options_for(const Item *item, const DioModelOptions *inherited);

// spawn_looks.c. The options for meshes.
bool placing_restyle(const Placing *placing);

// spawn_properties.c. Gives the node the properties of `settings`, over those of `base`, which may
// be NULL. Where there are none it changes nothing.
bool placed_item_give_properties(Scene *scene, PlacedItem *placed, uint32_t slot,
                                 const Settings *settings, const Extras *base);

// spawn_effect.c. Sets `slot`, which is NO_INDEX after a report.
bool placing_create_effect(Placing *placing);

// Reports the settings that do not suit their node.
bool placing_check_settings(const Placing *placing);
bool placing_report_orphan(const Placing *placing);

#endif
