#include "scene/playback_swap.h"

#include "anim/borrowing.h"
#include "anim/morph_names.h"
#include "anim/repertoire.h"
#include "core/id.h"
#include "scene/followers.h"
#include "scene/playback.h"
#include "scene/pose_mix.h"

#include <string.h>

static void note_layer(const Scene *scene, const Model *model, const ClipProgram *program,
                       Authored *authored) {
    for (uint32_t i = 0; program && i < program->node_count; i++) {
        KeyedNode keyed = program->nodes[i];
        uint32_t slot = tree_slot(&scene->tree, model->nodes[keyed.node]);
        if (slot == NO_INDEX) continue;
        Transform *local = &authored[keyed.node].local, now = scene->tree.locals[slot];
        if (keyed.keyed_paths & 1 << PATH_POSITION) local->position = now.position;
        if (keyed.keyed_paths & 1 << PATH_ROTATION) local->rotation = now.rotation;
        if (keyed.keyed_paths & 1 << PATH_SCALE) local->scale = now.scale;
    }
}

void playback_note_driven(const Scene *scene, Model *model, Authored *authored) {
    for (uint32_t i = 0; i < pose_mix_player_count(model); i++) {
        ClipLayer layers[MOST_LAYERS];
        uint32_t count = player_layers(pose_mix_player(model, i), layers);
        for (uint32_t k = 0; k < count; k++) note_layer(scene, model, layers[k].program, authored);
    }
}

// False if the subtree's top node is gone.
static bool find_subtree(Counterparts nodes, uint32_t old, uint32_t *fresh) {
    *fresh = old == NO_INDEX ? NO_INDEX : nodes.of_old[old];
    return old == NO_INDEX || *fresh != NO_INDEX;
}

// Oldest first. One that now gives nothing is kept, since the next export may mend that.
static bool borrow_again(Scene *scene, const Model *old, Model *fresh, Counterparts nodes) {
    const Rig *done = old->rig;
    while (done->loan.extended) done = done->loan.extended;
    while (done != old->rig) {
        const Rig *next = old->rig;
        while (next->loan.extended != done) next = next->loan.extended;
        done = next;
        uint32_t subtree = NO_INDEX;
        if (!find_subtree(nodes, next->loan.subtree, &subtree)) continue;
        Rig *rig =
            rig_borrow(fresh->rig, scene->registry, next->loan.source, subtree, &(bool){false});
        if (!rig || !model_take_rig(scene, fresh, rig)) return false;
    }
    return true;
}

// By id, or else the name that it had.
static const char *name_now(const Prefab *before, const Prefab *after, const Clip *clip) {
    for (uint32_t i = 0; before->clip_ids && after->clip_ids && i < before->clip_count; i++) {
        if (&before->clips[i] != clip || id_is_null(before->clip_ids[i])) continue;
        for (uint32_t k = 0; k < after->clip_count; k++) {
            if (dio_id_equal(before->clip_ids[i], after->clip_ids[k])) return after->clips[k].name;
        }
    }
    return clip->name;
}

// It becomes NULL if the clip is gone. False if there is no memory.
static bool find_program(const Model *old, const Model *fresh, uint32_t subtree,
                         const ClipProgram **program) {
    if (!*program) return true;
    DioError gone;
    const char *name = name_now(old->rig->prefab, fresh->rig->prefab, (*program)->clip);
    uint32_t clip = repertoire_find(fresh->rig, subtree, name, &gone);
    *program = clip == NO_INDEX ? NULL : program_of(fresh->rig, clip, subtree);
    return clip == NO_INDEX || *program;
}

// All but what the old player owns.
static bool copy_player(const Model *old, const ClipPlayer *from, Model *fresh, uint32_t subtree) {
    const ClipProgram *program = from->program, *next = from->head.next;
    ClipPlayer *to = pose_mix_require_player(fresh, subtree);
    if (!to || !find_program(old, fresh, subtree, &program) ||
        !find_program(old, fresh, subtree, &next))
        return false;
    if (!program) return true;
    float duration = program->clip->duration;
    *to = (ClipPlayer){from->head, program, .subtree = subtree, .next_fade = from->next_fade};
    to->head.cues = NULL;
    to->head.next = next;
    bool is_at_end = from->head.finished && from->head.speed >= 0;
    to->head.time = is_at_end ? duration : playhead_fit(&to->head, to->head.time, duration);
    return true;
}

static void hand_over(ClipPlayer *from, ClipPlayer *to) {
    to->head.cues = from->head.cues;
    to->fade = from->fade;
    if (to->fade) to->fade->count = 0; // it plays the old revision's clips
    from->head.cues = NULL;
    from->fade = NULL;
}

// By name, or without one by place. NO_INDEX if there is none.
static uint32_t find_target(const char *name, uint32_t place, const char *const *names,
                            uint32_t count) {
    for (uint32_t i = 0; name[0] && i < count; i++) {
        if (strcmp(names[i], name) == 0) return i;
    }
    return place < count && !names[place][0] ? place : NO_INDEX;
}

static bool hold_weights(const Model *old, uint32_t old_node, Model *fresh, uint32_t node) {
    const Prefab *before = old->rig->prefab, *after = fresh->rig->prefab;
    uint32_t old_shape = before->nodes[old_node].shape, shape = after->nodes[node].shape;
    if (old_shape == NO_INDEX || shape == NO_INDEX || after->shapes[shape].target_count == 0)
        return true;
    for (uint32_t i = 0; i < before->shapes[old_shape].target_count; i++) {
        float weight = old->mix->held_weights[old->rig->nodes[old_node].first_weight + i];
        if (isnan(weight)) continue;
        const char *const *old_names = morph_names_of(old->revision, old_shape);
        const char *const *names = morph_names_of(fresh->revision, shape);
        if (!old_names || !names) return false;
        uint32_t target = find_target(old_names[i], i, names, after->shapes[shape].target_count);
        if (target == NO_INDEX) continue;
        float *held = &fresh->mix->held_weights[fresh->rig->nodes[node].first_weight + target];
        if (isnan(*held)) fresh->mix->held_count++;
        *held = weight;
    }
    return true;
}

bool playback_carry_over(Scene *scene, Model *old, Model *fresh, Counterparts nodes) {
    if (!borrow_again(scene, old, fresh, nodes) || (old->mix && !pose_mix_require(fresh)))
        return false;
    bool holds_weights = old->mix && old->mix->held_count > 0;
    for (uint32_t i = 0; holds_weights && i < old->rig->prefab->node_count; i++) {
        if (nodes.of_old[i] != NO_INDEX && !hold_weights(old, i, fresh, nodes.of_old[i]))
            return false;
    }
    uint32_t subtree = NO_INDEX;
    for (uint32_t i = 0; i < pose_mix_player_count(old); i++) {
        const ClipPlayer *from = pose_mix_player(old, i);
        if (find_subtree(nodes, from->subtree, &subtree) && !copy_player(old, from, fresh, subtree))
            return false;
    }
    for (uint32_t i = 0; i < pose_mix_player_count(old); i++) {
        ClipPlayer *from = pose_mix_player(old, i);
        if (find_subtree(nodes, from->subtree, &subtree))
            hand_over(from, pose_mix_find_player(fresh, subtree));
    }
    return true;
}

void playback_show_carried(Scene *scene, Model *fresh) {
    playback_repose(scene, fresh);
    playback_sample_now(fresh);
    for (uint32_t i = 0; i < pose_mix_player_count(fresh); i++) {
        ClipLayer layer = {.program = pose_mix_player(fresh, i)->program};
        followers_move(&scene->tree, fresh, &layer, 1, true);
    }
}
