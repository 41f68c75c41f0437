// The capsule that moves and slides, its contacts, and the cameras that keep out of walls.
#include "ground.h"

#include "core/text.h"

#include <string.h>

#define SLACK 3e-3

PICTURE_TEST(it_lands_and_slides_along_a_wall_at_any_speed) {
    DioNode floor = add_floor(app);
    Soup wall = {0};
    soup_add_quad(&wall, V3(2, 0, -40), V3(2, 0, 40), V3(2, 9, 40), V3(2, 9, -40));
    add_soup(app, &wall);
    Hero hero = add_hero(app, V3(0, 2, 0));
    hero_run(&hero, 0, 0, 60);
    assert_vec3_near(hero_place(&hero), 0, 0, 0, SLACK);
    assert_node(hero.move.floor.node, floor);
    assert_vec3_near(hero.move.velocity, 0, 0, 0, 0);
    hero_run(&hero, 1e5f, 600, 1);
    assert_vec3_near(hero_place(&hero), 2 - RADIUS, 0, 10, SLACK);
    assert_true(hero.move.on_wall && hero.move.on_floor);
    assert_vec3_near(hero.move.wall.normal, -1, 0, 0, 1e-5);
    assert_vec3_near(hero.move.velocity, 0, 0, 600, 0.01);
}

PICTURE_TEST(a_ceiling_ends_a_jump) {
    add_floor(app);
    add_box(app, "roof", DIO_BODY_STATIC, BOX(-5, 2, -5, 5, 3, 5));
    Hero hero = add_hero(app, V3(0, 0, 0));
    hero.move.velocity.y = 30;
    hero_run(&hero, 0, 0, 1);
    assert_true(hero.move.on_ceiling && !hero.move.on_floor);
    assert_near(hero_place(&hero).y, 2 - HEIGHT, SLACK);
    assert_near(hero.move.velocity.y, 0, 1e-5);
}

PICTURE_TEST(a_gentle_slope_is_a_floor_and_a_steep_one_a_wall) {
    add_floor(app);
    Soup ramps = {0};
    soup_add_ramp(&ramps, BOX(1, 0, -2, 9, 8, 2));
    soup_add_ramp(&ramps, BOX(1, 0, 8, 5, 6, 12));
    add_soup(app, &ramps);
    Hero hero = add_hero(app, V3(0, 0, 0));
    assert_int_equal(hero_run(&hero, 4, 0, 60), 0);
    assert_vec3_near(hero_place(&hero), 4, 3 + RADIUS * (sqrtf(2) - 1), 0, SLACK);
    assert_int_equal(hero_run(&hero, 0, 0, 200), 0);
    assert_near(hero_place(&hero).x, 4, SLACK);
    assert_int_equal(hero_run(&hero, -8, 0, 45), 0);
    assert_vec3_near(hero_place(&hero), -2, 0, 0, SLACK);

    dio_node_set_position(app, hero.node, V3(0, 0, 10));
    hero_run(&hero, 6, 0, 120);
    float foot = 1 - RADIUS * tanf(atanf(1.5f) / 2);
    assert_vec3_near(hero_place(&hero), foot, 0, 10, SLACK);
    assert_true(hero.move.on_wall && hero.move.on_floor);
    dio_node_set_position(app, hero.node, V3(4, 5, 10));
    hero_run(&hero, 6, 0, 60);
    assert_vec3_near(hero_place(&hero), foot, 0, 10, SLACK);
}

PICTURE_TEST(it_takes_stairs_up_and_down_at_any_pace_and_no_higher_step) {
    add_floor(app);
    Soup stairs = {0};
    for (int i = 0; i < 8; i++)
        soup_add_box(&stairs, BOX(1 + 0.3f * (float)i, 0, -20, 9, 0.28f * (float)(i + 1), 20));
    soup_add_box(&stairs, BOX(-9, 0, -20, -2, 0.32f, 20));
    add_soup(app, &stairs);
    static const int step_counts[] = {600, 100, 37, 10};
    for (int i = 0; i < 4; i++) {
        Hero hero = add_hero(app, V3(0, 0, 0));
        float speed = 5 / (STEP * (float)step_counts[i]);
        assert_int_equal(hero_run(&hero, speed, speed / 2, step_counts[i]), 0);
        assert_vec3_near(hero_place(&hero), 5, 8 * 0.28f, 2.5f, 0.01);
        assert_int_equal(hero_run(&hero, -speed, 0, step_counts[i]), 0);
        assert_vec3_near(hero_place(&hero), 0, 0, 2.5f, 0.01);
        hero_run(&hero, -speed, 0, step_counts[i]);
        assert_vec3_near(hero_place(&hero), -2 + RADIUS, 0, 2.5f, 0.01);
        dio_node_destroy(app, hero.node);
    }
}

PICTURE_TEST(a_platform_carries_it_and_a_door_pushes_it) {
    DioNode platform = add_box(app, "platform", DIO_BODY_STATIC, BOX(-3, -1, -3, 3, 0, 3));
    Hero hero = add_hero(app, V3(2, 0, 0));
    hero_run(&hero, 0, 0, 2);
    for (int i = 0; i < 60; i++) {
        shift(app, platform, V3(0.1f, i < 20 ? 0.5f : -0.5f, 0));
        assert_int_equal(hero_run(&hero, 0, 0, 1), 0);
    }
    assert_vec3_near(hero_place(&hero), 8, -10, 0, SLACK);
    assert_vec3_near(hero.move.floor_velocity, 6, -30, 0, 0.01);
    dio_node_rotate(app, platform, V3(0, 1, 0), PI / 2);
    hero_run(&hero, 0, 0, 1);
    assert_vec3_near(hero_place(&hero), 6, -10, -2, SLACK);

    DioNode door = add_box(app, "door", DIO_BODY_STATIC, BOX(4, -10, -9, 5, -5, 9));
    add_box(app, "wall", DIO_BODY_STATIC, BOX(8, -10, -9, 8.01f, -5, 9));
    for (int i = 1; i <= 30; i++) {
        shift(app, door, V3(0.1f, 0, 0));
        hero_run(&hero, 0, 0, 1);
        if (i == 20) assert_near(hero_place(&hero).x, 7 + RADIUS, SLACK);
        if (i != 24) assert_int_equal(hero.move.stuck, i > 24);
        assert_true(hero_place(&hero).x < 8 - RADIUS + SLACK);
    }
}

PICTURE_TEST(masks_one_way_platforms_and_another_up) {
    add_floor(app);
    DioNode plank = add_box(app, "plank", DIO_BODY_STATIC, BOX(-2, 1, -2, 2, 1.2f, 2));
    DioBodyOptions options = dio_body_options();
    assert_true(dio_body_get_options_3d(app, plank, &options, NULL));
    options.one_way = true;
    options.layers = 2;
    assert_true(dio_body_set_options_3d(app, plank, &options, NULL));
    Hero hero = add_hero(app, V3(0, 0, 0));
    for (int round = 0; round < 2; round++) {
        hero.options.drop_through = false;
        hero.move.velocity.y = 9;
        hero_run(&hero, 0, 0, 90);
        assert_near(hero_place(&hero).y, 1.2f, SLACK);
        options = dio_body_options();
        options.mask = round ? 1 : 3;
        dio_body_set_options_3d(app, hero.node, &options, NULL);
        hero.options.drop_through = !round;
        hero_run(&hero, 0, 0, 60);
        assert_near(hero_place(&hero).y, 0, SLACK);
    }
    hero.options.up.y = -1;
    assert_true(dio_body_move_3d(app, hero.node, V3(0, -1, 0), 1, &hero.options, &hero.move, NULL));
    assert_true(hero.move.on_ceiling && !hero.move.on_floor);
    hero.options.top_down = true;
    assert_true(dio_body_move_3d(app, hero.node, V3(1, -1, 0), 1, &hero.options, &hero.move, NULL));
    assert_true(hero.move.on_wall && !hero.move.on_ceiling);
    assert_vec3_near(hero_place(&hero), 1, 0, 0, SLACK);
}

PICTURE_TEST(steep_faces_that_hold_it_between_them_are_a_floor) {
    Soup gully = {0};
    for (int side = -3; side <= 3; side += 6)
        soup_add_quad(&gully, V3(0, 0, -9), V3(0, 0, 9), V3((float)side, 6, 9),
                      V3((float)side, 6, -9));
    add_soup(app, &gully);
    Hero hero = add_hero(app, V3(1, 4, 0));
    hero_run(&hero, 0, 0, 90);
    assert_int_equal(hero_run(&hero, 0, 2, 60), 0);
    assert_vec3_near(hero_place(&hero), 0, RADIUS * (sqrtf(5) - 1), 2, SLACK);
}

static void furnish_room(Soup *room) {
    soup_add_box(room, BOX(-6, 0, -6, 6, 6, 6));
    for (int i = 0; i < 6; i++)
        soup_add_box(room, BOX(1 + 0.4f * (float)i, 0, -6, 6, 0.25f * (float)(i + 1), -3));
    soup_add_ramp(room, BOX(0, 0, -3, 6, 2, -1));
    soup_add_ramp(room, BOX(4, 0, 0, 6, 4, 3));
    soup_add_ramp(room, BOX(1, 0, 4, 6, 5, 6)); // up into the ceiling
    soup_add_box(room, BOX(-3, 0, -3, -2.5f, 6, -2.5f));
    soup_add_quad(room, V3(-6, 0.5f, 2), V3(-6, 0.5f, 6), V3(-2, 3, 6),
                  V3(-2, 3, 2)); // an overhang
    soup_add_quad(room, V3(-6, 0, -6), V3(-6, 6, -6), V3(-1, 6, -4.5f),
                  V3(-1, 0, -4.5f)); // a wedge
    DioVec3 peak = {-1, 2, 0}, feet[] = {{-2, 0, -1}, {0, 0, -0.5f}, {-1, 0, 1}};
    for (int i = 0; i < 3; i++) soup_add(room, feet[i], feet[(i + 1) % 3], peak);
}

// Whether a walk or a jump in one of eight directions takes it anywhere.
static bool can_get_away(Hero *hero) {
    DioVec3 start = hero_place(hero);
    for (int i = 0; i < 16; i++) {
        if (i >= 8 && hero->move.on_floor) hero->move.velocity.y = 7;
        hero_run(hero, 4 * cosf((float)i * PI / 4), 4 * sinf((float)i * PI / 4), 8);
        if (vec3_length(vec3_sub(hero_place(hero), start)) > 0.25f) return true;
    }
    return false;
}

PICTURE_TEST(a_random_walk_never_leaves_a_closed_room_or_sticks) {
    Soup room = {0};
    furnish_room(&room);
    add_soup(app, &room);
    Hero hero = add_hero(app, V3(0, 0, 2));
    DioRandom random = dio_random_seed(7, 0);
    int aloft = 0, upstairs = 0, walls = 0, ceilings = 0;
    float angle = 0, speed = 0;
    for (int step = 0; step < 100000; step++) {
        if (dio_random_int(&random, 0, 39) == 0) {
            angle = dio_random_float(&random, 0, 2 * PI);
            speed = dio_random_float(&random, 0, dio_random_int(&random, 0, 9) ? 8 : 200);
        }
        if (hero.move.on_floor && dio_random_int(&random, 0, 149) == 0)
            hero.move.velocity.y = dio_random_float(&random, 2, 15);
        aloft = hero_run(&hero, speed * cosf(angle), speed * sinf(angle), 1) ? aloft + 1 : 0;
        DioVec3 at = hero_place(&hero);
        bool is_in =
            fmaxf(fabsf(at.x), fabsf(at.z)) <= 6 - RADIUS && at.y >= 0 && at.y <= 6 - HEIGHT;
        float along = dio_random_float(&random, RADIUS, HEIGHT - RADIUS);
        bool is_clear =
            step % 8 ||
            oracle_distance(&room, V3(at.x, at.y + (step % 16 ? along : RADIUS), at.z)) >= RADIUS;
        if (!is_in || !is_clear || hero.move.stuck || aloft > 180 ||
            (step % 200 == 0 && !can_get_away(&hero))) {
            fail_msg("step %d at %g %g %g: in %d, clear %d, stuck %d, aloft %d", step, at.x, at.y,
                     at.z, is_in, is_clear, hero.move.stuck, aloft);
        }
        upstairs += hero.move.on_floor && at.y > 1.4f && at.z < -3.5f;
        walls += hero.move.on_wall;
        ceilings += hero.move.on_ceiling;
    }
    assert_true(upstairs > 500 && walls > 5000 && ceilings > 20);
}

static void write_diary(DioApp *app, const DioContact3d *contact, void *user) {
    char *diary = user;
    const char *name = dio_node_is_valid(app, contact->other.node)
                           ? dio_node_name(app, contact->other.node)
                           : "gone";
    text_format(diary + strlen(diary), 64, "%c%s ", contact->began ? '+' : '-', name);
}

#define assert_step_tells(diary, want)                                                             \
    do {                                                                                           \
        dio_app_step(app, STEP);                                                                   \
        assert_string_equal(diary, want);                                                          \
        (diary)[0] = '\0';                                                                         \
    } while (0)

PICTURE_TEST(sensors_tell_of_ends_and_then_beginnings_even_in_passing) {
    char diary[512] = "", gate_diary[512] = "";
    add_floor(app);
    DioNode gate = add_box(app, "gate", DIO_BODY_SENSOR, BOX(2, 0, -9, 2.01f, 3, 9));
    DioNode ball = add_box(app, "ball", DIO_BODY_SENSOR, BOX(0, 0, 0, 1, 1, 1));
    DioBodyOptions sensor = dio_body_options();
    sensor.type = DIO_BODY_SENSOR;
    assert_true(dio_body_attach_sphere_3d(app, ball, V3(10, 1, 0), 1, &sensor, NULL));
    add_box(app, "hall", DIO_BODY_SENSOR, BOX(20, -5, -5, 30, 5, 5));
    Hero hero = add_hero(app, V3(0, 0, 0));
    dio_body_on_contact_3d(app, hero.node, write_diary, diary, NULL);
    dio_body_on_contact_3d(app, gate, write_diary, gate_diary, NULL);
    assert_step_tells(diary, "+floor ");
    hero_run(&hero, 8.69f / STEP, 0, 1);
    assert_step_tells(diary, "+gate ");
    hero_run(&hero, 0.02f / STEP, 0, 1);
    assert_step_tells(diary, "-gate +ball ");
    assert_string_equal(gate_diary, "+hero -hero ");
    assert_step_tells(diary, "");
    dio_node_destroy(app, ball);
    assert_step_tells(diary, "-gone ");
    dio_node_set_position(app, hero.node, V3(25, 1, 0));
    assert_step_tells(diary, "-floor +hall ");
    dio_body_detach_3d(app, hero.node);
    assert_false(dio_body_is_attached_3d(app, hero.node));
    assert_step_tells(diary, "");
}

PICTURE_TEST(a_turned_box_meets_boxes_and_meshes_beside_2d_bodies) {
    char diary[512] = "";
    Soup sheet = {0};
    soup_add(&sheet, V3(-1.3f, -9, -9), V3(-1.3f, 9, 0), V3(-1.3f, -9, 9));
    add_soup(app, &sheet);
    add_box(app, "crate", DIO_BODY_STATIC, BOX(1.3f, -5, -5, 3, 5, 5));
    add_box(app, "crumb", DIO_BODY_STATIC, BOX(0.2f, 0.2f, 0.2f, 0.3f, 0.3f, 0.3f));
    DioNode swing = add_box(app, "swing", DIO_BODY_MOVING_SENSOR, BOX(-1, -1, -1, 1, 1, 1));
    assert_true(dio_body_attach_box_2d(app, swing, (DioRect){-1, -1, 2, 2}, NULL, NULL));
    dio_body_on_contact_3d(app, swing, write_diary, diary, NULL);
    assert_step_tells(diary, "+crumb ");
    dio_node_rotate(app, swing, V3(0, 1, 0), PI / 4);
    assert_step_tells(diary, "+Mesh +crate ");
    shift(app, swing, V3(0, 50, 0));
    assert_false(dio_query_ray_3d(app, V3(0, 2, 0), V3(0, 40, 0), NULL, NULL));
    assert_true(dio_query_ray_2d(app, (DioVec2){-9, 50}, (DioVec2){9, 50}, NULL, NULL));
    assert_step_tells(diary, "-Mesh -crate -crumb ");
}

PICTURE_TEST(cameras_stay_out_of_walls_and_ease_back) {
    DioNode wall = add_box(app, "wall", DIO_BODY_STATIC, BOX(-9, -9, -3, 9, 9, -2));
    add_box(app, "passer", DIO_BODY_MOVING, BOX(-9, -9, -1.2f, 9, 9, -1));
    DioNode camera = dio_camera_create(app, NULL, NULL), hero = add_hero(app, V3(0, 0, 0)).node;
    assert_true(dio_camera_chase(app, camera, hero, NULL, NULL));
    assert_vec3_near(dio_node_position(app, camera), 0, 1 + 1.5f * 1.75f / 5, -1.75f, 1e-4);
    DioOrbitOptions orbit = dio_orbit_options();
    orbit.yaw = PI;
    orbit.pitch = 0;
    orbit.distance = 6;
    orbit.avoid_walls = false;
    assert_true(dio_camera_orbit(app, camera, hero, &orbit, NULL));
    assert_near(dio_node_position(app, camera).z, -6, 1e-4);
    orbit.avoid_walls = true;
    assert_true(dio_camera_orbit(app, camera, hero, &orbit, NULL));
    dio_app_step(app, STEP);
    assert_near(dio_node_position(app, camera).z, -1.75f, 1e-4);
    dio_node_destroy(app, wall);
    for (int i = 0; i < 12; i++) dio_app_step(app, STEP);
    assert_near(dio_node_position(app, camera).z, -6 + 4.25f * expf(-1), 1e-3);
}

PICTURE_TEST(a_camera_that_lags_is_not_left_behind_a_wall) {
    add_box(app, "wall", DIO_BODY_STATIC, BOX(2, -9, -20, 2.1f, 9, 20));
    DioNode camera = dio_camera_create(app, NULL, NULL), hero = add_hero(app, V3(0, 0, 0)).node;
    DioChaseOptions chase = dio_chase_options();
    chase.damping = 1;
    assert_true(dio_camera_chase(app, camera, hero, &chase, NULL));
    dio_node_set_position(app, hero, V3(4, 0, 0));
    dio_app_step(app, STEP);
    assert_vec3_near(dio_node_position(app, camera), 2.1f + chase.wall_gap, 2.5f, -5, 1e-3);
}

PICTURE_TEST(a_contact_lasts_whichever_of_the_two_was_changed) {
    char diary[512] = "";
    DioNode floor = add_floor(app), hero = add_hero(app, V3(0, RADIUS / 512, 0)).node;
    dio_body_on_contact_3d(app, hero, write_diary, diary, NULL);
    assert_step_tells(diary, "+floor ");
    shift(app, floor, V3(1, 0, 0));
    assert_step_tells(diary, "");
    shift(app, floor, V3(0, -0.01f, 0));
    assert_step_tells(diary, "-floor ");
}

static void swallow(DioApp *app, const DioContact3d *contact, void *count) {
    if (!contact->began) return;
    ++*(int *)count;
    dio_node_destroy(app, contact->other.node);
    for (int i = 0; i < 100; i++) add_box(app, "far", DIO_BODY_STATIC, BOX(9, 9, 9, 10, 10, 10));
}

PICTURE_TEST(a_callback_may_make_and_destroy_bodies) {
    int count = 0;
    DioNode hero = add_hero(app, V3(0, 0, 0)).node;
    for (int i = 0; i < 2; i++) {
        DioNode pit = add_box(app, "pit", DIO_BODY_SENSOR, BOX(-1, -1, -1, 1, 1, 1));
        dio_body_on_contact_3d(app, pit, swallow, &count, NULL);
    }
    for (int i = 0; i < 2; i++) dio_app_step(app, STEP);
    assert_int_equal(count, 1);
    assert_false(dio_node_is_valid(app, hero));
}

PICTURE_TEST(bad_arguments_are_errors) {
    DioError error;
    DioNode bare = dio_node_create(app, "bare", NULL), floor = add_floor(app);
    assert_false(dio_body_move_3d(app, bare, V3(0, 0, 0), 1, NULL, NULL, &error));
    assert_contains(error.message, "a 3D body");
    assert_false(dio_body_move_3d(app, floor, V3(0, 0, 0), 1, NULL, NULL, &error));
    assert_contains(error.message, "only a capsule or a sphere");
    assert_false(dio_body_move_3d(app, add_hero(app, V3(0, 0, 0)).node, V3(NAN, 0, 0), 1, NULL,
                                  NULL, &error));
    assert_contains(error.message, "velocity");
    assert_false(dio_body_attach_capsule_3d(app, bare, V3(0, 0, 0), 1, 1, NULL, &error));
    assert_contains(error.message, "twice the radius");
    assert_false(dio_body_attach_box_3d(app, bare, BOX(0, 1, 0, 1, 0, 1), NULL, &error));
    assert_contains(error.message, "negative size");
    assert_false(dio_query_sweep_3d(app, V3(0, 9, 0), V3(0, -9, 0), -1, NULL, NULL));
    assert_contains(picture->log, "the radius is negative");
    assert_int_equal(dio_body_attach_meshes_3d(app, bare, DIO_SOLID_ALL, NULL, NULL), 0);
    assert_contains(picture->log, "[solid-none]");
}

PICTURE_TEST(a_shape_in_metres_on_a_fitted_model_gets_a_note) {
    DioAsset giant = dio_mesh_create_box(dio_app_assets(app), V3(60, 180, 60), NULL, NULL);
    DioNode hero = dio_model_spawn(app, giant, NULL, NULL);
    assert_true(dio_body_attach_capsule_3d(app, hero, V3(0, 0, 0), 0.3f, 1.8f, NULL, NULL));
    assert_true(dio_model_fit(app, hero, V3(0, 1.8f, 0), NULL));
    assert_true(dio_body_attach_capsule_3d(app, hero, V3(0, 0, 0), 30, 180, NULL, NULL));
    assert_true(dio_body_attach_box_3d(app, hero, BOX(-20, -20, -20, 20, 20, 20), NULL, NULL));
    assert_string_equal(picture->log, "");
    assert_true(dio_body_attach_capsule_3d(app, hero, V3(0, 0, 0), 0.3f, 1.8f, NULL, NULL));
    assert_contains(picture->log, "a scale of 0.01, which makes this shape 0.018 long and not 1.8");
    assert_contains(picture->log, "[body-scaled]");
    dio_asset_release(dio_app_assets(app), giant);
}

PICTURE_TEST(a_camera_that_orbits_feet_is_not_caught_on_the_edges_in_a_floor) {
    Soup room = {0};
    for (int i = -4; i < 4; i++) {
        float z = (float)i;
        soup_add_quad(&room, V3(-9, 0, z), V3(-9, 0, z + 1), V3(9, 0, z + 1), V3(9, 0, z));
    }
    soup_add_quad(&room, V3(-9, 0, 4), V3(9, 0, 4), V3(9, 9, 4), V3(-9, 9, 4));
    add_soup(app, &room);
    Hero hero = add_hero(app, V3(0, 0, -2));
    hero_run(&hero, 0, 0, 5);
    DioNode camera = dio_camera_create(app, NULL, NULL);
    DioOrbitOptions view = dio_orbit_options();
    view.yaw = 0;
    view.pitch = 0.4f;
    view.distance = 10;
    assert_true(dio_camera_orbit(app, camera, hero.node, &view, NULL));
    for (int step = 0; step < 60; step++) {
        hero_run(&hero, 0, 2, 1);
        dio_app_step(app, STEP);
        assert_near(dio_node_world_position(app, camera).z, 4 - view.wall_gap, SLACK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(it_lands_and_slides_along_a_wall_at_any_speed),
        picture_test(a_ceiling_ends_a_jump),
        picture_test(a_gentle_slope_is_a_floor_and_a_steep_one_a_wall),
        picture_test(it_takes_stairs_up_and_down_at_any_pace_and_no_higher_step),
        picture_test(a_platform_carries_it_and_a_door_pushes_it),
        picture_test(masks_one_way_platforms_and_another_up),
        picture_test(steep_faces_that_hold_it_between_them_are_a_floor),
        picture_test(a_random_walk_never_leaves_a_closed_room_or_sticks),
        picture_test(sensors_tell_of_ends_and_then_beginnings_even_in_passing),
        picture_test(a_turned_box_meets_boxes_and_meshes_beside_2d_bodies),
        picture_test(cameras_stay_out_of_walls_and_ease_back),
        picture_test(a_camera_that_lags_is_not_left_behind_a_wall),
        picture_test(a_contact_lasts_whichever_of_the_two_was_changed),
        picture_test(a_callback_may_make_and_destroy_bodies),
        picture_test(bad_arguments_are_errors),
        picture_test(a_shape_in_metres_on_a_fitted_model_gets_a_note),
        picture_test(a_camera_that_orbits_feet_is_not_caught_on_the_edges_in_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
