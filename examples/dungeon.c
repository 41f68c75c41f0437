// A dungeon whose darkness, torches and shadows are all set up in Tiled. This adds the lights that
// move, and a minimap. The arrow keys walk. Given a path, it writes a PNG and opens no window.
#include <diorama/diorama.h>

#include <math.h>

enum { HERO = 0, SKELETON = 4, FLAME = 8, WISP = 12 }; // first frames in figures.png

static DioNode add_figure(DioApp *app, DioNode parent, DioVec2 at, int32_t first) {
    DioSpriteOptions look = dio_sprite_options();
    look.frame_width = 16;
    look.frame_height = 32;
    look.frame_index = first;
    look.anchor_y = 1;
    look.normal_map = "art/dungeon/figures_normals.png";
    look.self_lit = first >= FLAME;
    DioNode figure = dio_sprite_load(app, "art/dungeon/figures.png", &look, NULL);
    dio_node_place_2d(app, figure, parent, at, NULL);
    if (first == WISP) return figure;
    const int32_t frames[] = {first, first + 1, first + 2, first + 3};
    dio_sprite_add_clip(app, figure, "move", frames, 4, 0.13f, NULL);
    dio_clip_play(app, figure, "move", NULL, NULL);
    return figure;
}

// A wide light that shades and casts shadows, and a small one that glows.
static void add_lights(DioApp *app, DioNode holder, uint32_t rgb, float radius) {
    DioLightOptions2d glow = dio_light_options_2d();
    glow.color = dio_color_from_hex(rgb);
    glow.softness = 1;
    glow.flicker = 0.15f;
    DioLightOptions2d wide = glow;
    glow.radius_x = 16;
    glow.intensity = 0.25f;
    wide.radius_x = radius;
    wide.intensity = 1.6f;
    wide.height = radius / 4;
    wide.illumination_only = wide.cast_shadows = true;
    dio_node_set_parent(app, dio_light_create_2d(app, &wide, NULL), holder, NULL);
    dio_node_set_parent(app, dio_light_create_2d(app, &glow, NULL), holder, NULL);
}

static void face(DioApp *app, DioNode figure, float towards) {
    if (towards != 0) dio_node_set_scale_2d(app, figure, (DioVec2){copysignf(1, towards), 1});
}

static void walk(DioApp *app, DioNode hero, float seconds, void *user) {
    (void)user;
    DioVec2 stick = dio_action_vector_2d(app, "walk");
    DioMoveOptions2d options = dio_move_options_2d();
    options.top_down = true;
    dio_body_move_2d(app, hero, dio_vec2_scale(stick, 70), seconds, &options, NULL, NULL);
    face(app, hero, stick.x);
    if (stick.x == 0 && stick.y == 0) dio_clip_seek(app, hero, 0);
}

static void make_hero(DioApp *app, const DioMapObject *start, void *camera) {
    DioNode hero = add_figure(app, start->layer, dio_node_position_2d(app, start->node), HERO);
    add_lights(app, add_figure(app, hero, (DioVec2){5, -14}, FLAME), 0xF0A050, 190);
    dio_body_attach_circle_2d(app, hero, (DioVec2){0, -4}, 6, NULL, NULL);
    dio_node_on_update(app, hero, walk, NULL, NULL);
    dio_camera_follow(app, *(DioNode *)camera, hero, NULL, NULL);
}

// To and fro along the object's line.
static void patrol(DioApp *app, DioNode guard, float seconds, void *path) {
    (void)seconds;
    const DioMapObject *line = path;
    DioVec2 from = dio_node_position_2d(app, line->node), way = line->points[1];
    float phase = (float)dio_app_time(app) * 60 / hypotf(way.x, way.y), far = (1 - cosf(phase)) / 2;
    dio_node_set_position_2d(app, guard, (DioVec2){from.x + way.x * far, from.y + way.y * far});
    face(app, guard, way.x * sinf(phase));
}

static void make_guard(DioApp *app, const DioMapObject *line, void *user) {
    (void)user;
    DioNode guard = add_figure(app, line->layer, dio_node_position_2d(app, line->node), SKELETON);
    add_lights(app, add_figure(app, guard, (DioVec2){5, -14}, FLAME), 0xFF8438, 120);
    dio_node_on_update(app, guard, patrol, (void *)dio_map_object(app, line->node), NULL);
}

// Its light runs over the sword's edges, which makes them glint.
static void circle(DioApp *app, DioNode wisp, float seconds, void *user) {
    (void)seconds;
    (void)user;
    float angle = 1.3f * (float)dio_app_time(app);
    dio_node_set_position_2d(app, wisp, (DioVec2){15 * cosf(angle), 7 * sinf(angle) - 14});
}

static void make_wisp(DioApp *app, const DioMapObject *sword, void *user) {
    (void)user;
    DioNode wisp = add_figure(app, sword->node, (DioVec2){0, 0}, WISP);
    add_lights(app, wisp, 0x4078C0, 70);
    dio_node_on_update(app, wisp, circle, NULL, NULL);
}

static void add_hud(DioApp *app, DioRect bounds) {
    DioCameraOptions minimap = dio_camera_options();
    minimap.darkness = false;
    minimap.viewport_x = 392 / 480.0f;
    minimap.viewport_y = 214 / 270.0f;
    minimap.viewport_width = 80 / 480.0f;
    minimap.viewport_height = 48 / 270.0f;
    DioBounds all = {{0, 0, 0}, {bounds.width, bounds.height, 0}};
    dio_camera_frame(app, dio_camera_create_2d(app, &minimap, NULL), all, (DioVec3){0}, NULL);

    DioShapeOptions brass = dio_shape_options();
    brass.color.a = 0;
    brass.outline_color = dio_color_from_hex(0xB89860);
    brass.outline_width = 1;
    DioNode frame = dio_shape_create_rect(app, (DioRect){391, 213, 82, 50}, &brass, NULL);
    dio_node_set_floating(app, frame, DIO_ANCHOR_TOP_LEFT);

    DioTextOptions style = dio_text_options();
    style.size = 9;
    style.color = dio_color_from_hex(0xF0DCB0);
    DioNode line = dio_text_create(app, "Arrow keys: walk", &style, NULL);
    dio_node_set_floating(app, line, DIO_ANCHOR_TOP_LEFT);
    dio_node_set_position_2d(app, line, (DioVec2){8, 5});
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    options.width = 960;
    options.height = 540;
    options.screen_width = 480;
    options.screen_height = 270;
    options.filter = DIO_FILTER_NEAREST;
    DioApp *app = dio_app_create("Dungeon", &options, NULL);
    if (!app) return 1;
    dio_action_bind(app, "walk", "WASD, Arrows, Pad Left Stick", NULL);

    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    dio_factory_set(app, "hero", make_hero, &camera, NULL, NULL);
    dio_factory_set(app, "patrol", make_guard, NULL, NULL, NULL);
    dio_factory_set(app, "sword", make_wisp, NULL, NULL, NULL);
    DioNode level = dio_level_load(app, "art/dungeon/dungeon.tmx", NULL, NULL);
    add_hud(app, dio_map_bounds(app, level));

    bool worked = level.id != 0;
    if (worked && options.headless) {
        worked = dio_app_step(app, 2.6f) && dio_app_screenshot(app, argv[1], NULL);
    } else if (worked) {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return worked ? 0 : 1;
}
