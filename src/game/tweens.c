#include "game/tweens.h"

#include "core/color.h"
#include "game/app.h"
#include "scene/appearance.h"
#include "scene/lifetime.h"

#include <stdlib.h>
#include <string.h>

static void release_tween(void *item) { free(((Tween *)item)->list); }

void tweens_init(Roster *tweens) {
    roster_init(tweens, HANDLE_TWEEN, sizeof(Tween), release_tween);
}

static CurvePoint point_of(const void *floats, size_t size) {
    CurvePoint point = {0};
    memcpy(&point, floats, size);
    return point;
}

static CurvePoint read_value(const DioApp *app, const TweenSubject *subject) {
    if (subject->property == TWEEN_PROGRESS) return (CurvePoint){0};
    if (subject->property == TWEEN_FLOAT) return point_of(subject->variable, sizeof(float));
    if (subject->property == TWEEN_COLOR) return point_of(subject->variable, sizeof(DioColor));
    uint32_t slot = app_slot(app, subject->node);
    const Transform *local = &app->scene.tree.locals[slot];
    const NodeDetails *details = &app->scene.details.items[slot];
    switch (subject->property) {
    case TWEEN_POSITION: return point_of(&local->position, sizeof local->position);
    case TWEEN_ROTATION: return point_of(&local->rotation, sizeof local->rotation);
    case TWEEN_SCALE: return point_of(&local->scale, sizeof local->scale);
    case TWEEN_OPACITY: return point_of(&details->opacity, sizeof details->opacity);
    default: return point_of(&details->tint, sizeof details->tint);
    }
}

static DioQuat rotation_of(CurvePoint p) { return (DioQuat){p.v[0], p.v[1], p.v[2], p.v[3]}; }

static DioColor color_of(CurvePoint p) {
    return color_clamped((DioColor){p.v[0], p.v[1], p.v[2], p.v[3]});
}

static void write_value(DioApp *app, Tween *tween, float progress) {
    const TweenSubject *subject = &tween->subject;
    Scene *scene = &app->scene;
    uint32_t slot = app_slot(app, subject->node);
    CurvePoint value =
        curve_at(tween->interpolation, tween_points(tween), tween->point_count, progress);
    switch (subject->property) {
    case TWEEN_PROGRESS: break;
    case TWEEN_FLOAT: *(float *)subject->variable = value.v[0]; break;
    case TWEEN_COLOR: *(DioColor *)subject->variable = color_of(value); break;
    case TWEEN_POSITION: tree_set_position(&scene->tree, slot, vec3_load(value.v)); break;
    case TWEEN_SCALE: tree_set_scale(&scene->tree, slot, vec3_load(value.v)); break;
    case TWEEN_OPACITY: appearance_set_opacity(scene, slot, value.v[0]); break;
    case TWEEN_TINT: appearance_set_tint(scene, slot, color_of(value)); break;
    case TWEEN_ROTATION:
        tree_set_rotation(
            &scene->tree, slot,
            progress == 0 || progress == 1
                ? rotation_of(value)
                : quat_slerp(rotation_of(tween->ends[0]), rotation_of(tween->ends[1]), progress));
    }
}

static bool has_lost_its_node(const DioApp *app, const Tween *tween) {
    return tween->subject.property >= TWEEN_POSITION &&
           !lifetime_is_alive(&app->scene, app_slot(app, tween->subject.node));
}

// NULL if it has ended, which the callback that has just run may have seen to.
static Tween *live_tween(DioApp *app, uint32_t place) {
    Tween *tween = roster_at(&app->tweens, place);
    if (has_lost_its_node(app, tween)) roster_end(&app->tweens, tween);
    return roster_has_ended(tween) ? NULL : tween;
}

// NULL if it has left the array.
static const Tween *find_by_serial(const Roster *tweens, uint64_t serial) {
    uint32_t low = 0;
    for (uint32_t span = tweens->count; span > 1; span -= span / 2) {
        if (((const Tween *)roster_at(tweens, low + span / 2))->serial <= serial) low += span / 2;
    }
    const Tween *found = roster_at(tweens, low);
    return found->serial == serial ? found : NULL;
}

// Returns the seconds of this step that are the tween's to use, or -1 while it must wait. A leader
// is always earlier in the array, so it has had its turn.
static double follow_leader(Roster *tweens, Tween *tween, double seconds) {
    if (tween->leader.id == 0) return seconds;
    if (roster_find(tweens, tween->leader.id)) return -1;
    const Tween *leader = find_by_serial(tweens, tween->leader_serial);
    if (!leader || !leader->completed) {
        roster_end(tweens, tween);
        return -1;
    }
    tween->leader.id = 0;
    return leader->clock;
}

typedef struct Moment {
    double run, left_over;
    float progress;
    bool is_last;
} Moment;

// Worked out from the clock alone, so time that is left over from one run is in the next.
static Moment moment_of(const Tween *tween) {
    double period = (double)tween->duration + tween->repeat_delay;
    double end = period * tween->repeat + tween->duration;
    Moment moment = {.run = tween->repeat,
                     .left_over = fmax(tween->clock - end, 0),
                     .is_last =
                         tween->repeat != DIO_REPEAT_FOREVER && tween->clock >= end - TIME_SLACK};
    double t = 1;
    if (!moment.is_last) {
        moment.run = tween->clock < period ? 0 : floor(tween->clock / period);
        double into_run = tween->clock - moment.run * period;
        if (into_run < tween->duration) t = tween->duration > 0 ? into_run / tween->duration : 1;
    }
    if (tween->yoyo && fmod(moment.run, 2) == 1) t = 1 - t;
    moment.progress = dio_ease(tween->easing, (float)t);
    return moment;
}

static void call(DioApp *app, const Tween *tween, DioTweenCallback callback, DioTween handle) {
    if (!callback) return;
    Caller caller = callback_begin(app, tween->item.scope);
    callback(app, handle, tween->user);
    callback_end(app, caller);
}

static void play(DioApp *app, uint32_t place) {
    Tween *tween = roster_at(&app->tweens, place);
    DioTween handle = {roster_handle(&app->tweens, tween)};
    if (!tween->started) {
        tween->started = true;
        call(app, tween, tween->on_start, handle);
        tween = live_tween(app, place);
        if (!tween) return;
        tween_points(tween)[0] = read_value(app, &tween->subject);
    }
    Moment moment = moment_of(tween);
    write_value(app, tween, moment.progress);
    bool jumped_back = moment.run != tween->run && !tween->yoyo && !moment.is_last;
    TweenProperty property = tween->subject.property;
    if (jumped_back && property >= TWEEN_POSITION && property <= TWEEN_SCALE)
        dio_node_snap(app, tween->subject.node);
    tween->run = moment.run;
    if (tween->on_update) {
        Caller caller = callback_begin(app, tween->item.scope);
        tween->on_update(app, handle, moment.progress, tween->user);
        callback_end(app, caller);
        tween = live_tween(app, place);
    }
    if (!tween || !moment.is_last) return;
    tween->completed = true;
    tween->clock = moment.left_over; // for its followers
    roster_end(&app->tweens, tween);
    DioNode spent = tween->destroys_node ? tween->subject.node : (DioNode){0};
    call(app, tween, tween->on_done, handle);
    dio_node_destroy(app, spent);
}

void tweens_step(DioApp *app, float seconds) {
    Roster *tweens = &app->tweens;
    uint32_t count = roster_begin_walk(tweens);
    // Those that are made meanwhile do not run yet, but must hear of a leader that has completed.
    for (uint32_t place = 0; place < tweens->count; place++) {
        Tween *tween = live_tween(app, place);
        double share = tween ? follow_leader(tweens, tween, seconds) : -1;
        if (share < 0 || place >= count || scope_is_held(app, tween->item.scope)) continue;
        tween->clock += share;
        if (tween->clock >= -TIME_SLACK) play(app, place);
    }
    roster_end_walk(tweens);
}

void tweens_prune(DioApp *app) {
    for (uint32_t place = 0; place < app->tweens.count; place++) {
        Tween *tween = live_tween(app, place);
        if (tween) follow_leader(&app->tweens, tween, 0);
    }
}

void dio_tween_cancel(DioApp *app, DioTween tween) {
    if (app) roster_end(&app->tweens, roster_find(&app->tweens, tween.id));
}

bool dio_tween_is_active(const DioApp *app, DioTween tween) {
    // It may be waiting for a chain of others, of which one has been cancelled since the last step.
    const Tween *link = app ? roster_find(&app->tweens, tween.id) : NULL;
    while (link && !has_lost_its_node(app, link)) {
        if (link->leader.id == 0) return true;
        link = find_by_serial(&app->tweens, link->leader_serial);
        if (link && roster_has_ended(link)) return link->completed;
    }
    return false;
}
