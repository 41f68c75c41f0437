// Sprites in the 3D world. At 8 pixels to a metre, a texel is a pixel of the picture.
#include "support/world.h"

#include <math.h>

#define QUARTER_TURN 1.5707964f

static const DioVec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0};

static DioSpriteOptions sized(DioBillboard mode, float width, float height) {
    DioSpriteOptions options = dio_sprite_options();
    options.billboard = mode;
    options.pixels_per_meter = 8;
    options.width = width * 8;
    options.height = height * 8;
    return options;
}

static DioAsset plain(DioApp *app, uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    return dio_image_create(dio_app_assets(app), 1, 1, (uint8_t[]){r, g, b, a}, NULL);
}

// Red and green over blue and white.
static DioAsset quarters(DioApp *app) {
    static const uint8_t pixels[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 255};
    return dio_image_create(dio_app_assets(app), 2, 2, pixels, NULL);
}

static DioNode spawn(DioApp *app, DioAsset image, DioSpriteOptions options, DioVec3 position) {
    DioNode sprite = dio_sprite_spawn(app, image, &options, NULL);
    assert_true(sprite.id != 0);
    dio_node_set_position(app, sprite, position);
    return sprite;
}

static void look_from(World *world, float yaw, float pitch) {
    DioOrbitOptions orbit = dio_orbit_options();
    orbit.yaw = yaw;
    orbit.pitch = pitch;
    orbit.distance = 10;
    assert_true(dio_camera_orbit(world->app, world->camera, (DioNode){0}, &orbit, NULL));
}

// That the picture is black but for this box, in metres from its centre, which has the quarters in
// these colours, clockwise from the top left.
static void assert_quarters(World *world, double left, double bottom, double width, double height,
                            const char *colors) {
    world_draw(world);
    for (int i = 0; i < WORLD_PIXELS * WORLD_PIXELS; i++) {
        int column = i % WORLD_PIXELS, row = i / WORLD_PIXELS;
        double x = column / 8.0 - 4, y = row / 8.0 - 4;
        double u = (x + 1 / 16.0 - left) / width, v = (y + 1 / 16.0 - bottom) / height;
        int corner = v > 0.5 ? (u < 0.5 ? 0 : 1) : (u < 0.5 ? 3 : 2);
        int color = u < 0 || u > 1 || v < 0 || v > 1 ? 'k' : colors[corner];
        assert_linear(world_pixel(world, x, y), color == 'r' || color == 'w',
                      color == 'g' || color == 'w', color == 'b' || color == 'w');
    }
}

WORLD_TEST(a_facing_sprite_looks_the_same_from_any_side_whatever_its_parent_does) {
    DioNode sprite = spawn(app, quarters(app), sized(DIO_BILLBOARD_CAMERA, 4, 2), (DioVec3){0});
    DioNode parent = dio_node_create(app, NULL, NULL);
    dio_node_set_parent(app, sprite, parent, NULL);
    for (int i = 0; i < 4; i++) {
        look_from(world, 2 * (float)i, 1.2f - 0.7f * (float)i);
        dio_node_set_rotation(app, parent, dio_quat_from_axis_angle((DioVec3){1, 2, 3}, (float)i));
        assert_quarters(world, -2, -1, 4, 2, "rgwb");
    }
    assert_string_equal(world->log, "");
}

WORLD_TEST(anchors_flips_scale_and_angle_work_as_in_2d) {
    DioNode sprite =
        spawn(app, quarters(app), sized(DIO_BILLBOARD_CAMERA, 2, 1), (DioVec3){1, 0, 0});
    dio_sprite_set_anchor(app, sprite, (DioVec2){0, 1});
    assert_quarters(world, 1, 0, 2, 1, "rgwb");
    dio_sprite_set_flip(app, sprite, true, false);
    assert_quarters(world, -1, 0, 2, 1, "grbw");
    dio_node_set_scale(app, sprite, (DioVec3){-1, 3, 1});
    assert_quarters(world, 1, 0, 2, 3, "rgwb");
    dio_node_set_angle(app, sprite, QUARTER_TURN);
    assert_quarters(world, -2, 0, 3, 2, "gwbr");
}

WORLD_TEST(an_upright_sprite_is_foreshortened_from_above_and_a_fixed_one_from_aside) {
    DioNode sprite = spawn(app, quarters(app), sized(DIO_BILLBOARD_UPRIGHT, 4, 4), (DioVec3){0});
    look_from(world, 2, acosf(0.5f));
    assert_quarters(world, -2, -1, 4, 2, "rgwb");
    DioSpriteOptions options = dio_sprite_options();
    dio_sprite_get_options(app, sprite, &options, NULL);
    assert_int_equal(options.billboard, DIO_BILLBOARD_UPRIGHT);
    options.billboard = DIO_BILLBOARD_FIXED;
    dio_sprite_set_image(app, sprite, dio_sprite_asset(app, sprite), &options, NULL);
    look_from(world, acosf(0.5f), 0);
    assert_quarters(world, -1, -2, 2, 4, "rgwb");
    dio_node_set_rotation(app, sprite, dio_quat_from_axis_angle(y_axis, 2 * QUARTER_TURN));
    assert_quarters(world, -1, -2, 2, 4, "grbw");
    dio_node_set_rotation(app, sprite, dio_quat_from_axis_angle(x_axis, -QUARTER_TURN));
    look_from(world, 0, asinf(0.25f));
    assert_quarters(world, -2, -0.5, 4, 1, "rgwb");
}

WORLD_TEST(in_perspective_it_shrinks_with_depth) {
    DioCameraOptions lens = dio_camera_options();
    lens.field_of_view = QUARTER_TURN;
    dio_camera_set_options(app, world->camera, &lens, NULL);
    spawn(app, quarters(app), sized(DIO_BILLBOARD_CAMERA, 4, 4), (DioVec3){2, 2, 2});
    assert_quarters(world, 0, 0, 2, 2, "rgwb");
}

WORLD_TEST(meshes_hide_it_and_show_through_what_is_cut_out) {
    const uint8_t pixels[] = {255, 0, 0, 140, 255, 0, 0, 120};
    DioAsset image = dio_image_create(dio_app_assets(app), 2, 1, pixels, NULL);
    world_spawn(world, square_file(2, UNLIT));
    spawn(app, image, sized(DIO_BILLBOARD_CAMERA, 2, 1), (DioVec3){0, 1, 1});
    spawn(app, image, sized(DIO_BILLBOARD_CAMERA, 6, 1), (DioVec3){0, -1, -1});
    spawn(app, plain(app, 0, 0, 255, 255), sized(DIO_BILLBOARD_CAMERA, 1, 1),
          (DioVec3){0, 1, 0.5f});
    world_draw(world);
    assert_linear(world_pixel(world, -0.25, 1), 1, 0, 0);
    assert_linear(world_pixel(world, 0.25, 1), 0, 0, 1);
    assert_grey(world_pixel(world, 0.75, 1), 1);
    assert_grey(world_pixel(world, -1, -1), 1);
    assert_linear(world_pixel(world, -2.5, -1), 1, 0, 0);
}

WORLD_TEST(colours_are_tinted_and_blended_in_linear_light) {
    DioSpriteOptions options = sized(DIO_BILLBOARD_CAMERA, 2, 2);
    spawn(app, plain(app, 128, 64, 200, 255), sized(DIO_BILLBOARD_CAMERA, 8, 8), (DioVec3){0});
    double r = srgb_to_linear(128 / 255.0), g = srgb_to_linear(64 / 255.0);
    double b = srgb_to_linear(200 / 255.0), half = srgb_to_linear(0.5);
    DioNode tinted = spawn(app, plain(app, 128, 255, 0, 255), options, (DioVec3){-3, 3, 1});
    dio_node_set_tint(app, tinted, (DioColor){0.5f, 0.5f, 1, 1});
    DioNode fading = spawn(app, plain(app, 255, 0, 0, 200), options, (DioVec3){-1, 3, 1});
    dio_node_set_opacity(app, fading, 0.25f);
    DioAsset glass = plain(app, 255, 170, 0, 153);
    double glass_green = 0.6 * srgb_to_linear(170 / 255.0);
    options.alpha_cutoff = 0;
    spawn(app, glass, options, (DioVec3){-3, 0, 1});
    options.alpha_cutoff = NAN;
    options.blend = DIO_BLEND_ADDITIVE;
    spawn(app, glass, options, (DioVec3){-1, 0, 1});
    options.blend = DIO_BLEND_MULTIPLY;
    spawn(app, glass, options, (DioVec3){1, 0, 1});
    world_draw(world);
    assert_linear(world_pixel(world, 0, -3), r, g, b);
    assert_linear(world_pixel(world, -3, 3), r * half, half, 0);
    assert_linear(world_pixel(world, -1, 3), 0.25 + 0.75 * r, 0.75 * g, 0.75 * b);
    assert_linear(world_pixel(world, -3, 0), 0.6 + 0.4 * r, glass_green + 0.4 * g, 0.4 * b);
    assert_linear(world_pixel(world, -1, 0), 0.6 + r, glass_green + g, b);
    assert_linear(world_pixel(world, 1, 0), r, (glass_green + 0.4) * g, 0.4 * b);
}

WORLD_TEST(blended_ones_go_from_far_to_near_and_then_by_z_order) {
    DioSpriteOptions options = sized(DIO_BILLBOARD_CAMERA, 2, 2);
    options.alpha_cutoff = 0;
    DioNode red = spawn(app, plain(app, 255, 0, 0, 153), options, (DioVec3){0, 0, 1});
    spawn(app, plain(app, 0, 0, 255, 153), options, (DioVec3){0, 0, -1});
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.6, 0, 0.24);
    look_from(world, 2 * QUARTER_TURN, 0);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.24, 0, 0.6);
    dio_node_set_position(app, red, (DioVec3){0, 0, -1});
    dio_node_set_z_order(app, red, 1);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.6, 0, 0.24);
}

WORLD_TEST(blended_meshes_take_their_places_among_them) {
    const char *glass = UNLIT ",'alphaMode':'BLEND','doubleSided':true,"
                              "'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,0.5]}";
    DioAsset pane = load_file(dio_app_assets(app), square_file(1, glass));
    for (int z = -3; z <= 3; z += 2)
        dio_node_set_position(app, dio_model_spawn(app, pane, NULL, NULL),
                              (DioVec3){0, 0, (float)z});
    DioSpriteOptions options = sized(DIO_BILLBOARD_CAMERA, 2, 2);
    options.alpha_cutoff = 0;
    spawn(app, plain(app, 255, 0, 0, 153), options, (DioVec3){0, 0, 2});
    spawn(app, plain(app, 0, 0, 255, 153), options, (DioVec3){0, 0, -4});
    assert_int_equal(world_draw(world)->mesh_draw_calls, 2);
    assert_linear(world_pixel(world, 0, 0), 0.3, 0.5 + 0.2 * 0.875, 0.2 * 0.125 * 0.6);
}

WORLD_TEST(fog_takes_the_place_of_a_colour_and_dims_what_is_added) {
    DioFogOptions fog = dio_fog_options();
    fog.mode = DIO_FOG_LINEAR;
    fog.color = (DioColor){0, 0, 1, 1};
    fog.near_distance = 0;
    fog.far_distance = 20;
    assert_true(dio_camera_set_fog(app, world->camera, &fog, NULL));
    DioSpriteOptions options = sized(DIO_BILLBOARD_CAMERA, 2, 2);
    spawn(app, plain(app, 255, 0, 0, 255), options, (DioVec3){0, 0, -5});
    options.blend = DIO_BLEND_ADDITIVE;
    spawn(app, plain(app, 0, 255, 0, 255), options, (DioVec3){0, 0, 2});
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.25, 0.6, 0.75);
}

WORLD_TEST(clips_play_and_nine_slices_keep_their_borders) {
    DioSpriteOptions options = sized(DIO_BILLBOARD_CAMERA, 2, 2);
    options.frame_width = options.frame_height = 1;
    options.filter = DIO_FILTER_LINEAR;
    DioNode sprite = spawn(app, quarters(app), options, (DioVec3){0});
    dio_sprite_add_clip(app, sprite, "blink", (int32_t[]){1, 2}, 2, 0.5f, NULL);
    dio_clip_play(app, sprite, "blink", NULL, NULL);
    assert_quarters(world, -1, -1, 2, 2, "gggg");
    dio_app_step(app, 0.6f);
    assert_quarters(world, -1, -1, 2, 2, "bbbb");
    options = sized(DIO_BILLBOARD_CAMERA, 2, 2);
    options.border_left = options.border_top = 1;
    dio_sprite_set_image(app, sprite, dio_sprite_asset(app, sprite), &options, NULL);
    world_draw(world);
    assert_linear(world_pixel(world, -1, 0.875), 1, 0, 0);
    assert_linear(world_pixel(world, -0.875, 0.875), 0, 1, 0);
    assert_grey(world_pixel(world, -0.875, 0.75), 1);
}

WORLD_TEST(ten_thousand_from_one_sheet_are_one_draw_and_the_unseen_are_left_out) {
    int64_t draws_when_empty = world_draw(world)->draw_calls;
    DioAsset sheet = quarters(app);
    DioSpriteOptions options = sized(DIO_BILLBOARD_CAMERA, 0.08f, 0.08f);
    options.frame_width = options.frame_height = 1;
    for (int blended = 0; blended < 2; blended++) {
        options.alpha_cutoff = blended ? 0 : 0.5f;
        for (int i = 0; i < 10000; i++) {
            int column = i % 100, row = i / 100;
            options.frame_index = i % 4;
            options.billboard = i % 3 ? DIO_BILLBOARD_CAMERA : DIO_BILLBOARD_UPRIGHT;
            spawn(app, sheet, options,
                  (DioVec3){0.08f * (float)column - 3.96f, 0.08f * (float)row - 3.96f,
                            (float)(i % 7)});
        }
        spawn(app, sheet, options, (DioVec3){4.1f, 0, 0});
        spawn(app, sheet, options, (DioVec3){0, 0, 11});
        dio_node_set_visible(app, spawn(app, sheet, options, (DioVec3){0}), false);
        const DioStats *stats = world_draw(world);
        assert_int_equal(stats->draw_calls - draws_when_empty, blended + 1);
        assert_int_equal(stats->billboards, 10000 * (blended + 1));
        assert_int_equal(stats->culled, 2 * (blended + 1));
        assert_int_equal(stats->quads, 0);
    }
}

WORLD_TEST(they_count_as_3d_for_the_automatic_camera_and_the_warnings) {
    dio_node_destroy(app, world->camera);
    DioSpriteOptions options = sized(DIO_BILLBOARD_UPRIGHT, 2, 4);
    DioNode sprite = spawn(app, plain(app, 255, 0, 0, 255), options, (DioVec3){500, 0, 0});
    DioBounds box;
    assert_true(dio_node_bounds(app, sprite, &box));
    assert_vec3_near(box.min, 499, -2, -1, 1e-4);
    assert_vec3_near(box.max, 501, 2, 1, 1e-4);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 1, 0, 0);
    assert_string_equal(world->log, "");

    dio_node_set_position(app, sprite, (DioVec3){32, 32, 0});
    dio_camera_create_2d(app, NULL, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0);
    assert_contains(world->log, "a 2D camera does not show billboards");
    dio_node_set_floating(app, sprite, DIO_ANCHOR_TOP_LEFT);
    assert_int_equal(world_draw(world)->quads, 1);
    assert_linear(world_pixel(world, 0, 0), 1, 0, 0);
}

WORLD_TEST(a_camera_leaves_out_its_own_image_and_other_layers) {
    DioCameraOptions lens = dio_camera_options();
    dio_camera_get_options(app, world->camera, &lens, NULL);
    lens.image = dio_image_create(dio_app_assets(app), 32, 32, NULL, NULL);
    dio_node_set_position(app, dio_camera_create(app, &lens, NULL), (DioVec3){0, 0, 10});
    spawn(app, lens.image, sized(DIO_BILLBOARD_CAMERA, 4, 4), (DioVec3){0, 0, 1});
    DioNode far = spawn(app, quarters(app), sized(DIO_BILLBOARD_CAMERA, 8, 8), (DioVec3){0});
    dio_node_set_visibility_layer(app, far, 3);
    lens.image = (DioAsset){0};
    lens.cull_mask = 1;
    dio_camera_set_options(app, world->camera, &lens, NULL);
    for (int i = 0; i < 2; i++) assert_quarters(world, -2, -2, 4, 4, "rgwb");
}

static void count_clicks(DioApp *app, const DioRegionEvent *event, void *clicks) {
    (void)app;
    *(int *)clicks += event->type == DIO_REGION_CLICK;
}

WORLD_TEST(the_pointer_hits_it_where_it_is_drawn) {
    int clicks = 0;
    DioNode sprite = spawn(app, quarters(app), sized(DIO_BILLBOARD_CAMERA, 2, 1), (DioVec3){0});
    dio_sprite_set_anchor(app, sprite, (DioVec2){0, 1});
    dio_region_create(app, sprite, count_clicks, &clicks, NULL, NULL);
    look_from(world, 2, 1);
    const float tries[][3] = {{33, 31, 1}, {47, 25, 1}, {31, 31, 0},
                              {49, 28, 0}, {40, 23, 0}, {40, 33, 0}};
    for (int i = 0; i < 6; i++) {
        clicks = 0;
        DioInputEvent event = {DIO_INPUT_POINTER_DOWN, .button = DIO_BUTTON_LEFT, .x = tries[i][0],
                               .y = tries[i][1]};
        dio_input_send(app, &event, NULL);
        event.type = DIO_INPUT_POINTER_UP;
        dio_input_send(app, &event, NULL);
        for (int k = 0; k < 2; k++) dio_app_step(app, 0.01f);
        assert_int_equal(clicks, (int)tries[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_facing_sprite_looks_the_same_from_any_side_whatever_its_parent_does),
        world_test(anchors_flips_scale_and_angle_work_as_in_2d),
        world_test(an_upright_sprite_is_foreshortened_from_above_and_a_fixed_one_from_aside),
        world_test(in_perspective_it_shrinks_with_depth),
        world_test(meshes_hide_it_and_show_through_what_is_cut_out),
        world_test(colours_are_tinted_and_blended_in_linear_light),
        world_test(blended_ones_go_from_far_to_near_and_then_by_z_order),
        world_test(blended_meshes_take_their_places_among_them),
        world_test(fog_takes_the_place_of_a_colour_and_dims_what_is_added),
        world_test(clips_play_and_nine_slices_keep_their_borders),
        world_test(ten_thousand_from_one_sheet_are_one_draw_and_the_unseen_are_left_out),
        world_test(they_count_as_3d_for_the_automatic_camera_and_the_warnings),
        world_test(a_camera_leaves_out_its_own_image_and_other_layers),
        world_test(the_pointer_hits_it_where_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
