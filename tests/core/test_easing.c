// Easings, damping and random streams.
#include "support/check.h"

#include <diorama/diorama.h>

#include <math.h>

static const float times[] = {0.03f, 0.17f, 0.41f, 0.5f, 0.63f, 0.84f, 0.96f};

// Computed in Python from each curve's own closed form, in the order of DioEasing.
static const double eased[][7] = {
    {0.030000, 0.170000, 0.410000, 0.500000, 0.630000, 0.840000, 0.960000},
    {0.030000, 0.170000, 0.410000, 0.500000, 0.630000, 0.840000, 0.960000},
    {0.030000, 0.170000, 0.410000, 0.500000, 0.630000, 0.840000, 0.960000},
    {0.000900, 0.028900, 0.168100, 0.250000, 0.396900, 0.705600, 0.921600},
    {0.059100, 0.311100, 0.651900, 0.750000, 0.863100, 0.974400, 0.998400},
    {0.001800, 0.057800, 0.336200, 0.500000, 0.726200, 0.948800, 0.996800},
    {0.000027, 0.004913, 0.068921, 0.125000, 0.250047, 0.592704, 0.884736},
    {0.087327, 0.428213, 0.794621, 0.875000, 0.949347, 0.995904, 0.999936},
    {0.000108, 0.019652, 0.275684, 0.500000, 0.797388, 0.983616, 0.999744},
    {0.000001, 0.000835, 0.028258, 0.062500, 0.157530, 0.497871, 0.849347},
    {0.114707, 0.525417, 0.878826, 0.937500, 0.981258, 0.999345, 0.999997},
    {0.000006, 0.006682, 0.226061, 0.500000, 0.850067, 0.994757, 0.999980},
    {0.000000, 0.000142, 0.011586, 0.031250, 0.099244, 0.418212, 0.815373},
    {0.141266, 0.606096, 0.928508, 0.968750, 0.993066, 0.999895, 1.000000},
    {0.000000, 0.002272, 0.185370, 0.500000, 0.889050, 0.998322, 0.999998},
    {0.001110, 0.035443, 0.200315, 0.292893, 0.450977, 0.751310, 0.937209},
    {0.047106, 0.263873, 0.600420, 0.707107, 0.835807, 0.968583, 0.998027},
    {0.002219, 0.069629, 0.360504, 0.500000, 0.698574, 0.938153, 0.996057},
    {0.001202, 0.003173, 0.016746, 0.031250, 0.076947, 0.329877, 0.757858},
    {0.187748, 0.692214, 0.941685, 0.968750, 0.987309, 0.997040, 0.998711},
    {0.000740, 0.005154, 0.143587, 0.500000, 0.917531, 0.995513, 0.999150},
    {0.000450, 0.014556, 0.087914, 0.133975, 0.223405, 0.457414, 0.720000},
    {0.243105, 0.557763, 0.807403, 0.866025, 0.929032, 0.987117, 0.999200},
    {0.000901, 0.029787, 0.213818, 0.500000, 0.836303, 0.973709, 0.998397},
    {-0.001071, 0.002827, -0.016540, -0.000000, 0.068560, -0.266876, 0.613120},
    {0.276278, 1.274239, 0.942403, 1.000000, 1.011308, 0.997605, 1.001042},
    {-0.000435, -0.003030, -0.136560, 0.500000, 1.048474, 1.001387, 1.000263},
    {-0.001458, -0.035903, -0.099840, -0.087698, 0.000165, 0.400602, 0.822009},
    {0.135357, 0.627490, 1.037472, 1.087697, 1.096103, 1.032495, 1.002550},
    {-0.004283, -0.079339, 0.118650, 0.500000, 0.982114, 1.073960, 1.007383},
    {0.013819, 0.061444, 0.234994, 0.234375, 0.017194, 0.806400, 0.987900},
    {0.006806, 0.218556, 0.888756, 0.765625, 0.804056, 0.941100, 0.984600},
    {0.007012, 0.075388, 0.377487, 0.500000, 0.755613, 0.943450, 0.996700},
};

TEST(every_easing_matches_its_formula_and_is_exact_at_its_ends) {
    assert_int_equal(sizeof eased / sizeof *eased, DIO_EASE_BOUNCE_IN_OUT + 1);
    for (int i = 0; i <= DIO_EASE_BOUNCE_IN_OUT; i++) {
        DioEasing easing = (DioEasing)i;
        for (int t = 0; t < 7; t++) assert_near(dio_ease(easing, times[t]), eased[i][t], 3e-6);
        assert_near(dio_ease(easing, 0), 0, 0);
        assert_near(dio_ease(easing, 1), 1, 0);
        assert_near(dio_ease(easing, 7), 1, 0);
        assert_near(dio_ease(easing, NAN), 0, 0);
    }
}

TEST(damping_does_not_depend_on_the_frame_rate) {
    float stepped = 2;
    for (int i = 0; i < 144; i++) stepped = dio_damp(stepped, 10, 3, 1.0f / 144);
    float want = 10 - 8 * expf(-3);
    assert_near(dio_damp(2, 10, 3, 1), want, 1e-5);
    assert_near(stepped, want, 1e-4);
    assert_near(dio_vec2_damp((DioVec2){0, 2}, (DioVec2){0, 10}, 3, 1).y, want, 1e-5);
    assert_vec3_near(dio_vec3_damp((DioVec3){2, 5, 2}, (DioVec3){10, 5, 10}, 3, 1), want, 5, want,
                     1e-5);
}

#define assert_vec2_near(vector, x_, y_)                                                           \
    assert_vec3_near(((DioVec3){(vector).x, (vector).y, 0}), x_, y_, 0, 1e-6)

TEST(colors_mix_in_srgb_and_stop_at_their_ends) {
    DioColor a = {1, 0, 0.5f, 1}, b = {0, 1, 1, 0}, mixed = dio_color_lerp(a, b, 0.25f);
    assert_true(mixed.r == 0.75f && mixed.g == 0.25f && mixed.b == 0.625f && mixed.a == 0.75f);
    assert_true(dio_color_lerp(a, b, 3).b == 1 && dio_color_lerp(a, b, -3).b == 0.5f);
}

TEST(vectors_in_2d_add_measure_and_mix) {
    DioVec2 a = {3, 4}, b = {-2, 16};
    assert_vec2_near(dio_vec2_add(a, b), 1, 20);
    assert_vec2_near(dio_vec2_subtract(a, b), 5, -12);
    assert_vec2_near(dio_vec2_scale(a, -2), -6, -8);
    assert_vec2_near(dio_vec2_lerp(a, b, 0.25f), 1.75, 7);
    assert_vec2_near(dio_vec2_normalize(a), 0.6, 0.8);
    assert_vec2_near(dio_vec2_normalize((DioVec2){0, 0}), 0, 0);
    assert_near(dio_vec2_dot(a, b), 58, 0);
    assert_near(dio_vec2_length(a), 5, 0);
    assert_near(dio_vec2_distance(a, b), 13, 0);
    assert_near(dio_lerp(2, 4, 1.5f), 5, 0);
    assert_true(dio_clamp(-1, 0, 2) == 0 && dio_clamp(1, 0, 2) == 1 && dio_clamp(3, 0, 2) == 2);
}

TEST(vectors_in_3d_add_measure_and_mix) {
    DioVec3 a = {2, 3, 6}, b = {1, -1, -2};
    assert_vec3_near(dio_vec3_add(a, b), 3, 2, 4, 0);
    assert_vec3_near(dio_vec3_subtract(a, b), 1, 4, 8, 0);
    assert_vec3_near(dio_vec3_scale(a, 0.5f), 1, 1.5, 3, 0);
    assert_vec3_near(dio_vec3_cross(a, b), 0, 10, -5, 0);
    assert_vec3_near(dio_vec3_lerp(a, b, 0.25f), 1.75, 2, 4, 0);
    assert_vec3_near(dio_vec3_normalize(a), 2 / 7.0, 3 / 7.0, 6 / 7.0, 1e-6);
    assert_vec3_near(dio_vec3_normalize((DioVec3){0, 0, 0}), 0, 0, 0, 0);
    assert_near(dio_vec3_dot(a, b), -13, 0);
    assert_near(dio_vec3_length(a), 7, 0);
    assert_near(dio_vec3_distance(a, b), 9, 0);
}

TEST(rotations_mix_the_short_way_round) {
    DioVec3 axis = {0, 0, 1}, east = {1, 0, 0};
    DioQuat from = dio_quat_from_axis_angle(axis, 0),
            to = dio_quat_from_axis_angle(axis, 1.5f * DIO_PI);
    assert_vec3_near(dio_quat_rotate(dio_quat_slerp(from, to, 1.0f / 3), east), sqrt(0.75), -0.5, 0,
                     1e-6);
    assert_vec3_near(dio_quat_rotate(dio_quat_damp(from, to, logf(1.5f), 1), east), sqrt(0.75),
                     -0.5, 0, 1e-6);
}

TEST(the_stream_is_pcg32) {
    // The reference implementation's published output for seed 42, stream 54.
    const uint32_t expected[] = {0xA15C02B7, 0x7B47F409, 0xBA1D3330,
                                 0x83D2F293, 0xBFA4784B, 0xCBED606E};
    DioRandom random = dio_random_seed(42, 54), other = dio_random_seed(42, 55);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(dio_random_next(&random), expected[i]);
        assert_int_not_equal(dio_random_next(&other), expected[i]);
    }
}

TEST(ranges_are_even_and_keep_their_ends) {
    DioRandom random = dio_random_seed(1, 0);
    int faces[6] = {0}, low_third = 0;
    double sum = 0;
    for (int i = 0; i < 60000; i++) {
        int32_t face = dio_random_int(&random, -2, 3);
        assert_true(face >= -2 && face <= 3);
        faces[face + 2]++;
        // Taking a plain remainder would put half of these in the lowest third.
        low_third += dio_random_int(&random, INT32_MIN, (1 << 30) - 1) < -(1 << 30);
        sum += dio_random_float(&random, 2, 4);
        assert_true(dio_random_float(&random, 1, nextafterf(1, 2)) == 1);
    }
    for (int face = 0; face < 6; face++) assert_near(faces[face], 10000, 400);
    assert_near(low_third, 20000, 500);
    assert_near(sum / 60000, 3, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_easing_matches_its_formula_and_is_exact_at_its_ends),
        cmocka_unit_test(damping_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(colors_mix_in_srgb_and_stop_at_their_ends),
        cmocka_unit_test(vectors_in_2d_add_measure_and_mix),
        cmocka_unit_test(vectors_in_3d_add_measure_and_mix),
        cmocka_unit_test(rotations_mix_the_short_way_round),
        cmocka_unit_test(the_stream_is_pcg32),
        cmocka_unit_test(ranges_are_even_and_keep_their_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
