// What the options of an emitter of models do to the picture.
#include "cast.h"

#include "game/app.h"
#include "gpu/device.h"
#include "scene/swarm.h"
#include "support/picture.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

#define QUARTER_TURN 1.57079633f

typedef uint8_t Pixels[WORLD_PIXELS][WORLD_PIXELS][4];

// An unlit square 2 m wide, red above and blue below.
static GltfFile flag_file(void) {
    GltfBuilder builder = {0};
    add_square(&builder, 1);
    gltf_add_image(&builder, 1, 2, (const uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255});
    return finish_square(&builder, UNLIT ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
                         "'textures':[{'source':0,'sampler':0}],'samplers':[{'magFilter':9728}]");
}

static DioEmitterOptions held_slider(DioApp *app) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    DioEmitterOptions emitter = emitter_of("slider");
    emitter.clip = "Held"; // at (1, 0, 0)
    return emitter;
}

static void assert_drawn_at(World *world, DioNode effect, double x, double y) {
    world_draw(world);
    DioVec2 center = lit_center(world, -4, 4);
    assert_near(center.x, x, 0.07);
    assert_near(center.y, y, 0.07);
    dio_node_destroy(world->app, effect);
}

WORLD_TEST(a_model_is_neither_centred_nor_rescaled_and_turns_about_its_pivot) {
    DioEmitterOptions emitter = held_slider(app);
    assert_drawn_at(world, start_one(app, &emitter), 1, 0);
    emitter.size = (DioRange){2, 2};
    emitter.pivot = (DioVec3){0, -0.5f, 0};
    assert_drawn_at(world, start_one(app, &emitter), 2, 1);
    emitter.rotation_axis = (DioVec3){0, 0, 3};
    emitter.rotation = (DioRange){QUARTER_TURN, QUARTER_TURN};
    assert_drawn_at(world, start_one(app, &emitter), -1, 2);
    emitter.spin = (DioRange){QUARTER_TURN, QUARTER_TURN};
    DioNode spinning = start_one(app, &emitter);
    dio_app_step(app, 1);
    assert_drawn_at(world, spinning, -2, -1);
}

WORLD_TEST(local_particles_go_with_their_node_even_into_a_mirror) {
    DioEmitterOptions emitter = held_slider(app);
    emitter.space = DIO_EMITTER_LOCAL;
    DioNode effect = start_one(app, &emitter);
    dio_node_set_position(app, effect, (DioVec3){0, 1, 0});
    dio_node_set_scale(app, effect, (DioVec3){-3, 1, 1});
    assert_drawn_at(world, effect, -3, 1);
}

WORLD_TEST(aligning_turns_plus_z_along_the_velocity) {
    DioAssets *assets = dio_app_assets(app);
    DioMeshOptions look = dio_mesh_options();
    look.unlit = true;
    dio_asset_add_name(assets, dio_mesh_create_sphere(assets, 0.25f, &look, NULL), "ball", NULL);
    DioEmitterOptions emitter = emitter_of("ball");
    emitter.align_to_velocity = true;
    emitter.pivot = (DioVec3){0, -1, -2}; // so the ball is 2 m ahead and 1 m up
    static const struct {
        DioVec3 velocity;
        double x, y;
    } cases[] = {
        {{5, 0, 0}, 2, 1}, {{-3, 4, 0}, -0.4, 2.2}, {{0, -1, 0}, 0, -2}, {{0, 0, 0}, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DioNode effect = start_effect(app, &emitter);
        add_particle(app, effect, (DioVec3){0}, cases[i].velocity);
        assert_drawn_at(world, effect, cases[i].x, cases[i].y);
    }
}

// The matrix that blobs are made from must be the one that the shader makes.
WORLD_TEST(an_unset_axis_turns_each_particle_its_own_way) {
    DioAssets *assets = dio_app_assets(app);
    DioMeshOptions look = dio_mesh_options();
    look.unlit = true;
    dio_asset_add_name(assets, dio_mesh_create_sphere(assets, 0.5f, &look, NULL), "ball", NULL);
    DioEmitterOptions emitter = emitter_of("ball");
    emitter.pivot = (DioVec3){-3, 0, 0};
    emitter.rotation = (DioRange){2, 2};
    emitter.rotation_axis = (DioVec3){NAN, NAN, NAN};
    emitter.align_to_velocity = true;
    DioVec3 last = {0};
    for (int i = 0; i < 4; i++) {
        DioNode effect = start_effect(app, &emitter);
        add_particle(app, effect, (DioVec3){0}, (DioVec3){1, 2, 3});
        world_draw(world);
        const Swarm *swarm = swarms_next(&app->scene, &(SwarmWalk){0});
        Affine matrix = swarm_particle_matrix(swarm, swarm_record(&swarm->particles, 0));
        DioVec3 ball = affine_column(&matrix, 3);
        assert_near(vec3_length(ball), 3, 1e-4);
        assert_true(vec3_length(vec3_sub(ball, last)) > 0.1f);
        assert_drawn_at(world, effect, ball.x, ball.y);
        last = ball;
    }
}

WORLD_TEST(flip_v_turns_the_texture_over_and_another_material_replaces_it) {
    name_file(app, "flag", flag_file());
    DioEmitterOptions emitter = emitter_of("flag");
    for (int flips = 0; flips < 2; flips++) {
        emitter.flip_v = flips;
        DioNode effect = start_one(app, &emitter);
        world_draw(world);
        assert_linear(world_pixel(world, 0, 0.5), !flips, 0, flips);
        assert_linear(world_pixel(world, 0, -0.5), flips, 0, !flips);
        dio_node_destroy(app, effect);
    }
    name_file(app, "green",
              square_file(9, UNLIT ",'pbrMetallicRoughness':{'baseColorFactor':[0,0.5,0,1]}"));
    emitter.model_material = "green";
    start_one(app, &emitter);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0.5), 0, 0.5, 0);
    assert_grey(world_pixel(world, 0, 1.5), 0);
}

WORLD_TEST(colours_tint_and_fade_each_particle_and_sorting_blends_them_in_order) {
    name_file(app, "pane", square_file(1, UNLIT ",'alphaMode':'BLEND','doubleSided':true"));
    DioEmitterOptions emitter = emitter_of("pane");
    emitter.color.a = 0.5f;
    emitter.color_over_life = (DioGradient){2, {{0, {1, 0, 0, 1}}, {0.1f, {0, 1, 0, 1}}}};
    static const struct {
        DioParticleSort sort;
        bool old_in_front;
    } cases[] = {{DIO_SORT_DEPTH, true},
                 {DIO_SORT_OLDEST_IN_FRONT, true},
                 {DIO_SORT_NEWEST_IN_FRONT, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        emitter.sort = cases[i].sort;
        DioNode effect = start_effect(app, &emitter);
        add_particle(app, effect, (DioVec3){0.5f, 0, 1}, (DioVec3){0});
        dio_app_step(app, 1);
        add_particle(app, effect, (DioVec3){-0.5f, 0, 0}, (DioVec3){0});
        assert_int_equal(world_draw(world)->mesh_draw_calls, 1);
        assert_linear(world_pixel(world, -1, 0), 0.5, 0, 0);
        assert_linear(world_pixel(world, 1, 0), 0, 0.5, 0);
        double green = cases[i].old_in_front ? 0.5 : 0.25;
        assert_linear(world_pixel(world, 0, 0), 0.75 - green, green, 0);
        dio_node_destroy(app, effect);
    }
}

// The flag has no tangents of its own. A quarter turn about Z takes rising U to +Y.
WORLD_TEST(a_custom_material_sees_the_posed_model_its_tangents_and_the_particles_life) {
    Scratch scratch = {0};
    name_file(app, "flag", flag_file());
    DioEmitterOptions emitter = emitter_of("flag");
    emitter.material = scratch_write_text(
        &scratch, "frame.glsl",
        "void vertex(inout Vertex v) { v.offset.x = 2.0; v.custom.z = v.tangent.x; }\n"
        "void surface(inout Surface s) {\n"
        "    s.color = vec3(s.tangent.y * s.custom.z, 0.5 - 0.25 * s.bitangent.x, s.custom.x);\n"
        "}\n");
    emitter.rotation_axis = (DioVec3){0, 0, 1};
    emitter.rotation = (DioRange){QUARTER_TURN, QUARTER_TURN};
    for (int flips = 0; flips < 2; flips++) {
        emitter.flip_v = flips;
        DioNode effect = start_one(app, &emitter);
        dio_app_step(app, 1);
        world_draw(world);
        assert_linear(world_pixel(world, 2, 0), 1, flips ? 0.25 : 0.75, 0.25);
        dio_node_destroy(app, effect);
    }
    scratch_remove(&scratch);
}

WORLD_TEST(p3_particles_in_view_are_drawn_wherever_their_emitter_and_their_origins_are) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    DioEmitterOptions emitter = emitter_of("slider");
    emitter.size = (DioRange){4, 4};
    for (int own_phase = 0; own_phase < 2; own_phase++) {
        emitter.clock = DIO_CLOCK_EFFECT;
        emitter.clip_speed = own_phase ? 2 : 1;
        emitter.phase_from = own_phase ? DIO_PHASE_LIFETIME : DIO_PHASE_RANDOM;
        DioNode effect = start_effect(app, &emitter);
        dio_node_set_position(app, effect, (DioVec3){500, 0, 0});
        add_particle(app, effect, (DioVec3){40, 0, 0}, (DioVec3){0});
        add_particle(app, effect, (DioVec3){-12, 2, 0}, (DioVec3){0});
        dio_app_step(app, 1.9f); // 2.7 m along, times 4
        const DioStats *stats = world_draw(world);
        assert_int_equal(stats->particles, 1);
        assert_int_equal(stats->culled, 1);
        assert_drawn_at(world, effect, -1.2, 2);
    }
}

WORLD_TEST(p4_a_one_shot_clip_on_the_world_clock_gets_one_hint) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    DioEmitterOptions emitter = emitter_of("slider"), by_life = emitter, by_effect = emitter;
    start_one(app, &emitter);
    emitter.clip_loop = by_life.clip_loop = by_effect.clip_loop = false;
    by_life.phase_from = DIO_PHASE_LIFETIME;
    by_effect.clock = DIO_CLOCK_EFFECT;
    start_one(app, &by_life);
    start_one(app, &by_effect);
    assert_string_equal(world->log, "");
    start_one(app, &emitter);
    start_one(app, &emitter);
    assert_contains(world->log, "sits on its last frame; set phase_from to lifetime, or clock to");
    assert_null(strstr(strchr(world->log, '\n'), "last frame"));
}

WORLD_TEST(p5_clips_come_from_more_files_whatever_their_prefix) {
    name_file(app, "slider", slider_file("mixamorig:Hips", "Slide"));
    name_file(app, "moves", slider_file("mixamorig1:Hips", "Dash"));
    name_file(app, "stranger", slider_file("Tail", "Wag"));
    DioEmitterOptions emitter = emitter_of("slider");
    emitter.clip_files.count = 1;
    emitter.clip_files.items[0] = "moves";
    emitter.clip = "moves/Dash";
    emitter.phase_from = DIO_PHASE_LIFETIME;
    DioNode effect = start_one(app, &emitter);
    const DioSwarmInfo *info = dio_effect_swarm_at(app, effect, 0);
    assert_int_equal(info->clip_count, 6);
    assert_string_equal(info->clip_names[0], "Slide");
    assert_string_equal(info->clip_names[3], "moves/Dash");
    assert_contains(world->log, "[clip-prefix-ignored]");
    dio_app_step(app, 3);
    assert_drawn_at(world, effect, 1.5, 0);

    DioError error;
    emitter.clip = "Dance";
    assert_int_equal(dio_effect_spawn_emitter(app, &emitter, NULL, &error).id, 0);
    assert_contains(error.message, "no clip is called \"Dance\"; its clips are: Slide, Rise");
    emitter.clip_files.items[0] = "stranger";
    assert_int_equal(dio_effect_spawn_emitter(app, &emitter, NULL, &error).id, 0);
    assert_contains(error.message, "stranger: none of its clips moves a joint that slider has");
}

WORLD_TEST(a_mesh_shape_emits_from_the_current_pose) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    DioEmitterOptions emitter = emitter_of(NULL);
    emitter.draw = DIO_DRAW_NONE;
    emitter.shape = DIO_EMIT_MESH;
    emitter.shape_model = "slider";
    emitter.shape_from = DIO_EMIT_FROM_VERTICES;
    dio_app_step(app, 0.5f);
    DioNode by_world = start_effect(app, &emitter);
    emitter.clock = DIO_CLOCK_EFFECT;
    emitter.shape_clip = "Rise";
    DioNode by_own = start_effect(app, &emitter);
    dio_app_step(app, 1);
    const DioNode effects[] = {by_world, by_own};
    const DioVec3 centers[] = {{1.5f, 0, 0}, {0, 1.5f, 0}};
    for (int i = 0; i < 2; i++) {
        DioParticle found[16];
        dio_effect_burst(app, effects[i], NULL, 16, NULL);
        assert_int_equal(dio_effect_query_sphere(app, effects[i], centers[i], 1, found, 16), 16);
        for (int k = 0; k < 16; k++) {
            assert_near(fabsf(found[k].position.x - centers[i].x), 0.125, 1e-5);
            assert_near(fabsf(found[k].position.y - centers[i].y), 0.125, 1e-5);
        }
    }
    assert_int_equal(dio_effect_swarm_at(app, by_own, 0)->shape_clip_count, 3);
}

static void rewrite(DioApp *app, Scratch *scratch, GltfFile file) {
    const char *path = scratch_write(scratch, "model.glb", file.bytes, file.size);
    free(file.bytes);
    DioLoadOptions again = dio_load_options();
    again.reload = true;
    dio_asset_release(dio_app_assets(app), dio_asset_load(dio_app_assets(app), path, &again, NULL));
}

WORLD_TEST(particles_follow_a_reloaded_model_or_keep_the_last_good_one) {
    Scratch scratch = {0};
    rewrite(app, &scratch, slider_file("Box", "Move"));
    DioEmitterOptions emitter = emitter_of(scratch_path(&scratch, "model.glb"));
    emitter.clip = "Move";
    emitter.phase_from = DIO_PHASE_LIFETIME;
    start_one(app, &emitter);
    dio_app_step(app, 1);
    assert_int_equal(world_draw(world)->triangles, 2);
    rewrite(app, &scratch, slider_file("Box", "Renamed"));
    dio_app_step(app, 2);
    world_draw(world);
    assert_near(lit_center(world, -4, 4).x, 1.5, 0.07);
    assert_contains(world->log, "no clip is called \"Move\"");
    rewrite(app, &scratch, dome_file(DOME_RIGID));
    dio_app_step(app, 0.1f);
    const DioStats *stats = world_draw(world);
    assert_int_equal(stats->triangles, 4 * 32);
    assert_int_equal(stats->particles, 1);
    scratch_remove(&scratch);
}

// A floor, a sun and a box, seen from above. With `emitter` the box is a particle.
static void draw_box_over_floor(World *world, const DioEmitterOptions *emitter, bool casts) {
    DioApp *app = world->app;
    DioAsset box = dio_asset_load(dio_app_assets(app), "box", NULL, NULL);
    DioNode node = emitter ? start_effect(app, emitter) : dio_model_spawn(app, box, NULL, NULL);
    DioVec3 place = {-1, 1.5f, 0.5f};
    DioBlobOptions blobs = dio_blob_options();
    blobs.shadow_ground_y = 0;
    blobs.shadow_scale = 2;
    blobs.cast_ground_shadow = casts ? DIO_BLOB_ON : DIO_BLOB_OFF;
    dio_blob_set_options(app, node, &blobs, NULL);
    if (emitter) {
        add_particle(app, node, place, (DioVec3){0});
    } else {
        dio_node_set_position(app, node, place);
        dio_node_set_rotation(app, node, dio_quat_from_axis_angle((DioVec3){0, 1, 0}, 0.5f));
        dio_node_set_cast_sun_shadow(app, node, casts, NULL);
    }
    world_draw(world);
    dio_node_destroy(app, node);
}

static void set_stage_for_shadows(World *world) {
    DioApp *app = world->app;
    DioAssets *assets = dio_app_assets(app);
    dio_asset_add_name(assets, dio_mesh_create_box(assets, (DioVec3){1, 1, 2}, NULL, NULL), "box",
                       NULL);
    dio_mesh_spawn_plane(app, (DioVec3){0}, (DioVec2){8, 8}, (DioColor){1, 1, 1, 1}, NULL);
    DioNode sun = world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, (DioVec3){-2, 1, 0});
    DioLightOptions light = dio_light_options();
    light.cast_shadows = true;
    light.shadow_cascades = 1;
    light.shadow_size = 256;
    light.shadow_distance = 12;
    dio_light_set_options(app, sun, &light, NULL);
    dio_node_set_position(app, world->camera, (DioVec3){0, 10, 0.001f});
    dio_node_look_at(app, world->camera, (DioVec3){0});
}

WORLD_TEST(shadows_are_off_until_asked_for_and_then_are_a_nodes) {
    set_stage_for_shadows(world);
    DioEmitterOptions emitter = emitter_of("box");
    emitter.rotation = (DioRange){0.5f, 0.5f};
    Pixels without, with;
    draw_box_over_floor(world, NULL, false);
    memcpy(without, world->pixels, sizeof without);
    draw_box_over_floor(world, NULL, true);
    memcpy(with, world->pixels, sizeof with);
    for (int shadows = 0; shadows < 4; shadows++) {
        emitter.cast_ground_shadow = shadows & 1;
        emitter.cast_sun_shadow = shadows & 2;
        draw_box_over_floor(world, &emitter, true);
        assert_int_equal(pixels_unlike(world, without) <= 2, shadows == 0);
        assert_int_equal(pixels_unlike(world, with) <= 2, shadows == 3);
    }
}

WORLD_TEST(the_warm_up_leaves_the_first_particle_nothing_to_compile) {
    set_stage_for_shadows(world);
    name_file(app, "slider", slider_file("Box", "Slide"));
    DioEmitterOptions emitter = emitter_of("slider");
    emitter.per_particle_phase = emitter.cast_ground_shadow = emitter.cast_sun_shadow = true;
    DioNode effect = start_effect(app, &emitter);
    app->longest_warm_up = 1000;
    app_warm_up(app);
    const Gpu *gpu = renderer_gpu(app->renderer);
    int64_t programs = gpu->programs_compiled + gpu->programs_loaded;
    add_particle(app, effect, (DioVec3){0, 1, 0}, (DioVec3){0});
    assert_int_equal(world_draw(world)->particles, 1);
    assert_int_equal(gpu->programs_compiled + gpu->programs_loaded, programs);
}

static DioNode start_in_2d(DioApp *app, const DioEmitterOptions *emitter) {
    DioEffectSettings settings = dio_effect_settings();
    settings.is_2d = true;
    DioNode effect = dio_effect_spawn_emitter(app, emitter, &settings, NULL);
    assert_true(effect.id != 0);
    return effect;
}

PICTURE_TEST(in_2d_models_stand_upright_and_each_covers_those_before_it) {
    name_file(app, "flag", flag_file());
    DioEmitterOptions emitter = emitter_of("flag");
    emitter.size = (DioRange){10, 10};
    emitter.sort = DIO_SORT_DEPTH;
    DioNode effect = start_in_2d(app, &emitter);
    add_particle(app, effect, (DioVec3){30, 30, 0}, (DioVec3){0});
    add_particle(app, effect, (DioVec3){20, 20, 0}, (DioVec3){0});
    add_particle(app, effect, (DioVec3){900, 20, 0}, (DioVec3){0});
    assert_int_equal(picture_draw(picture)->particles, 2);
    assert_area(picture, 10, 10, 20, 10, 0xFF0000);
    assert_area(picture, 10, 20, 10, 10, 0x0000FF);
    assert_area(picture, 20, 20, 20, 10, 0xFF0000);
    assert_area(picture, 20, 30, 20, 10, 0x0000FF);
    assert_int_equal(picture_count(picture, 0), 64 * 64 - 700);
}

PICTURE_TEST(in_2d_there_may_be_more_particles_than_slices_of_depth) {
    name_file(app, "flag", flag_file());
    DioEmitterOptions emitter = emitter_of("flag");
    emitter.size = (DioRange){2, 2};
    DioNode effect = start_in_2d(app, &emitter);
    for (int i = 0; i < 5000; i++) {
        float y = i == 4095 ? 12.0f : i == 4999 ? 14.0f : 10.0f;
        add_particle(app, effect, (DioVec3){i == 0 ? 40.0f : 10.0f, y, 0}, (DioVec3){0});
    }
    assert_int_equal(picture_draw(picture)->particles, 5000);
    assert_area(picture, 38, 8, 4, 2, 0xFF0000);
    assert_area(picture, 8, 10, 4, 2, 0x0000FF);
    assert_area(picture, 8, 12, 4, 2, 0xFF0000);
    assert_area(picture, 8, 14, 4, 2, 0x0000FF);
}

PICTURE_TEST(in_2d_a_particle_is_lit_as_a_node_is) {
    DioModelOptions options = dio_model_options();
    options.space = DIO_SPACE_2D;
    options.scale = 12;
    DioNode node =
        dio_model_spawn(app, name_file(app, "dome", dome_file(DOME_SKIN)), &options, NULL);
    dio_node_set_position_2d(app, node, (DioVec2){30, 34});
    picture_draw(picture);
    Pixels expected;
    memcpy(expected, picture->pixels, sizeof expected);
    assert_in_range(picture_count(picture, 0), 1000, 3000);
    dio_node_destroy(app, node);
    DioEmitterOptions emitter = emitter_of("dome");
    emitter.size = (DioRange){12, 12};
    emitter.phase_from = DIO_PHASE_LIFETIME;
    add_particle(app, start_in_2d(app, &emitter), (DioVec3){30, 34, 0}, (DioVec3){0});
    picture_draw(picture);
    int unlike = 0;
    for (size_t i = 0; i < sizeof expected; i++)
        unlike += abs(picture->pixels[i] - ((const uint8_t *)expected)[i]) > 3;
    assert_in_range(unlike, 0, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_model_is_neither_centred_nor_rescaled_and_turns_about_its_pivot),
        world_test(local_particles_go_with_their_node_even_into_a_mirror),
        world_test(aligning_turns_plus_z_along_the_velocity),
        world_test(an_unset_axis_turns_each_particle_its_own_way),
        world_test(flip_v_turns_the_texture_over_and_another_material_replaces_it),
        world_test(colours_tint_and_fade_each_particle_and_sorting_blends_them_in_order),
        world_test(a_custom_material_sees_the_posed_model_its_tangents_and_the_particles_life),
        world_test(p3_particles_in_view_are_drawn_wherever_their_emitter_and_their_origins_are),
        world_test(p4_a_one_shot_clip_on_the_world_clock_gets_one_hint),
        world_test(p5_clips_come_from_more_files_whatever_their_prefix),
        world_test(a_mesh_shape_emits_from_the_current_pose),
        world_test(particles_follow_a_reloaded_model_or_keep_the_last_good_one),
        world_test(shadows_are_off_until_asked_for_and_then_are_a_nodes),
        world_test(the_warm_up_leaves_the_first_particle_nothing_to_compile),
        picture_test(in_2d_models_stand_upright_and_each_covers_those_before_it),
        picture_test(in_2d_there_may_be_more_particles_than_slices_of_depth),
        picture_test(in_2d_a_particle_is_lit_as_a_node_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
