// Running tweens. tween_start.c makes them.
#ifndef DIORAMA_GAME_TWEENS_H
#define DIORAMA_GAME_TWEENS_H

#include "game/curves.h"
#include "game/roster.h"

// Those from POSITION on belong to a node.
typedef enum TweenProperty {
    TWEEN_PROGRESS,
    TWEEN_FLOAT,
    TWEEN_COLOR,
    TWEEN_POSITION,
    TWEEN_ROTATION,
    TWEEN_SCALE,
    TWEEN_OPACITY,
    TWEEN_TINT,
} TweenProperty;

typedef struct TweenSubject {
    TweenProperty property;
    DioNode node;
    void *variable;
} TweenSubject;

typedef struct Tween {
    RosterItem item;
    TweenSubject subject;
    double clock; // seconds since its first run began; below 0 during the delay
    double run;   // the one that was last written
    float duration, repeat_delay;
    int32_t repeat;
    DioEasing easing;
    DioInterpolation interpolation;
    bool yoyo, destroys_node, started, completed;
    uint32_t point_count;
    CurvePoint ends[2]; // the start value and the target
    CurvePoint *list;   // in their place, if there are several targets
    // An ended tween has no handle, so one that waits for it finds out how it ended by its serial.
    uint64_t serial, leader_serial;
    DioTween leader; // null once there is nothing to wait for
    DioTweenCallback on_start, on_done;
    DioProgressCallback on_update;
    void *user;
} Tween;

static inline CurvePoint *tween_points(Tween *tween) {
    return tween->list ? tween->list : tween->ends;
}

void tweens_init(Roster *tweens);
void tweens_step(DioApp *app, float seconds);

// Ends the tweens whose nodes are gone, or whose leaders were cancelled, without running any.
void tweens_prune(DioApp *app);

#endif
