// Particles against the same model as a node, and their phases against the formulas.
#include "cast.h"

#include "game/app.h"
#include "scene/swarm.h"

#include <string.h>

typedef uint8_t Pixels[WORLD_PIXELS][WORLD_PIXELS][4];

static void check_against_a_node(World *world, DomeKind kind, DioSwarmPosing posing) {
    DioApp *app = world->app;
    DioAsset dome = name_file(app, "dome", dome_file(kind));
    DioNode sun = world_add_light(world, DIO_LIGHT_DIRECTIONAL, 0.8f, (DioVec3){2, 3, 4});
    DioNode fill = world_add_light(world, DIO_LIGHT_AMBIENT, 0.1f, (DioVec3){0, 0, 1});
    DioNode node = dio_model_spawn(app, dome, NULL, NULL);
    DioEmitterOptions emitter = emitter_of("dome");
    emitter.clock = DIO_CLOCK_EFFECT;
    if (posing != DIO_POSING_SHARED) emitter.phase_from = DIO_PHASE_LIFETIME;
    if (posing == DIO_POSING_SHARED) emitter.clip_speed = 0.5f; // 2 s of clip in 4 s of life
    if (posing == DIO_POSING_JOINTS) emitter.pose_table_limit = 0.01f;
    DioNode effect = start_one(app, &emitter);
    assert_int_equal(dio_effect_swarm_at(app, effect, 0)->posing, posing);
    Pixels before = {0};
    // On a row, halfway between two, and near the end.
    static const float phases[] = {0.2f, 0.55f, 0.99f};
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        dio_app_step(app, 4 * (phases[i] - (i > 0 ? phases[i - 1] : 0)));
        dio_clip_play(app, node, "Move", NULL, NULL);
        dio_clip_seek(app, node, 2 * phases[i]);
        dio_node_set_visible(app, node, true);
        dio_node_set_visible(app, effect, false);
        int64_t triangles = world_draw(world)->triangles;
        assert_true(pixels_unlike(world, before) > 250);
        memcpy(before, world->pixels, sizeof before);
        dio_node_set_visible(app, node, false);
        dio_node_set_visible(app, effect, true);
        const DioStats *stats = world_draw(world);
        assert_in_range(pixels_unlike(world, before), 0, 2);
        assert_int_equal(stats->triangles, triangles);
        assert_int_equal(stats->particles, 1);
        assert_int_equal(stats->mesh_draw_calls, kind == DOME_RIGID ? 2 : 1);
    }
    const DioNode made[] = {effect, node, sun, fill};
    for (size_t i = 0; i < COUNT_OF(made); i++) dio_node_destroy(app, made[i]);
    dio_asset_unload(dio_app_assets(app), "dome", NULL);
}

static void check_each_posing(World *world, DomeKind kind) {
    check_against_a_node(world, kind, DIO_POSING_SHARED);
    check_against_a_node(world, kind, DIO_POSING_TABLE);
    check_against_a_node(world, kind, DIO_POSING_JOINTS);
}

WORLD_TEST(a_skin_looks_as_its_node_does) { check_each_posing(world, DOME_SKIN); }

WORLD_TEST(p2_rigid_parts_look_as_their_nodes_do_with_their_own_materials) {
    check_each_posing(world, DOME_RIGID);
}

WORLD_TEST(a_morph_looks_as_its_node_does) { check_each_posing(world, DOME_MORPH); }

enum { FRAMES = 8, LANES_OF_SLIDERS = 8 };
#define DURATION 2.0
#define LIFETIME 4.0

static double wrapped_or_clamped(double raw, bool loops) {
    return loops ? raw - floor(raw) : fmin(fmax(raw, 0), 1);
}

// `slack` is added before wrapping and rounding down, which are not continuous.
static double expected_phase(const DioEmitterOptions *emitter, double clock, double age,
                             double random, double slack) {
    double speed = emitter->clip_speed;
    bool loops = emitter->clip_loop;
    double from_end = speed < 0 && !loops ? 1 : 0;
    double shared = wrapped_or_clamped(clock * speed / DURATION + from_end, loops);
    if (!emitter->per_particle_phase && emitter->phase_from == DIO_PHASE_RANDOM) return shared;
    double raw = emitter->phase_from == DIO_PHASE_LIFETIME ? speed * age / LIFETIME + from_end
                                                           : shared + random;
    double phase = wrapped_or_clamped(raw + slack, loops);
    return emitter->interpolate_frames ? phase : floor(phase * FRAMES) / FRAMES;
}

static void check_phases(World *world, DioNode effect, const DioEmitterOptions *options,
                         double clock, const double *ages) {
    DioApp *app = world->app;
    dio_node_set_visible(app, effect, true);
    assert_int_equal(world_draw(world)->particles, LANES_OF_SLIDERS);
    dio_node_set_visible(app, effect, false);
    static ParticleLooks looks;
    const Emitter *sim = &effect_at(&app->scene, app_slot(app, effect))->emitters[0]->sim;
    emitter_looks(sim, 0, LANES_OF_SLIDERS, 1, LOOK_RANDOM, &looks);
    for (int i = 0; i < LANES_OF_SLIDERS; i++) {
        double y = looks.position[1][i], age = ages[(int)(y + 4)];
        double phase = (lit_center(world, y - 0.5, y + 0.5).x + 3) / 6, error = INFINITY;
        for (int side = -1; side <= 1; side += 2) {
            double expected = expected_phase(options, clock, age, looks.random[i], side * 1e-4);
            error = fmin(error, fabs(phase - expected));
        }
        // Half a pixel is 1/96 of the way.
        if (error < 0.0115) continue;
        fail_msg("phase %g is off by %g: clock %d at %g, speed %g, loop %d, own %d, from %d, "
                 "interpolate %d, limit %g",
                 phase, error, options->clock, clock, options->clip_speed, options->clip_loop,
                 options->per_particle_phase, options->phase_from, options->interpolate_frames,
                 options->pose_table_limit);
    }
}

static const float speeds[] = {1, 0.5f, 2.5f, 0, -1, -0.6f};

// The shared pose, and then each source of phase, with and without interpolation, in each table.
enum { WAYS = 9, COMBINATIONS = 2 * 2 * COUNT_OF(speeds) * WAYS };

static DioEmitterOptions combination(size_t index) {
    DioEmitterOptions emitter = emitter_of("slider");
    emitter.baked_frames = FRAMES;
    emitter.clock = index % 2 ? DIO_CLOCK_EFFECT : DIO_CLOCK_WORLD;
    emitter.clip_loop = index / 2 % 2;
    emitter.clip_speed = speeds[index / 4 % COUNT_OF(speeds)];
    size_t way = index / 4 / COUNT_OF(speeds);
    if (way == WAYS - 1) return emitter;
    emitter.per_particle_phase = way & 1;
    emitter.phase_from = way & 1 ? DIO_PHASE_RANDOM : DIO_PHASE_LIFETIME;
    emitter.interpolate_frames = way & 2;
    if (way & 4) emitter.pose_table_limit = 0;
    return emitter;
}

WORLD_TEST(every_clock_speed_loop_and_phase_follows_the_formulas) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    const double head_start = 0.31;
    dio_app_step(app, (float)head_start);
    DioNode effects[COMBINATIONS];
    for (size_t i = 0; i < COMBINATIONS; i++) {
        DioEmitterOptions emitter = combination(i);
        effects[i] = start_effect(app, &emitter);
        dio_node_set_visible(app, effects[i], false);
    }
    double ages[LANES_OF_SLIDERS] = {0}, own_time = 0;
    static const float steps[] = {0.04f, 0.04f, 0.04f, 0.04f, 0.04f,
                                  0.04f, 0.04f, 0.05f, 0.9f,  2.4f};
    for (int s = 0; s < (int)COUNT_OF(steps); s++) {
        for (size_t i = 0; s < LANES_OF_SLIDERS && i < COMBINATIONS; i++)
            add_particle(app, effects[i], (DioVec3){0, (float)s - 3.5f, 0}, (DioVec3){0});
        dio_app_step(app, steps[s]);
        own_time += steps[s];
        for (int lane = 0; lane <= s && lane < LANES_OF_SLIDERS; lane++) ages[lane] += steps[s];
        for (size_t i = 0; s >= LANES_OF_SLIDERS - 1 && i < COMBINATIONS; i++) {
            DioEmitterOptions emitter = combination(i);
            double clock = own_time + (emitter.clock == DIO_CLOCK_WORLD ? head_start : 0);
            check_phases(world, effects[i], &emitter, clock, ages);
        }
    }
    assert_int_equal(app->scene.swarms->tables_baked, 2);
}

WORLD_TEST(a_clip_of_no_length_is_at_its_start) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    DioEmitterOptions emitter = emitter_of("slider");
    emitter.clip = "Held";
    emitter.per_particle_phase = true;
    DioNode effect = start_one(app, &emitter);
    dio_app_step(app, 0.7f);
    world_draw(world);
    assert_near(lit_center(world, -4, 4).x, 1, 1e-6);
    assert_int_equal(dio_effect_swarm_at(app, effect, 0)->table_size, 0);
}

WORLD_TEST(the_world_clock_is_drawn_between_steps_and_stands_still_in_a_pause) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    DioEmitterOptions emitter = emitter_of("slider");
    start_one(app, &emitter);
    dio_app_step(app, 0.5f);
    dio_app_step(app, 1);
    DioError error;
    assert_true(app_draw(app, 0.5f, true, &error));
    const SharedPose *pose = swarms_next(&app->scene, &(SwarmWalk){0})->pose;
    assert_near(pose->time, 1, 1e-6);
    dio_app_pause(app);
    dio_app_step(app, 1);
    assert_true(app_draw(app, 0.5f, true, &error));
    assert_near(pose->time, 1.5, 1e-6);
}

WORLD_TEST(a_shared_pose_is_made_once_a_frame_for_each_clip_speed_and_loop) {
    name_file(app, "slider", slider_file("Box", "Slide"));
    for (int i = 0; i < 12; i++) {
        DioEmitterOptions emitter = emitter_of("slider");
        emitter.pivot.y = (float)i / 8;
        if (i % 4 == 1) emitter.clip = "Rise";
        if (i % 4 == 2) emitter.clip_speed = 2;
        if (i % 4 == 3) emitter.clip_loop = false;
        start_one(app, &emitter);
    }
    uint64_t before = app->scene.swarms->poses_made;
    for (int frame = 0; frame < 3; frame++) {
        dio_app_step(app, 0.1f);
        assert_int_equal(world_draw(world)->particles, 12);
    }
    assert_int_equal(app->scene.swarms->poses_made - before, 3 * 4);
}

WORLD_TEST(a_table_is_baked_once_and_freed_with_its_last_user) {
    name_file(app, "dome", dome_file(DOME_SKIN));
    DioEmitterOptions emitter = emitter_of("dome");
    emitter.per_particle_phase = true;
    DioNode first = start_one(app, &emitter);
    emitter.clip_speed = -2;
    emitter.phase_from = DIO_PHASE_LIFETIME;
    DioNode second = start_one(app, &emitter);
    emitter.size = (DioRange){2, 2};
    assert_true(dio_effect_set_emitter(dio_app_assets(app), dio_effect_asset(app, second), 0,
                                       &emitter, NULL));
    dio_app_step(app, 0.1f);
    world_draw(world);
    const SwarmStore *store = app->scene.swarms;
    assert_int_equal(store->tables_baked, 1);
    assert_int_equal(store->poses_made, 0);
    const DioSwarmInfo *info = dio_effect_swarm_at(app, first, 0);
    assert_int_equal(info->table_size, 16 * 25 * 31);
    assert_int_equal(info->vertex_table_size, info->table_size);
    assert_int_equal(info->baked_frames, 30);
    assert_null(dio_effect_swarm_at(app, first, 1));
    assert_null(dio_effect_swarm_at(app, world->camera, 0));

    dio_asset_unload(dio_app_assets(app), "dome", NULL);
    dio_node_destroy(app, first);
    assert_int_equal(world_draw(world)->particles, 1);
    dio_node_destroy(app, second);
    assert_int_equal(store->items.count, 0);
    assert_int_equal(world_draw(world)->particles, 0);
}

// 67,721 vertices in 31 rows are just over 32 MiB, and in 30 just under.
WORLD_TEST(past_32_mib_the_joints_are_baked_and_that_is_logged_once) {
    enum { VERTICES = 67721 / 3 * 3 };
    static float positions[VERTICES][3];
    for (int v = 0; v < VERTICES; v++) {
        positions[v][0] = (float)(v % 3 == 1) * 0.25f;
        positions[v][1] = (float)(v % 3 == 2) * 0.25f;
        positions[v][2] = (float)v * 1e-5f;
    }
    GltfBuilder builder = {0};
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, positions, sizeof positions);
    GLTF_FLOATS(&builder, "SCALAR", 0, 2);
    GLTF_FLOATS(&builder, "VEC3", -3, 0, 0, 3, 0, 0);
    name_file(app, "heap",
              gltf_finish(&builder,
                          "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'primitives':["
                          "{'attributes':{'POSITION':0},'material':0}]}],'materials':[{" UNLIT "}],"
                          "'animations':[{'name':'Slide','samplers':[{'input':1,'output':2}],"
                          "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"));
    DioEmitterOptions emitter = emitter_of("heap");
    emitter.phase_from = DIO_PHASE_LIFETIME;
    dio_node_destroy(app, start_one(app, &emitter));
    const DioSwarmInfo *info = dio_effect_swarm_at(app, start_one(app, &emitter), 0);
    assert_int_equal(info->posing, DIO_POSING_JOINTS);
    assert_int_equal(info->vertex_table_size, 16 * VERTICES * 31);
    assert_int_equal(info->table_size, 48 * 31);
    const char *told = strstr(world->log, "would need 32 MiB");
    assert_non_null(told);
    assert_null(strstr(told + 1, "would need"));
    emitter.baked_frames = 29;
    assert_int_equal(dio_effect_swarm_at(app, start_one(app, &emitter), 0)->posing,
                     DIO_POSING_TABLE);
    dio_app_step(app, 3.5f);
    assert_int_equal(world_draw(world)->particles, 2);
    assert_near(lit_center(world, -4, 4).x, 2.25 + 0.08, 0.07);
}

WORLD_TEST(a_table_of_joints_that_is_too_large_has_fewer_frames_and_says_so) {
    enum { PARTS = 4400 }; // of which 238 rows fit
    static float places[PARTS][3];
    GltfBuilder builder = {0};
    add_square(&builder, 0.125f);
    GLTF_FLOATS(&builder, "SCALAR", 0, 2);
    GLTF_FLOATS(&builder, "VEC3", -3, 0, 0, 3, 0, 0);
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, places, sizeof places);
    name_file(app, "heap",
              gltf_finish(&builder,
                          "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'extensions':{"
                          "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':6}}}}],"
                          "'meshes':[{'primitives':[" SQUARE "]}],'materials':[{" UNLIT "}],"
                          "'animations':[{'name':'Slide','samplers':[{'input':4,'output':5}],"
                          "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"));
    DioEmitterOptions emitter = emitter_of("heap");
    emitter.phase_from = DIO_PHASE_LIFETIME;
    emitter.baked_frames = 240;
    const DioSwarmInfo *info = dio_effect_swarm_at(app, start_one(app, &emitter), 0);
    assert_int_equal(info->posing, DIO_POSING_JOINTS);
    assert_int_equal(info->baked_frames, 2048 * 2048 / 4 / PARTS - 1);
    assert_contains(world->log, "only 237 frames");
    dio_app_step(app, 3.5f);
    world_draw(world);
    assert_near(lit_center(world, -4, 4).x, 2.25, 0.07);
}

WORLD_TEST(a_skinned_shape_emits_from_where_its_node_would_be) {
    DioAsset dome = name_file(app, "dome", dome_file(DOME_SKIN));
    DioEmitterOptions emitter = emitter_of("dome");
    emitter.draw = DIO_DRAW_NONE;
    emitter.shape = DIO_EMIT_MESH;
    emitter.shape_from = DIO_EMIT_FROM_VERTICES;
    DioNode effect = start_effect(app, &emitter);
    dio_app_step(app, 1.25f);
    static DioParticle found[500];
    dio_effect_burst(app, effect, NULL, COUNT_OF(found), NULL);
    dio_effect_query_sphere(app, effect, (DioVec3){0}, INFINITY, found, COUNT_OF(found));
    DioBounds box = BOUNDS_EMPTY;
    for (size_t i = 0; i < COUNT_OF(found); i++) box = bounds_with_point(box, found[i].position);
    DioMeasure want;
    assert_true(dio_asset_measure(dio_app_assets(app), dome, "Move", 1.25f, &want, NULL));
    assert_vec3_near(box.min, want.bounds.min.x, want.bounds.min.y, want.bounds.min.z, 1e-4);
    assert_vec3_near(box.max, want.bounds.max.x, want.bounds.max.y, want.bounds.max.z, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_skin_looks_as_its_node_does),
        world_test(p2_rigid_parts_look_as_their_nodes_do_with_their_own_materials),
        world_test(a_morph_looks_as_its_node_does),
        world_test(every_clock_speed_loop_and_phase_follows_the_formulas),
        world_test(a_clip_of_no_length_is_at_its_start),
        world_test(the_world_clock_is_drawn_between_steps_and_stands_still_in_a_pause),
        world_test(a_shared_pose_is_made_once_a_frame_for_each_clip_speed_and_loop),
        world_test(a_table_is_baked_once_and_freed_with_its_last_user),
        world_test(past_32_mib_the_joints_are_baked_and_that_is_logged_once),
        world_test(a_table_of_joints_that_is_too_large_has_fewer_frames_and_says_so),
        world_test(a_skinned_shape_emits_from_where_its_node_would_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
