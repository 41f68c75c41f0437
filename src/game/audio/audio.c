// What effects and music have in common: the mixer, loading, and the volumes.
#include "game/audio/state.h"

#include <stdlib.h>

static bool create(DioApp *app, DioError *error) {
    if (app->audio) return true;
    app->audio = calloc(1, sizeof *app->audio);
    if (!app->audio) return error_no_memory(error);
    for (int i = 0; i < VOLUME_COUNT; i++) app->audio->volumes[i] = 1;
    return true;
}

static bool start_mixer(DioApp *app, DioError *error) {
    if (!create(app, error)) return false;
    Audio *audio = app->audio;
    if (audio->mixer) return true;
    if (!assets_open_audio(app->assets, error)) return false;
    audio->mixer = mixer_create();
    if (!audio->mixer) return error_no_memory(error);
    audio->why_silent = audio_device_discards()         ? "there is no audio device"
                        : !mixer_is_heard(audio->mixer) ? "another app in this process is heard"
                                                        : NULL;
    return true;
}

DioAsset audio_load(DioApp *app, const char *name, DioAssetType type, const char *function,
                    DioError *error) {
    if (!name) {
        error_format(error, DIO_ERROR_ARGUMENT, "%s: the name is NULL", function);
        return (DioAsset){0};
    }
    DioAsset asset = assets_load_quietly(app->assets, name, type, error);
    const AssetRevision *revision = registry_get(&app->assets->registry, asset);
    if (!revision) return asset;
    if (revision->content.type != DIO_ASSET_SOUND && revision->content.type != DIO_ASSET_MUSIC) {
        assets_wrong_type(revision, "a sound or music", function, error);
    } else if (start_mixer(app, error)) {
        return asset;
    }
    dio_asset_release(app->assets, asset);
    return (DioAsset){0};
}

float audio_gain(const Audio *audio, DioVolume bus) {
    return audio->volumes[bus] * audio->volumes[DIO_VOLUME_MASTER];
}

bool audio_accepts(const DioApp *app, float number, const char *function) {
    if (!isnan(number)) return true;
    log_write(&app->assets->log, DIO_LOG_ERROR, "%s: the number is NaN", function);
    return false;
}

static void log_once(DioApp *app, DioLogLevel level, DioError *notice) {
    if (notice->code == DIO_OK) return;
    notice->code = DIO_OK;
    log_write(&app->assets->log, level, "%s", notice->message);
}

void audio_step(DioApp *app, float seconds) {
    Audio *audio = app->audio;
    if (!audio || !audio->mixer) return;
    voices_step(app, seconds);
    music_step(app, seconds);
    const char *why_silent = audio->why_silent;
    audio->why_silent = NULL;
    if (why_silent) {
        log_write(&app->assets->log, DIO_LOG_NOTE, "%s, so the game is silent [audio-silent]",
                  why_silent);
    }
    log_once(app, DIO_LOG_WARNING, &audio->dropped_voice);
    log_once(app, DIO_LOG_ERROR, &audio->music_failure);
}

void audio_destroy(DioApp *app) {
    Audio *audio = app->audio;
    if (!audio) return;
    if (audio->mixer) music_end(app);
    mixer_destroy(audio->mixer);
    for (int i = 0; i < VOICE_CHANNELS; i++) {
        if (audio->voices[i].revision) revision_drop(audio->voices[i].revision);
    }
    free(audio);
    app->audio = NULL;
}

void dio_audio_set_volume(DioApp *app, DioVolume volume, float value) {
    DioError failure;
    if (!app || !audio_accepts(app, value, __func__)) return;
    if ((unsigned)volume >= VOLUME_COUNT) {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: %d is not a DioVolume", __func__,
                  (int)volume);
    } else if (!create(app, &failure)) {
        app_report(app, &failure, NULL);
    } else {
        app->audio->volumes[volume] = float_clamp(value, 0, 1);
        voices_apply_volumes(app->audio);
        music_apply_volumes(app->audio);
    }
}

float dio_audio_volume(const DioApp *app, DioVolume volume) {
    if (!app || (unsigned)volume >= VOLUME_COUNT) return 0;
    return app->audio ? app->audio->volumes[volume] : 1;
}
