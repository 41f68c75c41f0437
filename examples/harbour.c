// The island at sea, late in the day: a sky, fog, the sun's shadows, bloom, a ring of lamps and
// water with a custom material. Drag to look round. Given a path, it writes a PNG and opens no
// window.
#include <diorama/diorama.h>

#include <math.h>

static const char water[] =
    "uniform vec3 deep, shallow, sky;\n"
    "float swell(vec2 at, float time) {\n"
    "    at += 0.6 * sin(at.yx * 0.7 + time * 0.4);\n"
    "    return sin(at.x * 1.3 + time) + sin(at.y * 1.9 + at.x * 0.6 - time * 1.3)\n"
    "           + 0.4 * sin(at.x * 4.1 - at.y * 3.3 + time * 2.0);\n"
    "}\n"
    "void surface(inout Surface s) {\n"
    "    vec2 at = s.position.xz;\n"
    "    float height = swell(at, s.time), calm = 0.35 / (1.0 + 0.05 * length(at));\n"
    "    s.normal.x += (height - swell(at + vec2(0.1, 0.0), s.time)) * calm;\n"
    "    s.normal.z += (height - swell(at + vec2(0.0, 0.1), s.time)) * calm;\n"
    "    s.color = mix(shallow, deep, smoothstep(5.0, 14.0, length(at) + 0.4 * height));\n"
    "    s.emissive = sky * pow(1.0 - dot(normalize(s.normal), s.to_eye), 5.0);\n"
    "    s.roughness = 0.25;\n"
    "}\n";

static void add_sea(DioApp *app) {
    DioNode sea = dio_mesh_spawn_plane(app, (DioVec3){0, -1.2f, 0}, (DioVec2){400, 400},
                                       (DioColor){1, 1, 1, 1}, NULL);
    DioMaterial material = dio_material_create(app, "water", water, NULL, NULL);
    dio_material_set_color(app, material, "deep", dio_color_from_hex(0x17507A), NULL);
    dio_material_set_color(app, material, "shallow", dio_color_from_hex(0x38B0B0), NULL);
    dio_material_set_color(app, material, "sky", dio_color_from_hex(0xD8A088), NULL);
    dio_node_set_material(app, sea, material, NULL);
}

static void add_buoys(DioApp *app) {
    DioLightOptions lamp = dio_light_options();
    lamp.color = dio_color_from_hex(0xFFB060);
    lamp.intensity = 3;
    lamp.range = 2.5f;
    for (int i = 0; i < 40; i++) {
        float angle = (float)i * 2.4f, away = 9 + (float)i * 0.5f;
        DioVec3 at = {away * cosf(angle), -0.95f, away * sinf(angle)};
        DioNode buoy = dio_mesh_spawn_sphere(app, at, 0.14f, dio_color_from_hex(0xFFE0A0), NULL);
        dio_node_set_unlit(app, buoy, true, NULL);
        dio_node_set_parent(app, dio_light_create(app, DIO_LIGHT_POINT, &lamp, NULL), buoy, NULL);
    }
}

static void light_island(DioApp *app, DioNode island) {
    DioNode sun = dio_node_find(app, island, "Sun"), fill = dio_node_find(app, island, "Ambient");
    DioLightOptions options = dio_light_options();
    options.color = dio_color_from_hex(0xFFD0A0);
    options.intensity = 1.3f;
    options.cast_shadows = true;
    options.shadow_size = 2048;
    dio_light_set_options(app, sun, &options, NULL);
    dio_node_set_position(app, sun, (DioVec3){-9, 5, 5});
    dio_node_look_at(app, sun, (DioVec3){0, 0, 0});

    options = dio_light_options();
    options.color = dio_color_from_hex(0xA0B4FF);
    options.ground_color = dio_color_from_hex(0x806070);
    options.intensity = 0.45f;
    dio_light_set_options(app, fill, &options, NULL);
}

static void add_camera(DioApp *app) {
    DioNode camera = dio_camera_create(app, NULL, NULL);
    DioOrbitOptions orbit = dio_orbit_options();
    orbit.center.y = 1.2f;
    orbit.yaw = 0.5f;
    orbit.pitch = 0.26f;
    orbit.min_pitch = 0;
    orbit.distance = 16;
    dio_camera_orbit(app, camera, (DioNode){0}, &orbit, NULL);

    DioSkyOptions sky = dio_sky_options();
    sky.top = dio_color_from_hex(0x34508F);
    sky.horizon = dio_color_from_hex(0xE8B090);
    sky.bottom = dio_color_from_hex(0x506890);
    sky.sharpness = 9;
    dio_camera_set_sky(app, camera, &sky, NULL);
    DioFogOptions fog = dio_fog_options();
    fog.near_distance = 22;
    fog.far_distance = 120;
    dio_camera_set_fog(app, camera, &fog, NULL);
    dio_camera_set_bloom(app, camera, NULL, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    DioApp *app = dio_app_create("Harbour", &options, NULL);
    if (!app) return 1;
    DioNode island = dio_model_load(app, "art/island.glb", NULL, NULL);
    light_island(app, island);
    dio_clip_play(app, island, "Walk", NULL, NULL);
    add_sea(app);
    add_buoys(app);
    add_camera(app);
    bool done = island.id != 0;
    if (argc > 1) {
        done = done && dio_app_step(app, 0.3f) && dio_app_screenshot(app, argv[1], NULL);
    } else if (done) {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return done ? 0 : 1;
}
