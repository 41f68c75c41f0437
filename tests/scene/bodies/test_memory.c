// The allocations of bodies, counted and made to fail.
#include "level.h"
#include "support/allocations.h"

static void count_contact(DioApp *app, const DioContact2d *contact, void *count) {
    (void)app, (void)contact;
    ++*(int *)count;
}

static void play_a_round(DioApp *app, Hero *hero, DioNode swarm) {
    for (int i = 0; i < 40; i++) {
        hero_run(hero, i < 20 ? 120 : -120, 1);
        shift(app, swarm, i < 20 ? 3 : -3, 0);
        assert_true(dio_query_ray_2d(app, (DioVec2){0, -300}, (DioVec2){90, 300}, NULL, NULL));
        dio_app_step(app, STEP);
    }
}

PICTURE_TEST(steady_steps_allocate_nothing) {
    int contacts = 0;
    DioNode ground = load_ground(app), swarm = add_node(app, "swarm", 0, 0);
    for (int32_t x = -5; x < 20; x++) put_tile(app, ground, x, 0, (DioTile){.id = BLOCK});
    for (int i = 0; i < 200; i++) {
        DioNode bee = add_box(app, "bee", DIO_BODY_MOVING_SENSOR,
                              (DioRect){(float)i - 50, (float)(i % 9) * -5, 4, 4});
        dio_node_set_parent(app, bee, swarm, NULL);
        dio_body_on_contact_2d(app, bee, count_contact, &contacts, NULL);
    }
    Hero hero = add_hero(app, BUILD_CAPSULE, 0, 0);
    for (int i = 0; i < 2; i++) play_a_round(app, &hero, swarm);
    long before = allocations;
    contacts = 0;
    for (int i = 0; i < 3; i++) play_a_round(app, &hero, swarm);
    assert_int_equal(allocations, before);
    assert_true(contacts > 100);
}

PICTURE_TEST(any_one_allocation_may_fail_and_the_next_try_succeeds) {
    static const DioVec2 dart[] = {{0, 0}, {5, 3}, {10, 0}, {5, 10}};
    DioAppOptions options = picture_options();
    for (long failing = 1;; failing++) {
        app = picture_reopen(picture, &options);
        DioNode map = load_level(
            app, ENDLESS,
            TERRAIN EMPTY_LAYER(
                "ground", "",
                "") "<objectgroup name='collision'><object gid='2' x='90'/></objectgroup>");
        put_tile(app, dio_node_find(app, map, "ground"), 0, 2, (DioTile){.id = BLOCK});
        DioNode node = add_node(app, "dart", 0, 0);
        int contacts = 0;
        picture->log[0] = '\0';
        long doomed = allocations + failing;
        doomed_allocation = doomed;
        for (int try = 0; try < 2; try++) {
            dio_body_attach_polygon_2d(app, node, dart, 4, NULL, NULL);
            dio_body_on_contact_2d(app, node, count_contact, &contacts, NULL);
            dio_body_move_2d(app, node, (DioVec2){0, 99}, 1, NULL, NULL, NULL);
            dio_app_step(app, STEP);
        }
        dio_body_move_2d(app, node, (DioVec2){0, 99}, 1, NULL, NULL, NULL);
        dio_app_step(app, STEP);
        doomed_allocation = 0;
        assert_at(app, node, 0, 22, 1e-4);
        assert_true(contacts == 1 && is_solid_at(app, 105, -1));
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
