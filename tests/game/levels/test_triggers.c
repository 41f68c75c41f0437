#include "files.h"

#include "core/array.h"

#include <stdlib.h>
#include <string.h>

static const float tick = 0.05f;

static DioNode add_walker(DioApp *app, float x, uint32_t layers) {
    DioNode node = dio_node_create(app, "walker", NULL);
    DioBodyOptions options = dio_body_options();
    options.layers = layers;
    dio_node_set_position_2d(app, node, (DioVec2){x, 32});
    assert_true(dio_body_attach_circle_2d(app, node, (DioVec2){0}, 4, &options, NULL));
    return node;
}

// Ten pixels a step.
static void walk(DioApp *app, DioNode node, int steps) {
    for (int i = 0; i < abs(steps); i++) {
        dio_body_move_2d(app, node, (DioVec2){(steps < 0 ? -10.0f : 10.0f) / tick, 0}, tick, NULL,
                         NULL, NULL);
        dio_app_step(app, tick);
    }
}

static void count_load(DioApp *app, const DioEvent *event, void *loads) {
    (void)app;
    (void)event;
    ++*(int *)loads;
}

static void assert_level(DioApp *app, const char *name) {
    assert_string_equal(dio_node_name(app, dio_level_current(app)), name);
}

LEVEL_TEST(a_trigger_is_known_by_class_or_name_and_finds_the_file_beside_its_own) {
    static const char *const kinds[] = {"type='Trigger'", "class='me.Trigger'", "name='Trigger'",
                                        "name='me.Trigger' type='door'", "name='trigger happy'"};
    write_map("cave.tmx", OBJECTS("")); // a namesake in the base folder
    write_map("maps/cave.tmx", OBJECTS(POINT(1, "mouth", 20, 90)));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        write_map(
            "maps/field.tmx",
            OBJECTS("<object id='1' %s x='100' y='0' width='16' height='64'><properties>"
                    "<property name='to' type='%s' value='cave.tmx'/>" PROPERTY("spawn", "mouth")
                        TYPED("async", "bool", "true") "</properties></object>"),
            kinds[i], i % 2 ? "file" : "string");
        load(app, "maps/field.tmx", "");
        DioNode walker = add_walker(app, 80, DIO_MASK_PLAYER);
        walk(app, walker, 1);
        assert_level(app, "field");
        walk(app, walker, 1);
        assert_level(app, i < 4 ? "cave" : "field");
        assert_string_equal(dio_level_name(app), i < 4 ? "maps/cave.tmx" : "maps/field.tmx");
        assert_vec3_near(dio_node_position(app, walker), i < 4 ? 20 : 100, i < 4 ? 90 : 32, 0,
                         1e-3);
        dio_node_destroy(app, walker);
    }
    assert_string_equal(picture->log, "");
}

LEVEL_TEST(it_fires_only_for_bodies_in_its_mask) {
    write_map("cave.tmx", OBJECTS(""));
    write_map("field.tmx", OBJECTS(DOOR(PROPERTY("to", "cave.tmx"))));
    write_map("pen.tmx",
              OBJECTS(DOOR(PROPERTY("to", "cave.tmx") TYPED("collisionMask", "int", "4"))));
    load(app, "field.tmx", "");
    DioNode sheep = add_walker(app, 80, 4);
    walk(app, sheep, 6);
    assert_level(app, "field");
    load(app, "pen.tmx", "");
    DioNode player = add_walker(app, 120, DIO_MASK_PLAYER);
    walk(app, player, -6);
    walk(app, player, 4);
    assert_level(app, "pen");
    dio_node_destroy(app, player);
    walk(app, sheep, -3);
    assert_level(app, "cave");
}

LEVEL_TEST(a_body_that_arrives_inside_one_must_leave_before_it_fires) {
    write_map("loop.tmx", OBJECTS(DOOR(PROPERTY("to", "loop.tmx") PROPERTY("spawn", "mat"))
                                      POINT(1, "mat", 108, 32)));
    load(app, "loop.tmx", "");
    int loads = 0;
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, count_load, &loads, NULL, NULL);
    DioNode walker = add_walker(app, 80, DIO_MASK_PLAYER);
    walk(app, walker, 2);
    assert_int_equal(loads, 1);
    dio_app_pause(app);
    dio_app_step(app, tick);
    dio_app_resume(app);
    for (int i = 0; i < 5; i++) dio_app_step(app, tick);
    walk(app, walker, 2);
    assert_int_equal(loads, 1);
    walk(app, walker, -1);
    assert_int_equal(loads, 2);
}

LEVEL_TEST(a_color_and_a_duration_fade_the_old_level_out_and_the_new_one_in) {
    static const char *const names[] = {"color", "fade"};
    write_map("cave.tmx", OBJECTS(""));
    int loads = 0;
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, count_load, &loads, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_map("field.tmx",
                  OBJECTS(DOOR(PROPERTY("to", "cave.tmx") TYPED("%s", "color", "#ffffffff")
                                   TYPED("duration", "int", "200"))),
                  names[i]);
        load(app, "field.tmx", "");
        loads = 0;
        DioNode walker = add_walker(app, 80, DIO_MASK_PLAYER);
        walk(app, walker, 2);
        int shades[8];
        for (int step = 0; step < 8; step++) {
            assert_level(app, step < 3 ? "field" : "cave");
            assert_int_equal(dio_level_is_changing(app), step < 7);
            picture_draw(picture);
            shades[step] = picture_pixel(picture, 32, 32)[0];
            walk(app, walker, step % 2 ? 1 : -1); // out and in again
        }
        for (int step = 0; step < 3; step++) {
            assert_true(shades[step] > 0 && shades[step] < shades[step + 1]);
            assert_in_range(shades[6 - step], shades[step] - 1, shades[step] + 1);
        }
        assert_true(shades[3] == 255 && shades[7] == 0 && loads == 1);
        dio_node_destroy(app, walker);
    }
}

LEVEL_TEST(one_that_leads_nowhere_says_so_once_and_leaves_the_level) {
    write_map("field.tmx", OBJECTS(DOOR(PROPERTY("to", "cvae") PROPERTY("color", "red")
                                            PROPERTY("duration", "100"))));
    DioNode field = load(app, "field.tmx", ""), walker = add_walker(app, 80, DIO_MASK_PLAYER);
    walk(app, walker, 6);
    walk(app, walker, -6);
    assert_true(dio_level_current(app).id == field.id && !dio_level_is_changing(app));
    assert_int_equal(count_of(picture->log, "field.tmx: object 9 (\"door\"): "), 1);
    assert_contains(picture->log, "cvae");
}

static void count_contact(DioApp *app, const DioContact2d *contact, void *count) {
    (void)app;
    *(int *)count += contact->began;
}

LEVEL_TEST(without_to_it_is_a_plain_sensor_even_in_a_solid_layer) {
    write_map("field.tmx", "<objectgroup id='1' name='collision'>" DOOR(
                               PROPERTY("music", "boss")) "</objectgroup>");
    DioNode field = load(app, "field.tmx", ""), walker = add_walker(app, 80, DIO_MASK_PLAYER);
    int count = 0;
    assert_true(dio_body_on_contact_2d(app, find(app, "door"), count_contact, &count, NULL));
    walk(app, walker, 6);
    walk(app, walker, -6);
    assert_true(count == 2 && dio_level_current(app).id == field.id);
    assert_string_equal(picture->log, "");
}

LEVEL_TEST(what_a_trigger_cannot_use_gets_a_warning) {
    static const char *const cases[][2] = {
        {DOOR(PROPERTY("to", "a") PROPERTY("shadow_opaque", "1")),
         "\"shadow_opaque\" is no option"},
        {DOOR(PROPERTY("scale", "2")), "\"scale\" does nothing without a property \"to\""},
        {DOOR(PROPERTY("to", "a") PROPERTY("color", "red")), "needs both a color and a duration"},
        {DOOR(PROPERTY("too", "a") PROPERTY("color", "red") PROPERTY("duration", "100")),
         "its fade does nothing without a property \"to\""},
        {"<object id='1' type='trigger'><properties>" PROPERTY("to", "a") "</properties></object>",
         "for \"trigger\" write \"Trigger\""},
        {POINT(1, "Trigger", 0, 0), "it has no size"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char name[16];
        text_format(name, sizeof name, "%zu.tmx", i);
        write_map(name, OBJECTS("%s"), cases[i][0]);
        load(app, name, "");
        assert_contains(picture->log, cases[i][1]);
        assert_int_equal(count_of(picture->log, "\n"), i + 1);
    }
    write_scene("hall.glb", "{'name':'Exit','extras':{'class':'TRIGGER','to':'a'}}");
    load(app, "hall.glb", "");
    assert_contains(picture->log, "hall.glb: \"Exit\" has a property \"to\" but leads nowhere");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        level_test(a_trigger_is_known_by_class_or_name_and_finds_the_file_beside_its_own),
        level_test(it_fires_only_for_bodies_in_its_mask),
        level_test(a_body_that_arrives_inside_one_must_leave_before_it_fires),
        level_test(a_color_and_a_duration_fade_the_old_level_out_and_the_new_one_in),
        level_test(one_that_leads_nowhere_says_so_once_and_leaves_the_level),
        level_test(without_to_it_is_a_plain_sensor_even_in_a_solid_layer),
        level_test(what_a_trigger_cannot_use_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
