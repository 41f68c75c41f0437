// The public functions that make tweens.
#include "core/options.h"
#include "game/app.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TARGETS = 1 << 20 };

#define WAYS(family) family "_in", family "_out", family "_in_out"
static const char *const easing_names[] = {
    WAYS("linear"),  WAYS("quadratic"),  WAYS("cubic"),       WAYS("quartic"),
    WAYS("quintic"), WAYS("sinusoidal"), WAYS("exponential"), WAYS("circular"),
    WAYS("elastic"), WAYS("back"),       WAYS("bounce"),      NULL};
static const char *const interpolation_names[] = {"linear", "bezier", "catmull_rom", NULL};

static const DioField tween_fields[] = {
    FIELD(DioTweenOptions, delay, FLOAT, "0", .max = 1e9, .help = "Seconds before the first run."),
    FIELD(DioTweenOptions, easing, ENUM, "linear_in", .choices = easing_names,
          .help = "How progress follows time."),
    FIELD(DioTweenOptions, repeat, INT, "0", .min = DIO_REPEAT_FOREVER, .max = 1e9,
          .help = "Extra runs; -1 is for ever."),
    FIELD(DioTweenOptions, repeat_delay, FLOAT, "0", .max = 1e9, .help = "Seconds between runs."),
    FIELD(DioTweenOptions, interpolation, ENUM, "linear", .choices = interpolation_names,
          .help = "How a list of targets is followed."),
    FIELD(DioTweenOptions, yoyo, BOOL, "off", .help = "Every other run goes backwards."),
    FIELD(DioTweenOptions, persistent, BOOL, "off", .help = PERSISTENT_HELP),
    FIELD(DioTweenOptions, runs_when_paused, BOOL, "off", .help = RUNS_WHEN_PAUSED_HELP),
    FIELD(DioTweenOptions, destroy_when_done, BOOL, "off",
          .help = "Destroys its node once it has completed."),
};
static const DioFieldTable tween_table =
    FIELD_TABLE(DioTweenOptions, dio_tween_options, tween_fields);

void dio_tween_options_init(DioTweenOptions *options, size_t size) {
    options_init(&tween_table, options, size);
}

typedef struct Request {
    const char *function;
    TweenSubject subject;
    const void *targets;
    size_t target_size;
    int32_t count;
    float seconds;
} Request;

static CurvePoint target_of(const Request *request, int32_t index) {
    CurvePoint point = {0};
    memcpy(&point, (const char *)request->targets + (size_t)index * request->target_size,
           request->target_size);
    return point;
}

static const char *find_fault(const Request *request, const DioTweenOptions *options) {
    TweenProperty property = request->subject.property;
    if ((property == TWEEN_FLOAT || property == TWEEN_COLOR) && !request->subject.variable)
        return "the value's address is NULL";
    if (options->destroy_when_done && property < TWEEN_POSITION)
        return "destroy_when_done is for a tween of a node";
    if (!(request->seconds >= 0 && request->seconds <= 1e9f))
        return "the seconds must be from 0 to 1e9";
    if (!request->targets || request->count < 1) return "it needs at least one target";
    if (request->count > MOST_TARGETS) return "it takes at most 1,048,576 targets";
    if (options->interpolation == DIO_INTERPOLATE_BEZIER && request->count >= BEZIER_MOST_POINTS) {
        return "a Bezier curve takes at most 63 targets; use Catmull-Rom for more";
    }
    if (options->repeat == DIO_REPEAT_FOREVER && request->seconds + options->repeat_delay == 0) {
        return "a tween that repeats for ever needs a duration or a repeat delay";
    }
    for (int32_t i = 0; i < request->count; i++) {
        CurvePoint target = target_of(request, i);
        if (!vec3_is_moderate(vec3_load(target.v)) || !is_moderate(target.v[3]))
            return "a target has " IMMODERATE;
    }
    return NULL;
}

static bool check(const DioApp *app, const Request *request, const DioTweenOptions *options,
                  DioError *error) {
    if (request->subject.property >= TWEEN_POSITION &&
        app_require_slot(app, request->subject.node, request->function, error) == NO_INDEX) {
        return false;
    }
    const char *fault = find_fault(request, options);
    return !fault || error_set(error, DIO_ERROR_ARGUMENT, "%s: %s", request->function, fault);
}

static Tween *add_tween(DioApp *app, const Request *request, const DioTweenOptions *options) {
    Roster *tweens = &app->tweens;
    uint32_t point_count = (uint32_t)request->count + 1;
    CurvePoint *list = point_count > 2 ? calloc(point_count, sizeof *list) : NULL;
    Tween *tween =
        list || point_count == 2
            ? roster_add(tweens, scope_here(app, options->persistent, options->runs_when_paused))
            : NULL;
    if (!tween) {
        free(list);
        return NULL;
    }
    const Tween *leader = roster_find(tweens, options->after.id);
    *tween = (Tween){.item = tween->item,
                     .subject = request->subject,
                     .clock = -options->delay,
                     .duration = request->seconds,
                     .repeat_delay = options->repeat_delay,
                     .repeat = options->repeat,
                     .easing = options->easing,
                     .interpolation = options->interpolation,
                     .yoyo = options->yoyo,
                     .destroys_node = options->destroy_when_done,
                     .point_count = point_count,
                     .list = list,
                     .serial = ++app->tweens_made,
                     .leader_serial = leader ? leader->serial : 0,
                     .leader = {roster_handle(tweens, leader)},
                     .on_start = options->on_start,
                     .on_done = options->on_done,
                     .on_update = options->on_update,
                     .user = options->user};
    for (int32_t i = 0; i < request->count; i++) tween_points(tween)[i + 1] = target_of(request, i);
    return tween;
}

static DioTween start(DioApp *app, Request request, const DioTweenOptions *options,
                      DioError *error) {
    DioError failure;
    DioTweenOptions checked;
    if (app_require(app, request.function, &failure) &&
        options_read(&tween_table, options, &checked, &failure) &&
        check(app, &request, &checked, &failure)) {
        const Tween *tween = add_tween(app, &request, &checked);
        if (tween) return (DioTween){roster_handle(&app->tweens, tween)};
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return (DioTween){0};
}

#define OF_NODE(property, targets, count)                                                          \
    ((Request){__func__, {property, node, NULL}, targets, sizeof *(targets), count, seconds})
#define OF_VARIABLE(property, targets, count)                                                      \
    ((Request){__func__, {property, {0}, value}, targets, sizeof *(targets), count, seconds})

DioTween dio_tween_position(DioApp *app, DioNode node, DioVec3 to, float seconds,
                            const DioTweenOptions *options, DioError *error) {
    return start(app, OF_NODE(TWEEN_POSITION, &to, 1), options, error);
}

DioTween dio_tween_position_2d(DioApp *app, DioNode node, DioVec2 to, float seconds,
                               const DioTweenOptions *options, DioError *error) {
    DioVec3 target = {to.x, to.y, dio_node_position(app, node).z};
    return start(app, OF_NODE(TWEEN_POSITION, &target, 1), options, error);
}

DioTween dio_tween_scale_2d(DioApp *app, DioNode node, DioVec2 to, float seconds,
                            const DioTweenOptions *options, DioError *error) {
    DioVec3 target = {to.x, to.y, dio_node_scale(app, node).z};
    return start(app, OF_NODE(TWEEN_SCALE, &target, 1), options, error);
}

DioTween dio_tween_rotation(DioApp *app, DioNode node, DioQuat to, float seconds,
                            const DioTweenOptions *options, DioError *error) {
    to = quat_scale(to, 1 / sqrtf(quat_dot(to, to))); // NaN, and so refused, if it has no length
    return start(app, OF_NODE(TWEEN_ROTATION, &to, 1), options, error);
}

DioTween dio_tween_scale(DioApp *app, DioNode node, DioVec3 to, float seconds,
                         const DioTweenOptions *options, DioError *error) {
    return start(app, OF_NODE(TWEEN_SCALE, &to, 1), options, error);
}

DioTween dio_tween_opacity(DioApp *app, DioNode node, float to, float seconds,
                           const DioTweenOptions *options, DioError *error) {
    return start(app, OF_NODE(TWEEN_OPACITY, &to, 1), options, error);
}

DioTween dio_tween_tint(DioApp *app, DioNode node, DioColor to, float seconds,
                        const DioTweenOptions *options, DioError *error) {
    return start(app, OF_NODE(TWEEN_TINT, &to, 1), options, error);
}

DioTween dio_tween_float(DioApp *app, float *value, float to, float seconds,
                         const DioTweenOptions *options, DioError *error) {
    return start(app, OF_VARIABLE(TWEEN_FLOAT, &to, 1), options, error);
}

DioTween dio_tween_color(DioApp *app, DioColor *value, DioColor to, float seconds,
                         const DioTweenOptions *options, DioError *error) {
    return start(app, OF_VARIABLE(TWEEN_COLOR, &to, 1), options, error);
}

DioTween dio_tween_position_through(DioApp *app, DioNode node, const DioVec3 *targets,
                                    int32_t count, float seconds, const DioTweenOptions *options,
                                    DioError *error) {
    return start(app, OF_NODE(TWEEN_POSITION, targets, count), options, error);
}

DioTween dio_tween_scale_through(DioApp *app, DioNode node, const DioVec3 *targets, int32_t count,
                                 float seconds, const DioTweenOptions *options, DioError *error) {
    return start(app, OF_NODE(TWEEN_SCALE, targets, count), options, error);
}

DioTween dio_tween_float_through(DioApp *app, float *value, const float *targets, int32_t count,
                                 float seconds, const DioTweenOptions *options, DioError *error) {
    return start(app, OF_VARIABLE(TWEEN_FLOAT, targets, count), options, error);
}

DioTween dio_tween_progress(DioApp *app, float seconds, const DioTweenOptions *options,
                            DioError *error) {
    const float whole = 1;
    return start(
        app, (Request){__func__, {.property = TWEEN_PROGRESS}, &whole, sizeof whole, 1, seconds},
        options, error);
}
