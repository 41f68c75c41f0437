// A forest with no files: hills from arrays, thousands of trees and rocks as instanced sets, a few
// solids, and blob shadows that fall away from the sun. With a path, it writes a picture there.
#include <diorama/diorama.h>

#include <math.h>

enum { SIDE = 121 }; // of the ground, in vertices 2 m apart

// Level in the clearing, and hilly beyond it.
static float height_at(float x, float z) {
    float wildness = fminf(fmaxf(hypotf(x, z) - 24, 0) / 50, 1);
    return wildness * wildness * (11 + 6 * sinf(x / 17) * cosf(z / 21));
}

static void add_ground(DioApp *app) {
    static DioVec3 positions[SIDE * SIDE];
    static uint32_t indices[(SIDE - 1) * (SIDE - 1) * 6];
    DioMeshArrays arrays = {
        .vertex_count = SIDE * SIDE, .positions = positions, .indices = indices};
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        float x = 2 * (float)column - (SIDE - 1), z = 2 * (float)row - (SIDE - 1);
        positions[i] = (DioVec3){x, height_at(x, z), z};
        if (column == SIDE - 1 || row == SIDE - 1) continue;
        const uint32_t corners[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        for (int c = 0; c < 6; c++) indices[arrays.index_count++] = corners[c];
    }
    DioMeshOptions grass = dio_mesh_options();
    grass.tint = dio_color_from_hex(0x9CBF62);
    grass.roughness = 1;
    grass.smooth = true;
    DioBlobOptions none = dio_blob_options();
    none.cast_ground_shadow = DIO_BLOB_OFF;
    dio_blob_set_options(app, dio_mesh_spawn(app, &arrays, &grass, NULL), &none, NULL);
}

typedef struct Planting {
    float clearing; // nothing is nearer to the middle
    float lift;     // of the solid's centre over the ground
} Planting;

static bool plant(DioApp *app, DioInstance *instance, void *user) {
    (void)app;
    const Planting *planting = user;
    DioVec3 *at = &instance->position;
    at->y = height_at(at->x, at->z) + planting->lift * instance->scale.y;
    return hypotf(at->x, at->z) > planting->clearing && (at->z < 0 || fabsf(at->x) > 12);
}

// Sets with one seed get the same places and sizes, which puts each crown on a trunk.
static DioNode scatter(DioApp *app, DioAsset solid, int32_t seed, Planting planting, uint32_t tint,
                       uint32_t other_tint) {
    DioScatterOptions options = dio_scatter_options();
    options.seed = seed;
    options.min_scale = 0.6f;
    options.tint = dio_color_from_hex(tint);
    options.other_tint = dio_color_from_hex(other_tint);
    options.place = plant;
    options.user = &planting;
    DioNode set = dio_instances_spawn(app, solid, NULL, NULL);
    dio_instances_scatter(app, set, 4000, (DioBounds){{-118, 0, -118}, {118, 0, 118}}, &options,
                          NULL);
    return set;
}

static void add_forest(DioApp *app) {
    DioAssets *assets = dio_app_assets(app);
    DioMeshOptions coarse = dio_mesh_options();
    coarse.segments = 8;
    DioAsset trunk = dio_mesh_create_cylinder(assets, 0.22f, 1.4f, &coarse, NULL);
    DioAsset crown = dio_mesh_create_cone(assets, 1.4f, 4, &coarse, NULL);
    DioAsset rock = dio_mesh_create_sphere(assets, 0.35f, &coarse, NULL);
    scatter(app, trunk, 1, (Planting){9, 0.7f}, 0x7A5638, 0x5E4028);
    DioNode crowns = scatter(app, crown, 1, (Planting){9, 3.2f}, 0x2F7048, 0x7FA23E);
    scatter(app, rock, 2, (Planting){6, 0.35f}, 0x8D9096, 0xB8B4AA);

    // Without a ground, a crown's blob would lie at its own base, in the air.
    DioBlobOptions blobs = dio_blob_options();
    blobs.shadow_ground_y = 0;
    blobs.shadow_light = "Sun";
    blobs.shadow_offset = 0.5f;
    blobs.shadow_stretch = 1.4f;
    blobs.shadow_opacity = 0.9f;
    blobs.shadow_scale = 1.3f;
    dio_blob_set_options(app, crowns, &blobs, NULL);
}

static void bounce(DioApp *app, DioNode ball, float seconds, void *user) {
    (void)seconds, (void)user;
    float height = 1.4f * fabsf(cosf(2.5f * (float)dio_app_time(app)));
    dio_node_set_position(app, ball, (DioVec3){0, 0.7f + height, 1});
}

static void add_solids(DioApp *app) {
    dio_mesh_spawn_box(app, (DioVec3){-4.6f, 0.7f, 0}, (DioVec3){1.4f, 1.4f, 1.4f},
                       dio_color_from_hex(0xD9603B), NULL);
    dio_mesh_spawn_cylinder(app, (DioVec3){-2.3f, 0.8f, -1}, 0.6f, 1.6f,
                            dio_color_from_hex(0xE8C547), NULL);
    dio_mesh_spawn_capsule(app, (DioVec3){2.3f, 1, -1}, 0.55f, 2, dio_color_from_hex(0x4F8FD6),
                           NULL);
    dio_mesh_spawn_cone(app, (DioVec3){4.6f, 0.8f, 0}, 0.7f, 1.6f, dio_color_from_hex(0xB067C9),
                        NULL);
    DioNode ball =
        dio_mesh_spawn_sphere(app, (DioVec3){0}, 0.7f, dio_color_from_hex(0xF4F1EA), NULL);
    dio_node_on_update(app, ball, bounce, NULL, NULL);

    DioBlobOptions blobs = dio_blob_options();
    blobs.shadow_opacity = 0.8f;
    blobs.shadow_scale = 1.7f;
    dio_blob_set_defaults(app, dio_app_world(app), &blobs, NULL);
    blobs.shadow_ground_y = 0; // so that the ball's stays down, and shrinks as it rises
    dio_blob_set_options(app, ball, &blobs, NULL);
}

static void add_daylight(DioApp *app) {
    DioNode sun = dio_light_create(app, DIO_LIGHT_DIRECTIONAL, NULL, NULL);
    dio_node_set_name(app, sun, "Sun", NULL);
    dio_node_look_at(app, sun, (DioVec3){1, -1.2f, -0.5f});
    DioLightOptions fill = dio_light_options();
    fill.color = dio_color_from_hex(0xCFE0FF);
    fill.intensity = 0.4f;
    dio_light_create(app, DIO_LIGHT_AMBIENT, &fill, NULL);

    DioNode camera = dio_camera_create(app, NULL, NULL);
    dio_node_set_position(app, camera, (DioVec3){0, 4.5f, 13});
    dio_node_look_at(app, camera, (DioVec3){0, 3, 0});
    dio_camera_set_sky(app, camera, NULL, NULL);
    DioFogOptions fog = dio_fog_options();
    fog.near_distance = 25;
    fog.far_distance = 220;
    dio_camera_set_fog(app, camera, &fog, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    DioApp *app = dio_app_create("Forest", &options, NULL);
    if (!app) return 1;
    add_daylight(app);
    add_ground(app);
    add_forest(app);
    add_solids(app);
    bool done = true;
    if (options.headless)
        done = dio_app_step(app, 0.2f) && dio_app_screenshot(app, argv[1], NULL);
    else
        dio_app_run(app);
    dio_app_destroy(app);
    return done ? 0 : 1;
}
