// Instanced sets: what is drawn, how they are culled, and scattering.
#include "support/rigs.h"
#include "support/world.h"

#include "game/app.h"
#include "scene/instances.h"
#include "scene/model.h"

#include <string.h>

static const DioVec3 z_axis = {0, 0, 1};

static DioNode set_of(DioApp *app, GltfFile file) {
    DioAsset asset = load_file(dio_app_assets(app), file);
    DioNode set = dio_instances_spawn(app, asset, NULL, NULL);
    dio_asset_release(dio_app_assets(app), asset);
    assert_true(set.id != 0);
    return set;
}

static DioNode squares(DioApp *app) { return set_of(app, square_file(0.5f, UNLIT)); }

static int32_t add_at(DioApp *app, DioNode set, float x, float y) {
    DioInstance instance = dio_instance_from_position((DioVec3){x, y, 0});
    return dio_instances_add(app, set, &instance, 1, NULL);
}

WORLD_TEST(instances_are_added_changed_and_removed) {
    DioNode set = squares(app);
    assert_int_equal(world_draw(world)->instances, 0);
    assert_grey(world_pixel(world, 0, 0), 0);
    for (int i = 0; i < 3; i++) assert_int_equal(add_at(app, set, 2 * (float)i - 2, 0), i);
    DioInstance tall = dio_instance_from_position((DioVec3){2, 0, 0});
    tall.scale.x = 4;
    tall.rotation = (DioQuat){0, 0, 3, 3}; // a quarter turn, of any length
    tall.tint = (DioColor){1, 0.5f, 0, 1};
    assert_true(dio_instances_set(app, set, 2, &tall, NULL));
    dio_node_set_tint(app, set, (DioColor){0.5f, 1, 1, 1});
    double half = srgb_to_linear(0.5);
    assert_int_equal(world_draw(world)->mesh_draw_calls, 1);
    assert_linear(world_pixel(world, -2, 0), half, 1, 1);
    assert_linear(world_pixel(world, 2, 1.875), half, half, 0);
    assert_grey(world_pixel(world, 2.5, 0), 0);

    assert_true(dio_instances_remove(app, set, 0, NULL));
    DioInstance first;
    assert_true(dio_instances_get(app, set, 0, &first, NULL));
    assert_vec3_near(first.scale, 4, 1, 1, 0);
    assert_int_equal(world_draw(world)->instances, 2);
    assert_grey(world_pixel(world, -2, 0), 0);
    assert_linear(world_pixel(world, 2, 0), half, half, 0);
    dio_instances_clear(app, set);
    assert_int_equal(dio_instances_count(app, set), 0);
    assert_int_equal(world_draw(world)->instances, 0);
}

WORLD_TEST(m6_a_mirrored_instance_shows_its_front_and_a_faint_one_blends) {
    DioNode set = squares(app);
    DioInstance two[] = {dio_instance_from_position((DioVec3){-2, 0, 0}),
                         dio_instance_from_position((DioVec3){2, 0, 0})};
    two[0].scale.x = -1;
    two[1].tint.a = 0.25f;
    dio_instances_add(app, set, two, 2, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), 1);
    assert_grey(world_pixel(world, 2, 0), 0.25);
}

WORLD_TEST(each_keeps_its_own_look_in_a_cluster_that_is_all_in_view) {
    DioNode set = squares(app);
    static const float mirrors[] = {1, 1, -1, -1, 1, 1, 1}, alphas[] = {1, 1, 1, 1, 0.25f, 1, 1};
    for (int i = 0; i < 7; i++) {
        DioInstance instance = dio_instance_from_position((DioVec3){0.75f * (float)(i - 3), 0, 0});
        instance.scale = (DioVec3){0.5f * mirrors[i], 0.5f, 0.5f};
        instance.tint.a = alphas[i];
        dio_instances_add(app, set, &instance, 1, NULL);
    }
    assert_int_equal(world_draw(world)->instances, 7);
    for (int i = 0; i < 7; i++) assert_grey(world_pixel(world, 0.75 * (i - 3), 0), alphas[i]);
}

WORLD_TEST(every_part_follows_the_one_pose_inside_each_instance_inside_the_set) {
    DioNode set = set_of(app, arm_file(true));
    add_at(app, set, 0, 0);
    DioInstance turned = dio_instance_from_position((DioVec3){-2, 0, 0});
    turned.rotation = dio_quat_from_axis_angle(z_axis, PI);
    dio_instances_add(app, set, &turned, 1, NULL);
    dio_node_set_position(app, set, (DioVec3){1, 0, 0});
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    assert_true(dio_clip_play(app, set, "Swing", &once, NULL));
    dio_app_step(app, 1);
    assert_int_equal(world_draw(world)->instances, 4);
    assert_grey(world_pixel(world, 1, 2), 1);
    assert_grey(world_pixel(world, 1, 3), 1);
    assert_grey(world_pixel(world, -1, -2), 1);
    assert_grey(world_pixel(world, -1, -3), 1);
    assert_grey(world_pixel(world, 3, 0), 0);
    DioBounds box;
    assert_true(dio_node_bounds(app, set, &box));
    assert_vec3_near(box.min, -1.5f, -3.5f, 0, 1e-4);
    assert_vec3_near(box.max, 1.5f, 3.5f, 0, 1e-4);
}

WORLD_TEST(m9_a_clip_can_carry_an_instance_into_view_from_far_outside_it) {
    DioNode set = set_of(app, arm_file(false));
    add_at(app, set, -51, 0);
    assert_int_equal(world_draw(world)->culled, 1);
    dio_clip_play(app, set, "Reach", NULL, NULL);
    dio_app_step(app, 1);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 1);
}

WORLD_TEST(fitting_sizes_each_instance_and_moves_none) {
    DioModelOptions options = dio_model_options();
    options.size = 2;
    DioAsset asset = load_file(dio_app_assets(app), square_file(0.5f, UNLIT));
    DioNode set = dio_instances_spawn(app, asset, &options, NULL);
    add_at(app, set, 6, 0);
    DioBounds bounds;
    assert_true(dio_node_bounds(app, set, &bounds));
    assert_vec3_near(bounds.min, 5, -1, 0, 1e-5);
    assert_int_equal(world_draw(world)->instances, 0);

    // Its edge now reaches into view.
    assert_true(dio_model_fit(app, set, (DioVec3){0, 6, 0}, NULL));
    world_draw(world);
    assert_grey(world_pixel(world, 3.25, 2.75), 1);
    assert_grey(world_pixel(world, 2.75, 0), 0);
}

WORLD_TEST(the_unlit_option_shows_the_base_colour) {
    DioModelOptions options = dio_model_options();
    assert_true(dio_options_set(&options, "unlit", "on", NULL));
    DioMeshOptions grey = dio_mesh_options();
    grey.factor = (DioLinearColor){0.25f, 0.25f, 0.25f, 1};
    grey.metallic = 1;
    DioAsset ball = dio_mesh_create_sphere(dio_app_assets(app), 1, &grey, NULL);
    dio_model_spawn(app, ball, &options, NULL);
    add_at(app, dio_instances_spawn(app, ball, &options, NULL), 2, 0);
    world_draw(world);
    assert_grey(world_pixel(world, 0.5, 0.5), 0.25);
    assert_grey(world_pixel(world, 1.5, -0.5), 0.25);
}

WORLD_TEST(a_camera_frames_every_instance) {
    DioNode set = squares(app);
    DioBounds box;
    assert_false(dio_node_bounds(app, set, &box));
    add_at(app, set, 100, 50);
    add_at(app, set, 120, 40);
    assert_true(dio_camera_frame_node(app, world->camera, set, z_axis, NULL));
    assert_int_equal(world_draw(world)->instances, 2);
    assert_near(dio_node_position(app, world->camera).x, 110, 1e-3);
}

WORLD_TEST(a_set_of_millions_of_vertices_is_measured_by_boxes) {
    DioMeshOptions fine = dio_mesh_options();
    fine.segments = 128;
    DioAsset ball = dio_mesh_create_sphere(dio_app_assets(app), 1, &fine, NULL);
    DioNode set = dio_instances_spawn(app, ball, NULL, NULL);
    DioInstance turned = dio_instance_from_position((DioVec3){5, 0, 0});
    turned.rotation = dio_quat_from_axis_angle(z_axis, PI / 4);
    dio_instances_add(app, set, &turned, 1, NULL);
    DioBounds box;
    assert_true(dio_node_bounds(app, set, &box));
    assert_vec3_near(box.max, 6, 1, 1, 1e-3);
    for (int i = 0; i < 600; i++) dio_instances_add(app, set, &turned, 1, NULL);
    assert_true(dio_node_bounds(app, set, &box));
    assert_vec3_near(box.max, 5 + sqrtf(2), sqrtf(2), 1, 1e-3);
}

WORLD_TEST(a_hundred_thousand_trees_take_one_draw_call_a_material) {
    GltfBuilder builder = {0};
    add_square(&builder, 0.01f);
    DioNode forest =
        set_of(app, gltf_finish(&builder,
                                "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{"
                                "'primitives':[" SQUARE ",{'attributes':{" SQUARE_ATTRIBUTES
                                "},'indices':3,'material':1}]}],'materials':[{'name':'Bark'," UNLIT
                                "},{'name':'Leaves','doubleSided':true," UNLIT "}]"));
    DioBounds area = {{-3.9f, -3.9f, 0}, {3.9f, 3.9f, 0}};
    assert_int_equal(dio_instances_scatter(app, forest, 100000, area, NULL, NULL), 100000);
    const DioStats *stats = world_draw(world);
    assert_int_equal(stats->instances, 200000);
    assert_int_equal(stats->mesh_draw_calls, 2);
}

// How many instances are looked at one by one, for the view of x and y from -4 to 4.
static uint32_t visits(DioApp *app, DioNode node) {
    InstanceSet *set = model_at(&app->scene, app_slot(app, node))->instances;
    instances_settle(set);
    uint32_t count = 0;
    for (uint32_t i = 0; i < instances_cluster_count(set); i++) {
        DioBounds box = cluster_box(&set->clusters[i], 1);
        if (box.min.x < 4 && box.max.x > -4 && box.min.y < 4 && box.max.y > -4)
            count += CLUSTER_SIZE;
    }
    return count;
}

WORLD_TEST(what_is_out_of_view_is_skipped_in_clusters_even_after_everything_has_moved) {
    enum { COUNT = 20000 };
    DioNode set = squares(app);
    add_at(app, set, 1e12f, 0);
    dio_instances_scatter(app, set, COUNT, (DioBounds){{-200, -200, 0}, {200, 200, 0}}, NULL, NULL);
    assert_in_range(visits(app, set), 1, COUNT / 20);
    DioRandom random = dio_random_seed(1, 0);
    for (int32_t i = 0; i < COUNT; i++) {
        DioInstance moved = dio_instance_from_position((DioVec3){
            dio_random_float(&random, -200, 200), dio_random_float(&random, -200, 200), 0});
        dio_instances_set(app, set, i, &moved, NULL);
    }
    for (int picture = 0; picture < 12; picture++) assert_true(dio_app_draw(app, NULL));
    assert_in_range(visits(app, set), 1, COUNT / 20);
}

WORLD_TEST(after_random_changes_exactly_what_is_in_view_is_drawn) {
    enum { MOST = 1200 };
    DioNode set = squares(app);
    dio_node_set_scale(app, set, (DioVec3){0.5f, 0.5f, 0.5f});
    DioInstance kept[MOST];
    int32_t count = 0, most_seen = 0;
    DioRandom random = dio_random_seed(7, 0);
    for (int round = 0; round < 120; round++) {
        for (int change = round == 0 ? 800 : dio_random_int(&random, 0, 40); change > 0; change--) {
            DioInstance instance = dio_instance_from_position((DioVec3){
                dio_random_float(&random, -60, 60), dio_random_float(&random, -60, 60), 0});
            instance.scale.x = instance.scale.y = change % 50 == 1 ? 40 : 1;
            int32_t kind = round == 0 ? 0 : dio_random_int(&random, 0, 2);
            int32_t index = count > 0 ? dio_random_int(&random, 0, count - 1) : 0;
            if (kind == 0 && count < MOST) {
                dio_instances_add(app, set, &instance, 1, NULL);
                kept[count++] = instance;
            } else if (kind == 1 && dio_instances_remove(app, set, index, NULL)) {
                kept[index] = kept[--count];
            } else if (dio_instances_set(app, set, index, &instance, NULL)) {
                kept[index] = instance;
            }
        }
        DioVec3 shift = {dio_random_float(&random, -30, 30), dio_random_float(&random, -30, 30), 0};
        dio_node_set_position(app, set, shift);
        int32_t seen = 0;
        for (int32_t i = 0; i < count; i++) {
            DioInstance got;
            assert_true(dio_instances_get(app, set, i, &got, NULL));
            assert_true(vec3_equal(got.position, kept[i].position));
            DioVec3 at = vec3_add(shift, vec3_scale(got.position, 0.5f));
            seen += fmaxf(fabsf(at.x), fabsf(at.y)) <= 4 + got.scale.x / 4;
        }
        const DioStats *stats = world_draw(world);
        assert_int_equal(stats->instances, seen);
        assert_int_equal(stats->culled, count - seen);
        if (seen > most_seen) most_seen = seen;
    }
    assert_true(most_seen > 15);
}

WORLD_TEST(scattering_is_seeded_and_fills_its_ranges) {
    DioNode sets[3];
    DioScatterOptions options = dio_scatter_options();
    options.min_scale = 2;
    options.max_scale = 3;
    options.yaw = 1;
    options.other_tint.g = 0;
    for (int i = 0; i < 3; i++) {
        options.seed = i / 2;
        sets[i] = squares(app);
        dio_instances_scatter(app, sets[i], 1000, (DioBounds){{0, 5, -10}, {4, 5, 10}}, &options,
                              NULL);
    }
    DioBounds places = BOUNDS_EMPTY, looks = BOUNDS_EMPTY;
    for (int32_t i = 0; i < 1000; i++) {
        DioInstance got[3];
        for (int set = 0; set < 3; set++) dio_instances_get(app, sets[set], i, &got[set], NULL);
        assert_memory_equal(&got[0], &got[1], sizeof *got);
        assert_false(vec3_equal(got[0].position, got[2].position));
        assert_vec3_near(dio_quat_rotate(got->rotation, (DioVec3){0, 1, 0}), 0, 1, 0, 1e-6);
        places = bounds_with_point(places, got->position);
        looks = bounds_with_point(looks,
                                  (DioVec3){got->scale.y, 2 * asinf(got->rotation.y), got->tint.g});
    }
    assert_vec3_near(places.min, 0.1f, 5, -9.9f, 0.1);
    assert_vec3_near(places.max, 3.9f, 5, 9.9f, 0.1);
    assert_vec3_near(looks.min, 2.01f, -0.99f, 0.01f, 0.01);
    assert_vec3_near(looks.max, 2.99f, 0.99f, 0.99f, 0.01);
}

static bool keep_on_the_slope(DioApp *app, DioInstance *instance, void *doomed) {
    if (doomed) dio_node_destroy(app, *(DioNode *)doomed);
    instance->position.y = instance->position.x;
    return instance->position.x > 0;
}

WORLD_TEST(a_scatter_callback_places_rejects_and_may_destroy_the_set) {
    DioNode set = squares(app);
    DioScatterOptions options = dio_scatter_options();
    options.place = keep_on_the_slope;
    DioBounds area = {{-1, 0, 0}, {1, 0, 0}};
    int32_t added = dio_instances_scatter(app, set, 400, area, &options, NULL);
    assert_in_range(added, 160, 240);
    assert_int_equal(dio_instances_count(app, set), added);
    for (int32_t i = 0; i < added; i++) {
        DioInstance got;
        dio_instances_get(app, set, i, &got, NULL);
        assert_true(got.position.x > 0 && got.position.y == got.position.x);
    }
    options.user = &set;
    DioError error;
    assert_int_equal(dio_instances_scatter(app, set, 10, area, &options, &error), -1);
    assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
}

WORLD_TEST(bad_instances_are_refused_whole) {
    DioNode set = squares(app);
    DioError error;
    DioInstance two[2] = {dio_instance_from_position((DioVec3){0})};
    assert_int_equal(dio_instances_add(app, set, two, 2, &error), -1);
    assert_contains(error.message, "rotation of instance 1");
    assert_int_equal(dio_instances_add(app, set, two, -1, &error), -1);
    assert_int_equal(dio_instances_add(app, set, NULL, 1, &error), -1);
    assert_int_equal(dio_instances_count(app, set), 0);
    assert_false(dio_instances_remove(app, set, 0, &error));
    assert_contains(error.message, "has no instance 0; it has 0");
    add_at(app, set, 0, 0);
    two[0].position.y = NAN;
    assert_false(dio_instances_set(app, set, 0, two, &error));
    assert_contains(error.message, "position");
    assert_int_equal(
        dio_instances_add(app, world_spawn(world, square_file(1, UNLIT)), two, 0, &error), -1);
    assert_contains(error.message, "dio_instances_spawn");
    assert_int_equal(dio_instances_scatter(app, set, 1, (DioBounds){.min.x = 1}, NULL, &error), -1);
    assert_contains(error.message, "area");
    assert_int_equal(dio_instances_scatter(app, set, INT32_MAX, (DioBounds){0}, NULL, &error), -1);
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
}

WORLD_TEST(a_set_stands_upright_in_2d) {
    dio_node_destroy(app, world->camera);
    DioModelOptions options = dio_model_options();
    options.space = DIO_SPACE_2D;
    options.scale = 8;
    DioNode set = dio_instances_spawn(app, load_file(dio_app_assets(app), square_file(0.5f, UNLIT)),
                                      &options, NULL);
    dio_node_set_position_2d(app, set, (DioVec2){-48, 32});
    add_at(app, set, 12, 2);
    world_draw(world);
    assert_grey(world_pixel(world, 2, 2), 1);
    assert_grey(world_pixel(world, 2, -2), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(instances_are_added_changed_and_removed),
        world_test(m6_a_mirrored_instance_shows_its_front_and_a_faint_one_blends),
        world_test(each_keeps_its_own_look_in_a_cluster_that_is_all_in_view),
        world_test(every_part_follows_the_one_pose_inside_each_instance_inside_the_set),
        world_test(m9_a_clip_can_carry_an_instance_into_view_from_far_outside_it),
        world_test(fitting_sizes_each_instance_and_moves_none),
        world_test(the_unlit_option_shows_the_base_colour),
        world_test(a_camera_frames_every_instance),
        world_test(a_set_of_millions_of_vertices_is_measured_by_boxes),
        world_test(a_hundred_thousand_trees_take_one_draw_call_a_material),
        world_test(what_is_out_of_view_is_skipped_in_clusters_even_after_everything_has_moved),
        world_test(after_random_changes_exactly_what_is_in_view_is_drawn),
        world_test(scattering_is_seeded_and_fills_its_ranges),
        world_test(a_scatter_callback_places_rejects_and_may_destroy_the_set),
        world_test(bad_instances_are_refused_whole),
        world_test(a_set_stands_upright_in_2d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
