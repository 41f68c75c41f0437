// Billboards, trails and beams, in 3D and in 2D.
#include "emitters.h"
#include "game/app.h"
#include "gpu/device.h"
#include "support/picture.h"
#include "support/scratch.h"
#include "support/world.h"

#include <stdio.h>

#define assert_at(x, y, r, g, b) assert_linear(world_pixel(world, x, y), r, g, b)

// The box around the pixels that are not black, in metres.
static void check_covers(World *world, const double *want, const char *file, int line) {
    world_draw(world);
    double box[4] = {4, 4, -4, -4};
    for (int row = 0; row < WORLD_PIXELS; row++) {
        for (int column = 0; column < WORLD_PIXELS; column++) {
            const uint8_t *pixel = world->pixels[row][column];
            double x = column / 8.0 - 4, y = 4 - (row + 1) / 8.0;
            if (pixel[0] + pixel[1] + pixel[2] == 0) continue;
            box[0] = fmin(box[0], x), box[1] = fmin(box[1], y);
            box[2] = fmax(box[2], x + 0.125), box[3] = fmax(box[3], y + 0.125);
        }
    }
    for (int i = 0; i < 4; i++) check_near(box[i], want[i], 0.07, file, line);
}
#define assert_covers(left, bottom, right, top)                                                    \
    check_covers(world, (double[]){left, bottom, right, top}, __FILE__, __LINE__)

static void look_from(World *world, DioVec3 eye) {
    dio_node_set_position(world->app, world->camera, eye);
    dio_node_look_at(world->app, world->camera, (DioVec3){0});
}

static DioNode anew(DioApp *app, DioNode old, const char *settings) {
    dio_node_destroy(app, old);
    return emit(app, settings);
}

WORLD_TEST(a_billboard_shows_its_image_upright_at_its_size_in_one_draw) {
    DioNode effect = place(app, place(app, emit(app, "size=2;image=corners"), 1, 1, 0), -2, -2, 0);
    const DioStats *stats = world_draw(world);
    assert_int_equal(stats->particles, 2);
    assert_int_equal(stats->draw_calls, 2); // with the last pass
    assert_at(0.5, 1.5, 1, 0, 0);
    assert_at(1.5, 1.5, 0, 1, 0);
    assert_at(0.5, 0.5, 0, 0, 1);
    assert_covers(-3, -3, 2, 2);
    place(app, anew(app, effect, "size=2;aspect=1.5;pivot=0.5,-0.75,0"), 0, 0, 0);
    assert_covers(-2, 0, 0, 3);
}

WORLD_TEST(rotation_turns_it_anticlockwise_whether_or_not_it_varies) {
    const char *ways[] = {"rotation=1.5708", "rotation=1.57..1.571", "rotation=-17.279..-17.278"};
    DioNode effect = {0};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        char settings[80];
        snprintf(settings, sizeof settings, "size=2;aspect=2;image=corners;%s", ways[i]);
        effect = place(app, anew(app, effect, settings), 0, 0, 0);
        assert_covers(-2, -1, 2, 1);
        assert_at(-1, -0.5, 1, 0, 0);
    }
}

WORLD_TEST(each_facing_is_foreshortened_as_its_plane_is) {
    look_from(world, (DioVec3){0, 8.660254f, 5}); // 60 degrees above the level
    DioNode effect = place(app, emit(app, "size=4"), 0, 0, 0);
    assert_covers(-2, -2, 2, 2);
    effect = place(app, anew(app, effect, "size=4;facing=upright"), 0, 0, 0);
    assert_covers(-2, -1, 2, 1);
    place(app, anew(app, effect, "size=4;facing=flat;image=corners"), 0, 0, 0);
    assert_covers(-2, -sqrt(3), 2, sqrt(3));
    assert_at(-1, 1, 1, 0, 0);
}

WORLD_TEST(velocity_stretches_it_backwards_but_not_past_its_birth) {
    launch(app, emit(app, "facing=velocity;stretch=0.5;image=corners"), (DioVec3){-2, 0, 0},
           (DioVec3){4, 0, -3});
    run_for(app, 15);
    assert_covers(-2.5, -0.5, -0.5, 0.5);
    run_for(app, 45);
    assert_covers(-0.5, -0.5, 2.5, 0.5);
    assert_at(2, 0.25, 1, 0, 0); // the top leads
}

WORLD_TEST(without_an_image_it_is_a_soft_dot) {
    place(app, emit(app, "size=8;image="), 1 / 16.0f, 1 / 16.0f, 0);
    world_draw(world);
    for (int x = 0; x < 3; x++) assert_grey(world_pixel(world, x, 0), pow(1 - x * x / 16.0, 3));
    assert_at(3, 3, 0, 0, 0);
}

WORLD_TEST(a_sheet_plays_once_in_a_life_or_loops_at_its_rate) {
    place(app, emit(app, "image=corners;sheet_columns=2;sheet_rows=2;lifetime=1"), -2, 0, 0);
    place(
        app,
        emit(
            app,
            "image=corners;sheet_columns=2;sheet_rows=2;sheet_frames=3;sheet_rate=8;filter=linear"),
        2, 0, 0);
    static const double colors[4][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    run_for(app, 3);
    for (int quarter = 0; quarter < 4; quarter++, run_for(app, 15)) {
        world_draw(world);
        check_linear(world_pixel(world, -2.5, -0.5), colors[quarter], __FILE__, __LINE__);
        check_linear(world_pixel(world, 2.375, 0.375), colors[2 * quarter % 3], __FILE__, __LINE__);
    }
}

WORLD_TEST(colour_tint_opacity_and_brightness_multiply_in_linear_light) {
    DioNode effect = emit(app, "color=#80FFFF80;brightness=0.5");
    dio_node_set_tint(app, place(app, place(app, effect, 0, 0, 0), 0, 0, 1),
                      (DioColor){1, 0.5f, 1, 1});
    dio_node_set_opacity(app, effect, 0.5f);
    place(app, place(app, emit(app, "color=#FFFFFF40;blend=additive;brightness=1.5"), 2, 0, 0), 2,
          0, 1);
    world_draw(world);
    double cover = 0.5 * (1 - pow(1 - 64 / 255.0, 2));
    assert_at(0, 0, srgb_to_linear(128 / 255.0) * cover, srgb_to_linear(0.5) * cover, cover);
    assert_grey(world_pixel(world, 2, 0), 2 * 1.5 * 64 / 255);
    dio_node_set_visible(app, effect, false);
    assert_int_equal(world_draw(world)->particles, 2);
}

WORLD_TEST(sorting_decides_which_is_in_front) {
    const char *sorts[] = {"depth", "oldest_in_front", "newest_in_front"};
    for (int i = 0; i < 3; i++) {
        char settings[200];
        snprintf(settings, sizeof settings,
                 "sort=%s;lifetime=1;color_over_life=0:red, 0.2:red, 0.2:lime, 0.4:lime, 0.4:blue",
                 sorts[i]);
        DioNode effect = emit(app, settings);
        for (int k = 0; k < 3; k++, run_for(app, k < 3 ? 12 : 6))
            place(app, effect, 0, 0, k == 1 ? 1 : 0);
        world_draw(world);
        assert_at(0, 0, i == 2, i == 0, i == 1);
        dio_node_destroy(app, effect);
    }
}

WORLD_TEST(emitters_take_their_places_among_blended_meshes_and_sprites) {
    place(app, emit(app, "color=#FF000080"), 0, 0, 3);
    place(app, emit(app, "color=#0000FF80"), 0, 0, -1);
    place(app, emit(app, "color=white"), 0, 0, -5);
    const char *green =
        UNLIT ",'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0,1,0,0.5]}";
    dio_node_set_position(app, world_spawn(world, square_file(1, green)), (DioVec3){0, 0, 1});
    dio_node_set_position(app, world_spawn(world, square_file(1, MATTE)), (DioVec3){0, 0, -4});
    DioSpriteOptions options = dio_sprite_options();
    options.billboard = DIO_BILLBOARD_UPRIGHT;
    options.pixels_per_meter = 0.25f;
    DioAsset white =
        dio_image_create(dio_app_assets(app), 1, 1, (uint8_t[]){255, 255, 255, 255}, NULL);
    DioNode sprite = dio_sprite_spawn(app, white, &options, NULL);
    dio_node_set_position(app, sprite, (DioVec3){0, -0.5f, -2});
    dio_node_set_opacity(app, sprite, 0.5f);
    world_draw(world);
    assert_at(0, 0, 0.5 + 0.0625, 0.25 + 0.0625, 0.125 + 0.0625);
}

WORLD_TEST(an_effects_emitters_keep_their_order_at_any_depth) {
    DioEmitterOptions emitters[2];
    emitters[1] = emitters[0] = emitter_with(app, "bursts=1;bursts[0].count=1");
    emitters[1].position.z = -3;
    emitters[1].color = (DioColor){0, 1, 0, 1};
    dio_effect_spawn(app, dio_effect_create(dio_app_assets(app), emitters, 2, NULL, NULL), NULL,
                     NULL);
    run_for(app, 1);
    assert_int_equal(world_draw(world)->mesh_draw_calls, 2);
    assert_at(0, 0, 0, 1, 0);
}

WORLD_TEST(p3_particles_are_culled_by_where_they_are_and_not_by_their_emitter) {
    DioNode effect = emit(app, "size=2");
    for (int i = 0; i < 700; i++) place(app, effect, i == 600 ? 4.5f : 5.5f + (float)i, 0, 0);
    dio_node_set_position(app, effect, (DioVec3){1000, 0, 0});
    run_for(app, 1);
    assert_int_equal(world_draw(world)->particles, 1);
    assert_covers(3.5, -1, 4, 1);
    dio_node_set_position(app, world->camera, (DioVec3){-9, 0, 10});
    assert_int_equal(world_draw(world)->draw_calls, 1);
}

WORLD_TEST(local_particles_follow_the_nodes_place_turn_and_scale) {
    DioNode effect = place(app, emit(app, "space=local"), 1, 0, 0);
    dio_node_set_position(app, effect, (DioVec3){1, -1, 0});
    dio_node_set_rotation(app, effect, (DioQuat){0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2});
    dio_node_set_scale(app, effect, (DioVec3){2, 2, 2});
    assert_covers(0, 0, 2, 2);
    DioBounds box;
    assert_true(dio_effect_bounds(app, dio_app_world(app), &box));
    assert_vec3_near(box.max, 1 + M_SQRT2, 1 + M_SQRT2, M_SQRT2, 1e-3);
}

WORLD_TEST(each_camera_turns_them_to_itself_and_keeps_to_its_layers) {
    dio_node_set_visibility_layer(app, place(app, emit(app, "size=2;color=red"), 0, 0, 0), 3);
    DioCameraOptions lens = dio_camera_options();
    dio_camera_get_options(app, world->camera, &lens, NULL);
    lens.cull_mask = 1;
    dio_camera_set_options(app, world->camera, &lens, NULL);
    lens.cull_mask = 1 << 3;
    lens.viewport_width = lens.viewport_height = 0.5f;
    DioNode minimap = dio_camera_create(app, &lens, NULL);
    dio_node_set_position(app, minimap, (DioVec3){10, 0, 0});
    dio_node_look_at(app, minimap, (DioVec3){0});
    assert_covers(-2.5, 1.5, -1.5, 2.5);
}

WORLD_TEST(lights_shade_the_lit_and_fog_covers_or_fades_them) {
    world_add_light(world, DIO_LIGHT_AMBIENT, 0.25f, (DioVec3){0});
    place(app, emit(app, "lit=on"), -2, 0, 0);
    place(app, emit(app, "color=red"), 0, 0, 0);
    place(app, emit(app, "color=red;blend=additive"), 2, 0, 0);
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), 0.25);
    DioFogOptions fog = dio_fog_options();
    fog.color = (DioColor){0, 0, 1, 1};
    fog.near_distance = 0;
    fog.far_distance = 20;
    dio_camera_set_fog(app, world->camera, &fog, NULL);
    world_draw(world);
    assert_at(0, 0, 0.5, 0, 0.5);
    assert_at(2, 0, 1 - hypot(10, 2.06) / 20, 0, 0);
}

WORLD_TEST(lamps_and_the_suns_shadow_fall_on_the_lit_as_on_a_matte_mesh) {
    DioNode mesh = world_spawn(world, square_file(3, MATTE));
    DioNode effect = place(app, emit(app, "lit=on;size=6"), 0, 0, 0);
    dio_node_set_position(app, world_spawn(world, square_file(0.5f, MATTE)), (DioVec3){2, 0, 2});
    world_add_light(world, DIO_LIGHT_POINT, 0.3f, (DioVec3){-2, 2, 1});
    DioNode sun = world_add_light(world, DIO_LIGHT_DIRECTIONAL, 0.5f, (DioVec3){5, 0, 5});
    DioLightOptions light = dio_light_options();
    dio_light_get_options(app, sun, &light, NULL);
    light.cast_shadows = true;
    dio_light_set_options(app, sun, &light, NULL);
    const DioVec2 places[] = {{0, 0}, {0, -2}, {-2, 2}}; // in the shadow, the sun, and both lights
    int greys[2][3];
    for (int is_quad = 0; is_quad < 2; is_quad++) {
        dio_node_set_visible(app, mesh, !is_quad);
        dio_node_set_visible(app, effect, is_quad);
        world_draw(world);
        for (int i = 0; i < 3; i++)
            greys[is_quad][i] = world_pixel(world, places[i].x, places[i].y)[0];
    }
    assert_true(greys[1][0] + 40 < greys[1][1] && greys[1][1] + 20 < greys[1][2]);
    for (int i = 0; i < 3; i++) assert_near(greys[1][i], greys[0][i], 4);
}

// Shows a vector of the surface, or of the vertex by way of `custom`, as a colour.
static void assert_shows(World *world, const char *settings, const char *vector, DioVec3 want) {
    Scratch scratch = {0};
    char text[512];
    bool of_vertex = vector[0] == 'v';
    snprintf(text, sizeof text,
             "void vertex(inout Vertex v) { v.custom.xyz = %s; }\n"
             "void surface(inout Surface s) { s.color = 0.5 + 0.5 * %s; }\n",
             of_vertex ? vector : "vec3(0.0)", of_vertex ? "s.custom.xyz" : vector);
    const char *path = scratch_write_text(&scratch, "show.glsl", text);
    snprintf(text, sizeof text, "size=2;material=%s;%s", path, settings);
    DioNode effect = launch(world->app, emit(world->app, text), (DioVec3){0, -1, 0}, (DioVec3){0});
    run_for(world->app, 30);
    world_draw(world);
    assert_at(0, -0.625, 0.5 + want.x / 2, 0.5 + want.y / 2, 0.5 + want.z / 2);
    dio_node_destroy(world->app, effect);
    scratch_remove(&scratch);
}

WORLD_TEST(every_form_has_a_true_tangent_frame_in_both_stages) {
    static const struct {
        const char *settings;
        DioVec3 tangent, bitangent;
    } cases[] = {
        {"rotation=0.6435011", {0.8f, 0.6f, 0}, {-0.6f, 0.8f, 0}},
        {"facing=velocity;gravity=0.03,0.04,0", {0.8f, -0.6f, 0}, {0.6f, 0.8f, 0}},
        {"draw=trail;gravity=0,16,0", {0, -1, 0}, {1, 0, 0}},
        {"draw=beam;beam_end=3,3,0", {0.6f, 0.8f, 0}, {-0.8f, 0.6f, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shows(world, cases[i].settings, "s.tangent", cases[i].tangent);
        assert_shows(world, cases[i].settings, "s.bitangent", cases[i].bitangent);
        assert_shows(world, cases[i].settings, "s.normal", (DioVec3){0, 0, 1});
        assert_shows(world, cases[i].settings, "v.bitangent", cases[i].bitangent);
    }
    assert_shows(world, "lifetime=2", "vec3(v.custom.x, v.normal.yz)", (DioVec3){0.25f, 0, 1});
    // From beneath, only the normal turns round.
    look_from(world, (DioVec3){0, -7, 7});
    assert_shows(world, "facing=flat", "s.normal", (DioVec3){0, -1, 0});
    assert_shows(world, "facing=flat", "s.bitangent", (DioVec3){0, 0, -1});
}

WORLD_TEST(the_game_can_give_an_emitter_a_material_for_as_long_as_that_exists) {
    DioNode effect =
        place(app, place(app, emit(app, "name=puffs;size=2;color=red"), 0, 0, 1), 0.5f, 0, 0);
    DioMaterialOptions options = dio_material_options();
    options.alpha = DIO_MATERIAL_MASK;
    DioMaterial material =
        dio_material_create(app, "half",
                            "void surface(inout Surface s) { s.color = vec3(0.0, s.position.z, "
                            "1.0); s.alpha = step(s.uv.y, 0.5); }",
                            &options, NULL);
    DioError error;
    assert_false(dio_effect_set_material(app, effect, "smoke", material, &error));
    assert_contains(error.message, "puffs");
    assert_true(dio_effect_set_material(app, effect, "puffs", material, NULL));
    assert_covers(-1, 0, 1.5, 1);
    assert_at(0, 0.5, 0, 1, 1); // a cut-out hides what is drawn after it
    dio_material_destroy(app, material);
    assert_covers(-1, -1, 1.5, 1);
    assert_false(dio_effect_set_material(app, effect, NULL, material, &error));
}

WORLD_TEST(between_steps_both_ends_of_a_trail_are_on_their_way) {
    launch(app, emit(app, "draw=trail;trail_time=0.05;trail_points=4"), (DioVec3){-4, 0, 0},
           (DioVec3){60, 0, 0});
    run_for(app, 6);
    DioError error;
    assert_true(app_draw(app, 0.25f, true, &error));
    assert_true(renderer_read_pixels(app->renderer, (uint8_t *)world->pixels, &error));
    for (int x = -32; x < 32; x++) assert_grey(world_pixel(world, x / 8.0, 0), x >= -14 && x < 10);
}

WORLD_TEST(a_trail_shows_the_last_of_its_way_at_any_frame_rate) {
    DioNode effect = {0};
    for (int steps = 7; steps < 200; steps *= 5) {
        effect =
            anew(app, effect, "draw=trail;trail_time=0.5;trail_color=0:red, 0.5:red, 0.5:blue");
        launch(app, effect, (DioVec3){-3, 0, 0}, (DioVec3){6, 0, 0});
        for (int i = 0; i < steps; i++) dio_app_step(app, 1 / (float)steps);
        assert_covers(0, -0.5, 3, 0.5);
        assert_at(2, 0, 1, 0, 0);
        assert_at(1, 0, 0, 0, 1);
    }
}

WORLD_TEST(a_trail_keeps_to_a_curve_and_is_there_after_a_seek) {
    DioNode effect =
        emit(app, "draw=trail;trail_time=2;trail_points=64;size=0.4;bursts=1;bursts[0].count=1;"
                  "position=-3,0,0;direction=3,4,0;speed=5;gravity=0,-4,0");
    assert_true(dio_effect_seek(app, effect, 2, NULL));
    world_draw(world);
    for (int x = -2; x <= 2; x++) {
        double t = (x + 3 + 0.0625) / 3, y = round(8 * (4 * t - 2 * t * t - 0.0625)) / 8;
        assert_at(x, y, 1, 1, 1);
        assert_at(x, y - 0.5, 0, 0, 0);
    }
    dio_effect_restart(app, effect);
    assert_int_equal(world_draw(world)->triangles, 0);
}

WORLD_TEST(gravity_inertia_and_drag_sway_a_trail) {
    const char *sways[] = {"trail_inertia=0.5", "trail_gravity=0,-4,0",
                           "trail_inertia=1;trail_gravity=0,-4,0;trail_drag=2"};
    double coasted = (1 - exp(-2)) / 2;
    const double tails[][2] = {{-1, 0}, {-3, -2}, {-3 + 4 * coasted, -4 * (1 - coasted) / 2}};
    for (size_t i = 0; i < COUNT_OF(sways); i++) {
        char settings[200];
        snprintf(settings, sizeof settings, "draw=trail;trail_time=1;facing=upright;%s", sways[i]);
        DioNode effect = launch(app, emit(app, settings), (DioVec3){-3, 0, 0}, (DioVec3){4, 0, 0});
        run_for(app, 60);
        assert_covers(tails[i][0], tails[i][1] - 0.5 + (i > 0) * 0.06, 1, 0.5);
        dio_node_destroy(app, effect);
    }
}

WORLD_TEST(a_trail_stays_with_its_particle_and_outlives_it) {
    DioNode effect = emit(app, "draw=trail;trail_time=1;loop=off;duration=0.1");
    launch(app, effect, (DioVec3){-3, 2, 0}, (DioVec3){2, 0, 0});
    launch(app, effect, (DioVec3){-3, -2, 0}, (DioVec3){4, 0, 0});
    run_for(app, 60);
    assert_int_equal(dio_effect_kill_sphere(app, effect, (DioVec3){-1, 2, 0}, 1), 1);
    run_for(app, 30);
    assert_covers(-2, -2.5, 3, 2.5);
    assert_at(-0.75, 2, 0, 0, 0);
    assert_at(0, -2, 1, 1, 1);
    assert_at(-1.5, -2, 0, 0, 0);
    dio_effect_kill_sphere(app, effect, (DioVec3){0}, INFINITY);
    run_for(app, 45);
    assert_covers(2, -2.5, 3, -1.5);
    assert_int_not_equal(dio_effect_state(app, effect), DIO_EFFECT_DONE);
    run_for(app, 20);
    assert_int_equal(dio_effect_state(app, effect), DIO_EFFECT_DONE);
}

WORLD_TEST(a_beam_reaches_its_end_or_its_target_and_bows_and_tapers) {
    DioNode effect =
        place(app, emit(app, "draw=beam;beam_end=3,0,0;trail_width=0:2, 1:0"), -1, 0, 0);
    world_draw(world);
    assert_at(-1, 0.75, 1, 1, 1);
    assert_at(1, 0.75, 0, 0, 0);
    assert_at(1, 0.25, 1, 1, 1);
    effect = place(app, anew(app, effect, "draw=beam;facing=upright;beam_arc=0,2,0"), -1, 0, 0);
    DioNode target = place(app, emit(app, "draw=none"), 0, 0, 0);
    dio_node_set_position(app, target, (DioVec3){3, 0, 0});
    dio_effect_set_target(app, effect, target);
    assert_covers(-1, -0.44, 3, 2.5);
    assert_at(1, 0, 0, 0, 0);
}

WORLD_TEST(an_image_repeats_and_scrolls_along_a_beam) {
    place(app,
          emit(app,
               "draw=beam;beam_end=3,0,0;beam_segments=5;image=corners;tile_length=2;scroll=0.25"),
          -3, 0, 0);
    for (int shift = 0; shift < 2; shift++, run_for(app, 120)) {
        assert_covers(-3, -0.5, 3, 0.5);
        for (int i = 0; i < 6; i++)
            assert_at(i - 2.5, 0.25, (i + shift) % 2 == 0, (i + shift) % 2, 0);
    }
}

WORLD_TEST(jitter_keeps_a_beams_ends_and_changes_at_its_rate) {
    place(app, emit(app, "draw=beam;beam_end=3,0,0;size=0.3;beam_jitter=1;beam_jitter_rate=2"), -3,
          0, 0);
    static uint8_t first[sizeof world->pixels];
    world_draw(world);
    memcpy(first, world->pixels, sizeof first);
    assert_at(-3, 0, 1, 1, 1);
    int strays = 0;
    for (int i = -24; i < 24; i++) {
        strays += world_pixel(world, i / 8.0, 0)[0] == 0;
        assert_at(i / 8.0, 1.25, 0, 0, 0);
    }
    assert_true(strays > 8);
    run_for(app, 29);
    world_draw(world);
    assert_memory_equal(first, world->pixels, sizeof first);
    run_for(app, 2);
    world_draw(world);
    assert_memory_not_equal(first, world->pixels, sizeof first);
}

static void enter_with_effects(DioApp *app, void *argument, void *user) {
    (void)argument;
    ((DioNode *)user)[0] = emit(app, "blend=additive");
    ((DioNode *)user)[1] = emit(app, "lit=on;draw=beam");
}

WORLD_TEST(the_warm_up_makes_the_shaders_of_emitters_that_have_no_particles_yet) {
    DioNode effects[2];
    app->longest_warm_up = INFINITY;
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = enter_with_effects, .user = effects},
                  NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 0);
    const Gpu *gpu = renderer_gpu(app->renderer);
    int64_t before = gpu->programs_compiled + gpu->programs_loaded;
    place(app, effects[0], 0, 0, 0);
    place(app, effects[1], 0, 0, 0);
    assert_int_equal(world_draw(world)->particles, 2);
    assert_int_equal(gpu->programs_compiled + gpu->programs_loaded, before);
}

PICTURE_TEST(an_effect_alone_gets_a_camera_that_suits_it) {
    DioNode effect = place(app, emit(app, "color=red"), 0, 0, 0);
    picture_draw(picture);
    assert_pixel(picture, 32, 32, 0xFF0000);
    dio_camera_create_2d(app, NULL, NULL);
    assert_int_equal(picture_draw(picture)->particles, 0);
    assert_contains(picture->log, "does not show 3D effects");
    DioEffectSettings settings = dio_effect_settings();
    settings.is_2d = true;
    assert_true(dio_effect_set_settings(dio_app_assets(app), dio_effect_asset(app, effect),
                                        &settings, NULL));
    dio_effect_restart(app, effect);
    run_for(app, 1);
    place(app, effect, 9.5f, 9.5f, 0);
    picture_draw(picture);
    assert_pixel(picture, 9, 9, 0xFF0000);
}

PICTURE_TEST(in_2d_images_are_upright_and_turn_clockwise) {
    place(app, emit_2d(app, "size=16;image=corners"), 16, 16, 0);
    place(app, emit_2d(app, "size=16;image=corners;rotation=1.5708"), 48, 16, 0);
    launch(app, emit_2d(app, "draw=trail;size=8;image=corners"), (DioVec3){56, 48, 0},
           (DioVec3){-40, 0, 0});
    place(app, emit_2d(app, "size=16"), 77, 0, 0);
    run_for(app, 60);
    const DioStats *stats = picture_draw(picture);
    assert_int_equal(stats->particles, 3);
    assert_int_equal(stats->draw_calls, 1);
    assert_area(picture, 8, 8, 8, 8, 0xFF0000);
    assert_area(picture, 16, 8, 8, 8, 0x00FF00);
    assert_area(picture, 48, 8, 8, 8, 0xFF0000);
    assert_area(picture, 16, 44, 10, 4, 0xFF0000);
    assert_area(picture, 26, 48, 10, 4, 0xFFFFFF);
    assert_int_equal(picture_count(picture, 0), 64 * 64 - 2 * 256 - 20 * 8);
}

PICTURE_TEST(in_2d_an_effect_has_its_place_in_the_order_and_blends_in_srgb) {
    DioNode effect = place(app, emit_2d(app, "size=16;color=red"), 16, 16, 0);
    dio_shape_create_rect(app, (DioRect){16, 0, 32, 32}, NULL, NULL);
    picture_draw(picture);
    assert_pixel(picture, 20, 16, 0xFFFFFF);
    dio_node_set_z_order(app, effect, 1);
    dio_node_set_opacity(app, effect, 0.5f);
    picture_draw(picture);
    assert_pixel(picture, 20, 16, 0xFF8080);
    dio_node_set_blend(app, effect, DIO_BLEND_ADDITIVE, NULL);
    picture_draw(picture);
    assert_pixel(picture, 20, 16, 0xFFFFFF);
    assert_pixel(picture, 12, 16, 0x800000);
}

PICTURE_TEST(in_2d_darkness_spares_the_self_lit_and_the_floating) {
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    dio_node_set_position_2d(app, camera, (DioVec2){132, 32});
    dio_stage_set_darkness(app, (DioColor){0, 0, 0, 0.75f}, NULL);
    place(app, emit_2d(app, "size=8"), 108, 8, 0);
    dio_node_set_self_lit(app, place(app, emit_2d(app, "size=8"), 124, 8, 0), true, NULL);
    dio_node_set_floating(app, place(app, emit_2d(app, "size=8"), 40, 8, 0), DIO_ANCHOR_TOP_LEFT);
    picture_draw(picture);
    assert_pixel(picture, 8, 8, 0x404040);
    assert_pixel(picture, 24, 8, 0xFFFFFF);
    assert_pixel(picture, 40, 8, 0xFFFFFF);
}

PICTURE_TEST(in_2d_a_custom_material_runs_and_lights_shade_the_lit) {
    Scratch scratch = {0};
    char settings[512];
    snprintf(settings, sizeof settings, "size=16;image=corners;material=%s",
             scratch_write_text(
                 &scratch, "up.glsl",
                 "void surface(inout Surface s) { s.color = s.color.bgr * s.bitangent.y; }"));
    DioNode effect = emit_2d(app, settings);
    dio_node_set_position_2d(app, effect, (DioVec2){5, 7});
    place(app, effect, 16, 16, 0);
    dio_shape_create_rect(app, (DioRect){20, 0, 32, 32}, NULL, NULL);
    dio_stage_set_base_light(app, (DioColor){0, 0, 0, 1}, NULL);
    place(app, place(app, emit_2d(app, "size=8;lit=on"), 16, 48, 0), 48, 48, 0);
    DioLightOptions2d lamp = dio_light_options_2d();
    lamp.radius_x = 20;
    lamp.illumination_only = true;
    lamp.height = 5;
    dio_node_set_position_2d(app, dio_light_create_2d(app, &lamp, NULL), (DioVec2){48, 48});
    picture_draw(picture);
    assert_area(picture, 8, 8, 8, 8, 0x0000FF);
    assert_area(picture, 8, 16, 8, 8, 0xFF0000);
    assert_area(picture, 20, 8, 4, 8, 0xFFFFFF);
    assert_pixel(picture, 16, 48, 0);
    assert_true(picture_pixel(picture, 48, 48)[0] > 100);
    scratch_remove(&scratch);
}

WORLD_TEST(each_ready_made_effect_loads_without_a_note_and_draws) {
    const char *names[] = {"fire", "sparks", "rain", "flock", "flower", "beam"};
    world_add_light(world, DIO_LIGHT_AMBIENT, 1, (DioVec3){0});
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[1024];
        snprintf(path, sizeof path, SOURCE_DIR "/examples/effects/%s.diofx", names[i]);
        DioNode effect = dio_effect_load(app, path, NULL, NULL);
        run_for(app, 120);
        DioBounds box;
        assert_true(dio_effect_bounds(app, effect, &box));
        dio_camera_frame(app, world->camera, box, (DioVec3){1, 1, 1}, NULL);
        assert_in_range(world_draw(world)->particles, 20, 2000);
        int lit = 0;
        for (int k = 0; k < WORLD_PIXELS * WORLD_PIXELS; k++)
            lit += world->pixels[k / WORLD_PIXELS][k % WORLD_PIXELS][0] > 20;
        assert_true(lit > 40);
        assert_string_equal(world->log, "");
        dio_node_destroy(app, effect);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_billboard_shows_its_image_upright_at_its_size_in_one_draw),
        world_test(rotation_turns_it_anticlockwise_whether_or_not_it_varies),
        world_test(each_facing_is_foreshortened_as_its_plane_is),
        world_test(velocity_stretches_it_backwards_but_not_past_its_birth),
        world_test(without_an_image_it_is_a_soft_dot),
        world_test(a_sheet_plays_once_in_a_life_or_loops_at_its_rate),
        world_test(colour_tint_opacity_and_brightness_multiply_in_linear_light),
        world_test(sorting_decides_which_is_in_front),
        world_test(emitters_take_their_places_among_blended_meshes_and_sprites),
        world_test(an_effects_emitters_keep_their_order_at_any_depth),
        world_test(p3_particles_are_culled_by_where_they_are_and_not_by_their_emitter),
        world_test(local_particles_follow_the_nodes_place_turn_and_scale),
        world_test(each_camera_turns_them_to_itself_and_keeps_to_its_layers),
        world_test(lights_shade_the_lit_and_fog_covers_or_fades_them),
        world_test(lamps_and_the_suns_shadow_fall_on_the_lit_as_on_a_matte_mesh),
        world_test(every_form_has_a_true_tangent_frame_in_both_stages),
        world_test(the_game_can_give_an_emitter_a_material_for_as_long_as_that_exists),
        world_test(between_steps_both_ends_of_a_trail_are_on_their_way),
        world_test(a_trail_shows_the_last_of_its_way_at_any_frame_rate),
        world_test(a_trail_keeps_to_a_curve_and_is_there_after_a_seek),
        world_test(gravity_inertia_and_drag_sway_a_trail),
        world_test(a_trail_stays_with_its_particle_and_outlives_it),
        world_test(a_beam_reaches_its_end_or_its_target_and_bows_and_tapers),
        world_test(an_image_repeats_and_scrolls_along_a_beam),
        world_test(jitter_keeps_a_beams_ends_and_changes_at_its_rate),
        world_test(the_warm_up_makes_the_shaders_of_emitters_that_have_no_particles_yet),
        picture_test(an_effect_alone_gets_a_camera_that_suits_it),
        picture_test(in_2d_images_are_upright_and_turn_clockwise),
        picture_test(in_2d_an_effect_has_its_place_in_the_order_and_blends_in_srgb),
        picture_test(in_2d_darkness_spares_the_self_lit_and_the_floating),
        picture_test(in_2d_a_custom_material_runs_and_lights_shade_the_lit),
        world_test(each_ready_made_effect_loads_without_a_note_and_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
