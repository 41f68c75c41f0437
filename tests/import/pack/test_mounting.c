// A game that loads from packs by the names that it used for loose files.
#include "shelf.h"

#include "core/array.h"
#include "core/file.h"
#include "game/app.h"
#include "support/font_builder.h"
#include "support/wav.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAP(inner)                                                                                 \
    "<map orientation='orthogonal' width='8' height='8' tilewidth='8' tileheight='8'>" inner       \
    "</map>"
#define DOOR(to)                                                                                   \
    MAP("<objectgroup><object id='1' type='Trigger' x='20' y='-8' width='16' height='16'>"         \
        "<properties><property name='to' value='" to "'/></properties></object></objectgroup>")

static Bytes read_whole(Shelf *shelf, const char *path) {
    Bytes bytes;
    DioError error;
    assert_true(file_read(path, &shelf->scratch.arena, &bytes, &error));
    return bytes;
}

static void settle(DioApp *app) {
    while (dio_preload_progress(app) < 1 || dio_level_is_changing(app)) dio_app_step(app, 0.01f);
}

static void pack_words(Shelf *shelf, const char *pack, const char *name, const char *text) {
    put_text(shelf, arena_format(&shelf->scratch.arena, "words/%s", name), text);
    pack_away(shelf, "words", pack);
}

SHELF_TEST(every_type_preloads_by_its_old_name) {
    static const DioManifestEntry manifest[] = {
        {"glb", DIO_ASSET_MODEL, "models/card.glb"}, {"block", DIO_ASSET_MODEL, "stone.json"},
        {"sound", DIO_ASSET_SOUND, "beep.wav"},      {"data", DIO_ASSET_DATA, "stats.json"},
        {"image", DIO_ASSET_IMAGE, "red.png"},       {"atlas", DIO_ASSET_ATLAS, "hero.json"},
        {"font", DIO_ASSET_FONT, "round.ttf"},       {"map", DIO_ASSET_MAP, "field.tmx"},
        {"scene", DIO_ASSET_SCENE, "hall.dioscene"}, {"effect", DIO_ASSET_EFFECT, "flock.diofx"},
        {"music", DIO_ASSET_MUSIC, "beep.wav"},
    };
    DioApp *app = shelf_open_world(shelf, 4);
    FontFile font = font_build(NULL, 0);
    scratch_write(&shelf->scratch, "art/round.ttf", font.bytes, font.size);
    wav_write_level(&shelf->scratch, "art/beep.wav", 100, 0.01);
    put_image(shelf, "art/red.png", 0xFF0000);
    put_card(shelf, "art/models/card.glb", "../RED.png");
    put_text(shelf, "art/stone.json",
             "{'textures':{'a':'red'},'elements':[{'from':[0,0,0],'to':[1,1,1],'faces':{'up':{'"
             "texture':'#a'}}}]}");
    put_text(shelf, "art/stats.json", "{'health':3}");
    put_text(shelf, "art/hero.json",
             "{'frames':{'a':{'frame':{'x':0,'y':0,'w':1,'h':1}}},'meta':{'image':'red.png'}}");
    put_text(shelf, "art/field.tmx", MAP("<imagelayer><image source='red.png'/></imagelayer>"));
    put_text(shelf, "art/hall.dioscene", "{'version':1,'items':[{'file':'models/card.glb'}]}");
    put_text(shelf, "art/flock.diofx", "{'version':1,'emitters':[{'model':'models/card.glb'}]}");
    pack_away(shelf, "art", "game.diopack");
    shelf->world->log[0] = '\0';

    assert_true(dio_pack_mount(shelf->assets, "game.diopack", NULL, NULL));
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    assert_true(dio_preload(app, manifest, COUNT_OF(manifest), DIO_STAGE_NONE, &options, NULL));
    settle(app);
    for (size_t i = 0; i < COUNT_OF(manifest); i++) {
        DioAsset named = dio_asset_load(shelf->assets, manifest[i].name, NULL, NULL);
        assert_int_equal(dio_asset_type(shelf->assets, named), manifest[i].type);
        DioAsset guessed = dio_asset_load(shelf->assets, manifest[i].path, NULL, NULL);
        assert_int_equal(guessed.id == named.id, manifest[i].type != DIO_ASSET_MUSIC);
    }
    assert_int_not_equal(dio_scene_load(app, "scene", (DioNode){0}, NULL, NULL).id, 0);
    world_draw(shelf->world);
    assert_linear(world_pixel(shelf->world, 0, 0), 1, 0, 0);
    assert_int_not_equal(dio_effect_load(app, "effect", NULL, NULL).id, 0);
    assert_null(strstr(shelf->world->log, "missing"));
}

SHELF_TEST(later_packs_come_first_and_the_disk_last) {
    put_text(shelf, "words/old.txt", "only in the base");
    pack_words(shelf, "base.diopack", "a.txt", "base");
    pack_words(shelf, "patch.diopack", "a.txt", "patch");
    put_text(shelf, "a.txt", "disk");
    put_text(shelf, "loose.txt", "only on the disk");
    Bytes patch = read_whole(shelf, "patch.diopack");
    assert_true(dio_pack_mount(assets, "base.diopack", NULL, NULL));
    assert_string_equal(text_of(shelf, "./x/../a.txt"), "base");
    assert_true(dio_pack_mount_memory(assets, "patch", patch.data, patch.size, NULL, NULL));
    assert_string_equal(text_of(shelf, "a.txt"), "patch");
    assert_string_equal(text_of(shelf, "old.txt"), "only in the base");
    assert_string_equal(text_of(shelf, "loose.txt"), "only on the disk");

    DioAsset held = dio_asset_load(assets, "a.txt", NULL, NULL);
    assert_true(dio_pack_unmount(assets, "patch", NULL));
    assert_string_equal(dio_asset_bytes(assets, held, NULL, NULL), "patch");
    assert_string_equal(text_of(shelf, "a.txt"), "base");
    DioError error;
    assert_false(dio_pack_unmount(assets, "patch", &error));
    assert_contains(error.message, "the mounted packs are: base.diopack");
    assert_true(dio_pack_unmount(assets, "base.diopack", NULL));
    assert_string_equal(text_of(shelf, "a.txt"), "disk");
}

SHELF_TEST(a_later_pack_replaces_a_file_that_an_earlier_ones_model_refers_to) {
    DioApp *app = shelf_open_world(shelf, 1);
    put_image(shelf, "art/face.png", 0xFF0000);
    put_card(shelf, "art/card.glb", "face.png");
    pack_away(shelf, "art", "base.diopack");
    put_image(shelf, "art/face.png", 0x00FF00);
    pack_away(shelf, "art", "mod.diopack");
    assert_true(dio_pack_mount(shelf->assets, "base.diopack", NULL, NULL));
    assert_true(dio_pack_mount(shelf->assets, "mod.diopack", NULL, NULL));
    assert_int_not_equal(dio_model_load(app, "card.glb", NULL, NULL).id, 0);
    world_draw(shelf->world);
    assert_linear(world_pixel(shelf->world, 0, 0), 0, 1, 0);
}

SHELF_TEST(a_pack_stands_for_the_base_folder_or_the_one_that_is_named) {
    pack_words(shelf, "game.diopack", "text/a.txt", "packed");
    assert_true(dio_pack_mount(assets, "game.diopack", NULL, NULL));
    assert_contains(text_of(shelf, "assets/text/a.txt"), "no such file");
    dio_assets_set_folder(assets, DIO_ASSET_AUTO, "assets/", NULL);
    assert_string_equal(text_of(shelf, "text/a.txt"), "packed");
    dio_assets_set_folder(assets, DIO_ASSET_DATA, "assets/text", NULL);
    assert_string_equal(text_of(shelf, "a.txt"), "packed");

    DioMountOptions options = dio_mount_options();
    options.folder = "./mods/one/";
    assert_true(dio_pack_unmount(assets, "game.diopack", NULL));
    assert_true(dio_pack_mount(assets, "game.diopack", &options, NULL));
    assert_contains(text_of(shelf, "a.txt"), "no such file");
    dio_assets_set_folder(assets, DIO_ASSET_DATA, "mods", NULL);
    assert_string_equal(text_of(shelf, "one/text/a.txt"), "packed");
}

SHELF_TEST(a_mounted_pack_outlasts_its_file_and_a_path_follows_it) {
    pack_words(shelf, "game.diopack", "a.txt", "first");
    assert_string_equal(text_of(shelf, "game.diopack/a.txt"), "first");
    assert_true(dio_pack_mount(assets, "game.diopack", NULL, NULL));
    put_text(shelf, "words/a.txt", "the second");
    assert_true(dio_pack_write(assets, (const char *[]){"words"}, 1, "game.diopack", NULL, NULL));
    assert_string_equal(text_of(shelf, "a.txt"), "first");
    assert_string_equal(text_of(shelf, "game.diopack/a.txt"), "the second");
}

SHELF_TEST(loads_that_have_begun_do_not_see_a_mount_or_an_unmount) {
    enum { COUNT = 40 };
    DioApp *app = shelf_open_world(shelf, 4);
    DioManifestEntry manifest[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const char *path = arena_format(&shelf->scratch.arena, "art/%d.txt", i);
        manifest[i] = (DioManifestEntry){path, DIO_ASSET_AUTO, path + strlen("art/")};
        put_text(shelf, path, "base");
    }
    put_text(shelf, "art/field.tmx", MAP(""));
    pack_away(shelf, "art", "base.diopack");
    pack_words(shelf, "patch.diopack", "39.txt", "patch");
    Bytes file = read_whole(shelf, "base.diopack");
    void *bytes = memcpy(test_malloc(file.size), file.data, file.size);
    assert_true(dio_pack_mount_memory(shelf->assets, "base", bytes, file.size, NULL, NULL));
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    assert_true(dio_preload(app, manifest, COUNT, DIO_STAGE_NONE, &options, NULL));
    assert_true(dio_level_load_in_background(app, "field.tmx", NULL, NULL, NULL, NULL));
    assert_true(dio_pack_mount(shelf->assets, "patch.diopack", NULL, NULL));
    assert_true(dio_pack_unmount(shelf->assets, "base", NULL));
    test_free(bytes); // which overwrites them
    settle(app);
    for (int i = 0; i < COUNT; i++) assert_string_equal(text_of(shelf, manifest[i].name), "base");
    assert_string_equal(shelf->world->log, "");
    assert_string_equal(dio_level_name(app), "field.tmx");
}

static void walk_through_door(DioApp *app, const char *level) {
    assert_int_not_equal(dio_level_load(app, level, NULL, NULL).id, 0);
    DioNode walker = dio_node_create(app, "walker", NULL);
    assert_true(dio_body_attach_circle_2d(app, walker, (DioVec2){0}, 4, NULL, NULL));
    for (int i = 0; i < 3; i++) {
        dio_body_move_2d(app, walker, (DioVec2){200, 0}, 0.05f, NULL, NULL, NULL);
        dio_app_step(app, 0.05f);
    }
    settle(app);
    dio_node_destroy(app, walker);
}

SHELF_TEST(a_trigger_leads_to_a_packed_level_under_the_name_that_it_had) {
    DioApp *app = shelf_open_world(shelf, 1);
    put_text(shelf, "art/maps/field.tmx", DOOR("../card.glb"));
    put_image(shelf, "art/face.png", 0xFF0000);
    put_card(shelf, "art/card.glb", "face.png");
    pack_away(shelf, "art", "game.diopack");
    DioMountOptions options = dio_mount_options();
    options.folder = "art";
    assert_true(dio_pack_mount(shelf->assets, "game.diopack", &options, NULL));
    walk_through_door(app, "art/maps/field.tmx");
    assert_string_equal(dio_level_name(app), "art/card.glb");
}

SHELF_TEST(so_does_one_whose_level_is_a_file_property_in_a_pack_mounted_by_its_full_path) {
    DioApp *app = shelf_open_world(shelf, 1);
    put_text(shelf, "art/maps/field.tmx", DOOR("../cave.tmx' type='file"));
    put_text(shelf, "art/cave.tmx", MAP(""));
    pack_away(shelf, "art", "game.diopack");
    const char *pack = scratch_path(&shelf->scratch, "game.diopack");
    assert_true(dio_pack_mount(shelf->assets, pack, NULL, NULL));
    walk_through_door(app, "maps/field.tmx");
    assert_string_equal(shelf->world->log, "");
    assert_string_equal(dio_level_name(app), "cave.tmx");
}

SHELF_TEST(neither_a_trigger_nor_a_file_property_leads_out_of_a_pack) {
    DioApp *app = shelf_open_world(shelf, 1);
    put_text(shelf, "cave.tmx", MAP(""));
    const char *outside = scratch_path(&shelf->scratch, "cave.tmx");
    const char *above = arena_format(&shelf->scratch.arena, "../../../../../../..%s", outside);
    pack_words(shelf, "mod.diopack", "a.txt", "");
    const char *ways[] = {outside, above};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const char *text = arena_format(&shelf->scratch.arena, DOOR("%s"), ways[i]);
        const char *name = arena_format(&shelf->scratch.arena, "door%zu", i);
        DioAsset door = dio_asset_load_memory(shelf->assets, "mod.diopack/door.tmx", text,
                                              strlen(text), NULL, NULL);
        assert_true(dio_asset_add_name(shelf->assets, door, name, NULL));
        shelf->world->log[0] = '\0';
        walk_through_door(app, name);
        assert_string_equal(dio_level_name(app), name);
        assert_contains(shelf->world->log, "leads out of the pack");

        text = arena_format(
            &shelf->scratch.arena,
            MAP("<properties><property name='next' type='file' value='%s'/></properties>"),
            ways[i]);
        DioAsset map = dio_asset_load_memory(shelf->assets, "mod.diopack/a.tmx", text, strlen(text),
                                             NULL, NULL);
        const char *path =
            dio_properties_string(dio_asset_map_info(shelf->assets, map)->properties, "next", "");
        assert_contains(text_of(shelf, path), "the pack has no such file");
    }
}

SHELF_TEST(null_arguments_and_wrong_files_are_errors) {
    DioError error;
    const char *none = NULL;
    assert_false(dio_pack_write(assets, &none, 1, "a.diopack", NULL, &error));
    assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
    assert_false(dio_pack_mount(NULL, "a.diopack", NULL, &error));
    assert_false(dio_pack_mount_memory(assets, "a", NULL, 0, NULL, &error));
    assert_false(dio_pack_unmount(assets, NULL, &error));
    assert_false(dio_pack_list(assets, "a.diopack", NULL, NULL, &error));
    assert_false(dio_pack_mount(assets, "a.diopack", NULL, &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_false(dio_pack_mount_memory(assets, "a", "words", 5, NULL, &error));
    assert_contains(error.message, "a: it is not a pack");
}

SHELF_TEST(a_games_assets_are_its_folder_with_live_reload_or_else_its_pack) {
    const char *name = scratch_path(&shelf->scratch, "words/");
    DioApp *app = shelf_open_world(shelf, 1);
    DioError error;
    assert_false(dio_app_open_assets(app, name, &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_contains(error.message, "words.diopack: there is no such pack");

    pack_words(shelf, "words.diopack", "a.txt", "packed");
    put_text(shelf, "b.txt", "working");
    assert_false(dio_app_open_assets(app, "words", &error)); // it is not beside the program
    assert_true(dio_app_open_assets(app, name, NULL));
    assert_string_equal(text_of(shelf, "a.txt"), "packed");
    assert_contains(text_of(shelf, "b.txt"), "words/b.txt");
    assert_null(app->tracker);

    assert_true(
        dio_pack_unmount(shelf->assets, scratch_path(&shelf->scratch, "words.diopack"), NULL));
    put_text(shelf, "words/a.txt", "loose");
    assert_true(dio_app_open_assets(app, name, NULL));
    assert_string_equal(text_of(shelf, "a.txt"), "loose");
    assert_non_null(app->tracker);
}

// What the copy of this program does in the next test.
static int play_installed_game(void) {
    Shelf shelf = {.assets = dio_assets_create(NULL, NULL)};
    bool works = dio_pack_mount(shelf.assets, "game.diopack", NULL, NULL) &&
                 strcmp(text_of(&shelf, "a.txt"), "packed") == 0 &&
                 strcmp(text_of(&shelf, "game.diopack/a.txt"), "packed") == 0 &&
                 strcmp(text_of(&shelf, "both.txt"), "working") == 0 &&
                 dio_assets_set_folder(shelf.assets, DIO_ASSET_AUTO, "assets", NULL) &&
                 dio_asset_load(shelf.assets, "card.glb", NULL, NULL).id != 0;
    dio_assets_destroy(shelf.assets);
    arena_release(&shelf.scratch.arena);
    return works ? EXIT_SUCCESS : EXIT_FAILURE;
}

SHELF_TEST(f6_a_game_in_a_read_only_folder_finds_its_assets_from_anywhere) {
    Bytes self = read_whole(shelf, "/proc/self/exe");
    const char *program = scratch_write(&shelf->scratch, "Île 島/game", self.data, self.size);
    put_image(shelf, "Île 島/assets/face.png", 0xFF0000);
    put_card(shelf, "Île 島/assets/card.glb", "face.png");
    pack_words(shelf, "Île 島/game.diopack", "a.txt", "packed");
    put_text(shelf, "Île 島/both.txt", "beside");
    put_text(shelf, "both.txt", "working");
    assert_int_equal(chmod(program, 0555) | chmod("Île 島", 0555), 0);
    pid_t child = fork();
    if (child == 0) _exit(execl(program, "game", "play", NULL));
    int status = -1;
    waitpid(child, &status, 0);
    chmod("Île 島", 0755);
    assert_int_equal(status, 0);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "play") == 0) return play_installed_game();
    const struct CMUnitTest tests[] = {
        shelf_test(every_type_preloads_by_its_old_name),
        shelf_test(later_packs_come_first_and_the_disk_last),
        shelf_test(a_later_pack_replaces_a_file_that_an_earlier_ones_model_refers_to),
        shelf_test(a_pack_stands_for_the_base_folder_or_the_one_that_is_named),
        shelf_test(a_mounted_pack_outlasts_its_file_and_a_path_follows_it),
        shelf_test(loads_that_have_begun_do_not_see_a_mount_or_an_unmount),
        shelf_test(a_trigger_leads_to_a_packed_level_under_the_name_that_it_had),
        shelf_test(so_does_one_whose_level_is_a_file_property_in_a_pack_mounted_by_its_full_path),
        shelf_test(neither_a_trigger_nor_a_file_property_leads_out_of_a_pack),
        shelf_test(null_arguments_and_wrong_files_are_errors),
        shelf_test(a_games_assets_are_its_folder_with_live_reload_or_else_its_pack),
        shelf_test(f6_a_game_in_a_read_only_folder_finds_its_assets_from_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
