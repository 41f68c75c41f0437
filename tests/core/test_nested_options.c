// Ranges, curves, gradients, groups and lists: by name, and in JSON.
#include "support/check.h"

#include "core/id.h"
#include "core/options.h"
#include "core/options_json.h"

#include <math.h>

typedef struct Burst {
    float time;
    DioRange count;
    const char *label;
} Burst;

typedef struct Bursts {
    int32_t count;
    Burst items[3];
} Bursts;

typedef struct Names {
    int32_t count;
    const char *items[2];
} Names;

typedef struct Sample {
    DioOptionsHeader header;
    DioRange speed;
    DioCurve size;
    DioGradient tint;
    Burst first;
    Bursts bursts;
    Names names;
    DioVec3 wind;
    bool loop;
} Sample;

static const DioField burst_fields[] = {
    FIELD(Burst, time, FLOAT, "0.5", .max = 10),
    FIELD(Burst, count, RANGE, "10", .max = 100),
    FIELD(Burst, label, STRING, "", .help = ""),
};
static const DioField burst_item = GROUP_FIELD(Bursts, items[0], burst_fields, .help = "");
static const DioField name_item = FIELD(Names, items[0], STRING, "", .help = "");
static const DioField fields[] = {
    FIELD(Sample, speed, RANGE, "1..2", .min = -5, .max = 5),
    FIELD(Sample, size, CURVE, "0", .max = 9),
    FIELD(Sample, tint, GRADIENT, "white", .help = ""),
    GROUP_FIELD(Sample, first, burst_fields, .help = ""),
    LIST_FIELD(Sample, bursts, burst_item, .help = ""),
    LIST_FIELD(Sample, names, name_item, .help = ""),
    FIELD(Sample, wind, VEC3, "unset", .min = -1, .max = 1, .optional = true),
    FIELD(Sample, loop, BOOL, "on", .help = ""),
};
static const DioFieldTable table = FIELD_TABLE(Sample, sample_options, fields);

static Sample sample_options(void) {
    Sample sample;
    options_init(&table, &sample, sizeof sample);
    return sample;
}

TEST(text_goes_in_and_comes_back) {
    const char *cases[][3] = {
        {"speed", " -1.5 .. 2", "-1.5..2"},
        {"speed", "3", "3"},
        {"size", "smooth 0:1,0.25 : 2, 1:0", "smooth 0:1, 0.25:2, 1:0"},
        {"tint", "0:#F00, 1:transparent", "0:#FF0000FF, 1:#00000000"},
        {"First.Count", "2..4", "2..4"},
        {"bursts[0].label", "pop", "pop"},
        {"bursts", "3", "3"},
        {"names[0]", "a", "a"},
    };
    Sample sample = sample_options();
    assert_true(sample.size.count == 1 && sample.first.time == 0.5f);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        assert_true(dio_options_set(&sample, cases[i][0], cases[i][1], NULL));
        assert_true(dio_options_get(&sample, cases[i][0], text, sizeof text, NULL));
        assert_string_equal(text, cases[i][2]);
    }
    assert_true(sample.bursts.items[2].count.max == 10 && sample.names.count == 1);
    assert_ptr_equal(options_value(&sample, "bursts[2].time"), &sample.bursts.items[2].time);
    assert_null(options_value(&sample, "names[1]"));
    assert_ptr_equal(dio_options_find(&sample, "names[1]"), &name_item);
}

TEST(a_refusal_names_the_path_and_changes_nothing) {
    const char *cases[][3] = {
        {"speed", "2..1", "Sample.speed cannot be \"2..1\""},
        {"size", "1:0, 0:1", "rising times"},
        {"size", "0:10", "from 0 to 9"},
        {"size", "1, 2", "keys"},
        {"tint", "0:red,", "a colour"},
        {"first", "1", "one of its members: time, count, label"},
        {"first.tme", "1", "Sample.first has no option \"tme\""},
        {"bursts", "4", "up to 3"},
        {"bursts[0].time", "11", "Sample.bursts[0].time cannot be"},
        {"bursts[1].time", "1", "as bursts has 0"},
        {"bursts[3].time", "1", "from [0] to [2]"},
        {"bursts[", "1", "from [0] to [2]"},
        {"loop[0]", "on", "not a list"},
    };
    Sample sample = sample_options(), usual = sample_options();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DioError error;
        assert_false(dio_options_set(&sample, cases[i][0], cases[i][1], &error));
        assert_contains(error.message, cases[i][2]);
        assert_true(options_are_equal(&sample, &usual));
    }
}

TEST(values_set_in_c_are_checked_at_any_depth) {
    Sample sample = sample_options(), checked;
    DioError error;
    sample.bursts = (Bursts){2, {{.time = 1}, {.time = NAN}}};
    assert_false(options_read(&table, &sample, &checked, &error));
    assert_contains(error.message, "Sample.bursts[1].time cannot be");
    sample.bursts.count = 1;
    assert_true(options_read(&table, &sample, &checked, &error));
    sample.size.count = DIO_MAX_CURVE_KEYS + 1;
    assert_false(options_read(&table, &sample, &checked, &error));
}

static bool read_json(const char *text, Sample *sample, Notes *notes, DioError *error) {
    Bytes bytes;
    JsonDocument document;
    assert_true(
        file_copy_from_memory((Bytes){(const uint8_t *)text, strlen(text)}, notes->arena, &bytes));
    assert_true(json_parse(&document, bytes, "", error));
    document.source = bytes;
    OptionsReader reader = {notes->arena, notes, (const char *const[]){"version", NULL}};
    *sample = sample_options();
    bool done = options_from_json(&reader, json_root(&document), sample);
    json_release(&document);
    return done;
}

TEST(json_comes_back_as_it_went_in) {
    const char *text = "{\n"
                       "  \"speed\": 0.1,\n"
                       "  \"size\": {\"smooth\": true, \"keys\": [[0, 1], [1, 2]]},\n"
                       "  \"tint\": [[0, \"#FF000080\"], [1, [0.3, 0, 0, 1]]],\n"
                       "  \"bursts\": [\n"
                       "    {\"count\": [1, 2], \"label\": \"\\\"é\\n\"},\n"
                       "    {}\n"
                       "  ],\n"
                       "  \"wind\": [0, 1, 0],\n"
                       "  \"loop\": false\n"
                       "}\n";
    Arena arena = {0};
    Notes notes = {.arena = &arena};
    Sample sample;
    DioError error;
    assert_true(read_json(text, &sample, &notes, &error));
    assert_true(sample.speed.max == 0.1f && sample.bursts.items[1].time == 0.5f && !notes.count);
    const char *label = sample.bursts.items[0].label;
    assert_true(options_copy_texts(&sample, &arena) && sample.bursts.items[0].label != label);

    JsonWriter writer = {0};
    Bytes written;
    json_begin_object(&writer, NULL, JSON_LINES);
    options_to_json(&writer, &sample, OPTIONS_CHANGED);
    json_end(&writer);
    assert_true(json_finish(&writer, &arena, &written, &error));
    assert_string_equal((const char *)written.data, text);
    arena_release(&arena);
}

TEST(faults_in_json_give_the_line_and_the_key) {
    const char *cases[][2] = {
        {"{\n\"bursts\": [{},\r\n{\"time\": 99}]}", "line 3: bursts[1].time: it cannot be"},
        {"{\"names\": [\"a\", \"b\", \"c\"]}", "line 1: names: it has 3 items"},
        {"{\"size\": [[0, 1], 2]}", "size[1]: it must be [time, value]"},
        {"{\"speed\": [3, 2]}", "the least first"},
        {"{\"loop\": [1]}", "a single value"},
        {"{\"first\": 1}", "must be an object"},
    };
    Arena arena = {0};
    Notes notes = {.arena = &arena};
    Sample sample;
    DioError error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(read_json(cases[i][0], &sample, &notes, &error));
        assert_contains(error.message, cases[i][1]);
    }
    assert_true(read_json("{\"version\": 1,\n\"first\": {\"tiem\": 1}}", &sample, &notes, &error));
    assert_true(notes.count == 1);
    assert_contains(notes.items[0].message, "line 2: first.tiem");
    assert_contains(notes.items[0].message, "nearest is \"time\"");
    arena_release(&arena);
}

TEST(curves_meet_their_keys_and_never_overshoot) {
    DioCurve curve = {4, false, {{0.2f, 1}, {0.4f, 3}, {0.4f, 5}, {1, 2}}};
    assert_near(dio_curve_sample(&curve, 0), 1, 0);
    assert_near(dio_curve_sample(&curve, 0.3f), 2, 1e-5);
    assert_near(dio_curve_sample(&curve, 0.4f), 5, 0);
    assert_near(dio_curve_sample(&curve, 2), 2, 0);
    curve = (DioCurve){2, true, {{0, 0}, {1, 1}}};
    assert_near(dio_curve_sample(&curve, 0.25f), 0.25 * 0.25 * (3 - 2 * 0.25), 1e-6);
    curve = (DioCurve){4, true, {{0, 0}, {0.1f, 9}, {0.9f, 10}, {1, 10}}};
    for (int i = 1; i <= 100; i++) {
        float value = dio_curve_sample(&curve, (float)i / 100);
        assert_true(value >= dio_curve_sample(&curve, (float)(i - 1) / 100) && value <= 10);
    }
    DioGradient gradient = {2, {{0, {1, 0, 0, 1}}, {0.5f, {0, 0, 1, 0}}}};
    assert_near(dio_gradient_sample(&gradient, 0.125f).b, 0.25, 1e-6);
}

TEST(ids_are_uuids) {
    DioId id, other = id_random();
    assert_true(dio_id_parse("F81D4FAE-7dec-11d0-a765-00a0c91e6bf6", &id)); // RFC 9562's example
    assert_true(id.bytes[0] == 0xF8 && id.bytes[15] == 0xF6);
    assert_string_equal(dio_id_text(id).chars, "f81d4fae-7dec-11d0-a765-00a0c91e6bf6");
    assert_false(dio_id_parse("f81d4fae-7dec-11d0-a765-00a0c91e6bf", &id));
    assert_false(dio_id_parse("f81d4fae-7dec-11d0-a765-00a0c91e6bf60", &id));
    assert_true(other.bytes[6] >> 4 == 4 && !dio_id_equal(other, id_random()));
    assert_true(dio_id_equal(id_derive(id, "a"), id_derive(id, "a")));
    assert_false(dio_id_equal(id_derive(id, "a"), id_derive(id, "b")));
    assert_false(dio_id_equal(id_derive(id, "a"), id_derive(other, "a")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_goes_in_and_comes_back),
        cmocka_unit_test(a_refusal_names_the_path_and_changes_nothing),
        cmocka_unit_test(values_set_in_c_are_checked_at_any_depth),
        cmocka_unit_test(json_comes_back_as_it_went_in),
        cmocka_unit_test(faults_in_json_give_the_line_and_the_key),
        cmocka_unit_test(curves_meet_their_keys_and_never_overshoot),
        cmocka_unit_test(ids_are_uuids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
