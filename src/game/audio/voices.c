// Sound effects.
#include "game/audio/state.h"

#include "core/options.h"
#include "platform/audio_length.h"

#define LOWEST_PITCH 0.125f
#define HIGHEST_PITCH 8.0f

// Ids have the type tag of a handle, but count up: the channel that a voice gets depends on the
// device's timing, which a replay must not see. Each app counts from a place of its own.
static uint64_t first_voice_id(const Audio *audio) {
    return (uint64_t)HANDLE_VOICE << 58 | (uintptr_t)audio * 0x9E3779B97F4A7C15U >> 7;
}

static const DioField sound_fields[] = {
    FIELD(DioSoundOptions, volume, FLOAT, "1", .max = 1, .help = "Multiplies the samples."),
    FIELD(DioSoundOptions, pan, FLOAT, "0", .min = -1, .max = 1,
          .help = "-1 is the left speaker alone, and 1 the right."),
    FIELD(DioSoundOptions, pitch, FLOAT, "1", .min = LOWEST_PITCH, .max = HIGHEST_PITCH,
          .help = "A speed: 2 is an octave up, and over in half the time."),
    FIELD(DioSoundOptions, loop, BOOL, "off",
          .help = "Repeats until it is stopped, or the stage that started it exits."),
    FIELD(DioSoundOptions, persistent, BOOL, "off", .help = PERSISTENT_HELP),
};
static const DioFieldTable sound_table =
    FIELD_TABLE(DioSoundOptions, dio_sound_options, sound_fields);

void dio_sound_options_init(DioSoundOptions *options, size_t size) {
    options_init(&sound_table, options, size);
}

static bool is_playing(const Voice *voice) { return voice->seconds_left > 0; }
static bool is_looping(const Voice *voice) { return isinf(voice->seconds_left); }

static uint32_t channel_of(const Audio *audio, const Voice *voice) {
    return (uint32_t)(voice - audio->voices);
}

static Gain gain_of(const Audio *audio, const Voice *voice) {
    float gain = voice->volume * audio_gain(audio, DIO_VOLUME_SOUNDS);
    return (Gain){gain * float_min(1 - voice->pan, 1), gain * float_min(1 + voice->pan, 1)};
}

static void apply(Audio *audio, const Voice *voice) {
    mixer_adjust(audio->mixer, channel_of(audio, voice), gain_of(audio, voice), voice->pitch);
}

static void stop(Audio *audio, Voice *voice) {
    voice->seconds_left = 0;
    mixer_stop(audio->mixer, channel_of(audio, voice));
}

void voices_apply_volumes(Audio *audio) {
    for (Voice *voice = audio->voices; voice < audio->voices + VOICE_CHANNELS; voice++) {
        if (voice->revision) apply(audio, voice);
    }
}

void voices_step(DioApp *app, float seconds) {
    Audio *audio = app->audio;
    uint32_t playing = 0;
    for (Voice *voice = audio->voices; voice < audio->voices + VOICE_CHANNELS; voice++) {
        if (!voice->revision) continue;
        voice->seconds_left -= (double)seconds * voice->pitch;
        if (is_playing(voice)) {
            playing++;
        } else if (!mixer_is_sounding(audio->mixer, channel_of(audio, voice))) {
            revision_drop(voice->revision);
            *voice = (Voice){0};
        }
    }
    if (playing <= MOST_VOICES / 2) audio->is_crowded = false;
}

void audio_release_owner(DioApp *app, uint32_t owner) {
    for (uint32_t i = 0; app->audio && i < VOICE_CHANNELS; i++) {
        Voice *voice = &app->audio->voices[i];
        if (is_looping(voice) && scope_ends_with(voice->scope, owner)) stop(app->audio, voice);
    }
}

// A loop would be missed for good, so loops go last.
static bool drops_before(const Voice *a, const Voice *b) {
    return is_looping(a) != is_looping(b) ? is_looping(b) : a->id < b->id;
}

static void make_room(Audio *audio) {
    Voice *victim = NULL;
    uint32_t playing = 0;
    for (Voice *voice = audio->voices; voice < audio->voices + VOICE_CHANNELS; voice++) {
        if (!is_playing(voice)) continue;
        playing++;
        if (!victim || drops_before(voice, victim)) victim = voice;
    }
    if (playing < MOST_VOICES) return;
    stop(audio, victim);
    if (audio->is_crowded) return;
    audio->is_crowded = true;
    error_format(&audio->dropped_voice, DIO_ERROR_LIMIT,
                 "more than %d sounds are playing, so the oldest are dropped, starting with %s; "
                 "play fewer or shorter ones",
                 MOST_VOICES, victim->revision->content.path);
}

// A free one, whose id is 0; or else the one that has rung out for longest.
static Voice *spare_voice(Audio *audio) {
    Voice *spare = audio->voices;
    for (Voice *voice = audio->voices; voice < audio->voices + VOICE_CHANNELS; voice++) {
        if (!is_playing(voice) && (is_playing(spare) || voice->id < spare->id)) spare = voice;
    }
    return spare;
}

// What was loaded as music is decoded the first time that it is played as an effect.
static const Sound *samples_of(const DioLimits *limits, AssetRevision *revision, DioError *error) {
    const AssetContent *content = &revision->content;
    if (content->type == DIO_ASSET_SOUND) return content->data;
    AssetCache *cache = &revision->caches[CACHE_SAMPLES];
    if (cache->data) return cache->data;
    const Music *music = content->data;
    Sound *sound = ARENA_NEW(content->arena, Sound, 1);
    if (sound ? audio_check_length(limits, music->encoded, music->encoded.size, error) &&
                    audio_decode(music->encoded, content->arena, &sound->samples,
                                 &sound->frame_count, error)
              : error_no_memory(error)) {
        return cache->data = sound;
    }
    error_prefix(error, content->path);
    return NULL;
}

static DioVoice start(DioApp *app, AssetRevision *revision, const DioSoundOptions *options,
                      DioError *error) {
    Audio *audio = app->audio;
    const Sound *sound = samples_of(app->assets->files.limits, revision, error);
    if (!sound) return (DioVoice){0};
    make_room(audio);
    Voice *voice = spare_voice(audio);
    AssetRevision *cut_off = voice->revision;
    revision_hold(revision);
    *voice = (Voice){
        .id = first_voice_id(audio) + audio->voices_started++,
        .revision = revision,
        .seconds_left = options->loop ? INFINITY : (double)sound->frame_count / AUDIO_RATE,
        .volume = options->volume,
        .pan = options->pan,
        .pitch = options->pitch,
        .scope = scope_here(app, options->persistent, true),
    };
    mixer_play(audio->mixer, channel_of(audio, voice),
               &(ChannelSound){sound->samples, sound->frame_count, voice->pitch, options->loop,
                               gain_of(audio, voice)});
    if (cut_off) revision_drop(cut_off);
    return (DioVoice){voice->id};
}

static DioVoice play(DioApp *app, const char *name, const DioSoundOptions *options,
                     DioError *error) {
    DioAssets *assets = app->assets;
    DioAsset asset = audio_load(app, name, DIO_ASSET_SOUND, "dio_sound_play", error);
    DioVoice voice = {0};
    if (asset.id == 0) return voice;
    if (names_find(assets, name) || names_add(assets, name, asset) || error_no_memory(error)) {
        voice = start(app, registry_get(&assets->registry, asset), options, error);
    }
    dio_asset_release(assets, asset);
    return voice;
}

DioVoice dio_sound_play(DioApp *app, const char *name, const DioSoundOptions *options,
                        DioError *error) {
    DioError failure;
    DioSoundOptions checked;
    DioVoice voice = {0};
    if (app_require(app, __func__, &failure) &&
        options_read(&sound_table, options, &checked, &failure)) {
        voice = play(app, name, &checked, &failure);
    }
    if (voice.id == 0) app_report(app, &failure, error);
    return voice;
}

static Voice *find(const DioApp *app, DioVoice voice) {
    for (uint32_t i = 0; app && app->audio && voice.id != 0 && i < VOICE_CHANNELS; i++) {
        if (app->audio->voices[i].id == voice.id) return &app->audio->voices[i];
    }
    return NULL;
}

static Voice *find_to_set(const DioApp *app, DioVoice voice, float number, const char *function) {
    return app && audio_accepts(app, number, function) ? find(app, voice) : NULL;
}

void dio_voice_stop(DioApp *app, DioVoice voice) {
    Voice *found = find(app, voice);
    if (found) stop(app->audio, found);
}

void dio_voice_set_volume(DioApp *app, DioVoice voice, float volume) {
    Voice *found = find_to_set(app, voice, volume, __func__);
    if (!found) return;
    found->volume = float_clamp(volume, 0, 1);
    apply(app->audio, found);
}

void dio_voice_set_pan(DioApp *app, DioVoice voice, float pan) {
    Voice *found = find_to_set(app, voice, pan, __func__);
    if (!found) return;
    found->pan = float_clamp(pan, -1, 1);
    apply(app->audio, found);
}

void dio_voice_set_pitch(DioApp *app, DioVoice voice, float pitch) {
    Voice *found = find_to_set(app, voice, pitch, __func__);
    if (!found) return;
    found->pitch = float_clamp(pitch, LOWEST_PITCH, HIGHEST_PITCH);
    apply(app->audio, found);
}

bool dio_voice_is_playing(const DioApp *app, DioVoice voice) {
    const Voice *found = find(app, voice);
    return found && is_playing(found);
}
