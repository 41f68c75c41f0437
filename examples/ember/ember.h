// What all parts of the game share: its state, its stages and its events.
#ifndef EMBER_H
#define EMBER_H

#include <diorama/diorama.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 360 };
enum { MOST_HEARTS = 3, BIRDS_TO_WIN = 12, SECONDS_OF_DAYLIGHT = 75 };

enum { STAGE_TITLE = DIO_STAGE_USER, STAGE_PLAY, STAGE_PAUSE, STAGE_WIN, STAGE_LOSE };

// Either ends the play. A level emits one when its rules say so.
enum { EVENT_WON = DIO_EVENT_USER, EVENT_LOST };

typedef enum Place { PLACE_DUNGEON, PLACE_ISLAND } Place;

// One run. The levels change it, and the HUD follows by itself.
typedef struct Ember {
    Place place;
    int32_t score, hearts, birds;
    bool has_key;
    float daylight; // seconds until the sun sets on the island
} Ember;

#endif
