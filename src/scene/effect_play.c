#include "scene/effect_play.h"

#include "collision/query3d.h"
#include "scene/bodies3d.h"
#include "scene/bodies_query.h"

#include <float.h>

// Seconds. A longer step is cut up, or forces and bounces would go astray.
#define LONGEST_STEP 0.101F

// In strides. A leap is played in full up to the first; past the second, its start is hurried.
enum { FULL_LEAP = 600, MOST_STRIDES = 2048 };

static bool cast_in_2d(const void *context, DioVec3 from, DioVec3 to, uint32_t mask,
                       GroundHit *hit) {
    DioQueryOptions solids = {.mask = mask, .solids = true};
    DioHit2d found;
    if (!bodies_cast_ray(context, (Vec2d){from.x, from.y}, (Vec2d){to.x, to.y}, &solids, &found))
        return false;
    *hit = (GroundHit){{found.point.x, found.point.y, from.z}, {found.normal.x, found.normal.y, 0}};
    return true;
}

static bool cast_in_3d(const void *context, DioVec3 from, DioVec3 to, uint32_t mask,
                       GroundHit *hit) {
    const Scene *scene = context;
    Capsule3d point = {vec3d_of(from), vec3d_of(from), 0};
    Filter3d solids = {.mask = mask, .solids = true};
    Hit3d found;
    if (!query3d_sweep(&scene->bodies_3d->space, &solids, &point, vec3d_sub(vec3d_of(to), point.a),
                       &found))
        return false;
    DioHit3d narrow = bodies3d_hit(scene, &found);
    *hit = (GroundHit){narrow.point, narrow.normal};
    return true;
}

// Those that a body is no remedy for.
static unsigned troubles_despite(uint32_t serial, BodyRules rules, uint32_t mask) {
    bool is_there = serial != 0 && (rules.layers & mask);
    if (is_there && rules.type == DIO_BODY_STATIC) return 0;
    if (is_there && rules.type == DIO_BODY_MOVING) return TROUBLE_NO_STATIC_GROUND;
    return TROUBLE_NO_GROUND | TROUBLE_NO_STATIC_GROUND;
}

static unsigned troubles_with_ground(const Scene *scene, bool is_2d, uint32_t mask) {
    unsigned troubles = TROUBLE_NO_GROUND | TROUBLE_NO_STATIC_GROUND;
    for (uint32_t i = 0; troubles && is_2d && i < scene->bodies->all.count; i++) {
        const Body *body = &scene->bodies->all.items[i];
        troubles &= troubles_despite(body->serial, body->rules, mask);
    }
    for (uint32_t i = 0; troubles && !is_2d && i < scene->bodies_3d->all.count; i++) {
        const Body3d *body = &scene->bodies_3d->all.items[i];
        troubles &= troubles_despite(body->serial, body->rules, mask);
    }
    return troubles;
}

static Ground ground_for(Scene *scene, const EffectNode *node) {
    Ground ground = {0};
    for (uint32_t i = 0; i < node->emitter_count; i++) {
        Emitter *sim = &node->emitters[i]->sim;
        if (sim->options->collision != DIO_COLLIDE_GROUND) continue;
        if (!(node->is_2d ? bodies_refresh(scene) : bodies3d_refresh(scene))) {
            sim->troubles |= TROUBLE_NO_MEMORY;
            continue;
        }
        if (node->is_2d ? scene->bodies->all.count : scene->bodies_3d->all.count)
            ground = (Ground){node->is_2d ? cast_in_2d : cast_in_3d, scene, !node->is_2d};
        if (sim->has_sought_ground || sim->particles.count == 0) continue;
        sim->has_sought_ground = true;
        sim->troubles |= troubles_with_ground(scene, node->is_2d, sim->options->collision_mask);
    }
    return ground;
}

static Surroundings standing_still(Scene *scene, const EffectNode *node) {
    Affine world = tree_world_now(&scene->tree, node->slot);
    Surroundings around = {.from = world,
                           .to = world,
                           .intensity = node->intensity,
                           .emits = node->state == DIO_EFFECT_PLAYING,
                           .ground = ground_for(scene, node),
                           .jobs = scene->jobs};
    uint32_t target = tree_slot(&scene->tree, node->target);
    if (target != NO_INDEX) {
        Affine place = tree_world_now(&scene->tree, target);
        around.target = affine_column(&place, 3);
        around.has_target = vec3_is_finite(around.target);
    }
    return around;
}

// As the step's first picture would show it, so that whatever is drawn as a jump is one here too.
static Affine world_before_step(const NodeTree *tree, uint32_t slot) {
    Affine world = AFFINE_IDENTITY;
    for (; slot != NO_INDEX; slot = tree->links[slot].parent) {
        Affine local = affine_from_transform(tree_is_moving(tree, slot) ? &tree->previous[slot]
                                                                        : &tree->locals[slot]);
        if (tree_turns_upright(tree, slot)) affine_turn_about_x(&local);
        world = affine_multiply(&local, &world);
        if (tree->flags[slot] & NODE_FLOATING) break;
    }
    return world;
}

static bool is_teleport(const EffectNode *node, const Affine *from, const Affine *to) {
    float longest = node->effect->settings.teleport_distance;
    if (isnan(longest)) longest = node->is_2d ? 500 : 10;
    return vec3_length(vec3_sub(affine_column(to, 3), affine_column(from, 3))) > longest;
}

static void step_emitters(Scene *scene, EffectNode *node, const Surroundings *around,
                          float seconds) {
    node->time += seconds;
    if (seconds > 0) node->step = seconds;
    for (uint32_t i = 0; i < node->emitter_count; i++) {
        LiveEmitter *emitter = node->emitters[node->effect->order[i]];
        for (int p = 0; p < PART_COUNT; p++) {
            const EmitterPart *part = emitter_parts[p];
            if (part && part->before_step) part->before_step(scene, emitter, seconds);
        }
        emitter_step(&emitter->sim, around, seconds);
        for (int p = 0; p < PART_COUNT; p++) {
            const EmitterPart *part = emitter_parts[p];
            if (part && part->after_step) part->after_step(scene, emitter, seconds);
        }
    }
}

static Affine affine_between(const Affine *a, const Affine *b, float t) {
    Affine mixed;
    for (int row = 0; row < 3; row++) {
        for (int c = 0; c < 4; c++)
            mixed.m[row][c] = b->m[row][c] + (a->m[row][c] - b->m[row][c]) * (1 - t);
    }
    return mixed;
}

// What is born too early to leave anything behind at the end of a leap is not worth making.
static void mute_early_births(EffectNode *node, double seconds, float stride) {
    double reaches[MOST_EMITTERS];
    for (uint32_t i = node->emitter_count; i-- > 0;) {
        uint32_t index = node->effect->order[i];
        const EffectEmitter *data = &node->effect->emitters[index];
        double after =
            emitter_form(&data->options) == DIO_DRAW_TRAIL ? data->options.trail_time : 0;
        for (int32_t k = 0; k < data->options.sub_emitters.count; k++) {
            if (data->targets[k] != NO_INDEX) after = fmax(after, reaches[data->targets[k]]);
        }
        reaches[index] = emitter_longest_life(&data->options) + after + 2 * stride;
        Emitter *sim = &node->emitters[index]->sim;
        if (!sim->is_sub_emitter) sim->muted_until = sim->clock + seconds - reaches[index];
    }
}

// In whole strides and then the rest, which gives what playing for that long gives. Before the last
// MOST_STRIDES it takes as many longer steps, which are exact multiples of a stride.
static void cover(Scene *scene, EffectNode *node, const Surroundings *whole, double seconds,
                  float stride) {
    Surroundings part = *whole;
    stride = float_clamp(stride, 0.001F, LONGEST_STEP);
    seconds = fmin(seconds, LONGEST_LEAP);
    if (seconds > (double)stride * FULL_LEAP) mute_early_births(node, seconds, stride);
    double hurried = seconds - (double)stride * (MOST_STRIDES - 1);
    float bound = stride;
    while ((double)bound * (MOST_STRIDES - 16) < hurried) bound *= 2;
    // What is left must also be enough for a float, or no step would take it.
    for (double done = 0; seconds - done > fmax(1e-7 * seconds, FLT_MIN);) {
        while (bound > stride && done + bound > hurried) bound /= 2;
        float step = (float)fmin(seconds - done, bound);
        part.from = affine_between(&whole->from, &whole->to, (float)(done / seconds));
        done += step;
        part.to = affine_between(&whole->from, &whole->to, (float)(done / seconds));
        step_emitters(scene, node, &part, step);
    }
    for (uint32_t i = 0; i < node->emitter_count; i++) node->emitters[i]->sim.muted_until = 0;
}

void effect_rewind(EffectNode *node, bool afresh) {
    for (uint32_t i = 0; i < node->emitter_count; i++)
        emitter_rewind(&node->emitters[i]->sim, afresh);
    if (afresh) node->time = 0;
    node->started_at = node->time;
    node->state = DIO_EFFECT_PLAYING;
    node->needs_start = true;
}

void effect_start(Scene *scene, EffectNode *node, float stride) {
    if (!node->needs_start) return;
    node->needs_start = false;
    Surroundings around = standing_still(scene, node);
    step_emitters(scene, node, &around, 0);
    if (node->effect->settings.prewarm > 0)
        effect_leap(scene, node, node->effect->settings.prewarm, stride);
    node->started_at = node->time;
}

void effect_leap(Scene *scene, EffectNode *node, double seconds, float stride) {
    Surroundings around = standing_still(scene, node);
    cover(scene, node, &around, seconds, stride);
    node->is_moving = false;
}

void effect_catch_up(Scene *scene, EffectNode *node) {
    Surroundings around = standing_still(scene, node);
    around.emits = false;
    step_emitters(scene, node, &around, 0);
}

static bool has_ended(const EffectNode *node) {
    for (uint32_t i = 0; i < node->emitter_count; i++) {
        const LiveEmitter *emitter = node->emitters[i];
        if (emitter->sim.particles.count > 0 ||
            (node->state == DIO_EFFECT_PLAYING && emitter_has_more(&emitter->sim)))
            return false;
        for (int p = 0; p < PART_COUNT; p++) {
            const EmitterPart *part = emitter_parts[p];
            if (part && part->lingers && part->lingers(emitter)) return false;
        }
    }
    return true;
}

bool effect_step(Scene *scene, EffectNode *node, float seconds, float stride) {
    Surroundings around = standing_still(scene, node);
    Affine before = world_before_step(&scene->tree, node->slot);
    if (!node->needs_start && !is_teleport(node, &before, &around.to)) around.from = before;
    effect_start(scene, node, stride);
    seconds *= node->speed;
    if (seconds > LONGEST_STEP) {
        cover(scene, node, &around, seconds, stride);
    } else if (seconds > 0) {
        step_emitters(scene, node, &around, seconds);
    }
    node->is_moving = seconds > 0;
    node->stepped_in = scene->tree.step;
    if (!has_ended(node)) return false;
    node->state = DIO_EFFECT_DONE;
    return true;
}
