#include "game/stats.h"

#include "core/memory_use.h"
#include "game/app.h"
#include "game/stats_panel.h"

#include <stdlib.h>

enum { HEIGHT_FOR_EACH_SCALE = 720, LARGEST_SCALE = 4 };

const DioStats *dio_app_stats(const DioApp *app) { return app ? &app->stats : NULL; }

static int64_t asset_bytes(const AssetRegistry *registry) {
    size_t bytes = 0;
    for (uint32_t slot = 0; slot < registry->handles.stamps.count; slot++) {
        if (handle_slot_is_live(&registry->handles, slot))
            bytes += arena_bytes(registry->entries.items[slot].current->content.arena);
    }
    return (int64_t)bytes;
}

static DioMemoryStats measure_memory(const DioApp *app) {
    ProcessMemory process = process_memory();
    return (DioMemoryStats){asset_bytes(&app->assets->registry),
                            (int64_t)renderer_gpu_bytes(app->renderer), process.now, process.peak};
}

const DioMemoryStats *dio_app_memory(DioApp *app) {
    if (!app) return NULL;
    app->memory = measure_memory(app);
    return &app->memory;
}

void stats_release(DioApp *app) {
    if (app->stats_panel) stats_panel_release(app->stats_panel);
    free(app->stats_panel);
    app->stats_panel = NULL;
}

void dio_stats_set_visible(DioApp *app, bool on) {
    if (!app) return;
    app->shows_stats = on;
    if (!on) stats_release(app);
}

bool dio_stats_is_visible(const DioApp *app) { return app && app->shows_stats; }

static int32_t scale_for(const DioApp *app, const Screen *screen) {
    float scale = float_max(roundf(window_pixel_ratio(app->window)),
                            floorf((float)screen->height / HEIGHT_FOR_EACH_SCALE));
    return (int32_t)float_clamp(scale, 1, LARGEST_SCALE);
}

bool stats_draw_panel(DioApp *app, const PictureRequest *request, DioError *error) {
    if (!app->shows_stats) return true;
    if (!app->stats_panel) app->stats_panel = calloc(1, sizeof *app->stats_panel);
    StatsPanel *panel = app->stats_panel;
    if (!panel) return error_no_memory(error);
    int32_t scale = scale_for(app, &request->screen);
    bool is_due = stats_panel_is_due(panel, scale);
    if (is_due) {
        FrameTimes so_far = meter_times(&app->meter);
        if (panel->frames == 0) stats_panel_add_frame(panel, &so_far);
        DioMemoryStats memory = measure_memory(app);
        if (!stats_panel_paint(panel, scale, &app->stats, &memory, error)) return false;
    }
    Image image = {"", (uint32_t)panel->page.width, (uint32_t)panel->page.height,
                   panel->page.pixels};
    return renderer_draw_panel(app->renderer, request, &image, is_due, error);
}

void stats_end_frame(DioApp *app) {
    if (app->stats_panel) {
        FrameTimes times = meter_times(&app->meter);
        stats_panel_add_frame(app->stats_panel, &times);
    }
    meter_end_frame(&app->meter, &app->stats);
}
