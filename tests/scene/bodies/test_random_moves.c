// Move-and-slide in seeded random runs, near the origin and 100,000 pixels from it.
#include "level.h"

enum { FAR_CELLS = 6250, COLUMNS = 120 };

// Flats, hills and hollows of two slopes, with blocks under them. Returns its left end.
static DioVec2 lay_hills(DioApp *app, DioRandom *random, int32_t origin, bool has_planks) {
    DioNode ground = load_ground(app);
    DioNode planks = load_ground(app);
    int32_t row = origin; // of the first block under the surface
    for (int32_t x = origin; x < origin + COLUMNS;) {
        int32_t kind = x < origin + 2 ? 0 : dio_random_int(random, 0, 2);
        bool falls = kind > 0 && dio_random_int(random, 0, 1);
        row += falls;
        for (int32_t part = 0; part < (kind == 2 ? 2 : 1); part++, x++) {
            uint32_t id = kind == 1 ? SLOPE : part == falls ? LOW_SLOPE : HIGH_SLOPE;
            if (kind > 0) put_tile(app, ground, x, row - 1, (DioTile){id, .flip_x = falls});
            for (int32_t y = row; y < row + 2; y++)
                put_tile(app, ground, x, y, (DioTile){.id = BLOCK});
            if (has_planks && dio_random_int(random, 0, 1))
                put_tile(app, planks, x, row - dio_random_int(random, 1, 2),
                         (DioTile){.id = PLANK});
        }
        row -= kind > 0 && !falls;
    }
    return (DioVec2){(float)origin * 16, (float)origin * 16};
}

// Nothing there is a wall, so it keeps all its speed, and once down it stays down until it jumps.
PICTURE_TEST(over_tiled_hills_it_neither_catches_nor_hops) {
    for (int round = 0; round < 4 * BUILD_COUNT; round++) {
        DioRandom random = dio_random_seed(1, (uint64_t)round);
        bool far = round / BUILD_COUNT % 2;
        DioVec2 start = lay_hills(app, &random, far ? FAR_CELLS : -COLUMNS / 2, false);
        Hero hero = add_hero(app, round % BUILD_COUNT, start.x + 10, start.y);
        float speed = 0;
        for (int i = 0; i < 6000; i++) {
            float x = hero_place(&hero).x, along = x - start.x;
            if (i % 20 == 0)
                speed = dio_random_float(&random, -1, 1.5f) * (i % 3 ? 150.0f : 900.0f);
            if (along < 40) speed = fabsf(speed);
            if (along > COLUMNS * 16 - 40) speed = -fabsf(speed);
            bool stands = hero.move.on_floor && hero.move.velocity.y == 0;
            bool jumps = stands && dio_random_int(&random, 0, 30) == 0;
            if (jumps) hero.move.velocity.y = dio_random_float(&random, -250, 0);
            DioMove2d move = hero_run(&hero, speed, 1);
            if (move.on_wall || move.on_ceiling || move.stuck ||
                (stands && !jumps && !move.on_floor)) {
                fail_msg("round %d, step %d, at %g: wall %d, floor %d", round, i, along,
                         move.on_wall, move.on_floor);
            }
            assert_near(hero_place(&hero).x, x + speed * STEP, far ? 0.06 : 0.005);
        }
        dio_node_destroy(app, dio_app_world(app));
    }
}

PICTURE_TEST(one_way_tiles_that_it_overlaps_do_not_stop_it_on_hills) {
    for (int round = 0; round < 24; round++) {
        DioRandom random = dio_random_seed(4, (uint64_t)round);
        DioVec2 start = lay_hills(app, &random, 0, true);
        Hero hero = add_hero(app, round < 20 ? BUILD_BOX : round % BUILD_COUNT, 10, start.y);
        // A round one may glance off a corner as it falls.
        for (int walls = round < 20 ? 0 : -8; hero_place(&hero).x < COLUMNS * 16 - 40;) {
            walls += hero_run(&hero, 30 * (float)(2 + round), 1).on_wall;
            if (walls > 0) fail_msg("round %d, at %g", round, hero_place(&hero).x);
        }
        dio_node_destroy(app, dio_app_world(app));
    }
}

// A row of blocks whose edges are each out by up to 0.2 pixels, at a quarter turn of some number.
static void lay_rough_row(DioApp *app, DioRandom *random, int turns, bool has_one_way) {
    DioNode row = add_node(app, "row", 0, 0);
    for (int i = -2; i < 60; i++) {
        float out[3];
        for (int k = 0; k < 3; k++) out[k] = dio_random_float(random, -0.2f, 0.2f);
        DioRect box = {16 * (float)i + out[0], out[1], 16 + out[2], 16};
        dio_node_set_parent(app, (has_one_way && i % 4 > 1 ? add_one_way : add_wall)(app, box), row,
                            NULL);
    }
    dio_node_set_angle(app, row, (float)turns * 1.57079633f);
}

// It is a floor, a wall to fall down, a ceiling and a wall to rise along; and the same from above.
PICTURE_TEST(leaning_on_a_row_of_unsnapped_blocks_it_keeps_its_way) {
    for (int round = 0; round < 32 * BUILD_COUNT; round++) {
        DioRandom random = dio_random_seed(5, (uint64_t)round);
        int kind = round / BUILD_COUNT, turns = kind % 4;
        bool top_down = kind / 4 % 2, is_box = round % BUILD_COUNT == BUILD_BOX;
        lay_rough_row(app, &random, turns, kind % 16 == 0);
        DioVec2 way = {cosf((float)turns * 1.57079633f), sinf((float)turns * 1.57079633f)};
        Hero hero = add_hero(app, round % BUILD_COUNT, 25 * way.y, -25 * way.x);
        hero.options.top_down = top_down;
        hero_move(&hero, -50 * way.y, 50 * way.x);
        for (int i = 0; i < 200; i++) {
            // A round shape slides over a lip, and would be held back by leaning hard into it.
            float along = dio_random_float(&random, 0.2f, 4);
            float into = along * dio_random_float(&random, 0.01f, is_box ? 3 : 0.5f);
            DioVec2 from = hero_place(&hero);
            DioMove2d move =
                hero_move(&hero, along * way.x - into * way.y, along * way.y + into * way.x);
            DioVec2 to = hero_place(&hero);
            float gone = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
            if (fabsf(gone - along) > (is_box ? 0.02f : along / 2) ||
                (!top_down && move.on_floor != (turns == 0))) {
                fail_msg("round %d, step %d: %g of %g, leaning %g, floor %d", round, i, gone, along,
                         into, move.on_floor);
            }
        }
        dio_node_destroy(app, dio_app_world(app));
    }
}

// However it leans on a straight row of tiles at any angle, it keeps its way along the row.
PICTURE_TEST(along_a_tiled_wall_at_any_angle_it_never_catches) {
    for (int round = 0; round < 16 * BUILD_COUNT; round++) {
        DioRandom random = dio_random_seed(2, (uint64_t)round);
        DioNode ground = load_ground(app);
        for (int32_t x = -200; x < 200; x++) put_tile(app, ground, x, 0, (DioTile){.id = BLOCK});
        int kind = round / BUILD_COUNT;
        float origin = kind % 2 ? 100000 : 0;
        float angle = kind < 8 ? (float)(kind >> 1) * 1.57079633f : dio_random_float(&random, 0, 7);
        DioVec2 way = {cosf(angle), sinf(angle)};
        dio_node_set_angle(app, ground, angle);
        shift(app, ground, origin, origin);
        Hero hero = add_hero(app, round % BUILD_COUNT, origin + 25 * way.y, origin - 25 * way.x);
        hero.options.top_down = true;
        assert_true(hero_move(&hero, -50 * way.y, 50 * way.x).on_wall);
        for (int i = 0; i < 1500; i++) {
            float along = dio_random_float(&random, -9, 9),
                  into = powf(10, dio_random_float(&random, -4, 1.5f));
            DioVec2 from = hero_place(&hero);
            hero_move(&hero, along * way.x - into * way.y, along * way.y + into * way.x);
            DioVec2 to = hero_place(&hero);
            float gone = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
            if (fabsf(gone - along) > (kind % 2 ? 0.1f : 0.01f)) {
                fail_msg("round %d, step %d: %g of %g, leaning %g", round, i, gone, along, into);
            }
        }
        dio_node_destroy(app, dio_app_world(app));
    }
}

static void add_clutter(DioApp *app, DioRandom *random, float origin) {
    static const DioVec2 points[] = {{-20, -15}, {0, -2}, {20, -15}, {12, 15}, {-12, 15}};
    DioBodyOptions options = of_type(DIO_BODY_STATIC);
    for (int i = 0; i < 40; i++) {
        float x = dio_random_float(random, -200, 200), y = dio_random_float(random, -200, 200);
        if (hypotf(x, y) < 80) continue;
        DioNode node = add_node(app, "thing", origin + x, origin + y);
        DioRect box = {-20, -8, 40, 16};
        if (i % 5 == 0) dio_body_attach_box_2d(app, node, box, &options, NULL);
        if (i % 5 == 1) dio_body_attach_capsule_2d(app, node, box, &options, NULL);
        if (i % 5 == 2) dio_body_attach_ellipse_2d(app, node, box, &options, NULL);
        if (i % 5 == 3) dio_body_attach_polygon_2d(app, node, points, 5, &options, NULL);
        if (i % 5 == 4) dio_body_attach_polyline_2d(app, node, points, 5, &options, NULL);
        dio_node_set_angle(app, node, dio_random_float(random, 0, 7));
        dio_node_set_scale_2d(app, node, (DioVec2){i % 2 ? -1 : 1, i % 3 ? 1 : 1.5f});
    }
}

// The room's wall is a line without thickness, with corners as sharp as 25 degrees.
PICTURE_TEST(in_a_cluttered_room_it_never_gets_out_sinks_in_or_sticks) {
    static const DioVec2 room[] = {{-200, -200}, {200, -200}, {200, -40}, {560, 40},
                                   {200, 120},   {90, 200},   {0, 560},   {-90, 200},
                                   {-200, 200},  {-200, -200}};
    for (int round = 0; round < 4 * BUILD_COUNT; round++) {
        DioRandom random = dio_random_seed(3, (uint64_t)round);
        float origin = round / BUILD_COUNT % 2 ? 100000 : 0;
        DioBodyOptions options = of_type(DIO_BODY_STATIC);
        dio_body_attach_polyline_2d(app, add_node(app, "room", origin, origin), room, 10, &options,
                                    NULL);
        add_clutter(app, &random, origin);
        Hero hero = add_hero(app, round % BUILD_COUNT, origin, origin);
        set_layers(app, hero.node, 2, 1);
        hero.options.top_down = round >= 2 * BUILD_COUNT;
        DioQueryOptions others = dio_query_options();
        others.mask = 1;
        DioVec2 push = {0, 0};
        int free_moves = 0, blocked_moves = 0;
        for (int i = 0; i < 3000; i++) {
            if (i % 6 == 0) {
                float angle = dio_random_float(&random, 0, 7);
                float length = powf(10, dio_random_float(&random, -1, i % 60 ? 2 : 6));
                push = (DioVec2){length * cosf(angle), length * sinf(angle)};
            }
            DioMove2d move = hero_move(&hero, push.x, push.y);
            bool blocked = move.on_wall || move.on_floor || move.on_ceiling;
            *(blocked ? &blocked_moves : &free_moves) += 1;
            DioVec2 feet = hero_place(&hero);
            float x = feet.x - origin, y = feet.y - origin, inset = origin ? 0.1f : 0.01f;
            DioRect inner = round % BUILD_COUNT == BUILD_BOX
                                ? (DioRect){feet.x - 6 + inset, feet.y - 20 + inset, 12 - 2 * inset,
                                            20 - 2 * inset}
                                : (DioRect){feet.x, feet.y - 12 + inset, 0, 12 - 2 * inset};
            DioHit2d hit;
            bool inside = x > -200 && y > -200 && (x < 200 || fabsf(y - 46) < 90) &&
                          (y <= 200.1f || fabsf(x) < 90) && x < 560 && y < 560;
            if (move.stuck || !inside || dio_query_box_2d(app, inner, &others, &hit, 1)) {
                fail_msg("round %d, step %d, at %g, %g: stuck %d, inside %d", round, i, x, y,
                         move.stuck, inside);
            }
        }
        assert_true(free_moves > 300 && blocked_moves > 300);
        dio_node_destroy(app, dio_app_world(app));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(over_tiled_hills_it_neither_catches_nor_hops),
        picture_test(one_way_tiles_that_it_overlaps_do_not_stop_it_on_hills),
        picture_test(leaning_on_a_row_of_unsnapped_blocks_it_keeps_its_way),
        picture_test(along_a_tiled_wall_at_any_angle_it_never_catches),
        picture_test(in_a_cluttered_room_it_never_gets_out_sinks_in_or_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
