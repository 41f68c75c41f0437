// Playing clips on sprites. A step visits only the sprites whose clips are running.
#ifndef DIORAMA_SCENE_SPRITE_CLIPS_H
#define DIORAMA_SCENE_SPRITE_CLIPS_H

#include "scene/playhead.h"
#include "scene/sprite.h"

struct SpritePlayer {
    Playhead head;
    const SheetClip *clip; // or NULL
    Sprite *sprite;
    uint32_t place;         // in the clip, of the frame that shows
    uint32_t rest_frame;    // that showed before there was a clip
    uint32_t awake_index;   // in the scene's list, or NO_INDEX
    ARRAY(SheetClip *) own; // those that the game added, each one allocation
};

bool sprite_clips_add(Scene *scene, Sprite *sprite, const char *name, const int32_t *frames,
                      uint32_t count, float frame_time, DioError *error);

// The sheet's, unless the sprite has a grid, and then those of its own that have other names.
uint32_t sprite_clips_count(const Sprite *sprite);
const char *sprite_clips_name(const Sprite *sprite, uint32_t index);

bool sprite_clips_play(Scene *scene, Sprite *sprite, const char *clip,
                       const DioClipOptions *options, DioError *error);

// Finds a clip, and gives the playhead that would play it. NULL on failure.
Playhead *sprite_clips_prepare(Scene *scene, Sprite *sprite, const char *name, ClipSpan *span,
                               DioError *error);

// It leaves the rest frame in the look, to be shown.
void sprite_clips_stop(Sprite *sprite);

// These take a sprite that has a clip. Wake it after any change that may set its playhead moving.
void sprite_clips_seek(Scene *scene, Sprite *sprite, float time);
void sprite_clips_wake(Scene *scene, Sprite *sprite);

// After the look has changed and while the old sheet lives: finds the clips again by their names,
// and leaves the right frame in the look. `rests_here` makes the look's frame the rest frame.
void sprite_clips_rebind(Sprite *sprite, bool rests_here);

// True if the callback of any awake player is due.
bool sprite_clips_step(Scene *scene, float seconds);

void sprite_clips_release(Scene *scene, Sprite *sprite);

#endif
