#include "overlays.h"

#include "../vectors.h"

#include <stdlib.h>

enum { MEASURED_NORMALS = 1, MEASURED_BONES = 2, MEASURED_BOX = 4 };

static bool is_due(Overlays *overlays, bool is_on, unsigned what) {
    if (!is_on || (overlays->measured & what)) return false;
    overlays->measured |= what;
    return true;
}

static bool measure_normals(Overlays *overlays, const Document *document, DioError *error) {
    if (!overlays->rays) overlays->rays = malloc(MOST_NORMALS * sizeof *overlays->rays);
    if (!overlays->rays) return fail_for_memory(error);
    overlays->ray_count = dio_node_normals(document->studio->app, document->root, overlays->rays,
                                           MOST_NORMALS, error);
    return overlays->ray_count >= 0;
}

static bool measure_bones(Overlays *overlays, const Document *document, DioError *error) {
    if (!overlays->bones) overlays->bones = malloc(MOST_BONES * sizeof *overlays->bones);
    if (!overlays->bones) return fail_for_memory(error);
    overlays->bone_count =
        dio_node_bones(document->studio->app, document->root, overlays->bones, MOST_BONES);
    return true;
}

static void extend_box(Overlays *overlays, DioBounds more) {
    DioBounds box = overlays->has_box ? overlays->box : more;
    overlays->box = (DioBounds){least_of(box.min, more.min), most_of(box.max, more.max)};
    overlays->has_box = true;
}

static void measure_box(Overlays *overlays, const Document *document) {
    DioApp *app = document->studio->app;
    DioBounds box;
    overlays->has_box = false;
    if (dio_node_bounds(app, document->root, &box)) extend_box(overlays, box);
    for (DioNode child = dio_node_first_child(app, document->root); child.id != 0;
         child = dio_node_next_sibling(app, child)) {
        if (dio_effect_bounds(app, child, &box)) extend_box(overlays, box);
    }
}

void overlays_update(Overlays *overlays, Document *document) {
    Studio *studio = document->studio;
    DioError error;
    if (document->root.id == 0) return;
    if (!overlays->is_still) overlays->measured = 0;
    overlays->is_still = false;

    const Viewpoint *viewpoint = &document->viewpoint;
    if (overlays->hides_grid || viewpoint->is_2d || !viewpoint->is_set ||
        document->fault.code != DIO_OK) {
        grid_hide(&overlays->grid, studio);
    } else if (!studio_check(studio, grid_show(&overlays->grid, studio, &error), &error)) {
        overlays->hides_grid = true;
    }
    dio_node_set_wireframe(studio->app, document->root, overlays->wireframe);
    if (is_due(overlays, overlays->normals, MEASURED_NORMALS))
        overlays->normals =
            studio_check(studio, measure_normals(overlays, document, &error), &error);
    if (is_due(overlays, overlays->skeleton, MEASURED_BONES))
        overlays->skeleton =
            studio_check(studio, measure_bones(overlays, document, &error), &error);
    if (is_due(overlays, overlays->bounds, MEASURED_BOX)) measure_box(overlays, document);
}

void overlays_hide(Overlays *overlays, Document *document) {
    grid_hide(&overlays->grid, document->studio);
    free(overlays->rays);
    free(overlays->bones);
    *overlays = (Overlays){.hides_grid = overlays->hides_grid,
                           .wireframe = overlays->wireframe,
                           .normals = overlays->normals,
                           .skeleton = overlays->skeleton,
                           .bounds = overlays->bounds};
}

Counts overlays_count_drawn(const Overlays *overlays, const Document *document) {
    const DioStats *stats = dio_app_stats(document->studio->app);
    if (overlays->grid.node.id == 0 || stats->mesh_draw_calls == 0)
        return (Counts){stats->triangles, stats->mesh_draw_calls};
    return (Counts){stats->triangles - GRID_TRIANGLES, stats->mesh_draw_calls - GRID_DRAWS};
}
