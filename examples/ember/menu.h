// A list to choose from, with the keyboard, a gamepad or the pointer. There is one at a time.
#ifndef MENU_H
#define MENU_H

#include "ember.h"

typedef struct MenuItem {
    const char *label;
    void (*choose)(DioApp *app);
} MenuItem;

// `items` must last as long as the menu, which ends with its stage.
void menu_create(DioApp *app, const MenuItem *items, int32_t count, DioNode parent, DioVec2 at);

#endif
