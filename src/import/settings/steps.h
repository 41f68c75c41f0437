// What each import setting does to a prefab that has been read.
#ifndef DIORAMA_IMPORT_SETTINGS_STEPS_H
#define DIORAMA_IMPORT_SETTINGS_STEPS_H

#include "core/error.h"
#include "import/importer.h"

// All of them, in their order.
bool settings_apply(Import *import, const DioImportSettings *settings, DioError *error);

bool settings_flip_v(Import *import, DioError *error);
bool settings_merge_static(Import *import, DioError *error);
bool settings_make_palette(Import *import, DioError *error);

// If the setting is off, this only notes clips that look like parts of one.
bool settings_merge_clips(Import *import, bool is_on, DioError *error);

// For a step that would go past the load's allowance. It is false.
static inline bool settings_refuse(const Import *import, const char *setting, DioError *error) {
    return error_set(error, DIO_ERROR_LIMIT,
                     "the setting %s would make it many times larger, since it repeats its meshes; "
                     "turn that off%s",
                     setting, budget_way_out(&import->budget).text);
}

// For each node, whether merge_static takes its shape. NULL if there is no memory.
bool *static_nodes_find(const Prefab *prefab, Arena *arena);

// Whether a palette can take it.
bool material_is_flat(const Material *material);

// For each node, at rest. NULL if there is no memory.
Affine *rest_matrices_make(const Prefab *prefab, Arena *arena);

// Drops the shapes, parts, meshes and materials that no node shows. False if there is no memory.
bool prefab_drop_unshown(Prefab *prefab, Arena *scratch);

#endif
