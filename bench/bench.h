// What a benchmark case is. docs/performance.md describes each one.
#ifndef DIORAMA_BENCH_BENCH_H
#define DIORAMA_BENCH_BENCH_H

#include "core/error.h"

typedef struct Settings {
    const char *model; // NULL makes the case's own
    int32_t threads;
} Settings;

typedef struct Run {
    void *state;                        // zeroed at first, and of the case's state_size
    int64_t items;                      // in one iteration
    int64_t draw_calls, all_draw_calls; // of meshes, and of every pass; 0 if it does not draw
} Run;

typedef bool (*Iteration)(Run *run, DioError *error);

typedef struct Case {
    const char *name, *item;
    int32_t iterations; // by default
    size_t state_size;
    bool (*set_up)(Run *run, const Settings *settings, DioError *error);
    Iteration iterate;
    Iteration baseline;          // may be NULL
    void (*tear_down)(Run *run); // also after a set-up that failed
} Case;

extern const Case pose_case, skin_case, crowd_case, load_case, load_cooked_case, load_packed_case,
    load_obj_case, load_nodes_case, sprites_case, tiles_case, lights_2d_case, instances_case,
    bodies_case, solids_case, rays_case, billboards_case, billboard_fill_case, swarm_case,
    particles_case;

#endif
