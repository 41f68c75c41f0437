// What a game would do with each kind of file. These are the columns of the table of readers.
#ifndef DIORAMA_FUZZ_USES_H
#define DIORAMA_FUZZ_USES_H

#include "targets.h"

// use_models.c
void use_model(Site *site, const Reader *reader);
void use_source(Site *site, const Reader *reader);  // a model, which is also cooked
void use_product(Site *site, const Reader *reader); // alone, and then as a part of its prefab
void use_clip(Site *site, const Reader *reader);
void use_material(Site *site, const Reader *reader);
bool load_shader(Site *site, const Reader *reader, DioError *error);

// use_worlds.c
void use_map(Site *site, const Reader *reader);
void use_atlas(Site *site, const Reader *reader);
void use_effect(Site *site, const Reader *reader);
void use_scene(Site *site, const Reader *reader);

// use_stores.c
bool load_project(Site *site, const Reader *reader, DioError *error);
void use_project(Site *site, const Reader *reader);
void tidy_project(Site *site, const Reader *reader);
bool load_pack(Site *site, const Reader *reader, DioError *error);
void use_pack(Site *site, const Reader *reader);
bool load_save(Site *site, const Reader *reader, DioError *error);
void use_save(Site *site, const Reader *reader);
void tidy_save(Site *site, const Reader *reader);
bool load_recording(Site *site, const Reader *reader, DioError *error);
void use_recording(Site *site, const Reader *reader);

#endif
