// Effects in the game's loop.
#ifndef DIORAMA_GAME_EFFECTS_RUNNING_H
#define DIORAMA_GAME_EFFECTS_RUNNING_H

#include "game/app.h"

#include <diorama/effect_asset.h>

// These run the game's callbacks, so the app must be held.

// Once the nodes have moved.
void effects_step(DioApp *app, float seconds);

// Before a picture: follows changed assets, and starts what has been made since the last step.
void effects_prepare(DioApp *app);

// For one node: if it is an effect, follows its asset. NULL unless it still is one after that.
EffectNode *effects_refresh(DioApp *app, DioNode node);

// Makes the node an effect. After a failure, destroy it.
bool effects_attach(DioApp *app, uint32_t slot, DioAsset asset, const DioEffectOptions *checked,
                    DioError *error);

#endif
