// Fog, the sky and bloom.
#include "support/world.h"

#include "core/vector.h"
#include "render/shading.h"

#include <math.h>
#include <string.h>

static double distance_to(double x, double y, double depth) {
    return hypot(hypot(x + 1 / 16.0, y + 1 / 16.0), depth);
}

static void set_fog(World *world, const DioFogOptions *fog) {
    assert_true(dio_camera_set_fog(world->app, world->camera, fog, NULL));
    world_draw(world);
}

static DioFogOptions fog_between(float near, float far) {
    DioFogOptions fog = dio_fog_options();
    fog.near_distance = near;
    fog.far_distance = far;
    return fog;
}

static void use_perspective(World *world) {
    DioCameraOptions lens = dio_camera_options();
    lens.field_of_view = 2 * atanf(0.4f); // the same 8 metres, 10 away
    assert_true(dio_camera_set_options(world->app, world->camera, &lens, NULL));
}

WORLD_TEST(linear_fog_goes_by_radial_distance_from_near_to_far) {
    DioNode square = world_spawn(world, square_file(40, UNLIT));
    DioFogOptions fog = fog_between(8, 12);
    for (int perspective = 0; perspective < 2; perspective++) {
        set_fog(world, &fog);
        for (int at = 0; at < 4; at++)
            assert_grey(world_pixel(world, at, -at), (12 - distance_to(at, -at, 10)) / 4);
        use_perspective(world);
    }
    dio_node_set_position(app, square, (DioVec3){0, 0, 3});
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 1);
    dio_node_set_position(app, square, (DioVec3){0, 0, -3});
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0);
    fog.enabled = false;
    set_fog(world, &fog);
    assert_grey(world_pixel(world, 0, 0), 1);
}

WORLD_TEST(what_fog_hides_leaves_no_outline_on_an_orthographic_sky) {
    dio_camera_set_sky(app, world->camera, NULL, NULL);
    world_draw(world);
    double sky[3];
    for (int i = 0; i < 3; i++) sky[i] = srgb_to_linear(world_pixel(world, 1, 2)[i] / 255.0);
    dio_node_set_position(app, world_spawn(world, square_file(4, UNLIT)), (DioVec3){0, 0, -50});
    DioFogOptions fog = fog_between(1, 2);
    set_fog(world, &fog);
    assert_int_equal(dio_app_stats(app)->triangles, 2);
    assert_linear(world_pixel(world, 1, 2), sky[0], sky[1], sky[2]);
}

WORLD_TEST(exponential_fog_goes_by_its_density_and_covers_what_is_lit) {
    world_spawn(world, square_file(4, MATTE));
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, FRONT);
    DioFogOptions fog = dio_fog_options();
    fog.mode = DIO_FOG_EXPONENTIAL;
    for (int i = 1; i <= 3; i++) {
        fog.density = 0.05f * (float)i;
        set_fog(world, &fog);
        assert_grey(world_pixel(world, 3, 2),
                    0.97 * exp(-pow(fog.density * distance_to(3, 2, 10), 2)));
    }
}

WORLD_TEST(fog_has_the_backgrounds_colour_until_it_is_given_one) {
    world_spawn(world, square_file(2, MATTE));
    dio_app_set_tone_mapping(app, true);
    dio_app_set_background(app, (DioColor){0.2f, 0.4f, 0.9f, 1});
    DioFogOptions fog = fog_between(1, 2);
    set_fog(world, &fog);
    assert_linear(world_pixel(world, 0, 0), srgb_to_linear(0.2), srgb_to_linear(0.4),
                  srgb_to_linear(0.9));
    fog.color = (DioColor){1, 0.5f, 0, 1};
    set_fog(world, &fog);
    assert_linear(world_pixel(world, 0, 0), 1, srgb_to_linear(0.5), 0);
    assert_linear(world_pixel(world, 3, 3), srgb_to_linear(0.2), srgb_to_linear(0.4),
                  srgb_to_linear(0.9));
}

WORLD_TEST(fog_thins_with_height_from_its_base) {
    world_spawn(world, square_file(40, UNLIT));
    use_perspective(world);
    dio_node_set_position(app, world->camera, (DioVec3){0, 5, 10});
    DioFogOptions fog = dio_fog_options();
    fog.mode = DIO_FOG_EXPONENTIAL;
    fog.density = 0.1f;
    fog.height_falloff = 0.5f;
    for (int base = 3; base <= 5; base += 2) {
        fog.base_height = (float)base;
        set_fog(world, &fog);
        for (int y = -3; y <= 3; y++) {
            double thickness = 0;
            for (int i = 0; i < 1000; i++)
                thickness += exp(-0.5 * (5 + (y + 1 / 16.0) * (i + 0.5) / 1000 - base)) / 1000;
            assert_grey(world_pixel(world, 0, y),
                        exp(-pow(0.1 * thickness * distance_to(0, y, 10), 2)));
        }
    }
}

static void check_sky(const World *world, double x, double y, double sharpness) {
    double rise = (y + 1 / 16.0) / distance_to(x, y, 10), horizon = pow(1 - fabs(rise), sharpness);
    assert_linear(world_pixel(world, x, y), rise > 0 ? 1 - horizon : 0, horizon,
                  rise > 0 ? 0 : 1 - horizon);
}

WORLD_TEST(the_sky_is_a_gradient_behind_everything_and_fog_fades_into_it) {
    world_spawn(world, square_file(1, UNLIT));
    use_perspective(world);
    DioSkyOptions sky = dio_sky_options();
    sky.top = (DioColor){1, 0, 0, 1};
    sky.horizon = (DioColor){0, 1, 0, 1};
    sky.bottom = (DioColor){0, 0, 1, 1};
    for (int sharpness = 1; sharpness <= 9; sharpness += 8) {
        sky.sharpness = (float)sharpness;
        assert_true(dio_camera_set_sky(app, world->camera, &sky, NULL));
        world_draw(world);
        for (int y = -4; y < 4; y++) check_sky(world, 3, y, sharpness);
        assert_grey(world_pixel(world, 0, 0), 1);
    }
    DioFogOptions fog = fog_between(1, 2);
    set_fog(world, &fog);
    check_sky(world, 0, 0.5, 9);
    check_sky(world, 0, -0.75, 9);
}

// In white pixels.
static double all_light(const World *world) {
    double sum = 0;
    for (int y = 0; y < WORLD_PIXELS; y++) {
        for (int x = 0; x < WORLD_PIXELS; x++)
            sum += srgb_to_linear(world->pixels[y][x][0] / 255.0);
    }
    return sum;
}

static void set_bloom(World *world, float threshold, float intensity, float radius) {
    DioBloomOptions bloom = dio_bloom_options();
    bloom.threshold = threshold;
    bloom.intensity = intensity;
    bloom.radius = radius;
    assert_true(dio_camera_set_bloom(world->app, world->camera, &bloom, NULL));
    world_draw(world);
}

WORLD_TEST(bloom_spreads_what_is_over_the_threshold) {
    app = world_reopen(world, 4, 1);
    world_spawn(world,
                square_file(0.5f, UNLIT ",'pbrMetallicRoughness':{'baseColorFactor':[0.4,0,0,1]}"));
    set_bloom(world, 0.45f, 1, 0.1f);
    assert_near(all_light(world), 64 * 0.4, 0.5);
    // A quarter of the way from the threshold to white.
    set_bloom(world, 0.2f, 2, 0.1f);
    assert_near(all_light(world), 64 * (0.4 + 2 * 0.25), 3);
    assert_int_equal(world_pixel(world, 0.75, 0)[1], 0);
    int wide = world_pixel(world, 1.25, 0)[0];
    assert_near(world_pixel(world, -0.125, -1.375)[0], wide, 2);
    set_bloom(world, 0.2f, 1, 0.03f);
    assert_near(all_light(world), 64 * (0.4 + 0.25), 2);
    assert_true(wide > 10 && world_pixel(world, 1.25, 0)[0] < wide / 4);
}

WORLD_TEST(settings_are_read_back_and_bad_ones_explained) {
    DioError error;
    DioFogOptions fog = dio_fog_options();
    assert_true(dio_camera_get_fog(app, world->camera, &fog, NULL));
    assert_false(fog.enabled);
    assert_true(dio_camera_set_fog(app, world->camera, NULL, NULL));
    assert_true(dio_camera_get_fog(app, world->camera, &fog, NULL));
    assert_true(fog.enabled);
    fog = fog_between(5, 4);
    assert_false(dio_camera_set_fog(app, world->camera, &fog, &error));
    assert_contains(error.message, "must not exceed far_distance");
    assert_false(dio_camera_set_bloom(app, dio_camera_create_2d(app, NULL, NULL), NULL, &error));
    assert_contains(error.message, "a 3D camera");
}

WORLD_TEST(the_sun_is_a_disc_with_a_glow_that_ends_at_the_horizon) {
    use_perspective(world);
    DioSkyOptions sky = dio_sky_options();
    sky.top = sky.horizon = sky.bottom = (DioColor){0, 0, 0, 1};
    sky.sun_color = (DioColor){1, 1, 1, 1};
    sky.sun_direction = (DioVec3){2, 1, -20};
    assert_true(dio_camera_set_sky(app, world->camera, &sky, NULL));
    world_draw(world);
    assert_grey(world_pixel(world, 1, 0.5), 0);

    sky.sun_radius = 0.1f;
    assert_true(dio_camera_set_sky(app, world->camera, &sky, NULL));
    world_draw(world);
    assert_grey(world_pixel(world, 1, 0.125), 1);
    assert_grey(world_pixel(world, 1, -0.25), 0);
    DioVec3 aside = dio_vec3_normalize((DioVec3){-1 + 1 / 16.0f, 1 + 1 / 16.0f, -10});
    double chord = dio_vec3_distance(aside, dio_vec3_normalize(sky.sun_direction));
    assert_grey(world_pixel(world, -1, 1), 0.5 * pow(2 * sin(0.05) / chord, 2));
}

WORLD_TEST(a_camera_may_draw_fewer_rows_or_other_samples_than_the_app) {
    assert_true(dio_app_is_software_rendered(app) || !strstr(dio_app_renderer_name(app), "llvm"));
    DioNode square = world_spawn(world, square_file(1, UNLIT));
    dio_node_set_position(app, square, (DioVec3){0, 1, 0});
    DioCameraOptions lens = dio_camera_options();
    dio_camera_get_options(app, world->camera, &lens, NULL);
    lens.max_rows = 8; // a metre each
    assert_true(dio_camera_set_options(app, world->camera, &lens, NULL));
    world_draw(world);
    // Light falls evenly from the middle of the last row inside to that of the first outside.
    for (int eighths = -4; eighths < 4; eighths++)
        assert_grey(world_pixel(world, 0, 2 + eighths / 8.0), 0.5 - (eighths + 0.5) / 8);

    dio_node_set_position(app, square, (DioVec3){0, 1 + 1 / 16.0f - 1e-2f, 0});
    for (lens.max_rows = 1000, lens.samples = 1; lens.samples <= 4; lens.samples *= 4) {
        assert_true(dio_camera_set_options(app, world->camera, &lens, NULL));
        world_draw(world);
        assert_grey(world_pixel(world, 0, 2), lens.samples == 1 ? 0 : 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(linear_fog_goes_by_radial_distance_from_near_to_far),
        world_test(what_fog_hides_leaves_no_outline_on_an_orthographic_sky),
        world_test(exponential_fog_goes_by_its_density_and_covers_what_is_lit),
        world_test(fog_has_the_backgrounds_colour_until_it_is_given_one),
        world_test(fog_thins_with_height_from_its_base),
        world_test(the_sky_is_a_gradient_behind_everything_and_fog_fades_into_it),
        world_test(bloom_spreads_what_is_over_the_threshold),
        world_test(settings_are_read_back_and_bad_ones_explained),
        world_test(the_sun_is_a_disc_with_a_glow_that_ends_at_the_horizon),
        world_test(a_camera_may_draw_fewer_rows_or_other_samples_than_the_app),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
