// Wireframes, bones and normals.
#include "support/rigs.h"
#include "support/world.h"

#include <diorama/anatomy.h>

#include <math.h>

static bool is_line(const World *world, double x, double y) {
    const uint8_t *pixel = world_pixel(world, x, y);
    return pixel[0] == 0 && pixel[2] == 255;
}

// Which side of a boundary between pixels a line falls on is the driver's choice.
static bool has_line_near(const World *world, double x, double y) {
    return is_line(world, x, y) || is_line(world, x - 0.125, y);
}

static void assert_at(DioVec3 got, float x, float y, float z) {
    assert_float_equal(got.x, x, 1e-4);
    assert_float_equal(got.y, y, 1e-4);
    assert_float_equal(got.z, z, 1e-4);
}

static void swing(DioApp *app, DioNode arm) {
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    assert_true(dio_clip_play(app, arm, "Swing", &once, NULL));
    dio_clip_seek(app, arm, 1);
}

WORLD_TEST(a_wireframe_shows_the_edges_that_nothing_hides_and_is_not_counted) {
    DioNode square = world_spawn(world, square_file(2, UNLIT));
    DioNode cover = world_spawn(world, square_file(0.5f, UNLIT));
    dio_node_set_position(app, cover, (DioVec3){2, 0, 1});
    int64_t draws = world_draw(world)->draw_calls;
    dio_node_set_wireframe(app, square, true);
    const DioStats *stats = world_draw(world);
    assert_int_equal(stats->draw_calls, draws + 1);
    assert_int_equal(stats->triangles, 4);
    assert_true(has_line_near(world, -2, 0) && has_line_near(world, 2, 1));
    assert_true(has_line_near(world, 1, 1));
    assert_false(has_line_near(world, 2, 0));
    assert_grey(world_pixel(world, -1, 1), 1);
    dio_node_set_wireframe(app, square, false);
    world_draw(world);
    assert_grey(world_pixel(world, 1, 1), 1);
}

WORLD_TEST(all_three_follow_the_pose) {
    DioNode arm = world_spawn(world, arm_file(false));
    dio_node_set_position(app, arm, (DioVec3){1, 0, 0});
    swing(app, arm);
    dio_node_set_wireframe(app, arm, true);
    world_draw(world);
    assert_true(has_line_near(world, 0.5, 2) && has_line_near(world, 1.5, 2));

    DioBone bones[2];
    assert_int_equal(dio_node_bone_count(app, dio_app_world(app)), 2);
    assert_int_equal(dio_node_bones(app, arm, bones, 2), 2);
    assert_at(bones[0].parent, 1, 0, 0);
    assert_at(bones[0].joint, 1, 0, 0);
    assert_at(bones[1].parent, 1, 0, 0);
    assert_at(bones[1].joint, 1, 2, 0);

    DioRay normals[8];
    int32_t count = dio_node_normals(app, arm, normals, 8, NULL);
    assert_in_range(count, 2, 4);
    for (int32_t i = 0; i < count; i++) {
        assert_true(hypotf(normals[i].origin.x - 1, normals[i].origin.y - 2) < 0.71f);
        assert_at(normals[i].direction, 0, 0, 1);
    }
}

WORLD_TEST(normals_stay_square_to_a_stretched_or_mirrored_surface) {
    DioNode square = world_spawn(world, square_file(1, UNLIT));
    DioNode stretch = dio_node_create(app, NULL, NULL);
    assert_true(dio_node_set_parent(app, square, stretch, NULL));
    dio_node_rotate(app, square, (DioVec3){0, 1, 0}, atanf(1));
    dio_node_set_scale(app, stretch, (DioVec3){-2, 1, 1});
    DioRay normals[4];
    assert_int_equal(dio_node_normals(app, stretch, normals, 4, NULL), 4);
    assert_at(normals[3].direction, -1 / sqrtf(5), 0, 2 / sqrtf(5));
}

WORLD_TEST(too_many_normals_are_shared_out_evenly) {
    for (int i = 0; i < 3; i++)
        dio_node_set_position(app, world_spawn(world, square_file(1, UNLIT)),
                              (DioVec3){0, 0, (float)i});
    DioRay normals[3];
    assert_int_equal(dio_node_normals(app, dio_app_world(app), normals, 3, NULL), 3);
    for (int i = 0; i < 3; i++) assert_float_equal(normals[i].origin.z, i, 0);
    DioError error;
    assert_int_equal(dio_node_normals(app, (DioNode){0}, normals, 3, &error), -1);
    assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
}
int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_wireframe_shows_the_edges_that_nothing_hides_and_is_not_counted),
        world_test(all_three_follow_the_pose),
        world_test(normals_stay_square_to_a_stretched_or_mirrored_surface),
        world_test(too_many_normals_are_shared_out_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
