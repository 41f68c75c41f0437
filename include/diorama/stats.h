// What a frame took: its time by phase, what it drew, and memory. See docs/statistics.md.
#ifndef DIORAMA_STATS_H
#define DIORAMA_STATS_H

#include <diorama/base.h>

// Of the last picture, and of all that ran since the one before it. It may grow at its end.
typedef struct DioStats {
    int64_t draw_calls;      // of all passes
    int64_t mesh_draw_calls; // the share of those that drew meshes
    int64_t triangles;       // of the meshes drawn
    int64_t particles;
    int64_t instances;  // primitives drawn, each copy counted
    int64_t culled;     // primitives left out because they were outside the view
    int64_t lights;     // that reached the view, not counting ambient ones
    int64_t quads;      // drawn in 2D: sprites, tiles, glyphs and the pieces of shapes
    int64_t billboards; // sprites drawn in 3D
    int64_t steps;

    // Real time. The phases add up to the frame, less what the game spent outside the engine.
    double frame_seconds;
    double input_seconds;
    double update_seconds;    // timers, tweens, events, stages, cameras, and their callbacks
    double animation_seconds; // clips, tile animations and posing
    double collision_seconds; // finding contacts, and their callbacks
    double particle_seconds;
    double queued_seconds;  // destroying nodes, loads, reloads, changes of stage, sound and saves
    double settle_seconds;  // world transforms, the 2D order, and the quads of text and shapes
    double draw_seconds;    // culling and the driver's calls; offscreen, also the wait for them
    double present_seconds; // the wait for the driver and the display
} DioStats;

// Owned by the app, and rewritten by each picture.
DIO_API const DioStats *dio_app_stats(const DioApp *app);

// It may grow at its end.
typedef struct DioMemoryStats {
    int64_t asset_bytes;   // of the loaded assets' own data
    int64_t gpu_bytes;     // of meshes, textures and targets, by their sizes and formats
    int64_t process_bytes; // resident; 0, as is the next, where the system does not tell
    int64_t peak_process_bytes;
} DioMemoryStats;

// Owned by the app, and rewritten by each call, which visits every asset and asks the system.
DIO_API const DioMemoryStats *dio_app_memory(DioApp *app);

// A panel of these figures in the top left corner of every picture, screenshots included. It is no
// node, takes no input, and is in none of the counts.
DIO_API void dio_stats_set_visible(DioApp *app, bool on);
DIO_API bool dio_stats_is_visible(const DioApp *app);

#endif
