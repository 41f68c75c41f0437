#include "scene/playback.h"

#include "anim/repertoire.h"
#include "core/error.h"
#include "scene/followers.h"
#include "scene/lifetime.h"
#include "scene/pose_mix.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { MODELS_A_JOB = 32 };

void playback_wake(Scene *scene, Model *model) {
    if (model->awake_index != NO_INDEX) return;
    model->awake_index = scene->awake_models.count;
    scene->awake_models.items[scene->awake_models.count++] = model;
}

void playback_forget(Scene *scene, Model *model) {
    if (model->awake_index == NO_INDEX) return;
    Model *last = scene->awake_models.items[--scene->awake_models.count];
    scene->awake_models.items[model->awake_index] = last;
    last->awake_index = model->awake_index;
    model->awake_index = NO_INDEX;
}

static inline float duration_of(const ClipPlayer *player) {
    return player->program->clip->duration;
}

static ClipSpan span_of(const Clip *clip) { return (ClipSpan){clip->name, clip->duration}; }

// For a model that is not mixed.
static inline void sample_at(Model *model, float time) {
    const ClipProgram *program = model->pose.program;
    if (!program || model->sampled_time == time) return;
    model->sampled_time = time;
    pose_sample(&model->pose, time);
    for (uint32_t i = 0; i < program->skeleton_count; i++) {
        model->stale_skeletons[program->skeletons[i]] = true;
    }
}

void playback_sample_now(Model *model) {
    if (model->is_mixed) {
        pose_mix_apply(model, 1);
    } else {
        sample_at(model, model->player.head.time);
    }
}

void playback_repose(Scene *scene, Model *model) {
    model->is_mixed = pose_mix_is_needed(model);
    model->sampled_time = NAN;
    if (model->mix) model->mix->mixed_blend = NAN;
    pose_set_program(&model->pose, model->is_mixed ? NULL : model->player.program);
    for (uint32_t s = 0; s < model->rig->skeleton_count; s++) model->stale_skeletons[s] = true;
    playback_wake(scene, model);
}

void playback_remix(Scene *scene, Model *model) {
    if (model->is_mixed && pose_mix_is_needed(model)) {
        model->mix->mixed_blend = NAN;
        playback_wake(scene, model);
    } else {
        playback_repose(scene, model);
    }
}

// Shows at once what now drives all that the layers key, be it the rest pose.
static void show(Scene *scene, Model *model, const ClipLayer *layers, uint32_t count) {
    playback_remix(scene, model);
    pose_mix_touch_skeletons(model, layers, count);
    if (model->follower_count == 0) return;
    playback_sample_now(model);
    followers_move(&scene->tree, model, layers, count, true);
}

// The player has its playhead for `program` already.
static void cut_to(Scene *scene, Model *model, ClipPlayer *player, const ClipProgram *program) {
    ClipLayer layers[MOST_LAYERS + 1];
    uint32_t count = player_layers(player, layers);
    layers[count++] = (ClipLayer){.program = program};
    if (player->fade) player->fade->count = 0;
    player->program = program;
    player->last_advance = 0;
    show(scene, model, layers, count);
}

// A clip that a crowded fade drops may be the last to key some node, which must not stay behind.
static void begin_fade(Scene *scene, Model *model, ClipPlayer *player, float seconds) {
    ClipLayer layers[MOST_LAYERS];
    uint32_t count = player_layers(player, layers);
    player_begin_fade(player, seconds);
    player->program = NULL;
    player->last_advance = 0;
    player->wrapped = false;
    playback_remix(scene, model);
    pose_mix_touch_skeletons(model, layers, count);
    if (count < MOST_LAYERS || model->follower_count == 0) return;
    playback_sample_now(model);
    followers_move(&scene->tree, model, layers, count, false);
}

static bool require_fade(Model *model, ClipPlayer *player) {
    if (!player->fade) player->fade = calloc(1, sizeof *player->fade);
    return player->fade && pose_mix_require(model);
}

static const ClipProgram *require_program(ModelPart part, const char *clip, DioError *error) {
    uint32_t index = repertoire_find(part.model->rig, part.subtree, clip, error);
    if (index == NO_INDEX) return NULL;
    const ClipProgram *program = program_of(part.model->rig, index, part.subtree);
    if (!program) (void)error_no_memory(error);
    return program;
}

bool playback_play(Scene *scene, ModelPart part, const char *clip, const DioClipOptions *options,
                   DioError *error) {
    DioClipOptions checked;
    if (!play_options_read(options, &checked, error)) return false;
    const ClipProgram *program = require_program(part, clip, error);
    if (!program) return false;
    const ClipProgram *next = checked.next ? require_program(part, checked.next, error) : NULL;
    if (checked.next && !next) return false;
    ClipPlayer *player = pose_mix_require_player(part.model, part.subtree);
    if (!player || (checked.fade > 0 && !require_fade(part.model, player))) {
        return error_no_memory(error);
    }
    if (checked.fade > 0) begin_fade(scene, part.model, player, checked.fade);
    playhead_start(&player->head, &checked, program->clip->duration, next);
    player->next_fade = checked.fade;
    if (checked.fade > 0) {
        player->program = program;
    } else {
        cut_to(scene, part.model, player, program);
    }
    return true;
}

bool playback_stop(Scene *scene, Model *model, ClipPlayer *player, float fade) {
    if (fade > 0 && !player->program) return true;
    bool fades = fade > 0 && require_fade(model, player);
    if (fades) begin_fade(scene, model, player, fade);
    playhead_stop(&player->head);
    if (!fades) cut_to(scene, model, player, NULL);
    return fades || fade == 0;
}

void playback_seek(Scene *scene, Model *model, ClipPlayer *player, float time) {
    playhead_seek(&player->head, time, duration_of(player));
    player->last_advance = 0;
    show(scene, model, &(ClipLayer){.program = player->program}, 1);
}

Playhead *playback_prepare(ModelPart part, const char *name, ClipSpan *span, DioError *error) {
    uint32_t index = repertoire_find(part.model->rig, part.subtree, name, error);
    if (index == NO_INDEX) return NULL;
    *span = span_of(part.model->rig->clips[index].clip);
    ClipPlayer *player = pose_mix_require_player(part.model, part.subtree);
    if (!player) (void)error_no_memory(error);
    return player ? &player->head : NULL;
}

void playback_lose_part(Scene *scene, Model *model, uint32_t subtree) {
    ClipPlayer *player = pose_mix_find_player(model, subtree);
    if (!player) return;
    if (subtree == NO_INDEX) {
        // Parts that were moved out of the model outlive its root, and nothing could stop it then.
        player->head.paused = true;
        player->head.is_due = false;
    } else {
        pose_mix_remove_player(model, player);
        playback_repose(scene, model);
    }
}

// True if a callback has become due.
static bool watch(Scene *scene, Model *model, ClipPlayer *player, float before, float unbounded,
                  float seconds) {
    Playhead *head = &player->head;
    if (!playhead_watch(head, before, unbounded, span_of(player->program->clip))) {
        return head->is_due;
    }
    const ClipProgram *next = head->next;
    float duration = duration_of(player);
    if (player->next_fade > 0) begin_fade(scene, model, player, player->next_fade);
    float left_over = playhead_follow(head, unbounded, duration, span_of(next->clip));
    if (player->next_fade > 0) {
        player->program = next;
        player->fade->elapsed = left_over;
        player->fade->last_seconds = seconds;
        player->last_advance = left_over;
    } else {
        cut_to(scene, model, player, next);
    }
    return head->is_due;
}

static inline bool advance(Scene *scene, Model *model, ClipPlayer *player, float seconds) {
    Playhead *head = &player->head;
    float before = head->time;
    float unbounded = playhead_advance(head, seconds, duration_of(player));
    player->wrapped = head->loop && head->time != unbounded;
    player->last_advance = (head->loop ? unbounded : head->time) - before;
    return head->is_watched && watch(scene, model, player, before, unbounded, seconds);
}

// A player that is running has its node.
static bool is_held(const Scene *scene, const Model *model, const ClipPlayer *player) {
    return scene->held_below > 0 &&
           lifetime_is_held(scene, model_part_slot(scene, model, player->subtree));
}

static __attribute__((noinline)) bool step_mixed(Scene *scene, Model *model, float seconds) {
    bool any_due = false;
    for (uint32_t i = 0; i < pose_mix_player_count(model); i++) {
        ClipPlayer *player = pose_mix_player(model, i);
        if (player_has_moved(player)) { // the last picture may have shown only part of that
            ClipLayer layers[MOST_LAYERS];
            pose_mix_touch_skeletons(model, layers, player_layers(player, layers));
        }
        player_begin_step(player);
        if (!player_is_running(player) || is_held(scene, model, player)) continue;
        if (player_is_fading(player)) player_advance_fade(player, seconds);
        if (!player->program || player->head.finished) continue;
        if (advance(scene, model, player, seconds)) any_due = true;
    }
    playback_remix(scene, model);
    return any_due;
}

static void sample_for_followers(void *context, uint32_t begin, uint32_t end) {
    Model *const *models = context;
    for (uint32_t i = begin; i < end; i++) {
        Model *model = models[i];
        if (model->follower_count == 0) continue;
        if (!model->is_mixed && model->player.last_advance != 0) {
            // Settling overwrote the lanes of joints with their nodes' transforms.
            pose_set_program(&model->pose, model->pose.program);
            model->sampled_time = NAN;
        }
        playback_sample_now(model);
    }
}

static void move_followers(NodeTree *tree, Model *model) {
    for (uint32_t i = 0; model->follower_count > 0 && i < pose_mix_player_count(model); i++) {
        const ClipPlayer *player = pose_mix_player(model, i);
        if (!player_has_moved(player)) continue;
        ClipLayer layers[MOST_LAYERS];
        followers_move(tree, model, layers, player_layers(player, layers), false);
    }
}

static inline bool runs_one_clip(const Model *model) {
    return model->pose.program && playhead_is_moving(&model->player.head);
}

bool playback_step(Scene *scene, float seconds) {
    Model **models = scene->awake_models.items;
    uint32_t count = scene->awake_models.count;
    uint32_t followers = 0;
    bool any_due = false;
    for (uint32_t i = 0; i < count; i++) {
        Model *model = models[i];
        if (runs_one_clip(model) && !is_held(scene, model, &model->player)) {
            if (advance(scene, model, &model->player, seconds)) any_due = true;
        } else if (model->is_mixed) {
            if (step_mixed(scene, model, seconds)) any_due = true;
        } else {
            model->player.last_advance = 0;
            continue;
        }
        followers |= model->follower_count;
    }
    if (followers == 0) return any_due;
    jobs_run(scene->jobs, count, MODELS_A_JOB, sample_for_followers, models);
    for (uint32_t i = 0; i < count; i++) move_followers(&scene->tree, models[i]);
    return any_due;
}

static void wake_for_moved_joints(Scene *scene) {
    for (uint32_t i = 0; i < scene->tree.stale_count; i++) {
        uint32_t slot = scene->tree.stale[i];
        if (!(scene->tree.flags[slot] & NODE_JOINT)) continue;
        const NodeDetails *joint = &scene->details.items[slot];
        uint32_t skeleton = joint->model->pose.rig->nodes[joint->prefab_node].skeleton;
        joint->model->stale_skeletons[skeleton] = true;
        playback_wake(scene, joint->model);
    }
}

static inline void settle_model(const NodeTree *tree, Model *model, float blend) {
    const Rig *rig = model->pose.rig;
    if (rig->skeleton_count == 0 && rig->weight_count == 0) return;
    if (model->pose.program) {
        const ClipPlayer *player = &model->player;
        float time = player->head.time, unshown = (1 - blend) * player->last_advance;
        if (unshown != 0) time = playhead_fit(&player->head, time - unshown, duration_of(player));
        sample_at(model, time);
    } else if (model->is_mixed) {
        pose_mix_apply(model, blend);
    }
    if (model->follower_count > 0) followers_read_joints(tree, model, blend);
    for (uint32_t s = 0; s < rig->skeleton_count; s++) {
        if (model->stale_skeletons[s]) pose_build_skeleton(&model->pose, s);
        model->stale_skeletons[s] = false;
    }
}

// Its joints stay listed in the tree, so the next picture poses it again at its own time.
void playback_settle_model(const Scene *scene, Model *model) {
    for (uint32_t i = 0; i < model->follower_count; i++) {
        uint32_t skeleton = model->pose.rig->nodes[model->followers[i]].skeleton;
        uint32_t slot = tree_slot(&scene->tree, model->nodes[model->followers[i]]);
        if (skeleton == NO_INDEX || slot == NO_INDEX) continue;
        if (scene->tree.flags[slot] & NODE_STALE) model->stale_skeletons[skeleton] = true;
    }
    settle_model(&scene->tree, model, 1);
}

typedef struct SettleJob {
    const Scene *scene;
    float blend;
    atomic_bool any_stood_still;
} SettleJob;

static void settle_models(void *context, uint32_t begin, uint32_t end) {
    SettleJob *job = context;
    for (uint32_t i = begin; i < end; i++) {
        Model *model = job->scene->awake_models.items[i];
        if (model->player.last_advance == 0 && !job->any_stood_still) job->any_stood_still = true;
        settle_model(&job->scene->tree, model, job->blend);
    }
}

static __attribute__((noinline)) bool is_busy(Model *model) {
    for (uint32_t i = 0; i < pose_mix_player_count(model); i++) {
        const ClipPlayer *player = pose_mix_player(model, i);
        if (player_is_running(player) || player_has_moved(player) || player->head.is_due)
            return true;
    }
    return false;
}

void playback_settle(Scene *scene, float blend) {
    wake_for_moved_joints(scene);
    SettleJob job = {.scene = scene, .blend = blend};
    jobs_run(scene->jobs, scene->awake_models.count, MODELS_A_JOB, settle_models, &job);
    if (!job.any_stood_still) return; // looking would fetch each model from another core's cache
    for (uint32_t i = scene->awake_models.count; i-- > 0;) {
        Model *model = scene->awake_models.items[i];
        if (model->player.last_advance == 0 && !is_busy(model)) playback_forget(scene, model);
    }
}
