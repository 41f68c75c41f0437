#include "playback.h"

#include "../vectors.h"
#include "edits.h"
#include "topics.h"

#include <string.h>
#include <time.h>

// Seconds. A seek plays the effect from its start, so one that is slow waits until a drag ends.
static const double quick_seek = 0.05, longest_survey = 0.5;
static const float least_endless = 10, longest_timeline = 60;

enum { SURVEY_SAMPLES = 8, FEWEST_IN_A_CLOUD = 20, MOST_EMITTERS = 64 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void drop_own_path(const Document *document, DioError *error) {
    size_t length = strlen(document->path);
    if (strncmp(error->message, document->path, length) != 0) return;
    const char *rest = error->message + length + strspn(error->message + length, ": ");
    memmove(error->message, rest, strlen(rest) + 1);
}

static float longest_life(const DioEmitterOptions *emitter) {
    const DioCurve *curve = &emitter->lifetime_over_duration;
    float factor = curve->count > 0 ? 0 : 1;
    for (int32_t i = 0; i < curve->count; i++) factor = fmaxf(factor, curve->keys[i].value);
    return emitter->lifetime.max * factor +
           (emitter->draw == DIO_DRAW_TRAIL ? emitter->trail_time : 0);
}

static float last_birth(const DioEmitterOptions *emitter) {
    float last = emitter->rate > 0 || emitter->loop ? emitter->duration : 0;
    for (int32_t i = 0; i < emitter->bursts.count; i++) {
        const DioBurst *burst = &emitter->bursts.items[i];
        last = fmaxf(last, burst->time + (float)burst->repeat * burst->interval);
    }
    return emitter->delay + last;
}

typedef struct Spans {
    const DioAssets *assets;
    DioAsset effect;
    float after_birth[MOST_EMITTERS]; // until a particle and all that it sets off have died
    bool is_known[MOST_EMITTERS], is_set_off[MOST_EMITTERS];
} Spans;

// Sub-emitters never go round in a circle.
static float span_after_birth(Spans *spans, int32_t index) {
    DioEmitterOptions emitter = dio_emitter_options();
    if (spans->is_known[index]) return spans->after_birth[index];
    dio_effect_get_emitter(spans->assets, spans->effect, index, &emitter, NULL);
    float later = 0;
    for (int32_t i = 0; i < emitter.sub_emitters.count; i++) {
        int32_t target = dio_effect_find_emitter(spans->assets, spans->effect,
                                                 emitter.sub_emitters.items[i].emitter);
        if (target < 0) continue;
        spans->is_set_off[target] = true;
        later = fmaxf(later, span_after_birth(spans, target));
    }
    spans->is_known[index] = true;
    return spans->after_birth[index] = emitter.enabled ? longest_life(&emitter) + later : 0;
}

// Until the last particle has died, or for an endless effect long enough to judge it.
static float timeline_length(const DioAssets *assets, DioAsset effect) {
    Spans spans = {.assets = assets, .effect = effect};
    int32_t count = dio_effect_emitter_count(assets, effect);
    for (int32_t i = 0; i < count; i++) span_after_birth(&spans, i);
    float length = 0.1f;
    for (int32_t i = 0; i < count; i++) {
        DioEmitterOptions emitter = dio_emitter_options();
        dio_effect_get_emitter(assets, effect, i, &emitter, NULL);
        if (!emitter.enabled || spans.is_set_off[i]) continue;
        float span = last_birth(&emitter) + spans.after_birth[i];
        length = fmaxf(length, emitter.loop ? fmaxf(ceilf(span), least_endless) : span);
    }
    return fminf(length, longest_timeline);
}

static DioNode spawn(Document *document, DioAsset effect, DioError *error) {
    DioEffectOptions options = dio_effect_options();
    options.play = false;
    DioNode node = dio_effect_spawn(document->studio->app, effect, &options, error);
    if (node.id == 0) drop_own_path(document, error);
    return node;
}

bool playback_check(Document *document, DioError *error) {
    DioNode trial = spawn(document, tuning_of(document)->effect, error);
    if (trial.id != 0) dio_node_destroy(document->studio->app, trial);
    return trial.id != 0;
}

static bool copy_text(Document *document, DioError *error) {
    Tuning *tuning = tuning_of(document);
    DioAssets *assets = document->studio->assets;
    const char *text = dio_effect_text(assets, tuning->effect, error);
    if (!text) return false;
    if (tuning->played.id != 0) return dio_effect_set_text(assets, tuning->played, text, error);
    DioLoadOptions options = dio_load_options();
    options.type = DIO_ASSET_EFFECT;
    tuning->played =
        dio_asset_load_memory(assets, document->path, text, strlen(text), &options, error);
    return tuning->played.id != 0;
}

// The world's clock cannot go back, so here the world begins with the effect.
static bool copy_for_playing(Document *document, DioError *error) {
    DioAssets *assets = document->studio->assets;
    bool copied = copy_text(document, error);
    DioAsset played = tuning_of(document)->played;
    for (int32_t i = 0; copied && i < dio_effect_emitter_count(assets, played); i++) {
        DioEmitterOptions emitter = dio_emitter_options();
        copied = dio_effect_get_emitter(assets, played, i, &emitter, error);
        if (!copied || emitter.clock == DIO_CLOCK_EFFECT) continue;
        emitter.clock = DIO_CLOCK_EFFECT;
        copied = dio_effect_set_emitter(assets, played, i, &emitter, error);
    }
    return copied;
}

static void seek(Document *document, float time) {
    Tuning *tuning = tuning_of(document);
    double start = now();
    dio_effect_seek(document->studio->app, tuning->node, time, NULL);
    tuning->seek_cost = now() - start;
    tuning->needs_seek = false;
}

static void take_node_away(Document *document) {
    Tuning *tuning = tuning_of(document);
    if (tuning->node.id != 0) dio_node_destroy(document->studio->app, tuning->node);
    tuning->node = (DioNode){0};
    tuning->playhead.duration = 0;
}

static bool ensure_node(Document *document, DioError *error) {
    Tuning *tuning = tuning_of(document);
    if (tuning->effect.id == 0) {
        *error = document->disk.damage;
        drop_own_path(document, error);
        return false;
    }
    if (!playback_check(document, error) || !copy_for_playing(document, error)) return false;
    if (tuning->node.id != 0) return true;
    tuning->node = spawn(document, tuning->played, error);
    tuning->seek_cost = 0;
    return tuning->node.id != 0 &&
           dio_node_set_parent(document->studio->app, tuning->node, document->root, error);
}

void playback_refresh(Document *document) {
    Tuning *tuning = tuning_of(document);
    DioAssets *assets = document->studio->assets;
    int32_t count = dio_effect_emitter_count(assets, tuning->effect);
    if (count > 0 && tuning->chosen >= count) tuning->chosen = count - 1;
    if (document->root.id == 0) return;
    document->fault.code = DIO_OK;
    if (!ensure_node(document, &document->fault)) {
        take_node_away(document);
        return;
    }
    tuning->playhead.duration = timeline_length(assets, tuning->effect);
    playhead_seek(&tuning->playhead, tuning->playhead.time);
    DioEffectSettings settings = dio_effect_settings();
    dio_effect_get_settings(assets, tuning->effect, &settings, NULL);
    if (settings.is_2d != document->viewpoint.is_2d)
        document->viewpoint = (Viewpoint){.is_2d = settings.is_2d};
    tuning->needs_seek = true;
    if (!document->viewpoint.is_set) playback_frame(document);
    playback_follow_playhead(document, false);
}

void playback_follow_playhead(Document *document, bool has_moved) {
    Tuning *tuning = tuning_of(document);
    const Playhead *playhead = &tuning->playhead;
    if (tuning->node.id == 0) return;
    bool can_wait = document->edit[0] && tuning->seek_cost > quick_seek;
    if (has_moved || (tuning->needs_seek && !can_wait)) seek(document, playhead->time);
    bool runs = playhead->is_playing && !playhead->is_held;
    dio_effect_set_speed(document->studio->app, tuning->node, runs ? playhead->speed : 0);
    document->studio->is_busy |= runs || tuning->needs_seek;
}

// The engine steps the effect, as in a game, and the playhead goes by its time while it has one.
void playback_update(Document *document, float seconds) {
    Tuning *tuning = tuning_of(document);
    DioApp *app = document->studio->app;
    Playhead *playhead = &tuning->playhead;
    if (tuning->node.id == 0) return;
    if (dio_effect_state(app, tuning->node) != DIO_EFFECT_DONE)
        seconds = ((float)dio_effect_time(app, tuning->node) - playhead->time) / playhead->speed;
    float before = playhead->time;
    bool was_playing = playhead->is_playing;
    playhead_advance(playhead, fmaxf(seconds, 0));
    playback_follow_playhead(document,
                             playhead->time < before || playhead->is_playing != was_playing);
}

void playback_frame(Document *document) {
    Tuning *tuning = tuning_of(document);
    Studio *studio = document->studio;
    DioBounds all = {0}, box;
    bool has_any = false, is_cloud = false;
    double start = now();
    for (int i = 0; tuning->node.id != 0 && i < SURVEY_SAMPLES; i++) {
        if (has_any && now() - start > longest_survey) break;
        seek(document, tuning->playhead.duration * ((float)i + 0.5f) / SURVEY_SAMPLES);
        if (!dio_effect_bounds(studio->app, tuning->node, &box)) continue;
        all = has_any ? (DioBounds){least_of(all.min, box.min), most_of(all.max, box.max)} : box;
        has_any = true;
        is_cloud |= dio_effect_particle_count(studio->app, tuning->node) >= FEWEST_IN_A_CLOUD;
    }
    // A cloud leaves the corners of its box empty, and those are what a 3D view would fit.
    if (is_cloud && !document->viewpoint.is_2d) {
        DioVec3 size = from_to(all.min, all.max);
        size.y = 0;
        all = (DioBounds){moved(all.min, size, 0.14f), moved(all.max, size, -0.14f)};
    }
    playback_follow_playhead(document, true);
    if (has_any)
        view_frame(&studio->view, all);
    else
        view_frame_node(&studio->view, document->root);
}

static bool share_a_draw(const DioEmitterOptions *a, const DioEmitterOptions *b) {
    return a->blend == b->blend && a->filter == b->filter &&
           strcmp(a->image ? a->image : "", b->image ? b->image : "") == 0;
}

// In 2D the statistics mix the effect's draws with the panels', so these go by the canvas's rule.
static int64_t canvas_draws(const Document *document) {
    int32_t count = dio_effect_emitter_count(document->studio->assets, tuning_of(document)->effect);
    DioEmitterOptions last = dio_emitter_options();
    bool last_is_plain = false;
    int64_t draws = 0;
    for (int32_t i = 0; i < count; i++) {
        DioEmitterOptions emitter = emitter_at(document, i);
        DioParticleForm form = emitter_draws(&emitter);
        if (!emitter.enabled || form == DIO_DRAW_NONE) continue;
        bool is_plain =
            form != DIO_DRAW_MODEL && !emitter.lit && !(emitter.material && *emitter.material);
        draws += !(is_plain && last_is_plain && share_a_draw(&emitter, &last));
        last = emitter;
        last_is_plain = is_plain;
    }
    return draws;
}

Counts playback_counts(const Document *document) {
    Counts counts = overlays_count_drawn(&tuning_of(document)->overlays, document);
    if (document->viewpoint.is_2d && counts.triangles > 0) counts.draws += canvas_draws(document);
    return counts;
}
