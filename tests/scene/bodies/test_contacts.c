// Begin and end callbacks.
#include "yard.h"

#include "scene/bodies_contacts.h"

#include <string.h>

static DioNode add_listener(DioApp *app, DioBodyType type, DioRect box, Diary *diary) {
    DioNode node = add_box(app, "ear", type, box);
    assert_true(dio_body_on_contact_2d(app, node, write_diary, diary, NULL));
    return node;
}

static const DioRect here = {0, 0, 10, 10};

PICTURE_TEST(a_contact_begins_once_and_ends_once) {
    Diary diary = {0};
    DioNode zone = add_listener(app, DIO_BODY_SENSOR, here, &diary);
    DioNode ball = add_box(app, "ball", DIO_BODY_MOVING, (DioRect){10, 0, 10, 10});
    set_layers(app, ball, 6, 0);
    assert_step_tells(app, diary, ""); // a sensor needs more than a touch
    shift(app, ball, -1, 0);
    assert_step_tells(app, diary, "+ball ");
    assert_node(diary.last.node, zone);
    assert_int_equal(diary.last.other.layers, 6);
    assert_vec2_near(diary.last.other.normal, -1, 0, 1e-6);
    assert_step_tells(app, diary, "");
    shift(app, ball, -1, 0);
    assert_step_tells(app, diary, "");
    shift(app, zone, 0, 50);
    assert_step_tells(app, diary, "-ball ");
    assert_step_tells(app, diary, "");
}

PICTURE_TEST(only_pairs_with_something_moving_make_contact) {
    const char *const expected[] = {"+m +s +z +b ", "+m +b ", "+m +b ", "+m +s +z +b "};
    for (DioBodyType type = 0; type < 4; type++) {
        Diary diary = {0};
        add_box(app, "m", DIO_BODY_MOVING, here);
        add_box(app, "s", DIO_BODY_STATIC, here);
        add_listener(app, type, here, &diary);
        add_box(app, "z", DIO_BODY_SENSOR, here);
        add_box(app, "b", DIO_BODY_MOVING_SENSOR, here);
        assert_step_tells(app, diary, expected[type]);
        dio_node_destroy(app, dio_app_world(app));
    }
}

PICTURE_TEST(each_hears_by_its_own_mask_and_ends_come_first) {
    Diary diary = {0};
    DioNode ear = add_listener(app, DIO_BODY_MOVING, here, &diary);
    set_layers(app, add_box(app, "two", DIO_BODY_MOVING, here), 2, 0);
    set_layers(app, add_box(app, "four", DIO_BODY_MOVING, here), 4, 0);
    set_layers(app, ear, 1, 4);
    assert_step_tells(app, diary, "+four ");
    set_layers(app, ear, 1, 2);
    assert_step_tells(app, diary, "-four +two ");
}

PICTURE_TEST(a_body_that_goes_ends_its_contacts_and_hears_no_more) {
    Diary diary = {0}, others = {0};
    add_listener(app, DIO_BODY_MOVING, here, &diary);
    DioNode a = add_listener(app, DIO_BODY_SENSOR, here, &others);
    DioNode b = add_box(app, "b", DIO_BODY_SENSOR, here),
            c = add_box(app, "c", DIO_BODY_SENSOR, here);
    assert_step_tells(app, diary, "+ear +b +c ");
    dio_body_detach_2d(app, a);
    assert_step_tells(app, diary, "-ear ");
    dio_node_destroy(app, b);
    add_box(app, "heir", DIO_BODY_SENSOR, here);
    dio_node_set_scale_2d(app, c, (DioVec2){0, 1});
    assert_step_tells(app, diary, "- -c +heir ");
    assert_string_equal(others.text, "+ear ");
}

PICTURE_TEST(a_new_shape_keeps_the_callback_and_the_contacts) {
    Diary diary = {0};
    DioNode ear = add_listener(app, DIO_BODY_MOVING, here, &diary);
    add_box(app, "near", DIO_BODY_SENSOR, here);
    add_box(app, "far", DIO_BODY_SENSOR, (DioRect){30, 0, 5, 5});
    assert_step_tells(app, diary, "+near ");
    dio_body_attach_circle_2d(app, ear, (DioVec2){0, 0}, 31, NULL, NULL);
    assert_step_tells(app, diary, "+far ");
    dio_body_on_contact_2d(app, ear, NULL, NULL, NULL);
    assert_step_tells(app, diary, "");
    dio_body_on_contact_2d(app, ear, write_diary, &diary, NULL);
    assert_step_tells(app, diary, "+near +far ");
}

PICTURE_TEST(a_character_touches_its_floor_without_flicker) {
    Diary diary = {0};
    add_triangle(app, (DioVec2){99000, 100400}, (DioVec2){101000, 99600},
                 (DioVec2){101000, 100400});
    Hero hero = add_hero(app, BUILD_CAPSULE, 100000, 99990);
    dio_body_on_contact_2d(app, hero.node, write_diary, &diary, NULL);
    for (int i = 0; i < 200; i++) {
        if (i < 100 || i % 2) hero_run(&hero, i < 150 ? 37 : 0, 1);
        dio_app_step(app, STEP);
    }
    assert_step_tells(app, diary, "+ramp ");
    hero_move(&hero, 0, -5);
    assert_step_tells(app, diary, "-ramp ");
}

PICTURE_TEST(a_fast_move_does_not_skip_a_thin_sensor) {
    Diary line = {0}, shot = {0};
    add_listener(app, DIO_BODY_SENSOR, (DioRect){5000, -50, 0, 100}, &line);
    add_wall(app, (DioRect){6000, -50, 1, 100});
    add_box(app, "behind", DIO_BODY_SENSOR, (DioRect){7000, -50, 1, 100});
    Hero hero = add_hero(app, BUILD_CIRCLE, 0, 0);
    hero_move(&hero, 1e6f, 0);
    assert_step_tells(app, line, "+hero ");
    assert_step_tells(app, line, "-hero ");
    dio_node_destroy(app, hero.node);

    Hero bullet = {app, add_listener(app, DIO_BODY_MOVING_SENSOR, (DioRect){0, 0, 0, 0}, &shot),
                   .options = dio_move_options_2d()};
    assert_false(hero_move(&bullet, 9000, 0).on_wall);
    assert_step_tells(app, shot, "+ear +wall +behind ");
    assert_vec2_near(shot.last.other.point, 7000, 0, 0.01);
    assert_step_tells(app, shot, "-ear -wall -behind ");
}

PICTURE_TEST(a_pause_holds_callbacks_and_owes_them_afterwards) {
    Diary diary = {0}, awake = {0};
    add_listener(app, DIO_BODY_SENSOR, here, &diary);
    dio_node_set_runs_when_paused(app, add_listener(app, DIO_BODY_SENSOR, here, &awake), true);
    DioNode leaver = add_box(app, "leaver", DIO_BODY_MOVING, here);
    assert_step_tells(app, diary, "+leaver ");
    dio_app_pause(app);
    shift(app, leaver, 99, 0);
    add_box(app, "comer", DIO_BODY_MOVING, here);
    DioNode passer = add_box(app, "passer", DIO_BODY_MOVING, here);
    assert_step_tells(app, diary, "");
    shift(app, passer, 99, 99);
    assert_step_tells(app, diary, "");
    assert_step_tells(app, awake, "+leaver -leaver +comer +passer -passer ");
    dio_app_resume(app);
    assert_step_tells(app, diary, "-leaver +comer ");
}

static void enter_play(DioApp *app, void *argument, void *diary) {
    (void)argument;
    add_listener(app, DIO_BODY_SENSOR, here, diary);
}

PICTURE_TEST(a_pushed_stage_holds_those_beneath_and_takes_its_own_away) {
    Diary under = {0}, over = {0};
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = enter_play, .user = &under}, NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &(DioStage){.enter = enter_play, .user = &over}, NULL);
    DioNode ball = add_box(app, "ball", DIO_BODY_MOVING, (DioRect){50, 0, 5, 5});
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, STEP);
    dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
    dio_app_step(app, STEP);
    shift(app, ball, -50, 0);
    assert_step_tells(app, over, "+ball ");
    dio_stage_pop(app, NULL);
    assert_step_tells(app, under, "");
    assert_step_tells(app, under, "+ball ");
    assert_string_equal(over.text, "");
}

static void eat(DioApp *app, const DioContact2d *contact, void *count) {
    if (!contact->began) return;
    ++*(int *)count;
    dio_node_destroy(app, contact->other.node);
}

PICTURE_TEST(a_coin_that_one_callback_destroys_is_not_there_for_the_next) {
    int eaten = 0;
    for (int i = 0; i < 2; i++) {
        DioNode mouth = add_box(app, "mouth", DIO_BODY_MOVING, here);
        set_layers(app, mouth, 1, 2);
        dio_body_on_contact_2d(app, mouth, eat, &eaten, NULL);
    }
    set_layers(app, add_box(app, "coin", DIO_BODY_SENSOR, here), 2, 0);
    dio_app_step(app, STEP);
    dio_app_step(app, STEP);
    assert_int_equal(eaten, 1);
}

static void destroy_app(DioApp *app, const DioContact2d *contact, void *count) {
    (void)contact;
    ++*(int *)count;
    dio_app_destroy(app);
}

PICTURE_TEST(a_callback_may_destroy_the_app) {
    int calls = 0;
    for (int i = 0; i < 3; i++) {
        dio_body_on_contact_2d(app, add_box(app, "a", DIO_BODY_MOVING, here), destroy_app, &calls,
                               NULL);
    }
    assert_false(dio_app_step(app, STEP));
    picture->app = NULL;
    assert_int_equal(calls, 1);
}

enum { CROWD = 120 };

typedef struct Crowd {
    DioRandom random;
    DioNode nodes[CROWD];
    float radii[CROWD];
    bool listens[CROWD];
    DioNode told[CROWD][CROWD];
    int calls;
    bool meddles;
} Crowd;

static void hear(DioApp *app, const DioContact2d *contact, void *user);

static void renew(DioApp *app, Crowd *crowd, int i, int listeners_in_ten) {
    dio_body_detach_2d(app, crowd->nodes[i]);
    dio_node_destroy(app, crowd->nodes[i]);
    float x = dio_random_float(&crowd->random, 0, 300),
          y = dio_random_float(&crowd->random, 0, 300);
    crowd->nodes[i] = add_node(app, "disc", x, y);
    crowd->radii[i] = dio_random_float(&crowd->random, 1, i % 20 ? 15 : 150);
    crowd->listens[i] = i % 10 < listeners_in_ten;
    memset(crowd->told[i], 0, sizeof crowd->told[i]);
    dio_body_attach_circle_2d(app, crowd->nodes[i], (DioVec2){0, 0}, crowd->radii[i], NULL, NULL);
    if (crowd->listens[i]) dio_body_on_contact_2d(app, crowd->nodes[i], hear, crowd, NULL);
}

static int place_of(const DioNode *nodes, DioNode node) {
    int i = 0;
    while (i < CROWD && nodes[i].id != node.id) i++;
    assert_true(i < CROWD);
    return i;
}

static void hear(DioApp *app, const DioContact2d *contact, void *user) {
    Crowd *crowd = user;
    DioNode *told = crowd->told[place_of(crowd->nodes, contact->node)];
    if (contact->began) {
        DioNode *entry = &told[place_of(crowd->nodes, contact->other.node)];
        assert_int_equal(entry->id, 0);
        *entry = contact->other.node;
    } else {
        told[place_of(told, contact->other.node)].id = 0;
    }
    int victim = dio_random_int(&crowd->random, 0, CROWD - 1);
    if (++crowd->calls % 16 || !crowd->meddles) return;
    dio_body_move_2d(app, crowd->nodes[victim], (DioVec2){40, -9}, 1, NULL, NULL, NULL);
    renew(app, crowd, victim, crowd->listens[victim] ? 10 : 0);
    add_wall(app, (DioRect){1e5f, 0, 1, 1}); // the bodies move in memory
}

static void check_crowd(DioApp *app, const Crowd *crowd) {
    for (int i = 0; i < CROWD; i++) {
        DioVec2 a = dio_node_position_2d(app, crowd->nodes[i]);
        for (int k = 0; crowd->listens[i] && k < CROWD; k++) {
            DioVec2 b = dio_node_position_2d(app, crowd->nodes[k]);
            float gap = hypotf(a.x - b.x, a.y - b.y) - crowd->radii[i] - crowd->radii[k];
            if (fabsf(gap) < 0.01f) continue;
            assert_int_equal(crowd->told[i][k].id, gap < 0 && i != k ? crowd->nodes[k].id : 0);
        }
    }
}

PICTURE_TEST(what_a_crowd_is_told_agrees_with_brute_force_whatever_its_callbacks_do) {
    Crowd *crowd = test_calloc(1, sizeof *crowd);
    crowd->random = dio_random_seed(1, 0);
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < CROWD; i++) {
            if (round % 100 == 0) renew(app, crowd, i, round ? 9 : 1);
            if (dio_random_int(&crowd->random, 0, round % 2 ? 1 : 30)) continue;
            float x = dio_random_float(&crowd->random, -9, 9);
            shift(app, crowd->nodes[i], x, dio_random_float(&crowd->random, -9, 9));
        }
        crowd->meddles = round % 5 == 1;
        dio_app_step(app, STEP);
        if (!crowd->meddles) check_crowd(app, crowd);
    }
    assert_true(crowd->calls > 3000);
    test_free(crowd);
}

// What the broad phase passes over follows from the same rules as what is told.
PICTURE_TEST(bodies_matter_to_each_other_in_the_broad_phase_only_if_they_would_meet) {
    for (uint32_t i = 0; i < 1 << 14; i++) {
        Body pair[2];
        for (uint32_t k = 0, bits = i; k < 2; k++, bits >>= 7) {
            pair[k] = (Body){.rules = {bits & 3, bits >> 2 & 3, bits >> 4 & 3, false},
                             .callback = bits & 64 ? write_diary : NULL};
        }
        GridKind a = body_kind(&pair[0]), b = body_kind(&pair[1]);
        assert_int_equal((a.is & b.seeks) || (b.is & a.seeks),
                         bodies_would_meet(&pair[0], &pair[1], pair[1].rules.layers));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_contact_begins_once_and_ends_once),
        picture_test(only_pairs_with_something_moving_make_contact),
        picture_test(each_hears_by_its_own_mask_and_ends_come_first),
        picture_test(a_body_that_goes_ends_its_contacts_and_hears_no_more),
        picture_test(a_new_shape_keeps_the_callback_and_the_contacts),
        picture_test(a_character_touches_its_floor_without_flicker),
        picture_test(a_fast_move_does_not_skip_a_thin_sensor),
        picture_test(a_pause_holds_callbacks_and_owes_them_afterwards),
        picture_test(a_pushed_stage_holds_those_beneath_and_takes_its_own_away),
        picture_test(a_coin_that_one_callback_destroys_is_not_there_for_the_next),
        picture_test(a_callback_may_destroy_the_app),
        picture_test(what_a_crowd_is_told_agrees_with_brute_force_whatever_its_callbacks_do),
        picture_test(bodies_matter_to_each_other_in_the_broad_phase_only_if_they_would_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
