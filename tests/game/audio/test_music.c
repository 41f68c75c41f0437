// The music track, and running without being heard.
#include "tape.h"

#include <stdlib.h>
#include <string.h>

static void play(DioApp *app, const char *name, float fade) {
    DioMusicOptions options = dio_music_options();
    options.fade = fade;
    assert_true(dio_music_play(app, name, &options, NULL));
}

static void write_two_tracks(Tape *tape) {
    wav_write_level(&tape->scratch, "day.wav", 8000, 0.05);
    wav_write_level(&tape->scratch, "night.wav", -2000, 0.05);
}

TAPE_TEST(music_loops_without_a_gap_and_asking_for_it_again_does_not_restart_it) {
    wav_write(&tape->scratch, "saw.wav", (Wav){48000, 2, 1234, 10, 10});
    for (int i = 0; i < 3; i++) {
        play(app, "saw.wav", 0);
        tape_run(tape, 2000);
    }
    size_t onset = tape_onset(tape);
    for (size_t i = 0; onset + i < tape->count; i++) {
        assert_int_equal(tape->frames[onset + i].right, 10 + 10 * (i % 1234));
    }
}

TAPE_TEST(a_track_replaces_the_one_before_and_mixes_with_effects) {
    write_two_tracks(tape);
    play(app, "day.wav", 0);
    assert_heard(tape, 8000, 8000);
    play(app, "night.wav", 0);
    DioError error;
    assert_false(dio_music_play(app, "dusk.wav", NULL, &error));
    assert_heard(tape, -2000, -2000);
    DioSoundOptions options = dio_sound_options();
    options.loop = true;
    options.pan = 1;
    dio_sound_play(app, "day.wav", &options, NULL);
    dio_audio_set_volume(app, DIO_VOLUME_MUSIC, 0.5f);
    dio_audio_set_volume(app, DIO_VOLUME_MASTER, 0.5f);
    assert_heard(tape, -500, 3500);
    dio_music_stop(app, 0);
    assert_false(dio_music_is_playing(app));
    assert_heard(tape, 0, 4000);
}

TAPE_TEST(fades_follow_the_steps_even_in_a_pause) {
    write_two_tracks(tape);
    dio_app_pause(app);
    play(app, "day.wav", 2);
    assert_heard(tape, 0, 0);
    dio_app_step(app, 0.5f);
    assert_heard(tape, 2000, 2000);
    dio_app_step(app, 5);
    assert_heard(tape, 8000, 8000);
    play(app, "night.wav", 1);
    dio_app_step(app, 0.75f);
    assert_heard(tape, 2000, 2000);
    dio_app_step(app, 0.25f);
    dio_app_step(app, 0.5f);
    assert_heard(tape, -1000, -1000);
    dio_music_stop(app, 1);
    dio_app_step(app, 0.25f);
    assert_true(dio_music_is_playing(app));
    assert_heard(tape, -500, -500);
    dio_app_step(app, 0.25f);
    assert_false(dio_music_is_playing(app));
    assert_heard(tape, 0, 0);
}

TAPE_TEST(a_fade_can_be_cut_short_or_turned_back) {
    write_two_tracks(tape);
    play(app, "day.wav", 0);
    play(app, "night.wav", 1);
    dio_app_step(app, 0.5f);
    play(app, "day.wav", 1);
    dio_app_step(app, 0.25f);
    assert_heard(tape, 6000, 6000);
    dio_music_stop(app, 3000);
    play(app, "night.wav", 0);
    assert_heard(tape, -2000, -2000);
    play(app, "day.wav", 1);
    dio_music_stop(app, 1);
    dio_app_step(app, 2);
    dio_app_step(app, 2);
    assert_heard(tape, 0, 0);
}

TAPE_TEST(a_track_that_does_not_loop_ends_and_lets_go_of_its_asset) {
    write_two_tracks(tape);
    DioAssets *assets = dio_app_assets(app);
    DioLoadOptions as_music = dio_load_options();
    as_music.type = DIO_ASSET_MUSIC;
    DioAsset asset = dio_asset_load(assets, "day.wav", &as_music, NULL);
    DioMusicOptions options = dio_music_options();
    options.loop = false;
    options.volume = 0.5f;
    dio_music_play(app, "day.wav", &options, NULL);
    dio_asset_release(assets, asset);
    dio_app_step(app, 0.049f);
    assert_true(dio_music_is_playing(app) && dio_asset_is_valid(assets, asset));
    dio_app_step(app, 0.002f);
    assert_false(dio_music_is_playing(app) || dio_asset_is_valid(assets, asset));
    tape_run(tape, 4000);
    const Frame *frames = tape->frames + tape_onset(tape);
    assert_true(frames[2399].left == 4000 && frames[2400].left == 0);
}

static void start_theme(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    play(app, "theme", 0);
}

TAPE_TEST(music_survives_a_change_of_stage_and_being_unloaded) {
    write_two_tracks(tape);
    dio_stage_set(app, DIO_STAGE_MENU, &(DioStage){.enter = start_theme}, NULL);
    dio_preload(app, &(DioManifestEntry){"theme", DIO_ASSET_MUSIC, "day.wav"}, 1, DIO_STAGE_MENU,
                NULL, NULL);
    while (dio_stage_current(app) != DIO_STAGE_MENU) dio_app_step(app, 0.01f);
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, NULL, NULL);
    assert_true(dio_asset_unload(dio_app_assets(app), "theme", NULL));
    dio_app_step(app, 100);
    assert_heard(tape, 8000, 8000);
}

TAPE_TEST(a_sound_can_be_the_track_and_music_can_be_an_effect) {
    write_two_tracks(tape);
    DioManifestEntry manifest[] = {{"sound", DIO_ASSET_SOUND, "day.wav"},
                                   {"music", DIO_ASSET_MUSIC, "night.wav"}};
    dio_preload(app, manifest, 2, DIO_STAGE_NONE, NULL, NULL);
    play(app, "sound", 1);
    dio_app_step(app, 0.5f);
    DioSoundOptions options = dio_sound_options();
    options.loop = true;
    options.pan = -1;
    dio_sound_play(app, "music", &options, NULL);
    assert_heard(tape, 2000, 4000);
    play(app, "music", 0);
    assert_heard(tape, -4000, -2000);
}

static void expect_silent_play(DioApp *app, const World *world, Scratch *scratch, const char *why) {
    DioVoice voice = dio_sound_play(app, scratch_path(scratch, "night.wav"), NULL, NULL);
    play(app, scratch_path(scratch, "night.wav"), 0);
    dio_app_step(app, 0.04f);
    assert_true(dio_voice_is_playing(app, voice) && dio_music_is_playing(app));
    dio_app_step(app, 0.02f);
    assert_false(dio_voice_is_playing(app, voice));
    assert_contains(world->log, why);
    assert_string_equal(strchr(world->log, '\n'), "\n");
}

TAPE_TEST(with_no_driver_the_game_runs_silent) {
    write_two_tracks(tape);
    setenv("SDL_AUDIODRIVER", "none of them", 1);
    expect_silent_play(app, tape->world, &tape->scratch, "0: there is no audio device");
}

TAPE_TEST(with_a_device_that_will_not_open_the_game_runs_silent) {
    write_two_tracks(tape);
    setenv("SDL_DISKAUDIOFILE", scratch_path(&tape->scratch, "no folder/tape.raw"), 1);
    expect_silent_play(app, tape->world, &tape->scratch, "0: there is no audio device");
}

TAPE_TEST(of_two_apps_the_first_to_play_is_heard) {
    write_two_tracks(tape);
    play(app, "day.wav", 0);
    void *other = NULL;
    world_set_up(&other);
    expect_silent_play(((World *)other)->app, other, &tape->scratch, "0: another app");
    assert_heard(tape, 8000, 8000);

    app = world_reopen(tape->world, 1, 1);
    assert_heard(tape, 0, 0);
    play(app, scratch_path(&tape->scratch, "day.wav"), 0);
    world_tear_down(&other);
    assert_heard(tape, 8000, 8000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tape_test(music_loops_without_a_gap_and_asking_for_it_again_does_not_restart_it),
        tape_test(a_track_replaces_the_one_before_and_mixes_with_effects),
        tape_test(fades_follow_the_steps_even_in_a_pause),
        tape_test(a_fade_can_be_cut_short_or_turned_back),
        tape_test(a_track_that_does_not_loop_ends_and_lets_go_of_its_asset),
        tape_test(music_survives_a_change_of_stage_and_being_unloaded),
        tape_test(a_sound_can_be_the_track_and_music_can_be_an_effect),
        tape_test(with_no_driver_the_game_runs_silent),
        tape_test(with_a_device_that_will_not_open_the_game_runs_silent),
        tape_test(of_two_apps_the_first_to_play_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
