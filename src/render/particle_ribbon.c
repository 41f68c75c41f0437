#include "render/particle_ribbon.h"

// Each repeat of the image is a quad of its own, since a frame of a sheet cannot wrap.
enum { MOST_REPEATS = 1024 };

// A line across the ribbon.
typedef struct Rib {
    Float4 color;
    DioVec3 place, half; // to its top edge
    float u;             // in repeats of the image
} Rib;

static bool is_in_view(const Sitting *sitting, const ParticleRibbon *ribbon) {
    const DioCurve *widths = &sitting->options->trail_width;
    float widest = 0;
    for (int32_t i = 0; i < widths->count; i++) widest = float_max(widest, widths->keys[i].value);
    DioBounds box = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < ribbon->count; i++)
        box = bounds_with_point(box, ribbon->joints[i].place);
    box = bounds_grown(box, widest * fabsf(ribbon->size) * sitting->scale / 2);
    DioVec3 center = bounds_center(box), half = bounds_half_size(box);
    for (int i = 0; i < SITTING_PLANES; i++) {
        const float *plane = sitting->planes[i];
        float reach =
            fabsf(plane[0]) * half.x + fabsf(plane[1]) * half.y + fabsf(plane[2]) * half.z;
        if (!(vec3_dot(vec3_load(plane), center) + plane[3] + reach >= 0)) return false;
    }
    return true;
}

// A unit vector, which keeps to the side of the one before so that a sharp turn makes no twist.
static DioVec3 across_at(const Sitting *sitting, DioVec3 place, DioVec3 way, DioVec3 before) {
    DioParticleFacing facing = sitting->is_2d ? DIO_FACE_CAMERA : sitting->options->facing;
    if (facing == DIO_FACE_UPRIGHT) return sitting->axes[1];
    DioVec3 normal = facing == DIO_FACE_FLAT ? sitting->axes[1] : sitting_to_eye(sitting, place);
    DioVec3 across = vec3_normalize(vec3_cross(normal, way), before);
    return vec3_dot(across, before) < 0 ? vec3_scale(across, -1) : across;
}

// Gives its length, which is also in each rib's `u` up to there.
static float make_ribs(const Sitting *sitting, const ParticleRibbon *ribbon, Rib *ribs) {
    const DioEmitterOptions *options = sitting->options;
    DioVec3 across = {0}, arriving = {0};
    float length = 0;
    for (uint32_t i = 0; i < ribbon->count; i++) {
        RibbonJoint joint = ribbon->joints[i];
        DioVec3 leaving = vec3_sub(ribbon->joints[i + (i + 1 < ribbon->count)].place, joint.place);
        float step = vec3_length(leaving);
        leaving = vec3_scale(leaving, step > 1e-12f ? 1 / step : 0);
        across = across_at(sitting, joint.place, vec3_add(arriving, leaving), across);
        float width =
            ribbon->size * sitting->scale * dio_curve_sample(&options->trail_width, joint.along);
        DioColor color = dio_gradient_sample(&options->trail_color, joint.along);
        ribs[i] = (Rib){float4_load(&color) * float4_load(&ribbon->color), joint.place,
                        vec3_scale(across, width / 2), length};
        length += step;
        arriving = leaving;
    }
    return length;
}

static void lay_image(const Sitting *sitting, const ParticleRibbon *ribbon, Rib *ribs,
                      float length) {
    const DioEmitterOptions *options = sitting->options;
    float tile = float_max(options->tile_length * sitting->scale * sitting->emitter->sim.scale,
                           length / MOST_REPEATS);
    float start = -options->scroll * ribbon->age;
    start -= floorf(start);
    for (uint32_t i = 0; i < ribbon->count; i++)
        ribs[i].u =
            start + (isnan(options->tile_length) ? ribbon->joints[i].along : ribs[i].u / tile);
}

static void write_rib(ParticleVertex *top, ParticleVertex *bottom, const Rib *rib, float u,
                      DioRect frame, uint32_t life) {
    Float4 color = rib->color;
    *top = (ParticleVertex){vec3_add(rib->place, rib->half),
                            life,
                            {frame.x + u * frame.width, frame.y},
                            pack_shares(color[0], color[1]) |
                                (uint64_t)pack_shares(color[2], color[3]) << 32};
    *bottom = *top;
    bottom->position = vec3_sub(rib->place, rib->half);
    bottom->uv.y += frame.height;
}

static Rib rib_at(const Rib *a, const Rib *b, float u) {
    float t = (u - a->u) / (b->u - a->u);
    return (Rib){a->color + (b->color - a->color) * t, vec3_lerp(a->place, b->place, t),
                 vec3_lerp(a->half, b->half, t), u};
}

bool particle_ribbon_add(ParticleQuads *list, const Sitting *sitting,
                         const ParticleRibbon *ribbon) {
    if (ribbon->count < 2 || ribbon->size == 0 || ribbon->color.a == 0 ||
        !is_in_view(sitting, ribbon))
        return true;
    Rib ribs[MOST_RIBBON_JOINTS];
    float length = make_ribs(sitting, ribbon, ribs);
    if (!(length > 0) || !isfinite(length)) return true;
    lay_image(sitting, ribbon, ribs, length);
    uint32_t most = ribbon->count + (uint32_t)ribs[ribbon->count - 1].u, before = list->quads.count;
    bool sorts = sitting->options->sort != DIO_SORT_NONE;
    if (!ARRAY_RESERVE(list->quads, most) || (sorts && !ARRAY_RESERVE(list->keys, most)))
        return false;
    DioRect frame = sitting_frame(sitting, ribbon->age, ribbon->life, ribbon->random);
    uint32_t life = pack_shares(ribbon->life, ribbon->random);
    Rib from = ribs[0];
    for (uint32_t next = 1; next < ribbon->count && list->quads.count - before < most;) {
        float repeat = (float)(int32_t)from.u;
        Rib to = ribs[next].u > repeat + 1 ? rib_at(&from, &ribs[next], repeat + 1) : ribs[next++];
        ParticleVertex *corners = list->quads.items[list->quads.count++].corners;
        write_rib(&corners[TOP_LEFT], &corners[BOTTOM_LEFT], &from, from.u - repeat, frame, life);
        write_rib(&corners[TOP_RIGHT], &corners[BOTTOM_RIGHT], &to, to.u - repeat, frame, life);
        from = to;
    }
    for (uint32_t i = before; sorts && i < list->quads.count; i++) {
        list->keys.items[list->keys.count++].key =
            sitting_sort_key(sitting, ribs[0].place, ribbon->age);
    }
    return true;
}
