// The public functions that count, find and kill particles.
#include "game/app.h"
#include "scene/effect_play.h"

typedef struct Search {
    DioVec3 center;
    float radius;
    bool kills;
    DioParticle *found;
    int64_t count, capacity;
} Search;

// The next effect at or under `slot`, from number `*next` on.
static EffectNode *next_effect(const DioApp *app, uint32_t slot, uint32_t *next) {
    while (slot != NO_INDEX && *next < effects_count(&app->scene)) {
        EffectNode *node = app->scene.effects->nodes.items[(*next)++];
        if (tree_is_within(&app->scene.tree, node->slot, slot)) return node;
    }
    return NULL;
}

static int32_t narrow(int64_t count) { return count < INT32_MAX ? (int32_t)count : INT32_MAX; }

int32_t dio_effect_particle_count(const DioApp *app, DioNode node) {
    int64_t count = 0;
    uint32_t next = 0;
    for (const EffectNode *effect; (effect = next_effect(app, app_slot(app, node), &next));) {
        for (uint32_t i = 0; i < effect->emitter_count; i++)
            count += effect->emitters[i]->sim.particles.count;
    }
    return narrow(count);
}

static DioVec3 vector_at(float vectors[3][PARTICLE_RUN], uint32_t i) {
    return (DioVec3){vectors[0][i], vectors[1][i], vectors[2][i]};
}

// `common` has what all of the emitter's particles share.
static void search_emitter(Search *search, Emitter *emitter, const Affine *node,
                           DioParticle common) {
    const Particles *particles = &emitter->particles;
    bool is_local = emitter->options->space == DIO_EMITTER_LOCAL;
    Affine to_world = is_local ? *node : AFFINE_IDENTITY;
    float scale = is_local ? mean_scale(node, emitter->is_2d) : 1;
    ParticleLooks looks;
    uint32_t first = 0, end = 0; // of the run that `looks` holds
    for (uint32_t index = 0; index < particles->count; index++) {
        DioVec3 position = stream_get(particles->position, index);
        if (is_local) position = affine_point(&to_world, position);
        DioVec3 way = flattened(vec3_sub(position, search->center), emitter->is_2d);
        if (!(vec3_dot(way, way) <= search->radius * search->radius)) continue;
        if (search->kills) emitter_kill(emitter, index);
        if (search->count++ >= search->capacity) continue;
        if (index >= end) {
            first = index;
            end = particles->count - first < PARTICLE_RUN ? particles->count : first + PARTICLE_RUN;
            emitter_looks(emitter, first, end - first, 1, LOOK_ALL, &looks);
        }
        uint32_t i = index - first;
        DioParticle *out = &search->found[search->count - 1];
        *out = common;
        out->position = position;
        out->velocity = affine_vector(&to_world, vector_at(looks.velocity, i));
        out->size = looks.size[i] * scale;
        out->rotation = looks.rotation[i];
        out->color =
            (DioColor){looks.color[0][i], looks.color[1][i], looks.color[2][i], looks.color[3][i]};
        out->age = looks.age[i];
        out->lifetime = ticks_between(particles->origins[index].born_at, particles->dies_at[index]);
    }
}

static void search_effect(const DioApp *app, const EffectNode *effect, Search *search) {
    Affine world = tree_world_now(&app->scene.tree, effect->slot);
    DioParticle common = {.node = tree_node(&app->scene.tree, effect->slot)};
    for (; (uint32_t)common.emitter < effect->emitter_count; common.emitter++)
        search_emitter(search, &effect->emitters[common.emitter]->sim, &world, common);
}

static bool is_sphere(const DioApp *app, DioVec3 center, float radius, const char *function) {
    if (!app || (vec3_is_finite(center) && radius >= 0)) return app != NULL;
    log_write(&app->assets->log, DIO_LOG_ERROR,
              "%s: the centre has NaN or infinity, or the radius is negative or NaN", function);
    return false;
}

static int32_t count_found(const DioApp *app, DioNode node, Search search) {
    uint32_t next = 0;
    for (const EffectNode *effect; (effect = next_effect(app, app_slot(app, node), &next));)
        search_effect(app, effect, &search);
    return narrow(search.count);
}

int32_t dio_effect_count_sphere(const DioApp *app, DioNode node, DioVec3 center, float radius) {
    if (!is_sphere(app, center, radius, __func__)) return 0;
    return count_found(app, node, (Search){.center = center, .radius = radius});
}

int32_t dio_effect_query_sphere(const DioApp *app, DioNode node, DioVec3 center, float radius,
                                DioParticle *found, int32_t capacity) {
    if (!is_sphere(app, center, radius, __func__) || !found || capacity <= 0) return 0;
    int32_t count =
        count_found(app, node, (Search){center, radius, .found = found, .capacity = capacity});
    return count < capacity ? count : capacity;
}

int32_t dio_effect_kill_sphere(DioApp *app, DioNode node, DioVec3 center, float radius) {
    if (!is_sphere(app, center, radius, __func__)) return 0;
    Search search = {center, radius, .kills = true};
    uint32_t next = 0;
    for (EffectNode *effect; (effect = next_effect(app, app_slot(app, node), &next));) {
        int64_t before = search.count;
        search_effect(app, effect, &search);
        if (search.count > before) effect_catch_up(&app->scene, effect);
    }
    return narrow(search.count);
}
