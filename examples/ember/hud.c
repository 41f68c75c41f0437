#include "hud.h"

void hud_create(DioApp *app, Ember *game) {
    (void)app;
    (void)game;
}

void hud_say(DioApp *app, const char *line) {
    (void)app;
    (void)line;
}

void hud_award(DioApp *app, Ember *game, int32_t points, DioVec3 place) {
    (void)app;
    (void)place;
    game->score += points;
}
