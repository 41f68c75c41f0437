// How particles move, against closed forms.
#include "trial.h"

#include "game/app.h"
#include "scene/effect_node.h"
#include "support/scratch.h"

#include <string.h>

static DioNode launch(DioApp *app, const char *options) {
    DioEmitterOptions emitter = burst_of(1);
    set(&emitter, options);
    return play(app, emitter);
}

static double glided(double speed, double gravity, double drag, double t) {
    if (drag == 0) return speed * t + gravity * t * t / 2;
    return gravity / drag * t + (speed - gravity / drag) * (1 - exp(-drag * t)) / drag;
}

WORLD_TEST(gravity_and_drag_are_exact_at_any_step) {
    const float drags[] = {0, 1e-4F, 0.7F, 19, 500};
    for (size_t i = 0; i < 2 * COUNT_OF(drags); i++) {
        DioEmitterOptions emitter = burst_of(1);
        set(&emitter, "direction=3,4,0; speed=10; gravity=0,-9,1");
        double drag = emitter.drag = drags[i / 2];
        DioNode node = play(app, emitter);
        int steps = i % 2 ? 20 : 200;
        for (int step = 0; step < steps; step++) dio_app_step(app, 2.0F / (float)steps);
        DioParticle p = only(app, node);
        assert_vec3_near(p.position, (float)glided(6, 0, drag, 2), (float)glided(8, -9, drag, 2),
                         (float)glided(0, 1, drag, 2), 2e-4);
        assert_near(p.velocity.x, 6 * exp(-drag * 2), 1e-4);
    }
}

WORLD_TEST(speed_over_life_scales_the_way) {
    DioNode node = launch(app, "speed=4; lifetime=2; speed_over_life=0:1, 1:0");
    run(app, 90);
    assert_near(only(app, node).position.y, 4 * 1.5 - 1.5 * 1.5, 1e-3);
    assert_near(only(app, node).velocity.y, 1, 1e-3);
}

static DioVec3 drawn_at(DioApp *app, DioNode node, float blend, float *size) {
    const EffectNode *effect = effect_at(&app->scene, app_slot(app, node));
    ParticleLooks looks;
    emitter_looks(&effect->emitters[0]->sim, 0, 1, effect_blend(&app->scene, effect, blend),
                  LOOK_SIZE, &looks);
    *size = looks.size[0];
    return V3(looks.position[0][0], looks.position[1][0], looks.position[2][0]);
}

WORLD_TEST(particles_are_drawn_between_steps_and_not_before_their_births) {
    DioEmitterOptions emitter = burst_of(1);
    set(&emitter, "delay=0.05; speed=10; gravity=0,-9,0; drag=2; lifetime=1; "
                  "size_over_life=0:1, 1:2");
    DioNode plain = play(app, emitter);
    set(&emitter, "collision=plane; plane_point=0,-9,0");
    DioNode keeping = play(app, emitter);
    float size = 0;
    dio_app_step(app, 0.1F);
    drawn_at(app, plain, 0.4F, &size);
    assert_near(size, 0, 0);
    assert_near(drawn_at(app, keeping, 0.75F, &size).y, glided(10, -9, 2, 0.025), 0.01);
    dio_app_step(app, 0.1F);
    assert_near(drawn_at(app, plain, 0.25F, &size).y, glided(10, -9, 2, 0.075), 1e-4);
    assert_near(size, 1.075, 1e-4);
    assert_near(drawn_at(app, keeping, 0.25F, &size).y,
                0.75 * glided(10, -9, 2, 0.05) + 0.25 * glided(10, -9, 2, 0.15), 1e-4);
    dio_effect_pause(app, plain);
    dio_app_step(app, 0.1F);
    assert_near(drawn_at(app, plain, 0.25F, &size).y, glided(10, -9, 2, 0.15), 1e-4);
}

WORLD_TEST(local_particles_go_with_the_node_and_both_kinds_fall_down_the_world) {
    DioNode nodes[] = {launch(app, "gravity=0,-2,0; space=local"), launch(app, "gravity=0,-2,0")};
    for (int i = 0; i < 2; i++) {
        dio_node_set_scale(app, nodes[i], V3(3, 3, 3));
        dio_node_rotate(app, nodes[i], V3(0, 0, 1), PI / 2);
    }
    run(app, 60);
    for (int i = 0; i < 2; i++) {
        dio_node_set_position(app, nodes[i], V3(0, 0, 7));
        DioParticle p = only(app, nodes[i]);
        assert_vec3_near(p.position, -3, -3, i == 0 ? 7 : 0, 1e-4);
        assert_vec3_near(p.velocity, -3, -6, 0, 1e-4);
        assert_near(p.size, 3, 1e-5);
    }
}

WORLD_TEST(an_attractor_holds_a_circular_orbit_and_one_that_fades_is_a_spring) {
    DioEmitterOptions emitter = burst_of(1);
    set(&emitter, "position=3,0,0; speed=4; attractors=1; attractors[0].position=1,0,0; "
                  "attractors[0].strength=8");
    DioNode orbit = play(app, emitter);
    // x'' = 1 - x / 4, from rest at 2 from the centre.
    set(&emitter, "speed=0; attractors[0].strength=-1; attractors[0].range=4");
    DioNode spring = play(app, emitter);
    set(&emitter, "attractors[0].strength=1; attractors[0].range=0; attractors[0].kill_radius=1.5");
    DioNode sink = play(app, emitter);
    run(app, 58);
    assert_int_equal(dio_effect_particle_count(app, sink), 1);
    run(app, 4);
    assert_int_equal(dio_effect_particle_count(app, sink), 0);
    run(app, 58);
    assert_near(only(app, spring).position.x, 1 + 4 - 2 * cos(1), 1e-3);
    assert_vec3_near(only(app, orbit).position, 1 + 2 * cosf(4), 2 * sinf(4), 0, 3e-3);
}

// With drag k, a push a round the axis holds the speed a / k, and a pull v^2 / r the circle.
WORLD_TEST(a_vortex_turns_anticlockwise_about_its_axis_and_clockwise_in_2d) {
    DioEmitterOptions emitter = burst_of(1);
    set(&emitter, "position=2,5,0; direction=0,0,-1; speed=2; drag=1.5; vortices=1; "
                  "vortices[0].strength=3; vortices[0].pull=2");
    DioNode solid = play(app, emitter);
    set(&emitter, "position=2,0,0; direction=0,1,0");
    DioNode flat = play_2d(app, emitter);
    run(app, 120);
    assert_vec3_near(only(app, solid).position, 2 * cosf(2), 5, -2 * sinf(2), 5e-3);
    assert_vec3_near(only(app, flat).position, 2 * cosf(2), 2 * sinf(2), 0, 5e-3);
}

WORLD_TEST(noise_has_its_strength_favours_no_way_and_is_smooth) {
    for (int is_2d = 0; is_2d < 2; is_2d++) {
        DioEmitterOptions emitter = burst_of(4000);
        set(&emitter, "shape=box; box_size=60,60,60; speed=0; noise=5");
        DioNode wide = play_all(app, &emitter, 1, is_2d);
        set(&emitter, "box_size=0.01,0.01,0.01");
        DioNode tight = play_all(app, &emitter, 1, is_2d);
        run(app, 1);
        Census all = census(app, wide);
        DioVec3 mean = {0};
        double square = 0;
        for (int i = 0; i < all.count; i++) {
            DioVec3 push = vec3_scale(all.all[i].velocity, 1 / STEP);
            mean = vec3_add(mean, vec3_scale(push, 1.0F / (float)all.count));
            square += vec3_dot(push, push) / (float)all.count;
            assert_true(!is_2d || all.all[i].position.z == 0);
        }
        assert_near(sqrt(square), 5, 0.15);
        assert_vec3_near(mean, 0, 0, 0, 0.25);
        all = census(app, tight);
        for (int i = 1; i < all.count; i++)
            assert_true(vec3_length(vec3_sub(all.all[i].velocity, all.all[0].velocity)) < STEP);
    }
}

// From 5 up under a gravity of 10 it lands at 1 s, leaves at 5, and is at its top of 1.25 at 1.5 s.
#define DROP "position=0,5,0; direction=1,0,0; speed=2; gravity=0,-10,0; bounce=0.5; "

WORLD_TEST(a_bounce_follows_its_parabolas_and_comes_to_rest) {
    DioNode slab = dio_node_create(app, "slab", NULL);
    dio_body_attach_box_3d(app, slab, (DioBounds){{-50, -1, -50}, {50, 0, 50}}, NULL, NULL);
    DioNode nodes[] = {launch(app, DROP "collision=plane"), launch(app, DROP "collision=ground")};
    DioNode round = launch(app, DROP "collision=ground; collision_radius=0.3");
    DioNode ghost = launch(app, DROP "collision=ground; collision_mask=0");
    DioNode drop = launch(app, DROP "collision=ground; contact=die");
    run(app, 59);
    assert_int_equal(dio_effect_particle_count(app, drop), 1);
    run(app, 31);
    assert_int_equal(dio_effect_particle_count(app, drop), 0);
    assert_near(only(app, ghost).position.y, 5 - 5 * 1.5 * 1.5, 1e-3);
    for (int i = 0; i < 2; i++) assert_vec3_near(only(app, nodes[i]).position, 3, 1.25F, 0, 5e-3);
    run(app, 210);
    for (int i = 0; i < 2; i++) {
        assert_vec3_near(only(app, nodes[i]).position, 10, 0, 0, 5e-3);
        assert_vec3_near(only(app, nodes[i]).velocity, 2, 0, 0, 1e-3);
    }
    assert_near(only(app, round).position.y, 0.3, 2e-3);
}

WORLD_TEST(a_level_is_ground_once_it_is_solid_and_until_then_gets_one_hint) {
    Scratch scratch = {0};
    const char *path =
        scratch_write_text(&scratch, "level.obj", "v -9 1 9\nv 9 1 9\nv 0 1 -9\nf 1 2 3\n");
    launch(app, DROP "collision=ground");
    run(app, 5);
    assert_int_equal(count_of(world->log, "no 3D ground is solid"), 1);
    world->log[0] = '\0';
    DioNode player = dio_node_create(app, NULL, NULL);
    dio_body_attach_box_3d(app, player, (DioBounds){{5, 0, 5}, {6, 1, 6}}, NULL, NULL);
    DioLevelOptions level = dio_level_options();
    for (int is_solid = 0; is_solid < 2; is_solid++) {
        level.solid = is_solid ? DIO_SOLID_ALL : DIO_SOLID_NONE;
        assert_int_not_equal(dio_level_load(app, path, &level, NULL).id, 0);
        DioNode node = launch(app, "position=0,2,0; speed=0; gravity=0,-10,0; collision=ground");
        run(app, 120);
        assert_near(only(app, node).position.y, is_solid ? 1 : 2 - 10 * 2 * 2 / 2, 0.01);
        assert_int_equal(count_of(world->log, "load the level with the option solid"), 1);
    }
    scratch_remove(&scratch);
}

WORLD_TEST(rain_lands_on_a_map_s_tiles_and_falls_through_its_gaps) {
    Scratch scratch = {0};
    const char *path = scratch_write_text(
        &scratch, "level.tmx",
        "<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='ground' tilewidth='16' tileheight='16'><tile id='0'>"
        "<image source='" SOURCE_DIR "/examples/effects/flare.png'/>"
        "<objectgroup><object id='1' x='0' y='116' width='16' height='12'/></objectgroup>"
        "</tile></tileset>"
        "<layer name='ground' width='4' height='2'><data encoding='csv'>0,0,0,0,1,1,0,1</data>"
        "</layer></map>");
    // The image is 128 pixels high, so each tile's shape has its top at y = 20.
    assert_int_not_equal(dio_level_load(app, path, NULL, NULL).id, 0);
    DioEmitterOptions emitter = burst_of(500);
    set(&emitter, "shape=box; box_size=62,0,0; position=32,-40,0; direction=0,1,0; speed=0..3000; "
                  "gravity=0,900,0; collision=ground; bounce=0.1");
    DioNode node = play_2d(app, emitter);
    run(app, 120);
    Census drops = census(app, node);
    assert_int_equal(drops.count, 500);
    for (int i = 0; i < drops.count; i++) {
        DioVec3 at = drops.all[i].position;
        if (at.x > 32.1F && at.x < 47.9F) assert_true(at.y > 1000);
        if (at.x < 31.9F || at.x > 48.1F) assert_near(at.y, 20, 0.05);
    }
    assert_null(strstr(world->log, "ground is solid"));
    scratch_remove(&scratch);
}

WORLD_TEST(friction_stops_a_slide_where_coulomb_says_and_holds_on_a_slope) {
    DioNode level = launch(app, "direction=1,0,0; speed=4; gravity=0,-10,0; collision=plane; "
                                "friction=0.5");
#define SLOPE "speed=0; gravity=0,-10,0; collision=plane; plane_normal=3,4,0; "
    DioNode held = launch(app, SLOPE "friction=0.8"), slips = launch(app, SLOPE "friction=0.5");
    run(app, 120);
    assert_vec3_near(only(app, level).position, 4 * 4 / (2 * 0.5F * 10), 0, 0, 5e-3);
    assert_vec3_near(only(app, held).position, 0, 0, 0, 1e-3);
    float way = 10 * (0.6F - 0.5F * 0.8F) * 2 * 2 / 2;
    assert_vec3_near(only(app, slips).position, 0.8F * way, -0.6F * way, 0, 5e-3);
}

WORLD_TEST(a_plane_is_the_world_s_unless_it_is_local) {
    DioNode nodes[] = {
        launch(app, "gravity=0,-10,0; collision=plane; bounce=0; space=local"),
        launch(app, "gravity=0,-10,0; collision=plane; bounce=0; plane_is_local=on")};
    for (int i = 0; i < 2; i++) dio_node_set_position(app, nodes[i], V3(0, 2, 0));
    run(app, 120);
    assert_near(only(app, nodes[0]).position.y, 0, 1e-4);
    assert_near(only(app, nodes[1]).position.y, 2, 1e-4);
}

// Level to 2, up to a ridge at 4, down to 6, level again, and a wall at 8.
static float hill_at(float x) { return float_max(1 - fabsf(x - 4) / 2, 0); }

static void assert_runs_over_the_hill(DioApp *app, DioNode node, float unit, float up) {
    run(app, 30);
    for (int step = 31; step <= 300; step++) {
        run(app, 1);
        DioParticle p = only(app, node);
        float way = 2 * STEP * (float)step, x = p.position.x / unit;
        assert_near(x, 8 - fabsf(8 - way), way < 7.9F ? 2e-3 : 0.04);
        assert_near(p.position.y / unit * up, hill_at(x), 3e-3);
        if (fabsf(way - 8) > 0.05F) assert_near(p.velocity.x / unit, way < 8 ? 2 : -2, 1e-3);
    }
}

WORLD_TEST(a_runner_keeps_to_hilly_ground_and_turns_back_at_a_wall) {
    const float xs[] = {-1, 2, 4, 6, 8, 8};
    DioVec3 corners[12];
    uint32_t indices[30], *index = indices;
    for (uint32_t i = 0; i < 12; i++)
        corners[i] = V3(xs[i / 2], i < 10 ? hill_at(xs[i / 2]) : 5, i % 2 ? 3 : -2);
    for (uint32_t i = 0; i < 10; i += 2) {
        const uint32_t cell[] = {i, i + 1, i + 2, i + 2, i + 1, i + 3};
        for (int corner = 0; corner < 6; corner++) *index++ = cell[corner];
    }
    DioMeshArrays arrays = {
        .vertex_count = 12, .positions = corners, .index_count = 30, .indices = indices};
    dio_body_attach_meshes_3d(app, dio_mesh_spawn(app, &arrays, NULL, NULL), DIO_SOLID_ALL, NULL,
                              NULL);
    DioNode node = launch(app, "position=0,0.5,0; direction=1,0,0; speed=2; gravity=0,-10,0; "
                               "collision=ground; contact=run");
    assert_runs_over_the_hill(app, node, 1, 1);
}

WORLD_TEST(in_2d_the_ground_is_the_2d_solids_with_y_down) {
    const DioVec2 outline[] = {{-100, 0}, {200, 0},    {400, -100}, {600, 0},
                               {800, 0},  {800, -500}, {900, 50},   {-100, 50}};
    dio_body_attach_polygon_2d(app, dio_node_create(app, NULL, NULL), outline, 8, NULL, NULL);
    DioEmitterOptions emitter = burst_of(1);
    set(&emitter, "position=0,-500,0; speed=0; gravity=0,1000,0; collision=ground");
    DioNode ball = play_2d(app, emitter);
    run(app, 90);
    assert_vec3_near(only(app, ball).position, 0, -125, 0, 0.3);
    set(&emitter, "position=0,-50,0; direction=1,0,0; speed=200; contact=run");
    assert_runs_over_the_hill(app, play_2d(app, emitter), 100, -1);
}

WORLD_TEST(a_runner_on_a_sloping_plane_is_not_hurried_and_can_jump) {
    DioNode runner = launch(app, "direction=1,0,0; speed=2; gravity=0,-10,0; collision=plane; "
                                 "plane_normal=-1,2,0; contact=run");
    DioNode jumper = launch(app, "speed=10; gravity=0,-10,0; collision=plane; contact=run");
    run(app, 60);
    assert_vec3_near(only(app, runner).position, 2, 1, 0, 1e-3);
    assert_vec3_near(only(app, runner).velocity, 2, 1, 0, 1e-3);
    assert_near(only(app, jumper).position.y, 5, 1e-3);
    run(app, 90);
    assert_vec3_near(only(app, jumper).position, 0, 0, 0, 1e-4);
}

WORLD_TEST(the_result_is_the_same_on_any_number_of_threads) {
    DioEmitterOptions all[] = {burst_of(50000), steady(0), burst_of(20000)};
    set(&all[2], "rate=30000; lifetime=0.05..0.3; spread=1; gravity=0,-9,0; drag=1");
    set(&all[0], "rate=30000; lifetime=0.05..1; shape=sphere; outward=on; noise=4; "
                 "gravity=0,-9,0; collision=plane; attractors=1; attractors[0].kill_radius=0.1");
    all[0].sub_emitters.count = 1;
    all[0].sub_emitters.items[0] = (DioSubEmitter){"puff", DIO_PARTICLE_DEATH, 2, 0};
    all[1].name = "puff", all[1].spread = 2;
    uint64_t prints[2];
    for (int i = 0; i < 2; i++) {
        app = world_reopen(world, 1, i == 0 ? 1 : 5);
        DioNode node = play_all(app, all, 3, false);
        run(app, 12);
        assert_true(dio_effect_particle_count(app, node) > 60000);
        prints[i] = fingerprint(app, node);
    }
    assert_int_equal(prints[0], prints[1]);
}

WORLD_TEST(so_are_the_ground_impacts_and_the_picture_of_trails) {
    DioEmitterOptions all[] = {burst_of(17000), steady(0), burst_of(17000)};
#define FALLING                                                                                    \
    "shape=box; box_size=7,1,1; position=0,0.6,0; speed=-9; spread=1; collision=ground; "
    set(&all[0], FALLING "lifetime=0.03..0.3; size=0.05; draw=trail; trail_points=3");
    set(&all[2], FALLING "contact=run");
    all[2].sub_emitters.count = 1;
    all[2].sub_emitters.items[0] = (DioSubEmitter){"puff", DIO_PARTICLE_COLLISION, 1, 0.5F};
    all[1].name = "puff", all[1].spread = 2;
    uint64_t prints[2];
    static uint8_t pictures[2][sizeof world->pixels];
    for (int i = 0; i < 2; i++) {
        app = world_reopen(world, 1, i == 0 ? 1 : 3);
        dio_body_attach_box_3d(app, dio_node_create(app, NULL, NULL),
                               (DioBounds){{-9, -1, -9}, {9, 0, 9}}, NULL, NULL);
        DioNode node = play_all(app, all, 3, false);
        run(app, 4);
        assert_true(dio_effect_particle_count(app, node) > 2 * 16384);
        prints[i] = fingerprint(app, node);
        world_draw(world);
        assert_true(world_pixel(world, 0, 0.25)[0] > 0);
        memcpy(pictures[i], world->pixels, sizeof world->pixels);
    }
    assert_int_equal(prints[0], prints[1]);
    assert_memory_equal(pictures[0], pictures[1], sizeof world->pixels);
}

static float extreme_of(const DioField *field, DioRandom *random) {
    const double values[] = {field->min, field->max, 0, 1e-30, 1, 0.01};
    return (float)fmin(fmax(values[dio_random_int(random, 0, 5)], field->min), field->max);
}

static void set_extremes(const DioField *field, char *value, DioRandom *random) {
    if (field->type == DIO_FIELD_ENUM) {
        int32_t count = 0;
        while (field->choices[count]) count++;
        *(int32_t *)value = dio_random_int(random, 0, count - 1);
    }
    if (field->type == DIO_FIELD_BOOL) *(bool *)value = dio_random_next(random) & 1;
    if (field->type == DIO_FIELD_LIST && field->members->type == DIO_FIELD_GROUP) {
        *(int32_t *)value = 1;
        for (int32_t i = 0; i < field->members->member_count; i++) {
            const DioField *member = &field->members->members[i];
            set_extremes(member, value + field->members->offset + member->offset, random);
        }
    }
    float a = extreme_of(field, random), b = extreme_of(field, random);
    if (field->type == DIO_FIELD_INT) *(int32_t *)value = (int32_t)float_min(a, 300);
    if (field->type == DIO_FIELD_FLOAT) *(float *)value = a;
    if (field->type == DIO_FIELD_VEC3) *(DioVec3 *)value = V3(a, b, a);
    if (field->type == DIO_FIELD_RANGE)
        *(DioRange *)value = RANGE(float_min(a, b), float_max(a, b));
    if (field->type == DIO_FIELD_CURVE) *(DioCurve *)value = (DioCurve){2, true, {{0, a}, {1, b}}};
}

WORLD_TEST(options_at_their_limits_leave_every_particle_somewhere) {
    DioNode slab = dio_node_create(app, NULL, NULL);
    dio_body_attach_box_3d(app, slab, (DioBounds){{-9, -1, -9}, {9, 0, 9}}, NULL, NULL);
    dio_body_attach_box_2d(app, dio_node_create(app, NULL, NULL), (DioRect){-9, 0, 18, 1}, NULL,
                           NULL);
    DioAssets *assets = dio_app_assets(app);
    dio_asset_add_name(assets, load_file(assets, square_file(1, UNLIT)), "square", NULL);
    DioRandom random = dio_random_seed(1, 0);
    int64_t seen = 0;
    for (int round = 0; round < 700; round++) {
        DioEmitterOptions emitter = dio_emitter_options();
        for (int32_t i = 0; i < dio_options_field_count(&emitter); i++) {
            const DioField *field = dio_options_field(&emitter, i);
            if (dio_random_next(&random) & 1)
                set_extremes(field, (char *)&emitter + field->offset, &random);
        }
        emitter.max_particles = 200;
        emitter.model = "square";
        bool is_drawn = round % 5 == 0;
        if (!is_drawn) emitter.draw = DIO_DRAW_NONE;
        emitter.filter = DIO_FILTER_AUTO,
        emitter.lit = emitter.cast_sun_shadow = false; // few shaders
        DioNode node = play_all(app, &emitter, 1, round % 3 == 0);
        if (round % 7 == 0) dio_node_set_scale(app, node, V3(0, 1, -2));
        run(app, 4);
        if (is_drawn) world_draw(world);
        Census all = census(app, node);
        for (int i = 0; i < all.count; i++)
            assert_true(vec3_is_finite(all.all[i].position) &&
                        all.all[i].age < all.all[i].lifetime);
        seen += all.count;
        dio_node_destroy(app, node);
    }
    assert_true(seen > 1000);
}

WORLD_TEST(an_attractor_at_the_target_goes_with_it_and_is_idle_without_one) {
    for (int is_local = 0; is_local < 2; is_local++) {
        DioEmitterOptions emitter = burst_of(1);
        set(&emitter, "speed=0; attractors=1; attractors[0].at_target=on; "
                      "attractors[0].position=0,1,0; attractors[0].strength=-2");
        emitter.space = is_local ? DIO_EMITTER_LOCAL : DIO_EMITTER_WORLD;
        DioNode node = play(app, emitter), scarecrow = dio_node_create(app, NULL, NULL);
        dio_node_set_position(app, node, V3(5, 1, 0));
        dio_node_rotate(app, node, V3(1, 1, 0), 2);
        run(app, 10);
        assert_vec3_near(only(app, node).position, 5, 1, 0, 1e-5);

        dio_node_set_position(app, scarecrow, V3(4, 0, 0));
        dio_effect_set_target(app, node, scarecrow);
        run(app, 60);
        assert_vec3_near(only(app, node).position, 6, 1, 0, 1e-3);
        dio_node_set_position(app, scarecrow, V3(20, 0, 0));
        run(app, 30);
        dio_node_destroy(app, scarecrow);
        run(app, 30);
        assert_vec3_near(only(app, node).velocity, 1, 0, 0, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(gravity_and_drag_are_exact_at_any_step),
        world_test(speed_over_life_scales_the_way),
        world_test(particles_are_drawn_between_steps_and_not_before_their_births),
        world_test(local_particles_go_with_the_node_and_both_kinds_fall_down_the_world),
        world_test(an_attractor_holds_a_circular_orbit_and_one_that_fades_is_a_spring),
        world_test(a_vortex_turns_anticlockwise_about_its_axis_and_clockwise_in_2d),
        world_test(noise_has_its_strength_favours_no_way_and_is_smooth),
        world_test(a_bounce_follows_its_parabolas_and_comes_to_rest),
        world_test(a_level_is_ground_once_it_is_solid_and_until_then_gets_one_hint),
        world_test(rain_lands_on_a_map_s_tiles_and_falls_through_its_gaps),
        world_test(friction_stops_a_slide_where_coulomb_says_and_holds_on_a_slope),
        world_test(a_plane_is_the_world_s_unless_it_is_local),
        world_test(a_runner_keeps_to_hilly_ground_and_turns_back_at_a_wall),
        world_test(in_2d_the_ground_is_the_2d_solids_with_y_down),
        world_test(a_runner_on_a_sloping_plane_is_not_hurried_and_can_jump),
        world_test(the_result_is_the_same_on_any_number_of_threads),
        world_test(so_are_the_ground_impacts_and_the_picture_of_trails),
        world_test(options_at_their_limits_leave_every_particle_somewhere),
        world_test(an_attractor_at_the_target_goes_with_it_and_is_idle_without_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
