// Making, editing and saving particle effects. None of this needs an app.
//
// A change that fails changes nothing; after one that works, the nodes that play the effect keep
// their time and their particles. A NULL emitter has the defaults for 2D or 3D, as the effect is.
#ifndef DIORAMA_EFFECT_ASSET_H
#define DIORAMA_EFFECT_ASSET_H

#include <diorama/effect.h>
#include <diorama/id.h>

// From an array of emitters, which are copied with their texts. Match it with dio_asset_release.
DIO_API DioAsset dio_effect_create(DioAssets *assets, const DioEmitterOptions *emitters,
                                   int32_t count, const DioEffectSettings *settings,
                                   DioError *error);

// Opens the files that it uses and looks for its clips, and fails as a spawn would. Shaders are
// read but not compiled. It logs what a spawn would.
DIO_API bool dio_effect_check(DioAssets *assets, DioAsset effect, DioError *error);

// Null until it has been saved, unless its file had one.
DIO_API DioId dio_effect_id(const DioAssets *assets, DioAsset effect);

DIO_API int32_t dio_effect_emitter_count(const DioAssets *assets, DioAsset effect);

// -1 if it has none of that name.
DIO_API int32_t dio_effect_find_emitter(const DioAssets *assets, DioAsset effect, const char *name);

// These two fill a struct that came from its function. Its texts last until the effect changes.
DIO_API bool dio_effect_get_settings(const DioAssets *assets, DioAsset effect,
                                     DioEffectSettings *settings, DioError *error);
DIO_API bool dio_effect_get_emitter(const DioAssets *assets, DioAsset effect, int32_t index,
                                    DioEmitterOptions *emitter, DioError *error);

DIO_API bool dio_effect_set_settings(DioAssets *assets, DioAsset effect,
                                     const DioEffectSettings *settings, DioError *error);

// Sub-emitters that named it follow a change of its name.
DIO_API bool dio_effect_set_emitter(DioAssets *assets, DioAsset effect, int32_t index,
                                    const DioEmitterOptions *emitter, DioError *error);

// Before the one at `index`, which may be the count. Emitters are drawn in their order.
DIO_API bool dio_effect_insert_emitter(DioAssets *assets, DioAsset effect, int32_t index,
                                       const DioEmitterOptions *emitter, DioError *error);
DIO_API bool dio_effect_move_emitter(DioAssets *assets, DioAsset effect, int32_t from, int32_t to,
                                     DioError *error);

// With the sub-emitter entries that name it. The last one cannot be removed.
DIO_API bool dio_effect_remove_emitter(DioAssets *assets, DioAsset effect, int32_t index,
                                       DioError *error);

// The effect as its file would hold it, until it changes; NULL on failure. dio_effect_set_text
// brings back such a snapshot.
DIO_API const char *dio_effect_text(DioAssets *assets, DioAsset effect, DioError *error);
DIO_API bool dio_effect_set_text(DioAssets *assets, DioAsset effect, const char *text,
                                 DioError *error);

// Writes a .diofx, whole or not at all; NULL is the file that it came from. Paths in it are made to
// count from there. A copy under another name gets an id of its own. NULL fails if the file has
// changed since it was read or saved; pass its path to replace it all the same.
DIO_API bool dio_effect_save(DioAssets *assets, DioAsset effect, const char *path, DioError *error);

#endif
