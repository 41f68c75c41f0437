// Shadow maps. The ground faces the camera, and the sun stands 45 degrees to its right, so whatever
// is 2 metres over the ground has its shadow 2 metres to the left.
#include "render/shading.h"
#include "support/rigs.h"
#include "support/world.h"

#include <math.h>

#define TO_SUN ((DioVec3){1, 0, 1})

static double lit(void) { return shade_matte(FRONT, TO_SUN); }

static DioLightOptions casting(void) {
    DioLightOptions options = dio_light_options();
    options.cast_shadows = true;
    options.shadow_size = 256;
    options.shadow_distance = 20;
    return options;
}

static DioNode add_ground_and_sun(World *world, DioLightOptions options) {
    world_spawn(world, square_file(400, MATTE));
    DioNode sun = world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, TO_SUN);
    assert_true(dio_light_set_options(world->app, sun, &options, NULL));
    return sun;
}

static DioNode add_caster(World *world, GltfFile file, DioVec3 position) {
    DioNode caster = world_spawn(world, file);
    dio_node_set_position(world->app, caster, position);
    return caster;
}

// Of the row at this height, left of the middle, how many metres' worth is in shadow.
static double shadow_width(const World *world, double y) {
    double width = 0;
    for (int i = -32; i < 0; i++)
        width += (1 - srgb_to_linear(world_pixel(world, i / 8.0, y)[0] / 255.0) / lit()) / 8;
    return width;
}

static int penumbra(const World *world) {
    int count = 0;
    for (int i = -32; i < 0; i++) {
        double share = srgb_to_linear(world_pixel(world, -2, i / 8.0)[0] / 255.0) / lit();
        count += share > 0.03 && share < 0.97;
    }
    return count;
}

WORLD_TEST(the_sun_casts_shadows_only_when_asked_and_leaves_other_light) {
    DioLightOptions options = dio_light_options();
    DioNode sun = add_ground_and_sun(world, options);
    DioNode caster = add_caster(world, square_file(1, MATTE), (DioVec3){1, 0, 3});
    assert_int_equal(world_draw(world)->draw_calls, 3);
    assert_grey(world_pixel(world, -2, 0), lit());
    options = casting();
    dio_light_set_options(app, sun, &options, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), 0);
    assert_near(shadow_width(world, 0), 2, 0.1);
    for (int i = 0; i < 64 * 16; i++) {
        int column = i % 64, row = i / 64;
        assert_grey(world_pixel(world, column / 8.0 - 4, 1.5 + row / 8.0), lit());
    }
    assert_grey(world_pixel(world, 1, 0), lit());
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 0.25f, FRONT);
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), 0.25 * 0.97);
    assert_true(dio_node_set_cast_sun_shadow(app, caster, false, NULL));
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), lit() + 0.25 * 0.97);
}

WORLD_TEST(m6_a_caster_may_be_mirrored_turned_away_or_far_out_of_view) {
    add_ground_and_sun(world, casting());
    dio_node_set_scale(app, add_caster(world, square_file(1, MATTE), (DioVec3){0, 2.5f, 2}),
                       (DioVec3){-1, 1, 1});
    dio_node_set_scale(app, add_caster(world, square_file(1, MATTE), (DioVec3){1, 0, 3}),
                       (DioVec3){1, 1, -1});
    add_caster(world, square_file(1, MATTE), (DioVec3){998, -2.5f, 1000});
    world_draw(world);
    for (int row = -1; row <= 1; row++) assert_grey(world_pixel(world, -2, row * 2.5), 0);
    assert_near(shadow_width(world, -2.5), 2, 0.1);
}

WORLD_TEST(softness_and_size_set_the_width_of_an_edge) {
    DioLightOptions options = casting();
    options.shadow_cascades = 1;
    options.shadow_size = 128;
    DioNode sun = add_ground_and_sun(world, options);
    add_caster(world, square_file(2, UNLIT), (DioVec3){4, 0, 6});
    for (int round = 0; round < 3; round++) {
        options.shadow_softness = round == 0 ? 0 : 4;
        options.shadow_size = round == 2 ? 512 : 128;
        dio_light_set_options(app, sun, &options, NULL);
        world_draw(world);
        // The map spans a ball around 20 by 8 by 8 metres, and a little more.
        double texel =
            hypot(20, hypot(8, 8)) / (options.shadow_size - 4.0 * options.shadow_softness - 8);
        double pixels = 8 * texel * (round == 0 ? 1 : 2 * 4 * 0.9);
        assert_near(penumbra(world), pixels, 1 + pixels / 5);
    }
}

WORLD_TEST(shadows_end_at_their_distance) {
    DioLightOptions options = casting();
    DioNode sun = add_ground_and_sun(world, options);
    add_caster(world, square_file(1, MATTE), (DioVec3){1, 0, 3});
    static const float distances[] = {9.9f, 10.5f, 12};
    for (int i = 0; i < 3; i++) {
        options.shadow_distance = distances[i];
        dio_light_set_options(app, sun, &options, NULL);
        world_draw(world);
        double shadow = fmin(fmax((distances[i] - 10) / (0.1 * distances[i]), 0), 1);
        assert_grey(world_pixel(world, -2, 0), (1 - shadow) * lit());
    }
}

WORLD_TEST(the_bias_lifts_a_surface_out_of_what_is_just_over_it) {
    DioLightOptions options = casting();
    DioNode sun = add_ground_and_sun(world, options);
    add_caster(world, square_file(2, MATTE), (DioVec3){2, 0, 1});
    world_draw(world);
    assert_grey(world_pixel(world, -0.5, 0), 0);
    options.shadow_bias = 60;
    dio_light_set_options(app, sun, &options, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, -0.5, 0), lit());
}

WORLD_TEST(cascades_keep_near_shadows_sharp_and_every_depth_shaded) {
    DioCameraOptions lens = dio_camera_options();
    lens.field_of_view = 2 * atanf(0.4f);
    dio_camera_set_options(app, world->camera, &lens, NULL);
    DioLightOptions options = casting();
    options.shadow_distance = 200;
    DioNode sun = add_ground_and_sun(world, options);
    DioNode caster = add_caster(world, square_file(1, MATTE), (DioVec3){1, 0, 3});
    int blurs[5] = {0};
    for (options.shadow_cascades = 1; options.shadow_cascades <= 4; options.shadow_cascades += 3) {
        options.shadow_distance = 250;
        dio_light_set_options(app, sun, &options, NULL);
        world_draw(world);
        blurs[options.shadow_cascades] = penumbra(world);
    }
    assert_true(blurs[4] <= 2 && blurs[1] > 8);
    for (int i = 0; i < 30; i++) {
        float scale = 0.5f * powf(1.135f, (float)i);
        dio_node_set_position(app, world->camera, (DioVec3){0, 0, 10 * scale});
        dio_node_set_position(app, caster, (DioVec3){scale, 0, 3 * scale});
        dio_node_set_scale(app, caster, (DioVec3){scale, scale, scale});
        world_draw(world);
        assert_grey(world_pixel(world, -2, 0), 0);
        assert_true(world_pixel(world, -2, 2)[0] > 210);
    }
}

WORLD_TEST(a_shadow_stays_still_as_the_camera_slides) {
    DioLightOptions options = casting();
    options.shadow_size = 64;
    add_ground_and_sun(world, options);
    add_caster(world, square_file(1, MATTE), (DioVec3){1, 0, 3});
    uint8_t before[16];
    for (int slid = 0; slid < 4; slid++) {
        dio_node_set_position(app, world->camera, (DioVec3){0, (float)slid / 8, 10});
        world_draw(world);
        for (int i = 0; i < 16; i++) {
            uint8_t level = world_pixel(world, -2, (i - slid) / 8.0)[0];
            if (slid == 0) before[i] = level;
            assert_near(level, before[i], 3);
        }
    }
}

WORLD_TEST(a_skinned_caster_has_its_pose) {
    add_ground_and_sun(world, casting());
    DioNode arm = add_caster(world, arm_file(false), (DioVec3){1, -1, 4});
    world_draw(world);
    assert_grey(world_pixel(world, -1, -1), 0);
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    dio_clip_play(app, arm, "Swing", &once, NULL);
    dio_app_step(app, 1);
    world_draw(world);
    assert_grey(world_pixel(world, -1, -1), lit());
    assert_grey(world_pixel(world, -3, 1), 0);
}

WORLD_TEST(cut_out_and_blended_casters_have_holes_and_a_faded_one_none) {
    add_ground_and_sun(world, casting());
    for (int i = 0; i < 2; i++) {
        GltfBuilder builder = {0};
        add_square(&builder, 1);
        gltf_add_image(&builder, 2, 1, (uint8_t[]){255, 255, 255, 0, 255, 255, 255, 255});
        const char *material =
            i == 0 ? "'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"
                   : "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}";
        DioNode caster =
            add_caster(world, finish_square(&builder, material, "'textures':[{'source':0}]"),
                       (DioVec3){1, 0, 3});
        world_draw(world);
        assert_grey(world_pixel(world, -2.5, 0), lit());
        assert_grey(world_pixel(world, -1.5, 0), 0);
        dio_node_set_opacity(app, caster, 0.4f);
        world_draw(world);
        assert_grey(world_pixel(world, -1.5, 0), lit());
        dio_node_destroy(app, caster);
    }
}

WORLD_TEST(instances_cast_shadows_and_so_do_vertices_that_a_material_moves) {
    add_ground_and_sun(world, casting());
    DioNode set = dio_instances_spawn(app, load_file(dio_app_assets(app), square_file(0.5f, MATTE)),
                                      NULL, NULL);
    dio_instances_add(app, set,
                      (DioInstance[]){dio_instance_from_position((DioVec3){1, -2, 3}),
                                      dio_instance_from_position((DioVec3){6, 2, 8})},
                      2, NULL);
    world_draw(world);
    for (int row = -1; row <= 1; row++)
        assert_grey(world_pixel(world, -2, row * 2), row == 0 ? lit() : 0);
    DioMaterial lifted = dio_material_create(
        app, "lift", "void vertex(inout Vertex v) { v.offset.y = 2.0; }", NULL, NULL);
    assert_true(dio_node_set_material(app, set, lifted, NULL));
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), 0);
    assert_grey(world_pixel(world, -2, -2), lit());
}

WORLD_TEST(only_the_brightest_sun_casts_and_no_lamp_does) {
    DioLightOptions options = casting();
    options.intensity = 0.25f;
    DioNode dim = dio_light_create(app, DIO_LIGHT_DIRECTIONAL, &options, NULL);
    assert_int_not_equal(dim.id, 0);
    add_ground_and_sun(world, casting());
    add_caster(world, square_file(1, MATTE), (DioVec3){1, 0, 3});
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), 0.25 * 0.97);
    assert_contains(world->log, "only the brightest casts");
    DioError error;
    assert_int_equal(dio_light_create(app, DIO_LIGHT_SPOT, &options, &error).id, 0);
    assert_contains(error.message, "only for a directional light");
}

WORLD_TEST(what_a_material_discards_near_the_camera_keeps_its_shadow) {
    add_ground_and_sun(world, casting());
    DioNode caster = add_caster(world, square_file(1, UNLIT), (DioVec3){1, 0, 3});
    DioMaterial shy = dio_material_create(
        app, "shy",
        "uniform float gap; void surface(inout Surface s) { if (s.eye_distance < gap) discard; }",
        NULL, NULL);
    assert_true(dio_node_set_material(app, caster, shy, NULL));
    for (int is_gone = 0; is_gone < 2; is_gone++) {
        dio_material_set_float(app, shy, "gap", hypotf(1, 7) + (is_gone ? 0.1f : -0.1f), NULL);
        world_draw(world);
        assert_grey(world_pixel(world, 1, 0), is_gone ? lit() : 1);
        assert_grey(world_pixel(world, -2, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(the_sun_casts_shadows_only_when_asked_and_leaves_other_light),
        world_test(m6_a_caster_may_be_mirrored_turned_away_or_far_out_of_view),
        world_test(softness_and_size_set_the_width_of_an_edge),
        world_test(shadows_end_at_their_distance),
        world_test(the_bias_lifts_a_surface_out_of_what_is_just_over_it),
        world_test(cascades_keep_near_shadows_sharp_and_every_depth_shaded),
        world_test(a_shadow_stays_still_as_the_camera_slides),
        world_test(a_skinned_caster_has_its_pose),
        world_test(cut_out_and_blended_casters_have_holes_and_a_faded_one_none),
        world_test(instances_cast_shadows_and_so_do_vertices_that_a_material_moves),
        world_test(only_the_brightest_sun_casts_and_no_lamp_does),
        world_test(what_a_material_discards_near_the_camera_keeps_its_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
