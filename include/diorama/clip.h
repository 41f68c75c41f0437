// Playing clips: a model's animations and a sprite's runs of frames take the same calls.
//
// The node is a sprite, a model, or any node inside a model. That last plays only what the clip
// does to it and to the nodes under it, on a clock of its own, and over any clip of a node above
// it.
#ifndef DIORAMA_CLIP_H
#define DIORAMA_CLIP_H

#include <diorama/node.h>
#include <diorama/options.h>

typedef void (*DioClipCallback)(DioApp *app, DioNode node, void *user);

typedef struct DioClipOptions {
    DioOptionsHeader header;
    float speed; // clip seconds to a second; a negative speed plays backwards, from the end
    bool loop;   // off holds the last pose or frame
    // A clip that follows, at speed 1. This one then plays once, and `loop` is about that one.
    const char *next;
    // Runs in each step in which this clip reaches its end, after `next` has started; never once
    // the clip was stopped or replaced, or the node destroyed. May be NULL.
    DioClipCallback on_done;
    void *user;
    // Seconds in which a model cross-fades from what it shows to this clip, and later from this
    // clip to `next`. A sprite changes at once.
    float fade;
} DioClipOptions;

DIO_API void dio_clip_options_init(DioClipOptions *options, size_t size);
static inline DioClipOptions dio_clip_options(void) {
    DioClipOptions options;
    dio_clip_options_init(&options, sizeof options);
    return options;
}

// Starts a clip, by name, in place of the current one, even if that is the same. Whatever of a
// model it does not key is at rest. For a model, NULL is the clip that its player is set on: the
// first, unless its .dioprefab names another.
DIO_API bool dio_clip_play(DioApp *app, DioNode node, const char *clip,
                           const DioClipOptions *options, DioError *error);

// The same, but it does nothing if that clip is the current one, so it can be called every step.
DIO_API bool dio_clip_switch(DioApp *app, DioNode node, const char *clip,
                             const DioClipOptions *options, DioError *error);

// Ends the clip. A model returns to its rest pose, and a sprite to the frame that it was given.
DIO_API void dio_clip_stop(DioApp *app, DioNode node);

// The same, but a model takes `seconds` to get there. It has no current clip from now on.
DIO_API void dio_clip_fade_out(DioApp *app, DioNode node, float seconds);

// A pause holds a cross-fade too.
DIO_API void dio_clip_pause(DioApp *app, DioNode node);
DIO_API void dio_clip_resume(DioApp *app, DioNode node);

// Jumps to a time in the current clip: wrapped into it when looping, else clamped.
DIO_API void dio_clip_seek(DioApp *app, DioNode node, float time);

// Changes the current clip's speed where it is. Turning round one that has ended starts it again.
DIO_API void dio_clip_set_speed(DioApp *app, DioNode node, float speed);

// From now on, calls `callback` whenever this node's playing of the clip reaches `time`, in either
// direction. A step's events run in the clip's order, for every lap that it covers. A seek skips
// those between, and a play, stop or seek in a callback cancels the rest of the step's.
DIO_API bool dio_clip_add_event(DioApp *app, DioNode node, const char *clip, float time,
                                DioClipCallback callback, void *user, DioError *error);

// A `clip` of NULL stands for them all.
DIO_API void dio_clip_remove_events(DioApp *app, DioNode node, const char *clip);

// Of the current clip: NULL and 0 if there is none. A clip's name lasts until the node is
// destroyed, or its asset or its clips change.
DIO_API const char *dio_clip_name(const DioApp *app, DioNode node);
DIO_API float dio_clip_time(const DioApp *app, DioNode node);
DIO_API float dio_clip_duration(const DioApp *app, DioNode node);

// False with no clip, while paused, and once a clip that does not loop has reached its end.
DIO_API bool dio_clip_is_playing(const DioApp *app, DioNode node);

// The clips that the node can play: inside a model, those that key it or anything under it. NULL
// for an index out of range.
DIO_API int32_t dio_clip_count(const DioApp *app, DioNode node);
DIO_API const char *dio_clip_name_at(const DioApp *app, DioNode node, int32_t index);

#endif
