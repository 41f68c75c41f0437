// Sensors in a level that lead to another.
#ifndef DIORAMA_GAME_TRIGGERS_H
#define DIORAMA_GAME_TRIGGERS_H

#include "game/level_parts.h"

typedef enum TriggerShape { TRIGGER_BOX, TRIGGER_SPHERE } TriggerShape;

// Properties are read as options are, so that they are spelled and checked alike.
typedef struct TriggerOptions {
    DioOptionsHeader header;
    const char *to;
    DioColor color, fade; // two names for one thing
    float duration;
    uint32_t collision_layers, collision_mask;
    TriggerShape shape; // of a node
} TriggerOptions;

struct Trigger {
    Trigger *next;
    DioNode node;
    const char *place; // "<file>: <object>", for messages
    const char *file;
    TriggerOptions own;
    DioLevelOptions passed;
    bool has_fired;
};

// Gives the triggers of a level that has just been filled their sensors. It runs no callback.
bool triggers_add(DioApp *app, Level *level, DioError *error);

// Lets them fire, once the bodies that arrived inside them have been seen there.
void triggers_arm(DioApp *app, Level *level);

// trigger_properties.c. Fills the two sets of options from a map's object or a node's extras, and
// warns of what they have no use for.
bool trigger_read(DioApp *app, Level *level, Trigger *trigger, DioError *error);

#endif
