// Lights and tone mapping, on pixels whose values follow from docs/drawing.md.
#include "render/shading.h"
#include "support/world.h"

// From the centre of world_pixel(x, y) to a point.
static DioVec3 towards(double x, double y, DioVec3 point) {
    return vec3_sub(point, (DioVec3){(float)x + 0.0625f, (float)y + 0.0625f, 0});
}

static double lamp_at(double x, double y, DioVec3 lamp, double range) {
    DioVec3 to_lamp = towards(x, y, lamp);
    return pow(fmax(1 - vec3_length(to_lamp) / range, 0), 2) * shade_matte(FRONT, to_lamp);
}

static void set_option(DioApp *app, DioNode light, const char *name, const char *text) {
    DioLightOptions options = dio_light_options();
    assert_true(dio_light_get_options(app, light, &options, NULL));
    assert_true(dio_options_set(&options, name, text, NULL));
    assert_true(dio_light_set_options(app, light, &options, NULL));
}

WORLD_TEST(a_sun_of_1_shows_white_matte_at_about_full_brightness) {
    world_spawn(world, square_file(4, MATTE));
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, FRONT);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0.96 + 0.04 / 4);
}

WORLD_TEST(materials_follow_the_gltf_model_at_every_angle) {
    const double materials[][2] = {{0, 1}, {0, 0.4}, {1, 0.5}, {0.5, 0.7}};
    DioNode sun = world_add_light(world, DIO_LIGHT_DIRECTIONAL, 0.2f, FRONT);
    for (int m = 0; m < 4; m++) {
        double metallic = materials[m][0], roughness = materials[m][1];
        char json[160];
        text_format(json, sizeof json,
                    "'pbrMetallicRoughness':{'baseColorFactor':[0.9,0.5,0.1,1],'metallicFactor':%f,"
                    "'roughnessFactor':%f}",
                    metallic, roughness);
        DioNode model = world_spawn(world, square_file(4, json));
        DioQuat tilt = dio_quat_from_axis_angle((DioVec3){1, 0, 0}, 0.2f * (float)m);
        DioVec3 n = dio_quat_rotate(tilt, FRONT);
        dio_node_set_rotation(app, model, tilt);
        for (int degrees = 0; degrees <= 100; degrees += 20) {
            DioVec3 l = {sinf((float)degrees * PI / 180), 0, cosf((float)degrees * PI / 180)};
            dio_node_set_position(app, sun, l);
            dio_node_look_at(app, sun, (DioVec3){0});
            world_draw(world);
            assert_linear(world_pixel(world, 0, 0), 0.2 * shade(0.9, metallic, roughness, n, l),
                          0.2 * shade(0.5, metallic, roughness, n, l),
                          0.2 * shade(0.1, metallic, roughness, n, l));
        }
        dio_node_destroy(app, model);
    }
}

WORLD_TEST(a_point_light_fades_to_nothing_at_its_range) {
    world_spawn(world, square_file(4, MATTE));
    DioVec3 at = {0.5f, -0.5f, 1};
    DioNode lamp = world_add_light(world, DIO_LIGHT_POINT, 2, at);
    set_option(app, lamp, "range", "3");
    set_option(app, lamp, "color", "#FF8000");
    world_draw(world);
    for (int step = 0; step < 8; step++) {
        double x = step / 2.0, white = 2 * lamp_at(x, 0, at, 3);
        assert_linear(world_pixel(world, x, 0), white, white * srgb_to_linear(128 / 255.0), 0);
    }
}

WORLD_TEST(a_spot_light_eases_from_its_inner_to_its_outer_angle) {
    world_spawn(world, square_file(4, MATTE));
    DioVec3 at = {0, 0, 3};
    DioNode spot = world_add_light(world, DIO_LIGHT_SPOT, 1.5f, at);
    set_option(app, spot, "inner_angle", "0.3");
    set_option(app, spot, "outer_angle", "0.7");
    world_draw(world);
    for (int step = 0; step < 14; step++) {
        double x = step / 4.0, cosine = vec3_normalize(towards(x, 0, at), FRONT).z;
        double t = fmin(fmax((cosine - cos(0.7)) / (cos(0.3) - cos(0.7)), 0), 1);
        assert_grey(world_pixel(world, x, 0), 1.5 * lamp_at(x, 0, at, 10) * t * t * (3 - 2 * t));
    }
}

WORLD_TEST(ambient_light_goes_from_ground_to_sky) {
    DioNode model = world_spawn(world, square_file(4, MATTE));
    DioNode ambient = world_add_light(world, DIO_LIGHT_AMBIENT, 0.8f, FRONT);
    set_option(app, ambient, "color", "blue");
    set_option(app, ambient, "ground_color", "red");
    for (int step = -2; step <= 2; step++) {
        dio_node_set_rotation(app, model,
                              dio_quat_from_axis_angle((DioVec3){-1, 0, 0}, 0.5f * (float)step));
        world_draw(world);
        double up = 0.5 + 0.5 * sin(0.5 * step);
        assert_linear(world_pixel(world, 0, 0), 0.8 * (1 - up), 0, 0.8 * up);
    }
}

WORLD_TEST(metal_reflects_the_ambient_light) {
    world_spawn(
        world,
        square_file(
            4, "'pbrMetallicRoughness':{'baseColorFactor':[1,0.6,0.2,1],'roughnessFactor':0.1}"));
    world_add_light(world, DIO_LIGHT_AMBIENT, 0.5f, FRONT);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.5, 0.3, 0.1);
}

WORLD_TEST(tone_mapping_is_khronos_pbr_neutral) {
    const double colors[][3] = {
        {0.03, 0.05, 0.1}, {0.2, 0.4, 0.7}, {0.9, 0.5, 0.1}, {8, 2, 0.4}, {1, 1, 1}};
    dio_app_set_tone_mapping(app, true);
    for (int i = 0; i < 5; i++) {
        double c[3] = {colors[i][0], colors[i][1], colors[i][2]};
        char json[200];
        text_format(json, sizeof json,
                    "'emissiveFactor':[%f,%f,%f],'extensions':{'KHR_materials_emissive_strength':{'"
                    "emissiveStrength':10}}",
                    c[0] / 10, c[1] / 10, c[2] / 10);
        DioNode model = world_spawn(world, square_file(4, json));
        world_draw(world);
        tone_map(c);
        assert_linear(world_pixel(world, 0, 0), c[0], c[1], c[2]);
        dio_node_destroy(app, model);
    }
}

WORLD_TEST(the_default_rig_lasts_until_there_is_a_light_or_it_is_turned_off) {
    world_spawn(world, square_file(4, MATTE));
    dio_app_set_default_lights(app, true);
    world_draw(world);
    const uint8_t *pixel = world_pixel(world, 0, 0);
    assert_true(pixel[0] > 200 && pixel[0] == pixel[1] && pixel[1] == pixel[2]);
    DioNode light = world_add_light(world, DIO_LIGHT_AMBIENT, 0.1f, FRONT);
    world_draw(world);
    assert_grey(pixel, 0.1);
    dio_node_destroy(app, light);
    dio_app_set_default_lights(app, false);
    world_draw(world);
    assert_grey(pixel, 0);
}

static DioAsset load_lit_square(DioApp *app, const char *light) {
    GltfBuilder b = {0};
    add_square(&b, 4);
    return load_file(dio_app_assets(app),
                     gltf_finish(&b,
                                 "'nodes':[{'mesh':0},{'name':'Lamp','translation':[0,0,1],'"
                                 "extensions':{'KHR_lights_punctual':{'light':0}}}],"
                                 "'meshes':[{'primitives':[" SQUARE "]}],'materials':[{" MATTE "}],"
                                 "'extensions':{'KHR_lights_punctual':{'lights':[{%s}]}}",
                                 light));
}

WORLD_TEST(imported_lights_get_intensity_1_and_a_fill_that_can_be_removed) {
    DioAsset asset =
        load_lit_square(app, "'type':'directional','intensity':1000,'color':[0.5,0.2,0]");
    DioNode model = dio_model_spawn(app, asset, NULL, NULL);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.3 + 0.5 * 0.97, 0.3 + 0.2 * 0.97, 0.3);
    dio_node_destroy(app, dio_node_find(app, model, "Ambient"));
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.5 * 0.97, 0.2 * 0.97, 0);
    dio_node_destroy(app, model);

    DioModelOptions options = dio_model_options();
    options.light_intensity_scale = 0.0005f;
    model = dio_model_spawn(app, asset, &options, NULL);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.3 + 0.25 * 0.97, 0.3 + 0.1 * 0.97, 0.3);
    dio_node_destroy(app, model);

    options.lights = false;
    dio_model_spawn(app, asset, &options, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0);
}

WORLD_TEST(a_lamp_without_a_range_gets_one_from_its_candela) {
    const struct {
        const char *json;
        double range;
    } lamps[] = {{"'type':'point','intensity':2500", 5},
                 {"'type':'point','intensity':1", 3},
                 {"'type':'point','intensity':1e6", 30},
                 {"'type':'point','intensity':1e6,'range':2", 2}};
    for (int i = 0; i < 4; i++) {
        DioNode model = dio_model_spawn(app, load_lit_square(app, lamps[i].json), NULL, NULL);
        world_draw(world);
        assert_grey(world_pixel(world, 1, 0), 0.3 + lamp_at(1, 0, FRONT, lamps[i].range));
        dio_node_destroy(app, model);
    }
}

WORLD_TEST(ranges_scale_with_the_model_and_fills_do_not_add_up) {
    DioModelOptions options = dio_model_options();
    options.scale = 2;
    DioAsset asset = load_lit_square(app, "'type':'point','range':2");
    dio_model_spawn(app, asset, &options, NULL);
    dio_node_set_position(app, dio_model_spawn(app, asset, NULL, NULL), (DioVec3){50, 0, 0});
    assert_int_equal(world_draw(world)->lights, 1);
    assert_grey(world_pixel(world, 1, 0), 0.3 + lamp_at(1, 0, (DioVec3){0, 0, 2}, 4));
}

WORLD_TEST(hidden_lights_and_those_on_other_layers_give_none) {
    world_spawn(world, square_file(4, MATTE));
    dio_node_set_visible(app, world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, FRONT), false);
    dio_node_set_visibility_layer(app, world_add_light(world, DIO_LIGHT_AMBIENT, 0.5f, FRONT), 3);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0.5);
    DioCameraOptions lens = dio_camera_options();
    dio_camera_get_options(app, world->camera, &lens, NULL);
    lens.cull_mask = 1;
    dio_camera_set_options(app, world->camera, &lens, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0);
}

WORLD_TEST(a_thousand_lamps_on_one_pixel_all_shine) {
    world_spawn(world, square_file(4, MATTE));
    for (int i = 0; i < 1000; i++) world_add_light(world, DIO_LIGHT_POINT, 0.001f, FRONT);
    assert_int_equal(world_draw(world)->lights, 1000);
    assert_grey(world_pixel(world, 0, 0), lamp_at(0, 0, FRONT, 10));
    assert_string_equal(world->log, "");
}

// A slanting wall, so that the lamps are in many slices of depth and in many cells.
WORLD_TEST(hundreds_of_lamps_each_light_all_that_they_reach) {
    enum { COUNT = 400, SIDE = 200 };
    static uint8_t pixels[SIDE][SIDE][4];
    static DioVec3 places[COUNT];
    assert_true(dio_input_send(
        app, &(DioInputEvent){.type = DIO_INPUT_RESIZE, .width = SIDE, .height = SIDE}, NULL));
    dio_app_step(app, 0);
    DioNode wall = world_spawn(world, square_file(99, MATTE));
    dio_node_set_rotation(app, wall, dio_quat_from_axis_angle((DioVec3){0, 1, 0}, PI / 4));
    DioVec3 normal = {sqrtf(0.5f), 0, sqrtf(0.5f)};
    DioRandom random = dio_random_seed(1, 0);
    for (int i = 0; i < COUNT; i++) {
        DioLightOptions options = dio_light_options();
        options.range = 1;
        options.outer_angle = 0.6f;
        float x = dio_random_float(&random, -5, 7);
        places[i] = (DioVec3){x + 0.5f, dio_random_float(&random, -6, 6), -x};
        dio_node_set_position(
            app, dio_light_create(app, i % 4 ? DIO_LIGHT_POINT : DIO_LIGHT_SPOT, &options, NULL),
            places[i]);
    }
    for (int perspective = 0; perspective < 2; perspective++) {
        assert_true(dio_app_read_pixels(app, (uint8_t *)pixels, sizeof pixels, NULL));
        for (int at = 0; at < SIDE * SIDE; at += 7) {
            int column = at % SIDE, row = at / SIDE;
            float x = ((float)column + 0.5f) * 8 / SIDE - 4, y = 4 - ((float)row + 0.5f) * 8 / SIDE;
            float farther = perspective ? 10 / (10 - x) : 1;
            DioVec3 point = {x * farther, y * farther, -x * farther};
            double sum = 0;
            for (int i = 0; i < COUNT; i++) {
                DioVec3 to_light = vec3_sub(places[i], point);
                double away = vec3_length(to_light);
                if (away >= 1) continue;
                double edge = i % 4 ? 1 : fmax((to_light.z / away - cos(0.6)) / (1 - cos(0.6)), 0);
                sum +=
                    pow(1 - away, 2) * edge * edge * (3 - 2 * edge) * shade_matte(normal, to_light);
            }
            // Shading is worked out as seen from the front, which in perspective is a little off.
            assert_near(srgb_to_linear(pixels[row][column][0] / 255.0), fmin(sum, 1),
                        0.002 + 0.03 * sum);
        }
        DioCameraOptions lens = dio_camera_options();
        lens.field_of_view = 2 * atanf(0.4f);
        dio_camera_set_options(app, world->camera, &lens, NULL);
    }
}

WORLD_TEST(past_32_suns_one_warning_says_so) {
    world_spawn(world, square_file(4, MATTE));
    for (int i = 0; i < 40; i++) world_add_light(world, DIO_LIGHT_DIRECTIONAL, 0.01f, FRONT);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0.32 * 0.97);
    assert_contains(world->log, "40 directional lights, and only 32 shine");
    world->log[0] = '\0';
    world_draw(world);
    assert_string_equal(world->log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_sun_of_1_shows_white_matte_at_about_full_brightness),
        world_test(materials_follow_the_gltf_model_at_every_angle),
        world_test(a_point_light_fades_to_nothing_at_its_range),
        world_test(a_spot_light_eases_from_its_inner_to_its_outer_angle),
        world_test(ambient_light_goes_from_ground_to_sky),
        world_test(metal_reflects_the_ambient_light),
        world_test(tone_mapping_is_khronos_pbr_neutral),
        world_test(the_default_rig_lasts_until_there_is_a_light_or_it_is_turned_off),
        world_test(imported_lights_get_intensity_1_and_a_fill_that_can_be_removed),
        world_test(a_lamp_without_a_range_gets_one_from_its_candela),
        world_test(ranges_scale_with_the_model_and_fills_do_not_add_up),
        world_test(hidden_lights_and_those_on_other_layers_give_none),
        world_test(a_thousand_lamps_on_one_pixel_all_shine),
        world_test(hundreds_of_lamps_each_light_all_that_they_reach),
        world_test(past_32_suns_one_warning_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
