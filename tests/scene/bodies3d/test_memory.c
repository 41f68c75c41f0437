// The allocations of 3D bodies, counted and made to fail.
#include "ground.h"
#include "support/allocations.h"

static void count_contact(DioApp *app, const DioContact3d *contact, void *count) {
    (void)app, (void)contact;
    ++*(int *)count;
}

static DioNode add_slabs(DioApp *app) {
    DioAsset slab = dio_mesh_create_box(dio_app_assets(app), V3(2, 1, 2), NULL, NULL);
    DioNode set = dio_instances_spawn(app, slab, NULL, NULL);
    for (int i = 0; i < 8; i++) {
        DioInstance instance = dio_instance_from_position(V3(2 * (float)i, -0.5f, 0));
        dio_instances_add(app, set, &instance, 1, NULL);
    }
    return set;
}

PICTURE_TEST(steady_steps_allocate_nothing) {
    int contacts = 0;
    DioNode set = add_slabs(app),
            gate = add_box(app, "gate", DIO_BODY_SENSOR, BOX(2, 0, -1, 3, 2, 1));
    assert_int_equal(dio_body_attach_meshes_3d(app, set, DIO_SOLID_ALL, NULL, NULL), 1);
    Hero hero = add_hero(app, V3(0, 0, 0));
    dio_body_on_contact_3d(app, hero.node, count_contact, &contacts, NULL);
    dio_camera_chase(app, dio_camera_create(app, NULL, NULL), hero.node, NULL, NULL);
    long before = 0;
    for (int i = 0; i < 400; i++) {
        if (i == 160) before = allocations, contacts = 0;
        DioInstance lift = dio_instance_from_position(V3(14, (float)(i % 5), 0));
        dio_instances_set(app, set, 7, &lift, NULL);
        shift(app, gate, V3(0, 0, i % 2 ? -0.5f : 0.5f));
        hero_run(&hero, i % 80 < 40 ? 8 : -8, 0, 1);
        assert_true(dio_query_sweep_3d(app, V3(5, 9, 0), V3(5, -9, 0), 1, NULL, NULL));
        dio_app_step(app, STEP);
    }
    assert_int_equal(allocations, before);
    assert_int_equal(contacts, 12);
}

PICTURE_TEST(any_one_allocation_may_fail_and_the_next_try_succeeds) {
    DioAppOptions options = picture_options();
    for (long failing = 1;; failing++) {
        app = picture_reopen(picture, &options);
        DioNode set = add_slabs(app), ball = dio_node_create(app, "ball", NULL);
        dio_mesh_spawn_box(app, V3(0, 5, 0), V3(1, 1, 1), (DioColor){1, 1, 1, 1}, NULL);
        dio_node_set_position(app, ball, V3(0, 2, 0));
        dio_app_step(app, STEP);
        int contacts = 0;
        picture->log[0] = '\0';
        long doomed = allocations + failing;
        doomed_allocation = doomed;
        for (int try = 0; try < 2; try++) {
            dio_body_attach_meshes_3d(app, dio_app_world(app), DIO_SOLID_ALL, NULL, NULL);
            dio_body_attach_sphere_3d(app, ball, V3(0, 0, 0), 0.5f, NULL, NULL);
            dio_body_on_contact_3d(app, ball, count_contact, &contacts, NULL);
        }
        DioMove3d move;
        for (int try = 0; try < 2; try++) {
            dio_body_move_3d(app, ball, V3(0, -9, 0), 1, NULL, &move, NULL);
            dio_app_step(app, STEP);
        }
        doomed_allocation = 0;
        assert_node(move.floor.node, set);
        assert_true(contacts == 1 && dio_query_ray_3d(app, V3(0, 9, 0), V3(0, 5, 0), NULL, NULL));
        if (doomed > allocations) break;
        assert_contains(picture->log, "out of memory");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(steady_steps_allocate_nothing),
        picture_test(any_one_allocation_may_fail_and_the_next_try_succeeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
