// Tweens: values that move to a target over time.
//
// A tween runs from the moment that it is made, and reads its start value when its delay, and any
// tween that it follows, are over. Of two on one value, the newer wins.
#ifndef DIORAMA_TWEEN_H
#define DIORAMA_TWEEN_H

#include <diorama/color.h>
#include <diorama/easing.h>
#include <diorama/node.h>
#include <diorama/options.h>

// An id of 0 is no tween.
typedef struct DioTween {
    uint64_t id;
} DioTween;

enum { DIO_REPEAT_FOREVER = -1 };

// How the start value and a list of targets are followed. Each leg takes an equal share of the
// time.
typedef enum DioInterpolation {
    DIO_INTERPOLATE_LINEAR = 0,
    DIO_INTERPOLATE_BEZIER =
        1, // one curve, of which they are the control points; at most 63 targets
    DIO_INTERPOLATE_CATMULL_ROM = 2, // smoothly through them all
} DioInterpolation;

typedef void (*DioTweenCallback)(DioApp *app, DioTween tween, void *user);

// `progress` is eased, so it may be outside 0 to 1.
typedef void (*DioProgressCallback)(DioApp *app, DioTween tween, float progress, void *user);

typedef struct DioTweenOptions {
    DioOptionsHeader header;
    float delay; // seconds before the first run
    DioEasing easing;
    int32_t repeat;     // extra runs, or DIO_REPEAT_FOREVER
    float repeat_delay; // seconds between runs
    DioInterpolation interpolation;
    bool yoyo;       // every other run goes backwards
    bool persistent; // outlives the stage that made it
    bool runs_when_paused;
    bool destroy_when_done; // its node, after on_done
    DioTween after;         // waits for this one, unless it has ended, and is cancelled if it is
    DioTweenCallback on_start;
    DioProgressCallback on_update; // after each value is written
    DioTweenCallback on_done;      // after the final value is written exactly; never if cancelled
    void *user;
} DioTweenOptions;

DIO_API void dio_tween_options_init(DioTweenOptions *options, size_t size);
static inline DioTweenOptions dio_tween_options(void) {
    DioTweenOptions options;
    dio_tween_options_init(&options, sizeof options);
    return options;
}

// `seconds` is the length of one run.
//
// A tween of a node ends with the node. Rotation goes the short way round. Opacity and colours stay
// within 0 to 1 when an easing overshoots.
DIO_API DioTween dio_tween_position(DioApp *app, DioNode node, DioVec3 to, float seconds,
                                    const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_rotation(DioApp *app, DioNode node, DioQuat to, float seconds,
                                    const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_scale(DioApp *app, DioNode node, DioVec3 to, float seconds,
                                 const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_opacity(DioApp *app, DioNode node, float to, float seconds,
                                   const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_tint(DioApp *app, DioNode node, DioColor to, float seconds,
                                const DioTweenOptions *options, DioError *error);

// These keep the Z that the node has now.
DIO_API DioTween dio_tween_position_2d(DioApp *app, DioNode node, DioVec2 to, float seconds,
                                       const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_scale_2d(DioApp *app, DioNode node, DioVec2 to, float seconds,
                                    const DioTweenOptions *options, DioError *error);

// The game's own variable, which must last as long as the tween does.
DIO_API DioTween dio_tween_float(DioApp *app, float *value, float to, float seconds,
                                 const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_color(DioApp *app, DioColor *value, DioColor to, float seconds,
                                 const DioTweenOptions *options, DioError *error);

// Through a list of targets, which is copied.
DIO_API DioTween dio_tween_position_through(DioApp *app, DioNode node, const DioVec3 *targets,
                                            int32_t count, float seconds,
                                            const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_scale_through(DioApp *app, DioNode node, const DioVec3 *targets,
                                         int32_t count, float seconds,
                                         const DioTweenOptions *options, DioError *error);
DIO_API DioTween dio_tween_float_through(DioApp *app, float *value, const float *targets,
                                         int32_t count, float seconds,
                                         const DioTweenOptions *options, DioError *error);

// Writes nothing: it only runs the options' callbacks.
DIO_API DioTween dio_tween_progress(DioApp *app, float seconds, const DioTweenOptions *options,
                                    DioError *error);

// Leaves the value where it is.
DIO_API void dio_tween_cancel(DioApp *app, DioTween tween);
DIO_API bool dio_tween_is_active(const DioApp *app, DioTween tween);

#endif
