// Whether a call has poisoned the world.
#include "misuse/playground.h"

#include "core/text.h"
#include "core/vector.h"
#include "gpu/device.h"

#include <math.h>

bool type_is_finite(const CType *type, const void *value) {
    if (type->kind == KIND_FLOAT) return isfinite(*(const float *)value);
    if (type->kind == KIND_DOUBLE) return isfinite(*(const double *)value);
    for (size_t i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        if (member->type->kind == KIND_HEADER) return true; // NaN is an option that is unset
        for (size_t k = 0; k < member->length; k++) {
            const char *item = (const char *)value + member->offset + k * member->type->size;
            if (!type_is_finite(member->type, item)) return false;
        }
    }
    return true;
}

static char complaint[1200];

static bool getters_are_finite(const DioApp *app, DioNode node) {
    for (const Probe *probe = api_probes; probe->name; probe++) {
        if (probe->is_finite(app, node)) continue;
        text_format(complaint, sizeof complaint, "%s is then not finite for \"%s\"", probe->name,
                    dio_node_name(app, node));
        return false;
    }
    for (DioNode child = dio_node_first_child(app, node); child.id;
         child = dio_node_next_sibling(app, child)) {
        if (!getters_are_finite(app, child)) return false;
    }
    return true;
}

static bool bounds_are_finite(DioBounds box) {
    return vec3_is_finite(box.min) && vec3_is_finite(box.max);
}

static bool particles_are_finite(const Playground *w) {
    DioParticle found[ROOM];
    int32_t count = dio_effect_query_sphere(w->app, w->world, (DioVec3){0}, INFINITY, found, ROOM);
    for (int32_t i = 0; i < count; i++) {
        const DioParticle *p = &found[i];
        if (!vec3_is_finite(p->position) || !vec3_is_finite(p->velocity) || !isfinite(p->size) ||
            !isfinite(p->rotation) || !isfinite(p->age) || !isfinite(p->color.a))
            return false;
    }
    DioBounds box = {0};
    dio_effect_bounds(w->app, w->world, &box);
    // One whose place is NaN is in no sphere.
    return bounds_are_finite(box) && count == dio_effect_particle_count(w->app, w->world);
}

const char *playground_examine(Playground *w) {
    // The first starts whatever waits for the end of a step.
    for (int i = 0; i < 2; i++) dio_app_step(w->app, 0.02f);
    DioError error;
    if (!dio_app_draw(w->app, &error) || !gpu_check("go on", &error)) {
        text_format(complaint, sizeof complaint, "the next picture fails: %s", error.message);
        return complaint;
    }
    if (!getters_are_finite(w->app, w->world)) return complaint;
    if (!particles_are_finite(w)) return "a particle is then not finite";
    DioBounds box;
    dio_node_bounds(w->app, w->world, &box);
    if (!bounds_are_finite(box)) return "the world's bounds are then not finite";
    DioColor c = w->color;
    return isfinite(w->number) && isfinite(c.r + c.g + c.b + c.a) ? NULL
                                                                  : "a tween then writes NaN";
}

bool playground_shows_everything(Playground *w) {
    const DioStats *stats = dio_app_stats(w->app);
    return dio_app_draw(w->app, NULL) && stats->triangles > 0 && stats->lights > 0 &&
           stats->quads > 0 && stats->billboards > 0 && stats->particles > 0;
}
