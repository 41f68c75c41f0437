// The options, overrides and properties of what is selected. Each edit reports its own failure.
#ifndef DIORAMA_STUDIO_SCENES_VALUES_H
#define DIORAMA_STUDIO_SCENES_VALUES_H

#include <diorama/diorama.h>

typedef struct SceneEditor SceneEditor;

typedef struct Value {
    char *name, *text;
} Value;

// What is set on the selection. Start it zeroed.
typedef struct Values {
    Value *items;
    int count, capacity;
} Values;

// Room for the struct of any section.
typedef union SectionCopy {
    DioOptionsHeader header;
    DioEmitterOptions emitter;
    DioMaterialOptions shader;
    DioLightOptions light;
    DioCameraOptions camera;
} SectionCopy;

typedef struct OptionName {
    char chars[192];
} OptionName;

void values_release(Values *values);
void values_list(SceneEditor *editor);

// Such as "light.range". `section` is as for dio_scene_file_options.
OptionName option_name(const char *section, const char *path);

// False if the selection has no such section.
bool values_copy(SceneEditor *editor, const char *section, SectionCopy *copy);

// Whether the selection takes the option, and it does something there.
bool values_offer(SceneEditor *editor, const char *section, const char *field);

// The text of an option that is set, or NULL. It lasts until the next edit.
const char *values_text(const SceneEditor *editor, const char *name);

// Sets one of the struct's own fields to what the copy has.
void values_take(SceneEditor *editor, const char *section, const SectionCopy *copy,
                 const DioField *field);
bool values_set(SceneEditor *editor, const char *name, const char *text);
// As values_set, but the path of an image counts from the project's folder.
bool values_set_uniform(SceneEditor *editor, const char *name, const char *text);
void values_clear(SceneEditor *editor, const char *name);

// Whether it is a material, a shader or a uniform's image.
bool value_names_a_file(const DioSceneValue *value);

// Each of those in the whole scene that is `old` becomes `path`.
void values_relink(SceneEditor *editor, const char *old, const char *path);

// Gives an orphaned override another target, or with NULL drops it.
void values_retarget(SceneEditor *editor, DioId item, int32_t override, const char *target);

#endif
