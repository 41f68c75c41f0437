// Instanced sets: one model shown at many places, for forests, grass and crowds. An instance is no
// node, so it costs little, and next to nothing out of view.
#ifndef DIORAMA_INSTANCES_H
#define DIORAMA_INSTANCES_H

#include <diorama/model.h>

// In the space of the set's node.
typedef struct DioInstance {
    DioVec3 position;
    DioQuat rotation;
    DioVec3 scale;
    DioColor tint; // multiplies the node's; an alpha below 1 fades it
} DioInstance;

// Unturned, of full size, and white.
DIO_API DioInstance dio_instance_from_position(DioVec3 position);

// A model that is drawn once for each instance, of which it has none yet. Whatever takes a model
// takes it, and a clip poses all its instances alike. The file's lights are never brought in.
DIO_API DioNode dio_instances_spawn(DioApp *app, DioAsset asset, const DioModelOptions *options,
                                    DioError *error);

// 0 for anything but a set.
DIO_API int32_t dio_instances_count(const DioApp *app, DioNode set);

// Appends all of them or none, and gives the index of the first; -1 on failure.
DIO_API int32_t dio_instances_add(DioApp *app, DioNode set, const DioInstance *instances,
                                  int32_t count, DioError *error);

// A change shows at once, and not as a move across the step.
DIO_API bool dio_instances_get(const DioApp *app, DioNode set, int32_t index, DioInstance *instance,
                               DioError *error);
DIO_API bool dio_instances_set(DioApp *app, DioNode set, int32_t index, const DioInstance *instance,
                               DioError *error);

// The last instance takes its index. No other index ever changes.
DIO_API bool dio_instances_remove(DioApp *app, DioNode set, int32_t index, DioError *error);
DIO_API void dio_instances_clear(DioApp *app, DioNode set);

// May change the instance, to stand it on hilly ground say. False leaves it out.
typedef bool (*DioScatterCallback)(DioApp *app, DioInstance *instance, void *user);

typedef struct DioScatterOptions {
    DioOptionsHeader header;
    int32_t seed;
    float min_scale, max_scale;
    float yaw;                 // each is turned about Y by up to this many radians, either way
    DioColor tint, other_tint; // each has a mix of the two
    DioScatterCallback place;  // may be NULL
    void *user;
} DioScatterOptions;

DIO_API void dio_scatter_options_init(DioScatterOptions *options, size_t size);
static inline DioScatterOptions dio_scatter_options(void) {
    DioScatterOptions options;
    dio_scatter_options_init(&options, sizeof options);
    return options;
}

// Tries `count` random places in a box in the set's space, which is flat for level ground. The same
// seed gives the same places. Returns how many were added; or -1, with none added.
DIO_API int32_t dio_instances_scatter(DioApp *app, DioNode set, int32_t count, DioBounds area,
                                      const DioScatterOptions *options, DioError *error);

#endif
