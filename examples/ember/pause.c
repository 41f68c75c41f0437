// The pause menu. Pushing it is all that it takes to hold the play.
#include "screens.h"

#include "menu.h"
#include "sounds.h"
#include "widgets.h"

static void resume(DioApp *app) { dio_stage_pop(app, NULL); }
static void restart(DioApp *app) { dio_stage_change(app, STAGE_PLAY, NULL, NULL, NULL); }
static void give_up(DioApp *app) { dio_stage_change(app, STAGE_TITLE, NULL, NULL, NULL); }

void pause_enter(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    dio_audio_set_volume(app, DIO_VOLUME_MUSIC, 0.3f);
    play_sound(app, "select", 0.75f);
    DioRect screen = {-4, -4, SCREEN_WIDTH + 8, SCREEN_HEIGHT + 8};
    DioNode veil = panel_create(app, screen, page_create(app, DIO_ANCHOR_TOP_LEFT));
    dio_node_set_opacity(app, veil, 0.5f);

    DioNode card = card_create(app, "Paused", (DioVec2){330, 236}, (DioVec2){0, 0});
    static const MenuItem items[] = {{"Resume", resume},
                                     {"Start again", restart},
                                     {"Full screen", switch_full_screen},
                                     {"Give up", give_up}};
    menu_create(app, items, COUNT(items), card, (DioVec2){0, -49});
    controls_create(app, card, (DioVec2){0, 69});
}

void pause_update(DioApp *app, float seconds, void *user) {
    (void)seconds, (void)user;
    if (dio_action_is_pressed(app, "pause")) resume(app);
}

void pause_exit(DioApp *app, void *user) {
    (void)user;
    dio_audio_set_volume(app, DIO_VOLUME_MUSIC, 1);
}
