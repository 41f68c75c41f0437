// What is cooked or saved comes back as it was, for generated inputs.
#include "random_model.h"
#include "random_options.h"
#include "same_prefab.h"

#include "asset/effect.h"
#include "core/field.h"
#include "game/assets.h"
#include "game/input/event.h"
#include "game/input/recording.h"
#include "game/save/game.h"
#include "game/scenes/sections.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

// A folder, a set of assets and dice, for one seed.
typedef struct Trip {
    Game *game;
    Scratch scratch;
    Dice dice;
    DioAssets *assets;
    DioError error;
} Trip;

#define MUST(succeeded) must(trip, succeeded, __LINE__)
static void must(const Trip *trip, bool succeeded, int line) {
    if (!succeeded) fail_msg("line %d: %s", line, trip->error.message);
    assert_true(succeeded);
}

static void ignore_message(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

static uint32_t unfinished_seed;

static int tear_down(void **state) {
    if (unfinished_seed) print_error("The seed was %u\n", unfinished_seed);
    unfinished_seed = 0;
    return game_tear_down(state);
}

static void for_each_seed(Game *game, uint32_t usual_count, void (*go)(Trip *trip)) {
    DioAssetsOptions options = dio_assets_options();
    options.threads = 1;
    for (uint32_t seed = 1; seed <= seed_count(usual_count); seed++) {
        unfinished_seed = seed;
        Trip trip = {game, .assets = dio_assets_create(&options, NULL)};
        trip.dice = (Dice){seed, &trip.scratch.arena};
        dio_assets_on_log(trip.assets, ignore_message, NULL);
        go(&trip);
        dio_assets_destroy(trip.assets);
        scratch_remove(&trip.scratch);
    }
    unfinished_seed = 0;
}

static const char *text_of(Trip *trip, const char *path) {
    Bytes text = {0};
    MUST(file_read(path, &trip->scratch.arena, &text, &trip->error));
    return (const char *)text.data;
}

static void assert_file_holds(Trip *trip, const char *path, const char *text) {
    const char *now = text_of(trip, path);
    size_t at = 0;
    while (text[at] && text[at] == now[at]) at++;
    size_t from = at < 40 ? 0 : at - 40;
    if (text[at] != now[at]) fail_msg("%.80s\nwas saved again as\n%.80s", text + from, now + from);
}

static DioAsset load(Trip *trip, const char *path) {
    DioAsset asset = dio_asset_load(trip->assets, path, NULL, &trip->error);
    MUST(asset.id != 0);
    return asset;
}

static const Prefab *prefab_of(Trip *trip, DioAsset model) {
    return assets_require(trip->assets, model, __func__, &trip->error)->content.data;
}

static void compare_poses(Trip *trip, const DioAsset models[2], const char *clip, float time) {
    enum { MOST_NODES = 64 };
    DioMat4 poses[2][MOST_NODES] = {0};
    DioMeasure measures[2];
    for (int i = 0; i < 2; i++) {
        MUST(dio_asset_pose(trip->assets, models[i], clip, time, poses[i], MOST_NODES,
                            &trip->error));
        MUST(dio_asset_measure(trip->assets, models[i], clip, time, &measures[i], &trip->error));
    }
    assert_memory_equal(poses[0], poses[1], sizeof poses[0]);
    assert_int_equal(measures[0].triangles, measures[1].triangles);
    assert_near(measures[1].area, measures[0].area, measures[0].area * 1e-9);
    DioBounds bounds = measures[0].bounds;
    assert_vec3_near(measures[1].bounds.min, bounds.min.x, bounds.min.y, bounds.min.z, 0);
    assert_vec3_near(measures[1].bounds.max, bounds.max.x, bounds.max.y, bounds.max.z, 0);
}

static void compare_models(Trip *trip, DioAsset source, DioAsset cooked) {
    const Prefab *prefab = prefab_of(trip, source);
    assert_true(source.id != cooked.id);
    assert_same_prefab(prefab, prefab_of(trip, cooked));
    compare_poses(trip, (DioAsset[]){source, cooked}, NULL, 0);
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        compare_poses(trip, (DioAsset[]){source, cooked}, prefab->clips[i].name,
                      dice_between(&trip->dice, 0, prefab->clips[i].duration));
    }
}

static void cook_then_load(Trip *trip) {
    const char *source = write_random_model(&trip->dice, &trip->scratch);
    DioImportSettings settings = dio_import_settings();
    if (dice_flip(&trip->dice)) {
        randomise_options(&trip->dice, &settings);
        MUST(dio_import_settings_save(source, &settings, &trip->error));
    }
    DioAsset direct = load(trip, source);

    const char *pack = scratch_path(&trip->scratch, "all.diopack");
    MUST(dio_pack_write(trip->assets, &source, 1, pack, NULL, &trip->error));
    const char *packed = arena_format(&trip->scratch.arena, "%s%s", pack, strrchr(source, '/'));
    compare_models(trip, direct, load(trip, packed));

    DioImportOptions options = dio_import_options();
    options.threads = 1;
    DioImport *import = dio_import_start(source, &options, &trip->error);
    MUST(import && dio_import_wait(import, &trip->error));
    assert_int_equal(remove(source), 0);
    DioAsset loose = load(trip, dio_import_next(import, 0)->prefab);
    dio_import_destroy(import);
    compare_models(trip, direct, loose);
}

GAME_TEST(a_cooked_model_is_its_source_loose_or_packed) { for_each_seed(game, 40, cook_then_load); }

static void save_then_open_settings(Trip *trip) {
    const char *source = scratch_write_text(&trip->scratch, "a.obj", "v 0 0 0");
    const char *meta = scratch_path(&trip->scratch, "a.obj.meta");
    DioImportSettings saved = dio_import_settings(), opened = saved;
    randomise_options(&trip->dice, &saved);
    MUST(dio_import_settings_save(source, &saved, &trip->error));
    MUST(dio_import_settings_load(source, &opened, &trip->error));
    assert_same_options(&saved, &opened);
    const char *text = text_of(trip, meta);
    assert_int_equal(remove(meta), 0);
    MUST(dio_import_settings_save(source, &opened, &trip->error));
    assert_file_holds(trip, meta, text);
}

GAME_TEST(import_settings_come_back) { for_each_seed(game, 20, save_then_open_settings); }

// Names are distinct, and an emitter sets off only those after it.
static void link_emitters(Trip *trip, DioEmitterOptions *emitters, uint32_t count) {
    for (uint32_t i = count; i-- > 0;) {
        emitters[i].name = arena_format(&trip->scratch.arena, "%u%s", i, dice_text(&trip->dice));
        DioSubEmitterList *list = &emitters[i].sub_emitters;
        if (i + 1 == count) list->count = 0;
        for (int32_t sub = 0; sub < list->count; sub++)
            list->items[sub].emitter =
                emitters[i + 1 + dice_below(&trip->dice, count - i - 1)].name;
    }
}

// A save makes paths count from the file, so these are given whole, and expected as names.
static void name_files(Trip *trip, DioEmitterOptions *given, DioEmitterOptions *expected) {
    *expected = *given;
    EmitterFile whole[MOST_EMITTER_FILES], named[MOST_EMITTER_FILES];
    emitter_list_files(expected, named);
    for (uint32_t i = 0, count = emitter_list_files(given, whole); i < count; i++) {
        *named[i].text = dice_file_name(&trip->dice);
        *whole[i].text = scratch_path(&trip->scratch, *named[i].text);
    }
}

static void save_then_open_effect(Trip *trip) {
    enum { MOST = 4 };
    DioEffectSettings settings = dio_effect_settings(), opened_settings = settings;
    randomise_options(&trip->dice, &settings);
    DioEmitterOptions given[MOST], expected[MOST], emitter = dio_emitter_options();
    uint32_t count = 1 + dice_below(&trip->dice, MOST);
    for (uint32_t i = 0; i < count; i++) {
        given[i] = dice_flip(&trip->dice) ? dio_emitter_options() : dio_emitter_options_2d();
        randomise_options(&trip->dice, &given[i]);
        given[i].max_particles = 1 + given[i].max_particles % 1000; // within DioLimits
    }
    link_emitters(trip, given, count);
    for (uint32_t i = 0; i < count; i++) name_files(trip, &given[i], &expected[i]);
    DioAsset made = dio_effect_create(trip->assets, given, (int32_t)count, &settings, &trip->error);
    const char *path = scratch_path(&trip->scratch, "a.diofx");
    MUST(made.id != 0 && dio_effect_save(trip->assets, made, path, &trip->error));
    dio_asset_release(trip->assets, made);

    const char *text = text_of(trip, path);
    DioAsset opened = load(trip, path);
    MUST(dio_effect_get_settings(trip->assets, opened, &opened_settings, &trip->error));
    assert_same_options(&settings, &opened_settings);
    assert_int_equal(dio_effect_emitter_count(trip->assets, opened), count);
    for (uint32_t i = 0; i < count; i++) {
        MUST(dio_effect_get_emitter(trip->assets, opened, (int32_t)i, &emitter, &trip->error));
        assert_same_options(&expected[i], &emitter);
    }
    MUST(dio_effect_save(trip->assets, opened, NULL, &trip->error));
    assert_file_holds(trip, path, text);
}

GAME_TEST(an_effect_comes_back) { for_each_seed(game, 40, save_then_open_effect); }

typedef struct Place {
    DioSceneFile *scene;
    DioId item;
    const char *target;
} Place;

static void set_field(Trip *trip, Place place, const char *name, const DioField *field,
                      const char *value) {
    char text[1024];
    field_format(field, value, text, sizeof text);
    if (field->type != DIO_FIELD_GROUP)
        MUST(dio_scene_file_set(place.scene, place.item, place.target, name, text, &trip->error));
    for (uint32_t i = 0; i < field_part_count(field, value); i++) {
        const DioField *part = field_part(field, i);
        const char *path = field->type == DIO_FIELD_LIST
                               ? arena_format(&trip->scratch.arena, "%s[%u]", name, i)
                               : arena_format(&trip->scratch.arena, "%s.%s", name, part->name);
        set_field(trip, place, path, part, value + field_part_offset(field, i));
    }
}

// Left out are the options that must name something, or agree with another.
static void set_options(Trip *trip, Place place, Section section) {
    SectionOptions options;
    section_defaults(section, &options);
    for (int32_t i = 0; i < dio_options_field_count(&options); i++) {
        const DioField *field = dio_options_field(&options, i);
        const char *name = arena_format(&trip->scratch.arena, "%s%s%s", section_names[section],
                                        section == SECTION_NODE ? "" : ".", field->name);
        if (dice_below(&trip->dice, 4) > 0 || field->type == DIO_FIELD_STRING ||
            strcmp(field->name, "sub_emitters") == 0 ||
            !dio_scene_file_takes(place.scene, place.item, place.target, name))
            continue;
        randomise_field(&trip->dice, field, (char *)&options + field->offset);
        set_field(trip, place, name, field, (char *)&options + field->offset);
    }
}

static void set_all(Trip *trip, Place place) {
    for (Section section = SECTION_NODE; section_has_table(section); section++)
        set_options(trip, place, section);
    const char *key = arena_format(&trip->scratch.arena, "properties.a%s", dice_text(&trip->dice));
    const char *value = dice_flip(&trip->dice) ? dice_json(&trip->dice) : dice_text(&trip->dice);
    if (dio_scene_file_takes(place.scene, place.item, place.target, key))
        MUST(dio_scene_file_set(place.scene, place.item, place.target, key, value, &trip->error));
}

static void add_item(Trip *trip, DioSceneFile *scene, const char *const files[DIO_ITEM_CAMERA]) {
    Dice *dice = &trip->dice;
    uint32_t count = (uint32_t)dio_scene_file_info(scene)->item_count;
    const DioSceneItem *above = dio_scene_file_item(scene, (int32_t)dice_below(dice, count + 1));
    DioId parent = above ? above->id : DIO_SCENE_ROOT;
    DioSceneItemKind kind =
        (DioSceneItemKind)dice_below(dice, dice_flip(dice) ? DIO_ITEM_CAMERA : 9);
    Place place = {.scene = scene};
    MUST(kind != DIO_ITEM_GROUP && kind < DIO_ITEM_CAMERA
             ? dio_scene_file_place(scene, parent, files[kind], &place.item, &trip->error)
             : dio_scene_file_add(scene, parent, kind, "", &place.item, &trip->error));
    MUST(dio_scene_file_rename(scene, place.item, dice_text(dice), &trip->error));
    set_all(trip, place);
    const DioSceneTarget *target =
        dio_scene_file_target(scene, place.item, (int32_t)dice_below(dice, 3));
    if (!target) return;
    place.target = arena_format(dice->arena, "%s", target->target);
    set_all(trip, place);
}

static void compare_items(Trip *trip, DioSceneFile *saved, DioSceneFile *opened, DioId item) {
    for (int32_t i = 0;
         dio_scene_file_value(saved, item, i) || dio_scene_file_value(opened, item, i); i++) {
        const DioSceneValue *a = dio_scene_file_value(saved, item, i);
        const DioSceneValue *b = dio_scene_file_value(opened, item, i);
        assert_true(a && b);
        assert_string_equal(a->target, b->target);
        assert_string_equal(a->name, b->name);
        assert_string_equal(a->text, b->text);
        assert_false(b->is_orphan);
    }
    const char *target = "";
    for (int32_t i = 0; target; i++) {
        for (Section section = SECTION_NODE; section_has_table(section); section++) {
            const void *a = dio_scene_file_options(saved, item, target, section_names[section]);
            const void *b = dio_scene_file_options(opened, item, target, section_names[section]);
            assert_true(!a == !b);
            if (a) assert_same_options(a, b);
        }
        const DioSceneTarget *next = dio_scene_file_target(saved, item, i);
        target = next ? arena_format(&trip->scratch.arena, "%s", next->target) : NULL;
    }
}

static void save_then_open_scene(Trip *trip) {
    const char *files[DIO_ITEM_CAMERA] = {
        [DIO_ITEM_MODEL] = write_random_model(&trip->dice, &trip->scratch),
        [DIO_ITEM_SCENE] = scratch_write_text(&trip->scratch, "b.dioscene", "{\"version\": 1}"),
        [DIO_ITEM_EFFECT] =
            scratch_write_text(&trip->scratch, "fx/a b.diofx",
                               "{\"version\": 1, \"emitters\": [{\"name\": \"a/b\"}, {}]}")};
    const char *path = scratch_path(&trip->scratch, "a.dioscene");
    DioSceneFile *saved = dio_scene_file_create(trip->assets, path, &trip->error);
    MUST(saved != NULL);
    int32_t count = 1 + (int32_t)dice_below(&trip->dice, 8);
    for (int32_t i = 0; i < count; i++) add_item(trip, saved, files);
    set_all(trip, (Place){.scene = saved});
    MUST(dio_scene_file_save(saved, NULL, &trip->error));

    const char *text = text_of(trip, path);
    DioSceneFile *opened = dio_scene_file_open(trip->assets, path, &trip->error);
    MUST(opened != NULL);
    assert_int_equal(dio_scene_file_info(opened)->item_count, count);
    compare_items(trip, saved, opened, DIO_SCENE_ROOT);
    for (int32_t i = 0; i < count; i++) {
        const DioSceneItem *a = dio_scene_file_item(saved, i), *b = dio_scene_file_item(opened, i);
        assert_true(dio_id_equal(a->id, b->id) && dio_id_equal(a->parent, b->parent));
        assert_int_equal(a->kind, b->kind);
        assert_string_equal(a->name, b->name);
        assert_string_equal(a->path, b->path);
        compare_items(trip, saved, opened, a->id);
    }
    MUST(dio_scene_file_save(opened, NULL, &trip->error));
    assert_file_holds(trip, path, text);
    dio_scene_file_destroy(saved);
    dio_scene_file_destroy(opened);
}

GAME_TEST(a_scene_comes_back) { for_each_seed(game, 30, save_then_open_scene); }

static void save_then_open_camera(Trip *trip) {
    const char *path = scratch_path(&trip->scratch, "a.dioscene");
    DioSceneFile *scene = dio_scene_file_create(trip->assets, path, NULL);
    DioId item;
    MUST(dio_scene_file_add(scene, DIO_SCENE_ROOT, DIO_ITEM_CAMERA, "", &item, &trip->error) &&
         dio_scene_file_set(scene, item, NULL, "camera.far_plane", "inf", &trip->error) &&
         dio_scene_file_set(scene, item, NULL, "camera.height", "3.4028234663852886e38",
                            &trip->error) &&
         dio_scene_file_set(scene, item, NULL, "camera.near_plane", "-0", &trip->error) &&
         dio_scene_file_save(scene, NULL, &trip->error));
    dio_scene_file_destroy(scene);
    scene = dio_scene_file_open(trip->assets, path, &trip->error);
    MUST(scene != NULL);
    const DioCameraOptions *camera = dio_scene_file_options(scene, item, NULL, "camera");
    assert_true(camera->far_plane == INFINITY);
    assert_true(camera->height == FLT_MAX);
    assert_true(camera->near_plane == 0 && signbit(camera->near_plane));
    dio_scene_file_destroy(scene);
}

GAME_TEST(the_ends_of_the_floats_come_back) { for_each_seed(game, 1, save_then_open_camera); }

typedef struct Stored {
    const char *keys[3], *string;
    int64_t integer;
    double number;
} Stored;

static Stored random_values(Trip *trip, int index) {
    static const int64_t integers[] = {INT64_MIN, INT64_MAX, 0, (1LL << 53) + 1};
    static const double numbers[] = {-0.0, DBL_MAX, DBL_TRUE_MIN, 0.1, 1e21, 0x1p63, 3};
    Dice *dice = &trip->dice;
    Stored stored = {.string = dice_text(dice), .integer = (int64_t)dice_bits(dice)};
    for (int i = 0; i < 3; i++)
        stored.keys[i] = arena_format(dice->arena, "%s.%d.%d", dice_text(dice), index, i);
    memcpy(&stored.number, &stored.integer, sizeof stored.number);
    if (!isfinite(stored.number) || dice_flip(dice)) stored.number = DICE_PICK(dice, numbers);
    if (dice_flip(dice)) stored.integer = DICE_PICK(dice, integers);
    return stored;
}

static void register_keys(Trip *trip, const Stored *stored) {
    DioApp *app = trip->game->app;
    MUST(dio_save_register_int(app, stored->keys[0], 7, &trip->error) &&
         dio_save_register_number(app, stored->keys[1], 7, &trip->error) &&
         dio_save_register_string(app, stored->keys[2], "default", &trip->error));
}

static void save_then_open_values(Trip *trip) {
    Game *game = trip->game;
    DioApp *app = game->app;
    Stored values[24];
    game_restart(game);
    remove(scratch_path(&game->scratch, SAVE));
    remove(scratch_path(&game->scratch, BACKUP));
    for (Stored *at = values; at < values + COUNT_OF(values); at++) {
        *at = random_values(trip, (int)(at - values));
        register_keys(trip, at);
        MUST(dio_save_set_int(app, at->keys[0], at->integer, &trip->error) &&
             dio_save_set_number(app, at->keys[1], at->number, &trip->error) &&
             dio_save_set_string(app, at->keys[2], at->string, &trip->error));
    }
    game_store(game, "visits", 1);
    const char *text = text_of(trip, scratch_path(&game->scratch, SAVE));
    game_restart(game);
    for (const Stored *at = values; at < values + COUNT_OF(values); at++) {
        register_keys(trip, at);
        double number = dio_save_get_number(app, at->keys[1], NULL);
        assert_true(dio_save_get_int(app, at->keys[0], NULL) == at->integer);
        assert_memory_equal(&number, &at->number, sizeof number);
        assert_string_equal(dio_save_get_string(app, at->keys[2], NULL), at->string);
    }
    game_store(game, "visits", 2);
    game_store(game, "visits", 1);
    assert_file_holds(trip, scratch_path(&game->scratch, SAVE), text);
    assert_string_equal(game->log, "");
}

GAME_TEST(saved_values_come_back) { for_each_seed(game, 8, save_then_open_values); }

// A dropped file's path may hold any bytes.
static DioInputEvent random_event(Dice *dice) {
    DioInputEvent event = {.type = (DioInputType)dice_below(dice, INPUT_TYPE_COUNT)};
    event.repeat = dice_flip(dice);
    event.key = (DioKey)(1 + dice_below(dice, DIO_KEY_LAST));
    event.character = (int32_t)dice_below(dice, 0x110000);
    event.button = (DioButton)(1 + dice_below(dice, DIO_BUTTON_FORWARD));
    event.finger = 1 + (int32_t)dice_below(dice, DIO_MAX_FINGERS);
    event.player = 1 + (int32_t)dice_below(dice, DIO_MAX_PLAYERS);
    event.control = (DioPadControl)(1 + dice_below(dice, DIO_PAD_RIGHT_STICK_Y));
    event.width = 1 + (int32_t)dice_below(dice, 32768);
    event.height = 1 + (int32_t)dice_below(dice, 32768);
    event.pixel_ratio = dice_float(dice, 0.125f, 64);
    float *const lengths[] = {&event.x, &event.y, &event.dx, &event.dy};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) *lengths[i] = dice_float(dice, -1e9f, 1e9f);
    event.value = dice_float(dice, 0, 1);
    event.text = dice_text(dice);
    event.path = arena_format(dice->arena, "%s\xE9%%41", dice_text(dice));
    return event;
}

static void compare_entries(const Entry *a, const Entry *b) {
    assert_int_equal(a->steps, b->steps);
    assert_true(a->seconds == b->seconds);
    if (a->steps > 0) return;
#define SAME(member) assert_memory_equal(&a->event.member, &b->event.member, sizeof a->event.member)
    SAME(type), SAME(repeat), SAME(key), SAME(character), SAME(button), SAME(finger), SAME(player);
    SAME(control), SAME(width), SAME(height), SAME(pixel_ratio), SAME(value);
    SAME(x), SAME(y), SAME(dx), SAME(dy);
    assert_string_equal(a->event.text, b->event.text);
    assert_string_equal(a->event.path, b->event.path);
}

static void save_then_open_recording(Trip *trip) {
    Recording saved = {0}, opened = {0};
    for (int i = 0; i < 20; i++) {
        DioInputEvent event = random_event(&trip->dice);
        recording_add_event(&saved, &event);
        recording_add_paste(&saved, dice_text(&trip->dice));
        float seconds = fabsf(dice_float(&trip->dice, 0, 1));
        for (uint32_t left = dice_below(&trip->dice, 3); left > 0; left--)
            recording_add_step(&saved, seconds);
    }
    const char *path = scratch_path(&trip->scratch, "input.json");
    MUST(recording_write(&saved, path, &trip->error) &&
         recording_read(&opened, path, &trip->error));
    assert_true(saved.entries.count == opened.entries.count && opened.pastes.count == 20);
    for (uint32_t i = 0; i < saved.entries.count; i++)
        compare_entries(&saved.entries.items[i], &opened.entries.items[i]);
    for (uint32_t i = 0; i < saved.pastes.count; i++)
        assert_string_equal(saved.pastes.items[i], opened.pastes.items[i]);
    const char *text = text_of(trip, path);
    MUST(recording_write(&opened, path, &trip->error));
    assert_file_holds(trip, path, text);
    recording_release(&saved);
    recording_release(&opened);
}

GAME_TEST(a_recording_comes_back) { for_each_seed(game, 20, save_then_open_recording); }

#define trip_test(name) cmocka_unit_test_setup_teardown(name, game_set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        trip_test(a_cooked_model_is_its_source_loose_or_packed),
        trip_test(import_settings_come_back),
        trip_test(an_effect_comes_back),
        trip_test(a_scene_comes_back),
        trip_test(the_ends_of_the_floats_come_back),
        trip_test(saved_values_come_back),
        trip_test(a_recording_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
