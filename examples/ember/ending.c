// The win screen and the lose screen, which add up the score and save the best.
#include "screens.h"

#include "menu.h"
#include "sounds.h"
#include "widgets.h"

#include <math.h>
#include <stdio.h>

enum { POINTS_A_HEART = 250, POINTS_A_SECOND = 50 };

static DioNode card;

static void play_again(DioApp *app) { dio_stage_change(app, STAGE_PLAY, NULL, NULL, NULL); }
static void go_to_title(DioApp *app) { dio_stage_change(app, STAGE_TITLE, NULL, NULL, NULL); }

// Each row fades in after the one above it.
static void add_row(DioApp *app, int32_t index, const char *name, int32_t points, DioColor color) {
    DioNode row = dio_node_create(app, name, NULL);
    dio_node_place_2d(app, row, card, (DioVec2){0, -60 + 22 * (float)index}, NULL);
    char number[16];
    snprintf(number, sizeof number, "%d", points);
    label_align(app, label_create(app, name, LARGE, color, row, (DioVec2){-86, 0}), 0);
    label_align(app, label_create(app, number, LARGE, color, row, (DioVec2){86, 0}), 1);

    DioTweenOptions in_turn = dio_tween_options();
    in_turn.delay = 0.2f * (float)(index + 1);
    dio_node_set_opacity(app, row, 0);
    dio_tween_opacity(app, row, 1, 0.2f, &in_turn, NULL);
}

// It comes late, so that a button that is still being hammered chooses nothing.
static void add_menu(DioApp *app, DioTimer timer, void *user) {
    (void)timer, (void)user;
    static const MenuItem items[] = {{"Play again", play_again}, {"Title", go_to_title}};
    menu_create(app, items, COUNT(items), card, (DioVec2){0, 70});
}

void ending_enter(DioApp *app, void *argument, void *user) {
    (void)argument;
    Ember *game = user;
    bool has_won = game->outcome == OUTCOME_WON;
    const char *heading = has_won        ? "The beacon burns!"
                          : game->hearts ? "The sun has set"
                                         : "Your lantern is out";
    card = card_create(app, heading, (DioVec2){220, 240}, (DioVec2){-190, 12}); // clear of the hero
    dio_node_set_runs_when_paused(app, dio_level_current(app), true); // it goes on behind the card
    play_sound(app, has_won ? "win" : "lose", 1);

    int32_t hearts = has_won ? game->hearts * POINTS_A_HEART : 0;
    int32_t daylight = has_won ? (int32_t)ceilf(game->daylight) * POINTS_A_SECOND : 0;
    add_row(app, 0, "Gathered", game->score, MIST);
    add_row(app, 1, "Hearts", hearts, MIST);
    add_row(app, 2, "Daylight", daylight, MIST);
    game->score += hearts + daylight;
    add_row(app, 3, "Score", game->score, CREAM);

    int32_t best = (int32_t)dio_save_get_int(app, BEST_SCORE, NULL);
    if (game->score > best) {
        dio_save_set_int(app, BEST_SCORE, game->score, NULL);
        add_row(app, 4, "New best!", game->score, GOLD);
    } else {
        add_row(app, 4, "Best", best, GOLD);
    }
    dio_timer_after(app, 1.2f, add_menu, NULL, NULL, NULL);
}
