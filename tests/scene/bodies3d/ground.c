#include "ground.h"

void soup_add(Soup *soup, DioVec3 a, DioVec3 b, DioVec3 c) {
    assert_true((size_t)soup->count < sizeof soup->corners / sizeof a);
    soup->corners[soup->count++] = a;
    soup->corners[soup->count++] = b;
    soup->corners[soup->count++] = c;
}

void soup_add_quad(Soup *soup, DioVec3 a, DioVec3 b, DioVec3 c, DioVec3 d) {
    soup_add(soup, a, b, c);
    soup_add(soup, a, c, d);
}

// `left` is the height of the top at the least X.
static void add_block(Soup *soup, DioBounds box, float left) {
    DioVec3 l = box.min, h = box.max;
    DioVec3 low[] = {{l.x, l.y, l.z}, {l.x, l.y, h.z}, {h.x, l.y, h.z}, {h.x, l.y, l.z}};
    DioVec3 top[] = {{l.x, left, l.z}, {l.x, left, h.z}, {h.x, h.y, h.z}, {h.x, h.y, l.z}};
    soup_add_quad(soup, top[0], top[1], top[2], top[3]);
    soup_add_quad(soup, low[3], low[2], low[1], low[0]);
    for (int i = 0; i < 4; i++)
        soup_add_quad(soup, low[i], low[(i + 1) % 4], top[(i + 1) % 4], top[i]);
}

void soup_add_box(Soup *soup, DioBounds box) { add_block(soup, box, box.max.y); }
void soup_add_ramp(Soup *soup, DioBounds box) { add_block(soup, box, box.min.y); }

DioAsset soup_asset(DioApp *app, const Soup *soup) {
    DioMeshArrays arrays = {.vertex_count = soup->count, .positions = soup->corners};
    DioAsset asset = dio_mesh_create(dio_app_assets(app), &arrays, NULL, NULL);
    assert_true(asset.id != 0);
    return asset;
}

DioNode add_soup(DioApp *app, const Soup *soup) {
    DioNode root = dio_model_spawn(app, soup_asset(app, soup), NULL, NULL);
    assert_int_equal(dio_body_attach_meshes_3d(app, root, DIO_SOLID_ALL, NULL, NULL), 1);
    return root;
}

DioNode add_box(DioApp *app, const char *name, DioBodyType type, DioBounds box) {
    DioNode node = dio_node_create(app, name, NULL);
    DioBodyOptions options = dio_body_options();
    options.type = type;
    assert_true(dio_body_attach_box_3d(app, node, box, &options, NULL));
    return node;
}

DioNode add_floor(DioApp *app) {
    return add_box(app, "floor", DIO_BODY_STATIC, BOX(-50, -1, -50, 50, 0, 50));
}

void shift(DioApp *app, DioNode node, DioVec3 by) {
    dio_node_set_position(app, node, vec3_add(dio_node_position(app, node), by));
}

Hero add_hero(DioApp *app, DioVec3 place) {
    Hero hero = {app, dio_node_create(app, "hero", NULL), .options = dio_move_options_3d()};
    dio_node_set_position(app, hero.node, place);
    assert_true(dio_body_attach_capsule_3d(app, hero.node, V3(0, HEIGHT / 2, 0), RADIUS, HEIGHT,
                                           NULL, NULL));
    return hero;
}

DioVec3 hero_place(const Hero *hero) { return dio_node_world_position(hero->app, hero->node); }

int hero_run(Hero *hero, float speed_x, float speed_z, int steps) {
    int aloft = 0;
    for (int i = 0; i < steps; i++) {
        DioVec3 velocity = {speed_x, hero->move.velocity.y - GRAVITY * STEP, speed_z};
        assert_true(dio_body_move_3d(hero->app, hero->node, velocity, STEP, &hero->options,
                                     &hero->move, NULL));
        aloft += !hero->move.on_floor;
    }
    return aloft;
}
