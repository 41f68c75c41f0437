// What an emitter that draws models, or emits from one, has made of them. The options are in
// emitter.h.
#ifndef DIORAMA_SWARM_H
#define DIORAMA_SWARM_H

#include <diorama/effect.h>

typedef enum DioSwarmPosing {
    DIO_POSING_NONE = 0,   // it draws no model, or one without clips
    DIO_POSING_SHARED = 1, // all its particles have one pose, made on the CPU
    DIO_POSING_TABLE = 2,  // each has its own, from a table of vertices
    DIO_POSING_JOINTS = 3, // or from a table of joints, since that one would be too large
} DioSwarmPosing;

// It may grow at its end.
typedef struct DioSwarmInfo {
    DioSwarmPosing posing;
    int32_t vertices, triangles; // of one particle
    int32_t draw_calls;          // for all of them, in each pass
    DioBounds bounds;            // around the model at rest, at size 1
    const char *clip;            // the one that it plays, or NULL
    float duration;              // of that one, in seconds
    int32_t baked_frames;        // 0 without a table
    int64_t table_size;          // in bytes; emitters that share a table each tell its whole size
    int64_t vertex_table_size;   // what a table of vertices takes or would take, in bytes
    // What `clip` and `shape_clip` may be, with the clips of `clip_files`.
    const char *const *clip_names, *const *shape_clip_names;
    int32_t clip_count, shape_clip_count;
} DioSwarmInfo;

// Of an effect's node, and an emitter's index. It lasts until the effect changes, or a file that it
// names is reloaded. NULL if there is no such emitter, or it uses no model.
DIO_API const DioSwarmInfo *dio_effect_swarm_at(const DioApp *app, DioNode node, int32_t emitter);

#endif
