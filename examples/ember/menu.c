#include "menu.h"

#include "sounds.h"
#include "widgets.h"

enum { MOST_ITEMS = 4, SPACING = 26 };

static struct {
    const MenuItem *items;
    int32_t count, current;
    DioNode labels[MOST_ITEMS], bar;
} menu;

static void move_to(DioApp *app, int32_t index) {
    menu.current = (index + menu.count) % menu.count;
    for (int32_t i = 0; i < menu.count; i++)
        dio_node_set_tint(app, menu.labels[i], i == menu.current ? CREAM : MIST);
    DioTweenOptions slide = dio_tween_options();
    slide.easing = DIO_EASE_BACK_OUT;
    DioVec2 place = dio_node_position_2d(app, menu.labels[menu.current]);
    dio_tween_position_2d(app, menu.bar, place, 0.18f, &slide, NULL);
}

static void choose(DioApp *app) {
    play_sound(app, "choose", 1);
    menu.items[menu.current].choose(app);
}

static void point_at(DioApp *app, const DioRegionEvent *event, void *label) {
    int32_t index = (int32_t)((DioNode *)label - menu.labels);
    bool is_click = event->type == DIO_REGION_CLICK && event->button == DIO_BUTTON_LEFT;
    if (dio_stage_is_changing(app) || (event->type != DIO_REGION_ENTER && !is_click)) return;
    if (index != menu.current) {
        play_sound(app, "select", 1);
        move_to(app, index);
    }
    if (is_click) choose(app);
}

static void update(DioApp *app, DioNode node, float seconds, void *user) {
    (void)node, (void)seconds, (void)user;
    if (dio_stage_is_changing(app)) return;
    int32_t step = dio_action_is_pressed(app, "down") - dio_action_is_pressed(app, "up");
    if (step != 0) {
        play_sound(app, "select", 1);
        move_to(app, menu.current + step);
    } else if (dio_action_is_pressed(app, "choose")) {
        choose(app);
    }
}

void menu_create(DioApp *app, const MenuItem *items, int32_t count, DioNode parent, DioVec2 at) {
    DioNode node = dio_node_place_2d(app, dio_node_create(app, "Menu", NULL), parent, at, NULL);
    menu.items = items;
    menu.count = count;
    menu.bar =
        box_create(app, (DioRect){-70, -12, 140, 24}, dio_color_from_hex(0xB84830), GOLD, node);
    DioRegionOptions row = dio_region_options();
    row.shape = DIO_REGION_BOX;
    row.size = (DioVec3){140, SPACING, 0};
    for (int32_t i = 0; i < count; i++) {
        DioVec2 place = {0, (float)(SPACING * i)};
        menu.labels[i] = label_create(app, items[i].label, LARGE, CREAM, node, place);
        dio_region_create(app, menu.labels[i], point_at, &menu.labels[i], &row, NULL);
    }
    move_to(app, 0);
    dio_node_on_update(app, node, update, NULL, NULL);
}
