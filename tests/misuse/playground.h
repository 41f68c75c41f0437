// A small world with a node of every kind and an asset of every type, and the other things that
// calls.txt makes valid calls of. Its files are in the working folder.
#ifndef DIORAMA_TESTS_MISUSE_PLAYGROUND_H
#define DIORAMA_TESTS_MISUSE_PLAYGROUND_H

#include "misuse/api.h"
#include "support/scratch.h"

enum { SIDE = 16, NODE_KINDS = 25, ASSET_KINDS = 13 };

typedef struct Playground {
    DioApp *app, *other_app;
    DioAssets *assets;
    union {
        struct { // the first of each has nothing that a function could ask for
            DioNode empty, world, group, model, joint, instances, camera, camera_2d, light;
            DioNode light_2d, occluder, sprite, billboard, rect, line, triangles, text, map;
            DioNode tile_layer, object, effect, effect_2d, body, body_3d, scene_root;
        };
        DioNode nodes[NODE_KINDS];
    };
    union {
        struct {
            DioAsset sound, music, data, hero, arm, box, image, canvas, atlas, font, tiles, camp;
            DioAsset sparks;
        };
        DioAsset all_assets[ASSET_KINDS];
    };
    uint64_t live[HANDLE_KINDS], stale[HANDLE_KINDS], foreign[HANDLE_KINDS];
    float number; // for tweens to write
    DioColor color;
    DioSceneFile *scene; // see playground_scene
    DioId item, group_item;
    DioProject *project;
    DioImport *import;
    DioImportWatch *watch;
    DioApp *spare_app; // these three are for the calls that destroy them
    DioAssets *spare_assets;
    const DioReferences *references;
    size_t pack_size;
} Playground;

void playground_write_files(Scratch *scratch);

// These end the process if they fail.
void playground_open(Playground *w);
void playground_renew(Playground *w);
void playground_close(Playground *w);

// Steps, draws and reads the world. NULL, or what is wrong with it.
const char *playground_examine(Playground *w);

// Whether a picture has meshes, lights, quads, billboards and particles in it.
bool playground_shows_everything(Playground *w);

// Made when they are first asked for, which a call that ends one undoes by clearing the member.
DioSceneFile *playground_scene(Playground *w);
DioProject *playground_project(Playground *w);
DioImport *playground_import(Playground *w);
DioImportWatch *playground_watch(Playground *w);

// Has the game be in the middle one of three levels.
void playground_enter_level(Playground *w);

// Sends the event, and steps.
void playground_send(Playground *w, DioInputEvent event);

// Writes run.json.
void playground_record(Playground *w);

// Spawns the model, if there is one, and releases it.
void playground_show(Playground *w, DioAsset model);

// Gives the scene a problem to list.
void playground_break_scene(Playground *w);

// Valid values. Each emitter uses other options.
enum { EMIT_BILLBOARDS, EMIT_TRAILS, EMIT_BEAMS, EMIT_PARENTS, EMIT_MODELS };
DioEmitterOptions playground_emitter(int form);
DioAppOptions playground_app_options(void);
DioLightOptions playground_sun(void);
DioTransitionOptions playground_mask(void);
DioMeshArrays playground_arrays(void);
DioTriangleBatch playground_batch(const Playground *w);
DioImportOptions playground_import_options(void);
const void *playground_pack(size_t *size);
extern const char playground_shader[], playground_effect_text[], playground_scene_text[];

// Callbacks that do nothing.
void ignore_log(DioLogLevel level, const char *message, void *user);
bool ignore_close(DioApp *app, void *user);
void ignore_contact(DioApp *app, const DioContact2d *contact, void *user);
void ignore_contact_3d(DioApp *app, const DioContact3d *contact, void *user);
void ignore_node(DioApp *app, DioNode node, void *user);
void ignore_update(DioApp *app, DioNode node, float seconds, void *user);
void ignore_event(DioApp *app, const DioEvent *event, void *user);
void ignore_input(DioApp *app, const DioInputEvent *event, void *user);
void ignore_level(DioApp *app, const char *name, DioNode root, const DioError *error, void *user);
void ignore_object(DioApp *app, const DioMapObject *object, void *user);
void ignore_entry(const DioPackEntry *entry, void *user);
void ignore_region(DioApp *app, const DioRegionEvent *event, void *user);
void ignore_timer(DioApp *app, DioTimer timer, void *user);

void quit_on_timer(DioApp *app, DioTimer timer, void *user);

#endif
