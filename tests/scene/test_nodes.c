// The node tree, through the public API.
#include "support/rigs.h"
#include "support/world.h"

#include "game/app.h"

static DioNode add_child(DioApp *app, DioNode parent, const char *name) {
    DioNode node = dio_node_create(app, name, NULL);
    assert_true(dio_node_set_parent(app, node, parent, NULL));
    return node;
}

static DioVec3 drawn_position(DioApp *app, DioNode node, float blend) {
    scene_settle(&app->scene, blend);
    return affine_column(&app->scene.tree.worlds[app_slot(app, node)], 3);
}

WORLD_TEST(transforms_compose_scale_then_rotation_then_position) {
    DioNode parent = dio_node_create(app, "Parent", NULL), child = add_child(app, parent, "Child");
    dio_node_set_position(app, child, (DioVec3){1, 0, 0});
    dio_node_set_position(app, parent, (DioVec3){0, 0, 5});
    dio_node_set_rotation(app, parent, (DioQuat){0, 0, 3, 3});
    dio_node_set_scale(app, parent, (DioVec3){2, 7, 7});
    assert_vec3_near(dio_node_world_position(app, child), 0, 2, 5, 1e-5);
    assert_vec3_near(drawn_position(app, child, 1), 0, 2, 5, 1e-5);
    assert_near(dio_node_world_matrix(app, child).m[4], -7, 1e-5);
    assert_near(dio_node_rotation(app, parent).w, sqrt(0.5), 1e-6);
    assert_vec3_near(dio_node_scale(app, parent), 2, 7, 7, 0);
}

WORLD_TEST(look_at_works_under_a_turned_parent_and_straight_down) {
    DioNode parent = dio_node_create(app, NULL, NULL), eye = add_child(app, parent, NULL);
    dio_node_set_rotation(app, parent, dio_quat_from_axis_angle((DioVec3){1, 2, 3}, 1));
    dio_node_look_at(app, eye, (DioVec3){3, 0, 4});
    DioMat4 m = dio_node_world_matrix(app, eye);
    assert_vec3_near(vec3_load(m.m + 8), -0.6f, 0, -0.8f, 1e-5);
    assert_vec3_near(vec3_load(m.m + 4), 0, 1, 0, 1e-5);
    dio_node_look_at(app, parent, (DioVec3){0, -5, 0});
    m = dio_node_world_matrix(app, parent);
    assert_vec3_near(vec3_load(m.m + 8), 0, 1, 0, 1e-5);
    assert_vec3_near(vec3_load(m.m), 1, 0, 0, 1e-5);
}

WORLD_TEST(children_keep_their_order_as_others_leave) {
    DioNode parent = dio_node_create(app, "Parent", NULL);
    DioNode a = add_child(app, parent, "A"), b = add_child(app, parent, "B"),
            c = add_child(app, parent, "C");
    dio_node_destroy(app, b);
    assert_true(dio_node_set_parent(app, a, parent, NULL));
    assert_int_equal(dio_node_first_child(app, parent).id, c.id);
    assert_int_equal(dio_node_next_sibling(app, c).id, a.id);
    assert_int_equal(dio_node_next_sibling(app, a).id, 0);
    assert_int_equal(dio_node_parent(app, a).id, parent.id);
}

WORLD_TEST(a_node_cannot_go_inside_itself) {
    DioNode top = dio_node_create(app, "Top", NULL), bottom = add_child(app, top, "Bottom");
    DioError error;
    assert_false(dio_node_set_parent(app, top, bottom, &error));
    assert_contains(error.message, "\"Top\" cannot go under \"Bottom\"");
    assert_false(dio_node_set_parent(app, bottom, bottom, &error));
    assert_false(dio_node_set_parent(app, dio_app_world(app), top, &error));
}

WORLD_TEST(a_destroyed_nodes_handle_stays_dead_when_its_slot_is_reused) {
    DioNode parent = dio_node_create(app, "Old", NULL), child = add_child(app, parent, "Child");
    dio_node_destroy(app, parent);
    DioNode fresh = dio_node_create(app, "New", NULL);
    assert_false(dio_node_is_valid(app, child));
    dio_node_set_position(app, parent, (DioVec3){1, 2, 3});
    dio_node_destroy(app, parent);
    assert_string_equal(dio_node_name(app, parent), "");
    assert_string_equal(dio_node_name(app, fresh), "New");
    assert_vec3_near(dio_node_position(app, fresh), 0, 0, 0, 0);
}

WORLD_TEST(numbers_that_are_not_finite_are_refused_aloud) {
    DioNode node = dio_node_create(app, "Hero", NULL);
    dio_node_set_position(app, node, (DioVec3){NAN, 0, 0});
    dio_node_set_scale(app, node, (DioVec3){1, INFINITY, 1});
    dio_node_set_rotation(app, node, (DioQuat){0, 0, 0, 0});
    DioMat4 matrix = dio_node_world_matrix(app, node);
    for (int i = 0; i < 16; i++) assert_near(matrix.m[i], i % 5 == 0, 0);
    assert_contains(world->log, "dio_node_set_position: \"Hero\"");
    assert_contains(world->log, "dio_node_set_scale");
    assert_contains(world->log, "dio_node_set_rotation");
}

WORLD_TEST(find_takes_a_name_or_a_path) {
    DioNode root = dio_app_world(app);
    DioNode left = add_child(app, root, "Left"), right = add_child(app, root, "Right");
    DioNode first = add_child(app, left, "Hand"), second = add_child(app, right, "Hand");
    DioNode odd = add_child(app, first, "In/Out");
    assert_int_equal(dio_node_find(app, root, "Hand").id, first.id);
    assert_int_equal(dio_node_find(app, right, "Hand").id, second.id);
    assert_int_equal(dio_node_find(app, root, "Right/Hand").id, second.id);
    assert_int_equal(dio_node_find(app, root, "In/Out").id, odd.id);
    assert_int_equal(dio_node_find(app, root, "Right/Han").id, 0);
    assert_int_equal(dio_node_find(app, left, "Left").id, 0);
    assert_true(dio_node_set_name(app, first, "Hook", NULL));
    assert_int_equal(dio_node_find(app, root, "Hand").id, second.id);
}

WORLD_TEST(a_joint_becomes_a_node_only_when_it_is_found) {
    DioNode model = world_spawn(world, arm_file(false));
    DioNode rig = dio_node_first_child(app, model), skin = dio_node_first_child(app, rig);
    assert_string_equal(dio_node_name(app, model), "test");
    assert_string_equal(dio_node_name(app, skin), "Skin");
    assert_int_equal(dio_node_next_sibling(app, skin).id, 0);
    DioNode hand = dio_node_find(app, model, "Rig/Shoulder/Hand");
    assert_string_equal(dio_node_name(app, dio_node_parent(app, hand)), "Shoulder");
    assert_int_equal(dio_node_find(app, dio_app_world(app), "Hand").id, hand.id);
    DioError error;
    assert_false(dio_node_set_parent(app, hand, model, &error));
    assert_contains(error.message, "move its armature");
    dio_node_destroy(app, hand);
    assert_int_equal(dio_node_find(app, model, "Hand").id, 0);
}

WORLD_TEST(of_a_joint_and_a_mesh_with_one_name_the_first_in_the_file_is_found) {
    GltfBuilder b = {0};
    DioNode model = world_spawn(
        world, gltf_finish(&b, "%s",
                           "'nodes':[{'children':[1,3]},{'name':'Twin','translation':[1,0,0]},{'"
                           "name':'Twin','translation':[3,0,0]},"
                           "{'name':'Twin','translation':[2,0,0]}],'skins':[{'joints':[1]}]"));
    for (int again = 0; again < 2; again++) {
        assert_vec3_near(dio_node_position(app, dio_node_find(app, model, "Twin")), 1, 0, 0, 0);
    }
}

WORLD_TEST(extras_can_be_read) {
    GltfBuilder b = {0};
    DioNode model = world_spawn(
        world,
        gltf_finish(
            &b, "%s",
            "'scenes':[{'nodes':[0],'extras':{'music':'calm'}}],'nodes':[{'name':'Door','extras':"
            "{'to':'cave','speed':2.5,'locked':true,'open':0,'keys':[1,2]}}]"));
    DioNode door = dio_node_find(app, model, "Door");
    assert_string_equal(dio_node_property_string(app, model, "music", ""), "calm");
    assert_string_equal(dio_node_property_string(app, door, "to", ""), "cave");
    assert_near(dio_node_property_number(app, door, "speed", 0), 2.5, 0);
    assert_near(dio_node_property_number(app, door, "to", -1), -1, 0);
    assert_true(dio_node_property_bool(app, door, "locked", false));
    assert_false(dio_node_property_bool(app, door, "open", true));
    assert_null(dio_node_property_string(app, door, "absent", NULL));
    assert_contains(dio_node_extras(app, door), "\"keys\":[1,2]");
    assert_string_equal(dio_node_extras(app, world->camera), "");
}

typedef struct Mover {
    DioNode node, made;
    bool snap;
} Mover;

static void move_right(DioApp *app, DioNode node, float seconds, void *user) {
    (void)node;
    Mover *mover = user;
    dio_node_set_position(app, mover->node,
                          (DioVec3){dio_node_position(app, mover->node).x + seconds, 0, 0});
    if (mover->snap) dio_node_snap(app, mover->node);
    mover->made = dio_node_create(app, NULL, NULL);
    dio_node_set_position(app, mover->made, (DioVec3){9, 0, 0});
}

WORLD_TEST(a_picture_falls_between_the_last_two_steps) {
    Mover mover = {.node = dio_node_create(app, NULL, NULL)};
    DioNode child = add_child(app, mover.node, NULL);
    dio_node_on_update(app, mover.node, move_right, &mover, NULL);
    dio_app_step(app, 4);
    dio_app_step(app, 4);
    assert_vec3_near(drawn_position(app, child, 0.25f), 5, 0, 0, 1e-6);
    assert_vec3_near(drawn_position(app, child, 0.5f), 6, 0, 0, 1e-6);
    assert_vec3_near(drawn_position(app, mover.made, 0.5f), 9, 0, 0, 0);
    assert_vec3_near(dio_node_world_position(app, child), 8, 0, 0, 0);

    dio_node_on_update(app, mover.node, NULL, NULL, NULL);
    dio_app_step(app, 4);
    assert_vec3_near(drawn_position(app, child, 0.25f), 8, 0, 0, 0);
}

WORLD_TEST(a_snap_or_a_change_between_steps_is_a_jump) {
    Mover mover = {.node = dio_node_create(app, NULL, NULL), .snap = true};
    dio_node_on_update(app, mover.node, move_right, &mover, NULL);
    dio_app_step(app, 4);
    assert_vec3_near(drawn_position(app, mover.node, 0.25f), 4, 0, 0, 0);
    mover.snap = false;
    dio_app_step(app, 4);
    dio_node_set_position(app, mover.node, (DioVec3){-3, 0, 0});
    assert_vec3_near(drawn_position(app, mover.node, 0.25f), -3, 0, 0, 0);
}

WORLD_TEST(nodes_and_models_at_rest_are_on_no_list) {
    DioNode model = world_spawn(world, arm_file(true));
    dio_clip_play(app, model, "Swing", NULL, NULL);
    dio_app_step(app, 0.1f);
    dio_clip_pause(app, model);
    for (int frame = 0; frame < 2; frame++) {
        scene_settle(&app->scene, 0.5f);
        dio_app_step(app, 0.1f);
    }
    assert_int_equal(app->scene.tree.stale_count, 0);
    assert_int_equal(app->scene.awake_models.count, 0);
}

WORLD_TEST(a_chain_of_100000_nodes_needs_no_stack) {
    DioNode top = dio_node_create(app, NULL, NULL), tip = top;
    for (int i = 0; i < 100000; i++) {
        tip = add_child(app, tip, i == 99999 ? "Tip" : NULL);
        dio_node_set_position(app, tip, (DioVec3){1, 0, 0});
    }
    assert_vec3_near(drawn_position(app, tip, 1), 100000, 0, 0, 0);
    assert_int_equal(dio_node_find(app, top, "Tip").id, tip.id);
    dio_node_destroy(app, top);
    assert_false(dio_node_is_valid(app, tip));
}

static DioVec3 front_of(const DioApp *app, DioNode node) {
    return vec3_load(dio_node_world_matrix(app, node).m + 8);
}

WORLD_TEST(turn_towards_closes_on_a_heading_the_short_way_under_any_parent) {
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        DioNode parent = dio_node_create(app, NULL, NULL), hero = add_child(app, parent, NULL);
        dio_node_rotate(app, parent, (DioVec3){0, 1, 0}, 3);
        dio_node_set_scale(app, parent, (DioVec3){(float)mirror, 1, 1});
        dio_node_turn_towards(app, hero, (DioVec3){0, 5, 0}, INFINITY, 1);
        assert_vec3_near(front_of(app, hero), sinf(3), 0, cosf(3), 1e-5);
        for (int i = 0; i < 10; i++)
            dio_node_turn_towards(app, hero, (DioVec3){sinf(4), 9, cosf(4)}, 2, 0.05f);
        assert_vec3_near(front_of(app, hero), sinf(4 - expf(-1)), 0, cosf(4 - expf(-1)), 1e-5);
        dio_node_turn_towards(app, hero, (DioVec3){2, 0, 0}, INFINITY, 0);
        assert_vec3_near(front_of(app, hero), 1, 0, 0, 1e-5);
    }
}

WORLD_TEST(a_stick_steers_as_the_camera_sees_it) {
    DioNode camera = dio_camera_create(app, NULL, NULL);
    DioVec2 stick = {0.3f, 0.4f};
    dio_node_look_at(app, camera, (DioVec3){1, -2, 0});
    assert_vec3_near(dio_camera_steer(app, camera, stick), 0.4f, 0, 0.3f, 1e-5);
    dio_node_look_at(app, camera, (DioVec3){0, -1, 0});
    assert_vec3_near(dio_camera_steer(app, camera, stick), 0.3f, 0, -0.4f, 1e-5);

    camera = dio_camera_create_2d(app, NULL, NULL);
    assert_vec3_near(dio_camera_steer(app, camera, stick), 0.3f, -0.4f, 0, 1e-5);
    dio_node_set_angle(app, camera, DIO_PI / 2);
    assert_vec3_near(dio_camera_steer(app, camera, stick), 0.4f, 0.3f, 0, 1e-5);
    assert_vec3_near(dio_camera_steer(app, dio_app_world(app), stick), 0, 0, 0, 0);
}

WORLD_TEST(a_node_gives_the_first_custom_material_under_it) {
    DioNode group = dio_node_create(app, NULL, NULL), meshes[2];
    for (int i = 0; i < 2; i++) {
        meshes[i] = world_spawn(world, square_file(1, UNLIT));
        dio_node_set_parent(app, meshes[i], group, NULL);
    }
    assert_int_equal(dio_node_material(app, group).id, 0);
    const char *source = "void surface(inout Surface s) { s.color.r = 0.0; }";
    assert_int_not_equal(dio_material_create(app, "other", source, NULL, NULL).id, 0);
    DioMaterial paint = dio_material_create(app, "paint", source, NULL, NULL);
    assert_true(dio_node_set_material(app, meshes[1], paint, NULL));
    assert_int_equal(dio_node_material(app, group).id, paint.id);
    assert_int_equal(dio_node_material(app, meshes[0]).id, 0);
    dio_material_destroy(app, paint);
    assert_int_equal(dio_node_material(app, group).id, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(transforms_compose_scale_then_rotation_then_position),
        world_test(look_at_works_under_a_turned_parent_and_straight_down),
        world_test(children_keep_their_order_as_others_leave),
        world_test(a_node_cannot_go_inside_itself),
        world_test(a_destroyed_nodes_handle_stays_dead_when_its_slot_is_reused),
        world_test(numbers_that_are_not_finite_are_refused_aloud),
        world_test(find_takes_a_name_or_a_path),
        world_test(a_joint_becomes_a_node_only_when_it_is_found),
        world_test(of_a_joint_and_a_mesh_with_one_name_the_first_in_the_file_is_found),
        world_test(extras_can_be_read),
        world_test(a_picture_falls_between_the_last_two_steps),
        world_test(a_snap_or_a_change_between_steps_is_a_jump),
        world_test(nodes_and_models_at_rest_are_on_no_list),
        world_test(a_chain_of_100000_nodes_needs_no_stack),
        world_test(turn_towards_closes_on_a_heading_the_short_way_under_any_parent),
        world_test(a_stick_steers_as_the_camera_sees_it),
        world_test(a_node_gives_the_first_custom_material_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
