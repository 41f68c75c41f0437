#include "dungeon.h"

#include "hud.h"
#include "minimap.h"

void dungeon_load(DioApp *app, Ember *game) {
    dio_factory_set(app, "fox", make_fox, game, NULL, NULL);
    dio_factory_set(app, "skeleton", make_skeleton, game, NULL, NULL);
    dio_factory_set(app, "bones", make_bones, game, NULL, NULL);
    dio_factory_set(app, "spikes", make_spikes, game, NULL, NULL);
    dio_factory_set(app, "coin", make_coin, game, NULL, NULL);
    dio_factory_set(app, "heart", make_heart, game, NULL, NULL);
    dio_factory_set(app, "key", make_key, game, NULL, NULL);
    dio_factory_set(app, "pot", make_pot, game, NULL, NULL);
    dio_factory_set(app, "gate", make_gate, game, NULL, NULL);
    dio_level_load(app, "dungeon/dungeon.tmx", NULL, NULL);
}

void dungeon_enter(DioApp *app, DioNode level) {
    DioNode camera = dio_app_camera(app);
    dio_camera_set_zoom(app, camera, 2, NULL);
    DioFollowOptions follow = dio_follow_options();
    follow.offset.y = -16;
    follow.damping = 7;
    dio_camera_follow(app, camera, dio_node_find(app, level, "Fox"), &follow, NULL);
    minimap_create(app, level);
    hud_say(app, "Find the key. Swing your lantern with X, and dash with Space or Pad A.");
}

void add_body(DioApp *app, DioNode node, DioBodyType type, float radius, uint32_t layers,
              uint32_t mask) {
    DioBodyOptions options = dio_body_options();
    options.type = type;
    options.layers = layers;
    options.mask = mask;
    dio_body_attach_circle_2d(app, node, (DioVec2){0, -4}, radius, &options, NULL);
}

void walk(DioApp *app, DioNode node, DioVec2 velocity, float seconds) {
    DioMoveOptions2d options = dio_move_options_2d();
    options.top_down = true;
    dio_body_move_2d(app, node, velocity, seconds, &options, NULL, NULL);
}

DioVec2 way_between(const DioApp *app, DioNode from, DioNode to) {
    return dio_vec2_subtract(dio_node_world_position_2d(app, to),
                             dio_node_world_position_2d(app, from));
}
