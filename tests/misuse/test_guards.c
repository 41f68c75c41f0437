// Where the bounds lie that the sweep only needs to be there.
#include "support/picture.h"
#include "support/wav.h"

#include <math.h>

static const float places[] = {0, 5e11f, 7e11f, -1e12f, 1e12f};

static void move_about(DioApp *app, DioNode node, float seconds, void *user) {
    (void)seconds;
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        dio_node_set_position_2d(app, node, (DioVec2){places[i], 1});
        assert_true(dio_node_position(app, node).x == places[i]);
        dio_node_set_position(app, node, (DioVec3){1, 2, places[i]});
        assert_true(dio_node_position(app, node).z == places[i]);
    }
    assert_string_equal(((Picture *)user)->log, "");
    const float refused[] = {nextafterf(1e12f, INFINITY), -2e12f, 3e38f, INFINITY, NAN};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        dio_node_set_position_2d(app, node, (DioVec2){5, refused[i]});
        dio_node_set_position(app, node, (DioVec3){refused[i], -refused[i], 0});
        assert_vec3_near(dio_node_position(app, node), 1, 2, 1e12f, 0);
    }
}

// A node that moves in step after step takes a shortcut, which has a check of its own.
PICTURE_TEST(a_node_in_motion_goes_as_far_as_1e12_and_no_further) {
    dio_node_on_update(app, dio_node_create(app, "runner", NULL), move_about, picture, NULL);
    for (int i = 0; i < 3; i++) {
        picture->log[0] = '\0';
        dio_app_step(app, 0.01f);
        assert_contains(picture->log, "\"runner\" was given NaN, infinity or a number beyond 1e12");
    }
}

static void count(DioApp *app, DioTimer timer, void *firings) {
    (void)app, (void)timer;
    ++*(int *)firings;
}

PICTURE_TEST(a_timer_skips_what_a_vast_step_owes_it_and_keeps_its_beat) {
    int firings = 0;
    DioTimer timer = dio_timer_every(app, 1, count, &firings, NULL, NULL);
    dio_app_step(app, 100000);
    assert_int_equal(firings, 100000);
    assert_string_equal(picture->log, "");
    dio_app_step(app, 1000000.25f);
    assert_int_equal(firings, 200000);
    assert_near(dio_timer_remaining(app, timer), 0.75, 1e-6);
    assert_contains(picture->log, "a timer fires only 100000 times");
}

PICTURE_TEST(the_first_voices_of_two_apps_are_not_mistaken_for_each_other) {
    Scratch scratch = {0};
    const char *path = wav_write_level(&scratch, "beep.wav", 100, 1);
    DioAppOptions options = picture_options();
    DioApp *other = dio_app_create("other", &options, NULL);
    DioVoice own = dio_sound_play(app, path, NULL, NULL);
    dio_voice_stop(app, dio_sound_play(other, path, NULL, NULL));
    dio_app_destroy(other);
    scratch_remove(&scratch);
    assert_true(dio_voice_is_playing(app, own));
}

PICTURE_TEST(an_effect_seeks_to_a_time_too_short_for_a_float) {
    DioNode effect = dio_effect_spawn_emitter(app, NULL, NULL, NULL);
    assert_true(dio_effect_seek(app, effect, 1e-40, NULL));
    assert_near(dio_effect_time(app, effect), 0, 1e-30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_node_in_motion_goes_as_far_as_1e12_and_no_further),
        picture_test(a_timer_skips_what_a_vast_step_owes_it_and_keeps_its_beat),
        picture_test(the_first_voices_of_two_apps_are_not_mistaken_for_each_other),
        picture_test(an_effect_seeks_to_a_time_too_short_for_a_float),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
