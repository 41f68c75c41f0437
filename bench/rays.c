// Collision with a million triangles of hilly ground: building its hierarchy, and casting rays.
#include "bench.h"

#include <diorama/diorama.h>

#include <math.h>

enum { COLUMNS = 1000, ROWS = 500, RAYS = 100000 };

typedef struct Hills {
    DioApp *app;
    uint32_t rows;
    DioVec3 *positions;
    uint32_t *indices;
} Hills;

static void shape_hills(Hills *hills) {
    uint32_t *index = hills->indices;
    for (uint32_t row = 0, at = 0; row <= hills->rows; row++) {
        for (uint32_t column = 0; column <= COLUMNS; column++, at++) {
            float x = (float)column, z = (float)row;
            hills->positions[at] =
                (DioVec3){x, 12 * sinf(x / 31) * cosf(z / 23) + sinf(x / 2 + z / 3), z};
            if (row == hills->rows || column == COLUMNS) continue;
            uint32_t below = at + COLUMNS + 1,
                     cell[] = {at, below, at + 1, at + 1, below, below + 1};
            for (int i = 0; i < 6; i++) *index++ = cell[i];
        }
    }
}

static DioNode spawn_solid(Hills *hills, DioError *error) {
    DioMeshArrays arrays = {.vertex_count = (COLUMNS + 1) * ((int32_t)hills->rows + 1),
                            .positions = hills->positions,
                            .index_count = 6 * COLUMNS * (int32_t)hills->rows,
                            .indices = hills->indices};
    DioNode node = dio_mesh_spawn(hills->app, &arrays, NULL, error);
    bool solid =
        node.id && dio_body_attach_meshes_3d(hills->app, node, DIO_SOLID_ALL, NULL, error) > 0;
    return solid ? node : (DioNode){0};
}

static bool set_up_build(Run *run, const Settings *settings, DioError *error) {
    Hills *hills = run->state;
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 64;
    options.threads = settings->threads;
    hills->app = dio_app_create("rays", &options, error);
    size_t rows = hills->rows = (uint32_t)sized(settings, ROWS);
    hills->positions = ARENA_NEW(&run->arena, DioVec3, (COLUMNS + 1) * (rows + 1));
    hills->indices = ARENA_NEW(&run->arena, uint32_t, rows * COLUMNS * 6);
    if (!hills->positions || !hills->indices) return error_no_memory(error);
    shape_hills(hills);
    run->items = (int64_t)rows * COLUMNS * 2;
    return hills->app != NULL;
}

static bool build(Run *run, DioError *error) {
    Hills *hills = run->state;
    DioNode node = spawn_solid(hills, error);
    dio_node_destroy(hills->app, node);
    return node.id != 0;
}

// The size is that of the rays, and the hills stay.
static bool set_up_rays(Run *run, const Settings *settings, DioError *error) {
    if (!set_up_build(run, &(Settings){.threads = settings->threads, .size = 1}, error))
        return false;
    run->items = sized(settings, RAYS);
    return spawn_solid(run->state, error).id != 0;
}

static DioVec3 random_place(DioRandom *random, float height) {
    float x = dio_random_float(random, 0, COLUMNS);
    return (DioVec3){x, height, dio_random_float(random, 0, ROWS)};
}

// From anywhere above the hills to anywhere below them, so no ray is like the last.
static bool cast(Run *run, DioError *error) {
    DioRandom random = dio_random_seed(1, 0);
    for (int i = 0; i < run->items; i++) {
        DioVec3 from = random_place(&random, 40), to = random_place(&random, -14);
        DioHit3d hit;
        if (!dio_query_ray_3d(((Hills *)run->state)->app, from, to, NULL, &hit))
            return error_set(error, DIO_ERROR_INVALID, "ray %d went through the ground", i);
    }
    return true;
}

static void tear_down(Run *run) { dio_app_destroy(((Hills *)run->state)->app); }

const Case solids_case = {.name = "solids",
                          .item = "triangles",
                          .iterations = 5,
                          .state_size = sizeof(Hills),
                          .set_up = set_up_build,
                          .iterate = build,
                          .tear_down = tear_down};

const Case rays_case = {.name = "rays",
                        .item = "rays",
                        .iterations = 10,
                        .state_size = sizeof(Hills),
                        .set_up = set_up_rays,
                        .iterate = cast,
                        .tear_down = tear_down};
