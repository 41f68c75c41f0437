// Blob shadows, seen from straight above on white ground. Most casters are cut away wholly, so that
// every pixel of the blob under them can be compared with the formula.
#include "support/rigs.h"
#include "support/world.h"

#include "core/array.h"
#include "core/vector.h"

#include <string.h>

static const DioVec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

typedef struct Ellipse {
    double x, z, radius_x, radius_z, alpha;
    double yaw;
} Ellipse;

static void check_blobs(World *world, const Ellipse *blobs, size_t count, int line) {
    const DioStats *stats = world_draw(world);
    for (int i = 0; i < WORLD_PIXELS * WORLD_PIXELS; i++) {
        int row = i / WORLD_PIXELS, column = i % WORLD_PIXELS;
        double light = 1, x = (column + 0.5) / 8 - 4, z = (row + 0.5) / 8 - 4;
        for (const Ellipse *blob = blobs; blob < blobs + count; blob++) {
            double c = cos(blob->yaw), s = sin(blob->yaw), dx = x - blob->x, dz = z - blob->z;
            double t =
                1 - hypot((c * dx - s * dz) / blob->radius_x, (s * dx + c * dz) / blob->radius_z);
            if (t > 0) light *= 1 - blob->alpha * t * t * (3 - 2 * t);
        }
        check_linear(world->pixels[row][column], (double[]){light, light, light}, __FILE__, line);
    }
    assert_true(stats->draw_calls <= stats->mesh_draw_calls + 2);
}

#define assert_blobs(...)                                                                          \
    check_blobs(world, (Ellipse[]){__VA_ARGS__}, COUNT_OF(((Ellipse[]){__VA_ARGS__})), __LINE__)
#define assert_blob(x, z, radius_x, radius_z, alpha)                                               \
    assert_blobs({x, z, radius_x, radius_z, alpha, 0})
#define assert_no_blob() check_blobs(world, &(Ellipse){0}, 0, __LINE__)

static int set_up(void **state) {
    world_set_up(state);
    World *world = *state;
    dio_app_set_cast_ground_shadow(world->app, true);
    dio_app_set_background(world->app, (DioColor){1, 1, 1, 1});
    dio_node_set_position(world->app, world->camera, (DioVec3){0, 20, 0});
    dio_node_set_rotation(world->app, world->camera, dio_quat_from_axis_angle(x_axis, -PI / 2));
    return 0;
}

#define BLOB_TEST WORLD_TEST
#define blob_test(name) cmocka_unit_test_setup_teardown(name, set_up, world_tear_down)

static DioMeshOptions unseen(void) {
    DioMeshOptions options = dio_mesh_options();
    options.unlit = true;
    options.alpha_mode = DIO_ALPHA_MASK;
    options.factor.a = 0;
    return options;
}

static DioAsset box_asset(DioApp *app, DioVec3 size) {
    DioMeshOptions options = unseen();
    return dio_mesh_create_box(dio_app_assets(app), size, &options, NULL);
}

static DioNode spawn_at(DioApp *app, DioAsset asset, DioVec3 position) {
    DioNode node = dio_model_spawn(app, asset, NULL, NULL);
    dio_node_set_position(app, node, position);
    return node;
}

// Half-extents of 1, standing on y = 0.
static DioNode cube(DioApp *app) {
    return spawn_at(app, box_asset(app, (DioVec3){2, 2, 2}), y_axis);
}

static DioNode floor_at(DioApp *app, float y) {
    DioMeshOptions options = dio_mesh_options();
    options.unlit = true;
    return spawn_at(app,
                    dio_mesh_create_plane(dio_app_assets(app), (DioVec2){8, 8}, &options, NULL),
                    (DioVec3){0, y, 0});
}

// "name=value name=value".
static DioBlobOptions options_of(const char *text) {
    DioBlobOptions options = dio_blob_options();
    for (; *text; text += strspn(text, " ")) {
        char name[64], *value = name;
        size_t length = strcspn(text, " ");
        text_format(name, sizeof name, "%.*s", (int)length, text);
        value += strcspn(name, "=");
        *value++ = '\0';
        assert_true(dio_options_set(&options, name, value, NULL));
        text += length;
    }
    return options;
}

static void set(DioApp *app, DioNode node, const char *text) {
    DioBlobOptions options = options_of(text);
    assert_true(dio_blob_set_options(app, node, &options, NULL));
}

static void set_scene(DioApp *app, DioNode node, const char *text) {
    DioBlobOptions options = options_of(text);
    assert_true(dio_blob_set_defaults(app, node, &options, NULL));
}

// Whether a floor at this height leaves the blob showing at (x, z).
static bool shows_over(World *world, float x, double y, float z) {
    DioNode floor = floor_at(world->app, (float)y);
    world_draw(world);
    dio_node_destroy(world->app, floor);
    return world_pixel(world, x, -z)[0] < 250;
}

#define assert_height(x, y, z, slack)                                                              \
    assert_true(shows_over(world, x, (y) - (slack), z) && !shows_over(world, x, (y) + (slack), z))

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

BLOB_TEST(they_are_on_by_default_and_lie_just_over_the_casters_own_base) {
    assert_true(dio_app_options().cast_ground_shadow);
    dio_node_set_position(app, cube(app), (DioVec3){1, 6, -2});
    assert_blob(1, -2, 1.2, 1.2, 0.45);
    assert_height(1, 5.01, -2, 0.002);
    assert_string_equal(world->log, "");
}

BLOB_TEST(the_footprint_turns_with_the_caster_and_is_at_least_half_as_wide_as_long) {
    DioNode plank = spawn_at(app, box_asset(app, (DioVec3){4, 1, 3}), (DioVec3){0});
    assert_blob(0, 0, 2.4, 1.8, 0.45);
    dio_node_set_scale(app, plank, (DioVec3){-1, 5, 0.1f});
    for (int i = 0; i < 3; i++) {
        dio_node_set_rotation(app, plank, dio_quat_from_axis_angle(y_axis, 0.6f * (float)i));
        assert_blobs({0, 0, 2.4, 1.2, 0.45, 0.6 * i});
    }
    dio_node_set_rotation(app, plank, dio_quat_from_axis_angle(x_axis, PI / 2));
    assert_blob(0, 0, 2.4, 3, 0.45);
}

BLOB_TEST(a_rolling_ball_keeps_its_blob_above_the_ground) {
    DioMeshOptions options = unseen();
    DioNode ball =
        spawn_at(app, dio_mesh_create_sphere(dio_app_assets(app), 1, &options, NULL), y_axis);
    floor_at(app, 0);
    for (int i = 1; i < 5; i++) {
        dio_node_set_rotation(app, ball,
                              dio_quat_from_axis_angle((DioVec3){1, 0, 2}, 0.4f * (float)i));
        assert_blob(0, 0, 1.2, 1.2, 0.45);
    }
}

BLOB_TEST(cast_ground_shadow_comes_from_the_nearest_that_says) {
    DioNode group = dio_node_create(app, "Group", NULL), box = cube(app);
    dio_node_set_parent(app, box, group, NULL);
    dio_app_set_cast_ground_shadow(app, false);
    set(app, box, "cast_ground_shadow=inherit");
    assert_no_blob();
    set_scene(app, group, "cast_ground_shadow=on");
    assert_blob(0, 0, 1.2, 1.2, 0.45);
    set(app, box, "cast_ground_shadow=off");
    assert_no_blob();
    dio_app_set_cast_ground_shadow(app, true);
    set_scene(app, group, "cast_ground_shadow=off");
    set(app, box, "");
    assert_no_blob();
    set(app, box, "cast_ground_shadow=on");
    assert_blob(0, 0, 1.2, 1.2, 0.45);
}

BLOB_TEST(shadow_ground_y_shrinks_and_fades_it_with_height) {
    DioNode box = cube(app);
    set(app, box, "shadow_ground_y=-3");
    assert_blob(0, 0, 0.9, 0.9, 0.225);
    assert_height(0, -2.99, 0, 0.002);
    set(app, box, "shadow_ground_y=-6.5");
    assert_no_blob();
    set(app, box, "shadow_ground_y=0.5");
    assert_blob(0, 0, 1.2, 1.2, 0.45);
    assert_string_equal(world->log, "");
}

BLOB_TEST(shadow_opacity_and_the_casters_own_both_count) {
    DioNode box = cube(app);
    set(app, box, "shadow_opacity=0.9");
    assert_blob(0, 0, 1.2, 1.2, 0.9);
    dio_node_set_opacity(app, box, 0.5f);
    assert_blob(0, 0, 1.2, 1.2, 0.45);
    dio_node_set_visible(app, box, false);
    assert_no_blob();
}

BLOB_TEST(shadow_scale_sizes_it_or_hides_it) {
    DioNode box = cube(app);
    set(app, box, "shadow_scale=2.5");
    assert_blob(0, 0, 3, 3, 0.45);
    set(app, box, "shadow_scale=0");
    assert_no_blob();
    set(app, box, "shadow_scale=-1");
    assert_no_blob();
}

BLOB_TEST(shadow_offset_moves_it_by_its_radii_along_the_direction) {
    DioNode box = cube(app);
    set(app, box, "shadow_ground_y=0 shadow_offset=2 shadow_direction_x=3 shadow_direction_z=-4");
    assert_blob(1.44, -1.92, 1.2, 1.2, 0.45);
    set(app, box,
        "shadow_ground_point=0,-3,0 shadow_offset=-1 shadow_direction_x=9 shadow_scale=2");
    assert_blob(-1.8, 0, 1.8, 1.8, 0.225);
    assert_string_equal(world->log, "");
}

BLOB_TEST(shadow_stretch_lengthens_and_fades_it_only_with_a_direction) {
    DioNode box = cube(app);
    set(app, box, "shadow_stretch=2 shadow_direction_x=1 shadow_direction_z=-1");
    assert_blobs({0, 0, 2.4, 1.2, 0.45 / sqrt(2), PI / 4});
    set(app, box, "shadow_stretch=10 shadow_direction_z=1");
    assert_blob(0, 0, 1.2, 3.6, 0.45 / sqrt(3));
    set(app, box, "shadow_stretch=0.2 shadow_direction_z=1");
    assert_blob(0, 0, 1.2, 1.2, 0.45);
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, (DioVec3){1, 1, 0});
    set(app, box, "shadow_stretch=2");
    assert_blob(0, 0, 1.2, 1.2, 0.45);
}

BLOB_TEST(shadow_light_gives_the_direction_at_every_draw) {
    DioNode box = cube(app),
            sun = world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, (DioVec3){1, 5, 0});
    dio_node_set_name(app, sun, "Sun", NULL);
    DioBlobOptions options = options_of("shadow_ground_y=0 shadow_offset=1 shadow_direction_z=1");
    options.shadow_light = "Sun";
    assert_true(dio_blob_set_options(app, box, &options, NULL));
    assert_blob(-1.2, 0, 1.2, 1.2, 0.45);
    dio_node_look_at(app, sun, (DioVec3){1, 0, -1});
    assert_blob(0, -1.2, 1.2, 1.2, 0.45);
    dio_node_look_at(app, sun, (DioVec3){1, 0, 0});
    assert_blob(0, 0, 1.2, 1.2, 0.45);
    dio_node_destroy(app, sun);
    assert_blob(0, 1.2, 1.2, 1.2, 0.45);

    assert_true(dio_blob_get_options(app, dio_node_first_child(app, box), &options, NULL));
    options.shadow_light_node = world_add_light(world, DIO_LIGHT_POINT, 1, (DioVec3){-3, 9, 0});
    assert_true(dio_blob_set_options(app, box, &options, NULL));
    dio_node_set_position(app, box, (DioVec3){-3, 1, -1});
    assert_blob(-3, -2.2, 1.2, 1.2, 0.45);
}

BLOB_TEST(shadow_ground_normal_tilts_it_by_at_most_75_degrees) {
    DioNode box = cube(app);
    set(app, box, "shadow_ground_normal=4,3,0 shadow_scale=2");
    assert_blob(0, 0, 2.4 * 0.6, 2.4, 0.45);
    assert_true(shows_over(world, -0.5f, 0, 0) && !shows_over(world, 0.5f, 0, 0));
    set(app, box, "shadow_ground_normal=0,-1,1 shadow_scale=3");
    assert_blob(0, 0, 3.6, 3.6 * cosf(75 * PI / 180), 0.45);
}

BLOB_TEST(shadow_ground_point_says_where_the_slope_is) {
    DioNode box = cube(app);
    // The slope falls by 3 in 4 towards +X, and so is 3 below the box.
    set(app, box, "shadow_ground_normal=3,4,0 shadow_ground_point=-4,0,7 shadow_ground_y=0");
    assert_blob(0.006, 0, 0.9 * 0.8, 0.9, 0.225);
    assert_height(0, -3 - 0.75 / 16 + 0.0125, 0, 0.004);
}

BLOB_TEST(it_writes_no_depth_and_is_under_what_blends) {
    cube(app);
    spawn_at(app, box_asset(app, (DioVec3){2, 2, 2}), (DioVec3){1, 0, 0});
    assert_blobs({0, 0, 1.2, 1.2, 0.45, 0}, {1, 0, 1.2, 1.2, 0.45, 0});
    dio_node_set_opacity(app, floor_at(app, 5), 0.5f);
    world_draw(world);
    double t = 1 - hypot(0.3125, 0.0625) / 1.2;
    assert_grey(world_pixel(world, -0.375, 0), 1 - 0.5 * 0.45 * t * t * (3 - 2 * t));
}

BLOB_TEST(fog_fades_it_with_the_ground) {
    cube(app);
    DioFogOptions fog = dio_fog_options();
    fog.near_distance = 0;
    fog.far_distance = 80;
    assert_true(dio_camera_set_fog(app, world->camera, &fog, NULL));
    assert_blob(0, 0, 1.2, 1.2, 0.45 * 0.75);
}

// Two cubes of half-extent 0.5 at x = -2 and 2, on a ground of 8 by 8. All are cut away.
static GltfFile yard_file(void) {
    GltfBuilder builder = {0};
    GLTF_FLOATS(&builder, "VEC3", -0.5f, 0, -0.5f, 0.5f, 0, 0.5f, 0, 1, 0);
    GLTF_FLOATS(&builder, "VEC3", -4, 0, -4, 4, 0.0039f, 4, 4, 0, -4);
    return gltf_finish(
        &builder,
        "'scenes':[{'nodes':[0]}],'nodes':[{'name':'Ground','mesh':1,'children':[1,2]},"
        "{'name':'Left','mesh':0,'translation':[-2,0,0]},"
        "{'name':'Right','mesh':0,'translation':[2,0,0]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]},"
        "{'primitives':[{'attributes':{'POSITION':1},'material':0}]}],'materials':[{"
        "'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0]}," UNLIT "}]");
}

BLOB_TEST(a_model_is_one_object_and_a_scene_is_many) {
    DioNode yard = world_spawn(world, yard_file());
    assert_blob(0, 0, 3, 1.5, 0.45);
    set_scene(app, dio_app_world(app), "shadow_opacity=0.8");
    dio_node_set_rotation(app, yard, dio_quat_from_axis_angle(y_axis, 0.5f));
    assert_blobs({0, 0, 3, 1.5, 0.8, 0.5});
    dio_node_set_rotation(app, yard, QUAT_IDENTITY);
    set_scene(app, yard, "shadow_scale=2");
    assert_blobs({-2, 0, 1.2, 1.2, 0.45, 0}, {2, 0, 1.2, 1.2, 0.45, 0});
    set(app, dio_node_find(app, yard, "Left"), "shadow_opacity=1");
    assert_blobs({-2, 0, 0.6, 0.6, 1, 0}, {2, 0, 1.2, 1.2, 0.45, 0});
}

BLOB_TEST(l8_a_ground_plane_in_a_level_casts_none_unless_it_is_told_to) {
    DioAssets *assets = dio_app_assets(app);
    dio_asset_add_name(assets, load_file(assets, yard_file()), "yard", NULL);
    DioNode yard = dio_level_load(app, "yard", NULL, NULL);
    DioNode slope = floor_at(app, -9);
    dio_node_set_rotation(app, slope, dio_quat_from_axis_angle(z_axis, 0.5f));
    assert_blobs({-2, 0, 0.6, 0.6, 0.45, 0}, {2, 0, 0.6, 0.6, 0.45, 0});
    set_scene(app, yard, "cast_ground_shadow=on");
    assert_blobs({-2, 0, 0.6, 0.6, 0.45, 0}, {2, 0, 0.6, 0.6, 0.45, 0});
    DioNode ground = dio_node_find(app, yard, "Ground");
    dio_node_set_scale(app, ground, (DioVec3){1, 1.1f, 1});
    assert_blobs({-2, 0, 0.6, 0.6, 0.45, 0}, {2, 0, 0.6, 0.6, 0.45, 0}, {0, 0, 4.8, 4.8, 0.45, 0});
    dio_node_set_scale(app, ground, (DioVec3){1, 1, 1});
    set(app, ground, "cast_ground_shadow=on");
    assert_blob(0, 0, 4.8, 4.8, 0.45);
}

BLOB_TEST(l8_a_floor_slab_does_not_darken_its_own_top) {
    DioMeshOptions white = dio_mesh_options();
    white.unlit = true;
    DioAsset asset = dio_mesh_create_box(dio_app_assets(app), (DioVec3){40, 1, 40}, &white, NULL);
    DioNode slab = spawn_at(app, asset, (DioVec3){0, -0.05f, 0});
    dio_node_set_scale(app, slab, (DioVec3){1, 0.1f, 1}); // thinner than the lift of 0.2
    cube(app);
    assert_blob(0, 0, 1.2, 1.2, 0.45);
    dio_node_set_position(app, slab, (DioVec3){0, -0.5f, 0});
    dio_node_set_scale(app, slab, (DioVec3){1, 1, 1});
    set_scene(app, dio_app_world(app), "shadow_ground_y=0");
    assert_blob(0, 0, 1.2, 1.2, 0.45);
}

BLOB_TEST(l9_options_that_cannot_work_get_one_warning_each) {
    DioNode box = cube(app);
    for (int twice = 0; twice < 2; twice++) {
        set(app, box, "shadow_offset=1 shadow_direction_x=1");
        assert_blob(0, 0, 1.2, 1.2, 0.45);
        set(app, box, "shadow_offset=1 shadow_ground_y=0");
        assert_blob(0, 0, 1.2, 1.2, 0.45);
        set_scene(app, box, "shadow_ground_point=0,-3,0");
        assert_blob(0, 0, 1.2, 1.2, 0.45);
        set(app, box, "shadow_ground_y=5");
        world_draw(world);
    }
    assert_contains(world->log, "1: shadow_offset is ignored, since it needs a ground");
    assert_contains(world->log, "1: shadow_offset is ignored, since it needs a direction");
    assert_contains(world->log, "1: shadow_ground_point is for one object");
    assert_contains(world->log, "1: shadow_ground_y is 5, which is above the casters in \"Box\"");
    assert_int_equal(count_of(world->log, "\n"), 4);
}

BLOB_TEST(one_caster_in_a_cellar_is_no_mistake) {
    cube(app);
    dio_node_set_position(app, cube(app), (DioVec3){0, -5, 0});
    set_scene(app, dio_app_world(app), "shadow_ground_y=0");
    world_draw(world);
    assert_string_equal(world->log, "");
}

BLOB_TEST(a_skin_has_a_tight_blob_that_follows_its_clip_and_not_what_it_carries) {
    // The skin is a square that stands on edge, and so is not seen from above.
    DioNode arm = world_spawn(world, arm_file(false));
    assert_blob(2, 0, 0.6, 0.3, 0.45);
    assert_height(2, -0.5 + 0.00375, 0, 0.002);
    dio_clip_play(app, arm, "Reach", NULL, NULL);
    dio_clip_seek(app, arm, 1.0f / 49);
    assert_blob(3, 0, 0.6, 0.3, 0.45);
    dio_clip_play(app, arm, "Swing", NULL, NULL);
    dio_clip_seek(app, arm, 1.0f / 3);
    set(app, arm, "shadow_ground_y=-0.625"); // it has risen by 1, and e is 0.375
    assert_blob(sqrt(3), 0, 0.45, 0.225, 0.225);
    dio_node_destroy(app, arm);

    arm = world_spawn(world, arm_file(true));
    set_scene(app, arm, "");
    assert_blob(2, 0, 0.6, 0.3, 0.45);
    DioNode sword = spawn_at(app, box_asset(app, (DioVec3){1, 1, 1}), (DioVec3){-1, 0, 0});
    dio_node_set_parent(app, sword, dio_node_find(app, arm, "Hand"), NULL);
    assert_blob(2, 0, 0.6, 0.3, 0.45);
    dio_node_set_visible(app, dio_node_find(app, arm, "Skin"), false);
    assert_blob(2, 0, 1.8, 0.9, 0.45);
}

BLOB_TEST(each_instance_has_its_own_and_all_are_one_draw) {
    DioNode trees = dio_instances_spawn(app, box_asset(app, (DioVec3){2, 2, 1}), NULL, NULL);
    DioInstance two[] = {dio_instance_from_position((DioVec3){-2, 1, 0}),
                         dio_instance_from_position((DioVec3){2, 2, 0})};
    two[0].tint.a = 0.5f;
    two[1].rotation = dio_quat_from_axis_angle(y_axis, 1);
    two[1].scale = (DioVec3){2, 2, 2};
    dio_instances_add(app, trees, two, 2, NULL);
    dio_node_set_position(app, trees, (DioVec3){0, 0, 2});
    set(app, trees, "shadow_opacity=0.8 shadow_ground_y=0");
    dio_node_set_position(app, cube(app), (DioVec3){0, 1, -2});
    assert_blobs({-2, 2, 1.2, 0.6, 0.4, 0}, {2, 2, 2.4, 1.2, 0.8, 1}, {0, -2, 1.2, 1.2, 0.45, 0});
    assert_int_equal(dio_app_stats(app)->draw_calls, dio_app_stats(app)->mesh_draw_calls + 2);
}

BLOB_TEST(a_blob_shows_while_its_instance_is_out_of_view) {
    DioNode trees = dio_instances_spawn(app, box_asset(app, (DioVec3){2, 2, 2}), NULL, NULL);
    DioInstance far = dio_instance_from_position((DioVec3){-24, 1, 0});
    dio_instances_add(app, trees, &far, 1, NULL);
    set(app, trees, "shadow_ground_y=0 shadow_offset=20 shadow_direction_x=1");
    assert_blob(0, 0, 1.2, 1.2, 0.45);
    assert_int_equal(dio_app_stats(app)->instances, 0);
}

BLOB_TEST(a_model_in_2d_casts_none) {
    DioModelOptions options = dio_model_options();
    options.space = DIO_SPACE_2D;
    DioNode flat = dio_model_spawn(app, box_asset(app, (DioVec3){2, 2, 2}), &options, NULL);
    set(app, flat, "cast_ground_shadow=on");
    assert_no_blob();
    dio_node_destroy(app, world->camera);
    dio_node_set_position_2d(app, flat, (DioVec2){32, 32});
    dio_node_set_scale(app, flat, (DioVec3){8, 8, 8});
    dio_node_set_rotation(app, flat, dio_quat_from_axis_angle(x_axis, 1));
    assert_no_blob();
    assert_int_equal(dio_app_stats(app)->instances, 1);
}

BLOB_TEST(bad_options_are_refused_and_vectors_are_read_as_text) {
    DioNode box = cube(app);
    DioError error;
    DioBlobOptions options = options_of("shadow_ground_normal=0,0,0");
    assert_false(dio_blob_set_options(app, box, &options, &error));
    assert_contains(error.message, "shadow_ground_normal cannot be 0,0,0");
    options = dio_blob_options();
    options.shadow_ground_point.y = 1;
    assert_false(dio_blob_set_options(app, box, &options, &error));
    assert_contains(error.message, "shadow_ground_point");
    options = dio_blob_options();
    options.shadow_light_node = box;
    assert_false(dio_blob_set_options(app, box, &options, &error));
    assert_contains(error.message, "point or spot light");
    dio_node_set_name(app, world_add_light(world, DIO_LIGHT_SPOT, 1, y_axis), "Torch", NULL);
    options.shadow_light = "Moon";
    assert_false(dio_blob_set_defaults(app, box, &options, &error));
    assert_contains(error.message, "\"Moon\"; there are: Torch");

    char text[64];
    assert_true(dio_options_set(&options, "shadowGroundPoint", " 1, -2.5 3e2 ", NULL));
    assert_true(dio_options_get(&options, "shadow_ground_point", text, sizeof text, NULL));
    assert_string_equal(text, "1,-2.5,300");
    const char *const wrong[] = {"",     "1,2",       "1,2,3,",   "1,2,3,4",
                                 "1,,3", "1,unset,3", "1,2,1e10", "unset"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(dio_options_set(&options, "shadow_ground_normal", wrong[i], &error));
        assert_contains(error.message, "it must be x,y,z");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        blob_test(they_are_on_by_default_and_lie_just_over_the_casters_own_base),
        blob_test(the_footprint_turns_with_the_caster_and_is_at_least_half_as_wide_as_long),
        blob_test(a_rolling_ball_keeps_its_blob_above_the_ground),
        blob_test(cast_ground_shadow_comes_from_the_nearest_that_says),
        blob_test(shadow_ground_y_shrinks_and_fades_it_with_height),
        blob_test(shadow_opacity_and_the_casters_own_both_count),
        blob_test(shadow_scale_sizes_it_or_hides_it),
        blob_test(shadow_offset_moves_it_by_its_radii_along_the_direction),
        blob_test(shadow_stretch_lengthens_and_fades_it_only_with_a_direction),
        blob_test(shadow_light_gives_the_direction_at_every_draw),
        blob_test(shadow_ground_normal_tilts_it_by_at_most_75_degrees),
        blob_test(shadow_ground_point_says_where_the_slope_is),
        blob_test(it_writes_no_depth_and_is_under_what_blends),
        blob_test(fog_fades_it_with_the_ground),
        blob_test(a_model_is_one_object_and_a_scene_is_many),
        blob_test(l8_a_ground_plane_in_a_level_casts_none_unless_it_is_told_to),
        blob_test(l8_a_floor_slab_does_not_darken_its_own_top),
        blob_test(l9_options_that_cannot_work_get_one_warning_each),
        blob_test(one_caster_in_a_cellar_is_no_mistake),
        blob_test(a_skin_has_a_tight_blob_that_follows_its_clip_and_not_what_it_carries),
        blob_test(each_instance_has_its_own_and_all_are_one_draw),
        blob_test(a_blob_shows_while_its_instance_is_out_of_view),
        blob_test(a_model_in_2d_casts_none),
        blob_test(bad_options_are_refused_and_vectors_are_read_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
