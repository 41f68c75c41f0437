// The options that items and overrides take, in sections that each have a field table.
#ifndef DIORAMA_GAME_SCENES_SECTIONS_H
#define DIORAMA_GAME_SCENES_SECTIONS_H

#include "game/scenes/document.h"

#include <diorama/blob.h>
#include <diorama/effect_asset.h>
#include <diorama/material.h>

// In four runs: the transform; the rest that any item has; those for meshes; those for clips.
typedef struct ItemOptions {
    DioOptionsHeader header;
    DioVec3 position, rotation, scale;
    bool visible;
    int32_t visibility_layer;
    DioColor tint;
    float opacity;
    bool unlit, cast_sun_shadow;
    DioBlobCasting cast_ground_shadow;
    const char *material;
    const char *clip;
    bool playing, loop;
    float speed, time;
} ItemOptions;

typedef union SectionOptions {
    ItemOptions node;
    DioModelOptions model;
    DioLightOptions light;
    DioCameraOptions camera;
    DioEffectOptions effect;
    DioEmitterOptions emitter;
    DioMaterialOptions shader;
} SectionOptions;

// That of SECTION_NODE is "", since its keys are the item's own. Ends with NULL.
extern const char *const section_names[SECTION_COUNT + 1];

static inline bool section_has_table(Section section) { return section < SECTION_UNIFORMS; }

// `options` is the section's own struct, or the union.
void section_defaults(Section section, void *options);

// Lays what is set over `options`.
void section_apply(const Settings *settings, Section section, void *options);

ItemOptions item_options_of(const Settings *settings);

// Whether a clip is set, or any option of one.
bool settings_play(const Settings *settings);

// Lays the position, rotation and scale that are set over `transform`. False if none is.
bool settings_transform(const Settings *settings, Transform *transform);

#define IS_ITEM_OPTION(setting, member)                                                            \
    ((setting)->section == SECTION_NODE && (setting)->field &&                                     \
     (setting)->field->offset == offsetof(ItemOptions, member))

static inline bool setting_is_transform(const Setting *setting) {
    return setting->section == SECTION_NODE && setting->field &&
           setting->field->offset < offsetof(ItemOptions, visible);
}

// What settings are given to.
typedef struct Subject {
    DioSceneItemKind kind;  // of the item
    bool is_root, is_inner; // the scene itself; a node or an emitter inside the item
    bool has_light, has_camera;
} Subject;

// `field` is NULL to ask about the section.
bool subject_takes(Subject subject, Section section, const DioField *field);

// As dio_scene_file_set takes it.
void setting_name(const Setting *setting, char *name, size_t capacity);

// Radians about X, then Y, then Z.
DioQuat rotation_of_angles(DioVec3 angles);
DioVec3 angles_of_rotation(DioQuat rotation);

#endif
