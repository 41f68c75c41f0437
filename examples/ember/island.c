#include "island.h"

void island_enter(DioApp *app, Ember *game) {
    (void)app;
    (void)game;
}
