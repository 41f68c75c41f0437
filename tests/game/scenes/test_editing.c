#include "set.h"

#include <diorama/anatomy.h>
#include <diorama/import.h>
#include <diorama/region.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOT DIO_SCENE_ROOT
#define EXPORTS SOURCE_DIR "/tests/import/project/exports/"

static DioSceneFile *create(DioApp *app, const char *name) {
    DioSceneFile *scene = dio_scene_file_create(dio_app_assets(app), path_of(name), NULL);
    assert_non_null(scene);
    return scene;
}

static DioId add(DioSceneFile *scene, DioId parent, DioSceneItemKind kind, const char *name) {
    DioId id;
    assert_true(dio_scene_file_add(scene, parent, kind, name, &id, NULL));
    return id;
}

// Such as "0a 1b ", with the depth of each.
static void assert_tree(DioSceneFile *scene, const char *wanted) {
    char text[256] = "";
    for (int32_t i = 0; i < dio_scene_file_info(scene)->item_count; i++) {
        const DioSceneItem *item = dio_scene_file_item(scene, i);
        text_format(text + strlen(text), sizeof text - strlen(text), "%d%s ", item->depth,
                    item->name);
    }
    assert_string_equal(text, wanted);
}

static void import(const char *export, const char *name) {
    copy_file(export, name);
    DioError error;
    if (!dio_import(path_of(name), NULL, &error)) fail_msg("%s", error.message);
}

SET_TEST(a_scene_made_without_an_app_loads_in_one) {
    DioAssets *assets = dio_assets_create(NULL, NULL);
    write_text("levels/readme.txt", "%s", "");
    DioSceneFile *scene = dio_scene_file_create(assets, path_of("levels/a.dioscene"), NULL);
    DioId tile = place(scene, add(scene, ROOT, DIO_ITEM_GROUP, "Yard"), "tile.glb");
    set(scene, tile, NULL, "scale", "2,3,1");
    set(scene, tile, "Face", "tint", "red");
    set(scene, tile, "Top/Face", "position", "1,0,0");
    DioMeasure measure;
    assert_true(dio_scene_file_check(scene, &measure, NULL) &&
                dio_scene_file_save(scene, NULL, NULL));
    assert_true(measure.triangles == 2 && measure.area == 6);
    assert_vec3_near(measure.bounds.max, 3, 1.5, 0, 0);
    assert_vec3_near(measure.centroid, 2, 0, 0, 1e-6);
    dio_scene_file_destroy(scene);
    dio_assets_destroy(assets);
    assert_contains(read_text(path_of("levels/a.dioscene")), "\"file\": \"../tile.glb\"");
    find(app, spawn(app, "levels/a.dioscene"), "Yard/tile");
    world_draw(world);
    assert_linear(world_pixel(world, 2.75, 1.25), 1, 0, 0);
}

SET_TEST(items_are_moved_copied_and_removed_and_a_snapshot_brings_them_back) {
    DioSceneFile *scene = create(app, "a.dioscene");
    DioId a = add(scene, ROOT, DIO_ITEM_GROUP, "a"), b = place(scene, a, "tile.glb");
    DioId c = add(scene, ROOT, DIO_ITEM_CAMERA, "c"), copy;
    set(scene, b, "Face", "opacity", "0.5");
    assert_true(dio_scene_file_rename(scene, b, "b", NULL));
    char *snapshot = text_copy(dio_scene_file_text(scene, NULL));

    assert_true(dio_scene_file_duplicate(scene, a, &copy, NULL));
    assert_tree(scene, "0a 1b 0a 1b 0c ");
    DioId other = dio_scene_file_item(scene, 3)->id;
    set(scene, other, "Face", "opacity", "0.25");
    assert_string_equal(values_of(scene, b), "Top/Face opacity=0.5\n");
    assert_true(dio_scene_file_reparent(scene, c, copy, 0, NULL) &&
                dio_scene_file_reparent(scene, a, ROOT, -1, NULL));
    assert_tree(scene, "0a 1c 1b 0a 1b ");
    DioError error;
    assert_false(dio_scene_file_reparent(scene, a, b, 0, &error));
    assert_contains(error.message, "inside itself");
    assert_true(dio_scene_file_remove(scene, a, NULL));
    assert_null(dio_scene_file_find(scene, b));
    assert_false(dio_scene_file_set(scene, b, NULL, "visible", "off", &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_false(dio_scene_file_set_text(scene, "{", &error));
    assert_tree(scene, "0a 1c 1b ");

    assert_true(dio_scene_file_set_text(scene, snapshot, NULL));
    assert_tree(scene, "0a 1b 0c ");
    assert_true(dio_id_equal(dio_scene_file_find(scene, b)->parent, a));
    assert_string_equal(dio_scene_file_text(scene, NULL), snapshot);
    free(snapshot);
    dio_scene_file_destroy(scene);
}

SET_TEST(items_nest_as_deep_as_a_file_can_hold_and_no_deeper) {
    DioSceneFile *scene = create(app, "a.dioscene");
    DioId deepest = ROOT, spare = add(scene, ROOT, DIO_ITEM_GROUP, NULL);
    for (int i = 0; i < 64; i++) deepest = add(scene, deepest, DIO_ITEM_GROUP, NULL);
    DioError error;
    assert_false(dio_scene_file_add(scene, deepest, DIO_ITEM_GROUP, NULL, NULL, &error));
    assert_false(
        dio_scene_file_reparent(scene, dio_scene_file_item(scene, 1)->id, spare, 0, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    dio_scene_file_destroy(scene);
}

SET_TEST(options_are_set_listed_and_cleared_by_name) {
    write_text("puff.diofx", "{'version':1,'emitters':[{'name':'dust','rate':7,"
                             "'bursts':[{'time':1,'count':5}]}]}");
    DioSceneFile *scene = create(app, "a.dioscene");
    DioId lamp = place(scene, ROOT, "lamp.glb"), puff = place(scene, ROOT, "puff.diofx");
    set(scene, lamp, NULL, "properties.hp", "3");
    set(scene, lamp, NULL, "properties.a.b", "1, 2");
    set(scene, lamp, NULL, "properties.hp", "[true]");
    set(scene, lamp, NULL, "model.lightIntensityScale", "2");
    set(scene, lamp, NULL, "Visible", "no");
    set(scene, lamp, "Bulb", "light.intensity", "4");
    assert_string_equal(values_of(scene, lamp),
                        "visible=off\nmodel.light_intensity_scale=2\nproperties.hp=[true]\n"
                        "properties.a.b=\"1, 2\"\nBulb light.intensity=4\n");
    assert_string_equal(dio_scene_file_value(scene, lamp, 2)->name, "properties.hp");
    set(scene, lamp, NULL, "opacity", "0.5"); // moves the later ones along
    assert_string_equal(dio_scene_file_value(scene, lamp, 3)->name, "properties.hp");
    const DioLightOptions *light = dio_scene_file_options(scene, lamp, "Bulb", "light");
    assert_true(light && light->intensity == 4 && light->range == 5);
    assert_null(dio_scene_file_options(scene, lamp, "Lens", "light"));
    assert_true(dio_scene_file_takes(scene, lamp, "Lens", "camera.zoom"));
    assert_true(dio_scene_file_clear(scene, lamp, "Bulb", "light.intensity", NULL));
    assert_null(strstr(dio_scene_file_text(scene, NULL), "overrides"));

    set(scene, puff, "dust", "emitter.bursts[0].count", "9");
    const DioEmitterOptions *emitter = dio_scene_file_options(scene, puff, "dust", "emitter");
    assert_true(emitter && emitter->rate == 7 && emitter->bursts.items[0].time == 1);
    assert_contains(dio_scene_file_text(scene, NULL), "{\"time\": 1, \"count\": 9}");

    char *before = text_copy(dio_scene_file_text(scene, NULL));
    static const char *const refused[][4] = {{"", "opacity", "2", "from 0 to 1"},
                                             {"", "colour", "red", "there are: position"},
                                             {"", "lamp.range", "1", "may come: model"},
                                             {"Lens", "light.range", "1", "takes no"},
                                             {"Nose", "visible", "on", "no node of that"},
                                             {"Bulb", "clip", "Run", "Run"},
                                             {"Bulb", "material", "gone.diomat", "gone.diomat"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        DioError error;
        assert_false(
            dio_scene_file_set(scene, lamp, refused[i][0], refused[i][1], refused[i][2], &error));
        assert_contains(error.message, refused[i][3]);
    }
    assert_string_equal(dio_scene_file_text(scene, NULL), before);
    free(before);
    dio_scene_file_destroy(scene);
}

SET_TEST(a_shown_scene_follows_edits_and_maps_nodes_to_items) {
    write_scene("inner.dioscene", "{'file':'tile.glb'}");
    DioSceneFile *scene = create(app, "a.dioscene");
    DioId arm = place(scene, ROOT, "arm.glb"), inner = place(scene, arm, "inner.dioscene"), found;
    DioNode root = dio_node_create(app, NULL, NULL);
    assert_true(dio_scene_file_show(scene, app, root, NULL));
    DioNode hand = dio_scene_find_node(app, root, arm, "Rig/Shoulder/Hand");
    DioNode placed = dio_scene_find_node(app, root, inner, NULL);
    assert_int_equal(hand.id, find(app, root, "Hand").id);
    char target[32];
    assert_true(dio_scene_find_item(app, root, hand, &found, target, sizeof target));
    assert_true(dio_id_equal(found, arm));
    assert_string_equal(target, "Rig/Shoulder/Hand");
    assert_false(dio_scene_find_item(app, root, hand, &found, target, 4));
    assert_true(
        dio_scene_find_item(app, root, find(app, root, "Face"), &found, target, sizeof target));
    assert_true(dio_id_equal(found, inner) && !target[0]);

    char *snapshot = text_copy(dio_scene_file_text(scene, NULL));
    set(scene, inner, NULL, "position", "0,2,0");
    assert_true(dio_scene_file_reparent(scene, inner, ROOT, 0, NULL) &&
                dio_scene_file_remove(scene, arm, NULL));
    assert_true(dio_scene_file_show(scene, app, root, NULL));
    assert_false(dio_node_is_valid(app, hand));
    assert_vec3_near(dio_node_world_position(app, placed), 0, 2, 0, 0);
    assert_true(dio_scene_file_set_text(scene, snapshot, NULL) &&
                dio_scene_file_show(scene, app, root, NULL));
    assert_int_equal(dio_node_parent(app, placed).id, dio_scene_find_node(app, root, arm, "").id);
    assert_vec3_near(dio_node_position(app, placed), 0, 0, 0, 0);
    free(snapshot);
    dio_scene_file_destroy(scene);
}

SET_TEST(any_turn_of_a_node_is_kept_as_angles) {
    DioSceneFile *scene = create(app, "a.dioscene");
    DioId item = place(scene, ROOT, "tile.glb");
    set(scene, item, NULL, "model.scale", "3");
    DioNode root = dio_node_create(app, NULL, NULL), handle = dio_node_create(app, NULL, NULL);
    assert_true(dio_scene_file_show(scene, app, root, NULL));
    DioNode node = dio_scene_find_node(app, root, item, NULL);
    dio_node_set_position(app, node, (DioVec3){0.1f, 0, 0});
    assert_true(dio_scene_file_take_transform(scene, item, NULL, app, node, NULL));
    assert_string_equal(values_of(scene, item), "position=0.1,0,0\nmodel.scale=3\n");
    for (int turn = 0; turn < 8 * 8 * 8; turn++) { // in eighths, so Y is often a quarter turn
        dio_node_set_rotation(app, handle, (DioQuat){0, 0, 0, 1});
        dio_node_rotate(app, handle, (DioVec3){0, 0, 1}, (float)(turn & 7) * (float)M_PI_4);
        dio_node_rotate(app, handle, (DioVec3){0, 1, 0}, (float)(turn >> 3 & 7) * (float)M_PI_4);
        dio_node_rotate(app, handle, (DioVec3){1, 0, 0}, (float)(turn >> 6) * (float)M_PI_4);
        assert_true(dio_scene_file_take_transform(scene, item, NULL, app, handle, NULL) &&
                    dio_scene_file_show(scene, app, root, NULL));
        DioVec3 want = dio_quat_rotate(dio_node_rotation(app, handle), (DioVec3){1, 2, 3});
        assert_vec3_near(dio_quat_rotate(dio_node_rotation(app, node), (DioVec3){1, 2, 3}), want.x,
                         want.y, want.z, 2e-5);
    }
    dio_scene_file_destroy(scene);
}

SET_TEST(saving_keeps_what_it_does_not_understand_or_cannot_find) {
    write_text("a.dioscene",
               "\xEF\xBB\xBF{'editor':{'grid':0.5},\r\n'version':1.0,'items':[{'wind':[1],"
               "'name':'Bär','light':{'halo':2},'file':'gone.glb','opacity':5e-1,'clip':'Run',"
               "'overrides':[{'target':'Paw','visible':false,'note':'x'}]}]}");
    DioSceneFile *scene = open_scene(app, "a.dioscene");
    assert_string_equal(problems_of(scene),
                        "unknown-key unknown-key unknown-key unknown-key reference-broken ");
    DioId id = dio_scene_file_item(scene, 0)->id;
    assert_true(dio_id_equal(dio_scene_file_problem(scene, 4)->item, id));
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    const char *first = read_text(path_of("a.dioscene"));
    static const char *const kept[] = {"\"editor\": {\"grid\":0.5}",
                                       "\"wind\": [1]",
                                       "\"halo\": 2",
                                       "\"note\": \"x\"",
                                       "\"file\": \"gone.glb\"",
                                       "\"opacity\": 0.5",
                                       "\"target\": \"Paw\"",
                                       "\"clip\": \"Run\""};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) assert_contains(first, kept[i]);
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    assert_string_equal(read_text(path_of("a.dioscene")), first);

    DioId own = dio_scene_file_info(scene)->id;
    write_text("sub/b.dioscene", "damaged");
    assert_true(dio_scene_file_save(scene, path_of("sub/b.dioscene"), NULL));
    assert_contains(read_text(path_of("sub/b.dioscene")), "\"../gone.glb\"");
    assert_false(dio_id_equal(dio_scene_file_info(scene)->id, own));
    assert_true(dio_scene_file_relink(scene, id, path_of("arm.glb"), NULL));
    assert_contains(problems_of(scene), "clip-orphan override-orphan ");
    assert_true(dio_scene_file_retarget(scene, id, 0, "Prop", NULL));
    assert_contains(values_of(scene, id), "Rig/Shoulder/Hand/Prop visible=off");
    dio_scene_file_destroy(scene);
}

SET_TEST(a_newer_file_is_neither_opened_nor_replaced) {
    write_text("a.dioscene", "{'version':2,'items':7}");
    DioError error;
    assert_null(dio_scene_file_open(dio_app_assets(app), path_of("a.dioscene"), &error));
    assert_int_equal(error.code, DIO_ERROR_UNSUPPORTED);
    DioSceneFile *scene = create(app, "a.dioscene");
    assert_false(dio_scene_file_save(scene, NULL, &error));
    assert_int_equal(error.code, DIO_ERROR_UNSUPPORTED);
    assert_string_equal(read_text(path_of("a.dioscene")), "{\"version\":2,\"items\":7}");
    assert_false(dio_scene_file_save(scene, path_of("tile.glb"), &error));
    assert_contains(error.message, "must end in .dioscene");
    dio_scene_file_destroy(scene);
}

SET_TEST(a_mistake_in_a_file_is_told_with_its_place) {
    static const char *const cases[][2] = {{"\n{'opacity':2}", "line 2: items[0].opacity"},
                                           {"{'kind':'torch'}", "items[0].kind"},
                                           {"{'kind':'model'}", "needs a \"file\""},
                                           {"{'model':'tile.glb'}", "named by the key \"file\""},
                                           {"{'position':[1,2]}", "items[0].position"},
                                           {"{'overrides':[{}]}", "target"},
                                           {"{'children':[7]}", "items[0].children[0]"},
                                           {"{'id':'7'}", "items[0].id"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_scene("a.dioscene", cases[i][0]);
        DioError error;
        assert_null(dio_scene_file_open(dio_app_assets(app), path_of("a.dioscene"), &error));
        assert_contains(error.message, "a.dioscene: ");
        assert_contains(error.message, cases[i][1]);
    }
#define TWIN "{'id':'07000000-0000-8000-8000-000000000000'}"
    write_scene("a.dioscene", TWIN "," TWIN ",{},{}");
    DioSceneFile *scene = open_scene(app, "a.dioscene");
    assert_string_equal(problems_of(scene), "id-repeated ");
    for (int32_t i = 0; i < 4; i++)
        assert_ptr_equal(dio_scene_file_find(scene, dio_scene_file_item(scene, i)->id),
                         dio_scene_file_item(scene, i));
    dio_scene_file_destroy(scene);
}

SET_TEST(r7_a_scene_cannot_be_given_one_that_places_it) {
    write_scene("a.dioscene", "");
    write_scene("b.dioscene", "{'file':'a.dioscene'}");
    DioSceneFile *scene = open_scene(app, "a.dioscene");
    DioError error;
    assert_false(dio_scene_file_place(scene, ROOT, path_of("b.dioscene"), NULL, &error));
    assert_contains(error.message, "a.dioscene -> b.dioscene -> a.dioscene");
    assert_tree(scene, "");
    dio_scene_file_destroy(scene);
}

// exports/build.py says what the artist did each time.
SET_TEST(r2_overrides_follow_nodes_and_clips_through_two_exports) {
    import(EXPORTS "yard_1.glb", "yard.glb");
    DioSceneFile *scene = create(app, "a.dioscene");
    DioId yard = place(scene, ROOT, "yard.dioprefab");
    set(scene, yard, NULL, "clip", "Open");
    set(scene, yard, "Door", "opacity", "0.5");
    set(scene, yard, "Roof", "visible", "off");
    set(scene, yard, "Well", "visibility_layer", "3");
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    dio_scene_file_destroy(scene);

    import(EXPORTS "yard_2.glb", "yard.glb");
    scene = open_scene(app, "a.dioscene");
    assert_string_equal(values_of(scene, yard),
                        "clip=Unlock\nBarn/Gate opacity=0.5\n"
                        "Barn/Roof visible=off\nWell? visibility_layer=3\n");
    assert_string_equal(problems_of(scene), "override-orphan ");
    assert_int_equal(dio_scene_file_problem(scene, 0)->override, 2);
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    assert_contains(read_text(path_of("a.dioscene")), "\"Barn/Gate\"");
    dio_scene_file_destroy(scene);

    import(EXPORTS "yard_3.glb", "yard.glb");
    DioNode root = spawn(app, "a.dioscene");
    assert_near(dio_node_opacity(app, find(app, root, "Wicket")), 0.5, 0);
    assert_false(dio_node_is_visible(app, find(app, root, "Attic")));
    assert_int_equal(dio_node_visibility_layer(app, find(app, root, "Well")), 3);
    assert_int_equal(dio_node_visibility_layer(app, find(app, root, "Anvil")), -1);
    assert_string_equal(dio_clip_name(app, find(app, root, "yard")), "Swing");
    assert_null(strstr(world->log, "orphan"));
}

SET_TEST(r2_a_name_stands_in_for_an_id_only_if_the_asset_never_had_that_id) {
#define OVERRIDE                                                                                   \
    "'overrides':[{'target':{'id':'09000000-0000-8000-8000-000000000000','path':'Well'},'"         \
    "visibility_layer':"                                                                           \
    "1}]"
    import(EXPORTS "yard_1.glb", "yard.glb");
    DioSceneFile *scene = create(app, "a.dioscene");
    place(scene, ROOT, "yard.dioprefab");
    char id[40];
    assert_int_equal(sscanf(strstr(dio_scene_file_text(scene, NULL), "\"file\""),
                            "\"file\": {\"id\": \"%36s", id),
                     1);
    dio_scene_file_destroy(scene);
    write_text("a.dioscene",
               "{'version':1,'items':[{'file':{'id':'%s','path':'yard.dioprefab'}," OVERRIDE "},"
               "{'file':'yard.dioprefab'," OVERRIDE "},{'file':'yard.glb'," OVERRIDE "}]}",
               id);
    scene = open_scene(app, "a.dioscene");
    assert_string_equal(values_of(scene, dio_scene_file_item(scene, 0)->id),
                        "Well? visibility_layer=1\n");
    assert_string_equal(values_of(scene, dio_scene_file_item(scene, 1)->id),
                        "Well visibility_layer=1\n");
    assert_string_equal(values_of(scene, dio_scene_file_item(scene, 2)->id),
                        "Well visibility_layer=1\n");
    assert_true(dio_scene_file_retarget(scene, dio_scene_file_item(scene, 0)->id, 0, NULL, NULL));
    assert_string_equal(problems_of(scene), "");
    dio_scene_file_destroy(scene);
}

SET_TEST(r6_a_moved_scene_is_found_by_its_id_and_a_save_mends_the_path) {
    write_text("diorama.json", "{'version':1}");
    DioSceneFile *scene = create(app, "inner.dioscene");
    add(scene, ROOT, DIO_ITEM_GROUP, "Inside");
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    dio_scene_file_destroy(scene);
    scene = create(app, "a.dioscene");
    place(scene, ROOT, "inner.dioscene");
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    dio_scene_file_destroy(scene);
    assert_int_equal(rename(path_of("inner.dioscene"), path_of("room.dioscene")), 0);
    find(app, spawn(app, "a.dioscene"), "Inside");
    scene = open_scene(app, "a.dioscene");
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    assert_contains(dio_scene_file_text(scene, NULL), "\"path\": \"room.dioscene\"");
    dio_scene_file_destroy(scene);
}

SET_TEST(targets_are_listed_without_the_node_that_an_import_scales_by) {
    DioImportSettings settings = dio_import_settings();
    settings.scale = 2;
    assert_true(dio_import_settings_save(path_of("tile.glb"), &settings, NULL) &&
                dio_import(path_of("tile.glb"), NULL, NULL));
    DioSceneFile *scene = create(app, "a.dioscene");
    DioId items[] = {place(scene, ROOT, "tile.glb"), place(scene, ROOT, "tile.dioprefab")};
    for (size_t i = 0; i < 2; i++) {
        assert_string_equal(dio_scene_file_target(scene, items[i], 0)->target, "Top");
        const DioSceneTarget *face = dio_scene_file_target(scene, items[i], 1);
        assert_string_equal(face->target, "Top/Face");
        assert_string_equal(face->name, "Face");
        assert_int_equal(face->depth, 1);
        assert_null(dio_scene_file_target(scene, items[i], 2));
    }
    assert_null(dio_scene_file_target(scene, add(scene, ROOT, DIO_ITEM_GROUP, "Empty"), 0));
    dio_scene_file_destroy(scene);
}

SET_TEST(a_ray_picks_the_nearest_mesh_that_is_shown) {
    write_scene("a.dioscene", "{'name':'Far','file':'tile.glb','scale':[4,4,4]},"
                              "{'name':'Near','file':'tile.glb','position':[0,0,1]},"
                              "{'file':'tile.glb','position':[0,0,2],'visible':false}");
    DioNode root = spawn(app, "a.dioscene");
    DioVec3 point;
    DioNode node = dio_node_pick(app, root, (DioRay){{0.25f, 0, 5}, {0, 0, -1}}, &point);
    assert_true(node.id == find(app, root, "Near/Top/Face").id);
    assert_vec3_near(point, 0.25, 0, 1, 1e-6);
    node = dio_node_pick(app, root, (DioRay){{1, 0, 5}, {0, 0, -1}}, NULL);
    assert_true(node.id == find(app, root, "Far/Top/Face").id);
    assert_true(dio_node_pick(app, root, (DioRay){{3, 0, 5}, {0, 0, -1}}, NULL).id == 0);
}

SET_TEST(local_bounds_turn_with_their_node) {
    write_scene("a.dioscene", "{'name':'Post','rotation':[0.3,0.7,0],'scale':[3,3,3],'children':["
                              "{'file':'tile.glb','position':[2,0,0]},{'name':'Empty'}]}");
    DioNode root = spawn(app, "a.dioscene");
    DioBounds box;
    assert_true(dio_node_local_bounds(app, find(app, root, "Post"), &box));
    assert_vec3_near(box.min, 1.5, -0.5, 0, 1e-5);
    assert_vec3_near(box.max, 2.5, 0.5, 0, 1e-5);
    assert_false(dio_node_local_bounds(app, find(app, root, "Empty"), &box));
}

SET_TEST(a_snapshot_from_before_the_first_save_keeps_the_id_that_the_save_gave) {
    write_scene("a.dioscene", "");
    DioSceneFile *scene = open_scene(app, "a.dioscene");
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    DioId id = dio_scene_file_info(scene)->id;
    assert_true(dio_scene_file_set_text(scene, "{\"version\":1}", NULL) &&
                dio_scene_file_save(scene, NULL, NULL));
    assert_true(dio_id_equal(dio_scene_file_info(scene)->id, id));
    dio_scene_file_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        set_test(a_scene_made_without_an_app_loads_in_one),
        set_test(items_are_moved_copied_and_removed_and_a_snapshot_brings_them_back),
        set_test(items_nest_as_deep_as_a_file_can_hold_and_no_deeper),
        set_test(options_are_set_listed_and_cleared_by_name),
        set_test(a_shown_scene_follows_edits_and_maps_nodes_to_items),
        set_test(any_turn_of_a_node_is_kept_as_angles),
        set_test(saving_keeps_what_it_does_not_understand_or_cannot_find),
        set_test(a_newer_file_is_neither_opened_nor_replaced),
        set_test(a_mistake_in_a_file_is_told_with_its_place),
        set_test(r7_a_scene_cannot_be_given_one_that_places_it),
        set_test(r2_overrides_follow_nodes_and_clips_through_two_exports),
        set_test(r2_a_name_stands_in_for_an_id_only_if_the_asset_never_had_that_id),
        set_test(r6_a_moved_scene_is_found_by_its_id_and_a_save_mends_the_path),
        set_test(targets_are_listed_without_the_node_that_an_import_scales_by),
        set_test(a_ray_picks_the_nearest_mesh_that_is_shown),
        set_test(local_bounds_turn_with_their_node),
        set_test(a_snapshot_from_before_the_first_save_keeps_the_id_that_the_save_gave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
