// A title, a wrapped paragraph on a panel that fits it, and a counter in a corner.
// Give it the path of a font to use that instead of the built-in one.
#include <diorama/diorama.h>

#include <stdio.h>

static void count(DioApp *app, DioNode counter, float seconds, void *user) {
    float *score = user;
    *score += 25 * seconds;
    char string[32];
    snprintf(string, sizeof string, "Score %d", (int)*score);
    dio_text_set_string(app, counter, string, NULL);
}

int main(int argc, char **argv) {
    DioApp *app = dio_app_create("Text", NULL, NULL);
    if (!app) return 1;
    DioTextOptions plain = dio_text_options();
    plain.size = 24;
    if (argc > 1) plain.font_name = argv[1];

    DioTextOptions heading = plain;
    heading.size = 72;
    heading.color = dio_color_from_hex(0xFFD166);
    heading.outline_width = 4;
    heading.outline_color = dio_color_from_hex(0x7A2E0E);
    heading.anchor_x = 0.5f;
    DioNode title = dio_text_create(app, "The Way to Avalon", &heading, NULL);
    dio_node_set_floating(app, title, DIO_ANCHOR_TOP);
    dio_node_set_position_2d(app, title, (DioVec2){0, 90});

    DioTextOptions body = plain;
    body.width = 520;
    body.align = DIO_TEXT_JUSTIFY;
    body.anchor_x = body.anchor_y = 0.5f;
    DioNode story = dio_text_create(app,
                                    "The ferryman takes no coins, only well-told stories. Zoë "
                                    "has three, and the river is four stories wide.\n\n"
                                    "“Καλό ταξίδι,” he says, and pushes off.",
                                    &body, NULL);
    dio_node_set_floating(app, story, DIO_ANCHOR_CENTER);

    DioRect box = dio_node_rect(app, story);
    DioShapeOptions card = dio_shape_options();
    card.color = dio_color_from_hex(0x26415E);
    card.corner_radius = 16;
    DioRect padded = {box.x - 24, box.y - 24, box.width + 48, box.height + 48};
    DioNode panel = dio_shape_create_rect(app, padded, &card, NULL);
    dio_node_set_parent(app, panel, story, NULL);
    dio_node_set_z_order(app, panel, -1);

    plain.anchor_x = plain.anchor_y = 1;
    DioNode counter = dio_text_create(app, "", &plain, NULL);
    dio_node_set_floating(app, counter, DIO_ANCHOR_BOTTOM_RIGHT);
    dio_node_set_position_2d(app, counter, (DioVec2){-20, -20});
    float score = 0;
    dio_node_on_update(app, counter, count, &score, NULL);

    dio_app_run(app);
    dio_app_destroy(app);
}
