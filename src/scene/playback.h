// Playing clips on models.
//
// A step only moves a model's clock, and those of its nodes that the clip drives. Skeletons are
// posed once for each picture, at the time that the picture shows, however many steps came before.
//
// A model that plays one clip is sampled straight into its pose. Any other needs pose_mix.h.
#ifndef DIORAMA_SCENE_PLAYBACK_H
#define DIORAMA_SCENE_PLAYBACK_H

#include "scene/model.h"

bool playback_play(Scene *scene, ModelPart part, const char *clip, const DioClipOptions *options,
                   DioError *error);

// At once if `fade` is 0. False if there is no memory to fade, and it has then stopped at once.
bool playback_stop(Scene *scene, Model *model, ClipPlayer *player, float fade);

// The player must have a clip.
void playback_seek(Scene *scene, Model *model, ClipPlayer *player, float time);

// Finds a clip, and gives the playhead that would play it. NULL on failure.
Playhead *playback_prepare(ModelPart part, const char *name, ClipSpan *span, DioError *error);

// Has the whole pose made afresh.
void playback_repose(Scene *scene, Model *model);

// Call it after any change to what the model's mix holds.
void playback_remix(Scene *scene, Model *model);

// For a subtree whose top node is being destroyed.
void playback_lose_part(Scene *scene, Model *model, uint32_t subtree);

// Call it after any change to the playhead that may set it moving.
void playback_wake(Scene *scene, Model *model);

// Brings the pose's locals to the model's current time.
void playback_sample_now(Model *model);

// For a model that is about to be freed.
void playback_forget(Scene *scene, Model *model);

// True if the callback of any awake model is due.
bool playback_step(Scene *scene, float seconds);

// It reads the tree's list of stale nodes, so it comes before tree_resolve.
void playback_settle(Scene *scene, float blend);

// Poses one model as it is now, without the rest of the scene.
void playback_settle_model(const Scene *scene, Model *model);

#endif
