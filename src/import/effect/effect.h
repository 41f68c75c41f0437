// The .diofx format, in and out.
#ifndef DIORAMA_IMPORT_EFFECT_EFFECT_H
#define DIORAMA_IMPORT_EFFECT_EFFECT_H

#include "asset/effect.h"
#include "core/path.h"
#include "import/import.h"

// None on failure, with an error that starts with the path. It reads no other file.
AssetContent effect_read(const ImportRequest *request, DioError *error);

// Only what differs from the defaults, in the order of the field tables.
bool effect_write(const Effect *effect, Arena *arena, Bytes *text, DioError *error);

// The file that one of an emitter's options names, in an effect that has a path: see
// emitter_list_files and reference_resolve.
bool effect_find_file(const Effect *effect, Files files, const char *text,
                      char found[PATH_CAPACITY], Notes *notes, DioError *error);

// The path lasts for the call.
typedef bool (*EffectReferenceVisitor)(void *context, AssetReference reference, DioAssetType type,
                                       DioError *error);

// Every file that the effect uses; one may be an asset's name instead. Ends at the visitor's first
// failure. Errors start with the effect's path.
bool effect_visit_references(const ImportRequest *request, EffectReferenceVisitor visitor,
                             void *context, DioError *error);

#endif
