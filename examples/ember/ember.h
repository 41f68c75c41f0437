// What all parts of the game share: its state, its stages, its events and its colours.
#ifndef EMBER_H
#define EMBER_H

#include <diorama/diorama.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

#define BEST_SCORE "best score" // its key in the save

#define NIGHT dio_color_from_hex(0x140F24)
#define CREAM dio_color_from_hex(0xFFF0D8)
#define GOLD dio_color_from_hex(0xFFC050)
#define MIST dio_color_from_hex(0xC0B0D8)

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 360 };
enum { MOST_HEARTS = 4, BIRDS_TO_WIN = 60, SECONDS_OF_DAYLIGHT = 75 };

enum { STAGE_TITLE = DIO_STAGE_USER, STAGE_PLAY, STAGE_PAUSE, STAGE_ENDING };

enum {
    EVENT_WON = DIO_EVENT_USER, // these two end the play
    EVENT_LOST,
    EVENT_KEY_TAKEN,
};

typedef enum Place { PLACE_DUNGEON, PLACE_ISLAND } Place;
typedef enum Outcome { OUTCOME_OPEN, OUTCOME_WON, OUTCOME_LOST } Outcome;

// One run. The levels change it, and the HUD follows by itself.
typedef struct Ember {
    Place place;
    Outcome outcome;
    int32_t score, hearts, birds;
    bool has_key;
    float daylight; // seconds until the sun sets on the island
} Ember;

#endif
