// Pointer regions, and going between the screen and the world.
#include "hands.h"

#include "support/rigs.h"

#include <math.h>

static Diary diary;

// A point in the world, as the test world's camera shows it.
#define AT(across, up) .x = 32 + 8 * (float)(across), .y = 32 - 8 * (float)(up)

static void hover(DioApp *app, double across, double up) {
    SEND(app, POINTER_MOVE, AT(across, up));
    run_steps(app, 1);
}

static DioRegion add_region(DioApp *app, DioNode node, const char *name,
                            const DioRegionOptions *options) {
    diary = (Diary){0};
    dio_node_set_name(app, node, name, NULL);
    DioRegion region = dio_region_create(app, node, write_region_event, &diary, options, NULL);
    assert_true(dio_region_is_valid(app, region));
    return region;
}

static DioNode add_box(DioApp *app, const char *name, DioVec3 position, DioRegionOptions options) {
    DioNode node = dio_node_create(app, NULL, NULL);
    dio_node_set_position(app, node, position);
    options.shape = DIO_REGION_BOX;
    add_region(app, node, name, &options);
    return node;
}

WORLD_TEST(a_set_is_hit_on_each_instance_and_not_at_its_own_origin) {
    DioAsset square = load_file(dio_app_assets(app), square_file(0.5f, UNLIT));
    DioNode set = dio_instances_spawn(app, square, NULL, NULL);
    DioInstance two[] = {dio_instance_from_position((DioVec3){-2, 0, 0}),
                         dio_instance_from_position((DioVec3){2, 2, 0})};
    dio_instances_add(app, set, two, 2, NULL);
    add_region(app, set, "Set", NULL);
    hover(app, 0, 0);
    assert_diary(&diary, "");
    hover(app, 2, 2);
    assert_diary(&diary, "Set:enter ");
}

WORLD_TEST(a_click_needs_its_down_and_its_up_on_the_region) {
    add_box(app, "A", (DioVec3){0, 0, 0}, dio_region_options());
    click(app, 32, 32);
    SEND(app, POINTER_MOVE, AT(3, 3)); // in the same frame, and too late to matter
    run_steps(app, 3);
    assert_diary(&diary, "A:enter A:down A:up A:click A:leave ");

    SEND(app, POINTER_DOWN, .button = DIO_BUTTON_RIGHT, AT(0, 0));
    SEND(app, POINTER_MOVE, AT(3, 3));
    run_steps(app, 2);
    SEND(app, POINTER_UP, .button = DIO_BUTTON_RIGHT, AT(3, 3));
    SEND(app, POINTER_DOWN, .button = DIO_BUTTON_RIGHT, AT(3, 3));
    SEND(app, POINTER_UP, .button = DIO_BUTTON_RIGHT, AT(0, 0));
    SEND(app, POINTER_LEAVE, .x = 0);
    run_steps(app, 4);
    assert_diary(&diary, "A:enter A:down A:leave A:up A:enter A:leave ");
}

WORLD_TEST(the_nearest_shown_region_takes_the_pointer) {
    DioRegionOptions glass = dio_region_options();
    glass.pass_through = true;
    add_box(app, "Far", (DioVec3){0, 0, -2}, dio_region_options());
    DioNode near = add_box(app, "Near", (DioVec3){0, 0, 0}, dio_region_options());
    add_box(app, "Glass", (DioVec3){0, 0, 2}, glass);
    add_box(app, "Under", (DioVec3){0, 0, -4}, glass);
    add_box(app, "Behind", (DioVec3){0, 0, 12}, dio_region_options());
    hover(app, 0, 0);
    assert_diary(&diary, "Glass:enter Near:enter ");
    DioNode group = dio_node_create(app, NULL, NULL);
    dio_node_set_parent(app, near, group, NULL);
    dio_node_set_visible(app, group, false);
    run_steps(app, 1);
    assert_diary(&diary, "Near:leave Far:enter ");

    dio_node_set_visible(app, group, true);
    dio_node_set_visibility_layer(app, group, 3);
    DioCameraOptions lens = dio_camera_options();
    dio_camera_get_options(app, world->camera, &lens, NULL);
    lens.cull_mask = 1;
    lens.far_plane = 11;
    dio_camera_set_options(app, world->camera, &lens, NULL);
    run_steps(app, 1);
    assert_diary(&diary, "Far:leave ");
}

static void keep_point(DioApp *app, const DioRegionEvent *event, void *point) {
    (void)app;
    *(DioVec3 *)point = event->point;
}

WORLD_TEST(a_sphere_is_in_its_nodes_space) {
    DioNode node = dio_node_create(app, NULL, NULL);
    dio_node_set_scale(app, node, (DioVec3){2, 1, 3});
    DioRegionOptions options = dio_region_options();
    options.shape = DIO_REGION_SPHERE;
    options.radius = 1;
    options.center.y = 1;
    DioVec3 point = {0, 0, -1};
    dio_region_create(app, node, keep_point, &point, &options, NULL);
    hover(app, 1.6, 1.8);
    assert_vec3_near(point, 0, 0, -1, 0);
    hover(app, 1.2, 1);
    assert_vec3_near(point, 1.2f, 1, 3 * 0.8f, 1e-4);
}

WORLD_TEST(a_mesh_is_hit_on_its_triangles_and_not_in_its_box) {
    DioNode square = world_spawn(world, square_file(1, UNLIT));
    dio_node_set_rotation(app, square, dio_quat_from_axis_angle((DioVec3){0, 0, 1}, 0.7853982f));
    add_region(app, square, "S", NULL);
    for (int flat = 0; flat < 2; flat++) {
        dio_node_set_scale(app, square, (DioVec3){1, 1, flat ? 0.0f : 1.0f});
        hover(app, 0, 1.3); // on the edge that its two triangles share
        assert_diary(&diary, "S:enter ");
        hover(app, 0.8, 0.8);
        assert_diary(&diary, "S:leave ");
    }
}

WORLD_TEST(a_skinned_mesh_is_hit_where_it_is_posed) {
    DioNode arm = world_spawn(world, arm_file(false));
    add_region(app, arm, "Arm", NULL);
    hover(app, 2, 0);
    assert_diary(&diary, "Arm:enter ");
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    assert_true(dio_clip_play(app, arm, "Swing", &once, NULL));
    run_steps(app, 70);
    assert_diary(&diary, "Arm:leave ");
    hover(app, 0, 2);
    assert_diary(&diary, "Arm:enter ");
}

WORLD_TEST(each_finger_presses_its_own_region_once) {
    add_box(app, "L", (DioVec3){-2, 0, 0}, dio_region_options());
    add_box(app, "R", (DioVec3){2, 0, 0}, dio_region_options());
    SEND(app, TOUCH_DOWN, .finger = 1, AT(-2, 0));
    SEND(app, TOUCH_DOWN, .finger = 2, AT(2, 0));
    SEND(app, TOUCH_UP, .finger = 2, AT(2, 0));
    run_steps(app, 3);
    assert_diary(&diary, "L:enter1 L:down1 R:enter2 R:down2 R:up2 R:click2 R:leave2 ");
    SEND(app, TOUCH_UP, .finger = 1, AT(-2, 0));
    run_steps(app, 3);
    assert_diary(&diary, "L:up1 L:click1 L:leave1 ");
}

WORLD_TEST(a_pause_holds_regions_and_a_lost_focus_is_no_click) {
    DioRegionOptions awake = dio_region_options();
    awake.runs_when_paused = true;
    add_box(app, "Asleep", (DioVec3){0, 0, 2}, dio_region_options());
    add_box(app, "Awake", (DioVec3){0, 0, 0}, awake);
    dio_app_pause(app);
    SEND(app, POINTER_DOWN, .button = DIO_BUTTON_LEFT, AT(0, 0));
    SEND(app, BLUR, .x = 0);
    run_steps(app, 3);
    assert_diary(&diary, "Awake:enter Awake:down Awake:up ");
}

typedef struct Board {
    DioNode node; // made before any stage, so it outlives them
    DioRegion owned, kept;
} Board;

static void enter_board(DioApp *app, void *argument, void *user) {
    (void)argument;
    Board *board = user;
    DioRegionOptions options = dio_region_options();
    options.shape = DIO_REGION_BOX;
    board->owned = add_region(app, board->node, "B", &options);
    options.persistent = true;
    options.center.x = 2;
    board->kept = add_region(app, board->node, "B", &options);
}

static void start_board(DioApp *app, Board *board) {
    board->node = dio_node_create(app, NULL, NULL);
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = enter_board, .user = board}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    run_steps(app, 1);
}

WORLD_TEST(g4_regions_end_with_their_stage_or_their_node) {
    Board board;
    start_board(app, &board);
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, NULL, NULL);
    run_steps(app, 1);
    assert_false(dio_region_is_valid(app, board.owned));
    hover(app, 0, 0);
    assert_diary(&diary, "");
    hover(app, 2, 0);
    assert_diary(&diary, "B:enter ");
    dio_node_destroy(app, board.node);
    assert_false(dio_region_is_valid(app, board.kept));
    hover(app, 0, 0);
    assert_diary(&diary, "");
}

WORLD_TEST(a_covered_region_hears_nothing_until_it_is_uncovered) {
    Board board;
    start_board(app, &board);
    SEND(app, POINTER_DOWN, .button = DIO_BUTTON_LEFT, AT(0, 0));
    dio_stage_push(app, DIO_STAGE_DEFAULT, NULL, NULL);
    run_steps(app, 1);
    assert_diary(&diary, "B:enter B:down ");
    SEND(app, POINTER_UP, .button = DIO_BUTTON_LEFT, AT(0, 0));
    click(app, 48, 32);
    SEND(app, POINTER_MOVE, AT(3, 3));
    run_steps(app, 5);
    assert_diary(&diary, "");
    dio_stage_pop(app, NULL);
    run_steps(app, 2);
    assert_diary(&diary, "B:up B:leave ");
}

static void multiply_and_end(DioApp *app, const DioRegionEvent *event, void *calls) {
    ++*(int *)calls;
    for (int i = 0; i < 100; i++) dio_region_create(app, event->node, keep_point, NULL, NULL, NULL);
    dio_region_destroy(app, event->region);
    dio_region_destroy(app, event->region);
    dio_node_destroy(app, event->node);
}

WORLD_TEST(a_callback_may_make_and_end_regions) {
    int calls = 0;
    DioNode square = world_spawn(world, square_file(1, UNLIT));
    dio_region_create(app, square, multiply_and_end, &calls, NULL, NULL);
    click(app, 32, 32);
    run_steps(app, 3);
    assert_int_equal(calls, 1);
    DioError error;
    assert_false(dio_region_create(app, square, keep_point, NULL, NULL, &error).id);
    assert_false(dio_region_create(app, world->camera, NULL, NULL, NULL, &error).id);
    assert_false(dio_region_create(NULL, square, keep_point, NULL, NULL, &error).id);
}

WORLD_TEST(an_orthographic_camera_sends_parallel_rays) {
    DioVec2 screen;
    assert_true(dio_screen_from_world(app, (DioVec3){1, 2, -7}, &screen));
    assert_near(screen.x, 40, 1e-4);
    assert_near(screen.y, 16, 1e-4);
    DioRay ray;
    assert_true(dio_screen_to_ray(app, screen, &ray));
    assert_vec3_near(ray.direction, 0, 0, -1, 1e-6);
    DioVec3 point, origin = {0, 0, 0};
    assert_true(dio_screen_to_plane(app, screen, origin, (DioVec3){0, 1, 1}, &point));
    assert_vec3_near(point, 1, 2, -2, 1e-4);
    assert_false(dio_screen_to_plane(app, screen, origin, (DioVec3){0, 1, 0}, &point));
    assert_false(dio_screen_to_plane(app, screen, (DioVec3){0, 0, 11}, (DioVec3){0, 0, 1}, &point));
    assert_false(dio_screen_to_ray(app, (DioVec2){NAN, 0}, &ray));
    assert_false(dio_screen_from_world(app, (DioVec3){0, NAN, 0}, &screen));
    assert_false(dio_screen_from_world(NULL, origin, &screen));
}

WORLD_TEST(a_perspective_camera_agrees_with_the_formula_and_the_picture) {
    DioCameraOptions lens = dio_camera_options();
    lens.field_of_view = 1.5707964f;
    lens.far_plane = INFINITY;
    dio_camera_set_options(app, world->camera, &lens, NULL);
    SEND(app, RESIZE, .width = 128, .height = 64);
    run_steps(app, 1);
    DioVec2 screen;
    assert_true(dio_screen_from_world(app, (DioVec3){5, -2.5f, 0}, &screen));
    assert_near(screen.x, 64 + 32 * 5.0 / 10, 1e-3);
    assert_near(screen.y, 32 + 32 * 2.5 / 10, 1e-3);
    assert_false(dio_screen_from_world(app, (DioVec3){0, 0, 11}, &screen));

    SEND(app, RESIZE, .width = WORLD_PIXELS, .height = WORLD_PIXELS);
    run_steps(app, 1);
    DioVec3 place = {-3, 2, 0}, point;
    dio_node_set_position(app, world_spawn(world, square_file(0.5f, UNLIT)), place);
    dio_node_set_position(app, world->camera, (DioVec3){3, 4, 7});
    dio_node_set_rotation(app, world->camera, dio_quat_from_axis_angle((DioVec3){0, 1, 2}, 0.6f));
    assert_true(dio_screen_from_world(app, place, &screen));
    world_draw(world);
    assert_grey(world->pixels[(int)screen.y][(int)screen.x], 1);
    assert_true(dio_screen_to_plane(app, screen, place, (DioVec3){0, 0, 5}, &point));
    assert_vec3_near(point, -3, 2, 0, 1e-4);
}

static void collect_coin(DioApp *app, const DioRegionEvent *event, void *score) {
    if (event->type != DIO_REGION_CLICK) return;
    ++*(int *)score;
    dio_node_destroy(app, event->node);
}

WORLD_TEST(a_node_destroyed_by_one_finger_is_not_clicked_by_another) {
    int score = 0;
    dio_region_create(app, world_spawn(world, square_file(1, UNLIT)), collect_coin, &score, NULL,
                      NULL);
    for (int finger = 1; finger <= 2; finger++)
        SEND(app, TOUCH_DOWN, .finger = finger, .x = 32, .y = 32);
    run_steps(app, 1);
    for (int finger = 1; finger <= 2; finger++)
        SEND(app, TOUCH_UP, .finger = finger, .x = 32, .y = 32);
    run_steps(app, 2);
    assert_int_equal(score, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_set_is_hit_on_each_instance_and_not_at_its_own_origin),
        world_test(a_click_needs_its_down_and_its_up_on_the_region),
        world_test(the_nearest_shown_region_takes_the_pointer),
        world_test(a_sphere_is_in_its_nodes_space),
        world_test(a_mesh_is_hit_on_its_triangles_and_not_in_its_box),
        world_test(a_skinned_mesh_is_hit_where_it_is_posed),
        world_test(each_finger_presses_its_own_region_once),
        world_test(a_pause_holds_regions_and_a_lost_focus_is_no_click),
        world_test(g4_regions_end_with_their_stage_or_their_node),
        world_test(a_covered_region_hears_nothing_until_it_is_uncovered),
        world_test(a_callback_may_make_and_end_regions),
        world_test(an_orthographic_camera_sends_parallel_rays),
        world_test(a_perspective_camera_agrees_with_the_formula_and_the_picture),
        world_test(a_node_destroyed_by_one_finger_is_not_clicked_by_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
