// What a swap keeps. DioLoadOptions.reload stands in for the watch.
#include "studio.h"

#include "game/app.h"
#include "support/rigs.h"

#include <string.h>

static void count_call(DioApp *app, DioNode node, void *user) {
    (void)app, (void)node;
    ++*(int *)user;
}

static DioNode add_child(DioApp *app, DioNode parent, DioVec3 position) {
    DioNode child = dio_node_create(app, "Own", NULL);
    dio_node_set_parent(app, child, parent, NULL);
    dio_node_set_position(app, child, position);
    return child;
}

static DioNode hit_at(DioApp *app, float x, float y) {
    DioHit3d hit = {0};
    dio_query_ray_3d(app, (DioVec3){x, y, 5}, (DioVec3){x, y, -5}, NULL, &hit);
    return hit.node;
}

WORLD_TEST(a_model_keeps_its_handles_place_clip_and_style) {
    save_model("cart.glb",
               (Export){"0,1", "{'name':'Body','mesh':0},{'name':'Flag'}", "Roll", .distance = 1});
    DioNode cart = dio_model_load(app, "cart.glb", NULL, NULL), body = find(app, cart, "Body");
    DioNode load = add_child(app, body, (DioVec3){0, 1, 0});
    dio_node_set_position(app, cart, (DioVec3){-2, 0, 0});
    const char *green = "void surface(inout Surface s) { s.color = vec3(0, 1, 0); }";
    dio_node_set_material(app, cart, dio_material_create(app, "green", green, NULL, NULL), NULL);
    DioClipOptions play = dio_clip_options();
    play.speed = 0.5f;
    dio_clip_play(app, cart, "Roll", &play, NULL);
    int cues = 0;
    dio_clip_add_event(app, cart, "Roll", 1.25f, count_call, &cues, NULL);
    dio_app_step(app, 2);
    world_draw(world);

    save_model("cart.glb",
               (Export){"0,1",
                        "{'name':'Roof','mesh':0,'translation':[0,3,0]},{'name':'Body','mesh':0}",
                        "Roll", .half = 1, .distance = 4, .driven = 1});
    reload(app, "cart.glb");
    assert_int_equal(find(app, cart, "Body").id, body.id);
    assert_int_equal(dio_node_find(app, cart, "Flag").id, 0);
    assert_string_equal(dio_clip_name(app, cart), "Roll");
    assert_near(dio_clip_time(app, cart), 1, 1e-6);
    assert_vec3_near(dio_node_world_position(app, load), 0, 1, 0, 1e-5);
    world_draw(world);
    assert_linear(world_pixel(world, 0.75, 0.75), 0, 1, 0);
    assert_linear(world_pixel(world, -2, 3), 0, 1, 0);
    assert_grey(world_pixel(world, -1.5, 0), 0);
    dio_app_step(app, 1);
    assert_vec3_near(dio_node_position(app, body), 3, 0, 0, 1e-5);
    assert_int_equal(cues, 1);

    save_model("cart.glb", (Export){.nodes = "{'name':'Body','mesh':0,'translation':[0,-1,0]}"});
    reload(app, "cart.glb");
    assert_null(dio_clip_name(app, cart));
    assert_vec3_near(dio_node_position(app, body), 0, -1, 0, 0);
    assert_string_equal(world->log, "");
}

WORLD_TEST(what_the_game_did_to_a_node_wins_and_the_file_decides_the_rest) {
    save_model("yard.glb",
               (Export){"0,1,2,3,4", .nodes = "{'name':'Moved'},{'name':'Still'},{'name':'Taken'},"
                                              "{'name':'Eaten','mesh':0},"
                                              "{'name':'Post','translation':[0,2,0]}"});
    DioNode yard = dio_model_load(app, "yard.glb", NULL, NULL), moved = find(app, yard, "Moved");
    DioNode taken = find(app, yard, "Taken"), still = find(app, yard, "Still");
    DioNode lamp = add_child(app, find(app, yard, "Post"), (DioVec3){1, 0, 0});
    dio_node_set_position(app, moved, (DioVec3){7, 0, 0});
    dio_node_set_visible(app, still, false);
    dio_node_set_parent(app, taken, dio_app_world(app), NULL);
    dio_node_destroy(app, find(app, yard, "Eaten"));

    save_model("yard.glb",
               (Export){"0,1,2,3", .nodes =
                                       "{'name':'Still','translation':[0,0,3]},"
                                       "{'name':'Moved','translation':[1,1,1],'scale':[2,2,2]},"
                                       "{'name':'Taken'},{'name':'Eaten','mesh':0}"});
    reload(app, "yard.glb");
    assert_vec3_near(dio_node_position(app, moved), 7, 0, 0, 0);
    assert_vec3_near(dio_node_scale(app, moved), 2, 2, 2, 0);
    assert_vec3_near(dio_node_position(app, still), 0, 0, 3, 0);
    assert_false(dio_node_is_visible(app, still));
    assert_int_equal(dio_node_parent(app, taken).id, dio_app_world(app).id);
    assert_int_equal(world_draw(world)->triangles, 0);
    assert_vec3_near(dio_node_world_position(app, lamp), 1, 2, 0, 1e-6);
    DioNode order[] = {still, moved, lamp, {0}}, child = dio_node_first_child(app, yard);
    for (int i = 0; i < 4; i++, child = dio_node_next_sibling(app, child))
        assert_int_equal(child.id, order[i].id);
}

WORLD_TEST(a_skin_keeps_its_pose_and_what_is_attached_to_a_joint) {
    save_glb("arm.glb", arm_file(false));
    DioNode arm = dio_model_load(app, "arm.glb", NULL, NULL), ring = dio_node_create(app, "", NULL);
    dio_model_attach(app, arm, "Hand", ring, NULL);
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    once.fade = 0.25f;
    dio_clip_play(app, find(app, arm, "Shoulder"), "Swing", &once, NULL);
    dio_app_step(app, 2);
    for (int prop = 1; prop >= 0; prop--) {
        save_glb("arm.glb", arm_file(prop));
        reload(app, "arm.glb");
        assert_vec3_near(dio_node_world_position(app, ring), 0, 2, 0, 1e-5);
        world_draw(world);
        assert_grey(world_pixel(world, 0, 2), 1);
        assert_grey(world_pixel(world, 0, 3), prop);
        assert_grey(world_pixel(world, 2, 0), 0);
    }
}

WORLD_TEST(lent_clips_follow_both_files) {
    save_model("actor.glb", (Export){.nodes = "{'name':'Body','mesh':0}"});
    save_model("moves.glb", (Export){.nodes = "{'name':'Body'}", "Walk", .distance = 2});
    DioNode actor = dio_model_load(app, "actor.glb", NULL, NULL), body = find(app, actor, "Body");
    assert_true(dio_model_load_clips(app, actor, "moves.glb", NULL));
    dio_clip_play(app, actor, "moves", NULL, NULL);
    dio_app_step(app, 1);
    assert_vec3_near(dio_node_position(app, body), 1, 0, 0, 1e-5);
    save_model("moves.glb", (Export){.nodes = "{'name':'Body'}", "Walk", .distance = 6});
    reload(app, "moves.glb");
    assert_vec3_near(dio_node_position(app, body), 3, 0, 0, 1e-5);
    save_model("actor.glb", (Export){"0,1", .nodes = "{'name':'Hat'},{'name':'Body','mesh':0}"});
    reload(app, "actor.glb");
    dio_app_step(app, 0.5f);
    assert_vec3_near(dio_node_position(app, body), 4.5f, 0, 0, 1e-5);
}

static GltfFile face_file(const char *names) {
    GltfBuilder b = {0};
    add_square(&b, 1);
    return gltf_finish(&b,
                       "'scenes':[{'nodes':[0]}],'nodes':[{'name':'Face','mesh':0}],'meshes':[{"
                       "'extras':{'targetNames':[%s]},'primitives':[{'attributes':{'POSITION':0},"
                       "'indices':3,'targets':[{'POSITION':1},{'POSITION':0}]}]}]",
                       names);
}

WORLD_TEST(a_held_morph_weight_goes_by_its_name) {
    save_glb("face.glb", face_file("'Smile','Blink'"));
    DioNode face = dio_model_load(app, "face.glb", NULL, NULL);
    dio_morph_set_weight(app, face, "Smile", 0.75f, NULL);
    save_glb("face.glb", face_file("'Blink','Smile'"));
    reload(app, "face.glb");
    assert_near(dio_morph_weight(app, face, "Smile"), 0.75, 0);
    assert_near(dio_morph_weight(app, face, "Blink"), 0, 0);
}

WORLD_TEST(solids_and_sets_take_the_new_meshes_and_a_fitted_model_stays_fitted) {
    save_model("wall.glb",
               (Export){"0,1", .nodes = "{'name':'Wall','mesh':0},"
                                        "{'name':'Door','mesh':0,'translation':[0,10,0]}"});
    DioNode wall = dio_model_load(app, "wall.glb", NULL, NULL);
    DioNode set = dio_instances_spawn(app, dio_model_asset(app, wall), NULL, NULL);
    DioInstance far = dio_instance_from_position((DioVec3){100, 0, 0});
    dio_instances_add(app, set, &far, 1, NULL);
    DioModelOptions small = dio_model_options();
    small.size = 1;
    small.space = DIO_SPACE_2D;
    DioNode token = dio_model_load(app, "wall.glb", &small, NULL);
    dio_body_attach_meshes_3d(app, wall, DIO_SOLID_ALL, NULL, NULL);
    dio_body_attach_meshes_3d(app, set, DIO_SOLID_ALL, NULL, NULL);
    dio_body_detach_3d(app, find(app, wall, "Door"));
    assert_int_equal(hit_at(app, 1.5f, 0).id, 0);

    save_model("wall.glb", (Export){"0,1,2",
                                    .nodes = "{'name':'Wall','mesh':0},"
                                             "{'name':'Door','mesh':0,'translation':[0,10,0]},"
                                             "{'name':'Wing','mesh':0,'translation':[0,-6,0]}",
                                    .half = 2});
    reload(app, "wall.glb");
    assert_int_equal(hit_at(app, 1.5f, 0).id, find(app, wall, "Wall").id);
    assert_int_equal(hit_at(app, 0, -6).id, find(app, wall, "Wing").id);
    assert_int_equal(hit_at(app, 0, 10).id, 0);
    assert_int_equal(hit_at(app, 101.5f, -6).id, set.id);
    assert_near(dio_node_scale(app, token).x, 1.0 / 20, 1e-6);
    assert_near(app->scene.flats.items[0].rect.height, 20, 1e-4);
}

static void make_enemy(DioApp *app, const DioMapObject *object, void *user) {
    add_child(app, object->node, (DioVec3){0});
    char *made = user; // has room for 16
    text_format(made + strlen(made), 16 - strlen(made), "%s", object->name);
}

#define SUN "{'name':'Sun','extensions':{'KHR_lights_punctual':{'light':0}}}"
#define ENEMY(name) "{'name':'" name "','extras':{'class':'Enemy'}}"
#define GATE(x)                                                                                    \
    "{'name':'Trigger','translation':[" #x ",0,0],'extras':{'to':'end.glb','duration':0}}"

WORLD_TEST(a_level_gets_its_triggers_and_solids_again_and_factories_run_for_new_nodes) {
    char made[16] = "";
    dio_factory_set(app, "Enemy", make_enemy, made, NULL, NULL);
    save_model("end.glb", (Export){.nodes = "{'mesh':0}"});
    save_model("hall.glb",
               (Export){"0,1,2,3", .nodes = ENEMY("A") "," ENEMY("B") "," SUN "," GATE(50)});
    DioLevelOptions options = dio_level_options();
    options.solid = DIO_SOLID_ALL;
    DioNode hall = dio_level_load(app, "hall.glb", &options, NULL), sun = find(app, hall, "Sun");
    DioNode of_a = find(app, hall, "A/Own"), of_b = find(app, hall, "B/Own");
    DioLightOptions light = dio_light_options();
    light.intensity = 7;
    dio_light_set_options(app, sun, &light, NULL);

    save_model("hall.glb",
               (Export){"0,1,2,3,4", .nodes = ENEMY("C") "," ENEMY("A") "," SUN "," GATE(
                                         20) ",{'name':'Floor','mesh':0}"});
    reload(app, "hall.glb");
    assert_string_equal(made, "ABC");
    assert_true(dio_node_is_valid(app, of_a) && !dio_node_is_valid(app, of_b));
    assert_int_equal(hit_at(app, 0, 0).id, find(app, hall, "Floor").id);
    assert_true(dio_light_get_options(app, sun, &light, NULL) && light.intensity == 7);
    assert_int_equal(app->scene.lights.count, 2);

    DioNode player = dio_node_create(app, "", NULL);
    DioBodyOptions moving = dio_body_options();
    moving.type = DIO_BODY_MOVING;
    dio_body_attach_sphere_3d(app, player, (DioVec3){0}, 0.5f, &moving, NULL);
    for (int x = 50; x >= 20; x -= 10) {
        assert_int_equal(dio_level_current(app).id, hall.id);
        dio_node_set_position(app, player, (DioVec3){(float)x, 0, 0});
        for (int step = 0; step < 3; step++) dio_app_step(app, 0.1f);
    }
    while (dio_level_is_changing(app)) dio_app_step(app, 0.1f);
    assert_string_equal(dio_level_name(app), "end.glb");
}

enum { RANDOM_NODES = 9 };

static int pick(DioRandom *random, int count) {
    return (int)dio_random_float(random, 0, (float)count - 0.01f);
}

// Few names, so that paths recur; any node may have a mesh or a light.
static void save_random_tree(DioRandom *random) {
    char children[RANDOM_NODES + 1][64] = {""}, nodes[2048] = "";
    for (int i = 0; i < RANDOM_NODES; i++) {
        char *list = children[pick(random, i + 1)];
        text_format(list + strlen(list), 8, "%s%d", list[0] ? "," : "", i);
    }
    static const char *const kinds[] = {"", ",'mesh':0", ",'mesh':0",
                                        ",'extensions':{'KHR_lights_punctual':{'light':0}}"};
    for (int i = 0; i < RANDOM_NODES; i++) {
        text_format(nodes + strlen(nodes), 200, "%s{'name':'%c','children':[%s]%s}", i ? "," : "",
                    'a' + pick(random, 2), children[i + 1], kinds[pick(random, 4)]);
    }
    save_model("tree.glb", (Export){children[0], nodes, "Move", .distance = 1,
                                    .driven = pick(random, RANDOM_NODES)});
}

static uint32_t list_nodes(DioApp *app, DioNode *nodes, uint32_t capacity) {
    const NodeTree *tree = &app->scene.tree;
    uint32_t count = 0;
    for (uint32_t at = WORLD_SLOT; at != NO_INDEX; at = tree_next(tree, at, WORLD_SLOT)) {
        assert_true(count < capacity);
        nodes[count++] = tree_node(tree, at);
    }
    return count;
}

WORLD_TEST(random_exports_and_edits_lose_none_of_the_games_nodes) {
    DioRandom random = dio_random_seed(1, 0);
    NodeTree *tree = &app->scene.tree;
    for (int game = 0; game < 20; game++) {
        dio_node_destroy(app, dio_app_world(app));
        save_random_tree(&random);
        DioNode model = dio_model_load(app, "tree.glb", NULL, NULL), own[8], all[128];
        dio_clip_play(app, model, "Move", NULL, NULL);
        dio_body_attach_meshes_3d(app, model, DIO_SOLID_ALL, NULL, NULL);
        for (int round = 0; round < 8; round++) {
            int count = (int)list_nodes(app, all, 128);
            DioNode a = all[1 + pick(&random, count - 1)], b = all[pick(&random, count)];
            if (a.id != model.id) dio_node_set_parent(app, a, b, &(DioError){0});
            own[round] = add_child(app, all[pick(&random, count)], (DioVec3){0});
            dio_app_step(app, 0.1f);
            save_random_tree(&random);
            reload(app, "tree.glb");
            for (int i = 0; i <= round; i++) assert_true(dio_node_is_valid(app, own[i]));
            assert_int_equal(list_nodes(app, all, 128),
                             tree->handles.stamps.count - tree->handles.free_slots.count);
            assert_int_equal(app->scene.model_count, 1);
            assert_int_equal(list_nodes(app, all, 128) - (app->scene.lights.count > 0),
                             1 + 1 + RANDOM_NODES + round + 1);
            hit_at(app, 0, 0);
        }
    }
}

static const uint8_t *pixel_at(World *world, int x, int y) {
    world_draw(world);
    return world->pixels[y][x];
}

#define GROUND(cells)                                                                              \
    "<layer id='1' name='ground' width='4' height='4'><data encoding='csv'>" cells                 \
    ",0,0,0,0,0,0,0,0,0,0,0,0</data></layer>"
#define THINGS(objects) "<objectgroup id='2' name='things'>" objects "</objectgroup>"
#define THING(id, name, x) "<object id='" #id "' name='" name "' type='Enemy' x='" #x "' y='40'/>"
#define ROCK(width)                                                                                \
    "<objectgroup id='3' name='collision'><object id='9' x='0' y='100' width='" #width             \
    "' height='8'/></objectgroup>"
#define LAMP(x)                                                                                    \
    "<object id='8' name='lamp' type='Light2d' x='" #x "' y='500' width='8' height='8'/>"

WORLD_TEST(a_map_keeps_its_nodes_and_what_the_game_made_of_it) {
    for (int flatten = 0; flatten < 2; flatten++) {
        dio_node_destroy(app, dio_app_world(app));
        char made[16] = "";
        dio_factory_set(app, "Enemy", make_enemy, made, NULL, NULL);
        SAVE_IMAGE("tiles.png", 0xFF0000, 0x00FF00, 0x0000FF);
        save_map("cave.tmx", GROUND("1,1,0,0") THINGS(THING(1, "a", 0) THING(2, "b", 8) THING(
                                 3, "c", 16) THING(4, "d", 24) LAMP(0)) ROCK(10));
        DioLevelOptions options = dio_level_options();
        options.flatten = flatten;
        DioNode cave = dio_level_load(app, "cave.tmx", &options, NULL);
        DioNode ground = find(app, cave, "ground"), a = find(app, cave, "a");
        DioNode of_b = find(app, find(app, cave, "b"), "Own"), c = find(app, cave, "c");
        DioNode hero = add_child(app, find(app, cave, "things"), (DioVec3){0});
        DioNode light = find(app, cave, "Light");
        dio_node_set_position_2d(app, c, (DioVec2){5, 5});
        dio_node_destroy(app, find(app, cave, "d"));
        dio_map_set_tile(app, ground, (DioCell){1, 0}, (DioTile){.id = 3}, NULL);
        DioHit2d hit;
        assert_int_equal(dio_query_point_2d(app, (DioVec2){25, 104}, NULL, &hit, 1), 0);

        for (int times = 0; times < 2; times++) {
            save_map("cave.tmx", GROUND("2,2,2,0") THINGS(THING(5, "e", 0) THING(1, "renamed", 30)
                                                              THING(3, "c", 20) THING(4, "d", 24)
                                                                  LAMP(64)) ROCK(30));
            reload(app, "cave.tmx");
        }
        assert_string_equal(made, "abcde");
        assert_int_equal(dio_level_current(app).id, cave.id);
        assert_int_equal(find(app, cave, "renamed").id, a.id);
        assert_int_equal(dio_map_object(app, a)->layer.id, dio_node_parent(app, hero).id);
        assert_vec3_near(dio_node_position(app, a), 30, 40, 0, 0);
        assert_vec3_near(dio_node_position(app, c), 5, 5, 0, 0);
        assert_vec3_near(dio_node_world_position(app, light), 68, 504, 0, 0);
        assert_int_equal(app->scene.lights_2d.count, 1);
        assert_true(dio_node_find(app, a, "Own").id != 0 && !dio_node_is_valid(app, of_b));
        assert_int_equal(dio_node_find(app, cave, "d").id, 0);
        assert_int_equal(dio_query_point_2d(app, (DioVec2){25, 104}, NULL, &hit, 1), 1);
        assert_linear(pixel_at(world, 8, 8), 0, 1, 0);
        assert_linear(pixel_at(world, 24, 8), 0, 0, 1);
        assert_linear(pixel_at(world, 40, 8), 0, 1, 0);
    }
}

#define FRAME(name, x) "'" name "':{'frame':{'x':" #x ",'y':0,'w':16,'h':16},'duration':1000}"
#define ATLAS(frames, from, to)                                                                    \
    "{'frames':{" frames                                                                           \
    "},'meta':{'image':'sheet.png','frameTags':[{'name':'blink','from':" #from ",'to':" #to "}]}}"

WORLD_TEST(sprites_keep_their_frame_and_clip_by_name_and_triangles_their_uvs) {
    dio_node_destroy(app, world->camera);
    SAVE_IMAGE("sheet.png", 0xFF0000, 0x00FF00);
    save_text("sheet.json", ATLAS(FRAME("open", 0) "," FRAME("shut", 16), 0, 1));
    DioNode still = dio_sprite_load(app, "sheet.json", NULL, NULL);
    DioNode playing = dio_sprite_load(app, "sheet.json", NULL, NULL);
    dio_node_set_position_2d(app, still, (DioVec2){16, 16});
    dio_node_set_position_2d(app, playing, (DioVec2){48, 16});
    dio_sprite_set_frame(app, still, "open", NULL);
    dio_clip_play(app, playing, "blink", NULL, NULL);
    dio_app_step(app, 1.5f);
    DioColor white = {1, 1, 1, 1};
    DioTriangleVertex corners[] = {
        {{0, 40}, {0.9f, 0}, white}, {{60, 40}, {0.9f, 0}, white}, {{0, 64}, {0.9f, 1}, white}};
    DioAsset image = dio_asset_load(dio_app_assets(app), "sheet.png", NULL, NULL);
    dio_triangles_create(app, &(DioTriangleBatch){corners, .vertex_count = 3, .image = image}, 1,
                         NULL);
    assert_linear(pixel_at(world, 4, 44), 0, 1, 0);

    SAVE_IMAGE("sheet.png", 0xFFFFFF, 0x0000FF, 0xFFFF00);
    save_text("sheet.json",
              ATLAS(FRAME("new", 0) "," FRAME("open", 16) "," FRAME("shut", 32), 1, 2));
    reload(app, "sheet.json");
    reload(app, "sheet.png");
    assert_linear(pixel_at(world, 16, 16), 0, 0, 1);
    assert_linear(pixel_at(world, 48, 16), 1, 1, 0);
    assert_linear(pixel_at(world, 4, 44), 1, 1, 0);
    assert_near(dio_clip_time(app, playing), 1.5, 1e-6);
}

WORLD_TEST(a_made_mesh_follows_its_texture) {
    SAVE_IMAGE("skin.png", 0xFF0000);
    DioMeshOptions options = dio_mesh_options();
    options.unlit = true;
    options.texture = dio_asset_load(dio_app_assets(app), "skin.png", NULL, NULL);
    DioAsset box = dio_mesh_create_box(dio_app_assets(app), (DioVec3){1, 1, 1}, &options, NULL);
    dio_model_spawn(app, box, NULL, NULL);
    for (int blue = 0; blue < 2; blue++) {
        SAVE_IMAGE("skin.png", blue ? 0x0000FF : 0x00FF00);
        reload(app, "skin.png");
        assert_linear(pixel_at(world, 32, 32), 0, !blue, blue);
    }
}

WORLD_TEST(a_camera_in_use_follows_its_file_and_may_go) {
    static const char file[] =
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'name':'Eye',"
        "'translation':[0,0,10]%s}],'cameras':[{'type':'orthographic','orthographic':"
        "{'xmag':%d,'ymag':%d,'znear':1,'zfar':20}}]}";
    world_spawn(world, square_file(1, UNLIT));
    save_text("eye.gltf", file, ",'camera':0", 4, 4);
    DioNode eye = find(app, dio_model_load(app, "eye.gltf", NULL, NULL), "Eye");
    assert_true(dio_camera_use(app, eye, NULL));
    assert_grey(pixel_at(world, 32, 52), 0);
    save_text("eye.gltf", file, ",'camera':0", 1, 1);
    reload(app, "eye.gltf");
    assert_grey(pixel_at(world, 32, 52), 1);
    save_text("eye.gltf", file, "", 1, 1);
    reload(app, "eye.gltf");
    assert_grey(pixel_at(world, 32, 32), 1);
}

WORLD_TEST(a_shader_keeps_its_values_and_one_that_fails_leaves_the_old) {
    DioNode square = world_spawn(world, square_file(1, UNLIT));
    SAVE_IMAGE("skin.png", 0xFFFFFF);
    save_text("paint.glsl", "uniform float red; uniform sampler2D skin;\n"
                            "void surface(inout Surface s) { s.color = vec3(red, 0, 0); }");
    DioMaterial paint = dio_material_load(app, "paint.glsl", NULL, NULL);
    dio_material_set_float(app, paint, "red", 0.5f, NULL);
    DioAsset skin = dio_asset_load(dio_app_assets(app), "skin.png", NULL, NULL);
    dio_material_set_texture(app, paint, "skin", skin, NULL);
    dio_node_set_material(app, square, paint, NULL);
    save_text("paint.glsl", "uniform sampler2D other, skin; uniform vec2 more; uniform float red;\n"
                            "void surface(inout Surface s) {\n"
                            "s.color = red * texture(skin, vec2(0.5)).rgb + more.xyy; }");
    reload(app, "paint.glsl");
    assert_grey(pixel_at(world, 32, 32), 0.5);
    SAVE_IMAGE("skin.png", 0x0000FF);
    reload(app, "skin.png");
    assert_linear(pixel_at(world, 32, 32), 0, 0, 0.5);
    save_text("paint.glsl", "\nvoid surface(inout Surface s) { s.color = nonsense; }");
    reload(app, "paint.glsl");
    assert_contains(world->log, "paint.glsl:2:");
    assert_linear(pixel_at(world, 32, 32), 0, 0, 0.5);
}

WORLD_TEST(a_destroyed_materials_reach_no_longer_widens_culling) {
    dio_node_set_position(app, world_spawn(world, square_file(1, UNLIT)), (DioVec3){50, 0, 0});
    DioMaterialOptions options = dio_material_options();
    const char *source = "void vertex(inout Vertex v) {}";
    options.reach = 100;
    DioMaterial wide = dio_material_create(app, "wide", source, &options, NULL);
    options.reach = 1;
    dio_material_create(app, "narrow", source, &options, NULL);
    assert_int_equal(world_draw(world)->culled, 0);
    dio_material_destroy(app, wide);
    assert_int_equal(world_draw(world)->culled, 1);
}
int main(void) {
    const struct CMUnitTest tests[] = {
        reload_test(a_model_keeps_its_handles_place_clip_and_style),
        reload_test(what_the_game_did_to_a_node_wins_and_the_file_decides_the_rest),
        reload_test(a_skin_keeps_its_pose_and_what_is_attached_to_a_joint),
        reload_test(lent_clips_follow_both_files),
        reload_test(a_held_morph_weight_goes_by_its_name),
        reload_test(solids_and_sets_take_the_new_meshes_and_a_fitted_model_stays_fitted),
        reload_test(a_level_gets_its_triggers_and_solids_again_and_factories_run_for_new_nodes),
        reload_test(random_exports_and_edits_lose_none_of_the_games_nodes),
        reload_test(a_map_keeps_its_nodes_and_what_the_game_made_of_it),
        reload_test(sprites_keep_their_frame_and_clip_by_name_and_triangles_their_uvs),
        reload_test(a_made_mesh_follows_its_texture),
        reload_test(a_camera_in_use_follows_its_file_and_may_go),
        reload_test(a_shader_keeps_its_values_and_one_that_fails_leaves_the_old),
        reload_test(a_destroyed_materials_reach_no_longer_widens_culling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
