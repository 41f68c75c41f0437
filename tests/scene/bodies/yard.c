#include "yard.h"

#include <stdio.h>
#include <string.h>

DioBodyOptions of_type(DioBodyType type) {
    DioBodyOptions options = dio_body_options();
    options.type = type;
    return options;
}

DioNode add_node(DioApp *app, const char *name, float x, float y) {
    DioNode node = dio_node_create(app, name, NULL);
    dio_node_set_position_2d(app, node, (DioVec2){x, y});
    return node;
}

DioNode add_box(DioApp *app, const char *name, DioBodyType type, DioRect box) {
    DioNode node = add_node(app, name, box.x, box.y);
    DioBodyOptions options = of_type(type);
    assert_true(
        dio_body_attach_box_2d(app, node, (DioRect){0, 0, box.width, box.height}, &options, NULL));
    return node;
}

DioNode add_wall(DioApp *app, DioRect box) { return add_box(app, "wall", DIO_BODY_STATIC, box); }

DioNode add_one_way(DioApp *app, DioRect box) {
    DioNode node = add_wall(app, box);
    DioBodyOptions options = of_type(DIO_BODY_STATIC);
    options.one_way = true;
    assert_true(dio_body_set_options_2d(app, node, &options, NULL));
    return node;
}

DioNode add_triangle(DioApp *app, DioVec2 a, DioVec2 b, DioVec2 c) {
    DioNode node = add_node(app, "ramp", 0, 0);
    DioBodyOptions options = of_type(DIO_BODY_STATIC);
    assert_true(dio_body_attach_polygon_2d(app, node, (DioVec2[]){a, b, c}, 3, &options, NULL));
    return node;
}

void set_layers(DioApp *app, DioNode node, uint32_t layers, uint32_t mask) {
    DioBodyOptions options = dio_body_options();
    assert_true(dio_body_get_options_2d(app, node, &options, NULL));
    options.layers = layers;
    options.mask = mask;
    assert_true(dio_body_set_options_2d(app, node, &options, NULL));
}

void shift(DioApp *app, DioNode node, float x, float y) {
    DioVec2 place = dio_node_position_2d(app, node);
    dio_node_set_position_2d(app, node, (DioVec2){place.x + x, place.y + y});
}

Hero add_hero(DioApp *app, Build build, float x, float y) {
    Hero hero = {app, add_node(app, "hero", x, y), .options = dio_move_options_2d()};
    DioRect box = build == BUILD_CIRCLE ? (DioRect){-6, -12, 12, 12} : (DioRect){-6, -20, 12, 20};
    assert_true((build == BUILD_BOX ? dio_body_attach_box_2d
                 : build == BUILD_CAPSULE
                     ? dio_body_attach_capsule_2d
                     : dio_body_attach_ellipse_2d)(app, hero.node, box, NULL, NULL));
    return hero;
}

DioVec2 hero_place(const Hero *hero) {
    DioVec3 place = dio_node_world_position(hero->app, hero->node);
    return (DioVec2){place.x, place.y};
}

DioMove2d hero_move(Hero *hero, float x, float y) {
    assert_true(dio_body_move_2d(hero->app, hero->node, (DioVec2){x, y}, 1, &hero->options,
                                 &hero->move, NULL));
    return hero->move;
}

DioMove2d hero_run(Hero *hero, float speed, int steps) {
    for (int i = 0; i < steps; i++) {
        DioVec2 velocity = {speed, hero->move.velocity.y + GRAVITY * STEP};
        assert_true(dio_body_move_2d(hero->app, hero->node, velocity, STEP, &hero->options,
                                     &hero->move, NULL));
    }
    return hero->move;
}

void write_diary(DioApp *app, const DioContact2d *contact, void *user) {
    Diary *diary = user;
    char cell[32] = "";
    if (contact->other.is_tile)
        snprintf(cell, sizeof cell, ":%d,%d", contact->other.cell.x, contact->other.cell.y);
    size_t length = strlen(diary->text);
    snprintf(diary->text + length, sizeof diary->text - length, "%c%s%s ",
             contact->began ? '+' : '-', dio_node_name(app, contact->other.node), cell);
    diary->last = *contact;
}
