// The lantern-bearer in 3D, who runs, jumps and swings.
#ifndef HERO_H
#define HERO_H

#include "ember.h"

#define HERO_REACH 2.5f // metres from hero_middle that a swing covers

typedef struct Hero {
    DioNode node, lantern;
    DioMove3d move;               // the last one
    DioVec3 dry_land;             // where to come back to from the sea
    float in_the_air;             // seconds since the feet last touched the ground
    float swing_left, dazed_left; // seconds
    int32_t caught_in_swing;
    bool is_finished; // and takes no more input
} Hero;

// `hero` must last as long as the level.
void hero_create(DioApp *app, Hero *hero, DioNode level, DioNode start);

DioVec3 hero_middle(const DioApp *app, const Hero *hero);
bool hero_is_swinging(const Hero *hero);

// Comes to a stop, and plays this clip from now on.
void hero_finish(DioApp *app, Hero *hero, const char *clip);

#endif
