// The broad phase, against looking at every box.
#include "oracle.h"

#include "collision/grid2d.h"

#include <stdlib.h>

enum { MOST = 3000 };

// Mostly small, with some long, tall and huge; spread out, in a row or in a column.
static Box2d random_box(DioRandom *random, Vec2d center, int layout) {
    Vec2d corner = point_within(random, layout ? 20000 : 1000);
    if (layout == 1) corner.y = 0;
    if (layout == 2) corner.x = 0;
    Vec2d size = vec2d_add(point_within(random, 15), (Vec2d){15, 15});
    int kind = dio_random_int(random, 0, 40);
    if (kind == 0) size = VEC2D_ZERO;
    if (kind == 1 || kind == 3) size.x *= 300;
    if (kind == 2 || kind == 3) size.y *= 300;
    corner = vec2d_add(corner, center);
    return (Box2d){corner, vec2d_add(corner, size)};
}

// Never nothing. Of 4 bits there are more kinds and shapes than tiers to lend them.
static GridKind random_kind(DioRandom *random, int bits) {
    uint64_t is = (uint64_t)dio_random_int(random, 1, (1 << bits) - 1);
    return (GridKind){is, (uint64_t)dio_random_int(random, 0, (1 << bits) - 1)};
}

// By the times at which the two overlap along each axis.
static bool meets_on_the_way(Box2d box, Vec2d motion, Box2d other) {
    const double lows[] = {other.min.x - box.max.x, other.min.y - box.max.y};
    const double highs[] = {other.max.x - box.min.x, other.max.y - box.min.y};
    double first = 0, last = 1;
    for (int axis = 0; axis < 2; axis++) {
        double speed = axis ? motion.y : motion.x;
        if (speed == 0 && (lows[axis] > 0 || highs[axis] < 0)) return false;
        if (speed == 0) continue;
        first = fmax(first, fmin(lows[axis] / speed, highs[axis] / speed));
        last = fmin(last, fmax(lows[axis] / speed, highs[axis] / speed));
    }
    return first <= last;
}

static uint32_t check_search(const Grid2d *grid, const Box2d *boxes, uint32_t count, Box2d box,
                             Vec2d motion) {
    uint32_t found[MOST + 1], found_count = grid2d_find(grid, box, motion, GRID_ANY_KIND, found);
    int times[MOST] = {0};
    for (uint32_t i = 0; i < found_count; i++) times[found[i]]++;
    for (uint32_t id = 0; id < count; id++) {
        bool is_there = boxes[id].min.x < INFINITY;
        assert_int_equal(times[id], is_there && meets_on_the_way(box, motion, boxes[id]));
    }
    return found_count;
}

TEST(searches_agree_with_brute_force_as_boxes_come_move_and_go) {
    for (int layout = 0; layout < 6; layout++) {
        DioRandom random = dio_random_seed(1, (uint64_t)layout);
        Vec2d center = {layout < 3 ? 0 : -100000, layout < 3 ? 0 : 9e8};
        Grid2d grid = {0};
        Box2d *boxes = calloc(MOST, sizeof *boxes);
        assert_non_null(boxes);
        uint32_t total = 0;
        for (uint32_t count = 1; count <= MOST; count++) {
            assert_true(grid2d_reserve(&grid, count));
            uint32_t ids[] = {count - 1, dio_random_next(&random) % count};
            for (int i = 0; i < 2; i++) {
                boxes[ids[i]] = random_box(&random, center, layout % 3);
                grid2d_put(&grid, ids[i], boxes[ids[i]], random_kind(&random, 4));
            }
            if (count % 7 == 0) {
                grid2d_remove(&grid, ids[1]);
                boxes[ids[1]] = BOX2D_EMPTY;
            }
            Vec2d motion = point_within(&random, count % 3 ? 0 : count % 2 ? 50 : 900);
            if (count % 5 == 0) motion.y = 0;
            total +=
                check_search(&grid, boxes, count, random_box(&random, center, layout % 3), motion);
        }
        assert_true(total > MOST);
        check_search(&grid, boxes, MOST, (Box2d){{-1e30, -1e30}, {1e30, 1e30}}, VEC2D_ZERO);
        grid2d_release(&grid);
        free(boxes);
    }
}

static void count_pairs(const GridPair *pairs, uint32_t count, void *times) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t lead = pairs[i].lead, other = pairs[i].other;
        ((uint8_t *)times)[lead < other ? lead * MOST + other : other * MOST + lead]++;
    }
}

// With one lead in 1 to 3 they are a crowd, and with one in 10 to 12 they are not.
TEST(each_pair_with_a_lead_is_visited_once) {
    for (uint32_t round = 0; round < 6; round++) {
        uint32_t every = round < 3 ? round + 1 : round + 7;
        int layout = (int)round % 3;
        DioRandom random = dio_random_seed(2, every);
        Grid2d grid = {0};
        uint32_t leads[MOST], scratch[MOST + 1], lead_count = 0;
        GridKind kinds[MOST];
        assert_true(grid2d_reserve(&grid, MOST));
        for (uint32_t id = 0; id < MOST; id++) {
            kinds[id] = random_kind(&random, layout + 2);
            grid2d_put(&grid, id, random_box(&random, VEC2D_ZERO, layout), kinds[id]);
            if (id % every == 0) leads[lead_count++] = id;
            if (id % 17 == 0) grid2d_remove(&grid, id);
        }
        uint8_t *times = calloc(MOST, MOST);
        assert_non_null(times);
        grid2d_pair(&grid, leads, lead_count, scratch, count_pairs, times);
        for (uint32_t a = 0; a < MOST; a++) {
            Box2d box = grid.items[a].box;
            for (uint32_t b = a; b < MOST; b++) {
                bool counts =
                    a != b && a % 17 != 0 && b % 17 != 0 && (a % every == 0 || b % every == 0);
                bool matters = (kinds[a].is & kinds[b].seeks) || (kinds[b].is & kinds[a].seeks);
                bool must = counts && matters && box2d_meets(box, grid.items[b].box);
                bool may = counts && box2d_meets(box2d_grow(box, 0.02), grid.items[b].box);
                if (times[a * MOST + b] < must || times[a * MOST + b] > may)
                    fail_msg("%u and %u", a, b);
            }
        }
        free(times);
        grid2d_release(&grid);
    }
}

static void count_visits(const GridPair *pairs, uint32_t count, void *visits) {
    (void)pairs;
    *(uint32_t *)visits += count;
}

// Two heaps of bullets that seek only the one target.
TEST(a_crowd_is_not_searched_by_those_it_does_not_matter_to) {
    Grid2d grid = {0};
    uint32_t leads[MOST], scratch[MOST + 1];
    Box2d box = {{0, 0}, {8, 8}};
    assert_true(grid2d_reserve(&grid, MOST));
    for (uint32_t id = 0; id < MOST; id++) {
        grid2d_put(&grid, id, box, (GridKind){8, 0});
        grid2d_put(&grid, id, box, id ? (GridKind){2 << id % 2, 1} : (GridKind){1, 1});
        leads[id] = id;
    }
    uint32_t visits = 0;
    grid2d_pair(&grid, leads, MOST, scratch, count_visits, &visits);
    assert_int_equal(visits, MOST - 1);
    assert_int_equal(grid2d_find(&grid, box, (Vec2d){1, 1}, (GridKind){2, 1}, scratch), 1);
    grid2d_release(&grid);
}

TEST(boxes_that_only_touch_are_found_across_the_edges_of_cells) {
    Grid2d grid = {0};
    assert_true(grid2d_reserve(&grid, 1600));
    for (int id = 0; id < 1600; id++) {
        int column = id % 40 - 20, row = id / 40 - 20;
        Vec2d corner = {20.0 * column, 20.0 * row};
        grid2d_put(&grid, (uint32_t)id, (Box2d){corner, vec2d_add(corner, (Vec2d){20, 20})},
                   GRID_ANY_KIND);
    }
    uint32_t found[1601];
    for (int i = -19; i < 20; i++) {
        assert_int_equal(grid2d_find(&grid, box2d_at((Vec2d){20.0 * i, -20.0 * i}), VEC2D_ZERO,
                                     GRID_ANY_KIND, found),
                         4);
    }
    grid2d_release(&grid);
}

// Each box touches its eight neighbours. The shifts take each row round the end of the 8,192
// buckets.
TEST(a_crowd_in_long_rows_has_every_pair_of_neighbours) {
    enum { COLUMNS = 1000, ROWS = 3 };
    Grid2d grid = {0};
    uint32_t leads[MOST], scratch[MOST + 1];
    assert_true(grid2d_reserve(&grid, MOST));
    for (int shift = 0; shift < 9; shift++) {
        for (uint32_t id = 0; id < COLUMNS * ROWS; id++) {
            uint32_t column = id % COLUMNS, row = id / COLUMNS;
            Vec2d corner = {20.0 * (column + 990.0 * shift), 20.0 * row};
            grid2d_put(&grid, id, (Box2d){corner, vec2d_add(corner, (Vec2d){20, 20})},
                       GRID_ANY_KIND);
            leads[id] = id;
        }
        uint32_t visits = 0;
        grid2d_pair(&grid, leads, COLUMNS * ROWS, scratch, count_visits, &visits);
        assert_int_equal(visits, ROWS * (COLUMNS - 1) + (ROWS - 1) * (3 * COLUMNS - 2));
    }
    grid2d_release(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree_with_brute_force_as_boxes_come_move_and_go),
        cmocka_unit_test(each_pair_with_a_lead_is_visited_once),
        cmocka_unit_test(a_crowd_is_not_searched_by_those_it_does_not_matter_to),
        cmocka_unit_test(a_crowd_in_long_rows_has_every_pair_of_neighbours),
        cmocka_unit_test(boxes_that_only_touch_are_found_across_the_edges_of_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
