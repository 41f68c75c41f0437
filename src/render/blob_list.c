#include "render/blob_list.h"

#include "scene/blob_rules.h"
#include "scene/instances.h"
#include "scene/swarm.h"

#include <stdlib.h>

typedef struct Casting {
    BlobList *list;
    const View *view;
    const Caster *caster;
    StyleUse *use;
    Affine box;
} Casting;

static bool add_blob_of_box(BlobList *list, const View *view, const BlobStyle *style,
                            const Affine *box, float base, float opacity) {
    Blob blob;
    if (opacity <= 0 || !blob_shape(style, box, base, &blob)) return true;
    DioVec3 a = blob.axes[0], b = blob.axes[1];
    DioVec3 half = {fabsf(a.x) + fabsf(b.x), fabsf(a.y) + fabsf(b.y), fabsf(a.z) + fabsf(b.z)};
    if (!view_sees(view, blob.center, half)) return true;
    blob.center = vec3_sub(blob.center, view->eye);
    blob.alpha *= opacity;
    return ARRAY_PUSH(list->blobs, blob);
}

static bool add_blob(const Casting *casting, const Affine *placement, float opacity) {
    Affine box = affine_multiply(placement, &casting->box);
    if (casting->caster->set && !casting->caster->may_be_flat && caster_box_is_flat(&box))
        return true;
    StyleUse *use = casting->use;
    use->has_casters = true;
    use->has_caster_above_ground |= box.m[1][3] >= use->style.ground.y;
    float base = caster_base(&casting->list->casters, casting->caster, placement);
    return add_blob_of_box(casting->list, casting->view, &use->style, &box, base, opacity);
}

// A blob can be in view while its instance is not, so the clusters are culled anew.
static bool add_blobs_of_set(const Casting *casting, InstanceSet *set, const Affine *root) {
    float radius = vec3_length(affine_half_size(&casting->box, (DioVec3){1, 1, 1}));
    float reach = radius + vec3_length(affine_column(&casting->box, 3));
    float world_radius = radius * affine_largest_scale(root);
    StyleUse *use = casting->use;
    instances_settle(set);
    for (uint32_t i = 0; i < instances_cluster_count(set); i++) {
        const Cluster *cluster = &set->clusters[i];
        DioBounds box = cluster_box(cluster, reach);
        DioVec3 center = affine_point(root, bounds_center(box));
        DioVec3 half = affine_half_size(root, bounds_half_size(box));
        box = blob_reach(&use->style, (DioBounds){vec3_sub(center, half), vec3_add(center, half)},
                         world_radius * cluster->largest_scale);
        if (!view_sees(casting->view, bounds_center(box), bounds_half_size(box))) {
            use->has_casters = true;
            use->has_caster_above_ground |= center.y + half.y >= use->style.ground.y;
            continue;
        }
        Ranks ranks = instances_ranks(set, i);
        for (uint32_t rank = ranks.first; rank < ranks.end; rank++) {
            const Placed *placed = &set->placed[rank];
            Affine placement = affine_multiply(root, &placed->matrix);
            if (!add_blob(casting, &placement, casting->caster->opacity * placed->tint.a))
                return false;
        }
    }
    return true;
}

// Each particle's is that of the model's box at rest.
static bool add_blobs_of_swarm(BlobList *list, const Scene *scene, const View *view, Swarm *swarm) {
    if (!swarm_particles_update(scene, swarm)) return false;
    const SwarmParticles *particles = &swarm->particles;
    if (!ARRAY_RESERVE(list->blobs, swarm->emitter->sim.particles.capacity)) return false;
    uint32_t slot = swarm->emitter->node->slot;
    const DioBlobOptions *options = blob_options_at(scene, slot);
    BlobStyle style = blob_style(scene, options ? options : &list->defaults);
    DioVec3 center = bounds_center(swarm->info.bounds), half = bounds_half_size(swarm->info.bounds);
    Affine rest = {{{half.x, 0, 0, center.x}, {0, half.y, 0, center.y}, {0, 0, half.z, center.z}}};
    float opacity = scene->tree.world_tints[slot].linear.a * particles->color.a;
    for (uint32_t i = 0; i < particles->count; i++) {
        const SwarmRecord *record = swarm_record(particles, i);
        Affine placement = swarm_particle_matrix(swarm, record);
        Affine box = affine_multiply(&placement, &rest);
        float base = box.m[1][3] - affine_half_size(&box, (DioVec3){1, 1, 1}).y;
        float own = particles->has_own_colors ? (float)record->color[3] / 255 : 1;
        if (!add_blob_of_box(list, view, &style, &box, base, opacity * own)) return false;
    }
    return true;
}

static bool add_blobs_of_swarms(BlobList *list, const Scene *scene, const View *view) {
    SwarmWalk walk = {0};
    for (Swarm *swarm = NULL; (swarm = swarms_next(scene, &walk)) != NULL;) {
        if (swarm_casts_blobs(swarm) && swarm_is_shown(scene, swarm, view->cull_mask) &&
            !add_blobs_of_swarm(list, scene, view, swarm)) {
            return false;
        }
    }
    return true;
}

static bool list_styles(BlobList *list, const Scene *scene) {
    list->styles.count = 0;
    for (uint32_t i = 0; i <= scene->blob_rules.count; i++) {
        const DioBlobOptions *options =
            i < scene->blob_rules.count ? &scene->blob_rules.items[i].options : &list->defaults;
        if (!ARRAY_PUSH(list->styles, (StyleUse){.style = blob_style(scene, options)}))
            return false;
    }
    return true;
}

// A cellar is no mistake, so it takes a ground above the middle of every caster that it is for.
static void warn_of_high_ground(BlobList *list, const Scene *scene, const Log *log) {
    for (uint32_t i = 0; i < scene->blob_rules.count && !list->warned_of_ground; i++) {
        const StyleUse *use = &list->styles.items[i];
        if (!use->style.has_ground || use->style.has_point || !use->has_casters ||
            use->has_caster_above_ground) {
            continue;
        }
        list->warned_of_ground = true;
        log_write(log, DIO_LOG_WARNING,
                  "shadow_ground_y is %g, which is above the casters in \"%s\", so their blob "
                  "shadows cut through them or are left out; give the height of the floor in the "
                  "world, where Y is up",
                  use->style.ground.y, scene->details.items[scene->blob_rules.items[i].slot].name);
    }
}

bool blob_list_collect(BlobList *list, const Scene *scene, const View *view, bool by_default,
                       const Log *log) {
    list->blobs.count = 0;
    if (list->defaults.header.size == 0) list->defaults = dio_blob_options();
    if (!add_blobs_of_swarms(list, scene, view)) return false;
    if (!casters_gather(&list->casters, scene, view->cull_mask, by_default)) return false;
    if (list->casters.list.count == 0) return true;
    if (!list_styles(list, scene)) return false;
    for (uint32_t i = 0; i < list->casters.list.count; i++) {
        const Caster *caster = &list->casters.list.items[i];
        uint32_t style = caster->rule == NO_INDEX ? scene->blob_rules.count : caster->rule;
        Casting casting = {list, view, caster, &list->styles.items[style],
                           caster_box(&list->casters, scene, caster)};
        const Model *set = caster->set;
        bool added = set ? add_blobs_of_set(&casting, set->instances,
                                            &scene->tree.worlds[tree_slot(&scene->tree, set->root)])
                         : add_blob(&casting, &AFFINE_IDENTITY, caster->opacity);
        if (!added) return false;
    }
    warn_of_high_ground(list, scene, log);
    return true;
}

void blob_list_release(BlobList *list) {
    free(list->blobs.items);
    free(list->styles.items);
    casters_release(&list->casters);
    *list = (BlobList){0};
}
