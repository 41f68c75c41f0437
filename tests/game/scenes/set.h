// A world with a folder of small files for scenes to place. It is the app's base folder.
#ifndef DIORAMA_TESTS_SCENES_SET_H
#define DIORAMA_TESTS_SCENES_SET_H

#include "support/world.h"

#include <diorama/scene_file.h>

// The folder starts with:
//   tile.glb  Top/Face: an unlit white square 1 m wide. Face has the extras {"hp": 3, "kind": "a"}.
//   arm.glb   arm_file(true), of support/rigs.h
//   lamp.glb  Bulb, a point light of range 5; and Lens, a camera with a field of view of 1
#define SET_TEST(name) WORLD_TEST(name)
#define set_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int set_up(void **state);
int tear_down(void **state);

const char *path_of(const char *name);

// With ' standing for ".
void write_text(const char *name, const char *format, ...) PRINTF_LIKE(2, 3);
#define write_scene(name, items) write_text(name, "{'version':1,'items':[%s]}", items)

void write_model(const char *name, GltfFile file);
void copy_file(const char *from, const char *name);
const char *read_text(const char *path);

// These fail the test if they fail.
DioNode spawn(DioApp *app, const char *name);
DioNode find(DioApp *app, DioNode root, const char *name);
DioSceneFile *open_scene(DioApp *app, const char *name);
DioId place(DioSceneFile *scene, DioId parent, const char *name);
void set(DioSceneFile *scene, DioId item, const char *target, const char *name, const char *text);

// Lines such as "Face tint=#FF0000FF", with "?" after the target of an orphan.
const char *values_of(DioSceneFile *scene, DioId item);

// The codes of its problems after a check, with a space after each.
const char *problems_of(DioSceneFile *scene);

#endif
