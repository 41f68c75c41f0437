// Running an effect node. `stride` is the game's usual step, in which longer times are covered.
#ifndef DIORAMA_SCENE_EFFECT_PLAY_H
#define DIORAMA_SCENE_EFFECT_PLAY_H

#include "scene/effect_node.h"

// Seconds that one call may simulate.
enum { LONGEST_LEAP = 3600 };

// To time 0, from where it plays. With `afresh` its particles go, and it repeats its first run.
void effect_rewind(EffectNode *node, bool afresh);

// The pre-warm and the births at time 0, if they are still due.
void effect_start(Scene *scene, EffectNode *node, float stride);

// Its part of the world's step, along the way that its node has moved. True if that ends it.
bool effect_step(Scene *scene, EffectNode *node, float seconds, float stride);

// Runs on, with its node where it is.
void effect_leap(Scene *scene, EffectNode *node, double seconds, float stride);

// Meets its emitters' orders, and removes the killed, with no time passing.
void effect_catch_up(Scene *scene, EffectNode *node);

#endif
