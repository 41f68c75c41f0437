// The pieces that the menus and the HUD are made of, in the game's own style.
#ifndef WIDGETS_H
#define WIDGETS_H

#include "ember.h"

// The sizes at which the font is crisp.
typedef enum LabelSize { SMALL = 10, LARGE = 20 } LabelSize;

// An empty node that floats over the world, at that point of the screen.
DioNode page_create(DioApp *app, DioAnchor anchor);

// Centred on `at`, until it is aligned: 0 puts its left there, and 1 its right.
DioNode label_create(DioApp *app, const char *string, LabelSize size, DioColor color,
                     DioNode parent, DioVec2 at);
void label_align(DioApp *app, DioNode label, float side);

DioNode box_create(DioApp *app, DioRect rect, DioColor fill, DioColor edge, DioNode parent);

// A dark box that the world shows through a little.
DioNode panel_create(DioApp *app, DioRect rect, DioNode parent);

// Pops up a panel with a heading. `at` is from the middle of the screen.
DioNode card_create(DioApp *app, const char *heading, DioVec2 size, DioVec2 at);

// A table of the keys and buttons.
void controls_create(DioApp *app, DioNode parent, DioVec2 at);

void switch_full_screen(DioApp *app);

// Swells a node, which then settles back.
void pulse(DioApp *app, DioNode node);

#endif
