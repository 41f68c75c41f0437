// When particles are born, where, and with what values.
#include "trial.h"

#include "core/array.h"
#include "fx/chance.h"
#include "fx/mesh_shape.h"

#include <string.h>

enum { SAMPLES = 8000, BINS = 4, CELLS = BINS * BINS * BINS };

// Three numbers that should each be even over 0..1, and independent.
typedef struct Tally {
    int cells[CELLS], total;
} Tally;

static void tally_add(Tally *tally, float a, float b, float c) {
    const float values[] = {a, b, c};
    int cell = 0;
    for (int i = 0; i < 3; i++) {
        assert_true(values[i] > -1e-3F && values[i] < 1.001F);
        cell = cell * BINS + (int)float_clamp(values[i] * BINS, 0, BINS - 1);
    }
    tally->cells[cell]++;
    tally->total++;
}

// Pearson's test. With 63 degrees of freedom, chance passes 110 once in 4,000 times.
static void assert_even(const Tally *tally) {
    assert_true(tally->total >= 10 * CELLS);
    double expected = (double)tally->total / CELLS, sum = 0;
    for (int i = 0; i < CELLS; i++) sum += pow(tally->cells[i] - expected, 2) / expected;
    if (sum > 110) fail_msg("chi-square is %g", sum);
}

static float turns(float y, float x) { return atan2f(y, x) / (2 * PI) + 0.5F; }

// Sizes are even over 0..1, to fill out a tally.
static Census sample(DioApp *app, const char *options, bool is_2d) {
    DioEmitterOptions emitter = burst_of(SAMPLES);
    emitter.size = emitter.rotation = RANGE(0, 1);
    set(&emitter, options);
    DioNode node = play_all(app, &emitter, 1, is_2d);
    dio_app_step(app, 0);
    Census born = census(app, node);
    assert_int_equal(born.count, SAMPLES);
    return born;
}

#define EACH(particle, census)                                                                     \
    for (const DioParticle *(particle) = (census).all; (particle) < (census).all + (census).count; \
         (particle)++)

WORLD_TEST(a_box_is_filled_evenly) {
    Tally tally = {0};
    Census born = sample(app, "shape=box; box_size=2,4,8; position=10,0,0", false);
    EACH(p, born) {
        tally_add(&tally, (p->position.x - 9) / 2, p->position.y / 4 + 0.5F,
                  p->position.z / 8 + 0.5F);
        assert_vec3_near(p->velocity, 0, 1, 0, 1e-6);
    }
    assert_even(&tally);
}

WORLD_TEST(a_sphere_s_shell_is_filled_by_volume) {
    Tally tally = {0};
    Census born = sample(app, "shape=sphere; radius=2; thickness=0.5; outward=on; speed=3", false);
    EACH(p, born) {
        DioVec3 at = p->position, way = vec3_scale(at, 3 / vec3_length(at));
        float r = vec3_length(at);
        tally_add(&tally, (r * r * r - 1) / 7, at.x / r / 2 + 0.5F, turns(at.y, at.z));
        assert_vec3_near(p->velocity, way.x, way.y, way.z, 1e-3);
    }
    assert_even(&tally);
    born = sample(app, "shape=sphere; radius=2; thickness=0", false);
    EACH(p, born) assert_near(vec3_length(p->position), 2, 1e-3);
}

WORLD_TEST(a_circle_is_filled_by_area_across_its_direction) {
    for (int is_2d = 0; is_2d < 2; is_2d++) {
        Tally tally = {0};
        Census born = sample(app, "shape=circle; radius=3; direction=5,0,0", is_2d);
        EACH(p, born) {
            DioVec3 at = p->position;
            assert_near(is_2d ? at.z : at.x, 0, 1e-6);
            tally_add(&tally, vec3_dot(at, at) / 9, turns(at.y, is_2d ? at.x : at.z), p->size);
            assert_vec3_near(p->velocity, 1, 0, 0, 1e-6);
        }
        assert_even(&tally);
    }
}

WORLD_TEST(a_cone_fans_out_to_its_angle_at_the_rim) {
    Tally tally = {0};
    Census born = sample(app, "shape=cone; radius=2; outer_angle=0.6", false);
    EACH(p, born) {
        DioVec3 at = p->position;
        float r = vec3_length(at), angle = 0.6F * r / 2, out = sinf(angle) / r;
        tally_add(&tally, r * r / 4, turns(at.x, at.z), p->size);
        assert_vec3_near(p->velocity, at.x * out, cosf(angle), at.z * out, 1e-3);
    }
    assert_even(&tally);

    Tally flat = {0};
    born = sample(app, "shape=cone; radius=2; outer_angle=0.6", true);
    EACH(p, born) {
        float angle = 0.3F * p->position.x;
        tally_add(&flat, p->position.x / 4 + 0.5F, p->rotation, p->size);
        assert_vec3_near(p->velocity, sinf(angle), -cosf(angle), 0, 1e-3);
    }
    assert_even(&flat);
}

WORLD_TEST(spread_covers_a_cap_evenly_and_in_2d_an_arc) {
    Tally cap = {0}, arc = {0};
    Census born = sample(app, "spread=1; speed=2..6; direction=0,0,-1", false);
    EACH(p, born) {
        float speed = vec3_length(p->velocity);
        assert_vec3_near(p->position, 0, 0, 0, 0);
        tally_add(&cap, (1 + p->velocity.z / speed) / (1 - cosf(1)),
                  turns(p->velocity.x, p->velocity.y), (speed - 2) / 4);
    }
    assert_even(&cap);
    born = sample(app, "spread=1; lifetime=1..5", true);
    EACH(p, born) {
        assert_near(p->velocity.z, 0, 0);
        tally_add(&arc, atan2f(p->velocity.x, -p->velocity.y) / 2 + 0.5F, (p->lifetime - 1) / 4,
                  p->size);
    }
    assert_even(&arc);
}

WORLD_TEST(ranges_and_a_colour_range_are_picked_apart) {
    Tally tally = {0};
    Census born = sample(app, "color_range=0:#F00, 1:#00F; color=#FFFFFF80", false);
    EACH(p, born) {
        tally_add(&tally, p->color.b, p->size, p->rotation);
        assert_near(p->color.r + p->color.b, 1, 1e-5);
        assert_near(p->color.a, 128 / 255.0, 1e-6);
    }
    assert_even(&tally);
}

// Triangles of areas 1 and 3 that share the edge from (0, 0) to (0, 2), each with its own vertices.
// The pose moves them 10 along Z, and makes the small one the larger.
static const DioVec3 rest[] = {{0, 0, 0}, {0, 2, 0}, {-1, 0, 0}, {0, 0, 0}, {3, 0, 0}, {0, 2, 0}};
static const DioVec3 posed[] = {{0, 0, 10}, {0, 2, 10}, {-8, 0, 10},
                                {0, 0, 10}, {3, 0, 10}, {0, 2, 10}};
static const uint32_t indices[] = {0, 1, 2, 3, 4, 5};

static const DioVec3 *sample_mesh(DioMeshEmission from) {
    static DioVec3 points[SAMPLES];
    MeshShape shape = {0};
    assert_true(mesh_shape_set(&shape, (ShapeMesh){rest, posed, indices, 6, 2}, from));
    for (uint32_t i = 0; i < SAMPLES; i++) {
        DioVec3 normal;
        points[i] = mesh_shape_pick(&shape, seed_branch(3, i), &normal);
        assert_near(points[i].z, 10, 1e-5);
        assert_vec3_near(vec3_normalize(normal, V3(0, 0, 0)), 0, 0, 1, 1e-6);
    }
    mesh_shape_release(&shape);
    return points;
}

static void assert_share(int count, double share) {
    assert_near(count, SAMPLES * share, 4 * sqrt(SAMPLES * share * (1 - share)));
}

TEST(triangles_emit_by_their_areas_at_rest_from_where_they_are_posed) {
    const DioVec3 *points = sample_mesh(DIO_EMIT_FROM_TRIANGLES);
    Tally tally = {0};
    int left = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float u = points[i].x / (points[i].x < 0 ? -8.0F : 3.0F), v = points[i].y / 2;
        left += points[i].x < 0;
        tally_add(&tally, (u + v) * (u + v), v / (u + v), (float)(i % BINS) / BINS);
    }
    assert_even(&tally);
    assert_share(left, 0.25);
}

TEST(edges_emit_by_length_and_vertices_evenly_and_a_seam_counts_once) {
    const DioVec3 *points = sample_mesh(DIO_EMIT_FROM_EDGES);
    int shared = 0, shared_low = 0, short_base = 0, long_base = 0;
    for (int i = 0; i < SAMPLES; i++) {
        shared += points[i].x == 0;
        shared_low += points[i].x == 0 && points[i].y < 0.5F;
        short_base += points[i].y == 0 && points[i].x < 0;
        long_base += points[i].y == 0 && points[i].x > 0;
    }
    double total = 2 + 1 + 3 + sqrt(5) + sqrt(13);
    assert_share(shared, 2 / total);
    assert_share(shared_low, 0.5 / total);
    assert_share(short_base, 1 / total);
    assert_share(long_base, 3 / total);

    points = sample_mesh(DIO_EMIT_FROM_VERTICES);
    for (size_t vertex = 0; vertex < COUNT_OF(posed); vertex++) {
        int there = 0;
        for (int i = 0; i < SAMPLES; i++) there += vec3_equal(points[i], posed[vertex]);
        assert_share(there, 0.25);
    }
}

WORLD_TEST(a_model_is_a_shape_and_stands_upright_in_2d) {
    const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";
    DioAssets *assets = dio_app_assets(app);
    dio_asset_add_name(assets, dio_asset_load_memory(assets, "a.obj", obj, strlen(obj), NULL, NULL),
                       "leaf", NULL);
    for (int is_2d = 0; is_2d < 2; is_2d++) {
        DioEmitterOptions emitter = burst_of(SAMPLES);
        set(&emitter, "shape=mesh; shape_scale=10; outward=on; size=0..1");
        emitter.shape_model = "leaf";
        DioNode node = play_all(app, &emitter, 1, is_2d);
        dio_app_step(app, 0);
        Census born = census(app, node);
        Tally tally = {0};
        EACH(p, born) {
            float u = p->position.x / 10, v = p->position.y / (is_2d ? -10.0F : 10.0F);
            tally_add(&tally, (u + v) * (u + v), v / (u + v), p->size);
            assert_vec3_near(p->velocity, 0, is_2d ? 1 : -sqrtf(0.5F), is_2d ? 0 : sqrtf(0.5F),
                             1e-5);
        }
        assert_even(&tally);
    }
}

WORLD_TEST(a_rate_keeps_to_its_delay_duration_and_curve) {
    DioEmitterOptions emitter = steady(100);
    set(&emitter, "delay=0.5; duration=2; loop=off; rate_over_duration=0:0, 1:2");
    DioNode once = play(app, emitter);
    emitter.loop = true;
    DioNode looping = play(app, emitter), even = play(app, steady(10));
    const int ramp[] = {0, 13, 50, 113, 200}; // 50 t^2, each half second
    for (int half = 0; half < 9; half++) {
        run(app, 30);
        assert_in_range(dio_effect_particle_count(app, once) + 1, ramp[half < 4 ? half : 4],
                        ramp[half < 4 ? half : 4] + 1);
        int looped = 200 * (half / 4) + ramp[half % 4];
        assert_in_range(dio_effect_particle_count(app, looping) + 1, looped, looped + 1);
        assert_int_equal(dio_effect_particle_count(app, even), 5 * (half + 1));
    }
}

WORLD_TEST(bursts_fire_at_their_times_in_each_loop) {
    DioEmitterOptions emitter = burst_of(3);
    emitter.bursts.count = 2;
    emitter.bursts.items[1] = (DioBurst){0.31F, 2, .repeat = 1, .interval = 0.1F};
    emitter.loop = true;
    DioNode node = play(app, emitter);
    run(app, 81);
    const float times[] = {0, 0, 0, 0.31F, 0.31F, 0.41F, 0.41F, 1, 1, 1, 1.31F, 1.31F};
    Census born = census(app, node);
    assert_int_equal(born.count, COUNT_OF(times));
    for (int i = 0; i < born.count; i++) {
        assert_near(born.all[i].age, 1.35 - times[i], 1e-4);
        assert_near(born.all[i].position.y, 1.35 - times[i], 1e-4);
    }
}

WORLD_TEST(values_at_birth_follow_the_duration_and_then_the_life) {
    DioEmitterOptions emitter = steady(10);
    set(&emitter, "duration=2; lifetime=4; lifetime_over_duration=0:1, 1:2; speed=3; "
                  "speed_over_duration=0:1, 1:0; size=2; size_over_duration=0:1, 1:3; "
                  "size_over_life=0:1, 1:0; rotation=1; spin=2; rotation_over_duration=0:0, 1:1; "
                  "rotation_over_life=0:0, 1:-4; color_over_duration=0:#F0F, 1:#FFF; "
                  "color_over_life=0:#FFFF, 1:#0FF0");
    DioNode node = play(app, emitter);
    run(app, 180);
    Census born = census(app, node);
    assert_int_equal(born.count, 30);
    for (int i = 0; i < born.count; i++) {
        double birth = (i + 0.5) / 10, phase = fmod(birth / 2, 1), age = 3 - birth;
        double life = age / (4 + 4 * phase);
        const DioParticle *p = &born.all[i];
        assert_near(p->lifetime, 4 + 4 * phase, 1e-4);
        assert_near(p->velocity.y, 3 * (1 - phase), 1e-4);
        assert_near(p->size, 2 * (1 + 2 * phase) * (1 - life), 1e-4);
        assert_near(p->rotation, 1 + 2 * age + phase - 4 * life, 1e-3);
        assert_vec3_near(V3(p->color.r, p->color.g, p->color.a), (float)(1 - life), (float)phase,
                         (float)(1 - life), 1e-4);
    }
}

static void fly(DioApp *app, DioNode node, float seconds, void *speed) {
    DioVec3 at = dio_node_position(app, node);
    dio_node_set_position(app, node, V3(at.x + *(float *)speed * seconds, at.y, at.z));
}

WORLD_TEST(p1_births_spread_along_the_path_at_any_frame_rate) {
    float speed = 50;
    const int rates[] = {2, 13, 60, 240};
    DioParticle first[200];
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        DioEmitterOptions emitter = steady(200);
        set(&emitter, "gravity=0,-10,0; speed=1..5; size=0..1");
        DioNode node = play(app, emitter), carrier = dio_node_create(app, NULL, NULL);
        DioEffectSettings settings = dio_effect_settings();
        settings.seed = 1;
        settings.teleport_distance = 100;
        dio_effect_set_settings(dio_app_assets(app), dio_effect_asset(app, node), &settings, NULL);
        dio_node_set_parent(app, node, carrier, NULL);
        dio_node_on_update(app, carrier, fly, &speed, NULL);
        dio_app_step(app, 0);
        for (int i = 0; i < rates[r]; i++) dio_app_step(app, 1.0F / (float)rates[r]);
        Census born = census(app, node);
        assert_int_equal(born.count, 200);
        if (r == 0) memcpy(first, born.all, sizeof first);
        for (int i = 0; i < 200; i++) {
            assert_near(born.all[i].position.x, (i + 0.5) / 4, 2e-3);
            assert_near(born.all[i].age, 1 - (i + 0.5) / 200, 1e-4);
            assert_near(born.all[i].position.y, first[i].position.y, 1e-3);
            assert_near(born.all[i].size, first[i].size, 0);
        }
    }
}

static void snap_away(DioApp *app, DioNode node, float seconds, void *speed) {
    fly(app, node, seconds, speed);
    dio_node_snap(app, node);
}

WORLD_TEST(p1_distance_is_spaced_evenly_and_a_teleport_leaves_no_streak) {
    DioEmitterOptions emitter = steady(0);
    set(&emitter, "rate_per_distance=4; speed=0");
    DioNode node = play(app, emitter);
    dio_node_set_position(app, node, V3(5, 0, 0));
    run(app, 1);
    float speed = 120;
    dio_node_on_update(app, node, fly, &speed, NULL);
    run(app, 2);
    Census born = census(app, node);
    assert_int_equal(born.count, 16);
    for (int i = 0; i < 16; i++) assert_near(born.all[i].position.x, 5 + (i + 0.5) / 4, 1e-4);

    dio_node_on_update(app, node, snap_away, &speed, NULL);
    run(app, 1);
    speed = 11 / STEP;
    dio_node_on_update(app, node, fly, &speed, NULL);
    run(app, 1);
    speed = 0;
    dio_node_set_position(app, node, V3(20, 0, 0));
    run(app, 1);
    assert_int_equal(dio_effect_particle_count(app, node), 16);
}

WORLD_TEST(particles_take_their_share_of_the_node_s_velocity) {
    DioEmitterOptions emitter = steady(60);
    emitter.inherit_velocity = 0.5F;
    DioNode node = play(app, emitter);
    float speed = 6;
    dio_app_step(app, 0);
    dio_node_on_update(app, node, fly, &speed, NULL);
    run(app, 1);
    assert_vec3_near(only(app, node).velocity, 3, 1, 0, 1e-4);
}

WORLD_TEST(the_living_are_the_last_born_however_places_are_reused) {
    DioEmitterOptions emitter = steady(3000);
    set(&emitter, "lifetime=0.001..0.5; duration=1; loop=off");
    DioNode node = play(app, emitter);
    for (int step = 1; step <= 92; step++) {
        run(app, 1);
        Census living = census(app, node);
        if (step == 60) assert_near(living.count, 750, 70);
        if (step == 92) assert_int_equal(living.count, 0);
        EACH(p, living) {
            assert_true(p->age < p->lifetime);
            assert_near(p->position.y, p->age, 1e-4);
            assert_true(p == living.all || p->age < p[-1].age);
        }
    }
}

WORLD_TEST(births_beyond_the_limit_are_left_out_with_one_warning) {
    DioEmitterOptions emitter = steady(1e9F);
    emitter.max_particles = 500;
    DioNode node = play(app, emitter);
    run(app, 3);
    assert_int_equal(dio_effect_particle_count(app, node), 500);
    assert_int_equal(count_of(world->log, "emitters[0] has reached its max_particles of 500"), 1);
}

WORLD_TEST(sub_emitters_fire_where_and_when_their_parents_are_born_land_and_die) {
    DioEmitterOptions all[] = {steady(9), steady(9), burst_of(1), steady(9)};
    all[0].name = "death", all[1].name = "birth", all[3].name = "landing";
    for (int i = 0; i < 4; i++) all[i].speed = RANGE(0, 0);
    all[0].inherit_velocity = 1;
    set(&all[2], "position=0,5,0; direction=1,0,0; speed=2; gravity=0,-10,0; lifetime=1.21; "
                 "collision=plane; bounce=1; space=local");
    all[2].sub_emitters.count = 3;
    all[2].sub_emitters.items[0] = (DioSubEmitter){"death", DIO_PARTICLE_DEATH, 2, 0};
    all[2].sub_emitters.items[1] = (DioSubEmitter){"birth", DIO_PARTICLE_BIRTH, 1, 0};
    all[2].sub_emitters.items[2] = (DioSubEmitter){"landing", DIO_PARTICLE_COLLISION, 1, 0};
    DioNode node = play_all(app, all, 4, false);
    dio_node_set_position(app, node, V3(0, 0, 3));
    run(app, 90);
    Census born = census(app, node);
    assert_int_equal(born.count, 4);
    assert_near(born.all[1].age, 0.29, 1e-4);
    assert_near(born.all[1].position.x, 3, 1e-3);
    assert_vec3_near(born.all[2].position, 0, 5, 3, 1e-5);
    assert_near(born.all[2].age, 1.5, 1e-4);
    assert_vec3_near(born.all[3].position, 2, 0, 3, 2e-3);
    assert_near(born.all[3].age, 0.5, 1e-3);
}

WORLD_TEST(a_life_shorter_than_a_step_still_sets_off_its_share_of_sub_emitters) {
    DioEmitterOptions all[] = {steady(SAMPLES), steady(0)};
    set(&all[0], "lifetime=0.002; speed=1000; loop=off");
    all[0].sub_emitters.count = 1;
    all[0].sub_emitters.items[0] = (DioSubEmitter){"puff", DIO_PARTICLE_DEATH, 1, 0.75F};
    all[1].name = "puff", all[1].speed = RANGE(0, 0);
    DioNode node = play_all(app, all, 2, false);
    run(app, 62);
    Census born = census(app, node);
    assert_share(born.count, 0.25);
    EACH(p, born) assert_vec3_near(p->position, 0, 2, 0, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_box_is_filled_evenly),
        world_test(a_sphere_s_shell_is_filled_by_volume),
        world_test(a_circle_is_filled_by_area_across_its_direction),
        world_test(a_cone_fans_out_to_its_angle_at_the_rim),
        world_test(spread_covers_a_cap_evenly_and_in_2d_an_arc),
        world_test(ranges_and_a_colour_range_are_picked_apart),
        cmocka_unit_test(triangles_emit_by_their_areas_at_rest_from_where_they_are_posed),
        cmocka_unit_test(edges_emit_by_length_and_vertices_evenly_and_a_seam_counts_once),
        world_test(a_model_is_a_shape_and_stands_upright_in_2d),
        world_test(a_rate_keeps_to_its_delay_duration_and_curve),
        world_test(bursts_fire_at_their_times_in_each_loop),
        world_test(values_at_birth_follow_the_duration_and_then_the_life),
        world_test(p1_births_spread_along_the_path_at_any_frame_rate),
        world_test(p1_distance_is_spaced_evenly_and_a_teleport_leaves_no_streak),
        world_test(particles_take_their_share_of_the_node_s_velocity),
        world_test(the_living_are_the_last_born_however_places_are_reused),
        world_test(births_beyond_the_limit_are_left_out_with_one_warning),
        world_test(sub_emitters_fire_where_and_when_their_parents_are_born_land_and_die),
        world_test(a_life_shorter_than_a_step_still_sets_off_its_share_of_sub_emitters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
