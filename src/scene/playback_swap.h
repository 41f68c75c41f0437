// Carrying what a model is playing over to a fresh model of another revision.
#ifndef DIORAMA_SCENE_PLAYBACK_SWAP_H
#define DIORAMA_SCENE_PLAYBACK_SWAP_H

#include "asset/counterparts.h"
#include "scene/graft.h"
#include "scene/model.h"

// Where a clip has put a node is not the game's doing, so that goes into `authored`, by node.
void playback_note_driven(const Scene *scene, Model *model, Authored *authored);

// Lent clips, players, cues and held morph weights. The old model is then fit only to be destroyed;
// unless there is no memory, in which case the fresh one is, and the old one is as it was.
bool playback_carry_over(Scene *scene, Model *old, Model *fresh, Counterparts nodes);

// Once the fresh model has its nodes for good.
void playback_show_carried(Scene *scene, Model *fresh);

#endif
