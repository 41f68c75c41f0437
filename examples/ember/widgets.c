#include "widgets.h"

DioNode page_create(DioApp *app, DioAnchor anchor) {
    DioNode page = dio_node_create(app, "Page", NULL);
    dio_node_set_floating(app, page, anchor);
    return page;
}

DioNode label_create(DioApp *app, const char *string, LabelSize size, DioColor color,
                     DioNode parent, DioVec2 at) {
    DioTextOptions style = dio_text_options();
    style.font_name = "ember.ttf";
    style.size = (float)size;
    style.color = color;
    style.outline_width = 1;
    style.outline_color = NIGHT;
    style.anchor_x = style.anchor_y = 0.5f;
    return dio_node_place_2d(app, dio_text_create(app, string, &style, NULL), parent, at, NULL);
}

void label_align(DioApp *app, DioNode label, float side) {
    DioTextOptions style = dio_text_options();
    dio_text_get_options(app, label, &style, NULL);
    style.anchor_x = side;
    dio_text_set_options(app, label, &style, NULL);
}

DioNode box_create(DioApp *app, DioRect rect, DioColor fill, DioColor edge, DioNode parent) {
    DioShapeOptions look = dio_shape_options();
    look.color = fill;
    look.outline_color = edge;
    look.outline_width = 1;
    look.corner_radius = 3;
    DioNode box = dio_shape_create_rect(app, rect, &look, NULL);
    dio_node_set_parent(app, box, parent, NULL);
    return box;
}

DioNode panel_create(DioApp *app, DioRect rect, DioNode parent) {
    DioColor glass = NIGHT;
    glass.a = 0.85f;
    return box_create(app, rect, glass, dio_color_from_hex(0x8C5448), parent);
}

DioNode card_create(DioApp *app, const char *heading, DioVec2 size, DioVec2 at) {
    DioRect rect = {-size.x / 2, -size.y / 2, size.x, size.y};
    DioNode card = panel_create(app, rect, page_create(app, DIO_ANCHOR_CENTER));
    dio_node_set_position_2d(app, card, at);
    label_create(app, heading, LARGE, GOLD, card, (DioVec2){0, rect.y + 24});
    box_create(app, (DioRect){rect.x + 24, rect.y + 42, size.x - 48, 1}, GOLD, GOLD, card);

    DioTweenOptions pop = dio_tween_options();
    pop.easing = DIO_EASE_BACK_OUT;
    dio_node_set_scale_2d(app, card, (DioVec2){0.7f, 0.7f});
    dio_tween_scale_2d(app, card, (DioVec2){1, 1}, 0.25f, &pop, NULL);
    return card;
}

void controls_create(DioApp *app, DioNode parent, DioVec2 at) {
    static const char *const columns[][3] = {{"Move", "Arrows, WASD", "Stick"},
                                             {"Swing", "X, J", "Pad X"},
                                             {"Dash, jump", "Space", "Pad A"},
                                             {"Look", "Q E R F", "R stick"},
                                             {"Pause", "Esc", "Start"}};
    for (int32_t x = 0; x < COUNT(columns); x++) {
        for (int32_t y = 0; y < 3; y++) {
            DioVec2 place = {at.x + 58 * ((float)x - 1.9f), at.y + 12 * (float)y};
            label_create(app, columns[x][y], SMALL, y == 0 ? CREAM : MIST, parent, place);
        }
    }
}

void switch_full_screen(DioApp *app) {
    dio_screen_set_fullscreen(app, !dio_screen_is_fullscreen(app), NULL);
}

void pulse(DioApp *app, DioNode node) {
    DioTweenOptions settle = dio_tween_options();
    settle.easing = DIO_EASE_BACK_OUT;
    settle.runs_when_paused = true;
    dio_node_set_scale_2d(app, node, (DioVec2){1.5f, 1.5f});
    dio_tween_scale_2d(app, node, (DioVec2){1, 1}, 0.3f, &settle, NULL);
}
