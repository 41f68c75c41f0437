// What a benchmark case is. docs/performance.md describes each one.
#ifndef DIORAMA_BENCH_BENCH_H
#define DIORAMA_BENCH_BENCH_H

#include "core/arena.h"
#include "core/error.h"

#include <diorama/app.h>

#include <math.h>

typedef struct Settings {
    const char *model; // NULL makes the case's own
    int32_t threads;
    double size;            // times the usual number of items
    int32_t pixels;         // a side of the crowd's picture
    const char *keep_input; // where a loading case copies its source, or NULL
} Settings;

static inline int32_t sized(const Settings *settings, int32_t usual) {
    return (int32_t)fmax(round(usual * settings->size), 1);
}

// Over what a case has made, to compare with a peer's. The parts of a vector are summed apart.
typedef struct Sums {
    double values[9];
    int32_t count;
} Sums;

static inline void sums_add_vector(Sums *sums, int32_t at, const float vector[3]) {
    for (int32_t i = 0; i < 3; i++) sums->values[at + i] += vector[i];
    if (sums->count < at + 3) sums->count = at + 3;
}

typedef struct Run {
    void *state;                        // zeroed at first, and of the case's state_size
    Arena arena;                        // for the case; released after its tear_down
    int64_t items;                      // in one iteration
    int64_t draw_calls, all_draw_calls; // of meshes, and of every pass; 0 if it does not draw
    int64_t file_bytes, added_bytes;    // of a load: its source, and its rise of peak memory
    Sums sums;
    DioApp *pictured; // what --picture shows, or NULL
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
    Iteration add_up;            // fills in the sums after the last iteration; may be NULL
    void (*tear_down)(Run *run); // also after a set-up that failed
    bool baseline_is_one_thread; // and so tells nothing unless the case has more
    bool needs_display;
} Case;

extern const Case pose_case, skin_case, crowd_case, scene_case, load_case, load_cooked_case,
    load_packed_case, load_obj_case, load_nodes_case, import_case, import_tiny_case, sprites_case,
    tiles_case, lights_2d_case, instances_case, bodies_case, solids_case, rays_case,
    billboards_case, billboard_fill_case, swarm_case, particles_case, rest_nodes_case,
    rest_models_case, rest_sprites_case, rest_sorted_case, view_case, view_frames_case;

#endif
