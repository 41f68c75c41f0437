// What a benchmark case is. docs/performance.md describes each one.
#ifndef DIORAMA_BENCH_BENCH_H
#define DIORAMA_BENCH_BENCH_H

#include "core/arena.h"
#include "core/error.h"

#include <math.h>

typedef struct Settings {
    const char *model; // NULL makes the case's own
    int32_t threads;
    double size; // times the usual number of items
} Settings;

static inline int32_t sized(const Settings *settings, int32_t usual) {
    return (int32_t)fmax(round(usual * settings->size), 1);
}

typedef struct Run {
    void *state;                        // zeroed at first, and of the case's state_size
    Arena arena;                        // for the case; released after its tear_down
    int64_t items;                      // in one iteration
    int64_t draw_calls, all_draw_calls; // of meshes, and of every pass; 0 if it does not draw
    int64_t file_bytes, added_bytes;    // of a load: its source, and its rise of peak memory
} Run;

typedef bool (*Iteration)(Run *run, DioError *error);

typedef struct Case {
    const char *name, *item;
    int32_t iterations; // by default
    size_t state_size;
    bool (*set_up)(Run *run, const Settings *settings, DioError *error);
    Iteration prepare; // untimed, before each of the next two; may be NULL
    Iteration iterate;
    Iteration baseline;          // may be NULL
    void (*tear_down)(Run *run); // also after a set-up that failed
    bool baseline_is_one_thread; // and so tells nothing unless the case has more
    bool needs_display;
} Case;

extern const Case pose_case, skin_case, crowd_case, scene_case, load_case, load_cooked_case,
    load_packed_case, load_obj_case, load_nodes_case, import_case, import_tiny_case, sprites_case,
    tiles_case, lights_2d_case, instances_case, bodies_case, solids_case, rays_case,
    billboards_case, billboard_fill_case, swarm_case, particles_case, rest_nodes_case,
    rest_models_case, rest_sprites_case, rest_sorted_case, view_case;

#endif
