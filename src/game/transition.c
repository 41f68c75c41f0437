#include "game/transition.h"

#include "core/options.h"
#include "game/pacer.h"

#include <math.h>

static const char *const type_names[] = {"none", "fade", "mask", NULL};

static const DioField transition_fields[] = {
    FIELD(DioTransitionOptions, type, ENUM, "fade", .choices = type_names,
          .help = "How the picture is covered."),
    FIELD(DioTransitionOptions, duration, FLOAT, "0.3", .max = 3600,
          .help = "Seconds to cover the old stage, and again to reveal the new one."),
    FIELD(DioTransitionOptions, color, COLOR, "black", .help = "What covers the picture."),
    FIELD(DioTransitionOptions, center_x, FLOAT, "0.5", .min = -10, .max = 10,
          .help = "Of a mask's hole, from 0 at the picture's left to 1."),
    FIELD(DioTransitionOptions, center_y, FLOAT, "0.5", .min = -10, .max = 10,
          .help = "Of a mask's hole, from 0 at the picture's top to 1."),
    FIELD(DioTransitionOptions, radius_x, FLOAT, "0", .max = 1e6,
          .help = "Across an elliptical hole; only its ratio to radius_y counts."),
    FIELD(DioTransitionOptions, radius_y, FLOAT, "0", .max = 1e6,
          .help = "Down an elliptical hole."),
};
static const DioFieldTable transition_table =
    FIELD_TABLE(DioTransitionOptions, dio_transition_options, transition_fields);

void dio_transition_options_init(DioTransitionOptions *options, size_t size) {
    options_init(&transition_table, options, size);
}

// A hole grows from (0, 0), so it could never hold the whole picture unless that is inside it.
static bool surrounds_origin(const DioVec2 *points, uint32_t count) {
    bool inside = false;
    for (uint32_t i = 0; i < count; i++) {
        DioVec2 a = points[i], b = points[(i + 1) % count];
        double turn = (double)a.x * b.y - (double)a.y * b.x;
        if (!isfinite(turn) || (turn == 0 && a.x * b.x + a.y * b.y <= 0)) return false;
        if ((a.y > 0) != (b.y > 0) && (turn > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

static bool read_polygon(const DioTransitionOptions *options, Curtain *curtain, DioError *error) {
    if (!options->points || options->point_count < 3 ||
        options->point_count > DIO_MAX_MASK_POINTS) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "a mask's polygon needs 3 to %d points, and has %d", DIO_MAX_MASK_POINTS,
                         options->points ? options->point_count : 0);
    }
    curtain->point_count = (uint32_t)options->point_count;
    for (uint32_t i = 0; i < curtain->point_count; i++) curtain->points[i] = options->points[i];
    return surrounds_origin(curtain->points, curtain->point_count) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s",
                     "a mask's polygon must be finite, with (0, 0) inside it; place it with "
                     "center_x and center_y");
}

bool transition_read(const DioTransitionOptions *given, Transition *transition, bool *shapeless,
                     DioError *error) {
    DioTransitionOptions checked;
    *transition = (Transition){0};
    *shapeless = false;
    if (!given) return true;
    if (!options_read(&transition_table, given, &checked, error)) return false;
    Curtain *curtain = &transition->curtain;
    *curtain = (Curtain){checked.type,
                         checked.color,
                         {checked.center_x, checked.center_y},
                         .radii = {checked.radius_x, checked.radius_y}};
    transition->duration = checked.duration;
    if (checked.type == DIO_TRANSITION_MASK && checked.point_count != 0) {
        if (!read_polygon(&checked, curtain, error)) return false;
    } else if (checked.type == DIO_TRANSITION_MASK) {
        *shapeless = checked.radius_x == 0 || checked.radius_y == 0;
    }
    if (*shapeless || checked.duration == 0) curtain->type = DIO_TRANSITION_NONE;
    return true;
}

bool cover_close(Cover *cover, const Transition *transition, float seconds) {
    cover->showing = *transition;
    cover->previous_coverage = cover->coverage;
    cover->coverage += (double)seconds / transition->duration;
    if ((1 - cover->coverage) * transition->duration > TIME_SLACK) return false;
    // The next picture is of the new stage, which must not show through a cover from before.
    cover->coverage = cover->previous_coverage = 1;
    return true;
}

void cover_open(Cover *cover, float seconds) {
    cover->previous_coverage = cover->coverage;
    if (cover->coverage == 0) return;
    cover->coverage -= (double)seconds / cover->showing.duration;
    if (cover->coverage * cover->showing.duration <= TIME_SLACK) cover->coverage = 0;
}
