// Models: assets placed in the world. clip.h plays their animations.
// Models of one asset are drawn together, however many there are and whatever their poses.
#ifndef DIORAMA_MODEL_H
#define DIORAMA_MODEL_H

#include <diorama/asset.h>
#include <diorama/clip.h>

// In 2D a model stands upright, sorts with the sprites and takes the 2D lights. Its root's position
// and angle are then those of any 2D node, and its scale is pixels to one of its units.
typedef enum DioModelSpace {
    // 2D if, by the next step or picture, the world is 2D and no 3D camera is in use.
    DIO_SPACE_AUTO = 0,
    DIO_SPACE_3D = 1,
    DIO_SPACE_2D = 2,
} DioModelSpace;

typedef struct DioModelOptions {
    DioOptionsHeader header;
    float scale;                 // of the model's root
    DioFilter filter;            // for all its textures
    bool lights;                 // brings in the file's lights, with a fill light named "Ambient"
    float light_intensity_scale; // multiplies the authored intensities; NaN makes them all 1
    DioModelSpace space;
    float size; // scales the root so that its longest side at rest is this, before `scale`; or 0
    bool unlit; // as dio_node_set_unlit
} DioModelOptions;

DIO_API void dio_model_options_init(DioModelOptions *options, size_t size);
static inline DioModelOptions dio_model_options(void) {
    DioModelOptions options;
    dio_model_options_init(&options, sizeof options);
    return options;
}

// Makes one node, named after the file, with the file's nodes inside it, at rest. `asset` must be
// from dio_app_assets(app). The functions below take that node.
DIO_API DioNode dio_model_spawn(DioApp *app, DioAsset asset, const DioModelOptions *options,
                                DioError *error);

// Loads, by asset name or path, and spawns. The file is read once, and freed with the last model
// made from it.
DIO_API DioNode dio_model_load(DioApp *app, const char *name, const DioModelOptions *options,
                               DioError *error);

// Borrowed: it needs no release, and lasts at least as long as the model.
DIO_API DioAsset dio_model_asset(const DioApp *app, DioNode model);

DIO_API bool dio_model_set_filter(DioApp *app, DioNode model, DioFilter filter, DioError *error);

// Sets the model's scale to the largest even one at which, at rest, it fits a box. A side of 0 sets
// no limit, so {0, 1.8f, 0} makes it 1.8 tall. In a set it sizes each instance, and moves none.
// Like any scale, it acts on the node's body too, and dio_node_set_scale replaces it.
DIO_API bool dio_model_fit(DioApp *app, DioNode model, DioVec3 size, DioError *error);

// From here on, `model` may also be a node inside a model, such as the hero in a level. The call
// then concerns only that node and those under it.

// Makes `node` a child of the joint with this name, or else of whatever dio_node_find gives. It
// sits on the joint, faces as that does, and keeps the size that it has in the world.
DIO_API bool dio_model_attach(DioApp *app, DioNode model, const char *joint, DioNode node,
                              DioError *error);

// Adds the clips of another asset, matched to the model's nodes by name. The only clip of run.glb
// is called "run", and several in moves.glb are "moves/<clip>". Notes say what found no joint, and
// it fails if nothing did. Models of one asset share the work, and keep the other asset loaded.
DIO_API bool dio_model_add_clips(DioApp *app, DioNode model, DioAsset clips, DioError *error);
DIO_API bool dio_model_load_clips(DioApp *app, DioNode model, const char *name, DioError *error);

// Holds a morph target (Blender's shape key) at a weight, whatever clips say, in every mesh that
// has one of this name.
DIO_API bool dio_morph_set_weight(DioApp *app, DioNode model, const char *name, float weight,
                                  DioError *error);

// Gives it back to the clips, or to its weight at rest. A `name` of NULL stands for them all.
DIO_API bool dio_morph_clear_weight(DioApp *app, DioNode model, const char *name, DioError *error);

// As it is now, in the first mesh that has it; 0 if none does.
DIO_API float dio_morph_weight(DioApp *app, DioNode model, const char *name);

// An index counts the targets of the first mesh that has any. One that the file does not name is
// called "", and one out of range has a name of NULL and a weight of 0. A name lasts until the
// model is destroyed or its file is reloaded.
DIO_API int32_t dio_morph_count(const DioApp *app, DioNode model);
DIO_API const char *dio_morph_name_at(DioApp *app, DioNode model, int32_t index);
DIO_API float dio_morph_weight_at(DioApp *app, DioNode model, int32_t index);
DIO_API bool dio_morph_set_weight_at(DioApp *app, DioNode model, int32_t index, float weight,
                                     DioError *error);

#endif
