#include "hud.h"

#include "figure.h"
#include "sounds.h"
#include "widgets.h"

#include <math.h>
#include <stdio.h>

enum { BAR_WIDTH = 150, HURRY_SECONDS = 10 };

static struct {
    Ember shown;
    DioNode hearts[MOST_HEARTS], key, score;
    DioNode island, birds, bar, seconds;
    DioNode line, award;
    int32_t awarded;
} hud;

// A figure, twice its size, under a node at its middle that can be pulsed.
static DioNode icon_create(DioApp *app, const char *clip, DioNode parent, DioVec2 at) {
    DioNode icon = dio_node_place_2d(app, dio_node_create(app, clip, NULL), parent, at, NULL);
    dio_node_set_scale_2d(app, figure_create(app, clip, icon, (DioVec2){0, 8}), (DioVec2){2, 2});
    return icon;
}

static void show_number(DioApp *app, DioNode label, int32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    dio_text_set_string(app, label, text, NULL);
}

static void show_island(DioApp *app, const Ember *game) {
    char birds[32];
    snprintf(birds, sizeof birds, "%d/%d", game->birds, BIRDS_TO_WIN);
    dio_text_set_string(app, hud.birds, birds, NULL);
    if (game->birds != hud.shown.birds) pulse(app, hud.birds);

    float share = fmaxf(game->daylight, 0) / SECONDS_OF_DAYLIGHT;
    dio_shape_set_rect(app, hud.bar, (DioRect){2, 17, BAR_WIDTH * share, 6}, NULL);
    int32_t seconds = (int32_t)ceilf(game->daylight);
    show_number(app, hud.seconds, seconds);
    if (seconds <= HURRY_SECONDS && seconds != (int32_t)ceilf(hud.shown.daylight)) {
        play_sound(app, "tick", 1);
        dio_node_set_tint(app, hud.seconds, dio_color_from_hex(0xFF6050));
        pulse(app, hud.seconds);
    }
}

static void update(DioApp *app, DioNode node, float seconds, void *user) {
    (void)node, (void)seconds;
    const Ember *game = user;
    for (int32_t i = 0; i < MOST_HEARTS; i++) {
        if ((i < game->hearts) == (i < hud.shown.hearts)) continue;
        DioNode figure = dio_node_first_child(app, hud.hearts[i]);
        dio_clip_play(app, figure, i < game->hearts ? "heart" : "heart lost", NULL, NULL);
        pulse(app, hud.hearts[i]);
    }
    show_number(app, hud.score, game->score);
    if (game->score != hud.shown.score) pulse(app, hud.score);
    dio_node_set_visible(app, hud.key, game->has_key);
    if (game->has_key != hud.shown.has_key) pulse(app, hud.key);
    dio_node_set_visible(app, hud.island, game->place == PLACE_ISLAND);
    if (game->place == PLACE_ISLAND) show_island(app, game);
    hud.shown = *game;
}

static void add_island_goal(DioApp *app, DioNode page) {
    hud.island = dio_node_create(app, "Goal", NULL);
    dio_node_place_2d(app, hud.island, page, (DioVec2){300, 0}, NULL);
    icon_create(app, "bird", hud.island, (DioVec2){-104, 20});
    hud.birds = label_create(app, "", LARGE, CREAM, hud.island, (DioVec2){-56, 21});
    box_create(app, (DioRect){0, 15, BAR_WIDTH + 4, 10}, NIGHT, NIGHT, hud.island);
    hud.bar = box_create(app, (DioRect){0}, dio_color_from_hex(0xF89038), GOLD, hud.island);
    hud.seconds = label_create(app, "", LARGE, CREAM, hud.island, (DioVec2){BAR_WIDTH + 22, 21});
}

// None of it is under the level, so it stays when that changes.
void hud_create(DioApp *app, Ember *game) {
    hud.shown = *game;
    DioNode page = page_create(app, DIO_ANCHOR_TOP_LEFT);
    panel_create(app, (DioRect){7, 7, 22 * MOST_HEARTS + 6, 26}, page);
    for (int32_t i = 0; i < MOST_HEARTS; i++)
        hud.hearts[i] = icon_create(app, "heart", page, (DioVec2){22 + 22 * (float)i, 20});
    hud.key = icon_create(app, "key", page, (DioVec2){34 + 22 * MOST_HEARTS, 19});
    panel_create(app, (DioRect){SCREEN_WIDTH - 77, 7, 70, 26}, page);
    hud.score = label_create(app, "", LARGE, GOLD, page, (DioVec2){SCREEN_WIDTH - 13, 21});
    label_align(app, hud.score, 1);
    add_island_goal(app, page);
    dio_node_on_update(app, page, update, game, NULL);
    dio_node_set_runs_when_paused(app, page, true); // to show the ending's points too
    update(app, page, 0, game);
}

static void fade_away(DioApp *app, DioNode node, float delay) {
    DioTweenOptions fade = dio_tween_options();
    fade.delay = delay;
    fade.destroy_when_done = true;
    dio_tween_opacity(app, node, 0, 0.3f, &fade, NULL);
}

void hud_say(DioApp *app, const char *line) {
    dio_node_destroy(app, hud.line);
    hud.line = page_create(app, DIO_ANCHOR_BOTTOM);
    DioNode label = label_create(app, line, SMALL, CREAM, hud.line, (DioVec2){0, 1});
    float width = dio_node_rect(app, label).width + 20;
    DioNode box = box_create(app, (DioRect){-width / 2, -11, width, 22}, NIGHT, MIST, hud.line);
    dio_node_set_z_order(app, box, -1);

    DioTweenOptions rise = dio_tween_options();
    rise.easing = DIO_EASE_BACK_OUT;
    dio_tween_position_2d(app, hud.line, (DioVec2){0, -24}, 0.3f, &rise, NULL);
    fade_away(app, hud.line, 4.5f);
}

void hud_award(DioApp *app, Ember *game, int32_t points, DioVec3 place) {
    game->score += points;
    DioVec2 at;
    if (!dio_screen_from_world(app, place, &at)) return;

    // Points that come close together add up in one number.
    bool is_fresh = dio_node_is_valid(app, hud.award) && dio_node_opacity(app, hud.award) == 1;
    hud.awarded = points + (is_fresh ? hud.awarded : 0);
    if (is_fresh) dio_node_destroy(app, hud.award);

    char text[16];
    snprintf(text, sizeof text, "+%d", hud.awarded);
    hud.award = page_create(app, DIO_ANCHOR_TOP_LEFT);
    LabelSize size = hud.awarded < 100 ? SMALL : LARGE;
    DioNode label = label_create(app, text, size, GOLD, hud.award, (DioVec2){at.x, at.y - 20});

    DioTweenOptions rise = dio_tween_options();
    rise.easing = DIO_EASE_CUBIC_OUT;
    dio_tween_position_2d(app, label, (DioVec2){at.x, at.y - 48}, 0.7f, &rise, NULL);
    fade_away(app, hud.award, 0.5f);
}
