#include "game/stats_panel.h"

#include <math.h>
#include <string.h>

// In pixels, at a scale of 1.
enum { EM = 13, MARGIN = 8, LINE = 16, GAP = 6, WIDTH = 216, BAR_LEFT = 84, BAR_WIDTH = 52 };
enum { LINES = 2 + PHASE_COUNT + 4 + 3, HEIGHT = 2 * MARGIN + LINES * LINE + 3 * GAP };

enum { LABEL_COLOR = 0xB8C2D0, VALUE_COLOR = 0xFFFFFF };

static const uint8_t backing[4] = {11, 14, 20, 224}, bar_color[4] = {250, 170, 80, 255};

static const char *const phase_names[PHASE_COUNT] = {"Input",     "Update",    "Animation",
                                                     "Collision", "Particles", "Queued",
                                                     "Settle",    "Draw",      "Present"};

void stats_panel_release(StatsPanel *panel) {
    arena_release(&panel->arena);
    *panel = (StatsPanel){0};
}

void stats_panel_add_frame(StatsPanel *panel, const FrameTimes *times) {
    panel->sum.whole += times->whole;
    for (int i = 0; i < PHASE_COUNT; i++) panel->sum.phases[i] += times->phases[i];
    panel->longest = fmax(panel->longest, times->whole);
    panel->frames++;
}

static bool make_page(StatsPanel *panel, int32_t scale, DioError *error) {
    arena_release(&panel->arena);
    panel->scale = 0;
    Page *page = &panel->page;
    *page = (Page){NULL, WIDTH * scale, HEIGHT * scale};
    page->pixels = arena_alloc(&panel->arena, (size_t)page->width * (size_t)page->height, 4);
    if (!page->pixels) return error_no_memory(error);
    if (!lettering_init(&panel->lettering, EM * (uint32_t)scale, &panel->arena, error))
        return false;
    panel->scale = scale;
    return true;
}

static void fill(const StatsPanel *panel, int32_t left, int32_t top, int32_t width, int32_t height,
                 const uint8_t color[4]) {
    int32_t scale = panel->scale;
    for (int32_t y = top * scale; y < (top + height) * scale; y++) {
        uint8_t *row = panel->page.pixels + (size_t)y * (size_t)panel->page.width * 4;
        for (int32_t x = left * scale; x < (left + width) * scale; x++)
            memcpy(row + (size_t)x * 4, color, 4);
    }
}

typedef struct Pen {
    const StatsPanel *panel;
    int32_t top; // of the next line
} Pen;

static void write_line(Pen *pen, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);
static void write_line(Pen *pen, const char *label, const char *format, ...) {
    char value[48];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(value, sizeof value, format, arguments);
    va_end(arguments);
    const StatsPanel *panel = pen->panel;
    const Lettering *lettering = &panel->lettering;
    int32_t baseline = (pen->top + EM - 1) * panel->scale, margin = MARGIN * panel->scale;
    lettering_write(lettering, panel->page, margin, baseline, label, LABEL_COLOR);
    lettering_write(lettering, panel->page,
                    panel->page.width - margin - lettering_width(lettering, value), baseline, value,
                    VALUE_COLOR);
    pen->top += LINE;
}

static void write_times(Pen *pen) {
    const StatsPanel *panel = pen->panel;
    double whole = fmax(panel->sum.whole, 1e-9), to_mean_ms = 1000.0 / panel->frames;
    write_line(pen, "Frame", "%.0f fps   %.2f ms", panel->frames / whole, whole * to_mean_ms);
    write_line(pen, "Longest", "%.2f ms", panel->longest * 1000);
    pen->top += GAP;
    for (int i = 0; i < PHASE_COUNT; i++) {
        double seconds = panel->sum.phases[i];
        fill(panel, BAR_LEFT, pen->top + 4, (int32_t)lround(BAR_WIDTH * fmin(seconds / whole, 1)),
             LINE - 8, bar_color);
        write_line(pen, phase_names[i], "%.2f ms", seconds * to_mean_ms);
    }
}

static void write_bytes(Pen *pen, const char *label, int64_t bytes) {
    write_line(pen, label, "%.1f MiB", (double)bytes / (1 << 20));
}

bool stats_panel_paint(StatsPanel *panel, int32_t scale, const DioStats *counts,
                       const DioMemoryStats *memory, DioError *error) {
    if (scale != panel->scale && !make_page(panel, scale, error)) return false;
    fill(panel, 0, 0, WIDTH, HEIGHT, backing);
    Pen pen = {panel, MARGIN};
    write_times(&pen);
    pen.top += GAP;
    write_line(&pen, "Draws", "%lld", (long long)counts->draw_calls);
    write_line(&pen, "Triangles", "%lld", (long long)counts->triangles);
    write_line(&pen, "Quads", "%lld", (long long)counts->quads);
    write_line(&pen, "Particles", "%lld", (long long)counts->particles);
    pen.top += GAP;
    write_bytes(&pen, "Assets", memory->asset_bytes);
    write_bytes(&pen, "GPU", memory->gpu_bytes);
    write_bytes(&pen, "Process", memory->process_bytes);
    panel->sum = (FrameTimes){0};
    panel->longest = 0;
    panel->frames = 0;
    return true;
}
