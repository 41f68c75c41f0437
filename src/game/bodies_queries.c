// The public functions that ask what is at a place in 2D.
#include "game/app.h"

#include "core/options.h"
#include "core/rect.h"
#include "game/body_options.h"
#include "scene/bodies_query.h"

#include <float.h>

static const DioField query_fields[] = {
    FIELD(DioQueryOptions, mask, MASK, "0xFFFFFFFF", .help = "The collision layers to look at."),
    FIELD(DioQueryOptions, solids, BOOL, "on",
          .help = "Finds static and moving bodies, and tiles."),
    FIELD(DioQueryOptions, sensors, BOOL, "off", .help = "Finds sensors."),
};
const DioFieldTable query_table = FIELD_TABLE(DioQueryOptions, dio_query_options, query_fields);

void dio_query_options_init(DioQueryOptions *options, size_t size) {
    options_init(&query_table, options, size);
}

// `fault` is what is wrong with the other arguments, or NULL.
static bool prepare(DioApp *app, const DioQueryOptions *options, DioQueryOptions *checked,
                    const char *function, const char *fault) {
    DioError failure;
    return (app_require(app, function, &failure) &&
            (!fault || error_set(&failure, DIO_ERROR_ARGUMENT, "%s: %s", function, fault)) &&
            options_read(&query_table, options, checked, &failure) &&
            (bodies_refresh(&app->scene) || error_no_memory(&failure))) ||
           app_report(app, &failure, NULL);
}

bool dio_query_ray_2d(DioApp *app, DioVec2 from, DioVec2 to, const DioQueryOptions *options,
                      DioHit2d *hit) {
    DioQueryOptions checked;
    DioHit2d found = {0};
    bool sound = vec2_is_finite(from) && vec2_is_finite(to);
    bool met =
        prepare(app, options, &checked, __func__, sound ? NULL : "an end is NaN or infinite") &&
        bodies_cast_ray(&app->scene, vec2d_of(from), vec2d_of(to), &checked, &found);
    double distance = hypot((double)found.point.x - from.x, (double)found.point.y - from.y);
    if (met) found.distance = (float)fmin(distance, FLT_MAX);
    if (hit) *hit = found;
    return met;
}

static int32_t find(DioApp *app, DioRect box, const DioQueryOptions *options, DioHit2d *hits,
                    int32_t capacity, const char *function) {
    const char *fault = NULL;
    if (!rect_is_sound(box)) fault = "it was given NaN, infinity or a negative size";
    if (!hits || capacity < 1) fault = "`hits` must have room for at least one";
    DioQueryOptions checked;
    if (!prepare(app, options, &checked, function, fault)) return 0;
    return (int32_t)bodies_find_in_box(&app->scene, box2d_of(box), &checked, hits,
                                       (uint32_t)capacity);
}

int32_t dio_query_point_2d(DioApp *app, DioVec2 point, const DioQueryOptions *options,
                           DioHit2d *hits, int32_t capacity) {
    return find(app, (DioRect){point.x, point.y, 0, 0}, options, hits, capacity, __func__);
}

int32_t dio_query_box_2d(DioApp *app, DioRect box, const DioQueryOptions *options, DioHit2d *hits,
                         int32_t capacity) {
    return find(app, box, options, hits, capacity, __func__);
}
