// Move-and-slide, case by case.
#include "yard.h"

PICTURE_TEST(it_lands_exactly_on_the_floor_and_says_what_it_met) {
    DioNode floor = add_wall(app, (DioRect){-500, 100, 1000, 10});
    DioNode wall = add_wall(app, (DioRect){50, -100, 10, 200});
    DioNode roof = add_wall(app, (DioRect){-500, -10, 1000, 10});
    for (Build build = 0; build < BUILD_COUNT; build++) {
        Hero hero = add_hero(app, build, 0, 50);
        DioMove2d move = hero_move(&hero, 10, 80);
        assert_at(app, hero.node, 10, 100, 1e-3);
        assert_true(move.on_floor && !move.on_wall && !move.on_ceiling && !move.stuck);
        assert_node(move.floor.node, floor);
        assert_vec2_near(move.floor.normal, 0, -1, 1e-6);
        assert_near(move.floor.point.y, 100, 1e-4);
        assert_vec2_near(move.velocity, 10, 0, 0);

        move = hero_move(&hero, 100, 5);
        assert_at(app, hero.node, 44, 100, 1e-3);
        assert_true(move.on_floor && move.on_wall);
        assert_node(move.wall.node, wall);
        assert_vec2_near(move.wall.normal, -1, 0, 1e-6);
        assert_vec2_near(move.velocity, 0, 0, 0);

        move = hero_move(&hero, -4, -500);
        assert_at(app, hero.node, 40, build == BUILD_CIRCLE ? 12 : 20, 1e-3);
        assert_true(move.on_ceiling && !move.on_floor && !move.on_wall);
        assert_node(move.ceiling.node, roof);
        assert_vec2_near(move.velocity, -4, 0, 0);
        dio_node_destroy(app, hero.node);
    }
}

PICTURE_TEST(it_keeps_its_rise_and_fall_along_a_wall) {
    add_wall(app, (DioRect){6, -500, 10, 1000});
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    assert_vec2_near(hero_move(&hero, 30, -40).velocity, 0, -40, 0);
    assert_at(app, hero.node, 0, -40, 0);
    assert_true(hero_move(&hero, 0.0001f, 0).on_wall);
}

PICTURE_TEST(at_rest_on_a_slope_it_does_not_creep) {
    for (int far = 0; far < 2; far++) {
        float x = (float)far * 100000;
        add_triangle(app, (DioVec2){x, x}, (DioVec2){x + 300, x - 290}, (DioVec2){x + 300, x});
        for (Build build = 0; build < BUILD_COUNT; build++) {
            Hero hero = add_hero(app, build, x + 100.3f, x - 130);
            DioMove2d move = hero_run(&hero, 0, 60);
            assert_vec2_near(move.floor.normal, -290 / hypotf(300, 290), -300 / hypotf(300, 290),
                             1e-5);
            DioVec2 rest = hero_place(&hero);
            for (int i = 0; i < 200; i++) assert_true(hero_run(&hero, 0, 1).on_floor);
            assert_at(app, hero.node, x + 100.3f, rest.y, 0);
            dio_node_destroy(app, hero.node);
        }
    }
}

PICTURE_TEST(it_slides_down_a_steep_slope_and_cannot_climb_it) {
    add_wall(app, (DioRect){-500, 0, 1000, 10});
    add_triangle(app, (DioVec2){0, 0}, (DioVec2){100, -173}, (DioVec2){100, 0});
    Hero hero = add_hero(app, BUILD_BOX, 60, -150);
    DioMove2d move = hero_run(&hero, 100, 20);
    assert_true(move.on_wall && !move.on_floor);
    move = hero_run(&hero, 100, 100);
    assert_true(move.on_wall && move.on_floor);
    assert_at(app, hero.node, -6, 0, 1e-3);

    hero.options.max_slope = 1.1f; // 63 degrees
    assert_false(hero_run(&hero, 100, 30).on_wall);
    assert_at(app, hero.node, 44, -50 * 1.73f, 1e-2);
}

PICTURE_TEST(it_walks_off_a_cliff_and_is_not_pulled_down_it) {
    add_wall(app, (DioRect){-100, 0, 100, 50});
    add_wall(app, (DioRect){0, 50, 900, 10});
    Hero hero = add_hero(app, BUILD_BOX, -50, 0);
    assert_true(hero_move(&hero, 0, 0).on_floor);
    assert_false(hero_move(&hero, 200, 1).on_floor);
    assert_at(app, hero.node, 150, 0.5f, 0.5);
}

PICTURE_TEST(a_jump_leaves_a_slope) {
    add_triangle(app, (DioVec2){-100, -100}, (DioVec2){100, 100}, (DioVec2){-100, 100});
    Hero hero = add_hero(app, BUILD_BOX, 6, -1);
    assert_true(hero_move(&hero, 0, 5).on_floor);
    assert_false(hero_move(&hero, 2, -0.5f).on_floor);
    assert_at(app, hero.node, 8, -0.5f, 1e-4);
}

PICTURE_TEST(in_a_steep_wedge_it_stands_still_and_can_jump) {
    add_triangle(app, (DioVec2){-40, -100}, (DioVec2){0, 0}, (DioVec2){-40, 0});
    add_triangle(app, (DioVec2){40, -100}, (DioVec2){0, 0}, (DioVec2){40, 0});
    const float rests[] = {-15, 6 - 6 * hypotf(40, 100) / 40};
    for (int round = 0; round < 2; round++) {
        Hero hero = add_hero(app, round ? BUILD_CIRCLE : BUILD_BOX, 9, -90);
        hero_run(&hero, 0, 60);
        for (int i = 0; i < 60; i++) {
            DioMove2d move = hero_run(&hero, (float)(i % 3 - 1) * 80, 1);
            assert_true(move.on_floor && !move.stuck);
            assert_vec2_near(move.velocity, 0, 0, 0);
            assert_at(app, hero.node, 0, rests[round], 1e-2);
        }
        hero_move(&hero, 0, -30);
        assert_at(app, hero.node, 0, rests[round] - 30, 1e-2);
        dio_node_destroy(app, hero.node);
    }
}

PICTURE_TEST(a_sloping_ceiling_stops_it_on_the_floor) {
    add_wall(app, (DioRect){-500, 0, 1000, 10});
    add_triangle(app, (DioVec2){0, -40}, (DioVec2){200, 0}, (DioVec2){200, -40});
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    DioMove2d move = hero_run(&hero, 130, 100);
    assert_at(app, hero.node, 94, 0, 0.03);
    assert_true(move.on_floor && move.on_ceiling && !move.stuck);
    assert_vec2_near(move.velocity, 0, 0, 0);
    hero_move(&hero, -20, 1);
    assert_at(app, hero.node, 74, 0, 0.03);
}

PICTURE_TEST(it_fits_a_passage_of_its_own_size) {
    for (int i = 0; i < 20; i++) {
        add_wall(app, (DioRect){(float)i * 16, 0, 16, 16});
        add_wall(app, (DioRect){(float)i * 16, -36, 16, 16});
    }
    for (int top_down = 0; top_down < 2; top_down++) {
        Hero hero = add_hero(app, BUILD_BOX, top_down ? -10 : 0, 0);
        hero.options.top_down = top_down;
        for (int i = 0; i < 100; i++) hero_move(&hero, 3, i < 5 ? 0 : (float)(i % 3 - 1));
        assert_at(app, hero.node, top_down ? 290 : 300, 0, 1e-3);
        dio_node_destroy(app, hero.node);
    }
}

PICTURE_TEST(from_above_it_slides_by_projection_and_stops_in_corners) {
    add_triangle(app, (DioVec2){-100, 100}, (DioVec2){100, -100}, (DioVec2){100, 100});
    add_wall(app, (DioRect){-100, -70, 200, 10});
    Hero hero = add_hero(app, BUILD_BOX, -16, 0);
    hero.options.top_down = true;
    DioMove2d move = hero_move(&hero, 30, 0);
    assert_at(app, hero.node, 4, -10, 1e-4);
    assert_vec2_near(move.velocity, 15, -15, 1e-4);
    assert_true(move.on_wall && !move.on_floor && !move.on_ceiling);
    for (int i = 0; i < 3; i++) {
        assert_vec2_near(hero_move(&hero, 200, -10).velocity, 0, 0, 0);
        assert_at(app, hero.node, 34, -40, 1e-4);
    }
}

PICTURE_TEST(one_way_platforms_hold_it_only_from_above_until_it_drops) {
    for (int i = -3; i < 3; i++) add_one_way(app, (DioRect){(float)i * 16, 0, 16, 6});
    add_wall(app, (DioRect){-500, 60, 1000, 10});
    for (int round = 0; round < 4 * BUILD_COUNT; round++) {
        Hero hero = add_hero(app, round % BUILD_COUNT, -90, 10);
        int x = round / BUILD_COUNT; // at the join, and beside it
        assert_false(hero_move(&hero, 90 + (float)x, 0).on_wall);
        hero_move(&hero, 0, 30);
        assert_false(hero_move(&hero, 0, -60).on_ceiling);
        assert_true(hero_move(&hero, 0, 1000).on_floor);
        assert_at(app, hero.node, x, 0, 1e-3);
        hero.options.drop_through = true;
        assert_false(hero_run(&hero, 0, 1).on_floor);
        hero.options.drop_through = false;
        hero_run(&hero, 0, 60);
        assert_at(app, hero.node, x, 60, 1e-3);
        hero.options.drop_through = true;
        assert_true(hero_run(&hero, 0, 5).on_floor);
        dio_node_destroy(app, hero.node);
    }
}

PICTURE_TEST(a_jump_that_falls_short_of_a_one_way_platform_falls_back) {
    add_one_way(app, (DioRect){-50, 0, 100, 6});
    Hero hero = add_hero(app, BUILD_BOX, 0, 40);
    hero_move(&hero, 0, -39.5f);
    assert_false(hero_move(&hero, 0, 10).on_floor);
    assert_at(app, hero.node, 0, 10.5f, 1e-4);
}

PICTURE_TEST(a_platform_carries_it_every_way) {
    for (int round = 0; round < 4; round++) {
        DioRect box = {-40, 0, 80, 4};
        DioNode platform = round % 2 ? add_one_way(app, box) : add_wall(app, box);
        Hero hero = add_hero(app, round < 2 ? BUILD_BOX : BUILD_CAPSULE, 0, 0);
        hero_run(&hero, 0, 1);
        for (int i = 1; i < 200; i++) {
            DioVec2 was = dio_node_position_2d(app, platform);
            DioVec2 to = {200 * sinf((float)i / 20), 300 * sinf((float)i / 9)};
            dio_node_set_position_2d(app, platform, (DioVec2){to.x - 40, to.y});
            DioMove2d move = hero_run(&hero, 6, 1);
            assert_true(move.on_floor);
            assert_at(app, hero.node, to.x + (float)i / 10, to.y, 1e-2);
            assert_vec2_near(move.floor_velocity, (to.x - 40 - was.x) / STEP, (to.y - was.y) / STEP,
                             0.1);
        }
        dio_node_destroy(app, dio_app_world(app));
    }
}

PICTURE_TEST(a_turning_platform_carries_it_and_so_does_its_parent_but_not_twice) {
    DioNode platform = add_node(app, "platform", 0, 0);
    dio_body_attach_box_2d(app, platform, (DioRect){-200, 0, 400, 8}, NULL, NULL);
    Hero hero = add_hero(app, BUILD_CIRCLE, 100, 0);
    hero_run(&hero, 0, 1);
    for (int i = 1; i <= 150; i++) {
        dio_node_set_angle(app, platform, 0.4f * sinf((float)i * 3.14159265f / 50));
        assert_true(hero_run(&hero, 0, 1).on_floor);
    }
    assert_at(app, hero.node, 100, 0, 1);

    dio_node_set_angle(app, platform, 0);
    dio_node_set_position_2d(app, hero.node, (DioVec2){0, 0});
    dio_node_set_parent(app, hero.node, platform, NULL);
    hero_run(&hero, 0, 1);
    shift(app, platform, 7, -3);
    assert_true(hero_run(&hero, 0, 1).on_floor);
    assert_at(app, hero.node, 7, -3, 1e-3);
}

PICTURE_TEST(a_platform_cannot_carry_it_through_a_wall_or_back_from_a_teleport) {
    DioNode platform = add_wall(app, (DioRect){-100, 0, 200, 4});
    add_wall(app, (DioRect){20, -50, 1, 49});
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    hero_run(&hero, 0, 1);
    shift(app, platform, 60, 0);
    assert_true(hero_run(&hero, 0, 1).on_floor);
    assert_at(app, hero.node, 14, 0, 1e-4);
    shift(app, platform, 5, 0);
    shift(app, hero.node, 0, -300);
    hero_move(&hero, 0, 0);
    assert_at(app, hero.node, 14, -300, 0);
}

PICTURE_TEST(a_rising_one_way_platform_catches_it) {
    DioNode platform = add_one_way(app, (DioRect){-50, 50, 100, 4});
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    for (int i = 0; i < 30; i++) {
        shift(app, platform, 0, -7);
        hero_run(&hero, 0, 1);
        dio_app_step(app, STEP);
    }
    assert_at(app, hero.node, 0, 50 - 30 * 7, 1e-3);
}

PICTURE_TEST(sunk_in_a_tiled_floor_or_corner_it_comes_out_on_top) {
    for (int i = 0; i < 80; i++) {
        int column = i % 20, row = i / 20;
        add_wall(app, (DioRect){(float)column * 16, (float)row * 16, 16, 16});
    }
    add_wall(app, (DioRect){200, -100, 50, 100});
    for (int round = 0; round < 30 * BUILD_COUNT; round++) {
        int depth = 1 + round / BUILD_COUNT;
        Hero hero = add_hero(app, round % BUILD_COUNT, 80 + (float)depth, (float)depth);
        assert_false(hero_move(&hero, 0, 0).stuck);
        assert_at(app, hero.node, 80 + depth, 0, 1.5);
        assert_near(hero_place(&hero).y, 0, 1e-2);
        dio_node_destroy(app, hero.node);
    }
    Hero hero = add_hero(app, BUILD_BOX, 197, 4);
    hero_move(&hero, 0, 0);
    assert_at(app, hero.node, 194, 0, 1e-3);
}

PICTURE_TEST(a_moving_wall_pushes_it_and_a_press_crushes_it_without_forcing_it_through) {
    add_wall(app, (DioRect){-500, 0, 1000, 0});
    DioNode wall = add_wall(app, (DioRect){-20, -50, 10, 50});
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    for (int i = 0; i < 10; i++) {
        shift(app, wall, 3, 0);
        assert_false(hero_run(&hero, 0, 1).stuck);
    }
    assert_at(app, hero.node, 26, 0, 1e-3);
    DioNode press = add_wall(app, (DioRect){-200, -220, 400, 200});
    for (int i = 0; i < 20; i++) {
        shift(app, press, 0, 1);
        assert_true(hero_run(&hero, 0, 1).stuck);
        assert_at(app, hero.node, 26, 0, 1e-3);
    }
}

PICTURE_TEST(nothing_tunnels_however_fast_or_small) {
    add_wall(app, (DioRect){100, -1e6f, 0, 2e6f});
    const float sizes[] = {0, 0.001f, 1, 30};
    for (int round = 0; round < 4 * 38; round++) {
        float size = sizes[round % 4], speed = 2 * powf(10, (float)(round >> 2));
        Hero hero = {app,
                     add_box(app, "shot", DIO_BODY_MOVING, (DioRect){99 - size, 0, size, size}),
                     .options = dio_move_options_2d()};
        hero.options.top_down = round % 3;
        assert_true(hero_move(&hero, speed, fminf(speed, 1e5f)).on_wall);
        assert_near(hero_place(&hero).x, 100 - size, 0.01);
        dio_node_destroy(app, hero.node);
    }
}

PICTURE_TEST(masks_sensors_and_its_own_children_do_not_block_it) {
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    set_layers(app, hero.node, 1, 1 | 4);
    set_layers(app, add_wall(app, (DioRect){20, -50, 5, 100}), 2, 1);
    add_box(app, "zone", DIO_BODY_SENSOR, (DioRect){40, -50, 5, 100});
    dio_node_set_parent(app, add_wall(app, (DioRect){6, -50, 5, 100}), hero.node, NULL);
    DioNode other = add_box(app, "other", DIO_BODY_MOVING, (DioRect){80, -50, 5, 100});
    set_layers(app, other, 4, 0);
    DioMove2d move = hero_move(&hero, 500, 0);
    assert_node(move.wall.node, other);
    assert_int_equal(move.wall.layers, 4);
    assert_at(app, hero.node, 74, 0, 1e-4);
}

PICTURE_TEST(it_moves_in_the_world_under_a_turned_and_mirrored_parent) {
    DioNode parent = add_node(app, "parent", 30, -40);
    dio_node_set_angle(app, parent, 0.7f);
    dio_node_set_scale_2d(app, parent, (DioVec2){-2, 2});
    Hero hero = {app, add_node(app, "ball", 0, 0), .options = dio_move_options_2d()};
    dio_body_attach_circle_2d(app, hero.node, (DioVec2){0, 0}, 5, NULL, NULL);
    dio_node_set_parent(app, hero.node, parent, NULL);
    add_wall(app, (DioRect){-500, 0, 1000, 10});
    assert_true(hero_move(&hero, 11, 100).on_floor);
    assert_at(app, hero.node, 41, -10, 1e-3);
}

PICTURE_TEST(up_may_point_anywhere) {
    add_wall(app, (DioRect){50, -500, 10, 1000});
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    hero.options.up_x = -3;
    hero.options.up_y = 0;
    DioMove2d move = hero_move(&hero, 100, 7);
    assert_true(move.on_floor && !move.on_wall);
    assert_vec2_near(move.velocity, 0, 7, 1e-6);
}

PICTURE_TEST(a_concave_character_hangs_on_a_peg) {
    const DioVec2 arch[] = {{-15, 0}, {-15, -30}, {15, -30}, {15, 0},
                            {9, 0},   {9, -20},   {-9, -20}, {-9, 0}};
    Hero hero = {app, add_node(app, "arch", 0, -50), .options = dio_move_options_2d()};
    dio_body_attach_polygon_2d(app, hero.node, arch, 8, NULL, NULL);
    add_wall(app, (DioRect){-2, 0, 4, 100});
    hero_move(&hero, 0, 200);
    DioMove2d move = hero_move(&hero, 50, 1);
    assert_true(move.on_floor && move.on_wall);
    assert_at(app, hero.node, 7, 20, 1e-4);
}

PICTURE_TEST(a_fast_thin_wall_sweeps_it_along) {
    add_wall(app, (DioRect){-500, 0, 9000, 10});
    for (int round = 0; round < 16 * BUILD_COUNT; round++) {
        int kind = round / BUILD_COUNT;
        float pace = (float)(8 + 8 * (kind >> 1));
        // In two parts, which go at once and in two placings each.
        DioNode wall = add_wall(app, (DioRect){-20, -8, 1, 8});
        dio_node_set_parent(app, add_wall(app, (DioRect){0, -42, 1, 42}), wall, NULL);
        Hero hero = add_hero(app, round % BUILD_COUNT, 7, 0);
        hero.options.top_down = kind % 2;
        hero_move(&hero, 0, 1);
        for (int i = 0; i < 10; i++) {
            for (int half = 0; half < 2; half++) {
                shift(app, wall, pace / 2, 0);
                assert_true(dio_body_is_attached_2d(app, wall));
            }
            assert_false(hero_move(&hero, -1, 1).stuck);
            dio_app_step(app, STEP);
        }
        assert_at(app, hero.node, -20 + 10 * pace + 7, 0, 0.06);
        dio_node_destroy(app, hero.node);
        dio_node_destroy(app, wall);
    }
}

PICTURE_TEST(a_fast_lift_catches_it_in_the_air) {
    for (int round = 0; round < 80; round++) {
        DioRect box = {-40, 0, 80, 2};
        DioNode lift = round % 2 ? add_one_way(app, box) : add_wall(app, box);
        Hero hero = add_hero(app, round / 2 % BUILD_COUNT, 0, -80 - (float)round);
        for (int i = 0; i < 20; i++) {
            shift(app, lift, 0, -40);
            hero_run(&hero, 0, 1);
            dio_app_step(app, STEP);
        }
        assert_true(hero.move.on_floor);
        assert_at(app, hero.node, 0, -800, 0.01);
        dio_node_destroy(app, dio_app_world(app));
    }
}

PICTURE_TEST(a_push_takes_it_up_a_ramp_and_crushes_it_at_a_wall) {
    add_wall(app, (DioRect){-500, 0, 1000, 10});
    add_triangle(app, (DioVec2){20, 0}, (DioVec2){220, -200}, (DioVec2){220, 0});
    add_wall(app, (DioRect){150, -500, 0, 500});
    for (int top_down = 0; top_down < 2; top_down++) {
        DioNode wall = add_wall(app, (DioRect){-7, -500, 1, 500});
        Hero hero = add_hero(app, BUILD_BOX, 0, 0);
        hero.options.top_down = top_down;
        hero_move(&hero, 0, 0);
        for (int i = 1; i <= 5; i++) {
            shift(app, wall, 35, 0);
            assert_int_equal(hero_move(&hero, 0, 0).stuck, i == 5);
            float x = fminf(35 * (float)i, 144);
            assert_at(app, hero.node, x, 14 - x, 0.01);
        }
        dio_node_destroy(app, hero.node);
        dio_node_destroy(app, wall);
    }
}

PICTURE_TEST(what_jumps_or_has_gone_by_already_pushes_nothing) {
    Hero hero = add_hero(app, BUILD_BOX, 0, 0);
    hero_move(&hero, 0, 0);
    DioNode wall = add_wall(app, (DioRect){-20, -50, 1, 100});
    shift(app, wall, 40, 0); // into its first place
    hero_move(&hero, 0, 0);
    shift(app, wall, -200, 0);
    hero_move(&hero, 0, 0);
    assert_at(app, hero.node, 0, 0, 0);
    shift(app, wall, -60, 0);
    hero_move(&hero, -210, 0); // into where it has just been
    hero_move(&hero, 0, 0);
    assert_at(app, hero.node, -210, 0, 0);

    DioNode ship = add_node(app, "ship", 0, 0);
    dio_node_set_parent(app, hero.node, ship, NULL);
    dio_node_set_parent(app, wall, ship, NULL);
    hero_move(&hero, 0, 0);
    shift(app, ship, -50, 0);
    hero_move(&hero, 0, 0);
    assert_at(app, hero.node, -260, 0, 0);
}

PICTURE_TEST(it_goes_up_steps_as_high_as_the_step_height_and_no_higher) {
    add_wall(app, (DioRect){-500, 0, 1000, 10});
    for (int i = 1; i <= 4; i++) add_wall(app, (DioRect){20 * (float)i, -4 * (float)i, 500, 4});
    add_one_way(app, (DioRect){100, -20, 500, 1});
    for (int round = 0; round < 2 * BUILD_COUNT; round++) {
        // A round foot gets up a little by itself.
        DioNode last = add_wall(app, (DioRect){120, round % BUILD_COUNT ? -30 : -24.1f, 500, 4});
        Hero hero = add_hero(app, round % BUILD_COUNT, 0, 0);
        float speed = round < BUILD_COUNT ? 20 : 400;
        assert_true(hero_run(&hero, speed, 60).on_wall);
        assert_near(hero_place(&hero).y, 0, 0.01);
        hero.options.step_height = 4;
        for (int i = 0; i < 400; i++) assert_true(hero_run(&hero, speed, 1).on_floor);
        assert_at(app, hero.node, 114.5f, -20, 0.6);
        for (int i = 0; i < 400 && hero_place(&hero).x > 0; i++)
            assert_true(hero_run(&hero, -speed, 1).on_floor || round % BUILD_COUNT != BUILD_BOX);
        dio_node_destroy(app, hero.node);
        dio_node_destroy(app, last);
    }
}

PICTURE_TEST(it_lands_on_the_very_edge_of_a_ledge_and_without_a_step_height_a_lip_stops_it) {
    add_wall(app, (DioRect){5.9f, 0, 100, 10});
    add_wall(app, (DioRect){50, -0.1f, 100, 10});
    Hero hero = add_hero(app, BUILD_BOX, 0, -10);
    assert_true(hero_move(&hero, 0, 50).on_floor);
    hero.options.step_height = 0;
    assert_true(hero_move(&hero, 80, 1).on_wall);
    assert_at(app, hero.node, 44, 0, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(it_lands_exactly_on_the_floor_and_says_what_it_met),
        picture_test(it_keeps_its_rise_and_fall_along_a_wall),
        picture_test(at_rest_on_a_slope_it_does_not_creep),
        picture_test(it_slides_down_a_steep_slope_and_cannot_climb_it),
        picture_test(it_walks_off_a_cliff_and_is_not_pulled_down_it),
        picture_test(a_jump_leaves_a_slope),
        picture_test(in_a_steep_wedge_it_stands_still_and_can_jump),
        picture_test(a_sloping_ceiling_stops_it_on_the_floor),
        picture_test(it_fits_a_passage_of_its_own_size),
        picture_test(from_above_it_slides_by_projection_and_stops_in_corners),
        picture_test(one_way_platforms_hold_it_only_from_above_until_it_drops),
        picture_test(a_jump_that_falls_short_of_a_one_way_platform_falls_back),
        picture_test(a_platform_carries_it_every_way),
        picture_test(a_turning_platform_carries_it_and_so_does_its_parent_but_not_twice),
        picture_test(a_platform_cannot_carry_it_through_a_wall_or_back_from_a_teleport),
        picture_test(a_rising_one_way_platform_catches_it),
        picture_test(sunk_in_a_tiled_floor_or_corner_it_comes_out_on_top),
        picture_test(a_moving_wall_pushes_it_and_a_press_crushes_it_without_forcing_it_through),
        picture_test(nothing_tunnels_however_fast_or_small),
        picture_test(masks_sensors_and_its_own_children_do_not_block_it),
        picture_test(it_moves_in_the_world_under_a_turned_and_mirrored_parent),
        picture_test(up_may_point_anywhere),
        picture_test(a_concave_character_hangs_on_a_peg),
        picture_test(a_fast_thin_wall_sweeps_it_along),
        picture_test(a_fast_lift_catches_it_in_the_air),
        picture_test(a_push_takes_it_up_a_ramp_and_crushes_it_at_a_wall),
        picture_test(what_jumps_or_has_gone_by_already_pushes_nothing),
        picture_test(it_goes_up_steps_as_high_as_the_step_height_and_no_higher),
        picture_test(it_lands_on_the_very_edge_of_a_ledge_and_without_a_step_height_a_lip_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
