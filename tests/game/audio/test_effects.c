// Sound effects, judged by the samples that the device is given.
#include "tape.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static DioVoice loop(DioApp *app, const char *name, float volume, float pan) {
    DioSoundOptions options = dio_sound_options();
    options.loop = true;
    options.volume = volume;
    options.pan = pan;
    DioVoice voice = dio_sound_play(app, name, &options, NULL);
    assert_true(voice.id != 0);
    return voice;
}

TAPE_TEST(an_effect_is_played_once_sample_for_sample) {
    wav_write(&tape->scratch, "ramp.wav", (Wav){48000, 2, 3000, 100, 7});
    assert_true(dio_sound_play(app, "ramp.wav", NULL, NULL).id != 0);
    tape_run(tape, 4000);
    size_t onset = tape_onset(tape);
    for (size_t i = 0; onset + i < tape->count; i++) {
        assert_int_equal(tape->frames[onset + i].left, i < 3000 ? 100 + 7 * i : 0);
        assert_int_equal(tape->frames[onset + i].right, tape->frames[onset + i].left);
    }
}

TAPE_TEST(another_rate_keeps_its_length_and_pitch_scales_it) {
    wav_write(&tape->scratch, "slow.wav", (Wav){12000, 1, 1200, 8000, 0});
    DioSoundOptions options = dio_sound_options();
    options.pitch = 2;
    DioVoice voice = dio_sound_play(app, "slow.wav", &options, NULL);
    tape_run(tape, 4000);
    size_t loud = 0;
    for (size_t i = 0; i < tape->count; i++) loud += tape->frames[i].left > 4000;
    assert_in_range(loud, 2400 - 4, 2400 + 4);
    dio_app_step(app, 0.049f);
    assert_true(dio_voice_is_playing(app, voice));
    dio_app_step(app, 0.002f);
    assert_false(dio_voice_is_playing(app, voice));
}

TAPE_TEST(a_low_pitch_falls_between_samples) {
    wav_write(&tape->scratch, "ramp.wav", (Wav){48000, 2, 500, 100, 40});
    DioSoundOptions options = dio_sound_options();
    options.pitch = 0.25f;
    dio_sound_play(app, "ramp.wav", &options, NULL);
    tape_run(tape, 3000);
    const Frame *frames = tape->frames + tape_onset(tape);
    for (int i = 0; i <= 4 * 499; i++) assert_int_equal(frames[i].left, 100 + 10 * i);
}

TAPE_TEST(effects_overlap_with_their_own_volume_and_pan) {
    wav_write_level(&tape->scratch, "a.wav", 8000, 0.01);
    wav_write_level(&tape->scratch, "b.wav", -1000, 0.013);
    DioVoice a = loop(app, "a.wav", 0.5f, -0.5f);
    assert_heard(tape, 4000, 2000);
    DioVoice b = loop(app, "b.wav", 1, 1);
    assert_heard(tape, 4000, 1000);
    dio_voice_set_volume(app, a, 7);
    dio_voice_set_pan(app, b, -1);
    assert_heard(tape, 7000, 4000);
    dio_audio_set_volume(app, DIO_VOLUME_SOUNDS, 0.5f);
    dio_audio_set_volume(app, DIO_VOLUME_MASTER, 0.2f);
    dio_audio_set_volume(app, DIO_VOLUME_MUSIC, 0);
    assert_heard(tape, 700, 400);
    dio_voice_stop(app, a);
    assert_true(!dio_voice_is_playing(app, a) && dio_voice_is_playing(app, b));
    assert_heard(tape, -100, 0);
}

TAPE_TEST(changing_or_stopping_a_voice_does_not_click) {
    wav_write_level(&tape->scratch, "hum.wav", 20000, 0.01);
    DioVoice voice = loop(app, "hum.wav", 1, 0);
    assert_heard(tape, 20000, 20000);
    dio_voice_set_volume(app, voice, 0.5f);
    assert_heard(tape, 10000, 10000);
    dio_voice_stop(app, voice);
    assert_heard(tape, 0, 0);
    for (size_t i = tape_onset(tape) + 1; i < tape->count; i++) {
        assert_true(abs(tape->frames[i].left - tape->frames[i - 1].left) < 50);
    }
}

TAPE_TEST(a_sum_that_is_too_loud_is_clipped_and_does_not_wrap) {
    wav_write_level(&tape->scratch, "up.wav", 30000, 0.01);
    wav_write_level(&tape->scratch, "down.wav", -30000, 0.01);
    for (int i = 0; i < 3; i++) {
        loop(app, "up.wav", 1, -1);
        loop(app, "down.wav", 1, 1);
    }
    assert_heard(tape, 32767, -32768);
}

TAPE_TEST(past_64_voices_the_oldest_is_dropped_with_one_warning) {
    wav_write_level(&tape->scratch, "hum.wav", 100, 0.01);
    wav_write_level(&tape->scratch, "shot.wav", 0, 1);
    DioVoice oldest_loop = loop(app, "hum.wav", 1, 0);
    DioVoice shot = dio_sound_play(app, "shot.wav", NULL, NULL);
    for (int i = 0; i < 62; i++) loop(app, "hum.wav", 1, 0);
    dio_app_step(app, 0);
    assert_heard(tape, 6300, 6300);
    assert_string_equal(tape->world->log, "");

    loop(app, "hum.wav", 1, 0);
    assert_true(dio_voice_is_playing(app, oldest_loop) && !dio_voice_is_playing(app, shot));
    dio_app_step(app, 0);
    assert_contains(tape->world->log, "1: more than 64 sounds");
    assert_contains(tape->world->log, "shot.wav");
    tape->world->log[0] = '\0';
    for (int i = 0; i < 500; i++) loop(app, "hum.wav", 1, 0);
    dio_app_step(app, 0);
    assert_false(dio_voice_is_playing(app, oldest_loop));
    assert_heard(tape, 6400, 6400);
    assert_string_equal(tape->world->log, "");
}

TAPE_TEST(a_path_is_read_once_and_plays_on_after_it_is_unloaded) {
    DioAssets *assets = dio_app_assets(app);
    const char *path = wav_write_level(&tape->scratch, "hum.wav", 1000, 0.01);
    loop(app, "hum.wav", 1, 0);
    unlink(path);
    loop(app, "hum.wav", 1, 0);
    DioAsset asset = dio_asset_load(assets, "hum.wav", NULL, NULL);
    dio_asset_release(assets, asset);
    assert_true(dio_asset_unload(assets, "hum.wav", NULL));
    assert_false(dio_asset_is_valid(assets, asset));
    dio_app_step(app, 1);
    assert_heard(tape, 2000, 2000);
}

TAPE_TEST(an_effect_rings_out_when_steps_run_ahead_of_the_device) {
    wav_write_level(&tape->scratch, "tone.wav", 1000, 0.25);
    DioVoice voice = dio_sound_play(app, "tone.wav", NULL, NULL);
    dio_asset_unload(dio_app_assets(app), "tone.wav", NULL);
    dio_app_step(app, 10);
    assert_false(dio_voice_is_playing(app, voice));
    tape_run(tape, 13000);
    assert_int_equal(tape->frames[tape_onset(tape) + 11999].left, 1000);
}

static void start_hums(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    DioSoundOptions options = dio_sound_options();
    options.loop = true;
    dio_sound_play(app, "hum.wav", &options, NULL);
    options.persistent = true;
    options.pan = 1;
    dio_sound_play(app, "hum.wav", &options, NULL);
}

TAPE_TEST(g4_a_loop_ends_with_its_stage_unless_it_is_persistent) {
    wav_write_level(&tape->scratch, "hum.wav", 1000, 0.01);
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = start_hums}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 0);
    assert_heard(tape, 1000, 2000);
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, NULL, NULL);
    dio_app_step(app, 0);
    assert_heard(tape, 0, 1000);
}

TAPE_TEST(g12_an_unknown_sound_lists_the_names_and_opens_no_device) {
    DioError error;
    scratch_write_text(&tape->scratch, "story.txt", "Once");
    dio_preload(app, &(DioManifestEntry){"story", .path = "story.txt"}, 1, DIO_STAGE_NONE, NULL,
                NULL);
    dio_audio_set_volume(app, DIO_VOLUME_MASTER, 0.5f);
    dio_music_stop(app, 1);
    assert_int_equal(dio_sound_play(app, "stroy", NULL, &error).id, 0);
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_contains(error.message, "the names are: story");
    assert_int_equal(dio_sound_play(app, "story", NULL, &error).id, 0);
    assert_contains(error.message, "loaded as raw data, not as a sound");
    assert_int_equal(
        dio_model_load(app, wav_write_level(&tape->scratch, "a.wav", 1, 1), NULL, &error).id, 0);
    dio_app_step(app, 1);
    assert_int_not_equal(access(tape->path, F_OK), 0);
}

TAPE_TEST(a_damaged_file_is_an_error_that_names_it) {
    const char *names[] = {"text.wav", "cut.wav", "cut.ogg", "cut.flac", "cut.mp3", "empty.wav"};
    const char *texts[] = {"this is not a sound at all", "RIFF....WAVEfmt ....",
                           "OggS................", "fLaC................", "ID3................."};
    for (int i = 0; i < 5; i++) scratch_write_text(&tape->scratch, names[i], texts[i]);
    wav_write_level(&tape->scratch, "empty.wav", 0, 0);
    for (int i = 0; i < 6; i++) {
        DioError error;
        assert_int_equal(dio_sound_play(app, names[i], NULL, &error).id, 0);
        assert_contains(error.message, names[i]);
        assert_int_equal(error.code, i == 0 ? DIO_ERROR_UNSUPPORTED : DIO_ERROR_INVALID);
        error = (DioError){0};
        assert_false(dio_music_play(app, names[i], NULL, &error));
        assert_contains(error.message, names[i]);
    }
}

TAPE_TEST(wrong_arguments_do_no_harm) {
    DioError error;
    DioSoundOptions options = dio_sound_options();
    wav_write_level(&tape->scratch, "hum.wav", 1000, 0.01);
    options.pan = NAN;
    assert_int_equal(dio_sound_play(app, "hum.wav", &options, &error).id, 0);
    assert_int_equal(dio_sound_play(app, NULL, NULL, &error).id, 0);
    assert_int_equal(dio_sound_play(NULL, "hum.wav", NULL, &error).id, 0);
    assert_false(dio_music_play(NULL, "hum.wav", NULL, &error));
    DioVoice stale = loop(app, "hum.wav", 1, 0);
    dio_voice_stop(app, stale);
    assert_heard(tape, 0, 0);
    dio_app_step(app, 0);
    DioVoice live = loop(app, "hum.wav", 1, 0);
    for (int i = 0; i < 4; i++) {
        DioApp *which = i % 2 ? app : NULL;
        DioVoice voice = i / 2 ? stale : (DioVoice){0};
        dio_voice_set_volume(which, voice, 0);
        dio_voice_set_pan(which, voice, 1);
        dio_voice_set_pitch(which, voice, 2);
        dio_voice_stop(which, voice);
        dio_music_stop(which, -INFINITY);
        assert_false(dio_voice_is_playing(which, voice) || dio_music_is_playing(which));
    }
    assert_string_equal(tape->world->log, "");
    dio_voice_set_volume(app, live, NAN);
    dio_voice_set_pitch(app, live, INFINITY);
    dio_audio_set_volume(app, DIO_VOLUME_MASTER, NAN);
    dio_audio_set_volume(app, (DioVolume)3, 0);
    assert_contains(tape->world->log, "dio_voice_set_volume: the number is NaN");
    assert_contains(tape->world->log, "3 is not a DioVolume");
    assert_near(dio_audio_volume(app, DIO_VOLUME_MASTER), 1, 0);
    assert_heard(tape, 1000, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tape_test(an_effect_is_played_once_sample_for_sample),
        tape_test(another_rate_keeps_its_length_and_pitch_scales_it),
        tape_test(a_low_pitch_falls_between_samples),
        tape_test(effects_overlap_with_their_own_volume_and_pan),
        tape_test(changing_or_stopping_a_voice_does_not_click),
        tape_test(a_sum_that_is_too_loud_is_clipped_and_does_not_wrap),
        tape_test(past_64_voices_the_oldest_is_dropped_with_one_warning),
        tape_test(a_path_is_read_once_and_plays_on_after_it_is_unloaded),
        tape_test(an_effect_rings_out_when_steps_run_ahead_of_the_device),
        tape_test(g4_a_loop_ends_with_its_stage_unless_it_is_persistent),
        tape_test(g12_an_unknown_sound_lists_the_names_and_opens_no_device),
        tape_test(a_damaged_file_is_an_error_that_names_it),
        tape_test(wrong_arguments_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
