// A player for Ember that knows the way. It looks at the game through the public API, and acts on
// it only by input events.
#ifndef DIORAMA_TESTS_BOT_H
#define DIORAMA_TESTS_BOT_H

#include "ember.h"

typedef enum Device { KEYBOARD, GAMEPAD } Device;
typedef enum Button { SWING, JUMP, CHOOSE, PAUSE, UP, DOWN, BUTTON_COUNT } Button;

typedef struct Bot {
    DioApp *app;
    Ember *game;
    Device device;
    bool keys[DIO_KEY_LAST + 1]; // that it holds
    int32_t steps;               // taken so far
} Bot;

// With no window, from the pack that the build made. Exits if it cannot.
Bot bot_start(Ember *game, Device device, int32_t width, const char *save_folder);

void bot_wait(Bot *bot, int32_t steps);

// Takes two steps.
void bot_tap(Bot *bot, Button button);

// Right and down are positive. A keyboard takes the nearest of its eight ways.
void bot_steer(Bot *bot, DioVec2 way);

// Walks through the dungeon towards the node of this name, past spikes and through skeletons, until
// that is gone or within `near` pixels. False if that has not happened in half a minute.
bool bot_walk_to(Bot *bot, const char *name, float near);

// From the dungeon's start to the island.
bool bot_escape(Bot *bot);

// A few steps of going from flock to flock. `chase` starts at 0.
typedef struct Chase {
    int32_t leg, steps;
    DioVec3 last_place;
} Chase;
void bot_chase_birds(Bot *bot, Chase *chase);

#endif
