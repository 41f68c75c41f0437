#include "grid.h"

#include "../vectors.h"

#include <stdio.h>

// A line fades as its neighbours crowd it, and everything does towards the plane's edge.
static const char source[] =
    "uniform float spacing;\n"
    "vec2 lines(vec2 cells) {\n"
    "    vec2 pixel = fwidth(cells);\n"
    "    vec2 near = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / pixel, 1.0);\n"
    "    return near * (1.0 - smoothstep(0.08, 0.35, max(pixel.x, pixel.y)));\n"
    "}\n"
    "void surface(inout Surface s) {\n"
    "    vec2 at = s.position.xz, fine = lines(at / spacing), bold = lines(at / spacing * 0.1);\n"
    "    vec2 axes = 1.0 - min(abs(at) / (1.5 * fwidth(at)), 1.0);\n"
    "    s.color = mix(mix(vec3(0.6), vec3(0.1, 0.3, 1.0), axes.x), vec3(0.9, 0.1, 0.1), axes.y);\n"
    "    s.alpha = max(max(0.1 * max(fine.x, fine.y), 0.25 * max(bold.x, bold.y)),\n"
    "                  0.7 * max(axes.x, axes.y));\n"
    "    s.alpha *= 1.0 - smoothstep(0.1, 0.5, length(s.uv - 0.5));\n"
    "}\n";

static bool make(Grid *grid, Studio *studio, DioError *error) {
    DioApp *app = studio->app;
    DioMaterialOptions options = dio_material_options();
    options.alpha = DIO_MATERIAL_BLEND;
    options.unlit = options.double_sided = true;
    options.reach = 1e9f; // it is never culled, so its share of the counts is known
    grid->material = dio_material_create(app, "the grid", source, &options, error);
    if (grid->material.id == 0) return false;
    grid->node =
        dio_mesh_spawn_plane(app, vector(0, 0, 0), (DioVec2){1, 1}, (DioColor){1, 1, 1, 1}, error);
    return grid->node.id != 0 && dio_node_set_material(app, grid->node, grid->material, error) &&
           dio_node_set_cast_sun_shadow(app, grid->node, false, error);
}

bool grid_show(Grid *grid, Studio *studio, DioError *error) {
    if (grid->node.id == 0 && !make(grid, studio, error)) {
        grid_hide(grid, studio);
        return false;
    }
    const Viewpoint *viewpoint = studio->view.viewpoint;
    DioVec3 target = viewpoint->target;
    float reach = fmaxf(viewpoint->distance, fabsf(target.y));
    grid->step = powf(10, floorf(log10f(reach / 3)));
    // Just under a floor that lies at 0.
    dio_node_set_position(studio->app, grid->node, vector(target.x, -reach / 1000, target.z));
    dio_node_set_scale(studio->app, grid->node, vector(reach * 4, 1, reach * 4));
    return dio_material_set_float(studio->app, grid->material, "spacing", grid->step, error);
}

void grid_hide(Grid *grid, Studio *studio) {
    if (grid->node.id != 0) dio_node_destroy(studio->app, grid->node);
    if (grid->material.id != 0) dio_material_destroy(studio->app, grid->material);
    *grid = (Grid){0};
}

void write_length(char *text, size_t capacity, float metres) {
    static const struct {
        float metres;
        const char *name;
    } units[] = {{1000, "km"}, {1, "m"}, {0.01f, "cm"}, {0.001f, "mm"}};
    size_t unit = metres > 0 ? 0 : 1;
    while (unit < 3 && metres > 0 && metres < units[unit].metres * 0.9995f) unit++;
    snprintf(text, capacity, "%.3g %s", (double)(metres / units[unit].metres), units[unit].name);
}
